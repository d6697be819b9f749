"""The rule behind something, with its source lines. They come from the loaded rules, never from the disk."""

from aoe3.common.json_data import Json
from aoe3.common.source import SourceFile
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Inspector, inspect
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.excerpts import Excerpt, excerpts
from aoe3.views.board import board_of
from aoe3.views.sight import Sight
from aoe3.views.texts import Texts

_AROUND = 8


def rule_sheet(sight: Sight, key: str, file_name: str, line: int, language: str) -> Json | None:
    """An entry and each place where it is written, with one line marked. None if the game has neither."""
    position = sight.position
    inspector = inspect(position.rules)
    thing = inspector.thing(key) or next((tile for tile in board_of(sight).tiles_in_sight() if tile.key == key), None)
    found = excerpts(inspector.source.layers, thing.entry) if thing else []
    shown = [_shown(each, line if each.file.name == file_name else None) for each in found]
    is_among_them = any(each.file.name == file_name and line in each.lines for each in found)
    if not is_among_them and (file := _file_with(inspector, file_name, line)):
        shown.insert(0, shown_lines_around(file, line))
    if thing is None:
        return {"name": file_name, "texts": [], "excerpts": shown} if shown else None
    said = Texts(position.rules, len(position.seats)).of_parts(thing.entry, language)
    return {"key": key, **_sheet(thing.entry.name(language), said, shown)}


def entry_sheet(rules: Rules, entry: Entry, language: str) -> Json:
    """The same outside a game."""
    inspector = inspect(rules)
    said = Texts(rules, max(rules.player_counts)).of_parts(entry, language)
    return _sheet(entry.name(language), said, [_shown(each) for each in excerpts(inspector.source.layers, entry)])


def shown_lines_around(file: SourceFile, line: int) -> Json:
    return _shown(Excerpt(file, list(range(max(1, line - _AROUND), min(len(file.lines), line + _AROUND) + 1))), line)


def _sheet(name: str, said: list[tuple[str, str]], shown: list[Json]) -> Json:
    return {"name": name, "texts": [{"text": text, "source": source} for text, source in said], "excerpts": shown}


def _shown(excerpt: Excerpt, marked: int | None = None) -> Json:
    lines = [[number, excerpt.file.line(number)] for number in excerpt.lines]
    return {"file": excerpt.file.name, "lines": lines, "marked": marked}


def _file_with(inspector: Inspector, file_name: str, line: int) -> SourceFile | None:
    """The rule file or plugin of this name, if it has such a line."""
    files = [document.file for document in inspector.source.layers.documents]
    files += [plugin.file for plugin in inspector.source.plugins]
    return next((file for file in reversed(files) if file.name == file_name and 0 < line <= len(file.lines)), None)
