"""The ranking, and the accounts that trace each amount to the rules behind it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from aoe3.engine.inspect import Position, Thing, inspect, sentence
from aoe3.views.log import LogLine, log_of


class Account:
    """One player's gains and losses of one resource. `by_rule` has their sums by the rule's key."""

    def __init__(self, log: Iterable[LogLine], player: Thing, resource: Thing) -> None:
        self.player = player
        self.resource = resource
        self.lines = [line for line in _lines_about(log, resource) if line.player is player]
        self.total = sum(line.amount for line in self.lines)
        self.by_rule: Counter[str] = Counter()
        for line in self.lines:
            self.by_rule[line.rule_key] += line.amount


@dataclass
class PlayerScore:
    """`measures` and `sources` are the player's numbers for those of the `Scoreboard`."""

    thing: Thing
    rank: int
    measures: list[int]
    sources: list[int]


@dataclass
class Scoreboard:
    """`measures` are the entries of the ranking, and `sources` name the rules that gave points. The best come first.

    `ties` say how each tie on the first measure was settled, whatever place it was for.
    """

    measures: list[Thing]
    sources: list[str]
    players: list[PlayerScore]
    ties: list[str]


def scoreboard_of(position: Position, language: str = "en") -> Scoreboard:
    standings = position.standings()
    sources = _sources(position, language)
    players = [
        PlayerScore(
            player,
            rank=1 + sum(other > measures for other in standings.values()),
            measures=measures,
            sources=[points[player] for points in sources.values()],
        )
        for player, measures in standings.items()
    ]
    players.sort(key=lambda player: player.rank)
    return Scoreboard(_measures(position), list(sources), players, list(ties_of(position, language)))


def ties_of(position: Position, language: str = "en") -> Iterator[str]:
    """A sentence for each step in the ranking that the first measure does not explain, from the top."""
    measures, standings = _measures(position), position.standings()
    ranked = sorted(standings, key=standings.__getitem__, reverse=True)
    levels = [(numbers, tuple(players)) for numbers, players in groupby(ranked, standings.__getitem__)]
    for (numbers, players), (lower, others) in pairwise([*levels, ([], ())]):
        if len(players) > 1:
            place = ranked.index(players[0]) + 1
            yield sentence(
                language,
                "{players} are equal in every tie-break, and share place {place}.",
                players=players,
                place=place,
            )
        if others and lower[0] == numbers[0]:
            measure, more, less = next(
                each for each in zip(measures, numbers, lower, strict=True) if each[1] != each[2]
            )
            yield sentence(
                language,
                "The tie with {others} goes to {players} on “{measure}”, {more} to {less}.",
                others=others,
                players=players,
                measure=measure,
                more=more,
                less=less,
            )


def _measures(position: Position) -> list[Thing]:
    return [entry for entry in inspect(position.rules).things("ranking") if "by" in entry.entry.node]


def _sources(position: Position, language: str) -> dict[str, Counter[Thing | None]]:
    """Each player's points by the name of their rule. Empty unless the score is simply a resource."""
    inspector = inspect(position.rules)
    resource, standings = inspector.score_resource, position.standings()
    if not resource or any(position[inspector.holding(resource, each)] != standings[each][0] for each in standings):
        return {}
    sources: dict[str, Counter[Thing | None]] = {}
    for line in _lines_about(log_of(position), resource):
        rule = inspector.thing(line.rule_key)
        name = rule.name(language) if rule else line.rule_key.removeprefix("plugins.")
        sources.setdefault(name, Counter())[line.player] += line.amount
    return {name: points for name, points in sources.items() if any(points.values())}


def _lines_about(log: Iterable[LogLine], resource: Thing) -> list[LogLine]:
    return [line for line in log if (line.kind, line.what) == ("resource", resource.id)]
