"""The kinds of value that a rule can handle."""

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True, eq=False)
class Type:
    """Each type exists once, so comparing two is quick. Make one only with the functions below."""

    name: str
    item: "Type | None" = None
    table: str = ""
    ranks: "Type | None" = None  # what a standing is of, unless that is a player
    is_tile: bool = False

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
        whole = self.ranks.plural if self.ranks else self.table
        return f" of {whole}" if whole else ""

    @property
    def wider(self) -> "Type | None":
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
GOOD = Type("good", is_tile=True)
BUILDING = Type("building", is_tile=True)
DISCOVERY = Type("discovery", is_tile=True)
AGE = Type("age")
WORD = Type("word")
STANDING = Type("standing")
RULE = Type("rule")
BLANK = Type("blank")  # what a marker holds while it holds no player, region or the like

_WIDER = {"region": PLACE, "spot": PLACE, "box": SPOT, "space": SPOT}
_PLURALS = {"box": "boxes", "discovery": "discoveries", "truth": "truths"}


@cache
def list_of(item: Type) -> Type:
    return Type("list", item)


@cache
def row_of(table: str) -> Type:
    return Type("row", table=table)


@cache
def set_of(table: str) -> Type:
    return Type("set", table=table)


@cache
def tile_of(kind: str) -> Type:
    return Type(kind, is_tile=True)


@cache
def standing_of(ranked: Type) -> Type:
    return STANDING if ranked is PLAYER else Type("standing", ranks=ranked)


FIGURES = list_of(FIGURE)
PLAYERS = list_of(PLAYER)


def by_name(*types: Type) -> dict[str, Type]:
    """The words that `takes` knows for these types and for lists of them."""
    return {t.name: t for t in types} | {t.plural: list_of(t) for t in types}


BY_NAME = by_name(NUMBER, TRUTH, PLAYER, FIGURE, KIND, PLACE, REGION, SPOT, BOX, SPACE)
BY_NAME |= by_name(GOOD, BUILDING, DISCOVERY, AGE, WORD, STANDING)
# No kind of tile may go by one of these.
TAKEN_NAMES = {*BY_NAME, "text", "nothing", "rule", "blank", "list", "row", "set"}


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
