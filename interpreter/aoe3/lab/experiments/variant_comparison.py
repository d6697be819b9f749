"""`aoe3 compare`: what one variant does to the game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from aoe3.common.json_data import Json
from aoe3.common.translation import quantity
from aoe3.engine.game import Rules
from aoe3.lab import metrics
from aoe3.lab.experiments import paired_games, tile_standing
from aoe3.lab.experiments.comparison_check import opinion_on
from aoe3.lab.experiments.paired_games import SEAT_GROUPS, Comparison, Difference
from aoe3.lab.experiments.tile_tables import TileTables
from aoe3.lab.metrics import Metric, MetricGroup
from aoe3.lab.reports.number_format import rounded, with_interval
from aoe3.lab.reports.report_parts import ChartPoint, Intervals, Report, ReportTable
from aoe3.lab.rows import ComparisonRow
from aoe3.lab.runs import Run
from aoe3.lab.second_opinion import opinion_json, said

_CHANGES_NAMED = 5
_TILES_NAMED = 3


def compare(
    run: Run,
    base: Rules,
    name: str,
    variant: Rules,
    tunings: int = 0,
    cancelled: Sequence[str] = (),
    picked: Sequence[Metric] = (),
) -> Report[ComparisonRow] | None:
    """None if no pair of games was finished. `cancelled` says which of the changes asked for are none, and why."""
    comparisons = paired_games.compare_sides(run, base, {name: variant}, tunings, picked)
    if not comparisons:
        return None
    [found], opinion = comparisons, opinion_on(comparisons)
    games = found.pairs.games
    figures = {each.metric.key: each.as_json() for each in found.differences}
    verdict, cautions = (
        [*_lead(found), *_verdict(found), *said(opinion), paired_games.could_have_missed(comparisons)],
        list(cancelled),
    )
    if found.has_equal_rules and cancelled:
        verdict = [f"Both sides play by the same rules, so these games say nothing about {name}."]
    elif found.has_equal_rules:
        cautions.append(f"{name} changes nothing: with it, the rules are the same as without.")
    tiles = {
        "base": TileTables(base, found.pairs.base, run.players),
        "variant": TileTables(variant, found.pairs.variant, run.players),
    }
    rows = [ComparisonRow(key, **own) for key, own in figures.items()]
    return Report(
        title=f"{name} against {found.base.name}",
        setting=f"{run.describe(quantity(games, 'game') + ' a side')} {paired_games.describe_method(comparisons)}",
        verdict=verdict,
        warnings=[*cautions, *run.warnings(games), *paired_games.warnings(comparisons)],
        tables=[
            *_lead_tables(found),
            *_tables(found),
            *tiles["base"].tables(f" without {name}"),
            *tiles["variant"].tables(f" with {name}"),
        ],
        figures={
            **paired_games.method_json(comparisons),
            "variant": name,
            **run.as_json(games),
            "changed": _changed_json(found),
            **opinion_json(opinion),
            "metrics": figures,
            "tiles": {side: each.as_json() for side, each in tiles.items()},
        },
        rows=[*rows, *_tile_rows(tiles, set(figures))],
    )


def _tile_rows(tiles: dict[str, TileTables], compared: set[str]) -> list[ComparisonRow]:
    """Each side's own figures, which have no difference."""
    found: dict[str, Json] = {}
    for side, tables in tiles.items():
        for key, name, value in tables.figures():
            if key not in compared:
                found.setdefault(key, {"name": name})[side] = rounded(value.mean)
    return [ComparisonRow(key, **own) for key, own in found.items()]


def _changed_json(found: Comparison) -> Json:
    changed = {}
    for tile in found.focus.tiles:
        before, after = (each.as_json() if each else None for each in found.standings(tile))
        changed[tile.key] = {"name": tile.name(), "base": before, "variant": after}
    return changed


def _lead(found: Comparison) -> Iterator[str]:
    standings = {tile: found.standings(tile) for tile in found.focus.tiles}
    if len(standings) <= _TILES_NAMED:
        for tile, (before, after) in standings.items():
            yield " ".join(after.sentences(before)) if after else f"{tile} is not in the variant."
    elif rates := {tile: after.rate.mean for tile, (_, after) in standings.items() if after and after.rate}:
        most, least = max(rates, key=rates.__getitem__), min(rates, key=rates.__getitem__)
        span = f"{most} was taken most readily ({rates[most]:.0%}) and {least} least ({rates[least]:.0%})"
        alike = f"each was taken in {rates[most]:.0%} of the games that offered it"
        yield f"Of the {len(standings)} tiles that the variant touches, {alike if most is least else span}."
    for each in map(found.difference, found.focus.told):
        if each.significant:
            yield _change(each)
        else:
            ends = " to ".join(each.shown(end, signed=True) for end in each.change.ends)
            yield (
                f"{each.metric.name}: {each.shown(each.variant)}, against {each.shown(each.base)} before. "
                f"That is no detectable difference{f' ({ends})' if ends else ''}."
            )


def _lead_tables(found: Comparison) -> Iterator[ReportTable]:
    rows, points = [], []
    for tile in found.focus.tiles:
        before, after = found.standings(tile)
        for label, standing in ((tile.name(), after), (f"{tile}, before", before)):
            if standing:
                rows.append([label, *standing.cells()])
                points += [ChartPoint(label, standing.rate)] if standing.rate else []
    if rows:
        charts = [Intervals("Taken when offered", points, share=True, bars=True)] if points else []
        yield ReportTable(
            "The tiles that it touches", ["Tile", *tile_standing.COLUMNS], rows, tile_standing.NOTE, charts
        )
    if members := list(map(found.difference, found.focus.metrics)):
        yield _table("The leading metrics", members)


def _verdict(found: Comparison) -> Iterator[str]:
    count, told = len(found.differences), {metric.key for metric in found.focus.told}
    if not found.changes:
        yield f"There is no detectable difference in any of the {count} metrics."
        return
    changes = [each for each in found.changes if each.metric.key not in told]
    yield from map(_change, changes[:_CHANGES_NAMED])
    unnamed = len(changes[_CHANGES_NAMED:])
    more = f"{quantity(unnamed, 'more metric')} changed too. " if unnamed else ""
    yield f"{more}The other {count - len(changes) - len(told)} show no detectable difference."


def _change(each: Difference) -> str:
    return f"{each.metric.name}: {_direction(each)} from {each.shown(each.base)} to {each.shown(each.variant)}."


def _direction(difference: Difference) -> str:
    return "up" if difference.change.mean > 0 else "down"


def _tables(found: Comparison) -> Iterator[ReportTable]:
    if changes := [each for each in found.differences if each.significant]:
        yield replace(_table("What changed", changes), marked=frozenset(), only_in="terminal")
    unit = metrics.score_unit(found.base.rules)
    for group in MetricGroup:
        if members := [each for each in found.differences if each.metric.group is group]:
            table = _table(f"{unit} by source" if group is MetricGroup.SOURCES else group.value, members)
            is_main = group is MetricGroup.GAME or group in SEAT_GROUPS
            yield replace(table, charts=list(_charts(group, members)), only_in=None if is_main else "page")


def _table(title: str, members: Sequence[Difference]) -> ReportTable:
    rows = []
    for each in members:
        change = with_interval(each.change, each.metric.share, signed=True, like=each.size)
        direction = _direction(each) if each.significant else ""
        rows.append([each.metric.name, each.shown(each.base), each.shown(each.variant), *change, direction])
    marked = frozenset(row for row, each in enumerate(members) if each.significant)
    return ReportTable(title, ["Metric", "Base", "Variant", "Difference", "Interval", "Change"], rows, marked=marked)


def _charts(group: MetricGroup, members: Sequence[Difference]) -> Iterator[Intervals]:
    # The metrics of these two groups have no unit in common, and so no axis.
    if group not in (MetricGroup.GAME, MetricGroup.COUNTS):
        for share in (True, False):
            points = [ChartPoint(d.metric.name, d.change, d.significant) for d in members if d.metric.share == share]
            if points:
                yield Intervals("Variant less base", points, share, line=0)
