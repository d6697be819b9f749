"""The shipped scenarios pin the base game, and how long it takes to find that out."""

import json
import subprocess
import sys
import time

import psutil

_EQUAL_SETS = "Sets are chosen for the most money. The order of rows only picks among groupings that pay the same."
_SUMMED = "A standing is looked up by its rank and ties, whatever the order of the rows."
# The changes that no scenario can notice, by rule and change, each with why play stays the same.
CANNOT_CHANGE_PLAY = {
    (
        "buildings.migration.when.each_round",
        "`owner chooses migrants from groups(colonists of owner in origin, 1, most)` becomes "
        "`owner chooses migrants from groups(colonists of owner in origin, 0, most)`",
    ): "A group is never empty.",
    ("tables.income_sets.rows.three_alike.order", "`order: 2` becomes `order: 3`"): _EQUAL_SETS,
    ("tables.income_sets.rows.four_alike.order", "`order: 3` becomes `order: 2`"): _EQUAL_SETS,
    ("tables.majority.rows.two_firsts.order", "`order: 3` becomes `order: 4`"): _SUMMED,
    ("tables.majority.rows.any_other_tie.order", "`order: 4` becomes `order: 3`"): _SUMMED,
}


def test_no_change_to_the_play_of_the_base_game_goes_unnoticed():
    def processor_time():
        times = psutil.Process().cpu_times()
        return times.children_user + times.children_system

    began, used = time.monotonic(), processor_time()
    command = [sys.executable, "-m", "aoe3", "test", "--mutate", "--json"]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    seconds, used = time.monotonic() - began, processor_time() - used
    print(f"\n{report['mutants']} mutants, {report['scenarios']} scenarios: {seconds:.0f} s, {used:.0f} s of CPU time")
    print(f"{report['noticed']} noticed, {len(report['harmless'])} harmless, {len(report['survivors'])} survivors")
    assert {(each["rule"], each["change"]) for each in report["survivors"]} == CANNOT_CHANGE_PLAY.keys()
