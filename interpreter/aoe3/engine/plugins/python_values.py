"""Takes values from Python code into the rule language."""

from collections.abc import Mapping
from typing import Any

from aoe3.engine.runtime.places import Figure
from aoe3.engine.runtime.things import Standing, Thing
from aoe3.language import types as t
from aoe3.language.terms import Parameters
from aoe3.language.types import Type


def type_of(value: object) -> Type:
    """The language's type for a Python value. Raises `TypeError` if it has none."""
    if isinstance(value, Thing):
        return value.type
    for python_type, type_ in ((Figure, t.FIGURE), (bool, t.TRUTH), (int, t.NUMBER), (Standing, t.STANDING)):
        if isinstance(value, python_type):
            return type_
    if isinstance(value, tuple | list):
        item: Type | None = t.NOTHING
        for each in value:
            item = item and t.common(item, type_of(each))
        if item:
            return t.list_of(item)
    raise TypeError(f"{value!r} is nothing that rules know: pass numbers, things of the game, or lists of them")


def frozen(value: object) -> Any:
    """Lists as the tuples that a position must hold."""
    return tuple(map(frozen, value)) if isinstance(value, list) or type(value) is tuple else value


def typed(names: Mapping[str, Any]) -> tuple[Parameters, list[Any]]:
    return tuple((name, type_of(value)) for name, value in names.items()), [frozen(v) for v in names.values()]
