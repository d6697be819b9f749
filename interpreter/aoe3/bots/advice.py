"""Reads what the rules tell bots to look at: the section `advice`, and the `features` of each choice."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from aoe3.engine.cells import Cells, Compute, Frame, Trouble
from aoe3.engine.choices import Choice
from aoe3.engine.places import Place
from aoe3.engine.rules import Rules, program_of
from aoe3.language import types as t
from aoe3.language.checked import Parameters, Question, Term
from aoe3.language.expressions import ExpressionChecker
from aoe3.language.faults import Fault, RulesError, suggest
from aoe3.language.names import Scope
from aoe3.language.source import Location
from aoe3.ruleset.nodes import Mapping

_AT_A_SPOT: Parameters = (("chooser", t.PLAYER), ("spot", t.SPOT))
_TELL_NO_SECRET = ("seen", "count", "any", "none")


@dataclass(frozen=True)
class Feature:
    """`peeks` says that the formula may read a face-down tile. `reads` are the frame slots that it names."""

    name: str
    compute: Compute
    peeks: bool
    reads: frozenset[int]

    def or_nothing(self, c: Cells, v: Frame) -> Any:
        """Advice must never stop a game, so a formula that fails counts for nothing."""
        try:
            return self.compute(c, v)
        except Trouble:
            return ()


class Advice:
    """A frame for these features is their parameters and then `padding`."""

    def __init__(self, rules: Rules) -> None:
        self._program = program = program_of(rules)
        checked = program.checked
        self.faults: list[Fault] = []
        self.padding: list[None] = []
        self._face_down = {pile.thing.id for pile in program.components.piles.values() if pile.face_down}
        self._questions = dict(self._all_questions())

        section = checked.layers.root.mapping("advice")
        sizes = [int(size.value) for size in section.scalars("table_sizes")]
        self.table_sizes = [size for size in sizes if size in rules.player_counts] or list(rules.player_counts)
        self.moments = self._features(section.mapping("moments"), ())
        self.outlook = self._features(section.mapping("outlook"), (("player", t.PLAYER),))
        self._other_spots = self._features(section.mapping("other_spots"), _AT_A_SPOT)
        spots, known = section.mapping("spots"), [spot.id for spot in program.spots.all]
        self._spots = {name: self._features(spots.mapping(name), _AT_A_SPOT) for name in spots.values if name in known}
        for name in sorted(spots.values.keys() - known):
            message = f"there is no box or named space `{name}`"
            self._report(spots.keys[name], Fault(spots.keys[name], message, suggest(name, known)))

    def for_spot(self, spot: Place) -> list[Feature]:
        return self._spots.get(spot.id, self._spots.get(spot.box.id, self._other_spots))

    def for_choice(self, choice: Choice) -> list[Feature]:
        question = self._questions.get(choice.site.location)
        terms = question.features if question else {}
        return [self._feature(name, compute, terms[name]) for name, compute in choice.features.items()]

    def _all_questions(self) -> Iterator[tuple[Location, Question]]:
        checked = self._program.checked
        for routine in (*checked.routines.values(), *checked.actions.values()):
            triggers = [step for each in routine.listeners.values() for trigger in each for step in trigger.steps]
            for step in (inner for outer in (*routine.steps, *triggers) for inner in outer.walk()):
                if isinstance(step.detail, Question):
                    yield step.location, step.detail

    def _features(self, formulas: Mapping, parameters: Parameters) -> list[Feature]:
        features = []
        for name in sorted(formulas.values):
            for scalar in formulas.scalars(name):
                scope = Scope({}, parameters)
                try:
                    term = ExpressionChecker(self._program.checked.glossary, scope, scalar.snippet).formula()
                except RulesError as error:
                    self._report(scalar.location, *error.faults)
                    continue
                self.padding += [None] * (scope.size - len(self.padding))
                features.append(self._feature(name, self._program.formulas.lower(term), term))
        return features

    def _feature(self, name: str, compute: Compute, term: Term) -> Feature:
        reads = frozenset(part.detail for part in term.walk() if part.op == "local")
        return Feature(name, compute, self._peeks(term, set()), reads)

    def _peeks(self, term: Term, visited: set[str]) -> bool:
        parts = list(term.args)
        if term.op == "plugin_function" or (term.op == "store" and term.detail.id in self._face_down):
            return True
        if term.op == "function" and term.detail in _TELL_NO_SECRET and parts[0].op == "store":
            parts[:1] = parts[0].args
        if term.op == "value" and term.detail not in visited:
            visited.add(term.detail)
            value = self._program.checked.values[term.detail]
            parts += [value.formula.term] if value.formula else []
            parts += [change.term for change in value.listeners.get("change", ()) if change.term]
        return any(self._peeks(part, visited) for part in parts)

    def _report(self, written_at: Location, *faults: Fault) -> None:
        """The base game's advice may name what a variant has removed. That is no fault of the variant."""
        layers = self._program.checked.layers
        if layers.layer_of(written_at) or not layers.later:
            self.faults += faults


def check_advice(rules: Rules) -> list[Fault]:
    return Advice(rules).faults


@lru_cache(maxsize=32)
def advice_for(rules: Rules) -> Advice:
    advice = Advice(rules)
    if advice.faults:
        raise RulesError(*advice.faults)
    return advice
