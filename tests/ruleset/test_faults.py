from pathlib import Path

import pytest

import aoe3
from fault_cases import cases
from support import rules_with


@pytest.mark.parametrize("case", list(cases(Path(__file__).with_name("faults.txt"))))
def test_a_fault_names_its_cause_and_place(case):
    with pytest.raises(aoe3.RulesError) as error:
        rules_with(case.text)
    case.check(error.value)


def test_one_run_finds_faults_of_every_kind():
    with pytest.raises(aoe3.RulesError) as error:
        rules_with("""
            settings: {starting_money: lots}
            buildings:
              inn: {name: Inn}
              mill: {name: Mill, age: 1, colour: red}
              forge:
                name: Forge
                age: 7
                when:
                  each_round: |
                    ownr gains $1
                    owner gains $peru
            remove: [buildings.nothing]
            """)
    assert [fault.location.line for fault in error.value.faults] == [1, 3, 4, 7, 10, 11, 12]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a: " + "[" * 5000 + "]" * 5000, "nested more than 100"),
        ("buildings: {navy: {points: '" + "(" * 5000 + "1" + ")" * 5000 + "'}}", "nested more than 100"),
        ("buildings: {navy: {points: '" + "-" * 5000 + "1'}}", "nested more than 100"),
        ("buildings: {navy: {points: '" + "1+" * 50_000 + "1'}}", "longer than 50,000"),
        ('rules: {x: {name: X, when: {arrival: "' + "red chooses n from [1]\\n" * 400 + '"}}}', "each choice counted"),
        ("settings: {starting_money: " + "9" * 5000 + "}", "whole number"),
        ("# " + "x" * 2_000_000, "larger than 2 MB"),
    ],
    ids=["yaml nesting", "brackets", "signs", "length", "choices", "digits", "size"],
)
def test_past_a_limit_a_file_is_refused(tmp_path, text, words):
    (tmp_path / "big.yaml").write_text(text)
    with pytest.raises(aoe3.RulesError, match=words):
        aoe3.load_rules(variants=[tmp_path / "big.yaml"])


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        ("procedures: {idle: {name: Idle, do: do nothing}}", "no rule uses the procedure `idle`"),
        ("events: {feast: {name: Feast}}", "no rule uses the event `feast`"),
        ("buildings: {inn: {name: Inn, age: 1, copies: 0}}", "no copies of `inn`"),
        ("boxes: {shed: {name: Shed, spaces: 0}}", "`shed` has no spaces"),
        ("phases: {nap: {name: Nap, after: income, only_if: no}}", "never holds"),
        ('rules: {x: {name: X, when: {arrival: "stop\\nremove figure"}}}', "after `stop`"),
        ('rules: {x: {name: X, when: {arrival: "if no: remove figure"}}}', "never holds"),
        ("buildings: {dom: {name: Dom, age: 1, numbers: {price: 25}, text: '${price}'}}", "only a text reads"),
        ("buildings: {kloster: {name: Kloster, age: 1}}", "`monastery` is also called Kloster"),
        ("phases: {bonus: {name: Bonus, after: final_scoring}}", "not played in the last round"),
        ("figures: {knight: {name: knight, changes: {attacking_shots: value + 2}}}", "with or without `knight`"),
        (
            "boxes: {court: {name: Court, named_spaces: {king: {name: king, when: {space_resolves: owner gains $1}}}}}",
            "`court` never announces `space_resolves`",
        ),
        ("buildings: {navy: {points: 5 * owner.ships}}", "its text still reads as before"),
    ],
)
def test_a_doubtful_rule_gets_a_warning(variant, words):
    (warning,) = rules_with(variant).warnings
    assert (warning.severity, warning.location.file.name) == ("warning", "1.yaml")
    assert words in warning.message


def test_a_new_number_or_a_new_text_leaves_nothing_stale():
    assert not rules_with("buildings: {navy: {numbers: {per_ship: 3}}}").warnings
    assert not rules_with("buildings: {navy: {points: 9, text: Worth 9 VP.}}").warnings


def test_values_that_double_their_work_at_each_level_are_stopped():
    chain = "".join(f"  v{n}: {{name: V, is: v{n + 1} + v{n + 1}}}\n" for n in range(29))
    with pytest.raises(aoe3.RulesError, match="without a choice"):
        aoe3.Game(rules_with(f"values:\n{chain}  v29: {{name: V, is: round}}")).get("v0")


def test_a_question_about_something_removed_is_not_put_down_to_the_base_game():
    game = aoe3.Game(rules_with("remove: [buildings.factory]"))
    with pytest.raises(aoe3.RulesError, match=r"`factory` is still named here, but 1\.yaml:1 removes it"):
        game.get("factory")
