"""Lowers checked statements to instructions, last first, so that each knows the one that follows it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from aoe3.engine import changes
from aoe3.engine.cells import ACTING, ENDING, FRAME, TURN_ORDER, Cells, Compute, Frame, Instruction, Trouble
from aoe3.engine.choices import lower_choice
from aoe3.engine.functions import charge
from aoe3.engine.machine import new_frame
from aoe3.engine.things import Site, Thing
from aoe3.engine.wording import counted
from aoe3.language import types as t
from aoe3.language.checked import Step, Term
from aoe3.ruleset.checked_rules import ENTERED
from aoe3.ruleset.entries import Entry

if TYPE_CHECKING:
    from aoe3.engine.program import Program


class Effects:
    """The statements of one rule. `done` is where `stop` leads. A `quiet` rule announces no entry."""

    def __init__(self, program: "Program", rule: Entry | None, done: int, quiet: bool = False) -> None:
        self.program, self.rule, self.done, self.quiet = program, rule, done, quiet
        self.machine, self.components = program.machine, program.components
        self.lower, self.lower_all = program.formulas.lower, program.formulas.lower_all

    def block(self, steps: Sequence[Step], then: int) -> int:
        """Returns the block's first instruction."""
        for step in reversed(steps):
            if step.op == "call" and not self.program.probes and not self.program.routines.acts(step.detail):
                continue
            site, at = self.site(step), self.machine.reserve()
            instruction: Instruction = getattr(self, f"_{step.op}")(step, site, then, at)
            if self._needs_explaining(step):
                instruction = _acting(instruction, site)
            then = self.machine.emit(self.program.probed(instruction, step.location), site, at)
        return then

    def _needs_explaining(self, step: Step) -> bool:
        terms = [term for arg in step.args for term in arg.walk()]
        if any(term.op == "function" and term.detail == "roll" for term in terms):
            return True
        values = (term.detail for term in terms if term.op == "value")
        return step.op not in ("choose", "place") and any(map(self.program.values.can_change, values))

    def site(self, step: Step) -> Site:
        return Site(self.rule, step.location)

    def branch(self, step: Step, name: str, target: int) -> int:
        if self.program.probes is None:
            return target
        return self.machine.emit(self.program.probes.around(lambda c, v: target, step.location, name))

    # Control

    def _if(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        test = self.program.formulas.test(step.args[0])
        holds = self.branch(step, "holds", self.block(step.body, at if step.op == "while" else then))
        fails = self.branch(step, "fails", self.block(step.otherwise, then))
        return lambda c, v: holds if test(c, v) else fails

    def _while(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        self.machine.loops.add(at)
        return self._if(step, site, then, at)

    def _for(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        source, again = self.lower(step.args[0]), self.machine.reserve()
        item, items, position = step.slot, step.slot + 1, step.slot + 2
        body = self.block(step.body, again)

        def begin(c: Cells, v: Frame) -> int:
            found = v[items] = source(c, v)
            if not found:
                return then
            v[item], v[position] = found[0], 1
            return body

        def advance(c: Cells, v: Frame) -> int:
            index = v[position]
            if index == len(v[items]):
                return then
            v[item], v[position] = v[items][index], index + 1
            return body

        self.machine.emit(advance, site, again)
        return begin

    def _stop(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        target = self.done if step.op == "stop" else then
        return lambda c, v: target

    _nothing = _stop

    def _end(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        def end(c: Cells, v: Frame) -> int:
            c[ENDING] = True
            return then

        return end

    def _call(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        return self.program.routines.call(step.detail, step.args, then)

    def _plugin_effect(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        return self.program.hooks.effect(step.detail, self.lower_all(step.args), then)

    def _choose(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        return lower_choice(self, step, site, then, at)

    _place = _choose

    # Variables, markers and resources

    def _set(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        target, value = step.args[0], self.lower(step.args[1])
        if step.args[1].op == "sum":
            value = _bounded(value)
        if target.op == "local":
            slot = target.detail

            def set_variable(c: Cells, v: Frame) -> int:
                v[slot] = value(c, v)
                return then

            return set_variable
        marker, offset = self.components.stores.get(target.detail), self.components.offsets[target.detail]
        holder_of = self.lower(target.args[0]) if target.args else None

        def set_marker(c: Cells, v: Frame) -> int:
            holder = holder_of(c, v) if holder_of else None
            if marker is None:
                changes.set_turn_order(c, site, value(c, v))
            else:
                changes.set_marker(c, site, marker, holder, offset + (holder.base if holder else 0), value(c, v))
            return then

        return set_marker

    def _gains(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        player_of, amount_of, subject_of, payee_of = self.lower_all(step.args)
        resource, offset = self.components.stores[step.detail], self.components.offsets[step.detail]
        may_owe, verb = resource.entry.node.flag("can_be_negative"), step.op

        def transfer(c: Cells, v: Frame) -> int:
            amount = amount_of(c, v)
            if not amount:
                return then
            player, subject = player_of(c, v), subject_of(c, v)
            change, held = amount if verb == "gains" else -amount, c[player.base + offset]
            if verb == "pays" and amount < 0:
                raise Trouble(f"{player} cannot pay {counted(amount, resource)}", "Keep it at 0 with max(0, …).")
            if held + change < 0 and not may_owe:
                if verb != "loses":
                    raise _short_of(player, -change, held, resource)
                change = -held
            changes.change_amount(c, site, player, resource, player.base + offset, change, subject)
            if verb == "pays" and (payee := payee_of(c, v)):
                changes.change_amount(c, site, payee, resource, payee.base + offset, amount, subject)
            return then

        return transfer

    _loses = _pays = _gains

    # Figures

    def _add(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        count, kind, owner, place = self.lower_all(step.args)
        announce, slot = self._announce_entry(step, site, then), step.slot

        def add(c: Cells, v: Frame) -> int:
            added = changes.add_figures(c, site, count(c, v), kind(c, v), owner(c, v), place(c, v))
            if len(added) > _FEW:
                charge(c, len(added) * _FEW)
            v[slot] = added[:1]
            return announce

        return add

    def _move_figures(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        figures, place = self._as_list(step.args[0]), self.lower(step.args[1])
        announce, slot, follow = self._announce_entry(step, site, then), step.slot, _follower(step.args[0])

        def move(c: Cells, v: Frame) -> int:
            to = place(c, v)
            moved = tuple([changes.move_figure(c, site, figure, to) for figure in figures(c, v)])
            follow(v, moved)
            v[slot] = moved if len(moved) < 2 else tuple({figure.owner: figure for figure in moved}.values())
            return announce

        return move

    def _announce_entry(self, step: Step, site: Site, then: int) -> int:
        """Announces `entered` for each figure left in the step's slot, which holds one per owner."""
        routines = self.program.routines
        if (
            self.quiet
            or not routines.acts(ENTERED)
            or not t.REGION.fits(step.args[-1].type)
            or step.args[-1].op == "hand"
        ):
            return then
        at, slot, (entry, size) = self.machine.reserve(), step.slot, routines.entrance(ENTERED)

        def announce(c: Cells, v: Frame) -> int:
            waiting = v[slot]
            if not waiting or waiting[0].place.type is not t.REGION:
                return then
            v[slot] = waiting[1:]
            c[FRAME] = new_frame([waiting[0].owner, waiting[0].place], size, v, at)
            return ~entry

        return self.machine.emit(announce, site, at)

    def _as_list(self, term: Term) -> Compute:
        value = self.lower(term)
        return value if term.type.item else lambda c, v: (value(c, v),)

    def _promote(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        subject, follow = self.lower(step.args[0]), _follower(step.args[0])

        def promote(c: Cells, v: Frame) -> int:
            first = subject(c, v)
            if isinstance(first, Thing):
                changes.set_turn_order(c, site, (first, *(other for other in c[TURN_ORDER] if other is not first)))
            else:
                follow(v, (changes.promote_figure(c, site, first),))
            return then

        return promote

    def _remove(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        figures = self._as_list(step.args[0])
        return self._simply(lambda c, v: changes.remove_figures(c, site, figures(c, v)), then)

    def _replace(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        figures, kind, follow = self._as_list(step.args[0]), self.lower(step.args[1]), _follower(step.args[0])

        def replace(c: Cells, v: Frame) -> int:
            old, new = figures(c, v), kind(c, v)
            changes.remove_figures(c, site, old)
            follow(v, tuple(changes.add_figures(c, site, 1, new, each.owner, each.place)[0] for each in old))
            return then

        return replace

    # Tiles

    def _pile(self, term: Term) -> Compute:
        piles, slot = self.components.piles, self.program.formulas.slot(term)
        return lambda c, v: piles[slot(c, v)]

    def _move_tiles(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        tiles, source, to = self._as_list(step.args[0]), self._pile(step.args[1]), self._pile(step.args[2])
        return self._simply(lambda c, v: changes.move_tiles(c, site, tiles(c, v), source(c, v), to(c, v)), then)

    def _draw(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        (count, wanted), source, to = self.lower_all(step.args[:2]), self._pile(step.args[2]), self._pile(step.args[3])
        return self._simply(lambda c, v: changes.draw(c, site, count(c, v), wanted(c, v), source(c, v), to(c, v)), then)

    def _shuffle(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        pile = self._pile(step.args[0])
        return self._simply(lambda c, v: changes.shuffle(c, pile(c, v)), then)

    def _reveal(self, step: Step, site: Site, then: int, at: int) -> Instruction:
        pile, players = self._pile(step.args[0]), self.lower(step.args[1])
        return self._simply(lambda c, v: changes.reveal(c, site, pile(c, v), players(c, v)), then)

    def _simply(self, act: Compute, then: int) -> Instruction:
        return lambda c, v: act(c, v) or then


# Adding more figures than this at once counts against the budget, as each costs a copy of its place.
_FEW = 16


def _acting(instruction: Instruction, site: Site) -> Instruction:
    """A formula knows neither its line nor why it is asked, so the statement says so while it runs."""

    def acting(c: Cells, v: Frame) -> int:
        outer, c[ACTING] = c[ACTING], site
        following = instruction(c, v)
        c[ACTING] = outer
        return following

    return acting


def _bounded(number: Compute) -> Compute:
    return lambda c, v: changes.bounded(number(c, v))


def _follower(term: Term) -> Any:
    """A variable that names figures goes on naming them after they have moved."""

    def follow(v: Frame, moved: tuple[Any, ...]) -> None:
        if term.op == "local":
            v[term.detail] = moved if term.type.item else moved[0]

    return follow


def _short_of(player: Thing, owed: int, held: int, resource: Thing) -> Trouble:
    message = f"{player} must pay {counted(owed, resource)} but has only {counted(held, resource)}"
    return Trouble(message, "Test the amount first, or write `loses`, which takes no more than a player has.")
