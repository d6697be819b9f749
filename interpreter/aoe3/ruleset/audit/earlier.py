"""What the rule files said before a variant changed it."""

from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.reading.nodes import Node, Scalar, split_path


def said_before(layers: Layers, path: tuple[str, ...], layer: int) -> Node | None:
    """The last thing that a layer below this one has at the path."""
    roots = [layers.base, *(document.root for document in layers.later)][:layer]
    return next((node for root in reversed(roots) if (node := root.find(path))), None)


def removals(layers: Layers) -> dict[tuple[str, ...], Scalar]:
    """The paths that are gone for good, each with the line that removes it."""
    targets = (target for document in layers.later for target in document.root.scalars("remove"))
    paths = {split_path(target.text): target for target in targets}
    return {path: target for path, target in paths.items() if layers.root.find(path) is None}
