"""Findings about choices: one that nobody was asked, and why something was no option or was not taken."""

from collections.abc import Iterator

from aoe3.common.translation import listed, translate
from aoe3.engine.history import ChoiceStep
from aoe3.engine.inspect import Answer, FreeAction, Placing, Refusal, Thing
from aoe3.language import terms
from aoe3.language import types as t
from aoe3.ruleset.entries import Entry
from aoe3.views.why.case import Case
from aoe3.views.why.findings import SUBJECTS, Finding, Grounds, because, sentence
from aoe3.views.why.phrases import title
from aoe3.views.why.topic import entries_in, touched_by
from aoe3.views.why.triggers import idle_changes

_OPTIONS_NAMED = 6


def of_choice(case: Case, step: ChoiceStep) -> Iterator[Finding]:
    about = touched_by(step) | {step.player.entry}
    if not step.options:
        yield (unasked := _not_asked(case, step, about))
        if unasked.grounds.details and case.topic.fits(unasked.about):
            return  # it has given each refusal
    elif not step.answers and not step.point.is_placement:
        yield _open(case, step, about)
    elif step.answers and not step.point.is_placement:
        yield from _answered(case, step, about)
    if not case.topic.is_only_players:
        yield from _not_open(case, step, about)


def _not_asked(case: Case, step: ChoiceStep, about: set[Entry]) -> Finding:
    statement, language, clauses = step.statement, case.language, case.clauses()
    refused, grounds = step.refused(language), clauses.grounds
    reason = translate(language, "no option is left")
    if statement.options and not refused:
        reason = clauses.contents(step.read(statement.options))
    by_reason: dict[str, list[str]] = {}
    for candidate, refusal in refused:
        words = _reason(case, step, candidate, refusal, grounds)
        by_reason.setdefault(words, []).append(step.words(candidate, language))
    reasons = [
        words if len(names) == 1 and names[0] in words else sentence(because(listed(names, language), words))
        for words, names in by_reason.items()
    ]
    grounds.details[:0] = reasons
    for _, cause in step.ruled_out_by_variants(language):
        grounds.details.append(cause.reason)
        grounds.lines.append(cause.site.location)
    claim = because(translate(language, "{rule} does not ask {who}", rule=_name(case, step), who=SUBJECTS), reason)
    about = about | case.reach.changed(statement.body)
    # Of a candidate that is asked about, `_not_open` tells.
    about |= grounds.mentioned - set(entries_in([candidate for candidate, _ in refused]))
    who, blocks = [case.phrases.value(step.player)], case.reach.routines(statement.body)
    return Finding(step, step.rule, statement.location, claim, False, about, grounds, who, blocks)


def _open(case: Case, step: ChoiceStep, about: set[Entry]) -> Finding:
    statement, language, grounds = step.statement, case.language, Grounds()
    options = [step.words(each, language) for each in step.options[:_OPTIONS_NAMED]]
    options += [translate(language, "others")] if len(step.options) > _OPTIONS_NAMED else []
    words = {"rule": _name(case, step), "who": case.phrases.value(step.player), "options": listed(options, language)}
    case.amounts.look_into([step.read(statement.options)] if statement.options else [], grounds)
    claim = translate(language, "{rule} asks {who} to choose among {options}", **words)
    return Finding(step, step.rule, statement.location, claim, True, about | set(entries_in(step.options)), grounds)


def _answered(case: Case, step: ChoiceStep, about: set[Entry]) -> Iterator[Finding]:
    (answer,), statement, language = step.answers, step.statement, case.language
    words = {"who": case.phrases.value(step.player), "rule": _name(case, step), "option": step.words(answer, language)}
    # A tile that was to be had is worth a word. Any region could always have been chosen.
    passed_over = {each.entry for each in step.options if isinstance(each, Thing) and each.entry.is_tile}
    about = about | set(entries_in(answer))
    if answer is None:
        claim = translate(language, "{who} declines in {rule}", **words)
        about, blocks = about | passed_over | case.reach.changed(statement.body), case.reach.routines(statement.body)
        yield Finding(step, step.rule, statement.location, claim, False, about, blocks=blocks)
        return
    claim = translate(language, "{who} chooses {option} in {rule}", **words)
    if not case.topic.fits(about) and (
        wanted := sorted(each.name(language) for each in passed_over if case.topic.names(each))
    ):
        claim = translate(language, "{fact}, not {other}", fact=claim, other=listed(wanted, language))
        about |= passed_over
    yield Finding(step, step.rule, statement.location, claim, True, about)


def _not_open(case: Case, step: ChoiceStep, about: set[Entry]) -> Iterator[Finding]:
    """For each thing that is asked about and was no option."""
    language, source = case.language, step.statement.options
    who, rule = case.phrases.value(step.player), _name(case, step)
    caused = dict(step.ruled_out_by_variants(language))
    reasons: list[tuple[Answer, Refusal | None]] = [*step.refused(language)]
    if source:
        listing = step.read(source)
        # That a tile is not on offer would be said at every turn, and the board shows it.
        is_filtered = isinstance(listing.origin().term, terms.Where | terms.ValueCall)
        alike = [each for each in case.things if each.type == source.type.item and is_filtered]
        reasons += [(each, None) for each in alike if each not in listing.value]
    for candidate, refusal in reasons:
        subject = candidate.spot if isinstance(candidate, Placing) else candidate
        subject = subject.action if isinstance(subject, FreeAction) else subject
        if not _is_worth_telling(case, step, candidate, subject):
            continue
        clauses = case.clauses()
        grounds, site = clauses.grounds, refusal.site if refusal else step.point.site
        reason = _reason(case, step, candidate, refusal, grounds) if refusal else clauses.membership(listing, candidate)
        if cause := caused.get(candidate):
            grounds.details.append(cause.reason)
            grounds.lines.append(cause.site.location)
        option = case.phrases.value(subject) if isinstance(candidate, Placing) else step.words(candidate, language)
        claim = translate(language, "{option} is not open to {who} in {rule}", option=option, who=SUBJECTS, rule=rule)
        touched = about | {*entries_in(subject), *entries_in(site.rule and case.inspector.thing(site.rule.key))}
        said = because(claim, reason)
        yield Finding(step, site.rule or step.rule, site.location, said, False, touched, grounds, [who])
        tests = [step.read_for(each.test, candidate) for each in step.statement.question.conditions if refusal]
        if not isinstance(candidate, FreeAction):
            yield from idle_changes(case, step, case.amounts.look_into(tests, Grounds(), tell=False))


def _is_worth_telling(case: Case, step: ChoiceStep, candidate: Answer, subject: Answer) -> bool:
    if isinstance(candidate, Placing):
        # Any kind that the player lacks is refused everywhere, and a reserved space always.
        in_hand = candidate.figure in step.position.figures(case.inspector.hand, step.player)
        is_open = any(isinstance(each, Placing) and each.spot is candidate.spot for each in step.options)
        if not in_hand or is_open or candidate.spot not in case.inspector.open_spots:
            return False
        return case.topic.names(candidate.spot.entry) or case.topic.names(candidate.spot.box.entry)
    if isinstance(subject, Thing) and subject.type != t.PLAYER and case.topic.names(subject.entry):
        return True
    # Those who ask about the rule itself learn of all that it refused.
    return bool(step.options) and case.topic.names(step.rule) and not isinstance(candidate, FreeAction)


def _reason(case: Case, step: ChoiceStep, candidate: Answer, refusal: Refusal, grounds: Grounds) -> str:
    """The condition's own words. A `where` has none, so its test is told."""
    grounds.lines.append(refusal.site.location)
    grounds.rules += [refusal.site.rule] if refusal.site.rule else []
    for condition in step.statement.question.conditions:
        if (condition.id, condition.location) == (refusal.condition, refusal.site.location):
            test = step.read_for(condition.test, candidate)
            case.amounts.look_into([test], grounds)
            if not condition.reason:
                clauses = case.clauses()
                clauses.grounds = grounds
                return sentence(clauses.test(test))
    return refusal.reason


def _name(case: Case, step: ChoiceStep) -> str:
    """A named space goes by its box as well, as `training` alone says little."""
    rule = step.rule
    if rule.parent:
        return f"{rule.parent.name(case.language)} ({rule.name(case.language)})"
    return title(rule, case.language)
