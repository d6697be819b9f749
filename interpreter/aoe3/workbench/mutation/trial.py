"""What a worker does: plays scenarios under one mutant, until one of them fails."""

import gc
import pickle
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple, cast

from aoe3.common.faults import RulesError
from aoe3.engine.game import Rules
from aoe3.ruleset.recipe import Recipe
from aoe3.scenarios.run_options import RunOptions
from aoe3.scenarios.runner import ScenarioRunner
from aoe3.scenarios.state.playthrough import opening
from aoe3.scenarios.steps.phrasebook import phrasebook
from aoe3.workbench.mutation.baseline import Case
from aoe3.workbench.mutation.mutants import Mutant
from aoe3.workbench.mutation.watchdog import CutOff, watchdog

# A scenario is taken to loop once it has used this many seconds, and this many times what it used unchanged.
GRACE_SECONDS = 3.0
SLOWER = 10

Verdict = Literal["failed", "cut off", "unloadable", "survived"]


class Suite(NamedTuple):
    """`recipe` is that of the command line."""

    recipe: Recipe
    cases: Sequence[Case]


class Trial(NamedTuple):
    mutant: Mutant
    cases: Sequence[int]


def judge(pickled_suite: bytes, trial: Trial) -> Verdict:
    suite = _unpickled(pickled_suite)
    try:
        return _play(trial.mutant, suite.recipe, [suite.cases[number] for number in trial.cases])
    except CutOff:
        return "cut off"
    except RulesError:
        return "unloadable"


def _play(mutant: Mutant, usual: Recipe, cases: list[Case]) -> Verdict:
    if not cases:
        mutant.compile(usual)
    for recipe, group in groupby(cases, lambda case: case.recipe):
        _free_earlier_rules()
        if not _all_pass(group, mutant.compile(recipe)):
            return "failed"
    return "survived"


def _all_pass(cases: Iterable[Case], rules: Rules) -> bool:
    with watchdog() as grant:
        for case in cases:
            grant(GRACE_SECONDS + SLOWER * case.seconds)
            try:
                ScenarioRunner(case.scenario, RunOptions(seed=case.seed), rules).finish()
            except Exception:  # `aoe3 test` fails a scenario for any error
                return False
    return True


def _free_earlier_rules() -> None:
    """Rules are full of cycles. Once they count as old, Python frees them seldom and slowly."""
    opening.cache_clear()
    phrasebook.cache_clear()
    gc.collect(generation=1)


@lru_cache(maxsize=1)
def _unpickled(suite: bytes) -> Suite:
    """The suite comes with every trial. As bytes it costs next to nothing after the first."""
    return cast(Suite, pickle.loads(suite))
