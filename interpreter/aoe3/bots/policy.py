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

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from aoe3.bots.advice import Advice, Feature, advice_for
from aoe3.bots.weights import ALWAYS
from aoe3.engine.cells import FRAME, OPEN, Cells, Compute, Frame, Trouble
from aoe3.engine.choices import Choice, Placement
from aoe3.engine.places import Figure, NumberedSpace, Place
from aoe3.engine.position import deal_afresh
from aoe3.engine.rules import Rules, program_of
from aoe3.engine.things import Thing
from aoe3.language import types as t

# Adds up the weights of some keys at some moments. Play gets numbers; practice gets tuples that say which.
Weigh = Callable[[Sequence[str], tuple[str, ...]], Any]

_RUNGS = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 50)
_REMEMBERED = 256


def names_for(value: Any) -> list[str]:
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


def moments_at(advice: Advice, c: Cells) -> tuple[Any, ...]:
    frame = advice.padding[:]
    return tuple([feature.or_nothing(c, frame) for feature in advice.moments])


def moment_names(advice: Advice, values: tuple[Any, ...]) -> tuple[str, ...]:
    spelt = (int(value) if isinstance(value, int) else ",".join(names_for(value)) for value in values)
    return tuple(f"{feature.name}={value}" for feature, value in zip(advice.moments, spelt, strict=True))


class _Memo(dict[Any, Any]):
    """Works out what it lacks. It forgets all now and then, so that memory stays flat."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> Any:
        if len(self) >= _REMEMBERED:
            self.clear()
        made = self[key] = self._make(key)
        return made


class Policy:
    def __init__(self, rules: Rules, weigh: Weigh) -> None:
        self._advice, self._weigh = advice_for(rules), weigh
        self._components = program_of(rules).components
        self._scorers: dict[tuple[Any, ...], _Scorer] = {}
        self._moments_peek = any(feature.peeks for feature in self._advice.moments)

    def scores(self, c: Cells) -> list[Any]:
        """One score for each option of the open choice."""
        choice, chooser, options = c[OPEN]
        c = c[:]
        if self._moments_peek:
            deal_afresh(self._components, c, chooser, 0)
        key = choice.id, choice.asks, moments_at(self._advice, c)
        scorer = self._scorers.get(key) or self._new_scorer(key, choice, forgiving=False)
        if scorer.peeks:
            deal_afresh(self._components, c, chooser, 0)
        try:
            return scorer.scores(c, c[FRAME][:], options)
        except Trouble:
            return self._new_scorer(key, choice, forgiving=True).scores(c, c[FRAME][:], options)

    def _new_scorer(self, key: tuple[Any, ...], choice: Choice, forgiving: bool) -> "_Scorer":
        kind = _PlacementScorer if isinstance(choice, Placement) else _Scorer
        moments = (ALWAYS, *moment_names(self._advice, key[-1]))
        scorer = self._scorers[key] = kind(self._advice, choice, self._weigh, moments, forgiving)
        return scorer


class _Scorer:
    """One choice at one moment of the game. `forgiving` is slower, and outlasts a feature that fails."""

    def __init__(self, advice: Advice, choice: Choice, weigh: Weigh, moments: tuple[str, ...], forgiving: bool) -> None:
        self._advice, self._choice, self._weigh, self._moments = advice, choice, weigh, moments
        self._forgiving = forgiving
        owner, _, name = choice.id.partition(".")
        self._prefix = f"{choice.site.rule.key if choice.site.rule else f'plugins.{owner}'} {names_for(name)[0]}"
        self._nothing = weigh((), moments)
        self._timeless = _Memo(lambda key: weigh((key,), (ALWAYS,)))

        features = advice.for_choice(choice)
        self.peeks = any(feature.peeks for feature in features)
        option_slots = {choice.slot + 1, choice.slot + 1 + isinstance(choice, Placement)}
        self._of_option = [self._weighed(self._prefix, each) for each in features if each.reads & option_slots]
        self._of_situation = [
            (self._formula(each), _Memo(partial(self._by_option, each.name)))
            for each in features
            if not each.reads & option_slots
        ]
        self._itself = self._by_value(self._prefix)

    def scores(self, c: Cells, v: Frame, options: list[Any]) -> list[Any]:
        scores = [self._itself[option] for option in options]
        for compute, tables in self._of_situation:
            table = tables[compute(c, v)]
            scores = [score + table[option] for score, option in zip(scores, options, strict=True)]
        return self._add_features(c, v, options, scores)

    def _add_features(self, c: Cells, v: Frame, options: list[Any], scores: list[Any]) -> list[Any]:
        features, bind = self._of_option, self._choice.bind
        for index, option in enumerate(options if features else ()):
            if option is not None:
                bind(v, option)
                score = scores[index]
                for compute, table in features:
                    score += table[compute(c, v)]
                scores[index] = score
        return scores

    def _formula(self, feature: Feature) -> Compute:
        return feature.or_nothing if self._forgiving else feature.compute

    def _weighed(self, prefix: str, feature: Feature) -> tuple[Compute, _Memo]:
        return self._formula(feature), self._by_value(f"{prefix} {feature.name}")

    def _by_value(self, prefix: str) -> _Memo:
        return _Memo(lambda value: self._total([f"{prefix} {name}" for name in names_for(value)], value))

    def _by_option(self, feature: str, value: Any) -> _Memo:
        names = names_for(value)

        def total(option: Any) -> Any:
            keys = [f"{self._prefix} {own} {feature} {name}" for own in names_for(option) for name in names]
            return self._total(keys, value)

        return _Memo(total)

    def _total(self, keys: list[str], value: Any) -> Any:
        """The items of a list are many and each is rare, so their weights are the same at every moment."""
        if type(value) is tuple:
            return sum([self._timeless[key] for key in keys], self._nothing)
        return self._weigh(keys, self._moments)


class _PlacementScorer(_Scorer):
    """Most choices are placements. What the spot adds is worked out once for all kinds of figure."""

    def __init__(self, advice: Advice, choice: Choice, weigh: Weigh, moments: tuple[str, ...], forgiving: bool) -> None:
        super().__init__(advice, choice, weigh, moments, forgiving)
        assert isinstance(choice, Placement)
        self.peeks |= any(feature.peeks for spot in choice.spots.open for feature in advice.for_spot(spot))
        self._of_spot = {
            spot: [self._weighed(f"{self._prefix} {spot.key}", feature) for feature in advice.for_spot(spot)]
            for spot in choice.spots.open
        }
        self._pairs: dict[Any, Any] = {None: self._itself[None]}

    def scores(self, c: Cells, v: Frame, options: list[Any]) -> list[Any]:
        situation = [tables[compute(c, v)] for compute, tables in self._of_situation]
        frame, pairs, of_spot = [v[self._choice.slot], None, *self._advice.padding], self._pairs, self._of_spot
        scores, spots = [], {}
        for option in options:
            if option not in pairs:
                pairs[option] = self._pair(*option)
            spot = option and option[1]
            if spot not in spots:
                score, frame[1] = self._nothing, spot
                for table in situation:
                    score += table[spot]
                for compute, table in of_spot[spot] if spot else ():
                    score += table[compute(c, frame)]
                spots[spot] = score
            scores.append(spots[spot] + pairs[option])
        return self._add_features(c, v, options, scores)

    def _pair(self, figure: Figure, spot: Place) -> Any:
        key = f"{self._prefix} {spot.key}"
        return self._weigh((key, f"{key} {figure.kind.key}"), self._moments)
