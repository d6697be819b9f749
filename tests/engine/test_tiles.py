"""Kinds of tile, piles that act, markers of single copies, and rules that speak of a tile's rules."""

import pytest

import aoe3
from support import after_set_up, play_out, rules_with

NATIONS = """
tile_kinds:
  nation:
    name: Nation
    numbers: {fleet: 0}
    when: {after final_scoring: increase festivals by first(nations).fleet}
    tiles:
      holland: {name: Holland, text: "Buildings cost you ${off} less.", numbers: {off: 2},
                changes: {price: "max(0, value - off)"}}
      spain: {name: Spain, numbers: {fleet: 2}, points: fleet + 1, when: {each_round: owner gains $1}}
      france: {name: France, when: {after income: increase festivals by 1}}
      portugal: {name: Portugal, when: {after income: owner gains 1 VP}}
      england:
        name: England
        conditions: {peace: {at: warfare, require: no, reason: "{this} keeps {owner} out of war."}}
markers: {festivals: {name: Festivals}}
piles:
  nation_deck: {holds: nation, starts_full: yes}
  nations: {holds: nation, of: player, acts: yes}
  empire: {holds: nations, acts: yes}
"""
PRICES = "(price(first(figures of p in hand), navy) for p in players)"


@pytest.mark.parametrize(
    ("effect", "formula", "result"),
    [
        ("do nothing", PRICES, (20, 20)),
        ("move holland from nation_deck to red.nations", PRICES, (18, 20)),
        ("move holland from nation_deck to empire", PRICES, (18, 18)),
        ("move spain from nation_deck to empire\nresolve building_benefits", "[red.money, blue.money]", (11, 11)),
        ("move france from nation_deck to empire\nresolve income", "festivals", 1),
        ("move portugal from nation_deck to empire\nresolve income", "[red.vp, blue.vp]", (1, 1)),
        ("do nothing", "sum(nation.fleet for nation in nations)", 2),
        ("do nothing", "[points(spain, red), points(holland, red), points(factory, red)]", (3, 0, 5)),
        ("move spain from nation_deck to red.nations", "[acts_for(spain, red), acts_for(spain, blue)]", (True, False)),
        ("do nothing", "[acts_at(spain, each_round), acts_at(holland, each_round), acts_at(france, income)]",
         (True, False, True)),
        ("announce each_round(blue) to trading_post", "[red.money, blue.money]", (10, 15)),
        ("announce each_round(blue) to trading_post for red", "[red.money, blue.money]", (15, 10)),
        ("announce each_round(blue) to navy", "[red.money, blue.money]", (10, 10)),
        ("red gains 2 ships\nannounce building_benefits to privateers for red", "[red.money, blue.money]", (12, 8)),
    ],
)  # fmt: skip
def test_tiles_act_from_their_piles(effect, formula, result):
    assert after_set_up(effect, NATIONS).get(formula) == result


def test_a_tile_sets_a_condition_on_its_owner_alone():
    game = after_set_up("move england from nation_deck to red.nations", NATIONS)
    assert game.decision.why_not("a colonist in Warfare") == "England keeps Red out of war."
    game.choose("a colonist in Discovery")
    assert "a colonist in Warfare" in game.decision.options


def test_a_condition_at_a_choice_sees_the_option_and_its_own_numbers():
    cap = """
    rules:
      cap:
        name: Cap
        numbers: {most: 0}
        conditions:
          young: {at: capital_building.building, require: building.age.number <= most, reason: "Not {building}."}
    """
    game = after_set_up("add a colonist of red to capital_building\nresolve capital_building", cap)
    assert game.decision.id == "placement.spot"


@pytest.mark.parametrize(
    ("change", "money"),
    [
        ("trading_post acts: no", (20, 10)),
        ("building acts: player != red", (10, 15)),
        ("building acts: 'value and not acts_at(tile, each_round)'", (10, 10)),
    ],
)
def test_a_tile_that_is_switched_off_does_nothing(change, money):
    strike = f"rules: {{strike: {{name: Strike, changes: {{{change}}}}}}}\nbuildings: {{trading_post: {{age: 3}}}}"
    effect = """
    move trading_post from building_supply to blue.buildings
    move taxation from building_supply to red.buildings
    resolve building_benefits
    """
    assert after_set_up(effect, strike).get("[red.money, blue.money]") == money


def test_a_building_can_switch_off_its_rivals_buildings():
    spy = """
    buildings:
      spy: {name: Spy, age: 3, changes: {off: {value: building acts, whose: anyone, to: value and player == owner}}}
    """
    effect = """
    move [spy, factory] from building_supply to red.buildings
    move taxation from building_supply to blue.buildings
    resolve building_benefits
    """
    assert after_set_up(effect, spy).get("[red.money, blue.money]") == (35, 10)


MILLS = """
markers:
  used: {name: Used, of: building, each_copy: yes, starts: no}
  fame: {name: Fame, of: building}
buildings:
  mill:
    name: Mill
    age: 3
    copies: 2
    numbers: {pay: 3}
    when:
      each_round: |
        increase this.fame by 1
        if not this.used:
          owner gains $this.pay
          set this.used to yes
"""
ONE_USED = """
move mill from building_supply to red.buildings
resolve building_benefits
move mill from building_supply to red.buildings
"""


def test_each_copy_has_its_own_marker_and_shares_the_others():
    game = after_set_up(ONE_USED + "resolve building_benefits\nresolve building_benefits", MILLS)
    assert game.get("[red.money, mill.fame, count(distinct(red.buildings))]") == (16, 5, 1)


def test_copies_that_differ_are_two_options_also_in_a_saved_game(tmp_path):
    gift = "red chooses gift from red.buildings\nmove gift from red.buildings to blue.buildings"
    game = after_set_up(ONE_USED + gift, MILLS)
    game.choose(game.decision.options[1])
    game.save(tmp_path / "game.json")
    loaded = aoe3.Game.load(tmp_path / "game.json")
    assert loaded.get("[first(red.buildings).used, first(blue.buildings).used]") == (True, False)


def test_a_tile_by_its_id_sets_all_copies_but_cannot_be_read():
    game = after_set_up(ONE_USED + "set mill.used to yes", MILLS)
    assert game.get("all(it.used for it in red.buildings)")
    with pytest.raises(aoe3.RulesError, match="each copy of Mill has its own `used`"):
        game.get("mill.used")


def test_telling_copies_apart_changes_no_draw():
    marker = "markers: {used: {name: Used, of: building, each_copy: yes}}"
    games = [play_out(aoe3.Game(rules, 4, seed=3)) for rules in (rules_with(), rules_with(marker))]
    assert games[0].moves == games[1].moves


def test_a_sample_with_new_tiles_and_copies_can_be_saved(tmp_path):
    game = after_set_up(ONE_USED + "move spain from nation_deck to red.nations", NATIONS, MILLS)
    game.sample("Red", 1).save(tmp_path / "game.json")
    loaded = aoe3.Game.load(tmp_path / "game.json")
    assert loaded.get("(it.used for it in red.buildings)") == (True, False)
    assert loaded.position["piles"]["players.red.nations"] == ["spain"]


@pytest.mark.parametrize(
    ("variant", "message"),
    [
        ("piles: {realm: {holds: natoin}}", "Did you mean `nation`"),
        ("tile_kinds: {region: {name: Land}}", "`region` is taken already"),
        ("tile_kinds: {card: {name: Omen}}", "write `cards`"),
        ("tile_kinds: {nation: {tiles: {italy: {name: Italy, copys: 2}}}}", "Did you mean `copies`"),
        ("tile_kinds: {nation: {tiles: {italy: {name: Spain}}}}", "the same name"),
        ("markers: {king: {name: King, of: natoin}}", "Did you mean `nation`"),
        ("markers: {king: {name: King, each_copy: yes}}", "only tiles have copies"),
        ("rules: {x: {name: X, conditions: {y: {at: warfar, require: no}}}}", "Did you mean `warfare`"),
        ("rules: {x: {name: X, conditions: {y: {require: no}}}}", "does not say where"),
        ("rules: {x: {name: X, when: {after set_up: announce income to navy}}}", "for whom"),
        ("values: {x: {name: X, is: 'acts_at(navy, each_rund)'}}", "Did you mean `each_round`"),
        ("values: {x: {name: X, is: holland == navy}}", "never equal"),
    ],
)
def test_a_slip_about_tiles_is_named(variant, message):
    with pytest.raises(aoe3.RulesError, match=message):
        rules_with(NATIONS, variant)


@pytest.mark.parametrize(
    ("variant", "message"),
    [
        ("format: 1", "no rule asks for the `points` of a nation"),
        ("piles: {nation_deck: {starts_full: no}}", "never come into play"),
        ("piles: {nations: {acts: no}, empire: {acts: no}}", "no pile makes these tiles act"),
    ],
)
def test_a_tile_that_can_never_act_draws_a_warning(variant, message):
    assert any(message in warning.message for warning in rules_with(NATIONS, variant).warnings)


@pytest.mark.parametrize(
    ("marker", "start", "message"),
    [
        ("holds: region", "pery", "Did you mean `peru`"),
        ("holds: region", "3", "`3` is not a region"),
        ("starts: 0", "peru", "add `holds: region`"),
        ("starts: no", "3", "must be a yes or no"),
    ],
)
def test_a_tiles_own_start_must_fit_its_marker(marker, start, message):
    with pytest.raises(aoe3.RulesError, match=message):
        rules_with(f"""
            markers: {{target: {{name: Target, of: building, {marker}}}}}
            buildings: {{navy: {{markers: {{target: {start}}}}}}}
        """)


@pytest.mark.parametrize(("moments", "warned"), [("after set_up", [True]), ("[before set_up, after set_up]", [])])
def test_a_tile_that_is_dealt_only_after_set_up_is_too_late_for_that_moment(moments, warned):
    text = """
        tile_kinds:
          nation:
            name: nation
            when: {deal: {event: MOMENTS, do: draw 1 from nation_deck to red.nations}}
            tiles: {england: {name: England, when: {after set_up: owner gains a colonist}}}
        piles:
          nation_deck: {name: nation deck, holds: nation, starts_full: yes}
          nations: {name: nations, holds: nation, of: player, acts: yes}
    """
    assert ["`this gained`" in each.hint for each in rules_with(text.replace("MOMENTS", moments)).warnings] == warned
