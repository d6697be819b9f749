"""The two ways in which a trial departs from plain play: a lucky shuffle, and a gift of resources.

Nothing is ever taken away, and no tile or figure is put anywhere, since a fault in a position that no game can
reach would be a false alarm. For the same reason, gifts are bounded by what players have really had.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence

from aoe3.common.faults import RulesError
from aoe3.engine.game import GameState, Rules, arrange, position_of
from aoe3.engine.inspect import Position, Thing, inspect

# A player who saves up for something has more than anybody had by chance.
_SAVING_FACTOR = 2

Amounts = dict[Thing, int]


class Records:
    """The most of each resource that a player has had at the start of each round, in any game and in a random one."""

    def __init__(self, rules: Rules) -> None:
        self._inspector = inspect(rules)
        self._resources = self._inspector.things("resources")
        self._most: Counter[tuple[int, Thing]] = Counter()
        self._most_by_chance: Counter[tuple[int, Thing]] = Counter()

    def amounts(self, position: Position, player: Thing) -> Amounts:
        held = {resource: position[self._inspector.holding(resource, player)] for resource in self._resources}
        return {resource: amount for resource, amount in held.items() if isinstance(amount, int)}

    def note(self, position: Position, by_chance: bool) -> None:
        for player in position.seats:
            for resource, amount in self.amounts(position, player).items():
                for most in (self._most, self._most_by_chance) if by_chance else (self._most,):
                    most[position.round, resource] = max(amount, most[position.round, resource])

    def to_be_rich(self, position: Position, player: Thing, currencies: Sequence[Thing]) -> Amounts:
        """What the player lacks to the record. Other resources may be few or tied to something, and must be won."""
        held = self.amounts(position, player)
        lacking = {each: self._most[position.round, each] - held[each] for each in currencies if not each.entry.layer}
        return _positive(lacking)

    def allowance(self, position: Position, currencies: Sequence[Thing]) -> Amounts:
        """A rich player's extra income for this round: as much as the best random player had saved by now."""
        most = self._most_by_chance
        first_round = min((number for number, _ in most), default=position.round)
        rounds = (first_round, *range(position.round + 1))
        return _positive({each: max(most[n, each] for n in rounds) - most[first_round, each] for each in currencies})

    def to_have_saved(self, position: Position, player: Thing) -> Amounts:
        """The most that the player may be given towards a price."""
        held, rounds = self.amounts(position, player).items(), range(position.round + 2)
        return _positive({each: _SAVING_FACTOR * max(self._most[r, each] for r in rounds) - n for each, n in held})


def with_gift(game: GameState, player: Thing, gift: Amounts) -> GameState:
    if not any(gift.values()):
        return game
    game, draft, inspector = game.clone(), position_of(game).draft(), inspect(game.rules)
    for resource, amount in gift.items():
        balance = inspector.holding(resource, player)
        held = draft[balance]
        assert isinstance(held, int)
        draft[balance] = held + amount
    arrange(game, draft)
    return game


def least_gift(most: Amounts, suffices: Callable[[Amounts], bool]) -> Amounts:
    """The smallest part of `most` that suffices, or nothing if all of it does not."""

    def works(gift: Amounts) -> bool:
        try:
            return suffices(gift)
        except RulesError:
            return False

    def least_of(resource: Thing) -> int:
        if works(gift | {resource: 0}):
            return 0
        return bisect_left(range(gift[resource]), True, lo=1, key=lambda amount: works(gift | {resource: amount}))

    if not most or not works(most):
        return {}
    gift = dict(most)
    for resource in most:
        gift[resource] = least_of(resource)
    return _positive(gift)


def stack_supplies(game: GameState, top: Sequence[Thing], bottom: Sequence[Thing]) -> None:
    """Move tiles within each shuffled supply that holds them, unless a player knows its order."""
    if not (top or bottom):
        return
    position = position_of(game)
    draft, is_changed = position.draft(), False
    for pile in inspect(game.rules).piles:
        if pile.holder or not pile.thing.entry.node.flag("starts_full"):
            continue
        if not (position.choice and any(position.knows(player, pile) for player in position.seats)):
            draft[pile] = sorted(position[pile], key=lambda tile: (tile in bottom, tile not in top))
            is_changed |= draft[pile] != position[pile]
    if is_changed:
        arrange(game, draft)


def _positive(amounts: Amounts) -> Amounts:
    return {resource: amount for resource, amount in amounts.items() if amount > 0}
