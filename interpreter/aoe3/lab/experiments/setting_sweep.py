"""`aoe3 sweep`: what each value of one setting does to the game."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from aoe3.common.json_data import Json
from aoe3.common.translation import listed, quantity
from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect
from aoe3.lab.experiments import paired_games, tile_standing
from aoe3.lab.experiments.comparison_check import opinion_on
from aoe3.lab.experiments.paired_games import SEAT_GROUPS, Comparison, Difference
from aoe3.lab.metrics import Metric, MetricGroup
from aoe3.lab.reports.number_format import INTERVAL, with_interval
from aoe3.lab.reports.report_parts import ChartPoint, Curve, Report, ReportTable, WideCurve
from aoe3.lab.rows import SweepRow
from aoe3.lab.runs import Run
from aoe3.lab.second_opinion import opinion_json, said
from aoe3.lab.statistics import Estimate
from aoe3.ruleset.overruled import replaced_settings

MOST_VALUES = 12
_CHANGES_NAMED = 3
_METRICS_TABLED = 12
_RANGE = re.compile(r"([-+]?[0-9]{1,12})\s*\.\.\s*([-+]?[0-9]{1,12})(?:\s*:\s*0*([1-9][0-9]{0,11}))?")
_DASHED = re.compile(r"([0-9]+)[-\u2013]([0-9]+(?::[0-9]+)?)")


def read_sweep(text: str) -> tuple[str, list[str]]:
    """The path and values of `PATH=1,2,5` or `PATH=0..20:5`. Raises `ValueError` for anything else."""
    path, _, written = (part.strip() for part in text.partition("="))
    values: list[str] = []
    for part in (part.strip() for part in written.split(",")):
        if found := _RANGE.fullmatch(part):
            first, last, step = int(found[1]), int(found[2]), int(found[3] or 1)
            way = 1 if first <= last else -1
            values += map(str, range(first, last + way, step * way)[: MOST_VALUES + 1])
        elif found := _DASHED.fullmatch(part):  # as a formula, it would be one value below 0
            raise ValueError(f"write a range with two dots, such as {found[1]}..{found[2]}")
        elif path and part and ".." not in part:
            values.append(part)
        else:
            raise ValueError("write PATH=VALUES, with values such as 5,10,20 or 0..4 or, in steps of 5, 0..20:5")
    return path, spelled(values)


def spelled(values: Iterable[int | bool | str]) -> list[str]:
    """Each value once, as `--set` takes it. Raises `ValueError` for none, or too many."""
    if isinstance(values, str):
        return read_sweep(f"path={values}")[1]
    words = (("yes" if each else "no") if isinstance(each, bool) else str(each) for each in values)
    found = list(dict.fromkeys(islice(words, 100 * MOST_VALUES)))
    if not 0 < len(found) <= MOST_VALUES:
        raise ValueError(f"a sweep takes up to {MOST_VALUES} values. Take larger steps, as in 0..100:20")
    return found


def sweep(
    run: Run, base: Rules, path: str, rules_by_value: dict[str, Rules], tunings: int = 0, picked: Sequence[Metric] = ()
) -> Report[SweepRow] | None:
    """None if one of the values has no finished pair of games."""
    variants = {f"{path}={value}": rules for value, rules in rules_by_value.items()}
    comparisons = paired_games.compare_sides(run, base, variants, tunings, picked)
    if not comparisons:
        return None
    opinion = opinion_on(comparisons)
    by_value = dict(zip(rules_by_value, comparisons, strict=True))
    games = min(each.pairs.games for each in comparisons)
    figures = {value: {d.metric.key: d.as_json() for d in found.differences} for value, found in by_value.items()}
    values = [
        {"value": value, "games": found.pairs.games, "changed": _changed_json(found), "metrics": figures[value]}
        for value, found in by_value.items()
    ]
    layers = (inspect(rules).source.layers for rules in (base, comparisons[0].variant.rules))
    warnings = [
        f"{each} holds only for the base: the sweep's values replace it." for each in replaced_settings(*layers)
    ]
    warnings += [*run.warnings(games), *paired_games.warnings(comparisons)]
    return Report(
        title=f"Sweep of {path} against {comparisons[0].base.name}",
        setting=f"{run.describe(quantity(games, 'game') + ' a value')} {paired_games.describe_method(comparisons)}",
        verdict=[*_lead(by_value), *_verdict(by_value), *said(opinion), paired_games.could_have_missed(comparisons)],
        warnings=warnings,
        tables=[*_lead_tables(by_value), *_tables(by_value)],
        figures={**paired_games.method_json(comparisons), "path": path, **run.as_json(games), "values": values}
        | opinion_json(opinion),
        rows=[SweepRow(value, key, **row) for value, own in figures.items() for key, row in own.items()],
    )


def _changed_json(found: Comparison) -> Json:
    return {tile.key: after.as_json() for tile in found.focus.tiles if (after := found.standings(tile)[1])}


def _lead(by_value: dict[str, Comparison]) -> Iterator[str]:
    first = next(iter(by_value.values()))
    for tile in first.focus.tiles[:_CHANGES_NAMED]:
        standings = {value: after for value, found in by_value.items() if (after := found.standings(tile)[1])}
        if rates := [f"{each.rate.mean:.0%} at {value}" for value, each in standings.items() if each.rate]:
            usual = first.standings(tile)[0] or next(iter(standings.values()))
            peers = "" if usual.peers_rate is None else f" Its peers average {usual.peers_rate:.0%}."
            yield f"{tile} was {usual.verb} in this share of the games that offered it: {listed(rates)}.{peers}"
        else:
            yield f"{tile} was never offered."
    for metric in first.focus.told:
        line = {value: found.difference(metric) for value, found in by_value.items()}
        shown = first.difference(metric).shown
        yield f"{metric.name}: {listed([f'{shown(each.variant)} at {value}' for value, each in line.items()])}."


def _lead_tables(by_value: dict[str, Comparison]) -> Iterator[ReportTable]:
    """A table for each tile and metric in focus, with a row for each value."""
    first = next(iter(by_value.values()))
    for tile in first.focus.tiles[:_CHANGES_NAMED]:
        before = first.standings(tile)[0]
        standings = {value: after for value, found in by_value.items() if (after := found.standings(tile)[1])}
        rows = [["Base", *before.cells()]] if before else []
        rows += [[value, *each.cells()] for value, each in standings.items()]
        points = [ChartPoint(value, each.rate) for value, each in standings.items() if each.rate]
        chart = WideCurve("Taken when offered, against its peers", points, True, before.peers_rate if before else None)
        columns = ["Value", *tile_standing.COLUMNS]
        yield ReportTable(tile.name(), columns, rows, tile_standing.NOTE, [chart] if points else [])
    for metric in first.focus.metrics[:_METRICS_TABLED]:
        line = {value: found.difference(metric) for value, found in by_value.items()}
        base, size = first.pairs.base.figure(metric.key, metric.share), max(each.size for each in line.values())
        rows = [["Base", *with_interval(base, metric.share, like=size), "", ""]]
        for value, each in line.items():
            own, change = with_interval(each.own, metric.share, like=size), each.change
            rows.append([value, *own, *with_interval(change, metric.share, signed=True, like=size)])
        points = [ChartPoint(value, each.own, each.significant) for value, each in line.items()]
        yield ReportTable(
            metric.name,
            ["Value", "Figure", INTERVAL, "Less base", "Interval"],
            rows,
            charts=[WideCurve("Each value's figure, against the base", points, metric.share, base.mean)],
            marked=frozenset(row for row, point in enumerate(points, 1) if point.marked),
        )


def _verdict(by_value: dict[str, Comparison]) -> Iterator[str]:
    for value, found in by_value.items():
        if changes := found.changes:
            told = [f"{d.metric.name} {d.shown(d.change.mean, signed=True)}" for d in changes[:_CHANGES_NAMED]]
            more = [quantity(rest, "more change")] if (rest := len(changes) - _CHANGES_NAMED) > 0 else []
            yield f"At {value}: {listed(told + more)}."
    if same := [value for value, found in by_value.items() if found.has_equal_rules]:
        yield f"At {listed(same)} the rules are those of the base."
    if quiet := [value for value, found in by_value.items() if not found.changes and value not in same]:
        yield f"At {listed(quiet)} there is no detectable difference."


def _tables(by_value: dict[str, Comparison]) -> Iterator[ReportTable]:
    """Each line holds one metric at every value."""
    lines = list(zip(*(found.differences for found in by_value.values()), strict=True))
    seats = [line for line in lines if line[0].metric.group in SEAT_GROUPS]
    game = [line for line in lines if line[0].metric.group is MetricGroup.GAME]
    rest = [line for line in lines if line not in seats + game]
    changed = [line for line in rest if any(each.significant for each in line)]
    values = list(by_value)
    note = "A * marks a detectable difference from the base."
    for title, part in (("The game", game), (MetricGroup.POSITIONS.value, seats), ("Other changes", changed)):
        if part:
            charts = [_curve(values, line) for line in part]
            yield ReportTable(title, ["Metric", "Base", *values], [_row(line) for line in part], note, charts)
    if quiet := [_row(line) for line in rest if line not in changed]:
        yield ReportTable("No detectable difference", ["Metric", "Base", *values], quiet, only_in="page")


def _row(line: Sequence[Difference]) -> list[str]:
    first = line[0]
    cells = [f"{'* ' if each.significant else ''}{first.shown(each.variant)}" for each in line]
    return [first.metric.name, first.shown(first.base), *cells]


def _curve(values: Sequence[str], line: Sequence[Difference]) -> Curve:
    """Each interval is that of the difference, so it misses the base's line just where there is a change."""
    points = []
    for value, each in zip(values, line, strict=True):
        ends = [each.base + end for end in each.change.ends]
        ends = [min(max(end, 0), 1) for end in ends] if each.metric.share else ends
        points.append(ChartPoint(value, Estimate(each.variant, *ends), each.significant))
    return Curve(line[0].metric.name, points, line[0].metric.share, line[0].base)
