"""Today's names, hooks, flags, keys, steps and ids include all that `released/surface/` lists."""

import csv
import inspect
import json
import re

import pytest

import aoe3
from compatibility.frozen import RELEASED, read_json

NAMES = read_json("surface/names.json")
SIGNATURES = read_json("surface/signatures.json")
HOOKS = read_json("surface/hooks.json")
FLAGS = read_json("surface/flags.json")
JSON_KEYS = read_json("surface/json-keys.json")
CSV_HEADERS = read_json("surface/csv-headers.json")
IDS = read_json("surface/ids.json")

WRONG_CALL = 2


@pytest.fixture(scope="module")
def examples():
    """An object of each class that has members which only its objects show."""
    game = aoe3.Game(aoe3.load_rules(), 2, 1)
    game.choose("a colonist in Discovery")
    with pytest.raises(aoe3.IllegalChoice) as refused:
        game.choose("nonsense")
    with pytest.raises(aoe3.RulesError) as failed:
        aoe3.load_rules(variants=["nonsense"])
    return {
        "Ask": aoe3.Ask(None, "Which?", [1], "then"),
        "Decision": game.decision,
        "Effect": aoe3.Effect("name", "player", print),
        "Fault": failed.value.faults[0],
        "Function": aoe3.Function("name", "player", "number", print),
        "Game": game,
        "IllegalChoice": refused.value,
        "LedgerLine": game.ledger[0],
        "Move": game.moves[0],
        "Option": game.decision.options[0],
        "Rules": game.rules,
        "RulesError": failed.value,
        "Step": aoe3.Step("it rains"),
        "View": game.view("Red"),
    }


def has_key(data, path):
    """Whether JSON data has the nested keys. `*` stands for any key, and a list for any of its items."""
    if not path:
        return True
    if isinstance(data, list):
        return any(has_key(item, path) for item in data)
    if not isinstance(data, dict):
        return False
    return any(has_key(value, path[1:]) for key, value in data.items() if path[0] in (key, "*"))


def missing_keys(data, paths):
    return [path for path in paths if not has_key(data, path.split("/"))]


def wordings(pattern):
    """All that a step's pattern accepts, so that a pattern may grow. Of a slot, only its type counts."""
    innermost = re.search(r"\([^()\[\]]*\)|\[[^()\[\]]*\]", pattern)
    if not innermost:
        return {" ".join(re.sub(r"\{\w+ as ", "{", pattern).split())}
    alternatives = innermost[0][1:-1].split("|")
    if innermost[0].startswith("["):
        alternatives.append("")
    before, after = pattern[: innermost.start()], pattern[innermost.end() :]
    return set().union(*(wordings(before + words + after) for words in alternatives))


@pytest.mark.parametrize("name", NAMES)
def test_a_name_keeps_its_members(name, examples):
    assert name in aoe3.__all__
    public = getattr(aoe3, name)
    if name in examples:
        assert isinstance(examples[name], public)
    assert [member for member in NAMES[name] if not hasattr(examples.get(name, public), member)] == []


@pytest.mark.parametrize("name", SIGNATURES)
def test_every_released_call_still_fits(name):
    function = aoe3
    for part in name.split("."):
        function = getattr(function, part)
    today = inspect.signature(function).parameters
    for index, released in enumerate(SIGNATURES[name]):
        parameter = today[released["name"]]
        assert parameter.kind.name == released["kind"]
        if "POSITIONAL" in released["kind"]:
            assert list(today).index(parameter.name) == index
        if released["optional"]:
            assert parameter.default is not parameter.empty
        if "default" in released:
            assert parameter.default == released["default"]
    for added in today.keys() - {released["name"] for released in SIGNATURES[name]}:
        assert today[added].default is not inspect.Parameter.empty, f"`{added}` is new, so it needs a default"


def test_every_hook_keeps_its_arguments(tmp_path):
    """A plugin with an unknown hook or argument does not load."""
    hooks = [f"@aoe3.hookimpl\ndef {hook}({', '.join(arguments)}): pass\n" for hook, arguments in HOOKS.items()]
    path = tmp_path / "idle.py"
    path.write_text("import aoe3\n" + "".join(hooks))
    assert list(aoe3.load_rules(plugins=[path]).plugins) == ["idle"]


@pytest.mark.parametrize("call", FLAGS)
def test_a_command_keeps_its_flags(call, command):
    """`--help` ends a command once its flags are parsed, and before their values are looked at."""
    words, flags = call.split()[1:], FLAGS[call]
    valued = [f"{flag}=1" if flag.startswith("--") else f"{flag}1" for flag in flags["with a value"]]
    assert command(*words, *valued, "--help", *flags["switches"])[0] == 0
    for switch in flags["switches"]:
        assert command(*words, "--help", f"{switch}=1")[0] == WRONG_CALL, f"{switch} now takes a value"


@pytest.mark.parametrize("call", JSON_KEYS)
def test_json_keeps_its_keys(call, command):
    _, output = command(*(word.replace("released/", f"{RELEASED}/") for word in call.split()))
    assert missing_keys(json.loads(output), JSON_KEYS[call]) == []


@pytest.mark.parametrize("call", CSV_HEADERS)
def test_csv_keeps_its_columns_in_their_places(call, command):
    _, output = command(*call.split())
    header = next(csv.reader(output.splitlines()))
    assert header[: len(CSV_HEADERS[call])] == CSV_HEADERS[call]


def test_a_save_keeps_its_keys(tmp_path):
    rules = aoe3.load_rules(variants=["builder"], plugins=["empires"], settings=["settings.starting_money=20"])
    game = aoe3.Game(rules, 2, 1).sample("Red", 1)
    game.choose("a colonist in Discovery")
    game.save(tmp_path / "game.json")
    assert missing_keys(read_json(tmp_path / "game.json"), read_json("surface/save-keys.json")) == []


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_wording_of_a_step_remains(language, command):
    _, output = command("steps", "--language", language)
    today = set().union(*map(wordings, re.findall(r"^ += (.*)", output, re.MULTILINE)))
    released = set().union(*map(wordings, read_json("surface/steps.json")[language]))
    assert released - today == set()


def test_the_base_game_keeps_its_entries(command):
    _, output = command("show", "--json")
    assert set(IDS["entries"]) - {rule["path"] for rule in json.loads(output)["rules"]} == set()


def test_the_base_game_keeps_the_ids_inside_its_entries(tmp_path):
    """A variant that removes a path which does not exist has a fault on that line. One such path is planted."""
    path = tmp_path / "removals.yaml"
    path.write_text("remove:\n" + "".join(f"  - {part}\n" for part in [*IDS["parts"], "buildings.nonsense"]))
    with pytest.raises(aoe3.RulesError) as failed:
        aoe3.load_rules(variants=[path])
    faults = [fault.as_json() for fault in failed.value.faults]
    own = [fault["message"] for fault in faults if fault["file"].endswith(path.name)]
    unknown = [message for message in own if not message.endswith("still names")]
    assert len(unknown) == 1, unknown
    assert "nonsense" in unknown[0]


def test_shipped_variants_and_plugins_keep_their_names():
    for variant in IDS["variants"]:
        assert variant in aoe3.load_rules(variants=[variant]).variants
    assert list(aoe3.load_rules(plugins=IDS["plugins"]).plugins) == IDS["plugins"]


def test_the_bots_keep_their_names(command, tmp_path):
    seats = ["person", *IDS["bots"]]
    status, _ = command(
        "play", "--seats", ",".join(seats), "--rules", RELEASED / "rules", "--seed=1", typed="1\nquit\n"
    )
    assert status == 0
    assert list(read_json(tmp_path / "game.json")["table"]["seats"].values()) == seats
