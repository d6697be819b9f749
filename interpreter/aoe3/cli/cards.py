"""`aoe3 cards`: tiles as a PDF to print and cut, or as a deck for Tabletop Simulator."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import typer

from aoe3.cli.options import rule_options
from aoe3.common.outputs import check_output, write_beside, write_output
from aoe3.common.translation import quantity
from aoe3.engine.game import build_rules
from aoe3.rulebook.cards.card import Card
from aoe3.rulebook.cards.choosing import choose_cards
from aoe3.rulebook.cards.design import SIZES, Size
from aoe3.rulebook.cards.pictures import Deck, tabletop_decks
from aoe3.rulebook.cards.sheets import Paper, Printout, print_cards
from aoe3.ruleset.selection import Selection


@rule_options
def cards(
    names: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME]...", help="Tiles or kinds of tile. Without any, what the variants add or change."
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="A .pdf, or a .png for Tabletop Simulator.", show_default="cards.pdf"
        ),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every tile of the game.")] = False,
    language: Annotated[Literal["en", "de"], typer.Option(help="en or de.")] = "en",
    paper: Annotated[Paper | None, typer.Option(case_sensitive=False, help="a4 or letter.", show_default="a4")] = None,
    size: Annotated[
        Size | None, typer.Option(help="square, mini, card or large.", show_default="by the kind of tile")
    ] = None,
    no_backs: Annotated[bool, typer.Option("--no-backs", help="Print on one side only.")] = False,
    font: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A .ttf or .otf font for letters that the usual ones lack.")
    ] = None,
    *,
    selection: Selection,
) -> None:
    """Make a PDF of tiles to print and cut, or a deck image for Tabletop Simulator.

    Example: aoe3 cards --variant nations -o nations.pdf
    """
    ending = output.suffix.lower() if output else ".pdf"
    if ending not in (".pdf", ".png"):
        raise typer.BadParameter("the file's name must end in .pdf or .png", param_hint="--output")
    if ending == ".png" and (paper or no_backs):
        raise typer.BadParameter("it is only for a PDF", param_hint="--paper" if paper else "--no-backs")
    if names and everything:
        raise typer.BadParameter("name some tiles, or ask for all, but not both", param_hint="--all")
    if output:
        check_output(output)
    chosen = choose_cards(build_rules(selection.recipe()), names or (), language, everything)
    if output and ending == ".png":
        _write_decks(tabletop_decks(chosen, language, size, font), output)
    else:
        printout = print_cards(chosen, language, paper or "a4", size, not no_backs, font)
        _report(printout, chosen, write_output(output, "cards.pdf", printout.pdf))


def _report(printout: Printout, chosen: list[Card], path: Path) -> None:
    counts = Counter(card.kind for card in chosen for _ in range(card.copies))
    print(f"Wrote {path}: {quantity(counts.total(), 'card')} on {quantity(printout.sheets, 'sheet')}")
    for kind, count in counts.items():
        width, height = SIZES[printout.sizes[kind]]
        print(f"  {kind}: {count}, {width} x {height} mm")
    print("Print at actual size" + (", on both sides, flipped on the long edge." if printout.is_duplex else "."))


def _write_decks(decks: list[Deck], output: Path) -> None:
    print("In Tabletop Simulator, make a Custom Deck with Unique Backs of each:")
    for number, deck in enumerate(decks, 1):
        stem = f"{output.stem}-{number}" if number > 1 else output.stem
        faces = write_beside(output, stem, deck.faces) if number > 1 else write_output(output, "", deck.faces)
        backs = write_beside(output, f"{stem}-backs", deck.backs)
        print(f"  Face {faces}, Back {backs}, Width {deck.columns}, Height {deck.rows}, Number {deck.cards}")
