import pytest

import aoe3
from aoe3.views.hints import check_hints
from support import VARIANTS, rules_with


@pytest.mark.parametrize("variants", [[], *([name] for name in VARIANTS)], ids=str)
def test_the_shipped_hints_fit(variants):
    assert check_hints(aoe3.load_rules(variants=variants)) == []


@pytest.mark.parametrize(
    ("hint", "told"),
    [
        ("piles: {goods_offer: {display: {beside: trade_good}}}", "Did you mean `trade_goods`?"),
        ("piles: {cards: {display: {unit: points}}}", "there is no `points` among the resources"),
        ("piles: {cards: {display: {amount: it.vq}}}", "vq"),
        ("piles: {cards: {display: {amount: it}}}", "a number"),
        ("piles: {goods: {display: {sets: holder.goods}}}", "this gives no sets"),
        ("boxes: {warfare: {display: {centre: '1,1'}}}", "does not read `centre` here"),
    ],
)
def test_a_hint_that_the_board_cannot_follow_is_a_warning_at_its_line(hint, told):
    (warning,) = check_hints(rules_with(hint, "name: A later variant"))
    assert str(warning).startswith("1.yaml:1:")
    assert warning.severity == "warning"
    assert told in str(warning)


@pytest.mark.parametrize("hint", ["colour: url(x)", "glyph: <script>", "outline: '1,1 2,2'", "color: '#000000'"])
def test_a_malformed_hint_is_a_fault(hint):
    with pytest.raises(aoe3.RulesError, match=r"1\.yaml:1:"):
        rules_with(f"regions: {{peru: {{display: {{{hint}}}}}}}")
