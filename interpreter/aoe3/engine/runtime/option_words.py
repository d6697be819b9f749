"""The words for an option, and the way back from words to an option."""

from collections.abc import Sequence

from aoe3.common.translation import LANGUAGES, translate
from aoe3.engine.runtime.choices import Answer, Choice, FreeAction, Placing
from aoe3.engine.runtime.places import Figure, Figures, Place
from aoe3.engine.runtime.things import Thing, TileCopy, Value
from aoe3.engine.runtime.vocabulary import Vocabulary
from aoe3.engine.runtime.wording import counted, say, say_figure, say_group, whereabouts
from aoe3.language import types as t

_DECLINING = {"decline", "declines", "pass", "verzichten", "verzichtet", "passen"}


class OptionWords:
    """Words for the options of one choice. Owners and places are named only where they tell options apart."""

    def __init__(self, choice: Choice, options: Sequence[Answer]) -> None:
        self._unit = choice.unit
        figures = [figure for option in options for figure in _figures_in(option)]
        self._owner = len({figure.owner for figure in figures}) > 1
        self._place = len({figure.place for figure in figures}) > 1
        self._twins = [option for option in options if isinstance(option, TileCopy)]
        self._box = len({each.box for each in options if isinstance(each, Place) and each.type == t.SPACE}) > 1

    def words(self, option: Answer, language: str = "en") -> str:
        match option:
            case None:
                return translate(language, "decline")
            case Placing(figure, spot):
                return f"{say_figure(figure, language)} {whereabouts(spot, language)}"
            case FreeAction():
                return f"{verb_of(option.action, language)} {say_subject(option, language)}".rstrip()
            case TileCopy() if self._is_twin(option):
                return _say_copy(option, language)
            case Figure():
                return say_figure(option, language, self._owner, self._place)
            case tuple():
                return say_group(_figures_in(option), language, self._owner, self._place)
            case Place() if self._box and option.type == t.SPACE:
                space, box = option.name(language), option.box.name(language)
                return translate(language, "{space} of {box}", space=space, box=box)
            case int() if self._unit and not isinstance(option, bool):
                return counted(option, self._unit, language)
        return say(option, language)

    def _is_twin(self, option: Value) -> bool:
        """True for a copy of a tile that an earlier option has already named."""
        return option in self._twins and self._twins[self._twins.index(option)] is not option

    def find(self, vocabulary: Vocabulary, text: str, options: Sequence[Answer]) -> int | None:
        """The index of the option that the text means, in any language, letter case and order of a group."""
        english = [self.words(option) for option in options]
        if text in english:
            return english.index(text)
        meaning = vocabulary.meaning(text)
        for index, option in enumerate(options):
            if option is None and is_declining(text):
                return index
            forms = [self.words(option, language) for language in LANGUAGES]
            if type(option) is int:
                forms.append(str(option))
            if vocabulary.has_stray_sign(text, forms):
                continue
            is_group = type(option) is tuple
            for other in map(vocabulary.meaning, forms):
                if meaning and (sorted(other) == sorted(meaning) if is_group else other == meaning):
                    return index
        return None


def verb_of(action: Thing, language: str = "en") -> str:
    return action.entry.wording("verb", language) or action.name(language)


def say_subject(action: FreeAction, language: str = "en") -> str:
    """What a free action is done with. A figure gets its place, and its owner if that is somebody else."""
    if action.subject is None:
        return ""
    if isinstance(action.subject, TileCopy) and action.is_twin:
        return _say_copy(action.subject, language)
    figures = _figures_in(action.subject)
    if not figures or not isinstance(figures[0], Figure):
        return say(action.subject, language)
    of_others = any(figure.owner is not action.player for figure in figures)
    if isinstance(action.subject, Figure):
        return say_figure(action.subject, language, of_others, place=True)
    return say_group(figures, language, of_others, place=True)


def is_declining(text: str) -> bool:
    return text.strip().casefold() in _DECLINING


def _say_copy(tile: TileCopy, language: str) -> str:
    return translate(language, "{tile} (copy {number})", tile=tile.name(language), number=tile.copy)


def _figures_in(option: Value) -> Figures:
    if isinstance(option, Figure):
        return (option,)
    return option if type(option) is tuple else ()
