"""Which trials are played: what the players of each aim for, when, and with how much."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import cycle, islice

from aoe3.engine.inspect import Thing

_TILES_TOGETHER = 3


class Style(Enum):
    """How a player plays, in the words that a fault's hint uses."""

    RANDOM = "played at random"
    RICH = "took all there was"
    IDLE = "took as little as possible"
    SPENDER = "spent everything"


@dataclass(frozen=True)
class Trial:
    """`styles` has one for each player, in the first turn order. The first `owners` of them go after the `aims`.

    A `late` trial leaves the aims alone until the last chance. `about` are rules that the players like to set off.
    Unless it `mixes`, nobody takes any other new tile, so that one's fault does not hide another's.
    `in_order` has the owners take their aims in the order given.
    """

    seed: int
    styles: tuple[Style, ...]
    aims: tuple[Thing, ...] = ()
    owners: int = 0
    late: bool = False
    about: tuple[Thing, ...] = ()
    mixes: bool = False
    in_order: bool = False

    @cached_property
    def is_random(self) -> bool:
        return set(self.styles) == {Style.RANDOM} and not self.owners

    @property
    def is_poor(self) -> bool:
        """Whether all who may set the tried rules off have little."""
        return {Style.IDLE, Style.SPENDER}.issuperset(self.styles[: self.owners] if self.aims else self.styles)


# The owner's style, whether it is late, and whether all players go after it. The first four make the short series.
_WAYS = (
    (Style.RICH, False, False),
    (Style.IDLE, False, False),
    (Style.RICH, True, True),
    (Style.SPENDER, True, True),
    (Style.SPENDER, False, False),
    (Style.RICH, False, True),
    (Style.IDLE, False, True),
    (Style.RICH, True, False),
)


def random_game(number: int, counts: range) -> Trial:
    """A game's number is its seed, so checking again meets the same fault."""
    return Trial(number, (Style.RANDOM,) * counts[-number % len(counts)])


def general_trials(counts: range, about: Sequence[Thing]) -> Iterator[Trial]:
    """For each number of players, a game of the rich against the poor and one in which nobody has anything."""
    for count in counts:
        mixed = (Style.RICH, Style.SPENDER, Style.RANDOM) if count % 2 else (Style.SPENDER, Style.RICH, Style.IDLE)
        yield Trial(100 + count, _seated(count, mixed), about=tuple(about))
        yield Trial(200 + count, _seated(count, (Style.IDLE, Style.SPENDER) if count % 2 else (Style.IDLE,)))


def trials_of(aims: Sequence[Thing], counts: range, in_full: bool) -> Iterator[Trial]:
    """Every number of players gets a trial. In full, it gets one with a rich owner and one with a poor one."""
    half = max(len(_WAYS) // 2, len(counts))
    for number in range(2 * half if in_full else half):
        second, index = divmod(number, half)
        style, late, shared = _WAYS[4 * second + index % 4]
        count = counts[index % len(counts)]
        owners = count if shared else 1
        rivals = (Style.SPENDER, Style.RANDOM) if style is Style.RICH else (Style.RICH, Style.RANDOM)
        styles = (style,) * owners + _seated(count - owners, rivals)
        yield Trial(300 + number, styles, tuple(aims), owners, late, tuple(aims))


def shared_trials(tiles: Sequence[Thing], counts: range) -> Iterator[Trial]:
    """For tiles that only rest on a change: a few at a time, and if they are many, only early."""
    groups = [tiles[first : first + _TILES_TOGETHER] for first in range(0, len(tiles), _TILES_TOGETHER)]
    for group in groups:
        yield from islice(trials_of(group, counts, False), 2 if len(groups) > 2 else None)


def meeting_trials(tile: Thing, neighbours: Sequence[Thing], counts: range) -> Iterator[Trial]:
    """One player gets the tile after its neighbours, and then before them, as tiles act in the order got."""
    styles = (Style.RICH, *[Style.IDLE] * (counts[0] - 1))
    for number, aims in enumerate([(*neighbours, tile), (tile, *neighbours)] if neighbours else []):
        yield Trial(500 + number, styles, aims, 1, about=(tile,), in_order=True)


def poor_trial(number: int, counts: range, aims: Sequence[Thing], about: Sequence[Thing]) -> Trial:
    """One more try at lines that have only run for the rich. A rule that is no tile needs all players to be poor."""
    count = counts[number % len(counts)]
    styles = (Style.SPENDER, *[Style.RICH if aims else Style.SPENDER] * (count - 1))
    return Trial(2000 + number, styles, tuple(aims), 1, about=tuple(about))


def further_trial(number: int, counts: range, aims: Sequence[Thing], about: Sequence[Thing]) -> Trial:
    """One more try at lines that have not run yet, with other favourite spots and other luck."""
    count = counts[number % len(counts)]
    rivals = (Style.RICH, Style.IDLE, Style.RANDOM)[number % 3]
    styles = (Style.SPENDER if number % 5 == 4 else Style.RICH, *[rivals] * (count - 1))
    return Trial(
        1000 + number, styles, tuple(aims), count if rivals is Style.RICH else 1, about=tuple(about), mixes=True
    )


def _seated(count: int, styles: Sequence[Style]) -> tuple[Style, ...]:
    return tuple(islice(cycle(styles), count))
