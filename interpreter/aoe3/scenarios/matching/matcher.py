"""Step definitions, and finding those that a step's text fits."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from aoe3.common.source import Location
from aoe3.engine.inspect import Value
from aoe3.ruleset.lookup import Words
from aoe3.scenarios.matching.patterns import SLOT, forms
from aoe3.scenarios.matching.slots import Found, SlotReader
from aoe3.scenarios.matching.step_words import words_of

# Carries a step out. It takes the scenario's game or set-up, and then the slots by name.
Handler = Callable[..., None]
Slots = dict[str, Value]
_Fits = Iterator[tuple[str, Slots]]
_ReadSlot = Callable[[str, int], Found[Value]]


@dataclass(frozen=True, eq=False)
class StepDefinition:
    """`says` holds its patterns and `example` a step that fits, by language. `does` holds its handlers, by keyword.

    `origin` is None for a built-in step.
    """

    says: Mapping[str, tuple[str, ...]]
    does: Mapping[str, Handler]
    text: str = ""
    example: Mapping[str, str] = field(default_factory=dict)
    origin: Location | None = None

    @property
    def patterns(self) -> list[str]:
        return [pattern for patterns in self.says.values() for pattern in patterns]

    def __str__(self) -> str:
        return f"`{self.patterns[0]}` ({self.origin or 'built in'})"


class StepMatch(NamedTuple):
    definition: StepDefinition
    slots: Slots


class StepGroup(list[StepDefinition]):
    """Collects built-in steps. Patterns are separated by ` / `, as are the English and the German example."""

    def __init__(self, keyword: str) -> None:
        super().__init__()
        self._keyword = keyword

    def add(self, en: str, de: str, example: str, **others: Handler) -> Callable[[Handler], Handler]:
        """A decorator for the step's handler, whose docstring `aoe3 steps` shows. `others` serve further keywords."""

        def register(handler: Handler) -> Handler:
            says = {"en": tuple(en.split(" / ")), "de": tuple(de.split(" / "))}
            examples = dict(zip(says, example.split(" / "), strict=True))
            self.append(StepDefinition(says, {self._keyword: handler, **others}, handler.__doc__ or "", examples))
            return handler

        return register


@dataclass
class _Branch:
    words: dict[str, "_Branch"] = field(default_factory=dict)
    slots: dict[str, "_Branch"] = field(default_factory=dict)
    ends: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)


class PatternTree:
    """Patterns that begin alike share a branch, so each slot is read once. `words` are all their own words."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._root = _Branch()
        self.words: set[str] = set()
        for pattern in patterns:
            for form in forms(pattern):
                self._add(pattern, form)

    def _add(self, pattern: str, form: str) -> None:
        node, pieces = self._root, SLOT.split(form)
        # The pieces come in threes: plain words, a slot's name, and its type if that differs.
        for index in range(0, len(pieces), 3):
            for word in words_of(pieces[index]):
                node = node.words.get(word) or node.words.setdefault(word, _Branch())
            self.words.update(pieces[index].split())
            if slot := pieces[index + 1 : index + 3]:
                node = node.slots.setdefault(slot[1] or slot[0], _Branch())
        node.ends.append((pattern, tuple(pieces[1::3])))

    def match(self, words: Words, read: _ReadSlot) -> _Fits:
        """Each pattern that fits, with its slots, once for each way in which it does."""
        return self._walk(self._root, words, read, 0, ())

    def _walk(self, node: _Branch, words: Words, read: _ReadSlot, at: int, values: tuple[Value, ...]) -> _Fits:
        if at == len(words):
            yield from ((pattern, dict(zip(names, values, strict=True))) for pattern, names in node.ends)
            return
        if following := node.words.get(words[at]):
            yield from self._walk(following, words, read, at + 1, values)
        for slot, following in node.slots.items():
            for end, value in read(slot, at):
                yield from self._walk(following, words, read, end, (*values, value))


_tree_of = lru_cache(maxsize=64)(PatternTree)


class StepMatcher:
    """Finds the definitions that a step fits. Sets of rules with the same patterns share their trees."""

    def __init__(self, *groups: Sequence[StepDefinition]) -> None:
        self._groups = groups
        self.definitions = [definition for group in groups for definition in group]
        self.trees = [_tree_of(tuple(pattern for each in group for pattern in each.patterns)) for group in groups]

    def matches(self, reader: SlotReader) -> list[StepMatch]:
        """In the order of the definitions. Where one fits in several ways, the first counts."""
        found = []
        for group, tree in zip(self._groups, self.trees, strict=True):
            read = reader.read_own if group and group[0].origin else reader.read
            if fits := list(tree.match(reader.words, read)):
                for definition in group:
                    own = definition.patterns
                    found += [StepMatch(definition, slots) for pattern, slots in fits if pattern in own][:1]
        return found
