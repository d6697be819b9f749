"""`aoe3 compare`: what one variant does to the game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from aoe3.engine.rules import Rules, program_of
from aoe3.lab import metrics
from aoe3.lab.comparison import Comparison, Difference, compare_sides, could_have_missed, method, method_json
from aoe3.lab.metrics import Group
from aoe3.lab.report import Intervals, Point, Report, Table, run_json, run_warnings, setting, several, span
from aoe3.lab.running import Run

_TOLD = 5


def compare(run: Run, base: Rules, name: str, variant: Rules, tunings: int = 0) -> Report | None:
    """None if no pair of games was finished."""
    comparisons = compare_sides(run, base, {name: variant}, tunings)
    if not comparisons:
        return None
    found, games = comparisons[0], comparisons[0].pairs.games
    verdict = [*_verdict(found), could_have_missed(comparisons)]
    warnings = [*run_warnings(run, games), *found.warnings()]
    figures = {each.metric.key: each.as_json() for each in found.differences}
    data = method_json(comparisons) | {"variant": name} | run_json(run, games)
    return Report(
        f"{name} against {found.base.name}",
        f"{setting(run, several(games, 'game') + ' a side')} {method(comparisons)}",
        verdict,
        list(_tables(found)),
        data | {"metrics": figures, "verdict": verdict, "warnings": warnings},
        [{"metric": key, **own} for key, own in figures.items()],
        warnings,
    )


def _verdict(found: Comparison) -> Iterator[str]:
    changes, count = found.changes, len(found.differences)
    if not changes:
        yield f"There is no detectable difference in any of the {count} metrics."
        return
    for each in changes[:_TOLD]:
        way = "up" if each.change.mean > 0 else "down"
        yield f"{each.metric.name}: {way} from {each.shown(each.base)} to {each.shown(each.variant)}."
    more = f"{several(len(changes) - _TOLD, 'more metric')} changed too. " if len(changes) > _TOLD else ""
    yield f"{more}The other {count - len(changes)} show no detectable difference."


def _tables(found: Comparison) -> Iterator[Table]:
    if changes := [each for each in found.differences if each.significant]:
        yield replace(_table("What changed", changes), marked=frozenset(), only_in="terminal")
    unit = metrics.score_unit(program_of(found.base.rules))
    for group in Group:
        if members := [each for each in found.differences if each.metric.group is group]:
            table = _table(f"{unit} by source" if group is Group.SOURCES else group.value, members)
            is_main = group in (Group.GAME, Group.POSITIONS, Group.PLAYERS)
            yield replace(table, charts=list(_charts(group, members)), only_in=None if is_main else "page")


def _table(title: str, members: Sequence[Difference]) -> Table:
    rows = [
        [
            each.metric.name,
            each.shown(each.base),
            each.shown(each.variant),
            each.shown(each.change.mean, signed=True),
            span(each.change, each.metric.share, signed=True, like=each.size),
            ("up" if each.change.mean > 0 else "down") * each.significant,
        ]
        for each in members
    ]
    marked = frozenset(row for row, each in enumerate(members) if each.significant)
    return Table(title, ["Metric", "Base", "Variant", "Difference", "Interval", "Change"], rows, marked=marked)


def _charts(group: Group, members: Sequence[Difference]) -> Iterator[Intervals]:
    # The metrics of these two groups have no unit in common, and so no axis.
    if group not in (Group.GAME, Group.COUNTS):
        for share in (True, False):
            points = [Point(d.metric.name, d.change, d.significant) for d in members if d.metric.share == share]
            if points:
                yield Intervals("Variant less base", points, share, line=0)
