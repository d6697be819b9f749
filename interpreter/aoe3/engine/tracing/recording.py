"""Plays a game again from its journal, on a copy of the machine whose instructions note each step.

The rules are not compiled anew, and the machine that games are played on is not touched, so play pays nothing.
"""

import copy
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from aoe3.engine.compile.program import Program
from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import CHOICES, JOURNAL, OPEN, Cells, Frame, Instruction
from aoe3.engine.runtime.machine import HALT, new_frame
from aoe3.engine.runtime.things import Thing
from aoe3.engine.state.position import Position
from aoe3.engine.state.replaying import drive, rewound
from aoe3.engine.tracing.readings import Reader, Shows
from aoe3.engine.tracing.steps import ChoiceStep, Line, LineStep, RoutineStep, StageStep, Step, TriggerStep
from aoe3.language import statements as s
from aoe3.ruleset.checked_rules import Listener, Routine

_NewStep = Callable[[Reader, Cells, Frame, Step | None], Step]


def steps_to(
    position: Position, shows: Shows | None = None, first_move: int = 0, after: Position | None = None
) -> list[Step]:
    """The steps that led to a position: from `first_move` on, and only those `after` an earlier position.

    They include those that nobody has seen. With `shows`, their formulas conceal what it does not allow.
    """
    program = position._program
    recorder = _Recorder(Reader(position.rules, shows))
    known = len(journal.entries(after._cells[JOURNAL])) - 1 if after else 0
    game, inputs = rewound(program, position._cells)
    for index, entry in inputs:
        if index >= known and game._cells[CHOICES] + (entry[1] == journal.MOVE) >= first_move:
            game._program = recorder.program
        if entry[1] == journal.MOVE:
            recorder.answer(entry[3])
        drive(game, entry)
    return recorder.steps


class _Recorder:
    def __init__(self, reader: Reader) -> None:
        self.steps: list[Step] = []
        self._reader = reader
        self.program = copy.copy(reader.program)
        self.program.machine = machine = reader.program.machine.copy()
        for at, new_step in _watched(reader.program):
            machine.code[at] = self._noting(machine.code[at], new_step)

    def answer(self, answer: journal.Entry) -> None:
        if self.steps and isinstance(asked := self.steps[-1], ChoiceStep) and asked.options and not asked.answers:
            asked.answers.append(answer)

    def _noting(self, instruction: Instruction, new_step: _NewStep) -> Instruction:
        def noting(c: Cells, v: Frame) -> int:
            step = new_step(self._reader, c[:], v[:], self.steps[-1] if self.steps else None)
            self.steps.append(step)
            following = instruction(c, v)
            step.journal_after = c[JOURNAL]
            if isinstance(step, ChoiceStep) and c[OPEN]:
                step.options = c[OPEN][2]
            return following

        return noting


@lru_cache(maxsize=4)
def _watched(program: Program) -> list[tuple[int, _NewStep]]:
    """The instructions to watch. Of several watches on one, the outermost comes last."""
    machine, lines = program.machine, dict[s.StatementNode, Line]()
    for routine in program.checked.all_routines:
        for trigger in (None, *routine.all_listeners):
            lines |= {each.statement: each for each in _lines((trigger or routine).body, routine, trigger, ())}
    choices = {machine.code[choice.asks]: choice for choice in program.choices}
    found: list[tuple[int, _NewStep]] = []
    for at, instruction in enumerate(machine.code):
        match machine.origins.get(instruction):
            case s.Choose() as choose:
                found.append((at, partial(ChoiceStep, line=lines[choose], _choice=choices[instruction])))
            case s.StatementNode() as statement:
                found += [(at, each) for each in reversed(_skipped_steps(program, statement))]
                found.append((at, partial(LineStep, line=lines[statement])))
            case (Routine() as routine, str(timing)):
                found.append((at, partial(TriggerStep, routine=routine, timing=timing)))
            case Thing() as stage:
                found.append((at, partial(StageStep, next_stage=stage)))
    entries = [*program.routines.entries.items()]
    for each in program.losses.replacements:
        found.append((each.first, partial(TriggerStep, routine=each.routine, timing="instead", acting=each.trigger)))
        entries.append((each.routine, each.first))
    return found + [(at, partial(RoutineStep, routine=routine)) for routine, at in entries]


def _skipped_steps(program: Program, statement: s.StatementNode) -> list[_NewStep]:
    """Play takes a short cut from `announce` to the triggers that apply. These are the steps of the long way."""
    if not isinstance(statement, s.RunRoutine):
        return []
    event = program.checked.routines.get(statement.name)
    if event is None or not program.only_triggers_hear(event):
        return []
    arguments = program.formulas.frame(statement.args, event.size)

    def in_the_event(new_step: _NewStep) -> _NewStep:
        return lambda reader, c, v, last: new_step(reader, c, new_frame(arguments(c, v), event.size, v, HALT), last)

    return [
        in_the_event(partial(RoutineStep, routine=event)),
        in_the_event(partial(TriggerStep, routine=event, timing="on")),
    ]


def _lines(
    block: s.Statements, routine: Routine, trigger: Listener | None, within: tuple[s.Statement, ...]
) -> Iterator[Line]:
    for statement in block:
        yield Line(statement, routine, trigger, within)
        for inner in (getattr(statement, "body", ()), getattr(statement, "otherwise", ())):
            yield from _lines(inner, routine, trigger, (statement, *within))
