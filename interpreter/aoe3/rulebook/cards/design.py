"""How a card looks: where its parts go, and how large their text can be.

A side is first laid out as a list of marks, which finds out whether its text fits. Each copy is then drawn from those.
"""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from aoe3.common.faults import RulesError, fault
from aoe3.rulebook.cards.canvas import Block, Box, Canvas, Face, Unprintable
from aoe3.rulebook.cards.card import Card, Emblem

Size = Literal["square", "mini", "card", "large"]
# Width and height in millimetres. The last three fit the usual sleeves.
SIZES: dict[Size, tuple[float, float]] = {"square": (44, 44), "mini": (44, 63), "card": (63, 88), "large": (70, 120)}
SMALLEST_TEXT = 5.0

Marks = list[Callable[[], None]]

_SQUARE_KINDS = ("goods", "counters")
_INK, _WHITE, _PARCHMENT, _PRICE, _POINTS = "#241c12", "#ffffff", "#fbf5e6", "#f0cf72", "#8c2f39"
# A white rim hides a cut, or a back, that is a little off.
_RIM = 2.2


class TooLong(RulesError):
    """A text does not fit on a card of this size."""


@dataclass(frozen=True)
class Design:
    """A card that is laid out. Its marks count from the card's top left corner."""

    card: Card
    size: Size
    front: Marks
    back: Marks


def design_cards(canvas: Canvas, cards: Sequence[Card], size: Size | None = None) -> list[Design]:
    """All of a kind get one size. Unless it is given, that is the usual one, or the next that holds its texts."""
    designs: list[Design] = []
    for kind in dict.fromkeys(card.kind for card in cards):
        usual: list[Size] = ["square", "card", "large"] if kind in _SQUARE_KINDS else ["card", "large"]
        designs += _in_first_size(canvas, [card for card in cards if card.kind == kind], [size] if size else usual)
    return designs


def draw(canvas: Canvas, marks: Marks, x: float, y: float) -> None:
    with canvas.moved_to(x, y):
        for mark in marks:
            mark()


def _in_first_size(canvas: Canvas, cards: list[Card], sizes: list[Size]) -> list[Design]:
    for size in sizes[:-1]:
        with suppress(TooLong):
            return _in_first_size(canvas, cards, [size])
    size = sizes[-1]
    return [Design(card, size, _Side(canvas, card, size).front(), _Side(canvas, card, size).back()) for card in cards]


class _Side:
    def __init__(self, canvas: Canvas, card: Card, size: Size) -> None:
        self._canvas, self._card, self._size = canvas, card, size
        self._frame = Box(0, 0, *SIZES[size]).inset(_RIM)
        # Lengths and type are given for the size `card`, and shrink less than the card does.
        self._scale = {"square": 0.68, "mini": 0.76, "card": 1.0, "large": 1.12}[size]
        self._marks: Marks = []

    def front(self) -> Marks:
        card, frame, scale = self._card, self._frame, self._scale
        self._add(self._canvas.panel, frame, _PARCHMENT, radius=2.5 * scale)
        top, bottom = self._header(), self._footer()
        self._body(Box(frame.x + 3 * scale, top + 1.5 * scale, frame.width - 6 * scale, bottom - top - 2.5 * scale))
        self._add(self._canvas.panel, frame, edge=_shade(card.colour), radius=2.5 * scale, line=0.45)
        return self._marks

    def back(self) -> Marks:
        back, frame, scale = self._card.back, self._frame, self._scale
        ink, inner = _ink_on(back.colour), frame.inset(4 * scale)
        self._add(self._canvas.panel, frame, back.colour, radius=2.5 * scale)
        self._add(self._canvas.panel, frame.inset(1.8 * scale), edge=ink, radius=1.4 * scale, line=0.25)
        across = min(30 * scale, inner.height * 0.46)
        band = (inner.height - across) / 2
        self._emblem(back.emblem, _square(inner.x + inner.width / 2, inner.y + band, across), back.colour, ink)
        for text, y in ((back.title, inner.y), (back.subtitle, inner.y + band + across)):
            self._label(text, "kind or age", Box(inner.x, y, inner.width, band), 17 * scale, ink)
        return self._marks

    def _header(self) -> float:
        """Returns where it ends. A long name makes it taller."""
        card, frame, scale = self._card, self._frame, self._scale
        width, usual = frame.width - 5 * scale, 10.5 * scale
        name = self._try(card.name, "bold", width, usual, (16 * scale, 12 * scale), one_line=True)
        name = name or self._try(card.name, "bold", width, usual, (13 * scale, 8 * scale))
        name = name or self._fit(card.name, "name", "bold", width, frame.height / 4, 8 * scale)
        height = max(usual, name.height) + 2 * scale
        self._add(self._canvas.panel, replace(frame, height=height), card.colour, radius=2.5 * scale)
        self._add(self._canvas.panel, replace(frame, y=frame.y + height / 2, height=height / 2), card.colour)
        self._add(self._canvas.write, name, Box(frame.x + 2.5 * scale, frame.y, width, height), _ink_on(card.colour))
        return frame.y + height

    def _footer(self) -> float:
        """The price, the kind and the points. Returns where it starts."""
        card, frame, scale = self._card, self._frame, self._scale
        height, gap = (10.5 if card.price or card.points else 5) * scale, 1.6 * scale
        y = frame.y + frame.height - height - gap
        wide = height * (1.6 if max(len(card.price), len(card.points)) > 4 else 1)
        if card.price:
            coin = Box(frame.x + gap, y, wide, height)
            self._add(self._canvas.disc, coin, _PRICE, _shade(_PRICE))
            self._label(card.price, "price", coin.inset(1.1 * scale), 14 * scale, _INK)
        if card.points:
            seal = Box(frame.x + frame.width - gap - wide, y, wide, height)
            self._add(self._canvas.panel, seal, _POINTS, radius=1.8 * scale)
            inner = seal.inset(0.4 * scale)
            if unit := self._try(card.points_unit, "bold", inner.width, 3.4 * scale, (7 * scale, 4)):
                inner = replace(inner, height=inner.height - unit.height)
                self._add(
                    self._canvas.write, unit, replace(inner, y=inner.y + inner.height, height=unit.height), _WHITE
                )
            self._label(card.points, "points", inner, 16 * scale, _WHITE)
        side = 2 * gap + (wide if card.price or card.points else 0)
        middle = Box(frame.x + side, y, frame.width - 2 * side, height)
        self._label(card.caption, "kind or age", middle, 8 * scale, _shade(card.colour))
        return y

    def _body(self, box: Box) -> None:
        """The emblem gives way to the text: it shrinks first, and goes before the text gets small."""
        card, scale = self._card, self._scale
        least, gap, usual = 11 * scale, 1.5 * scale, 8 if self._size == "square" else 11.5 * scale
        text = self._try(card.text, "text", box.width, box.height - least - gap, (usual, 8.5 * scale))
        if text:
            room = box.height - text.height - gap
            across = min(27 * scale, max(least, room * 0.8))
            above = min(3 * scale, (room - across) / 3) if card.text else (box.height - across) / 2
            medal = _square(box.x + box.width / 2, box.y + above, across)
            self._emblem(card.emblem, medal, _tint(card.colour), _shade(card.colour))
            box = replace(box, y=medal.y + across + gap, height=box.height - above - across - gap)
        text = text or self._fit(card.text, "text", "text", box.width, box.height, usual)
        self._add(self._canvas.write, text, box, _INK, "L" if len(text.lines) > 7 or "\n" in card.text else "C")

    def _emblem(self, emblem: Emblem, box: Box, fill: str, ink: str) -> None:
        self._add(self._canvas.disc, box, fill, ink, line=box.width / 60)
        inner = box.inset(box.width * 0.18)
        if emblem.glyph:
            self._marks.append(partial(_draw_glyph, self._canvas, emblem, inner, ink))
        else:
            self._label(emblem.letters, "number", box.inset(box.width * 0.1), box.width * 1.7, ink)

    def _label(self, text: str, part: str, box: Box, size: float, colour: str) -> None:
        """On one line if it can be."""
        block = self._try(text, "bold", box.width, box.height, (size, max(SMALLEST_TEXT, size * 0.6)), one_line=True)
        self._add(self._canvas.write, block or self._fit(text, part, "bold", box.width, box.height, size), box, colour)

    def _try(
        self, text: str, face: Face, width: float, height: float, sizes: tuple[float, float], one_line: bool = False
    ) -> Block | None:
        with _naming(self._card):
            return self._canvas.fit(text, face, width, height, sizes, one_line)

    def _fit(self, text: str, part: str, face: Face, width: float, height: float, size: float) -> Block:
        if block := self._try(text, face, width, height, (max(size, SMALLEST_TEXT), SMALLEST_TEXT)):
            return block
        message = (
            f"the {part} of `{self._card.key}` has {len(text):,} characters, "
            f"and does not fit on the size `{self._size}` even in {SMALLEST_TEXT:g} pt"
        )
        hint = "Shorten it." if self._size == "large" else "Shorten it, or choose a larger --size."
        hint += " Rulings can go under `details`, which only the rulebook prints." if part == "text" else ""
        raise TooLong(*fault(self._card.at, message, hint).faults)

    def _add(self, mark: Callable[..., None], *arguments: object, **options: object) -> None:
        self._marks.append(partial(mark, *arguments, **options))


@contextmanager
def _naming(card: Card) -> Iterator[None]:
    try:
        yield
    except Unprintable as error:
        letter = error.letter
        code = f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip()
        shown = f"“{letter}” ({code})" if letter.isprintable() else f"the invisible character {code}"
        hint = "Take it out, or name a font that has it with --font FILE."
        raise fault(card.at, f"the card of `{card.key}` has {shown}, which its fonts cannot print", hint) from None


def _draw_glyph(canvas: Canvas, emblem: Emblem, box: Box, ink: str) -> None:
    try:
        canvas.glyph(emblem.glyph, box, ink)
    except (ValueError, IndexError, TypeError, ArithmeticError):
        raise fault(emblem.at, "this glyph cannot be drawn", "Look for a missing number in its path.") from None


def _square(middle: float, top: float, across: float) -> Box:
    return Box(middle - across / 2, top, across, across)


def _parts(colour: str) -> bytes:
    return bytes.fromhex(colour.strip()[1:])


def _mixed(colour: str, other: str, share: float) -> str:
    parts = (round(one + (two - one) * share) for one, two in zip(_parts(colour), _parts(other), strict=True))
    return f"#{bytes(parts).hex()}"


def _ink_on(colour: str) -> str:
    red, green, blue = _parts(colour)
    return _INK if 0.299 * red + 0.587 * green + 0.114 * blue > 145 else _WHITE


def _shade(colour: str) -> str:
    """Dark enough to be read on parchment."""
    return _mixed(colour, _INK, 0.6 if _ink_on(colour) == _INK else 0.15)


def _tint(colour: str) -> str:
    return _mixed(colour, _PARCHMENT, 0.3 if _ink_on(colour) == _INK else 0.82)
