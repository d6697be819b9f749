"""Lowers placing a figure. Most of a game's choices are placements, so the usual kind has instructions of its own."""

from typing import NamedTuple

from aoe3.common.limits import OPTIONS
from aoe3.engine.compile.context import CompileContext
from aoe3.engine.compile.loops import own_slots
from aoe3.engine.compile.operands import cell_of
from aoe3.engine.runtime.cells import FRAME, JOURNAL, OPEN, Cells, Frame, Instruction
from aoe3.engine.runtime.choices import Choice, Spots
from aoe3.engine.runtime.journal import PLACED
from aoe3.engine.runtime.machine import HALT
from aoe3.engine.runtime.mutations import move_figure
from aoe3.engine.runtime.places import without
from aoe3.engine.runtime.things import Site
from aoe3.language import statements as s
from aoe3.language.terms import BuiltInCall, Local, Select, Term, TheHand


class _Turns(NamedTuple):
    """A loop in which the players place in turn: the cell that lists them, and the plain instruction that places."""

    order: int
    place: Instruction


def lower_placing(site: Site, slot: int, then: int) -> Instruction:
    """The answer is in `slot`. It leaves the figure there, and the spot in the next."""

    def place(c: Cells, v: Frame) -> int:
        figure, spot = v[slot]
        v[slot], v[slot + 1] = move_figure(c, site, figure, spot, PLACED), spot
        return then

    return place


def is_plain(choice: Choice) -> bool:
    """Whether it is a placement at which any figure in hand must go to any spot that is open to its owner."""
    return bool(choice.spots and not (choice.tests or choice.veto or choice.mode == "may" or choice.spots.by_figure))


def speed_up_turns(context: CompileContext, loop: s.While) -> None:
    """If the loop just lowered only has the players place in turn, one short cut leads from each move to the next."""
    match loop.body:
        case [s.For(body=[s.If(otherwise=[], body=[s.Choose(player=Local(slot=player)) as choose]) as test]) as turn]:
            choice, order = context.choices[-1], cell_of(context.components, turn.source)
            is_bare = all(map(context.is_idle, choose.body)) and not (context.probes or choice.private)
            goes_by_hands = _asks_for_hand(loop.test, None) and _asks_for_hand(test.test, player)
            if order is not None and player == turn.slot and is_plain(choice) and is_bare and goes_by_hands:
                place = context.machine.code[choice.chosen]
                context.machine.short_cuts[place] = offer_placement(choice, context.spots, player, _Turns(order, place))


def _asks_for_hand(test: Term, player: int | None) -> bool:
    """Whether it is `any(figures of PLAYER in hand)`, or for None `any(figures in hand)`."""
    match test:
        case BuiltInCall(name="any", args=[Select(kind=None, owner=owner, pool=TheHand())]):
            return owner.slot == player if isinstance(owner, Local) else owner is None and player is None
    return False


def offer_placement(choice: Choice, spots: Spots, chooser: int, turns: _Turns | None = None) -> Instruction:
    """As `Choice.offer`, which is left to deal with all that is out of the ordinary. `chooser` is a variable.

    With `turns`, it first does the work of `move_figure` for the last answer, and of the loop for the next player.
    """
    slot, site, hands = choice.slot, choice.site, spots.hand.slot
    room_cells, guards, lists, blank = spots.room_cells, spots.guards, spots.lists, [None] * (1 + spots.size)
    answer, (players, position) = slot + 1, own_slots(chooser)

    def offer(c: Cells, v: Frame) -> int:
        latest = c[JOURNAL]
        if turns:
            order, index = v[players], v[position]
            if index == len(order):
                order, index = c[turns.order], 0
            player = order[index]
            hand = c[hands + player.index]
            if not hand or player is v[chooser]:
                return turns.place(c, v)
            figure, spot = v[answer]
            own = c[figure.slot]
            c[figure.slot] = own[1:] if own and own[0] is figure else without(own, figure)
            v[answer] = placed = spot.put(c, figure.kind, figure.owner)
            v[answer + 1] = spot
            c[JOURNAL] = (latest, PLACED, site, figure.alone, placed.alone)
            v[chooser], v[players], v[position], before = player, order, index + 1, latest[0]
        else:
            player = v[chooser]
            hand = c[hands + player.index]
            if not hand:
                return choice.offer(c, v, player)
            # A placing follows its move, whose entry ends in the answer.
            before, spot = (latest[0][0], latest[0][-1].spot) if latest[1] is PLACED else (None, None)
        listed_at, closed = spots.last_listed
        if before is listed_at:
            # Only one figure has been placed since, so only its spot can have filled.
            figures, capacity, bit = room_cells[spot]
            if len(c[figures]) >= c[capacity]:
                closed |= bit
        else:
            closed = spots.full(c)
        spots.last_listed = c[JOURNAL], closed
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
        if not options or len(options) > OPTIONS:
            return choice.offer(c, v, player)
        v[slot], c[FRAME], c[OPEN] = player, v, (choice, player, options)
        return HALT

    return offer
