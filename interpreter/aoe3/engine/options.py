"""The words for an option, and the way back from words to an option."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from aoe3.engine.choices import Choice, Placement
from aoe3.engine.places import Figure, Place
from aoe3.engine.things import Thing
from aoe3.engine.wording import LANGUAGES, Vocabulary, counted, pick, say, say_figure, say_group, whereabouts
from aoe3.language import types as t

_DECLINING = {"decline", "declines", "pass", "verzichten", "verzichtet", "passen"}


class FreeAction(NamedTuple):
    """A free action, the thing that it is done with, and who does it."""

    action: Thing
    subject: Any
    player: Thing


class Wording:
    """Words for the options of one choice. Owners and places are named only where they tell options apart."""

    def __init__(self, choice: Choice, options: Sequence[Any]) -> None:
        self._choice = choice
        figures = [] if isinstance(choice, Placement) else [f for option in options for f in _figures_in(option)]
        self._owner = len({figure.owner for figure in figures}) > 1
        self._place = len({figure.place for figure in figures}) > 1
        self._box = len({o.box for o in options if isinstance(o, Place) and o.type == t.SPACE}) > 1

    def words(self, option: Any, language: str = "en") -> str:
        if option is None:
            return pick(language, "decline", "verzichten")
        if isinstance(option, FreeAction):
            verb = option.action.entry.wording("verb", language) or option.action.name(language)
            if (figures := _figures_in(option.subject)) and isinstance(figures[0], Figure):
                of_others = any(figure.owner is not option.player for figure in figures)
                put = say_figure if isinstance(option.subject, Figure) else say_group
                return f"{verb} {put(option.subject, language, of_others, True)}"
            return f"{verb} {say(option.subject, language)}"
        if isinstance(self._choice, Placement):
            return f"{say_figure(option[0], language)} {whereabouts(option[1], language)}"
        if isinstance(option, Figure):
            return say_figure(option, language, self._owner, self._place)
        if isinstance(option, tuple):
            return say_group(option, language, self._owner, self._place)
        if self._box and isinstance(option, Place) and option.type == t.SPACE:
            return f"{option.name(language)} {pick(language, 'of', 'von')} {option.box.name(language)}"
        if self._choice.unit and type(option) is int:
            return counted(option, self._choice.unit, language)
        return say(option, language)

    def find(self, vocabulary: Vocabulary, text: str, options: Sequence[Any]) -> int | None:
        """The index of the option that the text means, in any language, letter case and order of a group."""
        english = [self.words(option) for option in options]
        if text in english:
            return english.index(text)
        meaning = vocabulary.meaning(text)
        for index, option in enumerate(options):
            if option is None and is_declining(text):
                return index
            in_any_order = type(option) is tuple and not isinstance(self._choice, Placement)
            forms = [self.words(option, language) for language in LANGUAGES] + [str(option)] * (type(option) is int)
            for other in map(vocabulary.meaning, forms):
                if meaning and (sorted(other) == sorted(meaning) if in_any_order else other == meaning):
                    return index
        return None


def is_declining(text: str) -> bool:
    return text.strip().casefold() in _DECLINING


def _figures_in(option: Any) -> tuple[Figure, ...]:
    return (option,) if isinstance(option, Figure) else option if type(option) is tuple else ()
