"""All the steps that one set of rules knows."""

from functools import lru_cache

from aoe3.api import Game
from aoe3.common.faults import fault
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Position, Thing, Value, inspect
from aoe3.scenarios.matching.lexicon import Lexicon
from aoe3.scenarios.matching.matcher import StepMatch, StepMatcher
from aoe3.scenarios.matching.near_misses import NearMisses
from aoe3.scenarios.matching.slots import SlotReader, slot_types
from aoe3.scenarios.state.playthrough import RULES_CACHED, Mismatch, Playthrough
from aoe3.scenarios.state.position_parts import AnyPart, WrongValue
from aoe3.scenarios.steps.action_steps import ACTION_CHECKS, ACTION_MOVES
from aoe3.scenarios.steps.examples import fitted_to
from aoe3.scenarios.steps.fact_steps import FACT_STEPS
from aoe3.scenarios.steps.marker_steps import MARKER_STEPS
from aoe3.scenarios.steps.plugin_steps import plugin_steps
from aoe3.scenarios.steps.rule_file_steps import RuleFileStep
from aoe3.scenarios.steps.secret_steps import SECRET_CHECKS, SECRET_FACTS, SECRET_MOVES
from aoe3.scenarios.steps.set_up_steps import GAME_STEPS, RULE_STEPS
from aoe3.scenarios.steps.then_steps import THEN_STEPS
from aoe3.scenarios.steps.tile_steps import TILE_CHECKS, TILE_FACTS
from aoe3.scenarios.steps.when_steps import WHEN_STEPS

_WRITTEN = {
    "en": {"given": "Given", "when": "When", "then": "Then"},
    "de": {"given": "Angenommen", "when": "Wenn", "then": "Dann"},
}
_GENERAL_STEPS = [
    *(*TILE_FACTS, *MARKER_STEPS, *SECRET_FACTS),
    *(*SECRET_MOVES, *ACTION_MOVES),
    *(*TILE_CHECKS, *SECRET_CHECKS, *ACTION_CHECKS),
]


class Phrasebook:
    """The `general` steps give way to all others, so that none takes a sentence from a user's own step."""

    def __init__(self, rules: Rules) -> None:
        inspector = inspect(rules)
        self.rules = rules
        self.lexicon = Lexicon(inspector)
        steps = inspector.source.layers.root.mapping("steps")
        self.from_rule_files = [
            RuleFileStep(self.lexicon, steps.mapping(key), steps.keys[key]) for key in sorted(steps.values)
        ]
        slots = slot_types(self.lexicon)
        self.from_plugins = [step for plugin in inspector.source.plugins for step in plugin_steps(plugin, slots)]
        self.general = fitted_to(self.lexicon, _GENERAL_STEPS)
        built_in = [*RULE_STEPS, *GAME_STEPS, *FACT_STEPS, *WHEN_STEPS, *THEN_STEPS]
        own = [step.definition for step in self.from_rule_files]
        self.matcher = StepMatcher(built_in, own, self.from_plugins, self.general)
        self.matches = lru_cache(maxsize=2048)(self._matches)

    def _matches(self, text: str) -> list[StepMatch]:
        return self.matcher.matches(SlotReader(text, self.lexicon))

    def is_step(self, text: str) -> bool:
        """For a line of prose. Under rules with no kind of tile of their own, a general step is taken for prose."""
        return any(self.lexicon.own_kinds or match.definition not in self.general for match in self.matches(text))

    def find(self, keyword: str, text: str, language: str = "en") -> StepMatch:
        """The one step that the text is. Raises `RulesError` for none, and for several."""
        found = self.matches(text)
        fitting = [match for match in found if keyword in match.definition.does]
        fitting = [match for match in fitting if match.definition not in self.general] or fitting[:1]
        if len(fitting) > 1:
            hint = "\n".join([*(str(match.definition) for match in fitting), "Reword one of the patterns."])
            raise fault(None, f"{len(fitting)} patterns match this step", hint)
        if fitting:
            return fitting[0]
        if found:
            written = _WRITTEN[language]
            allowed = " or ".join(f"`{written[each]}`" for each in found[0].definition.does)
            raise fault(None, f"this step cannot be a `{written[keyword]}`", f"Start it with {allowed}.")
        raise NearMisses(self.matcher, self.lexicon, language).fault(keyword, text)

    def play(self, game: Game, language: str = "en") -> Playthrough:
        return Playthrough(game, self.lexicon, self._settle, language)

    def perform(self, play: Playthrough, keyword: str, match: StepMatch) -> None:
        """Raises `Mismatch` if the step is not so, or its move cannot be made."""
        play.is_arranging = keyword == "given"
        try:
            match.definition.does[keyword](play, **match.slots)
        except WrongValue as wrong:
            if play.language != "en":
                raise Mismatch(wrong.part.tell(wrong.actual, play.language)) from None
            raise Mismatch(self.say(wrong.part, wrong.actual, play.now())) from None

    def say(self, part: AnyPart, value: Value, position: Position) -> str:
        """The step that states a value: the game's own if it has one, or else the built-in one."""
        said = (step.say(part, value, position) for step in self.from_rule_files)
        return next(filter(None, said), "") or part.say(value)

    def _settle(self, play: Playthrough, region: Thing) -> None:
        """Apply the steps marked `with_figures`, such as that the region is discovered."""
        for step in self.from_rule_files:
            if step.with_figures and not step.faults:
                step.set(play, **dict.fromkeys(step.slots, region))


phrasebook = lru_cache(maxsize=RULES_CACHED)(Phrasebook)
