"""When a rule of the base game fails under a variant, finds the variant's line to lead the message with.

It all happens after the fault, from the call stack, the journal and the checked rules, so play pays nothing.
"""

from collections.abc import Iterator
from typing import Any

from aoe3.common.faults import RulesError, excerpt, fault
from aoe3.common.source import Location
from aoe3.engine.compile.contributions import Code, Contribution, Trace
from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import CALLER, CHOICES, JOURNAL, RETURN_TO, Cells, Frame, Trouble
from aoe3.engine.runtime.machine import ReturnPoint, as_error
from aoe3.engine.runtime.places import Figure
from aoe3.engine.runtime.things import Site, Thing
from aoe3.engine.runtime.wording import say
from aoe3.language import statements as s
from aoe3.language.terms import Store, Stored
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.edits import edits_of
from aoe3.ruleset.entries import Entry

_OTHERS_SHOWN = 2
# After this many choices, the likeliest cause of any fault is that the game does not end.
_ENDLESS_GAME = 5_000
JournalEntry = tuple[Any, ...]


class Blame:
    def __init__(self, checked: CheckedRules) -> None:
        self._checked = checked
        self._code = Code(checked)

    def error(self, trouble: Trouble, site: Site | None, c: Cells, v: Frame | None) -> RulesError:
        """`site` is the line that was running, and `v` its frame. The fault itself may lie in a value that it uses."""
        at = trouble.location or (site.location if site else None)
        if at is None or self._code.is_users(at) or not (self._checked.layers.later or self._checked.plugins):
            return as_error(trouble, site)
        found: dict[tuple[str, int], Contribution] = {}
        for each in self._contributions(at, site, c, v):
            found.setdefault((each.location.file.name, each.location.line), each)
        if not found:
            return as_error(trouble, site)
        first, *others = found.values()
        lines = [f"{first.part} Then this rule of the base game fails, at {at}:", *excerpt(at, indent=2)]
        lines += [f"See also {other.location}. {other.part}" for other in others[:_OTHERS_SHOWN]]
        return fault(first.location, trouble.message, "\n".join([*lines, trouble.hint]))

    def _contributions(self, at: Location, site: Site | None, c: Cells, v: Frame | None) -> list[Contribution]:
        """The likeliest cause first."""
        is_users = self._code.is_users
        stack = [*([site] if site else []), *_callers(v)]
        this_move, earlier = _since_last_move(c)
        changes = [entry for entry in this_move if entry[1] == journal.CHANGE]
        trace = Trace(self._code, _at_hand(v), {entry[2].location for entry in changes})
        read = trace.back_from([at, *(each.location for each in stack[:1])])
        passed_in = trace.back_from(each.location for each in stack[1:])
        changes = [entry for entry in changes if entry[3].id in trace.values and is_users(entry[2].location)]
        stores = set(trace.stores)
        changed_lines = {each.location for each in self._checked.changed_lines}
        found = [
            *(self._endless(trace) if c[CHOICES] > _ENDLESS_GAME else ()),
            *(each for each in read if each.location in changed_lines),
            *(_changed(entry) for entry in changes if _turned_negative(*entry[4:6])),
            *(Contribution(each.location, "This line calls on it.") for each in stack if is_users(each.location)),
            *map(_changed, changes),
            *self._writers(this_move, stores),
            *read,
            *passed_in,
            *self._edits({each.rule.key for each in stack if each.rule}),
            *self._writers(earlier, stores),
        ]
        # Failing that, a base rule may have left the position wrong because of what it read.
        sites = dict.fromkeys(entry[2] for entry in (*this_move, *earlier) if isinstance(entry[2], Site))
        return (
            found
            or trace.back_from(each.location for each in sites if self._written(each) & stores)
            or [Contribution(each.location, "This line acted before.") for each in sites if is_users(each.location)]
            or list(self._edits(None))
        )

    def _endless(self, trace: Trace) -> list[Contribution]:
        endings = self._code.endings
        tests = [formula.location for each in endings if (formula := self._checked.formulas.get((each, "only_if")))]
        found = [*self._edits({each.key for each in endings} or None), *trace.back_from(tests)]
        return [each._replace(part=f"{each.part} The game does not seem to end.") for each in found]

    def _writers(self, entries: list[JournalEntry], stores: set[Store]) -> Iterator[Contribution]:
        for entry in entries:
            site = entry[2]
            if isinstance(site, Site) and self._code.is_users(site.location):
                for name in sorted(store.id for store in self._written(site) & stores):
                    yield Contribution(site.location, f"This line changed `{name}` before.")

    def _written(self, site: Site) -> set[Store]:
        line = self._code.lines.get(site.location)
        match line.statement if line else None:
            case s.Transfer(resource=store) | s.Assign(target=Stored(store=store)):
                return {store}
            case s.MoveTiles(source=source, destination=to) | s.DrawTiles(source=source, destination=to):
                return {source.store, to.store}
        return set()

    def _edits(self, keys: set[str] | None) -> Iterator[Contribution]:
        """What later layers do to these entries, or else to anything. Those that overrule the base game come first."""
        for edit in sorted(edits_of(self._checked.layers), key=lambda edit: edit.verb == "adds"):
            path = ".".join(edit.path)
            if keys is None or any(f"{path}.".startswith(f"{key}.") for key in keys):
                yield Contribution(edit.location, f"This {edit.verb} `{path}`.")


def _frames(v: Frame | None) -> Iterator[Frame]:
    while v is not None:
        yield v
        v = v[CALLER]


def _callers(v: Frame | None) -> list[Site]:
    return [frame[RETURN_TO].site for frame in _frames(v) if isinstance(frame[RETURN_TO], ReturnPoint)]


def _at_hand(v: Frame | None) -> set[Entry]:
    """The things in the variables of the running rules, with the kinds of figures and the ages of tiles."""
    values = [value for frame in _frames(v) for value in frame[:CALLER]]
    things = [value.kind if isinstance(value, Figure) else getattr(value, "row", value) for value in values]
    things += [getattr(thing, "age", None) for thing in things]
    return {thing.entry for thing in things if isinstance(thing, Thing)}


def _since_last_move(c: Cells) -> tuple[list[JournalEntry], list[JournalEntry]]:
    """The journal, newest first: the entries since the last move, and the rest."""
    entries, entry = [], c[JOURNAL]
    while entry is not None:
        entries.append(entry)
        entry = entry[0]
    last = next((index for index, entry in enumerate(entries) if entry[1] == journal.MOVE), len(entries))
    return entries[:last], entries[last:]


def _turned_negative(old: object, new: object) -> bool:
    return isinstance(old, int) and isinstance(new, int) and new < 0 <= old


def _changed(entry: JournalEntry) -> Contribution:
    site, value, old, new = entry[2:6]
    change = f"from {say(old) or 'nothing'} to {say(new) or 'nothing'}"
    return Contribution(site.location, f"This change took `{value.id}` {change}.")
