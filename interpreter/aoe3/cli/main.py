"""Gathers the commands, and turns whatever ends one into a message and an exit status."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module, metadata
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from aoe3.cli.console import complain
from aoe3.language.faults import RulesError

# Each command is the function of its name in this module. The modules import heavy parts only when run.
_COMMANDS = {
    "Change the rules": {"new": "new", "check": "check", "show": "show", "diff": "show", "rulebook": "rulebook"},
    "Settle a dispute": {"test": "scenarios", "steps": "scenarios", "replay": "replay", "explain": "replay"},
    "Play": {"play": "play", "serve": "serve"},
    "Measure the balance": {"simulate": "lab", "compare": "lab", "sweep": "lab", "worth": "lab", "tune": "tune"},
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


def build_app(called: str = "") -> typer.Typer:
    """Every command, or only the one that is called, since setting up the others would delay it."""
    app = typer.Typer(cls=_Group, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(epilog="Example: aoe3 new variant my-idea")(_aoe3)
    commands = [(panel, name, module) for panel, modules in _COMMANDS.items() for name, module in modules.items()]
    for panel, name, module in [command for command in commands if command[1] == called] or commands:
        app.command(name, cls=_Command, rich_help_panel=panel)(getattr(import_module(f"aoe3.cli.{module}"), name))
    return app


def main() -> None:
    # Loading rules makes many objects and no garbage, so collecting as often as usual only costs time.
    gc.set_threshold(20_000, 20, 20)
    # Python's last collection, on its way out, would take half a second.
    atexit.register(gc.freeze)
    # A console that is not UTF-8 must not stop a command over an umlaut.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            build_app(*sys.argv[1:2])(prog_name="aoe3")
        finally:
            sys.stdout.flush()
    except RulesError as error:
        complain(error)
        sys.exit(1)
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
