"""How the players of a trial pick their moves. They only ever take what the rules offer."""

import random
from collections.abc import Sequence
from math import ceil

from aoe3.engine.inspect import Answer, OpenChoice, Place, Placing, Position, Thing
from aoe3.workbench.trials.plan import Style, Trial
from aoe3.workbench.trials.rule_map import RuleMap

# With more options than this, figures have piled up, and even an idle player puts them to use.
_MANY_OPTIONS = 100
_FAVOURITE_SPOTS = 2
_SUPPLIES_VISITED = 2


class Player:
    """`wants` holds what it is after in this round, and `sources` the spots where that is to be had."""

    def __init__(self, colour: Thing, seat: int, trial: Trial, rule_map: RuleMap, chance: random.Random) -> None:
        self.colour = colour
        self.style = trial.styles[seat]
        self.aims = trial.aims if seat < trial.owners else ()
        self.wants: set[Thing] = set()
        self.sources: set[Place] = set()
        self._trial, self._map, self._chance = trial, rule_map, chance
        self._piles = rule_map.piles_on.get(colour, [])
        self._related = rule_map.spots_that_run(thing.entry for thing in trial.about)
        self._sinks = set(rule_map.money_sinks if self.style is Style.RICH else ())
        self._related_boxes = {spot.box for spot in self._related}
        spots = rule_map.inspector.open_spots
        self._supplies = rule_map.spots_that_supply(thing.entry for thing in trial.about)
        self._unvisited: list[set[Place]] = []
        self._favourites = set(chance.choices(spots, k=_FAVOURITE_SPOTS) if spots and self.style is Style.RICH else ())
        self._leaves: set[Thing] = set()
        self._keeps_off: set[Place] = set()
        self._is_curious = False
        self._placed = 0

    def owned(self, position: Position) -> list[Thing]:
        return [tile for pile in self._piles for tile in position[pile]]

    def begin_round(self, position: Position, aims_are_due: bool) -> None:
        copies, owned = self._map.copies, self.owned(position)
        within_reach = [aim for aim in self._trial.aims if self._is_on_offer(aim, position)] if aims_are_due else []
        lacking = [aim for aim in self.aims if aim not in copies or owned.count(aim) < self._share_of(aim)]
        self.wants = set(lacking).intersection(within_reach)
        kept_out = () if self._trial.mixes else self._map.aims
        self._leaves = {tile for tile in (*self._trial.aims, *kept_out) if tile in copies} - self.wants
        contested = (aim for aim in within_reach if self._map.offers(aim) and aim not in self.wants)
        self._keeps_off = {spot for aim in contested for spot in self._map.sources(aim)}
        self._placed = 0
        self._unvisited = self._supplies[:_SUPPLIES_VISITED]
        # An idle player sets off the rules on trial only now and then, and not before it has its tiles.
        is_equipped = not any(aim in copies for aim in lacking)
        self._is_curious = self.style is Style.SPENDER or (is_equipped and self._chance.random() < 0.5)
        has_money = any(position[self._map.inspector.holding(each, self.colour)] for each in self._map.currencies)
        if self.style is Style.SPENDER and has_money and not any(aim in copies for aim in self.wants):
            self.wants |= {tile for tile in self._map.money_sinks if self._is_on_offer(tile, position)} - self._leaves
        self._note_sources()

    def is_offered(self, choice: OpenChoice | None) -> bool:
        """Whether the choice lets this player have something that it wants."""
        return bool(choice and choice.player is self.colour and any(each in self.wants for each in choice.options))

    def would_pay_at(self, choice: OpenChoice, position: Position) -> bool:
        """Whether a poor player is at a choice that may set the tried rules off."""
        is_keen = self.style is Style.SPENDER and bool(self._trial.about) and not choice.point.is_placement
        return is_keen and position.stage in self._related_boxes and not any(map(self._map.offers, self.wants))

    def pick(self, choice: OpenChoice, position: Position) -> Answer:
        options = choice.options
        if self._trial.is_random:
            return options[int(self._chance.random() * len(options))]
        if choice.point.is_placement:
            return self._place([each for each in options if isinstance(each, Placing)]) or options[0]
        if self.wants and (wanted := [each for each in options if self._brings_wanted(each, position)]):
            in_order = [aim for aim in self.aims if aim in wanted] if self._trial.in_order else []
            return self._take(self._chance.choice(in_order[:1] or wanted), position)
        # Of the tiles that it was dealt, it mostly picks its aim. The choice may also be of one to give up.
        dealt = [each for each in self.aims if each.entry.section == "tiles" and each in options]
        if (dealt := [each for each in dealt if each in self.owned(position)]) and self._chance.random() < 0.8:
            return self._chance.choice(dealt)
        allowed = [each for each in options if each not in self._leaves] or options
        taken = [each for each in allowed if each is not None] or allowed
        # Rich players buy all that they can in the early trials, and hoard their money in the late ones.
        if self._trial.late and position.stage not in self._related_boxes and not self._sinks.isdisjoint(options):
            return allowed[-1]
        # What is not on offer must be played for, as a card is with an expedition.
        plays_for_aim = position.stage in self.sources and not all(map(self._map.offers, self.wants))
        if plays_for_aim or self.style is Style.RICH or len(options) > _MANY_OPTIONS:
            is_group = isinstance(taken[-1], tuple) and self._chance.random() < 0.7
            return taken[-1] if is_group else self._chance.choice(taken)
        is_on_trial = choice.point.site.location in self._map.own and bool(self._trial.about)
        if self._is_curious and position.stage in self._related_boxes and self._chance.random() < 0.8:
            return self._chance.choice(taken)
        return self._chance.choice(allowed) if self.style is Style.RANDOM or is_on_trial else allowed[-1]

    def _place(self, options: Sequence[Placing]) -> Placing | None:
        options = [each for each in options if each.spot not in self._keeps_off] or options
        if self.wants and (wanted := [each for each in options if each.figure.kind in self.wants]):
            options = wanted
        for spots in self._preferences():
            if fitting := [each for each in options if each.spot in spots]:
                return self._chance.choice(fitting)
        return self._chance.choice(options) if options else None

    def _preferences(self) -> list[set[Place]]:
        """Sets of spots, of which the first with room gets the figure."""
        luck = self._chance.random()
        aimed_at = [self.sources] if self.sources and self._sends_another() else []
        self._placed += 1
        if self.style is Style.RANDOM:
            return aimed_at
        if self.style is Style.RICH:
            supply = [self._unvisited.pop()] if self._unvisited and not aimed_at else []
            related = [self._related] if luck < 0.4 else []
            return [*aimed_at, *supply, *related, *([self._favourites] if luck < 0.75 else [])]
        has_figure = any(aim.entry.section == "figures" for aim in self.aims)
        related = [self._related] if has_figure or (self._is_curious and luck < 0.5) else []
        # To set a rule off may take figures all over the board, so a spender goes wherever it stays poor.
        roams = self.style is Style.SPENDER and self._trial.is_poor and self._related
        elsewhere = [set(self._map.inspector.open_spots).difference(*self._supplies)] if roams else []
        return [*aimed_at, *related, *elsewhere, self._map.quiet_spots]

    def _sends_another(self) -> bool:
        """A tile on offer takes one figure for each copy. Other aims get most of the figures, and leave some over."""
        tiles = [aim for aim in self.wants if self._map.offers(aim)]
        if len(tiles) < len(self.wants):
            return self._placed == 0 or self._chance.random() < 0.75
        return self._placed < max(1, sum(self._share_of(tile) for tile in tiles if tile in self.aims))

    def _brings_wanted(self, option: Answer, position: Position) -> bool:
        """The thing itself, or a place on which the tile lies."""
        if option in self.wants:
            return True
        piles = self._map.piles_on.get(option, ()) if isinstance(option, Place) else ()
        return any(tile in self.wants for pile in piles for tile in position[pile])

    def _take(self, option: Answer, position: Position) -> Answer:
        if isinstance(option, Thing) and option in self._map.copies:
            if option not in self.aims:
                self.wants.intersection_update(self.aims)
            elif self.owned(position).count(option) + 1 >= self._share_of(option):
                self.wants.discard(option)
                self._leaves.add(option)
            self._note_sources()
        return option

    def _note_sources(self) -> None:
        self.sources = {spot for thing in self.wants for spot in self._map.sources(thing)}

    def _share_of(self, tile: Thing) -> int:
        return ceil(self._map.copies[tile] / self._trial.owners)

    def _is_on_offer(self, thing: Thing, position: Position) -> bool:
        """True as well for what is got in another way."""
        offers = self._map.offers(thing)
        return not offers or any(thing in position[pile] for pile in offers)
