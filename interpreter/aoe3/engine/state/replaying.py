"""Plays a game again from its journal, for what ordinary play does not note."""

from aoe3.engine.compile.program import Program
from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import JOURNAL, SEATS, SEED, UNTOLD, Cells
from aoe3.engine.state.play import Playing, put_in_play, start, take
from aoe3.engine.state.sampling import replayable

_DRIVES_PLAY = (journal.STARTED, journal.ARRANGED, journal.MOVE)


def rewound(program: Program, cells: Cells) -> tuple[Playing, list[tuple[int, journal.Entry]]]:
    """The game before set-up, and the entries that `drive` it to these cells, each with its index."""
    began, *entries = journal.entries(replayable(cells[JOURNAL]))
    inputs = [(index, each) for index, each in enumerate(entries) if each[1] in (*_DRIVES_PLAY, journal.STAGE)]
    if inputs and inputs[0][1][1] == journal.STAGE:  # an ordinary game starts by itself
        inputs.insert(0, (0, (None, journal.STARTED, None, None)))
    game = Playing(program, program.new_position(began[2][SEATS], began[2][SEED]))
    return game, [(index, each) for index, each in inputs if each[1] != journal.STAGE]


def drive(game: Playing, entry: journal.Entry) -> None:
    if entry[1] == journal.STARTED:
        start(game, *entry[2:])
    elif entry[1] == journal.ARRANGED:
        put_in_play(game, entry[3])
    else:
        take(game, entry[3])


def told(program: Program, cells: Cells) -> Cells:
    """The same position, with a journal that has the rules' own sentences."""
    if not cells[UNTOLD]:
        return cells
    game, inputs = rewound(program, cells)
    for _, entry in inputs:
        drive(game, entry)
    return game._cells
