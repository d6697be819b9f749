"""Plays a saved game's moves again, under its own rules or others, as far as they fit."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from aoe3.engine.cells import Trouble
from aoe3.engine.decision import IllegalChoice
from aoe3.engine.game import arrange, cells_of
from aoe3.engine.position import restore_position
from aoe3.engine.rules import Rules, program_of
from aoe3.engine.staging import before_set_up, start
from aoe3.language.faults import RulesError, fault
from aoe3.records.game import Game
from aoe3.records.saved import Json, SavedGame
from aoe3.ruleset.plugin_sources import PluginSource
from aoe3.ruleset.recipe import PathLike

_FROM_THE_START: list[Json] = [{"after_move": 0, "start": None, "stop_after": None}]
_DIFFERENCES_SHOWN = 3


@dataclass(frozen=True)
class Divergence:
    """The first move that no longer fits. Number 0 is the set-up, before any move."""

    number: int
    move: str
    reason: str

    def __str__(self) -> str:
        subject = f"Move {self.number} ({self.move})" if self.number else "The starting position"
        return f"{subject} no longer fits: {self.reason}"


@dataclass
class Replay:
    """`games[n]` is the game after n moves. `notes` say what else is not as it was when saved."""

    games: list[Game]
    divergence: Divergence | None = None
    notes: list[str] = field(default_factory=list)


def replay(
    saved: SavedGame,
    rules: Rules | None = None,
    plugins: Iterable[PathLike | PluginSource] = (),
    keep_stages: bool = False,
) -> Replay:
    own_rules = rules is None
    rules = rules or saved.rules(plugins)
    try:
        game = before_set_up(Game, rules, saved.players, saved.seed, keep_stages)
    except ValueError as error:
        raise fault(saved.locate_move(0), f"this game's players do not fit: {error}", "Use its own rules.") from None
    result = Replay([], notes=saved.plugin_changes(rules))
    staging: dict[int, list[Json]] = {}
    for step in _FROM_THE_START if saved.staging is None else saved.staging:
        staging.setdefault(step["after_move"], []).append(step)
    for number, move in enumerate(["", *saved.moves]):
        before = game.clone()
        reason = _play(game, move) if number else None
        if reason := reason or _stage(game, staging.get(number, [])):
            result.games, result.divergence = result.games or [before], Divergence(number, move, reason)
            return result
        result.games.append(game.clone())
    if own_rules and (found := list(_differences(saved.position, game.position, ""))):
        shown = "; ".join(found[:_DIFFERENCES_SHOWN]) + ("; and more" if len(found) > _DIFFERENCES_SHOWN else "")
        result.notes.append(f"All moves fit, but they no longer lead to the saved position: {shown}.")
    return result


def _play(game: Game, move: str) -> str | None:
    """Make the move, or say why not."""
    decision = game.decision
    if decision is None:
        return "the game is over." if game.over else "no choice is open."
    if not move.startswith(f"{decision.player}:"):
        return f"it is {decision.player} who is to choose ({decision.prompt})"
    try:
        game.choose(move.removeprefix(f"{decision.player}:").strip())
    except IllegalChoice as refusal:
        return refusal.reason + (f" ({refusal.source})" if refusal.source else "")
    except RulesError as error:
        return f"a rule fails.\n{error}"
    return None


def _stage(game: Game, steps: list[Json]) -> str | None:
    program = program_of(game.rules)
    stages: dict[str | None, Any] = {None: None, **{stage.id: stage for stage in program.stages.entries}}
    try:
        for step in steps:
            if "position" in step:
                c = cells_of(game)[:]
                restore_position(program.components, c, step["position"])
                arrange(game, c)
            else:
                start(game, stages[step["start"]], stages[step["stop_after"]])
    except KeyError as error:
        return f"the rules have no `{error.args[0]}`."
    except Trouble as trouble:
        return f"{trouble.message}."
    except RulesError as error:
        return f"a rule fails.\n{error}"
    return None


def _differences(saved: Any, now: Any, path: str) -> Iterator[str]:
    if isinstance(saved, dict) and isinstance(now, dict):
        for key in sorted(saved.keys() | now.keys()):
            yield from _differences(saved.get(key), now.get(key), f"{path}.{key}".lstrip("."))
    elif saved != now:
        yield f"{path} was {saved or 'nothing'} and is {now or 'nothing'}"
