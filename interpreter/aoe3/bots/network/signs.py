"""Names what can be seen on the table, with no knowledge of any game.

A sign is a short text that is true or not, such as `resources.money >=5`. It may hold several times over, as
`region standing 3 +1 0` does for each such region. No sign names a colour.
"""

from collections.abc import Sequence
from functools import lru_cache
from sys import intern

from aoe3.engine.inspect import Figure, Holding, NumberedSpace, Pile, Place, Thing, Value
from aoe3.language import types as t

_RUNGS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 17, 20, 24, 28, 34, 40, 50, 60, 80)
_MOST_FIGURES = 5
_LONGEST_LEAD = 3


@lru_cache(maxsize=2048)
def ladder(name: str, number: int) -> tuple[str, ...]:
    """A number counts on each rung that it reaches, so one that was never met is read like the nearest that was."""
    return tuple(f"{name} >={rung}" if number > 0 else f"{name} <=-{rung}" for rung in _RUNGS if rung <= abs(number))


def of_holding(holding: Holding, value: Value) -> list[str]:
    """A pile that cannot be seen has its number of tiles as its value."""
    holder = holding.holder
    name = holding.thing.key if holder is None or holder.type == t.PLAYER else f"{holder.key} {holding.thing.key}"
    if isinstance(value, int):
        return [*ladder(name, value)]
    if isinstance(holding, Pile):
        return _of_tiles(name, value)
    return [] if value is None else [f"{name} {'somebody' if value.type == t.PLAYER else value.key}"]


def _of_tiles(name: str, tiles: Sequence[Thing]) -> list[str]:
    signs, different = [*ladder(name, len(tiles))], dict.fromkeys(tiles)
    for tile in different:
        signs += _of_copies(name, tile.key, tiles.count(tile))
    # Only numbers that all the tiles have can be taken to mean the same on each.
    for number in tiles[0].numbers if tiles else ():
        if all(number in tile.numbers for tile in different):
            signs += ladder(f"{name} {number}", sum([tile.numbers[number] for tile in tiles]) // 2)
    return signs


@lru_cache(maxsize=1024)
def _of_copies(name: str, tile: str, copies: int) -> tuple[str, ...]:
    return (f"{name} {tile}",) * copies + ladder(f"{name} alike", copies)[1:]


def of_own_figures(place: Place, figures: Sequence[Figure]) -> list[str]:
    """One player's figures in a place where they have no order."""
    return [*_of_kinds(sort_of(place), figures), *ladder(place.key, len(figures))]


def of_standing(sort: str, counts: Sequence[int], seat: int, has: tuple[str, ...]) -> tuple[str, ...]:
    """How a player's number of figures in a place compares. `has` names the place's holdings that are not empty."""
    own, *rivals = counts[seat], *counts[:seat], *counts[seat + 1 :]
    rivals.sort()
    return _of_standing(sort, has, own, *rivals)


@lru_cache(maxsize=1024)
def _of_standing(sort: str, has: tuple[str, ...], own: int, *rivals: int) -> tuple[str, ...]:
    best = max(rivals, default=0)
    lead, count = max(-_LONGEST_LEAD, min(_LONGEST_LEAD, own - best)), min(own, _MOST_FIGURES)
    ahead, level = min(sum(rival > own for rival in rivals), 2), min(rivals.count(own), 2)
    names = [
        f"{sort} standing {count} {lead:+} {ahead}",
        f"{sort} rank {ahead} {level} of {min(max(own, best), _MOST_FIGURES)}",
        *(f"{sort} {key} with {count} {lead:+}" for key in has),
    ]
    return tuple(map(intern, names))


def of_figure_on_space(figure: Figure) -> list[str]:
    place = figure.place
    where = place.box.key if isinstance(place, NumberedSpace) else place.key
    return [place.key, f"{where} {figure.kind.key}"]


def of_rivals(sort: str, figures: Sequence[Figure]) -> list[str]:
    return _of_kinds(f"{sort} rival", figures)


def _of_kinds(name: str, figures: Sequence[Figure]) -> list[str]:
    """One player's figures in one place, where those of a kind are equal."""
    return [sign for each in dict.fromkeys(figures) for sign in ladder(f"{name} {each.kind.key}", figures.count(each))]


def of_turn(place: int, players: int) -> list[str]:
    return [f"turn {place + 1}", f"turn {place + 1} of {players}"]


def sort_of(place: Place) -> str:
    """Regions are many and much alike, so they share their signs. Each box is a thing of its own."""
    return "region" if place.type == t.REGION else place.key
