"""Plays one scenario, a step at a time."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from aoe3.common.faults import Fault, RulesError, fault
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Holding, Thing, Value, inspect
from aoe3.scenarios.evidence import evidence
from aoe3.scenarios.finer_points import deciding_details
from aoe3.scenarios.gherkin.feature_files import Scenario, ScenarioStep
from aoe3.scenarios.gherkin.misread_lines import hidden_steps
from aoe3.scenarios.matching.matcher import StepMatch
from aoe3.scenarios.overruling import GivenRun, overruled_set_up
from aoe3.scenarios.reasons import Claim, unrecorded, with_reasons
from aoe3.scenarios.run_options import Excluded, RunOptions
from aoe3.scenarios.state.playthrough import Mismatch, Playthrough, opening
from aoe3.scenarios.steps.phrasebook import phrasebook
from aoe3.scenarios.steps.set_up_steps import GAME_STEPS, RULE_STEPS, SetUp, house_rules, rule_steps
from aoe3.views.why.findings import Reason

_USUAL_PLAYERS = 3


class ScenarioRunner:
    """All steps are matched before any is played. Whatever goes wrong raises `RulesError` at a line.

    `warnings` and `claims` grow as the steps are played. `rules`, if given, stand in for those that the scenario asks
    for. Such a run is after the bare verdict, so nothing is played again to say why.
    """

    def __init__(self, scenario: Scenario, options: RunOptions, rules: Rules | None = None) -> None:
        self.scenario = scenario
        self._options = options
        self.probes = options.probes
        self.says_why = rules is None
        self.explanation: list[str] = []
        self.claims: list[Claim] = []
        self.warnings = list(scenario.warnings)
        self.set_up = SetUp(scenario.steps[0])
        for step, match in rule_steps(scenario):
            self._note_set_up(step, match)
        self._book = phrasebook(rules or self._load_rules())
        self.steps = list(self._match_steps())
        self.play = self._open_game()
        self._waiting = iter(self.steps)
        self._givens = GivenRun(self._book)
        self.warnings += [*overruled_set_up(self.set_up), *self._warnings_in_rules()]

    def advance(self) -> None:
        """Play the next step."""
        self.perform(*next(self._waiting))

    def finish(self) -> None:
        for step, match in self._waiting:
            self.perform(step, match)

    def perform(self, step: ScenarioStep, match: StepMatch) -> None:
        play = self.play
        if step.keyword == "given" and (match.definition in GAME_STEPS or match.definition in RULE_STEPS):
            return  # it has acted already
        if step.keyword != "given":
            self.warnings += self._givens.end()
        play.concerns = play.refusal = play.just_fixed = None
        play.looked_at = []
        if step.keyword != "then":
            play.refused_in = {}
        try:
            with _blamed_on(step):
                play.require_present(_things_in(match.slots.values()))
                self._book.perform(play, step.keyword, match)
        except Mismatch as mismatch:
            reasons = self._note_claim(step, match, str(mismatch))
            found = evidence(play, step.keyword == "then", reasons)
            lines = [f"expected: {step.text}", f"actual:   {mismatch}", *found]
            message = "this is not so" if step.keyword == "then" else "this move cannot be made"
            raise fault(step.location, message, "\n".join(lines)) from None
        finally:
            self._warn_of_placing(step, match)
        if step.keyword == "given":
            self._givens.add(step, match, play)
        found = []
        if step.keyword == "then" and (self._options.explain or self._options.rulings):
            reasons = self._note_claim(step, match)
            found = evidence(play, not self._is_about_a_refusal, reasons)
        if self._options.explain:
            self.explanation += [str(step), *(f"  {line}" for line in found)]

    def _warn_of_placing(self, step: ScenarioStep, match: StepMatch) -> None:
        # After a When, the scenario goes on from there, and its author sees what came of it.
        while self.play.began_placing:
            began = self.play.began_placing.pop()
            self.warnings += self._givens.undone_by_placing(step, match, began) if step.keyword == "then" else ()

    @property
    def _is_about_a_refusal(self) -> bool:
        """True for a step such as `the reason is …`."""
        return bool(self.play.refused_in) and self.play.concerns is None

    def _note_claim(self, step: ScenarioStep, match: StepMatch, actual: str = "") -> list[Reason]:
        if not self.says_why or step.keyword == "given":
            return []
        claim = Claim(step, actual)
        if self.play.refusal or not self._is_about_a_refusal:
            with unrecorded(self._options.probes):
                claim = with_reasons(claim, self.play, match.slots)
                if self._options.rulings:
                    claim = claim._replace(turns_on=deciding_details(self.play, claim.rests_on))
        self.claims.append(claim)
        return list(claim.reasons)

    def _note_set_up(self, step: ScenarioStep, match: StepMatch) -> None:
        earlier = self.scenario.steps[: self.scenario.steps.index(step)]
        if any(each.keyword != "given" for each in earlier):
            raise fault(step.location, "the rules and players cannot change during play", "Move this step up.")
        self.set_up.step = step
        with _blamed_on(step):
            match.definition.does["given"](self.set_up, **match.slots)

    def _load_rules(self) -> Rules:
        try:
            return self._options.rules_for(self.set_up)
        except RulesError as error:
            # A fault in a setting points into the text PATH=VALUE. Point at the step that it was made from.
            steps = {text: step.location for step, text in self.set_up.settings}
            located = (
                replace(f, location=steps.get(f.location.file.text, f.location)) if f.location else f
                for f in error.faults
            )
            raise RulesError(*located) from None

    def _warnings_in_rules(self) -> Iterator[Fault]:
        """Those about the scenario's own house rules, and about the steps from rule files that it uses."""
        own_file = self.scenario.location.file.name
        for each in self._book.rules.warnings:
            if each.severity == "warning" and each.location and each.location.file.name == own_file:
                yield each
        used = {match.definition for _, match in self.steps}
        for step in self._book.from_rule_files:
            if step.definition in used:
                yield from step.unread_slots()

    def _match_steps(self) -> Iterator[tuple[ScenarioStep, StepMatch]]:
        scenario, book = self.scenario, self._book
        faults = list(hidden_steps(scenario.prose, book.is_step, scenario.language))
        for step in scenario.steps:
            try:
                with _blamed_on(step):
                    match = book.find(step.keyword, step.text, scenario.language)
                    if step.doc_string and match.definition.does[step.keyword] is not house_rules:
                        raise fault(None, "this step takes no doc string", "Only `these house rules:` does.")
                if step.keyword == "given" and match.definition in GAME_STEPS:
                    self._note_set_up(step, match)
                yield step, match
            except RulesError as error:
                faults += error.faults
        if faults:
            raise RulesError(*faults)

    def _open_game(self) -> Playthrough:
        rules = self._book.rules
        if self.set_up.seating is None and _limits_players(rules):
            self.set_up.step = self.scenario.steps[0]
            self.set_up.seat(min(rules.player_counts, key=lambda count: abs(count - _USUAL_PLAYERS)), is_set_up=True)
        seating, own_seed = self.set_up.seating, self.set_up.seed
        if seating is None:
            hint = "Start it with a step such as `Given a 3-player game`."
            raise fault(self.scenario.location, "this scenario has no game", hint)
        seed = self._options.seed if own_seed is None else own_seed
        with _blamed_on(seating.step):
            try:
                game = opening(rules, seating.players, seed, seating.is_set_up)
            except ValueError as error:
                count = seating.players if isinstance(seating.players, int) else len(seating.players)
                if count not in rules.player_counts and self._options.alone_allows(self.set_up, count):
                    raise Excluded(str(error)) from None
                raise fault(None, str(error), "Change the players, or the rules with a variant.") from None
        play = self._book.play(game, self.scenario.language)
        if own_seed is not None:
            play.draft().set_shuffles_players(True)
        return play


def _limits_players(rules: Rules) -> bool:
    return any("for_players" in document.root for document in inspect(rules).source.layers.later)


def _things_in(values: Iterable[Value]) -> Iterator[Thing]:
    for value in values:
        if isinstance(value, Holding) and value.holder:
            yield value.holder
        elif isinstance(value, Thing):
            yield value
        elif isinstance(value, tuple):
            yield from _things_in(value)


@contextmanager
def _blamed_on(step: ScenarioStep) -> Iterator[None]:
    """Give a fault without a location the step's. To a fault in a rule, add which step ran into it."""
    try:
        yield
    except RulesError as error:
        context = f"\nThis happened at {step.location}: {step}"
        faults = (
            replace(each, hint=each.hint + context) if each.location else replace(each, location=step.location)
            for each in error.faults
        )
        raise RulesError(*faults) from None
