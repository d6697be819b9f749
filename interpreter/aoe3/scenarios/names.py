"""The names that a step can use, which all come from the loaded rules."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from aoe3.engine.program import Program
from aoe3.engine.things import Thing
from aoe3.engine.wording import LANGUAGES, spellings
from aoe3.scenarios.words import Words, words_of

_GERMAN_ENDINGS = ("e", "n", "en", "er", "es", "s")


class Names:
    """The things of one kind by every spelling. `noun` is what a message calls one, and `things` what it suggests."""

    def __init__(self, noun: str, spelled: Iterable[tuple[Any, list[str]]], things: Iterable[Thing] = ()) -> None:
        self.noun, self.things = noun, list(things)
        self.known: dict[Words, Any] = {}
        spelled = list(spelled)
        # One thing's own name outranks another's plural.
        for forms in (slice(0, 1), slice(1, None)):
            for value, names in spelled:
                for words in filter(None, map(words_of, names[forms])):
                    self.known.setdefault(words, value)
        self._longest = max(map(len, self.known), default=0)

    @classmethod
    def of(cls, noun: str, things: Iterable[Thing]) -> "Names":
        things = list(things)
        return cls(noun, ((thing, _inflected(thing)) for thing in things), things)

    def at(self, words: Words, start: int) -> Iterator[tuple[int, Any]]:
        """Each name that begins here and where it ends, the longest first."""
        for end in range(min(len(words), start + self._longest), start, -1):
            if words[start:end] in self.known:
                yield end, self.known[words[start:end]]


def _inflected(thing: Thing) -> list[str]:
    english, german = thing.name(), thing.name("de")
    singulars = [re.sub("ies$", "y", english), english.removesuffix("s")]
    numbered = [f"{name.split()[0]} {thing.number}" for name in (english, german) if thing.number]
    declined = [german + ending for ending in _GERMAN_ENDINGS if re.search(r"[^\W\d]{3}$", german)]
    return [*spellings(thing), *singulars, *numbered, *declined]


class Lexicon:
    """Each kind of name is gathered when a step first asks for it."""

    def __init__(self, program: Program) -> None:
        self.program, self.components = program, program.components
        self._gathered: dict[tuple[Any, ...], Names] = {}

    def section(self, noun: str, *sections: str) -> Names:
        if sections not in self._gathered:
            things = (thing for section in sections for thing in self.components.sections[section])
            self._gathered[sections] = Names.of(noun, things)
        return self._gathered[sections]

    def stores(self, kind: str, holder: Thing | None) -> Names:
        """The piles or markers that the holder has, or those that belong to nobody."""
        key = kind, holder and holder.type
        if key not in self._gathered:
            things = (thing for store, thing in self.components.stores.items() if (store.kind, store.of) == key)
            self._gathered[key] = Names.of(kind, things)
        return self._gathered[key]

    def spaces(self, box: Thing | None) -> Names:
        """The named spaces of one box, or of all."""
        key = "spaces", box
        if key not in self._gathered:
            spaces = self.components.sections["named_spaces"]
            self._gathered[key] = Names.of("space", (s for s in spaces if not box or s.entry.parent is box.entry))
        return self._gathered[key]

    @cached_property
    def places(self) -> Names:
        return Names.of("box or region", [p for p in self.components.places if p is p.box])

    @cached_property
    def holders(self) -> Names:
        kinds = {store.of for store in self.components.stores}
        return Names.of("player or region", (t for t in self.components.things.values() if t.type in kinds))

    @cached_property
    def symbols(self) -> Names:
        resources = self.components.sections["resources"]
        return Names("resource", ((each, [each.entry.node.text("symbol")]) for each in resources))

    @cached_property
    def verbs(self) -> Names:
        """Free actions by the forms of their verbs: swap, swaps, tausche, tauscht, tauschen."""
        spelled = []
        for action in self.components.sections["actions"]:
            english, german = (action.entry.wording("verb", each) or action.name(each) for each in LANGUAGES)
            forms = [re.sub(r"^(\w+)", rf"\g<1>{ending}", english) for ending in ("", "s", "es")]
            forms += [re.sub(r"^(\w+?)e?\b", rf"\g<1>{ending}", german) for ending in ("e", "t", "et", "en")]
            spelled.append((english, forms))
        return Names("action", spelled)

    @cached_property
    def sources(self) -> Names:
        """For each name, the keys of all that it may mean in a ledger line."""
        named = {thing.key: spellings(thing) for thing in self.components.things.values()}
        named |= {f"plugins.{plugin.name}": [plugin.name] for plugin in self.program.checked.plugins}
        keys: dict[Words, set[str]] = {}
        for key, names in named.items():
            for name in names:
                keys.setdefault(words_of(name), set()).add(key)
        return Names(
            "rule", ((found, [" ".join(words)]) for words, found in keys.items()), self.components.things.values()
        )
