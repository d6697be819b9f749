"""What the lab measures in a game, under the keys that JSON and CSV use."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from aoe3.engine.game import Rules
from aoe3.engine.inspect import Thing, inspect
from aoe3.ruleset.entries import BUILT_IN_KINDS, Entry

# One game's numbers, by the keys below. A key that is missing counts as 0.
Measurements = dict[str, float]


class MetricGroup(Enum):
    GAME = "The game"
    POSITIONS = "Starting positions"
    PLAYERS = "Players"
    SOURCES = "Sources"
    BOXES = "Boxes"
    BUILDINGS = "Buildings"
    TILES = "Other tiles"
    ACTIONS = "Free actions"
    COUNTS = "Counted by the rules"


@dataclass(frozen=True)
class Metric:
    """A number that each game has. The mean of a `share` is a share of the games."""

    key: str
    group: MetricGroup
    name: str
    share: bool = False


MEAN_VP = "mean_vp"
WINNING_VP = "winning_vp"
MARGIN = "winning_margin"
LEAD_CHANGES = "lead_changes"
DECISIONS = "decisions"
OTHER_SOURCE = "other"
# The points that players had at the position from which the games started.
EARLIER_SOURCE = "earlier"
# Games in which a thing is used less often than this say next to nothing about it.
RARELY = 0.1
FIGURES = "new figures"


def win_rate(seat: str) -> str:
    """`seat` is a player's key, or a `position`."""
    return f"{seat}.win_rate"


def mean_vp(seat: str) -> str:
    return f"{seat}.{MEAN_VP}"


def position(number: int) -> str:
    return f"positions.{number}"


def source(rule: str) -> str:
    return f"sources.{rule}"


def placed(box: Thing, round_: int | None = None) -> str:
    return f"{box.key}.placed" if round_ is None else f"{box.key}.placed.{round_}"


def offered(tile: Thing) -> str:
    return f"{tile.key}.offered"


def taken(thing: Thing) -> str:
    """For a tile, whether it came into play. For a free action, how often it was taken."""
    return f"{thing.key}.taken"


def holders(tile: Thing) -> str:
    return f"{tile.key}.holders"


def holders_wins(tile: Thing) -> str:
    return f"{tile.key}.wins"


def tile_points(tile: Thing) -> str:
    """The points that it gave all players together."""
    return f"{tile.key}.points"


def tile_gains(tile: Thing, what: str) -> str:
    """How much of a resource, by its id, its own rules gave all players together. `FIGURES` stands for figures."""
    return f"{tile.key}.gains.{what}"


def bought(building: Thing) -> str:
    return f"{building.key}.bought"


def used(rule: str) -> str:
    """Whether the entry with this key played any part in the game."""
    return f"used.{rule}"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def score_unit(rules: Rules) -> str:
    resource = inspect(rules).score_resource
    return resource.entry.plural() if resource else "points"


def open_boxes(rules: Rules) -> list[Thing]:
    """The boxes that take figures, in the order of play."""
    return list(dict.fromkeys(spot.box for spot in inspect(rules).open_spots))


def reported_kinds(rules: Rules) -> list[Entry]:
    """The kinds of tile that act or are held. Goods, counters and cards count only if a pile makes them act."""
    source = inspect(rules).source
    held = {pile.tile_kind for pile in source.sections["piles"] if pile.node.text("of") == "player"}
    return [
        kind
        for kind in source.sections["tile_kinds"]
        if kind.id != "buildings" and (source.acting_piles(kind) or (kind in held and kind.id not in BUILT_IN_KINDS))
    ]


def action_metrics(rules: Rules) -> list[Metric]:
    actions = inspect(rules).things("actions")
    return [Metric(taken(action), MetricGroup.ACTIONS, f"Uses of {action}") for action in actions]


def game_metrics(rules: Rules) -> list[Metric]:
    unit = score_unit(rules)
    names = {
        MEAN_VP: f"{unit} per player",
        WINNING_VP: f"{unit} of the winner",
        MARGIN: "Winning margin",
        LEAD_CHANGES: "Lead changes",
        DECISIONS: "Decisions per game",
    }
    return [Metric(key, MetricGroup.GAME, name) for key, name in names.items()]


def rule_metrics(rules: Rules) -> list[Metric]:
    return [Metric(thing.key, MetricGroup.COUNTS, thing.name()) for thing in inspect(rules).things("metrics")]


def source_names(rules: Rules, keys: Iterable[str]) -> dict[str, str]:
    """The rules that gave points, among the keys that games have brought up, with their names."""
    names, start = {}, source("")
    for rule in sorted(key.removeprefix(start) for key in keys if key.startswith(start)):
        thing = inspect(rules).thing(rule)
        names[rule] = thing.name() if thing else rule.rpartition(".")[2].capitalize()
    return names


def catalogue(rules: Rules, players: int, keys: Iterable[str], colours: Iterable[Thing] = ()) -> list[Metric]:
    """The metrics on which two sets of rules are compared, with those of these colours."""
    unit = score_unit(rules)
    seats = [(position(n), MetricGroup.POSITIONS, f"the {ordinal(n)} position") for n in range(1, players + 1)]
    seats += [(player.key, MetricGroup.PLAYERS, player.name()) for player in colours]
    sources = source_names(rules, keys)
    buildings = inspect(rules).things("buildings")
    tiles = [tile for kind in reported_kinds(rules) for tile in inspect(rules).tiles(kind.id)]
    return [
        *game_metrics(rules),
        *(Metric(win_rate(seat), group, f"Win rate of {name}", share=True) for seat, group, name in seats),
        *(Metric(mean_vp(seat), group, f"{unit} of {name}") for seat, group, name in seats),
        *(Metric(source(rule), MetricGroup.SOURCES, f"{unit} from {name}") for rule, name in sources.items()),
        *rule_metrics(rules),
        *(Metric(placed(box), MetricGroup.BOXES, f"Figures placed in {box}") for box in open_boxes(rules)),
        *(Metric(bought(each), MetricGroup.BUILDINGS, f"Games with {each} bought", share=True) for each in buildings),
        *(Metric(taken(each), MetricGroup.TILES, f"Games with {each} taken", share=True) for each in tiles),
        *action_metrics(rules),
    ]
