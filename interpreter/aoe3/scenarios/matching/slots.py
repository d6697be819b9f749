"""Reads what a pattern's `{slot}` stands for."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from aoe3.common import limits
from aoe3.engine.inspect import Holding, Queue, Thing, Value
from aoe3.language import types as t
from aoe3.ruleset.entries import BUILT_IN_KINDS, TILE_SECTIONS
from aoe3.ruleset.lookup import DASHES
from aoe3.ruleset.reading.nodes import TRUTHS
from aoe3.scenarios.matching.holders import Holder, NamedMarker
from aoe3.scenarios.matching.lexicon import Lexicon, ThingNames
from aoe3.scenarios.matching.step_words import AND, QUOTES, is_number, split, without_next_article

T = TypeVar("T")
# Each way to read a slot: the index of the first word after it, and its value.
Found = Iterator[tuple[int, T]]

# The slots that take one name: what a message calls it, and the sections that it comes from.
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
    "tile_kind": ("kind of tile", "tile_kinds"),
}
# The slots of phrases in rule files and plugins, with the types that formulas see.
SLOT_TYPES = {"number": t.NUMBER, "truth": t.TRUTH, "player": t.PLAYER, "region": t.REGION, "kind": t.KIND}
SLOT_TYPES |= {"box": t.BOX, "age": t.AGE}
SLOT_TYPES |= {"good": t.GOOD, "building": t.BUILDING, "counter": t.DISCOVERY, "card": t.DISCOVERY}
SLOT_TYPES |= {f"{name}s": t.list_of(SLOT_TYPES[name]) for name in ("number", "player", "region")}
SLOT_TYPES |= {section: t.list_of(SLOT_TYPES[section[:-1]]) for section in BUILT_IN_KINDS}

_NONE = ("no", "kein")
_NAMED_NUMBER = r"([a-z][\w ]*) = (-?[0-9]{1,9}) "
_OF = ("of", "von", "in")
SPACE_WORDS = ("space", "feld")
_BLANK = ("nobody", "nothing", "nowhere", "none", "empty", "niemand", "nichts", "nirgends", "leer")
_COPY = ("copy", "exemplar")
_ORDINALS = {word: number for number, word in enumerate(("first", "second", "third", "fourth", "fifth", "sixth"), 1)}
_ORDINALS |= {
    stem + ending: number
    for number, stem in enumerate(("erst", "zweit", "dritt", "viert", "fuenft", "sechst"), 1)
    for ending in ("e", "em", "en", "er", "es")
}


def slot_types(lexicon: Lexicon) -> dict[str, t.Type]:
    """Those that the steps of rule files and plugins can use under these rules."""
    return {name: slot.type for name, slot in lexicon.kind_slots.items()} | SLOT_TYPES


class SlotReader:
    """One step's text, with a method for each type of slot. `missed` notes where which names were not found."""

    def __init__(self, text: str, lexicon: Lexicon | None) -> None:
        self.text, self.spans = text, split(text)
        self.words = tuple(word.text for word in self.spans)
        self.missed: dict[tuple[int, ThingNames], None] = {}
        self._lexicon = lexicon

    @property
    def lexicon(self) -> Lexicon:
        assert self._lexicon, "the steps that choose the rules cannot use their names"
        return self._lexicon

    def read(self, slot: str, at: int) -> Found[Value]:
        if at >= len(self.words):
            return iter(())
        if slot in BUILT_IN_KINDS:
            return self._tiles(at, self.lexicon.section(slot[:-1], slot), [slot])
        if slot == "tiles":
            return self._tiles(at, self.lexicon.section("tile", *TILE_SECTIONS), BUILT_IN_KINDS)
        if slot in _NAMED:
            return self._name(self.lexicon.section(*_NAMED[slot]), at)
        if slot in ("numbers", "players", "regions", "amounts"):
            return self._list(at, lambda start: ((end, [item]) for end, item in self.read(slot[:-1], start)))
        reader: Callable[[int], Found[Value]] = getattr(self, f"_{slot}")
        return reader(at)

    def read_own(self, slot: str, at: int) -> Found[Value]:
        """For a step from a rule file or plugin, whose slot may be named after a variant's kind of tile."""
        if slot in SLOT_TYPES:
            return self.read(slot, at)
        kind, is_list = self.lexicon.kind_slots[slot]
        names = self.lexicon.tiles(kind)
        return self._tiles(at, names) if is_list else self._name(names, at)

    def _word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def _past(self, at: int, *optional: str) -> int:
        """Skip the word here, if it is one of these."""
        return at + 1 if self._word(at) in optional else at

    def _name(self, names: ThingNames, at: int) -> Found[Thing]:
        found = list(names.at(self.words, at))
        if not found and at < len(self.words):
            self.missed[at, names] = None
        return iter(found)

    def _meanings(self, names: ThingNames, at: int) -> Found[tuple[Thing, ...]]:
        """As `_name`, with all that goes by each name."""
        for end, first in self._name(names, at):
            yield end, tuple(dict.fromkeys([first, *names.all(" ".join(self.words[at:end]))]))

    def _list(self, at: int, read_items: Callable[[int], Found[list[T]]]) -> Found[tuple[T, ...]]:
        """Items joined by commas or "and". Each is read as far as it reaches."""
        items: tuple[T, ...] = ()
        while len(items) <= limits.LIST_ITEMS and (found := max(read_items(at), key=lambda f: f[0], default=None)):
            at, items = found[0], (*items, *found[1])
            yield at, items
            if self._word(at) != AND:
                return
            at += 1

    def _counted(self, at: int, read: Callable[[int], Found[T]]) -> Found[list[T]]:
        """`2 soldiers` or `soldier`, as a list with an item for each."""
        for start, count in (*self._number(at), (at, 1)):
            if 0 <= count <= limits.FIGURES_IN_A_PLACE:
                yield from ((end, [item] * count) for end, item in read(start))

    def _number(self, at: int) -> Found[int]:
        at = self._past(at, "+")
        if is_number(self._word(at)) and abs(int(self.words[at])) <= limits.NUMBER and not self._follows_hyphen(at):
            yield at + 1, int(self.words[at])

    def _follows_hyphen(self, at: int) -> bool:
        """In `has-3` the dash may be a minus. In `space-3` it cannot."""
        before = self.text[: self.spans[at].start]
        return before.endswith(tuple(DASHES)) and self.words[at - 1] not in (*SPACE_WORDS, "round", "runde")

    def _truth(self, at: int) -> Found[bool]:
        if self.words[at] in TRUTHS:
            yield at + 1, TRUTHS[self.words[at]]

    def _value(self, at: int) -> Found[int]:
        yield from self._number(self._past(at, "$"))
        yield from self._truth(at)

    def _amount(self, at: int) -> Found[tuple[Thing, int]]:
        """A resource and how much of it."""
        symbols, resources = self.lexicon.symbols, self.lexicon.section("resource", "resources")
        for start, resource in symbols.at(self.words, at):
            yield from ((end, (resource, count)) for end, count in self._number(start))
        for start, count in [(at + 1, 0)] if self.words[at] in _NONE else self._number(at):
            for end, resource in (*symbols.at(self.words, start), *self._name(resources, start)):
                yield end, (resource, count)

    def _figures(self, at: int) -> Found[tuple[Thing, ...]]:
        """The kind of each figure."""
        if self.words[at] in (*_NONE, "0"):
            if self._word(at + 1) in ("figure", "figures", "figur", "figuren"):
                yield at + 2, ()
            elif self.words[at] != "0":
                yield from ((end, ()) for end, _ in self.read("kind", at + 1))
        yield from self._list(at, lambda item: self._counted(item, lambda start: self.read("kind", start)))

    def _lineup(self, at: int) -> Found[tuple[tuple[Thing, Thing], ...]]:
        """The owner and the kind of each figure: `Red merchant`, `roter Händler`, `Händler von Rot`."""

        def figure(start: int) -> Found[tuple[Thing, Thing]]:
            for middle, owner in self.read("player", start):
                yield from ((end, (owner, kind)) for end, kind in self.read("kind", self._past(middle, "s")))
            for middle, kind in self.read("kind", start):
                if self._word(middle) in _OF:
                    yield from ((end, (owner, kind)) for end, owner in self.read("player", middle + 1))

        return self._list(at, lambda item: self._counted(item, figure))

    def _place(self, at: int) -> Found[Thing]:
        """`Peru`, `hand`, `the X space of Colonist Dock`, `space 2 of Warfare`."""
        for start in dict.fromkeys((at, self._past(at, "feld", "box", "region"))):
            yield from self._name(self.lexicon.places, start)
        word = next((index for index in range(at, len(self.words)) if self.words[index] in SPACE_WORDS), None)
        if word == at:  # `space 2 of …`
            for end, _ in (*self._number(at + 1), *self._name(self.lexicon.spaces(None), at + 1)):
                yield from self._space(at + 1, end, self._past(end, *_OF))
        elif word is not None:  # `the X space of …`
            yield from self._space(at, word, self._past(word + 1, *_OF))

    def _space(self, start: int, stop: int, box_at: int) -> Found[Thing]:
        """The space that the words from `start` to `stop` name or number, in the box named at `box_at`."""
        for end, box in self.read("box", box_at):
            yield from ((end, space) for last, space in self._name(self.lexicon.spaces(box), start) if last == stop)
            for last, number in self._number(start):
                if last == stop and isinstance(box, Queue) and 0 < number <= limits.SPACES:
                    yield end, box.space(number)

    def _own_kind(self, at: int) -> Found[Thing]:
        return self._name(self.lexicon.own_kind_names, at)

    def _own_tiles(self, at: int) -> Found[tuple[Thing, ...]]:
        kinds = self.lexicon.own_kinds
        return self._tiles(at, self.lexicon.section(" or ".join(map(str, kinds)), "tiles"))

    def _or_copy(self, tile: Thing, at: int) -> Found[Thing]:
        """A tile whose name ends at `at`, or with `(copy 2)` after it, that one copy."""
        yield at, tile
        if self._word(at) == "(" and self._word(at + 1) in _COPY and self._word(at + 3) == ")":
            yield from ((at + 4, copy) for copy in tile.copies if str(copy.copy) == self.words[at + 2])

    def _tiles(self, at: int, names: ThingNames, sections: Iterable[str] = ()) -> Found[tuple[Thing, ...]]:
        """Tiles of the `sections` may also be given by their numbers."""

        def tile(start: int) -> Found[Thing]:
            for end, named in self._name(names, start):
                yield from self._or_copy(named, end)
            for section in {"counters", "cards"}.intersection(sections):
                yield from self._made_up(section, start)

        return self._list(at, lambda item: self._counted(item, tile))

    def _made_up(self, section: str, at: int) -> Found[Thing]:
        """A tile that the box lacks, by its numbers: `counter(money=2 natives=4 per_soldier=3 vp=6)`."""
        tiles, words = self.lexicon.inspector.things(section), self.words
        if tiles and words[at : at + 2] == (section[:-1], "(") and ")" in words[at:]:
            end = words.index(")", at)
            inside = " ".join(word for word in words[at + 2 : end] if word != AND) + " "
            pairs = re.findall(_NAMED_NUMBER, inside)
            numbers = {key.replace(" ", "_"): int(number) for key, number in pairs}
            is_all_read = len(numbers) == len(pairs) and not re.sub(_NAMED_NUMBER, "", inside)
            if is_all_read and numbers.keys() == tiles[0].numbers.keys():
                yield end + 1, self.lexicon.inspector.tile(section, dict(numbers))

    def _pile(self, at: int) -> Found[Holding]:
        for end, (thing, holder) in self._held_by("pile", self._plain_holder, at):
            yield end, self.lexicon.inspector.holding(thing, holder.thing if holder else None)

    def _marker(self, at: int) -> Found[NamedMarker]:
        return ((end, NamedMarker(*found)) for end, found in self._held_by("marker", self._plain_holder, at))

    def _any_marker(self, at: int) -> Found[NamedMarker]:
        """Also that of some copies of a tile."""
        return ((end, NamedMarker(*found)) for end, found in self._held_by("marker", self._holder, at))

    def _held_by(
        self, noun: str, read_holder: Callable[[int], Found[Holder]], at: int
    ) -> Found[tuple[Thing, Holder | None]]:
        """`the spare counters`, `Peru's counter`, `the counter of Peru`."""
        held = self.lexicon.held
        yield from ((end, (thing, None)) for end, thing in self._name(held(noun, None), at))
        for middle, holder in read_holder(at):
            for end, thing in self._name(held(noun, holder.thing.type), self._past(middle, "s")):
                yield end, (thing, holder)
        names = self.lexicon.section(noun, f"{noun}s").at(self.words, at)
        for of in sorted(end for end, _ in names if self._word(end) in _OF):
            for end, holder in read_holder(of + 1):
                found = held(noun, holder.thing.type).at(self.words, at)
                yield from ((end, (thing, holder)) for last, thing in found if last == of)

    def _plain_holder(self, at: int) -> Found[Holder]:
        return ((end, Holder(each)) for end, named in self._meanings(self.lexicon.holders, at) for each in named)

    def _holder(self, at: int) -> Found[Holder]:
        """Also `Mill (copy 2)`, `Red's Mills`, `Red's first Mill` and `the first Mill of Red`."""
        for middle, holder in self._plain_holder(at):
            yield from ((end, Holder(each)) for end, each in self._or_copy(holder.thing, middle))
        for middle, owner in self.read("player", at):
            yield from ((end, each._replace(owner=owner)) for end, each in self._nth_tile(self._past(middle, "s")))
        for middle, holder in self._nth_tile(at):
            if self._word(middle) in ("of", "von"):
                yield from ((end, holder._replace(owner=owner)) for end, owner in self.read("player", middle + 1))

    def _nth_tile(self, at: int) -> Found[Holder]:
        ordinal = _ORDINALS.get(self._word(at), 0)
        for start, number in dict.fromkeys([(at, 0), (at + bool(ordinal), ordinal)]):
            found = (each for each in self._plain_holder(start) if each[1].thing.type.is_tile)
            yield from ((end, holder._replace(ordinal=number)) for end, holder in found)

    def _switch(self, at: int) -> Found[tuple[Thing, ...]]:
        return self._meanings(self.lexicon.switches, at)

    def _tally(self, at: int) -> Found[Thing]:
        return self._name(self.lexicon.tallies, at)

    def _held(self, at: int) -> Found[tuple[Thing, ...]]:
        """All that a marker's value may mean. `nobody` means nothing at all."""
        for middle, named in self._meanings(self.lexicon.held_things, at):
            yield middle, named
            yield from ((end, (copy,)) for each in named for end, copy in self._or_copy(each, middle) if end > middle)
        if self.words[at] in _BLANK:
            yield at + 1, ()

    def _source(self, at: int) -> Found[set[str]]:
        """The keys of all that a name may mean as the cause of a change."""
        causes = self.lexicon.causes
        found = [(end, set(causes.all(" ".join(self.words[at:end])))) for end, _ in causes.at(self.words, at)]
        if not found:
            self.missed[at, self.lexicon.section("rule")] = None
        return iter(found)

    def _verb(self, at: int) -> Found[str]:
        return self.lexicon.verbs.at(self.words, at)

    def _text(self, at: int) -> Found[str]:
        """Any words, as they were typed."""
        start = self.spans[at - 1].end if at else 0
        for end in range(at + 1, len(self.words) + 1):
            text = self.text[start : self.spans[end].start if end < len(self.words) else None]
            yield end, without_next_article(text).strip().rstrip(".").strip(f" {QUOTES}")

    def _option(self, at: int) -> Found[str]:
        """The words of an option. A leading "kein" or a closing "nicht" belongs to the sentence."""
        if self.words[at] != "kein":
            yield from ((end, text) for end, text in self._text(at) if self.words[end - 1] != "nicht")
