"""What a fit has found, and whether fresh games bear it out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from aoe3.lab.fitting.ranges import NumberRange, Point
from aoe3.lab.fitting.targets import Goal, Target
from aoe3.lab.statistics import RISK, Estimate, Sums

# A check is repeated while it is undecided or points to a better answer, up to this many times in all.
LOOKS = 3

Status = Literal["reached", "missed", "undecided"]


@dataclass
class Check:
    """The goals' figures in games that the search has not seen."""

    goals: Sequence[Goal]
    sums: Sums = field(default_factory=Sums)

    def figure(self, goal: Goal, risk: float = RISK) -> Estimate:
        return self.sums.share(goal.key, risk) if goal.share else self.sums.count(goal.key, risk)

    def miss(self, goal: Goal) -> float:
        """In tolerances."""
        return abs(self.sums.mean(goal.key) - goal.value) / goal.tolerance(self.sums)

    def is_missed(self, goal: Goal) -> bool:
        """Luck would set one of many figures apart, at one of the looks. So they share the risk."""
        return self.miss(goal) > 1 and self.figure(goal, RISK / len(self.goals) / LOOKS).excludes(goal.value)

    def is_met(self, goal: Goal) -> bool:
        ends = self.figure(goal).ends
        return bool(ends) and self.miss(goal) <= 1 and ends[1] - ends[0] <= 2 * goal.tolerance(self.sums)

    @property
    def is_exact(self) -> bool:
        """Whether these games leave no sign that other values would do better."""
        steering = [goal for goal in self.goals if goal.steers]
        is_off = any(self.figure(goal, RISK / len(steering)).excludes(goal.value) for goal in steering)
        return self.status == "reached" and not is_off

    @property
    def games_needed(self) -> int | None:
        """About how many would make each interval narrow enough. None if they are, or there are none."""
        ends = [(self.figure(goal).ends, goal) for goal in self.goals if goal.steers and self.sums.games > 1]
        excess = max(((high - low) / 2 / goal.tolerance(self.sums) for (low, high), goal in ends), default=0)
        return 100 * math.ceil(1.2 * self.sums.games * excess**2 / 100) if excess > 1 else None

    @property
    def furthest(self) -> Goal:
        """The one to name: a clear miss if there is any."""
        return max(self.goals, key=lambda goal: (self.is_missed(goal), goal.steers, self.miss(goal)))

    @property
    def status(self) -> Status:
        if self.sums.games < 2:
            return "undecided"
        if any(map(self.is_missed, self.goals)):
            return "missed"
        return "reached" if all(self.is_met(goal) for goal in self.goals if goal.steers) else "undecided"


@dataclass(frozen=True)
class Effect:
    """How far a number moves the figure that it moves most clearly, from one end of its range to the other."""

    goal: Goal
    change: Estimate

    @property
    def is_clear(self) -> bool:
        return self.change.excludes(0)


@dataclass(frozen=True)
class Outcome:
    """It `is_out_of_reach` if the trials rule out all other values too. `opinion` is a style, and its check."""

    ranges: Sequence[NumberRange]
    target: Target
    answer: Point
    tried: dict[Point, Sums]
    effects: Sequence[Effect]
    check: Check
    is_out_of_reach: bool = False
    opinion: tuple[str, Check] | None = None
