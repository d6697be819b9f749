"""The Given steps that say which rules and players a scenario has. They act first, wherever they stand."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from aoe3.engine.probes import Probes
from aoe3.engine.rules import Rules, build_rules
from aoe3.engine.things import Thing
from aoe3.language.faults import RulesError, fault, suggest
from aoe3.language.source import SourceFile
from aoe3.ruleset.documents import read_document
from aoe3.ruleset.files import yaml_files
from aoe3.ruleset.nodes import Scalar
from aoe3.ruleset.plugin_sources import PluginSource, find_named_plugin, find_plugin
from aoe3.ruleset.recipe import PathLike, gather, named_variants, variant_id
from aoe3.scenarios.features import Scenario, Step
from aoe3.scenarios.patterns import Catalogue, Match, Matcher, itself
from aoe3.scenarios.play import Mismatch, Play
from aoe3.scenarios.slots import Reading
from aoe3.scenarios.words import words_of

RULE_STEPS, GAME_STEPS = Catalogue(), Catalogue()
DEFAULT_SEED = 1


class Excluded(Exception):
    """A scenario's own variants cannot be played together with those of the command line."""


@dataclass
class Premises:
    """What a scenario's own steps ask for. `step` is the one being read."""

    step: Step
    variants: list[tuple[Step, str | SourceFile]] = field(default_factory=list)
    plugins: list[tuple[Step, str]] = field(default_factory=list)
    settings: list[tuple[Step, str]] = field(default_factory=list)
    players: int | tuple[str, ...] | None = None
    set_up: bool = True
    seed: int | None = None


@GAME_STEPS.add(
    "a {number} player game / a game (for|with) {number} player[s]",
    "ein Spiel (mit|für) {number} (Spieler|Spielern|Personen) / ein {number}-(Spieler|Personen)-Spiel",
    "a 3-player game / ein Spiel mit 3 Spielern",
    given=itself,
)
def _game(premises: Premises, number: int) -> None:
    """The real set-up, with the turn order of the colours. A choice in set-up is declined."""
    premises.players, premises.set_up = number, True


@GAME_STEPS.add(
    "a {number} player game before (set-up|setup)",
    "ein (Spiel (mit|für) {number} (Spieler|Spielern|Personen)|{number}-Spieler-Spiel) vor dem (Aufbau|Spielaufbau)",
    "a 3-player game before set-up / ein Spiel mit 3 Spielern vor dem Aufbau",
    given=itself,
)
def _bare_game(premises: Premises, number: int) -> None:
    """For rules that act in set-up, which `play continues from Set-up` then runs."""
    premises.players, premises.set_up = number, False


@GAME_STEPS.add(
    "a game (with|for) {players}",
    "ein Spiel (mit|für) {players}",
    "a game with Red, Green and Orange / ein Spiel mit Rot, Grün und Orange",
    given=itself,
)
def _colours(premises: Premises, players: Iterable[Thing]) -> None:
    """The real set-up with these colours, in this turn order."""
    premises.players, premises.set_up = tuple(map(str, players)), True


@GAME_STEPS.add(
    "a game (with|for) {players} before (set-up|setup)",
    "ein Spiel (mit|für) {players} vor dem (Aufbau|Spielaufbau)",
    "a game with Red and Green before set-up / ein Spiel mit Rot und Grün vor dem Aufbau",
    given=itself,
)
def _bare_colours(premises: Premises, players: Iterable[Thing]) -> None:
    """These colours, before any rule has acted."""
    premises.players, premises.set_up = tuple(map(str, players)), False


@GAME_STEPS.add(
    "the seed [is] {text}", "der (Seed|Startwert) [ist] {text}", "the seed is 7 / der Startwert ist 7", given=itself
)
def _seed(premises: Premises, text: str) -> None:
    """Leaves chance to this seed, shuffled players included. Better fix the draws and rolls that matter."""
    try:
        premises.seed = int(text.removeprefix("is ").removeprefix("ist ")[:100])
    except ValueError:
        raise fault(None, f"`{text}` cannot be a seed", "Give a whole number.") from None


@RULE_STEPS.add(
    "the variant {text}", "die Variante {text}", "the variant short-game / die Variante short-game", given=itself
)
def _variant(premises: Premises, text: str) -> None:
    """A shipped variant, or a path relative to the feature file."""
    premises.variants.append((premises.step, text))


@RULE_STEPS.add("the plugin {text}", "das Plugin {text}", "the plugin mine / das Plugin mine", given=itself)
def _plugin(premises: Premises, text: str) -> None:
    """Turns on a shipped or installed plugin, or one given with --plugin."""
    premises.plugins.append((premises.step, text))


@RULE_STEPS.add(
    "(these|the following) house rules[:]",
    "(diese|folgende) (Hausregeln|Hausregel)[:]",
    "these house rules: / diese Hausregeln:",
    given=itself,
)
def house_rules(premises: Premises) -> None:
    """A variant's YAML, in a doc string below the step."""
    if premises.step.doc_string is None:
        raise fault(None, "the house rules are missing", 'Put their YAML below this step, between two lines of """.')
    premises.variants.append((premises.step, premises.step.doc_string))


def _path(name: str) -> str:
    return name if "." in name else "settings." + "_".join(name.lower().split())


def _check_setting(play: Play, name: str, value: str) -> None:
    root = play.program.checked.layers.root
    found = root.find(tuple(_path(name).split(".")))
    if not isinstance(found, Scalar):
        raise fault(None, f"there is no setting `{name}`", suggest(name, root.mapping("settings").values))
    if words_of(found.text) != words_of(value):
        raise Mismatch(f"the setting {name} is {found.text}")


@RULE_STEPS.add(
    "the setting {name as text} is {value as text}",
    "die Einstellung {name as text} ist {value as text}",
    "the setting starting_money is 20 / die Einstellung starting_money ist 20",
    given=itself,
    then=lambda _: _check_setting,
)
def _setting(premises: Premises, name: str, value: str) -> None:
    """A setting, or any path that --set takes, such as `buildings.navy.numbers.per_ship`."""
    words = words_of(value.replace("$", ""))
    value = words[0] if len(words) == 1 and words[0].isdigit() else value
    premises.settings.append((premises.step, f"{_path(name)}={value}"))


def rule_steps(scenario: Scenario) -> list[tuple[Step, Match]]:
    """These are matched before any rules are loaded, so they can hold no name from the rules."""
    found = (
        (step, _RULE_MATCHER.matches(Reading(step.text, None))) for step in scenario.steps if step.keyword == "given"
    )
    return [(step, matches[0]) for step, matches in found if matches]


def plugins_named(scenarios: Iterable[Scenario]) -> frozenset[str]:
    found = (match for scenario in scenarios for _, match in rule_steps(scenario))
    return frozenset(_spelling(match.slots["text"]) for match in found if match.definition.does["given"] is _plugin)


def _spelling(plugin: str) -> str:
    return plugin.removesuffix(".py").replace("_", "-").casefold()


_RULE_MATCHER = Matcher(RULE_STEPS)


class Ground:
    """The rules that lie under every scenario of a run: what --rules, --variant, --plugin and --set say.

    If `files` is given, they are the only files that a scenario can name.
    """

    def __init__(
        self,
        rules: PathLike | None = None,
        variants: Iterable[PathLike] = (),
        plugins: Iterable[PathLike | PluginSource] = (),
        settings: Iterable[str] = (),
        probes: Probes | None = None,
        files: Mapping[str, Path] | None = None,
    ) -> None:
        self._folder, self._settings, self._probes, self._files = rules, tuple(settings), probes, files
        self._plugins = [each if isinstance(each, PluginSource) else find_plugin(str(each)) for each in plugins]
        self._variants = gather(rules, variants, self._plugins).variants
        self._loaded: dict[object, Rules] = {}

    def check(self) -> RulesError | None:
        """Raises these rules' faults. One in a setting is only returned, as a scenario's variant may mend it."""
        try:
            self._load([], self._plugins, [])
        except RulesError as error:
            build_rules(gather(self._folder, self._variants, self._plugins))
            return error
        return None

    def rules(self, premises: Premises, on_request: frozenset[str]) -> Rules:
        """The rules with a scenario's own on top. A plugin in `on_request` is on only if the scenario names it."""
        asked = premises.variants, premises.plugins, premises.settings
        folder = premises.step.location.file.path if premises.variants else None
        key = folder and folder.parent, on_request, *(tuple(item for _, item in items) for items in asked)
        if key not in self._loaded:
            variants = [self._variant(step, name) for step, name in asked[0]]
            plugins = [each for each in self._plugins if _spelling(each.name) not in on_request]
            plugins += [self._plugin(step, name) for step, name in asked[1]]
            self._loaded[key] = self._load(variants, plugins, [setting for _, setting in asked[2]])
        return self._loaded[key]

    def _load(self, variants: list[str | SourceFile], plugins: list[PluginSource], settings: list[str]) -> Rules:
        """Settings apply after all variants, so those that the scenario's house rules overrule are dropped."""
        roots = [read_document(file, "variant").root for file in variants if isinstance(file, SourceFile)]
        under = [each for each in self._settings if not any(root.find(_keys(each)) for root in roots)]
        try:
            recipe = gather(self._folder, [*self._variants, *variants], plugins, [*under, *settings])
        except RulesError as error:
            gather(self._folder, variants, plugins)
            raise Excluded(error.faults[0].message) from None
        return build_rules(recipe, self._probes) if self._probes else build_rules(recipe)

    def _variant(self, step: Step, name: str | SourceFile) -> str | SourceFile:
        named = named_variants(self._folder)
        if isinstance(name, SourceFile):
            root = read_document(name, "variant").root
            for other in (*root.scalars("requires"), *root.scalars("excludes")) if self._files is not None else ():
                if other.text not in named:
                    message = f"house rules from a page cannot name the file `{other.text}`"
                    raise fault(other.location, message, "Put its YAML into house rules of its own.")
            return name
        for spelling in (name, "-".join(name.lower().replace("_", " ").split())):
            if spelling in named:
                return spelling
        name = name[:250].replace("\\", "/").replace("\0", "")
        if self._files is None:
            folder = step.location.file.path.parent if step.location.file.path else Path()
            paths = [folder / f"{name}{ending}" for ending in ("", ".yaml", ".yml")]
            known = [path.name for path in yaml_files(folder)]
        else:
            paths, known = [path for key, path in self._files.items() if key == variant_id(name)], list(self._files)
        if path := next(filter(os.path.isfile, paths), None):
            return str(path.absolute() if str(path) in named else path)
        message = f"there is no variant `{name}`, neither shipped nor as a file beside this one"
        raise fault(step.location, message, suggest(name, [*named, *known]))

    def _plugin(self, step: Step, name: str) -> PluginSource:
        given = next((each for each in self._plugins if _spelling(each.name) == _spelling(name)), None)
        return given or find_named_plugin(name if "." in name else name.casefold(), step.location)


def _keys(setting: str) -> tuple[str, ...]:
    return tuple(setting.partition("=")[0].strip().split("."))
