"""The memory of a long outline, and the long forms of the scenarios' property tests."""

import random
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import aoe3
from aoe3.common.source import SourceFile
from aoe3.scenarios.export import export_scenario
from aoe3.scenarios.gherkin.feature_files import read_scenarios
from aoe3.scenarios.run_options import RunOptions
from aoe3.scenarios.runner import ScenarioRunner
from false_thens import SHIPPED_FEATURES, try_false_thens
from support import PLUGINS, VARIANTS


@pytest.mark.parametrize(
    "flags", [{}, *({"variants": v} for v in VARIANTS), *({"plugins": p} for p in PLUGINS)], ids=str
)
def test_every_move_of_a_game_exports(flags):
    game, chance = aoe3.Game(aoe3.load_rules(**flags), players=2, seed=11), random.Random(str(flags))
    options, started, seeded = RunOptions(seed=99), time.process_time(), 0
    while decision := game.decision:
        game.choose(chance.choice([*decision.options, *decision.free_actions]))
        text = export_scenario(game)
        seeded += "the seed is" in text
        ScenarioRunner(read_scenarios(SourceFile("exported.feature", text))[0], options).finish()
    moves = len(game.moves)
    each = 1000 * (time.process_time() - started) / moves
    print(f"\n{flags}: {moves} exports passed, {seeded} needed the seed, {each:.0f} ms each to write and run")


def test_every_false_then_fails():
    results = [try_false_thens(path) for path in SHIPPED_FEATURES]
    print(f"\n{sum(tried for tried, _ in results):,} changed Thens")
    assert [survivor for _, survivors in results for survivor in survivors] == []


OUTLINE = """\
Feature: f
  Scenario Outline: s
    Given a 2-player game
    And the setting starting_money is <money>
    Then Red has $<money>
    Examples:
      | money |
"""


def peak_megabytes(rows, folder):
    (folder / "rows.feature").write_text(OUTLINE + "".join(f"      | {n} |\n" for n in range(rows)), "utf-8")
    process, peak = psutil.Popen([sys.executable, "-m", "aoe3", "test", "."], cwd=folder, stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    assert process.returncode == 0
    return peak / 1e6


def test_memory_is_flat_in_the_rows_that_change_a_setting(tmp_path):
    few, many = peak_megabytes(20, tmp_path), peak_megabytes(200, tmp_path)
    print(f"\nan outline: {few:.0f} MB for 20 rows, {many:.0f} MB for 200, × {many / few:.2f}")
    assert many < 1.2 * few
