"""Keeps the results of values that follow from their arguments alone, as the age does from the round."""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from typing import Any

from aoe3.engine.compile.formulas import Formulas
from aoe3.engine.runtime.cells import ACTING, JOURNAL, WORK, Cells, Compute, Frame
from aoe3.language.terms import ActsFor, Computed, Local, PluginCall, Select, Stored, Term, TheSeats, ValueCall
from aoe3.language.types import Type
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry

READS_THE_POSITION = (Stored, Select, Computed, TheSeats, PluginCall, ActsFor)
_RESULTS_KEPT = 1_000


def fixed_values(checked: CheckedRules, switched: Container[Entry], is_watched: Callable[[str], bool]) -> set[str]:
    """Their changes must not depend on the position either, as those of a tile do on where it lies."""
    varying, callers = [], defaultdict(list)
    for name, value in checked.values.items():
        changes = value.all_listeners
        parts = [part for each in (value.formula, *changes) if each and each.term for part in each.term.walk()]
        may_lapse = any(each.applies not in ("always", "named") or each.entry in switched for each in changes)
        # Copies of a tile are equal, so the result for one would be given for the others.
        takes_copies = checked.glossary.told_apart and any(
            _may_hold_tiles(each) for _, each in value.signature.parameters
        )
        if may_lapse or takes_copies or is_watched(name) or any(isinstance(p, READS_THE_POSITION) for p in parts):
            varying.append(name)
        for part in parts:
            if isinstance(part, ValueCall):
                callers[part.name].append(name)
    fixed = set(checked.values)
    while varying:
        fixed.discard(name := varying.pop())
        varying += callers.pop(name, ())
    return fixed


def _may_hold_tiles(type_: Type) -> bool:
    return _may_hold_tiles(type_.item) if type_.item else type_.is_tile or bool(type_.ranks or type_.table)


class Results:
    """Those of one value, by its arguments.

    A kept result costs nothing of the work budget. So one that has drawn on it is kept only if `is_free`.
    """

    def __init__(self, is_free: bool) -> None:
        self._is_free = is_free
        self._all: dict[Any, Any] = {}
        # While a statement runs, each change goes into the journal, so only a result that had none can be used again.
        self._unchanged: dict[Any, Any] = {}

    def looked_up(self, formulas: Formulas, args: Sequence[Term], work_out: Compute) -> Compute:
        """`work_out` takes a frame that starts with the arguments."""
        results, unchanged = self._all, self._unchanged

        def missing(c: Cells, key: Any) -> Any:
            kept, before, work = unchanged if c[ACTING] else results, c[JOURNAL], c[WORK]
            result = work_out(c, [key] if len(args) == 1 else [*key])
            if c[JOURNAL] is before and (self._is_free or c[WORK] == work):
                if len(kept) >= _RESULTS_KEPT:
                    kept.clear()
                kept[key] = result
            return result

        slot = args[0].slot if len(args) == 1 and isinstance(args[0], Local) else None
        key_of = formulas.lower(args[0]) if len(args) == 1 else formulas.several(args)

        def look_up(c: Cells, v: Frame) -> Any:
            key = key_of(c, v) if slot is None else v[slot]
            result = (unchanged if c[ACTING] else results).get(key)
            return missing(c, key) if result is None else result

        return look_up
