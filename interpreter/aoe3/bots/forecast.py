"""Estimates, at the start of a round, how far above the table's mean each player will end."""

from collections import Counter
from typing import NamedTuple

from aoe3.bots.advice import advice_for
from aoe3.bots.policy import moment_names, names_for
from aoe3.bots.weights import ALWAYS, WeightTable
from aoe3.engine.inspect import FeatureReader, Features, Position, Thing


class Prospects(NamedTuple):
    """The score of each seat, and its features under the advice's `outlook`. A game that is over has only scores."""

    moment: str
    scores: list[int]
    features: list[dict[str, int]]

    def margins(self, weights: WeightTable) -> list[float]:
        rows = ((key, weights.get(key)) for key in set().union(*self.features))
        worth = {key: row.get(self.moment, row.get(ALWAYS, 0.0)) if row else 0.0 for key, row in rows}
        totals = [
            score + sum([worth[key] * amount for key, amount in features.items()])
            for score, features in zip(self.scores, self.features, strict=True)
        ]
        mean = sum(totals) / len(totals)
        return [total - mean for total in totals]


def scores_in(position: Position) -> list[int]:
    return [measures[0] for measures in position.standings().values()]


def prospects_in(position: Position) -> Prospects:
    scores = scores_in(position)
    if position.over:
        return Prospects("", scores, [{} for _ in scores])
    advice, reader = advice_for(position.rules), FeatureReader(position.rules, position)
    moment = " ".join(moment_names(advice, reader.read(advice.moments))) or ALWAYS
    return Prospects(moment, scores, [_amounts(reader, advice.outlook, player) for player in position.seats])


def _amounts(reader: FeatureReader, features: Features, player: Thing) -> dict[str, int]:
    found = {}
    for feature, value in zip(features, reader.read(features, player), strict=True):
        if isinstance(value, int):
            found[feature.name] = int(value)
        else:
            found.update(Counter(f"{feature.name} {name}" for name in names_for(value)))
    return found
