"""The names in variant files, which are read without loading the rules."""

from collections.abc import Iterator
from contextlib import suppress

from aoe3.common.faults import RulesError
from aoe3.common.json_data import Json
from aoe3.common.source import SourceFile
from aoe3.ruleset.bundle import read_file
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.recipe import variant_id
from aoe3.workbench.live_rules import RuleFiles


def variant_header(file: SourceFile, language: str) -> Json:
    root = read_document(file, "variant").root
    header = Entry(("variants", variant_id(file.name)), root, root.location)
    return {"name": header.name(language), "description": header.wording("description", language)}


def variants_on_offer(files: RuleFiles, language: str) -> list[Json]:
    """A file that cannot be read is listed all the same, so that ticking it shows its fault."""
    headers = {name: variant_header(file, language) for name, file in _readable(files)}
    return [{"id": name, "name": name, "description": ""} | headers.get(name, {}) for name in files.offer()]


def added_colours(files: RuleFiles) -> Iterator[Entry]:
    for _, file in _readable(files):
        players = read_document(file, "variant").root.mapping("players")
        yield from (Entry(("players", key), players.mapping(key), at) for key, at in players.keys.items())


def _readable(files: RuleFiles) -> Iterator[tuple[str, SourceFile]]:
    for name, path in files.offer().items():
        with suppress(RulesError):
            yield name, read_file(path)
