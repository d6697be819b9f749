"""Findings about tests and loops."""

from collections.abc import Iterator

from aoe3.common.translation import translate
from aoe3.engine.history import Concealed, LineStep, Reading, StageStep, uses_chance
from aoe3.engine.inspect import Thing, counted
from aoe3.language import statements as s
from aoe3.language import terms
from aoe3.language import types as t
from aoe3.views.why.case import Case
from aoe3.views.why.findings import SUBJECTS, Finding, Grounds, because
from aoe3.views.why.phrases import title
from aoe3.views.why.topic import touched_by
from aoe3.views.why.triggers import idle_changes


def of_stage(case: Case, step: StageStep) -> Iterator[Finding]:
    """Whether a box or phase took place. That it did is told only to those who ask about it."""
    stage, clauses, language = step.stage.entry, case.clauses(), case.language
    body, reason = case.inspector.source.routines[stage.id].body, clauses.test(step.test)
    case.amounts.look_into([step.test], clauses.grounds)
    at, about = case.inspector.source.formulas[stage, "only_if"].location, {stage, *clauses.grounds.mentioned}
    if step.test.value:
        claim = translate(language, "{rule} takes place", rule=title(stage, language))
        yield Finding(step, stage, at, because(claim, reason), True, about, clauses.grounds)
        return
    looped = {line.source.type.item for line in case.reach.lines(body) if isinstance(line, s.For)}
    if not case.topic.is_only_players:
        about |= {each for each in case.topic.entries if each.type in looped and not each.is_tile}
    claim = translate(language, "{rule} does not take place", rule=title(stage, language))
    blocks = {case.inspector.source.routines[stage.id], *case.reach.routines(body)}
    about |= case.reach.changed(body)
    yield Finding(step, stage, at, because(claim, reason), False, about, clauses.grounds, blocks=blocks)


def of_line(case: Case, step: LineStep) -> Iterator[Finding]:
    match statement := step.line.statement:
        case s.If():
            yield from _of_test(case, step, statement)
        case s.While() if not _repeats(step):
            yield from _of_test(case, step, statement)
        case s.For():
            yield from _of_loop(case, step, statement)


def _repeats(step: LineStep) -> bool:
    """True for a `while` that comes round again, which it must fail at last."""
    earlier = step.previous
    while earlier and earlier.depth > step.depth:
        earlier = earlier.previous
    return isinstance(earlier, LineStep) and step.line.statement in earlier.line.within


def _of_test(case: Case, step: LineStep, statement: s.If | s.While) -> Iterator[Finding]:
    test, language = step.read(statement.test), case.language
    # That a player's turn came is no news. It is told only to those who ask about more than the player.
    if test.value and (case.topic.is_only_players or _leads_to_placing(statement)):
        return
    focus, region = case.focus(step)
    clauses, rule = case.clauses(region), title(step.rule, language)
    reason, grounds = clauses.test(test), clauses.grounds
    workings = case.amounts.look_into([test], grounds)
    about = touched_by(step) | grounds.mentioned
    if test.value:
        claim = translate(language, "{rule} applies to {who}", rule=rule, who=SUBJECTS)
        claim = claim if focus else translate(language, "{rule} applies", rule=rule)
        skipped = statement.otherwise if isinstance(statement, s.If) else ()
    else:
        (claim, focus), skipped = _what_is_skipped(case, step, statement, focus), statement.body
        about |= case.reach.changed(skipped)
    blocks = case.reach.routines(skipped)
    words = because(claim, reason)
    yield Finding(step, step.rule, statement.location, words, bool(test.value), about, grounds, [focus], blocks)
    yield from idle_changes(case, step, workings)


def _leads_to_placing(statement: s.If | s.While) -> bool:
    return any(isinstance(line, s.Choose) and line.options is None for line in s.walk(statement.body))


def _what_is_skipped(case: Case, step: LineStep, statement: s.If | s.While, focus: str) -> tuple[str, str]:
    """A claim about the first line that did not run, and the subject for it."""
    language, line = case.language, step.line
    words = {"rule": title(step.rule, language), "who": SUBJECTS}
    siblings = getattr(line.within[0], "body", ()) if line.within else step.effect
    is_all = siblings == (statement,) and not getattr(statement, "otherwise", ())
    try:
        match first := statement.body[0]:
            case _ if any(map(uses_chance, first.terms())):
                pass  # working it out would tell what chance has in store
            case s.Choose():
                player = case.phrases.value(step.read(first.player).value)
                return translate(language, "{rule} does not ask {who}", **words), player
            case s.Transfer():
                resource = next(e for e, store in case.inspector.source.stores.items() if store == first.resource)
                unit = case.inspector.thing(resource.key)
                assert unit
                words["amount"] = counted(step.read(first.amount).value, unit, language)
                player = case.phrases.value(step.read(first.player).value)
                if first.verb == "gains":
                    return translate(language, "{rule} does not give {who} {amount}", **words), player
                return translate(language, "{rule} does not take {amount} from {who}", **words), player
            case s.AddFigures():
                player = case.phrases.value(step.read(first.owner).value)
                return translate(language, "{rule} gives {who} no figure", **words), player
            case s.RunRoutine() if focus and not is_all:
                words["rule"] = title(case.inspector.source.routines[first.name].entry, language)
                return translate(language, "{rule} does not come about for {who}", **words), focus
    except Concealed:
        pass
    if not focus:
        return translate(language, "{rule} skips a step", **words), focus
    if is_all and line.within and isinstance(line.within[0], s.For):
        return translate(language, "{rule} passes over {who}", **words), focus
    if is_all and not line.within:
        return translate(language, "{rule} does nothing for {who}", **words), focus
    return translate(language, "{rule} skips a step for {who}", **words), focus


def _of_loop(case: Case, step: LineStep, loop: s.For) -> Iterator[Finding]:
    source, language = step.read(loop.source), case.language
    words = {"rule": title(step.rule, language), "who": SUBJECTS}
    about, blocks = touched_by(step) | case.reach.changed(loop.body), case.reach.routines(loop.body)
    if any(isinstance(line, s.Assign) and isinstance(line.target, terms.Local) for line in s.walk(loop.body)):
        about |= case.reach.changed(step.effect)  # it adds up for the lines after it
    passed_over = _passed_over(case, source)
    for thing in passed_over:
        clauses = case.clauses(thing)
        claim = because(translate(language, "{rule} passes over {who}", **words), clauses.membership(source, thing))
        touched, name = about | {thing.entry}, case.phrases.as_object(thing)
        yield Finding(step, step.rule, loop.location, claim, False, touched, clauses.grounds, [name], blocks)
    if not source.length and not passed_over:
        focus, region = case.focus(step)
        clauses = case.clauses(region)
        claim = translate(language, "{rule} has nothing to do for {who}", **words)
        claim = because(
            claim if focus else translate(language, "{rule} has nothing to do", **words), clauses.contents(source)
        )
        about |= clauses.grounds.mentioned
        yield Finding(step, step.rule, loop.location, claim, False, about, clauses.grounds, [focus], blocks)
    yield from idle_changes(case, step, case.amounts.look_into([source], Grounds(), tell=False))


def _passed_over(case: Case, source: Reading) -> list[Thing]:
    """What a loop leaves out: of the things that are asked about, or else those that fell short of a number."""
    listing = source.origin()
    if not isinstance(listing.term, terms.Where | terms.ValueCall) or source.term.type.item == t.RULE:
        return []  # that a thing is not in a plain pile or list is no decision of this rule's
    if asked := [thing for thing in case.things if thing.type == source.term.type.item]:
        return [thing for thing in asked if thing not in source.value]
    if not isinstance(listing.term, terms.Where) or not source.length or uses_chance(listing.term):
        return []
    return [item for item, test in listing.items() if isinstance(item, Thing) and _falls_short(test)]


def _falls_short(test: Reading) -> bool:
    """True for 2 figures where it takes 3, but not for none."""
    if not isinstance(test.term, terms.Compare) or test.term.sign not in (">", ">="):
        return False
    return not test.value and test.part(test.term.left).value > 0
