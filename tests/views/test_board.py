import aoe3
from aoe3.engine.game import position_of
from aoe3.engine.inspect import StoredPosition
from aoe3.views.board import board_of
from aoe3.views.sight import Sight
from support import random_game, rules_with

EXPANSION = """
players: {purple: {name: Purple}}
resources: {wood: {name: log}}
figures: {ranger: {name: Ranger}}
goods: {amber: {name: Amber, copies: 1}}
piles: {market: {name: Market, holds: goods}}
boxes: {forest: {name: Forest, spaces: 3}}
rules:
  rangers:
    name: Rangers
    when:
      after set_up: |
        purple gains 3 wood
        draw 2 from goods_supply to market
        add a ranger of purple to forest
"""


def store(board, key):
    return next(each for each in board.stores if each.thing.key == key)


def test_a_stored_position_looks_like_the_game_itself():
    game = random_game(moves=70)
    live, stored = (board_of(Sight(each)) for each in (position_of(game), StoredPosition(game.rules, game.position)))

    def figures(board):
        spaces = [(each.thing, str(each.figure)) for box in board.boxes for each in (*box.numbered, *box.named)]
        return board.hands, board.regions, spaces, [box.figures for box in board.boxes]

    assert figures(stored) == figures(live)
    assert stored.tiles_in_sight() == live.tiles_in_sight()
    assert (stored.round, stored.turn_order) == (live.round, live.turn_order)


def test_what_the_rules_lack_in_a_stored_position_goes_by_its_id_and_stays_face_down():
    game = aoe3.Game(rules_with(EXPANSION), ["Purple", "Red"], seed=1)
    board = board_of(Sight(StoredPosition(aoe3.load_rules(), game.position)))
    wood, market = store(board, "resources.wood"), store(board, "piles.market")
    assert (wood.holder.name(), wood.thing.name(), wood.value) == ("purple", "wood", 3)
    assert (market.count, market.contents) == (2, None)
    ((owner, kinds),) = board.boxes[-1].figures.items()
    assert (board.boxes[-1].thing.name(), owner.name(), list(map(str, kinds))) == ("forest 1", "purple", ["ranger"])
