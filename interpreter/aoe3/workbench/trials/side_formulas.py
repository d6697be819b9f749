"""Works out the formulas that play alone never needs: those in texts, the log, ranking, metrics, hints and advice."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial

from aoe3.bots.advice import advice_for
from aoe3.common.faults import Fault, RulesError
from aoe3.common.source import Location
from aoe3.engine.inspect import (
    Marker,
    OpenChoice,
    Pile,
    Placing,
    Position,
    Thing,
    Value,
    rehearse_feature,
    rehearse_words,
)
from aoe3.language.terms import Computed, PluginCall, Stored, TheSeats, ValueCall
from aoe3.ruleset.reading.nodes import Mapping, Scalar
from aoe3.views.hints import hints_of
from aoe3.views.log import rehearse_log
from aoe3.workbench.trials.rule_map import RuleMap

# How often in a round a choice gets its words, if the designer has written part of it. Others get them once.
_WORDINGS = 8
_PLACEMENTS_APART = 7
_LONGEST_TRACK = 100
_HINT_FAILS = "The board leaves this hint out where it fails."
_ADVICE_FAILS = "Bots count this advice for nothing where it fails."


class SideFormulas:
    """A formula that would stop a game raises `RulesError`. Hints and advice stop none, and end up in `warnings`."""

    def __init__(self, rule_map: RuleMap) -> None:
        self.rule_map = rule_map
        self.warnings: list[Fault] = []
        self._inspector = inspector = rule_map.inspector
        self._failed: set[Location] = set()
        self._worded: Counter[Hashable] = Counter()
        touched, own = rule_map.touched, rule_map.own
        guarded = (touched | rule_map.hosts) & inspector.source.conditions.keys()
        self._own_spots = [spot for spot in inspector.open_spots if guarded & {spot.entry, spot.box.entry}]
        self._hints = [
            (thing, key, scalar.location, formula)
            for thing in inspector.things("piles", "markers")
            for key, scalar in thing.entry.node.mapping("display").values.items()
            if scalar.location in own and (formula := hints_of(rule_map.rules).formula(thing, key))
        ]
        has_advice = any("advice" in document.root for document in inspector.source.layers.later)
        written = advice_for(rule_map.rules).written if has_advice or own.edits_the_base_game else []
        self._advice = [
            (scalar.location, len(parameters), inspector.formula(scalar.snippet, parameters), spot)
            for scalar, parameters, spot in written
            if scalar.location in own
        ]
        sentences = (each for narration in inspector.source.narration.values() for each in narration.sentences)
        self._has_own_log = any(each.location in own for each in sentences)
        self._any_time = bool(self._hints or self._advice or touched & {*inspector.source.sections["ranking"]})

    def texts(self, players: int) -> None:
        """As the table and the terminal show them, which is for an empty table of that size."""
        inspector = self._inspector
        table = inspector.empty_table(inspector.players[:players])
        varying = Stored | TheSeats | Computed | ValueCall | PluginCall
        for (entry, scalar), formula in inspector.source.texts.items():
            if any(isinstance(term, varying) for term in formula.term.walk()):
                inspector.text(entry, part=Mapping(scalar.location, {"text": scalar}), at=table)

    def begin_round(self, position: Position) -> None:
        self._worded.clear()
        self._look_at(position)

    def at_choice(self, choice: OpenChoice, position: Position) -> None:
        point = choice.point
        is_own = point.site.rule is None or point.site.rule in self.rule_map.touched
        times = self._worded[point.key] = self._worded[point.key] + 1
        # A round has many placements, and those that follow one another are much alike.
        is_sample = times % _PLACEMENTS_APART == 1 if point.is_placement else times <= _WORDINGS
        has_guests = point.site.rule in self.rule_map.hosts
        if times == 1 or (
            is_sample
            and (is_own or has_guests or self.rule_map.has_own_actions or (point.is_placement and self._own_spots))
        ):
            rehearse_words(choice, self._own_spots)
            for name, scalar in self._own_features(choice) if is_own else ():
                self._try(scalar.location, _ADVICE_FAILS, partial(rehearse_feature, choice, name))
        if self._any_time and (is_sample if point.is_placement else times == 1):
            self._look_at(position)

    def at_the_end(self, position: Position) -> None:
        faults: list[Fault] = []
        metrics = [partial(position.metric, metric) for metric in self._inspector.things("metrics")]
        measures: list[Callable[[], object]] = [partial(self._look_at, position), *metrics]
        measures += [partial(rehearse_log, position)] if self._has_own_log else []
        for work_out in measures:
            try:
                work_out()
            except RulesError as error:
                faults += error.faults
        if faults:
            raise RulesError(*faults)

    def _look_at(self, position: Position) -> None:
        """What may be asked for at any moment of a game."""
        position.standings()
        for thing, key, location, formula in self._hints:
            for arguments in self._hint_arguments(thing, key, position):
                self._try(location, _HINT_FAILS, partial(formula, position, *arguments))
        choice = position.choice
        for location, count, formula, spot_id in self._advice:
            if count < 2:
                calls: list[tuple[Thing, ...]] = [(player,) for player in position.seats] if count else [()]
            elif choice and choice.point.is_placement:
                spots = dict.fromkeys(each.spot for each in choice.options if isinstance(each, Placing))
                advice = advice_for(position.rules)
                calls = [(choice.player, spot) for spot in spots if advice.heading_of(spot) == spot_id]
            else:
                calls = []
            for arguments in calls:
                self._try(location, _ADVICE_FAILS, partial(formula, position, *arguments))

    def _hint_arguments(self, thing: Thing, key: str, position: Position) -> Iterator[tuple[Value, ...]]:
        """As the board passes them: the holder if there is one, and then a tile or a number on the track."""
        for holding in position.holdings():
            if holding.thing is thing:
                holder = (holding.holder,) if holding.holder else ()
                if key == "amount" and isinstance(holding, Pile):
                    yield from ((*holder, tile) for tile in dict.fromkeys(position[holding]))
                elif key == "period" and isinstance(holding, Marker):
                    last = hints_of(position.rules).work_out(thing, "up_to", position, *holder) or 0
                    yield from ((*holder, number + 1) for number in range(min(last, _LONGEST_TRACK)))
                else:
                    yield holder

    def _own_features(self, choice: OpenChoice) -> Iterator[tuple[str, Scalar]]:
        if rule := choice.point.site.rule:
            features = rule.node.mapping("choices").mapping(choice.point.id.rpartition(".")[2]).mapping("features")
            for name in features.values:
                yield from ((name, each) for each in features.scalars(name) if each.location in self.rule_map.own)

    def _try(self, location: Location, consequence: str, work_out: Callable[[], object]) -> None:
        if location in self._failed:
            return
        try:
            work_out()
        except RulesError as error:
            self._failed.add(location)
            first = error.faults[0]
            at = first.location if first.location and first.location in self.rule_map.own else location
            self.warnings.append(replace(first, location=at, hint=f"{first.hint}\n{consequence}", severity="warning"))
