"""What the schemas say of the place that a path of keys leads to."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from aoe3.ruleset.reading.validation import registry

# A part of a schema, with the name of the file that its references count from.
_Part = tuple[dict[str, Any], str]

ANY_ID = "*"


@dataclass(frozen=True)
class Place:
    """`shape` is the path with `*` for each key that a designer made up. Without `parts`, nothing may stand here."""

    shape: tuple[str, ...]
    parts: tuple[_Part, ...]

    @property
    def description(self) -> str:
        return next(iter(self._all("description")), "")

    @property
    def keys(self) -> list[str]:
        return [key for properties in self._all("properties") for key in properties]

    @property
    def required(self) -> list[str]:
        return [key for keys in self._all("required") for key in keys]

    @property
    def takes_ids(self) -> bool:
        return any(isinstance(each, dict) for each in self._all("additionalProperties"))

    @property
    def types(self) -> set[str]:
        return {name for each in self._all("type") for name in ([each] if isinstance(each, str) else each)}

    @property
    def words(self) -> list[str]:
        """The values to pick from, where there are only a few."""
        is_switch = "integer" not in self.types
        return [word for words in [*self._all("enum"), *(self._all("examples") if is_switch else ())] for word in words]

    def _all(self, keyword: str) -> list[Any]:
        return [schema[keyword] for schema, _ in self.parts if keyword in schema]


@lru_cache(maxsize=4096)
def place_of(schema: str, path: tuple[str, ...]) -> Place:
    """`schema` is `rules`, `variant` or `complete`."""
    if not path:
        return Place((), tuple(_expanded({"$ref": f"{schema}.schema.json"}, "")))
    above, key = place_of(schema, path[:-1]), path[-1]
    inner = [(part["properties"][key], file) for part, file in above.parts if key in part.get("properties", ())]
    if not inner and above.takes_ids:
        key, inner = ANY_ID, [(part.get("additionalProperties"), file) for part, file in above.parts]
    parts = (each for part, file in inner if isinstance(part, dict) for each in _expanded(part, file))
    return Place((*above.shape, key), tuple(parts))


def _expanded(schema: dict[str, Any], file: str) -> Iterator[_Part]:
    yield schema, file
    for alternative in schema.get("anyOf", ()):
        yield from _expanded(alternative, file)
    if reference := schema.get("$ref"):
        other, _, pointer = reference.partition("#")
        found: Any = registry().resolver().lookup(f"{other or file}#{pointer}").contents
        yield from _expanded(found, other or file)
