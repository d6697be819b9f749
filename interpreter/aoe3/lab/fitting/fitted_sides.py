"""The side for each point of a fit. Adapting the bots at every point would cost more games than the search."""

from collections.abc import Sequence
from dataclasses import replace

from aoe3.bots.skills import Skills
from aoe3.bots.weights import Weights, WeightTable
from aoe3.engine.game import Rules
from aoe3.lab.fitting.ranges import NumberRange, Point, name_at, rules_at
from aoe3.lab.runs import Run, rules_name
from aoe3.lab.sides import Side


class FittedSides:
    """With `follows`, the bots adapt at the ends of the ranges, and in between play with a mix of what they learnt."""

    def __init__(self, run: Run, rules: Rules, ranges: Sequence[NumberRange], follows: bool) -> None:
        self._run, self._rules, self._ranges = run, rules, ranges
        self.base = run.adapted(rules_name(rules), rules)
        lowest = tuple(each.values[0] for each in ranges)
        ends = [lowest, *((*lowest[:n], each.values[-1], *lowest[n + 1 :]) for n, each in enumerate(ranges))]
        self._ends = [skills for end in ends if follows and (skills := self.adapted(end).weights[0])]

    def adapted(self, point: Point) -> Side:
        """As `compare` would play it."""
        return self._run.adapted(name_at(self._ranges, point), rules_at(self._rules, self._ranges, point), self.base)

    def rough(self, point: Point) -> Side:
        side = Side(name_at(self._ranges, point), rules_at(self._rules, self._ranges, point), self.base.weights)
        if not self._ends:
            return side
        parts = [(v - e.values[0]) / (e.values[-1] - e.values[0]) for e, v in zip(self._ranges, point, strict=True)]
        return replace(side, weights=(_mixed_skills(self._ends, [1 - sum(parts), *parts]),))


def _mixed_skills(all_skills: Sequence[Skills], parts: Sequence[float]) -> Skills:
    bots = dict.fromkeys(bot for each in all_skills for bot in each.leanings)
    leanings = {bot: _mixed([each.leanings.get(bot, Weights()) for each in all_skills], parts) for bot in bots}
    return replace(all_skills[0], standard=_mixed([each.standard for each in all_skills], parts), leanings=leanings)


def _mixed(all_weights: Sequence[Weights], parts: Sequence[float]) -> Weights:
    if all(each.options == all_weights[0].options for each in all_weights):
        return all_weights[0]
    options: WeightTable = {}
    for weights, part in zip(all_weights, parts, strict=True):
        for key, row in weights.options.items():
            mixed = options.setdefault(key, {})
            for moment, weight in row.items():
                mixed[moment] = mixed.get(moment, 0) + part * weight
    return replace(all_weights[0], options=options)
