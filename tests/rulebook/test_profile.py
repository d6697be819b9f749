import pytest

import aoe3
from aoe3.engine.inspect import inspect, say
from aoe3.rulebook.finder import all_rules, find
from aoe3.rulebook.profile import profile
from support import rules_with


def profile_of(name, *variants):
    inspector = inspect(rules_with(*variants))
    return profile(inspector, find(inspector, name).entries[0])


def ids(attachments):
    return [each["id"] for each in attachments]


def lines_in(rule, file):
    return [line["text"] for excerpt in rule["files"] if excerpt["file"] == file for line in excerpt["lines"]]


def test_each_layer_shows_its_own_lines_of_the_rule_and_no_others():
    first = """
        buildings:
          glory: {copies: 2}
          navy:
            # too strong
            numbers:
              per_ship: 3

          power: {copies: 2}
        """
    rule = profile_of("navy", first, "remove: [buildings.navy.points, buildings.wealth]")
    assert rule["text"] == {"en": "3 VP for each of your ships.", "de": "3 SP für jedes deiner Schiffe."}
    assert rule["files"][0]["file"] == "rules/buildings.yaml"
    assert lines_in(rule, "rules/buildings.yaml")[0] == "  navy:"
    assert lines_in(rule, "1.yaml") == ["  navy:", "    # too strong", "    numbers:", "      per_ship: 3"]
    assert lines_in(rule, "2.yaml") == ["remove: [buildings.navy.points, buildings.wealth]"]


def test_the_lines_of_an_anchor_come_with_its_alias():
    variant = """
        buildings:
          one: {name: One, age: 1, text: &same Nothing happens.}
          other: {name: Other, age: 1}
          two: {name: Two, age: 1, text: *same}
        """
    assert [line["line"] for line in profile_of("two", variant)["files"][0]["lines"]] == [2, 4]


def test_attachments_follow_the_procedures_that_a_rule_calls():
    rule = profile_of("warfare")
    assert ids(rule["procedures"]) == ["warfare", "start_battle", "fight", "start_war"]
    assert {"is_front", "defending_shots"} <= set(ids(rule["values"]))
    assert {"warfare.attack", "fight.victims"} <= set(ids(rule["choices"]))
    (attacked,) = rule["events"]
    assert attacked["takes"] == [{"name": "defender", "type": "player"}, {"name": "attacker", "type": "player"}]
    shots = next(each for each in rule["values"] if each["id"] == "defending_shots")
    assert [each["rule"] for each in shots["attached"]] == ["buildings.militia"]


def test_entering_a_region_is_offered_only_where_figures_enter_one():
    assert ids(profile_of("colonist_dock")["events"]) == ["entered", "arrival"]
    assert ids(profile_of("navigator")["events"]) == ["each_round"]


def test_whatever_is_offered_takes_a_variant_that_uses_its_parameters():
    rule = profile_of("discovery")

    def reads(attachment):
        return " and ".join(["yes", *(f"{each['name']} == {each['name']}" for each in attachment["takes"])])

    moments = [(f"after {each['id']}", each) for each in rule["procedures"]] + [(e["id"], e) for e in rule["events"]]
    triggers = ", ".join(f'{moment}: "let ok = {reads(each)}"' for moment, each in moments)
    changes = ", ".join(f"{each['id']}: value if {reads(each)} else value" for each in rule["values"])
    variant = f"rules: {{probe: {{name: Probe, when: {{{triggers}}}, changes: {{{changes}}}}}}}"
    conditions = [
        "".join(f"{key}: {{" for key in each["path"].split("."))
        + f"conditions: {{probe: {reads(each)}}}"
        + "}" * len(each["path"].split("."))
        for each in rule["choices"]
    ]
    probed = profile_of("discovery", variant, *conditions)
    for each in (*probed["procedures"], *probed["events"], *probed["values"]):
        assert "rules.probe" in [attached["rule"] for attached in each["attached"]]
    assert [each["conditions"] for each in probed["choices"]] == [["probe"]] * 3


def test_set_paths_include_the_numbers_that_a_rule_reads():
    assert profile_of("navy")["set"] == {
        "buildings.navy.numbers.per_ship": 4,
        "buildings.navy.age": 3,
        "buildings.navy.copies": 1,
    }
    assert profile_of("set_up")["set"]["settings.starting_money"] == 10
    assert profile_of("capital_building")["set"]["ages.age_2.numbers.price"] == 14
    assert profile_of("training_cost")["set"] == {"boxes.specialists.named_spaces.training.numbers.fee": 5}


@pytest.mark.long
def test_every_set_path_can_be_set_to_its_value():
    inspector = inspect(aoe3.load_rules())
    paths = {path: value for entry in all_rules(inspector) for path, value in profile(inspector, entry)["set"].items()}
    same = aoe3.load_rules(settings=[f"{path}={say(value)}" for path, value in paths.items()])
    assert aoe3.Game(same, 4, seed=1).position == aoe3.Game(aoe3.load_rules(), 4, seed=1).position


def test_a_setting_and_an_event_name_their_users():
    assert profile_of("starting_money")["used_by"] == ["procedures.hand_out_supplies"]
    assert profile_of("attacked")["used_by"] == ["procedures.start_battle", "procedures.start_war"]
