"""A position is one flat list of cells, each holding a value that is never changed in place.

The cells below come first in every game. `Components` lays out the rest from the rules.
"""

from collections.abc import Callable
from typing import Any

from aoe3.common.source import Location

Cells = list[Any]
Frame = list[Any]
# A lowered expression, and a lowered statement, which returns the number of the next instruction.
Compute = Callable[[Cells, Frame], Any]
Instruction = Callable[[Cells, Frame], int]
# Compiled prose, which also takes the language.
Template = Callable[[Cells, Frame, str], str]

FRAME = 0  # at a choice or a call, the running rule's frame, which links to those of its callers
OPEN = 1  # (choice, player, options) while a choice is open, else None
JOURNAL = 2  # the newest journal entry, which links to the one before
STAGE = 3  # the box or phase being played
STOP_AFTER = 4  # the stage after which play halts, or None
ENDING = 5  # a rule has ended the game, which is over once the stage is done
OVER = 6
CHOICES = 7  # how many have been made
WORK = 8  # items of long lists visited since the last choice
SEED = 9
CHANCE = 10  # how often each stream of chance has been used
FIXED = 11  # (pile slot, tile) and (None, roll) that the next draws and rolls must give
UNSHUFFLED = 12  # a scenario wants `shuffled` to leave the players in order
SEEN = 13  # slot of a face-down pile or secret marker -> the players to whom it has been revealed
PLUGIN_STATE = 14  # plugin name -> JSON text
KEEP_STAGES = 15  # the journal keeps the position at the start of each stage
SEATS = 16
TURN_ORDER = 17
# Two constants, so that a place without a limit also has cells for `Place.room_cells` to point at.
NO_FIGURES = 18
ONE = 19
ACTING = 20  # the site of a statement whose rolls and changed values go into the journal, while it runs
WEIGHING = 21  # the tiles of which it is being worked out whether they are switched off
UNTOLD = 22  # the journal leaves out the rules' own sentences, since nobody is expected to read the log
RUNNING = 23  # (entry, arguments) of each running rule that a phrase asks about, innermost first
REPLACING = 24  # the triggers that are acting instead of a loss
FIRST_FREE = 25

UNUSED = object()  # in the cell of a tile's marker, if each of its copies has its own

# A frame ends with its depth, the instruction to return to, and its caller's frame.
DEPTH, RETURN_TO, CALLER = -3, -2, -1


class Trouble(Exception):
    """A rule cannot be carried out. Whoever knows the rule's line adds it on the way up."""

    def __init__(self, message: str, hint: str, location: Location | None = None) -> None:
        super().__init__(message)
        self.message, self.hint, self.location = message, hint, location
