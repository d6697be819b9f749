"""The smallest piece of a variant by which an entry or a field can be changed. As it comes, it changes nothing."""

import os
from collections.abc import Iterator
from pathlib import Path

from aoe3.common.faults import RulesError, fault, suggest
from aoe3.common.source import SourceFile
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.edits import bears_on_play
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.reading.nodes import Mapping, Plain, leaves, plain
from aoe3.ruleset.recipe import variant_id
from aoe3.workbench.editing.answers import Rewritten
from aoe3.workbench.editing.descriptions import Keys, said
from aoe3.workbench.editing.rewriting import content, range_at, with_item, with_value
from aoe3.workbench.editing.rule_files.fields import code_in
from aoe3.workbench.editing.rule_files.rule_file import RuleFile
from aoe3.workbench.editing.typed_text import TypedText


def change_this(file: RuleFile, text: str, path: Keys) -> Rewritten:
    """What the variant says already is left as it is."""
    rules = _rules(file)
    fields = list(_fields(file, rules, path))
    text = _with_requirement(file, rules, text, path)
    for keys, value in fields:
        if not _is_written(text, file, keys):
            text = with_value(text, file.source.name, keys, value).text
    return Rewritten(text, range_at(text, fields[0][0]))


def set_number(file: RuleFile, text: str, path: Keys, number: int | bool) -> Rewritten:
    """A number that the variant has is set even while the rules are faulty. Any other must be one of the rules'."""
    name, place = file.source.name, file.place(path)
    if ("boolean" if isinstance(number, bool) else "integer") not in place.types:
        due = "yes or no" if isinstance(number, bool) else "a number"
        raise fault(None, f"`{'.'.join(path)}` cannot be set to {due}", "`aoe3 show NAME` lists a rule's numbers.")
    if not _is_written(text, file, path):
        rules = _rules(file)
        # An entry may leave out a field such as `price`, but a number with an unknown name is a typo.
        _require(rules, path if place.shape[-1] == "*" else path[:-1])
        text = _with_requirement(file, rules, text, path)
    return with_value(text, name, path, said(number))


def _rules(file: RuleFile) -> CheckedRules:
    if file.is_base:
        hint = "Change the rule where it is written, or name a file in another folder."
        raise fault(None, f"{file.source.name} is part of a base game, and no variant", hint)
    if file.describer is None:
        raise RulesError(*file.faults())
    return file.describer.checked


def _is_written(text: str, file: RuleFile, path: Keys) -> bool:
    found: Plain | None = content(SourceFile(file.source.name, TypedText(text).tidy))
    for key in path:
        found = found.get(key) if isinstance(found, dict) else None
    return found is not None


def _require(rules: CheckedRules, path: Keys) -> Plain:
    """The value in force, also where a tile or a row has it by default."""
    root = rules.layers.root
    if path and (node := root.find(path)):
        return plain(node)
    for entry in rules.entries:
        if path == (*entry.path, "copies") and entry.is_tile:
            return "1"
        if path[:-1] == (*entry.path, "numbers") and path[-1] in entry.numbers:
            return said(entry.numbers[path[-1]])
    depth = next((depth for depth in range(len(path)) if not root.find(path[: depth + 1])), 0)
    holder = root.find(path[:depth])
    hint = suggest("".join(path[depth : depth + 1]), holder.values if isinstance(holder, Mapping) else ())
    raise fault(None, f"there is no `{'.'.join(path)}` in these rules", hint)


def _fields(file: RuleFile, rules: CheckedRules, path: Keys) -> Iterator[tuple[Keys, Plain]]:
    entry = next((each for each in rules.entries if each.path == path), None)
    for keys in _worth_changing(file, entry) if entry else [path]:
        yield from _flattened(keys, _require(rules, keys))


def _worth_changing(file: RuleFile, entry: Entry) -> list[Keys]:
    """An entry's numbers, or else its code, or else the first that it has of what follows."""
    numbers = [(*entry.path, "numbers", name) for name in entry.numbers]
    inside = {part.section for part in (*entry.parts, *entry.tiles)}
    fields = [(*entry.path, *keys) for keys, _ in leaves(entry.node) if bears_on_play(keys) and keys[0] not in inside]
    code = [keys for keys in fields if code_in(file.place(keys)) in ("effect", "formula")]
    copies = [(*entry.path, "copies")] if entry.is_tile else []
    others = [keys for keys in dict.fromkeys(fields) if keys[-1] not in ("order", "takes")]
    return (
        numbers
        or code
        or copies
        or others
        or [(*entry.path, "name" if "name" in entry.node else next(iter(entry.node.values)))]
    )


def _flattened(path: Keys, value: Plain) -> Iterator[tuple[Keys, Plain]]:
    if isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from _flattened((*path, key), inner)
    else:
        yield path, value


def _with_requirement(file: RuleFile, rules: CheckedRules, text: str, path: Keys) -> str:
    """What another variant has brought in can only be changed on top of that variant."""
    holders = [entry for entry in rules.entries if entry.path == path[: len(entry.path)]]
    introduced = max((entry.path for entry in holders), key=len, default=path[:2])
    first = next((each for each in rules.layers.documents if each.root.find(introduced)), None)
    origin = first.file if first and first.file in rules.recipe.variants else None
    if origin is None or origin.path is None or origin.path.resolve() == file.source.path:
        return text
    named = file.under.named_variants().get(variant_id(origin.name))
    is_named = named == origin.path and named not in file.under.offered
    name = (
        variant_id(origin.name)
        if is_named
        else Path(os.path.relpath(origin.path, Path(file.source.name).parent)).as_posix()
    )
    required = read_document(file.source, "variant").root.scalars("requires")
    is_there = any(variant_id(each.text) == variant_id(name) for each in required)
    return text if is_there else with_item(text, file.source.name, "requires", name)
