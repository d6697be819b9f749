"""Takes back what set-up has dealt of a variant's own kind of tile, once a scenario says who has which.

Otherwise each player would keep a power that the first option or the seed happened to give.
"""

from collections.abc import Collection

from aoe3.engine import history
from aoe3.engine.inspect import Draft, Pile, Thing
from aoe3.language import types as t
from aoe3.ruleset.entries import BUILT_IN_KINDS
from aoe3.scenarios.state.playthrough import Playthrough


def is_a_players(pile: Pile) -> bool:
    return pile.holder is not None and pile.holder.type == t.PLAYER


def is_as_dealt(play: Playthrough, pile: Pile) -> bool:
    """Whether the pile is of a variant's own kind, and holds only what set-up put there."""
    return pile.holds not in BUILT_IN_KINDS and pile not in play.pinned and not play.first


def take_back(play: Playthrough, piles: Collection[Pile], stock: Pile | None) -> None:
    """Empty these piles, and undo what their tiles did in set-up. What a Given has set stays."""
    draft = play.draft()
    tiles = [tile for pile in piles for tile in draft[pile]]
    for pile in piles:
        draft[pile] = ()
    if stock:
        draft[stock] += tuple(tiles)
    entries = {tile.entry for tile in tiles} - play.taken_back
    play.taken_back |= entries
    for event in reversed(history.history_of(play.opening) if entries else []):
        if isinstance(event, history.Change) and event.site.rule in entries:
            _undo(play, draft, event)


def _undo(play: Playthrough, draft: Draft, event: history.Change) -> None:
    match event:
        case history.AmountChanged():
            balance = play.inspector.holding(event.resource, event.player)
            if balance not in play.pinned and isinstance(amount := draft[balance], int):
                draft[balance] = max(amount - event.by, min(amount, 0))
        case history.MarkerSet():
            marker = play.inspector.holding(event.marker, event.holder)
            if marker not in play.pinned:
                draft[marker] = event.old
        case history.TilesMoved() if play.pinned.isdisjoint((event.source, event.destination)):
            _move_back(draft, event.tiles, event.destination, event.source)
        case history.FiguresAdded():
            for figure in event.figures:
                if (figure.place.box, figure.owner) not in play.pinned and figure in draft.figures(figure.place):
                    draft.remove([figure])
        case history.FiguresRemoved():
            for figure in event.figures:
                if (figure.place.box, figure.owner) not in play.pinned and draft.has_room(figure.place):
                    draft.put(figure.kind, figure.owner, figure.place)
        case history.FiguresMoved():
            _undo(play, draft, history.FiguresAdded(event.when, event.site, event.after))
            _undo(play, draft, history.FiguresRemoved(event.when, event.site, event.before))


def _move_back(draft: Draft, tiles: Collection[Thing], source: Pile, destination: Pile) -> None:
    for tile in tiles:
        if tile in (rest := list(draft[source])):
            found = rest.pop(rest.index(tile))
            draft[source] = rest
            draft[destination] += (found,)
