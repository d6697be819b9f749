"""Warns where a rule marks one player's copy of a tile, as all its copies have one marker between them."""

from collections.abc import Iterator

from aoe3.common.faults import Fault
from aoe3.language import types as t
from aoe3.language.statements import Assign, Choose, For, Statements, walk
from aoe3.language.terms import Attribute, Constant, Local, Stored, Term, ThisCopy, is_pile
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry

# The tiles that the variable in a slot may stand for.
Held = dict[int, list[Entry]]


def shared_markers(rules: CheckedRules) -> Iterator[Fault]:
    if not any(
        store.of in (t.BUILDING, t.GOOD) and _is_shared_unawares(marker) for marker, store in rules.stores.items()
    ):
        return
    for routine in rules.all_routines:
        yield from _in_effect(rules, routine.body, routine.entry, {})
        for each in routine.all_listeners:
            held = {each.parameter: [each.entry]} if each.applies == "named" else {}
            yield from _in_effect(rules, each.body, each.entry, held)


def _is_shared_unawares(marker: Entry) -> bool:
    return "each_copy" not in marker.node


def _in_effect(rules: CheckedRules, effect: Statements, entry: Entry, held: Held) -> Iterator[Fault]:
    named = set()
    for line in walk(effect):
        match line:
            case For():
                held[line.slot] = _tiles(rules, line.source, entry, held)
            case Choose(options=options) if options:
                held[line.question.slot + 1] = _tiles(rules, options, entry, held)
            case Assign(target=Local(slot=slot)):
                held[slot] = _tiles(rules, line.value, entry, held)
            case Assign(target=Stored(store=marker, holder=holder)) if holder and marker not in named:
                if not any(store is marker and _is_shared_unawares(each) for each, store in rules.stores.items()):
                    continue
                # A number on a good, such as its price, is meant for all its tiles.
                if marker.of == t.BUILDING or (marker.of == t.GOOD and marker.type == t.TRUTH):
                    tiles = (tile for tile in _tiles(rules, holder, entry, held) if tile.node.number("copies", 1) > 1)
                    if tile := next(tiles, None):
                        named.add(marker)
                        yield _warning(rules, line, marker.id, tile)


def _tiles(rules: CheckedRules, term: Term, entry: Entry, held: Held) -> list[Entry]:
    """The tiles that a term may give, if it speaks of a player's own copy."""
    if isinstance(term, Attribute) and term.name == "original":
        term = term.subject.tile if isinstance(term.subject, ThisCopy) else term.subject
    if isinstance(term, Constant):
        return [entry] if term.value is entry else []
    if isinstance(term, Local):
        return held.get(term.slot, [])
    for part in term.walk():
        if is_pile(part) and part.store.of == t.PLAYER and part.type.item in (term.type, term.type.item):
            return [tile for tile in rules.entries if tile.type == part.type.item]
    return []


def _warning(rules: CheckedRules, line: Assign, marker: str, tile: Entry) -> Fault:
    copies = tile.node.keys["copies"]
    at = max(line.location, copies, key=rules.layers.layer_of)
    message = f"the {tile.node.number('copies')} copies of `{tile.id}` share the marker `{marker}`, whoever owns them"
    hint = "For one to each copy, give the marker `each_copy: yes`. If they are to share it, write `each_copy: no`."
    return Fault(at, message, hint, "warning")
