"""Reads what a pattern's `{slot}` stands for. Each reader yields every value that can begin at a word."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from aoe3.engine.places import Queue
from aoe3.engine.things import Thing
from aoe3.language import limits
from aoe3.language import types as t
from aoe3.ruleset.entries import TILE_SECTIONS
from aoe3.ruleset.glossary import store_of
from aoe3.ruleset.nodes import TRUTHS
from aoe3.scenarios.names import Lexicon, Names
from aoe3.scenarios.words import AND, QUOTES, split

Found = Iterator[tuple[int, Any]]

_NAMED = {
    "player": ("player", "players"),
    "region": ("region", "regions"),
    "kind": ("figure", "figures"),
    "box": ("box", "boxes"),
    "age": ("age", "ages"),
    "metric": ("metric", "metrics"),
    "stage": ("box or phase", "boxes", "phases"),
    "good": ("good", "goods"),
    "building": ("building", "buildings"),
    "counter": ("counter", "counters"),
    "card": ("card", "cards"),
}
# The slots of phrases in rule files and plugins, with the types that formulas see.
SLOT_TYPES = {"number": t.NUMBER, "truth": t.TRUTH, "player": t.PLAYER, "region": t.REGION, "kind": t.KIND}
SLOT_TYPES |= {"box": t.BOX, "age": t.AGE}
SLOT_TYPES |= {"good": t.GOOD, "building": t.BUILDING, "counter": t.DISCOVERY, "card": t.DISCOVERY}
SLOT_TYPES |= {f"{name}s": t.list_of(SLOT_TYPES[name]) for name in ("number", "player", "region")}
SLOT_TYPES |= {section: t.list_of(SLOT_TYPES[section[:-1]]) for section in TILE_SECTIONS}

_NONE = ("no", "kein")
_OF = ("of", "von", "in")
_SPACE = ("space", "feld")


class Held(NamedTuple):
    """A pile or marker, and the player or region that it belongs to."""

    thing: Thing
    holder: Thing | None
    slot: int


class Reading:
    """One step's text. `missed` notes where a name of which kind was looked for in vain."""

    def __init__(self, text: str, lexicon: Lexicon | None) -> None:
        self.text, self.spans = text, split(text)
        self.words = tuple(word.text for word in self.spans)
        self.missed: dict[tuple[int, Names], None] = {}
        self._lexicon = lexicon

    @property
    def lexicon(self) -> Lexicon:
        assert self._lexicon, "the steps that choose the rules cannot use their names"
        return self._lexicon

    def read(self, slot: str, at: int) -> Found:
        if at >= len(self.words):
            return iter(())
        if slot in TILE_SECTIONS or slot == "tiles":
            return self._tiles(at, *([slot] if slot in TILE_SECTIONS else TILE_SECTIONS))
        if slot in _NAMED:
            return self._name(self.lexicon.section(*_NAMED[slot]), at)
        if slot in ("numbers", "players", "regions", "amounts"):
            return self._list(at, lambda start: ((end, [item]) for end, item in self.read(slot[:-1], start)))
        reader: Callable[[int], Found] = getattr(self, f"_{slot}")
        return reader(at)

    def _word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def _past(self, at: int, *optional: str) -> int:
        return at + (self._word(at) in optional)

    def _name(self, names: Names, at: int) -> Found:
        found = list(names.at(self.words, at))
        if not found and at < len(self.words):
            self.missed[at, names] = None
        return iter(found)

    def _list(self, at: int, read_items: Callable[[int], Found]) -> Found:
        items: tuple[Any, ...] = ()
        while len(items) <= limits.LIST_ITEMS and (found := max(read_items(at), key=lambda f: f[0], default=None)):
            at, items = found[0], (*items, *found[1])
            yield at, items
            if self._word(at) != AND:
                return
            at += 1

    def _counted(self, at: int, read: Callable[[int], Found]) -> Found:
        """`2 soldiers` or `soldier`, as a list with an item for each."""
        for start, count in (*self._number(at), (at, 1)):
            if 0 <= count <= limits.FIGURES_IN_A_PLACE:
                yield from ((end, [item] * count) for end, item in read(start))

    def _number(self, at: int) -> Found:
        at = self._past(at, "+")
        if re.fullmatch(r"-?[0-9]{1,12}", self._word(at)) and abs(int(self.words[at])) <= limits.NUMBER:
            yield at + 1, int(self.words[at])

    def _truth(self, at: int) -> Found:
        if self.words[at] in TRUTHS:
            yield at + 1, TRUTHS[self.words[at]]

    def _value(self, at: int) -> Found:
        yield from self._number(self._past(at, "$"))
        yield from self._truth(at)

    def _amount(self, at: int) -> Found:
        """A resource and how much of it."""
        symbols, resources = self.lexicon.symbols, self.lexicon.section("resource", "resources")
        for start, resource in symbols.at(self.words, at):
            yield from ((end, (resource, count)) for end, count in self._number(start))
        for start, count in [(at + 1, 0)] if self.words[at] in _NONE else self._number(at):
            for end, resource in (*symbols.at(self.words, start), *self._name(resources, start)):
                yield end, (resource, count)

    def _figures(self, at: int) -> Found:
        """The kind of each figure."""
        if self.words[at] in (*_NONE, "0"):
            if self._word(at + 1) in ("figure", "figures", "figur", "figuren"):
                yield at + 2, ()
            elif self.words[at] != "0":
                yield from ((end, ()) for end, _ in self.read("kind", at + 1))
        yield from self._list(at, lambda item: self._counted(item, lambda start: self.read("kind", start)))

    def _lineup(self, at: int) -> Found:
        """The owner and the kind of each figure: `Red merchant`, `roter Händler`, `Händler von Rot`."""

        def figure(start: int) -> Found:
            for middle, owner in self.read("player", start):
                yield from ((end, (owner, kind)) for end, kind in self.read("kind", self._past(middle, "s")))
            for middle, kind in self.read("kind", start):
                if self._word(middle) in _OF:
                    yield from ((end, (owner, kind)) for end, owner in self.read("player", middle + 1))

        return self._list(at, lambda item: self._counted(item, figure))

    def _place(self, at: int) -> Found:
        """`Peru`, `hand`, `the X space of Colonist Dock`, `space 2 of Warfare`."""
        for start in dict.fromkeys((at, self._past(at, "feld", "box", "region"))):
            yield from self._name(self.lexicon.places, start)
        for word in (index for index in range(at, len(self.words)) if self.words[index] in _SPACE):
            if word > at:
                ends = [(word, word + 1)]
            else:
                ends = [
                    (end, end) for end, _ in (*self._number(at + 1), *self._name(self.lexicon.spaces(None), at + 1))
                ]
            for name_end, rest in ends:
                for end, box in self.read("box", self._past(rest, *_OF)):
                    yield from ((end, space) for space in self._space(box, at + (word == at), name_end))
            return

    def _space(self, box: Thing, start: int, end: int) -> Iterator[Thing]:
        yield from (space for stop, space in self._name(self.lexicon.spaces(box), start) if stop == end)
        for stop, number in self._number(start):
            if stop == end and isinstance(box, Queue) and 0 < number <= limits.SPACES:
                yield box.space(number)

    def _tiles(self, at: int, *sections: str) -> Found:
        names = self.lexicon.section(sections[0][:-1] if len(sections) == 1 else "tile", *sections)

        def tile(start: int) -> Found:
            yield from self._name(names, start)
            for section in {"counters", "cards"}.intersection(sections):
                yield from self._made_up(section, start)

        return self._list(at, lambda item: self._counted(item, tile))

    def _made_up(self, section: str, at: int) -> Found:
        """A tile that the box lacks, by its numbers: `counter(money=2 natives=4 per_soldier=3 vp=6)`."""
        tiles, words = self.lexicon.components.sections[section], self.words
        if tiles and words[at : at + 2] == (section[:-1], "(") and ")" in words[at:]:
            end = words.index(")", at)
            pairs = re.findall(r"([a-z][\w ]*) = (-?[0-9]{1,9})\b", " ".join(words[at + 2 : end]))
            numbers = {key.replace(" ", "_"): int(number) for key, number in pairs}
            if numbers.keys() == tiles[0].numbers.keys():
                yield end + 1, self.lexicon.components.tile(section, dict(numbers))

    def _pile(self, at: int) -> Found:
        return ((end, self.lexicon.components.piles[held.slot]) for end, held in self._held("pile", at))

    def _marker(self, at: int) -> Found:
        return self._held("marker", at)

    def _held(self, kind: str, at: int) -> Found:
        """`the spare counters`, `Peru's counter`, `the counter of Peru`."""
        lexicon = self.lexicon

        def held(thing: Thing, holder: Thing | None) -> Held:
            return Held(thing, holder, lexicon.components.slot(store_of(thing.entry), holder))

        yield from ((end, held(thing, None)) for end, thing in self._name(lexicon.stores(kind, None), at))
        for middle, holder in self._name(lexicon.holders, at):
            for end, thing in self._name(lexicon.stores(kind, holder), self._past(middle, "s")):
                yield end, held(thing, holder)
        for of in (index for index in range(at + 1, len(self.words)) if self.words[index] in _OF):
            for end, holder in lexicon.holders.at(self.words, of + 1):
                if thing := lexicon.stores(kind, holder).known.get(self.words[at:of]):
                    yield end, held(thing, holder)

    def _source(self, at: int) -> Found:
        return self._name(self.lexicon.sources, at)

    def _verb(self, at: int) -> Found:
        return self.lexicon.verbs.at(self.words, at)

    def _text(self, at: int) -> Found:
        """Any words, as they were typed."""
        start = self.spans[at - 1].end if at else 0
        for end in range(at + 1, len(self.words) + 1):
            text = self.text[start : self.spans[end].start if end < len(self.words) else None]
            yield end, text.strip().rstrip(".").strip(f" {QUOTES}")

    def _option(self, at: int) -> Found:
        """The words of an option. A leading "kein" or a closing "nicht" belongs to the sentence."""
        return (
            (end, text) for end, text in self._text(at) if self.words[at] != "kein" and self.words[end - 1] != "nicht"
        )
