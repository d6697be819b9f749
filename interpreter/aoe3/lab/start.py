"""A position from which a run's games start: that of a saved game or a scenario."""

import json
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from aoe3.api import Game
from aoe3.common import limits
from aoe3.common.faults import fault
from aoe3.common.files import PathLike, read_source
from aoe3.common.json_data import Json
from aoe3.engine.game import Rules, build_rules, position_of, sample_for
from aoe3.engine.history import Arranged, StageBegan, history_of
from aoe3.engine.inspect import inspect, snapshot
from aoe3.lab.layering import own_folder, selection_of
from aoe3.lab.options import OptionError
from aoe3.records.replay import replay
from aoe3.records.saved_game import SavedGame
from aoe3.ruleset.recipe import Recipe, variant_id
from aoe3.ruleset.selection import Selection


@dataclass(frozen=True)
class Opening:
    """The way to the position under one side's rules, as JSON, which is small enough to go with each batch."""

    steps: str

    def dealt(self, rules: Rules, seed: int) -> Game:
        return dealt_afresh(_reached(self, rules), seed)


@dataclass
class Start:
    """`game` stands at the position, under the rules that it was played by. `rules` are those to go on with."""

    name: str
    game: Game
    rules: Rules
    _openings: dict[Rules, Opening] = field(default_factory=dict)

    def prepare(self, all_rules: list[Rules]) -> None:
        """Raises `RulesError` if one of the rules does not allow the position."""
        # Carrying it over forgets what players have deduced. That must go for all sides or none.
        if all(rules.fingerprint == self.game.rules.fingerprint for rules in all_rules):
            self._openings = dict.fromkeys(all_rules, _opening(SavedGame.of(self.game)))
        for rules in all_rules:
            _reached(self.opening(rules), rules)

    def opening(self, rules: Rules) -> Opening:
        if rules not in self._openings:
            self._openings[rules] = _opening(_carried_over(self.game, rules))
        return self._openings[rules]


def dealt_afresh(game: Game, seed: int) -> Game:
    """With all that not every player has seen made up anew, and so all future shuffles and rolls."""
    return sample_for(game, [], seed)


def open_start(source: Game | PathLike, rules: Rules, scenario: str | None = None, move: int | None = None) -> Start:
    """What `rules` add to the base game is laid over a saved game's own rules, or under those that a scenario names."""
    start = _opened(source, selection_of(rules), scenario, move)
    if start.game.over:
        moves = position_of(start.game).moves_made
        raise OptionError("start", f"the game is over there. Pick one of its {moves} moves with --at")
    return start


def starting_game(path: PathLike, selection: Selection, scenario: str | None, seed: int | None) -> Game:
    """One game to play on from a file. With a seed, it is the one that a run starts with that seed."""
    start = _opened(path, selection, scenario, None)
    game = start.game
    if start.rules.fingerprint != game.rules.fingerprint:
        game = _reached(start.opening(start.rules), start.rules).clone()
    if seed is None:
        return game
    # A sample's file holds fewer moves than it counts. Played again from that file, it is a game like any other.
    return _after(SavedGame.of(dealt_afresh(game, seed)), game.rules, None)


def _opened(source: Game | PathLike, selection: Selection, scenario: str | None, move: int | None) -> Start:
    if isinstance(source, Game):
        name, saved = "the given game", SavedGame.of(source)
    else:
        file = read_source(Path(source), limit=limits.SAVED_GAME_BYTES)
        if not (file.name.lower().endswith(".json") or file.text.lstrip().startswith("{")):
            from aoe3.scenarios.to_game import game_from_scenario  # no worker needs it in memory

            game = game_from_scenario(read_source(Path(source)), scenario, selection)
            return Start(file.name, game if move is None else _after(SavedGame.of(game), game.rules, move), game.rules)
        name, saved = file.name, SavedGame.parse(file)
    if scenario:
        raise OptionError("scenario", "a saved game has no scenarios")
    given = build_rules(selection.recipe())
    own = source.rules if isinstance(source, Game) else _own_rules(saved, given)
    return Start(name, _after(saved, own, move), _joined(own, given))


def _own_rules(saved: SavedGame, given: Rules) -> Rules:
    names = {plugin["name"] for plugin in saved.plugins}
    return saved.rules(plugin for plugin in inspect(given).source.recipe.plugins if plugin.name in names)


def _joined(own: Rules, given: Rules) -> Rules:
    """A variant or plugin that both have is taken as it is given now."""
    old, new = inspect(own).source.recipe, inspect(given).source.recipe
    variants = {variant_id(file.name): file for file in (*old.variants, *new.variants)}
    plugins = {plugin.name: plugin for plugin in (*old.plugins, *new.plugins)}
    settings = (*(each for each in old.settings if each not in new.settings), *new.settings)
    is_the_same = [file.lines for file in old.base] == [file.lines for file in new.base]
    base = new.base if own_folder(given) or is_the_same else old.base
    return build_rules(Recipe(base, tuple(variants.values()), settings, tuple(plugins.values())))


def _after(saved: SavedGame, rules: Rules, move: int | None) -> Game:
    move = len(saved.moves) if move is None else move
    if not 0 <= move <= len(saved.moves):
        raise OptionError("at", f"the game has {len(saved.moves)} moves, so name one from 0 to that, not {move}")
    result = replay(Game, replace(saved, moves=saved.moves[:move]), rules)
    if stuck := result.divergence:
        hint = "Start before that move with --at." if stuck.number else "Use an unedited copy."
        raise fault(saved.locate_move(stuck.number) if saved.file.text else None, str(stuck), hint)
    return result.games[-1]


def _carried_over(game: Game, rules: Rules) -> SavedGame:
    """The table as the current box or phase began, and the moves since. Other rules cannot change what came before."""
    saved = SavedGame.of(game)
    history = history_of(position_of(replay(Game, saved, game.rules, keep_stages=True).games[-1]))
    began = next(event for event in reversed(history) if isinstance(event, StageBegan))
    assert began.position is not None
    table, first = snapshot(began.position), began.when.move
    later = [step for step in saved.staging or [] if "position" in step]
    # What a scenario arranged before the stage began is part of its table already.
    later = later[len(later) - sum(isinstance(event, Arranged) for event in history[history.index(began) :]) :]
    steps: list[Json] = [
        {"after_move": first, "position": table},
        {"after_move": first, "start": began.stage.id, "stop_after": None},
    ]
    staging = [_restocked(step, game, rules) | {"after_move": step["after_move"] - first} for step in steps + later]
    return replace(saved, moves=saved.moves[first:], staging=staging)


def _restocked(step: Json, game: Game, rules: Rules) -> Json:
    """Tiles that the rules add go into the pile in which they start, and those that they take away leave it."""
    if "position" not in step:
        return step
    old, new = (
        snapshot(inspect(each).empty_table(inspect(each).players[: len(game.players)]))["piles"]
        for each in (game.rules, rules)
    )
    piles = dict(step["position"]["piles"])
    for key in piles.keys() & old.keys() & new.keys():
        gone, tiles = Counter(old[key]) - Counter(new[key]), list(piles[key])
        for tile in gone.elements():
            if tile in tiles:
                tiles.remove(tile)
        piles[key] = [*tiles, *(Counter(new[key]) - Counter(old[key])).elements()]
    return step | {"position": step["position"] | {"piles": piles}}


def _opening(saved: SavedGame) -> Opening:
    return Opening(json.dumps([saved.players, saved.seed, saved.moves, saved.staging]))


@lru_cache(maxsize=16)
def _reached(opening: Opening, rules: Rules) -> Game:
    players, seed, moves, staging = json.loads(opening.steps)
    result = replay(Game, SavedGame(players, seed, 0, {}, [], moves, {}, [], {}, staging), rules)
    if stuck := result.divergence:
        what = f"`{stuck.move}` is refused: {stuck.reason}" if stuck.number else stuck.reason
        hint = "Start from an earlier position, with --at or another file."
        raise fault(None, f"the starting position does not fit the rules of every side: {what}", hint)
    return result.games[-1]
