"""Changes to a name that another rule's effect makes, such as `placement.player` for the list of its loop.

They are worked into the host's line as it is checked, so play knows nothing of them.
"""

from collections.abc import Iterator
from typing import NamedTuple

from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import Scalar


class LineChange(NamedTuple):
    entry: Entry
    target: Scalar
    formula: Scalar
    is_last: bool


def is_of_a_line(name: str) -> bool:
    return "." in name


class LineChanges:
    """Hands them out as their lines are checked, and so knows which have found none."""

    def __init__(self, entries: list[Entry]) -> None:
        found = (change for entry in sorted(entries, key=lambda entry: entry.layer) for change in _changes_of(entry))
        self._all = sorted(found, key=lambda change: change.is_last)
        self.targets: set[str] = set()

    def to(self, target: str) -> list[LineChange]:
        self.targets.add(target)
        return [each for each in self._all if each.target.text == target]

    def homeless(self) -> list[LineChange]:
        return [each for each in self._all if each.target.text not in self.targets]


def _changes_of(entry: Entry) -> Iterator[LineChange]:
    changes = entry.node.mapping("changes")
    for key in sorted(changes.values):
        long_form = changes.mapping(key)
        if formula := changes.scalar(key) or long_form.scalar("to"):
            for target in long_form.scalars("value") or [Scalar(key, changes.keys[key])]:
                if is_of_a_line(target.text):
                    yield LineChange(entry, target, formula, long_form.flag("last"))
