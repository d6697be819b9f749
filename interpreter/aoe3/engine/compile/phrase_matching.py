"""Tells which phrases, such as `colonist lost during fight`, fit a change to the position."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from aoe3.engine.runtime.cells import RUNNING, Cells
from aoe3.engine.runtime.things import Pile, Thing, Value
from aoe3.language import types as t
from aoe3.language.types import Type
from aoe3.ruleset.checked_rules import Routine
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.happenings import Family, Happening


class Watcher(NamedTuple):
    happening: Happening
    routine: Routine

    def is_listening(self, c: Cells) -> bool:
        during = self.happening.during
        return during is None or any(entry is during.entry for entry, _ in c[RUNNING])

    def fits(self, thing: Thing | None, source: Pile | None = None, destination: Pile | None = None) -> bool:
        """`thing` is a resource, a kind of figure or a tile. None is a tile that has not been drawn yet."""
        wanted = self.happening
        if thing and wanted.subject not in (None, thing.entry, thing.entry.tile_kind):
            return False
        if source is None or destination is None:
            return True
        if source.thing.entry.tile_kind is not wanted.tile_kind:
            return False
        return wanted.source in (None, source.thing.entry) and wanted.destination in (None, destination.thing.entry)

    def is_for(self, cause: Value) -> bool:
        """`cause` is what a line names after `for`, if anything."""
        wanted = self.happening.cause
        if wanted is None or not isinstance(cause, Thing):
            return wanted is None
        return cause.type.fits(wanted) if isinstance(wanted, Type) else cause.entry is wanted

    def player(self, source: Pile, destination: Pile) -> list[Thing | None]:
        """The first argument, if the phrase names a player's pile."""
        named = ((self.happening.destination, destination), (self.happening.source, source))
        return [pile.holder for entry, pile in named if entry and player_of(pile)][:1]


def by_verb(routines: dict[str, Routine], timing: str) -> dict[tuple[Family, str], list[Watcher]]:
    """The widest phrase comes first."""
    watchers = [
        Watcher(each.happening, each) for each in routines.values() if each.happening and timing in each.listeners
    ]
    found: dict[tuple[Family, str], list[Watcher]] = {}
    for each in sorted(watchers, key=lambda each: (each.happening.detail, each.happening.id)):
        found.setdefault((each.happening.family, each.happening.verb), []).append(each)
    return found


def any_fits(
    watchers: dict[tuple[Family, str], list[Watcher]],
    family: Family,
    verbs: tuple[str, ...],
    subject: Entry | Type | None,
) -> bool:
    happenings = (each.happening for verb in verbs for each in watchers.get((family, verb), ()))
    return any(subject in (None, each.subject, each.tile_kind and each.tile_kind.tile_type) for each in happenings)


def player_of(pile: Pile) -> Thing | None:
    return pile.holder if pile.holder and pile.holder.type is t.PLAYER else None


def with_borrowed(c: Cells, phrase: Routine, args: list[Any]) -> list[Any]:
    """A phrase's own arguments, and then those of the rule that it is heard during."""
    happening = phrase.happening
    if happening is None or happening.during is None:
        return [*args]
    taken = next(taken for entry, taken in c[RUNNING] if entry is happening.during.entry)
    return [*args, *(taken[index] for index in happening.borrowed(phrase.signature.kind == "value"))]


def fitting(c: Cells, watchers: Iterable[Watcher], thing: Thing, cause: Value = None) -> list[Routine]:
    return [each.routine for each in watchers if each.fits(thing) and each.is_for(cause) and each.is_listening(c)]
