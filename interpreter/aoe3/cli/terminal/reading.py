"""Reads a saved game: all at once, at one move, or step by step."""

from aoe3.cli.terminal.board import draw_game, draw_stored, result
from aoe3.cli.terminal.chronicle import tell
from aoe3.cli.terminal.opening import Opened
from aoe3.cli.terminal.screen import Screen

_KEYS = "Enter: next move, back, round: next round, a move's number, end, board, quit"


def print_all(screen: Screen, opened: Opened) -> None:
    saved, fitting = opened.saved, len(opened.games)
    if opened.games:
        tell(screen, opened.games[-1])
    if opened.obstacle and saved.moves[max(fitting - 1, 0) :]:
        screen.heading("As stored, not replayed")
        for number in range(max(fitting, 1), len(saved.moves) + 1):
            screen.verbatim(f"{number:4}  {saved.moves[number - 1]}")
    _print_position(screen, opened, len(saved.moves))
    if opened.has_other_rules and not opened.obstacle:
        screen.say(f"All {len(saved.moves)} moves fit. When saved: {result(saved.scores, saved.winners)}")


def print_moment(screen: Screen, opened: Opened, move: int) -> None:
    _print_move(screen, opened, move)
    _print_position(screen, opened, move)


def step_through(screen: Screen, opened: Opened, move: int) -> None:
    last = len(opened.saved.moves)
    print_moment(screen, opened, move)
    screen.say(_KEYS, "dim")
    try:
        while (typed := screen.ask(f"move {move} of {last}").casefold()) not in ("q", "quit"):
            target = _target(opened, move, typed)
            if target is None or not 0 <= target <= last:
                screen.say(_KEYS if target is None else f"The moves run from 0 to {last}.")
                continue
            move = target
            # Single steps read best as a running log.
            (print_moment if typed or move == last else _print_move)(screen, opened, move)
    except (EOFError, KeyboardInterrupt):
        screen.say()


def _target(opened: Opened, move: int, typed: str) -> int | None:
    games, last = opened.games, len(opened.saved.moves)
    if typed in ("r", "round"):
        return next((n for n in range(move, len(games)) if games[n].round != games[move].round), last)
    if typed.isdecimal() and len(typed) < 9:
        return int(typed)
    return {"": move + 1, "b": move - 1, "back": move - 1, "e": last, "end": last, "board": move}.get(typed)


def _print_move(screen: Screen, opened: Opened, move: int) -> None:
    if move < len(opened.games):
        tell(screen, opened.games[move], move)
    elif move:
        screen.verbatim(f"{move:4}  {opened.saved.moves[move - 1]}  (as stored, not replayed)")


def _print_position(screen: Screen, opened: Opened, move: int) -> None:
    saved = opened.saved
    if move < len(opened.games):
        game = opened.games[move]
        draw_game(screen, game)
        decision = game.decision
        screen.say()
        screen.say(
            f"{decision.player} is to choose: {decision.prompt}" if decision else result(game.scores, game.winners)
        )
    elif move == len(saved.moves):
        screen.heading(f"=== Round {saved.round}, the last position as stored ===")
        draw_stored(screen, opened.naming_rules(), saved.position)
        screen.say(f"\n{result(saved.scores, saved.winners)}")
    else:
        screen.say(f"Of the positions that cannot be replayed, only the last is stored: move {len(saved.moves)}.")
