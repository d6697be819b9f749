"""The ways to move a game on. Each leaves the old position as it is."""

from aoe3.common import limits
from aoe3.engine.compile.program import Program
from aoe3.engine.runtime import cells as cell
from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import CHOICES, FRAME, JOURNAL, OPEN, OVER, WORK, Cells, Trouble
from aoe3.engine.runtime.choices import Answer, FreeAction
from aoe3.engine.runtime.machine import new_frame, outermost_frame
from aoe3.engine.runtime.things import Thing


class Playing:
    """A position, and the program that moves it on."""

    __slots__ = ("_cells", "_program")

    def __init__(self, program: Program, cells: Cells) -> None:
        self._program, self._cells = program, cells


def take(game: Playing, answer: Answer) -> None:
    """Answer the open choice. Nothing checks that the answer is one of its options or free actions."""
    c, program = game._cells.copy(), game._program
    asked, v = c[OPEN], c[FRAME].copy()
    choice = asked[0]
    c[OPEN], c[WORK] = None, 0
    c[JOURNAL] = (c[JOURNAL], journal.MOVE, asked, answer)
    c[CHOICES] = made = c[CHOICES] + 1
    if made > limits.CHOICES_IN_A_GAME:
        message = f"the game has not ended after {limits.CHOICES_IN_A_GAME:,} choices"
        raise program.machine.error(Trouble(message, "Check that a rule reaches `end the game`."), choice.site, c, v)
    if answer is None:
        pc = choice.heard_declining or choice.declined
    elif type(answer) is FreeAction:
        # The action returns to the instruction that asks, so the choice is then offered again.
        action = program.checked.actions[answer.action.id]
        v = new_frame([answer.player, answer.subject], action.size, v, choice.asks)
        pc = program.routines.entries[action]
    else:
        v[choice.slot + 1] = answer
        pc = choice.chosen
    program.machine.run(c, v, pc)
    game._cells = c


def start(game: Playing, stage: Thing | None = None, stop_after: Thing | None = None) -> None:
    """Play from a box or phase, or from the very beginning, dropping any choice that is open."""
    c, program = game._cells[:], game._program
    c[OPEN] = c[FRAME] = None
    c[cell.ENDING] = c[OVER] = False
    c[cell.STOP_AFTER], c[WORK] = stop_after, 0
    c[cell.RUNNING] = c[cell.REPLACING] = ()
    c[JOURNAL] = (c[JOURNAL], journal.STARTED, stage, stop_after)
    program.machine.run(c, outermost_frame(), program.stages.entries[stage] if stage else program.stages.first)
    game._cells = c


def put_in_play(game: Playing, cells: Cells) -> None:
    """Take over a position that no rule brought about, and note that in the journal."""
    c = cells[:]
    c[JOURNAL], c[cell.UNTOLD] = game._cells[JOURNAL], game._cells[cell.UNTOLD]
    c[JOURNAL] = (c[JOURNAL], journal.ARRANGED, game._cells, c[:])
    ask_again(game._program, c)
    game._cells = c


def ask_again(program: Program, c: Cells) -> None:
    """Work out the options of an open choice afresh. If none is left, play goes on."""
    if asked := c[OPEN]:
        c[OPEN], c[WORK] = None, 0
        program.machine.run(c, c[FRAME][:], asked[0].asks)
