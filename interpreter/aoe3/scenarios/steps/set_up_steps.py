"""The Given steps that say which rules and players a scenario has. They act first, wherever they stand."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from aoe3.common.faults import fault, suggest
from aoe3.common.source import SourceFile
from aoe3.common.translation import translate
from aoe3.engine.inspect import Thing
from aoe3.ruleset.reading.nodes import Scalar
from aoe3.scenarios.gherkin.feature_files import Scenario, ScenarioStep
from aoe3.scenarios.matching.matcher import StepGroup, StepMatch, StepMatcher
from aoe3.scenarios.matching.slots import SlotReader
from aoe3.scenarios.matching.step_words import is_number, without_currency
from aoe3.scenarios.state.playthrough import Mismatch, Playthrough

RULE_STEPS = StepGroup("given")
GAME_STEPS = StepGroup("given")


class Seating(NamedTuple):
    players: int | tuple[str, ...]
    is_set_up: bool
    step: ScenarioStep


@dataclass
class SetUp:
    """What a scenario's own steps ask for, each with the step that asks. `step` is the one being read."""

    step: ScenarioStep
    variants: list[tuple[ScenarioStep, str | SourceFile]] = field(default_factory=list)
    plugins: list[tuple[ScenarioStep, str]] = field(default_factory=list)
    settings: list[tuple[ScenarioStep, str]] = field(default_factory=list)
    seating: Seating | None = None
    seed: int | None = None
    seed_step: ScenarioStep | None = None
    replaced: list[tuple[ScenarioStep, ScenarioStep]] = field(default_factory=list)  # each with its replacement

    def seat(self, players: int | tuple[str, ...], is_set_up: bool) -> None:
        if self.seating and (self.seating.players, self.seating.is_set_up) != (players, is_set_up):
            self.replaced.append((self.seating.step, self.step))
        self.seating = Seating(players, is_set_up, self.step)

    def set_seed(self, seed: int) -> None:
        if self.seed_step and self.seed != seed:
            self.replaced.append((self.seed_step, self.step))
        self.seed, self.seed_step = seed, self.step


@GAME_STEPS.add(
    "a {number} player game / a game (for|with) {number} player[s]",
    "ein Spiel (mit|für) {number} (Spieler|Spielern|Personen) / ein {number}-(Spieler|Personen)-Spiel",
    "a 3-player game / ein Spiel mit 3 Spielern",
)
def _game(set_up: SetUp, number: int) -> None:
    """The real set-up, with the turn order of the colours. A choice in set-up is declined."""
    set_up.seat(number, is_set_up=True)


@GAME_STEPS.add(
    "a {number} player game before (set-up|setup)",
    "ein (Spiel (mit|für) {number} (Spieler|Spielern|Personen)|{number}-Spieler-Spiel) vor dem (Aufbau|Spielaufbau)",
    "a 3-player game before set-up / ein Spiel mit 3 Spielern vor dem Aufbau",
)
def _bare_game(set_up: SetUp, number: int) -> None:
    """For rules that act in set-up, which `play continues from Set-up` then runs."""
    set_up.seat(number, is_set_up=False)


@GAME_STEPS.add(
    "a game (with|for) {players}",
    "ein Spiel (mit|für) {players}",
    "a game with Red, Green and Orange / ein Spiel mit Rot, Grün und Orange",
)
def _colours(set_up: SetUp, players: Iterable[Thing]) -> None:
    """The real set-up with these colours, in this turn order."""
    set_up.seat(tuple(map(str, players)), is_set_up=True)


@GAME_STEPS.add(
    "a game (with|for) {players} before (set-up|setup)",
    "ein Spiel (mit|für) {players} vor dem (Aufbau|Spielaufbau)",
    "a game with Red and Green before set-up / ein Spiel mit Rot und Grün vor dem Aufbau",
)
def _bare_colours(set_up: SetUp, players: Iterable[Thing]) -> None:
    """These colours, before any rule has acted."""
    set_up.seat(tuple(map(str, players)), is_set_up=False)


@GAME_STEPS.add("the seed [is] {text}", "der (Seed|Startwert) [ist] {text}", "the seed is 7 / der Startwert ist 7")
def _seed(set_up: SetUp, text: str) -> None:
    """Leaves chance to this seed, shuffled players included. Better fix the draws and rolls that matter."""
    try:
        set_up.set_seed(int(text.removeprefix("is ").removeprefix("ist ")[:100]))
    except ValueError:
        raise fault(None, f"`{text}` cannot be a seed", "Give a whole number.") from None


@RULE_STEPS.add("the variant {text}", "die Variante {text}", "the variant short-game / die Variante short-game")
def _variant(set_up: SetUp, text: str) -> None:
    """A shipped variant, or a path relative to the feature file."""
    set_up.variants.append((set_up.step, text))


@RULE_STEPS.add("the plugin {text}", "das Plugin {text}", "the plugin mine / das Plugin mine")
def _plugin(set_up: SetUp, text: str) -> None:
    """Turns on a shipped or installed plugin, or one given with --plugin."""
    set_up.plugins.append((set_up.step, text))


@RULE_STEPS.add(
    "(these|the following) house rules[:]",
    "(diese|folgende) (Hausregeln|Hausregel)[:]",
    "these house rules: / diese Hausregeln:",
)
def house_rules(set_up: SetUp) -> None:
    """A variant's YAML, in a doc string below the step."""
    if set_up.step.doc_string is None:
        raise fault(None, "the house rules are missing", 'Put their YAML below this step, between two lines of """.')
    set_up.variants.append((set_up.step, set_up.step.doc_string))


def _path(name: str) -> str:
    return name if "." in name else "settings." + "_".join(name.lower().split())


def _check_setting(play: Playthrough, name: str, value: str) -> None:
    root = play.inspector.source.layers.root
    found = root.find(tuple(_path(name).split(".")))
    if not isinstance(found, Scalar):
        raise fault(None, f"there is no setting `{name}`", suggest(name, root.mapping("settings").values))
    if without_currency(found.text) != without_currency(value):
        raise Mismatch(translate(play.language, "the setting {name} is {value}", name=name, value=found.text))


@RULE_STEPS.add(
    "the setting {name as text} is {value as text}",
    "die Einstellung {name as text} ist {value as text}",
    "the setting starting_money is 20 / die Einstellung starting_money ist 20",
    then=_check_setting,
)
def _setting(set_up: SetUp, name: str, value: str) -> None:
    """A setting, or any path that --set takes, such as `buildings.navy.numbers.per_ship`."""
    words = without_currency(value)
    value = words[0] if len(words) == 1 and is_number(words[0]) else value
    set_up.settings.append((set_up.step, f"{_path(name)}={value}"))


def rule_steps(scenario: Scenario) -> list[tuple[ScenarioStep, StepMatch]]:
    """The steps that choose the rules. They are matched before any are loaded, so no slot takes a name."""
    givens = (step for step in scenario.steps if step.keyword == "given")
    found = ((step, _RULE_MATCHER.matches(SlotReader(step.text, None))) for step in givens)
    return [(step, matches[0]) for step, matches in found if matches]


def variant_steps(scenarios: Iterable[Scenario]) -> list[tuple[ScenarioStep, str | SourceFile]]:
    """The steps that lay on a variant, each with the name that it gives, or with its house rules."""
    found: list[tuple[ScenarioStep, str | SourceFile]] = []
    for step, match in (each for scenario in scenarios for each in rule_steps(scenario)):
        if match.definition.does["given"] is _variant:
            found.append((step, match.slots["text"]))
        elif match.definition.does["given"] is house_rules and step.doc_string:
            found.append((step, step.doc_string))
    return found


def plugins_named(scenarios: Iterable[Scenario]) -> list[str]:
    found = (match for scenario in scenarios for _, match in rule_steps(scenario))
    return [match.slots["text"] for match in found if match.definition.does["given"] is _plugin]


_RULE_MATCHER = StepMatcher(RULE_STEPS)
