"""Shows a saved game: all at once, at one move, or step by step."""

from aoe3.cli.terminal.board_tables import BoardTables, draw_game
from aoe3.cli.terminal.log_lines import print_log
from aoe3.cli.terminal.score_tables import print_ties, score_line
from aoe3.cli.terminal.screen import Screen
from aoe3.engine.game import position_of
from aoe3.views.ledger import Viewers
from aoe3.views.sight import Sight
from aoe3.workbench.opened_game import OpenedGame

_KEYS = "Enter: next move, back, round: next round, a move's number, end, board, quit"


def print_all(screen: Screen, opened: OpenedGame) -> None:
    saved, fitting = opened.saved, len(opened.games)
    if opened.games:
        print_log(screen, position_of(opened.games[-1]), viewers=_viewers(opened))
    if opened.obstacle and saved.moves[max(fitting - 1, 0) :]:
        screen.heading("As stored, not replayed")
        for number in range(max(fitting, 1), len(saved.moves) + 1):
            screen.verbatim(f"{number:4}  {saved.moves[number - 1]}")
    _print_position(screen, opened, len(saved.moves))
    if opened.has_other_rules and not opened.obstacle:
        screen.say(f"All {len(saved.moves)} moves fit. When saved: {score_line(saved.scores, saved.winners)}")


def print_moment(screen: Screen, opened: OpenedGame, move: int) -> None:
    _print_move(screen, opened, move)
    _print_position(screen, opened, move)


def step_through(screen: Screen, opened: OpenedGame, move: int) -> None:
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
            _print_move(screen, opened, move)
            # Single steps read best as a running log, with no board between them.
            if typed or move == last:
                _print_position(screen, opened, move)
    except (EOFError, KeyboardInterrupt):
        screen.say()


def _target(opened: OpenedGame, move: int, typed: str) -> int | None:
    games, last = opened.games, len(opened.saved.moves)
    if typed in ("r", "round"):
        return next((n for n in range(move, len(games)) if games[n].round != games[move].round), last)
    if typed.isdecimal() and len(typed) < 9:
        return int(typed)
    return {"": move + 1, "b": move - 1, "back": move - 1, "e": last, "end": last, "board": move}.get(typed)


def _viewers(opened: OpenedGame) -> Viewers:
    """Once the game has winners, its secret answers and markers are told."""
    return None if opened.saved.winners else ()


def _print_move(screen: Screen, opened: OpenedGame, move: int) -> None:
    if move < len(opened.games):
        print_log(screen, position_of(opened.games[move]), move, _viewers(opened))
    elif move:
        screen.verbatim(f"{move:4}  {opened.saved.moves[move - 1]}  (as stored, not replayed)")


def _print_position(screen: Screen, opened: OpenedGame, move: int) -> None:
    saved = opened.saved
    if move < len(opened.games):
        game = opened.games[move]
        sight = Sight(position_of(game))
        draw_game(screen, sight)
        screen.say()
        if decision := game.decision:
            is_shown = sight.shows_question or _viewers(opened) is None
            screen.say(f"{decision.player} is to choose{f': {decision.prompt}' if is_shown else ' in secret.'}")
        else:
            screen.say(score_line(game.scores, game.winners))
            print_ties(screen, sight.position)
    elif move == len(saved.moves):
        screen.heading(f"=== Round {saved.round}, the last position as stored ===")
        BoardTables(Sight(opened.stored_position())).draw(screen)
        screen.say(f"\n{score_line(saved.scores, saved.winners)}")
    else:
        screen.say(f"Of the positions that cannot be replayed, only the last is stored: move {len(saved.moves)}.")
