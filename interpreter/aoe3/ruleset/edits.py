"""What variants, settings and plugins do to the base game, field by field, apart from its wording."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from aoe3.common.source import Location
from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.reading.nodes import leaves, split_path

_WORDING = {"name", "plural", "also_called", "text", "details", "source", "verb", "prompt", "reason", "missing"}
# The fields that play no part in what a rule does.
_NO_RULE = _WORDING | {"display", "features", "unit", "log", "article"}
# Under these, the next key is an id that the designer made up, and may be any word.
_NAMED = {"numbers", "markers", "when", "changes", "choices", "conditions", "rows", "tiles", "named_spaces"}
_NOT_PLAYED = ("advice", "styles", "steps", "metrics")


class Edit(NamedTuple):
    verb: Literal["adds", "replaces", "removes"]
    path: tuple[str, ...]
    location: Location


def bears_on_play(path: tuple[str, ...]) -> bool:
    """For the path of a field within its entry."""
    return _NO_RULE.isdisjoint(key for before, key in zip(("", *path), path, strict=False) if before not in _NAMED)


def is_narration(path: tuple[str, ...]) -> bool:
    """For a whole path, in which keys of the format and ids take turns: whether only the log reads the field."""
    return path[0] not in _NOT_PLAYED and not {"log", "article"}.isdisjoint(path[::2])


def edits_of(layers: Layers) -> Iterator[Edit]:
    for document in layers.later:
        for target in document.root.scalars("remove"):
            yield Edit("removes", split_path(target.text), target.location)
    for path, scalar in leaves(layers.root):
        if layers.layer_of(scalar.location) and path[0] not in _NOT_PLAYED and bears_on_play(path[2:]):
            location = scalar.snippet.locate() if scalar.is_block else scalar.location
            yield Edit("replaces" if layers.base.find(path) else "adds", path, location)
