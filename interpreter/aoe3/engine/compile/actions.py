"""Free actions: what a player can take one with, and why not."""

from collections.abc import Iterator

from aoe3.engine.compile.context import CompileContext
from aoe3.engine.compile.questions import lower_conditions
from aoe3.engine.runtime.cells import Cells, Trouble
from aoe3.engine.runtime.choices import FreeAction, Refusal, different_options
from aoe3.engine.runtime.things import Thing
from aoe3.ruleset.entries import Entry


class Action:
    def __init__(self, context: CompileContext, entry: Entry) -> None:
        self.thing = context.components.things[entry]
        self._error = context.machine.error
        source = context.checked.formulas.get((entry, "from"))
        self._subjects = context.standalone(source) if source else None
        conditions, size = context.checked.conditions.get(entry, ([], 0))
        self._tests = lower_conditions(context.components, context.formulas, context.probes, entry, conditions)
        self._padding = [None] * size
        if "offered_at" in entry.node:
            context.can_take[entry.id] = self._is_possible

    def _is_possible(self, c: Cells, player: Thing) -> bool:
        return any(refusal is None for _, refusal in self.candidates(c[:], player))

    def candidates(self, c: Cells, player: Thing, language: str = "en") -> Iterator[tuple[FreeAction, Refusal | None]]:
        """Each way to take the action, with the first condition that it fails. The cells are a copy to work in."""
        offered: list[object] = []
        for subject in different_options(c, self._subjects(c, player)) if self._subjects else [None]:
            refusal = self._refusal(c, [player, subject, *self._padding], language)
            yield FreeAction(self.thing, subject, player, is_twin=subject in offered), refusal
            if refusal is None:
                offered.append(subject)

    def _refusal(self, c: Cells, v: list[object], language: str) -> Refusal | None:
        for test in self._tests:
            try:
                if refusal := test.refusal(c, v, language):
                    return refusal
            except Trouble as trouble:
                raise self._error(trouble, test.site, c, None) from None
        return None
