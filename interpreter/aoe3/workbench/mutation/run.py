"""Tries each mutant against the scenarios that could notice it, on all cores."""

import pickle
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from aoe3.common.source import SourceFile
from aoe3.engine.game import build_rules
from aoe3.engine.inspect import inspect
from aoe3.lab.runs import RunProgress
from aoe3.lab.workers import local_workers
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.gherkin.feature_files import Scenario
from aoe3.scenarios.run_options import RunOptions
from aoe3.workbench.mutation.baseline import Baseline
from aoe3.workbench.mutation.mutants import Mutant, mutants_of
from aoe3.workbench.mutation.trial import Suite, Trial, Verdict, judge

# Fewer mutants than this are done before a worker process has started.
_WORTH_WORKERS = 20


@dataclass
class MutationRun:
    """What has been found so far, so a run that is interrupted can still be reported."""

    selection: Selection
    mutants: Sequence[Mutant]
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    survivors: list[Trial] = field(default_factory=list)
    scenarios: int = 0

    @property
    def harmless(self) -> list[Mutant]:
        return [mutant for mutant in self.mutants if mutant.harmless]

    @property
    def noticed(self) -> int:
        return self.verdicts.total() - self.verdicts["survived"]

    @property
    def untried(self) -> int:
        return len(self.mutants) - len(self.harmless) - self.verdicts.total()

    def play(self, scenarios: Iterable[tuple[Scenario, RunOptions]], jobs: int | None, progress: RunProgress) -> None:
        """The scenarios must pass under the unchanged rules."""
        baseline = Baseline(scenarios)
        self.scenarios = len(baseline.cases)
        trials = [Trial(mutant, baseline.cases_for(mutant)) for mutant in self.mutants if not mutant.harmless]
        work = partial(judge, pickle.dumps(Suite(self.selection.recipe(), baseline.cases)))
        progress("Mutating", 0, len(trials))
        with local_workers(jobs or (1 if len(trials) < _WORTH_WORKERS else None)) as workers:
            # A mutant that kills its worker has run away with the memory.
            for trial, verdict in zip(trials, workers.map(work, trials, lost=lambda trial: "cut off"), strict=True):
                self.verdicts[verdict] += 1
                if verdict == "survived":
                    self.survivors.append(trial)
                progress("Mutating", self.verdicts.total(), len(trials))


def plan_mutation(selection: Selection) -> MutationRun:
    """For the variants that the selection names, or else for its base game."""
    recipe = selection.recipe()
    named = [each if isinstance(each, SourceFile) else selection.find_variant(each) for each in selection.variants]
    # A variant that another requires may be in the recipe under another spelling of its path.
    texts = {file.text for file in named}
    files = [file for file in recipe.variants if file.text in texts] or recipe.base
    return MutationRun(selection, mutants_of(inspect(build_rules(recipe)).source, set(files)))
