"""Makes the lines that have a sentence note their variables in the journal. The words are found when somebody looks."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from functools import cached_property

from aoe3.common.faults import fault
from aoe3.common.source import Location
from aoe3.engine.compile.formulas import Formulas
from aoe3.engine.compile.secrecy import Secrecy
from aoe3.engine.compile.tainted import TaintedVariables, variables_in
from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import DEPTH, JOURNAL, UNTOLD, Cells, Compute, Frame, Instruction, Trouble
from aoe3.engine.runtime.choices import Choice
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.machine import Machine
from aoe3.engine.runtime.mutations import is_known
from aoe3.engine.runtime.sentences import compose, sentence
from aoe3.engine.runtime.things import Site, Thing
from aoe3.language import statements as s
from aoe3.language import terms
from aoe3.language.terms import Local, Stored, Term
from aoe3.ruleset.checked_rules import CheckedRules, Narration, Outcome

# Those who must all know what a sentence names. None is somebody who may know everything.
Viewers = Set[Thing] | None

# What these give follows from their parts alone, so no copy of the table need be kept for them.
_TIMELESS = (
    *(terms.Constant, Local, terms.Attribute, terms.NumberOf, terms.Chain, terms.Compare, terms.Logic),
    *(terms.Either, terms.ListOf, terms.Contains, terms.Loop, terms.Quantity),
)


class Narrator:
    def __init__(
        self, checked: CheckedRules, components: Components, formulas: Formulas, choices: list[Choice]
    ) -> None:
        self.checked = checked
        self.components = components
        self.formulas = formulas
        self.choices = choices

    @cached_property
    def secrecy(self) -> Secrecy:
        """Stricter than that of play: what `seen` gives one player is not for the others' log."""
        return Secrecy(self.checked, self.components, seen_is_secret=True)

    @cached_property
    def tainted(self) -> TaintedVariables:
        return TaintedVariables(self.checked, self.secrecy)

    def has_words(self, line: s.Statement) -> bool:
        return (line, "done") in self.checked.narration and not self.is_silent(line)

    def is_silent(self, line: s.Statement) -> bool:
        """True if nothing is ever said of it, so that play need note nothing."""
        narration = self.checked.narration.get((line, "done"))
        first = narration.sentences[0] if narration and narration.sentences else None
        return first is not None and first.test is None and not any(text.terms() for text in first.texts.values())

    def before(self, line: s.Statement, site: Site, instruction: Instruction) -> Instruction:
        """The instruction of a line that is told whenever it runs."""
        if isinstance(line, s.If | s.While | s.Choose) or not self.has_words(line):
            return instruction
        return _noting(self._telling(line, site, "done"), instruction)

    def on_entering(self, machine: Machine, line: s.If | s.While | s.Choose, site: Site, body: int) -> int:
        """The way into the lines under a test that holds, or under a choice that was made."""
        if not self.has_words(line):
            return body
        noting = _noting(self._telling(line, site, "done"), machine.jump(body))
        machine.jumps[noting] = body
        return machine.emit(noting, site)

    def on_leaving(self, machine: Machine, line: s.Choose, site: Site, then: int) -> int:
        """The way on from a choice at which nothing was chosen."""
        has_reasons = line.options and any(condition.reason for condition in line.question.conditions)
        narration = self.checked.narration
        if not (has_reasons or (line, "declined") in narration or (line, "no option") in narration):
            return then
        declined = _noting(self._telling(line, site, "declined"), machine.jump(then))
        passed_over = _noting(self._telling(line, site, "no option"), machine.jump(then))

        def leave(c: Cells, v: Frame) -> int:
            if c[UNTOLD]:
                return then
            last = c[JOURNAL]
            was_asked = last and last[1] == journal.MOVE and last[3] is None and last[2][0].site is site
            return declined(c, v) if was_asked else passed_over(c, v)

        machine.jumps[leave] = then
        return machine.emit(leave, site)

    def _telling(self, line: s.Statement, site: Site, outcome: Outcome) -> "Telling":
        return Telling(self, line, site, outcome, self.checked.narration.get((line, outcome), Narration([], 0, None)))


def _noting(telling: "Telling", instruction: Instruction) -> Instruction:
    reads_table = telling.reads_table

    def note(c: Cells, v: Frame) -> int:
        if not c[UNTOLD]:
            c[JOURNAL] = (c[JOURNAL], journal.TOLD, telling, v[:DEPTH], c[:] if reads_table else None, None)
        return instruction(c, v)

    return note


@dataclass
class _Guard:
    """What some formulas name that may be hidden. `stored` are piles and markers, whose holders a frame will tell."""

    is_secret: bool
    stored: list[tuple[Thing, Compute | None]]


@dataclass
class _Sentence:
    test: Compute | None
    parts: dict[str, list[Compute]]
    guard: _Guard
    location: Location


@dataclass(eq=False)
class Telling:
    """All that can be said of one outcome of one line."""

    _narrator: Narrator
    _line: s.Statement
    site: Site
    outcome: Outcome
    _narration: Narration

    @property
    def is_of_a_move(self) -> bool:
        return isinstance(self._line, s.Choose) and self.outcome != "no option"

    @property
    def sets_a_secret(self) -> bool:
        target = self._line.target if isinstance(self._line, s.Assign) else None
        return isinstance(target, Stored) and target.store in self._narrator.secrecy.stores

    @property
    def reads_table(self) -> bool:
        parts = (part for each in self._narration.sentences for term in each.terms for part in term.walk())
        return self.outcome == "no option" or not all(map(_is_timeless, parts))

    def words(self, c: Cells, variables: Frame, viewers: Viewers, language: str, amount: int) -> str | None:
        """The first sentence that applies and tells the viewers no secret. One whose formula fails is left out."""
        for each in self._sentences:
            try:
                if (words := self._say(each, c[:], self._frame(variables, amount), viewers, language)) is not None:
                    return words
            except Trouble:
                continue
        try:
            return self._passed_over(c[:], self._frame(variables, amount), viewers, language)
        except Trouble:
            return None

    def rehearse(self, c: Cells, variables: Frame, amount: int) -> None:
        """Raises `RulesError` for a sentence whose formula fails, unless it is the base game's under a variant."""
        for each in self._sentences:
            try:
                said = [self._say(each, c[:], self._frame(variables, amount), None, tongue) for tongue in each.parts]
            except Trouble as trouble:
                if self._narrator.checked.layers.must_fit(each.location):
                    raise fault(each.location, trouble.message, trouble.hint) from None
            else:
                if None not in said:
                    return

    def _frame(self, variables: Frame, amount: int) -> Frame:
        v = [*variables, *[None] * self._narration.size]
        if self._narration.amount is not None:
            v[self._narration.amount] = amount
        return v

    def _say(self, said: _Sentence, c: Cells, v: Frame, viewers: Viewers, language: str) -> str | None:
        if not self._may_tell(said.guard, c, v, viewers) or (said.test and not said.test(c, v)):
            return None
        language = language if language in said.parts else next(iter(said.parts))
        return compose([part(c, v) for part in said.parts[language]], language)

    def _passed_over(self, c: Cells, v: Frame, viewers: Viewers, language: str) -> str | None:
        """Where the rule has no words for it, the reason against the first candidate stands for them all."""
        if self.outcome != "no option" or not self._may_tell(self._guard_of_options, c, v, viewers):
            return None
        choice = next(each for each in self._narrator.choices if each.site is self.site)
        player = v[choice.slot]
        for candidate in choice.candidates(c, v, player):
            choice.bind(v, candidate)
            test = next((test for test in choice.tests if not test.holds(c, v)), None)
            if test and test.reason:
                reason = test.reason(c, v, language).removesuffix(".")
                return sentence(language, "{player} is passed over. {reason}", player=player, reason=reason)
        return None

    @cached_property
    def _sentences(self) -> list[_Sentence]:
        formulas = self._narrator.formulas
        return [
            _Sentence(
                formulas.test(each.test) if each.test else None,
                {language: [*map(formulas.or_blank, text.terms())] for language, text in each.texts.items()},
                self._guard(each.terms),
                each.location,
            )
            for each in self._narration.sentences
        ]

    # Secrets

    def _may_tell(self, guard: _Guard, c: Cells, v: Frame, viewers: Viewers) -> bool:
        if viewers is None:
            return True
        holding = self._narrator.components.holding
        named = (holding(thing, holder(c, v) if holder else None) for thing, holder in guard.stored)
        return not guard.is_secret and all(is_known(c, each, viewer) for each in named for viewer in viewers)

    @cached_property
    def _guard_of_options(self) -> _Guard:
        assert isinstance(self._line, s.Choose)
        conditions = self._line.question.conditions
        guard = self._guard(
            [*self._line.terms(), *(t for each in conditions for t in (each.test, *each.reason.values()))]
        )
        return _Guard(guard.is_secret or bool(guard.stored), [])

    def _guard(self, formulas: list[Term]) -> _Guard:
        narrator, line = self._narrator, self._line
        tainted = narrator.tainted.at(line) - {self._narration.amount}
        if isinstance(line, s.Choose):
            # Only those who have seen the move get its sentence.
            tainted -= {line.question.slot + 1}
        guard = _Guard(any(not tainted.isdisjoint(variables_in(term)) for term in formulas), [])
        for term in formulas:
            for part in self._hidden_parts(term):
                holder = part.holder if isinstance(part, Stored) else None
                is_plain = not holder or (variables_in(holder) <= variables_in(term) and not self._has_secret(holder))
                if isinstance(part, Stored) and is_plain:
                    lowered = narrator.formulas.lower(holder) if holder else None
                    guard.stored.append((narrator.components.stores[part.store], lowered))
                else:
                    guard.is_secret = True
        return guard

    def _has_secret(self, term: Term) -> bool:
        return bool(self._narrator.secrecy.sources(term))

    def _hidden_parts(self, term: Term) -> Iterator[Term]:
        """The terms through which something hidden enters a formula."""
        if self._has_secret(term):
            inner = [part for part in term.terms() if self._has_secret(part)]
            is_own = isinstance(term, Stored | terms.ValueCall | terms.PluginCall | terms.ActsFor | terms.WhileActing)
            if is_own or not inner:
                yield term
            yield from (each for part in inner for each in self._hidden_parts(part))


def _is_timeless(term: Term) -> bool:
    if isinstance(term, terms.BuiltInCall | terms.Computed):
        return term.name in ("count", "first", "space", "region")
    return isinstance(term, _TIMELESS)
