"""Estimates, at the start of a round, how far above the table's mean each player will end."""

from collections import Counter
from typing import NamedTuple

from aoe3.bots.advice import advice_for
from aoe3.bots.policy import moment_names, moments_at, names_for
from aoe3.bots.weights import ALWAYS, Table
from aoe3.engine.cells import OVER, SEATS, Cells
from aoe3.engine.rules import Rules, program_of
from aoe3.engine.things import Thing


class Survey(NamedTuple):
    """The score and the features of each seat. Once the game is over, only the scores are left to tell."""

    moment: str
    scores: list[int]
    features: list[dict[str, int]]

    def margins(self, weights: Table) -> list[float]:
        rows = ((key, weights.get(key)) for key in set().union(*self.features))
        worth = {key: row.get(self.moment, row.get(ALWAYS, 0.0)) if row else 0.0 for key, row in rows}
        totals = [
            score + sum([worth[key] * amount for key, amount in features.items()])
            for score, features in zip(self.scores, self.features, strict=True)
        ]
        mean = sum(totals) / len(totals)
        return [total - mean for total in totals]


class Outlook:
    def __init__(self, rules: Rules) -> None:
        program, self._advice = program_of(rules), advice_for(rules)
        score = program.field(program.checked.sections["ranking"][0], "by")
        assert score is not None
        self._score = score

    def survey(self, c: Cells) -> Survey:
        c = c[:]
        scores = [self._score(c, player) for player in c[SEATS]]
        if c[OVER]:
            return Survey("", scores, [{} for _ in scores])
        moment = " ".join(moment_names(self._advice, moments_at(self._advice, c))) or ALWAYS
        return Survey(moment, scores, [self._features(c, player) for player in c[SEATS]])

    def _features(self, c: Cells, player: Thing) -> dict[str, int]:
        frame, found = [player, *self._advice.padding], {}
        for feature in self._advice.outlook:
            value = feature.or_nothing(c, frame)
            if isinstance(value, int):
                found[feature.name] = int(value)
            else:
                found.update(Counter(f"{feature.name} {name}" for name in names_for(value)))
        return found
