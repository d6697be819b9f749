"""The few ways in which a rule changes the position. Each writes the journal under the rule's line."""

from collections.abc import Sequence
from typing import Any

from aoe3.engine import chance, journal
from aoe3.engine.cells import ACTING, FIXED, JOURNAL, SEATS, SEEN, TURN_ORDER, Cells, Trouble
from aoe3.engine.places import Figure, Figures, NumberedSpace, Place
from aoe3.engine.things import Pile, Site, Thing
from aoe3.language import limits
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


def change_amount(c: Cells, site: Site, player: Thing, resource: Thing, slot: int, by: int, subject: Any) -> None:
    if by:
        require_seated(c, player)
        c[slot] = bounded(c[slot] + by)
        c[JOURNAL] = (c[JOURNAL], journal.AMOUNT, site, player, resource, by, subject)


def set_marker(c: Cells, site: Site, marker: Thing | None, holder: Thing | None, slot: int, value: Any) -> None:
    if value != c[slot]:
        c[JOURNAL] = (c[JOURNAL], journal.MARKER, site, marker, holder, c[slot], value)
        c[slot] = bounded(value) if type(value) is int else value


def set_turn_order(c: Cells, site: Site, players: tuple[Thing, ...]) -> None:
    if len(players) != len(c[SEATS]) or set(players) != set(c[SEATS]):
        listed = ", ".join(map(str, players)) or "nobody"
        raise Trouble(f"the turn order cannot be {listed}", "It must hold each player of the game exactly once.")
    set_marker(c, site, None, None, TURN_ORDER, players)


def roll(c: Cells, site: Site, sides: int) -> int:
    result = chance.roll(c, sides)
    c[JOURNAL] = (c[JOURNAL], journal.ROLL, site, sides, result)
    return result


def note_change(c: Cells, site: Site, value: Entry, old: Any, new: Any) -> None:
    """Listing options works values out too, but only what a statement acts on explains anything."""
    if c[ACTING] and new != old:
        c[JOURNAL] = (c[JOURNAL], journal.CHANGE, site, value, old, new)


# Figures


def add_figures(c: Cells, site: Site, count: int, kind: Thing, owner: Thing, place: Place) -> Figures:
    if count < 0:
        raise Trouble(f"{count} figures cannot be added", "To take figures away, use `remove`.")
    require_seated(c, owner)
    added = tuple([place.put(c, kind, owner) for _ in range(count)])
    if added:
        c[JOURNAL] = (c[JOURNAL], journal.FIGURES, site, (), added)
    return added


def move_figure(c: Cells, site: Site, figure: Figure, place: Place) -> Figure:
    figure.place.take(c, figure)
    moved = place.put(c, figure.kind, figure.owner)
    c[JOURNAL] = (c[JOURNAL], journal.FIGURES, site, (figure,), (moved,))
    return moved


def remove_figures(c: Cells, site: Site, figures: Figures) -> None:
    if figures:
        for figure in figures:
            figure.place.take(c, figure)
        c[JOURNAL] = (c[JOURNAL], journal.FIGURES, site, figures, ())


def empty_box(c: Cells, site: Site, box: Place) -> None:
    if figures := box.figures(c):
        box.clear(c)
        c[JOURNAL] = (c[JOURNAL], journal.FIGURES, site, figures, ())


def promote_figure(c: Cells, site: Site, figure: Figure) -> Figure:
    """Move a figure to its box's first space. Those that it passes move back one."""
    if not isinstance(figure.place, NumberedSpace):
        raise Trouble(f"the {figure} is not on a numbered space", "Only such a figure can move to the front.")
    box = figure.place.box
    old = (figure, *(other for other in c[box.slot] if other.place.number < figure.place.number))
    for each in old:
        each.place.take(c, each)
    new = tuple(box.put(c, each.kind, each.owner) for each in old)
    c[JOURNAL] = (c[JOURNAL], journal.FIGURES, site, old, new)
    return new[0]


# Tiles


def move_tiles(c: Cells, site: Site, tiles: Tiles, source: Pile, destination: Pile) -> None:
    if not tiles:
        return
    if destination.holder and destination.holder.type is t.PLAYER:
        require_seated(c, destination.holder)
    rest = list(c[source.slot])
    for tile in tiles:
        try:
            rest.remove(tile)
        except ValueError:
            raise Trouble(f"{tile} is not in `{source.thing.id}`", "Test `… in …` first, or use `draw`.") from None
    c[source.slot] = tuple(rest)
    c[destination.slot] += tiles
    _forget(c, destination)
    if not rest:
        _forget(c, source)
    c[JOURNAL] = (c[JOURNAL], journal.TILES, site, tiles, source, destination)


def draw(c: Cells, site: Site, count: int, wanted: Tiles, source: Pile, destination: Pile) -> None:
    """Take the top `count` of the wanted tiles, or as many as there are."""
    if c[FIXED]:
        wanted = _fixed_first(c, count, wanted, source)
    move_tiles(c, site, wanted[: max(count, 0)], source, destination)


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
    _forget(c, pile)


def reveal(c: Cells, site: Site, pile: Pile, players: Sequence[Thing]) -> None:
    if pile.face_down and c[pile.slot]:
        c[SEEN] = {**c[SEEN], pile.slot: c[SEEN].get(pile.slot, frozenset()).union(players)}
        c[JOURNAL] = (c[JOURNAL], journal.REVEAL, site, pile, tuple(players))


def is_known(c: Cells, pile: Pile, player: Thing | None) -> bool:
    """Whether a player knows a pile's tiles. For None, whether every player does."""
    seen = c[SEEN].get(pile.slot, frozenset())
    return not pile.face_down or (player in seen if player else seen.issuperset(c[SEATS]))


def _forget(c: Cells, pile: Pile) -> None:
    if pile.slot in c[SEEN]:
        c[SEEN] = {slot: players for slot, players in c[SEEN].items() if slot != pile.slot}
