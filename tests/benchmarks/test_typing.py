"""How soon the assistant answers while a variant or a scenario is typed."""

import gc
import statistics
import time

import pytest

from aoe3.engine.game import compile_rules
from aoe3.ruleset.selection import Selection
from aoe3.workbench.editing.answers import Position
from aoe3.workbench.editing.assistant import Assistant
from support import ROOT

RULE = "\nranking:\n  fleet:\n    name: Fleet\n    order: 99\n    by: "
FILES = {
    "a building": ("a.yaml", "buildings:\n  mint:\n    name: Mint\n    age: 2\n    points: ", "2 * owner.ships + 1000"),
    "the variant nations": (
        "b.yaml",
        (ROOT / "rules" / "variants" / "nations.yaml").read_text(encoding="utf-8") + RULE,
        "2 * player.ships + 1000",
    ),
    "a scenario": ("c.feature", "Feature: F\nScenario: S\nGiven a 3-player game\nThen ", "Red has 2 soldiers in Peru"),
}


def cpu_time(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


@pytest.fixture(autouse=True)
def _collecting_as_the_commands_do():
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 20, 20)
    yield
    gc.set_threshold(*usual)


@pytest.mark.parametrize("kind", FILES)
def test_faults_come_within_300_ms_of_a_key_press(tmp_path, kind):
    name, text, typed = FILES[kind]
    assistant, base = Assistant(tmp_path), Selection().recipe()
    assistant.put(name, text + typed + "\n")
    assert assistant.faults(name) == []
    times = {"faults": [], "completion": [], "colours": [], "loading the base game": []}
    for length in range(1, len(typed) + 1):
        now = text + typed[:length]
        assistant.put(name, now)
        times["faults"].append(cpu_time(assistant.faults, name))
        cursor = Position(now.count("\n"), len(now.rpartition("\n")[2]))
        times["completion"].append(cpu_time(assistant.complete, name, cursor))
        times["colours"].append(cpu_time(assistant.tokens, name))
        times["loading the base game"].append(cpu_time(compile_rules, base))
    loading = statistics.median(times["loading the base game"])
    print(f"\n{kind}, {len(typed)} key presses")
    for what, seconds in times.items():
        median = statistics.median(seconds)
        print(
            f"  {what}: median {median * 1000:.0f} ms, {median / loading:.2f} loads; most {max(seconds) * 1000:.0f} ms"
        )
    assert statistics.quantiles(times["faults"], n=10)[-1] <= 0.3
