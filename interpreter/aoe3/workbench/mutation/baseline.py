"""Plays the scenarios under the unchanged rules, to learn which of them can notice a mutant."""

import re
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from aoe3.common.source import SourceFile
from aoe3.engine.inspect import Probes, inspect
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.reading.nodes import leaves
from aoe3.ruleset.recipe import Recipe
from aoe3.scenarios.gherkin.feature_files import Scenario
from aoe3.scenarios.run_options import Excluded, RunOptions
from aoe3.scenarios.runner import ScenarioRunner
from aoe3.scenarios.state.playthrough import opening
from aoe3.scenarios.steps.phrasebook import phrasebook
from aoe3.workbench.mutation.mutants import Mutant

Line = tuple[SourceFile, int]


class Case(NamedTuple):
    """A scenario with all that another process needs to play it. `seconds` is the processor time that it took."""

    scenario: Scenario
    recipe: Recipe
    seed: int
    seconds: float


@dataclass(frozen=True)
class _Footprint:
    """`names` are the words of all the code that a scenario ran, and `words` those of the scenario itself."""

    lines: set[Line]
    names: set[str]
    words: set[str]


class Baseline:
    def __init__(self, scenarios: Iterable[tuple[Scenario, RunOptions]]) -> None:
        self.cases: list[Case] = []
        self._footprints: list[_Footprint] = []
        self._probes = Probes()
        self._names: dict[Line, set[str]] = {}
        self._read: set[Recipe] = set()
        for scenario, options in scenarios:
            with suppress(Excluded):
                self._play(scenario, replace(options, probes=self._probes))
        self._probed = {(point.location.file, point.location.line) for point in self._probes.known}
        # Each further recipe has to be compiled for each mutant, so the most usual goes first.
        ranks = Counter(case.recipe for case in self.cases).most_common()
        rank_of = {recipe: rank for rank, (recipe, _) in enumerate(ranks)}
        self._ranks = [rank_of[case.recipe] for case in self.cases]

    def cases_for(self, mutant: Mutant) -> list[int]:
        """The numbers of the cases that could notice it, the likeliest first."""
        topic = {word for key in mutant.path[1::2] for word in _words(key.replace("_", " "))}

        def promise(number: int) -> tuple[int, int, int]:
            footprint = self._footprints[number]
            return self._ranks[number], -len(topic & footprint.words), len(footprint.lines)

        return sorted((number for number in range(len(self.cases)) if self._can_notice(number, mutant)), key=promise)

    def _can_notice(self, number: int, mutant: Mutant) -> bool:
        """Coverage rules a case out only where it can see all that the mutant acts on."""
        footprint, name = self._footprints[number], mutant.path[-1].casefold()
        if mutant.runs_at:
            line = mutant.field.file, mutant.runs_at
            return line in footprint.lines or line not in self._probed
        # The engine itself reads the numbers of a table's rows, and a plugin can read any.
        if mutant.path[-2] == "numbers" and mutant.path[0] != "tables" and not self.cases[number].recipe.plugins:
            return name in footprint.names or name in footprint.words
        return True

    def _play(self, scenario: Scenario, options: RunOptions) -> None:
        opening.cache_clear()  # or set-up would count only for the first scenario
        self._probes.reached.clear()
        began = time.process_time()
        runner = ScenarioRunner(scenario, options)
        runner.finish()
        seconds = time.process_time() - began
        rules = runner.play.game.rules
        checked = inspect(rules).source
        self._read_names(checked)
        lines = {(point.location.file, point.location.line) for point in self._probes.reached}
        names = {name for line in lines for name in self._names.get(line, ())}
        used = {match.definition for _, match in runner.steps}
        for step in phrasebook(rules).from_rule_files:
            if step.definition in used or step.with_figures:
                names.update(word for _, field in leaves(step.node) for word in _words(field.text))
        words = _words(" ".join([scenario.name, *(step.text for step in scenario.steps)]))
        self.cases.append(Case(scenario, checked.recipe, options.seed, seconds))
        self._footprints.append(_Footprint(lines, names, words))

    def _read_names(self, rules: CheckedRules) -> None:
        """Each line of code stands for all the words of its field."""
        if rules.recipe in self._read:
            return
        self._read.add(rules.recipe)
        for field in rules.index.checked:
            first, words = field.snippet.locate(), _words(field.text)
            for line in range(first.line, first.line + field.text.count("\n") + 1):
                self._names.setdefault((first.file, line), set()).update(words)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
