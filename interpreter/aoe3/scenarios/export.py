"""Writes a moment of a game as a scenario that runs.

The Givens are found by playing them: whatever differs from a fresh game is stated and set, until nothing
differs. Chance is stated as the draws and rolls that it gave. The scenario is then run, and only if that
is not enough to repeat the game does it get the seed and the order of every pile.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise

from aoe3.api import Game
from aoe3.common.faults import RulesError, fault
from aoe3.common.source import SourceFile
from aoe3.common.translation import listed
from aoe3.engine import history
from aoe3.engine.game import Rules, position_of
from aoe3.engine.history import history_of
from aoe3.engine.inspect import FreeAction, Pile, Position, Thing, TileCopy, Value, inspect, say_subject, verb_of
from aoe3.records.replay import replay
from aoe3.records.saved_game import SavedGame
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.recipe import Recipe, variant_id
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.gherkin.feature_files import read_scenarios
from aoe3.scenarios.gherkin.feature_writer import FeatureWriter
from aoe3.scenarios.matching.lexicon import verb_forms
from aoe3.scenarios.run_options import DEFAULT_SEED, RunOptions
from aoe3.scenarios.runner import ScenarioRunner
from aoe3.scenarios.state.inventory import parts_by_heading
from aoe3.scenarios.state.playthrough import Playthrough, opening, take_forced
from aoe3.scenarios.state.position_parts import AnyPart, ChanceUsed, without_copy_numbers
from aoe3.scenarios.state.tile_parts import NextDraws, PileTiles
from aoe3.scenarios.state.tile_supply import is_dealt, is_stock
from aoe3.scenarios.steps.phrasebook import phrasebook
from aoe3.scenarios.steps.then_steps import say_winners
from aoe3.views.sight import Sight

_PASSES = 3
_Naming = Callable[[SourceFile], str | None]


class _Detail(Enum):
    """How much a scenario states, the shortest first."""

    PILES_IN_SIGHT = auto()
    ALL_PILES = auto()
    ALL_CHANCE = auto()


def export_scenario(game: Game, hide: bool = False, name_of: _Naming = lambda variant: None) -> str:
    """The scenario for the last move: from the start of its box or phase, up to the next real choice.

    With `hide`, it is written from a sample, and so tells nothing that some player has not learnt.
    A variant for which `name_of` gives a name goes by that.
    """
    saved = SavedGame.of(game.sample(None, 0) if hide else game)
    if hide and saved.staging:
        # A sample's last step only deals the hidden tiles once more.
        saved = replace(saved, staging=saved.staging[:-1])
    episode = _Episode(saved, game.rules, position_of(game).moves_made, is_made_up=hide)
    for detail in _Detail if hide else (_Detail.ALL_PILES, _Detail.ALL_CHANCE):
        try:
            text = _Exporter(episode, detail, name_of).text()
            scenario = read_scenarios(SourceFile("exported.feature", text))[0]
            ScenarioRunner(scenario, RunOptions(), game.rules).finish()
        except RulesError as error:
            problem = error.faults[0]
        else:
            return text
    hint = f"{problem.message}\n{problem.hint}\nSave the game instead."
    raise fault(None, "this moment cannot be written as a scenario", hint)


class _Episode:
    """The stretch of play to export: `events` lead from `first`, at the start of `stage`, to `last`."""

    def __init__(self, saved: SavedGame, rules: Rules, moves: int, is_made_up: bool) -> None:
        again = replay(Game, saved, rules, keep_stages=True)
        if again.divergence:
            raise fault(None, "this game cannot be written as a scenario", str(again.divergence))
        self.game = again.games[-1].clone()
        self.moves, self.is_made_up = moves, is_made_up
        began = _stage_of_last_move(history_of(position_of(self.game)))
        # A Then takes forced choices, so the scenario must end beyond them.
        take_forced(self.game)
        self.last = position_of(self.game)
        start, *self.events = history_of(self.last)[began:]
        assert isinstance(start, history.StageBegan) and start.position
        self.stage: Thing = start.stage
        self.first: Position = start.position
        self._unlike = self._tiles_with_unlike_copies()

    def named(self, value: Value) -> Value:
        """A copy of a tile keeps its number only if that can matter."""
        return without_copy_numbers(value, keep=self._unlike)

    def _tiles_with_unlike_copies(self) -> set[Thing]:
        unlike = {event.holder for event in self.events if isinstance(event, history.MarkerSet) and event.holder}
        for position in (self.first, self.last):
            values: dict[tuple[Thing, Thing], Value] = {}
            for marker in position.holdings():
                value, copy = position[marker], marker.holder
                if isinstance(copy, TileCopy) and values.setdefault((marker.thing, copy), value) != value:
                    unlike.add(copy)
        return unlike


def _stage_of_last_move(events: list[history.Event]) -> int:
    """The index at which that stage began. If nobody has moved since play was started, it is the latest stage."""
    latest = of_move = None
    for index, event in enumerate(events):
        if isinstance(event, history.StageBegan):
            latest = index
        elif isinstance(event, history.MoveMade):
            of_move = latest
        elif isinstance(event, history.Started):
            of_move = None
    if latest is None:
        raise fault(None, "nothing has been played in this game", "Start it first.")
    return latest if of_move is None else of_move


class _Exporter:
    def __init__(self, episode: _Episode, detail: _Detail, name_of: _Naming) -> None:
        self._name_of = name_of
        self._episode = episode
        self._exact = detail is _Detail.ALL_CHANCE
        self._inspector = inspect(episode.game.rules)
        self._book = phrasebook(episode.game.rules)
        self._out = FeatureWriter()
        sight = Sight(episode.last)
        piles = self._inspector.piles if detail is _Detail.PILES_IN_SIGHT else ()
        self._left_out = [pile for pile in piles if not sight.shows(pile)]
        if episode.is_made_up:
            self._out.notes.append("Whatever some player has not learnt is left out or made up.")

    def text(self) -> str:
        episode, out, game = self._episode, self._out, self._episode.game
        play = self._set_up()
        self._state_position(play)
        self._state_chance(play)
        out.add("When", f"play continues from {episode.stage}")
        for event in episode.events:
            if isinstance(event, history.MoveMade):
                out.add("When", _say_move(event))
            elif isinstance(event, history.Arranged):
                self._state_differences("Given", event.before, event.after)
        self._state_differences("Then", episode.first, episode.last)
        if choice := episode.last.choice:
            out.add("Then", f"{choice.player} is to choose")
        else:
            out.add("Then", "the game is over")
            out.add("Then", say_winners(game.winners))
        when = f"after move {episode.moves}" if episode.moves else "before the first move"
        return out.text(f"A game of {listed(game.players)}", f"{episode.stage} in round {episode.first.round}, {when}")

    def _set_up(self) -> Playthrough:
        first, players = self._episode.first, self._episode.game.players
        has_usual_colours = first.seats == self._inspector.players[: len(players)]
        is_set_up = self._episode.stage in self._inspector.round_stages
        game = f"a {len(players)}-player game" if has_usual_colours else f"a game with {listed(players)}"
        self._out.add("Given", game if is_set_up else f"{game} before set-up")
        _state_rules(self._inspector.source.recipe, self._out, self._name_of)
        seed = first.seed if self._exact else DEFAULT_SEED
        if self._exact:
            self._out.add("Given", f"the seed is {seed}")
        return self._book.play(opening(first.rules, tuple(players), seed, is_set_up))

    def _give(self, play: Playthrough, text: str) -> None:
        self._book.perform(play, "given", self._book.find("given", text))
        self._out.add("Given", text)

    def _state_position(self, play: Playthrough) -> None:
        """One step may disturb what an earlier one set, so it can take a second pass."""
        episode, wanted = self._episode, self._episode.first.draft()
        used = {event.pile for event in episode.events if isinstance(event, history.PileRevealed)}
        used |= {event.source for event in episode.events if isinstance(event, history.TilesMoved)}
        skipped = {PileTiles(pile) for pile in self._left_out if wanted[pile] and pile not in used}
        stated = set()
        for _ in range(_PASSES):
            before = len(self._out)
            for heading, parts in parts_by_heading(wanted, with_gaps=True).items():
                self._out.heading = heading
                for part in (part for part in parts if part not in skipped):
                    value = episode.named(part.read(wanted))
                    # What chance dealt is stated even where the fresh game happens to agree.
                    by_chance = isinstance(part, PileTiles) and value and is_dealt(part.holding)
                    if not part.same(part.read(play.draft()), value) or (by_chance and part not in stated):
                        self._give(play, self._say(part, value, wanted))
                        stated.add(part)
            if len(self._out) == before:
                return

    def _state_chance(self, play: Playthrough) -> None:
        first = self._episode.first
        self._out.heading = "Chance"
        for stock in (PileTiles(pile) for pile in self._inspector.piles if is_stock(pile) and not self._left_out):
            tiles = self._episode.named(stock.read(first))
            if self._exact or not stock.same(stock.read(play.draft()), tiles):
                self._give(play, stock.say(tiles))
        if self._exact:
            for used in map(ChanceUsed, sorted(first.chance_used | play.draft().chance_used)):
                self._give(play, used.say(used.read(first)))
        drawn: dict[Pile, list[Thing]] = {}
        for event in self._episode.events:
            if isinstance(event, history.TilesDrawn) and is_stock(event.source):
                drawn.setdefault(event.source, []).extend(event.tiles)
        for pile, tiles in drawn.items():
            self._out.add("Given", self._book.say(NextDraws(pile), self._episode.named(tuple(tiles)), first))
        if rolls := [str(event.result) for event in self._episode.events if isinstance(event, history.DieRolled)]:
            self._out.add("Given", f"the next {'rolls are' if len(rolls) > 1 else 'roll is'} {', '.join(rolls)}")

    def _state_differences(self, keyword: str, before: Position, after: Position) -> None:
        left_out = {PileTiles(pile) for pile in self._left_out if after[pile]}
        for parts in parts_by_heading(after, with_gaps=False).values():
            for part in parts:
                value = self._episode.named(part.read(after))
                if part not in left_out and not part.same(part.read(before), value):
                    self._out.add(keyword, self._say(part, value, after))

    def _say(self, part: AnyPart, value: Value, position: Position) -> str:
        if isinstance(part, PileTiles) and part.holding.holds == "goods" and not self._exact:
            value = tuple(sorted(value, key=lambda good: good.index))
        return self._book.say(part, value, position)


def _say_move(move: history.MoveMade) -> str:
    if move.answer is None:
        return f"{move.player} declines"
    if isinstance(move.answer, FreeAction):
        verb = verb_forms(verb_of(move.answer.action), "en").third_person
        return f"{move.player} {verb} {say_subject(move.answer)}".rstrip()
    return f"{move.player} {'places' if move.point.is_placement else 'chooses'} {move.words()}"


def _state_rules(recipe: Recipe, out: FeatureWriter, name_of: _Naming) -> None:
    """A variant that is not shipped is written out, so that the scenario needs no other file."""
    shipped = Selection()
    if [file.text for file in recipe.base] != [file.text for file in shipped.recipe().base]:
        out.notes.append("This game's base rules are not the shipped ones. Name their folder with --rules.")
    for plugin in recipe.plugins:
        out.add("Given", f"the plugin {plugin.name}")
        if plugin.origin == "path":
            out.notes.append(f"The plugin {plugin.name} came from a file. Name it with --plugin.")
    for file in recipe.variants:
        name = variant_id(file.name)
        if name in shipped.named_variants() and shipped.plus_named([name]).find_variant(name).text == file.text:
            out.add("Given", f"the variant {name}")
        elif given := name_of(file):
            out.add("Given", f"the variant {given}")
        else:
            out.add("Given", "these house rules:", standing_alone(file))
    for setting in recipe.settings:
        path, _, value = setting.partition("=")
        out.add("Given", f"the setting {path.strip().removeprefix('settings.')} is {' '.join(value.split())}")


def standing_alone(file: SourceFile) -> str:
    """A variant's text without `requires` and `excludes`: they are met already, and may name files that are gone."""
    keys = read_document(file, "variant").root.keys
    starts = sorted({at.line for at in keys.values()} | {len(file.lines) + 1})
    dropped = {keys[key].line for key in ("requires", "excludes") if key in keys}
    gone = {n for first, end in pairwise(starts) if first in dropped for n in range(first, end)}
    kept = [line for n, line in enumerate(file.lines, 1) if n not in gone and not re.match("# yaml-language", line)]
    return "\n".join(kept if len(starts) > len(dropped) + 1 else [*kept, "format: 1"])
