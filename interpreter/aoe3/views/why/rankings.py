"""Findings about a line that picks the best, as `first(bidders ranked by …)` does: why it was not another."""

from collections.abc import Iterator

from aoe3.common.translation import translate
from aoe3.engine.history import LineStep, Reading
from aoe3.engine.inspect import Thing, Value
from aoe3.language import terms
from aoe3.views.why.case import Case
from aoe3.views.why.clauses import Clauses
from aoe3.views.why.findings import SUBJECTS, Finding, because
from aoe3.views.why.phrases import title
from aoe3.views.why.topic import touched_by


def of_line(case: Case, step: LineStep) -> Iterator[Finding]:
    for term in step.line.statement.terms():
        while isinstance(term, terms.Attribute):
            term = term.subject
        match term:
            case terms.BuiltInCall(name="first", args=[listing]):
                if isinstance((ranking := step.read(listing).origin()).term, terms.Ranked):
                    yield from _of_losers(case, step, ranking)


def _of_losers(case: Case, step: LineStep, ranking: Reading) -> Iterator[Finding]:
    assert isinstance(ranking.term, terms.Ranked)
    scores, winner, rivals = dict(ranking.items()), ranking.value[0].player, ranking.part(ranking.term.source)
    about = touched_by(step) | case.reach.changed(step.effect)
    words = {"rule": title(step.rule, case.language), "who": SUBJECTS, "winner": case.phrases.value(winner)}
    claim = translate(case.language, "{rule} picks {winner}, and not {who}", **words)
    asked = [thing for thing in case.things if thing.type == rivals.term.type.item]
    for loser in asked or scores:
        if loser is winner or not isinstance(loser, Thing):
            continue
        clauses = case.clauses()
        if loser in scores:
            reason = _behind(clauses, scores[loser], scores[winner], winner, case.language)
            case.amounts.look_into([scores[loser], scores[winner]], clauses.grounds)
        else:
            reason = clauses.membership(rivals, loser)
        said, touched, name = because(claim, reason), about | {loser.entry}, case.phrases.value(loser)
        yield Finding(step, step.rule, step.location, said, False, touched, clauses.grounds, [name])


def _behind(clauses: Clauses, score: Reading, best: Reading, winner: Value, language: str) -> str:
    words = {"fact": clauses.phrases.fact(score), "winner": clauses.phrases.value(winner), "best": best.value}
    if score.value == best.value:
        return translate(language, "{fact}, as for {winner}, who comes first in order", **words)
    return translate(language, "{fact}, against {best} for {winner}", **words)
