"""`aoe3 sweep`: what each value of one setting does to the game."""

import re
from collections.abc import Iterator, Sequence

from aoe3.engine.rules import Rules
from aoe3.engine.wording import listed
from aoe3.lab.comparison import Comparison, Difference, compare_sides, could_have_missed, method, method_json
from aoe3.lab.metrics import Group
from aoe3.lab.report import Curve, Point, Report, Table, run_json, run_warnings, setting, several
from aoe3.lab.running import Run
from aoe3.lab.statistics import Estimate

MOST_VALUES = 12
_TOLD = 3
_RANGE = re.compile(r"([-+]?[0-9]{1,12})\s*\.\.\s*([-+]?[0-9]{1,12})(?:\s*:\s*0*([1-9][0-9]{0,11}))?")


def read_sweep(text: str) -> tuple[str, list[str]]:
    """The path and values of `PATH=1,2,5` or `PATH=0..20:5`. Raises `ValueError` for anything else."""
    path, _, spelled = (part.strip() for part in text.partition("="))
    values: list[str] = []
    for part in (part.strip() for part in spelled.split(",")):
        if found := _RANGE.fullmatch(part):
            first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
            way = 1 if first <= last else -1
            values += map(str, range(first, last + way, step * way)[: MOST_VALUES + 1])
        elif path and part and ".." not in part:
            values.append(part)
        else:
            raise ValueError("write PATH=VALUES, with values such as 5,10,20 or 0..4 or, in steps of 5, 0..20:5")
    values = list(dict.fromkeys(values))
    if len(values) > MOST_VALUES:
        raise ValueError(f"a sweep takes up to {MOST_VALUES} values. Take larger steps, as in 0..100:20")
    return path, values


def sweep(run: Run, base: Rules, path: str, rules_by_value: dict[str, Rules], tunings: int = 0) -> Report | None:
    """None if one of the values has no finished pair of games."""
    comparisons = compare_sides(run, base, {f"{path}={v}": rules for v, rules in rules_by_value.items()}, tunings)
    if not comparisons:
        return None
    by_value, games = dict(zip(rules_by_value, comparisons, strict=True)), min(c.pairs.games for c in comparisons)
    verdict = [*_verdict(by_value), could_have_missed(comparisons)]
    warnings = [*run_warnings(run, games), *dict.fromkeys(text for each in comparisons for text in each.warnings())]
    figures = {value: {d.metric.key: d.as_json() for d in found.differences} for value, found in by_value.items()}
    values = [{"value": v, "games": by_value[v].pairs.games, "metrics": own} for v, own in figures.items()]
    data = method_json(comparisons) | {"path": path} | run_json(run, games)
    return Report(
        f"Sweep of {path} against {comparisons[0].base.name}",
        f"{setting(run, several(games, 'game') + ' a value')} {method(comparisons)}",
        verdict,
        list(_tables(by_value)),
        data | {"values": values, "verdict": verdict, "warnings": warnings},
        [{"value": value, "metric": key, **row} for value, own in figures.items() for key, row in own.items()],
        warnings,
    )


def _verdict(by_value: dict[str, Comparison]) -> Iterator[str]:
    for value, found in by_value.items():
        if changes := found.changes:
            told = [f"{d.metric.name} {d.shown(d.change.mean, signed=True)}" for d in changes[:_TOLD]]
            more = [several(rest, "more change")] if (rest := len(changes) - _TOLD) > 0 else []
            yield f"At {value}: {listed(told + more)}."
    if quiet := [value for value, found in by_value.items() if not found.changes]:
        yield f"At {listed(quiet)} there is no detectable difference."


def _tables(by_value: dict[str, Comparison]) -> Iterator[Table]:
    """Each line holds one metric at every value."""
    lines = list(zip(*(found.differences for found in by_value.values()), strict=True))
    seats = [line for line in lines if line[0].metric.group in (Group.POSITIONS, Group.PLAYERS)]
    game = [line for line in lines if line[0].metric.group is Group.GAME]
    rest = [line for line in lines if line not in seats + game]
    changed = [line for line in rest if any(each.significant for each in line)]
    values = list(by_value)
    note = "A * marks a detectable difference from the base."
    for title, part in (("The game", game), (Group.POSITIONS.value, seats), ("Other changes", changed)):
        if part:
            charts = [_curve(values, line) for line in part]
            yield Table(title, ["Metric", "Base", *values], [_row(line) for line in part], note, charts)
    if quiet := [_row(line) for line in rest if line not in changed]:
        yield Table("No detectable difference", ["Metric", "Base", *values], quiet, only_in="page")


def _row(line: Sequence[Difference]) -> list[str]:
    first = line[0]
    cells = [f"{'* ' * each.significant}{first.shown(each.variant)}" for each in line]
    return [first.metric.name, first.shown(first.base), *cells]


def _curve(values: Sequence[str], line: Sequence[Difference]) -> Curve:
    """Each interval is that of the difference, so it misses the base's line just where there is a change."""
    points = []
    for value, each in zip(values, line, strict=True):
        ends = [each.base + end for end in (each.change.low, each.change.high) if end is not None]
        ends = [min(max(end, 0), 1) for end in ends] if each.metric.share else ends
        points.append(Point(value, Estimate(each.variant, *ends), each.significant))
    return Curve(line[0].metric.name, points, line[0].metric.share, line[0].base)
