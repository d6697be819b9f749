"""The game's only source of chance. Saved games depend on every bit of it, so its results must never change.

Nothing here has state. A result follows from the seed, the stream's name and how often the stream has
been used, which is why a position is cheap to copy and why one pile's shuffles leave the others alone.
"""

import hashlib
from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from aoe3.engine.runtime.cells import CHANCE, FIXED, SEED, Cells, Trouble
from aoe3.engine.runtime.things import Thing

_MASK = 2**64 - 1
_OWN_KEY, _TOLD_APART = attrgetter("own_key"), attrgetter("original.copies")
_HASHER = hashlib.blake2b(digest_size=8)  # quicker to copy than to make


def digest(text: str) -> int:
    """64 well-mixed bits for any text, the same in every process."""
    hasher = _HASHER.copy()
    hasher.update(text.encode())
    return int.from_bytes(hasher.digest(), "big")


def next_number(c: Cells, stream: str) -> int:
    used = c[CHANCE].get(stream, 0)
    c[CHANCE] = c[CHANCE].copy()
    c[CHANCE][stream] = used + 1
    return digest(f"{c[SEED]}/{stream}/{used}")


def in_drawn_order(tiles: Sequence[Thing], number: int) -> tuple[Thing, ...]:
    """Order tiles by a hash of their ids. Adding a tile to a pile leaves the others in the same order."""
    odd = number | 1
    latest: dict[Thing, int] = {}

    def draw(tile: Thing) -> int:
        copy = latest[tile] = latest[tile] + 1 if tile in latest else 0
        try:
            return tile.lots[copy] * odd & _MASK
        except KeyError:
            return tile.lots.setdefault(copy, digest(f"{tile.key}/{copy}")) * odd & _MASK

    drawn = sorted(tiles, key=draw)
    if any(map(_TOLD_APART, latest)):  # such copies must draw in their own order, wherever they lay
        latest.clear()
        drawn = sorted(sorted(tiles, key=_OWN_KEY), key=draw)
    return tuple(drawn)


def shuffled(c: Cells, items: Sequence[Any]) -> tuple[Any, ...]:
    number = next_number(c, "shuffled")
    return tuple(items[index] for index in sorted(range(len(items)), key=lambda i: digest(f"{number}/{i}")))


def roll(c: Cells, sides: int) -> int:
    if sides < 1:
        raise Trouble(f"a die cannot have {sides} sides", "Roll one with at least 1.")
    for index, (pile, fixed) in enumerate(c[FIXED]):
        if pile is None:
            if not 1 <= fixed <= sides:
                raise Trouble(f"a die with {sides} sides cannot show {fixed}", "Fix a roll that it can show.")
            c[FIXED] = c[FIXED][:index] + c[FIXED][index + 1 :]
            return int(fixed)
    return next_number(c, "dice") % sides + 1
