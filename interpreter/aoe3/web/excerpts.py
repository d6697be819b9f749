"""The rule behind something, with its source lines. They come from the loaded rules, never from the disk."""

from collections.abc import Iterator

from aoe3.engine.cells import SEATS
from aoe3.engine.game import Game, cells_of
from aoe3.engine.position import Json
from aoe3.engine.program import Program
from aoe3.engine.rules import program_of
from aoe3.engine.things import Site
from aoe3.language.source import SourceFile
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.nodes import Mapping
from aoe3.ruleset.validation import locate
from aoe3.web.catalogue import text_of

_AROUND = 8


def reference(site: Site | None) -> Json | None:
    """What the page sends back to get `rule_behind`."""
    if site is None:
        return None
    return {"key": site.rule.key if site.rule else "", "file": site.location.file.name, "line": site.location.line}


def rule_behind(game: Game, key: str, file_name: str, line: int, language: str) -> Json | None:
    """An entry and each place where it is written, with one line marked. None if the rules have neither."""
    program = program_of(game.rules)
    thing = program.components.by_key.get(key)
    stretches = list(_stretches(program, thing.entry)) if thing else []
    if not any(file.name == file_name and line in lines for file, lines in stretches):
        files = [document.file for document in program.checked.layers.documents]
        files += [plugin.file for plugin in program.checked.plugins]
        for file in [file for file in files if file.name == file_name and 0 < line <= len(file.lines)][-1:]:
            stretches.insert(0, (file, range(max(1, line - _AROUND), min(len(file.lines), line + _AROUND) + 1)))
    if not (thing or stretches):
        return None
    excerpts = [
        {
            "file": file.name,
            "first": lines.start,
            "lines": [file.line(number) for number in lines],
            "marked": line if file.name == file_name else None,
        }
        for file, lines in stretches
    ]
    if thing is None:
        return {"name": file_name, "texts": [], "excerpts": excerpts}
    entry, c = thing.entry, program.new_position(cells_of(game)[SEATS], 0)
    details = entry.node.mapping("details")
    parts = [entry.node, *(details.mapping(name) for name in sorted(details.values))]
    texts = [{"text": text_of(program, entry, language, c, part), "source": part.text("source")} for part in parts]
    return {"name": entry.name(language), "texts": [each for each in texts if each["text"]], "excerpts": excerpts}


def _stretches(program: Program, entry: Entry) -> Iterator[tuple[SourceFile, range]]:
    """Where the base game names the entry, and where each later layer changes it."""
    layers = program.checked.layers
    for document in layers.documents:
        node = document.root.find(entry.path)
        if isinstance(node, Mapping) and ("name" in node or document in layers.later):
            start = locate(document.root, entry.path)[1]
            yield start.file, _block(start.file, start.line)


def _block(file: SourceFile, first: int) -> range:
    """A line, and those indented under it."""

    def indent(number: int) -> int:
        return len(file.line(number)) - len(file.line(number).lstrip())

    last = first
    for number in range(first + 1, len(file.lines) + 1):
        if file.line(number).strip():
            if indent(number) <= indent(first):
                break
            last = number
    return range(first, last + 1)
