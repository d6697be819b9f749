"""Splits a step into words, so that all the ways of writing the same thing come out alike."""

import re
from typing import NamedTuple

from aoe3.engine.wording import NUMBER_WORDS

AND = ","
QUOTES = "\"'`´“”„‟‘’‚«»‹›"

_PIECE = re.compile(
    r"(?<![\w$€£])(?P<minus>[-−])(?P<sign>[$€£]?)(?P<below>\d+)"
    r"|(?P<amount>\d+) ?(?P<after>[$€£])(?! ?-?\d)"
    rf"|\d+(?:[.,]\d+)+|[^\W_]+|[^\s_\-‐‑–{QUOTES}]"
)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_ARTICLES = {"the", "der", "die", "das", "den", "dem", "des"}
_SAME = {
    **{word: str(number) for word, number in NUMBER_WORDS.items()},
    **dict.fromkeys(["a", "an", "ein", "eine", "einen", "einem", "einer"], "1"),
    **dict.fromkeys(["keine", "keinen", "keinem"], "kein"),
    "and": AND,
    "und": AND,
    "im": "in",
    "vom": "von",
}

Words = tuple[str, ...]


class Word(NamedTuple):
    """`start` and `end` say where it stands in the text."""

    text: str
    start: int
    end: int


def split(text: str) -> list[Word]:
    """Case, quotes, hyphens, "the" and a closing full stop fall away. `5$` becomes `$ 5`, and "a" becomes 1."""
    found: list[Word] = []
    for piece in _PIECE.finditer(text.rstrip(f". {QUOTES}")):
        if piece["minus"]:
            parts = [piece["sign"], f"-{piece['below']}"]
        elif piece["amount"]:
            parts = [piece["after"], piece["amount"]]
        else:
            parts = [piece[0].casefold().translate(_UMLAUTS)]
        for part in (_SAME.get(part, part) for part in parts if part and part not in _ARTICLES):
            if part != AND or not found or found[-1].text != AND:
                found.append(Word(part, *piece.span()))
    return found


def words_of(text: str) -> Words:
    return tuple(word.text for word in split(text))
