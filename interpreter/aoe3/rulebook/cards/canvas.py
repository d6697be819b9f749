"""A PDF to draw on, in millimetres: text that is measured before it is set, shapes and glyphs."""

import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from importlib import resources
from itertools import islice
from pathlib import Path
from typing import Literal

from fontTools.ttLib import TTFont
from fpdf import FPDF

from aoe3.common.faults import fault
from aoe3.rulebook.cards.lines import SOFT_HYPHEN, Paragraphs

Face = Literal["text", "bold"]

_FONTS = Path(str(resources.files("matplotlib"))) / "mpl-data" / "fonts" / "ttf"
# The first that has all the letters of a text sets it.
_FACES: dict[Face, tuple[Path, ...]] = {
    "text": (_FONTS / "STIXGeneral.ttf", _FONTS / "DejaVuSans.ttf"),
    "bold": (_FONTS / "STIXGeneralBol.ttf", _FONTS / "DejaVuSans-Bold.ttf", _FONTS / "DejaVuSans.ttf"),
}
# The height of a line in millimetres, for each point of type size.
_LINE = 1.16 * 25.4 / 72
# Zero-width spaces and the selectors that follow an emoji come along when text is pasted.
_INVISIBLE = re.compile("[\u200b\u2060\ufe00-\ufe0f\ufeff]")
# With one date for all, the same cards give the same bytes, and a second run makes no second file.
_NO_DATE = datetime(2000, 1, 1, tzinfo=UTC)


class Unprintable(Exception):
    """No font has `letter`."""

    def __init__(self, letter: str) -> None:
        self.letter = letter


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


@dataclass(frozen=True)
class Block:
    """Text that is broken into lines. It is set in the first of `fonts`, with what that lacks from the others."""

    lines: tuple[str, ...]
    size: float
    fonts: tuple[Path, ...]

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * _LINE


class Canvas:
    """`font` is a user's own, for letters that the others lack."""

    def __init__(self, language: str, font: Path | None = None) -> None:
        self.pdf = pdf = FPDF()
        pdf.set_auto_page_break(False)
        pdf.set_margin(0)
        pdf.c_margin = 0
        pdf.alias_nb_pages(None)  # type: ignore[arg-type]  # or `{nb}` in a text would become a number
        pdf.set_creation_date(_NO_DATE)
        pdf.set_creator("aoe3")
        pdf.set_lang(language)
        self._language = language
        self._origin: tuple[float, float] = 0, 0
        self._own = (font,) if font else ()
        self._families: dict[Path, str] = {}
        if font:
            _letters_of(font)

    @contextmanager
    def moved_to(self, x: float, y: float) -> Iterator[None]:
        """Within this, positions count from that point."""
        self._origin = x, y
        yield
        self._origin = 0, 0

    def fit(
        self, text: str, face: Face, width: float, height: float, sizes: tuple[float, float], one_line: bool = False
    ) -> Block | None:
        """The text at the largest size of the range at which it fits. None if it fits at none."""
        text = _INVISIBLE.sub("", text)
        fonts = self._fonts_for(text, face)
        largest, smallest = sizes
        self._use(Block((text,), 1, fonts))
        # Measuring is slow, so a size is tried only if the text would fit were it poured in.
        unbroken = text.replace(SOFT_HYPHEN, "")
        if "\n" not in text:
            length = self._width(unbroken)
            size = min(largest, height / _LINE, width / length if length else largest)
            if size >= (smallest if one_line else largest):
                return Block((unbroken,) if unbroken else (), size, fonts)
        if one_line:
            return None
        paragraphs = Paragraphs(text, self._language, self._width)
        # Rather smaller than cut in mid-syllable, unless no size would keep the word whole.
        if paragraphs.widest_piece * smallest <= width < paragraphs.widest_piece * largest:
            largest = width / paragraphs.widest_piece
        for size in (smallest + step / 4 for step in range(int((largest - smallest) * 4), -1, -1)):
            most = int(height / size / _LINE)
            if len(lines := tuple(islice(paragraphs.lines(width / size), most + 1))) <= most:
                return Block(lines, size, fonts)
        return None

    def write(self, block: Block, box: Box, colour: str, align: Literal["L", "C"] = "C") -> None:
        """In the middle of the box's height."""
        self._use(block)
        self.pdf.set_text_color(colour)
        step = block.height / max(1, len(block.lines))
        for number, line in enumerate(block.lines):
            self.pdf.set_xy(*self._at(box.x, box.y + (box.height - block.height) / 2 + number * step))
            self.pdf.cell(box.width, step, line, align=align)

    def panel(self, box: Box, fill: str = "", edge: str = "", radius: float = 0, line: float = 0.3) -> None:
        style = self._paint(fill, edge, line)
        self.pdf.rect(
            *self._at(box.x, box.y), box.width, box.height, style, round_corners=radius > 0, corner_radius=radius
        )

    def disc(self, box: Box, fill: str = "", edge: str = "", line: float = 0.3) -> None:
        self.pdf.ellipse(*self._at(box.x, box.y), box.width, box.height, self._paint(fill, edge, line))

    def line(self, start: tuple[float, float], end: tuple[float, float], colour: str, width: float) -> None:
        self._paint("", colour, width)
        self.pdf.line(*self._at(*start), *self._at(*end))

    def glyph(self, path: str, box: Box, colour: str) -> None:
        """An SVG path in a square of 24 by 24. The schema allows no markup in it."""
        pen = f'fill="none" stroke="{colour}" stroke-width="1.3" stroke-linecap="round" stroke-linejoin="round"'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{path}" {pen}/></svg>'
        self.pdf.image(io.BytesIO(svg.encode()), *self._at(box.x, box.y), box.width, box.height)

    def to_bytes(self) -> bytes:
        return bytes(self.pdf.output())

    def _width(self, text: str) -> float:
        return self.pdf.get_string_width(text)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return self._origin[0] + x, self._origin[1] + y

    def _paint(self, fill: str, edge: str, line: float) -> str:
        if fill:
            self.pdf.set_fill_color(fill)
        if edge:
            self.pdf.set_draw_color(edge)
            self.pdf.set_line_width(line)
        return ("D" if edge else "") + ("F" if fill else "")

    def _fonts_for(self, text: str, face: Face) -> tuple[Path, ...]:
        letters = set(text) - {"\n", SOFT_HYPHEN}
        fonts = (*_FACES[face], *self._own)
        if whole := next((font for font in fonts if letters <= _letters_of(font)), None):
            return (whole,)
        if missing := letters.difference(*map(_letters_of, fonts)):
            raise Unprintable(min(missing, key=text.index))
        return fonts

    def _use(self, block: Block) -> None:
        for font in block.fonts:
            if font not in self._families:
                self._families[font] = f"font{len(self._families)}"
                self.pdf.add_font(self._families[font], fname=font)
        first, *others = (self._families[font] for font in block.fonts)
        self.pdf.set_font(first, size=block.size)
        self.pdf.set_fallback_fonts(others)
        self.pdf.set_text_shaping(any(map(_needs_shaping, block.lines)))


def _needs_shaping(text: str) -> bool:
    """True for scripts that run from the right, or whose letters combine. Shaping is slow, and others need none."""
    return any(unicodedata.bidirectional(each) in ("R", "AL") or unicodedata.category(each)[0] == "M" for each in text)


@lru_cache(maxsize=16)
def _letters_of(font: Path) -> frozenset[str]:
    try:
        with font.open("rb") as file:
            return frozenset(map(chr, TTFont(file, fontNumber=0, lazy=True).getBestCmap()))
    except Exception as error:  # fontTools has no one error for a damaged file
        why = error.strerror if isinstance(error, OSError) else "it is not a font"
        raise fault(None, f"the font {font} cannot be read: {why}", "Name a .ttf or .otf file.") from None
