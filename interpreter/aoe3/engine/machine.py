"""The loop that plays the rules.

Every rule is lowered once to closures in one flat list. An instruction takes the cells and the running
rule's frame, and returns the number of the next instruction. One that calls or returns puts the new frame
into the cells and returns that number's complement; the complement of 0 halts. No Python frame is ever
live at a choice, so the whole game is data there.

A halted position is never changed again. Going on copies the cells and the top frame, and a caller's frame
is copied when it is returned to. So a clone only shares the position, and a choice that fails leaves it be.
"""

from itertools import repeat

from aoe3.engine.cells import CALLER, DEPTH, FRAME, RETURN_TO, Cells, Frame, Instruction, Trouble
from aoe3.engine.things import Site
from aoe3.language import limits
from aoe3.language.faults import RulesError, fault

HALT = ~0
_SEARCH_FOR_LOOP = 5_000


def new_frame(values: list[object], size: int, caller: Frame, return_to: int) -> Frame:
    depth = caller[DEPTH] + 1
    if depth > limits.CALL_DEPTH:
        message = f"rules have called one another {limits.CALL_DEPTH} levels deep"
        raise Trouble(message, "Look for a trigger or procedure that sets itself off for ever.")
    if len(values) < size:
        values += [None] * (size - len(values))
    values += (depth, return_to, caller)
    return values


def outermost_frame() -> Frame:
    return [0, 0, None]


class Machine:
    def __init__(self) -> None:
        self.code: list[Instruction] = []
        self.sites: list[Site | None] = []
        self.loops: set[int] = set()
        self.reserve()
        self.halt = self.emit(lambda c, v: HALT)
        self.leave = self.emit(_leave)

    def reserve(self) -> int:
        """A number for an instruction that others must jump to before it can be built."""
        return self.emit(lambda c, v: HALT)

    def emit(self, instruction: Instruction, site: Site | None = None, at: int | None = None) -> int:
        if at is None:
            self.code.append(instruction)
            self.sites.append(site)
            return len(self.code) - 1
        self.code[at], self.sites[at] = instruction, site
        return at

    def run(self, c: Cells, v: Frame, pc: int) -> None:
        """Play until a choice opens or play halts. Raises `RulesError` with the line of a rule that fails."""
        code = self.code
        try:
            for _ in repeat(None, limits.STEPS_BETWEEN_CHOICES):
                following = code[pc](c, v)
                if following >= 0:
                    pc = following
                elif following == HALT:
                    return
                else:
                    pc, v = ~following, c[FRAME]
            pc = self._runaway(c, v, pc)
            message = f"the rules have taken {limits.STEPS_BETWEEN_CHOICES:,} steps without a choice"
            raise Trouble(message, "This loop never ends. Check its condition, or end the game somewhere.")
        except Trouble as trouble:
            raise as_error(trouble, self.sites[pc]) from None

    def _runaway(self, c: Cells, v: Frame, pc: int) -> int:
        """Watch a little longer, to blame the outermost loop and not whichever line ran last."""
        seen = []
        for _ in range(_SEARCH_FOR_LOOP):
            if self.sites[pc]:
                seen.append((pc not in self.loops, v[DEPTH], pc))
            following = self.code[pc](c, v)
            if following == HALT:
                break
            pc, v = (following, v) if following >= 0 else (~following, c[FRAME])
        return min(seen)[2] if seen else pc


def as_error(trouble: Trouble, site: Site | None) -> RulesError:
    return fault(trouble.location or (site.location if site else None), trouble.message, trouble.hint)


def _leave(c: Cells, v: Frame) -> int:
    c[FRAME] = v[CALLER][:]
    return ~v[RETURN_TO]  # type: ignore[no-any-return]
