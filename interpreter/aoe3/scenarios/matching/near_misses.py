"""Explains a step that nothing matches, by finding the word whose correction would make it match."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from aoe3.common.faults import RulesError, fault, nearest, suggest
from aoe3.common.translation import LANGUAGES
from aoe3.scenarios.matching.lexicon import Lexicon, ThingNames
from aoe3.scenarios.matching.matcher import StepMatcher
from aoe3.scenarios.matching.slots import SlotReader
from aoe3.scenarios.matching.step_words import AND

_LONGEST_NAME = 6
_MOST_TRIED = 30
_LONGEST_REPAIRED = 1_000


class _Gap(NamedTuple):
    """Words that stand where a name was due, and the text before and after them."""

    before: str
    words: str
    after: str
    names: ThingNames
    language: str

    @property
    def meant(self) -> str | None:
        known = [thing.name(language) for thing in self.names.things for language in LANGUAGES]
        shuffled = (name for name in known if sorted(name.lower()) == sorted(self.words.lower()))
        own = [thing.name(self.language) for thing in self.names.things]
        meant = nearest(self.words, known) or next(shuffled, None)
        # Of two names for one thing, such as Storm and Sturm, the scenario's language decides.
        if meant and (thing := self.names.get(meant)) and nearest(self.words, own) == thing.name(self.language):
            meant = thing.name(self.language)
        return meant if meant and meant.lower() != self.words.lower() else None

    def filled(self, name: str) -> str:
        return self.before + name + self.after

    def fault(self, hint: str) -> RulesError:
        return fault(None, f"there is no {self.names.noun} called `{self.words}`", hint)


class NearMisses:
    def __init__(self, matcher: StepMatcher, lexicon: Lexicon, language: str) -> None:
        self._matcher, self._lexicon, self._language = matcher, lexicon, language

    def fault(self, keyword: str, text: str) -> RulesError:
        if (number := re.search(r"\d+[.,]\d+", text)) and self._is_step(text.replace(number[0], "2")):
            return fault(None, "this is no known step", f"Numbers are whole: write `{number[0]}` with digits only.")
        gaps = list(self._gaps(text)) if len(text) <= _LONGEST_REPAIRED else []
        misspelt = [(gap, meant) for gap in gaps if (meant := gap.meant)]
        for gap, meant in misspelt:
            if self._is_step(gap.filled(meant)):
                return gap.fault(f"Did you mean `{meant}`?")
        if mended := next(filter(self._is_step, self._respellings(text)), None):
            return fault(None, "this is no known step", f"Did you mean `{mended}`?")
        for gap, meant in misspelt[:3]:
            if any(self._is_step(second.filled(second.meant or "")) for second in self._gaps(gap.filled(meant))):
                return gap.fault(f"Did you mean `{meant}`?")
        examples = (each.example.get(self._language, "") for each in self._matcher.definitions if keyword in each.does)
        closest = max(examples, key=lambda example: _likeness(text[:200].lower(), example.lower()))
        hint = f"The nearest step reads like `{closest}`. `aoe3 steps` lists them all."
        for gap in sorted(gaps, key=lambda gap: len(gap.words.split())):
            known = [thing.name(self._language) for thing in gap.names.things]
            if self._is_step(gap.filled(known[0])):
                return gap.fault(f"{suggest(gap.words, known)}\n{hint}")
        return fault(None, "this is no known step", hint)

    def _is_step(self, text: str) -> bool:
        return bool(self._matcher.matches(SlotReader(text, self._lexicon)))

    def _gaps(self, text: str) -> Iterator[_Gap]:
        """Those furthest into the step come first, since most of it then made sense."""
        reader = SlotReader(text, self._lexicon)
        self._matcher.matches(reader)
        for at, names in sorted(reader.missed, key=lambda missed: -missed[0])[:_MOST_TRIED]:
            start = reader.spans[at].start
            is_word = names.things and reader.words[at].isalpha()
            for last in reader.spans[at : at + _LONGEST_NAME] if is_word else ():
                if last.text in (AND, "in", "on", "auf"):
                    break
                yield _Gap(text[:start], text[start : last.end], text[last.end :], names, self._language)

    def _respellings(self, text: str) -> Iterator[str]:
        known = sorted({word for tree in self._matcher.trees for word in tree.words})
        for word in list(re.finditer(r"[^\W\d]+", text[:_LONGEST_REPAIRED]))[:_MOST_TRIED]:
            for meant in get_close_matches(word[0], known, cutoff=0.65):
                yield text[: word.start()] + meant + text[word.end() :]


def _likeness(text: str, example: str) -> float:
    """Whole words count besides the letters, which alone would favour any short example."""
    words, its_words = (set(re.findall(r"\w+", each)) for each in (text, example))
    return SequenceMatcher(None, text, example).ratio() + len(words & its_words) / max(len(words), 1)
