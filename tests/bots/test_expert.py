"""The expert: what it may see, what it makes of things that it has never met, and its network's arithmetic."""

import json
import pickle
import random
import shutil
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import aoe3
from aoe3.bots.expert import Judge, judge_for
from aoe3.bots.network.layers import POINTS, first_layers
from aoe3.bots.network.model import Network
from aoe3.bots.playing import play
from aoe3.bots.registry import default_bot, make_bot, prepared
from aoe3.bots.skills import Skills, skills_beside
from aoe3.bots.standard import policy_for
from aoe3.bots.training.batch import Batch
from aoe3.bots.training.readings import SignLister, scores_of
from aoe3.bots.training.schooling import schooling
from aoe3.bots.weights import ALWAYS, Weights, weights_beside
from aoe3.engine.game import open_choice, position_of
from support import BRIEF_GAME, RELEASED_RULES, no_games, random_game, rules_with
from twins import LAYERS, twins


def unadapted(rules, players=2, seed=1, until_round=99):
    game, skills = aoe3.Game(rules, players, seed), skills_beside(rules)
    bots = {player: make_bot("expert", rules, seat, skills) for seat, player in enumerate(game.players)}
    while not game.over and game.round < until_round:
        game.choose(bots[game.decision.player].choose(game.view(game.decision.player)))
    return game


def moments_of(rules, players, seed):
    game, chance = aoe3.Game(rules, players, seed), random.Random(seed)
    while not game.over:
        yield game.clone()
        game.choose(chance.choice(game.decision.options))


@cache
def lister_for(rules):
    skills = skills_beside(rules)
    signs = (skills.network.table_signs, skills.network.option_signs)
    return SignLister(rules, skills.footing, *({sign: n for n, sign in enumerate(each)}.get for each in signs))


def reading_of(game):
    return lister_for(game.rules).read(position_of(game), open_choice(game))


@pytest.mark.parametrize("name", LAYERS)
def test_it_scores_alike_in_games_that_differ_only_in_secrets(name):
    moments = (pair for seed in (0, 1) for pair in list(zip(*twins(name, seed), strict=True))[-9:])
    pairs = [pair for pair in moments if pair[0].decision.player == "Red"]
    rules = pairs[0][0].rules
    judge = judge_for(rules, skills_beside(rules))
    for pair in pairs:
        one, other = (judge.considered(game.view("Red"), open_choice(game), 0) for game in pair)
        assert one == other
        assert reading_of(pair[0]) == reading_of(pair[1])


def test_in_play_the_network_works_out_what_it_does_in_training():
    rules = aoe3.load_rules()
    judge, layers = Judge(rules, skills_beside(rules)), skills_beside(rules).network.layers
    for game in moments_of(rules, 3, seed=2):
        choice, reading = open_choice(game), reading_of(game)
        batch, scores = Batch(layers, [reading], [np.zeros((3, 1), np.float32)]), np.array(judge.scores(choice))
        for in_training in (batch.logs, np.array(scores_of(layers, reading))):
            assert scores - scores.max() == pytest.approx(in_training - in_training.max(), abs=0.01)
        assert judge.values(position_of(game), choice.player) == pytest.approx(POINTS * batch.values, abs=0.01)


def test_its_scores_depend_neither_on_what_it_read_before_nor_on_the_threads():
    rules = aoe3.load_rules(variants=["objectives", "events", "nations"])
    choices = [open_choice(game) for game in moments_of(rules, 4, seed=3)]
    one, other = (Judge(rules, skills_beside(rules)) for _ in range(2))
    with threadpool_limits(1):
        forwards = list(map(one.scores, choices))
    with threadpool_limits(4):
        assert list(map(other.scores, choices[::-1])) == forwards[::-1]


def test_a_huge_leaning_decides_a_choice_and_leaves_the_other_scores_alone():
    rules = aoe3.load_rules()
    skills, choice = skills_beside(rules), open_choice(aoe3.Game(rules, 2, 1))
    leanings = Weights(options={"phases.placement spot boxes.warfare": {ALWAYS: 1e12}})
    usual, keen = (Judge(rules, each).scores(choice) for each in (skills, skills.with_leanings("expert", leanings)))
    warfare = [choice.words(option) for option in choice.options].index("a colonist in Warfare")
    assert keen.pop(warfare) > max(usual) + 100
    assert keen == usual[:warfare] + usual[warfare + 1 :]


def test_a_feature_cannot_read_a_rivals_secret_from_a_variable():
    rules = rules_with("""
        rules:
          riddle:
            name: Riddle
            when:
              after set_up: |
                blue secretly chooses hidden from range(1, 6)
                red chooses guess from range(1, 6)
                if guess == hidden:
                  red gains 9 VP
            choices: {guess: {features: {right: guess == hidden}}}
    """)
    policy, scores = policy_for(rules, Weights(options={"rules.riddle guess right >=1": {ALWAYS: 1.0}})), []
    for hidden in "123":
        (game := aoe3.Game(rules, 2, 1)).choose(hidden)
        scores.append(policy.scores(open_choice(game)))
    assert scores == scores[:1] * 3
    assert sum(scores[0]) == 1


@pytest.mark.parametrize(("effect", "is_taken"), [("gains 20 VP", True), ("loses 5 VP", False)])
def test_it_takes_a_free_action_only_if_it_pays(effect, is_taken):
    """In round 1 a dollar can decide who gets a building, so only a large gain is sure to pay."""
    rules = rules_with(f"""
        actions:
          pray:
            name: Praying
            verb: pray
            offered_at: placement
            conditions: {{rich: {{require: player.money > 0, reason: No money.}}}}
            do: |
              player pays $1
              player {effect}
    """)
    assert ("pray" in [move.words for move in unadapted(rules, until_round=2).moves]) == is_taken


def test_it_answers_a_new_question_by_the_position_after_it():
    rules = rules_with("""
        rules:
          gift:
            name: Gift
            when:
              after set_up: |
                for player in players:
                  player chooses size from [1, 9, 4]
                  player gains size VP
    """)
    assert [move.words for move in unadapted(rules, 3, until_round=2).moves[:3]] == ["9"] * 3


def test_every_bot_plays_a_released_folder_without_practice():
    rules = aoe3.load_rules(RELEASED_RULES)
    names = aoe3.bot_names(rules)
    assert {"expert", "warlord"} < set(names)
    skills, game = prepared(rules, names, run=no_games), random_game(rules, players=2, moves=9)
    view = game.view(game.decision.player)
    for name in names:
        assert make_bot(name, rules, 1, skills).choose(view) in view.decision.options


def test_a_plugins_bot_keeps_the_name_of_a_later_one(tmp_path):
    (plugin := tmp_path / "older.py").write_text(
        "import aoe3\nclass Last:\n    def choose(self, view):\n        return view.decision.options[-1]\n"
        "@aoe3.hookimpl\ndef aoe3_bots():\n    return dict.fromkeys(['expert', 'trader'], lambda *_: Last())\n"
    )
    rules = aoe3.load_rules(plugins=[plugin])
    game = aoe3.Game(rules, 2, 1)
    view = game.view(game.decision.player)
    assert {str(make_bot(name, rules, 1).choose(view)) for name in ("expert", "trader")} == {view.decision.options[-1]}
    assert (default_bot(rules), default_bot(aoe3.load_rules())) == ("standard", "expert")
    assert aoe3.bot_names(rules).count("trader") == 1


def test_skills_survive_a_saved_game_and_a_worker():
    shipped = prepared(aoe3.load_rules(), ["warlord"], run=no_games)
    skills = replace(shipped, standard=Weights(options={"a b c": {ALWAYS: 1.0}}), own_network=shipped.network.text())
    assert Skills.unpack(skills.packed) == pickle.loads(pickle.dumps(skills)) == skills != shipped


def test_a_damaged_network_is_a_fault(tmp_path):
    folder = shutil.copytree(RELEASED_RULES, tmp_path / "mine")
    network = json.loads(skills_beside(aoe3.load_rules()).network.text())
    (folder / "weights" / "expert.json").write_text(json.dumps(network | {"table_signs": ["too few"]}))
    with pytest.raises(aoe3.RulesError, match=r"expert\.json.*weights are damaged"):
        make_bot("expert", aoe3.load_rules(folder), 1)


def test_a_network_needs_signs_and_finite_numbers():
    signs = ("a",)
    layers = first_layers(1, 1, np.random.default_rng(0))
    sound = Network({}, signs, signs, layers)
    assert Network.parse(sound.text()).table_signs == signs
    for damage in ({"option_signs": ()}, {"table_signs": ([],)}, {"layers": layers | {"own": layers["own"] * np.nan}}):
        with pytest.raises(ValueError, match="not"):
            Network.parse(replace(sound, **damage).text())


def test_the_seed_decides_the_network_and_its_file_can_be_played():
    rules = rules_with(BRIEF_GAME)
    one, again, other = (list(schooling(rules, weights_beside(rules), 4, seed))[-1][1].text() for seed in (1, 1, 2))
    assert one == again == Network.parse(one).text() != other
    skills, game = (
        prepared(rules, ["expert"], replace(skills_beside(rules), own_network=one), run=no_games),
        aoe3.Game(rules, 2, 1),
    )
    play(game, {player: make_bot("expert", rules, 1, skills) for player in game.players})
    assert game.over


def test_the_gradients_match_finite_differences():
    rules, chance = aoe3.load_rules(), np.random.default_rng(0)
    skills = skills_beside(rules)
    games = [random_game(rules, players=players, moves=20) for players in (2, 3)]
    readings = list(map(reading_of, games))
    weaker = [np.ones((players, 1)) for players in (2, 3)]
    shapes = first_layers(len(skills.network.table_signs), len(skills.network.option_signs), chance)
    layers = {name: 0.1 * chance.standard_normal(layer.shape) for name, layer in shapes.items()}
    batch = Batch(layers, readings, weaker)
    by_value, by_score = chance.standard_normal(5), chance.standard_normal(len(batch.logs))
    # Slopes that add up to 0 within each choice are the same by a score as by the logarithm of its chance.
    by_score -= (batch.by_choice @ by_score / batch.by_choice.sum(axis=1))[batch.of_option]

    def loss(name, shift):
        shifted = Batch(layers | {name: layers[name] + shift}, readings, weaker)
        return by_value @ shifted.values + by_score @ shifted.logs

    for name, slope in batch.slopes(by_value, by_score).items():
        shift = 1e-7 * chance.standard_normal(slope.shape)
        assert loss(name, shift) - loss(name, -shift) == pytest.approx(2 * np.sum(slope * shift), rel=1e-3), name
