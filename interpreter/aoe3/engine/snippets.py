"""Formulas and effects that come from outside the rule files: from plugins, scenarios, bots and pages."""

import threading
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from aoe3.engine.cells import FRAME, OPEN, Cells
from aoe3.engine.effects import Effects
from aoe3.engine.machine import new_frame, outermost_frame
from aoe3.engine.places import Figure
from aoe3.engine.things import Site, Standing, Thing
from aoe3.language import types as t
from aoe3.language.checked import Parameters, Step
from aoe3.language.expressions import ExpressionChecker
from aoe3.language.faults import fault
from aoe3.language.names import Scope
from aoe3.language.source import Location, Snippet
from aoe3.language.statements import StatementChecker
from aoe3.language.types import Type
from aoe3.ruleset.checked_rules import Formula

if TYPE_CHECKING:
    from aoe3.engine.program import Program

_KEPT = 2_000


def type_of(value: Any) -> Type:
    """The language's type for a Python value. Raises `TypeError` if it has none."""
    if isinstance(value, Thing):
        return value.type
    for python_type, type_ in ((Figure, t.FIGURE), (bool, t.TRUTH), (int, t.NUMBER), (Standing, t.STANDING)):
        if isinstance(value, python_type):
            return type_
    if isinstance(value, tuple | list):
        item: Type | None = t.NOTHING
        for each in value:
            item = item and t.common(item, type_of(each))
        if item:
            return t.list_of(item)
    raise TypeError(f"{value!r} is nothing that rules know: pass numbers, things of the game, or lists of them")


def frozen(value: Any) -> Any:
    """Lists as the tuples that a position must hold."""
    return tuple(map(frozen, value)) if isinstance(value, list) or type(value) is tuple else value


def typed(names: Mapping[str, Any]) -> tuple[Parameters, list[Any]]:
    return tuple((name, type_of(value)) for name, value in names.items()), [frozen(v) for v in names.values()]


class _Outside(Effects):
    """Books every line under the caller's own."""

    caller: Location | None = None

    def site(self, step: Step) -> Site:
        return Site(None, self.caller or step.location)


class Snippets:
    """Checks and lowers each text once. Faults raise `RulesError` at the snippet's own position."""

    def __init__(self, program: "Program") -> None:
        self._program = program
        self._formulas: dict[Any, Callable[..., Any]] = {}
        self._effects: dict[Any, Callable[..., None]] = {}
        self._lock = threading.Lock()

    def formula(self, snippet: Snippet, parameters: Parameters = (), wanted: Type | None = None) -> Callable[..., Any]:
        """A function of the cells and the arguments. It leaves the position as it is."""
        key = snippet, parameters, wanted
        if (found := self._formulas.get(key)) is None:
            scope = Scope({}, parameters)
            term = ExpressionChecker(self._program.checked.glossary, scope, snippet).formula(wanted)
            found = self._program.standalone(Formula(term, scope.size, snippet.locate()), probe=False)
            if len(self._formulas) < _KEPT:
                self._formulas[key] = found
        return found

    def get(self, c: Cells, formula: str, names: Mapping[str, Any]) -> Any:
        parameters, args = typed(names)
        return self.formula(Snippet.standalone(formula, "formula"), parameters)(c[:], *args)

    def effect(
        self, snippet: Snippet, parameters: Parameters = (), quiet: bool = False, caller: Location | None = None
    ) -> Callable[..., None]:
        """A function that changes the cells it is given. The effect must not lead to a choice."""
        key = snippet, parameters, quiet, caller
        with self._lock:
            if key not in self._effects:
                self._effects[key] = self._lower(snippet, parameters, quiet, caller)
        return self._effects[key]

    def _lower(
        self, snippet: Snippet, parameters: Parameters, quiet: bool, caller: Location | None
    ) -> Callable[..., None]:
        program, machine, scope = self._program, self._program.machine, Scope({}, parameters)
        steps = StatementChecker(program.checked.glossary, scope, snippet, lambda question, scope: None).effect()
        effects = _Outside(program, None, machine.halt, quiet)
        effects.caller = caller
        # These lines are no part of the rule files, so coverage must not count them.
        probes, program.probes = program.probes, None
        first = effects.block(steps, machine.halt)
        program.probes = probes

        def run(c: Cells, *args: Any) -> None:
            frame, asked = c[FRAME], c[OPEN]
            c[OPEN] = None
            machine.run(c, new_frame(list(args), scope.size, outermost_frame(), machine.halt), first)
            if c[OPEN] is not None:
                message = f"this effect leads to a choice (at {c[OPEN][0].site.location}), and it cannot wait for one"
                raise fault(caller or snippet.locate(), message, "In a plugin, return an `aoe3.Ask` instead.")
            c[FRAME], c[OPEN] = frame, asked

        return run
