"""Sides on which one player is handed a tile, on some terms. The seed picks that player.

The win rate of a tile's buyers would mostly measure who was rich. A gift goes to rich and poor alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from aoe3.api import Game
from aoe3.common.json_data import Json
from aoe3.engine.game import Rules, arrange, position_of, start
from aoe3.engine.inspect import Draft, Thing, inspect
from aoe3.lab.fairness.gift_rules import OLD_GIFT_PILE, can_charge, gift_marker, gift_pile, own_pile, with_gifts
from aoe3.lab.lookup import kind_id
from aoe3.lab.measuring import lead_of, results
from aoe3.lab.metrics import Measurements
from aoe3.lab.options import OptionError
from aoe3.lab.sides import Side

SCORE = "score"
# The score less the mean of the rivals, so that what a tile takes from them or gives to them counts too.
LEAD = "lead"
WIN = "win"
PAID = "paid"
# A tile that acts for everybody is taken out of the game instead. The fewer VP that leaves, the more it brought.
_LOSS = "loss"


class Terms(Enum):
    FREE = "gift"
    NO_PRICE = "purchase for no money"
    LIST_PRICE = "purchase"
    ALL_MONEY = "purchase for all money"


@dataclass(frozen=True)
class GiftSide(Side):
    """`tiles` are keys, through which the seeds go in turn. With none, this is the game as it is.

    Sides that differ in `turn` hand over different tiles. `owner` is a bot that plays in place of the recipient's.
    """

    tiles: tuple[str, ...] = ()
    terms: Terms = Terms.FREE
    turn: int = 0
    owner: str | None = None

    @staticmethod
    def of(side: Side, tiles: Sequence[Thing]) -> "GiftSide":
        """The same bots and game, under rules that can hand over these tiles and their peers."""
        return replace(GiftSide(**vars(side)), rules=with_gifts(side.rules, set(map(kind_id, tiles))))

    def giving(self, tiles: Sequence[Thing], terms: Terms) -> "GiftSide":
        """Terms that cost nothing under these rules count as free, so that equal sides are equal."""
        terms = terms if can_charge(self.rules) and any(map(has_price, tiles)) else Terms.FREE
        name = f"{terms.value} of {tiles[0].id if len(tiles) == 1 else 'a peer'}"
        return replace(self, name=name, tiles=tuple(tile.key for tile in tiles), terms=terms)

    def tile_for(self, seed: int) -> Thing | None:
        return inspect(self.rules).thing(self.tiles[(seed + self.turn) % len(self.tiles)]) if self.tiles else None

    def bots_for(self, seed: int, bots: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(self.owner if self.owner and seat == seed % len(bots) else bot for seat, bot in enumerate(bots))

    def set_up(self, game: Game) -> None:
        if tile := self.tile_for(game.seed):
            draft = position_of(game).draft()
            if is_held(self.rules, tile):
                self._hand_over(draft, tile, recipient(game))
            else:
                for pile in inspect(self.rules).piles:
                    draft[pile] = [each for each in draft[pile] if each.entry is not tile.entry]
            arrange(game, draft)
        start(game)

    def measure(self, game: Game) -> Measurements:
        ends, player = results(game), recipient(game)
        found = {SCORE: ends[player][0], LEAD: lead_of(player, ends), WIN: ends[player][1]}
        found[_LOSS] = -sum(vp for vp, _ in ends.values()) / len(ends)
        if marker := inspect(self.rules).thing("markers.lab_paid_in_time"):
            found[PAID] = bool(position_of(game)[inspect(self.rules).holding(marker, player)])
        return found

    def rows(self, game: Game, bots: tuple[str, ...], begun: Game | None) -> list[Json]:
        rows, tile = super().rows(game, bots, begun), self.tile_for(game.seed)
        for row in rows:
            row["handed"] = tile.id if tile and row["player"] == recipient(game).name() else ""
        return rows

    def _hand_over(self, draft: Draft, tile: Thing, player: Thing) -> None:
        inspector = inspect(self.rules)
        kind = kind_id(tile)
        values: dict[str, int | Thing | list[Thing]] = {f"markers.{gift_marker(kind)}": True}
        if pile := inspector.thing(f"piles.{gift_pile(kind)}"):
            draft[inspector.holding(pile)] = [tile]
        else:
            values[f"piles.{OLD_GIFT_PILE}"] = [tile]
        if self.terms is not Terms.FREE and kind == "buildings":
            values["markers.lab_buys"] = tile
            values["markers.lab_owes_price"] = self.terms is Terms.LIST_PRICE
            values["markers.lab_owes_all"] = self.terms is Terms.ALL_MONEY
        elif self.terms is Terms.LIST_PRICE and has_price(tile):
            values["markers.lab_debt"] = int(draft.get("max(0, list_price(tile))", tile=tile))
        for key, value in values.items():
            if thing := inspector.thing(key):
                draft[inspector.holding(thing, player)] = value


def recipient(game: Game) -> Thing:
    seats = position_of(game).seats
    return seats[game.seed % len(seats)]


def is_held(rules: Rules, tile: Thing) -> bool:
    return own_pile(rules, kind_id(tile)) is not None


def has_price(tile: Thing) -> bool:
    return kind_id(tile) == "buildings" or "price" in tile.entry.node


def score_key(rules: Rules, tile: Thing) -> str:
    """The measurement of a `GiftSide` that is higher, the more this tile brings."""
    return LEAD if is_held(rules, tile) else _LOSS


def peers_of(rules: Rules, tile: Thing) -> list[Thing]:
    """The other tiles of its kind that are in the game. For a building, those of its age."""
    same_kind = inspect(rules).tiles(kind_id(tile))
    others = [each for each in same_kind if each.key != tile.key and each.entry.node.number("copies", 1) > 0]
    return [each for each in others if kind_id(tile) != "buildings" or each.age.key == tile.age.key]


def peer_sides(side: Side, tile: Thing) -> tuple[GiftSide, GiftSide]:
    """A side on which a player buys one of the tile's peers, and one on which they buy the tile.

    Under `score_key`, the second less the first is what the tile brings beyond its peers: 0 if it is fair.
    Raises `OptionError` if it has no peers.
    """
    peers = peers_of(side.rules, tile)
    if not peers:
        raise OptionError("tiles", f"{tile} has no peers to be measured against")
    base = side if isinstance(side, GiftSide) else GiftSide.of(side, [tile])
    return base.giving(peers, Terms.LIST_PRICE), base.giving([tile], Terms.LIST_PRICE)
