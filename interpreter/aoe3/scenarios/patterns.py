"""Step patterns such as `{player} has {number} good[s] (left|over)`, and a tree that matches many at once."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from aoe3.language.faults import fault, suggest
from aoe3.language.source import Location
from aoe3.scenarios.slots import SLOT_TYPES, Reading
from aoe3.scenarios.words import words_of

_SLOT = re.compile(r"\{\s*(\w+)(?:\s+as\s+(\w+))?\s*\}")
_CHOICE = re.compile(r"\[([^][()]*)\]|\(([^][()]*)\)")
_MOST_FORMS = 500


@dataclass(frozen=True, eq=False)
class Definition:
    """One step of the vocabulary.

    `says` holds its patterns and `example` a step that fits, by language. `does` holds, by keyword, the
    function that takes the `Play` and the slots. `origin` is None for the steps of the package itself.
    """

    says: Mapping[str, tuple[str, ...]]
    does: Mapping[str, Callable[..., Any]]
    text: str = ""
    example: Mapping[str, str] = field(default_factory=dict)
    origin: Location | None = None

    @property
    def patterns(self) -> list[str]:
        return [pattern for patterns in self.says.values() for pattern in patterns]


class Match(NamedTuple):
    definition: Definition
    slots: dict[str, Any]


class Catalogue(list[Definition]):
    """Collects the steps that a module defines. A function's docstring is what `aoe3 steps` says of it."""

    def add(
        self, en: str, de: str, example: str, **does: Callable[[Callable[..., Any]], Callable[..., Any]]
    ) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
        """Patterns are separated by ` / `, as are the English and the German example."""

        def register(function: Callable[..., Any]) -> Callable[..., Any]:
            says = {"en": tuple(en.split(" / ")), "de": tuple(de.split(" / "))}
            examples = dict(zip(says, example.split(" / "), strict=True))
            handlers = {keyword: wrap(function) for keyword, wrap in does.items()}
            self.append(Definition(says, handlers, function.__doc__ or "", examples))
            return function

        return register


def itself(function: Callable[..., Any]) -> Callable[..., Any]:
    return function


@lru_cache(maxsize=1024)
def forms(pattern: str) -> tuple[str, ...]:
    """The pattern written out in every way that its brackets allow. The first has every optional part."""
    done, waiting = list[str](), [pattern]
    while waiting and len(done) <= _MOST_FORMS:
        form = waiting.pop()
        if choice := _CHOICE.search(form):
            ways = [*choice[1].split("|"), ""] if choice[2] is None else choice[2].split("|")
            waiting += [form[: choice.start()] + way + form[choice.end() :] for way in reversed(ways)]
        else:
            done.append(form)
    return tuple(dict.fromkeys(done)) if not waiting else ()


def slots_in(form: str) -> dict[str, str]:
    """The type of each slot, by its name."""
    return {name: type_ or name for name, type_ in _SLOT.findall(form)}


def fill(pattern: str, words: Mapping[str, str], singular: bool) -> str:
    """The pattern's first form with words in its slots, in the singular where it has one."""
    pattern = re.sub(r"\((\w+s are)\|(\w+ is)\)", r"\2" if singular else r"\1", pattern)
    filled = _SLOT.sub(lambda slot: words[slot[1]], forms(pattern.replace("[s]", "\0"))[0])
    return re.sub(r"\b(1 \w+)\0", r"\1", filled).replace("\0", "s")


def check_patterns(patterns: Iterable[tuple[str, Location]]) -> dict[str, str]:
    """The slots that all these patterns of a designer's share. Raises `RulesError` for a faulty one."""
    shared: dict[str, str] | None = None
    for pattern, at in patterns:
        if not forms(pattern):
            raise fault(at, f"this pattern has more than {_MOST_FORMS} forms", "Use fewer brackets.")
        for form in forms(pattern):
            slots, rest = slots_in(form), _SLOT.sub(" ", form)
            if stray := re.search(r"[][(){}|]", rest):
                hint = "Write {slots}, [optional words] and (one|other), and close each bracket."
                raise fault(at, f"this pattern has a stray `{stray[0]}`", hint)
            if unknown := sorted(set(slots.values()) - SLOT_TYPES.keys()):
                hint = suggest(unknown[0], SLOT_TYPES) + " To name a slot yourself, write `{fee as number}`."
                raise fault(at, f"`{unknown[0]}` is no kind of slot", hint)
            if len(slots) < len(_SLOT.findall(form)):
                raise fault(at, "this pattern has two slots of one name", "Name one like `{rival as player}`.")
            if not words_of(rest):
                raise fault(at, "this pattern has no words of its own", "Write the sentence around its slots.")
            if shared is not None and slots != shared:
                raise fault(at, "the forms of this step differ in their slots", "Make a step of its own for each.")
            shared = slots
    return shared or {}


@dataclass
class _Node:
    words: dict[str, "_Node"] = field(default_factory=dict)
    slots: dict[str, "_Node"] = field(default_factory=dict)
    ends: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)


class PatternTree:
    """Patterns that begin alike share a branch, so each slot is read once. `words` are all their own words."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._root = _Node()
        self.words: set[str] = set()
        for pattern in patterns:
            for form in forms(pattern):
                self._add(pattern, form)

    def _add(self, pattern: str, form: str) -> None:
        node, pieces = self._root, _SLOT.split(form)
        for index in range(0, len(pieces), 3):
            for word in _own_words(pieces[index]):
                node = node.words.get(word) or node.words.setdefault(word, _Node())
            self.words.update(pieces[index].split())
            if slot := pieces[index + 1 : index + 3]:
                node = node.slots.setdefault(slot[1] or slot[0], _Node())
        node.ends.append((pattern, tuple(pieces[1::3])))

    def match(self, reading: Reading) -> dict[str, dict[str, Any]]:
        """The slots of each pattern that fits. Where one fits in several ways, the first counts."""
        found: dict[str, dict[str, Any]] = {}
        for pattern, slots in self._walk(self._root, reading, 0, ()):
            found.setdefault(pattern, slots)
        return found

    def _walk(self, node: _Node, reading: Reading, at: int, values: tuple[Any, ...]) -> Iterator[tuple[str, Any]]:
        if at == len(reading.words):
            yield from ((pattern, dict(zip(names, values, strict=True))) for pattern, names in node.ends)
            return
        if following := node.words.get(reading.words[at]):
            yield from self._walk(following, reading, at + 1, values)
        for slot, following in node.slots.items():
            for end, value in reading.read(slot, at):
                yield from self._walk(following, reading, end, (*values, value))


_own_words = lru_cache(maxsize=4096)(words_of)


@lru_cache(maxsize=64)
def tree_of(patterns: tuple[str, ...]) -> PatternTree:
    return PatternTree(patterns)


class Matcher:
    """Finds the definitions that a step fits. Sets of rules with the same patterns share their trees."""

    def __init__(self, *groups: Iterable[Definition]) -> None:
        self.definitions: list[Definition] = []
        self.trees = []
        for group in map(list, groups):
            self.definitions += group
            self.trees.append(tree_of(tuple(pattern for each in group for pattern in each.patterns)))
        self._by_pattern: dict[str, list[Definition]] = {}
        for definition in self.definitions:
            for pattern in definition.patterns:
                self._by_pattern.setdefault(pattern, []).append(definition)

    def matches(self, reading: Reading) -> list[Match]:
        found: dict[Definition, Match] = {}
        for tree in self.trees:
            for pattern, slots in tree.match(reading).items():
                for definition in self._by_pattern[pattern]:
                    found.setdefault(definition, Match(definition, slots))
        return list(found.values())
