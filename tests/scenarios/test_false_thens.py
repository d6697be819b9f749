"""No shipped scenario passes once one of its Thens is made false. The benchmarks try every change."""

import random

import pytest

from false_thens import SHIPPED_FEATURES, try_false_thens


@pytest.mark.long
@pytest.mark.parametrize("path", SHIPPED_FEATURES, ids=lambda path: path.stem)
def test_a_then_with_a_false_number_sign_or_name_fails(path):
    chance = random.Random(path.stem)
    tried, survivors = try_false_thens(path, lambda changes: chance.sample(changes, min(4, len(changes))))
    assert tried
    assert survivors == []
