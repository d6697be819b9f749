"""Lays documents over one another: maps merge by key, other values replace, and removal is explicit."""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce

from aoe3.language.faults import Fault, nearest, suggest
from aoe3.language.source import Location, SourceFile
from aoe3.ruleset.documents import Document
from aoe3.ruleset.nodes import Mapping, Node, Scalar
from aoe3.ruleset.validation import Path, gaps, locate

_HEADER = ("name", "description", "format", "requires", "excludes", "plugins", "remove")


class Layers:
    """`root` is the whole game. The base files are layer 0, and each later document is one more."""

    def __init__(self, base: Sequence[Document], later: Sequence[Document]) -> None:
        self.documents = (*base, *later)
        self.later = tuple(later)
        self.faults: list[Fault] = [fault for document in self.documents for fault in document.faults]
        self.removed: dict[str, str] = {}
        self.left_out = [path for document in self.documents for path in document.left_out]
        self._numbers = {document.file: number for number, document in enumerate(later, 1)}
        self.base, twice = _merge_base(tuple(document.root for document in base))
        self.faults += twice
        self.root = self.base
        for document in later:
            self._lay(document)

    def layer_of(self, location: Location) -> int:
        return self._numbers.get(location.file, 0)

    def _lay(self, document: Document) -> None:
        for target in document.root.scalars("remove"):
            self._remove(target, document.file)
        self.root = _merge(self.root, _sections(document.root), self._note_overlap)

    def _remove(self, target: Scalar, file: SourceFile) -> None:
        path = tuple(target.text.strip().split("."))
        for depth, key in enumerate(path):
            parent = self.root.find(path[:depth])
            if isinstance(parent, Mapping) and key in parent:
                continue
            # Two variants may agree that something should go.
            if target.text not in self.removed:
                known = parent.values if isinstance(parent, Mapping) else ()
                hint = suggest(key, known, "Give the whole path, such as `buildings.ID`.")
                self.faults.append(Fault(target.location, f"there is no `{target.text}` to remove", hint))
            return
        self.root = self.root.without(path)
        self.removed[target.text] = self.removed[path[-1]] = str(target.location)

    def _note_overlap(self, old: Node, new: Location, name: str) -> None:
        if self.layer_of(old.location) > 0:
            message = f"`{name}` is also set at {old.location}; this later one wins"
            self.faults.append(Fault(new, message, severity="note"))

    def drop_incomplete(self) -> bool:
        """Report and leave out entries that lack a field. False if the game itself lacks a part."""
        whole = self.root
        for path, lacks in gaps(whole):
            location = locate(whole, path)[1]
            if len(path) < 2:
                message = f"{f'`{path[-1]}`' if path else 'the game'} lacks {lacks}"
                self.faults.append(Fault(location, message, "No game can be played without. Put it back."))
                return False
            if not any(other[: len(path)] == path for other in self.left_out):
                self.faults.append(self._incomplete(path, location, lacks))
            self.left_out.append(path)
            self.root = self.root.without(path)
        return True

    def _incomplete(self, path: Path, location: Location, lacks: str) -> Fault:
        siblings = self.root.find(path[:-1])
        others = siblings.values.keys() - {path[-1]} if isinstance(siblings, Mapping) else set()
        name = ".".join(path)
        if name in self.removed:
            return Fault(
                location, f"`{name}` cannot be changed: {self.removed[name]} removes it", "Drop one of the two."
            )
        hint = f"A new entry needs {lacks}."
        if self.layer_of(location) == 0:
            return Fault(location, f"`{name}` lacks {lacks}", hint)
        if match := nearest(path[-1], others):
            hint = f"Did you mean `{match}`? {hint}"
        return Fault(location, f"there is no `{name}` to change, and as a new entry it lacks {lacks}", hint)


def _sections(root: Mapping) -> Mapping:
    return reduce(Mapping.without, [(key,) for key in _HEADER], root)


@lru_cache(maxsize=8)
def _merge_base(roots: tuple[Mapping, ...]) -> tuple[Mapping, list[Fault]]:
    """The base files may add to one another's entries, but none may overrule another."""
    faults = []

    def twice(old: Node, new: Location, name: str) -> None:
        faults.append(Fault(new, f"`{name}` is given twice: at {old.location} and here", "Delete one of the two."))

    return reduce(lambda lower, upper: _merge(lower, upper, twice), map(_sections, roots)), faults


def _merge(lower: Mapping, upper: Mapping, overlap: Callable[[Node, Location, str], None], path: Path = ()) -> Mapping:
    values, keys = dict(lower.values), dict(lower.keys)
    for key, node in upper.values.items():
        old = values.get(key)
        if isinstance(old, Scalar) and isinstance(node, Mapping) and set(node.values) == {"de"}:
            old = Mapping(old.location, {"en": old}, {"en": old.location})
        if isinstance(old, Mapping) and isinstance(node, Mapping):
            values[key] = _merge(old, node, overlap, (*path, key))
            # An entry stands where its name is given, whichever file mentions it first.
            if "name" in node and "name" not in old:
                keys[key] = upper.keys[key]
            continue
        if old is not None:
            overlap(old, upper.keys[key], ".".join((*path, key)))
        values[key], keys[key] = node, upper.keys[key]
    return Mapping(lower.location, values, keys)
