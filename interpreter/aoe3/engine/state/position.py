"""A game at one moment: to read as a `Position`, or to change as a `Draft`."""

import json
from collections.abc import Iterable, Sequence
from typing import overload

from aoe3.common.json_data import Json
from aoe3.engine.runtime import cells as cell
from aoe3.engine.runtime.cells import Cells, Trouble
from aoe3.engine.runtime.machine import as_error
from aoe3.engine.runtime.mutations import forget, is_known
from aoe3.engine.runtime.places import Figure, Figures, Place, Queue, without
from aoe3.engine.runtime.things import Balance, Holding, Marker, Pile, Thing, Value
from aoe3.engine.state.knowledge import knowledge_of
from aoe3.engine.state.open_choice import OpenChoice
from aoe3.engine.state.rules import Rules
from aoe3.language import types as t
from aoe3.ruleset.entries import Entry


class Position:
    """It holds the hidden tiles too. What a viewer may see of it is for `views` to say."""

    __slots__ = ("_cells", "_program", "rules")

    def __init__(self, rules: Rules, cells: Cells) -> None:
        self.rules = rules
        self._program = rules._program
        self._cells = cells

    # The course of the game

    @property
    def seats(self) -> tuple[Thing, ...]:
        return tuple(self._cells[cell.SEATS])

    @property
    def turn_order(self) -> tuple[Thing, ...]:
        return tuple(self._cells[cell.TURN_ORDER])

    @property
    def round(self) -> int:
        return int(self._cells[self._program.components.round])

    @property
    def stage(self) -> Thing | None:
        """The box or phase being played."""
        stage: Thing | None = self._cells[cell.STAGE]
        return stage

    @property
    def over(self) -> bool:
        return bool(self._cells[cell.OVER])

    @property
    def moves_made(self) -> int:
        return int(self._cells[cell.CHOICES])

    @property
    def choice(self) -> OpenChoice | None:
        return OpenChoice(self._program, self._cells) if self._cells[cell.OPEN] else None

    def standings(self) -> dict[Thing, list[int]]:
        """Each player's measure under each entry of the ranking. The first is the score."""
        c, ranking = self._cells[:], self._program.checked.sections["ranking"]
        measures = [measure for entry in ranking if (measure := self._program.field(entry, "by"))]
        return {player: [measure(c, player) for measure in measures] for player in self.seats}

    # What lies on the table

    def holdings(self) -> list[Holding]:
        """Every resource, pile and marker in play. With `figures_in_play`, this is the one walk of a position."""
        components = self._program.components
        return [
            components.holding(thing, holder)
            for store, thing in components.stores.items()
            for holder in (self.seats if store.of == t.PLAYER else components.holders(store))
        ]

    def figures_in_play(self) -> list[Figure]:
        places = (place for place in self._program.components.places if place is place.box)
        return [figure for place in places for figure in place.figures(self._cells)]

    @overload
    def __getitem__(self, holding: Pile) -> tuple[Thing, ...]: ...
    @overload
    def __getitem__(self, holding: Balance) -> int: ...
    @overload
    def __getitem__(self, holding: Marker) -> int | Thing | None: ...
    @overload
    def __getitem__(self, holding: Holding) -> int | Thing | tuple[Thing, ...] | None: ...
    def __getitem__(self, holding: Holding) -> Value:
        """A pile's tiles from the top, a resource's amount, or what a marker holds."""
        return self._cells[holding.slot]

    def figures(self, place: Place, owner: Thing | None = None) -> Figures:
        """For a box, those on its numbered spaces from the left, and then those on its named ones."""
        return place.figures_of(self._cells, owner) if owner else place.figures(self._cells)

    def has_room(self, place: Place) -> bool:
        return place.has_room(self._cells)

    def numbered_spaces(self, box: Place) -> list[Place]:
        if not isinstance(box, Queue):
            return []
        # A figure stays on a space that a rule has closed since.
        count = max([box.capacity(self._cells), *(figure.place.number for figure in self._cells[box.slot])])
        return [box.space(number + 1) for number in range(count)]

    def knows(self, player: Thing | None, holding: Holding) -> bool:
        """Whether a pile or marker lies open to a player. For None, whether it does to every player."""
        return is_known(self._cells, holding, player)

    def tiles_seen(self, viewers: Iterable[Thing], pile: Pile) -> tuple[Thing | None, ...]:
        """From the top, with None for each tile that not all of the viewers have seen there."""
        return knowledge_of(self._program, self._cells, viewers).tiles(self._cells, pile)

    def guess(self, viewers: Iterable[Thing], seed: int = 0) -> "Position":
        """For formulas to read: the table with all that the viewers do not know made up. To play on, take a sample."""
        return Position(self.rules, knowledge_of(self._program, self._cells, viewers).guess(self._cells, seed))

    def is_switched_on(self, tile: Thing, owner: Thing) -> bool:
        """False while a rule switches this copy of a tile off for the player."""
        try:
            return self._program.order.is_on(self._cells[:], owner, tile)
        except Trouble as trouble:
            raise as_error(trouble, None) from None

    def is_due(self, stage: Thing) -> bool:
        """False if its `only_if` would have this box or phase skipped now."""
        formula = self._program.field(stage.entry, "only_if")
        return formula is None or bool(formula(self._cells[:]))

    def turns_on(self, entry: Entry, detail: str, refused: bool) -> bool:
        """Whether a ruling here turns on a finer point. It does, unless the point's `decides_if` says otherwise."""
        if not (formula := self._program.checked.decides_if.get((entry, detail))):
            return True
        holds = self._program.formulas.test(formula.term)
        try:
            return any(holds(self._cells[:], [player, refused, *[None] * formula.size]) for player in self.seats)
        except cell.Trouble:
            return True

    def metric(self, metric: Thing) -> int:
        if formula := self._program.field(metric.entry, "is"):
            return int(formula(self._cells[:]))
        return int(self._cells[self._program.components.tallies[metric.entry.node.text("counts")]])

    def plugin_state(self, plugin: str) -> Json:
        return dict(json.loads(self._cells[cell.PLUGIN_STATE].get(plugin, "{}")))

    def get(self, formula: str, /, **names: Value) -> Value:
        """Work out a formula of the effect language."""
        return self._program.snippets.get(self._cells, formula, names)

    # Chance

    @property
    def seed(self) -> int:
        return int(self._cells[cell.SEED])

    @property
    def chance_used(self) -> dict[str, int]:
        """How often each stream of chance has been used: `dice`, `shuffled`, or a pile's key."""
        return dict(self._cells[cell.CHANCE])

    @property
    def fixed_tiles(self) -> list[Thing]:
        """The tiles that a scenario has fixed as the next draws, from any pile."""
        return [tile for slot, tile in self._cells[cell.FIXED] if slot is not None]

    @property
    def shuffles_players(self) -> bool:
        """False while a scenario wants `shuffled` to leave the players in their order."""
        return not self._cells[cell.UNSHUFFLED]

    def draft(self) -> "Draft":
        return Draft(self.rules, self._cells[:])


class Draft(Position):
    """A copy of a position that can be changed without any rule acting. `game.arrange` puts it into play."""

    __slots__ = ()

    def __setitem__(self, holding: Holding, value: int | Thing | Sequence[Thing] | None) -> None:
        self._cells[holding.slot] = tuple(value) if isinstance(value, Sequence) else value
        if isinstance(holding, Pile) and self._program.components.copies:
            self._tell_copies_apart(holding)

    def _tell_copies_apart(self, changed: Pile) -> None:
        """A tile that was put there by its id becomes a copy that lies nowhere else, as soon as there is one."""
        others = [pile for pile in self._program.components.piles.values() if pile.holds == changed.holds]
        lying = {id(tile) for pile in others for tile in self[pile]}
        for pile in (changed, *others):
            tiles = list(self[pile])
            for index, tile in enumerate(tiles):
                tiles[index] = next((copy for copy in tile.copies if id(copy) not in lying), tile)
                lying.add(id(tiles[index]))
            self._cells[pile.slot] = tuple(tiles)

    def set_turn_order(self, players: Iterable[Thing]) -> None:
        self._cells[cell.TURN_ORDER] = tuple(players)

    def put(self, kind: Thing, owner: Thing, place: Place) -> None:
        """Raises `RulesError` if the place has no room."""
        try:
            place.put(self._cells, kind, owner)
        except Trouble as trouble:
            raise as_error(trouble, None) from None

    def remove(self, figures: Iterable[Figure]) -> None:
        for figure in figures:
            self._cells[figure.slot] = without(self._cells[figure.slot], figure)

    def set_known(self, holding: Holding, players: Iterable[Thing], known: bool) -> None:
        seen = self._cells[cell.SEEN]
        before = seen.get(holding.slot, frozenset())
        self._cells[cell.SEEN] = {**seen, holding.slot: before.union(players) if known else before.difference(players)}

    def forget(self, pile: Pile) -> None:
        forget(self._cells, pile)

    def set_count(self, metric: Thing, count: int) -> None:
        """For a metric that `counts` a rule."""
        self._cells[self._program.components.tallies[metric.entry.node.text("counts")]] = count

    def set_plugin_state(self, plugin: str, state: Json) -> None:
        states = self._cells[cell.PLUGIN_STATE]
        self._cells[cell.PLUGIN_STATE] = {**states, plugin: json.dumps(state, sort_keys=True)}

    def set_chance_used(self, stream: str, times: int) -> None:
        self._cells[cell.CHANCE] = {**self._cells[cell.CHANCE], stream: times}

    def set_shuffles_players(self, shuffles: bool) -> None:
        self._cells[cell.UNSHUFFLED] = not shuffles

    def fix_draws(self, pile: Pile, tiles: Iterable[Thing]) -> None:
        """Make these the next tiles drawn from the pile, however it is shuffled before."""
        self._fix(pile.slot, tiles)

    def fix_rolls(self, results: Iterable[int]) -> None:
        self._fix(None, results)

    def _fix(self, slot: int | None, results: Iterable[Thing | int]) -> None:
        others = [each for each in self._cells[cell.FIXED] if each[0] != slot]
        self._cells[cell.FIXED] = (*others, *((slot, result) for result in results))
