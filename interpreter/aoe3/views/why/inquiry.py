"""Answers a question: plays the time again, gathers findings from its steps, and keeps those that are asked for."""

from collections.abc import Iterator, Sequence

from aoe3.common.source import Location
from aoe3.common.translation import LANGUAGES, listed, translate
from aoe3.engine import history
from aoe3.engine.history import ChoiceStep, Concealed, LineStep, RoutineStep, StageStep, Step, TriggerStep, steps_to
from aoe3.engine.inspect import Holding, Position, inspect, variant_at
from aoe3.ruleset.checked_rules import ChangedLine, Routine
from aoe3.ruleset.entries import Entry
from aoe3.views.ledger import Viewers
from aoe3.views.sight import Sight
from aoe3.views.why import branches, changes, choices, rankings, triggers
from aoe3.views.why.case import Case
from aoe3.views.why.findings import SUBJECTS, Finding, Reason, sentence
from aoe3.views.why.lateness import too_late
from aoe3.views.why.phrases import title
from aoe3.views.why.topic import Topic, touched_by
from aoe3.views.why.veil import visible

_BLOCKERS_TOLD = 2
_CARRIERS = ("figures", "tile_kinds", "piles", "markers", "resources")


def why(
    position: Position, about: str, round_: int | None = None, language: str = "en", viewers: Viewers = ()
) -> list[Reason]:
    """In one round, or else in the latest turn of each box and phase. Raises `ValueError` for a faulty question."""
    topic = Topic.named(position.rules, about)
    if language not in LANGUAGES:
        raise ValueError(f"there is no language `{language}`. Choose from: {', '.join(LANGUAGES)}.")
    if round_ is not None and not 1 <= round_ <= position.round:
        raise ValueError(f"there is no round {round_}: the game has come as far as round {position.round}.")
    first_round = round_ or position.round - (not position.over)
    began = (each.when for each in history.history_of(position) if isinstance(each, history.StageBegan))
    first_move = next((when.move for when in began if when.round >= first_round), 0)
    steps, secret = _steps(position, viewers, first_move, None)
    kept = [step for step in steps if step.round == round_] if round_ else _latest_turn(position, steps)
    then = kept[-1].position if kept and round_ and round_ < position.round else position
    case = Case(then, topic, language)
    return _answer(case, kept, secret) or [_silence(case)]


def why_since(position: Position, earlier: Position | None, topic: Topic, language: str = "en") -> list[Reason]:
    """For all that followed an earlier position of the same game, with nothing kept secret."""
    return _answer(Case(position, topic, language), *_steps(position, None, 0, earlier))


def _steps(
    position: Position, viewers: Viewers, first_move: int, after: Position | None
) -> tuple[list[Step], list[Step]]:
    if viewers is None:
        return steps_to(position, None, first_move, after), []
    audience = tuple(viewers or position.seats)

    def shows(then: Position, holding: Holding) -> bool:
        return Sight(then, audience).shows(holding)

    steps = steps_to(position, shows, first_move, after)
    # A rule that was running at the first move may hold a secret from before it.
    begins = next(
        (n for n, step in enumerate(steps) if isinstance(step, RoutineStep | StageStep) and step.depth <= 1), 0
    )
    return visible(steps[begins:], audience)


def _latest_turn(position: Position, steps: list[Step]) -> list[Step]:
    """This round's steps, after those of the last round's boxes and phases that have not had their turn again."""
    stages = inspect(position.rules).round_stages
    to_come = stages[stages.index(position.stage) + 1 :] if position.stage in stages and not position.over else ()
    now = position.round
    return [step for step in steps if step.round == now or (step.round == now - 1 and step.stage in to_come)]


def _answer(case: Case, steps: Sequence[Step], secret: Sequence[Step]) -> list[Reason]:
    turned_secret, went_on = set(secret), triggers.gone_on_as_usual(steps)
    found = [
        finding for step in steps for finding in _findings(case, step, step in turned_secret, went_on.get(step, 0))
    ]
    found += too_late(case, steps)
    for finding in found:
        finding.about |= {each.entry for each in _changed_lines(case, finding.step)}
    fitting = [finding for finding in found if case.topic.fits(finding.about)]
    closing = list(_never_reached(case, steps, found, fitting))
    order = {step: index for index, step in enumerate(steps)}
    ordered = sorted([*fitting, *closing], key=lambda each: order[each.step] if each.step else len(order))
    return [_reason(case, finding) for finding in _merged(ordered)]


def _findings(case: Case, step: Step, is_secret: bool, went_on: int) -> Iterator[Finding]:
    try:
        if is_secret:
            rule = title(step.rule, case.language)
            words = translate(case.language, "What {rule} does next rests on something hidden", rule=rule)
            yield Finding(step, step.rule, step.location, words, False, touched_by(step))
        elif isinstance(step, StageStep):
            yield from branches.of_stage(case, step)
        elif isinstance(step, TriggerStep):
            yield from triggers.of_triggers(case, step, went_on)
        elif isinstance(step, ChoiceStep):
            yield from choices.of_choice(case, step)
        elif isinstance(step, LineStep):
            yield from rankings.of_line(case, step)
            yield from branches.of_line(case, step)
            yield from changes.of_line(case, step)
    except Concealed:
        return


def _never_reached(
    case: Case, steps: Sequence[Step], found: list[Finding], fitting: list[Finding]
) -> Iterator[Finding]:
    """For a rule that is asked about and had no turn: what kept it from one, or else what it waits for."""
    checked, language = case.inspector.source, case.language
    ran = {step.routine for step in steps if isinstance(step, RoutineStep)}
    told = {finding.location for finding in fitting} | {at for each in fitting for at in each.grounds.lines}
    told |= {step.line.trigger.location for step in steps if isinstance(step, LineStep) and step.line.trigger}
    for entry in case.topic.entries:
        # A figure or a pile is mostly asked about for what became of it, and not for the rules that it carries.
        if len(case.topic.groups) > 1 and entry.section in _CARRIERS:
            continue
        for routine in checked.all_routines:
            if routine.entry is entry and routine not in ran and not any(entry in each.about for each in fitting):
                words = translate(language, "{rule} has not come up", rule=title(entry, language))
                yield from _blockers(routine, found, fitting) or [
                    Finding(None, entry, entry.location, words, False, set())
                ]
            for timing, listeners in routine.listeners.items():
                for listener in listeners:
                    is_mentioned = timing == "change" and any(entry in each.grounds.mentioned for each in fitting)
                    if listener.entry is entry and routine.entry.id.endswith(".spaces"):
                        # Spaces are worked out whenever anybody looks, so no step stands for it.
                        names = {"rule": title(entry, language), "value": title(routine.entry, language)}
                        words = translate(language, "While {rule} acts, it changes {value}", **names)
                        yield Finding(None, entry, listener.location, words, False, set())
                    elif listener.entry is entry and listener.location not in told and not is_mentioned:
                        yield from _waiting(case, routine, timing, entry, listener.location, found, fitting)


def _changed_lines(case: Case, step: Step | None) -> list[ChangedLine]:
    """What variants have changed in a step's line, and in those that it stands under."""
    lines = (step.line.statement, *step.line.within) if isinstance(step, LineStep) else ()
    return [each for line in lines for each in case.inspector.source.changes_in(line)]


def _silence(case: Case) -> Reason:
    entry, language = case.topic.entries[-1], case.language
    names = listed([min(group, key=lambda each: each.key).name(language) for group in case.topic.groups], language)
    words = translate(language, "No rule has dealt with {things}", things=names)
    return _reason(case, Finding(None, entry, entry.location, words, False, set()))


def _waiting(
    case: Case, routine: Routine, timing: str, entry: Entry, at: Location, found: list[Finding], fitting: list[Finding]
) -> Iterator[Finding]:
    language = case.language
    moment = triggers.moment(routine, timing, language)
    words = translate(
        language, "{rule} acts {moment}, which has not come up for it", rule=title(entry, language), moment=moment
    )
    is_tile = case.inspector.source.acts_from_piles(entry)
    if is_tile and (owners := triggers.owners(case, case.position, entry)):
        words = f"{sentence(words)} {sentence(owners)}"
    yield from _blockers(
        routine, [each for each in found if not is_tile or isinstance(each.step, StageStep | TriggerStep)], fitting
    )
    yield Finding(None, entry, at, words, False, set())


def _blockers(routine: Routine, found: list[Finding], fitting: list[Finding]) -> list[Finding]:
    return [each for each in found if routine in each.blocks and each not in fitting][-_BLOCKERS_TOLD:]


def _merged(findings: list[Finding]) -> list[Finding]:
    """Findings that differ only in their subject become one. What a rule did twice is told twice."""
    merged: dict[object, Finding] = {}
    for finding in findings:
        is_deed = finding.acted and not finding.subjects
        when = finding.step.round if finding.step else None
        key = id(finding) if is_deed else (finding.sentence, finding.location, when, *finding.grounds.details)
        if (first := merged.setdefault(key, finding)) is not finding:
            first.subjects += finding.subjects
    return list(merged.values())


def _reason(case: Case, finding: Finding) -> Reason:
    language, rule, at, grounds = case.language, finding.rule, finding.location, finding.grounds
    subjects = listed(list(dict.fromkeys(finding.subjects)), language)
    layers, step = case.inspector.source.layers, finding.step
    changed = _changed_lines(case, step)
    variants = (variant_at(layers, line, language) for line in (at, *grounds.lines, *(x.location for x in changed)))
    return Reason(
        words=sentence(finding.sentence.replace(SUBJECTS, subjects)),
        acted=finding.acted,
        details=tuple(grounds.details),
        round=step.round if step else case.position.round,
        stage=step.stage.id if step and step.stage else None,
        rule=rule.key,
        rule_name=rule.name(language),
        text=case.texts.of(rule, language),
        source=str(at),
        line=at.file.line(at.line).strip(),
        variants=tuple(dict.fromkeys(filter(None, variants))),
        rests_on=tuple(dict.fromkeys(each.key for each in (rule, *grounds.rules, *(x.entry for x in changed)))),
    )
