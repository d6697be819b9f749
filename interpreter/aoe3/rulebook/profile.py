"""All that a designer needs in order to change one rule, as the JSON data that `aoe3 show` prints."""

import re
from collections.abc import Iterator
from typing import Any

from aoe3.engine.program import Program
from aoe3.engine.wording import LANGUAGES
from aoe3.language import types as t
from aoe3.language.checked import Parameters, Step
from aoe3.language.types import Type
from aoe3.rulebook.excerpts import excerpts
from aoe3.rulebook.lookup import SETTINGS
from aoe3.rulebook.prose import PROSE_FIELDS, details_of
from aoe3.rulebook.reach import Reach, all_routines, listeners_of, reach
from aoe3.ruleset.checked_rules import CheckedRules, Routine
from aoe3.ruleset.entries import TILE_SECTIONS, Entry
from aoe3.ruleset.nodes import WHOLE_NUMBER, Scalar, leaves

Json = dict[str, Any]

_NUMBER_FIELDS = ("age", "points", "spaces", "starts", "is")
_NO_CODE = {*PROSE_FIELDS, "also_called", "details", "source", "display", "features"}
# A number that this few things have, such as each age's price, is listed with the rules that read it.
_FEW = 6
_TYPE_WORDS = {type_: word for word, type_ in t.BY_NAME.items()}


def summary(entry: Entry) -> Json:
    return {"path": entry.key, "id": entry.id, "name": {language: entry.name(language) for language in LANGUAGES}}


def profile(program: Program, entry: Entry) -> Json:
    rules = program.checked
    found, own = reach(rules, entry), (entry, *entry.parts)
    heard = [each for each in all_routines(rules) if any(it.entry in own for _, it in listeners_of(each))]
    routines = list(dict.fromkeys([*found.routines, *heard]))

    def of_kind(*kinds: str) -> list[Json]:
        return [_attachment(routine) for routine in routines if routine.signature.kind in kinds]

    choices = {(asker, step.detail.name): _choice(asker, step) for asker, step in found.choices}
    return summary(entry) | {
        "text": {language: program.text(entry, language) for language in LANGUAGES},
        "source": entry.node.text("source") or None,
        "details": [{"text": each.text, "source": each.source or None} for each in details_of(program, entry)],
        "files": [
            {"file": each.file, "lines": [{"line": number, "text": text} for number, text in each.lines.items()]}
            for each in excerpts(rules.layers, entry.path, entry.location)
        ],
        "used_by": [other.key for other in rules.entries if other is not entry and _uses(rules, other, entry)],
        "procedures": of_kind("box", "phase", "table", "procedure"),
        "events": of_kind("event"),
        "values": of_kind("value"),
        "choices": [*_admission(entry), *choices.values()],
        "set": dict(_set_paths(rules, entry, found)),
    }


def _takes(parameters: Parameters) -> list[Json]:
    return [{"name": name, "type": _type_word(type_)} for name, type_ in parameters]


def _type_word(type_: Type) -> str:
    return _TYPE_WORDS.get(type_) or (type_.item.plural if type_.item else type_.name)


def _attachment(routine: Routine) -> Json:
    attached = [
        {"rule": listener.entry.key, "when": timing, "at": str(listener.location)}
        for timing, listener in listeners_of(routine)
    ]
    entry = routine.entry
    return {"id": entry.id, "path": entry.key, "takes": _takes(routine.signature.parameters), "attached": attached}


def _choice(asker: Entry, step: Step) -> Json:
    question = step.detail
    option = (question.name, step.args[1].type.item or t.NOTHING) if step.args[1:] else (question.name, t.SPOT)
    return {
        "id": f"{asker.id}.{question.name}",
        "path": f"{asker.key}.choices.{question.name}",
        "takes": _takes((("chooser", t.PLAYER), option)),
        "conditions": sorted(asker.node.mapping("choices").mapping(question.name).mapping("conditions").values),
    }


def _admission(entry: Entry) -> Iterator[Json]:
    """A box or space sets conditions on the choice of placing a figure there."""
    if entry.type.fits(t.SPOT):
        takes = _takes((("player", t.PLAYER), ("figure", t.FIGURE)))
        conditions = sorted(entry.node.mapping("conditions").values)
        yield {"id": entry.id, "path": entry.key, "takes": takes, "conditions": conditions}


def _uses(rules: CheckedRules, user: Entry, entry: Entry) -> bool:
    if entry.section in (SETTINGS, "markers", "piles"):
        return entry.id in _code_words(user)
    is_called = entry.section in ("procedures", "tables", "events", "values")
    return is_called and any(routine.entry is entry for routine in reach(rules, user, follow=False).routines)


def _code_words(entry: Entry) -> set[str]:
    """The names in an entry's effects and formulas, and pairs such as `navy.per_ship`."""
    code = (scalar.text for path, scalar in leaves(entry.node) if _NO_CODE.isdisjoint(path))
    text = re.sub(r"#.*", "", "\n".join(code))
    return {*re.findall(r"\w+", text), *(".".join(pair) for pair in re.findall(r"(\w+)(?=\.(\w+))", text))}


def _set_paths(rules: CheckedRules, entry: Entry, found: Reach) -> Iterator[tuple[str, int | bool]]:
    """Its own numbers, then those of the rules that it calls, then whatever other numbers all of them read."""
    called = dict.fromkeys([entry, *(routine.entry for routine in found.routines)])
    holders = [each for holder in called for each in (holder, *holder.parts)]
    for holder in holders:
        yield from _own_numbers(holder)
    words = set().union(*map(_code_words, holders))
    for name, value in sorted(rules.layers.root.constants(SETTINGS).items()):
        if name in words or entry.path == (SETTINGS, name):
            yield f"{SETTINGS}.{name}", value
    read = {(term.args[0].type, term.detail) for term in found.terms if term.op == "number" and term.args}
    for other in rules.entries:
        is_one_of_few = len(rules.sections[other.section]) <= _FEW
        for name, value in other.node.constants("numbers").items():
            if f"{other.id}.{name}" in words or (is_one_of_few and (other.type, name) in read):
                yield f"{other.key}.numbers.{name}", value


def _own_numbers(entry: Entry) -> Iterator[tuple[str, int | bool]]:
    node = entry.node
    for field in ("numbers", "markers"):
        for name, value in sorted(node.constants(field).items()):
            yield f"{entry.key}.{field}.{name}", value
    for field in _NUMBER_FIELDS:
        scalar = node.values.get(field)
        if isinstance(scalar, Scalar) and (field == "starts" or WHOLE_NUMBER.fullmatch(scalar.text)):
            yield f"{entry.key}.{field}", scalar.value
    if entry.section in TILE_SECTIONS:
        yield f"{entry.key}.copies", node.number("copies", 1)
