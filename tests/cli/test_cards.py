from pathlib import Path

import pytest


def test_the_default_name_replaces_nothing(command):
    Path("cards.pdf").write_text("mine")
    for _ in range(2):
        assert "Wrote cards-2.pdf: 2 cards on 1 sheet" in command("cards", "Siedler").out
    assert Path("cards.pdf").read_text() == "mine"
    assert Path("cards-2.pdf").read_bytes().startswith(b"%PDF")


def test_the_backs_of_a_deck_replace_only_an_earlier_run_of_theirs(command):
    Path("mine-backs.png").write_text("mine")
    assert "Back mine-backs-2.png, Width 2, Height 2, Number 1" in command("cards", "navy", "-o", "mine.png").out
    assert Path("mine-backs.png").read_text() == "mine"
    for name in ("navy", "taxation"):
        assert "Back deck-backs.png" in command("cards", name, "-o", "deck.png").out


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["nevy"], 1, "Did you mean `navy`?"),
        (["--variant", "short-game"], 1, "add no tile"),
        (["navy", "--font", "none.ttf"], 1, "the font none.ttf cannot be read"),
        (["-o", "cards.yaml"], 2, "must end in .pdf or .png"),
        (["-o", "deck.png", "--paper", "letter"], 2, "only for a PDF"),
        (["navy", "--all"], 2, "not both"),
    ],
)
def test_a_wrong_call_is_explained_and_writes_nothing(command, words, status, message):
    result = command("cards", *words)
    assert result.status == status and message in result.err
    assert not list(Path().iterdir())
