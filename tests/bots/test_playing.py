"""The bots at the table: what they see, what they find, and what they put up with."""

import pytest

import aoe3
from aoe3.bots.advice import check_advice
from aoe3.bots.playing import play
from aoe3.bots.registry import bot_names, make_bot
from aoe3.bots.search import SearchBot
from aoe3.bots.skills import skills_beside
from aoe3.bots.standard import policy_for
from aoe3.bots.weights import ALWAYS, Weights
from aoe3.common.source import Snippet
from aoe3.engine.game import arrange, open_choice, position_of, start
from aoe3.engine.inspect import inspect
from support import PLUGINS, VARIANTS, random_game, rules_with

STYLES = ["colonizer", "trader", "explorer", "architect", "warlord"]


def seated(game, *names):
    """A bot for each colour, the last name serving for the rest. None of them adapts."""
    names, weights = names + names[-1:] * len(game.players), skills_beside(game.rules)
    seats = enumerate(game.players)
    return {player: make_bot(names[seat], game.rules, 10 * game.seed + seat, weights) for seat, player in seats}


def played(rules, *names, players=4, seed=1):
    game = aoe3.Game(rules, players, seed)
    play(game, seated(game, *names))
    return game


def arranged(effect, stage, rules=None):
    """A new game after an effect, played on from a box or phase."""
    game = aoe3.Game(rules or aoe3.load_rules(), 4, 1)
    inspector, draft = inspect(game.rules), position_of(game).draft()
    inspector.effect(Snippet.standalone(effect, "formula"))(draft)
    arrange(game, draft)
    start(game, inspector.thing(stage))
    return game


def test_standard_beats_random():
    wins = [played(aoe3.load_rules(), "standard", "random", seed=seed).winners == ["Red"] for seed in range(20)]
    assert sum(wins) >= 18


def test_the_seed_decides_a_bots_game():
    rules = aoe3.load_rules()
    assert played(rules, "standard").moves == played(rules, "standard").moves != played(rules, "standard", seed=2).moves


def test_play_stops_at_a_player_without_a_bot():
    game = aoe3.Game(aoe3.load_rules(), 4, 1)
    last = game.turn_order[-1]
    play(game, {player: bot for player, bot in seated(game, "standard").items() if player != last})
    assert (game.decision.player, len(game.moves)) == (last, 3)


@pytest.mark.long
@pytest.mark.parametrize(("kind", "name"), [*(("variants", n) for n in VARIANTS), *(("plugins", n) for n in PLUGINS)])
def test_bots_play_all_that_is_shipped(kind, name):
    rules = aoe3.load_rules(**{kind: [name]})
    for players in (rules.player_counts[0], rules.player_counts[-1]):
        assert played(rules, "standard", players=players).over


def test_search_plays_a_whole_game():
    rules = aoe3.load_rules(variants=["short-game", "start-auction"])
    game = aoe3.Game(rules, 2, 1)
    play(game, seated(game, "random") | {"Red": SearchBot(rules, 1, skills_beside(rules), playouts=4)})
    assert game.winners == ["Red"]


def test_hidden_counters_and_future_draws_change_no_choice():
    rules = aoe3.load_rules(variants=["tournament"])
    game, weights, differed = aoe3.Game(rules, 4, 3), skills_beside(rules), 0
    bots, moves = seated(game, "standard"), 0
    while not game.over:
        player, moves = game.decision.player, moves + 1
        twin, names = game.sample(player, seed=moves), ["standard", "expert"]
        if moves % 90 == 0 or game.decision.id == "expedition.region":
            names.append("search")
            differed += twin.position["piles"] != game.position["piles"]
        for name in names:
            here, there = (make_bot(name, rules, moves, weights).choose(each.view(player)) for each in (game, twin))
            assert str(here) == str(there), name
        game.choose(bots[player].choose(game.view(player)))
    assert differed > 5


@pytest.mark.parametrize("formula", ["first(region.counter).natives", "natives_in(region)"])
def test_a_feature_that_names_a_hidden_tile_gets_only_a_guess(formula):
    rules = rules_with(f"""
        values: {{natives_in: {{name: Natives, takes: region, is: first(region.counter).natives}}}}
        procedures: {{expedition: {{choices: {{region: {{features: {{natives: {formula}}}}}}}}}}}
    """)
    game = arranged("add a colonist of red to discovery", "boxes.discovery", rules)
    game.choose(game.decision.options[0])
    weights = Weights(options={f"procedures.expedition region natives >={n}": {ALWAYS: -1.0} for n in range(1, 6)})
    scores = [policy_for(rules, weights).scores(open_choice(game.sample("Red", seed))) for seed in range(5)]
    assert len(set(scores[0])) > 1
    assert scores == scores[:1] * 5


def test_search_finds_the_battle_that_wins_the_game():
    # Of four possible battles, only one wins: a shot at Blue in Peru turns a shared first place into a sole one.
    position = """
set round to 8
red loses $100
blue gains 5 VP
add a colonist of red to warfare
add 2 soldiers of red to canada
add a colonist of red to canada
add 2 colonists of green to canada
add a soldier of red to peru
add 2 colonists of red to peru
add 3 colonists of blue to peru
add a colonist of yellow to peru
add 2 soldiers of red to florida
add 5 colonists of blue to florida
"""
    game = arranged(position, "boxes.warfare")
    peaceful = game.clone()
    peaceful.choose("decline")
    assert (peaceful.scores["Red"], peaceful.scores["Blue"]) == (6 + 2 + 2, 5 + 2 + 6)

    # Even a bot that has learnt never to attack must see it.
    peace = Weights(options={"boxes.warfare attack decline": {ALWAYS: 20.0}})
    weights = skills_beside(game.rules).with_leanings("expert", peace)
    for seed in range(3):
        trial = game.clone()
        play(trial, seated(trial, "standard") | {"Red": make_bot("search", game.rules, seed, weights)})
        assert [move.words for move in trial.moves[:3]] == ["battle", "Peru", "Blue"]
        assert trial.winners == ["Red"]


def test_advice_gives_way_to_a_variant():
    rules = rules_with("""
        remove: [boxes.warfare]
        advice:
          spots: {trade_goods: {broken: 1 / count(chooser.goods)}}
          outlook: {broken: 1 / player.ships}
    """)
    assert check_advice(rules) == []
    game = played(rules, "standard", "random")
    assert game.winners == ["Red"]
    early = random_game(rules, moves=3)
    player = early.decision.player
    assert seated(early, "search")[player].choose(early.view(player)) in early.decision.options


@pytest.mark.parametrize(
    ("advice", "message"),
    [
        ("spots: {warfar: {poor: chooser.money < 5}}", "1.yaml:1:18: there is no box or named space `warfar`"),
        ("outlook: {cash: player.mony}", "1.yaml:1:33: a player has no `mony`"),
    ],
)
def test_a_typo_in_advice_is_a_fault(advice, message):
    rules = rules_with(f"advice: {{{advice}}}")
    assert message in str(aoe3.RulesError(*check_advice(rules)))
    with pytest.raises(aoe3.RulesError, match="Did you mean"):
        make_bot("standard", rules, 1)


def test_the_shipped_advice_has_no_faults():
    assert check_advice(aoe3.load_rules()) == []


def test_an_unknown_bot_gets_a_hint():
    with pytest.raises(ValueError, match="Did you mean `standard`"):
        make_bot("standart", aoe3.load_rules(), 1)


def with_bot(folder, answer="view.decision.options[0]", offer="{'mine': lambda rules, seed: Mine()}"):
    plugin = folder / "own_bot.py"
    plugin.write_text(
        f"import aoe3\nclass Mine:\n    def choose(self, view):\n        return {answer}\n"
        f"@aoe3.hookimpl\ndef aoe3_bots():\n    return {offer}\n"
    )
    return aoe3.load_rules(plugins=[plugin])


@pytest.mark.parametrize("answer", ["view.decision.options[0]", "str(view.decision.options[0])"])
def test_a_plugin_adds_a_bot(tmp_path, answer):
    rules = with_bot(tmp_path, answer)
    assert bot_names(rules) == ["random", "standard", "expert", "search", *STYLES, "mine"]
    game = played(rules, "mine", "random")
    assert game.over
    assert next(move.words for move in game.moves if move.player == "Red").endswith("colonist in Initiative")


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"answer": "1 / 0"}, r"own_bot.py:4:.*the bot `mine`: ZeroDivisionError"),
        ({"answer": "None"}, r"own_bot.py:3:.*no legal choice: it returned None"),
        ({"answer": "'decline'"}, r"own_bot.py:3:.*cannot be declined"),
        ({"offer": "['mine']"}, r"own_bot.py:6:.*aoe3_bots returned \['mine'\]"),
        ({"offer": "{'mine': lambda rules, seed: 7}"}, r"own_bot.py:6:.*aoe3_bots returned 7"),
        ({"offer": "{'mine': Mine, 'search': Mine}"}, r"there is a bot `search` already"),
    ],
)
def test_a_plugin_bots_mistake_names_its_line(tmp_path, mistake, message):
    with pytest.raises(aoe3.RulesError, match=message):
        played(with_bot(tmp_path, **mistake), "mine", "random")
