"""All the steps that one set of rules knows."""

from functools import lru_cache
from typing import Any

from aoe3.engine.cells import Cells
from aoe3.engine.rules import Rules, program_of
from aoe3.engine.things import Thing
from aoe3.language.faults import Fault, fault
from aoe3.ruleset.entries import THING_TYPES
from aoe3.ruleset.nodes import leaves
from aoe3.scenarios.actions import ACTIONS
from aoe3.scenarios.aspects import Aspect, Marker
from aoe3.scenarios.checks import CHECKS
from aoe3.scenarios.custom import plugin_steps
from aoe3.scenarios.facts import FACTS
from aoe3.scenarios.names import Lexicon
from aoe3.scenarios.patterns import Definition, Match, Matcher
from aoe3.scenarios.phrases import read_phrases
from aoe3.scenarios.play import Play
from aoe3.scenarios.premises import GAME_STEPS, RULE_STEPS
from aoe3.scenarios.repairs import Repairs
from aoe3.scenarios.slots import Reading
from aoe3.scenarios.words import words_of

_WRITTEN = {
    "en": {"given": "Given", "when": "When", "then": "Then"},
    "de": {"given": "Angenommen", "when": "Wenn", "then": "Dann"},
}


class Phrasebook:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.program = rules, program_of(rules)
        self.lexicon = Lexicon(self.program)
        self.phrases = list(read_phrases(self.program))
        self._added = [step for plugin in self.program.checked.plugins for step in plugin_steps(plugin)]
        own = [*RULE_STEPS, *GAME_STEPS, *FACTS, *ACTIONS, *CHECKS]
        self.matcher = Matcher(own, [phrase.definition for phrase in self.phrases], self._added)
        self.matches = lru_cache(maxsize=2048)(self._matches)

    def _matches(self, text: str) -> list[Match]:
        return self.matcher.matches(Reading(text, self.lexicon))

    def find(self, keyword: str, text: str, language: str = "en") -> Match:
        """The one step that the text is. Raises `RulesError` for none, and for several."""
        found = self.matches(text)
        fitting = [match for match in found if keyword in match.definition.does]
        if len(fitting) > 1:
            hint = "\n".join([*(_describe(match.definition) for match in fitting), "Reword one of the patterns."])
            raise fault(None, f"{len(fitting)} patterns match this step", hint)
        if fitting:
            return fitting[0]
        if found:
            written = _WRITTEN[language]
            allowed = " or ".join(f"`{written[each]}`" for each in found[0].definition.does)
            raise fault(None, f"this step cannot be a `{written[keyword]}`", f"Start it with {allowed}.")
        raise Repairs(self.matcher, self.lexicon, language).fault(text)

    def say(self, aspect: Aspect, value: Any, c: Cells, kind: str = "") -> str:
        """The step that states a value: in the game's own phrase, if it has one."""
        kind = kind or ("marker" if isinstance(aspect, Marker) else "pile")
        said = (phrase.say(aspect, value, c, kind) for phrase in self.phrases)
        return next(filter(None, said), "") or ("" if kind == "next_from" else aspect.say(value))

    def settle(self, play: Play, region: Thing) -> None:
        """Set what the rules say goes with figures in a region."""
        for phrase in self.phrases:
            if phrase.with_figures and not phrase.faults:
                phrase.set(play, **{next(iter(phrase.slots)): region})

    def name_in(self, text: str) -> str | None:
        """The proper name of the component that the text names."""
        thing = self.lexicon.section("component", *THING_TYPES).known.get(words_of(text))
        return thing.name() if thing else None

    def faults(self) -> list[Fault]:
        """A step of the base game that a variant has left without meaning is no fault until it is used."""
        layers = self.program.checked.layers
        found: list[Fault] = []
        for phrase in self.phrases:
            if not layers.later or any(layers.layer_of(scalar.location) for _, scalar in leaves(phrase.node)):
                found += phrase.faults or self._misfit_examples(phrase.definition)
        return found + [each for definition in self._added for each in self._misfit_examples(definition)]

    def _misfit_examples(self, definition: Definition) -> list[Fault]:
        found = []
        for example in definition.example.values():
            matching = [match.definition for match in self.matches(example)]
            rivals = [each for each in matching if each is not definition and each.does.keys() & definition.does]
            if definition not in matching:
                hint = "Mend the example or the pattern."
                found.append(
                    Fault(definition.origin, f"the example `{example}` does not fit this step", hint, "warning")
                )
            elif rivals:
                message = f"the example `{example}` also fits another step"
                found.append(Fault(definition.origin, message, _describe(rivals[0]), "warning"))
        return found


def _describe(definition: Definition) -> str:
    return f"`{definition.patterns[0]}` ({definition.origin or 'built in'})"


@lru_cache(maxsize=32)
def phrasebook(rules: Rules) -> Phrasebook:
    return Phrasebook(rules)
