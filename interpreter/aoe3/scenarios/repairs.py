"""Says what is wrong with a step that nothing matches: the word whose repair makes it a step is blamed."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from aoe3.engine.wording import LANGUAGES
from aoe3.language.faults import RulesError, fault, nearest, suggest
from aoe3.scenarios.names import Lexicon, Names
from aoe3.scenarios.patterns import Matcher
from aoe3.scenarios.slots import Reading
from aoe3.scenarios.words import AND

_LONGEST_NAME = 6
_MOST_TRIED = 30
_LONGEST_REPAIRED = 1_000


class _Gap(NamedTuple):
    """Words that stand where a name was due, and the text before and after them."""

    before: str
    words: str
    after: str
    names: Names

    @property
    def meant(self) -> str | None:
        known = [thing.name(language) for thing in self.names.things for language in LANGUAGES]
        shuffled = (name for name in known if sorted(name.lower()) == sorted(self.words.lower()))
        meant = nearest(self.words, known) or next(shuffled, None)
        return meant if meant and meant.lower() != self.words.lower() else None

    def filled(self, name: str) -> str:
        return self.before + name + self.after

    def fault(self, hint: str) -> RulesError:
        return fault(None, f"there is no {self.names.noun} called `{self.words}`", hint)


class Repairs:
    def __init__(self, matcher: Matcher, lexicon: Lexicon, language: str) -> None:
        self._matcher, self._lexicon, self._language = matcher, lexicon, language

    def fault(self, text: str) -> RulesError:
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
        examples = (each.example.get(self._language, "") for each in self._matcher.definitions)
        closest = max(examples, key=lambda example: SequenceMatcher(None, text[:200].lower(), example.lower()).ratio())
        hint = f"The nearest step reads like `{closest}`. `aoe3 steps` lists them all."
        for gap in sorted(gaps, key=lambda gap: len(gap.words.split())):
            known = [thing.name(self._language) for thing in gap.names.things]
            if self._is_step(gap.filled(known[0])):
                return gap.fault(f"{suggest(gap.words, known)}\n{hint}")
        return fault(None, "this is no known step", hint)

    def _is_step(self, text: str) -> bool:
        return bool(self._matcher.matches(Reading(text, self._lexicon)))

    def _gaps(self, text: str) -> Iterator[_Gap]:
        """Those furthest into the step come first, since most of it then made sense."""
        reading = Reading(text, self._lexicon)
        self._matcher.matches(reading)
        for at, names in sorted(reading.missed, key=lambda missed: -missed[0])[:_MOST_TRIED]:
            start = reading.spans[at].start
            is_word = names.things and reading.words[at].isalpha()
            for last in reading.spans[at : at + _LONGEST_NAME] if is_word else ():
                if last.text in (AND, "in", "on", "auf"):
                    break
                yield _Gap(text[:start], text[start : last.end], text[last.end :], names)

    def _respellings(self, text: str) -> Iterator[str]:
        known = sorted({word for tree in self._matcher.trees for word in tree.words})
        for word in list(re.finditer(r"[^\W\d]+", text[:_LONGEST_REPAIRED]))[:_MOST_TRIED]:
            for meant in get_close_matches(word[0], known, cutoff=0.65):
                yield text[: word.start()] + meant + text[word.end() :]
