"""Reads the numbers of a finished game off its journal, which is far quicker than its ledger in words."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from aoe3.engine import journal
from aoe3.engine.cells import CHOICES, SEATS
from aoe3.engine.choices import Placement
from aoe3.engine.game import Game, cells_of
from aoe3.engine.rules import program_of
from aoe3.engine.things import Pile, Site, Thing
from aoe3.lab import metrics
from aoe3.language import types as t
from aoe3.ruleset.checked_rules import OWNED_BUILDINGS

# By the keys of `metrics`. A key that is missing counts as 0.
Facts = dict[str, float]


def read_facts(game: Game) -> Facts:
    return _Reader(game).facts


def results(game: Game) -> dict[Thing, tuple[int, float]]:
    """Each player's score and part of the win."""
    scores, winners = game.scores, game.winners
    return {each: (scores[each.name()], (each.name() in winners) / len(winners)) for each in cells_of(game)[SEATS]}


class _Reader:
    def __init__(self, game: Game) -> None:
        self._program, self._cells = program_of(game.rules), cells_of(game)
        self._score = metrics.score_resource(self._program)
        self._order: Sequence[Thing] = self._cells[SEATS]
        self._points = dict.fromkeys(self._order, 0)
        self._sources: Counter[str] = Counter()
        self._placed: Counter[tuple[Thing, int]] = Counter()
        self._used: set[Any] = set()
        self._leaders: list[Thing] = []
        self._round: int | None = None
        self._scored = False
        self.facts: Facts = {}
        self._read_journal()
        self._sum_up(results(game))

    def _read_journal(self) -> None:
        for entry in journal.entries(self._cells):
            kind = entry[0]
            if kind == journal.MOVE:
                self._move(entry[1][0], entry[2])
            elif kind == journal.STAGE:
                self._note_leader()
                if self._round is not None or entry[1] in self._program.stages.round:
                    self._round = entry[2]
            elif type(entry[1]) is Site:
                self._used.add(entry[1].rule)
                if kind == journal.AMOUNT and entry[3] is self._score:
                    self._gain(entry[1], entry[2], entry[4])
                elif kind == journal.TILES and entry[4].holds == "buildings":
                    self._buildings(entry[2], entry[4])
                elif kind == journal.MARKER and entry[2] is None and self._round is None:
                    self._order = entry[5]
        self._note_leader()

    def _move(self, choice: Any, option: Any) -> None:
        if option is None:
            return
        self._used.add(choice.site.rule)
        if isinstance(option, Thing):
            self._used.add(option.entry)
        elif isinstance(choice, Placement) and type(option) is tuple:
            figure, spot = option
            self._placed[spot.box, self._round or 0] += 1
            self._used.update((figure.kind.entry, spot.entry, spot.box.entry))

    def _gain(self, site: Site, player: Thing, points: int) -> None:
        if player in self._points:
            self._sources[site.rule.key if site.rule else f"plugins.{site.location.file.plugin}"] += points
            self._points[player] += points
            self._scored = True

    def _buildings(self, tiles: Sequence[Thing], pile: Pile) -> None:
        is_owned = pile.thing.id == OWNED_BUILDINGS
        is_on_show = not pile.face_down and (pile.holder is None or pile.holder.type != t.PLAYER)
        for building in tiles:
            if is_owned or is_on_show:
                self.facts[metrics.offered(building)] = 1
            if is_owned:
                self.facts[metrics.bought(building)] = 1
                self._used.add(building.entry)

    def _note_leader(self) -> None:
        """Only between boxes and phases, as a scoring goes player by player. A tie leaves the lead where it was."""
        if self._scored:
            self._scored, most = False, max(self._points.values())
            ahead = [player for player, points in self._points.items() if points == most]
            if len(ahead) == 1 and ahead != self._leaders[-1:]:
                self._leaders += ahead

    def _sum_up(self, ends: dict[Thing, tuple[int, float]]) -> None:
        facts, c, players = self.facts, self._cells, len(ends)
        scores = sorted((score for score, _ in ends.values()), reverse=True)
        facts[metrics.MEAN_VP], facts[metrics.WINNING_VP] = sum(scores) / players, scores[0]
        facts[metrics.MARGIN] = scores[0] - scores[1] if players > 1 else 0
        facts[metrics.LEAD_CHANGES], facts[metrics.DECISIONS] = max(len(self._leaders) - 1, 0), c[CHOICES]
        for number, player in enumerate(self._order, 1):
            for seat in (player.key, metrics.position(number)):
                facts[metrics.mean_vp(seat)], facts[metrics.win_rate(seat)] = ends[player]
        # A ranking may count more than one resource.
        if rest := sum(scores) - self._sources.total():
            self._sources[metrics.OTHER_SOURCE] = rest
        facts.update({metrics.source(rule): points / players for rule, points in self._sources.items()})
        for (box, round_), count in self._placed.items():
            facts[metrics.placed(box, round_)] = count
            facts[metrics.placed(box)] = facts.get(metrics.placed(box), 0) + count
        facts.update({metrics.used(entry.key): 1 for entry in self._used if entry})
        for entry in self._program.checked.sections["metrics"]:
            formula, tallies = self._program.field(entry, "is"), self._program.components.tallies
            facts[entry.key] = formula(c[:]) if formula else c[tallies[entry.node.text("counts")]]
