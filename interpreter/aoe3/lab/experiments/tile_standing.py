"""How one tile fared on one side: how often it was taken, what it brought, and the same for its peers."""

from collections.abc import Iterator
from dataclasses import dataclass

from aoe3.common.json_data import Json
from aoe3.common.translation import listed, quantity
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Thing, inspect
from aoe3.lab import metrics
from aoe3.lab.experiments.tile_tables import TileUse, tile_use
from aoe3.lab.fairness.gift_sides import peers_of
from aoe3.lab.lookup import kind_id
from aoe3.lab.reports.number_format import INTERVAL, bounds, rounded, with_interval
from aoe3.lab.statistics import Estimate, Sums, share

COLUMNS = ("Offered", "Then taken", INTERVAL, "Peers", "Place", "Brings", "Holder wins")
NOTE = (
    "Offered: in how many games. Then taken: in what share of those, beside the mean of its peers and its place among "
    "them. Brings: what its own rules gave each holder. Who takes a tile may be ahead already."
)


@dataclass(frozen=True)
class TileStanding:
    """`peers` are those that were offered. `gains` are for each holder, by resource or `FIGURES`, points aside."""

    rules: Rules
    use: TileUse
    peers: list[TileUse]
    gains: dict[str, float]

    @classmethod
    def of(cls, rules: Rules, sums: Sums, key: str, players: int) -> "TileStanding | None":
        """None if the rules lack the tile."""
        tile = inspect(rules).thing(key)
        if tile is None:
            return None
        use, peers = tile_use(sums, tile, players), (tile_use(sums, each, players) for each in peers_of(rules, tile))
        among = use.holders or use.taken * players
        kinds = [*(resource.id for resource in inspect(rules).things("resources")), metrics.FIGURES]
        gains = {
            what: total / among for what in kinds if among and (total := sums[metrics.tile_gains(tile, what)].total)
        }
        return cls(rules, use, [peer for peer in peers if peer.offered], gains)

    @property
    def rate(self) -> Estimate | None:
        """The share of the games that offered it in which it was taken."""
        return share(self.use.taken, self.use.offered) if self.use.offered else None

    @property
    def peers_rate(self) -> float | None:
        return sum(peer.taken / peer.offered for peer in self.peers) / len(self.peers) if self.peers else None

    @property
    def place(self) -> int | None:
        """1 if no peer was taken more readily."""
        if not (self.rate and self.peers):
            return None
        return 1 + sum(peer.taken / peer.offered > self.rate.mean for peer in self.peers)

    @property
    def verb(self) -> str:
        return "bought" if kind_id(self.use.thing) == "buildings" else "taken"

    @property
    def brings(self) -> str:
        points = [f"{self.use.points:.1f} {metrics.score_unit(self.rules)}"] if self.use.points else []
        return listed([*points, *(self._amount(what, amount) for what, amount in self.gains.items())] or [""])

    def sentences(self, before: "TileStanding | None") -> Iterator[str]:
        """`before` is how it stood without the variant."""
        tile, rate = self.use.thing, self.rate
        if rate is None:
            yield f"{tile} was never offered."
            return
        was = f", against {before.rate.mean:.0%} before" if before and before.rate else ""
        yield f"{tile} was {self.verb} in {rate.mean:.0%} of the {self.use.offered:,} games that offered it{was}."
        if self.place:
            yield f"That is {self._place()} {_among(tile)}, where the others average {self.peers_rate:.0%}."
        if self.brings:
            was = f" (before: {before.brings})" if before and before.brings not in ("", self.brings) else ""
            yield f"It brought each {'holder' if self.use.holders else 'player'} {self.brings}{was}."
        if wins := self.use.wins:
            games = quantity(self.use.holders, "game")
            yield f"Its holders won {wins.mean:.0%} of their {games} ({wins.low:.0%} to {wins.high:.0%})."

    def cells(self) -> list[str]:
        """For `COLUMNS`."""
        rate = with_interval(self.rate, share=True) if self.rate else ["", ""]
        peers = "" if self.peers_rate is None else f"{self.peers_rate:.1%}"
        wins = f"{self.use.wins.mean:.0%} of {self.use.holders:,}" if self.use.wins else ""
        return [f"{self.use.offered:,}", *rate, peers, self._place() if self.place else "", self.brings, wins]

    def as_json(self) -> Json:
        rate = bounds(self.rate, "rate", "rate_") if self.rate else dict.fromkeys(("rate", "rate_low", "rate_high"))
        peers = {"peers": len(self.peers), "peers_rate": rounded(self.peers_rate), "place": self.place}
        return self.use.as_json() | rate | peers | {"gains": {what: rounded(n) for what, n in self.gains.items()}}

    def _place(self) -> str:
        return f"{metrics.ordinal(self.place or 0)} of {len(self.peers) + 1}"

    def _amount(self, what: str, amount: float) -> str:
        resource = inspect(self.rules).thing(f"resources.{what}")
        if resource and (symbol := resource.entry.node.text("symbol")):
            return f"{'-' if amount < 0 else ''}{symbol}{abs(amount):.1f}"
        return f"{amount:.1f} {resource.entry.plural() if resource else 'figures'}"


def _among(tile: Thing) -> str:
    kind = tile.entry.tile_kind
    return f"among the {kind.plural()}" if kind and kind.id != "buildings" else f"in {tile.age}"
