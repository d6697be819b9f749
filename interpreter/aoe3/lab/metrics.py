"""What the lab measures in a game, under the keys that JSON and CSV use."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from aoe3.engine.program import Program
from aoe3.engine.things import Thing


class Group(Enum):
    GAME = "The game"
    POSITIONS = "Starting positions"
    PLAYERS = "Players"
    SOURCES = "Sources"
    BOXES = "Boxes"
    BUILDINGS = "Buildings"
    COUNTS = "Counted by the rules"


@dataclass(frozen=True)
class Metric:
    """A number that each game has. The mean of a `share` is a share of the games."""

    key: str
    group: Group
    name: str
    share: bool = False


MEAN_VP, WINNING_VP, MARGIN, LEAD_CHANGES = "mean_vp", "winning_vp", "winning_margin", "lead_changes"
DECISIONS = "decisions"
OTHER_SOURCE = "other"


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


def offered(building: Thing) -> str:
    return f"{building.key}.offered"


def bought(building: Thing) -> str:
    return f"{building.key}.bought"


def used(rule: str) -> str:
    """Whether the entry with this key played any part in the game."""
    return f"used.{rule}"


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def score_resource(program: Program) -> Thing | None:
    """The resource that the first entry of the ranking reads."""
    first = program.checked.sections["ranking"][0]
    terms = program.checked.formulas[first, "by"].term.walk()
    stores = (term.detail for term in terms if term.op == "store" and term.detail.kind == "resource")
    return next((program.components.stores[store] for store in stores), None)


def score_unit(program: Program) -> str:
    resource = score_resource(program)
    return resource.entry.plural() if resource else "points"


def open_boxes(program: Program) -> list[Thing]:
    """The boxes that take figures, in the order of play."""
    return list(dict.fromkeys(spot.box for spot in program.spots.open))


def game_metrics(program: Program) -> list[Metric]:
    unit = score_unit(program)
    names = {
        MEAN_VP: f"{unit} per player",
        WINNING_VP: f"{unit} of the winner",
        MARGIN: "Winning margin",
        LEAD_CHANGES: "Lead changes",
        DECISIONS: "Decisions per game",
    }
    return [Metric(key, Group.GAME, name) for key, name in names.items()]


def rule_metrics(program: Program) -> list[Metric]:
    return [Metric(thing.key, Group.COUNTS, thing.name()) for thing in program.components.sections["metrics"]]


def source_names(program: Program, keys: Iterable[str]) -> dict[str, str]:
    """The rules that gave points, among the keys that games have brought up, with their names."""
    things, start = program.components.by_key, source("")
    rules = sorted(key.removeprefix(start) for key in keys if key.startswith(start))
    return {rule: things[rule].name() if rule in things else rule.rpartition(".")[2].capitalize() for rule in rules}


def catalogue(program: Program, players: int, keys: Iterable[str], by_colour: bool) -> list[Metric]:
    """The metrics on which two sets of rules are compared. Colours matter only if their bots differ."""
    unit, components = score_unit(program), program.components
    seats = [(position(n), Group.POSITIONS, f"the {ordinal(n)} position") for n in range(1, players + 1)]
    seats += [(player.key, Group.PLAYERS, player.name()) for player in components.players[:players] if by_colour]
    sources, buildings = source_names(program, keys), components.sections["buildings"]
    return [
        *game_metrics(program),
        *(Metric(win_rate(seat), group, f"Win rate of {name}", share=True) for seat, group, name in seats),
        *(Metric(mean_vp(seat), group, f"{unit} of {name}") for seat, group, name in seats),
        *(Metric(source(rule), Group.SOURCES, f"{unit} from {name}") for rule, name in sources.items()),
        *rule_metrics(program),
        *(Metric(placed(box), Group.BOXES, f"Figures placed in {box}") for box in open_boxes(program)),
        *(Metric(bought(each), Group.BUILDINGS, f"Games with {each} bought", share=True) for each in buildings),
    ]
