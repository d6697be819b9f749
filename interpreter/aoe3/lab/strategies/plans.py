"""A plan is a few aims that can be told in a sentence. Its player pursues them, and leaves all else to a bot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from aoe3.api import Game, View
from aoe3.bots.protocol import Bot
from aoe3.bots.skills import Skills
from aoe3.common.translation import listed
from aoe3.engine.game import Option, Rules, choice_behind
from aoe3.engine.inspect import OpenChoice, Placing, Position, Thing, inspect, position_at
from aoe3.lab.fairness.gift_sides import recipient
from aoe3.lab.metrics import Measurements
from aoe3.lab.strategies.results import TrialSide, habits

# A free action that can be repeated for ever must not keep the game from ending.
_MOST_ACTIONS_IN_A_ROW = 10

# Get a tile; keep one figure in a box; put all figures there; take a free action.
Way = Literal["get", "visit", "flood", "use"]


class Aim(NamedTuple):
    way: Way
    key: str


class Market(NamedTuple):
    """The keys of a box, and of a pile from which a figure there lets its owner pick."""

    box: str
    pile: str


@dataclass(frozen=True)
class Plan:
    """The aims are in order of urgency. `bot` makes the other choices, if that is not the bot that the rivals are."""

    aims: tuple[Aim, ...] = ()
    bot: str | None = None

    def plus(self, other: "Plan") -> "Plan":
        return Plan(tuple(dict.fromkeys((*self.aims, *other.aims))), self.bot or other.bot)

    def words(self, rules: Rules) -> str:
        """As advice, without a capital or a full stop."""
        names = {aim: str(inspect(rules).thing(aim.key)) for aim in self.aims}
        tiles = [name for aim, name in names.items() if aim.way == "get"]
        sentences = {
            "visit": "place in {} first in every round",
            "flood": "place as many figures as possible in {}",
            "use": "use {} whenever it is allowed",
        }
        parts = [f"get {listed(tiles)} as soon as possible"] if tiles else []
        parts += [sentences[aim.way].format(name) for aim, name in names.items() if aim.way != "get"]
        return ", and ".join([*parts, *(["play as practice against these rivals has taught"] if self.bot else [])])


@dataclass(frozen=True)
class PlanSide(TrialSide):
    """The player under test follows the plan."""

    plan: Plan = Plan()
    markets: tuple[Market, ...] = ()

    def bots_for(self, seed: int, bots: tuple[str, ...]) -> tuple[str, ...]:
        return tuple((self.plan.bot or bot) if seat == seed % len(bots) else bot for seat, bot in enumerate(bots))

    def seated(self, game: Game, bots: tuple[str, ...], skills: Skills | None) -> dict[str, Bot]:
        usual, player = super().seated(game, bots, skills), recipient(game).name()
        return usual | {player: _Follower(self, usual[player])}

    def measure(self, game: Game) -> Measurements:
        return super().measure(game) | habits(game, {recipient(game): 1})


class _Follower:
    """It reads nothing but its own options, the figures on the board and face-up piles."""

    def __init__(self, side: PlanSide, usual: Bot) -> None:
        self._rules, self._aims, self._usual = side.rules, side.plan.aims, usual
        inspector = inspect(side.rules)
        self._tiles = [aim.key for aim in self._aims if aim.way == "get"]
        self._actions = {aim.key for aim in self._aims if aim.way == "use"}
        self._offers = [
            (market.box, pile)
            for market in side.markets
            for pile in inspector.piles
            if pile.thing.key == market.pile and not pile.face_down and pile.holder is None
        ]
        self._boxes = {spot.box for spot in inspector.open_spots}
        self._actions_in_a_row = 0

    def choose(self, view: View) -> Option | str:
        decision = view.decision
        assert decision is not None
        choice = choice_behind(decision)
        if self._actions and self._actions_in_a_row < _MOST_ACTIONS_IN_A_ROW:
            for action, option in zip(choice.free_actions(), decision.free_actions, strict=True):
                if action.action.key in self._actions:
                    self._actions_in_a_row += 1
                    return option
        usual, self._actions_in_a_row = self._usual.choose(view), 0
        wanted = self._placements(choice) if choice.point.is_placement else self._picks(choice)
        options = [decision.options[index] for index in wanted]
        return usual if not options or usual in options else options[0]

    def _placements(self, choice: OpenChoice) -> Sequence[int]:
        position = position_at(self._rules, choice)
        for box in self._wanted_boxes(position, choice.player):
            options = enumerate(choice.options)
            if found := [index for index, each in options if isinstance(each, Placing) and each.spot.box.key == box]:
                return found
        return []

    def _wanted_boxes(self, position: Position, player: Thing) -> Iterator[str]:
        own = {box.key: len(position.figures(box, player)) for box in self._boxes}
        for aim in self._aims:
            if aim.way == "get":
                offers = {box: self._on_offer(position, box) for box, _ in self._offers}
                yield from (box for box, tiles in offers.items() if aim.key in tiles and own.get(box, 0) < len(tiles))
            elif aim.way == "flood" or (aim.way == "visit" and not own[aim.key]):
                yield aim.key

    def _picks(self, choice: OpenChoice) -> Sequence[int]:
        """While a wanted tile is on offer but out of reach, it declines the others and saves up."""
        keys = [each.key if isinstance(each, Thing) else None for each in choice.options]
        if wanted := next((key for key in self._tiles if key in keys), None):
            return [keys.index(wanted)]
        rule = choice.point.site.rule
        if rule and None in choice.options and self._on_offer(position_at(self._rules, choice), rule.key):
            return [list(choice.options).index(None)]
        return []

    def _on_offer(self, position: Position, box: str) -> set[str]:
        """The wanted tiles."""
        return {tile.key for at, pile in self._offers if at == box for tile in position[pile]}.intersection(self._tiles)
