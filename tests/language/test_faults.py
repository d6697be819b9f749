from pathlib import Path

import pytest

import aoe3
from aoe3.language.parser import build_parser
from fault_cases import cases
from support import rules_with


@pytest.mark.parametrize("case", list(cases(Path(__file__).with_name("faults.txt"))))
def test_a_fault_names_its_cause_and_place(case):
    with pytest.raises(aoe3.RulesError) as error:
        rules_with(case.text)
    case.check(error.value)


def test_the_grammar_has_no_conflicts():
    assert build_parser(strict=True).parse("owner gains $5\n", start="effect").data == "effect"


def test_a_fault_shows_its_line_with_a_caret_and_a_hint():
    with pytest.raises(aoe3.RulesError) as error:
        rules_with("buildings:\n  inn: {name: Inn, age: 1, points: owner.shps}")
    assert str(error.value).splitlines() == [
        "1.yaml:2:42: a player has no `shps`",
        "      inn: {name: Inn, age: 1, points: owner.shps}",
        "                                             ^^^^",
        "  Did you mean `ships`?",
    ]
