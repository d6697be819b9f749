"""Recognises the words of the game in what a player types."""

import re
from collections.abc import Iterable

from aoe3.engine.runtime.things import Thing
from aoe3.language import types as t
from aoe3.ruleset.lookup import DASHES, NUMBER_WORDS, Names, spellings, tokens

# The names in some words, in order and each with its count. A word that names nothing is marked with `?`.
Meaning = tuple[tuple[int, str], ...]

_FILLERS = frozenset(
    "a an the in on of and space ein eine einen einem einer der die das den dem des im auf von vom und feld".split()  # noqa: SIM905
)
# Punctuation, and a currency, add nothing to an option. A closing `+` does, as in `2+`.
_PUNCTUATION = re.compile(rf"""[{DASHES}\w\s$€£.,;:!?&/()"'`´“”„‟‘’‚«»‹›\u0300-\u036f]|(?<!\d)\+(?=.)|\+(?=\d)""")


class Vocabulary:
    def __init__(self, things: Iterable[Thing]) -> None:
        named = [thing for thing in things if thing.type != t.RULE and thing.type.name != "row"]
        self.names = [thing.name() for thing in named]
        self._known = Names((" ".join(tokens(thing.name())), spellings(thing.entry)) for thing in named)
        self._signs: dict[str, set[str]] = {}
        for thing in named:
            self._signs.setdefault(" ".join(tokens(thing.name())), set()).update(
                *map(_signs_in, spellings(thing.entry))
            )

    def has_stray_sign(self, text: str, forms: Iterable[str]) -> bool:
        """Whether the text has a sign, such as `>` or `%`, that is no part of these ways to write an option."""
        signs = _signs_in(text)
        for form in forms if signs else ():
            signs = signs.difference(_signs_in(form), *(self._signs.get(name, ()) for _, name in self.meaning(form)))
        return bool(signs)

    def meaning(self, text: str) -> Meaning:
        """The same for `2 soldiers in Peru` and `zwei Soldaten Peru`."""
        words = tokens(text)
        found: list[tuple[int, str]] = []
        count: int | None = None
        start = 0
        while start < len(words):
            word = words[start]
            start, name = next(self._known.at(words, start), (start + 1, None))
            if name is None and (word in NUMBER_WORDS or re.fullmatch(r"-?[0-9]{1,12}", word)):
                if count is not None:
                    found.append((count, ""))
                count = NUMBER_WORDS[word] if word in NUMBER_WORDS else int(word)
            elif name is not None or word not in _FILLERS:
                found.append((1 if count is None else count, name or f"?{word}"))
                count = None
        return tuple(found if count is None else [*found, (count, "")])


def _signs_in(text: str) -> set[str]:
    return set(_PUNCTUATION.sub("", text))
