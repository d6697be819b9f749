"""Lowers the statements that add, move, remove and replace figures."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import assert_never

from aoe3.common.limits import CALL_DEPTH
from aoe3.engine.compile.context import CompileContext
from aoe3.engine.compile.losses import removal_verbs
from aoe3.engine.compile.operands import variable_of
from aoe3.engine.runtime import mutations
from aoe3.engine.runtime.cells import DEPTH, FRAME, REPLACING, TURN_ORDER, Cells, Frame, Instruction
from aoe3.engine.runtime.functions import charge
from aoe3.engine.runtime.held_figures import follow, gone, still_there
from aoe3.engine.runtime.machine import new_frame, return_point, too_deep
from aoe3.engine.runtime.places import Figure, Figures, GoneFigure, Place
from aoe3.engine.runtime.things import Site, Thing
from aoe3.language import statements as s
from aoe3.language import types as t
from aoe3.language.terms import Constant, Local, TheHand
from aoe3.ruleset.checked_rules import ENTERED
from aoe3.ruleset.happenings import FIGURE_SLOT

# Adding more figures than this at once counts against the budget, as each costs a copy of its place.
_FEW = 16

VERBS: dict[type[s.OnFigures], tuple[str, ...]] = {
    s.AddFigures: ("gained",),
    s.MoveFigures: ("moved",),
    s.RemoveFigures: ("removed", "lost"),
    s.ReplaceFigures: ("gained", "removed", "lost"),
    s.Promote: (),
}


@dataclass
class FigureEffect:
    """One statement. A `quiet` one is heard by no rule, and `is_altered` says that a rule may change its amount.

    `held` are the slots that may hold figures, if they are known. Those in `loops` hold the figures that the loops
    around the statement have still to visit.
    """

    context: CompileContext
    site: Site
    then: int
    quiet: bool
    is_altered: bool
    held: tuple[int, ...] | None
    loops: tuple[int, ...]

    def lower(self, statement: s.OnFigures) -> Instruction:
        match statement:
            case s.AddFigures():
                return self._add(statement)
            case s.MoveFigures():
                return self._move(statement)
            case s.Promote():
                return self._promote(statement)
            case s.RemoveFigures():
                return self._remove(statement)
            case s.ReplaceFigures():
                return self._replace(statement)
        assert_never(statement)

    def _add(self, statement: s.AddFigures) -> Instruction:
        terms = (statement.count, statement.kind, statement.owner, statement.place)
        count, kind, owner, place = self.context.formulas.lower_all(terms)
        announce, slot, site, is_altered = self._announce_entry(statement), statement.slot, self.site, self.is_altered

        def add(c: Cells, v: Frame) -> int:
            number, what, whose, where = count(c, v), kind(c, v), owner(c, v), place(c, v)
            if is_altered:
                # Rules test for room for the usual number, so the extra figures come only as far as they fit.
                altered = self._amount(c, "gained", number, what, whose, where)
                number = altered if altered <= number else max(number, where.with_room_for(c, altered))
            added = mutations.add_figures(c, site, number, what, whose, where)
            if len(added) > _FEW:
                charge(c, len(added) * _FEW)
            v[slot] = added[:1]
            return announce

        match terms:
            case Constant(value=int(fixed)), Constant(), Local(slot=player), Constant() | TheHand() if (
                0 < fixed <= _FEW and announce == self.then and not is_altered
            ):
                what, where = kind([], []), place([], [])

                def add_fixed(c: Cells, v: Frame) -> int:
                    mutations.add_figures(c, site, fixed, what, v[player], where)
                    return announce

                return add_fixed
        return add

    def _move(self, statement: s.MoveFigures) -> Instruction:
        figures, place = self.context.formulas.lower_all((statement.figures, statement.place))
        announce, slot, site = self._announce_entry(statement), statement.slot, self.site
        variable, destination = variable_of(statement.figures), variable_of(statement.place)
        loops, is_in_one_loop = self.loops, len(self.loops) == 1

        def move_one(c: Cells, v: Frame) -> int:
            to = place(c, v) if destination is None else v[destination]
            old = figures(c, v) if variable is None else v[variable]
            if type(old) is GoneFigure:
                return self.then
            new = v[slot] = mutations.move_figure(c, site, old, to).alone
            if is_in_one_loop and variable is not None and v[DEPTH] == 1 and old not in v[loops[0]]:
                v[variable] = new[0]  # all that `follow` would do
            else:
                follow(c, v, old.alone, new, variable, new, loops)
            return announce

        def move(c: Cells, v: Frame) -> int:
            to, old = place(c, v), figures(c, v)
            new = tuple([f if type(f) is GoneFigure else mutations.move_figure(c, site, f, to) for f in old])
            follow(c, v, old, new, variable, new)
            v[slot] = tuple({figure.owner: figure for figure in new if type(figure) is Figure}.values())
            return announce

        return move if statement.figures.type.item else move_one

    def _announce_entry(self, statement: s.AddFigures | s.MoveFigures) -> int:
        """Announces `entered` for each figure left in the statement's slot, which holds one per owner."""
        context, then = self.context, self.then
        if self.quiet or not context.acts(ENTERED) or not s.may_enter_region(statement):
            return then
        event = context.checked.routines[ENTERED]
        jump, size = ~context.entries[event], event.size
        at, slot, padding = context.machine.reserve(), statement.slot, [None] * (size - 2)
        again, done = return_point(at, self.site), return_point(then, self.site)

        def announce(c: Cells, v: Frame) -> int:
            waiting = v[slot]
            if not waiting or waiting[0].place.type is not t.REGION:
                return then
            figure, depth = waiting[0], v[DEPTH] + 1
            v[slot] = rest = waiting[1:]
            if depth > CALL_DEPTH:
                raise too_deep()
            c[FRAME] = [figure.owner, figure.place, *padding, depth, again if rest else done, v]  # as `new_frame`
            return jump

        return context.machine.emit(announce, self.site, at)

    def _promote(self, statement: s.Promote) -> Instruction:
        subject, site, then = self.context.formulas.lower(statement.what), self.site, self.then
        variable = variable_of(statement.what)

        def promote(c: Cells, v: Frame) -> int:
            first = subject(c, v)
            if isinstance(first, Thing):
                mutations.set_turn_order(c, site, (first, *(other for other in c[TURN_ORDER] if other is not first)))
            elif type(first) is Figure:
                old, new = mutations.promote_figure(c, site, first)
                follow(c, v, old, new, variable, new)
            return then

        return promote

    def _remove(self, statement: s.RemoveFigures) -> Instruction:
        figures, site, then = self.context.formulas.as_list(statement.figures), self.site, self.then
        variable, replacement = variable_of(statement.figures), self.context.losses.replacement
        waiting, _, done = _slots(statement)
        act_instead = self._act_instead(statement) if self.context.losses.replacements and not self.quiet else None

        def remove(c: Cells, v: Frame) -> int:
            named = figures(c, v)
            doomed = still_there(named)
            if self.is_altered and not statement.is_settled:
                doomed = tuple(self._as_many_as_rules_say(c, doomed))
            held_back = [figure for figure in doomed if replacement(c, figure)] if act_instead else None
            if held_back:
                doomed = tuple(figure for figure in doomed if figure not in held_back)
            if doomed:
                mutations.remove_figures(c, site, doomed)
                new = gone(doomed)
                follow(
                    c, v, doomed, new, variable, new if doomed == named else tuple(_without(named, doomed)), self.held
                )
            if not (act_instead and held_back):
                return then
            others = Counter(_without(named, doomed)) - Counter(held_back)
            v[waiting], v[done] = held_back, tuple(others.elements())
            return act_instead

        return remove

    def _act_instead(self, statement: s.RemoveFigures) -> int:
        """Runs a trigger in the place of each loss that was held back. The line's variable learns what came of them."""
        machine, site, variable = self.context.machine, self.site, variable_of(statement.figures)
        waiting, at_hand, done = _slots(statement)
        at = machine.reserve()

        def go_on(c: Cells, v: Frame) -> int:
            c[REPLACING] = c[REPLACING][1:]
            v[done] += (v[at_hand],)
            return at

        back = return_point(machine.emit(go_on, site), site, {FIGURE_SLOT: at_hand})

        def act_instead(c: Cells, v: Frame) -> int:
            if not v[waiting]:
                follow(c, v, (), (), variable, v[done])
                return self.then
            figure = v[at_hand] = v[waiting][0]
            v[waiting] = v[waiting][1:]
            if found := self.context.losses.replacement(c, figure):
                acting, values = found
                c[REPLACING], c[FRAME] = (acting, *c[REPLACING]), new_frame(values, 0, v, back)
                return ~acting.first
            # The trigger has lapsed meanwhile, as that of a building does which works only once.
            mutations.remove_figures(c, site, figure.alone)
            follow(c, v, figure.alone, gone(figure.alone))
            v[done] += gone(figure.alone)
            return at

        return machine.emit(self.context.watchers.announcing(act_instead, site), site, at)

    def _as_many_as_rules_say(self, c: Cells, figures: Figures) -> Iterator[Figure]:
        for figure, count in Counter(figures).items():
            for verb in removal_verbs(figure.place):
                count = self._amount(c, verb, count, figure.kind, figure.owner, figure.place)
            yield from [figure] * min(count, figure.place.figures(c).count(figure))

    def _replace(self, statement: s.ReplaceFigures) -> Instruction:
        figures, kind = self.context.formulas.as_list(statement.figures), self.context.formulas.lower(statement.kind)
        variable, site, then = variable_of(statement.figures), self.site, self.then

        def replace(c: Cells, v: Frame) -> int:
            old, what = figures(c, v), kind(c, v)
            new = tuple([replaced(c, figure, what) for figure in old])
            follow(c, v, old, new, variable, new)
            return then

        def replaced(c: Cells, figure: Figure, what: Thing) -> Figure:
            if type(figure) is GoneFigure:
                return figure
            if self.is_altered and not self._amount(c, "gained", 1, what, figure.owner, figure.place):
                return figure
            mutations.remove_figures(c, site, (figure,))
            return mutations.add_figures(c, site, 1, what, figure.owner, figure.place)[0]

        return replace

    def _amount(self, c: Cells, verb: str, count: int, kind: Thing, owner: Thing, place: Place) -> int:
        return self.context.watchers.amount(c, "figure", verb, kind, count, owner, kind, place.box)


def _slots(statement: s.RemoveFigures) -> range:
    return range(statement.slot, statement.slot + 3)


def _without(named: Figures, removed: Figures) -> Iterator[Figure]:
    """The named figures, each as gone if it is among those removed."""
    left = Counter(removed)
    for figure in named:
        left[figure] -= 1
        yield figure.gone if left[figure] >= 0 else figure
