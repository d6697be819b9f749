"""Who names what, and what the audit makes of it."""

import pytest

import aoe3
from aoe3.engine.inspect import inspect
from aoe3.language.terms import Symbol
from support import rules_with

INN = """
    settings: {toll: 2}
    events:
      feast: {name: Feast, takes: player}
    buildings:
      inn:
        name: Inn
        age: 1
        text: Pays {rent}.
        numbers: {rent: 3}
        when:
          each_round: |
            owner gains $(rent + toll)  # toll
            announce feast(owner)
          feast: |
            let toll = 1
            owner gains toll VP
"""
TOLL = Symbol(("settings",), "toll")
RENT = Symbol(("buildings", "inn", "numbers"), "rent")
FEAST = Symbol(("events",), "feast")


def index_of(*variants):
    return inspect(rules_with(*variants)).source.index


def place(location):
    return location.line, location.file.line(location.line)[location.column - 1 :][: location.width]


@pytest.mark.parametrize(
    ("symbol", "uses"),
    [
        (TOLL, {("code", 12, "toll")}),
        (RENT, {("code", 12, "rent"), ("text", 8, "rent")}),
        (FEAST, {("code", 13, "feast"), ("listener", 14, "feast")}),
    ],
)
def test_a_name_leads_to_its_uses(symbol, uses):
    index = index_of(INN)
    references = index.references_to(symbol)
    assert {(each.role, *place(each.span.location)) for each in references} == uses
    assert {each.user.key for each in references} == {"buildings.inn"}


def test_a_formula_from_outside_adds_nothing_to_the_index():
    rules = rules_with(INN)
    assert aoe3.Game(rules, 2, 1).get("toll") == 2
    assert len(inspect(rules).source.index.references_to(TOLL)) == 1


@pytest.mark.parametrize(
    ("use", "is_used"),
    [
        ("advice: {outlook: {luck: luck + 1}}", True),
        ("advice: {outlook: {luck: luck + (}}", True),
        ("markers: {omen: {name: Omen, starts: 0, display: {up_to: 2 * luck}}}", True),
        ("buildings: {inn: {name: Inn, age: 1, text: 'Worth {luck}.'}}", True),
        ("buildings: {inn: {name: Inn, age: 1, text: Brings luck.}}", False),
        ("buildings: {inn: {name: Inn, age: 1, points: 'sum(luck for luck in [1])'}}", False),
    ],
)
def test_what_counts_as_using_a_value(use, is_used):
    warnings = rules_with("values: {luck: {name: Luck, is: 1}}", use).warnings
    assert any("no rule uses the value `luck`" in warning.message for warning in warnings) != is_used


def test_overruled_code_still_reads_its_numbers():
    first = "buildings: {inn: {name: Inn, age: 1, numbers: {rent: 3}, points: 2 * rent}}"
    warnings = rules_with(first, "buildings: {inn: {points: 1}}").warnings
    assert [warning for warning in warnings if "`rent`" in warning.message] == []


def test_overruled_code_that_does_not_parse_still_reads_its_numbers():
    first = "buildings: {inn: {name: Inn, age: 1, numbers: {rent: 3}, points: 2 * (rent +}}"
    warnings = rules_with(first, "buildings: {inn: {points: 1}}").warnings
    assert [warning for warning in warnings if "`rent`" in warning.message] == []
