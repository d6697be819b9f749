"""A formula with its actual value at one moment, which can be taken apart down to the numbers that it read.

Nothing is worked out until it is asked for, and always in a copy of the position, by the closures that play uses.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple, SupportsIndex, TypeVar

from aoe3.common.source import Location
from aoe3.engine.compile.listener_order import Gather, ListenerOrder
from aoe3.engine.compile.secrecy import PLUGIN, Source
from aoe3.engine.compile.variant_causes import rewritten_number
from aoe3.engine.runtime.cells import ACTING, WORK, Cells, Frame, Trouble
from aoe3.engine.runtime.things import Holding, Thing, Value
from aoe3.engine.state.position import Position
from aoe3.engine.state.rules import Rules
from aoe3.language import terms
from aoe3.language.signatures import BUILT_INS
from aoe3.language.terms import Term
from aoe3.ruleset.checked_rules import Listener, Routine

T = TypeVar("T")
# Whether those who ask may see a hidden pile or marker in a position.
Shows = Callable[[Position, Holding], bool]


class Concealed(Exception):
    """The answer rests on something that those who ask may not see, or that play never worked out."""


def uses_chance(term: Term) -> bool:
    return any(isinstance(each, terms.BuiltInCall) and BUILT_INS[each.name].uses_chance for each in term.walk())


class Audience(NamedTuple):
    """For whom a listener applies at one moment, each as its `owner` and `this`, and for whom it is switched off."""

    applies: list[tuple[Thing | None, Thing | None]]
    switched_off: list[tuple[Thing | None, Thing | None]]


class _WatchedCells(list[Any]):
    """Cells that note which of them are read."""

    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        self.read: dict[object, None] = {}

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        if not isinstance(index, slice):
            self.read[index] = None
        return super().__getitem__(index)


class Reader:
    """Works out formulas for one question. Without `shows`, nothing is concealed."""

    def __init__(self, rules: Rules, shows: Shows | None) -> None:
        self.rules, self.shows = rules, shows
        self.program = program = rules._program
        self.lower = cache(program.formulas.or_blank)
        self.holdings = {holding.slot: holding for holding in program.components.holdings.values()}
        values = program.checked.values.values()
        self.switches = [value for value in values if value.happening and value.happening.verb == "acts"]
        switching = (each.term for value in self.switches for each in value.all_listeners if each.term)
        self._switch_secrets = frozenset[Source]().union(*map(program.secrecy.sources, switching))
        self._unswitched = ListenerOrder(
            replace(program.checked, values={}), program.components, program.values.work_out
        )
        self._gatherers = cache(self._make_gatherers)

    def guarded(self, cells: Cells, secrets: Iterable[Source], work: Callable[[Cells], T]) -> T:
        """The result of some work on a copy of the cells, unless it has read one of the secrets that is not shown."""
        secrets = {*secrets, *self._switch_secrets} if self.shows else set()
        if PLUGIN in secrets:
            raise Concealed
        c = _WatchedCells(cells) if secrets else cells[:]
        c[WORK], c[ACTING] = 0, None
        try:
            result = work(c)
        except Trouble:
            raise Concealed from None
        if self.shows and isinstance(c, _WatchedCells):
            things = {self.program.components.stores[each] for each in secrets if isinstance(each, terms.Store)}
            read = (self.holdings[slot] for slot in self.holdings.keys() & c.read.keys())
            if not all(self.shows(Position(self.rules, cells), each) for each in read if each.thing in things):
                raise Concealed
        return result

    def audience(self, routine: Routine, listener: Listener, cells: Cells, frame: Frame) -> Audience:
        on, all_ = self._gatherers(routine, listener)
        applies, would = self.guarded(
            cells, self.program.secrecy.acting_piles, lambda c: (on(c, frame), all_(c, frame))
        )
        return Audience([each[1:] for each in applies], [each[1:] for each in would if each not in applies])

    def in_order(
        self, routine: Routine, listeners: Sequence[Listener], cells: Cells, frame: Frame
    ) -> list[tuple[Listener, Thing | None, Thing | None]]:
        gather = self.program.values.order.gatherer(routine, [(each, each) for each in listeners])
        return self.guarded(cells, self.program.secrecy.acting_piles, lambda c: gather(c, frame))

    def _make_gatherers(self, routine: Routine, listener: Listener) -> tuple[Gather[None], Gather[None]]:
        lowered = [(listener, None)]
        return self.program.values.order.gatherer(routine, lowered), self._unswitched.gatherer(routine, lowered)

    def working(self, value: Routine, arguments: Sequence[Value], cells: Cells) -> "Working":
        return Working(self, value, tuple(arguments), cells)


@dataclass(eq=False)
class Reading:
    """`made_by` finds the formula of the `let` that filled a variable."""

    _reader: Reader
    term: Term
    _cells: Cells
    _frame: Frame
    _made_by: Callable[["Reading"], "Reading | None"] | None = None

    @cached_property
    def _outcome(self) -> tuple[Value, Cells]:
        compute, secrets = self._reader.lower(self.term), self._reader.program.secrecy.sources(self.term)
        return self._reader.guarded(self._cells, secrets, lambda c: (compute(c, self._frame[:]), c[:]))

    @property
    def value(self) -> Value:
        """Raises `Concealed`, as does all else here that needs a value."""
        return self._outcome[0]

    def part(self, term: Term) -> "Reading":
        """A formula inside this one. It sees the dice that those before it have rolled."""
        cells = self._cells
        for earlier in self.term.terms():
            if earlier is term:
                break
            if uses_chance(earlier):
                cells = replace(self, term=earlier, _cells=cells)._outcome[1]
        return replace(self, term=term, _cells=cells)

    @property
    def length(self) -> int:
        """How many items a list has, which is no secret even for a face-down pile."""
        if terms.is_pile(self.term) and (pile := self.holding):
            return len(self._cells[pile.slot])
        return len(self.value)

    def items(self) -> list[tuple[Value, "Reading"]]:
        """For a `where`, a `for` or a `ranked by`: each item, with what is worked out for it."""
        loop = self.term
        assert isinstance(loop, terms.Loop)
        if uses_chance(loop.body):
            raise Concealed  # play may have stopped early, and the later dice are still to come
        return [(item, self.given(loop.body, {loop.slot: item})) for item in self.part(loop.source).value]

    def given(self, term: Term, variables: dict[int, Value]) -> "Reading":
        frame = self._frame[:]
        for slot, value in variables.items():
            frame[slot] = value
        return replace(self, term=term, _frame=frame)

    def origin(self) -> "Reading":
        """For a variable, the formula that gave it its value, if that is known. Otherwise this very reading."""
        found = self._made_by(self) if self._made_by and isinstance(self.term, terms.Local) else None
        return found.origin() if found else self

    @cached_property
    def working(self) -> "Working":
        """For the call of a named value."""
        call = self.term
        assert isinstance(call, terms.ValueCall)
        arguments = [self.part(each).value for each in call.args]
        return self._reader.working(self._reader.program.checked.values[call.name], arguments, self._cells)

    @property
    def holding(self) -> Holding | None:
        """For a resource, marker or pile: which one it is. The turn order is none."""
        term, components = self.term, self._reader.program.components
        if not isinstance(term, terms.Stored) or term.store not in components.stores:
            return None
        return components.holding(components.stores[term.store], self.part(term.holder).value if term.holder else None)

    def holdings_read(self) -> list[Holding]:
        """The resources, markers and piles that lie open and went into the value."""
        _ = self.value
        c = _WatchedCells(self._cells)
        c[WORK] = 0
        self._reader.lower(self.term)(c, self._frame[:])
        found = (self._reader.holdings.get(slot) for slot in c.read if isinstance(slot, int))
        return [holding for holding in found if holding and not holding.hidden]

    @property
    def rewritten_at(self) -> Location | None:
        """For a named number, the line of the variant or setting that has changed it."""
        holder = self.part(self.term.subject).value.entry if isinstance(self.term, terms.NumberOf) else None
        return rewritten_number(self._reader.program.checked.layers, self.term, holder)

    def parts(self) -> Iterator["Reading"]:
        """The formulas directly inside this one that play has worked out."""
        match self.term:
            case terms.Loop():
                yield self.part(self.term.source)
                yield from (body for _, body in self.items())
            case terms.Either():
                yield (test := self.part(self.term.test))
                yield self.part(self.term.then if test.value else self.term.otherwise)
            case terms.Logic(word=word):
                for operand in map(self.part, self.term.operands):
                    yield operand
                    if bool(operand.value) == (word == "or"):
                        return
            case terms.WhileActing():
                return
            case _:
                yield from map(self.part, self.term.terms())


class Amendment(NamedTuple):
    """One change to a value: whose it is, its formula, and the result before it."""

    listener: Listener
    owner: Thing | None
    reading: Reading
    old: Value


@dataclass(eq=False)
class Working:
    """How a named value came out for some arguments: its own formula, and then each change in turn."""

    _reader: Reader
    routine: Routine
    arguments: tuple[Value, ...]
    _cells: Cells

    @property
    def _frame(self) -> Frame:
        return [*self.arguments, *[None] * self.routine.size]

    @cached_property
    def start(self) -> Reading:
        assert self.routine.formula
        return Reading(self._reader, self.routine.formula.term, self._cells, self._frame)

    @cached_property
    def amendments(self) -> list[Amendment]:
        found, result, slot = [], self.start.value, len(self.arguments)
        for is_last in (False, True):
            listeners = [each for each in self.routine.all_listeners if each.is_last == is_last]
            for listener, owner, this in self._reader.in_order(self.routine, listeners, self._cells, self._frame):
                assert listener.term
                reading = self.start.given(listener.term, {slot: owner, slot + 1: result, slot + 2: this})
                found.append(Amendment(listener, owner, reading, result))
                result = reading.value
        return found

    @property
    def before_plugins(self) -> Value:
        return self.amendments[-1].reading.value if self.amendments else self.start.value

    def audience(self, listener: Listener) -> Audience:
        return self._reader.audience(self.routine, listener, self._cells, self._frame)
