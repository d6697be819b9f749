"""What statements are lowered with: the machine that takes their instructions, and all that they can call."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from aoe3.common.limits import CALL_DEPTH
from aoe3.common.source import Location
from aoe3.engine.compile.formulas import Formulas
from aoe3.engine.compile.listener_order import Gather
from aoe3.engine.compile.losses import Losses
from aoe3.engine.compile.narration import Narrator
from aoe3.engine.compile.operands import variable_of
from aoe3.engine.compile.probes import Probes, probed
from aoe3.engine.compile.secrecy import Secrecy
from aoe3.engine.compile.values import Values
from aoe3.engine.compile.watchers import Watchers
from aoe3.engine.plugins.hooks import Hooks
from aoe3.engine.runtime.cells import CALLER, DEPTH, FRAME, Cells, Frame, Instruction, Trouble
from aoe3.engine.runtime.choices import Choice, Spots
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.machine import Machine, too_deep
from aoe3.engine.runtime.things import Site, Thing
from aoe3.language.statements import RunRoutine, Statement
from aoe3.language.terms import Term
from aoe3.ruleset.checked_rules import CheckedRules, Formula, Routine


@dataclass(frozen=True)
class CompileContext:
    """`entries` holds each routine's first instruction, and `tile_entries` that for announcing it to one tile.

    Lowering adds to `machine` and `choices`, and nothing else.
    """

    checked: CheckedRules
    components: Components
    formulas: Formulas
    values: Values
    hooks: Hooks
    spots: Spots
    entries: dict[Routine, int]
    tile_entries: dict[Routine, int]
    # For each event that only triggers hear, what gathers them. It is in a list of one, as it is lowered later.
    openers: dict[Routine, list[Gather[int]]]
    # For each free action that says where it is offered, whether a player can take it now.
    can_take: dict[str, Callable[[Cells, Thing], bool]]
    watchers: Watchers
    losses: Losses
    machine: Machine
    choices: list[Choice]
    probes: Probes | None
    secrecy: Secrecy
    narrator: Narrator

    def standalone(self, formula: Formula) -> Callable[..., Any]:
        """A formula as a function of the cells and its arguments."""
        compute = probed(self.probes, self.formulas.lower(formula.term), formula.location)
        site, padding = Site(None, formula.location), [None] * formula.size

        def work_out(c: Cells, *args: Any) -> Any:
            try:
                return compute(c, [*args, *padding])
            except Trouble as trouble:
                raise self.machine.error(trouble, site, c, None) from None

        return work_out

    def branch(self, location: Location, name: str, target: int) -> int:
        """The way to `target`, through a probe if there are any."""
        if self.probes is None or not self.probes.watches(location):
            return target
        return self.machine.emit(self.probes.around(lambda c, v: target, location, name))

    def acts(self, name: str) -> bool:
        """False for an event that nothing listens to, which need not be announced."""
        routine = self.checked.routines.get(name)
        if routine is None or routine.signature.kind != "event":
            return routine is not None
        return bool(routine.listeners or name in self.components.tallies or self.hooks.have("event"))

    def is_idle(self, statement: Statement) -> bool:
        return isinstance(statement, RunRoutine) and not self.acts(statement.name)

    def call(self, name: str, args: Sequence[Term], then: int) -> Instruction:
        if not self.acts(name):
            return lambda c, v: then
        routine = self.checked.routines[name]
        # As `new_frame`, without the call. Each use fills in the depth and the caller.
        end, jump = (0, then, None), ~self.entries[routine]
        frame = self.formulas.frame(args, routine.size, end)
        only = variable_of(args[0]) if len(args) == 1 else None  # a single variable is fetched without a call
        rest = (None,) * (routine.size - 1) + end

        def call(c: Cells, v: Frame) -> int:
            c[FRAME] = inner = frame(c, v) if only is None else [v[only], *rest]
            inner[DEPTH] = depth = v[DEPTH] + 1
            inner[CALLER] = v
            if depth > CALL_DEPTH:
                raise too_deep()
            return jump

        if routine not in self.openers:
            return call
        opener, owner = self.openers[routine], len(routine.signature.parameters)
        waiting, this = owner + 1, owner + 2

        def announce(c: Cells, v: Frame) -> int:
            """Most events set off no trigger, and then need no frame."""
            inner = frame(c, v) if only is None else [v[only], *rest]
            triggers = opener[0](c, inner)
            if not triggers:
                return then
            first, inner[owner], inner[this] = triggers[0]
            inner[DEPTH] = depth = v[DEPTH] + 1
            c[FRAME], inner[waiting], inner[CALLER] = inner, triggers[1:], v
            if depth > CALL_DEPTH:
                raise too_deep()
            return ~first

        return announce
