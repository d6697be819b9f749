import pytest

import aoe3
from aoe3.engine.game import arrange, position_of
from aoe3.engine.inspect import inspect, restore, snapshot
from support import random_game

NUMBERS = {"natives": 9, "money": 1, "per_soldier": 1, "vp": 1}


def test_a_draft_changes_the_game_only_once_it_is_arranged():
    game = aoe3.Game(aoe3.load_rules(), 2, 1)
    inspector, draft, before = inspect(game.rules), position_of(game).draft(), game.position
    draft[inspector.holding(inspector.thing("resources.money"), inspector.thing("players.red"))] = 77
    assert game.position == before
    arrange(game, draft)
    assert game.get("red.money") == 77


def test_a_full_space_takes_no_figure():
    game = aoe3.Game(aoe3.load_rules(), 2, 1)
    inspector, draft = inspect(game.rules), position_of(game).draft()
    figure = inspector.thing("figures.colonist"), inspector.players[0]
    space = draft.numbered_spaces(inspector.thing("boxes.initiative"))[0]
    draft.put(*figure, space)
    with pytest.raises(aoe3.RulesError, match="no room"):
        draft.put(*figure, space)


@pytest.mark.parametrize("moves", [0, 90, 250])
def test_a_snapshot_restores_its_position(moves):
    game = random_game(moves=moves)
    draft = inspect(game.rules).empty_table(position_of(game).seats).draft()
    restore(draft, game.position)
    assert snapshot(draft) == game.position


def test_a_made_up_tile_leaves_the_rules_as_they_are():
    inspector = inspect(aoe3.load_rules())
    tile = inspector.tile("counters", NUMBERS)
    assert tile.numbers == NUMBERS
    assert tile == inspector.tile("counters", dict(reversed(NUMBERS.items())))
    assert tile != inspector.tile("cards", NUMBERS)
    assert inspector.thing(tile.key) is None
