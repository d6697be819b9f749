"""The loop that plays the rules.

Every rule is lowered once to closures in one flat list. An instruction takes the cells and the running
rule's frame, and returns the number of the next instruction. One that calls or returns puts the new frame
into the cells and returns that number's complement; the complement of 0 halts. No Python frame is ever
live at a choice, so the whole game is data there.

A halted position is never changed again. Going on copies the cells and the top frame, and a caller's frame
is copied when it is returned to. So a clone only shares the position, and a choice that fails leaves it be.

A game whose log nobody reads runs on a second list with the same numbers. There an instruction may take a short
cut: it does the work of several, and notes no sentences. The plain list, with every step, explains a game.
"""

from collections.abc import Callable, Mapping

from aoe3.common import limits
from aoe3.common.faults import RulesError, fault
from aoe3.engine.runtime.cells import CALLER, DEPTH, FRAME, RETURN_TO, UNTOLD, Cells, Frame, Instruction, Trouble
from aoe3.engine.runtime.things import Site

HALT = ~0
_LEAVE = 2  # the instruction that returns, which is so common that `run` does its work without a call
_SEARCH_FOR_LOOP = 5_000
# A longer run goes on with the plain instructions, so that short cuts hardly stretch the limit on steps.
_QUICK_STEPS = (None,) * 500  # quicker to go through than a range


class ReturnPoint(int):
    """The instruction that a call returns to. It also knows the calling line, so a fault can name it at no cost.

    `passed` has the caller's variable for each argument that was given one, and `held` those that may hold figures.
    `is_usual` marks an `as usual`.
    """

    site: Site
    passed: dict[int | None, int]
    held: tuple[int, ...] | None = None
    is_usual = False


def return_point(instruction: int, site: Site, passed: Mapping[int, int] | None = None) -> ReturnPoint:
    point = ReturnPoint(instruction)
    point.site, point.passed = site, dict((passed or {}).items())
    return point


def new_frame(values: list[object], size: int, caller: Frame, return_to: int) -> Frame:
    depth = caller[DEPTH] + 1
    if depth > limits.CALL_DEPTH:
        raise too_deep()
    if len(values) < size:
        values += [None] * (size - len(values))
    values += (depth, return_to, caller)
    return values


def too_deep() -> Trouble:
    message = f"rules have called one another {limits.CALL_DEPTH} levels deep"
    return Trouble(message, "Look for a trigger or procedure that sets itself off for ever.")


def outermost_frame() -> Frame:
    return [0, 0, None]


class Machine:
    """`error` words a trouble, given the line that met it, the cells and that line's frame."""

    def __init__(self, error: Callable[[Trouble, Site | None, Cells, Frame | None], RulesError]) -> None:
        self.error = error
        self.code: list[Instruction] = []
        self.sites: list[Site | None] = []
        self.loops: set[int] = set()
        # What an instruction was lowered from, for playing a moment again and saying why. Play never reads it.
        self.origins: dict[Instruction, object] = {}
        # For the second list: a quicker instruction that can fail only at the same line, or where one only jumps to.
        self.short_cuts: dict[Instruction, Instruction] = {}
        self.jumps: dict[Instruction, int] = {}
        self._quick = self.code
        self.reserve()
        self.halt = self.emit(lambda c, v: HALT)
        self.leave = self.emit(_leave)
        assert self.leave == _LEAVE

    def copy(self) -> "Machine":
        """A machine that has these instructions, and takes more without changing this one."""
        other = Machine(self.error)
        other.code, other.sites, other.loops = self.code[:], self.sites[:], set(self.loops)
        other._quick = other.code
        return other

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

    def jump(self, target: int) -> Instruction:
        def jump(c: Cells, v: Frame) -> int:
            return target

        self.jumps[jump] = target
        return jump

    def finish(self) -> None:
        """Makes the second list, once all instructions are there."""
        plain = [self.code[self._past_jumps(pc)] for pc in range(len(self.code))]
        self._quick = [self.short_cuts.get(each, each) for each in plain]

    def _past_jumps(self, pc: int) -> int:
        passed = set()
        while pc not in passed and self.code[pc] in self.jumps:
            passed.add(pc)
            pc = self.jumps[self.code[pc]]
        return pc

    def run(self, c: Cells, v: Frame, pc: int) -> None:
        """Play until a choice opens or play halts. Raises `RulesError` with the line of a rule that fails."""
        code = self._quick if c[UNTOLD] else self.code
        try:
            for _ in _QUICK_STEPS:
                pc = code[pc](c, v)
                if pc <= _LEAVE:
                    if pc == HALT:
                        return
                    if pc < 0:
                        pc, v = ~pc, c[FRAME]
                    while pc == _LEAVE:
                        pc, v = +v[RETURN_TO], v[CALLER].copy()  # a plain int is a quicker index
            code = self.code
            for _ in range(limits.STEPS_BETWEEN_CHOICES - len(_QUICK_STEPS)):
                if (pc := code[pc](c, v)) == HALT:
                    return
                pc, v = (pc, v) if pc >= 0 else (~pc, c[FRAME])
            pc, v = self._runaway(c, v, pc)
            message = f"the rules have taken {limits.STEPS_BETWEEN_CHOICES:,} steps without a choice"
            raise Trouble(message, "This loop never ends. Check its condition, or end the game somewhere.")
        except Trouble as trouble:
            raise self.error(trouble, self.sites[pc if code is self.code else self._past_jumps(pc)], c, v) from None

    def _runaway(self, c: Cells, v: Frame, pc: int) -> tuple[int, Frame]:
        """Watch a little longer, to blame the outermost loop and not whichever line ran last."""
        seen = []
        for _ in range(_SEARCH_FOR_LOOP):
            if self.sites[pc]:
                seen.append((pc, v))
            following = self.code[pc](c, v)
            if following == HALT:
                break
            pc, v = (following, v) if following >= 0 else (~following, c[FRAME])
        return min(seen, key=lambda each: (each[0] not in self.loops, each[1][DEPTH], each[0]), default=(pc, v))


def as_error(trouble: Trouble, site: Site | None) -> RulesError:
    return fault(trouble.location or (site.location if site else None), trouble.message, trouble.hint)


def _leave(c: Cells, v: Frame) -> int:
    c[FRAME] = v[CALLER].copy()
    return ~v[RETURN_TO]  # type: ignore[no-any-return]
