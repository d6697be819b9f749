"""Everything that has happened in a game, as a chain of tuples that clones share.

Each entry is `(previous, kind, ...)`, since writing one must cost almost nothing. They never leave the engine:
`engine/history.py` turns each into the event of that kind, whose fields stand in the same order.
"""

from typing import Any

# None stands before the first.
Entry = Any

AMOUNT = "amount"
ADDED = "added"
REMOVED = "removed"
EMPTIED = "emptied"
MOVED = "moved"
PLACED = "placed"
TILES = "tiles"
DRAWN = "drawn"
MARKER = "marker"
TURN_ORDER = "turn order"
REVEAL = "reveal"
ROLL = "roll"
CHANGE = "change"
STAGE = "stage"
MOVE = "move"
ARRANGED = "arranged"
STARTED = "started"
SECRET_MARKER = "secret marker"
SECRET_ROLL = "secret roll"
MARKER_SHOWN = "marker shown"
TOLD = "told"  # what can be said of a line, its variables, the cells if it needs them, and who has looked

# What `state/knowledge.py` puts in the place of an entry that its viewers have not seen.
UNSEEN_MOVE = "unseen move"
UNSEEN_TILES = "unseen tiles"
UNSEEN_MARKER = "unseen marker"
UNSEEN_ROLL = "unseen roll"

# These make no event. They serve to work out what a player knows, and to draw samples.
BEGAN = "began"  # the cells before the first shuffle
SHUFFLED = "shuffled"  # a face-down pile, and its new order
SORTED = "sorted"  # the tiles that the next move between face-down piles could take, or None for any
OFFERED = "offered"  # a chooser, and by face-down pile the tiles among the options
MIXED = "mixed"  # how often `shuffled` had been used, the players that it got, and the turn order that it gave
BRANCHED = "branched"  # the secret markers that a rule may or may not set, depending on something hidden
DEDUCED = "deduced"  # a secret marker that was set from nothing hidden, and its value
PEEKED = "peeked"  # the name of a plugin that has read something hidden
SAMPLED = "sampled"  # the sample's cells, and its `Origin`
SILENT = frozenset([BEGAN, SHUFFLED, SORTED, OFFERED, MIXED, BRANCHED, DEDUCED, PEEKED, SAMPLED, UNSEEN_ROLL])


def entries(last: Entry, after: Entry = None) -> list[Entry]:
    """Those that follow `after`, oldest first."""
    found = []
    while last is not after:
        found.append(last)
        last = last[0]
    return found[::-1]
