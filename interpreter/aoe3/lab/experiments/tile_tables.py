"""A table for each kind of tile that acts or is held, as `simulate` and `compare` report it."""

from collections.abc import Iterator
from dataclasses import dataclass

from aoe3.common.json_data import Json
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Thing, inspect
from aoe3.lab import metrics
from aoe3.lab.reports.number_format import INTERVAL, bounds, rounded, with_interval
from aoe3.lab.reports.report_parts import ChartPoint, Intervals, ReportTable
from aoe3.lab.statistics import Estimate, Sums, share
from aoe3.ruleset.entries import Entry


@dataclass(frozen=True)
class TileUse:
    """`points` are for each holder. If nobody held it, they are for each player of the games that had it."""

    thing: Thing
    offered: int
    taken: int
    holders: int
    wins: Estimate | None
    points: float | None

    def as_json(self) -> Json:
        wins = dict.fromkeys(("win_rate", "win_rate_low", "win_rate_high"))
        return {
            "name": self.thing.name(),
            "offered": self.offered,
            "taken": self.taken,
            "holders": self.holders,
            **(bounds(self.wins, "win_rate", "win_rate_") if self.wins else wins),
            "vp": None if self.points is None else rounded(self.points),
        }


def tile_use(sums: Sums, tile: Thing, players: int) -> TileUse:
    offered, taken, holders = (int(sums[key(tile)].total) for key in (metrics.offered, metrics.taken, metrics.holders))
    wins = share(sums[metrics.holders_wins(tile)].total, holders) if holders else None
    among = holders or taken * players
    points = sums[metrics.tile_points(tile)].total / among if among else None
    return TileUse(tile, offered, taken, holders, wins, points)


class TileTables:
    def __init__(self, rules: Rules, sums: Sums, players: int) -> None:
        self._sums, self._players, self._unit = sums, players, metrics.score_unit(rules)
        self._kinds = {
            kind: [tile_use(sums, tile, players) for tile in inspect(rules).tiles(kind.id)]
            for kind in metrics.reported_kinds(rules)
        }

    def tables(self, side: str = "") -> list[ReportTable]:
        """`side` is added to each title."""
        return [self._table(kind, tiles, side) for kind, tiles in self._kinds.items()]

    def as_json(self) -> Json:
        return {kind.id: {tile.thing.id: tile.as_json() for tile in tiles} for kind, tiles in self._kinds.items()}

    def figures(self) -> Iterator[tuple[str, str, Estimate]]:
        """The key, name and value of each row for a CSV file."""
        for tile in (tile for tiles in self._kinds.values() for tile in tiles):
            thing = tile.thing
            for key, verb in ((metrics.offered(thing), "offered"), (metrics.taken(thing), "taken")):
                yield key, f"Games with {thing} {verb}", self._sums.share(key)
            if tile.wins:
                yield metrics.win_rate(thing.key), f"Win rate of the holders of {thing}", tile.wins
            if tile.points is not None:
                yield metrics.mean_vp(thing.key), f"{self._unit} each from {thing}", Estimate(tile.points)

    def _table(self, kind: Entry, tiles: list[TileUse], side: str) -> ReportTable:
        held = [ChartPoint(tile.thing.name(), tile.wins) for tile in tiles if tile.wins]
        rows = []
        for tile in tiles:
            wins = with_interval(tile.wins, share=True) if tile.wins else ["", ""]
            points = "" if tile.points is None else f"{tile.points:.1f}"
            rows.append([tile.thing.name(), f"{tile.offered:,}", f"{tile.taken:,}", *(wins if held else ()), points])
        name, plural = (word[:1].upper() + word[1:] for word in (kind.name(), kind.plural()))
        columns = [name, "Offered", "Taken", *(("Holder wins", INTERVAL) if held else ()), self._unit]
        note = f"The number of games in which each was offered and taken, and the {self._unit} that it gave " + (
            "each holder. Who takes a tile may be ahead already." if held else "each player of those games."
        )
        chart = Intervals("Wins of the holders, against an even share", held, share=True, line=1 / self._players)
        return ReportTable(plural + side, columns, rows, note, [chart] if held else [])
