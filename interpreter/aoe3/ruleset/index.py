"""Who names what, and where: every name that the checker resolved, and the names in code that it does not see."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple

from aoe3.language.terms import Span, Symbol
from aoe3.language.written_names import names_in_code, names_in_prose
from aoe3.ruleset.edits import is_narration
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.reading.nodes import Scalar, leaves

# Where a name stands: in code that is played; as what a trigger, change or metric listens to; in a prompt
# or reason; in an entry's `text`; or in a choice's `features`, which only bots read.
Role = Literal["code", "listener", "prompt", "text", "feature"]

_PROSE = {"name", "plural", "also_called", "description", "text", "prompt", "reason", "missing", "verb"}
_NOT_A_USE = {"event", "value", "counts", "source", "remove", "says", "example"}


class Reference(NamedTuple):
    symbol: Symbol
    span: Span
    user: Entry
    role: Role


class Index:
    """The binder fills it. `checked` holds the fields that it has found sound."""

    def __init__(self, layers: Layers) -> None:
        self._layers = layers
        self._by_symbol: dict[Symbol, list[Reference]] = {}
        self._in_code: dict[Entry, set[Symbol]] = {}
        self.checked: set[Scalar] = set()

    def add(self, user: Entry, role: Role, symbol: Symbol, span: Span) -> None:
        self._by_symbol.setdefault(symbol, []).append(Reference(symbol, span, user, role))
        if role == "code":
            self._in_code.setdefault(user, set()).add(symbol)

    def references_to(self, symbol: Symbol) -> list[Reference]:
        """Each once, though the checker looks at some names twice."""
        return list(dict.fromkeys(self._by_symbol.get(symbol, ())))

    def references(self) -> list[Reference]:
        return [reference for references in self._by_symbol.values() for reference in references]

    def roles_of(self, *symbols: Symbol) -> set[Role]:
        return {reference.role for symbol in symbols for reference in self._by_symbol.get(symbol, ())}

    def named_by(self, *users: Entry) -> set[Symbol]:
        """What the code of these entries and their parts names."""
        return {symbol for user in users for each in (user, *user.parts) for symbol in self._in_code.get(each, ())}

    @cached_property
    def unchecked_names(self) -> set[str]:
        """The names in fields that are checked elsewhere or not at all: display hints, advice, steps."""
        return names_in((path, scalar) for path, scalar in leaves(self._layers.root) if scalar not in self.checked)


def names_in(fields: Iterable[tuple[tuple[str, ...], Scalar]]) -> set[str]:
    """The names that these fields use, by their spelling alone."""
    found: set[str] = set()
    for path, scalar in fields:
        key = path[-2] if len(path) > 1 and path[-1] in ("en", "de") else path[-1]
        if key not in _NOT_A_USE and not is_narration(path):
            names = names_in_prose(scalar.text) if key in _PROSE else names_in_code(scalar.text)
            found.update(name.text for name in names)
    return found
