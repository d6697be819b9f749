"""Finds the trigger that acts `instead of` a figure's loss."""

from typing import NamedTuple

from aoe3.engine.compile.listener_order import ListenerOrder
from aoe3.engine.compile.phrase_matching import by_verb, with_borrowed
from aoe3.engine.runtime.cells import REPLACING, Cells
from aoe3.engine.runtime.machine import Machine
from aoe3.engine.runtime.places import Figure, Place
from aoe3.engine.runtime.things import Thing
from aoe3.language import types as t
from aoe3.ruleset.checked_rules import CheckedRules, Listener, Routine


class Replacement(NamedTuple):
    """A trigger that begins at the instruction `first`. Of several that apply, that of the highest `rank` acts."""

    rank: tuple[int, ...]
    first: int
    routine: Routine
    trigger: Listener


class Acting(NamedTuple):
    """A replacement for one owner, and for one copy if it is a tile's."""

    first: int
    owner: Thing | None
    this: object


class Losses:
    def __init__(self, checked: CheckedRules, machine: Machine, order: ListenerOrder) -> None:
        self.replacements: list[Replacement] = []
        self._phrases = []
        for phrase in by_verb(checked.routines, "instead").get(("figure", "lost"), ()):
            own = []
            for trigger in phrase.routine.listeners["instead"]:
                entry = trigger.entry
                rank = (trigger.is_last, phrase.happening.detail, entry.layer, checked.entries.index(entry))
                own.append(Replacement(rank, machine.reserve(), phrase.routine, trigger))
            self.replacements += own
            self._phrases.append((phrase, order.gatherer(phrase.routine, [(each.trigger, each) for each in own])))

    def replacement(self, c: Cells, figure: Figure) -> tuple[Acting, list[object]] | None:
        """The trigger that acts, and its frame's variables. None replaces a loss that it has caused itself."""
        found = []
        for phrase, gather in self._phrases if "lost" in removal_verbs(figure.place) else ():
            if phrase.fits(figure.kind) and phrase.is_listening(c):
                args = with_borrowed(c, phrase.routine, [figure.owner, figure, figure.place])
                at_work = [*c[REPLACING]]
                for each, owner, this in reversed(gather(c, args)):
                    if (acting := Acting(each.first, owner, this)) in at_work:
                        at_work.remove(acting)  # another copy of the tile may still act
                    else:
                        values = [*args, owner, None, this]
                        found.append((each.rank, acting, values + [None] * (each.routine.size - len(values))))
                        break
        return max(found, key=lambda each: each[0])[1:] if found else None


def removal_verbs(place: Place) -> tuple[str, ...]:
    """A figure that leaves a box has done its work, and is not lost."""
    return ("removed",) if place.box.type is t.BOX else ("removed", "lost")
