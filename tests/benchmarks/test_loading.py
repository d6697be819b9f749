"""How soon `aoe3 check` answers, and that the cost of loading grows in proportion to the rules."""

import shutil
import statistics
import subprocess
import sys
import time
import tracemalloc

import pytest

import aoe3
from earlier_release import RELEASE, cpu_time, released_source
from support import ROOT, rules_with, run_aoe3


def elapsed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def test_check_answers_within_a_second_and_a_half(tmp_path):
    def check(*words):
        return elapsed(lambda: run_aoe3("check", *words).check_returncode())

    def after_an_edit(number):
        with (folder / "settings.yaml").open("a", encoding="utf-8") as file:
            file.write(f"# edit {number}\n")
        return check("--rules", folder)

    folder = shutil.copytree(ROOT / "rules", tmp_path / "rules")
    print(f"\naoe3 check with an empty cache: {check():.2f} s")
    ways = {
        "Python's own start": lambda _: elapsed(lambda: subprocess.run([sys.executable, "-c", ""], check=True)),
        "check": lambda _: check(),
        "check --variant": lambda _: check("--variant", "builder"),
        "check after an edit to the base game": after_an_edit,
    }
    runs = [[way(number) for way in ways.values()] for number in range(7)]
    medians = [statistics.median(column) for column in zip(*runs, strict=True)]
    for name, seconds in zip(ways, medians, strict=True):
        print(f"{name}: {seconds:.2f} s, {seconds / medians[0]:.0f} times Python's start")
    assert max(medians) <= 1.5


USUAL_VARIANTS = {
    "a setting": "settings: {starting_money: 15}",
    "a building": "buildings: {mint: {name: Mint, age: 2, copies: 2, when: {each_round: owner gains $owner.ships}}}",
    "a figure": (ROOT / "rules" / "variants" / "builder.yaml").read_text(encoding="utf-8"),
    "a resource, a box and a building": (ROOT / "tests" / "designers" / "wood.yaml").read_text(encoding="utf-8"),
}


def test_the_trials_at_most_double_the_time_of_the_release_that_had_none(tmp_path):
    def checking(root):
        return cpu_time(root, tmp_path, "check", "--variant", "usual.yaml")

    old, new = released_source(tmp_path), tmp_path / "new"
    # A copy, so that neither side has compiled bytecode.
    for folder in ("interpreter", "rules", "schemas", "plugins"):
        shutil.copytree(ROOT / folder, new / folder, ignore=shutil.ignore_patterns("__pycache__"))
    ratios = []
    for name, text in USUAL_VARIANTS.items():
        (tmp_path / "usual.yaml").write_text(text, encoding="utf-8")
        ratios.append(statistics.median(checking(new) / checking(old) for _ in range(5)))
        print(f"\ncheck of {name}: {ratios[-1]:.2f} times the CPU time of {RELEASE}")
    assert max(ratios) <= 2


def more_buildings(count):
    entry = "  b{0}: {{name: B {0}, age: 1, numbers: {{n: {0}}}, when: {{each_round: owner gains $n + {0}}}}}\n"
    return "buildings:\n" + "".join(map(entry.format, range(count)))


def cost_of_loading(text):
    tracemalloc.start()
    start = time.process_time()
    try:
        aoe3.Game(rules_with(text))
        return time.process_time() - start, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_time_and_memory_grow_in_proportion_to_the_buildings():
    aoe3.load_rules()
    (small_time, small_memory), (time_, memory) = (cost_of_loading(more_buildings(n)) for n in (340, 3400))
    print(f"\n3,400 buildings against 340: time × {time_ / small_time:.1f}, memory × {memory / small_memory:.1f}")
    assert time_ / small_time < 15
    assert memory / small_memory < 15


@pytest.mark.parametrize(
    "text",
    [
        "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
        "a: [" + "x," * 900_000 + "]",
        'rules: {x: {name: X, when: {after set_up: "while yes: red gains $1"}}}',
    ],
    ids=["alias bomb", "too many values", "endless loop"],
)
def test_past_a_limit_the_refusal_is_quick(tmp_path, text):
    (tmp_path / "big.yaml").write_text(text)
    start = time.perf_counter()
    assert run_aoe3("check", "--variant", tmp_path / "big.yaml").returncode == 1
    print(f"\nrefused after {time.perf_counter() - start:.2f} s")
    assert time.perf_counter() - start < 2
