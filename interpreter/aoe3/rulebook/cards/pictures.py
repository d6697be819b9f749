"""Cards as PNG: one for a preview, or a deck for Tabletop Simulator. Both are pictures of the PDF's own layout."""

import io
import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pypdfium2
from PIL.PngImagePlugin import PngInfo

from aoe3.common.outputs import PICTURE_MARK
from aoe3.rulebook.cards.canvas import Canvas
from aoe3.rulebook.cards.card import Card
from aoe3.rulebook.cards.design import SIZES, Marks, Size, design_cards, draw
from aoe3.rulebook.cards.sheets import Grid, copies_in_batches

# Tabletop Simulator takes 2 to 10 columns and 2 to 7 rows, and shows the last place for a card in another's hand.
_COLUMNS, _ROWS, _FEWEST = 10, 7, 2
_LARGEST_PICTURE = 4096
_LARGEST_CARD = 1024
# PDFium must not be called from two threads at once, as a server would.
_RENDERING = threading.Lock()


@dataclass(frozen=True)
class Deck:
    """Two pictures with one grid. `columns`, `rows` and `cards` are Width, Height and Number in that program."""

    faces: bytes
    backs: bytes
    columns: int
    rows: int
    cards: int


def preview_card(
    card: Card,
    language: str = "en",
    size: Size | None = None,
    back: bool = False,
    pixels: int = 600,
    font: Path | None = None,
) -> bytes:
    """One side as a PNG that is `pixels` wide."""
    canvas = Canvas(language, font)
    [design] = design_cards(canvas, [card], size)
    _page(canvas, Grid(design.size, 1, 1), {0: design.back if back else design.front})
    width, height = SIZES[design.size]
    return _picture(canvas.to_bytes(), 0, pixels, round(pixels * height / width))


def tabletop_decks(
    cards: Sequence[Card], language: str = "en", size: Size | None = None, font: Path | None = None
) -> list[Deck]:
    """Every copy of each card, in as few decks as hold them. A deck's cards are of one size, and all have backs."""
    canvas = Canvas(language, font)
    designs = design_cards(canvas, cards, size)
    grids: list[tuple[Grid, int]] = []
    for each in dict.fromkeys(design.size for design in designs):
        for deck in copies_in_batches(designs, each, _COLUMNS * _ROWS - 1):
            grid = _smallest_grid(each, len(deck) + 1)
            hidden = {grid.columns * grid.rows - 1: deck[0].back}
            _page(canvas, grid, dict(enumerate(design.front for design in deck)) | hidden)
            _page(canvas, grid, dict(enumerate(design.back for design in deck)) | hidden)
            grids.append((grid, len(deck)))
    pdf, decks = canvas.to_bytes(), []
    for number, (grid, count) in enumerate(grids):
        faces, backs = (_picture(pdf, 2 * number + side, *_pixels(grid)) for side in (0, 1))
        decks.append(Deck(faces, backs, grid.columns, grid.rows, count))
    return decks


def _smallest_grid(size: Size, places: int) -> Grid:
    """The one with the shortest long side, as that leaves most pixels to a card."""
    grids = (Grid(size, columns, max(_FEWEST, math.ceil(places / columns))) for columns in range(_FEWEST, _COLUMNS + 1))
    return min(
        (grid for grid in grids if grid.rows <= _ROWS), key=lambda grid: max(grid.corner(grid.columns, grid.rows))
    )


def _pixels(grid: Grid) -> tuple[int, int]:
    """A whole number for each card, since the program cuts the picture evenly."""
    width, height = SIZES[grid.size]
    per_mm = min(_LARGEST_PICTURE / max(grid.corner(grid.columns, grid.rows)), _LARGEST_CARD / height)
    return int(width * per_mm) * grid.columns, int(height * per_mm) * grid.rows


def _page(canvas: Canvas, grid: Grid, sides: dict[int, Marks]) -> None:
    canvas.pdf.add_page(format=grid.corner(grid.columns, grid.rows))
    for place, marks in sides.items():
        draw(canvas, marks, *grid.corner(place % grid.columns, place // grid.columns))


def _picture(pdf: bytes, number: int, width: int, height: int) -> bytes:
    with _RENDERING, pypdfium2.PdfDocument(pdf) as document:
        page = document[number]
        bitmap = page.render(scale=width / page.get_width())
        picture = bitmap.to_pil().convert("RGB").resize((width, height))
        bitmap.close()
    stream, notes = io.BytesIO(), PngInfo()
    notes.add_text("Software", PICTURE_MARK)
    picture.save(stream, "PNG", pnginfo=notes, compress_level=3)
    return stream.getvalue()
