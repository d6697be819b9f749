"""A damaged rule file loads and plays, or gives our own error with a place and a hint."""

import re
from contextlib import contextmanager
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aoe3
from aoe3.common.source import Snippet
from aoe3.engine.game import build_rules
from aoe3.engine.inspect import inspect
from aoe3.language.scope import Scope
from aoe3.language.statement_checker import StatementChecker
from aoe3.ruleset.binding.glossary import own_names
from aoe3.ruleset.selection import Selection
from mutation import mutations
from support import VARIANTS, random_game

BASE = Selection().recipe()
CHECKED = inspect(aoe3.load_rules()).source
EFFECTS = [
    (routine, scalar.text)
    for routine in CHECKED.routines.values()
    for scalar in (*routine.entry.node.scalars("do"), *routine.entry.node.scalars("resolve"))
]
JARGON = re.compile(r"_NL|_INDENT|_DEDENT|LPAR|RPAR|COLON|\$END|Token|additionalProperties")


@contextmanager
def only_our_errors():
    try:
        yield
    except aoe3.RulesError as error:
        assert error.faults
        for fault in error.faults:
            assert fault.location is not None, fault
            assert not JARGON.search(fault.message), fault
        assert str(error)


@pytest.mark.long
@settings(max_examples=1500)
@given(st.data())
def test_the_effect_parser_and_checker(data):
    routine, text = data.draw(st.sampled_from(EFFECTS))
    snippet = Snippet.standalone(data.draw(mutations(text)), "effect")
    scope = Scope(own_names(routine.entry), routine.signature.parameters)
    with only_our_errors():
        StatementChecker(CHECKED.glossary, scope, snippet).effect()


@pytest.mark.long
@settings(max_examples=50)
@given(st.data())
def test_a_damaged_base_file(data):
    files = list(BASE.base)
    at = data.draw(st.integers(0, len(files) - 1))
    files[at] = replace(files[at], text=data.draw(mutations(files[at].text)))
    with only_our_errors():
        random_game(build_rules(replace(BASE, base=tuple(files))), players=2)


@pytest.mark.long
@settings(max_examples=50)
@given(st.data())
def test_a_damaged_variant(data):
    (file,) = Selection().plus([data.draw(st.sampled_from(VARIANTS))]).recipe().variants
    with only_our_errors():
        random_game(
            build_rules(Selection().plus([replace(file, text=data.draw(mutations(file.text)))]).recipe()), players=2
        )
