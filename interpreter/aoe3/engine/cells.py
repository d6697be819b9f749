"""A position is one flat list of cells, each holding a value that is never changed in place.

The cells below come first in every game. `Components` lays out the rest from the rules.
"""

from collections.abc import Callable
from typing import Any

from aoe3.language.source import Location

Cells = list[Any]
Frame = list[Any]
# A lowered expression, and a lowered statement, which returns the number of the next instruction.
Compute = Callable[[Cells, Frame], Any]
Instruction = Callable[[Cells, Frame], int]

FRAME = 0  # the running rule's frame, which links to those of its callers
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
SEEN = 13  # face-down pile slot -> the players who know its tiles
PLUGIN_STATE = 14  # plugin name -> JSON text
KEEP_STAGES = 15  # the journal keeps the position at the start of each stage
SEATS = 16
TURN_ORDER = 17
NO_FIGURES = 18  # always (), and
ONE = 19  # always 1: with these two, any place can say which cells tell whether it has room
ACTING = 20  # the site of a statement whose rolls and changed values go into the journal, while it runs
FIRST_FREE = 21

# A frame ends with its depth, the instruction to return to, and its caller's frame.
DEPTH, RETURN_TO, CALLER = -3, -2, -1


class Trouble(Exception):
    """A rule cannot be carried out. Whoever knows the rule's line adds it on the way up."""

    def __init__(self, message: str, hint: str, location: Location | None = None) -> None:
        super().__init__(message)
        self.message, self.hint, self.location = message, hint, location
