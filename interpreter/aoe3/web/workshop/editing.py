"""The tab "Edit": starters, the cards beside the text, the rules to look up and to change, and a game to try it."""

from contextlib import AbstractContextManager, suppress
from dataclasses import asdict

from aoe3.common.faults import RulesError
from aoe3.common.json_data import Json
from aoe3.engine.game import Rules, build_rules
from aoe3.engine.inspect import inspect
from aoe3.rulebook.cards.card import card_of
from aoe3.rulebook.finder import all_rules
from aoe3.rulebook.profile import settable_numbers
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.selection import Selection
from aoe3.web.rule_sheet import entry_sheet
from aoe3.web.workshop.printing import shown_card
from aoe3.web.workshop.request import Endpoint, WorkshopRequest
from aoe3.workbench.editing.assistant import Assistant
from aoe3.workbench.workshop.changing import file_for_changes, lay_on
from aoe3.workbench.workshop.recipes import cookbook
from aoe3.workbench.workshop.starting import start_files, tile_kinds_to_start

# What designers change most.
_FIRST_LISTED = ("buildings", "tiles")


def _starters(call: WorkshopRequest) -> Json:
    kinds: list[Entry] = []
    # A faulty variant must not stand in the way of starting another.
    with suppress(RulesError):
        kinds = tile_kinds_to_start(call.workshop, call.word("variant"))
    return {"kinds": [{"key": kind.key, "name": kind.name(call.language)} for kind in kinds]}


def _start(call: WorkshopRequest) -> Json:
    what, title = call.field("what", str), call.field("name", str)
    return {"names": start_files(call.workshop, what, title, call.word("variant"), call.language)}


def _preview(call: WorkshopRequest) -> Json:
    """The tiles that the file speaks of. There are none to tell while it has faults."""
    with _assistant(call) as assistant:
        rules, tiles = assistant.rules(call.file), assistant.tiles(call.file)
    if rules is None:
        return {"tiles": None}
    return {
        "tiles": [
            shown_card(card_of(rules, tile, call.language), call.language)
            | {"line": line, "numbers": [each for each in _numbers(rules, tile, call.language) if not each["of"]]}
            for tile, line in tiles
        ]
    }


def _list_rules(call: WorkshopRequest) -> Json:
    inspector = inspect(_rules(call))
    return {
        "rules": [
            {"key": entry.key, "name": entry.name(call.language), "text": inspector.text(entry, call.language)}
            for entry in sorted(all_rules(inspector), key=lambda each: each.section not in _FIRST_LISTED)
        ]
    }


def _rule(call: WorkshopRequest) -> Json:
    """An entry as the files have it now, with its numbers and the file that a change would go to."""
    rules = _rules(call)
    entry = next((each for each in all_rules(inspect(rules)) if each.key == call.word("key")), None)
    if entry is None:
        return {}
    sheet = entry_sheet(rules, entry, call.language)
    return {"sheet": sheet, "numbers": _numbers(rules, entry, call.language), "file": _file_to_change(call)}


def _change(call: WorkshopRequest) -> Json:
    with _assistant(call) as assistant:
        return asdict(assistant.change_this(call.file, call.word("key")))


def _set_number(call: WorkshopRequest) -> Json:
    number = call.field("number", bool) if call.field("is_switch", bool) else call.field("number", int)
    with _assistant(call) as assistant:
        return asdict(assistant.set_number(call.file, call.word("key"), number))


def _lay_on(call: WorkshopRequest) -> Json:
    lay_on(call.workshop, call.session, call.file)
    return {}


def _play(call: WorkshopRequest) -> Json:
    return {"id": call.workshop.start_game(call.word("variant")).id}


def _beneath(call: WorkshopRequest) -> Selection:
    return call.session.selection if call.word("game") else call.workshop.beneath


def _assistant(call: WorkshopRequest) -> AbstractContextManager[Assistant]:
    return call.workshop.assistant(call.unsaved, call.language, _beneath(call))


def _file_to_change(call: WorkshopRequest) -> str:
    return call.file if call.word("file") else file_for_changes(call.workshop, _beneath(call))


def _rules(call: WorkshopRequest) -> Rules:
    """With the file as it is typed, or while that has faults, the rules beneath it."""
    with _assistant(call) as assistant:
        rules = assistant.rules(_file_to_change(call))
    if rules is None and call.word("game"):
        return call.session.game.rules
    return rules or build_rules(_beneath(call).recipe())


def _numbers(rules: Rules, entry: Entry, language: str) -> list[Json]:
    """`of` names the rule that a number belongs to, if that is another."""
    inspector, found = inspect(rules), []
    for key, value in settable_numbers(inspector, entry).items():
        holders = (each for each in inspector.source.entries if key.startswith(f"{each.key}."))
        holder = max(holders, key=lambda each: len(each.path), default=entry)
        of = "" if holder is entry else holder.name(language)
        found.append({"key": key, "name": key.rpartition(".")[2], "of": of, "value": value})
    return found


ENDPOINTS = [
    Endpoint("GET", "starters", _starters),
    Endpoint("POST", "start", _start),
    Endpoint("GET", "recipes", lambda _: {"recipes": cookbook()}),
    Endpoint("POST", "preview", _preview),
    Endpoint("POST", "rules", _list_rules),
    Endpoint("POST", "rule", _rule),
    Endpoint("POST", "change", _change),
    Endpoint("POST", "number", _set_number),
    Endpoint("POST", "lay-on", _lay_on),
    Endpoint("POST", "play", _play),
]
