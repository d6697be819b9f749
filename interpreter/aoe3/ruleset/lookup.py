"""Finds things by whatever a designer calls them: in either language, singular or plural, however it is typed."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from aoe3.common.translation import LANGUAGES
from aoe3.ruleset.entries import Entry

T = TypeVar("T")
Words = tuple[str, ...]

# All that people and word processors write for a hyphen or a minus.
DASHES = "-\u00ad\u02d7\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u207b\u208b\u2212\u2796\ufe58\ufe63\uff0d"

_MINUS = re.compile(rf"(?<!\w)[{DASHES}][$€£]?(?=\d)")
_TOKEN = re.compile(r"(?<!\w)-\d+|[^\W_]+")
_ARTICLE = re.compile(r"(?i)^(the|der|die|das) ")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve",
    "null eins zwei drei vier fuenf sechs sieben acht neun zehn elf zwoelf",
)
NUMBER_WORDS = {word: number for words in _COUNTING for number, word in enumerate(words.split())}


def folded(text: str) -> str:
    """One spelling for capitals and umlauts."""
    return text.casefold().translate(_UMLAUTS)


@lru_cache(maxsize=4096)
def tokens(text: str) -> Words:
    """The words without punctuation, so that `colonist-dock` and `Colonist Dock` come out alike."""
    return tuple(_TOKEN.findall(_MINUS.sub("-", folded(text))))


def spellings(entry: Entry) -> list[str]:
    """Every way to write an entry's name, the English singular first."""
    names = [entry.name(language) for language in LANGUAGES] + [entry.plural(language) for language in LANGUAGES]
    names += [entry.id, *(scalar.text for scalar in entry.node.scalars("also_called"))]
    return names + [_ARTICLE.sub("", name) for name in names]


class Names(Generic[T]):
    """Values by their spellings. A value's first spelling outranks the later ones of any other value."""

    def __init__(self, spelled: Iterable[tuple[T, Sequence[str]]], split: Callable[[str], Words] = tokens) -> None:
        spelled = list(spelled)
        ranked = [(value, names[0]) for value, names in spelled]
        ranked += [(value, name) for value, names in spelled for name in names[1:]]
        self._split = split
        self._meanings: dict[Words, list[T]] = {}
        for value, name in ranked:
            meanings = self._meanings.setdefault(self._key(name), [])
            if value not in meanings:
                meanings.append(value)
        self._longest = max(map(len, self._meanings), default=0)

    def all(self, text: str) -> list[T]:
        """All that goes by this name, the likeliest first."""
        return self._meanings.get(self._key(text), [])

    def get(self, text: str) -> T | None:
        return next(iter(self.all(text)), None)

    def at(self, words: Words, start: int) -> Iterator[tuple[int, T]]:
        """Each name that begins at this word, with where it ends, the longest first."""
        for end in range(min(len(words), start + self._longest), start, -1):
            if meanings := self._meanings.get(words[start:end]):
                yield end, meanings[0]

    def _key(self, name: str) -> Words:
        # A name may be all signs, such as ★. No word is empty, so this key never matches part of a sentence.
        return self._split(name) or ("", name)
