"""Lists every part of a position, in the order in which a designer would set the table."""

from collections.abc import Iterator

from aoe3.engine.inspect import Balance, Holding, Marker, Pile, Place, Position, Queue, Thing, inspect
from aoe3.language import types as t
from aoe3.ruleset.checked_rules import ROUND
from aoe3.scenarios.state import position_parts as parts
from aoe3.scenarios.state.position_parts import AnyPart
from aoe3.scenarios.state.tile_parts import Known, PileTiles
from aoe3.scenarios.state.tile_supply import is_stock


def parts_by_heading(position: Position, with_gaps: bool) -> dict[str, list[AnyPart]]:
    """The map and the offers come before the players, who then take their tiles from the rest.

    Stocks are left out: they hold whatever is nowhere else. `with_gaps` lists a box space by space
    if its figures do not stand from the left.
    """
    inspector = inspect(position.rules)
    table: list[AnyPart] = [parts.TurnOrder()]
    regions: list[AnyPart] = []
    boxes: list[AnyPart] = []
    on_tiles: list[AnyPart] = []
    players: dict[Thing | None, list[AnyPart]] = {player: [] for player in position.seats}
    rank = {holder: index for index, holder in enumerate([None, *inspector.things()])}
    for holding in sorted(position.holdings(), key=lambda each: (isinstance(each, Pile), rank[each.holder])):
        found = players.get(holding.holder, regions) if holding.holder else table
        if holding.holder and holding.holder.type.is_tile:
            found = on_tiles
        if isinstance(holding, Balance):
            found.append(parts.ResourceAmount(holding))
        elif isinstance(holding, Marker):
            found.insert(0 if holding.thing.id == ROUND else len(found), parts.MarkerValue(holding))
        elif isinstance(holding, Pile) and not is_stock(holding):
            found.append(PileTiles(holding))
    for place in (place for place in inspector.places if place is place.box):
        if isinstance(place, Queue) or place.named:
            boxes += _spaces(position, place, with_gaps)
        else:
            for player in position.seats:
                (boxes if place.type == t.BOX else players[player]).append(parts.PlayerFigures(player, place))
    return {
        "The table": table,
        "The map": regions,
        **{str(player): found for player, found in players.items()},
        "On the tiles": on_tiles,
        "The boxes": boxes,
        "What the players know": [part for each in position.holdings() for part in _who_knows(position, each)],
        "Plugins": [parts.PluginState(plugin) for plugin in position.rules.plugins],
    }


def _who_knows(position: Position, holding: Holding) -> Iterator[AnyPart]:
    if holding.hidden and position[holding] != ():
        for knows in (True, False):
            if players := tuple(player for player in position.seats if position.knows(player, holding) is knows):
                yield Known(players, holding)


def _spaces(position: Position, box: Place, with_gaps: bool) -> list[AnyPart]:
    figures = position.figures(box)
    if not figures:
        return [parts.Lineup(box, whole=True)]
    numbers = [figure.place.number for figure in figures if figure.place.number]
    has_gaps = isinstance(box, Queue) and max(numbers, default=0) > len(numbers)
    numbered = position.numbered_spaces(box) if with_gaps and has_gaps else [box]
    return [parts.Lineup(place) for place in (*numbered, *box.named)]
