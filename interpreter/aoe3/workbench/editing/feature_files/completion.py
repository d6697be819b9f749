"""Completes Gherkin's keywords, the rest of a step, and the names in its slots."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

from aoe3.common.faults import RulesError
from aoe3.engine.inspect import Value, inspect, is_declining
from aoe3.ruleset.lookup import folded
from aoe3.scenarios.gherkin.feature_files import LONGEST_STEP
from aoe3.scenarios.matching.matcher import StepDefinition
from aoe3.scenarios.matching.patterns import SLOT, forms
from aoe3.scenarios.matching.slots import Found, SlotReader
from aoe3.scenarios.matching.step_words import is_number, split
from aoe3.scenarios.steps.phrasebook import Phrasebook
from aoe3.workbench.editing.answers import Completion, Position, Range
from aoe3.workbench.editing.feature_files.feature_file import FeatureFile
from aoe3.workbench.editing.feature_files.lines import Line
from aoe3.workbench.editing.feature_files.step_slots import slot_reading
from aoe3.workbench.editing.rule_files.completion import variant_names
from aoe3.workbench.editing.rule_files.names import Named, plugin_names
from aoe3.workbench.editing.typed_text import CURSOR


class _Part(NamedTuple):
    """A word or a slot of a written-out pattern, and where in it that ends."""

    word: str
    slot: str
    end: int


def complete(file: FeatureFile, cursor: Position) -> list[Completion]:
    line = file.lines.all[cursor.line]
    if line.role == "step" and cursor.column > line.indent + len(line.written):
        book = file.book_at(line.number)
        return _StepCompleter(file, book, line, cursor).all() if book and len(line.text) <= LONGEST_STEP else []
    if line.role != "other":
        return []
    dialect, start = file.lines.dialect, min(line.indent, cursor.column)
    steps = [*dialect.given_keywords, *dialect.when_keywords, *dialect.then_keywords, *dialect.and_keywords]
    titles = [*dialect.scenario_keywords, *dialect.scenario_outline_keywords, *dialect.examples_keywords]
    titles += [*dialect.background_keywords, *dialect.rule_keywords]
    if all(each.role != "feature" for each in file.lines.all):
        steps, titles = [], dialect.feature_keywords
    words = dict.fromkeys([*(each for each in steps if each != "* "), *(f"{each}: " for each in titles)])
    typed, stretch = (
        file.source.line(line.number + 1)[start : cursor.column],
        Range.on_line(line.number, start, cursor.column),
    )
    return [Completion(word.strip(), "keyword", stretch, word) for word in words if _begins(word, typed)]


class _StepCompleter:
    """The word at the cursor is made one that fits nothing. Whatever the matcher then looks for there is offered."""

    def __init__(self, file: FeatureFile, book: Phrasebook, line: Line, cursor: Position) -> None:
        self._file, self._book, self._line, self._cursor = file, book, line, cursor
        self._language = file.lines.language
        written = file.source.line(line.number + 1)
        self._typed = written[line.column : cursor.column]
        self._end = cursor.shifted(len(re.split(r"\W", written[cursor.column :])[0]))
        self._reader = SlotReader(self._typed + CURSOR, book.lexicon)
        self._last = len(self._reader.words) - 1
        self._options_from: set[int] = set()

    def all(self) -> list[Completion]:
        ends = cache(self._ends)
        steps = [each for definition in self._book.matcher.definitions for each in self._rests(definition, ends)]
        names = [*self._options(), *self._names(), *self._layers()]
        # Where a slot comes next, its names say more than its blank does.
        early = [each for each in steps if each.text or not self._typed.strip()]
        found: dict[str, Completion] = {}
        for each in (*early, *names, *steps):
            found.setdefault(each.label, each)
        return list(found.values())

    def _ends(self, read: Callable[[str, int], Found[Value]], slot: str, first: int) -> set[int]:
        return {last for last, _ in read(slot, first) if last <= self._last}

    def _rests(self, definition: StepDefinition, ends: Callable[..., set[int]]) -> Iterator[Completion]:
        """One for each way in which the step can go on."""
        if self._line.keyword not in definition.does:
            return
        read, seen = slot_reading(definition, self._reader), set()
        patterns = definition.says.get(self._language) or definition.patterns
        for form in (form for pattern in patterns for form in forms(pattern)):
            reached, done = {0}, 0
            for part in _parts(form):
                if (
                    self._last in reached
                    and part[:2] not in seen
                    and (rest := self._rest(definition, form[done:], part))
                ):
                    seen.add(part[:2])
                    yield rest
                if part.slot == "option" and _is_a_choice(definition):
                    self._options_from |= reached
                if part.slot:
                    reached = {last for first in reached for last in ends(read, part.slot, first)}
                else:
                    reached = {first + 1 for first in reached if self._reader.words[first] == part.word}
                if not reached:
                    break
                done = part.end

    def _rest(self, definition: StepDefinition, rest: str, part: _Part) -> Completion | None:
        start = self._reader.spans[self._last - 1].end if self._last else 0
        if self._last and rest.startswith(" "):
            start = self._typed.find(" ", start) + 1
            if not start:
                return None
        typed, rest = self._typed[start:], rest.strip()
        # An article that was typed or left out makes no difference.
        word = self._reader.words[-1].removesuffix(CURSOR)
        if not (_begins(rest, typed) or (word and part.word.startswith(word))):
            return None
        numbers = count(1)
        rest = " ".join(rest.split())
        escaped = re.sub(r"[$\\]", r"\\\g<0>", rest)
        template = SLOT.sub(lambda slot: f"${{{next(numbers)}:{slot[1]}}}", escaped) if SLOT.search(rest) else ""
        label = SLOT.sub(lambda slot: f"{{{slot[1]}}}", rest)
        example = definition.example.get(self._language, "")
        return Completion(label, "step", self._from(start), SLOT.split(rest)[0], example, definition.text, template)

    def _names(self) -> Iterator[Completion]:
        for first, names in self._reader.missed:
            before = self._reader.words[first - 1] if first else ""
            is_plural = is_number(before) and before != "1" and names.noun not in ("space", "box")
            for thing in names.things:
                name = thing.entry.plural(self._language) if is_plural else thing.name(self._language)
                yield from self._named(Named(name, names.noun), self._reader.spans[first].start)

    def _options(self) -> Iterator[Completion]:
        """Where a player chooses, the steps above are played to see what is on offer."""
        if self._options_from and (runner := self._file.played_up_to(self._line.number)):
            with suppress(RulesError):
                choice = runner.play.pass_forced()
                for option in choice.options if choice else ():
                    if choice and not is_declining(choice.words(option)):
                        name = Named(choice.words(option, self._language), f"an option of {choice.player}")
                        for first in self._options_from:
                            yield from self._named(name, self._reader.spans[first].start)

    def _layers(self) -> Iterator[Completion]:
        """The steps that choose the rules take any text, so the matcher has no names for them."""
        for ending in ("", " is 1", " ist 1"):
            set_up = self._file.set_up_by(replace(self._line, text=self._typed + CURSOR + ending))
            settings = inspect(self._book.rules).source.layers.root.mapping("settings")
            sorts = [
                *((str(name), variant_names(self._file.under, self._file.source)) for _, name in set_up.variants),
                *((name, plugin_names()) for _, name in set_up.plugins),
                *(
                    (
                        each.partition("=")[0].removeprefix("settings."),
                        [Named(key, settings.text(key)) for key in settings.values],
                    )
                    for _, each in set_up.settings
                ),
            ]
            for text, names in sorts:
                if text.endswith(CURSOR):
                    start = len(self._typed) - len(text.removesuffix(CURSOR))
                    yield from (each for name in names for each in self._named(name, start))

    def _named(self, name: Named, start: int) -> Iterator[Completion]:
        if _begins(name.name, self._typed[start:]):
            yield Completion(name.name, "slot", self._from(start), name.name, name.detail)

    def _from(self, start: int) -> Range:
        return Range(self._cursor.shifted(start - len(self._typed)), self._end)


def _is_a_choice(definition: StepDefinition) -> bool:
    """What follows the verb of a free action is no option of the open choice."""
    return "{verb}" not in definition.patterns[0]


@lru_cache(maxsize=16384)
def _parts(form: str) -> tuple[_Part, ...]:
    parts, done = [], 0
    for slot in (*SLOT.finditer(form), None):
        parts += [_Part(word.text, "", done + word.end) for word in split(form[done : slot.start() if slot else None])]
        if slot:
            done = slot.end()
            parts.append(_Part("", slot[2] or slot[1], done))
    return tuple(parts)


def _begins(text: str, typed: str) -> bool:
    return folded(text).startswith(folded(typed))
