"""Lowers checked statements to instructions, last first, so that each knows the one that follows it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import assert_never

from aoe3.common.limits import NUMBER
from aoe3.common.source import Location
from aoe3.engine.compile import figure_effects, loops, transfers
from aoe3.engine.compile.context import CompileContext
from aoe3.engine.compile.figure_effects import FigureEffect
from aoe3.engine.compile.lists import is_short
from aoe3.engine.compile.operands import cell_of, offset_of, variable_of
from aoe3.engine.compile.placements import speed_up_turns
from aoe3.engine.compile.probes import probed
from aoe3.engine.compile.questions import lower_choice
from aoe3.engine.compile.secrecy import RuleSecrets, lower_secret_marker
from aoe3.engine.runtime import mutations
from aoe3.engine.runtime.cells import ACTING, ENDING, FRAME, STAGE, Cells, Compute, Frame, Instruction
from aoe3.engine.runtime.machine import new_frame, return_point
from aoe3.engine.runtime.things import Site
from aoe3.language import statements as s
from aoe3.language import types as t
from aoe3.language.terms import BuiltInCall, Constant, Local, Stored, Sum, ValueCall
from aoe3.language.types import Type
from aoe3.ruleset.checked_rules import DECLINED
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.happenings import Family

_NOTHING = Constant(t.NOTHING, None)


@dataclass
class Effects:
    """The statements of one rule. `done` is where `stop` leads.

    No other rule hears what a `quiet` rule changes. With a `caller`, every change is put down to that line.
    In an `instead of` trigger, `as_usual` lowers that line, given the instruction to come back to.
    """

    context: CompileContext
    rule: Entry | None
    done: int
    quiet: bool = False
    caller: Location | None = None
    as_usual: Callable[[Site, int], Instruction] | None = None
    held: tuple[int, ...] | None = None  # the slots that may hold figures, if they are known

    def __post_init__(self) -> None:
        self.machine = self.context.machine
        self.components = self.context.components
        self.lower = self.context.formulas.lower
        self.pile = self.context.formulas.pile
        self._forks: dict[Instruction, int] = {}  # where each goes if its test holds
        self._loops: tuple[int, ...] = ()  # the list's slot of each loop over figures around the line being lowered
        self._secrets = RuleSecrets(self.context.secrecy, self.components, self.context.formulas, self.rule)

    def block(self, statements: s.Statements, then: int) -> int:
        """Returns the block's first instruction."""
        context = self.context
        self._secrets.read(statements)
        for statement in reversed(statements):
            if context.is_idle(statement) and not context.probes and not context.narrator.has_words(statement):
                continue
            is_payment = isinstance(statement, s.Transfer) and statement.verb == "pays"
            site = Site(self.rule, self.caller or statement.location, is_payment, context.narrator.is_silent(statement))
            at = self.machine.reserve()
            is_altered, is_heard = self._watched(statement)
            instruction = self._secrets.around(statement, self._instruction(statement, site, then, at, is_altered))
            if is_altered or self._needs_explaining(statement):
                instruction = _acting(instruction, site)
            if is_heard:
                instruction = context.watchers.announcing(instruction, site, statement)
            untold, instruction = instruction, context.narrator.before(statement, site, instruction)
            if instruction is not untold:
                self.machine.short_cuts[instruction] = self.machine.short_cuts.get(untold, untold)
            for written in (statement, *context.checked.changes_in(statement)):
                instruction = probed(context.probes, instruction, written.location)
            then = self.machine.emit(instruction, site, at)
            self.machine.origins[self.machine.code[at]] = statement
        return then

    def _watched(self, statement: s.Statement) -> tuple[bool, bool]:
        """Whether some rule may change the line's amount, and whether a trigger may hear what it does."""
        family: Family
        subject: Entry | Type | None = None
        match statement:
            case _ if self.quiet:
                return False, False
            case s.Transfer():
                family, verbs = "resource", transfers.VERBS[statement.verb]
                subject = self.components.stores[statement.resource].entry
            case s.MoveTiles() | s.DrawTiles():
                family, subject = "tile", statement.source.type.item
                verbs = ("moved", "gained", "lost", *(["drawn"] if isinstance(statement, s.DrawTiles) else []))
            case _ if isinstance(statement, s.OnFigures):
                family, verbs = "figure", figure_effects.VERBS[type(statement)]
            case _:
                return False, False
        watchers = self.context.watchers
        return watchers.alter(family, *verbs, subject=subject), watchers.hear(family, *verbs, subject=subject)

    def _instruction(self, statement: s.Statement, site: Site, then: int, at: int, is_altered: bool) -> Instruction:
        """`at` is the number that this instruction will have, and `then` that of the next."""
        match statement:
            case s.If():
                return self._fork(statement, self._body(statement, site, then), self.block(statement.otherwise, then))
            case s.While():
                self.machine.loops.add(at)
                body = self._body(statement, site, at)
                speed_up_turns(self.context, statement)
                return self._fork(statement, body, then)
            case s.For():
                return self._for(statement, site, then)
            case s.Keyword():
                target = self.done if statement.word == "stop" else then
                return _then(_end_the_game, then) if statement.word == "end" else self.machine.jump(target)
            case s.AsUsual():
                assert self.as_usual
                return self.as_usual(site, then)
            case s.RunRoutine():
                return self.context.call(statement.name, statement.args, self._return_point(statement, site, then))
            case s.AnnounceTo():
                return self._announce_to(statement, site, then)
            case s.RunPluginEffect():
                return self.context.hooks.effect(statement.name, self.context.formulas.lower_all(statement.args), then)
            case s.Choose():
                return self._choose(statement, site, then, at)
            case s.RevealMarker():
                return lower_secret_marker(self.components, self.context.formulas, statement, site, then)
            case s.Assign():
                return self._assign(statement, site, then)
            case s.Transfer():
                return transfers.lower_transfer(self.context, statement, site, then, is_altered)
            case s.AddFigures() | s.MoveFigures() | s.Promote() | s.RemoveFigures() | s.ReplaceFigures():
                effect = FigureEffect(self.context, site, then, self.quiet, is_altered, self.held, self._loops)
                return effect.lower(statement)
            case s.MoveTiles():
                return self._move_tiles(statement, site, then)
            case s.DrawTiles():
                return self._draw(statement, site, then, is_altered)
            case s.ShufflePile():
                pile = self.pile(statement.pile)
                return _then(lambda c, v: mutations.shuffle(c, pile(c, v)), then)
            case s.RevealPile():
                pile, players = self.pile(statement.pile), self.lower(statement.audience)
                return _then(lambda c, v: mutations.reveal(c, site, pile(c, v), players(c, v)), then)
        assert_never(statement)

    def _needs_explaining(self, statement: s.Statement) -> bool:
        """True if the line rolls a die or uses a value that rules can change. The journal then tells of those."""
        terms = [term for outer in statement.terms() for term in outer.walk()]
        if any(isinstance(term, BuiltInCall) and term.name == "roll" for term in terms):
            return True
        values = (term.name for term in terms if isinstance(term, ValueCall))
        return not isinstance(statement, s.Choose) and any(map(self.context.values.can_change, values))

    # Control

    def _body(self, statement: s.If | s.While | s.Choose, site: Site, then: int) -> int:
        return self.context.narrator.on_entering(self.machine, statement, site, self.block(statement.body, then))

    def _fork(self, statement: s.If | s.While, body: int, otherwise: int) -> Instruction:
        test = self.context.formulas.test(statement.test)
        holds = self.context.branch(statement.location, "holds", body)
        fails = self.context.branch(statement.location, "fails", otherwise)

        def fork(c: Cells, v: Frame) -> int:
            return holds if test(c, v) else fails

        self._forks[fork] = holds
        return fork

    def _choose(self, choose: s.Choose, site: Site, then: int, at: int) -> Instruction:
        context, machine, question = self.context, self.machine, choose.question
        body, otherwise = self._body(choose, site, then), self.block(choose.otherwise, then)
        declined = context.narrator.on_leaving(machine, choose, site, otherwise)
        ask = lower_choice(context, choose, site, self._secrets.audience(choose), at, body, declined)
        if context.acts(event := context.choices[-1].id + DECLINED):
            heard = machine.emit(
                context.call(event, [Local(t.PLAYER, question.slot)], return_point(otherwise, site)), site
            )
            heard = context.narrator.on_leaving(machine, choose, site, heard)
            context.choices[-1].heard_declining = context.branch(choose.location, "not chosen", heard)
        return ask

    def _for(self, loop: s.For, site: Site, then: int) -> Instruction:
        source, again = self.lower(loop.source), self.machine.reserve()
        lower = loops.over_figures if loop.source.type.item is t.FIGURE else loops.over_items
        around, (items, _) = self._loops, loops.own_slots(loop.slot)
        self._loops = (*around, items) if lower is loops.over_figures else around
        body = self.block(loop.body, again)
        self._loops = around
        kept_in = cell_of(self.components, loop.source)
        begin, advance = lower(source, kept_in, loop.slot, body, then)
        self.machine.emit(advance, site, again)
        # The body must be the bare `if`, with nothing around it that notes or probes.
        holds = self._forks.get(self.machine.code[body]) if is_short(loop.source) else None
        match loop.body:
            case [s.If(otherwise=[], test=test)] if holds and lower is loops.over_items:
                cell, other_than, rest = self.context.formulas.lists.filters.split(test, loop.slot)
                if cell:
                    first = body if rest or other_than is not None else holds
                    quick = loops.over_those_that_pass(source, kept_in, loop.slot, cell, first, then)
                    self.machine.short_cuts |= zip((begin, advance), quick, strict=True)
        return begin

    def _return_point(self, call: s.RunRoutine | s.AnnounceTo, site: Site, then: int) -> int:
        point = return_point(then, site, {n: arg.slot for n, arg in enumerate(call.args) if isinstance(arg, Local)})
        point.held = self.held
        return point

    def _announce_to(self, statement: s.AnnounceTo, site: Site, then: int) -> Instruction:
        routine = self.context.checked.routines[statement.name]
        if routine not in self.context.tile_entries:
            return lambda c, v: then
        values = self.context.formulas.frame((*statement.args, statement.owner, _NOTHING, statement.tile), routine.size)
        jump, back = ~self.context.tile_entries[routine], self._return_point(statement, site, then)

        def announce(c: Cells, v: Frame) -> int:
            c[FRAME] = new_frame(values(c, v), routine.size, v, back)
            return jump

        return announce

    # Tiles, variables and markers

    def _move_tiles(self, statement: s.MoveTiles, site: Site, then: int) -> Instruction:
        tiles, is_list = self.lower(statement.tiles), statement.tiles.type.item is not None
        source, destination = self.pile(statement.source), self.pile(statement.destination)
        slot, fixed = variable_of(statement.tiles), None if statement.source.holder else source([], [])

        def move_tiles(c: Cells, v: Frame) -> int:
            moved = tiles(c, v) if slot is None else v[slot]
            moved = moved if is_list else (moved,)
            mutations.move_tiles(c, site, moved, source(c, v) if fixed is None else fixed, destination(c, v))
            return then

        return move_tiles

    def _draw(self, statement: s.DrawTiles, site: Site, then: int, is_altered: bool) -> Instruction:
        count, pool = self.lower(statement.count), self.lower(statement.wanted)
        source_of, destination_of = self.pile(statement.source), self.pile(statement.destination)
        probes, opening = self.context.probes, self.context.checked.start

        def draw(c: Cells, v: Frame) -> int:
            number, wanted, source, destination = count(c, v), pool(c, v), source_of(c, v), destination_of(c, v)
            if is_altered:
                number = self.context.watchers.tiles_drawn(c, number, source, destination)
            if probes and number > len(wanted) and destination.holder and c[STAGE] and c[STAGE].entry in opening:
                probes.short_deals.setdefault(statement.location, (source, destination))
            mutations.draw(c, site, number, wanted, source, destination)
            return then

        return draw

    def _assign(self, assign: s.Assign, site: Site, then: int) -> Instruction:
        target = assign.target
        if isinstance(target, Stored) and target.store in self.context.secrecy.stores:
            return lower_secret_marker(self.components, self.context.formulas, assign, site, then)
        value = self.lower(assign.value) if isinstance(target, Local) else self.context.formulas.or_blank(assign.value)
        if isinstance(target, Local):
            slot = target.slot

            def set_variable(c: Cells, v: Frame) -> int:
                v[slot] = value(c, v)
                return then

            def set_to_sum(c: Cells, v: Frame) -> int:
                number = value(c, v)
                v[slot] = number if abs(number) <= NUMBER else mutations.bounded(number)
                return then

            return set_to_sum if isinstance(assign.value, Sum) else set_variable
        marker, offset = self.components.stores.get(target.store), self.components.offsets[target.store]
        holder_of = self.lower(target.holder) if target.holder else None
        if marker and (where := offset_of(self.components, target)):
            variable = where[0]

            def set_own_marker(c: Cells, v: Frame) -> int:
                mutations.set_marker(c, site, marker, v[variable], v[variable].base + offset, value(c, v))
                return then

            return set_own_marker

        def set_marker(c: Cells, v: Frame) -> int:
            holder = holder_of(c, v) if holder_of else None
            if marker is None:
                mutations.set_turn_order(c, site, value(c, v))
            elif holder and holder.copies and target.store.each_copy:
                # A tile that is named by its id, and not taken from a pile, stands for all its copies.
                new = value(c, v)
                for copy in holder.copies:
                    mutations.set_marker(c, site, marker, copy, offset + copy.base, new)
            else:
                mutations.set_marker(c, site, marker, holder, offset + (holder.base if holder else 0), value(c, v))
            return then

        return set_marker


def _then(act: Compute, then: int) -> Instruction:
    return lambda c, v: act(c, v) or then


def _end_the_game(c: Cells, v: Frame) -> None:
    c[ENDING] = True


def _acting(instruction: Instruction, site: Site) -> Instruction:
    """Puts the statement's site into the cells while it runs, for its formulas to write journal entries with."""

    def acting(c: Cells, v: Frame) -> int:
        outer, c[ACTING] = c[ACTING], site
        following = instruction(c, v)
        c[ACTING] = outer
        return following

    return acting
