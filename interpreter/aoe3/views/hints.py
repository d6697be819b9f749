"""The `display` fields of the rules, checked. A hint that does not fit is left out, so the board still draws."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from aoe3.common.faults import Fault, RulesError, fault, suggest
from aoe3.common.source import Snippet
from aoe3.common.translation import listed
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Position, Thing, Value, inspect
from aoe3.language import types as t
from aoe3.language.types import Type
from aoe3.ruleset.entries import BUILT_IN_KINDS, Entry
from aoe3.ruleset.reading.nodes import Scalar

_PICTURED = ("resources", "goods", "boxes", "buildings", "words", "tile_kinds", "tiles")
_READ_ON = {
    "colour": (*_PICTURED, "players", "regions", "ages"),
    "glyph": (*_PICTURED, "figures"),
    "plain": ("figures",),
    **dict.fromkeys(("outline", "centre", "hinterland"), ("regions",)),
    **dict.fromkeys(("hidden", "during", "beside", "unit"), ("piles", "markers")),
    **dict.fromkeys(("amount", "sets", "joker"), ("piles",)),
    **dict.fromkeys(("veils", "up_to", "period"), ("markers",)),
}
_NAMES = {"during": ("phases", "boxes"), "beside": ("boxes",), "unit": ("resources",), "joker": ("resources",)}
_FORMULAS = {"amount": t.NUMBER, "up_to": t.NUMBER, "period": t.AGE}


class Hints:
    def __init__(self, rules: Rules) -> None:
        self._inspector = inspect(rules)
        self._named: dict[tuple[Entry, str], Thing] = {}
        self._formulas: dict[tuple[Entry, str], Callable[..., Value]] = {}
        self.faults: list[Fault] = []
        for entry in self._inspector.source.entries:
            display = entry.node.mapping("display")
            for key, at in display.keys.items():
                if entry.section not in _READ_ON[key]:
                    hint = f"It belongs to an entry of {', '.join(_READ_ON[key])}."
                    self.faults.append(Fault(at, f"the board does not read `{key}` here", hint, "warning"))
                elif scalar := display.scalar(key):
                    self._bind(entry, key, scalar)
        for pile in self._inspector.source.sections["piles"]:
            if pile.tile_kind and pile.tile_kind.id not in BUILT_IN_KINDS and (pile, "amount") not in self._formulas:
                self._imply_amount(pile, pile.tile_kind)

    def named(self, thing: Thing, key: str) -> Thing | None:
        """The box, phase or resource that the hint names."""
        return self._named.get((thing.entry, key))

    def is_drawn(self, store: Thing, stage: Thing | None) -> bool:
        """Whether a pile or marker is on the board during this box or phase."""
        return not has_flag(store, "hidden") and self.named(store, "during") in (None, stage)

    def formula(self, thing: Thing, key: str) -> Callable[..., Value] | None:
        """A function of the position, `holder` and `it`, which raises `RulesError` where it fails."""
        return self._formulas.get((thing.entry, key))

    def work_out(self, thing: Thing, key: str, position: Position, *arguments: Thing | int | None) -> Value:
        """The result of the hint's formula for `holder` and `it`. None if there is none, or if it fails here."""
        formula = self.formula(thing, key)
        try:
            return formula(position, *(each for each in arguments if each is not None)) if formula else None
        except RulesError:
            return None

    def _bind(self, entry: Entry, key: str, scalar: Scalar) -> None:
        try:
            if key in _NAMES:
                self._named[entry, key] = self._find(_NAMES[key], scalar)
            elif key in _FORMULAS or key == "sets":
                self._formulas[entry, key] = self._compile(entry, key, scalar.snippet)
        except RulesError as error:
            if not self._is_outdated(scalar):
                self.faults += [replace(each, severity="warning") for each in error.faults]

    def _imply_amount(self, pile: Entry, kind: Entry) -> None:
        """A designer's own tiles show their points in a player's pile, and their price in any other."""
        is_owned = self._inspector.source.stores[pile].of == t.PLAYER
        field, formula = ("points", "points(it, holder)") if is_owned else ("price", "list_price(it)")
        unit = self._inspector.score_resource if is_owned else self._currency()
        if any(field in tile.node for tile in kind.tiles):
            with suppress(RulesError):
                self._formulas[pile, "amount"] = self._compile(pile, "amount", Snippet.standalone(formula, "formula"))
                if unit:
                    self._named.setdefault((pile, "unit"), unit)

    def _currency(self) -> Thing | None:
        """The unit of the first pile whose hint shows list prices."""
        priced = (pile for pile, _ in self._formulas if "list_price" in pile.node.mapping("display").text("amount"))
        return self._named.get((pile, "unit")) if (pile := next(priced, None)) else None

    def _is_outdated(self, hint: Scalar) -> bool:
        """Whether a later layer may have removed what the hint names. That is allowed, and needs no warning."""
        layers = self._inspector.source.layers
        layer = layers.layer_of(hint.location)
        return layer < len(layers.later) and (layer == 0 or any(name in hint.text for name in layers.removed))

    def _find(self, sections: tuple[str, ...], scalar: Scalar) -> Thing:
        name = scalar.text.strip()
        known = {thing.id: thing for section in sections for thing in self._inspector.things(section)}
        if name not in known:
            raise fault(scalar.location, f"there is no `{name}` among the {listed(sections)}", suggest(name, known))
        return known[name]

    def _compile(self, entry: Entry, key: str, snippet: Snippet) -> Callable[..., Value]:
        holder = self._inspector.source.stores[entry].of
        parameters: list[tuple[str, Type]] = [("holder", holder)] if holder else []
        if key == "amount" and entry.tile_kind:
            parameters.append(("it", entry.tile_kind.tile_type))
        elif key == "period":
            parameters.append(("it", t.NUMBER))
        formula = partial(self._inspector.formula, snippet, tuple(parameters))
        if key != "sets":
            return formula(_FORMULAS[key])
        formula()  # so that a fault in the formula is reported as itself, and not as a wrong type
        for table in self._inspector.things("tables"):
            with suppress(RulesError):
                return formula(t.list_of(t.set_of(table.id)))
        raise fault(snippet.locate(), "this gives no sets", "Use `best_sets`, or a value that does.")


def has_flag(thing: Thing, key: str) -> bool:
    return thing.entry.node.mapping("display").flag(key)


@lru_cache(maxsize=32)
def hints_of(rules: Rules) -> Hints:
    return Hints(rules)


def check_hints(rules: Rules) -> list[Fault]:
    """A warning for each display hint that the board cannot follow."""
    return hints_of(rules).faults
