"""Follows a value step by step: its own formula, each change in turn, and the table rows that it took."""

from collections.abc import Iterable, Iterator
from itertools import islice

from aoe3.common.translation import translate
from aoe3.engine.history import Concealed, Reading, Working
from aoe3.engine.inspect import Thing, Value
from aoe3.language import terms
from aoe3.ruleset.entries import Entry
from aoe3.views.texts import Texts
from aoe3.views.why.clauses import Clauses
from aoe3.views.why.findings import Grounds, sentence
from aoe3.views.why.phrases import Phrases, code, title
from aoe3.views.why.topic import Topic

_PARTS_LOOKED_AT = 600


class Amounts:
    def __init__(self, language: str, topic: Topic, texts: Texts) -> None:
        self._language, self._topic, self._texts = language, topic, texts
        self._phrases = Phrases(language)

    def look_into(self, readings: Iterable[Reading], grounds: Grounds, tell: bool = True) -> list[Working]:
        """Notes what the formulas rest on, and gives the values in them. With `tell`, changed ones become details."""
        workings: dict[object, Working] = {}
        try:
            for reading in islice((part for each in readings for part in _parts(each)), _PARTS_LOOKED_AT):
                if at := reading.rewritten_at:
                    grounds.lines.append(at)
                if isinstance(reading.term, terms.NumberOf | terms.Attribute):
                    grounds.rules += _printed_on(reading.part(reading.term.subject).value)
                if isinstance(reading.term, terms.Each):
                    self._note_rows(reading, grounds)
                if isinstance(reading.term, terms.ValueCall):
                    working = reading.working
                    if workings.setdefault((working.routine, working.arguments), working) is working and tell:
                        self._note_changes(reading, grounds)
        except Concealed:
            pass  # what was found before the secret was reached depends on nothing hidden
        return list(workings.values())

    def steps(self, working: Working, grounds: Grounds) -> list[str]:
        """A sentence for the value's own formula, and one for each change."""
        language, routine = self._language, working.routine
        assert routine.formula
        name = self._phrases.call(routine.entry.name(language), working.arguments)
        start = translate(language, "{value} starts at {result}", value=name, result=self._phrases.sum(working.start))
        found = [sentence(start if routine.is_implied else f"{start} ({routine.formula.location})")]
        grounds.rules += [] if routine.is_implied else [routine.entry]
        grounds.lines += [] if routine.is_implied else [routine.formula.location]
        for change in working.amendments:
            listener = change.listener
            words = {"rule": title(listener.entry, language), "result": self._phrases.sum(change.reading)}
            if change.reading.value == change.old:
                said = translate(language, "{rule} leaves it at {result}", **words)
            else:
                said = translate(language, "{rule} makes that {result}", **words)
                grounds.rules.append(listener.entry)
                grounds.lines.append(listener.location)
            grounds.mentioned.add(listener.entry)
            if isinstance(change.reading.term, terms.Either):
                reason = Clauses(language, self._topic).test(change.reading.part(change.reading.term.test))
                said = translate(language, "{claim}, as {reason}", claim=said, reason=reason)
            found.append(sentence(f"{said} ({listener.location}: {code(change.reading.term)})"))
        return found

    def _note_changes(self, call: Reading, grounds: Grounds) -> None:
        working, result = call.working, call.value
        if working.routine.formula and not working.routine.is_implied:
            grounds.lines.append(working.routine.formula.location)
        is_changed = any(each.reading.value != each.old for each in working.amendments)
        is_asked = any(self._topic.names(each.listener.entry) for each in working.amendments)
        if is_changed or is_asked or result != working.before_plugins or self._topic.names(working.routine.entry):
            grounds.mentioned.add(working.routine.entry)
            grounds.details += self.steps(working, grounds)
        if result != working.before_plugins:
            words = translate(self._language, "A plugin makes that {result}", result=self._phrases.value(result))
            grounds.details.append(sentence(words))

    def _note_rows(self, each: Reading, grounds: Grounds) -> None:
        for item, _ in each.items():
            if isinstance(item, Thing) and item.entry.section == "rows":
                grounds.rules.append(item.entry)
                grounds.mentioned.add(item.entry)
                if text := self._texts.of(item.entry, self._language):
                    grounds.details.append(f"{text} ({item.entry.location})")


def _printed_on(subject: Value) -> list[Entry]:
    """A region or tile whose own data a formula has read. Its entry says where those come from."""
    is_printed = isinstance(subject, Thing) and (subject.entry.is_tile or subject.entry.section == "regions")
    return [subject.entry] if is_printed else []


def _parts(reading: Reading) -> Iterator[Reading]:
    """The formula and all that went into it, each after its own parts. Left out: those with no name in them."""
    reading = reading.origin()
    named = terms.ValueCall | terms.NumberOf | terms.Constant | terms.Local
    if not any(isinstance(term, named) for term in reading.term.walk()):
        return
    for part in reading.parts():
        yield from _parts(part)
    if isinstance(reading.term, terms.ValueCall):
        _ = reading.value
        for inner in (reading.working.start, *(each.reading for each in reading.working.amendments)):
            yield from _parts(inner)
    yield reading
