"""Gathers the commands, and turns whatever ends one into a message and an exit status."""

import atexit
import gc
import os
import sys
from importlib import import_module, metadata
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from aoe3.cli.console import complain
from aoe3.cli.streams import command_streams
from aoe3.common.faults import RulesError

_LAB, _SEARCH = "lab.experiment_commands", "lab.search_commands"
# By heading in the help: each command's module, where it is the function of its name, and its docstring's first line.
# Only the module of the command that is called is imported, so that `aoe3 --help` starts at once.
COMMANDS = {
    "Change the rules": {
        "new": (
            "new",
            "Write a small starter file that works as it is, or for `rules` an editable copy of the base game.",
        ),
        "check": ("check", "Load the rules, list every fault, and try out all that is new or changed."),
        "show": ("show", "Print a rule with its source lines, what a variant can attach to, and its --set paths."),
        "diff": ("show", "Show what a variant changes, rule by rule, old beside new."),
        "rulebook": ("rulebook", "Write the rules in force as a rulebook: Markdown, or one printable HTML page."),
        "lsp": ("lsp", "Give your editor faults, completion and explanations as you type."),
    },
    "Settle a dispute": {
        "test": ("scenarios", "Run Gherkin scenarios, and show the rule behind each one that fails."),
        "steps": ("scenarios", "List the steps that scenarios can use, with an example of each."),
        "replay": ("replay_and_explain", "Step through a saved game."),
        "explain": (
            "replay_and_explain",
            "Trace each player's VP, money and other resources to the rules behind them, round by round.",
        ),
    },
    "Play": {
        "play": ("play", "Play in the terminal: a new game, a saved one, or from a scenario's position."),
        "serve": (
            "serve",
            "Play on a board in the browser, and edit, test, judge and print this folder's variants there.",
        ),
    },
    "Print and share": {
        "cards": ("cards", "Make a PDF of tiles to print and cut, or a deck image for Tabletop Simulator."),
        "bundle": (
            "bundle",
            "Pack a variant, all that it requires and its scenarios into one file that --variant opens.",
        ),
    },
    "Measure the balance": {
        "simulate": (_LAB, "Play many games, and report who wins, where the VP come from, and what is used."),
        "compare": (_LAB, "Play the rules with and without a variant on the same seeds, and say what changes."),
        "sweep": (_LAB, "Compare each of several values of one setting with the rules as they are."),
        "worth": (
            _LAB,
            "Say whether a building or other tile is too strong, in line or too weak beside its peers.",
        ),
        "fit": (_SEARCH, "Find the numbers that make the seats even, a tile fair, or a metric what you want."),
        "strategies": (
            _SEARCH,
            "Look for what is broken: an exploit, a box that nobody can do without, a style that wins.",
        ),
        "tune": ("tune", "Teach a bot the whole game from nothing, as the shipped weights were made."),
    },
}


def _plainly(parameters: list[Any]) -> list[Any]:
    """Left alone, the help shows Python's types, such as `<bool>` and `<list[str]>`."""
    for parameter in parameters:
        if isinstance(parameter, TyperOption) and parameter.metavar is None:
            parameter.metavar = "" if parameter.is_flag else parameter.opts[0].lstrip("-").upper()
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _plainly(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _plainly(super().get_params(ctx))


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"aoe3 {metadata.version('aoe3')}")
        raise typer.Exit


def _aoe3(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Age of Empires III: The Age of Discovery, played from rule files that you can edit."""


def _not_loaded() -> None:
    raise AssertionError("a command was run that is only listed")


def build_app(called: str | None) -> typer.Typer:
    """The command that is called, and for each of the others only its line in the help."""
    app = typer.Typer(cls=_Group, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(epilog="Example: aoe3 new variant my-idea")(_aoe3)
    for panel, commands in COMMANDS.items():
        for name, (module, summary) in commands.items():
            if name == called:
                app.command(name, cls=_Command, rich_help_panel=panel)(
                    getattr(import_module(f"aoe3.cli.{module}"), name)
                )
            else:
                app.command(name, help=summary, rich_help_panel=panel)(_not_loaded)
    return app


def main() -> None:
    # Loading rules makes many objects and no garbage, so collecting as often as usual only costs time.
    gc.set_threshold(100_000, 20, 20)
    # Python's last collection, on its way out, would take half a second.
    atexit.register(gc.freeze)
    # Our matrices are too small for NumPy's threads, which would only take memory. Workers inherit this.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    called = next((word for word in sys.argv[1:] if not word.startswith("-")), None)
    with command_streams():
        try:
            build_app(called)(prog_name="aoe3")
        except RulesError as error:
            sys.stdout.flush()
            complain(error)
            sys.exit(1)
