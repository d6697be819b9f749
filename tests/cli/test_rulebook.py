from pathlib import Path

from support import run_aoe3


def test_the_ending_chooses_the_format(command):
    assert command("rulebook", "-o", "book.HTML").status == command("rulebook", "-o", "book.md").status == 0
    assert Path("book.HTML").read_text("utf-8") == command("rulebook", "--format", "html").out
    assert Path("book.md").read_text("utf-8") == command("rulebook").out
    assert Path("book.md").read_text("utf-8").startswith("# Age of Empires")


def test_a_rule_file_is_never_written_over(command):
    Path("mine.yaml").write_text("name: mine")
    assert command("rulebook", "--output", "mine.yaml", "--format", "html").status == 2
    assert Path("mine.yaml").read_text() == "name: mine"


def test_a_redirected_rulebook_is_utf_8_on_any_console():
    assert "4 SP für jedes deiner Schiffe." in run_aoe3("rulebook", "--language", "de", PYTHONIOENCODING="ascii").stdout
