"""The report of `aoe3 fit`."""

from collections.abc import Iterator
from dataclasses import dataclass

from aoe3.common.json_data import Json
from aoe3.common.translation import listed, quantity
from aoe3.lab.fitting.outcome import Check, Outcome
from aoe3.lab.fitting.ranges import name_at
from aoe3.lab.fitting.targets import Goal
from aoe3.lab.reports.number_format import INTERVAL, bounds, rounded
from aoe3.lab.reports.report_parts import ChartPoint, Intervals, Report, ReportTable, WideCurve
from aoe3.lab.runs import Run
from aoe3.lab.second_opinion import OUTCOMES
from aoe3.lab.statistics import Estimate

_FOLLOWED = 4
_HELD = {"reached": True, "missed": False, "undecided": None}


@dataclass(frozen=True)
class FitRow:
    """One figure at the values that `settings` names. Those of the answer's fresh games have `fresh` set."""

    settings: str
    fresh: bool
    games: int
    metric: str
    name: str
    goal: float
    within: float
    mean: float
    low: float | None
    high: float | None


def fit_report(run: Run, rules_name: str, asked: str, found: Outcome, written: str | None) -> Report[FitRow]:
    check, paths = found.check, [each.path for each in found.ranges]
    searched = sum(sums.games for sums in found.tried.values())
    played = f"{quantity(searched, 'game')} to search and {check.sums.games:,} to check"
    trials = {point: Check(check.goals, sums) for point, sums in sorted(found.tried.items())}
    figures: Json = {
        "rules": rules_name,
        "target": asked,
        **run.as_json(check.sums.games),
        "values": dict(zip(paths, found.answer, strict=True)),
        "reached": check.status == "reached",
        "status": check.status,
        "metrics": _figures(check),
        "effects": {
            path: {"metric": each.goal.key, **bounds(each.change, "difference"), "significant": each.is_clear}
            for path, each in zip(paths, found.effects, strict=True)
        },
        "trials": [
            {"values": dict(zip(paths, point, strict=True)), "games": each.sums.games, "metrics": _figures(each)}
            for point, each in trials.items()
        ],
        "owner_style": found.target.builder,
        "second_opinion": _opinion_json(*found.opinion) if found.opinion else None,
        "variant": written,
    }
    return Report(
        title=f"Fit of {listed(paths)} in {rules_name}",
        setting=run.describe(played),
        verdict=[
            *_verdict(found),
            *_owner(found),
            *_opinion(found),
            *([f"The answer is written as the variant {written}."] if written else []),
        ],
        warnings=list(run.warnings(min(check.sums.games, run.games))),
        tables=[*([_check_table(found)] if check.sums.games else []), _numbers_table(found), _search_table(found)],
        figures=figures,
        rows=[
            FitRow(name_at(found.ranges, point), each is check, each.sums.games, key, **row)
            for point, each in [(found.answer, check), *trials.items()]
            for key, row in _figures(each).items()
        ],
    )


def headline(found: Outcome) -> str:
    answer, words, check = name_at(found.ranges, found.answer), found.target.words, found.check
    if check.status == "reached":
        return f"Reached: with {answer}, {words}."
    if check.status == "undecided":
        return f"Not confirmed: {answer} came nearest, but these games cannot tell whether {words}."
    if not found.is_out_of_reach:
        return f"Not reached: {answer} came nearest in the search, but fresh games do not bear out that {words}."
    if len(found.ranges) == 1:
        return f"Not reached: there is no value in the range with which {words}. The nearest is {answer}."
    return f"Not reached: there are no values in these ranges with which {words}. The nearest are {answer}."


def _verdict(found: Outcome) -> Iterator[str]:
    check = found.check
    yield headline(found)
    if check.sums.games:
        which = "The figure furthest off" if len(check.goals) > 1 else "The figure"
        yield f"{which}, in {quantity(check.sums.games, 'fresh game')}: {_told(check, check.furthest)}."
    if idle := [e.path for e, effect in zip(found.ranges, found.effects, strict=True) if not effect.is_clear]:
        so = ", so other values may do as well" if check.status == "reached" else ""
        yield f"No effect of {listed(idle)} on the target was detected in the first scan of its range{so}."
    if check.status != "reached":
        # The scan alone can miss an effect that has then drawn the search away from the present value.
        numbers = zip(found.ranges, found.answer, found.effects, strict=True)
        moving = [(e, at) for e, at, effect in numbers if effect.is_clear or e.present not in (None, at)]
        if ends := [e.path for e, at in moving if at in (e.values[0], e.values[-1])]:
            yield f"The answer lies at the end of the range for {listed(ends)}. Try a wider one."
        if check.status == "undecided":
            yield f"About {needed:,} games would tell." if (needed := check.games_needed) else "More games would tell."
        elif not check.furthest.steers and all(check.is_met(goal) for goal in check.goals if goal.steers):
            yield f"The search goes by points, which are even. To go by wins, aim at {_as_target(check.furthest)}."
        elif not found.is_out_of_reach:
            yield "Other values are not ruled out, and more games may find them."


def _as_target(goal: Goal) -> str:
    return f"{goal.key}={goal.value:.0%}"


def _owner(found: Outcome) -> Iterator[str]:
    if builder := found.target.builder:
        yield f"This is for an owner who plays in the {builder} style, which makes more of it than the usual owner."
    elif found.target.owner:
        yield "Its owner also tried each style of play, and none made detectably more of it."


def _told(check: Check, goal: Goal) -> str:
    mean, interval = _cells(goal, check.figure(goal))
    return f"{goal.name} is {mean} ({interval}), and should be {_wanted(check, goal)}"


def _wanted(check: Check, goal: Goal) -> str:
    return f"{goal.shown(goal.value)} ± {goal.shown(goal.tolerance(check.sums)).lstrip('+')}"


def _cells(goal: Goal, figure: Estimate, signed: bool = False) -> list[str]:
    interval = " to ".join(goal.shown(end, signed) for end in figure.ends)
    return [goal.shown(figure.mean, signed), interval or "too few games"]


def _opinion(found: Outcome) -> Iterator[str]:
    if found.opinion:
        style, check = found.opinion
        yield (
            f"Second opinion: with the {style} style, the answer {OUTCOMES[_HELD[check.status]]}. "
            f"In {quantity(check.sums.games, 'game')}: {_told(check, check.furthest)}."
        )


def _opinion_json(style: str, check: Check) -> Json:
    return {"bot": style, "games": check.sums.games, "held": _HELD[check.status], "metrics": _figures(check)}


def _figures(check: Check) -> Json:
    return {
        goal.key: {"name": goal.name, "goal": rounded(goal.value), "within": rounded(goal.tolerance(check.sums))}
        | bounds(check.figure(goal))
        for goal in (check.goals if check.sums.games else ())
    }


def _reported(found: Outcome) -> list[Goal]:
    check, moved = found.check, [effect.goal for effect in found.effects if effect.is_clear]
    furthest = check.furthest if check.sums.games and check.status != "reached" else None
    return [goal for goal in check.goals if not goal.is_minor or goal in moved or goal is furthest]


def _check_table(found: Outcome) -> ReportTable:
    check, goals = found.check, _reported(found)
    charts = []
    for share, title in ((False, "Against the goal"), (True, "Shares, against the goal")):
        if alike := [goal for goal in goals if goal.share == share]:
            points = [ChartPoint(goal.name, check.figure(goal), check.is_missed(goal)) for goal in alike]
            charts.append(Intervals(title, points, share, alike[0].value))
    return ReportTable(
        "The answer in fresh games",
        ["Figure", "Mean", INTERVAL, "Goal"],
        [[goal.name, *_cells(goal, check.figure(goal)), _wanted(check, goal)] for goal in goals],
        charts=charts,
        marked=frozenset(row for row, goal in enumerate(goals) if check.is_missed(goal)),
    )


def _numbers_table(found: Outcome) -> ReportTable:
    rows = []
    for each, value, effect in zip(found.ranges, found.answer, found.effects, strict=True):
        moves = [effect.goal.name, _cells(effect.goal, effect.change, signed=True)[0]]
        now = "" if each.present is None else str(each.present)
        rows.append([each.path, each.span, now, str(value), *(moves if effect.is_clear else ["nothing detected", ""])])
    return ReportTable("The numbers", ["Number", "Range", "Now", "Answer", "It moves", "From end to end"], rows)


def _search_table(found: Outcome) -> ReportTable:
    moved = [effect.goal for effect in found.effects if effect.is_clear]
    goals = [goal for goal in _reported(found) if goal.steers]
    goals = [goal for goal in goals if goal in sorted(goals, key=lambda each: each not in moved)[:_FOLLOWED]]
    trials = {point: Check(goals, sums) for point, sums in sorted(found.tried.items())}
    labels = {point: ", ".join(map(str, point)) for point in trials}
    first, kind = found.effects[0].goal, WideCurve if len(found.ranges) == 1 else Intervals
    points = [ChartPoint(labels[point], each.figure(first), point == found.answer) for point, each in trials.items()]
    return ReportTable(
        "The search",
        ["Values", "Games", *(goal.name for goal in goals)],
        [
            [labels[point], f"{each.sums.games:,}", *(goal.shown(each.sums.mean(goal.key)) for goal in goals)]
            for point, each in trials.items()
        ],
        "Most rows rest on few games. The answer, which is marked, comes from a curve through all of them.",
        [kind(f"{first.name}, by {listed([each.path for each in found.ranges])}", points, first.share, first.value)],
        frozenset(row for row, point in enumerate(trials) if point == found.answer),
    )
