"""Warns where a variant changes what a rule does, and leaves the words about it as they were."""

from collections.abc import Iterator

from aoe3.common.faults import Fault
from aoe3.common.source import Location
from aoe3.ruleset.audit.earlier import removals, said_before
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.reading.nodes import Mapping, Scalar, leaves

Path = tuple[str, ...]

_EFFECTS = {"resolve", "do", "when", "changes", "points", "is", "spaces", "only_if", "by", "from"}


def stale_texts(rules: CheckedRules) -> Iterator[Fault]:
    layers = rules.layers
    if not layers.later:
        return
    removed = removals(layers)
    for entry in rules.entries:
        # One warning for each text is enough.
        yield from {fault.hint: fault for fault in reversed(list(_stale_in(layers, entry, removed)))}.values()


def _stale_in(layers: Layers, entry: Entry, removed: dict[Path, Scalar]) -> Iterator[Fault]:
    for key in sorted(_EFFECTS & entry.node.values.keys()):
        for path, scalar in leaves(entry.node.values[key], (key,)):
            if path[2:3] not in (("text",), ("source",)):
                # A trigger or change that comes with a text of its own leaves the entry's text true.
                own = path[:2] if entry.node.find((*path[:2], "text")) else ()
                if _differs(layers, entry, path, scalar, (*own, "text")):
                    yield from _if_older(layers, entry, (*own, "text"), scalar.location)
    for key in ("conditions", "choices"):
        for path, scalar in leaves(entry.node.mapping(key), (key,)):
            if path[-1] == "require" and _differs(layers, entry, path, scalar, (*path[:-1], "reason")):
                yield from _if_older(layers, entry, (*path[:-1], "reason"), scalar.location)
    for whole, target in removed.items():
        path = whole[len(entry.path) :]
        if whole[: len(entry.path)] == entry.path and len(path) in (1, 2) and path[0] in _EFFECTS:
            gone = said_before(layers, whole, layers.layer_of(target.location))
            if not (isinstance(gone, Mapping) and "text" in gone):
                yield from _if_older(layers, entry, ("text",), target.location)


def _differs(layers: Layers, entry: Entry, path: Path, scalar: Scalar, words: Path) -> bool:
    """Whether the code is not the one that the words were written for, wherever they were. Blank lines aside."""
    node = entry.node.find(words)
    worded = max((layers.layer_of(text.location) for _, text in leaves(node)), default=0) if node else 0
    old = said_before(layers, (*entry.path, *path), worded + 1)
    return old is None or all(_spelling(each) != _spelling(scalar) for _, each in leaves(old))


def _spelling(code: Scalar) -> list[str]:
    return [line.rstrip() for line in code.text.strip().splitlines() if line.strip()]


def _if_older(layers: Layers, entry: Entry, words: Path, change: Location) -> Iterator[Fault]:
    node = entry.node.find(words)
    if node and all(layers.layer_of(text.location) < layers.layer_of(change) for _, text in leaves(node)):
        message = f"this changes what `{entry.id}` does, but its {words[-1]} still reads as before"
        holder = ".".join((*entry.path, *words[:-1]))
        hint = f"Give `{holder}` a new `{words[-1]}`, so that the rulebook and the board stay true."
        yield Fault(change, message, hint, "warning")
