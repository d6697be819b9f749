"""Findings about triggers and changes that did not apply: not owned, switched off, replaced, or about another thing."""

from collections.abc import Iterable, Iterator, Sequence

from aoe3.common.translation import listed, translate
from aoe3.engine.history import Concealed, LineStep, Step, TriggerStep, Working
from aoe3.engine.inspect import Figure, Position, Thing, Value
from aoe3.language import types as t
from aoe3.language.statements import AsUsual
from aoe3.ruleset.checked_rules import Listener, Routine
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.happenings import FIGURE_SLOT
from aoe3.views.why.case import Case
from aoe3.views.why.findings import SUBJECTS, Finding, Grounds, because
from aoe3.views.why.phrases import title
from aoe3.views.why.topic import at_hand, entries_in, touched_by


def gone_on_as_usual(steps: Sequence[Step]) -> dict[Step, int]:
    """For each step at which `instead of` triggers began: how many of them, one within another, went on as usual."""
    found, began = dict[Step, int](), dict[int, Step]()
    for step in steps:
        if isinstance(step, TriggerStep) and step.timing == "instead":
            began[step.depth] = step
        elif isinstance(step, LineStep) and isinstance(step.line.statement, AsUsual) and step.depth in began:
            first = began[step.depth + 1] = began[step.depth]
            found[first] = max(found.get(first, 0), step.depth + 1 - first.depth)
    return found


def of_triggers(case: Case, step: TriggerStep, went_on: int) -> Iterator[Finding]:
    for trigger in step.triggers:
        try:
            applies, switched_off = step.audience(trigger)
        except Concealed:
            yield from _concealed(case, step, trigger)
            continue
        yield from _idle(case, step, step.routine, trigger, at_hand(step), bool(applies), switched_off)
    if step.acting:
        figure, rule, language = step.variable(FIGURE_SLOT), step.acting.entry, case.language
        words = {"figure": case.phrases.value(figure), "where": case.phrases.at(figure.place)}
        claim = translate(language, "{figure} {where} is not lost at once", **words)
        said = because(claim, translate(language, "{rule} acts instead", rule=title(rule, language)))
        yield Finding(step, rule, step.acting.location, said, False, touched_by(step) | {rule})
    elif step.timing == "instead":
        yield from _replaced(case, step, went_on)


def idle_changes(case: Case, step: Step, workings: Iterable[Working]) -> Iterator[Finding]:
    for working in workings:
        for change in working.routine.all_listeners:
            try:
                applies, switched_off = working.audience(change)
            except Concealed:
                continue
            # A figure's or a tile's change to itself is not expected to apply to the others.
            if change.applies != "named" or switched_off:
                yield from _idle(case, step, working.routine, change, working.arguments, bool(applies), switched_off)


def moment(routine: Routine, timing: str, language: str) -> str:
    name = routine.entry.name(language)
    return {
        "before": translate(language, "before “{rule}”", rule=name),
        "after": translate(language, "after “{rule}”", rule=name),
        "instead": translate(language, "instead of “{rule}”", rule=name),
        "change": translate(language, "on “{rule}”", rule=name),
    }.get(timing) or translate(language, "at “{rule}”", rule=name)


def owners(case: Case, position: Position, tile: Entry) -> str:
    """Who has a tile where it acts, as far as the piles lie open."""
    acting, language = case.inspector.source.acting_piles(tile), case.language
    piles = [pile for pile in case.inspector.piles if pile.thing.entry in acting]
    holders = [pile.holder for pile in piles if not pile.hidden and any(each.entry is tile for each in position[pile])]
    if players := [case.phrases.value(each) for each in holders if each and each.type == t.PLAYER]:
        return translate(language, "it belongs to {who}", who=listed(players, language))
    if holders or any(pile.hidden for pile in piles):
        return ""
    if all(pile.holder and pile.holder.type == t.PLAYER for pile in piles):
        return translate(language, "nobody owns it")
    names = dict.fromkeys(title(pile.thing.entry, language) for pile in piles)
    return translate(language, "it is not in {piles}, where it would act", piles=listed(list(names), language))


def _idle(
    case: Case,
    step: Step,
    routine: Routine,
    listener: Listener,
    arguments: Sequence[Value],
    applies: bool,
    switched_off: Sequence[tuple[Thing | None, Thing | None]],
) -> Iterator[Finding]:
    language, rule = case.language, listener.entry
    if not switched_off and (applies or not case.topic.names(rule)):
        return
    timing = next(timing for timing, listeners in routine.listeners.items() if listener in listeners)
    words = {"rule": title(rule, language), "who": SUBJECTS, "moment": moment(routine, timing, language)}
    claim = translate(language, "{rule} does not act for {who} {moment}", **words)
    for_nobody = translate(language, "{rule} does not act {moment}", **words)
    about, blocks = {rule, routine.entry, *case.reach.changed(listener.body)}, case.reach.routines(listener.body)
    about |= set(entries_in(step.stage))
    for owner, tile in switched_off:
        assert tile
        reason, grounds = _switched_off(case, step, tile, owner)
        touched = about | grounds.mentioned | set(entries_in(owner))
        said = because(claim if owner else for_nobody, reason)
        yield Finding(step, rule, listener.location, said, False, touched, grounds, [case.phrases.value(owner)], blocks)
    if applies or switched_off:
        return
    about |= set(entries_in(arguments))
    if listener.applies == "named":
        other = arguments[listener.parameter]
        said = because(for_nobody, translate(language, "that is about {who}", who=SUBJECTS))
        name = case.phrases.value(other.kind if isinstance(other, Figure) else other)
        yield Finding(step, rule, listener.location, said, False, about, subjects=[name], blocks=blocks)
        return
    reason = owners(case, step.position, rule)
    if listener.applies == "anyone" or routine.concerned is None:
        about |= set(entries_in(step.position.seats))
        yield Finding(step, rule, listener.location, because(for_nobody, reason), False, about, blocks=blocks)
        return
    player = arguments[routine.concerned]
    who = case.phrases.value(player.owner if isinstance(player, Figure) else player)
    said = because(claim, reason or translate(language, "it acts only for its owner"))
    yield Finding(step, rule, listener.location, said, False, about, subjects=[who], blocks=blocks)


def _switched_off(case: Case, step: Step, tile: Thing, owner: Thing | None) -> tuple[str, Grounds]:
    clauses, language = case.clauses(), case.language
    for working in step.switches(tile, owner):
        turned = [each for each in working.amendments if each.old and not each.reading.value]
        if turned and not working.before_plugins:
            switch, test = turned[-1].listener, turned[-1].reading
            words = translate(language, "{rule} has switched it off", rule=title(switch.entry, language))
            if test.term.terms():
                words = translate(language, "{claim}, as {reason}", claim=words, reason=clauses.test(test))
            clauses.grounds.rules.append(switch.entry)
            clauses.grounds.mentioned.add(switch.entry)
            clauses.grounds.lines.append(switch.location)
            return f"{words} ({switch.location})", clauses.grounds
    return translate(language, "it is switched off"), clauses.grounds


def _replaced(case: Case, step: TriggerStep, went_on: int) -> Iterator[Finding]:
    """The last `instead of` that does not go on as usual replaces the rule itself, and all those before it."""
    if not (applying := step.in_order()[: -went_on or None]):
        return
    language, routine, last = case.language, step.routine, applying[-1]
    focus, about = case.focus(step)[0], touched_by(step) | {last.entry}
    about |= set() if focus else set(entries_in(step.position.seats))
    reason = translate(language, "{rule} acts instead", rule=title(last.entry, language))
    for rule, body in ((routine.entry, routine.body), *((e.entry, e.body) for e in applying if e is not last)):
        claim = translate(language, "{rule} does not act for {who}", rule=title(rule, language), who=SUBJECTS)
        claim = claim if focus else translate(language, "{rule} does not act", rule=title(rule, language))
        touched, blocks = about | {rule} | case.reach.changed(body), case.reach.routines(body)
        grounds = Grounds(rules=[rule])
        yield Finding(step, last.entry, last.location, because(claim, reason), False, touched, grounds, [focus], blocks)


def _concealed(case: Case, step: TriggerStep, trigger: Listener) -> Iterator[Finding]:
    if case.topic.names(trigger.entry):
        words = translate(
            case.language, "Whether {rule} acts rests on something hidden", rule=title(trigger.entry, case.language)
        )
        yield Finding(step, trigger.entry, trigger.location, words, False, touched_by(step) | {trigger.entry})
