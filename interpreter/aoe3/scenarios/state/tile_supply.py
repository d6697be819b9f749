"""Puts the tiles that a Given names where it wants them, without making or losing any."""

from collections import Counter
from collections.abc import Sequence

from aoe3.common.faults import fault
from aoe3.engine.inspect import Draft, MadeUpTile, Pile, Thing, TileCopy
from aoe3.ruleset.entries import BUILT_IN_KINDS
from aoe3.scenarios.state.playthrough import Playthrough
from aoe3.scenarios.state.set_up_deal import is_a_players, is_as_dealt, take_back


def is_stock(pile: Pile) -> bool:
    """Whether tiles of its kind come from this pile, and go back to it."""
    return pile.thing.entry.node.flag("starts_full")


def is_dealt(pile: Pile) -> bool:
    """Whether set-up may have filled the pile by chance: an offer, a face-down pile, or one of a variant's kind."""
    return pile.holder is None or pile.face_down or pile.holds not in BUILT_IN_KINDS


def includes(tiles: Sequence[Thing], wanted: Sequence[Thing]) -> bool:
    """A tile that is wanted by its name can be any copy, and one that is wanted as a copy only that one."""
    copies = (tile for tile in wanted if isinstance(tile, TileCopy))
    return Counter(wanted) <= Counter(tiles) and all(_index(tiles, copy) is not None for copy in copies)


def for_pile(play: Playthrough, pile: Pile, tiles: Sequence[Thing]) -> tuple[Thing, ...]:
    """The tiles that these names mean in this pile. Raises `RulesError` for one of another kind."""
    found = []
    for tile in tiles:
        is_of_kind = tile.entry.tile_kind is pile.thing.entry.tile_kind
        if not (meant := tile if is_of_kind else play.lexicon.namesake(tile, pile.holds)):
            raise fault(None, f"{tile} cannot lie in the {pile.thing}", f"That pile holds {pile.holds}.")
        found.append(meant)
    return tuple(found)


def lay(play: Playthrough, pile: Pile, tiles: Sequence[Thing], may_copy: bool) -> None:
    """Make the pile hold exactly these tiles. With `may_copy`, one that cannot be had is made."""
    tiles, stock = for_pile(play, pile, tiles), _stock_for(play, pile)
    _take_back_deal(play, pile)
    draft = play.draft()
    # Copies that are named by their number come first, lest a plain name take them.
    order = sorted(range(len(tiles)), key=lambda index: not isinstance(tiles[index], TileCopy))
    displaced = list(draft[pile])
    laid = {index: displaced.pop(at) for index in order if (at := _index(displaced, tiles[index])) is not None}
    missing = [index for index in order if index not in laid]
    for index in missing:
        fetched = _fetch(play, pile, tiles[index], [tiles[each] for each in missing], may_copy)
        draft[pile] += (fetched,)
        laid[index] = draft[pile][-1]
    draft[pile] = [laid[index] for index in range(len(tiles))]
    if stock:
        draft[stock] += tuple(tile for tile in displaced if not isinstance(tile, MadeUpTile))
    draft.forget(pile)
    play.pinned.add(pile)


def _take_back_deal(play: Playthrough, pile: Pile) -> None:
    """Before a Given sets a pile of a variant's own kind. If it is a player's, that goes for every player."""
    alike = [each for each in play.inspector.piles if each.holds == pile.holds and is_a_players(each)]
    if is_a_players(pile) or pile.thing.entry.acts:
        dealt = [each for each in (alike if is_a_players(pile) else [pile]) if is_as_dealt(play, each)]
        if dealt and not is_stock(pile):
            take_back(play, dealt, _stock_for(play, pile))


def _fetch(play: Playthrough, pile: Pile, tile: Thing, keep: Sequence[Thing], may_copy: bool) -> Thing:
    """Take a tile for the pile from wherever it can be spared."""
    sources, draft = _sources(play, pile, tile), play.draft()
    in_play = sum(draft[each].count(tile) for each in play.inspector.piles)
    is_in_the_box = isinstance(tile, MadeUpTile) or in_play < _copies(tile)
    if isinstance(tile, TileCopy):
        is_in_the_box = not _piles_with(play, tile)
    if sources and (is_stock(sources[0]) or not is_in_the_box):
        return _take(play, sources[0], tile, keep)
    if not (is_in_the_box or may_copy):
        raise fault(None, f"there is no {tile} left for this step", _whereabouts(play, tile))
    return tile


def fix_draws(play: Playthrough, pile: Pile, tiles: Sequence[Thing]) -> None:
    """Make these the next tiles drawn from the pile, however it is shuffled before."""
    draft, tiles = play.draft(), for_pile(play, pile, tiles)
    # Fetch the tiles that chance has dealt elsewhere. One that a Given has placed stays, as play may bring it back.
    for tile in (Counter(tiles) - Counter(draft[pile])).elements():
        if source := next((each for each in _sources(play, pile, tile) if each not in play.pinned), None):
            taken = _take(play, source, tile, keep=tiles)
            draft[pile] += (taken,)
        elif tile not in draft[pile] and all(map(is_a_players, _piles_with(play, tile))):
            raise fault(None, f"{tile} cannot be drawn", _whereabouts(play, tile))
    draft.fix_draws(pile, tiles)
    play.just_fixed = pile


def _sources(play: Playthrough, pile: Pile, tile: Thing) -> list[Pile]:
    """Where a tile may be taken from, best first: its stock, an offer, the map.

    A player gives up only a tile of a variant's own kind, and only if set-up dealt it.
    """
    found = [each for each in _piles_with(play, tile) if each is not pile]
    found = [each for each in found if not is_a_players(each) or is_as_dealt(play, each)]
    found = [each for each in found if each.holder is None or each not in play.pinned]
    return sorted(found, key=lambda each: (not is_stock(each), each.holder is not None, each in play.pinned))


def _take(play: Playthrough, source: Pile, tile: Thing, keep: Sequence[Thing]) -> Thing:
    """A tile that set-up had dealt is replaced from the stock, so that no pile's size depends on the seed."""
    draft, stock = play.draft(), _stock_for(play, source)
    taken = _remove(draft, source, tile)
    if stock and is_dealt(source) and source not in play.pinned and not play.first:
        reserved = (*keep, *draft.fixed_tiles)
        for spare in draft[stock]:
            if getattr(spare, "age", None) is getattr(tile, "age", None) and spare not in reserved:
                _remove(draft, stock, spare)
                draft[source] += (spare,)
                break
    return taken


def _remove(draft: Draft, pile: Pile, tile: Thing) -> Thing:
    tiles = list(draft[pile])
    index = _index(tiles, tile)
    assert index is not None
    removed = tiles.pop(index)
    draft[pile] = tiles
    return removed


def _index(tiles: Sequence[Thing], wanted: Thing) -> int | None:
    is_one_copy = isinstance(wanted, TileCopy)
    return next((at for at, tile in enumerate(tiles) if (tile is wanted if is_one_copy else tile == wanted)), None)


def _stock_for(play: Playthrough, pile: Pile) -> Pile | None:
    """The stock of the pile's kind of tile, unless the pile is that stock."""
    stock = next((each for each in play.inspector.piles if each.holds == pile.holds and is_stock(each)), None)
    return None if stock is pile else stock


def _piles_with(play: Playthrough, tile: Thing) -> list[Pile]:
    draft = play.draft()
    return [pile for pile in play.inspector.piles if _index(draft[pile], tile) is not None]


def _copies(tile: Thing) -> int:
    return tile.entry.node.number("copies", 1)


def _whereabouts(play: Playthrough, tile: Thing) -> str:
    places = ", ".join(str(pile.holder or pile.thing) for pile in _piles_with(play, tile))
    now = f", now with: {places}" if places else ""
    return f"The game has {_copies(tile)}{now}. For more, raise `{tile.key}.copies`."
