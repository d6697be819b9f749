"""Why a rule did or did not act. Each case is a small position, and its numbers follow from the rules."""

import textwrap

import pytest

import aoe3
from aoe3.common.source import SourceFile
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.to_game import game_from_scenario
from support import random_game

SANCTUARY = """
    name: {en: Sanctuary, de: Zuflucht}
    figures:
      missionary:
        changes:
          is_front: value and none(missionaries in region)
"""
RIVALS = """
    name: Rivals
    buildings:
      embargo:
        name: Embargo
        age: 1
        when:
          instead of income_sets: owner gains $2
    rules:
      blockade:
        name: Blockade
        changes:
          settlers acts: value and player.money < 5
"""


def game_after(steps, *variants):
    text = f"Feature: f\nScenario: s\nGiven a 3-player game\n{textwrap.dedent(steps)}"
    files = [SourceFile(f"{n}.yaml", textwrap.dedent(each).lstrip("\n")) for n, each in enumerate(variants, 1)]
    return game_from_scenario(SourceFile("t.feature", text), None, Selection().plus(files))


def reason(game, question, part, **flags):
    reasons = game.why(question, **flags)
    found = [each for each in reasons if part in each.words]
    assert found, list(map(str, reasons))
    return found[0]


@pytest.fixture(scope="module")
def scored():
    return game_after("""
        And it is round 8
        And Red has 2 colonists in Caribbean
        And Blue has 1 colonist in Caribbean
        And Red has 4 colonists in Peru
        And Blue has 2 colonists in Peru
        And Yellow has 1 colonist in Peru
        And Red owns Navy
        And Red has 2 ships
        When Region Scoring resolves
    """)


def test_a_skipped_branch_gives_its_test_with_the_actual_values_and_its_line(scored):
    found = reason(scored, "Caribbean", "passes over")
    assert (
        str(found)
        == "Region Scoring passes over the Caribbean: a player needs 3 figures there, and the most is Red's 2."
    )
    assert (found.acted, found.rule, found.round, found.variants) == (False, "phases.region_scoring", 8, ())
    assert found.source.startswith("rules/scoring.yaml:")
    assert "figures_needed" in found.line
    assert "at least 3 figures" in found.text


def test_the_question_and_the_answer_can_be_german(scored):
    found = reason(scored, "Karibik", "übergeht die Karibik", language="de")
    assert "ein Spieler braucht 3 Figuren dort, und Rot hat mit 2 am meisten" in found.words
    assert "mindestens 3 Figuren" in found.text


def test_no_points_come_with_the_standing(scored):
    assert "Yellow is alone in place 3." in reason(scored, "Yellow's VP in Peru", "gives Yellow nothing").details


def test_a_value_is_told_through_its_changes(scored):
    start, change = reason(scored, "Navy", "8 VP").details
    assert "starts at 0" in start
    assert change.startswith("Navy makes that 4 × 2 = 8 (rules/buildings.yaml:")


def test_a_question_gets_nothing_about_other_things(scored):
    assert not [each for each in scored.why("Peru") if "Caribbean" in each.words]


def test_a_trigger_whose_building_is_another_players():
    game = game_after("And Red owns Settlers\nWhen Building Benefits resolves")
    assert reason(game, "Blue Settlers", "does not act").words.endswith("for Blue at “Each round”: it belongs to Red.")
    assert reason(game, "Monastery", "does not act").words.endswith("nobody owns it.")


def test_a_rule_that_was_replaced():
    game = game_after("And Red owns Embargo\nWhen Income resolves", RIVALS)
    found = reason(game, "Red money", "instead")
    assert (found.words, found.variants) == ("“Sets” does not act for Red: Embargo acts instead.", ("Rivals",))


def test_a_building_that_was_switched_off():
    game = game_after("And Red owns Settlers\nWhen Building Benefits resolves", RIVALS)
    assert (
        "“Blockade” has switched it off, as Red has $10, but it takes less than $5"
        in reason(game, "Settlers", "for Red").words
    )


def test_a_choice_that_was_never_asked_gives_each_refusal():
    game = game_after("""
        And Red has $7
        And the buildings on offer are Settlers
        And Capital Building holds Red colonist
        When Capital Building resolves
    """)
    found = reason(game, "Capital Building", "does not ask Red: no option is left")
    assert found.details == ("Settlers costs $10, and Red has only $7.",)


def test_players_who_lack_the_same_figures_share_a_clause():
    game = game_after("""
        And Red has 1 colonist in Peru
        And Blue has 1 colonist in Peru
        And Warfare holds Red colonist
        When Warfare resolves
    """)
    assert reason(game, "Warfare", "ask").words == "Warfare does not ask Red: Red and Blue have no soldiers in Peru."


@pytest.fixture(scope="module")
def protected():
    steps = """
        And Red has 1 soldier in Peru
        And Blue has 1 missionary in Peru
        And Red has 1 soldier in Brazil
        And Blue has 1 colonist in Brazil
        And Red has 1 colonist in Canada
        And Warfare holds Red colonist
        When Warfare resolves
        And Red chooses battle
    """
    return game_after(steps, SANCTUARY)


def test_a_refusal_names_the_variant_that_causes_it(protected):
    refusal = protected.decision.why_not("Peru")
    assert refusal.startswith("The variant Sanctuary rules out Peru: missionary changes")
    assert "(1.yaml:5)" in refusal
    assert "soldier" not in refusal
    assert "Die Variante Zuflucht schließt Peru aus" in protected.decision.why_not("Peru", "de")
    assert reason(protected, "Peru", "not open to Red").variants == ("Sanctuary",)


def test_a_refusal_that_the_base_game_shares_names_no_variant(protected):
    assert "variant" not in protected.decision.why_not("Canada")


def test_a_changed_number_names_its_variant():
    steps = "And it is round 3\nAnd Red has 3 colonists in Peru\nWhen Region Scoring resolves"
    game = game_after(steps, "name: Crowds\nphases: {region_scoring: {numbers: {figures_needed: 4}}}")
    assert reason(game, "Peru", "needs 4 figures there, and the most is Red's 3").variants == ("Crowds",)


@pytest.mark.parametrize(
    ("question", "flags", "message"),
    [
        ("Carribean", {}, "Did you mean `Caribbean`"),
        ("the", {}, "names nothing"),
        ("Peru", {"round": 9}, "no round 9"),
        ("Peru", {"language": "fr"}, "no language `fr`"),
    ],
)
def test_a_faulty_question_is_refused(scored, question, flags, message):
    with pytest.raises(ValueError, match=message):
        scored.why(question, **flags)


def test_an_earlier_round_is_answered_as_it_stood_and_asking_changes_nothing():
    game = random_game(players=3, moves=120)
    before = game.position, game.ledger
    assert game.round > 2
    assert {each.round for each in game.why("Navy", round=2)} == {2}
    assert all(isinstance(each, aoe3.Reason) for each in game.view("Red").why("Red"))
    assert (game.position, game.ledger) == before


WORKSHOPS = """
    name: Workshops
    buildings:
      mission:
        name: Mission
        age: 1
        when:
          each_round: |
            if count(colonists of owner in peru) >= count(colonists of last(players) in peru):
              add a soldier of owner to caribbean
            if owner.money > 20:
              owner gains $roll(1000000)
"""


@pytest.fixture(scope="module")
def workshops():
    return game_after(
        "And Red owns Mission\nAnd Yellow has 2 colonists in Peru\nWhen Building Benefits resolves", WORKSHOPS
    )


def test_a_figure_that_did_not_come_is_found_by_its_kind_and_place(workshops):
    assert reason(workshops, "soldier Caribbean", "Mission").words == (
        "Mission gives Red no figure: Red has no colonists in Peru, "
        "but it takes at least 2 colonists (Yellow has 2 colonists in Peru)."
    )


def test_german_figures_take_their_case():
    steps = """
        And Red has 1 colonist in Peru
        And Yellow has 2 colonists in Peru
        And Red owns Mission
        When Building Benefits resolves
    """
    game = game_after(steps, WORKSHOPS)
    assert (
        "Rot hat in Peru 1 Kolonisten, es braucht aber" in reason(game, "Mission", "keine Figur", language="de").words
    )


def test_a_die_that_was_not_rolled_is_not_told(workshops):
    found = reason(workshops, "Mission money", "$10")
    assert found.words == "Mission skips a step for Red: Red has $10, but it takes more than $20."


TOLLS = """
    name: Tolls
    buildings:
      customs:
        name: Customs House
        age: 1
        when:
          each_round: |
            for region in regions where count(figures of owner in it) >= 3:
              owner gains $2 for region
        changes:
          money gained: value + 1
          money gained for region: value * 2
          money gained for soldier: value * 10
"""


@pytest.fixture(scope="module")
def tolled():
    steps = """
        And Red owns Customs House
        And Red has 2 colonists in Peru
        And Red has 3 colonists in Canada
        When Building Benefits resolves
    """
    return game_after(steps, TOLLS)


def test_an_amount_is_told_through_the_changes_for_its_own_cause_in_turn(tolled):
    told = " ".join(reason(tolled, "Red money", "Red gains $6").details)
    assert "2 + 1 = 3" in told
    assert "“money gained for region” for Red starts at 3. Customs House makes that 3 × 2 = 6" in told
    assert "× 10" not in told


def test_a_loop_tells_of_what_fell_short_without_being_asked_for_it(tolled):
    assert [each.words for each in tolled.why("Red money") if "passes over" in each.words] == [
        "Customs House passes over Peru: Red has 2 figures there, but it takes at least 3 figures."
    ]


@pytest.mark.parametrize(
    ("lineup", "ending"),
    [
        ("Red colonist, Blue merchant", "is 1, against 2 for Blue."),
        ("Red colonist, Blue colonist", "is 1, as for Blue, who comes first in order."),
        ("Blue colonist", "Red has no figures in Merchant Shipping."),
    ],
)
def test_who_lost_a_ranking_hears_why(lineup, ending):
    order = "And the turn order is Blue, Red, Yellow"
    game = game_after(f"{order}\nAnd Merchant Shipping holds {lineup}\nWhen Merchant Shipping resolves")
    assert reason(game, "Why didn't Red get a ship?", "picks Blue, and not Red").words.endswith(ending)
    assert reason(game, "Warum bekommt Rot kein Schiff?", "geht Blau vor, nicht Rot", language="de")


def test_three_players_who_lack_the_same_figures_share_a_clause():
    steps = "".join(f"And {each} has 1 colonist in Peru\n" for each in ("Red", "Blue", "Yellow"))
    game = game_after(f"{steps}And Warfare holds Red colonist\nWhen Warfare resolves")
    assert reason(game, "Warfare", "ask").words.endswith("Red: Red, Blue and Yellow have no soldiers in Peru.")


def test_an_emptied_box_tells_only_of_the_figures_that_are_asked_about():
    game = game_after("And Initiative holds Red soldier, Blue missionary\nWhen Initiative resolves")
    assert "soldier" not in reason(game, "Blue missionary", "returns").words


def test_a_good_is_named_by_the_set_that_it_was_paid_in():
    game = game_after("And Red has the goods gold, gold, gold\nWhen Income resolves")
    assert any("Red gains $3" in str(reason) for reason in game.why("gold"))
