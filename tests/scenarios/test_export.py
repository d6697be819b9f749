"""From a game to a scenario, and from a scenario to a game."""

import random
import re

import pytest

import aoe3
from aoe3.common.files import read_source
from aoe3.common.source import SourceFile
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.export import export_scenario
from aoe3.scenarios.to_game import game_from_scenario, scenario_names
from support import PLUGINS, VARIANTS, play_out, random_game, rules_with

FLAGS = [{}, *({"variants": name} for name in VARIANTS), *({"plugins": name} for name in PLUGINS)]
# For each kind of Then, a change that makes it untrue. The first that fits is used.
WRONG = [
    (r"\d+", lambda found: str(int(found[0]) + 1)),
    (r"no figures", "1 captain"),
    (r"(is empty|holds .*)$", "holds Red captain, Red captain, Red captain, Red captain"),
    (r"is discovered", "is undiscovered"),
    (r"has its good", "has no good"),
    (r"has no good$", "has its good"),
    (r"hides no counter", "hides a counter with 1 native, $1, $2 per soldier and 4 VP"),
    (r"( not)? (seen|used) ", lambda found: f"{'' if found[1] else ' not'} {found[2]} "),
    (r"is over", "is not over"),
    (r"(\w+)( is to choose| wins)", lambda found: ("Blue" if found[1] == "Red" else "Red") + found[2]),
    (r"(turn order is) (\w+), (\w+)", r"\1 \3, \2"),
    (r"(has the goods|on offer are|buildings are|owns|keeps|has discovered) ([^,]*)", r"\1 \2, \2"),
]


def game_from_text(text, name=None, **chosen):
    return game_from_scenario(SourceFile("t.feature", text), name, Selection(**chosen))


def moments(rules, players, seed):
    """Every moment of a random game, by the box or phase of the move that led to it."""
    game, chance = aoe3.Game(rules, players, seed), random.Random(seed)
    found = {None: [game.clone()]}
    while decision := game.decision:
        stage = game.stage
        game.choose(chance.choice([*decision.options, *decision.free_actions]))
        found.setdefault(stage, []).append(game.clone())
    return found | {"the end": [game]}


def with_a_wrong_then(text):
    """The scenario, once for each Then whose value can be changed."""
    start = text.index("\n    Then ")
    lines = text[start:].split("\n")
    for index, line in enumerate(lines):
        for pattern, replacement in WRONG:
            if re.search(pattern, line):
                changed = re.sub(pattern, replacement, line, count=1)
                yield text[:start] + "\n".join([*lines[:index], changed, *lines[index + 1 :]])
                break


@pytest.mark.long
@pytest.mark.parametrize("flags", FLAGS, ids=str)
def test_any_moment_passes_and_fails_once_a_then_is_changed(verdict, flags):
    rules, chance = aoe3.load_rules(**flags), random.Random(str(flags))
    by_stage = moments(rules, chance.choice(rules.player_counts), chance.randrange(10**6))
    for stage in chance.sample(list(by_stage), 3):
        text = export_scenario(chance.choice(by_stage[stage]), hide=chance.random() < 0.3)
        assert verdict(text, seed=chance.randrange(100)) == "", text
        wrong = chance.choice(list(with_a_wrong_then(text)))
        assert "this is not so" in verdict(wrong), wrong


BATTLE = """
Feature: f
  Scenario: A battle
    Given a 2-player game
    And it is round 2
    And Red has 1 soldier in Peru
    And Blue has 1 captain and 1 colonist in Peru
    And Warfare holds Red colonist
    When Warfare resolves
    And Red chooses battle
    Then Red has $99
  Scenario: A position
    Given a 2-player game
    And Red has $30
"""


def test_an_export_states_every_fact_that_changed():
    game = game_from_text(BATTLE)
    for words in ("Peru", "Blue", "1 captain"):
        game.choose(words)
    text = export_scenario(game)
    givens, whens, thens = re.split(r"\n +(?:When|Then) ", text)
    assert {"it is round 2", "Warfare holds Red colonist"} <= set(re.findall("And (.*)", givens))
    moves = ["Red chooses battle", "Red chooses Peru", "Red chooses Blue", "Red chooses 1 captain"]
    assert re.split(r"\s+And ", whens.strip()) == ["play continues from Warfare", *moves]
    facts = re.split(r"\s+And ", thens.strip())
    assert facts[0] == "it is round 3"
    assert {"Blue has 1 colonist in Peru", "Warfare is empty", "Red has 10 colonists in hand"} <= set(facts)
    assert facts[-1] == "Red is to choose"
    assert "seed" not in text


def test_a_hiding_export_names_only_the_counters_that_were_seen():
    game = random_game(moves=70)
    text = export_scenario(game, hide=True)
    assert "seed" not in text
    seen = [key for key in game.position["seen"] if key.endswith("counter")]
    assert text.count("hides a counter") == len(seen) < export_scenario(game).count("hides a counter")


def test_an_export_needs_no_file_of_the_designers(verdict, tmp_path):
    (tmp_path / "base.yaml").write_text("settings: {seat_bonus: 3}\n", "utf-8")
    (tmp_path / "mine.yaml").write_text('requires:\n  - base.yaml\ndescription: A """ sign\n', "utf-8")
    rules = aoe3.load_rules(variants=[tmp_path / "mine.yaml"], settings=["buildings.navy.numbers.per_ship=3"])
    text = export_scenario(random_game(rules, moves=30))
    assert verdict(f"{text}And the setting seat_bonus is 3\nAnd the formula navy.per_ship gives 3\n") == ""


def test_rules_that_shuffle_and_peek_get_the_seed(verdict):
    rules = rules_with("""
        rules:
          omen:
            name: Omen
            when:
              placed: |
                set turn_order to shuffled(players)
                figure.owner gains $first(card_deck).money
    """)
    text = export_scenario(random_game(rules, seed=5, moves=50))
    assert "the seed is 5" in text
    assert verdict(text) == ""


def test_a_made_up_counter_and_a_gap_in_a_box_are_exported(verdict):
    game = game_from_text(
        """
        Feature: f
          Scenario: s
            Given a 2-player game
            And Red keeps counter(natives=9 money=1 per_soldier=1 vp=20)
            And Blue has a colonist on space 2 of Initiative
            And it is round 8
            When play continues from Initiative
        """,
    )
    assert game.scores["Red"] == 20
    text = export_scenario(game)
    assert "vp=20" in text
    assert verdict(text) == ""


def test_a_scenarios_game_plays_on_to_the_end_and_saves(tmp_path):
    (tmp_path / "t.feature").write_text(BATTLE, "utf-8")
    game = game_from_scenario(read_source(tmp_path / "t.feature"), "battle", Selection())
    assert (game.stage, game.decision.player) == ("warfare", "Red")
    play_out(game).save(tmp_path / "game.json")
    assert game.round == 8
    assert aoe3.Game.load(tmp_path / "game.json").position == game.position


def test_a_position_alone_starts_with_placing():
    game = game_from_text(BATTLE, "A position", variants=("short-game",))
    assert (game.stage, game.get("red.money"), game.rules.variants) == ("placement", 30, ["short-game"])
    assert scenario_names(SourceFile("t.feature", BATTLE)) == ["A battle", "A position"]
    with pytest.raises(aoe3.RulesError, match="2 scenarios have `A`"):
        game_from_text(BATTLE, "A")


@pytest.mark.parametrize("step", ["the variant PATH", 'these house rules:\n"""\nrequires: PATH\n"""'])
def test_text_alone_cannot_name_a_path(tmp_path, step):
    (tmp_path / "mine.yaml").write_text("settings: {starting_money: 20}\n", "utf-8")
    text = f"Feature: f\nScenario: s\nGiven a 2-player game\nAnd {step.replace('PATH', str(tmp_path / 'mine.yaml'))}"
    with pytest.raises(aoe3.RulesError, match=r"mine\.yaml"):
        game_from_text(text)


def test_text_can_name_the_files_that_it_is_offered(tmp_path):
    (tmp_path / "mine.yaml").write_text("settings: {starting_money: 20}\n", "utf-8")
    text = "Feature: f\nScenario: s\nGiven a 2-player game\nAnd the variant mine.yaml"
    assert game_from_text(text, offered=(tmp_path / "mine.yaml",)).get("red.money") == 20
