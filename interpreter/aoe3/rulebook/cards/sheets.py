"""Cards on sheets of paper, with cut marks, and with backs for printing on both sides."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fpdf import ViewerPreferences
from fpdf.enums import Duplex

from aoe3.common import limits
from aoe3.common.faults import fault
from aoe3.common.translation import translate
from aoe3.rulebook.cards.canvas import Canvas
from aoe3.rulebook.cards.card import Card
from aoe3.rulebook.cards.design import SIZES, Design, Size, design_cards, draw

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}

# What most printers cannot reach, in millimetres.
_MARGIN = 6
_MARK_GAP, _MARK_LENGTH = 0.5, 5


@dataclass(frozen=True)
class Printout:
    """`sizes` has the size that each kind got."""

    pdf: bytes
    sheets: int
    is_duplex: bool
    sizes: dict[str, Size]


@dataclass(frozen=True)
class Grid:
    """Cards edge to edge, so that one cut serves two. `left` and `top` are the margins."""

    size: Size
    columns: int
    rows: int
    left: float = 0
    top: float = 0

    def corner(self, column: int, row: int) -> tuple[float, float]:
        width, height = SIZES[self.size]
        return self.left + column * width, self.top + row * height


def print_cards(
    cards: Sequence[Card],
    language: str = "en",
    paper: Paper = "a4",
    size: Size | None = None,
    backs: bool = True,
    font: Path | None = None,
) -> Printout:
    """Every copy of each card. If any lies face down, each page is followed by its back, to flip on the long edge."""
    canvas = Canvas(language, font)
    designs = design_cards(canvas, cards, size)
    is_duplex = backs and any(card.is_face_down and card.copies for card in cards)
    canvas.pdf.set_title(translate(language, "Cards to print"))
    duplex = Duplex.DUPLEX_FLIP_LONG_EDGE if is_duplex else Duplex.SIMPLEX
    canvas.pdf.viewer_preferences = ViewerPreferences(duplex=duplex, print_scaling="None")
    sheets = 0
    for each in dict.fromkeys(design.size for design in designs):
        grid = _centred(each, paper)
        for sheet in copies_in_batches(designs, each, grid.columns * grid.rows):
            _page(canvas, paper, grid, sheet, is_back=False)
            if is_duplex:
                _page(canvas, paper, grid, sheet, is_back=True)
            sheets += 1
    return Printout(canvas.to_bytes(), sheets, is_duplex, {design.card.kind: design.size for design in designs})


def copies_in_batches(designs: Sequence[Design], size: Size, batch: int) -> Iterator[list[Design]]:
    """Those of one size, each as often as the game has it."""
    if (total := sum(design.card.copies for design in designs)) > limits.PRINTED_CARDS:
        message = f"these are {total:,} cards, and one run prints at most {limits.PRINTED_CARDS:,}"
        raise fault(None, message, "Name fewer tiles, or look at their `copies`.")
    copies = [design for design in designs if design.size == size for _ in range(design.card.copies)]
    return (copies[start : start + batch] for start in range(0, len(copies), batch))


def _centred(size: Size, paper: Paper) -> Grid:
    (width, height), (page_width, page_height) = SIZES[size], PAPERS[paper]
    columns, rows = int((page_width - 2 * _MARGIN) // width), int((page_height - 2 * _MARGIN) // height)
    return Grid(size, columns, rows, (page_width - columns * width) / 2, (page_height - rows * height) / 2)


def _page(canvas: Canvas, paper: Paper, grid: Grid, designs: list[Design], is_back: bool) -> None:
    canvas.pdf.add_page(format=PAPERS[paper])
    for place, design in enumerate(designs):
        row, column = divmod(place, grid.columns)
        if not is_back:
            draw(canvas, design.front, *grid.corner(column, row))
        elif design.card.is_face_down:
            draw(canvas, design.back, *grid.corner(grid.columns - 1 - column, row))
    if not is_back:
        _cut_marks(canvas, grid, rows=-(-len(designs) // grid.columns))


def _cut_marks(canvas: Canvas, grid: Grid, rows: int) -> None:
    """Outside the cards, so that none is left on one."""
    (left, top), (right, bottom) = grid.corner(0, 0), grid.corner(grid.columns, rows)
    near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
    for x, _ in (grid.corner(column, 0) for column in range(grid.columns + 1)):
        canvas.line((x, top - near), (x, top - far), "#000000", 0.15)
        canvas.line((x, bottom + near), (x, bottom + far), "#000000", 0.15)
    for _, y in (grid.corner(0, row) for row in range(rows + 1)):
        canvas.line((left - near, y), (left - far, y), "#000000", 0.15)
        canvas.line((right + near, y), (right + far, y), "#000000", 0.15)
