"""The nodes of both trees, and the names that the parser finds."""

import pytest

import aoe3
from aoe3.common.source import Snippet
from aoe3.engine.inspect import inspect
from aoe3.language import statements, syntax
from aoe3.language import types as t
from aoe3.language.parser import build_parser
from aoe3.language.scope import Scope
from aoe3.language.statement_checker import StatementChecker
from aoe3.language.written_names import names_in_code, names_in_prose


def written(span):
    return span.snippet.text[span.start : span.end]


def test_every_rule_of_the_grammar_makes_a_node():
    rules = {str(rule.alias or rule.origin.name) for rule in build_parser().rules if not rule.options.expand1}
    without_a_node = {"some", "counted", "effect", "formula", "phrase", "parameters", "block", "else", "name"}
    assert {rule for rule in rules if not rule.startswith("_")} - without_a_node <= syntax.NODES.keys()


def test_checked_nodes_know_where_they_are_written():
    snippet = Snippet.standalone("if owner.money > 2 * round:\n  owner pays $1\nelse:\n  stop", "effect")
    glossary = inspect(aoe3.load_rules()).source.glossary
    checked = StatementChecker(glossary, Scope({}, (("owner", t.PLAYER),)), snippet).effect()
    branch, payment, stop = statements.walk(checked)
    assert (branch.body, branch.otherwise) == ((payment,), (stop,))
    assert (written(payment.span), payment.location.line) == ("owner pays $1", 2)
    parts = [written(term.span) for term in branch.test.walk()]
    assert parts == ["owner.money > 2 * round", "owner.money", "owner", "2 * round", "2", "round"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("buildings.navy.per_ship  # fleet", {("buildings", None), ("navy", "buildings"), ("per_ship", "navy")}),
        ("first(cards).vp", {("first", None), ("cards", None), ("vp", "")}),
        ("if rich:\n  announce feast", {("rich", None), ("feast", None)}),
        ("rival as player", {("rival", None), ("player", None)}),
        ("owner gains (toll + 'rent'.low]", {("owner", None), ("toll", None), ("rent", None), ("low", "")}),
        ("2 × ½ ★!", set()),
    ],
)
def test_the_names_in_code(text, names):
    assert names_in_code(text) == names


def test_the_names_in_prose_are_those_in_single_braces():
    assert {name.text for name in names_in_prose("Get {rent soldier} in {{Peru}}.")} == {"rent", "soldier"}
