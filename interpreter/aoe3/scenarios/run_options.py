"""What the scenarios of a run share, and the rules that each of them is played under."""

import gc
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from aoe3.common.faults import RulesError
from aoe3.common.source import Location, SourceFile
from aoe3.engine.game import Rules, build_rules, compile_rules
from aoe3.engine.inspect import Probes
from aoe3.ruleset.plugin_code.discovery import find_named_plugin, plugin_name
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.recipe import Recipe
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.bundled import selection_under
from aoe3.scenarios.gherkin.feature_files import Scenario
from aoe3.scenarios.state.playthrough import RULES_CACHED
from aoe3.scenarios.steps.set_up_steps import SetUp, plugins_named

DEFAULT_SEED = 1

_scenario_rules = lru_cache(maxsize=RULES_CACHED)(compile_rules)


class Excluded(Exception):
    """A scenario's own variants cannot be played together with those of the command line."""


@dataclass(frozen=True)
class RunOptions:
    """`selection` lies under every scenario. A plugin of it that is in `on_request` is on only where it is named."""

    selection: Selection = field(default_factory=Selection)
    seed: int = DEFAULT_SEED
    explain: bool = False
    probes: Probes | None = None
    on_request: frozenset[str] = frozenset()
    rulings: bool = False
    _recipes: dict[Selection, Recipe] = field(default_factory=dict)

    def for_file(self, scenarios: Sequence[Scenario]) -> Self:
        """A file that names a plugin in one scenario can show the ruling without it in another."""
        on_request = frozenset(map(_spelling, plugins_named(scenarios)))
        return replace(self, selection=selection_under(scenarios, self.selection), on_request=on_request)

    def rules_for(self, set_up: SetUp) -> Rules:
        """The run's rules with a scenario's own on top. Raises `Excluded` if only the two together are at fault."""
        under = self.selection
        given = under.plugin_sources()
        by_name = {_spelling(each.name): each for each in given}
        variants = tuple(self.variant(name, step.location) for step, name in set_up.variants)
        plugins = [each for each in given if _spelling(each.name) not in self.on_request]
        for step, name in set_up.plugins:
            spelt = name if "." in name else name.casefold()
            plugins.append(by_name.get(_spelling(name)) or find_named_plugin(spelt, step.location))
        house_rules = [file for _, file in set_up.variants if isinstance(file, SourceFile)]
        settings = [each for each in under.settings if not _is_overruled(each, house_rules)]
        settings += [setting for _, setting in set_up.settings]
        chosen = replace(under.plus(variants), plugins=tuple(plugins), settings=tuple(settings))
        # Only the texts are kept here, as the rules are far larger.
        if chosen not in self._recipes:
            try:
                self._recipes[chosen] = chosen.recipe()
            except RulesError as error:
                # Each of these raises if its half is at fault alone.
                under.recipe()
                replace(chosen, variants=variants).recipe()
                raise Excluded(error.faults[0].message) from None
            if len(self._recipes) % RULES_CACHED == 0:
                gc.collect()  # dropped rules are full of cycles, which Python by itself frees too seldom
        build = _scenario_rules if set_up.variants or set_up.settings else build_rules
        return build(self._recipes[chosen], self.probes)

    def alone_allows(self, set_up: SetUp, players: int) -> bool:
        """Whether so many could play a scenario, were it not for the `for_players` of the run's variants."""
        limiting = [file for file in self.selection.recipe().variants if _limits_players(file)]
        if not limiting:
            return False
        alone = replace(self, selection=replace(self.selection, variants=(), settings=()), probes=None)
        try:
            return players in alone.rules_for(set_up).player_counts
        except (RulesError, Excluded):
            return False

    def variant(self, name: str | SourceFile, at: Location) -> SourceFile:
        """The one that a step names."""
        if isinstance(name, SourceFile):
            return name
        named = self.selection.named_variants()
        as_id = "-".join(name.lower().replace("_", " ").split())
        if name not in named:
            as_path = name[:250].replace("\\", "/")
            name = as_id if as_id in named and not self.selection.own_file(as_path, as_id, at) else as_path
        return self.selection.find_variant(name, at)


def _limits_players(variant: SourceFile) -> bool:
    return "for_players" in read_document(variant, "variant").root


def _is_overruled(setting: str, house_rules: list[SourceFile]) -> bool:
    """Settings apply after all variants, so one from the command line must give way to a scenario's house rules."""
    path = tuple(setting.partition("=")[0].strip().split("."))
    return any(read_document(file, "variant").root.find(path) for file in house_rules)


def _spelling(plugin: str) -> str:
    return plugin_name(plugin.removesuffix(".py")).casefold()
