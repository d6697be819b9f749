"""Everything that has happened in a game, as a chain of tuples that clones share.

Each entry is `(previous, kind, ...)`. Writing one must cost almost nothing, so the ledger and the list of
moves are read off this chain only when somebody asks.
"""

from typing import Any

from aoe3.engine.cells import JOURNAL, Cells

AMOUNT = "amount"  # site, player, resource, change, subject
FIGURES = "figures"  # site, figures taken, figures put
TILES = "tiles"  # site, tiles, from pile, to pile
MARKER = "marker"  # site, marker or None for the turn order, holder, old value, new value
REVEAL = "reveal"  # site, pile, players
ROLL = "roll"  # site, sides, result
CHANGE = "change"  # site, value, old result, new result
STAGE = "stage"  # stage, round, the cells at its start if KEEP_STAGES is on
MOVE = "move"  # (choice, player, options), the option taken
ARRANGED = "arranged"  # cells before, cells after: the position was set from outside the rules
STARTED = "started"  # first stage, stage to stop after or None


def entries(c: Cells) -> list[tuple[Any, ...]]:
    """The journal from the start, each entry without its link."""
    found = []
    entry = c[JOURNAL]
    while entry is not None:
        found.append(entry[1:])
        entry = entry[0]
    return found[::-1]
