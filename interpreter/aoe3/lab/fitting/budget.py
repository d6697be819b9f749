"""How many games each part of a fit plays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from aoe3.bots.changes import changed_between
from aoe3.engine.game import Rules
from aoe3.lab import second_opinion
from aoe3.lab.cost import announce_cost, practice_as_games, uses_network
from aoe3.lab.fairness.owner_style import MOST_GAMES_A_SEED
from aoe3.lab.fitting.outcome import LOOKS
from aoe3.lab.fitting.ranges import NumberRange, rules_at_ends
from aoe3.lab.fitting.targets import Target
from aoe3.lab.runs import Run

# The search plays this many times the games of one check, and for each further number this many more.
_SEARCH_GAMES, _PER_NUMBER = 3, 1.5
# The styles try a tile with this part of the seeds that `worth` would give them.
_OWNER_SHARE = 1 / 4
# Unless it is told, a fit of one number by bots with a network takes no longer than so many games, practice included.
_ALLOWANCE = 1500
_MOST_SEEDS, _ROUNDED_TO = 280, 20


@dataclass(frozen=True)
class Budget:
    """`seeds` are those of one check, of which there are `looks` at most. Each seed is played on `sides`."""

    seeds: int
    looks: int
    sides: int
    numbers: int
    tries_owners: bool

    @property
    def search(self) -> int:
        """Seeds times points."""
        return int(self.seeds * (_SEARCH_GAMES + _PER_NUMBER * (self.numbers - 1)) / self.sides)

    @property
    def owners(self) -> int:
        return int(_OWNER_SHARE * self.seeds) if self.tries_owners else 0

    def opinion(self, looks_left: int) -> int:
        """The most seeds for a second opinion. It may have those of a check that was not needed."""
        return self.seeds if looks_left else int(second_opinion.SHARE * self.seeds)

    @property
    def games(self) -> float:
        """At most, without practice."""
        seeds = self.search + self.looks * self.seeds + self.opinion(looks_left=0)
        return self.sides * seeds + MOST_GAMES_A_SEED * self.owners


def plan_budget(run: Run, rules: Rules, ranges: Sequence[NumberRange], target: Target, is_told: bool) -> Budget:
    """Sets the run's games unless it `is_told` them, and says what it will cost."""
    changed = max(rules_at_ends(rules, ranges), key=lambda end: len(changed_between(rules, end)))

    def practised(budget: Budget) -> list[Rules]:
        return [rules, *[changed] * (budget.looks + target.rests_on_choices * (budget.numbers + 1))]

    budget = Budget(run.games, LOOKS, target.sides_a_seed, len(ranges), bool(target.owner_styles(run, rules)))
    if not is_told and uses_network(run, rules):
        # One check that can tell is better than several that cannot.
        all_seeds, all_looks = range(_MOST_SEEDS, 0, -_ROUNDED_TO), range(LOOKS, 0, -1)
        choices = [replace(budget, seeds=seeds, looks=looks, numbers=1) for seeds in all_seeds for looks in all_looks]
        fitting = (each for each in choices if each.games + practice_as_games(run, practised(each)) <= _ALLOWANCE)
        budget = replace(next(fitting, choices[-1]), numbers=len(ranges))
    run.games = budget.seeds
    announce_cost(run, practised(budget), budget.games / run.games, at_most=True)
    return budget
