"""Lowers named values: a formula, then each change that applies, then the plugins."""

from typing import TYPE_CHECKING, Any

from aoe3.engine.cells import Cells, Compute, Frame, Trouble
from aoe3.engine.changes import note_change
from aoe3.engine.functions import charge
from aoe3.engine.listeners import gatherer
from aoe3.engine.things import Site
from aoe3.language.checked import Term
from aoe3.language.source import Location
from aoe3.ruleset.checked_rules import Routine

if TYPE_CHECKING:
    from aoe3.engine.program import Program


_READS_THE_POSITION = ("store", "select", "computed", "seats", "plugin_function")
_CALL_AS_ITEMS = 5
_REMEMBERED = 1_000


class Values:
    def __init__(self, program: "Program") -> None:
        self._program = program
        # A list of one, since changes may call a value before it has been lowered.
        self._changeable: dict[str, bool] = {}
        self._fixed: dict[str, bool] = {}
        self._bodies: dict[str, list[Compute]] = {name: [] for name in program.checked.values}

    def lower_all(self) -> None:
        for name, value in self._program.checked.values.items():
            self._bodies[name].append(self._body(value))

    def call(self, term: Term) -> Compute:
        formulas = self._program.formulas
        if term.op == "plugin_function":
            return self._program.hooks.function(term.detail, formulas.lower_all(term.args))
        value, body = self._program.checked.values[term.detail], self._bodies[term.detail]
        assert value.formula is not None
        location, frame = value.formula.location, formulas.frame(term.args, value.size)
        # Values that each call the next one twice could take for ever without being circular.
        calls_others = sum(each.op == "value" for each in value.formula.term.walk()) > 1

        def call(c: Cells, v: Frame) -> Any:
            arguments = frame(c, v)
            try:
                if calls_others:
                    charge(c, _CALL_AS_ITEMS)
                return body[0](c, arguments)
            except Trouble as trouble:
                trouble.location = trouble.location or location
                raise
            except RecursionError:
                raise _Endless(location) from None

        return call

    def _body(self, value: Routine) -> Compute:
        program = self._program
        assert value.formula is not None
        formula = program.probed(program.formulas.lower(value.formula.term), value.formula.location)
        lowered = [
            (
                change,
                (
                    program.probed(program.formulas.lower(change.term), change.location),
                    Site(change.entry, change.location),
                ),
            )
            for change in value.listeners.get("change", ())
            if change.term
        ]
        gather, owner_slot = gatherer(program.components, value, lowered), len(value.signature.parameters)

        def changed(c: Cells, v: Frame) -> Any:
            result = formula(c, v)
            for (change, site), owner in gather(c, v):
                v[owner_slot], v[owner_slot + 1] = owner, result
                try:
                    old, result = result, change(c, v)
                except _Endless as endless:
                    endless.passes(value, site.location)
                    raise
                except Trouble as trouble:
                    trouble.location = trouble.location or site.location
                    raise
                note_change(c, site, value.entry, old, result)
            return result

        if self._is_fixed(value.entry.id):
            return _remembered(formula, owner_slot)
        return program.hooks.around_value(value, changed if lowered else formula)

    def can_change(self, name: str) -> bool:
        """Whether a rule or plugin may change this value, or one that it rests on."""
        if name not in self._changeable:
            value = self._program.checked.values[name]
            assert value.formula is not None
            inner = (term.detail for term in value.formula.term.walk() if term.op == "value")
            self._changeable[name] = bool(value.listeners or self._program.hooks.have("value")) or any(
                map(self.can_change, inner)
            )
        return self._changeable[name]

    def _is_fixed(self, name: str) -> bool:
        """Whether a value follows from its arguments alone, as the age does from the round."""
        if name not in self._fixed:
            program = self._program
            value = program.checked.values[name]
            assert value.formula is not None
            self._fixed[name] = not (self.can_change(name) or program.probes) and not any(
                term.op in _READS_THE_POSITION or (term.op == "value" and not self._is_fixed(term.detail))
                for term in value.formula.term.walk()
            )
        return self._fixed[name]


def _remembered(formula: Compute, arguments: int) -> Compute:
    results: dict[tuple[Any, ...], Any] = {}

    def remembered(c: Cells, v: Frame) -> Any:
        key = tuple(v[:arguments])
        if key not in results:
            if len(results) >= _REMEMBERED:
                return formula(c, v)
            results[key] = formula(c, v)
        return results[key]

    return remembered


class _Endless(Trouble):
    """Python's stack ran out somewhere in a circle. The change to blame is one that is passed twice on the way up."""

    def __init__(self, location: Location) -> None:
        super().__init__("values wait on one another too deeply", "Shorten the chain.", location)
        self._passed: set[Location] = set()

    def passes(self, value: Routine, location: Location) -> None:
        if location in self._passed:
            self.message = f"working out `{value.entry.id}` needs itself, for ever"
            self.hint, self.location = "In a change, write `value` for the result so far.", location
        self._passed.add(location)
