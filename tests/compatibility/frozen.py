"""Reaches `released/`, which holds what users of 0.1.0 have. Add to that folder, but never edit or regenerate it."""

import json
from pathlib import Path

RELEASED = Path(__file__).with_name("released")


def read_json(path):
    return json.loads((RELEASED / path).read_text(encoding="utf-8"))


def restricted_to(old, new):
    """`new` without the keys that `old` lacks, at any depth, since a later release may add keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: restricted_to(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [restricted_to(*pair) for pair in zip(old, new, strict=True)]
    return new
