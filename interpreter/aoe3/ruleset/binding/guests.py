"""What one entry adds to another's choice, box or action: a condition `at` it, or an action `offered_at` it."""

from collections.abc import Iterator
from typing import NamedTuple

from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import Scalar


class Guest(NamedTuple):
    """`condition` is the id of the entry's condition, and empty for an action. `target` is where it says it goes."""

    entry: Entry
    condition: str
    target: Scalar


class Guests:
    """Hands them out as their hosts are checked, and so knows which have found none."""

    def __init__(self, entries: list[Entry]) -> None:
        self._all = [guest for entry in sorted(entries, key=lambda entry: entry.layer) for guest in _guests_of(entry)]
        self._placed: set[Guest] = set()
        self.hosts_of_conditions: set[str] = set()
        self.hosts_of_actions: set[str] = set()

    def conditions_at(self, *names: str) -> list[Guest]:
        self.hosts_of_conditions.update(names)
        return self._at(names, are_conditions=True)

    def actions_at(self, *names: str) -> list[Guest]:
        self.hosts_of_actions.update(names)
        return self._at(names, are_conditions=False)

    def homeless(self) -> list[Guest]:
        return [guest for guest in self._all if guest not in self._placed]

    def _at(self, names: tuple[str, ...], are_conditions: bool) -> list[Guest]:
        found = [each for each in self._all if each.target.text in names and bool(each.condition) == are_conditions]
        self._placed.update(found)
        return found


def _guests_of(entry: Entry) -> Iterator[Guest]:
    conditions = entry.node.mapping("conditions")
    for key in sorted(conditions.values):
        yield from (Guest(entry, key, target) for target in conditions.mapping(key).scalars("at"))
    yield from (Guest(entry, "", target) for target in entry.node.scalars("offered_at"))
