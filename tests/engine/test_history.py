"""The typed history tells the whole game: played forward, its events give the position."""

from collections import Counter

import pytest

import aoe3
from aoe3.engine import history
from aoe3.engine.game import position_of
from aoe3.engine.history import history_of
from aoe3.engine.inspect import Balance
from support import random_game, rules_with


@pytest.mark.parametrize("seed", range(3))
def test_the_events_add_up_to_the_position(seed):
    position = position_of(random_game(seed=seed, moves=200))
    amounts, figures = Counter(), Counter()
    for event in history_of(position):
        match event:
            case history.AmountChanged():
                amounts[event.player, event.resource] += event.by
            case history.FiguresAdded():
                figures.update(event.figures)
            case history.FiguresRemoved():
                figures.subtract(event.figures)
            case history.FiguresMoved():
                figures.subtract(event.before)
                figures.update(event.after)
    balances = [each for each in position.holdings() if isinstance(each, Balance)]
    assert amounts == Counter({(each.holder, each.thing): position[each] for each in balances})
    assert figures == Counter(position.figures_in_play())


def test_a_placement_is_a_move_and_then_a_placed_figure():
    game = aoe3.Game(aoe3.load_rules(), 2, 1)
    game.choose("a colonist in Discovery")
    move, placed = history_of(position_of(game))[-2:]
    assert (type(move), type(placed)) == (history.MoveMade, history.FigurePlaced)
    assert (move.when.round, move.when.stage.id, move.when.move) == (1, "placement", 1)
    assert move.words("de") == "1 Kolonist in Entdeckung"
    assert (placed.before[0].place.key, placed.after[0].place.key) == ("hand", "boxes.discovery")


def test_a_drawn_tile_is_told_from_a_moved_one():
    rules = rules_with("""
        rules:
          gifts:
            name: Gifts
            when:
              after set_up: |
                draw 1 from goods_supply to red.goods
                move red.goods to blue.goods
    """)
    events = history_of(position_of(aoe3.Game(rules, 2, 1)))
    own = [type(event) for event in events if isinstance(event, history.Change) and event.site.key == "rules.gifts"]
    assert own == [history.TilesDrawn, history.TilesMoved]


@pytest.mark.parametrize("first", [1, 2, 21, 22, 60, 61])
def test_the_history_from_a_move_on_is_the_end_of_the_whole(first):
    position = position_of(random_game(moves=60))
    assert history_of(position, first) == [event for event in history_of(position) if event.when.move >= first]
