"""Compiles choices, with their conditions and the features that bots read."""

from collections.abc import Sequence
from dataclasses import replace

from aoe3.common import limits
from aoe3.engine.compile.context import CompileContext
from aoe3.engine.compile.formulas import Formulas
from aoe3.engine.compile.operands import variable_of
from aoe3.engine.compile.placements import lower_placing
from aoe3.engine.compile.probes import Probes
from aoe3.engine.compile.secrecy import Audience
from aoe3.engine.runtime.cells import FRAME, OPEN, SEATS, Cells, Compute, Frame, Instruction
from aoe3.engine.runtime.choices import Choice, Feature, Spots, Test, is_open
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.functions import distinct
from aoe3.engine.runtime.machine import HALT
from aoe3.engine.runtime.places import Place
from aoe3.engine.runtime.things import Site
from aoe3.language import types as t
from aoe3.language.statements import Choose, Condition
from aoe3.language.terms import BuiltInCall, Compare, Constant, Local, Select, Term, ValueCall, Where, WhileActing
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry

# In the frame of a spot's or a free action's condition, what it is about follows the player.
_PLAYER, _SUBJECT = 0, 1


def lower_conditions(
    components: Components,
    formulas: Formulas,
    probes: Probes | None,
    rule: Entry | None,
    conditions: Sequence[Condition],
) -> list[Test]:
    tests = []
    for condition in conditions:
        holds = formulas.test(condition.test)
        if probes:
            holds = _probed(formulas, probes, condition, holds)
        reason = formulas.template(condition.reason)
        author = components.by_key[condition.rule].entry if condition.rule else rule
        names_subject = _reads(condition.test, [_SUBJECT])
        tests.append(Test(holds, reason, condition.id, Site(author, condition.location), names_subject))
    return tests


def _probed(formulas: Formulas, probes: Probes, condition: Condition, holds: Compute) -> Compute:
    """A tile's condition holds trivially while the tile does not act, which must not count as having run it."""
    recorded = probes.around_test(holds, condition.location)
    test, never = condition.test, Constant(t.TRUTH, False)
    if not isinstance(test, WhileActing):
        return recorded
    is_idle = formulas.test(WhileActing(t.TRUTH, test.tile, test.player, never, test.slot, test.for_anyone))
    return lambda c, v: is_idle(c, v) or recorded(c, v)


def lower_spots(checked: CheckedRules, components: Components, formulas: Formulas, probes: Probes | None) -> Spots:
    stages = [components.things[stage] for stage in (*checked.start, *checked.round)]
    spots = [spot for box in stages if isinstance(box, Place) for spot in (box, *box.named)]
    spot_conditions = checked.conditions
    tests: dict[Place, list[Test]] = {}
    for spot in filter(is_open, spots):
        for entry in dict.fromkeys((spot.box.entry, spot.entry)):
            if entry in spot_conditions:
                conditions = spot_conditions[entry][0]
                lowered = lower_conditions(components, formulas, probes, entry, conditions)
                for condition, test in zip(conditions, lowered, strict=True):
                    tests.setdefault(spot, []).append(replace(test, is_quota=_is_quota(condition.test, spot)))
    return Spots(components, spots, tests, max((size for _, size in spot_conditions.values()), default=0))


def _is_quota(test: Term, spot: Place) -> bool:
    match test:
        case Compare(left=BuiltInCall(name="count", args=[Select(kind=None | Constant()) as own]), right=Constant()):
            is_here = isinstance(own.pool, Constant) and own.pool.value is spot.entry and not spot.named
            return is_here and variable_of(own.owner) == _PLAYER
    return False


def lower_feature(
    context: CompileContext, name: str, term: Term, option_slots: Sequence[int] = (), size: int = 0
) -> Feature:
    reads_option = _reads(term, option_slots)
    return Feature(name, context.formulas.lower(term), bool(context.secrecy.sources(term)), reads_option, size)


def _reads(term: Term, slots: Sequence[int]) -> bool:
    return any(isinstance(part, Local) and part.slot in slots for part in term.walk())


def _allowed(context: CompileContext, choose: Choose) -> Compute | None:
    """None for a placement, and where probes must see each condition on its own."""
    options, slot = choose.options, choose.question.slot + 1
    if options is None or context.probes:
        return None
    allowed = context.formulas.lower(options)
    for condition in choose.question.conditions:
        options = Where(options.type, options, condition.test, slot)
        allowed = context.formulas.lists.filters.all_that_pass(options, allowed)
    return allowed


def lower_choice(
    context: CompileContext, choose: Choose, site: Site, audience: Audience, at: int, body: int, declined: int
) -> Instruction:
    """`at` is the number of this instruction. `body` and `declined` are the two ways on."""
    formulas, question, slot = context.formulas, choose.question, choose.question.slot
    chooser = formulas.lower(choose.player)
    option_slots = [slot + 1] if choose.options else [slot + 1, slot + 2]
    chosen = context.machine.emit(lower_placing(site, slot + 1, body), site) if choose.options is None else body
    choice = Choice(
        f"{site.rule.id}.{question.name}" if site.rule else question.name,
        site,
        question.mode,
        slot,
        formulas.lower(choose.options) if choose.options else chooser,
        asks=at,
        chosen=context.branch(choose.location, "chosen", chosen),
        body=body,
        declined=declined if question.mode == "must" else context.branch(choose.location, "not chosen", declined),
        tests=lower_conditions(context.components, formulas, context.probes, site.rule, question.conditions),
        prompt=formulas.template(question.prompt),
        missing=formulas.template(question.missing),
        features=[lower_feature(context, name, term, option_slots) for name, term in question.features.items()],
        allows=question.allows,
        can_take=[context.can_take[name] for name in question.allows if name in context.can_take],
        unit=context.components.by_key.get(f"resources.{question.unit}"),
        veto=context.hooks.veto,
        spots=None if choose.options else context.spots,
        secret=audience.secret,
        face_down=audience.face_down,
        private=audience.private,
        allowed=_allowed(context, choose),
        has_copies=bool(context.components.copies),
    )
    context.choices.append(choice)
    offer = choice.offer
    if choice.allowed and not choice.veto and not choice.has_copies:
        return _offer_plain(
            choice, choice.allowed, chooser, variable_of(choose.player), _is_distinct(context, choose.options)
        )
    if not isinstance(choose.player, Local):
        return lambda c, v: offer(c, v, chooser(c, v))
    variable = choose.player.slot
    return lambda c, v: offer(c, v, v[variable])


def _offer_plain(
    choice: Choice, allowed: Compute, chooser: Compute, variable: int | None, is_distinct: bool
) -> Instruction:
    """As `Choice.offer`, which is left to deal with all that is out of the ordinary."""
    slot, declining = choice.slot, (None,) if choice.mode == "may" else ()
    can_be_skipped = choice.mode != "must" and not choice.can_take

    def offer(c: Cells, v: Frame) -> int:
        player = v[slot] = chooser(c, v) if variable is None else v[variable]
        found = allowed(c, v)
        if not found and can_be_skipped:
            return choice.declined
        if not 0 < len(found) <= limits.OPTIONS or player not in c[SEATS]:
            return choice.offer(c, v, player)
        c[FRAME], c[OPEN] = v, (choice, player, (found if is_distinct else distinct(found)) + declining)
        return HALT

    return offer


def _is_distinct(context: CompileContext, options: Term | None) -> bool:
    """Whether a list is sure to hold no item twice."""
    match options:
        case Constant(value=items):
            return len(set(items)) == len(items)
        case Where(source=source):
            return _is_distinct(context, source)
        case BuiltInCall(name="groups" | "distinct" | "range"):
            return True
        case ValueCall(name=name) if not context.values.can_change(name):
            formula = context.checked.values[name].formula
            return formula is not None and _is_distinct(context, formula.term)
    return False
