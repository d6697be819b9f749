"""What the page knows of each component whatever the position: its name, its text and its looks."""

from functools import lru_cache
from typing import Any

from aoe3.engine.cells import Cells
from aoe3.engine.position import Json
from aoe3.engine.program import Program
from aoe3.engine.rules import Rules, program_of
from aoe3.engine.things import Thing
from aoe3.language.faults import RulesError
from aoe3.ruleset.entries import THING_TYPES, Entry
from aoe3.ruleset.nodes import Mapping

_SECTIONS = {*THING_TYPES, "resources", "piles", "markers", "phases", "rows", "actions", "ranking"}


def catalogue(rules: Rules, seats: tuple[Thing, ...], language: str) -> Json:
    """The things by key. Texts are filled in for this number of players, and know nothing of the game's chance."""
    # A scenario can make up a tile after the rules were loaded.
    return _catalogue(rules, seats, language, len(program_of(rules).components.by_key))


@lru_cache(maxsize=32)
def _catalogue(rules: Rules, seats: tuple[Thing, ...], language: str, _size: int) -> Json:
    program = program_of(rules)
    c = program.new_position(seats, 0)
    things = [thing for thing in list(program.components.by_key.values()) if thing.entry.section in _SECTIONS]
    return {thing.key: _describe(program, c, thing, language) for thing in things}


def _describe(program: Program, c: Cells, thing: Thing, language: str) -> Json:
    entry, display = thing.entry, thing.entry.node.mapping("display")
    described: dict[str, Any] = {
        "name": thing.name(language),
        "text": text_of(program, entry, language, c),
        "symbol": entry.node.text("symbol"),
        "plural": entry.plural(language),
        "age": thing.age.key if entry.section == "buildings" else None,
        "plain": display.flag("plain"),
        "outline": [scalar.text for scalar in display.scalars("outline")],
        "hinterland": [scalar.text for scalar in display.scalars("hinterland")],
        **{key: display.text(key) for key in ("colour", "glyph", "centre")},
    }
    return {key: value for key, value in described.items() if value}


def text_of(program: Program, entry: Entry, language: str, c: Cells, detail: Mapping | None = None) -> str:
    """A text whose formula fails is shown as it was written. `aoe3 check` names the fault."""
    try:
        return program.text(entry, language, detail, c)
    except RulesError:
        return next(iter((detail or entry.node).translations("text").values())).text
