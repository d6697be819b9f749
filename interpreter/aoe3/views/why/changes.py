"""Findings about the lines that changed something, or ran and gave nothing."""

from collections.abc import Iterator
from dataclasses import replace

from aoe3.common.translation import translate
from aoe3.engine import history
from aoe3.engine.history import Concealed, LineStep, changes_by
from aoe3.engine.inspect import Figure, Marker, Standing, Thing
from aoe3.language import statements as s
from aoe3.language import terms
from aoe3.language import types as t
from aoe3.ruleset.entries import Entry
from aoe3.views.hints import has_flag
from aoe3.views.ledger import lines_of
from aoe3.views.why.case import Case
from aoe3.views.why.findings import Finding, Grounds, because, sentence
from aoe3.views.why.phrases import title
from aoe3.views.why.topic import at_hand, entries_in, touched_by
from aoe3.views.why.triggers import idle_changes

_TOLD = (
    *(history.AmountChanged, history.FiguresAdded, history.FiguresRemoved, history.FiguresMoved),
    *(history.TilesMoved, history.MarkerSet, history.TurnOrderSet),
)


def of_line(case: Case, step: LineStep) -> Iterator[Finding]:
    statement, grounds, language = step.line.statement, Grounds(), case.language
    changes = [_narrowed(case, each) for each in changes_by(step) if isinstance(each, _TOLD) and _is_news(case, each)]
    if not changes and isinstance(statement, s.OnStandingFigures):
        yield from _already_removed(case, step, statement)
    if not changes and not isinstance(statement, s.Transfer | s.AddFigures | s.MoveTiles | s.DrawTiles):
        return
    about = touched_by(step) | {entry for change in changes for entry in _entries_of(change)}
    workings = case.amounts.look_into(map(step.read, statement.terms()), grounds)
    workings += _amount_workings(case, step, grounds)
    about |= grounds.mentioned
    grounds.rules += [entry for change in changes for entry in _printed_with(change)]
    said = list(dict.fromkeys(line.words for change in changes for line in lines_of(change, language)))
    if said:
        yield Finding(step, step.rule, statement.location, " ".join(map(sentence, said)), True, about, grounds)
    elif not changes_by(step) and (nothing := _nothing_came(case, step)):
        about |= case.reach.changed((statement,)) | set(entries_in(nothing[1]))
        yield Finding(step, step.rule, statement.location, nothing[0], False, about, grounds)
    yield from idle_changes(case, step, workings)


def _already_removed(case: Case, step: LineStep, statement: s.OnStandingFigures) -> Iterator[Finding]:
    named = step.read(statement.figures).value
    figure = named[0] if isinstance(named, tuple) and named else named
    if isinstance(figure, Figure) and figure is figure.gone:
        words = {"rule": title(step.rule, case.language), "figure": case.phrases.value(figure)}
        said = translate(case.language, "{rule} comes too late: {figure} has been removed already", **words)
        about = touched_by(step) | set(entries_in([step.read(term).value for term in statement.terms()]))
        yield Finding(step, step.rule, statement.location, said, False, about)


def _amount_workings(case: Case, step: LineStep, grounds: Grounds) -> list[history.Working]:
    """Tells where a gain or loss has its amount from, and what rules that hear it have made of it."""
    statement = step.line.statement
    if not isinstance(statement, s.Transfer):
        return []
    try:
        amount = step.read(statement.amount).origin()
        if isinstance(amount.term, terms.Sum | terms.Product) or isinstance(amount.holding, Marker):
            grounds.details.append(sentence(case.phrases.fact(amount)))
            grounds.rules += [amount.holding.thing.entry] if amount.holding else []
        for standing in (each for each in at_hand(step) if isinstance(each, Standing)):
            grounds.details.append(sentence(case.phrases.rank(standing)))
        workings = step.amount_workings(amount.value)
        for working in workings:
            grounds.details += case.amounts.steps(working, grounds) if working.amendments else []
    except Concealed:
        return []
    return workings


def _nothing_came(case: Case, step: LineStep) -> tuple[str, Thing | None] | None:
    """For a line that ran and changed nothing: a sentence, and the player whom it would have concerned."""
    language, rule = case.language, title(step.rule, case.language)
    match statement := step.line.statement:
        case s.Transfer():
            player = step.read(statement.player).value
            words = {"rule": rule, "who": case.phrases.value(player)}
            if statement.verb != "gains":
                return translate(language, "{rule} takes nothing from {who}", **words), player
            claim = translate(language, "{rule} gives {who} nothing", **words)
            if isinstance(subject := step.read(statement.subject).value, Thing):
                claim = translate(language, "{change} for {subject}", change=claim, subject=case.phrases.value(subject))
            return claim, player
        case s.AddFigures():
            player = step.read(statement.owner).value
            return translate(language, "{rule} gives {who} nothing", rule=rule, who=case.phrases.value(player)), player
        case s.MoveTiles() | s.DrawTiles() if not (source := step.read(statement.source)).length:
            taker = step.read(statement.destination).holding
            if taker and taker.holder and taker.holder.type == t.PLAYER:
                claim = translate(
                    language, "{rule} gives {who} nothing", rule=rule, who=case.phrases.value(taker.holder)
                )
                return because(claim, case.clauses().contents(source)), taker.holder
    return None


def _narrowed(case: Case, change: history.Change) -> history.Change:
    """Of many tiles or figures that moved together, only those that are asked about."""
    if isinstance(change, history.TilesMoved):
        asked = tuple(each for each in change.tiles if case.topic.names(each.entry))
        return replace(change, tiles=asked or change.tiles)
    if isinstance(change, history.FiguresRemoved):
        figures = tuple(each for each in change.figures if case.topic.fits(entries_in(each)))
        return replace(change, figures=figures or change.figures)
    return change


def _printed_with(change: history.Change) -> list[Entry]:
    """The giver of a tile, if its own entry says that the tile lies there, as a region's does for its good."""
    if not isinstance(change, history.TilesMoved) or not (holder := change.source.holder):
        return []
    named = {holder.entry.node.text(key) for key in holder.entry.node.values}
    return [holder.entry] if any(tile.id in named for tile in change.tiles) else []


def _is_news(case: Case, change: history.Change) -> bool:
    """False for the rules' own bookkeeping, unless it is what is asked about."""
    if isinstance(change, history.MarkerSet):
        return not has_flag(change.marker, "hidden") or case.topic.names(change.marker.entry)
    if isinstance(change, history.TilesMoved):
        return not (change.source.face_down and change.destination.face_down)
    return True


def _entries_of(change: history.Change) -> Iterator[Entry]:
    match change:
        case history.AmountChanged():
            yield from entries_in((change.player, change.resource, change.subject))
        case history.FiguresAdded() | history.FiguresRemoved():
            yield from entries_in(change.figures)
        case history.FiguresMoved():
            yield from entries_in((change.before, change.after))
        case history.TilesMoved(tiles=tiles, source=source, destination=to):
            yield from entries_in((tiles, source.thing, source.holder, to.thing, to.holder))
        case history.MarkerSet():
            yield from entries_in((change.marker, change.holder))
