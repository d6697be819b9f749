"""The kinds of value that a rule can handle."""

from dataclasses import dataclass
from typing import Optional


@dataclass(frozen=True)
class Type:
    name: str
    item: Optional["Type"] = None
    table: str = ""

    def __str__(self) -> str:
        if self.item is not None:
            return "an empty list" if self.item is NOTHING else f"a list of {self.item.plural}"
        if self is TRUTH:
            return "a yes or no"
        return f"{'an' if self.name[0] in 'aeiou' else 'a'} {self.name}{self._of_table}"

    @property
    def plural(self) -> str:
        return _PLURALS.get(self.name, self.name + "s") + self._of_table

    @property
    def _of_table(self) -> str:
        return f" of {self.table}" if self.table else ""

    @property
    def wider(self) -> Optional["Type"]:
        return _WIDER.get(self.name)

    def fits(self, wanted: "Type") -> bool:
        if self == wanted or self is NOTHING:
            return True
        if self.item is not None and wanted.item is not None:
            return self.item.fits(wanted.item)
        return self.wider is not None and self.wider.fits(wanted)


NUMBER = Type("number")
TRUTH = Type("truth")
TEXT = Type("text")
NOTHING = Type("nothing")
PLAYER = Type("player")
FIGURE = Type("figure")
KIND = Type("kind")
PLACE = Type("place")
REGION = Type("region")
SPOT = Type("spot")
BOX = Type("box")
SPACE = Type("space")
GOOD = Type("good")
BUILDING = Type("building")
DISCOVERY = Type("discovery")
AGE = Type("age")
WORD = Type("word")
STANDING = Type("standing")
RULE = Type("rule")

TILES = (GOOD, BUILDING, DISCOVERY)
_WIDER = {"region": PLACE, "spot": PLACE, "box": SPOT, "space": SPOT}
_PLURALS = {"box": "boxes", "discovery": "discoveries", "truth": "truths"}


def list_of(item: Type) -> Type:
    return Type("list", item)


def row_of(table: str) -> Type:
    return Type("row", table=table)


def set_of(table: str) -> Type:
    return Type("set", table=table)


FIGURES = list_of(FIGURE)
PLAYERS = list_of(PLAYER)

_DECLARABLE = (NUMBER, TRUTH, PLAYER, FIGURE, KIND, PLACE, REGION, SPOT, BOX, SPACE, *TILES, AGE, WORD, STANDING)
BY_NAME = {t.name: t for t in _DECLARABLE} | {t.plural: list_of(t) for t in _DECLARABLE}


def common(one: Type, other: Type) -> Type | None:
    """The narrowest type that both fit, if there is one."""
    if one.fits(other):
        return other
    if other.fits(one):
        return one
    if one.item is not None and other.item is not None:
        item = common(one.item, other.item)
        return list_of(item) if item else None
    return common(one.wider, other) if one.wider else None
