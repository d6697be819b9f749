"""How two sets of rules differ, rule by rule."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from aoe3.common.source import Location
from aoe3.common.translation import LANGUAGES
from aoe3.engine.inspect import Inspector, say
from aoe3.rulebook.prose import PROSE_FIELDS
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import TRUTHS, WHOLE_NUMBER, Mapping, Node, Scalar, leaves

Path = tuple[str, ...]
FOR_PLAYERS = "for_players"
Status = Literal["added", "removed", "changed"]


@dataclass(frozen=True)
class FieldChange:
    """`at` is the line of the new value. It is None for a removal, and for a text in which only a number differs."""

    path: Path
    old: str | None
    new: str | None
    at: Location | None


@dataclass(frozen=True)
class RuleChange:
    """`old` and `new` are the entry on each side. A setting has none."""

    path: Path
    status: Status
    fields: list[FieldChange]
    old: Entry | None
    new: Entry | None


class _Field(NamedTuple):
    """`shown` is compared. `written` is the same before its numbers are filled in."""

    shown: str
    written: str
    at: Location


def differences(before: Inspector, after: Inspector) -> list[RuleChange]:
    """Texts are compared with their numbers filled in, so those that quote a changed number are listed too."""
    old_entries, new_entries = ({entry.path: entry for entry in each.source.entries} for each in (before, after))
    rank = {path: index for index, path in enumerate(new_entries | old_entries)}
    old, new = _fields(before), _fields(after)
    grouped: dict[Path, list[FieldChange]] = {}
    for path in sorted(old.keys() | new.keys(), key=_reading_order):
        was, now = old.get(path), new.get(path)
        if was and now and was.shown == now.shown:
            continue
        rule = path[:4] if path[:4] in rank else path[:2]
        at = now.at if now and not (was and was.written == now.written) else None
        change = FieldChange(path[len(rule) :], was.shown if was else None, now.shown if now else None, at)
        grouped.setdefault(rule, []).append(change)

    def status(rule: Path) -> Status:
        if before.source.layers.root.find(rule) is None:
            return "added"
        return "removed" if after.source.layers.root.find(rule) is None else "changed"

    return list(_player_counts(before, after)) + [
        RuleChange(rule, status(rule), grouped[rule], old_entries.get(rule), new_entries.get(rule))
        for rule in sorted(grouped, key=lambda rule: (rule[0] != "settings", rank.get(rule, len(rank)), rule))
    ]


def _player_counts(before: Inspector, after: Inspector) -> Iterator[RuleChange]:
    """`for_players` is in no entry. It shows as the numbers that can play, with and without it."""
    earlier = {document.file for document in before.source.layers.later}
    headers = (each.root for each in after.source.layers.later if each.file not in earlier)
    lines = [header.keys[FOR_PLAYERS] for header in headers if FOR_PLAYERS in header]
    old, new = (", ".join(map(str, each.source.player_counts)) for each in (before, after))
    if lines and old != new:
        yield RuleChange((FOR_PLAYERS,), "changed", [FieldChange((), old, new, lines[-1])], None, None)


def _reading_order(path: Path) -> list[tuple[int, str]]:
    first = ("name", "text", *LANGUAGES)
    return [(first.index(key) if key in first else len(first), key) for key in path]


def _fields(rules: Inspector) -> dict[Path, _Field]:
    values = dict(_flattened(rules.source.layers.root, ()))
    for entry in rules.source.entries:
        parts: dict[Path, Mapping] = {(field, key): node for field, key, node in entry.explained_parts()}
        for path, node in (parts | {(): entry.node}).items():
            for language, scalar in node.translations("text").items():
                shown = rules.text(entry, language, node)
                values[*entry.path, *path, "text", language] = _Field(shown, scalar.text, scalar.location)
    for region in rules.source.sections["regions"]:
        values |= _borders(rules, region)
    return values


def _borders(rules: Inspector, region: Entry) -> dict[Path, _Field]:
    """As they are played: a border counts if either side lists it."""
    played = rules.thing(region.key)
    shown = ", ".join(other.id for other in played.borders) if played else ""
    written = ", ".join(name.text for name in region.node.scalars("borders"))
    at = region.node.keys.get("borders", region.location)
    return {(*region.path, "borders"): _Field(shown, written, at)} if shown else {}


def _flattened(node: Node, path: Path) -> Iterator[tuple[Path, _Field]]:
    if isinstance(node, Mapping):
        for key, inner in node.values.items():
            yield from _flattened(inner, (*path, key))
    elif isinstance(node, Scalar):
        is_english = len(path) > 2 and path[-1] in PROSE_FIELDS and path[-2] != "numbers"
        path = (*path, "en") if is_english else path
        shown = " ".join(node.text.split()) if path[-1] in LANGUAGES else _spelling(node)
        yield path, _Field(shown, node.text, node.location)
    else:
        items = ", ".join(scalar.text for _, scalar in leaves(node))
        yield path, _Field(items, items, node.location)


def _spelling(scalar: Scalar) -> str:
    """`010` and `10`, or `true` and `yes`, are no difference."""
    text = scalar.text.strip()
    return say(scalar.value) if WHOLE_NUMBER.fullmatch(text) or text.lower() in TRUTHS else text
