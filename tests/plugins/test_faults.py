from dataclasses import replace
from pathlib import Path

import pytest

import aoe3
from fault_cases import cases
from support import random_game

IMPORT_LINES = 2


@pytest.mark.parametrize("case", list(cases(Path(__file__).with_name("faults.txt"))))
def test_a_broken_plugin_is_a_fault_at_its_own_line(case, plugin):
    path = plugin(case.text)
    with pytest.raises(aoe3.RulesError) as error:
        random_game(aoe3.load_rules(plugins=[path]))
    replace(case, place=None).check(error.value)
    at = error.value.faults[0].location
    assert at.file.name == path
    if case.place:
        assert at.line == case.place[0] + IMPORT_LINES, str(error.value)
