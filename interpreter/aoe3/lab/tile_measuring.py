"""Follows buildings and a designer's tiles through one game: which were offered, who held them, what they gave."""

from collections import Counter, defaultdict

from aoe3.engine import history
from aoe3.engine.inspect import Pile, Position, Thing, inspect
from aoe3.lab import metrics
from aoe3.lab.metrics import Measurements
from aoe3.ruleset.entries import Entry


class TileMeasurer:
    """A player holds a tile that acts for them, or that they keep beyond the box or phase in which they got it.

    So a card that is dealt and given back was only offered. A tile is taken once it is held or acts for everybody.
    """

    def __init__(self, table: Position) -> None:
        """`table` is where the game starts."""
        inspector = inspect(table.rules)
        self._kinds = {"buildings", *(kind.id for kind in metrics.reported_kinds(table.rules))}
        self.tiles: dict[Entry | None, Thing] = {
            tile.entry: tile for kind in self._kinds for tile in inspector.tiles(kind)
        }
        self.taken: set[Thing] = set()
        self._seats, self._score = table.seats, inspector.score_resource
        self._offered: set[Thing] = set()
        self._in_hand: Counter[tuple[Thing, Thing]] = Counter()
        self._holders: dict[Thing, set[Thing]] = defaultdict(set)
        self._points: Counter[Thing] = Counter()
        self._gains: Counter[str] = Counter()
        for pile in (pile for pile in inspector.piles if pile.holds in self._kinds):
            self._arrive(table[pile], pile)

    def read(self, event: history.Event) -> None:
        if isinstance(event, history.TilesMoved) and event.source.holds in self._kinds:
            if (holder := event.source.holder) and holder in self._seats:
                self._in_hand.subtract((holder, tile) for tile in event.tiles)
            self._arrive(event.tiles, event.destination)
        elif isinstance(event, history.AmountChanged) and event.resource is self._score:
            cause = event.subject.entry if isinstance(event.subject, Thing) else None
            if entry := next((each for each in (event.site.rule, cause) if each in self.tiles), None):
                self._points[self.tiles[entry]] += event.by
        elif isinstance(event, history.AmountChanged):
            if tile := self.tiles.get(event.site.rule):
                self._gains[metrics.tile_gains(tile, event.resource.id)] += event.by
        elif isinstance(event, history.FiguresAdded):
            if tile := self.tiles.get(event.site.rule):
                self._gains[metrics.tile_gains(tile, metrics.FIGURES)] += len(event.figures)
        elif isinstance(event, history.MoveMade) and not event.point.is_placement:
            self._offered.update(each for each in event.options if isinstance(each, Thing) and each.entry in self.tiles)
        elif isinstance(event, history.StageBegan):
            self._note_holders()

    def sum_up(self, wins: dict[Thing, float]) -> Measurements:
        self._note_holders()
        # A building counts as offered by a stricter rule, which `measuring.py` applies.
        found: Measurements = {metrics.offered(tile): 1 for tile in self._offered if tile.entry.section != "buildings"}
        found |= self._gains
        found |= {metrics.taken(tile): 1 for tile in self.taken}
        found |= {metrics.tile_points(tile): points for tile, points in self._points.items()}
        for tile, holders in self._holders.items():
            found[metrics.holders(tile)] = len(holders)
            found[metrics.holders_wins(tile)] = sum(wins[player] for player in self._seats if player in holders)
        return found

    def _arrive(self, tiles: tuple[Thing, ...], pile: Pile) -> None:
        holder, acts = pile.holder if pile.holder in self._seats else None, pile.thing.entry.acts
        if holder or acts or not pile.face_down:
            self._offered.update(tiles)
        if acts:
            self.taken.update(tiles)
        if holder:
            self._in_hand.update((holder, tile) for tile in tiles)
            for tile in tiles if acts else ():
                self._holders[tile].add(holder)

    def _note_holders(self) -> None:
        for holder, tile in +self._in_hand:
            self._holders[tile].add(holder)
            self.taken.add(tile)
