"""`aoe3 fit`: searches for values that reach a target, and checks the answer on fresh seeds."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from aoe3.common.faults import RulesError
from aoe3.common.outputs import write_result
from aoe3.engine.game import Rules
from aoe3.lab import second_opinion
from aoe3.lab.fairness.owner_style import SEEDS_USED
from aoe3.lab.fitting.answer_variant import variant_text
from aoe3.lab.fitting.budget import Budget, plan_budget
from aoe3.lab.fitting.fit_report import FitRow, fit_report, headline
from aoe3.lab.fitting.fitted_sides import FittedSides
from aoe3.lab.fitting.outcome import Check, Effect, Outcome
from aoe3.lab.fitting.ranges import NumberRange, Point, rules_at
from aoe3.lab.fitting.response import Trials
from aoe3.lab.fitting.search import STEPS, Search
from aoe3.lab.fitting.targets import Goal, Target
from aoe3.lab.metrics import Measurements
from aoe3.lab.reports.report_parts import Report
from aoe3.lab.runs import Part, Run, rules_name
from aoe3.lab.sides import Side
from aoe3.lab.statistics import RISK, Pairs, Sums

# Numbers that show no effect stay as they are, unless others are expected to do better by this many tolerances.
_TO_LEAVE_THE_PRESENT = 2


def fit(
    run: Run, rules: Rules, ranges: Sequence[NumberRange], target: Target, asked: str, write: Path | None, is_told: bool
) -> Report[FitRow] | None:
    """None if not even the first scan has a finished seed. Unless it `is_told` its games, it may play fewer."""
    found = _Fit(run, rules, ranges, target, plan_budget(run, rules, ranges, target, is_told)).outcome()
    run.finish()
    if found is None:
        return None
    written = None
    if write and not run.cut_short:
        try:
            write_result(write, variant_text(write, rules_at(rules, ranges, found.answer), headline(found)))
            written = write.as_posix()
        except RulesError as error:
            run.unwritten = error.faults
    report = fit_report(run, rules_name(rules), asked, found, written)
    if write and run.cut_short:
        report.warnings.append(f"{write.as_posix()} was not written, as the fit was not finished.")
    return report


class _Fit:
    def __init__(self, run: Run, rules: Rules, ranges: Sequence[NumberRange], target: Target, budget: Budget) -> None:
        self._run, self._rules, self._ranges, self._budget = run, rules, ranges, budget
        self._sides = FittedSides(run, rules, ranges, target.rests_on_choices)
        self._target = target.in_best_hands(run, self._sides.base, budget.owners) if budget.owners else target
        self._steering = [goal for goal in target.goals if goal.steers]
        self._search = Search(ranges, [goal.value for goal in self._steering])
        self._tried: dict[Point, Sums] = {}
        self._slopes = Pairs()
        self._seeds_used = SEEDS_USED * budget.owners

    def outcome(self) -> Outcome | None:
        self._explore()
        if not self._tried:
            return None
        effects = [self._effect(number) for number in range(len(self._ranges))]
        found = self._proposal(effects)
        with suppress(KeyboardInterrupt):  # while the bots learn. The run is then cut short
            for looks_left in reversed(range(self._budget.looks)):
                if self._run.cut_short:
                    break
                side = self._check(found)
                if found.check.is_exact or not looks_left or self._run.cut_short:
                    break
                if (better := self._proposal(effects)).answer != found.answer:
                    found = better
                elif found.check.status != "undecided":
                    break
            if found.check.status == "reached":
                return self._with_opinion(found, side, looks_left)
        return replace(found, is_out_of_reach=found.check.status == "missed" and self._search.rules_out_all())

    def _proposal(self, effects: Sequence[Effect]) -> Outcome:
        answer = self._search.best()
        # With no sign that the numbers matter, a change would be one that luck has chosen.
        present = tuple(e.present for e in self._ranges if e.present is not None and e.present in e.values)
        if len(present) == len(answer) and not any(effect.is_clear for effect in effects):
            answer = present if self._miss(present) < self._miss(answer) + _TO_LEAVE_THE_PRESENT else answer
        return Outcome(self._ranges, self._target, answer, self._tried, effects, Check(self._target.goals))

    def _explore(self) -> None:
        search = self._search
        for step, (points, trials, seeds) in enumerate(search.steps(self._budget.search), 1):
            sides, part = (
                [self._sides.rough(point) for point in points],
                Part(seeds, f"Searching, step {step} of {STEPS}"),
            )
            self._play(sides, part, self._taker(points, trials, is_scan=step == 1))
            if self._tried:
                most_played = max(self._tried.values(), key=lambda sums: sums.games)
                search.tolerances = [goal.tolerance(most_played) for goal in self._steering]

    def _taker(self, points: Sequence[Point], trials: Trials, is_scan: bool) -> Callable[[list[Measurements]], None]:
        # Its rows turn one seed's figures into the slope of a plane through them, along each range.
        slopes = np.linalg.pinv(trials.places - trials.places.mean(0))

        def take(found: list[Measurements]) -> None:
            figures = [[each[goal.key] for goal in self._steering] for each in found]
            trials.add(figures)
            for point, each in zip(points, found, strict=True):
                self._tried.setdefault(point, Sums()).add(each)
            if is_scan:
                own = np.ndenumerate((slopes @ figures).round(9))
                self._slopes.add({}, {_slope(n, self._steering[figure]): float(each) for (n, figure), each in own})

        return take

    def _effect(self, number: int) -> Effect:
        risk = RISK / len(self._ranges) / len(self._steering)
        effects = [Effect(goal, self._slopes.difference(_slope(number, goal), risk)) for goal in self._steering]
        return max(effects, key=lambda each: (each.is_clear, abs(each.change.mean)))

    def _miss(self, point: Point) -> float:
        return float(abs(self._search.misses([point])).max())

    def _check(self, found: Outcome) -> Side:
        """The search learns from these games too, in case that they point to a better answer."""
        side = self._sides.adapted(found.answer)
        trials = self._search.new_trials([found.answer])

        def take(games: list[Measurements]) -> None:
            found.check.sums.add(games[0])
            trials.add([[games[0][goal.key] for goal in self._steering]])

        self._play([side], Part(self._run.games, f"Checking {side.name}"), take)
        return side

    def _with_opinion(self, found: Outcome, side: Side, looks_left: int) -> Outcome:
        run, check = self._run, found.check
        styles = [style for style in second_opinion.other_styles(run, self._rules) if style != self._target.builder]
        if not styles:
            return found
        other, self._target = Check(check.goals), self._target.for_another_table()
        allowed = second_opinion.seeds_allowed(run, [side] * self._budget.sides)
        part = second_opinion.style_part(run, styles[0], min(allowed, self._budget.opinion(looks_left)), skip=0)
        self._play(second_opinion.styled_sides(run, [side], styles[0]), part, lambda games: other.sums.add(games[0]))
        return found if run.cut_short or not other.sums.games else replace(found, opinion=(styles[0], other))

    def _play(self, sides: Sequence[Side], part: Part, take: Callable[[list[Measurements]], None]) -> None:
        """On seeds that no earlier part has had. A seed counts only if all its games end."""
        played = [each for side in sides for each in self._target.sides(self._run, side)]
        size = self._budget.sides

        def read(seed: int, games: list[Measurements | None]) -> None:
            if len(ended := [game for game in games if game is not None]) == len(games):
                take([self._target.read(ended[first : first + size]) for first in range(0, len(ended), size)])

        self._run.play(played, read, replace(part, skip=self._seeds_used))
        self._seeds_used += part.games


def _slope(number: int, goal: Goal) -> str:
    return f"{number} {goal.key}"
