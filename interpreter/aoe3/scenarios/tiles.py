"""Puts the tiles that a Given names where it wants them, without making or losing any."""

from collections import Counter
from collections.abc import Sequence

from aoe3.engine.cells import FIXED, SEEN, Cells
from aoe3.engine.components import Components
from aoe3.engine.things import Pile, Thing
from aoe3.language import types as t
from aoe3.language.faults import fault
from aoe3.scenarios.play import Play


def is_stock(pile: Pile) -> bool:
    """Whether tiles of its kind come from this pile, and go back to it."""
    return pile.thing.entry.node.flag("starts_full")


def lay(play: Play, pile: Pile, tiles: Sequence[Thing], may_copy: bool = False) -> None:
    """Make the pile hold exactly these tiles. With `may_copy`, one that cannot be had is made."""
    c, stock = play.draft(), _stock_of(play.components, pile.holds)
    displaced = Counter[Thing](c[pile.slot]) - Counter(tiles)
    wanted = Counter(tiles) - Counter(c[pile.slot])
    _bring(play, pile, list(wanted.elements()), may_copy)
    if stock and stock is not pile:
        c[stock.slot] += tuple(tile for tile in displaced.elements() if tile.entry in play.components.things)
    c[pile.slot] = tuple(tiles)
    c[SEEN] = {slot: players for slot, players in c[SEEN].items() if slot != pile.slot}
    play.pinned.add(pile.slot)


def fix_draws(play: Play, pile: Pile, tiles: Sequence[Thing]) -> None:
    """Make these the next tiles drawn from the pile, however it is shuffled before."""
    c = play.draft()
    _check_kind(pile, tiles)
    # Before play, a tile may lie elsewhere by chance. One that a Given has put there may yet come back.
    absent = Counter(tiles) - Counter(c[pile.slot])
    for tile in absent.elements():
        if source := next((each for each in _sources(play, pile, tile) if each.slot not in play.pinned), None):
            _take(play, source, tile, keep=tiles)
            c[pile.slot] += (tile,)
        elif tile not in c[pile.slot] and all(map(_is_a_players, _holding(play, tile))):
            raise fault(None, f"{tile} cannot be drawn", _whereabouts(play, tile))
    c[FIXED] = (*(each for each in c[FIXED] if each[0] != pile.slot), *((pile.slot, tile) for tile in tiles))


def _bring(play: Play, pile: Pile, tiles: Sequence[Thing], may_copy: bool) -> None:
    c = play.draft()
    _check_kind(pile, tiles)
    for tile in tiles:
        sources = _sources(play, pile, tile)
        in_piles = sum(c[slot].count(tile) for slot in play.components.piles)
        is_boxed = tile.entry not in play.components.things or in_piles < tile.entry.node.number("copies", 1)
        if sources and (is_stock(sources[0]) or not is_boxed):
            _take(play, sources[0], tile, keep=tiles)
        elif not (is_boxed or may_copy):
            raise fault(None, f"there is no {tile} left for this step", _whereabouts(play, tile))
        c[pile.slot] += (tile,)


def _sources(play: Play, pile: Pile, tile: Thing) -> list[Pile]:
    """Where a tile may be taken from, best first: its own pile, an offer, the map. Never from a player."""
    found = [each for each in _holding(play, tile) if each is not pile and not _is_a_players(each)]
    found = [each for each in found if each.holder is None or each.slot not in play.pinned]
    return sorted(found, key=lambda each: (not is_stock(each), each.holder is not None, each.slot in play.pinned))


def _take(play: Play, source: Pile, tile: Thing, keep: Sequence[Thing]) -> None:
    """What chance dealt in set-up is dealt again, so that no count depends on the seed."""
    c, stock = play.draft(), _stock_of(play.components, source.holds)
    _remove(c, source, tile)
    was_dealt = (source.holder is None or source.face_down) and source.slot not in play.pinned and not play.first
    if stock and stock is not source and was_dealt:
        fixed = [item for _, item in c[FIXED]]
        for spare in c[stock.slot]:
            if getattr(spare, "age", None) is getattr(tile, "age", None) and spare not in (*keep, *fixed):
                _remove(c, stock, spare)
                c[source.slot] += (spare,)
                return


def _remove(c: Cells, pile: Pile, tile: Thing) -> None:
    index = c[pile.slot].index(tile)
    c[pile.slot] = c[pile.slot][:index] + c[pile.slot][index + 1 :]


def _check_kind(pile: Pile, tiles: Sequence[Thing]) -> None:
    for tile in tiles:
        if tile.entry.section != pile.holds:
            raise fault(None, f"{tile} cannot lie in the {pile.thing}", f"That pile holds {pile.holds}.")


def _stock_of(components: Components, section: str) -> Pile | None:
    return next((pile for pile in components.piles.values() if pile.holds == section and is_stock(pile)), None)


def _holding(play: Play, tile: Thing) -> list[Pile]:
    c = play.draft()
    return [pile for slot, pile in play.components.piles.items() if tile in c[slot]]


def _is_a_players(pile: Pile) -> bool:
    return pile.holder is not None and pile.holder.type == t.PLAYER


def _whereabouts(play: Play, tile: Thing) -> str:
    places = ", ".join(str(pile.holder or pile.thing) for pile in _holding(play, tile))
    copies = f"The game has {tile.entry.node.number('copies', 1)}" + (f", now with: {places}." if places else ".")
    return f"{copies} For more, raise `{tile.key}.copies`."
