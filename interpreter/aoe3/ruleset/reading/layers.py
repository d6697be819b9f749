"""Lays documents over one another: maps merge by key, other values replace, and removal is explicit."""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce

from aoe3.common.faults import Fault, excerpt, nearest, suggest
from aoe3.common.source import Location, SourceFile
from aoe3.ruleset.reading.documents import Document
from aoe3.ruleset.reading.list_edits import edited, is_list_edit, misplaced_edits
from aoe3.ruleset.reading.nodes import Mapping, Node, Path, Scalar, locate, split_path

_HEADER = ("name", "description", "format", "requires", "excludes", "plugins", "for_players", "remove")


class Layers:
    """`root` is the whole game. The base files are layer 0, and each later document is one more."""

    def __init__(self, base: Sequence[Document], later: Sequence[Document]) -> None:
        self.documents = (*base, *later)
        self.later = tuple(later)
        self.faults: list[Fault] = [fault for document in self.documents for fault in document.faults]
        self.removed: dict[str, Location] = {}
        self.left_out = [path for document in self.documents for path in document.left_out]
        self._numbers = {document.file: number for number, document in enumerate(later, 1)}
        self.base, twice = _merge_base(tuple(document.root for document in base))
        self.faults += twice
        self._taken_from_lists: set[str] = set()
        self._edited: set[Location] = set()
        self.root = self.base
        for document in base:
            self.faults += misplaced_edits(document.root)
        for document in later:
            self._lay(document)

    def layer_of(self, location: Location) -> int:
        return self._numbers.get(location.file, 0)

    def must_fit(self, location: Location) -> bool:
        """False for what the base game says while variants are laid over it: they need not keep all of it in use."""
        return bool(self.layer_of(location)) or not self.later

    def still_named(self, name: str, at: Location) -> Fault | None:
        """The fault of naming something that was removed, if it was. For a base rule, the removal leads."""
        if not (removal := self.removed.get(name)):
            return None
        # A question or a step lies in no document at all.
        if self.layer_of(at) or all(at.file != document.file for document in self.documents):
            hint = "Change or remove this rule as well."
            return Fault(at, f"`{name}` is still named here, but {removal} removes it", hint)
        lines = [f"It is named at {at}:", *excerpt(at, indent=2), "Change or remove that rule in the variant as well."]
        return Fault(removal, f"this removes `{name}`, which a rule of the base game still names", "\n".join(lines))

    def put_in_force(self, style: str) -> None:
        """Make a style's taste one of the general rules, under a key that no file can have."""
        styles, key = self.root.mapping("styles"), f"taste of {style}"
        taste, at = styles.mapping(style), styles.keys[style]
        rule = Mapping(taste.location, {"name": Scalar(key, at), **taste.values}, {"name": at, **taste.keys})
        rules = Mapping(at, {key: rule}, {key: at})
        self.root = _merge(self.root, Mapping(at, {"rules": rules}, {"rules": at}), self._note_overlap)

    def _lay(self, document: Document) -> None:
        for target in document.root.scalars("remove"):
            self._remove(target, document.file)
        self.root = _merge(self.root, self._with_lists_edited(sections(document.root)), self._note_overlap)

    def _with_lists_edited(self, node: Mapping, path: Path = ()) -> Mapping:
        """A copy that has the resulting list in place of each `add` or `remove`."""
        values = dict(node.values)
        for key, value in node.values.items():
            inner = (*path, key)
            if isinstance(value, Mapping) and is_list_edit(inner, value):
                values[key], faults = edited(inner, self.root.find(inner), value, self._taken_from_lists)
                self._edited.add(node.keys[key])
                self.faults += faults
            elif isinstance(value, Mapping):
                values[key] = self._with_lists_edited(value, inner)
        return Mapping(node.location, values, node.keys)

    def _remove(self, target: Scalar, file: SourceFile) -> None:
        path = split_path(target.text)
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
        self.removed[target.text] = self.removed[path[-1]] = target.location

    def _note_overlap(self, old: Node, new: Location, name: str) -> None:
        if self.layer_of(old.location) > 0 and new not in self._edited:
            message = f"`{name}` is also set at {old.location}; this later one wins"
            self.faults.append(Fault(new, message, severity="note"))

    def drop_incomplete(self) -> bool:
        """Report and leave out entries that lack a field. False if the game itself lacks a part."""
        from aoe3.ruleset.reading.validation import gaps  # jsonschema is large, and workers need none

        whole = self.root
        for path, lacks in gaps(whole):
            location = locate(whole, path)[1]
            if len(path) < 2:
                message = f"`{path[-1]}` lacks {lacks}" if path else f"the game lacks {lacks}"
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


def sections(root: Mapping) -> Mapping:
    return reduce(Mapping.without, [(key,) for key in _HEADER], root)


@lru_cache(maxsize=8)
def _merge_base(roots: tuple[Mapping, ...]) -> tuple[Mapping, list[Fault]]:
    """The base files may add to one another's entries, but none may overrule another."""
    faults = []

    def twice(old: Node, new: Location, name: str) -> None:
        faults.append(Fault(new, f"`{name}` is given twice: at {old.location} and here", "Delete one of the two."))

    return reduce(lambda lower, upper: _merge(lower, upper, twice), map(sections, roots)), faults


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
