"""Finds where a variant turns a number into a yes or no, or back, while rules still take it for what it was."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from aoe3.common.faults import Fault
from aoe3.language.terms import Symbol
from aoe3.ruleset.audit.earlier import said_before
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.reading.documents import Document
from aoe3.ruleset.reading.nodes import Mapping, Scalar

Path = tuple[str, ...]


def retyped_values(rules: CheckedRules) -> dict[Path, Fault]:
    layers, found = rules.layers, {}
    for path, what, symbols in _constants(rules) if layers.later else ():
        new = layers.root.find(path)
        if not isinstance(new, Scalar) or not (layer := layers.layer_of(new.location)):
            continue
        # The first to give it settles its type, so that a mistake is not hidden by its repetition.
        old = next(filter(None, (said_before(layers, path, below + 1) for below in range(layer))), None)
        if old is None and path[0] == "markers" and said_before(layers, path[:2], layer):
            old = Scalar("0", new.location)
        if not isinstance(old, Scalar) or isinstance(old.value, bool) == isinstance(new.value, bool):
            continue
        readers = [reference for symbol in symbols for reference in rules.index.references_to(symbol)]
        if not readers or any(layers.layer_of(reader.span.location) < layer for reader in readers):
            if isinstance(old.value, bool):
                due, hint = "a yes or no", "Write `yes` or `no`."
            else:
                due, hint = "a number", "Write a whole number, such as 0 for none."
            found[path] = Fault(new.location, f"{what} is {due}, so it cannot be `{new.text.strip()}`", hint)
    return found


def _constants(rules: CheckedRules) -> Iterator[tuple[Path, str, list[Symbol]]]:
    """Each setting, number and marker's start: its path, its words in a message, and the names that read it."""
    for name in rules.layers.root.mapping("settings").values:
        yield ("settings", name), f"the setting `{name}`", [Symbol(("settings",), name)]
    for entry in rules.entries:
        for name in entry.node.mapping("numbers").values:
            symbols = [Symbol(each.type, name) for each in (entry, *entry.parts)]
            yield (*entry.path, "numbers", name), f"`{name}` of `{entry.id}`", [entry.number_symbol(name), *symbols]
        if entry.section == "markers":
            yield (*entry.path, "starts"), f"the marker `{entry.id}`", [entry.symbol]


def left_out_of(document: Document, retyped: dict[Path, Fault]) -> Document:
    """The document with those of these values that it gives as faulty parts, so that no other rule is blamed."""
    own = {path: fault for path, fault in retyped.items() if fault.location and fault.location.file == document.file}
    root = reduce(Mapping.without, own, document.root)
    return replace(document, root=root, faults=(*document.faults, *own.values()), left_out=(*document.left_out, *own))
