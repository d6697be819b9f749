import pytest

import aoe3
from stacked import EXPANSIONS, play_stacked
from support import PLUGINS, VARIANTS

OLDER = [name for name in VARIANTS if name not in (*EXPANSIONS, "tournament", "even-start")]
STACKS = {
    "forwards": {"variants": [*EXPANSIONS, "six-players", "tournament"]},
    # Random players never reach ten soldiers.
    "backwards, under all else": {
        "variants": [*reversed(EXPANSIONS), *OLDER],
        "plugins": PLUGINS,
        "settings": ["rules.soldier_limit.numbers.most=1"],
    },
}


@pytest.mark.parametrize("stack", STACKS)
def test_the_expansions_stack_for_any_number_of_players(stack):
    rules = aoe3.load_rules(**STACKS[stack])
    assert [each for each in rules.warnings if each.severity != "note"] == []
    assert list(rules.player_counts) == [2, 3, 4, 5, 6]
    for players in rules.player_counts:
        play_stacked(rules, players, seed=players)
