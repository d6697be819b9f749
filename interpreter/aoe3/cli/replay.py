"""`aoe3 replay` and `aoe3 explain`: what happened in a saved game, and by which rules."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aoe3.cli.console import print_json
from aoe3.cli.options import JsonOption, PluginOption, RuleFlags, RulesOption, SetOption, VariantOption
from aoe3.language.faults import suggest

if TYPE_CHECKING:
    from aoe3.cli.terminal.opening import Opened
    from aoe3.engine.things import Thing

_File = Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")]
_At = Annotated[int | None, typer.Option(metavar="MOVE", min=0, help="The moment after this move; 0 is the start.")]


def replay(
    file: _File,
    at: _At = None,
    as_scenario: Annotated[bool, typer.Option("--as-scenario", help="Print that moment as a scenario.")] = False,
    step: Annotated[
        bool | None, typer.Option("--step/--no-step", help="Wait after each move. The default in a terminal.")
    ] = None,
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
) -> None:
    """Step through a saved game.

    With --rules, --variant or --set it is replayed under those rules, up to the first move that no longer fits.

    Example: aoe3 replay game.json --at 40 --as-scenario
    """
    from aoe3.cli.terminal.opening import open_saved
    from aoe3.cli.terminal.reading import print_all, print_moment, step_through
    from aoe3.cli.terminal.screen import Screen, print_document

    opened, screen = open_saved(file, RuleFlags.of(rules, variant, plugin, setting)), Screen()
    move = _move(opened, at)
    if as_scenario:
        from aoe3.scenarios.export import export_scenario

        opened.print_notes()
        opened.require(move)
        print_document(export_scenario(opened.games[move]))
        return
    if step is None:
        step = (
            at is None and not opened.has_other_rules and sys.stdout.isatty() and bool(sys.stdin and sys.stdin.isatty())
        )
    if step:
        opened.print_notes(with_obstacle=True)
        step_through(screen, opened, at or 0)
    else:
        if at is None:
            print_all(screen, opened)
        else:
            print_moment(screen, opened, at)
        opened.print_notes(with_obstacle=True)
    if opened.obstacle:
        raise typer.Exit(1)


def explain(
    file: _File,
    player: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this player. Repeatable.")] = None,
    resource: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this resource. Repeatable.")] = None,
    at: _At = None,
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Trace each player's VP, money and other resources to the rules behind them, round by round.

    Example: aoe3 explain game.json --player Red --resource VP
    """
    from aoe3.cli.terminal.accounts import account, print_account
    from aoe3.cli.terminal.board import result
    from aoe3.cli.terminal.opening import open_saved
    from aoe3.cli.terminal.screen import Screen
    from aoe3.engine.rules import program_of

    opened, screen = open_saved(file, RuleFlags.of(rules, variant, plugin, setting)), Screen()
    wanted = _move(opened, at)
    opened.require(0)
    move = min(wanted, len(opened.games) - 1)
    game = opened.games[move]
    program, ledger = program_of(game.rules), game.ledger
    seated = [colour for colour in program.components.players if colour.name() in game.players]
    players = [each.name() for each in _picked(player, seated, "--player")]
    resources = _picked(resource, program.components.sections["resources"], "--resource")
    accounts = {name: {each.id: account(ledger, name, each) for each in resources} for name in players}
    if as_json:
        print_json({"move": move, "complete": move == wanted, "players": accounts})
    else:
        screen.say(f"After move {move} of {len(opened.saved.moves)}: {result(game.scores, game.winners)}")
        for name in players:
            for each in resources:
                print_account(screen, program, name, each, accounts[name][each.id])
    opened.print_notes()
    opened.require(wanted)


def _move(opened: "Opened", at: int | None) -> int:
    last = len(opened.saved.moves)
    if at is not None and at > last:
        raise typer.BadParameter(f"this game has only {last} moves", param_hint="--at")
    return last if at is None else at


def _picked(names: list[str] | None, things: "list[Thing]", flag: str) -> "list[Thing]":
    from aoe3.engine.wording import spellings, tokens

    known = {tokens(spelling): thing for thing in things for spelling in spellings(thing)}
    for name in names or ():
        if tokens(name) not in known:
            raise typer.BadParameter(f"this game has no `{name}`. {suggest(name, map(str, things))}", param_hint=flag)
    return list(dict.fromkeys(known[tokens(name)] for name in names)) if names else things
