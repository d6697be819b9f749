"""What `aoe3 check` says about the steps that rule files and plugins define."""

from collections.abc import Iterator

from aoe3.common.faults import Fault, RulesError
from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect
from aoe3.ruleset.reading.nodes import leaves
from aoe3.scenarios.matching.matcher import StepDefinition
from aoe3.scenarios.steps.phrasebook import Phrasebook, phrasebook


def check_steps(rules: Rules) -> list[Fault]:
    """Under a variant, the base game's steps are skipped: one that has lost its meaning fails only when used."""
    try:
        book = phrasebook(rules)
    except RulesError as error:
        return list(error.faults)
    layers = inspect(rules).source.layers
    found: list[Fault] = []
    for step in book.from_rule_files:
        if not layers.later or any(layers.layer_of(scalar.location) for _, scalar in leaves(step.node)):
            found += step.faults or list(_misfit_examples(book, step.definition)) or step.unread_slots()
    return found + [each for step in book.from_plugins for each in _misfit_examples(book, step)]


def _misfit_examples(book: Phrasebook, step: StepDefinition) -> Iterator[Fault]:
    for example in step.example.values():
        matching = [match.definition for match in book.matches(example)]
        rivals = [each for each in matching if each is not step and each.does.keys() & step.does]
        rivals = [each for each in rivals if each not in book.general]
        if step not in matching:
            hint = "Mend the example or the pattern."
            yield Fault(step.origin, f"the example `{example}` does not fit this step", hint, "warning")
        elif rivals:
            yield Fault(step.origin, f"the example `{example}` also fits another step", str(rivals[0]), "warning")
