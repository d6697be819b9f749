"""What it means for rules to be checked, for `aoe3 check` and the page alike."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from aoe3.bots.advice import check_advice
from aoe3.bots.styles import check_styles
from aoe3.common.check_cache import CachedPass
from aoe3.common.faults import Fault, RulesError
from aoe3.common.files import yaml_files
from aoe3.common.folders import shipped
from aoe3.engine.game import Rules, build_rules
from aoe3.engine.inspect import Probes, inspect
from aoe3.ruleset.selection import Selection
from aoe3.views.hints import check_hints
from aoe3.workbench.trials.own_lines import OwnLines, is_edited_variant
from aoe3.workbench.trials.series import Series


@dataclass
class CheckResult:
    """`games` counts the random games begun, and `trials` the steered ones. `met_in_play` are their findings."""

    selection: Selection
    findings: list[Fault] = field(default_factory=list)
    games: int = 0
    trials: int = 0
    met_in_play: list[Fault] = field(default_factory=list)

    @property
    def is_fine(self) -> bool:
        return all(finding.severity != "fault" for finding in self.findings)


def findings_in(rules: Rules) -> list[Fault]:
    """The warnings from loading, and all that is wrong in what loading skips: steps, advice, styles and hints.

    Raises `RulesError` for a text whose formula fails, as such rules cannot be shown.
    """
    inspect(rules).check_texts()
    return [*rules.warnings, *_step_findings(rules), *check_advice(rules), *check_styles(rules), *check_hints(rules)]


def _step_findings(rules: Rules) -> list[Fault]:
    """Building the steps is slow, so it is skipped where it can find nothing."""
    source = inspect(rules).source
    later = source.layers.later
    if later and not source.plugins and not any("steps" in document.root for document in later):
        return []
    cached = CachedPass("steps", *(document.file.text for document in source.layers.documents))
    if cached.passed_before and not source.plugins:
        return []
    from aoe3.scenarios.step_checks import check_steps  # as slow to import as to run

    findings = check_steps(rules)
    if not findings:
        cached.passes()
    return findings


def check_selection(selection: Selection, games: int) -> Iterator[CheckResult]:
    """Load, check and play the rules. A bare base game that passes has each variant checked too."""
    yield (result := _check(selection, games))
    # A user's own changes need not suit the base game's variants.
    if not result.is_fine or selection.variants or selection.plugins or selection.settings:
        return
    for path in yaml_files((selection.folder or shipped("rules")) / "variants"):
        yield _check_unless_cached(selection.plus_named([path.stem]), min(games, 1))


def _check(selection: Selection, games: int, with_trials: bool = True) -> CheckResult:
    result = CheckResult(selection)
    try:
        recipe = selection.recipe()
        own = OwnLines(recipe)
        probes = Probes(only=own)
        rules = build_rules(recipe, probes)
        result.findings += findings_in(rules)
        if games and result.is_fine:
            series = Series(rules, own, probes)
            if series.play_random_games(games) and with_trials:
                series.play_trials(result.findings)
            result.games, result.trials, result.met_in_play = series.games, series.trials, series.findings
            result.findings += series.findings
    except RulesError as error:
        result.findings += error.faults
    return result


def _check_unless_cached(selection: Selection, games: int) -> CheckResult:
    """The same files give the same findings and games, so a clean pass holds until one of them changes."""
    try:
        recipe = selection.recipe()
    except RulesError as error:
        return CheckResult(selection, list(error.faults))
    cached = CachedPass(f"{games} games", *(file.text for file in (*recipe.base, *recipe.variants)))
    if cached.passed_before:
        return CheckResult(selection, games=games)
    # The variants that come with aoe3 have had their trials.
    result = _check(selection, games, with_trials=any(map(is_edited_variant, recipe.variants)))
    if not (result.findings or recipe.plugins):
        cached.passes()
    return result
