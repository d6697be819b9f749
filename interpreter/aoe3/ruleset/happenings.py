"""Phrases such as `ships gained` or `good drawn to goods_offer`, by which a rule hears any change to the position.

A phrase has a space in it, so it can never be the id of a rule. The same phrase names a trigger's event and,
where the change has an amount, the value that says how much.
"""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from aoe3.common.translation import translate
from aoe3.language import types as t
from aoe3.language.terms import Parameters
from aoe3.ruleset.entries import Entry

Family = Literal["resource", "figure", "tile"]

PHRASE = re.compile(
    r"(?P<subject>\w+) +(?P<verb>\w+)"
    r"(?: +from +(?P<source>\w+))?(?: +to +(?P<destination>\w+))?(?: +for +(?P<cause>\w+))?"
    r"(?: +during +(?P<during>\w+))?"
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
# An event about a figure takes it after the player.
FIGURE_SLOT = 1


class During(NamedTuple):
    """The rule that must be running for a phrase to be heard, and what it takes."""

    entry: Entry
    parameters: Parameters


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
    during: During | None = None

    @property
    def id(self) -> str:
        subject = self.subject.id if self.subject else "figure"
        source = f" from {self.source.id}" if self.source else ""
        destination = f" to {self.destination.id}" if self.destination else ""
        cause = f" for {self.cause.id if isinstance(self.cause, Entry) else self.cause.name}" if self.cause else ""
        during = f" during {self.during.entry.id}" if self.during else ""
        return f"{subject} {self.verb}{source}{destination}{cause}{during}"

    @property
    def can_be_replaced(self) -> bool:
        """Whether a trigger can act `instead of` it. Any other change can be undone once it is heard."""
        return (self.family, self.verb) == ("figure", "lost")

    @property
    def tile_kind(self) -> Entry | None:
        return self.subject.tile_kind or self.subject if self.subject and self.family == "tile" else None

    @property
    def detail(self) -> int:
        """How much it narrows things down. Of several phrases that fit one change, the widest is heard first."""
        is_one = self.subject is not None and self.subject.section != "tile_kinds"
        parts = (self.source, self.destination, self.cause, self.during)
        return is_one + sum(map(bool, parts)) + isinstance(self.cause, Entry)

    @property
    def concerns_a_player(self) -> bool:
        if self.family == "tile" and self.verb in ("drawn", "moved"):
            return any(pile and pile.node.text("of") == "player" for pile in (self.source, self.destination))
        return True

    def parameters(self, is_value: bool) -> Parameters:
        taken = self.during.parameters if self.during else ()
        return (*self.own_parameters(is_value), *(taken[index] for index in self.borrowed(is_value)))

    def borrowed(self, is_value: bool) -> list[int]:
        """The places of those arguments of the running rule that the phrase has no name of its own for.

        Figures are left out, as the rule may have moved them since it began.
        """
        own = {"owner", "value", *dict(self.own_parameters(is_value))}
        taken = enumerate(self.during.parameters if self.during else ())
        return [index for index, (name, type_) in taken if name not in own and type_ not in (t.FIGURE, t.FIGURES)]

    def own_parameters(self, is_value: bool) -> Parameters:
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
        name = names[self.verb]
        if self.cause:
            cause = self.cause.name(language) if isinstance(self.cause, Entry) else self.cause.name
            name = translate(language, "{change} for {subject}", change=name, subject=cause)
        if self.during:
            name = translate(language, "{change} during {rule}", change=name, rule=self.during.entry.name(language))
        return name
