"""The sentences of a rule, with its numbers filled in."""

from dataclasses import dataclass

from aoe3.common.source import Location
from aoe3.common.translation import translate
from aoe3.engine.inspect import Inspector, counted
from aoe3.language.statements import Transfer
from aoe3.language.terms import Constant, Product, Sum, Term, ValueCall
from aoe3.ruleset.checked_rules import SHORTHANDS, Routine
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import Mapping, leaves
from aoe3.ruleset.ties import all_lines
from aoe3.views.prices import list_price

PROSE_FIELDS = ("name", "plural", "text", "prompt", "reason", "missing", "verb")


@dataclass(frozen=True)
class Detail:
    """The text of one of an entry's details, triggers or changes."""

    text: str
    source: str
    location: Location


def details_of(rules: Inspector, entry: Entry, language: str = "en") -> list[Detail]:
    return [
        Detail(rules.text(entry, language, node), node.text("source"), entry.node.mapping(field).keys[key])
        for field, key, node in entry.explained_parts()
    ]


def full_name(entry: Entry, language: str = "en") -> str:
    """With its box, table or kind first, if it is a named space, a row or a tile of a designer's kind."""
    name = capitalised(entry.name(language))
    above = entry.tile_kind if entry.section == "tiles" else entry.parent
    return f"{full_name(above, language)}: {name}" if above else name


def number_fact(rules: Inspector, field: str, number: int, language: str) -> str:
    """`2 copies`. Empty for a field that has no such wording."""
    if field == "points":
        return translate(language, "It is worth {amount}.", amount=_amount(rules, "points", number, language))
    return {
        "age": translate(language, "Age {number}", number=number),
        "copies": translate(language, "{count} copies", count=number),
        "spaces": translate(language, "Spaces: {count}", count=number),
    }.get(field, "")


def price_fact(rules: Inspector, entry: Entry, language: str = "en") -> str:
    """`List price: $10`. Empty for what is not for sale."""
    amount = price_of(rules, entry, language)
    if amount is None:
        return ""
    if not amount:
        return translate(language, "Its list price varies")
    return translate(language, "List price: {amount}", amount=amount)


def price_of(rules: Inspector, entry: Entry, language: str = "en") -> str | None:
    """`$10`. Empty if it depends on the position, and None for what is not for sale."""
    if price := list_price(rules.rules, entry):
        return "" if price.amount is None else counted(price.amount, price.unit, language)
    value = _own_value(rules, entry, "price")
    return _fixed_amount(rules, entry, value, language) if value else None


def fixed_points(rules: Inspector, tile: Entry) -> int | None:
    """The `points` of a tile of any kind, unless they depend on the position."""
    value = _own_value(rules, tile, "points") or rules.source.values.get(SHORTHANDS["points"])
    if not (value and "points" in tile.node):
        return None
    terms = (term for change in _changes(tile, value) if change for term in change.walk())
    if not all(isinstance(term, Constant | Sum | Product) for term in terms):
        return None
    table = rules.empty_table(rules.players)
    return int(table.get("points(tile, holder)", tile=rules.thing(tile.key), holder=rules.players[0]))


def points_fact(rules: Inspector, entry: Entry, language: str = "en") -> str:
    """`Worth 3 VP`, for a tile that is no building and whose `points` never vary."""
    value = _own_value(rules, entry, "points")
    amount = _fixed_amount(rules, entry, value, language) if value else ""
    return translate(language, "Worth {amount}", amount=amount) if amount else ""


def _own_value(rules: Inspector, tile: Entry, key: str) -> Routine | None:
    """The value that stands behind the `points` or `price` of a tile that is no building."""
    signature = rules.source.glossary.per_kind.get(SHORTHANDS[key], {}).get(tile.type)
    return rules.source.values[signature.id] if signature and key in tile.node else None


def _fixed_amount(rules: Inspector, tile: Entry, value: Routine, language: str) -> str:
    """Empty if it depends on the position."""
    match _changes(tile, value):
        case [Constant(value=int(number))]:
            return _amount(rules, value.entry.id, number, language)
    return ""


def _changes(tile: Entry, value: Routine) -> list[Term | None]:
    return [each.term for each in value.all_listeners if each.entry is tile or each.applies == "always"]


def is_bookkeeping(entry: Entry) -> bool:
    """True for a hidden marker or pile. It serves the rules' own effects, and no real table has it."""
    return entry.section in ("markers", "piles") and entry.node.mapping("display").flag("hidden")


def _amount(rules: Inspector, value: str, number: int, language: str) -> str:
    """In the resource in which a rule pays that value, or else as a bare number."""
    for line in (line for _, line in all_lines(rules.source) if isinstance(line, Transfer)):
        is_paid = any(isinstance(term, ValueCall) and term.name == value for term in line.amount.walk())
        if is_paid and (unit := rules.thing(f"resources.{line.resource.id}")):
            return counted(number, unit, language)
    return str(number)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def gist(rules: Inspector, entry: Entry) -> str:
    """A rule in one line: its text, or the value of a setting."""
    node = rules.source.layers.root.find(entry.path)
    if node is None or isinstance(node, Mapping):
        return rules.text(entry) or entry.name()
    return ", ".join(scalar.text for _, scalar in leaves(node))
