"""Lists that a variant adds to or takes from, as in `allows: {add: sell}`, where a plain list would replace."""

from functools import lru_cache

from aoe3.common.faults import Fault, suggest
from aoe3.ruleset.reading.nodes import Mapping, Node, Scalar, Sequence, leaves

_LIST_FIELDS = {"allows", "also_called", "at", "borders", "event", "offered_at", "round", "start", "value"}
# Here those words are ids, under which `add` and `remove` may be ids too.
_HOLDERS_OF_IDS = {"advice", "steps"}


def is_list_edit(path: tuple[str, ...], node: Mapping) -> bool:
    if path[-1] not in _LIST_FIELDS or path[0] in _HOLDERS_OF_IDS:
        return False
    return (
        bool(node.values)
        and node.values.keys() <= {"add", "remove"}
        and not any(map(_is_mapping, node.values.values()))
    )


def edited(path: tuple[str, ...], old: Node | None, edit: Mapping, gone: set[str]) -> tuple[Sequence, list[Fault]]:
    """The list after the edit. `gone` remembers what was taken out, as two variants may agree on that."""
    items = {item.text: item for item in _items(old)}
    faults = []
    for item in edit.scalars("remove"):
        key = ".".join((*path, item.text))
        if items.pop(item.text, None) is None and key not in gone:
            hint = suggest(item.text, items, "The list is empty.")
            faults.append(Fault(item.location, f"`{'.'.join(path)}` has no `{item.text}` to remove", hint))
        gone.add(key)
    for item in edit.scalars("add"):
        items.setdefault(item.text, item)
    return Sequence(tuple(items.values()), edit.location), faults


@lru_cache(maxsize=256)
def misplaced_edits(root: Mapping) -> tuple[Fault, ...]:
    """The files of a base game lie side by side, so there is no earlier list for one of them to edit."""
    holders = {path[:-1] for path, _ in leaves(root) if len(path) > 1 and path[-1] in ("add", "remove")}
    edits = (node for path in holders if isinstance(node := root.find(path), Mapping) and is_list_edit(path, node))
    return tuple(Fault(edit.location, "only a variant can edit a list", "Write the whole list.") for edit in edits)


def _items(node: Node | None) -> list[Scalar]:
    return [item for item in (node.items if isinstance(node, Sequence) else [node]) if isinstance(item, Scalar)]


def _is_mapping(node: Node) -> bool:
    return isinstance(node, Mapping)
