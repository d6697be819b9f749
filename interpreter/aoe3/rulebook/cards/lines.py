"""Breaks a text into lines, at whatever size. Widths are in any one unit."""

import re
from collections.abc import Callable, Iterator
from functools import cache

import pyphen

SOFT_HYPHEN = "\u00ad"

_LONG_WORD = re.compile(r"[^\W\d_]{13,}")
# After a space, though not within `3 VP`, and after a hyphen in a word.
_BREAK = re.compile(rf"(?<= )(?<!\d )|(?<=\d )(?![A-ZÄÖÜ])|(?<=\w[-/])(?=\w)|(?<={SOFT_HYPHEN})")


class Paragraphs:
    """Each piece is measured once, however many widths are tried."""

    def __init__(self, text: str, language: str, measure: Callable[[str], float]) -> None:
        text = _LONG_WORD.sub(lambda word: _hyphenator(language).inserted(word[0], SOFT_HYPHEN), text)
        self._paragraphs = [_BREAK.split(paragraph) for paragraph in text.splitlines()]
        self._measure = cache(measure)

    @property
    def widest_piece(self) -> float:
        """In a narrower line, some word is cut in mid-syllable."""
        return max((self._measure(_ended(piece)) for pieces in self._paragraphs for piece in pieces), default=0)

    def lines(self, width: float) -> Iterator[str]:
        for pieces in self._paragraphs:
            line, used = "", 0.0
            for piece in (part for each in pieces for part in self._cut(each, width)):
                if line and used + self._measure(_ended(piece)) > width:
                    yield _ended(line)
                    line, used = "", 0
                line += piece
                used += self._measure(piece.replace(SOFT_HYPHEN, ""))
            yield _ended(line)

    def _cut(self, piece: str, width: float) -> list[str]:
        """What is too wide for a line, as is a sentence in a script without spaces, can break after any letter."""
        return list(piece) if self._measure(_ended(piece)) > width else [piece]


def _ended(line: str) -> str:
    return line.replace(SOFT_HYPHEN, "").rstrip() + ("-" if line.endswith(SOFT_HYPHEN) else "")


@cache
def _hyphenator(language: str) -> pyphen.Pyphen:
    return pyphen.Pyphen(lang="de_DE" if language == "de" else "en_GB", left=4, right=4)
