"""Puts values into the words of the game."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from aoe3.common.translation import listed, translate
from aoe3.engine.runtime.places import Figure, Hand, NamedSpace, NumberedSpace, Place
from aoe3.engine.runtime.things import Standing, Thing, TileSet, Value


class Counted(NamedTuple):
    number: int
    thing: Thing


def counted(count: int, thing: Thing, language: str = "en") -> str:
    """`2 soldiers`, `1 ship`, `$5`."""
    if symbol := thing.entry.node.text("symbol"):
        return f"{'-' if count < 0 else ''}{symbol}{abs(count)}"
    return f"{count} {thing.name(language) if abs(count) == 1 else thing.entry.plural(language)}"


def say_place(place: Place, language: str = "en") -> str:
    """`Peru`, `the soldier space of Specialists`."""
    name, box = place.name(language), place.box.name(language)
    if isinstance(place, NamedSpace):
        return translate(language, "the {space} space of {box}", space=name, box=box)
    if isinstance(place, NumberedSpace):
        return translate(language, "{space} of {box}", space=name, box=box)
    return name


def whereabouts(place: Place, language: str = "en") -> str:
    """`in Peru`, `on the soldier space of Specialists`."""
    if isinstance(place, Hand):
        return translate(language, "in hand")
    if place is place.box:
        return translate(language, "in {place}", place=place.name(language))
    return translate(language, "on {space}", space=say_place(place, language))


def figure_name(figure: Figure, language: str = "en", owner: bool = False, place: bool = False) -> str:
    """`soldier`, or with its owner and place `Red soldier in Peru`."""
    name = figure.kind.name(language)
    if owner:
        name = f"{figure.owner.name(language)} {name}"
    return f"{name} {whereabouts(figure.place, language)}" if place else name


def say_figure(figure: Figure, language: str = "en", owner: bool = False, place: bool = False) -> str:
    name = figure_name(figure, language, owner, place)
    if name[:1].lower() in "aeiou":
        return translate(language, "an {figure}", figure=name)
    return translate(language, "a {figure}", figure=name)


def say_group(figures: Iterable[Figure], language: str = "en", owner: bool = False, place: bool = False) -> str:
    """`2 soldiers and 1 colonist`, with owners and places if asked for."""
    ordered = sorted(figures, key=lambda figure: figure.rank)
    parts = []
    for (kind, whose, where), count in Counter((f.kind, owner and f.owner, place and f.place) for f in ordered).items():
        words = counted(count, kind, language)
        if isinstance(whose, Thing):
            words = words.replace(" ", f" {whose.name(language)} ", 1)
        parts.append(f"{words} {whereabouts(where, language)}" if isinstance(where, Place) else words)
    return listed(parts, language)


def say(value: Value, language: str = "en") -> str:
    if isinstance(value, Thing):
        return value.name(language)
    if isinstance(value, Figure):
        return say_figure(value, language)
    if isinstance(value, bool):
        return translate(language, "yes") if value else translate(language, "no")
    if isinstance(value, Counted):
        return counted(*value, language)
    if isinstance(value, Standing | TileSet):
        return say(value[0], language)
    if isinstance(value, tuple):
        is_group = bool(value) and isinstance(value[0], Figure)
        return say_group(value, language) if is_group else listed([say(item, language) for item in value], language)
    return translate(language, "none") if value is None else str(value)
