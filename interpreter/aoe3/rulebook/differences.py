"""How two sets of rules differ, rule by rule."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from aoe3.engine.program import Program
from aoe3.engine.wording import LANGUAGES, say
from aoe3.language.source import Location
from aoe3.rulebook.prose import PROSE_FIELDS, explained_parts
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.nodes import TRUTHS, WHOLE_NUMBER, Mapping, Node, Scalar, leaves

Path = tuple[str, ...]


@dataclass(frozen=True)
class FieldChange:
    """`at` is the line of the new value. It is None for a removal, and for a text that only follows a number."""

    path: Path
    old: str | None
    new: str | None
    at: Location | None


@dataclass(frozen=True)
class RuleChange:
    """`old` and `new` are the entry on each side. A setting, say, has none."""

    path: Path
    status: Literal["added", "removed", "changed"]
    fields: list[FieldChange]
    old: Entry | None
    new: Entry | None


class _Value(NamedTuple):
    shown: str
    written: str
    at: Location


def differences(before: Program, after: Program) -> list[RuleChange]:
    """Texts are compared with their numbers filled in, so those that follow a changed number are listed too."""
    old_entries, new_entries = ({entry.path: entry for entry in each.checked.entries} for each in (before, after))
    rank = {path: index for index, path in enumerate(new_entries | old_entries)}
    old, new = _values(before), _values(after)
    grouped: dict[Path, list[FieldChange]] = {}
    for path in sorted(old.keys() | new.keys(), key=_reading_order):
        was, now = old.get(path), new.get(path)
        if was and now and was.shown == now.shown:
            continue
        rule = path[:4] if path[:4] in rank else path[:2]
        at = now.at if now and not (was and was.written == now.written) else None
        change = FieldChange(path[len(rule) :], was.shown if was else None, now.shown if now else None, at)
        grouped.setdefault(rule, []).append(change)

    def status(rule: Path) -> Literal["added", "removed", "changed"]:
        if before.checked.layers.root.find(rule) is None:
            return "added"
        return "removed" if after.checked.layers.root.find(rule) is None else "changed"

    return [
        RuleChange(rule, status(rule), grouped[rule], old_entries.get(rule), new_entries.get(rule))
        for rule in sorted(grouped, key=lambda rule: (rule[0] != "settings", rank.get(rule, len(rank)), rule))
    ]


def _reading_order(path: Path) -> list[tuple[int, str]]:
    first = ("name", "text", *LANGUAGES)
    return [(first.index(key) if key in first else len(first), key) for key in path]


def _values(program: Program) -> dict[Path, _Value]:
    values = dict(_flattened(program.checked.layers.root, ()))
    for entry in program.checked.entries:
        for path, node in (((), entry.node), *explained_parts(entry)):
            for language, scalar in node.translations("text").items():
                shown = program.text(entry, language, node)
                values[*entry.path, *path, "text", language] = _Value(shown, scalar.text, scalar.location)
    return values


def _flattened(node: Node, path: Path) -> Iterator[tuple[Path, _Value]]:
    if isinstance(node, Mapping):
        for key, inner in node.values.items():
            yield from _flattened(inner, (*path, key))
    elif isinstance(node, Scalar):
        is_english = len(path) > 2 and path[-1] in PROSE_FIELDS and path[-2] != "numbers"
        path = (*path, "en") if is_english else path
        shown = " ".join(node.text.split()) if path[-1] in LANGUAGES else _spelling(node)
        yield path, _Value(shown, node.text, node.location)
    else:
        items = ", ".join(scalar.text for _, scalar in leaves(node))
        yield path, _Value(items, items, node.location)


def _spelling(scalar: Scalar) -> str:
    """`010` and `10`, or `true` and `yes`, are no difference."""
    text = scalar.text.strip()
    return say(scalar.value) if WHOLE_NUMBER.fullmatch(text) or text.lower() in TRUTHS else text
