"""The names that a step can use, which all come from the loaded rules."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from aoe3.common.translation import LANGUAGES
from aoe3.engine.inspect import Inspector, Thing, verb_of
from aoe3.language import types as t
from aoe3.language.types import Type
from aoe3.ruleset.entries import BUILT_IN_KINDS, TILE_SECTIONS
from aoe3.ruleset.lookup import Names, spellings, tokens
from aoe3.scenarios.matching.step_words import words_of

_GERMAN_ENDINGS = ("e", "n", "en", "er", "es", "s")


class ThingNames(Names[Thing]):
    """Things of one kind by every spelling and ending. `noun` is what a message calls one of them."""

    def __init__(self, noun: str, things: Iterable[Thing]) -> None:
        self.noun = noun
        self.things = list(things)
        super().__init__(((thing, _inflected(thing)) for thing in self.things), words_of)


def _inflected(thing: Thing) -> list[str]:
    english, german = thing.entry.name(), thing.entry.name("de")
    singulars = [re.sub("ies$", "y", english), english.removesuffix("s")]
    numbered = [f"{name.split()[0]} {thing.number}" for name in (english, german) if thing.number]
    declined = [german + ending for ending in _GERMAN_ENDINGS if re.search(r"[^\W\d]{3}$", german)]
    return [*spellings(thing.entry), *singulars, *numbered, *declined]


class VerbForms(NamedTuple):
    infinitive: str
    third_person: str


def verb_forms(verb: str, language: str) -> VerbForms:
    """For a regular verb: swap and swaps, tauschen and tauscht."""
    first, space, rest = verb.partition(" ")
    if language == "de":
        stem = first.removesuffix("e")
        return VerbForms(f"{stem}en{space}{rest}", f"{stem}{'et' if stem.endswith(('d', 't')) else 't'}{space}{rest}")
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", first)
    return VerbForms(verb, f"{stem}{'es' if stem.endswith(('s', 'x', 'ch', 'sh')) else 's'}{space}{rest}")


class KindSlot(NamedTuple):
    """A slot for one tile of a variant's own kind, or for a list of them."""

    kind: Thing
    is_list: bool

    @property
    def type(self) -> Type:
        return t.list_of(self.kind.entry.tile_type) if self.is_list else self.kind.entry.tile_type


class Lexicon:
    """Each kind of name is gathered when a step first asks for it."""

    def __init__(self, inspector: Inspector) -> None:
        self.inspector = inspector
        self.section = cache(self._section)
        self.held = cache(self._held)
        self.spaces = cache(self._spaces)
        self.tiles = cache(self._tiles)
        self.own_kinds = [kind for kind in inspector.things("tile_kinds") if kind.id not in BUILT_IN_KINDS]

    def _section(self, noun: str, *sections: str) -> ThingNames:
        return ThingNames(noun, self.inspector.things(*sections))

    def _held(self, noun: str, holder: Type | None) -> ThingNames:
        """The piles or markers that each holder of this type has, or those that belong to nobody."""
        return ThingNames(
            noun,
            (
                each
                for each in self.inspector.things(f"{noun}s")
                if self.inspector.source.stores[each.entry].of == holder
            ),
        )

    def _spaces(self, box: Thing | None) -> ThingNames:
        """The named spaces of one box, or of all."""
        spaces = self.inspector.things("named_spaces")
        return ThingNames("space", (space for space in spaces if not box or space.entry.parent is box.entry))

    def _tiles(self, kind: Thing) -> ThingNames:
        return ThingNames(kind.name(), self.inspector.tiles(kind.id))

    def of_type(self, type_: Type) -> list[Thing]:
        return [thing for thing in self.inspector.things() if thing.type is type_]

    def namesake(self, tile: Thing, kind: str) -> Thing | None:
        """The tile of this kind that goes by one of the tile's names, as two kinds can share one."""
        names = self.section("tile", *TILE_SECTIONS)
        found = (each for spelling in spellings(tile.entry) for each in names.all(spelling))
        return next((each for each in found if each in self.inspector.tiles(kind)), None)

    @cached_property
    def own_kind_names(self) -> ThingNames:
        return ThingNames("kind of tile", self.own_kinds)

    @cached_property
    def kind_slots(self) -> dict[str, KindSlot]:
        """By the kind's id, singular and plural."""
        slots: dict[str, KindSlot] = {}
        for kind in self.own_kinds:
            _, singular, plural = kind.entry.code_names()
            is_list = {kind.entry.tile_type.plural: True, kind.id: False, plural: True, singular: False}
            slots = {name: KindSlot(kind, each) for name, each in is_list.items()} | slots
        return slots

    @cached_property
    def held_things(self) -> ThingNames:
        """All that a marker of these rules can hold."""
        stores = (self.inspector.source.stores[each.entry] for each in self.inspector.things("markers"))
        types = dict.fromkeys(store.type for store in stores if store.can_be_blank)
        return ThingNames(" or ".join(each.name for each in types), (x for each in types for x in self.of_type(each)))

    @cached_property
    def switches(self) -> ThingNames:
        """The markers that are yes or no for some holder."""
        stores = self.inspector.source.stores
        markers = self.inspector.things("markers")
        return ThingNames("marker", (x for x in markers if stores[x.entry].of and stores[x.entry].type is t.TRUTH))

    @cached_property
    def tallies(self) -> ThingNames:
        """The markers that count something for each player."""
        stores = ((each, self.inspector.source.stores[each.entry]) for each in self.inspector.things("markers"))
        return ThingNames("marker", (each for each, store in stores if store.of is t.PLAYER and store.type is t.NUMBER))

    def meant(self, name: str) -> list[Thing]:
        """All that goes by a name as the engine's vocabulary gives it. A kind and a space can share one."""
        return self._by_name.get(name, [])

    @cached_property
    def _by_name(self) -> dict[str, list[Thing]]:
        found: dict[str, list[Thing]] = {}
        for thing in dict.fromkeys([*self.inspector.things(), *self.inspector.places]):
            for spelling in spellings(thing.entry):
                found.setdefault(" ".join(tokens(spelling)), []).append(thing)
        return found

    @cached_property
    def places(self) -> ThingNames:
        return ThingNames("box or region", (place for place in self.inspector.places if place is place.box))

    @cached_property
    def holders(self) -> ThingNames:
        types = {
            self.inspector.source.stores[each.entry].of
            for each in self.inspector.things("resources", "piles", "markers")
        }
        return ThingNames("player or region", (thing for thing in self.inspector.things() if thing.type in types))

    @cached_property
    def symbols(self) -> Names[Thing]:
        return Names(
            ((each, [each.entry.node.text("symbol")]) for each in self.inspector.things("resources")), words_of
        )

    @cached_property
    def verbs(self) -> Names[str]:
        """The English verb of each free action, by its forms: swap, swaps, tausche, tauscht, tauschen."""
        spelled = []
        for action in self.inspector.things("actions"):
            english, german = (verb_of(action, language) for language in LANGUAGES)
            forms = [re.sub(r"^(\w+)", rf"\g<1>{ending}", english) for ending in ("", "s", "es")]
            forms += [re.sub(r"^(\w+?)e?\b", rf"\g<1>{ending}", german) for ending in ("e", "t", "et", "en")]
            spelled.append((english, [*forms, *verb_forms(english, "en")]))
        return Names(spelled, words_of)

    @cached_property
    def causes(self) -> Names[str]:
        """The key of each entry and plugin, as a ledger line gives it for the cause of a change."""
        spelled = [(thing.key, spellings(thing.entry)) for thing in self.inspector.things()]
        spelled += [(f"plugins.{plugin}", [plugin]) for plugin in self.inspector.rules.plugins]
        return Names(spelled, words_of)
