"""The log as a player would tell the game, in both languages: with the rules' own words, and without any."""

import re
from functools import cache

import pytest

import aoe3
from aoe3.common.files import read_source
from aoe3.engine.game import position_of
from aoe3.engine.inspect import inspect
from aoe3.scenarios.gherkin.feature_files import read_scenarios
from aoe3.scenarios.run_options import RunOptions
from aoe3.scenarios.runner import ScenarioRunner
from aoe3.views.log import log_of, rehearse_log
from aoe3.views.question import price_tags
from aoe3.views.scores import scoreboard_of
from aoe3.views.sight import Sight
from support import ROOT, after_set_up, random_game, rules_with

EXPANSIONS = ("start-auction", "nations", "objectives", "events", "sealed-bids", "curious-buildings", "black-market")
OLD_GAMES = ROOT / "tests" / "compatibility" / "released" / "games"


def said(game, language="en", viewers=()):
    return [line.words for line in log_of(position_of(game), language, viewers=viewers)]


@pytest.fixture
def played(tmp_path):
    def play(steps):
        path = tmp_path / "story.feature"
        path.write_text(f"Feature: F\nScenario: S\nGiven a 4-player game\n{steps.replace('; ', chr(10))}\n")
        runner = ScenarioRunner(read_scenarios(read_source(path))[0], RunOptions())
        runner.finish()
        return runner.play.game

    return play


EXPEDITION = (
    "And Peru hides a counter with 2 natives, $1, $3 per soldier and 4 VP; "
    "And Discovery holds Red colonist; When Discovery resolves; And Red chooses 1 colonist; "
    "And Red chooses Peru; Then Peru is undiscovered"
)


@pytest.mark.parametrize(
    ("steps", "english", "german"),
    [
        (
            EXPEDITION,
            "Red's expedition fails: its strength is 1, and the natives' is 2. Red loses 1 colonist",
            "Die Expedition von Rot scheitert: Sie hat Stärke 1, die Eingeborenen haben 2. Rot verliert 1 Kolonisten",
        ),
        (
            "And Red has $3; And the buildings on offer are Settlers; And Capital Building holds Red colonist; "
            "When Capital Building resolves; Then Red has $3",
            "Red has only $3 and cannot buy: the cheapest building costs $10",
            "Rot hat nur $3 und kann nicht kaufen: Das billigste Gebäude kostet $10",
        ),
        (
            "And Red has $3; And Red has a colonist on the training space of Specialists; "
            "When Specialists resolves; Then Red has $3",
            "Red is passed over. Training costs $5, and Red has only $3",
            "Rot wird übergangen. Die Ausbildung kostet $5, und Rot hat nur $3",
        ),
        (
            "And Red has $10; And the buildings on offer are Settlers; And Capital Building holds Red colonist; "
            "When Capital Building resolves; And Red chooses Settlers; Then Red has $0",
            "Red pays $10 for Settlers",
            "Rot zahlt $10 für Siedler",
        ),
        (
            "And Colonist Dock holds Yellow soldier; When Colonist Dock resolves; And Yellow chooses Caribbean; "
            "Then Yellow has 1 soldier in Caribbean",
            "Yellow ships a soldier to the Caribbean",
            "Gelb verschifft 1 Soldaten in die Karibik",
        ),
        (
            "And Red has the goods sugar, gold, fur; When Income resolves; Then Red has gained $1",
            "Red earns $1 for a set of any 3",
            "Rot verdient $1 mit dem Satz „3 beliebige“",
        ),
    ],
)
def test_a_moment_of_the_base_game(played, steps, english, german):
    game = played(steps)
    assert english in said(game)
    assert german in said(game, "de")


def test_under_tournament_rules_only_the_explorer_hears_of_the_natives(played):
    game = played(f"And the variant tournament; {EXPEDITION}")
    red = [seat for seat in position_of(game).seats if seat.name() == "Red"]
    assert "Red's expedition fails with a strength of 1. Red loses 1 colonist" in said(game)
    assert ["natives" in " ".join(said(game, viewers=each)) for each in ((), red)] == [False, True]


def test_region_points_name_the_standing():
    figures = {"red": 3, "blue": 3}
    effect = "".join(f"add {count} colonists of {who} to peru\n" for who, count in figures.items())
    effect += "add 3 colonists of red to caribbean\nadd a colonist of blue to caribbean\n"
    game = after_set_up(f"{effect}resolve majority(peru)\nresolve majority(caribbean)")
    assert said(game)[-4:] == [
        "Red is in a 2-way tie for first in Peru and scores 2 VP",
        "Blue is in a 2-way tie for first in Peru and scores 2 VP",
        "Red is first in the Caribbean and scores 6 VP",
        "Blue is second in the Caribbean and scores 2 VP",
    ]


def test_the_result_explains_a_tie_for_any_place(played):
    game = played(
        "And Red has 9 VP; And Blue has 5 VP; And Yellow has 5 VP; And Green has 5 VP; "
        "And Blue has $2; And Yellow has $7; And Green has $2; Then Red has 9 VP"
    )
    assert scoreboard_of(position_of(game)).ties == [
        "The tie with Blue and Green goes to Yellow on “Money”, 7 to 2.",
        "Blue and Green are equal in every tie-break, and share place 3.",
    ]


def test_a_building_answers_with_its_price_while_something_else_is_asked():
    game = after_set_up("red loses $7")
    position = position_of(game)
    red, blue = position.seats
    name = str(game.get("first(building_offer)"))
    poor, rich = (
        {str(tile): tag.reason for tile, tag in price_tags(Sight(position), each).items()} for each in (red, blue)
    )
    assert (poor[name], rich[name]) == (f"{name} costs $10, and Red has only $3.", f"{name} costs $10.")


@pytest.mark.parametrize(
    ("effect", "english", "german"),
    [
        ("red pays $4", "Red pays $4", "Rot zahlt $4"),
        ("red loses $4", "Red loses $4", "Rot verliert $4"),
        ("set peru.discovered to yes", "Peru now counts as “discovered”", "Peru gilt jetzt als „entdeckt“"),
        ("increase round by 1", "Round 2 begins", "Runde 2 beginnt"),
        (
            "increase ships_waiting by 2",
            "The marker “Ships waiting” rises from 1 to 3",
            "Der Marker „Ausliegende Schiffe“ steigt von 1 auf 3",
        ),
        (
            "move caribbean.good to red.goods",
            "Red takes sugar from the Caribbean",
            "Rot nimmt Zucker aus der Karibik",
        ),
        (
            "add a colonist of red to caribbean\nremove figures in caribbean",
            "Red loses 1 colonist in the Caribbean",
            "Rot verliert 1 Kolonisten in der Karibik",
        ),
        ("red gains a captain", "Red gains 1 captain", "Rot erhält 1 Kapitän"),
        (
            "red gains $1 for income_sets.any_three",
            "Red gains $1 (Sets: any 3)",
            "Rot erhält $1 (Warensätze: 3 beliebige)",
        ),
    ],
)
def test_a_rule_without_words_gets_a_stock_sentence(effect, english, german):
    game = after_set_up(effect)
    assert (said(game)[-1], said(game, "de")[-1]) == (f"Example: {english}", f"Example: {german}")


@cache
def whole_game(name):
    if name == "saved by the first release":
        return aoe3.Game.load(OLD_GAMES / "format-1-base-game.json")
    return random_game(aoe3.load_rules(variants=EXPANSIONS if name == "expansions" else ()))


@pytest.mark.parametrize("name", ["base", "expansions", "saved by the first release"])
def test_a_whole_game_has_nothing_that_a_player_would_not_say(name):
    game = whole_game(name)
    rehearse_log(position_of(game))
    english = r"is now|goes from|in place of|for any 3|[{}_]|^[a-z]|^\S+$"
    german = r"ist jetzt|(verliert|erhält|wählt|platziert) 1 (Kolonist|Soldat)\b|[{}_]| the "
    if name != "saved by the first release":  # whose rules give no region an article
        english, german = english + "|(?<!the )Caribbean", german + "|(in|nach|aus) Karibik"
    assert [words for words in said(game) if re.search(english, words)] == []
    assert [words for words in said(game, "de") if re.search(german, words)] == []
    moves = [line for line in log_of(position_of(game)) if line.kind == "move"]
    assert [line.words for line in moves if str(line.player) not in line.words] == []


def test_every_shipped_sentence_has_both_languages():
    others = ("addendum", "safe-harbour", "ships-pile-up")
    narration = inspect(aoe3.load_rules(variants=[*EXPANSIONS, *others])).source.narration
    base = inspect(aoe3.load_rules()).source.narration
    sentences = [each for said in (*base.values(), *narration.values()) for each in said.sentences]
    worded = [each for each in sentences if each.texts["en"].terms()]
    assert len(worded) > 100
    assert [str(each.location) for each in worded if "de" not in each.texts] == []


SEASONS = re.search(r"file=weather.yaml\n(.*?)```", (ROOT / "docs/cookbook.md").read_text(encoding="utf-8"), re.S)[1]


@pytest.mark.parametrize(("variant", "pile"), [("events", "current_event"), ("seasons", "sky")])
def test_each_rounds_card_is_named_with_or_without_words_of_its_own(variant, pile):
    game = aoe3.Game(rules_with(SEASONS) if variant == "seasons" else aoe3.load_rules(variants=[variant]), 2, 1)
    cards = {}
    while game.round < 4:
        cards[game.round] = position_of(game).get(f"first({pile})")
        game.choose(game.decision.options[0])
    assert len(cards) == 3
    for language in ("en", "de"):
        lines = [line for line in log_of(position_of(game), language) if not line.chore]
        for round_, card in cards.items():
            assert [each for each in lines if each.round == round_ and each.words.startswith(card.name(language))]
