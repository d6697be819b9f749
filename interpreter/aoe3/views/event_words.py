"""The stock sentence for each kind of event. The ledger always has these, and the log where a rule has no words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aoe3.common.translation import translate
from aoe3.engine import history
from aoe3.engine.history import Event
from aoe3.engine.inspect import (
    Balance,
    Counted,
    Figure,
    FreeAction,
    NumberedSpace,
    Owned,
    Pile,
    Place,
    Placing,
    Thing,
    Value,
    say,
    say_subject,
    sentence,
)
from aoe3.language import types as t
from aoe3.ruleset.checked_rules import ROUND


@dataclass
class EventLine:
    """The part of a ledger line or log line that depends on the kind of event."""

    kind: str
    words: str
    what: str | None = None
    player: Thing | None = None
    amount: int = 0
    subject: str | None = None


def describe(event: Event, language: str) -> Iterator[EventLine]:
    match event:
        case history.AmountChanged():
            yield _amount(event.player, event.resource, event.by, event.subject, language, event.site.pays)
        case history.Arranged(before=before, after=after):
            # Amounts that a scenario has set get lines too, so that each total is the sum of its lines.
            for balance in after.holdings():
                if isinstance(balance, Balance) and balance.holder and after[balance] != before[balance]:
                    yield _amount(balance.holder, balance.thing, after[balance] - before[balance], None, language)
        case history.FiguresAdded():
            for figure, count in Counter(event.figures).items():
                yield EventLine("figures", _added(figure, count, language), figure.kind.id, figure.owner, count)
        case history.FiguresRemoved():
            for figure, count in Counter(event.figures).items():
                words = _removed(figure, count, isinstance(event, history.BoxEmptied), language)
                yield EventLine("figures", words, figure.kind.id, figure.owner, -count)
        case history.FiguresMoved():
            for old, new in zip(event.before, event.after, strict=True):
                yield EventLine("figures", _moved(old, new, language), old.kind.id, old.owner)
        case history.TilesMoved(tiles=tiles, source=source, destination=destination):
            is_hidden = source.face_down and destination.face_down and not event.is_seen
            yield from _tiles([None] * len(tiles) if is_hidden else tiles, source, destination, language)
        case history.UnseenTilesMoved():
            yield from _tiles([None] * event.count, event.source, event.destination, language)
        case history.MarkerRevealed(marker=marker):
            yield EventLine("reveal", _marker_revealed(event, language), marker.thing.id, _if_player(marker.holder))
        case history.MarkerSet(marker=marker, new=new):
            change = new - event.old if type(new) is int else 0
            yield EventLine("marker", _marker_set(event, language), marker.id, _if_player(event.holder), change)
        case history.TurnOrderSet():
            words = sentence(language, "The new turn order is {players}", players=event.players)
            yield EventLine("marker", words, "turn_order")
        case history.PileRevealed():
            yield EventLine("reveal", _pile_revealed(event, language), event.pile.thing.id)
        case history.DieRolled(sides=sides, result=result):
            words = sentence(language, "A die of {sides} sides shows {result}", sides=sides, result=result)
            yield EventLine("roll", words, amount=result)
        case history.ValueChanged():
            yield EventLine("change", _value_changed(event, language), event.value.id)


def move_sentence(move: history.MoveMade | history.UnseenMove, language: str) -> str:
    player = move.player
    if isinstance(move, history.UnseenMove):
        if move.action:
            return sentence(language, "{player} uses “{action}” in secret", player=player, action=move.action)
        return sentence(language, "{player} chooses in secret", player=player)
    match answer := move.answer:
        case None:
            return sentence(language, "{player} declines", player=player)
        case Placing():
            where = _at(answer.spot, language)
            return sentence(language, "{player} places {what} {where}", player=player, what=answer.figure, where=where)
        case FreeAction():
            words = sentence(language, "{player} uses “{action}”", player=player, action=answer.action)
            return f"{words}: {say_subject(answer, language)}" if answer.subject is not None else words
    option: Value = move.words(language)
    figures = tuple(each for each in (answer if isinstance(answer, tuple) else [answer]) if isinstance(each, Figure))
    if len({figure.place for figure in figures}) == 1:
        option = Owned(figures) if any(figure.owner is not player for figure in figures) else figures
    elif isinstance(answer, Thing) and option == answer.name(language):
        option = translate(language, "“{name}”", name=option) if answer.type == t.WORD else answer
    return sentence(language, "{player} chooses {option}", player=player, option=option)


# Resources


def _amount(
    player: Thing, resource: Thing, change: int, subject: Thing | Figure | None, language: str, pays: bool = False
) -> EventLine:
    what = Counted(abs(change), resource)
    if change > 0:
        words = sentence(language, "{player} gains {what}", player=player, what=what)
    elif pays:
        words = sentence(language, "{player} pays {what}", player=player, what=what)
    else:
        words = sentence(language, "{player} loses {what}", player=player, what=what)
    if subject is None:
        return EventLine("resource", words, resource.id, player, change)
    named = subject.kind if isinstance(subject, Figure) else subject
    if named.entry.section == "rows" and named.entry.parent:
        words = f"{words} ({named.entry.parent.name(language)}: {named.name(language)})"
    else:
        cause = named.entry.plural(language) if subject is named and named.type == t.KIND else subject
        words = sentence(language, "{change} for {subject}", change=words, subject=cause)
    return EventLine("resource", words, resource.id, player, change, named.key)


# Figures


def _is_hand(place: Place) -> bool:
    return not (place.type == t.REGION or place.type.fits(t.SPOT))


def _phrase(words: str) -> str:
    """Part of a sentence."""
    return words[:1].lower() + words[1:]


def _onto(place: Place, language: str) -> str:
    if _is_hand(place):
        return translate(language, "into hand")
    if place.type == t.REGION:
        return _phrase(sentence(language, "to {region}", region=place))
    if place is place.box:
        return translate(language, "into {box}", box=place.name(language))
    return translate(language, "to {space}", space=_space(place, language))


def _out_of(place: Place, language: str) -> str:
    if _is_hand(place):
        return translate(language, "from hand")
    if place.type == t.REGION:
        return _phrase(sentence(language, "from {region}", region=place))
    return translate(language, "from {box}", box=place.box.name(language))


def _added(figure: Figure, count: int, language: str) -> str:
    player, what, place = figure.owner, Counted(count, figure.kind), figure.place
    if _is_hand(place):
        return sentence(language, "{player} gains {what}", player=player, what=what)
    if place.type == t.REGION:
        return sentence(language, "{player} gains {what} in {region}", player=player, what=what, region=place)
    return sentence(language, "{player} gains {what} {where}", player=player, what=what, where=_at(place, language))


def _at(spot: Place, language: str) -> str:
    if spot is spot.box:
        return translate(language, "in {box}", box=spot.name(language))
    return translate(language, "on {space}", space=_space(spot, language))


def _space(space: Place, language: str) -> str:
    name, box = space.name(language), space.box.name(language)
    if isinstance(space, NumberedSpace):
        return translate(language, "{numbered} in {box}", numbered=name, box=box)
    return translate(language, "the {named} space in {box}", named=name, box=box)


def _removed(figure: Figure, count: int, is_routine: bool, language: str) -> str:
    player, what, place = figure.owner, Counted(count, figure.kind), figure.place
    if place.type == t.REGION and not is_routine:
        return sentence(language, "{player} loses {what} in {region}", player=player, what=what, region=place)
    origin = _out_of(place, language)
    return sentence(language, "{player} returns {what} {origin} to the supply", player=player, what=what, origin=origin)


def _moved(old: Figure, new: Figure, language: str) -> str:
    player, place = old.owner, new.place
    if place.box is old.place.box and place is not place.box:
        space = _space(place, language)
        return sentence(language, "{player} moves {what} to {space}", player=player, what=old, space=space)
    origin, to = _out_of(old.place, language), _onto(place, language)
    return sentence(language, "{player} moves {what} {origin} {to}", player=player, what=old, origin=origin, to=to)


# Tiles


def _tiles(tiles: Sequence[Thing | None], source: Pile, destination: Pile, language: str) -> Iterator[EventLine]:
    """A line for each tile and each player who gives or gets it."""
    sides = [(pile.holder, sign) for pile, sign in ((source, -1), (destination, 1)) if _if_player(pile.holder)]
    kind = source.thing.entry.tile_kind
    unseen = translate(language, "a face-down {kind}", kind=kind.name(language) if kind else source.holds)
    for tile in tiles:
        words = _tile_moved(tile or unseen, source, destination, language)
        what, subject = (tile.id, tile.key) if tile else (None, None)
        for player, amount in sides or [(None, 0)]:
            yield EventLine("tiles", words, what, player, amount, subject)


def _tile_moved(tile: Thing | str, source: Pile, destination: Pile, language: str) -> str:
    giver, taker, pile = _if_player(source.holder), _if_player(destination.holder), destination.thing
    if giver and giver is taker:
        return sentence(language, "{player} puts {tile} with their {pile}", player=giver, tile=tile, pile=pile)
    if giver and taker:
        return sentence(language, "{player} gives {tile} to {other}", player=giver, tile=tile, other=taker)
    if taker and source.holder:
        return sentence(language, "{player} takes {tile} from {holder}", player=taker, tile=tile, holder=source.holder)
    if taker and source.face_down:
        return sentence(language, "{player} draws {tile} from the {pile}", player=taker, tile=tile, pile=source.thing)
    if taker:
        return sentence(language, "{player} takes {tile} from the {pile}", player=taker, tile=tile, pile=source.thing)
    if giver and destination.holder:
        return sentence(
            language, "{player} puts {tile} on {holder}", player=giver, tile=tile, holder=destination.holder
        )
    if giver:
        return sentence(language, "{player} puts {tile} in the {pile}", player=giver, tile=tile, pile=pile)
    if destination.holder:
        return sentence(language, "{tile} is laid on {holder}", tile=tile, holder=destination.holder)
    if source.face_down and not destination.face_down:
        return sentence(language, "{tile} is turned up for the {pile}", tile=tile, pile=pile)
    return sentence(language, "{tile} is put in the {pile}", tile=tile, pile=pile)


def _pile_revealed(event: history.PileRevealed, language: str) -> str:
    pile, holder, players = event.pile.thing, event.pile.holder, event.players
    if holder is None:
        return sentence(language, "The {pile} is shown to {players}", pile=pile, players=players)
    if _if_player(holder):
        players = tuple(each for each in players if each is not holder) or players
        return sentence(language, "{player} shows {players} their {pile}", player=holder, pile=pile, players=players)
    return sentence(language, "The {pile} of {holder} is shown to {players}", pile=pile, holder=holder, players=players)


# Markers and values


def _marker_set(event: history.MarkerSet, language: str) -> str:
    marker, holder, old, new = event.marker, event.holder, event.old, event.new
    if marker.id == ROUND:
        return sentence(language, "Round {number} begins", number=new)
    if isinstance(new, bool) and holder and new:
        return sentence(language, "{holder} now counts as “{marker}”", holder=holder, marker=marker)
    if isinstance(new, bool) and holder:
        return sentence(language, "{holder} no longer counts as “{marker}”", holder=holder, marker=marker)
    return _change(_marker(marker, holder, language), old, new, language)


def _marker(marker: Thing, holder: Thing | None, language: str) -> str:
    if holder:
        return sentence(language, "{holder}'s marker “{marker}”", holder=holder, marker=marker)
    return sentence(language, "The marker “{marker}”", marker=marker)


def _marker_revealed(event: history.MarkerRevealed, language: str) -> str:
    marker, players = _marker(event.marker.thing, event.marker.holder, language), event.players
    if isinstance(event, history.MarkerRevealedToOthers):
        return sentence(language, "{marker} is shown to {players}", marker=marker, players=players)
    value = say(event.value, language)
    return sentence(language, "{marker} is shown to {players}: {value}", marker=marker, players=players, value=value)


def _value_changed(event: history.ValueChanged, language: str) -> str:
    if sets_points(event) and event.site.rule:
        return sentence(language, "{tile} is worth {points} VP", tile=event.site.rule.name(language), points=event.new)
    return _change(translate(language, "“{name}”", name=event.value.name(language)), event.old, event.new, language)


def sets_points(event: history.ValueChanged) -> bool:
    """Whether it is only a tile's own `points`."""
    rule = event.site.rule
    points = rule.node.scalar("points") if rule else None
    return bool(points) and event.value.id.rpartition(" ")[2] == "points" and not event.old


def _change(what: str, old: Value, new: Value, language: str) -> str:
    if isinstance(new, bool) and new:
        return sentence(language, "{what} now applies", what=what)
    if isinstance(new, bool):
        return sentence(language, "{what} no longer applies", what=what)
    if isinstance(new, int) and new > old:
        return sentence(language, "{what} rises from {old} to {new}", what=what, old=old, new=new)
    if isinstance(new, int) and new < old:
        return sentence(language, "{what} falls from {old} to {new}", what=what, old=old, new=new)
    if isinstance(new, int):
        return sentence(language, "{what} stays at {new}", what=what, new=new)
    if new is None:
        return sentence(language, "{what} is cleared", what=what)
    return sentence(language, "{what} changes to {new}", what=what, new=new)


def _if_player(holder: Thing | None) -> Thing | None:
    return holder if holder and holder.type == t.PLAYER else None
