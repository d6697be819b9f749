"""Changes to a name that another rule's effect makes, such as `placement.player` for the list of its loop.

They are worked into the host's line as it is checked, so play knows nothing of them.
"""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import count
from typing import NamedTuple

from aoe3.common.faults import fault
from aoe3.language import types as t
from aoe3.language.expression_checker import ExpressionChecker
from aoe3.language.scope import Scope
from aoe3.language.signatures import BUILT_INS
from aoe3.language.terms import BuiltInCall, Each, ListOf, Term
from aoe3.ruleset.binding.glossary import own_names
from aoe3.ruleset.checked_rules import ChangedLine, CheckedRules
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import Mapping, Scalar


class Change(NamedTuple):
    """One that an entry has under `changes`, in the short form or the long."""

    entry: Entry
    key: str
    target: Scalar
    formula: Scalar
    long_form: Mapping


def changes_of(entry: Entry) -> Iterator[Change]:
    changes = entry.node.mapping("changes")
    for key in sorted(changes.values):
        long_form = changes.mapping(key)
        if formula := changes.scalar(key) or long_form.scalar("to"):
            for target in long_form.scalars("value") or [Scalar(key, changes.keys[key])]:
                yield Change(entry, key, target, formula, long_form)


class LineChanges:
    """Hands them out as their lines are checked, and so knows which have found none."""

    def __init__(self, rules: CheckedRules) -> None:
        self._rules = rules
        self.targets: set[str] = set()

    @cached_property
    def _all(self) -> list[Change]:
        """Ask only once the changed numbers have their values, as those have a dot in their names too."""
        entries = sorted(self._rules.entries, key=lambda entry: entry.layer)
        changes = (change for entry in entries for change in changes_of(entry))
        of_lines = (each for each in changes if is_of_a_line(self._rules, each))
        return sorted(of_lines, key=lambda change: change.long_form.flag("last"))

    def to(self, host: Entry, name: str, term: Term) -> list[Change]:
        """Those to one line. A test has no name, so it goes by its keyword: `if`, and then `if_2` and so on.

        Only one effect's tests are counted, or else a variant that adds a trigger would shift their numbers.
        """
        made = self._rules.names_made
        if name in ("if", "while"):
            if not (effect := _main_effect(host)) or not term.span or term.span.snippet is not effect.snippet:
                return []
            names = (name if number == 1 else f"{name}_{number}" for number in count(1))
            name = next(each for each in names if made.get((host, each), term).span == term.span)
        made.setdefault((host, name), term)
        self.targets.add(target := f"{host.id}.{name}")
        return [each for each in self._all if each.target.text == target]

    def homeless(self) -> list[Change]:
        return [each for each in self._all if each.target.text not in self.targets]

    def work_in(self, change: Change, host: Entry, so_far: Term, scope: Scope, chooser: Term | None) -> Term:
        """The formula of a line, after one more change."""
        rules, entry = self._rules, change.entry
        if entry.is_tile:
            hint = "Write it in an entry under `rules`, and ask there who has the tile: `acts_for(TILE, player)`."
            raise fault(change.target.location, "a tile cannot change a line of another rule", hint)
        if "whose" in change.long_form:
            hint = "Delete `whose`, and test for the case in the formula."
            raise fault(change.long_form.keys["whose"], "a change to a line holds whenever the line runs", hint)
        with scope.visited(own_names(entry), {"value": so_far} | ({"chooser": chooser} if chooser else {})):
            # What is left to chance is worked out once, into a variable, however often the change names it.
            slot = scope.bind("value", so_far.type) if _uses_chance(so_far) else None
            on_name = partial(rules.index.add, entry, "code")
            checker = ExpressionChecker(rules.glossary, scope, change.formula.snippet, on_name)
            checker.allows_chance = chooser is None
            term = checker.formula(so_far.type).widened(so_far.type)
        rules.index.checked.add(change.formula)
        name = change.target.text.partition(".")[2]
        rules.changed_lines.append(ChangedLine(entry, host, name, change.formula.snippet.locate()))
        if slot is None:
            return term
        alone = t.list_of(so_far.type)
        return BuiltInCall(so_far.type, "first", (Each(alone, ListOf(alone, (so_far,)), term, slot),))


def is_of_a_line(rules: CheckedRules, change: Change) -> bool:
    return "." in change.target.text and change.target.text not in rules.values


def _main_effect(entry: Entry) -> Scalar | None:
    """Its own, or else that of its only trigger."""
    node, triggers = entry.node, entry.node.mapping("when")
    only = [triggers.scalar(key) or triggers.mapping(key).scalar("do") for key in triggers.values]
    return node.scalar("resolve") or node.scalar("do") or (only[0] if len(only) == 1 else None)


def _uses_chance(term: Term) -> bool:
    return any(isinstance(part, BuiltInCall) and BUILT_INS[part.name].uses_chance for part in term.walk())
