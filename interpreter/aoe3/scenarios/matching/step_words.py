"""Splits a step into words, so that all the ways of writing the same thing come out alike."""

import re
from functools import lru_cache
from typing import NamedTuple

from aoe3.ruleset.lookup import DASHES, NUMBER_WORDS, Words, folded

AND = ","
QUOTES = "\"'`´“”„‟‘’‚«»‹›"

_PIECE = re.compile(
    rf"(?<![^\W_])[{DASHES}](?P<sign>[$€£]?)(?P<below>\d+(?:[.,]\d+)*)(?![^\W_])"
    rf"|(?P<amount>\d+) ?(?P<after>[$€£])(?! ?[{DASHES}]?\d)"
    rf"|\d+(?:[.,]\d+)+|[^\W_]+|[^\s_{QUOTES}]"
)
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


class StepWord(NamedTuple):
    """`start` and `end` say where it stands in the text."""

    text: str
    start: int
    end: int


def split(text: str) -> list[StepWord]:
    """Case, quotes, hyphens, "the" and a closing full stop fall away. `5$` becomes `$ 5`, and "a" becomes 1.

    Every other sign is a word, which a pattern or a name must then hold.
    """
    found: list[StepWord] = []
    for piece in _PIECE.finditer(text.rstrip(f". {QUOTES}")):
        if piece["below"]:
            parts = [piece["sign"], f"-{piece['below']}"]
        elif piece[0] in DASHES:
            parts = [] if _is_hyphen(text, piece.start()) else ["-"]
        elif piece["amount"]:
            parts = [piece["after"], piece["amount"]]
        else:
            parts = [folded(piece[0])]
        for part in (_SAME.get(part, part) for part in parts if part and part not in _ARTICLES):
            if part != AND or not found or found[-1].text != AND:
                found.append(StepWord(part, *piece.span()))
    return found


def _is_hyphen(text: str, at: int) -> bool:
    """True if the dash only joins or parts words. One that may be a minus, or mark a range, is no hyphen."""
    before, after = text[max(at - 1, 0) : at], text[at + 1 : at + 2]
    if before.isalnum() and after.isalnum():
        return not (before.isdigit() and after.isdigit())
    if before and not before == after == " ":
        return False
    following = re.match(rf"[ {QUOTES}]*([^\W\d_]+)", text[at + 1 :])
    return following is not None and not is_number(_SAME.get(folded(following[1]), ""))


def without_next_article(text: str) -> str:
    """An article after closing quotes belongs to the word that follows, as in `"round" den Wert`."""
    # Looks only at the end, as a long step is cut in every possible place.
    before, _, last = text.rstrip(" ").rpartition(" ")
    if last in _ARTICLES and text.endswith(" ") and (quoted := before.rstrip(" ")).endswith(tuple(QUOTES)):
        return quoted
    return text


def without_currency(text: str) -> Words:
    """The words, with `$5` as 5."""
    words = words_of(text)
    if len(words) == 2 and "$" in words and any(map(is_number, words)):
        return tuple(filter(is_number, words))
    return words


def signs_in(text: str) -> set[str]:
    """All that is no word or whole number, except for what only joins the parts of a list."""
    words = words_of(re.sub(r"[&;:()]|(?<!\w)\+(?=.)", " ", text))
    return {word for word in words if not (word.isalnum() or is_number(word) or word == AND)}


def is_number(word: str) -> bool:
    return re.fullmatch(r"-?[0-9]{1,12}", word) is not None


@lru_cache(maxsize=4096)
def words_of(text: str) -> Words:
    return tuple(word.text for word in split(text))
