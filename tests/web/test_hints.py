import shutil

import pytest

import aoe3
from aoe3.web.hints import check_hints
from support import ROOT, VARIANTS, rules_with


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


def test_what_lay_beside_a_removed_box_lies_on_the_table(serve, write):
    visit = serve(variants=[write("less.yaml", "remove: [boxes.trade_goods]")]).start()
    assert len(visit.store("table", "piles.goods_offer")["tiles"]) == 4
    assert visit.screen["pulse"]["findings"] == []


def test_a_game_with_no_hints_at_all_is_drawn(serve, tmp_path):
    shutil.copytree(ROOT / "rules", tmp_path / "rules", ignore=shutil.ignore_patterns("board.yaml"))
    visit = serve(rules=tmp_path / "rules").start()
    assert len(visit.store("table", "piles.building_offer")["tiles"]) == 5
    assert visit.screen["scene"]["track"] == []
