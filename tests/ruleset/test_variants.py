from itertools import combinations

import pytest

import aoe3
from aoe3.engine.inspect import inspect
from stacked import EXPANSIONS
from support import VARIANTS, random_game, rules_with

# The expansions are stacked all at once, in test_expansions.py.
HOUSE_RULES = [name for name in VARIANTS if name not in EXPANSIONS]
CANNOT_STACK = {("safe-harbour", "tournament"), ("even-start", "tournament"), ("even-start", "start-auction")}


def round_of(rules):
    return [stage.id for stage in inspect(rules).round_stages]


@pytest.mark.long
@pytest.mark.parametrize("pair", list(combinations(HOUSE_RULES, 2)), ids="+".join)
def test_shipped_variants_stack_or_say_that_they_cannot(pair):
    if pair in CANNOT_STACK:
        for order in (pair, pair[::-1]):
            with pytest.raises(aoe3.RulesError, match="cannot be played together"):
                aoe3.load_rules(variants=order)
    else:
        rules = aoe3.load_rules(variants=pair)
        # The auction takes the seat bonus away, so the tournament's doubling of it is pointed out.
        assert len(rules.warnings) == (pair == ("start-auction", "tournament"))
        assert random_game(rules, players=rules.player_counts[-1]).winners


def test_the_later_variant_wins_and_a_note_says_so():
    rules = rules_with("settings: {starting_money: 20}", "\nsettings:\n  starting_money: 30")
    assert aoe3.Game(rules).get("starting_money") == 30
    (note,) = rules.warnings
    assert (note.severity, str(note.location)) == ("note", "2.yaml:2")
    assert "also set at 1.yaml:1" in note.message


def test_set_comes_after_the_variants_and_takes_lists():
    settings = ["settings.seat_bonus=7", "regions.canada.borders=[peru]", "buildings.navy.name=Fleet, Royal"]
    game = aoe3.Game(aoe3.load_rules(variants=["tournament"], settings=settings))
    assert game.get("[seat_bonus, count(peru.borders)]") == (7, 3)
    assert str(game.get("navy")) == "Fleet, Royal"


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("settings.starting_money", "not PATH=VALUE"),
        ("setings.starting_money=1", "Did you mean `settings`"),
        ("settings.startingmoney=1", "Did you mean `starting_money`"),
        ("buildings.navy.per_ship=1", "not a key of `navy`"),
        ("settings.starting_money=many", "whole number"),
    ],
)
def test_a_wrong_set_is_a_fault(setting, words):
    with pytest.raises(aoe3.RulesError, match=words):
        aoe3.load_rules(settings=[setting])


def test_a_required_variant_comes_first_and_only_once(tmp_path):
    (tmp_path / "ground.yaml").write_text("requires: short-game\nsettings: {starting_money: 1}")
    (tmp_path / "top.yaml").write_text("requires: [ground.yaml]\nsettings: {starting_money: 2}")
    rules = aoe3.load_rules(variants=[tmp_path / "top.yaml", tmp_path / "ground.yaml", "short-game"])
    assert rules.variants == ["short-game", "ground", "top"]
    assert aoe3.Game(rules).get("starting_money") == 2


def test_variants_that_require_each_other_are_a_fault(tmp_path):
    (tmp_path / "hen.yaml").write_text("requires: egg")
    (tmp_path / "egg.yaml").write_text("requires: hen")
    with pytest.raises(aoe3.RulesError, match=r"egg\.yaml:1:11: .* circle: hen → egg → hen"):
        aoe3.load_rules(variants=[tmp_path / "hen.yaml"])


def test_phases_and_boxes_go_where_they_say():
    stages = round_of(
        rules_with(
            "phases: {tea: {name: Tea, after: income}}\nboxes: {forest: {name: Forest}, warfare: {before: initiative}}",
            "phases: {cake: {name: Cake, after: income}, wash: {name: Wash, before: cake}}",
        )
    )
    assert stages[:3] == ["placement", "warfare", "initiative"]
    assert stages[8:14] == ["specialists", "forest", "income", "tea", "wash", "cake"]


@pytest.mark.parametrize(
    "removed",
    [
        "boxes.warfare",
        "boxes.warfare, procedures.start_war, procedures.start_battle",
        "boxes.trade_goods",
        "buildings.university",
        "cards.china",
        "goods.indigo",
        "phases.refresh_goods",
        "players.orange",
        "ranking.most_money",
        "rules.regions_good",
        "tables.income_sets.rows.any_three",
        "figures.merchant.when.arrival",
        "boxes.initiative.conditions.one_each",
        "boxes.specialists.named_spaces.training, values.training_cost",
        "figures.merchant, boxes.specialists.named_spaces.merchant, buildings.trade_routes, buildings.marketplace",
    ],
)
def test_the_game_still_plays_without(removed):
    rules = rules_with(f"remove: [{removed}]")
    assert inspect(rules).source.layers.root.find(tuple(removed.split(",")[0].split("."))) is None
    assert random_game(rules).winners


def test_an_entry_can_be_removed_and_defined_anew():
    rules = rules_with("remove: [buildings.factory]\nbuildings: {factory: {name: Ruin, age: 1}}")
    assert aoe3.Game(rules).get("[points(factory, red), factory.age.number]") == (0, 1)


def test_a_new_thing_may_share_an_id_with_an_old_one():
    game = random_game(rules_with("buildings: {war: {name: War Office, age: 1}, price: {name: Price, age: 1}}"))
    assert [str(game.get(name)) for name in ("war", "buildings.war")] == ["war", "War Office"]


def test_a_text_follows_its_numbers_in_both_languages():
    inspector = inspect(aoe3.load_rules(settings=["buildings.navy.numbers.per_ship=3"]))
    navy = inspector.thing("buildings.navy").entry
    assert inspector.text(navy) == "3 VP for each of your ships."
    assert inspector.text(navy, "de") == "3 SP für jedes deiner Schiffe."


def test_a_counted_figure_takes_its_plural():
    inspector = inspect(aoe3.load_rules(settings=["buildings.monastery.numbers.per_round=2"]))
    texts = [inspector.text(inspector.thing(f"buildings.{id_}").entry) for id_ in ("monastery", "fortress")]
    assert texts == ["Each round you gain 2 missionaries.", "Each round you gain 1 soldier."]


def test_a_number_is_no_typo_just_because_a_later_variant_rewrote_the_rule_that_read_it():
    inn = "buildings: {inn: {name: Inn, age: 1, numbers: {rooms: 2}, points: rooms}}"
    assert [found.severity for found in rules_with(inn, "buildings: {inn: {points: 1}}").warnings] == ["note"]


def test_a_building_can_have_a_price_of_its_own():
    game = aoe3.Game(rules_with("buildings: {dome: {name: Dome, age: 1, changes: {list_price: 25}}}"))
    assert game.get("(price(first(figures in hand), building) for building in [dome, monastery])") == (25, 10)


def test_money_can_be_shown_with_another_sign():
    assert aoe3.Game(rules_with("resources: {money: {symbol: €}}"), 2).ledger[0].words == "Red gains €10"
