"""An open feature file, with the rules that each of its scenarios asks for."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from aoe3.common.faults import Fault, RulesError
from aoe3.common.source import Location, SourceFile
from aoe3.engine.game import build_rules
from aoe3.ruleset.recipe import Recipe
from aoe3.scenarios.gherkin.feature_files import Scenario, ScenarioStep, read_scenarios
from aoe3.scenarios.run_options import Excluded, RunOptions
from aoe3.scenarios.runner import ScenarioRunner
from aoe3.scenarios.steps.phrasebook import Phrasebook, phrasebook
from aoe3.scenarios.steps.set_up_steps import SetUp, rule_steps
from aoe3.workbench.editing.feature_files.lines import Line, Lines, lines_of
from aoe3.workbench.editing.overlay import Overlay, doubted, withheld_note
from aoe3.workbench.editing.rule_files.rule_file import RuleFile


@dataclass(frozen=True)
class FeatureFile:
    source: SourceFile
    under: Overlay

    @property
    def lines(self) -> Lines:
        return lines_of(self.source.text)

    def faults(self) -> list[Fault]:
        """What `aoe3 test` finds before it plays the first step."""
        faults: list[Fault] = []
        scenarios: list[Scenario] = []
        try:
            scenarios = read_scenarios(self.source)
        except RulesError as error:
            faults += error.faults
            # A scenario has no Then for most of the time that it is being typed.
            with suppress(RulesError):
                scenarios = read_scenarios(self.source, need_then=False)
        options = self._options.for_file(scenarios)
        return faults + [fault for scenario in scenarios for fault in self._faults_in(scenario, options)]

    def _faults_in(self, scenario: Scenario, options: RunOptions) -> Iterator[Fault]:
        notes = [withheld_note(name, step.location) for step, name in self._withheld(scenario)]
        scenario = self._without_plugins(scenario)
        with suppress(RulesError):
            for step, name in set_up_of(scenario).variants:
                recipe = self.under.plus([options.variant(name, step.location)]).recipe()
                notes += [withheld_note(plugin.text, step.location) for plugin in self.under.withheld_from(recipe)]
        with suppress(RulesError):
            notes += [withheld_note(plugin.text, None) for plugin in self.under.withheld_from(self._recipe)]
        yield from notes
        try:
            yield from ScenarioRunner(scenario, options).warnings if scenario.steps else ()
        except RulesError as error:
            yield from map(doubted, error.faults) if notes else error.faults
        except Excluded as reason:
            yield Fault(scenario.location, f"this scenario would be skipped: {reason}", severity="note")

    def scenario_of(self, steps: list[Line]) -> Scenario:
        """These steps as a scenario, without those that would turn a plugin on."""
        made = tuple(map(self.step, steps))
        return self._without_plugins(Scenario("", Location(self.source), self.lines.language, frozenset(), made, ()))

    def set_up_by(self, line: Line) -> SetUp:
        """What one step says of the rules."""
        return set_up_of(replace(self.scenario_of([]), steps=(self.step(line),)))

    def variant_named_by(self, line: Line) -> SourceFile | None:
        with suppress(RulesError):
            return next(
                (each for each in self._variants(self.scenario_of([line])) if each.path != self.source.path), None
            )
        return None

    def step(self, line: Line) -> ScenarioStep:
        doc_string = self._doc_string(line)
        return ScenarioStep(line.keyword, line.written, line.text, self.source.whole_line(line.number + 1), doc_string)

    def book_at(self, number: int) -> Phrasebook | None:
        """The steps and names of a line's scenario. If its own rules do not load, those beneath them serve."""
        steps = self.lines.steps_around(number)
        for chosen in (steps, [line for line in steps if line.number != number], []):
            with suppress(RulesError, Excluded):
                return phrasebook(self._options.rules_for(set_up_of(self.scenario_of(chosen))))
        with suppress(RulesError):
            return phrasebook(build_rules(replace(self.under, variants=(), unsaved=()).recipe()))
        return None

    def played_up_to(self, number: int) -> ScenarioRunner | None:
        """None if a step above this line fails. Thens are passed over."""
        steps = [line for line in self.lines.steps_around(number) if line.number < number and line.keyword != "then"]
        with suppress(RulesError, Excluded):
            if (scenario := self.scenario_of(steps)).steps:
                runner = ScenarioRunner(scenario, self._options)
                runner.finish()
                return runner
        return None

    def house_rules_at(self, number: int) -> RuleFile | None:
        """The doc string in which a line stands, as a variant whose lines and columns are those of this file."""
        if self.lines.all[number].role != "doc":
            return None
        steps = [line for line in self.lines.steps_around(number) if line.number < number]
        if not steps or not (source := self._doc_string(steps[-1])):
            return None
        under = self.under
        with suppress(RulesError):
            under = under.plus(self._variants(self.scenario_of(steps[:-1])))
        return RuleFile(source, under, language=self.lines.language)

    @cached_property
    def _options(self) -> RunOptions:
        return RunOptions(self.under)

    @cached_property
    def _recipe(self) -> Recipe:
        return self.under.recipe()

    def _doc_string(self, step: Line) -> SourceFile | None:
        if not (inside := self.lines.doc_string_under(step)):
            return None
        first, last = inside[0].number, inside[-1].number
        return replace(self.source, text="\n" * first + "\n".join(self.source.lines[first : last + 1]) + "\n")

    def _variants(self, scenario: Scenario) -> list[SourceFile]:
        return [self._options.variant(name, step.location) for step, name in set_up_of(scenario).variants]

    def _withheld(self, scenario: Scenario) -> list[tuple[ScenarioStep, str]]:
        return [(step, name) for step, name in set_up_of(scenario).plugins if not self.under.runs(name)]

    def _without_plugins(self, scenario: Scenario) -> Scenario:
        withheld = [step for step, _ in self._withheld(scenario)]
        return replace(scenario, steps=tuple(step for step in scenario.steps if step not in withheld))


def set_up_of(scenario: Scenario) -> SetUp:
    """What the sound ones among a scenario's steps say of its rules."""
    set_up = SetUp(ScenarioStep("given", "", "", scenario.location))
    for step, match in rule_steps(scenario):
        set_up.step = step
        with suppress(RulesError):
            match.definition.does["given"](set_up, **match.slots)
    return set_up
