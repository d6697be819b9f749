"""Lowers `gains`, `pays` and `loses`."""

from aoe3.common.limits import NUMBER
from aoe3.engine.compile.context import CompileContext
from aoe3.engine.compile.operands import variable_of
from aoe3.engine.runtime import mutations
from aoe3.engine.runtime.cells import JOURNAL, SEATS, Cells, Frame, Instruction, Trouble
from aoe3.engine.runtime.journal import AMOUNT
from aoe3.engine.runtime.things import Site, Thing, Value
from aoe3.engine.runtime.wording import counted
from aoe3.language import types as t
from aoe3.language.statements import Transfer

VERBS = {"gains": ("gained", "lost"), "pays": ("paid", "gained"), "loses": ("lost",)}

_TOO_DEAR = "Test the amount first, or write `loses`, which takes no more than a player has."
_NEGATIVE_GAIN = "A gain below 0 is a payment. Keep it at 0 with max(0, …), or take the amount with `loses`."


def lower_transfer(
    context: CompileContext, statement: Transfer, site: Site, then: int, is_altered: bool
) -> Instruction:
    """`is_altered` says that a rule may change the amount."""
    terms = (statement.player, statement.amount, statement.subject, statement.payee)
    player_of, amount_of, subject_of, payee_of = context.formulas.lower_all(terms)
    resource, offset = context.components.stores[statement.resource], context.components.offsets[statement.resource]
    may_owe, verb = resource.entry.node.flag("can_be_negative"), statement.verb

    def altered(c: Cells, player: Thing, change: int, cause: Value) -> int:
        word = "gained" if change > 0 else "paid" if verb == "pays" else "lost"
        amount = context.watchers.amount(c, "resource", word, resource, abs(change), player, cause=cause)
        if change > 0:
            return amount
        # Rules test for the usual amount before they take it, so a surcharge takes only what is there.
        return -amount if may_owe else -min(amount, max(-change, int(c[player.base + offset])))

    def transfer(c: Cells, v: Frame) -> int:
        return give(c, v, amount_of(c, v))

    def give(c: Cells, v: Frame, amount: int) -> int:
        if not amount or (amount < 0 and verb == "loses"):
            return then
        player, subject = player_of(c, v), subject_of(c, v)
        change, held = amount if verb == "gains" else -amount, c[player.base + offset]
        if verb == "pays" and amount < 0:
            raise Trouble(f"{player} cannot pay {counted(amount, resource)}", "Keep it at 0 with max(0, …).")
        if is_altered:
            change = altered(c, player, change, subject)
        if held + change < 0 and not may_owe:
            if verb != "loses":
                message = f"{player} must pay {counted(-change, resource)} but has only {counted(held, resource)}"
                raise Trouble(message, _NEGATIVE_GAIN if verb == "gains" else _TOO_DEAR)
            change = -held
        mutations.change_amount(c, site, player, resource, player.base + offset, change, subject)
        if verb == "pays" and change and (payee := payee_of(c, v)):
            received = altered(c, payee, -change, subject) if is_altered else -change
            mutations.change_amount(c, site, payee, resource, payee.base + offset, received, subject)
        return then

    if verb != "gains" or is_altered:
        return transfer
    has_subject = statement.subject.type is not t.NOTHING
    slot = variable_of(statement.player)

    def gain(c: Cells, v: Frame) -> int:
        amount = amount_of(c, v)
        if amount <= 0:
            return give(c, v, amount) if amount else then
        player = player_of(c, v) if slot is None else v[slot]
        subject, cell = subject_of(c, v) if has_subject else None, player.base + offset
        # As `change_amount`, which is left to find the fault.
        if (total := c[cell] + amount) > NUMBER or player not in c[SEATS]:
            mutations.change_amount(c, site, player, resource, cell, amount, subject)
        c[cell], c[JOURNAL] = total, (c[JOURNAL], AMOUNT, site, player, resource, amount, subject)
        return then

    return gain
