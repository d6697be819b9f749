"""Lowers named values: a formula, then each change that applies, then the plugins."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from aoe3.common.source import Location
from aoe3.engine.compile.fixed_values import READS_THE_POSITION, Results, fixed_values
from aoe3.engine.compile.formulas import Formulas
from aoe3.engine.compile.inlining import can_be_inlined, with_arguments
from aoe3.engine.compile.listener_order import ListenerOrder, switches
from aoe3.engine.compile.operands import cell_of, variables_of
from aoe3.engine.compile.probes import Probes, probed
from aoe3.engine.compile.tile_queries import TileQuery, lower_tile_query
from aoe3.engine.plugins.hooks import Hooks
from aoe3.engine.runtime.cells import STAGE, Cells, Compute, Frame, Trouble
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.functions import charge
from aoe3.engine.runtime.mutations import note_change
from aoe3.engine.runtime.things import Site
from aoe3.language import types as t
from aoe3.language.terms import Constant, Local, PluginCall, Term, ValueCall, Where
from aoe3.ruleset.checked_rules import CheckedRules, Routine

_CALL_AS_ITEMS = 5  # what one call costs of the work budget
_Change = tuple[Compute, Site]


class Values:
    """Values and formulas call each other, so this makes the `formulas` that all other parts lower with."""

    def __init__(self, checked: CheckedRules, components: Components, hooks: Hooks, probes: Probes | None) -> None:
        self._checked = checked
        self._values = checked.values
        self._components = components
        self._hooks = hooks
        self._numbers = set(checked.glossary.changed_numbers.values())
        self._probes = probes
        self.formulas = Formulas(components, self._call, self._inlined, self._call_for_any)
        self._written = {name: value.formula for name, value in checked.values.items() if value.formula}
        # The values that each one's own formula calls.
        self._calls = {
            name: [term.name for term in formula.term.walk() if isinstance(term, ValueCall)]
            for name, formula in self._written.items()
        }
        self.can_change: Callable[[str], bool] = cache(self._can_change)
        self._kept_filter = cache(self._lower_kept_filter)
        self._goes_by_the_round = cache(self._value_goes_by_the_round)
        switched = {tile for _, tile in switches(checked)}
        fixed = fixed_values(
            checked, switched, lambda name: name in self._numbers or self._is_watched_from_outside(name)
        )
        self._fixed = {name: Results(is_free=not self.can_change(name)) for name in checked.values if name in fixed}
        # Each body is in a list of one, since a value may be called before it has been lowered.
        self._bodies: dict[str, list[Compute]] = {name: [] for name in checked.values}
        self._has_any: dict[str, list[Compute]] = {}
        self.order = ListenerOrder(checked, components, self.work_out)
        for name, value in checked.values.items():
            self._bodies[name].append(self._body(value))

    def work_out(self, value: Routine) -> Callable[..., Any]:
        """A value that the engine itself asks for, as a function of the cells and its arguments."""
        body, padding = self._bodies[value.entry.id], [None] * value.size
        return lambda c, *args: body[0](c, [*args, *padding])

    def goes_by_the_round(self, formula: Term) -> bool:
        """Whether it reads nothing of the position but the round."""
        for part in formula.walk():
            if isinstance(part, ValueCall) and not self._goes_by_the_round(part.name):
                return False
            if isinstance(part, READS_THE_POSITION) and cell_of(self._components, part) != self._components.round:
                return False
        return True

    def _value_goes_by_the_round(self, name: str) -> bool:
        return self._is_as_written(name) and self.goes_by_the_round(self._written[name].term)

    def _inlined(self, term: Term) -> Term:
        if not isinstance(term, ValueCall) or not all(isinstance(arg, Local | Constant) for arg in term.args):
            return term
        written = self._written[term.name]
        is_watched = self._values[term.name].listeners or self._is_watched_from_outside(term.name)
        is_deep = any(self._calls[inner] for inner in self._calls[term.name])
        if is_watched or is_deep or not can_be_inlined(written.term, len(term.args)):
            return term
        return with_arguments(written.term, term.args)

    def _call(self, term: ValueCall | PluginCall | TileQuery) -> Compute:
        if isinstance(term, TileQuery):
            return lower_tile_query(self._checked, self._components, self.order, self.formulas.lower, term)
        if isinstance(term, PluginCall):
            return self._hooks.function(term.name, self.formulas.lower_all(term.args), term.type)
        if kept := self._kept_filter(term.name):
            return kept
        if term.name not in self._fixed:
            return self._calling(term.name, term.args, self._bodies[term.name])
        parameters = [Local(arg.type, slot) for slot, arg in enumerate(term.args)]
        work_out = self._calling(term.name, parameters, self._bodies[term.name])
        return self._fixed[term.name].looked_up(self.formulas, term.args, work_out)

    def _call_for_any(self, term: ValueCall) -> Compute | None:
        name, formula = term.name, self._written[term.name].term
        if not (self._is_as_written(name) and isinstance(formula, Where)) or formula.type.item is t.TRUTH:
            return None
        if name in self._fixed or self._kept_filter(name):
            return None
        if name not in self._has_any:
            self._has_any[name] = [self.formulas.lists.any_of(formula)]
        return self._calling(name, term.args, self._has_any[name])

    def _lower_kept_filter(self, name: str) -> Compute | None:
        """For a value that is a filter with a kept result. It needs no frame, and its callers share the result."""
        formula = self._written[name].term
        is_kept = isinstance(formula, Where) and self.formulas.lists.filters.is_kept(formula)
        is_plain = self._is_as_written(name) and not self._values[name].signature.parameters
        return self.formulas.lower(formula) if is_kept and is_plain else None

    def _calling(self, name: str, args: Sequence[Term], body: list[Compute]) -> Compute:
        location, size = self._written[name].location, self._values[name].size
        frame, slots = self.formulas.frame(args, size), variables_of(args)
        # One or two variables are fetched without a call. The value's own slots may start with anything.
        first, second = (slots[0], slots[-1]) if slots and len(slots) <= 2 else (None, 0)
        padding = [None] * (size - 2)
        # Values that each call the next one twice could take for ever without being circular.
        calls_others = len(self._calls[name]) > 1

        def call(c: Cells, v: Frame) -> Any:
            arguments = frame(c, v) if first is None else [v[first], v[second], *padding]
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
        written = self._written[value.entry.id]
        formula = probed(
            None if value.is_implied else self._probes, self.formulas.lower(written.term), written.location
        )
        lowered = []
        for listener in value.all_listeners:
            if listener.term:
                compute = probed(self._probes, self.formulas.lower(listener.term), listener.location)
                lowered.append((listener, (compute, Site(listener.entry, listener.location))))
        gather, owner_slot = self.order.gatherer(value, lowered), len(value.signature.parameters)

        def changed(c: Cells, v: Frame) -> Any:
            result = formula(c, v)
            for (change, site), owner, this in gather(c, v):
                v[owner_slot], v[owner_slot + 1], v[owner_slot + 2] = owner, result, this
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

        if value.entry.id in self._numbers:
            # The table before set-up is what rulebooks and cards show, and there a number is as printed.
            return lambda c, v: changed(c, v) if c[STAGE] else formula(c, v)
        body = changed if lowered else formula
        return body if value.is_implied else self._hooks.around_value(value, body)

    def _can_change(self, name: str) -> bool:
        """Whether a rule or plugin may change this value, or one that it rests on."""
        is_changed = bool(self._values[name].listeners or self._hooks.have("value"))
        return is_changed or any(map(self.can_change, self._calls[name]))

    def _is_as_written(self, name: str) -> bool:
        return not (self.can_change(name) or self._is_watched_from_outside(name))

    def _is_watched_from_outside(self, name: str) -> bool:
        changes = (each.location for each in self._values[name].all_listeners)
        is_probed = self._is_probed(name) or (self._probes is not None and any(map(self._probes.watches, changes)))
        return is_probed or bool(self._hooks.have("value"))

    def _is_probed(self, name: str) -> bool:
        return self._probes is not None and self._probes.watches(self._written[name].location)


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
