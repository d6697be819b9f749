"""Finds where in a step's text each of its slots stands, by watching the matcher read them."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple, cast

from aoe3.common.faults import RulesError
from aoe3.engine.inspect import Holding, Thing, Value
from aoe3.scenarios.matching.lexicon import ThingNames
from aoe3.scenarios.matching.matcher import PatternTree, StepDefinition
from aoe3.scenarios.matching.slots import Found, SlotReader
from aoe3.scenarios.steps.phrasebook import Phrasebook

_tree_of = lru_cache(maxsize=1024)(PatternTree)


class Slot(NamedTuple):
    """`first` and `last` count the step's words, and `last` is just past the slot."""

    first: int
    last: int
    value: Value


class ReadStep(NamedTuple):
    definition: StepDefinition
    pattern: str
    reader: SlotReader
    slots: list[Slot]

    def offsets(self, first: int, last: int) -> tuple[int, int]:
        return self.reader.spans[first].start, self.reader.spans[last - 1].end

    def things(self) -> Iterator[tuple[Thing, int, int]]:
        """Each thing that the step names, with its offsets."""
        for slot in self.slots:
            names = ThingNames("", dict.fromkeys(_things_in(slot.value)))
            for first in range(slot.first, slot.last):
                for last, thing in names.at(self.reader.words[: slot.last], first):
                    yield thing, *self.offsets(first, last)


def slot_reading(definition: StepDefinition, reader: SlotReader) -> Callable[[str, int], Found[Value]]:
    return reader.read_own if definition.origin else reader.read


def read_step(book: Phrasebook, keyword: str, text: str) -> ReadStep | None:
    """None for a step that fits no pattern, or several."""
    try:
        if not book.matches(text):  # spares the search for a near miss
            return None
        definition = book.find(keyword, text).definition
    except RulesError:
        return None
    reader = SlotReader(text, book.lexicon)

    def read(slot: str, first: int) -> Found[Value]:
        return ((last, Slot(first, last, value)) for last, value in slot_reading(definition, reader)(slot, first))

    pattern, slots = next(_tree_of(tuple(definition.patterns)).match(reader.words, read))
    return ReadStep(definition, pattern, reader, cast("list[Slot]", list(slots.values())))


def _things_in(value: object) -> Iterator[Thing]:
    if isinstance(value, Holding):
        yield from _things_in((value.thing, value.holder))
    elif isinstance(value, Thing):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _things_in(each)
