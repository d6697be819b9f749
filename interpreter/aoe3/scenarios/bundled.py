"""The variants that a feature file names, and the rules under which the scenarios of a bundle run."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from aoe3.ruleset.bundle import file_in, is_bundled, scenarios_in
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.reading.nodes import Scalar
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.gherkin.feature_files import Scenario
from aoe3.scenarios.steps.set_up_steps import variant_steps


def variants_named(scenarios: Iterable[Scenario]) -> list[Scalar]:
    """Each as it is written, in a step or in what a step's house rules require."""
    found: list[Scalar] = []
    for step, variant in variant_steps(scenarios):
        if isinstance(variant, str):
            found.append(Scalar(variant, step.location))
        else:
            found += read_document(variant, "variant").root.scalars("requires")
    return found


def bundled_scenarios(selection: Selection) -> list[Path]:
    """The feature files of the bundles among the selection's variants."""
    return [path for each in selection.variants if isinstance(each, str) for path in scenarios_in(Path(each))]


def selection_under(scenarios: Sequence[Scenario], selection: Selection) -> Selection:
    """What lies under the scenarios of one file.

    A bundle's file that names one of the bundle's variants says itself where it wants which. Under any other file of
    the bundle lies the bundle's variant.
    """
    path = scenarios[0].location.file.path if scenarios else None
    if path is None or not is_bundled(path):
        return selection
    bundle = path.parent
    is_it = [isinstance(each, str) and Path(each).resolve() == bundle.resolve() for each in selection.variants]
    if not any(file_in(bundle, name.text) for name in variants_named(scenarios)):
        return selection if any(is_it) else replace(selection, variants=(str(bundle), *selection.variants))
    # A variant that is named after the bundle is meant to change it, so then it must stay beneath.
    return replace(selection, variants=selection.variants[:-1]) if is_it and is_it[-1] else selection
