"""`aoe3 replay` and `aoe3 explain`: what happened in a saved game, and by which rules."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from aoe3.api import Game
from aoe3.cli.console import complain, print_json
from aoe3.cli.options import JsonOption, rule_options
from aoe3.cli.terminal.reasons import print_reasons
from aoe3.cli.terminal.replay_pages import print_all, print_moment, step_through
from aoe3.cli.terminal.score_tables import account_json, print_account, score_line
from aoe3.cli.terminal.screen import Screen, print_document
from aoe3.common.faults import suggest
from aoe3.engine.game import position_of
from aoe3.engine.inspect import Thing, inspect, names_of
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.export import export_scenario
from aoe3.views.log import log_of
from aoe3.views.scores import Account
from aoe3.workbench.opened_game import OpenedGame, open_file

_File = Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")]
_At = Annotated[int | None, typer.Option(metavar="MOVE", min=0, help="The moment after this move; 0 is the start.")]


@rule_options
def replay(
    file: _File,
    at: _At = None,
    as_scenario: Annotated[bool, typer.Option("--as-scenario", help="Print that moment as a scenario.")] = False,
    step: Annotated[
        bool | None, typer.Option("--step/--no-step", help="Wait after each move. The default in a terminal.")
    ] = None,
    *,
    selection: Selection,
) -> None:
    """Step through a saved game.

    With --rules, --variant or --set it is replayed under those rules, up to the first move that no longer fits.

    Example: aoe3 replay game.json --at 40 --as-scenario
    """

    opened, screen = open_file(file, selection), Screen()
    move = _move(opened, at)
    if as_scenario:
        complain(*opened.notes)
        print_document(export_scenario(opened.game_at(move)))
        return
    if step is None:
        is_interactive = sys.stdout.isatty() and bool(sys.stdin and sys.stdin.isatty())
        step = is_interactive and at is None and not opened.has_other_rules
    if step:
        complain(*opened.notes, opened.obstacle)
        step_through(screen, opened, at or 0)
    else:
        if at is None:
            print_all(screen, opened)
        else:
            print_moment(screen, opened, at)
        complain(*opened.notes, opened.obstacle)
    if opened.obstacle:
        raise typer.Exit(1)


@rule_options
def explain(
    file: _File,
    player: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this player. Repeatable.")] = None,
    resource: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this resource. Repeatable.")] = None,
    at: _At = None,
    about: Annotated[
        list[str] | None,
        typer.Option("--why", metavar="NAMES", help="Say why the rules did or did not act on this. Repeatable."),
    ] = None,
    round_: Annotated[int | None, typer.Option("--round", min=1, help="With --why: ask about this round.")] = None,
    language: Annotated[Literal["en", "de"] | None, typer.Option(help="With --why: the answer's language.")] = None,
    *,
    selection: Selection,
    as_json: JsonOption = False,
) -> None:
    """Trace each player's VP, money and other resources to the rules behind them, round by round.

    With --why, say why the rules did or did not act on a region, building, box, good, player or rule.
    Several names narrow it down, as in --why "Red VP".

    Example: aoe3 explain game.json --player Red --resource VP
    """

    if about and (player or resource):
        raise typer.BadParameter('put the names into the question, as in --why "Red VP"', param_hint="--why")
    if not about and (round_ or language):
        raise typer.BadParameter(
            "it needs a question, such as --why Peru", param_hint="--round" if round_ else "--language"
        )

    opened, screen = open_file(file, selection), Screen()
    wanted = _move(opened, at)
    move = min(wanted, max(len(opened.games) - 1, 0))
    game = opened.game_at(move)
    if about:
        _answer(screen, game, about, round_, language or "en", as_json)
    else:
        _account(screen, opened, move, move == wanted, player, resource, as_json)
    complain(*opened.notes)
    opened.game_at(wanted)  # an account that stops short ends with the reason


def _answer(screen: Screen, game: Game, questions: list[str], round_: int | None, language: str, as_json: bool) -> None:
    # Until the game is over, its players may read along, so they learn only what they all know.
    asked = game if game.over else game.view(None)
    try:
        answers = {question: asked.why(question, round_, language) for question in questions}
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--why") from None
    if as_json:
        print_json({"move": len(game.moves), "why": {key: list(map(asdict, each)) for key, each in answers.items()}})
        return
    for question, reasons in answers.items():
        screen.heading(question)
        print_reasons(screen, reasons, language)


def _account(
    screen: Screen,
    opened: OpenedGame,
    move: int,
    is_complete: bool,
    player: list[str] | None,
    resource: list[str] | None,
    as_json: bool,
) -> None:
    game = opened.game_at(move)
    inspector, position = inspect(game.rules), position_of(game)
    players = _picked(player, [colour for colour in inspector.players if colour in position.seats], "--player")
    resources = _picked(resource, inspector.things("resources"), "--resource")
    log = log_of(position)
    accounts = [Account(log, who, what) for who in players for what in resources]
    if as_json:
        by_player = {
            who.name(): {each.resource.id: account_json(each) for each in accounts if each.player is who}
            for who in players
        }
        print_json({"move": move, "complete": is_complete, "players": by_player})
    else:
        screen.say(f"After move {move} of {len(opened.saved.moves)}: {score_line(game.scores, game.winners)}")
        for account in accounts:
            print_account(screen, inspector, account)


def _move(opened: OpenedGame, at: int | None) -> int:
    last = len(opened.saved.moves)
    if at is not None and at > last:
        raise typer.BadParameter(f"this game has only {last} moves", param_hint="--at")
    return last if at is None else at


def _picked(names: list[str] | None, things: list[Thing], flag: str) -> list[Thing]:
    known, picked = names_of(things), []
    for name in names or ():
        if (thing := known.get(name)) is None:
            raise typer.BadParameter(f"this game has no `{name}`. {suggest(name, map(str, things))}", param_hint=flag)
        picked.append(thing)
    return list(dict.fromkeys(picked)) or things
