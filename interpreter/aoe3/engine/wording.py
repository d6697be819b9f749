"""Puts values into the words of the game, and recognises those words however they are typed."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from aoe3.engine.places import Figure, NamedSpace, NumberedSpace, Place
from aoe3.engine.things import Standing, Thing, TileSet
from aoe3.language import types as t

LANGUAGES = ("en", "de")

Meaning = tuple[tuple[int, str], ...]

_TOKEN = re.compile(r"(?<!\w)-\d+|[^\W_]+")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_COUNTED = (
    "zero one two three four five six seven eight nine ten eleven twelve",
    "null eins zwei drei vier fuenf sechs sieben acht neun zehn elf zwoelf",
)
NUMBER_WORDS = {word: number for words in _COUNTED for number, word in enumerate(words.split())}
_FILLERS = frozenset(
    "a an the in on of and space ein eine einen einem einer der die das den dem des im auf von vom und feld".split()  # noqa: SIM905
)


class Counted(NamedTuple):
    number: int
    thing: Thing


def pick(language: str, english: str, german: str) -> str:
    return german if language == "de" else english


def listed(words: Sequence[str], language: str = "en") -> str:
    if len(words) < 2:
        return words[0] if words else pick(language, "nothing", "nichts")
    return f"{', '.join(words[:-1])} {pick(language, 'and', 'und')} {words[-1]}"


def counted(count: int, thing: Thing, language: str = "en") -> str:
    """`2 soldiers`, `1 ship`, `$5`."""
    if symbol := thing.entry.node.text("symbol"):
        return f"{'-' if count < 0 else ''}{symbol}{abs(count)}"
    return f"{count} {thing.name(language) if abs(count) == 1 else thing.entry.plural(language)}"


def whereabouts(place: Place, language: str = "en") -> str:
    """`in Peru`, `on the soldier space of Specialists`."""
    name, box = place.name(language), place.box.name(language)
    if isinstance(place, NamedSpace):
        return pick(language, f"on the {name} space of {box}", f"auf Feld {name} von {box}")
    if isinstance(place, NumberedSpace):
        return pick(language, f"on {name} of {box}", f"auf {name} von {box}")
    return "auf der Hand" if place.type == t.PLACE and language == "de" else f"in {name}"


def say_figure(figure: Figure, language: str = "en", owner: bool = False, place: bool = False) -> str:
    name = f"{figure.owner.name(language)} " * owner + figure.kind.name(language)
    article = pick(language, "an" if name[:1].lower() in "aeiou" else "a", "1")
    return f"{article} {name}" + f" {whereabouts(figure.place, language)}" * place


def say_group(figures: Iterable[Figure], language: str = "en", owner: bool = False, place: bool = False) -> str:
    """`2 soldiers and 1 colonist`, with owners and places if asked for."""
    ordered = sorted(figures, key=lambda figure: figure.rank)
    parts = []
    for (kind, whose, where), count in Counter((f.kind, owner and f.owner, place and f.place) for f in ordered).items():
        words = counted(count, kind, language)
        if isinstance(whose, Thing):
            words = words.replace(" ", f" {whose.name(language)} ", 1)
        parts.append(f"{words} {whereabouts(where, language)}" if isinstance(where, Place) else words)
    return listed(parts, language)


def say(value: Any, language: str = "en") -> str:
    if isinstance(value, Thing):
        return value.name(language)
    if isinstance(value, Figure):
        return say_figure(value, language)
    if isinstance(value, bool):
        return pick(language, "yes", "ja") if value else pick(language, "no", "nein")
    if isinstance(value, Counted):
        return counted(*value, language)
    if isinstance(value, Standing | TileSet):
        return say(value[0], language)
    if isinstance(value, tuple):
        is_group = bool(value) and isinstance(value[0], Figure)
        return say_group(value, language) if is_group else listed([say(item, language) for item in value], language)
    return str(value)


def tokens(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(text.casefold().translate(_UMLAUTS)))


def spellings(thing: Thing) -> list[str]:
    """Every way to write a thing's name, the English singular first."""
    entry = thing.entry
    names = [thing.name(language) for language in LANGUAGES] + [entry.plural(language) for language in LANGUAGES]
    names += [entry.id, *(scalar.text for scalar in entry.node.scalars("also_called"))]
    return names + [re.sub(r"(?i)^(the|der|die|das) ", "", name) for name in names]


class Vocabulary:
    """Reduces words to a meaning: the names in them, each with its count, in order."""

    def __init__(self, things: Iterable[Thing]) -> None:
        named = [(spellings(thing), thing) for thing in things if thing.type != t.RULE and thing.type.name != "row"]
        self.names = [thing.name() for _, thing in named]
        self._known = {tokens(names[0]): " ".join(tokens(names[0])) for names, _ in named}
        for names, _ in named:
            for name in names[1:]:
                self._known.setdefault(tokens(name), " ".join(tokens(names[0])))
        self._longest = max(map(len, self._known))

    def meaning(self, text: str) -> Meaning:
        """A word that names nothing stays in the meaning, marked with `?`."""
        words, found = tokens(text), []
        count: int | None = None
        start = 0
        while start < len(words):
            length = next((n for n in range(self._longest, 0, -1) if words[start : start + n] in self._known), 0)
            word, name = words[start], self._known.get(words[start : start + length]) if length else None
            start += length or 1
            if name is None and (word in NUMBER_WORDS or re.fullmatch(r"-?[0-9]{1,12}", word)):
                found += [] if count is None else [(count, "")]
                count = NUMBER_WORDS[word] if word in NUMBER_WORDS else int(word)
            elif name is not None or word not in _FILLERS:
                found.append((1 if count is None else count, name or f"?{word}"))
                count = None
        return tuple(found if count is None else [*found, (count, "")])
