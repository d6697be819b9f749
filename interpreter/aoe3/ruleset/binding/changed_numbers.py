"""Makes a value of each number that some rule changes in play, such as `warfare.war_cost` or `discovery.natives`.

Whatever names such a number then asks that value. A number that no rule changes stays a constant.
"""

from collections.abc import Iterator
from typing import NamedTuple

from aoe3.common.faults import fault
from aoe3.common.translation import LANGUAGES
from aoe3.language import types as t
from aoe3.language.scope import Property
from aoe3.language.terms import Constant, Local, NumberOf, Parameters, Symbol, Term
from aoe3.ruleset.binding.glossary import own_names
from aoe3.ruleset.binding.implied import implied_value
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import Scalar

_MOST_SUGGESTED = 4


class Number(NamedTuple):
    """`printed` is what it is without any change. It belongs to `holder`, unless it is a setting or a whole type's."""

    symbol: Symbol
    printed: Term
    parameters: Parameters = ()
    holder: Entry | None = None


def numbers_of(rules: CheckedRules) -> dict[str, Number]:
    """By the name that a change gives them. Of two entries with one id, the earlier section's has it."""
    return dict([*reversed([*_of_entries(rules)]), *_of_types(rules)])


def numbers_called(rules: CheckedRules, name: str) -> list[str]:
    """The full names for a number's short one. That of a whole type stands for those of its things."""
    found = [[key for key, _ in of(rules) if key.endswith(f".{name}")] for of in (_of_types, _of_entries)]
    return found[0] or found[1][:_MOST_SUGGESTED]


def _of_entries(rules: CheckedRules) -> Iterator[tuple[str, Number]]:
    for name in rules.layers.root.constants("settings"):
        if isinstance(term := rules.glossary.names.get(name), Constant) and term.symbol:
            yield name, Number(term.symbol, term)
    for entry in (each for each in rules.entries if each.section != "rows"):
        for name in entry.numbers:
            yield f"{entry.id}.{name}", Number(entry.number_symbol(name), own_names(entry)[name], holder=entry)
        if entry.section == "boxes" and entry.node.text("spaces", "unlimited") != "unlimited":
            spaces = Number(Symbol(entry.path, "spaces"), Local(t.NUMBER, 0), (("spaces", t.NUMBER),), entry)
            yield from [] if "spaces" in entry.numbers else [(f"{entry.id}.spaces", spaces)]


def _of_types(rules: CheckedRules) -> Iterator[tuple[str, Number]]:
    for type_ in (each for each in rules.glossary.fields if not each.table):
        for name, field in rules.glossary.fields[type_].items():
            if isinstance(field, Property) and field.node is NumberOf:
                printed = NumberOf(field.type, Local(type_, 0), name)
                yield f"{type_.name}.{name}", Number(Symbol(type_, name), printed, ((type_.name, type_),))


def declare_changed_number(rules: CheckedRules, target: Scalar, number: Number) -> None:
    holder, name = number.holder, number.symbol.name
    if holder and name in rules.glossary.fields_of(holder.type) and not number.parameters:
        kind = holder.type.name
        hint = f"Write `{kind}.{name}`, and ask for this one in the formula: `… if {kind} == {holder.id} else value`."
        raise fault(target.location, f"all {holder.type.plural} have the number `{name}`", hint)
    if holder and name in rules.glossary.fields_of(t.row_of(holder.id)):
        hint = "Change the value that reads the table, or the gain that it leads to."
        raise fault(target.location, f"`{name}` is a number of this table's rows, which stay as they are in play", hint)
    words = name.replace("_", " ")
    names = {language: f"{holder.name(language)}: {words}" if holder else words for language in LANGUAGES}
    implied_value(rules, target.text, names, number.parameters, number.printed, target.location)
    rules.glossary.changed_numbers[number.symbol] = target.text
