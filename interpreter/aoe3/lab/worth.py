"""`aoe3 worth`: what a building brings a player who is given it.

The win rate of its buyers would mostly measure who was rich. A gift goes to rich and poor alike.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aoe3.engine.rules import Rules, build_rules, program_of
from aoe3.engine.things import Thing
from aoe3.engine.wording import listed, spellings, tokens
from aoe3.lab import metrics
from aoe3.lab.comparison import play_pairs
from aoe3.lab.games import RECIPIENT, GiftSide
from aoe3.lab.report import (
    Intervals,
    Json,
    Point,
    Report,
    Table,
    bounds,
    number,
    rules_name,
    run_json,
    run_warnings,
    setting,
    several,
    with_span,
)
from aoe3.lab.running import Run
from aoe3.lab.simulation import INTERVAL
from aoe3.lab.statistics import Estimate
from aoe3.language.faults import RulesError, suggest
from aoe3.language.folders import shipped
from aoe3.ruleset.files import read_source

_GIFT_RULES = "lab/gift.yaml"


@dataclass(frozen=True)
class _Worth:
    building: Thing
    games: int
    score: Estimate
    wins: Estimate

    def as_json(self) -> Json:
        about = {"name": self.building.name(), "age": self.building.age.number, "games": self.games}
        return about | bounds(self.score, "vp", "vp_") | bounds(self.wins, "win_rate", "win_rate_")


def find_buildings(rules: Rules, names: Sequence[str]) -> list[Thing]:
    """Those named, or else all. Raises `ValueError` for a name that is none."""
    buildings = program_of(rules).components.sections["buildings"]
    if not buildings:
        raise ValueError("these rules have no buildings")
    known = {tokens(spelling): building for building in buildings for spelling in spellings(building)}
    known |= {tokens(building.id): building for building in buildings}
    for name in names:
        if tokens(name) not in known:
            raise ValueError(f"there is no building `{name}`. {suggest(name, (each.id for each in buildings))}")
    wanted = {known[tokens(name)] for name in names}
    return [building for building in buildings if building in wanted or not names]


def worth(run: Run, rules: Rules, buildings: Sequence[Thing], folder: Path | None = None) -> Report | None:
    """`folder` is that of the rules, if they are not the shipped ones. None if no pair of games was finished."""
    giving, weights = _with_gifts(rules, folder), run.adapted(rules_name(rules), rules).weights
    sides = [GiftSide(f"gift of {each.id}", giving, weights, each.key) for each in buildings]
    paired = play_pairs(run, GiftSide(rules_name(rules), giving, weights), sides)
    score, win = metrics.mean_vp(RECIPIENT), metrics.win_rate(RECIPIENT)
    found = [
        _Worth(building, pairs.games, pairs.difference(score), pairs.difference(win, is_share=True))
        for building, pairs in zip(buildings, paired, strict=True)
        if pairs.games
    ]
    if not found:
        return None
    by_age: dict[Thing, list[_Worth]] = {}
    for each in sorted(found, key=lambda each: (each.building.age.number, -each.score.mean)):
        by_age.setdefault(each.building.age, []).append(each)
    unit, games = metrics.score_unit(program_of(rules)), max(each.games for each in found)
    verdict, warnings = list(_verdict(by_age, unit)), run_warnings(run, games)
    figures = {each.building.id: each.as_json() for each in found}
    data = {"rules": rules_name(rules)} | run_json(run, games)
    return Report(
        f"Worth of the buildings in {rules_name(rules)}",
        f"{setting(run, several(games, 'pair') + ' of games a building')} In one game of each pair, a player is given "
        "an extra copy for nothing as soon as its age begins. A buyer would also pay its price and spend a figure.",
        verdict,
        [_table(age, members, unit) for age, members in by_age.items()],
        data | {"buildings": figures, "verdict": verdict, "warnings": warnings},
        [{"building": key, **own} for key, own in figures.items()],
        warnings,
    )


def _with_gifts(rules: Rules, folder: Path | None) -> Rules:
    if folder and (folder / _GIFT_RULES).is_file():
        file = read_source(folder / _GIFT_RULES)
    else:
        file = read_source(shipped("rules") / _GIFT_RULES, f"rules/{_GIFT_RULES}")
    recipe = program_of(rules).checked.recipe
    try:
        return build_rules(replace(recipe, variants=(*recipe.variants, file)))
    except RulesError as error:
        hint = f"`aoe3 worth` gives buildings away by this file. Make {_GIFT_RULES} in a --rules folder fit your rules."
        raise RulesError(*(replace(fault, hint=hint) for fault in error.faults)) from None


def _verdict(by_age: dict[Thing, list[_Worth]], unit: str) -> Iterator[str]:
    def told(each: _Worth) -> str:
        return f"{each.building} ({number(each.score.mean, signed=True, like=10)} {unit})"

    for age, (best, *others) in by_age.items():
        if not others:
            yield f"{age}: {told(best)}."
        elif best.score.low is not None and best.score.low > (others[-1].score.high or 0):
            yield f"{age}: {told(best)} brought most, and {told(others[-1])} least."
        else:
            yield f"{age}: these games cannot tell the buildings apart, from {told(best)} to {told(others[-1])}."
    everything = [each for members in by_age.values() for each in members]
    if unclear := [each.building.name() for each in everything if not each.score.excludes(0)]:
        names = listed(unclear) if len(unclear) <= 6 else several(len(unclear), "building")
        yield f"No detectable worth in {unit}, as these bots play: {names}."


def _table(age: Thing, members: Sequence[_Worth], unit: str) -> Table:
    rows = [
        [each.building.name(), *with_span(each.score, signed=True, like=10), *with_span(each.wins, True, signed=True)]
        for each in members
    ]
    scores = [Point(each.building.name(), each.score, each.score.excludes(0)) for each in members]
    wins = [Point(each.building.name(), each.wins, each.wins.excludes(0)) for each in members]
    charts = [Intervals(f"{unit} gained", scores, line=0), Intervals("Win rate gained", wins, share=True, line=0)]
    return Table(age.name(), ["Building", unit, INTERVAL, "Win rate", INTERVAL], rows, charts=charts)
