"""Effects from outside the rule files leave the shared rules as they are."""

import pytest

import aoe3
from aoe3.common.source import Snippet
from aoe3.engine.compile.probes import Probes
from aoe3.engine.compile.program import Program
from aoe3.ruleset.loader import check_rules
from aoe3.ruleset.selection import Selection


@pytest.fixture
def probes():
    return Probes()


@pytest.fixture
def program(probes):
    return Program(check_rules(Selection().recipe()), probes)


def run(program, effect):
    cells = program.new_position(tuple(program.components.players[:2]), 1)
    program.snippets.effect(Snippet.standalone(effect, "effect"))(cells)
    return cells


def shared_parts(program, probes):
    machine = program.machine
    return list(machine.code), list(machine.sites), set(machine.loops), list(program.choices), set(probes.known)


def test_an_effect_runs_without_adding_to_the_rules(program, probes):
    before = shared_parts(program, probes)
    cells = run(program, "while red.money < 3:\n  red gains $2")
    assert program.snippets.get(cells, "red.money", {}) == 4
    assert shared_parts(program, probes) == before


def test_an_effect_that_asks_adds_no_choice_to_the_rules(program, probes):
    before = shared_parts(program, probes)
    with pytest.raises(aoe3.RulesError, match="leads to a choice"):
        run(program, "red chooses region from regions")
    assert shared_parts(program, probes) == before
