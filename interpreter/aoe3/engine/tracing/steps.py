"""The steps that the rules took, each with the position and the variables as it found them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from aoe3.common.source import Location
from aoe3.engine.compile.phrase_matching import with_borrowed
from aoe3.engine.compile.secrecy import PLUGIN
from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import DEPTH, Cells, Frame
from aoe3.engine.runtime.choices import Answer, Choice, Refusal
from aoe3.engine.runtime.option_words import OptionWords
from aoe3.engine.runtime.things import Site, Thing, Value
from aoe3.engine.state.open_choice import ChoicePoint
from aoe3.engine.state.position import Position
from aoe3.engine.tracing.readings import Audience, Concealed, Reader, Reading, Working
from aoe3.language import statements as s
from aoe3.language.terms import Local, Term
from aoe3.ruleset.checked_rules import Listener, Routine
from aoe3.ruleset.entries import Entry


class Line(NamedTuple):
    """A statement, the routine or the trigger of it that it stands in, and the statements around it, inmost first."""

    statement: s.Statement
    routine: Routine
    trigger: Listener | None
    within: tuple[s.Statement, ...]


@dataclass(eq=False)
class Step(ABC):
    _reader: Reader
    _cells: Cells
    _frame: Frame
    previous: "Step | None" = field(repr=False)
    journal_after: journal.Entry = field(default=None, init=False, repr=False)

    @property
    def position(self) -> Position:
        return Position(self._reader.rules, self._cells)

    @property
    def round(self) -> int:
        return self.position.round

    @property
    def stage(self) -> Thing | None:
        return self.position.stage

    @property
    @abstractmethod
    def rule(self) -> Entry:
        """The entry that is at work."""

    @property
    def location(self) -> Location:
        return self.rule.location

    @property
    def depth(self) -> int:
        """How many rules are running, one within another."""
        return int(self._frame[DEPTH])

    def variable(self, slot: int) -> Value:
        return self._frame[slot]

    def switches(self, tile: Thing, owner: Thing | None) -> list[Working]:
        """How it was worked out whether a tile is switched off."""
        arguments = (owner or self.position.turn_order[0], tile)
        return [
            self._reader.working(value, arguments, self._cells)
            for value in self._reader.switches
            if value.happening and value.happening.subject in (tile.entry, tile.entry.tile_kind)
        ]


@dataclass(eq=False)
class StageStep(Step):
    """The `only_if` of a box or phase is tested."""

    next_stage: Thing

    @property
    def stage(self) -> Thing:
        return self.next_stage

    @property
    def rule(self) -> Entry:
        return self.next_stage.entry

    @cached_property
    def test(self) -> Reading:
        formula = self._reader.program.checked.formulas[self.stage.entry, "only_if"]
        return Reading(self._reader, formula.term, self._cells, [None] * formula.size)


@dataclass(eq=False)
class RoutineStep(Step):
    """A box, phase, table, procedure, event or free action begins."""

    routine: Routine

    @property
    def rule(self) -> Entry:
        return self.routine.entry

    @property
    def takes_hidden_tile(self) -> bool:
        return self.routine.entry.section == "actions" and (
            self.routine.entry.id in self._reader.program.secrecy.hidden_actions
        )


@dataclass(eq=False)
class TriggerStep(Step):
    """It is settled which of a routine's triggers apply. `timing` is `on`, `before`, `instead` or `after`.

    For a loss, which several triggers may replace in turn, `acting` is the one whose turn it is.
    """

    routine: Routine
    timing: str
    acting: Listener | None = None

    @property
    def rule(self) -> Entry:
        return self.routine.entry

    @property
    def triggers(self) -> list[Listener]:
        return self.routine.listeners[self.timing]

    def audience(self, trigger: Listener) -> Audience:
        return self._reader.audience(self.routine, trigger, self._cells, self._frame)

    def in_order(self) -> list[Listener]:
        return [each[0] for each in self._reader.in_order(self.routine, self.triggers, self._cells, self._frame)]


@dataclass(eq=False)
class LineStep(Step):
    """A line of an effect begins. For a `for`, that is once for all its items."""

    line: Line

    @property
    def rule(self) -> Entry:
        return (self.line.trigger or self.line.routine).entry

    @property
    def location(self) -> Location:
        return self.line.statement.location

    @property
    def effect(self) -> s.Statements:
        """The whole effect that the line stands in."""
        return (self.line.trigger or self.line.routine).body

    def read(self, term: Term) -> Reading:
        return Reading(self._reader, term, self._cells, self._frame, self._made_by)

    def amount_workings(self, amount: int) -> list[Working]:
        """For a gain, payment or loss: what the changes to phrases such as `money gained` have made of its amount."""
        line, found = self.line.statement, []
        assert isinstance(line, s.Transfer)
        program, verb = self._reader.program, {"gains": "gained", "pays": "paid", "loses": "lost"}[line.verb]
        player, cause = self.read(line.player).value, self.read(line.subject).value
        c, resource = self._cells, program.components.stores[line.resource]
        for value in program.watchers.values_for(c, "resource", verb, resource, cause):
            if amount > 0:
                found.append(self._reader.working(value, with_borrowed(c, value, [player, amount]), c))
                amount = found[-1].before_plugins
        return found

    def _made_by(self, variable: Reading) -> Reading | None:
        assert isinstance(variable.term, Local)
        step = self.previous
        while step and step.depth >= self.depth and not (step.depth == self.depth and isinstance(step, RoutineStep)):
            if isinstance(step, LineStep) and step.depth == self.depth and step.line.trigger is self.line.trigger:
                match step.line.statement:
                    case s.Assign(target=Local(slot=slot), value=formula) if slot == variable.term.slot:
                        # A loop or a choice may have taken the slot since.
                        return made if (made := step.read(formula)).value == variable.value else None
            step = step.previous
        return None


@dataclass(eq=False)
class ChoiceStep(LineStep):
    """`options` is empty if nobody was asked, and `answers` until the player has answered."""

    _choice: Choice
    options: Sequence[Answer] = field(default_factory=list, init=False)
    answers: list[Answer] = field(default_factory=list, init=False)

    @property
    def point(self) -> ChoicePoint:
        return self._choice

    @property
    def statement(self) -> s.Choose:
        assert isinstance(self.line.statement, s.Choose)
        return self.line.statement

    @property
    def player(self) -> Thing:
        player: Thing = self.read(self.statement.player).value
        return player

    def words(self, answer: Answer, language: str) -> str:
        return OptionWords(self._choice, self.options).words(answer, language)

    def read_for(self, term: Term, candidate: Answer) -> Reading:
        """A condition's formula, for one candidate."""
        frame = self._asking()
        self._choice.bind(frame, candidate)
        return Reading(self._reader, term, self._cells, frame, self._made_by)

    def refused(self, language: str) -> list[tuple[Answer, Refusal]]:
        """Each candidate that is no option, and each free action that cannot be taken, with the reason."""
        program, choice, player, frame = self._reader.program, self._choice, self.player, self._asking()
        conditions = [each for own, _ in program.checked.conditions.values() for each in own]
        texts = [text for each in conditions for text in (each.test, *each.reason.values())]
        secrets = {source for text in texts for source in program.secrecy.sources(text)} - {PLUGIN}
        if choice.veto and self._reader.shows and program.components.has_secret_markers:
            raise Concealed

        def refusals(c: Cells) -> Iterator[tuple[Answer, Refusal | None]]:
            for candidate in choice.candidates(c, frame, player):
                if candidate not in self.options:
                    yield candidate, choice.refusal(c, frame, player, candidate, language)
            for name in choice.allows if self.options else ():
                yield from program.actions[name].candidates(c, player, language)

        found = self._reader.guarded(self._cells, secrets, lambda c: list(refusals(c)))
        return [(candidate, refusal) for candidate, refusal in found if refusal]

    def ruled_out_by_variants(self, language: str) -> Iterator[tuple[Answer, Refusal]]:
        """What would be an option but for one line of a variant."""
        causes = self._reader.program.variant_causes
        for cause, lost in causes.lost_options(self._choice, self.options, self._cells, self._asking()):
            site = Site(cause.rule or self.rule, cause.location)
            yield from ((each, Refusal(causes.say(cause, self.words(each, language), language), site)) for each in lost)

    def _asking(self) -> Frame:
        frame = self._frame[:]
        frame[self._choice.slot] = self.player
        return frame
