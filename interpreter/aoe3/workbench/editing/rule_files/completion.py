"""Completes the keys and values of a rule file."""

import os
from collections.abc import Iterator
from pathlib import Path

from aoe3.common.files import yaml_files
from aoe3.common.source import SourceFile
from aoe3.ruleset.reading.nodes import Mapping
from aoe3.ruleset.ties import all_choices
from aoe3.scenarios.matching.slots import SLOT_TYPES
from aoe3.workbench.editing.answers import Completion, Kind, Position, Range
from aoe3.workbench.editing.overlay import Overlay, is_feature
from aoe3.workbench.editing.rule_files.code_completion import complete_code
from aoe3.workbench.editing.rule_files.fields import code_in, names_as_key, names_in
from aoe3.workbench.editing.rule_files.names import Named, names_of_sort
from aoe3.workbench.editing.rule_files.outline import Item, Outline
from aoe3.workbench.editing.rule_files.rule_file import RuleFile
from aoe3.workbench.editing.rule_files.schema_paths import ANY_ID
from aoe3.workbench.editing.typed_text import CURSOR, spliced


def complete(file: RuleFile, cursor: Position) -> list[Completion]:
    outline = Outline(spliced(file.source.text, cursor, CURSOR), keep=cursor.line)
    item = next((each for each in outline.scalars if CURSOR in each.text and each.range.touches(cursor)), None)
    if item is None:
        return []
    before, _, after = item.text.partition(CURSOR)
    # Without the cursor's line, the text is the same from one key press to the next, and is checked only once.
    rest = file.with_text(_without_line(outline, cursor))
    place, line = file.place(item.path), file.source.line(cursor.line + 1)
    whole = Range(cursor.shifted(-len(before)), cursor.shifted(len(after)))
    # YAML takes a first key that has no colon yet for a value.
    stands_alone = not item.style and line.strip() == (before + after).strip() and not line.lstrip().startswith("-")
    if item.is_key or (stands_alone and (place.keys or place.takes_ids)):
        colon = "" if line[whole.end.column :].lstrip("\"' ").startswith(":") or item.style else ": "
        keys = _keys(rest, item.path[:-1] if item.is_key else item.path, item.parent if item.is_key else None, before)
        return [
            Completion(name, kind, whole, name + colon, detail, text)
            for name, kind, detail, text in keys
            if before in name
        ]
    code = code_in(place)
    if code in ("parameters", "pattern"):
        typed = before.rpartition("{")[2].rpartition(",")[2].rpartition(" ")[2]
        describer = rest.describer
        is_slot = "{" in before.rpartition("}")[2]
        types = (
            describer.checked.glossary.types if describer and code == "parameters" else SLOT_TYPES if is_slot else {}
        )
        word = Range(cursor.shifted(-len(typed)), cursor)
        return [Completion(name, "name", word, name, str(type_)) for name, type_ in types.items() if typed in name]
    if code:
        return complete_code(file.with_text(outline.text), item.path, code, before, after, cursor)
    found = [Completion(word, "keyword", whole, word) for word in place.words]
    for name, text in _explained(rest, names_in(place), before):
        found.append(Completion(name.name, "name", whole, name.name, name.detail, text))
    return [each for each in found if before in each.label]


def _without_line(outline: Outline, cursor: Position) -> str:
    """The line stays if YAML cannot read the text without it."""
    lines = list(outline.lines)
    lines[cursor.line] = ""
    emptied = "\n".join(lines)
    return emptied if Outline(emptied).text == emptied and emptied.strip() else outline.text


def _keys(
    file: RuleFile, path: tuple[str, ...], holder: Item | None, typed: str
) -> Iterator[tuple[str, Kind, str, str]]:
    """Each key that the mapping at `path` could have and lacks, with its kind, detail and explanation."""
    place, present = file.place(path), holder.pairs() if holder else {}
    for key in place.keys:
        if key not in present:
            yield key, "key", "", file.place((*path, key)).description
    if not place.takes_ids or not (describer := file.describer):
        return
    sorts = names_as_key(file.place((*path, ANY_ID)))
    for name, text in _explained(file, sorts, typed):
        if name.name not in present:
            yield name.name, "event", name.detail, text
    merged = describer.checked.layers.root.find(path)
    ids = list(merged.values) if isinstance(merged, Mapping) else []
    if place.shape[-1] == "choices":
        ids += [question.name for entry, question in all_choices(describer.checked) if entry.path == path[:-1]]
    for id_ in dict.fromkeys(ids):
        if id_ not in present:
            yield id_, "id", "in the rules", "\n".join(describer.paragraphs((*path, id_)))


def _explained(file: RuleFile, sorts: tuple[str, ...], typed: str) -> Iterator[tuple[Named, str]]:
    if sorts == ("variants",):
        yield from ((name, "") for name in variant_names(file.under, file.source))
    elif sorts and (describer := file.describer):
        for name in (each for sort in sorts for each in names_of_sort(sort, describer.checked, typed)):
            entry = describer.entries.get(name.path)
            yield name, describer.text(entry) if entry and typed in name.name else ""


def variant_names(under: Overlay, beside: SourceFile) -> list[Named]:
    """The files beside this one, and the variants that go by name."""
    own = Path(beside.name)
    unsaved = [Path(each.name) for each in under.unsaved if not is_feature(each) and not os.path.lexists(each.name)]
    files = [path for path in (*yaml_files(own.parent), *unsaved) if path.parent == own.parent and path != own]
    named = [name for name, path in under.named_variants().items() if path.resolve() != own]
    return [*(Named(path.name, "file") for path in files), *(Named(name, "variant") for name in named)]
