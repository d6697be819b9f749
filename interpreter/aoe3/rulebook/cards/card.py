"""What is printed on the two sides of a tile."""

import colorsys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from aoe3.common.source import Location
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Thing, inspect
from aoe3.language.written_names import names_in_code
from aoe3.rulebook.chapters import effect_lines
from aoe3.rulebook.facts import printed_facts
from aoe3.rulebook.prose import capitalised, fixed_points, price_of
from aoe3.ruleset.entries import Entry
from aoe3.views.hints import hints_of
from aoe3.views.prices import varies

# Stands for a price or points that depend on the game. The text says how.
VARIES = "?"
_COLOURS = {"goods": "#8a6510", "counters": "#7a5230", "cards": "#28607a"}


@dataclass(frozen=True)
class Emblem:
    """A `glyph` as in the display hints, or else some letters."""

    glyph: str = ""
    letters: str = ""
    at: Location | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Back:
    """The same for all tiles of a kind, or for all buildings of an age, so that it gives none away."""

    title: str
    subtitle: str
    colour: str
    emblem: Emblem


@dataclass(frozen=True)
class Card:
    """`key` is the tile's path and `kind` its kind's id. An empty `price` or `points` is not printed."""

    key: str
    kind: str
    name: str
    caption: str
    text: str
    colour: str
    emblem: Emblem
    price: str
    points: str
    points_unit: str
    copies: int
    back: Back
    is_face_down: bool
    at: Location = field(compare=False)


def card_of(rules: Rules, tile: Entry, language: str = "en") -> Card:
    inspector, kind = inspect(rules), tile.tile_kind
    thing = inspector.thing(tile.key)
    assert kind and thing
    piles = [pile for pile in inspector.things("piles") if pile.entry.tile_kind is kind]
    age = thing.age.entry if tile.section == "buildings" else None
    kind_name, name = capitalised(kind.name(language)), capitalised(tile.name(language))
    colour = _colour(age, kind) or _COLOURS.get(kind.id) or _made_up_colour((age or kind).id)
    # Counters and cards are of one type, and so each gains by the hints on the other's piles.
    alike = [pile for pile in inspector.things("piles") if _holds_type_of(pile, tile)]
    boxes = (box.entry for pile in alike if (box := hints_of(rules).named(pile, "beside")))
    of_kind = _emblem(kind, *boxes)
    amounts = dict(_amounts(rules, thing, alike))
    strength = Emblem(letters=str(amounts[None])) if None in amounts else None
    points = fixed_points(inspector, tile) if "points" in tile.node else amounts.get(inspector.score_resource)
    price = price_of(inspector, tile, language)
    return Card(
        key=tile.key,
        kind=kind.id,
        name=name,
        caption=f"{kind_name} · {age.name(language)}" if age else kind_name,
        text=_text(rules, tile, language),
        colour=_colour(tile) or colour,
        emblem=_emblem(tile) or strength or of_kind or Emblem(letters=name[:1]),
        price="" if price is None else price or VARIES,
        points=str(points) if points is not None else VARIES if "points" in tile.node else "",
        points_unit=inspector.score_resource.name(language) if inspector.score_resource else "",
        copies=tile.node.number("copies", 1),
        back=Back(kind_name, age.name(language) if age else "", colour, of_kind or Emblem(letters=kind_name[:1])),
        is_face_down=any(pile.entry.node.flag("face_down") or pile.entry.node.flag("secret") for pile in piles),
        at=tile.location,
    )


def _text(rules: Rules, tile: Entry, language: str) -> str:
    """Its own words, and those of its triggers and changes. Its `details` are rulings, and stay in the rulebook."""
    inspector = inspect(rules)
    own = inspector.text(tile, language)
    parts = [node for section, _, node in tile.explained_parts() if section != "details" or not own]
    lines = [own, *(inspector.text(tile, language, node) for node in parts)]
    if not own:
        lines += effect_lines(tile)
    lines += printed_facts(inspector, tile, language)
    return "\n".join(filter(None, lines))


def _holds_type_of(pile: Thing, tile: Entry) -> bool:
    return pile.entry.tile_kind is not None and pile.entry.tile_kind.tile_type == tile.type


def _amounts(rules: Rules, tile: Thing, piles: list[Thing]) -> Iterator[tuple[Thing | None, int]]:
    """The numbers that the board shows on the tile wherever it lies, such as a counter's natives, by their unit."""
    inspector, hints = inspect(rules), hints_of(rules)
    table = inspector.empty_table(inspector.players)
    holders = {"player": inspector.players, "region": inspector.things("regions"), "box": inspector.things("boxes")}
    for pile in piles:
        formula = pile.entry.node.mapping("display").text("amount")
        names = {name.text for name in names_in_code(formula)}
        if formula and "holder" not in names and not varies(inspector.source, names, tile.entry):
            holder = next(iter(holders.get(pile.entry.node.text("of"), ())), None)
            if isinstance(amount := hints.work_out(pile, "amount", table, holder, tile), int):
                yield hints.named(pile, "unit"), amount


def _emblem(*entries: Entry) -> Emblem | None:
    glyphs = (glyph for entry in entries if (glyph := entry.node.mapping("display").scalar("glyph")))
    return next((Emblem(glyph.text, at=glyph.location) for glyph in glyphs), None)


def _colour(*entries: Entry | None) -> str:
    return next(filter(None, (entry.node.mapping("display").text("colour") for entry in entries if entry)), "")


def _made_up_colour(id_: str) -> str:
    """From the id alone, so that a later print matches."""
    parts = colorsys.hls_to_rgb(zlib.crc32(id_.encode()) % 360 / 360, 0.34, 0.38)
    return "#" + "".join(f"{round(part * 255):02x}" for part in parts)
