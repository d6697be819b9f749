"""Lowers the plain placement, which most of a game's choices are: one that is a must, and has no conditions itself."""

from aoe3.common import limits
from aoe3.engine.compile.cell_tests import CellTest
from aoe3.engine.runtime.cells import FRAME, JOURNAL, OPEN, Cells, Frame, Instruction
from aoe3.engine.runtime.choices import Choice, Spots
from aoe3.engine.runtime.journal import PLACED
from aoe3.engine.runtime.machine import HALT
from aoe3.engine.runtime.mutations import move_figure
from aoe3.engine.runtime.places import without
from aoe3.engine.runtime.things import Site


def lower_placing(site: Site, slot: int, then: int) -> Instruction:
    """The answer is in `slot`. It leaves the figure there, and the spot in the next."""

    def place(c: Cells, v: Frame) -> int:
        figure, spot = v[slot]
        v[slot], v[slot + 1] = move_figure(c, site, figure, spot, PLACED), spot
        return then

    return place


def place_and_pass_on(site: Site, slot: int, item: int, test: CellTest, body: int, again: int) -> Instruction:
    """A short cut for a placement that ends the turn of a loop over those with a figure in hand."""
    offsets, players, position = test.offsets, item + 1, item + 2

    def place(c: Cells, v: Frame) -> int:
        figure, spot = v[slot]
        hand = c[figure.slot]
        c[figure.slot] = hand[1:] if hand and hand[0] is figure else without(hand, figure)
        placed = spot.put(c, figure.kind, figure.owner)
        c[JOURNAL] = (c[JOURNAL], PLACED, site, figure.alone, placed.alone)
        index = v[position]
        if index < len(v[players]) and c[offsets[player := v[players][index]]]:
            v[item], v[position] = player, index + 1
            return body
        return again

    return place


def offer_placement(choice: Choice, spots: Spots, chooser: int) -> Instruction:
    """As `Choice.offer`, which is left to deal with all that is out of the ordinary. `chooser` is a variable."""
    slot, hands, room_cells, guards, lists = choice.slot, spots.hand.slot, spots.room_cells, spots.guards, spots.lists
    blank = [None] * (1 + spots.size)
    # The newest journal entry when options were last listed, and the spots that were full then.
    last: tuple[object, int] = (choice, 0)

    def offer(c: Cells, v: Frame) -> int:
        nonlocal last
        latest, (listed_at, closed) = c[JOURNAL], last
        if latest[1] is PLACED and latest[0][0] is listed_at:
            # Only one figure has been placed since, so only its spot can have filled.
            figures, capacity, bit = room_cells[latest[0][3][1]]
            if len(c[figures]) >= c[capacity]:
                closed |= bit
        else:
            closed = spots.full(c)
        last = latest, closed
        player = v[slot] = v[chooser]
        hand = c[hands + player.index]
        if not hand:
            return choice.offer(c, v, player)
        for bit, holds in guards:
            if not closed & bit and not holds(c, [player, *blank]):
                closed |= bit
        figure = hand[0]
        options = lists[figure][closed]
        # The hand is sorted, so figures that are alike stand together.
        if figure is not hand[-1]:
            for other in hand:
                if other is not figure:
                    options, figure = options + lists[other][closed], other
        if not 0 < len(options) <= limits.OPTIONS:
            return choice.offer(c, v, player)
        c[FRAME], c[OPEN] = v, (choice, player, options)
        return HALT

    return offer
