"""Plays a saved game's moves again, under its own rules or others, as far as they fit."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from aoe3.common.faults import RulesError, fault
from aoe3.common.json_data import Json
from aoe3.engine.game import GameState, IllegalChoice, Rules, arrange, before_set_up, position_of, start
from aoe3.engine.inspect import inspect, restore
from aoe3.records.saved_game import ORDINARY_START, SavedGame
from aoe3.ruleset.plugin_code.discovery import PluginSource

AnyGame = TypeVar("AnyGame", bound=GameState)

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
class Replay(Generic[AnyGame]):
    """`games[n]` is the game after n moves. `notes` say what else is not as it was when saved."""

    games: list[AnyGame]
    divergence: Divergence | None = None
    notes: list[str] = field(default_factory=list)


def replay(
    kind: type[AnyGame],
    saved: SavedGame,
    rules: Rules | None = None,
    plugins: Iterable[str | PluginSource] = (),
    keep_stages: bool = False,
) -> Replay[AnyGame]:
    """`kind` is the class of the games. Without `rules`, the saved ones are built, with these plugins."""
    own_rules = rules is None
    rules = rules or saved.rules(plugins)
    try:
        game = before_set_up(kind, rules, saved.players, saved.seed, keep_stages)
    except ValueError as error:
        raise fault(saved.locate_move(0), f"this game's players do not fit: {error}", "Use its own rules.") from None
    result = Replay[AnyGame]([], notes=saved.plugin_changes(rules))
    staging: dict[int, list[Json]] = {}
    for step in [ORDINARY_START] if saved.staging is None else saved.staging:
        staging.setdefault(step["after_move"], []).append(step)
    for number, move in enumerate(["", *saved.moves]):
        before = game.clone()
        reason = make_move(game, move) if number else None
        if reason := reason or _redo_staging(game, staging.get(number, [])):
            result.games, result.divergence = result.games or [before], Divergence(number, move, reason)
            return result
        result.games.append(game.clone())
    if own_rules and (found := list(_differences(saved.position, game.position, ""))):
        shown = "; ".join(found[:_DIFFERENCES_SHOWN]) + ("; and more" if len(found) > _DIFFERENCES_SHOWN else "")
        result.notes.append(f"All moves fit, but they no longer lead to the saved position: {shown}.")
    return result


def make_move(game: GameState, move: str) -> str | None:
    """Make a move as a saved game words it, or say why not."""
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


def _redo_staging(game: GameState, steps: list[Json]) -> str | None:
    """Do again what a scenario or a sample did to the game, or say why not."""
    inspector = inspect(game.rules)
    stages = {stage.id: stage for stage in (*inspector.opening_stages, *inspector.round_stages)}
    try:
        for step in steps:
            if "position" in step:
                draft = position_of(game).draft()
                restore(draft, step["position"])
                arrange(game, draft)
            else:
                first, last = (None if step[key] is None else stages[step[key]] for key in ("start", "stop_after"))
                start(game, first, last)
    except KeyError as error:
        return f"the rules have no `{error.args[0]}`."
    except ValueError as error:
        return f"{error}."
    except RulesError as error:
        first_fault = error.faults[0]
        return f"a rule fails.\n{error}" if first_fault.location else f"{first_fault.message}."
    return None


def _differences(saved: object, now: object, path: str) -> Iterator[str]:
    if isinstance(saved, dict) and isinstance(now, dict):
        for key in sorted(saved.keys() | now.keys()):
            yield from _differences(saved.get(key), now.get(key), f"{path}.{key}".lstrip("."))
    elif saved != now:
        yield f"{path} was {saved or 'nothing'} and is {now or 'nothing'}"
