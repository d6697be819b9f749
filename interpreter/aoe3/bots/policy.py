"""Scores the options of a choice by adding up weights, without trying any of them.

A weight's key is words: the rule, its choice, and then what the weight is for.

    boxes.trade_goods good goods.sugar                   the option itself
    boxes.trade_goods good alike >=2                     a feature of the option
    boxes.warfare attack words.war money >=3             a feature of the situation, for one option
    phases.placement spot boxes.discovery strength >=4   a feature of a spot

A number counts on every rung of a ladder that it reaches. So neighbouring numbers share most of their
weights, and one that was never met scores like the nearest that was. Each weight is the sum of a part
for ALWAYS and one for each moment, such as the age. All such sums are worked out once and then looked up.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import partial, reduce
from operator import add, getitem
from typing import Generic, TypeVar

from aoe3.bots.advice import Advice, advice_for
from aoe3.bots.memo import Memo
from aoe3.bots.weights import ALWAYS
from aoe3.engine.game import Rules
from aoe3.engine.inspect import (
    Answer,
    ChoicePoint,
    FeatureReader,
    Features,
    Figure,
    NumberedSpace,
    OpenChoice,
    Place,
    Placing,
    Thing,
    Value,
    inspect,
)
from aoe3.language import types as t

# For `standard`, a score is a number. For learning and for the network, it stands for its parts, which `+` joins.
Score = TypeVar("Score", float, tuple[int, ...], bytes, int)

_RUNGS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 50)
_OPTIONS_KEPT, _TIMELESS_KEPT = 512, 8192
# Enough for a number. A list seldom comes again in another game.
_SITUATIONS_KEPT = 32


def names_for(value: Value) -> list[str]:
    """The words under which a value is weighed. A player has none, so that no colour is favoured."""
    if value is None:
        return ["decline"]
    if isinstance(value, int):
        return [f">={rung}" if value > 0 else f"<=-{rung}" for rung in _RUNGS if rung <= abs(value)]
    if isinstance(value, Figure):
        return [value.kind.key]
    if isinstance(value, NumberedSpace):
        return names_for(value.number)
    if isinstance(value, Thing):
        return [] if value.type == t.PLAYER else [value.key]
    if isinstance(value, tuple):
        return [name for item in value for name in names_for(item)]
    return ["_".join(str(value).split())]


def key_of(point: ChoicePoint) -> str:
    """How the keys of a choice's weights begin."""
    owner, _, name = point.id.partition(".")
    rule = point.site.rule.key if point.site.rule else f"plugins.{owner}"
    return f"{rule} {names_for(name)[0]}"


def moment_names(advice: Advice, values: Sequence[Value]) -> tuple[str, ...]:
    spelt = (int(value) if isinstance(value, int) else ",".join(names_for(value)) for value in values)
    return tuple(f"{feature.name}={value}" for feature, value in zip(advice.moments, spelt, strict=True))


class Policy(Generic[Score]):
    """`weigh` adds up the weights of some keys at some moments."""

    def __init__(self, rules: Rules, weigh: Callable[[Sequence[str], tuple[str, ...]], Score]) -> None:
        self.rules = rules
        self.advice: Advice = advice_for(rules)
        self.weigh: Callable[[Sequence[str], tuple[str, ...]], Score] = weigh
        self.timeless: Memo[Score] = Memo(lambda key: weigh((key,), (ALWAYS,)), _TIMELESS_KEPT)
        self._scorers: dict[Hashable, _Scorer[Score]] = {}

    def scores(self, choice: OpenChoice) -> list[Score]:
        """One score for each option."""
        reader = FeatureReader(self.rules, choice)
        moments: list[Value] = reader.read(self.advice.moments)
        key = choice.point.key, *moments
        if key not in self._scorers:
            self._scorers[key] = _Scorer(self, choice.point, (ALWAYS, *moment_names(self.advice, moments)))
        return self._scorers[key].scores(reader, choice)


class _Scorer(Generic[Score]):
    """One choice at one moment of the game. Each table gives the weight for a value of one feature."""

    def __init__(self, policy: Policy[Score], point: ChoicePoint, moments: tuple[str, ...]) -> None:
        self._weigh: Callable[[Sequence[str]], Score] = lambda keys: policy.weigh(keys, moments)
        self._timeless: Memo[Score] = policy.timeless
        self._nothing: Score = self._weigh(())
        self._prefix = key_of(point)
        self._is_placement = point.is_placement

        self._own: Memo[Score] = Memo(self._own_weight, _OPTIONS_KEPT)
        self._of_any_colour: Memo[Score] = Memo(self._placing_weight)
        self._situation = Features(each for each in point.features if not each.reads_option)
        self._situation_tables: list[Memo[Memo[Score]]] = [
            Memo(partial(self._by_option, each.name), _SITUATIONS_KEPT) for each in self._situation
        ]
        self._per_option = Features(each for each in point.features if each.reads_option)
        self._option_tables: list[Memo[Score]] = self._tables(self._prefix, self._per_option)
        self._spots: dict[Place, tuple[Features, list[Memo[Score]]]] = {}
        for spot in inspect(policy.rules).open_spots if point.is_placement else ():
            features = policy.advice.for_spot(spot)
            self._spots[spot] = features, self._tables(f"{self._prefix} {spot.key}", features)

    def scores(self, reader: FeatureReader, choice: OpenChoice) -> list[Score]:
        options = choice.options
        values = reader.read_choice(self._situation) if self._situation else ()
        situation = list(map(getitem, self._situation_tables, values))
        if self._is_placement:
            scores = self._placement_scores(reader, choice, situation)
        else:
            scores = [self._own[option] for option in options]
            for table in situation:
                scores = [score + table[option] for score, option in zip(scores, options, strict=True)]
        for index, option in enumerate(options if self._per_option else ()):
            if option is not None:
                for weight in map(getitem, self._option_tables, reader.read_choice(self._per_option, option)):
                    scores[index] += weight
        return scores

    def _placement_scores(self, reader: FeatureReader, choice: OpenChoice, situation: list[Memo[Score]]) -> list[Score]:
        """Most choices are placements, so what a spot adds is worked out once for all kinds of figure."""
        scores: list[Score] = []
        by_spot: dict[Place | None, Score] = {}
        own, player = self._own, choice.player
        for option in choice.options:
            spot = option.spot if type(option) is Placing else None
            score = by_spot.get(spot)
            if score is None:
                score = self._nothing
                for table in situation:
                    score += table[spot]
                if spot:
                    features, tables = self._spots[spot]
                    for weight in map(getitem, tables, reader.read(features, player, spot)):
                        score += weight
                by_spot[spot] = score
            scores.append(score + own[option])
        return scores

    def _own_weight(self, option: Answer) -> Score:
        if isinstance(option, Placing):
            return self._of_any_colour[option.spot, option.figure.kind]
        return self._by_value(self._prefix, option)

    def _placing_weight(self, placing: tuple[Place, Thing]) -> Score:
        key = f"{self._prefix} {placing[0].key}"
        return self._weigh((key, f"{key} {placing[1].key}"))

    def _tables(self, prefix: str, features: Features) -> list[Memo[Score]]:
        return [Memo(partial(self._by_value, f"{prefix} {feature.name}")) for feature in features]

    def _by_value(self, prefix: str, value: Value) -> Score:
        return self._total([f"{prefix} {name}" for name in names_for(value)], value)

    def _by_option(self, feature: str, value: Value) -> Memo[Score]:
        names = names_for(value)

        def total(option: Answer) -> Score:
            keys = [f"{self._prefix} {own} {feature} {name}" for own in names_for(option) for name in names]
            return self._total(keys, value)

        return Memo(total)

    def _total(self, keys: list[str], value: Value) -> Score:
        """The items of a list are many and each is rare, so their weights are the same at every moment."""
        if type(value) is tuple:
            return reduce(add, map(self._timeless.__getitem__, keys), self._nothing)
        return self._weigh(keys)
