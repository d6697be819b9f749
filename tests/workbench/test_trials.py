"""`aoe3 check` puts what a designer wrote into play, and finds the faults that random games miss."""

import shutil
import textwrap

import pytest

from aoe3.common.source import SourceFile
from aoe3.ruleset.selection import Selection
from aoe3.workbench.checking import check_selection
from support import PLUGINS, ROOT, VARIANTS


def findings(text):
    """With a single random game, so that it is the trials that find things."""
    (result,) = check_selection(Selection().plus([SourceFile("1.yaml", textwrap.dedent(text).lstrip("\n"))]), 1)
    return result.findings


def building(fields, age=3):
    return f"buildings:\n  x: {{name: X, age: {age}, {fields}}}"


def rule(moment, effect):
    return f"rules:\n  r: {{name: R, when: {{{moment}: '{effect}'}}}}"


ZERO = "divides by zero"
DISCOVERY = "{name: C, numbers: {natives: 5, money: 1, per_soldier: 1, vp: 1}, when: {before reward: owner pays $1000}}"
CHOICE = "when: {bought: owner chooses region from regions}, choices: {region: {%s}}"


def kind_of_tile(pile, moment, effect):
    """Up to the last of thirteen tiles, which few games see."""
    piles = f"piles: {{deck: {{holds: omen, starts_full: yes, face_down: yes}}, drawn: {{holds: omen, {pile}}}}}"
    plain = "".join(f"      t{n}: {{name: T{n}}}\n" for n in range(12))
    return f"{piles}\n{rule(moment, effect)}\ntile_kinds:\n  omen:\n    name: Omen\n    tiles:\n{plain}"


NATIONS = kind_of_tile("of: player, acts: yes", "after set_up", "draw 1 from deck to red.drawn")
EVENTS = kind_of_tile("acts: yes", "before initiative", "draw 1 from deck to drawn").replace(
    "{before initiative:", "{after building_benefits: move drawn to deck, before initiative:"
)

# The fault is on each variant's last line.
FAULTS = {
    "a secret card that must be kept": (
        "requires: [objectives]\ntile_kinds: {objective: {tiles: {x: {name: X, points: 1 / 0}}}}",
        ZERO,
    ),
    "the reason of a guest at a box": (
        "rules:\n  r: {name: R, conditions: {c: {at: warfare, require: round != 3, reason: '{9 / (round - 3)}'}}}",
        ZERO,
    ),
    "the reason of a guest at a choice": (
        "rules:\n  r: {name: R, conditions: {c: {at: trade_goods.good, require: good != fur, reason: '{1 / 0}'}}}",
        ZERO,
    ),
    "a phrase that a tile hears": (building("when: {ships gained: owner pays $1000}", age=2), "must pay $1000"),
    "a free action": (
        "actions:\n  beg: {name: Beg, verb: beg, offered_at: warfare.attack, do: player pays $1000}",
        "must pay $1000",
    ),
    "never bought": (building("when: {bought: owner pays $1000}"), "must pay $1000"),
    "too dear for chance": (building("changes: {list_price: 45}, points: 1 / 0", age=2), ZERO),
    "bought early": (building("when: {bought: owner gains $9 / (round - 4)}", age=2), ZERO),
    "bought late": (building("when: {bought: owner gains $9 / (6 - round)}", age=2), ZERO),
    "an owner with no money": (building("points: 9 / owner.money"), ZERO),
    "an owner with no figures": (building("points: 9 / count(figures of owner in regions)"), ZERO),
    "an owner with much": (building("points: '9 / max(0, 6 - count(owner.buildings))'"), ZERO),
    "an owner with much money": (building("points: 5 if owner.money < 80 else 1 / 0"), ZERO),
    "an owner with every ship": (building("points: 9 / (8 - owner.ships)"), ZERO),
    "a poor owner who sets a trigger off": (building("when: {expedition_failed: owner pays $1}"), "must pay $1"),
    "a shipless owner who starts a war": (building("when: {after start_war: owner pays a ship}", age=2), "must pay"),
    "an owner who can just pay for a war": (building("when: {after start_war: owner pays $1}", age=2), "must pay $1"),
    "a shipless player who starts a war": (rule("after start_war", "attacker pays a ship"), "must pay"),
    "a space that Indentured Servitude has filled": (
        building("when: {each_round: add a colonist of owner to colonist_dock.x}", age=1),
        "no room",
    ),
    "all copies with one owner": (building("copies: 3, points: 9 / (3 - count(owner.buildings where it == x))"), ZERO),
    "copies with several owners": (
        building("copies: 3, points: 9 / (3 - count(players where x in it.buildings))"),
        ZERO,
    ),
    "a poor owner among three": (building("points: 9 / (owner.ships + count(players) - 3)"), ZERO),
    "two discounts": (building("copies: 2, changes: {price: value - 6}", age=1), "cannot pay -$2"),
    "two tiles that are harmless apart": (
        building("points: 1") + "\n  y: {name: Y, age: 3, points: 1 / 0 if x in owner.buildings else 1}",
        ZERO,
    ),
    "a changed building": ("buildings:\n  navy: {points: 12 / owner.ships}", ZERO),
    "a changed number": ("buildings:\n  wealth: {numbers: {money_per_vp: 0}}", ZERO),
    "a prompt": (building(CHOICE % "prompt: 'Take {1 / 0}'"), ZERO),
    "a German prompt": (building(CHOICE % "prompt: {en: Take, de: 'Nimm {1 / 0}'}"), ZERO),
    "the text for a missing option": (building(CHOICE % "missing: 'Not {1 / 0}'"), ZERO),
    "a reason": (building(CHOICE % "conditions: {c: {require: region != peru, reason: 'No {1 / 0}'}}"), ZERO),
    "a box's reason": (
        "boxes:\n  b: {name: B, resolve: red gains $1, conditions: {c: {require: round != 5, reason: 'No {1 / 0}'}}}",
        ZERO,
    ),
    "one option of many": (
        building('when: {bought: "owner chooses n from range(1, 6)\\nowner gains $0 / (n - 4)"}'),
        ZERO,
    ),
    "a text at one table size": (building("text: 'Worth {6 / (count(players) - 3)}'"), ZERO),
    "a metric": ("metrics:\n  m: {name: M, is: 1 / 0}", ZERO),
    "a metric when nobody has any": ("metrics:\n  m: {name: M, is: 9 / count(figures in regions)}", ZERO),
    "the ranking": ("ranking:\n  per_ship: {name: VP per ship, by: player.vp / player.ships}", ZERO),
    "two players": ("requires: [six-players]\n" + rule("after set_up", "red gains $9 / (count(players) - 2)"), ZERO),
    "a tax that a spender cannot pay": (
        "settings: {starting_money: 25}\n" + rule("after final_scoring", "red pays $1"),
        "must pay $1",
    ),
    "a full box": (
        "boxes:\n  b: {name: B, spaces: 9, resolve: red gains $9 / (5 - count(figures of red in this))}",
        ZERO,
    ),
    "a figure": ("figures:\n  spy: {name: spy, when: {arrival: owner pays $1000}}", "must pay $1000"),
    "a region": ("regions:\n  iceland: {name: Iceland, good: fish, when: {arrival: owner pays $1000}}", "must pay"),
    "a card": (
        f"cards:\n  c: {DISCOVERY}",
        "must pay",
    ),
    "a counter": (
        f"counters:\n  c: {DISCOVERY}",
        "must pay",
    ),
    "an action": (
        "phases: {placement: {choices: {spot: {allows: [swap, sell]}}}}\n"
        "actions: {sell: {name: Sell, takes: good, from: player.goods, do: player pays $1000}}",
        "must pay",
    ),
    "an action's reason": (
        "phases: {placement: {choices: {spot: {allows: [swap, beg]}}}}\n"
        "actions: {beg: {name: Beg, do: player gains $0, conditions: {c: {require: round > 1, reason: '{1 / 0}'}}}}",
        ZERO,
    ),
    "a dealt tile with a poor owner": (
        NATIONS + "      z: {name: Z, when: {after final_scoring: owner gains $6 / owner.ships}}",
        ZERO,
    ),
    "an event that comes late": (EVENTS + "      z: {name: Z, when: {after income: red gains $6 / (7 - round)}}", ZERO),
    "a trigger on a rare moment": (rule("after start_war", "red pays $1000"), "must pay"),
}


@pytest.mark.long
@pytest.mark.parametrize(("variant", "message"), FAULTS.values(), ids=FAULTS)
def test_the_fault_is_found_at_the_designers_line(variant, message):
    (fault,) = (each for each in findings(variant) if each.severity == "fault")
    assert (fault.location.file.name, fault.location.line) == ("1.yaml", variant.count("\n") + 1)
    assert message in fault.message


def test_a_fault_says_in_what_situation_it_arose():
    (fault,) = findings(building("when: {bought: owner pays $1000}"))
    assert "in a trial for 2 players" in fault.hint
    assert "went for X early" in fault.hint
    assert "`X`, in round 7" in fault.hint


def test_each_faulty_thing_is_reported_in_one_run():
    found = findings(
        building("changes: {list_price: 45}, points: 1 / 0")
        + "\n  y: {name: Y, age: 3, changes: {list_price: 45}, points: 2 / 0}"
    )
    assert sorted(each.location.line for each in found) == [2, 3]


# Each would fail in a position that no game can reach.
SOUND = {
    "a fee that the purchase makes sure of": """
        buildings: {x: {name: X, age: 2, when: {bought: owner pays $5}}}
        boxes:
          capital_building:
            choices: {building: {conditions: {fee: 'building != x or chooser.money >= price(figure, building) + 5'}}}
        """,
    "a building before its age": building("when: {each_round: 'owner gains $6 / max(0, round - 6)'}"),
    "more copies than there are": building("copies: 2, points: 9 / (3 - count(owner.buildings where it == x))"),
    "more ships than there are": building("points: '9 / max(0, 9 - sum(p.ships for p in players))'"),
    "a tax right after a wage": """
        rules:
          r: {name: R, when: {before refresh_ship: red gains $3, before initiative: 'red pays $min(round - 1, 1)'}}
        """,
    "more money than a rule allows": """
        rules: {r: {name: R, when: {before next_round: 'red loses $max(0, red.money - 20)',
          after placement: 'red gains $0 / max(0, 21 - red.money)'}}}
        """,
    "a marker that buying sets": """
        markers: {level: {name: level, of: player}}
        buildings: {x: {name: X, age: 3, points: 6 / owner.level, when: {bought: set owner.level to 2}}}
        """,
    "a game that idle players never end": """
        phases: {final_scoring: {only_if: count(figures in regions) > 12}}
        """,
}


@pytest.mark.long
@pytest.mark.parametrize("variant", SOUND.values(), ids=SOUND)
def test_there_is_no_false_alarm(variant):
    assert [each for each in findings(variant) if each.severity == "fault" or "trial" in each.message] == []


def test_what_never_ran_is_named_once_at_its_first_line():
    (warning,) = findings(
        """
        rules:
          r:
            name: R
            when:
              after income: |
                if round > 8:
                  red gains $1
                  red gains $2
                if round > 9:
                  red gains $3
        """
    )
    assert (warning.severity, warning.location.line) == ("warning", 7)
    assert "never ran" in warning.message
    assert "The same goes for 1.yaml:10." in warning.hint


def test_a_loss_that_never_comes_is_told_from_leaving_a_box():
    (warning,) = findings("rules: {r: {name: R, when: {instead of colonist lost during expedition: as usual}}}")
    assert "One that leaves a box is `removed`" in warning.hint


def test_a_building_that_nobody_can_afford_is_named():
    (warning,) = findings(building("changes: {list_price: 5000},\n    points: 3"))
    assert (warning.severity, warning.location.line) == ("warning", 3)


@pytest.mark.parametrize(
    "variant",
    [
        "piles:\n  goods: {display: {amount: 6 / holder.ships}}",
        "advice:\n  outlook: {per_ship: player.vp / player.ships}",
        "advice:\n  spots: {warfare: {per_ship: chooser.vp / chooser.ships}}",
        building(CHOICE % "features: {f: 1 / count(figures in region)}"),
    ],
    ids=["hint", "outlook", "spot", "feature"],
)
def test_a_hint_or_advice_that_fails_is_a_warning(variant):
    (warning,) = findings(variant)
    assert (warning.severity, warning.location.line) == ("warning", 2)
    assert ZERO in warning.message


def test_a_plugins_building_is_tried(tmp_path):
    rules = "buildings: {x: {name: X, age: 3, changes: {list_price: 45}, points: 1 / 0}}"
    (tmp_path / "p.py").write_text(f"import aoe3\n\n@aoe3.hookimpl\ndef aoe3_rules():\n    return {rules!r}\n")
    (result,) = check_selection(Selection().plus([], [str(tmp_path / "p.py")]), 1)
    assert [each.message for each in result.findings] == ["this divides by zero"]


def test_an_edit_to_a_copy_of_the_base_game_is_tried(tmp_path):
    file = shutil.copytree(ROOT / "rules", tmp_path / "rules") / "buildings.yaml"
    file.write_bytes(file.read_bytes().replace(b"points: per_ship * owner.ships", b"points: per_ship / owner.money"))
    (result,) = check_selection(Selection(file.parent), 1)
    assert [each.message for each in result.findings] == ["this divides by zero"]


@pytest.mark.long
@pytest.mark.parametrize("name", [*VARIANTS, *PLUGINS])
def test_what_is_shipped_draws_no_warning(name):
    (result,) = check_selection(Selection().plus([name]) if name in VARIANTS else Selection().plus([], [name]), 4)
    assert result.findings == []
    assert result.trials >= 8


def test_a_region_that_gets_no_counter_is_named():
    """There are 16 counters, and the base game has 8 undiscovered regions."""
    regions = "regions:\n" + "".join(f"  isle_{n}: {{name: Isle {n}, good: sugar}}\n" for n in range(3))
    regions += "".join(
        f"  cape_{n}: {{name: Cape {n}, good: {good}}}\n" for n, good in enumerate(["gold", "tobacco"] * 3)
    )
    (warning,) = [each for each in findings(regions) if "runs out at set-up" in each.message]
    assert "`counter_supply`" in warning.message
    assert warning.location.file.name == "1.yaml"
