import random

import pytest
from scipy import stats

from aoe3.lab.statistics import Pairs, Sums, share


def test_an_interval_is_students_and_a_missing_key_counts_as_zero():
    values, sums = [3, 0, 8, 5, 0, 11], Sums()
    for value in values:
        sums.add({"wars": value} if value else {})
    found = sums.estimate("wars")
    assert (found.low, found.high) == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    assert (found.mean, sums.games_with("wars")) == (4.5, 4)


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
        pairs.add({"vp": 7 * number}, {"vp": 7 * number + difference}, number % tunings)
    return pairs


def test_pairing_takes_out_what_both_sides_share():
    differences = [1, 2, 3, 2, 1, 3, 2, 2]
    found = paired(differences).difference("vp", risk=0.01)
    assert (found.low, found.high) == pytest.approx(stats.ttest_1samp(differences, 0).confidence_interval(0.99))


def test_a_few_pairs_that_happen_to_agree_prove_nothing():
    # Five heads in a row come once in 16 tries, either way round, and six once in 32.
    assert not paired([1] * 5).difference("vp").excludes(0)
    assert paired([1] * 6).difference("vp").excludes(0)


def test_a_share_that_never_differed_may_still_differ_rarely():
    assert paired([0] * 100).difference("vp", is_share=True).high == pytest.approx(3 / 100, abs=0.001)


def test_what_differs_between_tunings_is_no_effect_of_the_rules():
    chance, quirks = random.Random(1), [4, -3, 5, -1, 2]
    differences = [quirks[number % 5] + chance.gauss(0, 1) for number in range(1000)]
    assert paired(differences).difference("vp").excludes(0)
    assert not paired(differences, tunings=5).difference("vp").excludes(0)
    assert paired([each + 10 for each in differences], tunings=5).difference("vp").excludes(0)
