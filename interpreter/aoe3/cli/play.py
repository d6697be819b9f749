"""`aoe3 play`: a game in the terminal."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aoe3.cli.console import complain
from aoe3.cli.options import PluginOption, RuleFlags, RulesOption, SetOption, VariantOption
from aoe3.language.faults import RulesError, suggest

if TYPE_CHECKING:
    from aoe3.bots.protocol import Bot
    from aoe3.cli.terminal.opening import Opened
    from aoe3.cli.terminal.sitting import Sitting
    from aoe3.records.game import Game

_PERSON = "person"
_USUAL_PLAYERS = 4
_USUAL_FILE = Path("game.json")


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
            show_default="a person, then standard bots",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The seed of a new game.", show_default="random")
    ] = None,
    start: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="Start from the position of a scenario in this file.")
    ] = None,
    scenario: Annotated[str | None, typer.Option(metavar="NAME", help="Which scenario, if there are several.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A new file to keep the game in.", show_default="game.json")
    ] = None,
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
) -> None:
    """Play in the terminal: a new game, a saved one, or from a scenario's position.

    The game is saved as you play. Type `help` at any choice.

    Example: aoe3 play --seats person,standard,standard
    """
    from aoe3.cli.terminal.opening import open_saved
    from aoe3.cli.terminal.save_file import SaveFiles, unused_name
    from aoe3.cli.terminal.sitting import Sitting

    flags, files = RuleFlags.of(rules, variant, plugin, setting), SaveFiles()
    names = [name.strip() for name in seats.split(",")] if seats is not None else []
    _refuse_mixtures(file, start, scenario, is_new=players is not None or seed is not None)
    table: dict[str, Any] = {}
    path = unused_name(_USUAL_FILE)
    if file:
        opened = open_saved(file, flags)
        games, table = _resumed(opened), opened.saved.table
        # What was played under other rules, or with a plugin that has changed since, stays as it is.
        if opened.obstacle or opened.notes:
            path = unused_name(file)
        else:
            path = file
            files.adopt(file)
    elif start:
        from aoe3.scenarios.positions import game_from_scenario

        layers = {"variants": flags.variants, "plugins": flags.plugins, "settings": flags.settings}
        games = [game_from_scenario(start, scenario, rules=flags.rules, **layers)]
    else:
        games = [_new_game(flags, len(names) if players is None and names[1:] else players, seed)]
    if save and not files.may_write(save):
        raise typer.BadParameter(f"{save} exists. Name a new file, or resume it without --save.", param_hint="--save")
    seated = _seated(games[-1], names, table.get("seats"))
    _sit_down(Sitting(games, _bots(games[-1], seated), table | {"seats": seated}, files, save or path), flags)


def _refuse_mixtures(file: Path | None, start: Path | None, scenario: str | None, is_new: bool) -> None:
    if file and start:
        raise typer.BadParameter("give a saved game or --from, not both")
    if scenario and not start:
        raise typer.BadParameter("name the scenario's file with --from", param_hint="--scenario")
    if is_new and (file or start):
        raise typer.BadParameter("--players and --seed are for a new game; this one has its own")


def _resumed(opened: "Opened") -> "list[Game]":
    opened.require(0)
    opened.print_notes(with_obstacle=True)
    if opened.obstacle:
        complain(f"Play goes on after move {len(opened.games) - 1}, in a new file.")
    # Undo must not reach back into what a scenario has staged.
    staged = [step["after_move"] for step in opened.saved.staging or () if step["after_move"] < len(opened.games)]
    return opened.games[max(staged, default=0) :]


def _new_game(flags: RuleFlags, players: int | None, seed: int | None) -> "Game":
    from aoe3.records.game import Game

    rules = flags.load()
    usual = min(rules.player_counts, key=lambda count: abs(count - _USUAL_PLAYERS))
    try:
        return Game(rules, usual if players is None else players, seed)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


def _seated(game: "Game", names: list[str], saved: object) -> dict[str, str]:
    """Who plays each colour: as the user says, or else as the saved game does."""
    from aoe3.bots.registry import DEFAULT_BOT, bot_names

    colours, known = game.players, [_PERSON, *bot_names(game.rules)]
    if not names:
        before = saved if isinstance(saved, dict) else {}
        names = [str(before.get(colour, DEFAULT_BOT if index else _PERSON)) for index, colour in enumerate(colours)]
    if len(names) not in (1, len(colours)):
        raise typer.BadParameter(f"name one for all, or one each for {', '.join(colours)}", param_hint="--seats")
    for name in names:
        if name not in known:
            raise typer.BadParameter(f"there is no bot `{name}`. {suggest(name, known)}", param_hint="--seats")
    return dict(zip(colours, names * len(colours), strict=False))


def _bots(game: "Game", seats: dict[str, str]) -> "dict[str, Bot]":
    from aoe3.bots.registry import make_bot, uses_weights
    from aoe3.bots.tuning import adapted_weights
    from aoe3.engine.chance import digest

    # Only rules that are new to the bots make them practise, and so report progress.
    announce = cache(lambda: complain("The bots are practising under these rules. This happens only once."))
    learns = any(map(uses_weights, seats.values()))
    weights = adapted_weights(game.rules, progress=lambda done, total: announce()) if learns else None
    return {
        colour: make_bot(name, game.rules, digest(f"{game.seed}/{colour}"), weights)
        for colour, name in seats.items()
        if name != _PERSON
    }


def _sit_down(sitting: "Sitting", flags: RuleFlags) -> None:
    from aoe3.cli.terminal.screen import Screen

    try:
        sitting.run()
    except RulesError as error:
        Screen(errors=True).verbatim(f"{error}\nTo go on under mended rules, resume the game with their rule options.")
        raise typer.Exit(1) from None
    finally:
        # The file has its own rules; only a plugin's path is never kept in it.
        purpose, verb = ("To trace the scores", "explain") if sitting.game.over else ("To go on", "play")
        command = RuleFlags(plugins=flags.plugins).command(verb, sitting.path)
        if sitting.is_saved:
            Screen().verbatim(f"Saved as {sitting.path}. {purpose}: {command}")
