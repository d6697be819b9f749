"""What the people in front of one screen may see of a position."""

from collections.abc import Sequence
from functools import cached_property

from aoe3.common.json_data import Json
from aoe3.engine.inspect import Holding, Pile, Position, Thing, table_snapshot
from aoe3.views.hints import hints_of


class Sight:
    """It shows only what all the `viewers` know. With no viewer, that is what every player knows."""

    def __init__(self, position: Position, viewers: Sequence[Thing] = ()) -> None:
        self.position = position
        self.viewers = tuple(viewers or position.seats)

    def shows(self, holding: Holding) -> bool:
        """Whether they know a marker's value, or every tile of a pile."""
        if all(self.position.knows(viewer, holding) for viewer in self.viewers):
            return True
        tiles = self.position.tiles_seen(self.viewers, holding) if isinstance(holding, Pile) else ()
        return bool(tiles) and None not in tiles

    @property
    def shows_question(self) -> bool:
        """Whether they may see the open choice's prompt, options and refusals."""
        choice = self.position.choice
        return choice is not None and (not choice.point.private or self.viewers == (choice.player,))

    def knows_more(self, player: Thing) -> bool:
        """Whether the player alone would be shown more: a pile, a marker, or a question."""
        own = Sight(self.position, [player])
        hints, stage = hints_of(self.position.rules), self.position.stage
        hidden = (each for each in self.position.holdings() if each.hidden and hints.is_drawn(each.thing, stage))
        return own.shows_question > self.shows_question or any(own.shows(each) > self.shows(each) for each in hidden)

    @cached_property
    def guess(self) -> Position:
        """The position with all that is hidden made up, for formulas that must not give it away."""
        return self.position.guess(self.viewers)

    def snapshot(self) -> Json:
        """The table as JSON data, with None for each hidden tile and marker."""
        data = table_snapshot(self.position)
        for holding in self.position.holdings():
            if isinstance(holding, Pile):
                seen = zip(data["piles"][holding.key], self.position.tiles_seen(self.viewers, holding), strict=True)
                data["piles"][holding.key] = [name if tile else None for name, tile in seen]
            elif not self.shows(holding):
                data["markers"][holding.key] = None
        return data
