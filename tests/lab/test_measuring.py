"""The quick reading of the journal, against the ledger in words and against games whose course is fixed."""

import json
from collections import Counter

import pytest

import aoe3
from aoe3.lab.measuring import measure
from support import PATRONS, play_out, random_game, rules_with


@pytest.mark.parametrize("players", [2, 5])
def test_the_facts_of_a_game_agree_with_its_ledger(players):
    game = random_game(players=players, seed=players)
    facts, points = measure(game), Counter()
    for line in game.ledger:
        points[f"sources.{line.rule}"] += line.amount * (line.what == "vp") / players
    assert {key: value for key, value in facts.items() if key.startswith("sources.")} == pytest.approx(dict(+points))

    piles = game.position["piles"]
    owned = {tile for key, pile in piles.items() if key.endswith(".buildings") for tile in pile}
    seen = owned | {*piles["building_offer"], *piles["unsold_buildings"]}
    assert {key.split(".")[1] for key in facts if key.endswith(".bought")} == owned
    assert {key.split(".")[1] for key in facts if key.endswith(".offered")} == seen

    best, second, *_ = sorted(game.scores.values(), reverse=True)
    assert (facts["winning_vp"], facts["winning_margin"], facts["decisions"]) == (best, best - second, len(game.moves))
    assert facts["metrics.wars"] == sum(move.words == "war" for move in game.moves)
    assert facts["metrics.money_left"] == sum(game.get(f"{name.lower()}.money") for name in game.players)
    docked = Counter(move.round for move in game.moves if move.words.endswith("Colonist Dock"))
    assert docked == Counter({n: facts.get(f"boxes.colonist_dock.placed.{n}", 0) for n in range(1, 9)})
    assert facts["boxes.colonist_dock.placed"] == docked.total() > 0


@pytest.mark.parametrize("variants", [[], ["start-auction"]], ids=str)
def test_the_starting_position_is_the_turn_order_when_the_first_round_begins(variants):
    game = aoe3.Game(aoe3.load_rules(variants=variants), 4, seed=3)
    while game.stage == "set_up":
        game.choose("decline")
    order = game.turn_order
    facts = measure(play_out(game))
    assert game.players != order != game.turn_order
    assert [facts[f"positions.{n}.mean_vp"] for n in (1, 2, 3, 4)] == [game.scores[name] for name in order]


def scripted(*effects, **more):
    """A game of two in which each effect is a phase, and nothing else happens."""
    phases = {f"act_{n}": {"name": f"Act {n}", "resolve": text} for n, text in enumerate([*effects, "end the game"])}
    variant = {"sequence": {"start": ["set_up", *phases]}, "phases": phases, **more}
    return measure(aoe3.Game(rules_with(json.dumps(variant)), 2, seed=1))


def test_the_lead_changes_only_when_another_player_is_alone_in_front_after_a_phase():
    both = "blue gains 9 VP\nred gains 9 VP"
    assert scripted("red gains 3 VP", "blue gains 3 VP", "red gains 1 VP", both)["lead_changes"] == 0
    assert scripted("red gains 3 VP", "blue gains 4 VP", "blue loses 2 VP")["lead_changes"] == 2


def test_a_shared_win_is_split():
    facts = scripted("for player in players:\n  player loses $99")
    assert facts["players.red.win_rate"] == facts["players.blue.win_rate"] == 0.5


def test_the_sources_add_up_to_a_score_that_counts_more_than_one_resource():
    facts = scripted("red gains 4 VP", "red gains 6 ships", ranking={"most_vp": {"by": "player.vp + player.ships"}})
    assert (facts["sources.phases.act_0"], facts["sources.other"], facts["mean_vp"]) == (2, 3, 5)


def test_a_tile_has_its_holders_their_wins_and_its_points():
    game = aoe3.Game(rules_with(PATRONS), 3, seed=1)
    facts = measure(play_out(game))
    held = {name: game.get(f"banker in {name.lower()}.patrons") for name in game.players}
    wins = sum(held[name] for name in game.winners) / len(game.winners)
    banker = {key: facts[f"tile_kinds.patron.tiles.banker.{key}"] for key in ("taken", "holders", "wins", "points")}
    # Both copies are dealt, and each scores 3 VP in each of the 8 rounds.
    assert banker == {"taken": 1, "holders": 2, "wins": wins, "points": 2 * 3 * 8}


def test_a_tile_that_is_given_back_was_only_offered_and_each_free_action_counts():
    letters = """
        tile_kinds:
          letter:
            name: Letter
            tiles: {a: {name: A}, b: {name: B}}
            when:
              after set_up: |
                draw 2 from post to red.mail
                move b from red.mail to post
        piles:
          post: {holds: letter, face_down: yes, starts_full: yes}
          mail: {holds: letter, of: player}
        actions: {beg: {name: Begging, verb: beg, offered_at: placement, do: player gains $1}}"""
    game = aoe3.Game(rules_with(letters), 2, seed=1)
    game.choose("beg")
    game.choose("beg")
    facts = measure(play_out(game))
    found = {key.removeprefix("tile_kinds.letter.tiles.") for key in facts if key.startswith("tile_kinds")}
    assert found == {"a.offered", "a.taken", "a.holders", "a.wins", "b.offered"}
    assert facts["actions.beg.taken"] == 2
