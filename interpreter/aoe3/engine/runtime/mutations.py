"""The few ways in which a rule changes the position. Each writes the journal under the rule's line."""

from collections.abc import Sequence
from operator import is_

from aoe3.common import limits
from aoe3.engine.runtime import chance, journal
from aoe3.engine.runtime.cells import ACTING, FIXED, JOURNAL, SEATS, SEEN, TURN_ORDER, Cells, Trouble
from aoe3.engine.runtime.places import Figure, Figures, NumberedSpace, Place, without
from aoe3.engine.runtime.things import Holding, Pile, Site, Thing, Value
from aoe3.language import types as t
from aoe3.ruleset.entries import Entry

Tiles = tuple[Thing, ...]


def bounded(number: int) -> int:
    if -limits.NUMBER <= number <= limits.NUMBER:
        return number
    raise Trouble(f"a number has grown past {limits.NUMBER:,}", "Look for a rule that feeds on its own result.")


def require_seated(c: Cells, player: Thing) -> None:
    if player not in c[SEATS]:
        raise Trouble(f"{player} is not in this game", "Take the player from `players`, or test `… in players` first.")


def change_amount(c: Cells, site: Site, player: Thing, resource: Thing, slot: int, by: int, subject: Value) -> None:
    """A plain gain in `compile/transfers.py` does the same without calling this."""
    if by:
        total = c[slot] + by
        if player not in c[SEATS] or abs(total) > limits.NUMBER:
            require_seated(c, player)
            bounded(total)
        c[slot] = total
        c[JOURNAL] = (c[JOURNAL], journal.AMOUNT, site, player, resource, by, subject)


def set_marker(c: Cells, site: Site, marker: Thing, holder: Thing | None, slot: int, value: Value) -> None:
    if value != c[slot]:
        c[JOURNAL] = (c[JOURNAL], journal.MARKER, site, marker, holder, c[slot], value)
        c[slot] = bounded(value) if type(value) is int and abs(value) > limits.NUMBER else value


def set_turn_order(c: Cells, site: Site, players: tuple[Thing, ...]) -> None:
    if len(players) != len(c[SEATS]) or set(players) != set(c[SEATS]):
        listed = ", ".join(map(str, players)) or "nobody"
        raise Trouble(f"the turn order cannot be {listed}", "It must hold each player of the game exactly once.")
    if players != c[TURN_ORDER]:
        c[JOURNAL] = (c[JOURNAL], journal.TURN_ORDER, site, players)
        c[TURN_ORDER] = players


def roll(c: Cells, site: Site, sides: int) -> int:
    result = chance.roll(c, sides)
    c[JOURNAL] = (c[JOURNAL], journal.ROLL, site, sides, result)
    return result


def note_change(c: Cells, site: Site, value: Entry, old: Value, new: Value) -> None:
    """Journal a changed value, but only while a statement uses it, and not while options are listed."""
    if c[ACTING] and new != old:
        c[JOURNAL] = (c[JOURNAL], journal.CHANGE, site, value, old, new)


# Figures


def add_figures(c: Cells, site: Site, count: int, kind: Thing, owner: Thing, place: Place) -> Figures:
    if count < 0:
        raise Trouble(f"{count} figures cannot be added", "To take figures away, use `remove`.")
    if owner not in c[SEATS]:
        require_seated(c, owner)
    added = place.put_many(c, kind, owner, count)
    if added:
        c[JOURNAL] = (c[JOURNAL], journal.ADDED, site, added)
    return added


def move_figure(c: Cells, site: Site, figure: Figure, place: Place, kind: str = journal.MOVED) -> Figure:
    """The short cut in `compile/placements.py` does the same without calling this."""
    there = c[figure.slot]
    c[figure.slot] = there[1:] if there and there[0] is figure else without(there, figure)
    moved = place.put(c, figure.kind, figure.owner)
    c[JOURNAL] = (c[JOURNAL], kind, site, figure.alone, moved.alone)
    return moved


def remove_figures(c: Cells, site: Site, figures: Figures) -> None:
    if not figures:
        return
    if figures == c[figures[0].slot]:
        c[figures[0].slot] = ()
    else:
        for figure in figures:
            there = c[figure.slot]
            c[figure.slot] = there[1:] if there and there[0] is figure else without(there, figure)
    c[JOURNAL] = (c[JOURNAL], journal.REMOVED, site, figures)


def empty_box(c: Cells, site: Site, box: Place) -> Figures:
    if figures := box.figures(c):
        box.clear(c)
        c[JOURNAL] = (c[JOURNAL], journal.EMPTIED, site, figures)
    return figures


def promote_figure(c: Cells, site: Site, figure: Figure) -> tuple[Figures, Figures]:
    """Move a figure to its box's first space, and those that it passes back one. Gives them all, before and after."""
    if not isinstance(figure.place, NumberedSpace):
        raise Trouble(f"the {figure} is not on a numbered space", "Only such a figure can move to the front.")
    box = figure.place.box
    old = (figure, *(other for other in c[box.slot] if other.place.number < figure.place.number))
    for each in old:
        c[each.slot] = without(c[each.slot], each)
    new = tuple(box.put(c, each.kind, each.owner) for each in old)
    c[JOURNAL] = (c[JOURNAL], journal.MOVED, site, old, new)
    return old, new


# Tiles


def move_tiles(c: Cells, site: Site, tiles: Tiles, source: Pile, destination: Pile, kind: str = journal.TILES) -> None:
    if not tiles:
        return
    if (taker := destination.holder) and taker.type is t.PLAYER and taker not in c[SEATS]:
        require_seated(c, taker)
    rest = c[source.slot]
    if tiles is rest:
        rest = ()
    elif len(tiles) == 1 and rest and tiles[0] is rest[0]:
        rest = rest[1:]
    elif len(tiles) == 1:
        left = [*rest]
        tiles, rest = (left.pop(_index_of(rest, tiles[0], source)),), tuple(left)
    elif len(tiles) <= len(rest) and all(map(is_, tiles, rest)):
        rest = rest[len(tiles) :]
    else:
        left, taken = list(rest), []
        for tile in tiles:
            taken.append(left.pop(_index_of(left, tile, source)))
        tiles, rest = tuple(taken), tuple(left)
    c[source.slot] = rest
    c[destination.slot] += tiles
    if destination.face_down:
        forget(c, destination)
    if source.face_down and not rest:
        forget(c, source)
    c[JOURNAL] = (c[JOURNAL], kind, site, tiles, source, destination)


def _index_of(tiles: Sequence[Thing], tile: Thing, source: Pile) -> int:
    """This very copy if it is there, or else one like it."""
    try:
        index = tiles.index(tile)
    except ValueError:
        raise Trouble(f"{tile} is not in `{source.thing.id}`", "Test `… in …` first, or use `draw`.") from None
    if tiles[index] is not tile:
        for other in range(index, len(tiles)):
            if tiles[other] is tile:
                return other
    return index


def draw(c: Cells, site: Site, count: int, wanted: Tiles, source: Pile, destination: Pile) -> None:
    """Take the top `count` of the wanted tiles, or as many as there are."""
    if c[FIXED]:
        wanted = _fixed_first(c, count, wanted, source)
    move_tiles(c, site, wanted[:count] if count > 0 else (), source, destination, journal.DRAWN)


def _fixed_first(c: Cells, count: int, wanted: Tiles, source: Pile) -> Tiles:
    first: list[Thing] = []
    rest, still_fixed = list(wanted), []
    for slot, tile in c[FIXED]:
        if slot == source.slot and len(first) < count and tile in rest:
            rest.remove(tile)
            first.append(tile)
        else:
            still_fixed.append((slot, tile))
    c[FIXED] = tuple(still_fixed)
    return (*first, *rest)


def shuffle(c: Cells, pile: Pile) -> None:
    c[pile.slot] = chance.in_drawn_order(c[pile.slot], chance.next_number(c, pile.key))
    if pile.face_down:
        forget(c, pile)
        c[JOURNAL] = (c[JOURNAL], journal.SHUFFLED, pile, c[pile.slot])


def reveal(c: Cells, site: Site, pile: Pile, players: Sequence[Thing]) -> None:
    if pile.face_down and c[pile.slot]:
        c[SEEN] = seen = c[SEEN].copy()
        seen[pile.slot] = seen[pile.slot].union(players) if pile.slot in seen else frozenset(players)
        c[JOURNAL] = (c[JOURNAL], journal.REVEAL, site, pile, tuple(players), c[pile.slot], seen)


def is_known(c: Cells, holding: Holding, player: Thing | None) -> bool:
    """Whether a pile or marker lies open to a player. For None, whether it does to every player."""
    if player is None:
        return all(is_known(c, holding, seat) for seat in c[SEATS])
    return (
        not holding.hidden or (holding.secret and holding.holder is player) or player in c[SEEN].get(holding.slot, ())
    )


def forget(c: Cells, holding: Holding) -> None:
    """From now on, the pile or marker counts as revealed to nobody."""
    if holding.slot in c[SEEN]:
        c[SEEN] = c[SEEN].copy()
        del c[SEEN][holding.slot]
