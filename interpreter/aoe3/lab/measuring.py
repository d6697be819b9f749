"""Measures a finished game, from the events of its history."""

from collections import Counter

from aoe3.api import Game
from aoe3.engine import history
from aoe3.engine.game import position_of
from aoe3.engine.inspect import Answer, FreeAction, Pile, Placing, Position, Thing, inspect
from aoe3.lab import metrics
from aoe3.lab.metrics import Measurements
from aoe3.lab.tile_measuring import TileMeasurer
from aoe3.ruleset.checked_rules import OWNED_BUILDINGS
from aoe3.ruleset.entries import Entry


def measure(game: Game, begun: Game | None = None) -> Measurements:
    """With `begun`, only what has happened since that position counts."""
    measurer = _GameMeasurer(game, position_of(begun) if begun else None)
    measurer.read_history(events_since(game, begun))
    return measurer.sum_up(results(game))


def events_since(game: Game, begun: Game | None) -> list[history.Event]:
    return history.history_of(position_of(game), position_of(begun).moves_made + 1 if begun else 0)


def results(game: Game) -> dict[Thing, tuple[int, float]]:
    """Each player's score and part of the win."""
    scores, winners = game.scores, game.winners
    wins = dict.fromkeys(winners, 1 / len(winners))
    return {player: (scores[player.name()], wins.get(player.name(), 0.0)) for player in position_of(game).seats}


def lead_of(player: Thing, ends: dict[Thing, tuple[int, float]]) -> float:
    """Their score less the mean of their rivals', if they have any."""
    rivals = [score for each, (score, _) in ends.items() if each != player]
    return ends[player][0] - sum(rivals) / max(len(rivals), 1)


class _GameMeasurer:
    def __init__(self, game: Game, begun: Position | None) -> None:
        self._inspector = inspect(game.rules)
        self._position = position_of(game)
        self._starting_order = self._position.seats
        self._points = dict.fromkeys(self._starting_order, 0)
        self._sources: Counter[str] = Counter()
        self._placed: Counter[tuple[Thing, int]] = Counter()
        self._used: set[Entry | None] = set()
        self._leaders: list[Thing] = []
        self._round: int | None = None  # None until the first round begins
        self._found: Measurements = {}
        self._begun = begun
        self._tiles = TileMeasurer(begun or self._inspector.empty_table(self._position.seats))
        if begun:
            self._resume(begun)

    def _resume(self, begun: Position) -> None:
        self._starting_order, self._round = begun.turn_order, begun.round
        self._points = {player: measures[0] for player, measures in begun.standings().items()}
        self._sources[metrics.EARLIER_SOURCE] = sum(self._points.values())
        self._note_leader()
        for pile in (pile for pile in self._inspector.piles if pile.holds == "buildings"):
            self._note_buildings(begun[pile], pile)

    def read_history(self, events: list[history.Event]) -> None:
        score = self._inspector.score_resource
        for event in events:
            self._tiles.read(event)
            if isinstance(event, history.Change):
                self._used.add(event.site.rule)
                if isinstance(event, history.AmountChanged):
                    if event.resource is score and event.player in self._points:
                        self._sources[event.site.key] += event.by
                        self._points[event.player] += event.by
                elif isinstance(event, history.TilesMoved) and event.destination.holds == "buildings":
                    self._note_buildings(event.tiles, event.destination)
                elif self._round is None and isinstance(event, history.TurnOrderSet):
                    self._starting_order = event.players
            elif isinstance(event, history.MoveMade) and event.answer is not None:
                self._used.add(event.point.site.rule)
                self._note_answer(event.answer)
            elif isinstance(event, history.StageBegan):
                self._note_leader()
                if self._round is not None or event.stage in self._inspector.round_stages:
                    self._round = event.when.round
        self._note_leader()

    def _note_answer(self, answer: Answer) -> None:
        if isinstance(answer, Placing):
            figure, spot = answer
            self._placed[spot.box, self._round or 0] += 1
            self._used.update((figure.kind.entry, spot.entry, spot.box.entry))
        elif isinstance(answer, FreeAction):
            key = metrics.taken(answer.action)
            self._found[key] = self._found.get(key, 0) + 1
            self._used.add(answer.action.entry)
        elif isinstance(answer, Thing):
            self._used.add(answer.entry)

    def _note_buildings(self, buildings: tuple[Thing, ...], pile: Pile) -> None:
        is_owned = pile.thing.id == OWNED_BUILDINGS
        is_on_show = not pile.face_down and pile.holder not in self._inspector.players
        for building in buildings:
            if is_owned or is_on_show:
                self._found[metrics.offered(building)] = 1
            if is_owned:
                self._found[metrics.bought(building)] = 1
                self._used.add(building.entry)

    def _note_leader(self) -> None:
        """Called only between boxes and phases, since a scoring goes player by player. A tie changes nothing."""
        most = max(self._points.values())
        ahead = [player for player, points in self._points.items() if points == most]
        if len(ahead) == 1 and ahead != self._leaders[-1:]:
            self._leaders += ahead

    def sum_up(self, ends: dict[Thing, tuple[int, float]]) -> Measurements:
        found, players = self._found, len(ends)
        scores = sorted((score for score, _ in ends.values()), reverse=True)
        found[metrics.MEAN_VP] = sum(scores) / players
        found[metrics.WINNING_VP] = scores[0]
        found[metrics.MARGIN] = scores[0] - scores[1] if players > 1 else 0
        found[metrics.LEAD_CHANGES] = max(len(self._leaders) - 1, 0)
        found[metrics.DECISIONS] = self._position.moves_made - (self._begun.moves_made if self._begun else 0)
        for number, player in enumerate(self._starting_order, 1):
            for seat in (player.key, metrics.position(number)):
                found[metrics.mean_vp(seat)], found[metrics.win_rate(seat)] = ends[player]
        # A ranking may count more than one resource.
        if rest := sum(scores) - self._sources.total():
            self._sources[metrics.OTHER_SOURCE] = rest
        found |= {metrics.source(rule): points / players for rule, points in self._sources.items()}
        for (box, round_), count in self._placed.items():
            found[metrics.placed(box, round_)] = count
            found[metrics.placed(box)] = found.get(metrics.placed(box), 0) + count
        found |= self._tiles.sum_up({player: win for player, (_, win) in ends.items()})
        self._used.update(tile.entry for tile in self._tiles.taken)
        found |= {metrics.used(entry.key): 1 for entry in self._used if entry}
        return found | {metric.key: self._position.metric(metric) for metric in self._inspector.things("metrics")}
