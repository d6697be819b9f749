"""Turns the options of a choice into signs. Each sign is named once, and then looked up."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic

from aoe3.bots.memo import Memo
from aoe3.bots.network import signs
from aoe3.bots.network.table_reader import Code, Pool, TableReader
from aoe3.bots.policy import Policy
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Glance, OpenChoice, Place, Placing, Thing

_STANDINGS_KEPT = 512


class Coding(ABC, Generic[Code]):
    """Signs that the network lacks are left out."""

    @abstractmethod
    def of_table(self, names: Iterable[str]) -> Code: ...

    @abstractmethod
    def of_option(self, names: Iterable[str]) -> Code: ...

    @abstractmethod
    def of_weights(self, keys: Sequence[str], moments: tuple[str, ...]) -> Code:
        """The keys of `Policy` as an option's signs, with what their weights add to its score."""


class Reader(Generic[Code]):
    """`tables` has a reader of the table for each set of seats."""

    def __init__(self, rules: Rules, coding: Coding[Code]) -> None:
        self.tables: Memo[TableReader[Code]] = Memo(lambda seats: TableReader(rules, seats, coding.of_table), 8)
        code = coding.of_option
        self._policy: Policy[Code] = Policy(rules, coding.of_weights)
        self._kinds: Memo[Code] = Memo(lambda figure: code([figure.kind.key]))
        self._standings: Memo[Code] = Memo(lambda key: code(signs.of_standing(*key)), _STANDINGS_KEPT)
        self._own: Memo[Code] = Memo(lambda key: code(signs.of_own_figures(*key)), _STANDINGS_KEPT)
        self._rivals: Memo[Code] = Memo(lambda key: code(signs.of_rivals(*key)), _STANDINGS_KEPT)

    def options(self, choice: OpenChoice, seats: tuple[Thing, ...], seen: Glance) -> list[Code]:
        codes, pools = self._policy.scores(choice), self.tables[seats].pools
        for index, option in enumerate(choice.options):
            if type(option) is Placing:
                codes[index] += self._kinds[option.figure]
            elif isinstance(option, Place) and option in pools:
                codes[index] += self._place(option, pools[option], seen, seats, seats.index(choice.player))
        return codes

    def _place(self, place: Place, pool: Pool, seen: Glance, seats: Sequence[Thing], seat: int) -> Code:
        values = [*map(seen.__getitem__, pool.indexes)]
        counts, has = pool.standing(values)
        code = self._standings[pool.sort, counts, seat, has] + self._own[place, values[seat]]
        for figures in values[: len(seats)]:
            if figures and figures is not values[seat]:
                code += self._rivals[pool.sort, figures]
        return code
