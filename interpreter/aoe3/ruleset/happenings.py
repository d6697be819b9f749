"""Phrases such as `ships gained` or `good drawn to goods_offer`, by which a rule hears any change to the position.

A phrase has a space in it, so it can never be the id of a rule. The same phrase names a trigger's event and,
where the change has an amount, the value that says how much.
"""

import re
from dataclasses import dataclass
from typing import Literal

from aoe3.common.translation import translate
from aoe3.language import types as t
from aoe3.language.terms import Parameters
from aoe3.ruleset.entries import Entry

Family = Literal["resource", "figure", "tile"]

PHRASE = re.compile(
    r"(?P<subject>\w+) +(?P<verb>\w+)"
    r"(?: +from +(?P<source>\w+))?(?: +to +(?P<destination>\w+))?(?: +for +(?P<cause>\w+))?"
)
# `acts` is no change, but a value that switches a tile off.
EVENTS: dict[Family, tuple[str, ...]] = {
    "resource": ("gained", "paid", "lost"),
    "figure": ("gained", "lost", "removed", "moved"),
    "tile": ("gained", "lost", "drawn", "moved"),
}
VALUES: dict[Family, tuple[str, ...]] = {
    "resource": ("gained", "paid", "lost"),
    "figure": ("gained", "lost", "removed"),
    "tile": ("drawn", "acts"),
}
VERBS = {verb for table in (EVENTS, VALUES) for verbs in table.values() for verb in verbs}


@dataclass(frozen=True)
class Happening:
    """`subject` is a resource, a kind of figure, a tile or a kind of tile. None stands for any figure.

    `cause` is the thing, or the type of thing, that a resource changes hands `for`.
    """

    family: Family
    subject: Entry | None
    verb: str
    source: Entry | None = None
    destination: Entry | None = None
    cause: Entry | t.Type | None = None

    @property
    def id(self) -> str:
        subject = self.subject.id if self.subject else "figure"
        source = f" from {self.source.id}" if self.source else ""
        destination = f" to {self.destination.id}" if self.destination else ""
        cause = f" for {self.cause.id if isinstance(self.cause, Entry) else self.cause.name}" if self.cause else ""
        return f"{subject} {self.verb}{source}{destination}{cause}"

    @property
    def tile_kind(self) -> Entry | None:
        return self.subject.tile_kind or self.subject if self.subject and self.family == "tile" else None

    @property
    def detail(self) -> int:
        """How much it narrows things down. Of several phrases that fit one change, the widest is heard first."""
        is_one = self.subject is not None and self.subject.section != "tile_kinds"
        return is_one + bool(self.source) + bool(self.destination) + bool(self.cause) + isinstance(self.cause, Entry)

    @property
    def concerns_a_player(self) -> bool:
        if self.family == "tile" and self.verb in ("drawn", "moved"):
            return any(pile and pile.node.text("of") == "player" for pile in (self.source, self.destination))
        return True

    def parameters(self, is_value: bool) -> Parameters:
        player: Parameters = (("player", t.PLAYER),) if self.concerns_a_player else ()
        amount = ("amount", t.NUMBER)
        if self.tile_kind:
            return (*player, amount if is_value and self.verb == "drawn" else ("tile", self.tile_kind.tile_type))
        if self.family == "resource":
            return (*player, amount)
        if is_value:
            return (*player, ("kind", t.KIND), ("place", t.PLACE), amount)
        origin: Parameters = (("origin", t.PLACE),) if self.verb == "moved" else ()
        return (*player, ("figure", t.FIGURE), ("place", t.PLACE), *origin)

    def name(self, language: str) -> str:
        """What the log calls its value: `ships gained`."""
        what = self.subject.plural(language) if self.subject else translate(language, "figures")
        names = {
            "gained": translate(language, "{what} gained", what=what),
            "paid": translate(language, "{what} paid", what=what),
            "lost": translate(language, "{what} lost", what=what),
            "removed": translate(language, "{what} removed", what=what),
            "moved": translate(language, "{what} moved", what=what),
            "drawn": translate(language, "{what} drawn", what=what),
        }
        if self.subject and self.verb == "acts":
            return translate(language, "{what} acts", what=self.subject.name(language))
        if self.cause is None:
            return names[self.verb]
        cause = self.cause.name(language) if isinstance(self.cause, Entry) else self.cause.name
        return translate(language, "{change} for {subject}", change=names[self.verb], subject=cause)
