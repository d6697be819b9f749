"""Lists every part of a position, in the order in which a designer would set the table."""

from collections.abc import Iterator

from aoe3.engine.cells import SEATS, Cells
from aoe3.engine.changes import is_known
from aoe3.engine.places import Place, Queue
from aoe3.engine.position import stores_in_play
from aoe3.engine.program import Program
from aoe3.engine.things import Pile, Thing
from aoe3.language import types as t
from aoe3.scenarios import aspects
from aoe3.scenarios.aspects import Aspect
from aoe3.scenarios.slots import Held
from aoe3.scenarios.tiles import is_stock


def survey(program: Program, c: Cells, with_gaps: bool) -> dict[str, list[Aspect]]:
    """By heading. The map and the offers come before the players, who then take their tiles from the rest.

    The piles that tiles come from are left out: they hold whatever is nowhere else. `with_gaps`
    lists a box space by space if its figures do not stand from the left.
    """
    components, seats = program.components, c[SEATS]
    table, regions = list[Aspect]([aspects.TurnOrder()]), list[Aspect]()
    players: dict[Thing | None, list[Aspect]] = {player: [] for player in seats}
    stores = sorted(stores_in_play(components, c), key=lambda store: (store[1].kind == "pile", store[3]))
    for _, store, holder, slot in stores:
        thing, found = components.stores[store], players.get(holder, regions if holder else table)
        if store.kind == "resource" and holder:
            found.append(aspects.Amount(holder, thing, slot))
        elif store.kind == "marker":
            found.insert(0 if slot == components.round else len(found), aspects.Marker(Held(thing, holder, slot)))
        elif not is_stock(components.piles[slot]):
            found.append(aspects.Tiles(components.piles[slot]))
    boxes = list[Aspect]()
    for place in (place for place in components.places if place is place.box):
        if isinstance(place, Queue) or place.named:
            boxes += _spaces(place, c, with_gaps)
        else:
            for player in seats:
                (boxes if place.type == t.BOX else players[player]).append(aspects.Figures(player, place))
    hidden = [pile for pile in components.piles.values() if pile.face_down and c[pile.slot]]
    return {
        "The table": table,
        "The map": regions,
        **{str(player): found for player, found in players.items()},
        "The boxes": boxes,
        "What the players know": [aspect for pile in hidden for aspect in _sights(pile, c)],
        "Plugins": [aspects.PluginState(plugin.name) for plugin in program.checked.plugins],
    }


def _sights(pile: Pile, c: Cells) -> Iterator[Aspect]:
    for knows in (True, False):
        if players := tuple(player for player in c[SEATS] if is_known(c, pile, player) is knows):
            yield aspects.Sight(players, pile)


def _spaces(box: Place, c: Cells, with_gaps: bool) -> Iterator[Aspect]:
    figures = box.figures(c)
    if not figures:
        yield aspects.Lineup(box, whole=True)
        return
    numbers = [figure.place.number for figure in figures if figure.place.number]
    if with_gaps and isinstance(box, Queue) and numbers and numbers[-1] > len(numbers):
        yield from (aspects.Lineup(box.space(number)) for number in range(1, box.capacity(c) + 1))
    else:
        yield aspects.Lineup(box)
    yield from (aspects.Lineup(space) for space in box.named)
