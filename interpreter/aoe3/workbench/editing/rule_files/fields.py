"""What each field of a rule file holds, where the schemas say only that it is text."""

from typing import Literal

from aoe3.common.translation import LANGUAGES
from aoe3.workbench.editing.rule_files.schema_paths import Place

Code = Literal["effect", "formula", "template", "parameters", "pattern"]

# By the end of a path, with `*` for an id. The longest that fits counts.
_CODE: dict[str, Code | None] = {
    **dict.fromkeys(["when.*", "do", "resolve", "given"], "effect"),
    **dict.fromkeys(["changes.*", "to", "points", "price", "is", "only_if", "by", "spaces", "from"], "formula"),
    **dict.fromkeys(["conditions.*", "require", "features.*", "then", "shows", "decides_if"], "formula"),
    **dict.fromkeys(["display.amount", "display.sets", "display.up_to", "display.period"], "formula"),
    **dict.fromkeys(["moments.*", "spots.*.*", "other_spots.*", "outlook.*"], "formula"),
    **dict.fromkeys(["text", "prompt", "reason", "missing"], "template"),
    "steps.*.text": None,
    "takes": "parameters",
    "says": "pattern",
}
# The fields that hold a name: of an entry of these sections, or of a sort that `names.py` gathers.
_NAMES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(["before", "after", "sequence.start", "sequence.round"], ("phases", "boxes")),
    **dict.fromkeys(["unit", "joker"], ("resources",)),
    **dict.fromkeys(["pile", "next_from"], ("piles",)),
    **dict.fromkeys(["requires", "excludes"], ("variants",)),
    "good": ("goods",),
    "borders": ("regions",),
    "allows": ("actions",),
    "beside": ("boxes",),
    "marker": ("markers",),
    "piles.*.holds": ("tile_kinds",),
    "markers.*.holds": ("types",),
    "markers.*.of": ("types",),
    "counts": ("events", "procedures", "tables", "phases", "boxes"),
    "event": ("moments",),
    "value": ("changeable",),
    "at": ("choices", "boxes", "spaces", "actions"),
    "offered_at": ("choices",),
    "plugins": ("plugins",),
    "remove": ("paths",),
}
# The same for keys.
_KEYS = {"when.*": ("moments",), "changes.*": ("changeable",), "advice.spots.*": ("boxes",)}


def code_in(place: Place) -> Code | None:
    shape = place.shape[:-1] if place.shape and place.shape[-1] in LANGUAGES else place.shape
    return next((_CODE[end] for end in _endings(shape) if end in _CODE), None) if place.parts else None


def names_in(place: Place) -> tuple[str, ...]:
    is_list_edit = len(place.shape) > 1 and place.shape[-1] in ("add", "remove")
    ends = _endings(place.shape[:-1] if is_list_edit else place.shape)
    return next((_NAMES[end] for end in ends if end in _NAMES), ()) if place.parts else ()


def names_as_key(place: Place) -> tuple[str, ...]:
    return next((_KEYS[end] for end in _endings(place.shape) if end in _KEYS), ())


def _endings(shape: tuple[str, ...]) -> list[str]:
    return [".".join(shape[start:]) for start in range(len(shape))]
