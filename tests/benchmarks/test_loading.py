"""How soon `aoe3 check` answers, and that the cost of loading grows in proportion to the rules."""

import statistics
import subprocess
import sys
import time
import tracemalloc

import pytest

import aoe3
from support import rules_with, run_aoe3


def elapsed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def test_check_answers_within_a_second_and_a_half():
    first = elapsed(lambda: run_aoe3("check").check_returncode())
    bare = statistics.median(elapsed(lambda: subprocess.run([sys.executable, "-c", ""], check=True)) for _ in range(7))
    check = statistics.median(elapsed(lambda: run_aoe3("check").check_returncode()) for _ in range(7))
    print(f"\naoe3 check: {check:.2f} s, {check / bare:.0f} times Python's start; {first:.2f} s with no cache")
    assert check <= 1.5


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
