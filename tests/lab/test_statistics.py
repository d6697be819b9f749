import random

import pytest
from scipy import stats

from aoe3.lab.statistics import RISK, Pairs, Sums, share


def test_an_interval_is_students_and_a_missing_key_counts_as_zero():
    values, sums = [3, 0, 8, 5, 0, 11], Sums()
    for value in values:
        sums.add({"wars": value} if value else {})
    found = sums.estimate("wars")
    assert (found.low, found.high) == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    assert (found.mean, sums["wars"].games_with) == (4.5, 4)


def test_one_game_gives_no_interval():
    pairs = Pairs()
    pairs.add({"vp": 1}, {"vp": 50})
    found = pairs.difference("vp")
    assert (found.mean, found.low, found.high, found.excludes(0)) == (49, None, None, False)


@pytest.mark.parametrize("hits", [0, 7, 20])
def test_a_share_has_wilsons_interval(hits):
    found = share(hits, 20)
    assert (found.low, found.high) == pytest.approx(stats.binomtest(hits, 20).proportion_ci(method="wilson"))


def paired(differences, tunings=1):
    pairs = Pairs(tunings)
    for number, difference in enumerate(differences):
        pairs.add({"vp": 7}, {"vp": 7 + difference}, number % tunings)
    return pairs


def test_pairing_takes_out_what_both_sides_share():
    chance, pairs = random.Random(1), Pairs()
    differences = [chance.gauss(1, 5) for _ in range(1000)]
    for difference in differences:
        shared = chance.gauss(80, 15)
        pairs.add({"vp": shared}, {"vp": shared + difference})
    student = stats.ttest_1samp(differences, 0).confidence_interval(0.99)
    assert pairs.difference("vp", risk=0.01).ends == pytest.approx(student, abs=0.005)


def test_a_few_pairs_that_happen_to_agree_prove_nothing():
    # Five heads in a row come once in 16 tries, either way round, and six once in 32.
    assert not paired([1] * 5).difference("vp").excludes(0)
    assert paired([1] * 6).difference("vp").excludes(0)


def test_a_count_that_never_differed_may_still_differ_rarely():
    wilson = stats.binomtest(0, 100).proportion_ci(method="wilson").high
    assert paired([0] * 100).difference("vp").ends == pytest.approx([-wilson, wilson])


@pytest.mark.parametrize("games", [200, 1000])
def test_intervals_hold_all_at_once_where_few_pairs_differ(games):
    chance, runs, held = random.Random(1), 100, 0
    # By how much a metric rises, and in what share of the pairs.
    effects = {f"{step} {rate}": (step, rate) for step in (1, 6) for rate in (0.001, 0.004, 0.02, 0.1)}
    for _ in range(runs):
        pairs = Pairs()
        for _ in range(games):
            base = {key: step * (chance.random() < 0.5) for key, (step, _) in effects.items()}
            pairs.add(base, {key: base[key] + step * (chance.random() < rate) for key, (step, rate) in effects.items()})
        risk = RISK / len(effects)
        held += not any(pairs.difference(key, risk).excludes(step * rate) for key, (step, rate) in effects.items())
    assert held >= 0.95 * runs


@pytest.mark.parametrize("rate", [0.002, 0.01, 0.03])
def test_the_interval_of_a_rare_count_holds(rate):
    def holds(hits):
        sums = Sums()
        for game in range(200):
            sums.add({"wars": game < hits})
        return not sums.count("wars").excludes(rate)

    assert sum(stats.binom.pmf(hits, 200, rate) for hits in range(30) if holds(hits)) >= 0.95


def test_what_differs_between_tunings_is_no_effect_of_the_rules():
    chance, quirks = random.Random(1), [4, -3, 5, -1, 2]
    differences = [quirks[number % 5] + chance.gauss(0, 1) for number in range(1000)]
    assert paired(differences).difference("vp").excludes(0)
    assert not paired(differences, tunings=5).difference("vp").excludes(0)
    assert paired([each + 10 for each in differences], tunings=5).difference("vp").excludes(0)
