"""All that a designer needs in order to change one rule, as the JSON data that `aoe3 show` prints."""

from collections.abc import Iterator

from aoe3.common.json_data import Json
from aoe3.common.translation import LANGUAGES
from aoe3.engine.inspect import Inspector
from aoe3.language import types as t
from aoe3.language.statements import Choose, Condition
from aoe3.language.terms import Parameters, Symbol
from aoe3.language.types import Type
from aoe3.rulebook.call_graph import CallGraph
from aoe3.rulebook.facts import pile_facts
from aoe3.rulebook.finder import SETTINGS
from aoe3.rulebook.phrases import Phrase, phrases_of
from aoe3.rulebook.prose import details_of, gist, price_fact
from aoe3.ruleset.audit.trees import quote
from aoe3.ruleset.checked_rules import CheckedRules, Routine
from aoe3.ruleset.entries import TILE_SECTIONS, Entry
from aoe3.ruleset.excerpts import Excerpt, excerpts
from aoe3.ruleset.reading.nodes import TRUTHS, WHOLE_NUMBER, Scalar
from aoe3.ruleset.ties import offered_actions

_NUMBER_FIELDS = ("age", "points", "price", "spaces", "starts", "is")
_SWITCHES = ("starts", "acts", "secret", "each_copy")
# A number that this few things have, such as each age's price, is listed with the rules that read it.
_FEW = 6
_TYPE_WORDS = {type_: word for word, type_ in t.BY_NAME.items()}


def summary(entry: Entry) -> Json:
    return {"path": entry.key, "id": entry.id, "name": {language: entry.name(language) for language in LANGUAGES}}


def profile(inspector: Inspector, entry: Entry) -> Json:
    rules = inspector.source
    found, own = CallGraph(rules, entry), (entry, *entry.parts)
    heard = [each for each in rules.all_routines if any(it.entry in own for it in each.all_listeners)]
    routines = list(dict.fromkeys([*found.routines, *heard]))

    def of_kind(*kinds: str) -> list[Json]:
        return [_attachment(routine) for routine in routines if routine.signature.kind in kinds]

    choices = {(asker, choose.question.name): _choice(asker, choose) for asker, choose in found.choices}
    return summary(entry) | {
        "text": {language: inspector.text(entry, language) for language in LANGUAGES},
        "source": entry.node.text("source") or None,
        "price": price_fact(inspector, entry) or None,
        "details": [{"text": each.text, "source": each.source or None} for each in details_of(inspector, entry)],
        "files": [_excerpt(each) for each in excerpts(rules.layers, entry)],
        "used_by": [other.key for other in rules.entries if other is not entry and _uses(rules, other, entry)],
        "procedures": of_kind("box", "phase", "table", "procedure", "action"),
        "events": of_kind("event"),
        "values": of_kind("value"),
        "phrases": [_phrase(each) for each in phrases_of(rules, entry, found.lines)],
        "names": _names(rules, {entry, *entry.parts, *(each.entry for each in found.routines)}),
        "choices": [*_admission(rules, entry), *choices.values()],
        "offered_at": [host.key for action, host in offered_actions(rules) if action is entry],
        **_tiles_and_piles(inspector, entry),
        "set": dict(_set_paths(rules, entry, found)),
    }


def settable_numbers(inspector: Inspector, entry: Entry) -> dict[str, int | bool]:
    """The numbers that bear on an entry, by the paths that --set takes."""
    return dict(_set_paths(inspector.source, entry, CallGraph(inspector.source, entry)))


def _tiles_and_piles(inspector: Inspector, entry: Entry) -> Json:
    """A kind lists its tiles and piles, a tile the piles in which it acts, and a pile itself."""
    rules = inspector.source
    piles = [pile for pile in rules.sections["piles"] if entry in (pile, pile.tile_kind)]
    piles += rules.acting_piles(entry) if entry.is_tile else []
    return {
        "kind": entry.tile_kind.key if entry.tile_kind else None,
        "tiles": [
            summary(tile) | {"copies": tile.node.number("copies", 1), "gist": gist(inspector, tile)}
            for tile in entry.tiles
        ],
        "piles": [{"path": pile.key, "acts": pile.acts, "facts": list(pile_facts(pile))} for pile in piles],
    }


def _excerpt(excerpt: Excerpt) -> Json:
    lines = [{"line": number, "text": excerpt.file.line(number).rstrip()} for number in excerpt.lines]
    return {"file": excerpt.file.name, "lines": lines}


def _takes(parameters: Parameters) -> list[Json]:
    return [{"name": name, "type": _type_word(type_)} for name, type_ in parameters]


def _type_word(type_: Type) -> str:
    return _TYPE_WORDS.get(type_) or (type_.item.plural if type_.item else type_.name)


def _attached(routine: Routine) -> list[Json]:
    return [
        {"rule": listener.entry.key, "when": timing, "at": str(listener.location)}
        for timing, listeners in routine.listeners.items()
        for listener in listeners
    ]


def _attachment(routine: Routine) -> Json:
    entry, takes = routine.entry, _takes(routine.signature.parameters)
    return {"id": entry.id, "path": entry.key, "takes": takes, "attached": _attached(routine)}


def _phrase(phrase: Phrase) -> Json:
    parameters = phrase.happening.parameters(phrase.is_value)
    return {
        "id": phrase.words,
        "under": "changes" if phrase.is_value else "when",
        # A change knows the amount as `value`.
        "takes": _takes(tuple(each for each in parameters if not (phrase.is_value and each[0] == "amount"))),
        "attached": _attached(phrase.routine) if phrase.routine else [],
    }


def _names(rules: CheckedRules, hosts: set[Entry]) -> list[Json]:
    made = {(host, name): term for (host, name), term in rules.names_made.items() if host in hosts}
    return [
        {
            "id": f"{host.id}.{name}",
            "formula": quote(term),
            "changed_by": list(
                dict.fromkeys(x.entry.key for x in rules.changed_lines if (x.host, x.name) == (host, name))
            ),
        }
        for (host, name), term in made.items()
    ]


def _guests(conditions: list[Condition]) -> list[str]:
    return list(dict.fromkeys(each.rule for each in conditions if each.rule))


def _choice(asker: Entry, choose: Choose) -> Json:
    question = choose.question
    option = (question.name, (choose.options.type.item or t.NOTHING) if choose.options else t.SPOT)
    return {
        "id": f"{asker.id}.{question.name}",
        "path": f"{asker.key}.choices.{question.name}",
        "takes": _takes((("chooser", t.PLAYER), option)),
        "conditions": sorted(asker.node.mapping("choices").mapping(question.name).mapping("conditions").values),
        "at": f"{asker.id}.{question.name}",
        "guests": _guests(question.conditions),
        "actions": list(question.allows),
    }


def _admission(rules: CheckedRules, entry: Entry) -> Iterator[Json]:
    """A box or space sets conditions on placing a figure there, and a free action on taking it."""
    if entry.section == "actions":
        parameters = rules.actions[entry.id].signature.parameters
    elif entry.type.fits(t.SPOT):
        parameters = (("player", t.PLAYER), ("figure", t.FIGURE))
    else:
        return
    yield {
        "id": entry.id,
        "path": entry.key,
        "takes": _takes(parameters),
        "conditions": sorted(entry.node.mapping("conditions").values),
        "at": f"{entry.parent.id}.{entry.id}" if entry.parent else entry.id,
        "guests": _guests(rules.conditions.get(entry, ([], 0))[0]),
        "actions": None,
    }


def _uses(rules: CheckedRules, user: Entry, entry: Entry) -> bool:
    if entry.section in (SETTINGS, "markers", "piles"):
        return entry.symbol in rules.index.named_by(user)
    is_called = entry.section in ("procedures", "tables", "events", "values")
    return is_called and any(routine.entry is entry for routine in CallGraph(rules, user, follow=False).routines)


def _set_paths(rules: CheckedRules, entry: Entry, found: CallGraph) -> Iterator[tuple[str, int | bool]]:
    """Its own numbers, then those of the rules that it calls, then whatever other numbers all of them read."""
    called = dict.fromkeys([entry, *(routine.entry for routine in found.routines)])
    holders = [each for holder in called for each in (holder, *holder.parts)]
    for holder in holders:
        yield from _own_numbers(holder)
    named = rules.index.named_by(*called)
    for name, value in sorted(rules.layers.root.constants(SETTINGS).items()):
        if Symbol((SETTINGS,), name) in named or entry.path == (SETTINGS, name):
            yield f"{SETTINGS}.{name}", value
    for other in rules.entries:
        is_one_of_few = len(rules.sections[other.section]) <= _FEW
        for name, value in other.node.constants("numbers").items():
            if other.number_symbol(name) in named or (is_one_of_few and Symbol(other.type, name) in named):
                yield f"{other.key}.numbers.{name}", value


def _own_numbers(entry: Entry) -> Iterator[tuple[str, int | bool]]:
    node = entry.node
    for field in ("numbers", "markers"):
        for name, value in sorted(node.constants(field).items()):
            yield f"{entry.key}.{field}.{name}", value
    for field in dict.fromkeys((*_NUMBER_FIELDS, *_SWITCHES)):
        if isinstance(scalar := node.values.get(field), Scalar):
            is_switch = field in _SWITCHES and scalar.text.strip().lower() in TRUTHS
            if is_switch or WHOLE_NUMBER.fullmatch(scalar.text):
                yield f"{entry.key}.{field}", scalar.value
    if entry.section in TILE_SECTIONS:
        yield f"{entry.key}.copies", node.number("copies", 1)
