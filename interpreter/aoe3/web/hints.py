"""The `display` fields of the rules, checked. A hint that does not fit is left out, so the board still draws."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from aoe3.engine.cells import Cells
from aoe3.engine.rules import Rules, program_of
from aoe3.engine.things import Thing
from aoe3.language import types as t
from aoe3.language.checked import Parameters
from aoe3.language.faults import Fault, RulesError, suggest
from aoe3.language.types import Type
from aoe3.ruleset.entries import THING_TYPES, Entry
from aoe3.ruleset.glossary import store_of
from aoe3.ruleset.nodes import Scalar

_PICTURED = ("resources", "goods", "boxes", "buildings", "words")
_READ_ON = {
    "colour": (*_PICTURED, "players", "regions", "ages"),
    "glyph": (*_PICTURED, "figures"),
    "plain": ("figures",),
    **dict.fromkeys(("outline", "centre", "hinterland"), ("regions",)),
    **dict.fromkeys(("hidden", "beside", "unit"), ("piles", "markers")),
    **dict.fromkeys(("amount", "sets", "joker"), ("piles",)),
    **dict.fromkeys(("veils", "up_to", "period"), ("markers",)),
}
_NAMES = {"beside": "boxes", "unit": "resources", "joker": "resources"}
_FORMULAS = {"amount": t.NUMBER, "up_to": t.NUMBER, "period": t.AGE}


class Hints:
    def __init__(self, rules: Rules) -> None:
        self._program = program_of(rules)
        self._named: dict[tuple[Entry, str], str] = {}
        self._formulas: dict[tuple[Entry, str], Callable[..., Any]] = {}
        self.faults: list[Fault] = []
        for entry in self._program.checked.entries:
            display = entry.node.mapping("display")
            for key, at in display.keys.items():
                if entry.section not in _READ_ON[key]:
                    hint = f"It belongs to an entry of {', '.join(_READ_ON[key])}."
                    self.faults.append(Fault(at, f"the board does not read `{key}` here", hint, "warning"))
                elif scalar := display.scalar(key):
                    self._bind(entry, key, scalar)

    def flag(self, thing: Thing, key: str) -> bool:
        return thing.entry.node.mapping("display").flag(key)

    def named(self, thing: Thing, key: str) -> str | None:
        """The key of the box or resource that the hint names."""
        return self._named.get((thing.entry, key))

    def work_out(self, thing: Thing, key: str, c: Cells, holder: Thing | None = None, it: Any = None) -> Any:
        """The result of the hint's formula, or None if there is none or it fails in this position."""
        formula = self._formulas.get((thing.entry, key))
        try:
            return formula(c[:], *(each for each in (holder, it) if each is not None)) if formula else None
        except RulesError:
            return None

    def _bind(self, entry: Entry, key: str, scalar: Scalar) -> None:
        try:
            if key in _NAMES:
                self._named[entry, key] = self._find(_NAMES[key], scalar)
            elif key in _FORMULAS or key == "sets":
                self._formulas[entry, key] = self._lower(entry, key, scalar)
        except RulesError as error:
            if not self._is_overtaken(scalar):
                self.faults += [replace(each, severity="warning") for each in error.faults]

    def _is_overtaken(self, hint: Scalar) -> bool:
        """A variant may take away what an earlier hint names, without having to mind the board."""
        layers = self._program.checked.layers
        layer = layers.layer_of(hint.location)
        return layer < len(layers.later) and (layer == 0 or any(name in hint.text for name in layers.removed))

    def _find(self, section: str, scalar: Scalar) -> str:
        known, name = [entry.id for entry in self._program.checked.sections[section]], scalar.text.strip()
        if name not in known:
            raise RulesError(Fault(scalar.location, f"there is no `{name}` among the {section}", suggest(name, known)))
        return f"{section}.{name}"

    def _lower(self, entry: Entry, key: str, scalar: Scalar) -> Callable[..., Any]:
        holder, snippets = store_of(entry).of, self._program.snippets
        parameters: Parameters = (("holder", holder),) if holder else ()
        if key == "amount":
            parameters += (("it", THING_TYPES[entry.node.text("holds")]),)
        elif key == "period":
            parameters += (("it", t.NUMBER),)
        if key != "sets":
            return snippets.formula(scalar.snippet, parameters, _FORMULAS[key])
        snippets.formula(scalar.snippet, parameters)
        for wanted in self._lists_of_sets():
            try:
                return snippets.formula(scalar.snippet, parameters, wanted)
            except RulesError:
                continue
        raise RulesError(Fault(scalar.location, "this gives no sets", "Use `best_sets`, or a value that does."))

    def _lists_of_sets(self) -> list[Type]:
        return [t.list_of(t.set_of(table.id)) for table in self._program.checked.sections["tables"]]


@lru_cache(maxsize=32)
def hints_of(rules: Rules) -> Hints:
    return Hints(rules)


def check_hints(rules: Rules) -> list[Fault]:
    """A warning for each display hint that the board cannot follow."""
    return hints_of(rules).faults
