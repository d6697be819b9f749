"""Lowers placing a figure. Most of a game's choices are placements, so the usual kind has a short cut of its own."""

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


def lower_placing(site: Site, slot: int, then: int) -> Instruction:
    """The answer is in `slot`. It leaves the figure there, and the spot in the next."""

    def place(c: Cells, v: Frame) -> int:
        figure, spot = v[slot]
        v[slot], v[slot + 1] = move_figure(c, site, figure, spot, PLACED), spot
        return then

    return place


def _is_plain(choice: Choice) -> bool:
    """Whether it is a placement at which any figure in hand must go to any spot that is open to its owner."""
    return bool(choice.spots and not (choice.tests or choice.veto or choice.mode == "may" or choice.spots.by_figure))


def speed_up_turns(context: CompileContext, loop: s.While) -> None:
    """If the loop just lowered only has the players place in turn, one short cut leads from each move to the next."""
    match loop.body:
        case [s.For(body=[s.If(otherwise=[], body=[s.Choose(player=Local(slot=player)) as choose]) as test]) as turn]:
            choice, order = context.choices[-1], cell_of(context.components, turn.source)
            is_bare = all(map(context.is_idle, choose.body)) and not (context.probes or choice.private)
            goes_by_hands = _asks_for_hand(loop.test, None) and _asks_for_hand(test.test, player)
            if order is not None and player == turn.slot and _is_plain(choice) and is_bare and goes_by_hands:
                short_cut = _place_and_pass_on(choice, context.spots, player, order)
                context.machine.short_cuts[context.machine.code[choice.chosen]] = short_cut


def _asks_for_hand(test: Term, player: int | None) -> bool:
    """Whether it is `any(figures of PLAYER in hand)`, or for None `any(figures in hand)`."""
    match test:
        case BuiltInCall(name="any", args=[Select(kind=None, owner=owner, pool=TheHand())]):
            return owner.slot == player if isinstance(owner, Local) else owner is None and player is None
    return False


def _place_and_pass_on(choice: Choice, spots: Spots, chooser: int, turn_order: int) -> Instruction:
    """Does the work of `lower_placing`, of the loop for the next player, and of `Choice.offer` for that one.

    `chooser` is the loop's variable, and `turn_order` the cell that it goes through.
    """
    slot, site, hands, lists, guards = choice.slot, choice.site, spots.hand.slot, spots.lists, spots.other_guards
    answer, chosen_spot, (players, position) = slot + 1, slot + 2, own_slots(chooser)
    about_spot = {spot: (spot.put, *spot.room_cells, bit, spot in spots.with_quota) for spot, bit in spots.bits.items()}
    # The journal's newest entry then, the full spots, and by player the spots whose quota was reached.
    last_listing: tuple[object, int, list[int]] = (spots, 0, [])

    def place_and_pass_on(c: Cells, v: Frame) -> int:
        nonlocal last_listing
        placing, move = v[answer], c[JOURNAL]
        moving, spot = placing.figure, placing.spot
        put, figures, capacity, bit, has_quota = about_spot[spot]
        own = c[moving.slot]
        c[moving.slot] = own[1:] if own and own[0] is moving else without(own, moving)
        v[answer] = placed = put(c, moving.kind, moving.owner)
        v[chosen_spot] = spot
        c[JOURNAL] = latest = (move, PLACED, site, moving.alone, placed.alone)

        order, index, has_gone_round = v[players], v[position], False
        while True:  # find the next player who has a figure
            if index == len(order):
                if has_gone_round:
                    return choice.body
                order, index, has_gone_round = c[turn_order], 0, True
            player, index = order[index], index + 1
            if hand := c[hands + player.index]:
                break
        v[players], v[position] = order, index
        v[chooser] = v[slot] = player  # before any guard, as the hint of its fault looks at the variables

        # If this move directly follows the last listing, only its spot can have closed.
        listed_at, full, barred = last_listing
        if move[0] is not listed_at:
            full, barred = spots.full(c), spots.barred(c)
        elif len(c[figures]) >= c[capacity]:
            full |= bit
        elif has_quota:
            barred = barred.copy()  # a clone in another thread may go on from the same listing
            barred[moving.owner.index] = spots.closed_by(c, spots.quotas, moving, 0)
        last_listing = latest, full, barred

        figure, closed = hand[0], full | barred[player.index]
        if guards:
            closed = spots.closed_by(c, guards, figure, closed)
        options = lists[figure].get(closed) or spots.placings(figure, closed)
        # The hand is sorted, so figures that are alike stand together.
        if figure is not hand[-1]:
            for other in hand:
                if other is not figure:
                    options, figure = options + (lists[other].get(closed) or spots.placings(other, closed)), other
        if not options or len(options) > OPTIONS:
            return choice.offer(c, v, player)
        c[FRAME], c[OPEN] = v, (choice, player, options)
        return HALT

    return place_and_pass_on
