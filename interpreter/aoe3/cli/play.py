"""`aoe3 play`: a game in the terminal."""

from itertools import cycle
from pathlib import Path
from typing import Annotated

import typer

from aoe3.api import Game
from aoe3.bots.registry import check_bot_names, default_bot
from aoe3.cli.console import complain
from aoe3.cli.options import command_line, rule_options
from aoe3.cli.terminal.play_loop import PlayLoop
from aoe3.cli.terminal.screen import Screen
from aoe3.common.faults import RulesError
from aoe3.engine.game import build_rules, with_log
from aoe3.lab.options import OptionError
from aoe3.lab.start import starting_game
from aoe3.ruleset.selection import Selection
from aoe3.ruleset.table_size import nearest_count
from aoe3.workbench.opened_game import open_file
from aoe3.workbench.save_file import SaveFile, unused_name
from aoe3.workbench.session import PERSON, GameSession

_USUAL_FILE = Path("game.json")


@rule_options
def play(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="A saved game to resume.")] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many play a new game.", show_default="4")
    ] = None,
    seats: Annotated[
        str | None,
        typer.Option(
            metavar="WHO[,WHO…]",
            help="`person` or a bot's name: one for all, or one for each colour.",
            show_default="a person, then expert bots",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="The seed of a new game, or of all that is hidden at --from.", show_default="random"
        ),
    ] = None,
    start: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="Start from this scenario or saved game.")
    ] = None,
    scenario: Annotated[str | None, typer.Option(metavar="NAME", help="Which scenario, if there are several.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file to keep the game in.", show_default="game.json")
    ] = None,
    *,
    selection: Selection,
) -> None:
    """Play in the terminal: a new game, a saved one, or from a scenario's position.

    The game is saved as you play. Type `help` at any choice.

    Example: aoe3 play --seats person,standard,standard
    """
    names = [name.strip() for name in seats.split(",")] if seats is not None else []
    if file and start:
        raise typer.BadParameter("give a saved game or --from, not both")
    if scenario and not start:
        raise typer.BadParameter("name the scenario's file with --from", param_hint="--scenario")
    if file and seed is not None:
        raise typer.BadParameter(f"--seed is for a new game. To deal this one's hidden tiles afresh, use --from {file}")
    if (file or start) and players is not None:
        raise typer.BadParameter("--players is for a new game; this one has its own")
    if players is None and len(names) > 1:
        players = len(names)
    if file:
        session = _resume(file, selection)
    else:
        game = _game_from(start, scenario, selection, seed) if start else _new_game(selection, players, seed)
        session = GameSession([game], SaveFile(unused_name(_USUAL_FILE)), {})
    if save and not session.file.may_write(save):
        raise typer.BadParameter(f"{save} exists. Name a new file, or resume it without --save.", param_hint="--save")
    session.file.path = save or session.file.path
    session.seats = _seats(session, names)
    session.makes_forced_moves = True
    _run(session, selection)


def _resume(file: Path, selection: Selection) -> GameSession:
    opened = open_file(file, selection)
    session = GameSession.resume(opened, file)
    complain(*opened.notes_for_players)
    if opened.obstacle:
        complain(opened.obstacle, f"Play goes on after move {len(opened.games) - 1}, in a new file.")
    return session


def _game_from(file: Path, scenario: str | None, selection: Selection, seed: int | None) -> Game:
    try:
        return starting_game(file, selection, scenario, seed)
    except OptionError as error:
        raise typer.BadParameter(str(error), param_hint="--from") from None


def _new_game(selection: Selection, players: int | None, seed: int | None) -> Game:
    rules = build_rules(selection.recipe())
    usual = nearest_count(rules.player_counts)
    try:
        return with_log(Game(rules, usual if players is None else players, seed))
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


def _seats(session: GameSession, names: list[str]) -> dict[str, str]:
    colours = session.game.players
    if not names:
        return dict.fromkeys(colours, default_bot(session.game.rules)) | {colours[0]: PERSON} | session.saved_seats()
    if len(names) not in (1, len(colours)):
        raise typer.BadParameter(f"name one for all, or one each for {', '.join(colours)}", param_hint="--seats")
    try:
        check_bot_names(session.game.rules, names, also=[PERSON])
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--seats") from None
    return dict(zip(colours, cycle(names)))


def _run(session: GameSession, selection: Selection) -> None:
    try:
        PlayLoop(session).run()
    except RulesError as error:
        complain(error, "To go on under mended rules, resume the game with their rule options.")
        raise typer.Exit(1) from None
    finally:
        if path := session.file.written:
            purpose, verb = ("To trace the scores", "explain") if session.game.over else ("To go on", "play")
            # The file has its own rules; only a plugin's path is never kept in it.
            command = command_line(Selection(plugins=selection.plugins), verb, path)
            Screen().verbatim(f"Saved as {path}. {purpose}: {command}")
