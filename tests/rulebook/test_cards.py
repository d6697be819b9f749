import io
import re
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops

import aoe3
from aoe3.rulebook.cards.choosing import choose_cards
from aoe3.rulebook.cards.pictures import preview_card, tabletop_decks
from aoe3.rulebook.cards.sheets import print_cards
from support import rules_with

HARD_TEXTS = Path(__file__).with_name("hard_texts.yaml").read_text(encoding="utf-8")
MM = 72 / 25.4
SENTENCE = "Each round you may move one of your colonists to a neighbouring region. "


def pages(cards, **options):
    return list(pypdfium2.PdfDocument(print_cards(cards, **options).pdf))


def cells(page, width=63, height=88, columns=3, rows=3, rim=0):
    """The text on each card, row by row, of a grid in the middle of the page."""
    text, (page_width, page_height) = page.get_textpage(), page.get_size()
    left, top = (page_width / MM - columns * width) / 2, (page_height / MM + rows * height) / 2
    corners = [(left + column * width, top - row * height) for row in range(rows) for column in range(columns)]
    boxes = [(x + rim, y - height + rim, x + width - rim, y - rim) for x, y in corners]
    return [" ".join(text.get_text_bounded(*(side * MM for side in box)).split()) for box in boxes]


def letters(text):
    return re.sub(r"[\s\x02\ufffe-]", "", text)


def card(name, *variants, language="en"):
    [found] = choose_cards(aoe3.load_rules(variants=variants), [name], language)
    return found


def test_a_card_has_name_age_price_text_and_points():
    [front, back] = pages([card("taxation", language="de")], language="de")
    parts = ["Besteuerung", "Du erhältst jede Runde $10 und am Ende 2 SP.", "$14", "Gebäude · Zeitalter II", "2 SP"]
    assert sorted(cells(front)[0].split()) == sorted(" ".join(parts).split())
    assert cells(back)[2] == "Gebäude Zeitalter II"


def test_what_depends_on_the_game_is_not_printed_as_a_number():
    assert (card("navy").price, card("navy").points) == ("$20", "?")
    assert (card("folly", "curious-buildings").price, card("folly", "curious-buildings").points) == ("?", "9")
    assert (card("banker", "objectives").price, card("banker", "objectives").points) == ("", "?")
    assert (card("settlers").points, card("silver").points) == ("", "")


def test_a_loss_of_points_is_a_number():
    assert choose_cards(rules_with(HARD_TEXTS), ["long_word"])[0].points == "-3"


def test_counters_and_cards_show_their_natives_and_points():
    assert [(card(name).emblem.letters, card(name).points) for name in ("counter_d", "japan")] == [
        ("3", "5"),
        ("5", "5"),
    ]


def test_the_base_game_has_its_number_of_copies():
    counts = Counter(each.kind for each in choose_cards(aoe3.load_rules()) for _ in range(each.copies))
    assert counts == {"goods": 46, "buildings": 34, "counters": 16, "cards": 16}


@pytest.mark.parametrize(
    ("variant", "keys"),
    [
        ("buildings: {mill: {name: Mill, age: 1}, navy: {numbers: {per_ship: 3}}}", ["mill", "navy"]),
        ("buildings: {settlers: {when: {each_round: owner gains $1}}}", ["settlers"]),
        ("goods: {rice: {copies: 5}}\nremove: [buildings.factory]", ["rice"]),
    ],
)
def test_by_default_it_is_what_the_variants_add_or_change(variant, keys):
    assert [each.key.split(".")[-1] for each in choose_cards(rules_with(variant))] == keys


def test_a_new_price_of_an_age_changes_its_buildings():
    chosen = choose_cards(rules_with("ages: {age_3: {numbers: {price: 22}}}"))
    assert {(each.caption, each.price) for each in chosen} == {("Building · Age III", "$22")}


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (216, 279))])
def test_each_back_lies_behind_its_front(paper, size):
    chosen = [card("settlers"), card("navy"), card("england", "nations"), card("banker", "objectives")]
    front, back = pages(chosen, paper=paper)
    assert (
        tuple(round(side / MM) for side in front.get_size())
        == size
        == tuple(round(side / MM) for side in back.get_size())
    )
    assert [text.partition(" ")[0] for text in cells(front)[:6]] == [
        "Settlers",
        "Settlers",
        "Navy",
        "England",
        "Banker",
        "",
    ]
    assert cells(back)[:6] == ["Building Age III", "Building Age I", "Building Age I", "", "O Objective", ""]


def test_a_back_gives_no_tile_away():
    assert len({each.back for each in choose_cards(aoe3.load_rules(), ["goods"])}) == 1


def test_without_backs_only_one_side_is_printed():
    assert len(pages([card("england", "nations")])) == len(pages([card("navy")], backs=False)) == 1


@pytest.mark.long
@pytest.mark.parametrize(("size", "grid"), [("card", (63, 88, 3, 3)), ("square", (44, 44, 4, 6))])
def test_hard_texts_stay_whole_and_inside_their_frames(size, grid):
    chosen = choose_cards(rules_with(HARD_TEXTS))
    [page] = pages(chosen, language="de", size=size, backs=False)
    for each, printed in zip(chosen, cells(page, *grid, rim=3.5), strict=False):
        if each.key != "buildings.from_the_right":
            assert letters(each.name) in letters(printed) and letters(each.text) in letters(printed)


def test_a_long_text_gets_a_larger_card_and_then_a_message():
    def sizes(sentences, **options):
        rules = rules_with(f"goods:\n  tea:\n    name: Tea\n    text: {SENTENCE * sentences}")
        return print_cards(choose_cards(rules), **options).sizes["goods"]

    assert [sizes(count) for count in (1, 20, 40)] == ["square", "card", "large"]
    with pytest.raises(aoe3.RulesError, match=r"1.yaml:2:3: the text of `goods.tea` has 1,439 characters(.|\n)*--size"):
        sizes(20, size="square")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("name: 茶屋", r"“茶” \(U\+8336(.|\n)*--font"),
        ("name: Tea, display: {glyph: M12 3 C 4}", "this glyph cannot be drawn"),
        ("name: Tea, copies: 0", "nothing to print"),
    ],
)
def test_what_cannot_be_printed_is_named(fields, message):
    with pytest.raises(aoe3.RulesError, match=message):
        print_cards(choose_cards(rules_with(f"buildings: {{tea: {{age: 1, {fields}}}}}")))


def test_a_preview_has_the_shape_of_its_card_and_the_colour_of_its_age():
    picture = Image.open(io.BytesIO(preview_card(card("navy"), pixels=315)))
    assert picture.size == (315, 440)
    assert picture.getpixel((30, 30)) == (0x87, 0x40, 0x4A)


@pytest.mark.long
def test_decks_keep_to_the_limits_of_tabletop_simulator():
    decks = tabletop_decks(choose_cards(rules_with("buildings: {mill: {name: Mill, age: 1, copies: 70}}")))
    assert [(deck.columns, deck.rows, deck.cards) for deck in decks] == [(10, 7, 69), (2, 2, 1)]
    for deck in decks:
        width, height = Image.open(io.BytesIO(deck.faces)).size
        assert Image.open(io.BytesIO(deck.backs)).size == (width, height)
        assert max(width, height) <= 4096 and width % deck.columns == height % deck.rows == 0
    # The last place is what others see of a card in a hand, and so must be a back.
    faces, backs = (Image.open(io.BytesIO(each)) for each in (decks[1].faces, decks[1].backs))
    first, last = (0, 0, width // 2, height // 2), (width // 2, height // 2, width, height)
    assert ImageChops.difference(faces.crop(last), backs.crop(last)).getbbox() is None
    assert ImageChops.difference(faces.crop(first), backs.crop(first)).getbbox()
