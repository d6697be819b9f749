"""Findings about what came too late: a rule had counted a player's things before one more arrived that round."""

from collections import Counter
from collections.abc import Iterator, Sequence

from aoe3.common.translation import translate
from aoe3.engine import history
from aoe3.engine.history import Concealed, LineStep, Step, changes_by
from aoe3.engine.inspect import Balance, Holding, Pile, Thing
from aoe3.language import statements as s
from aoe3.language import types as t
from aoe3.views.why.case import Case
from aoe3.views.why.findings import Finding, Grounds, because
from aoe3.views.why.topic import entries_in, touched_by


def too_late(case: Case, steps: Sequence[Step]) -> Iterator[Finding]:
    readers: dict[tuple[int, Thing | None, Holding], tuple[LineStep, int]] = {}
    for index, step in enumerate(steps):
        if isinstance(step, LineStep):
            for holding in _counted_by(step):
                readers.setdefault((step.round, step.stage, holding), (step, index))
    for (round_, _, holding), (reader, index) in readers.items():
        later = [step for step in steps[index:] if isinstance(step, LineStep) and step.round == round_]
        arrivals = [(step, what) for step in later if (what := _arrival(step, holding))]
        for step, what in arrivals:
            if step.stage is not reader.stage:
                yield _finding(case, reader, holding, step, what)
        if isinstance(holding, Pile) and case.position.round == round_:
            # What no step has brought, a scenario has put there.
            brought = Counter(tile for _, what in arrivals if isinstance(what, tuple) for tile in what)
            if given := Counter(case.position[holding]) - Counter(reader.position[holding]) - brought:
                yield _finding(case, reader, holding, None, tuple(given.elements()))


def _counted_by(step: LineStep) -> list[Holding]:
    """A player's open piles, and the resources that a loop runs over. A test or a payment counts no resource."""
    statement = step.line.statement
    if not isinstance(statement, s.For | s.Transfer | s.Assign):
        return []
    kinds = (Pile, Balance) if isinstance(statement, s.For) else (Pile,)
    try:
        read = [each for term in statement.terms() for each in step.read(term).holdings_read()]
    except Concealed:
        return []
    # A value looks through everybody's acting tiles for its changes, and `triggers.py` tells of those.
    named = {step.read(term).holding for term in statement.terms()}
    return [
        each
        for each in read
        if isinstance(each, kinds) and each.holder and each.holder.type == t.PLAYER
        if each in named or not each.thing.entry.acts
    ]


def _arrival(step: LineStep, holding: Holding) -> tuple[Thing, ...] | int:
    for change in changes_by(step):
        match change:
            case history.TilesMoved() if change.destination is holding:
                return change.tiles
            case history.AmountChanged() if (change.player, change.resource) == (holding.holder, holding.thing):
                return max(change.by, 0)
    return 0


def _finding(
    case: Case, reader: LineStep, holding: Holding, step: LineStep | None, what: tuple[Thing, ...] | int
) -> Finding:
    language, phrases = case.language, case.phrases
    words = {
        "who": phrases.value(holding.holder),
        "what": phrases.held(holding, what),
        "stage": phrases.value(reader.stage),
    }
    if step:
        words["later"] = phrases.value(step.stage)
        claim = translate(language, "{who} gets {what} only in {later}, too late for {stage}", **words)
    else:
        claim = translate(language, "{who} gets {what} only afterwards, too late for {stage}", **words)
    held = phrases.held(holding, reader.position[holding])
    reason = translate(language, "then {who} had {held}", who=words["who"], held=held)
    about = touched_by(reader) | set(entries_in((what, holding.thing, holding.holder)))
    about |= case.reach.changed(reader.effect)
    about |= touched_by(step) if step else set()
    grounds = Grounds(rules=[*entries_in((reader.stage, step and step.stage)), *([step.rule] if step else [])])
    return Finding(step or reader, reader.rule, reader.location, because(claim, reason), False, about, grounds)
