"""The options that several commands share."""

import functools
import inspect
import os
import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from aoe3.ruleset.selection import Selection

Command = Callable[..., None]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]

_option = functools.partial(typer.Option, rich_help_panel="Rules")


def option_groups(**builders: Callable[..., object]) -> Callable[[Command], Command]:
    """A decorator that replaces each named parameter of a command by the options that its builder takes.

    The command then receives, under that name, what the builder makes of those options.
    """

    def decorate(command: Command) -> Command:
        own = inspect.signature(command).parameters
        groups = {name: inspect.signature(builders[name]).parameters for name in own if name in builders}

        @functools.wraps(command)
        def run(**given: object) -> None:
            for name, options in groups.items():
                given[name] = builders[name](**{option: given.pop(option) for option in options})
            command(**given)

        parameters: list[inspect.Parameter] = []
        for name, parameter in own.items():
            parameters += groups[name].values() if name in groups else [parameter]
        # Typer finds a command's options in its signature and annotations.
        vars(run)["__signature__"] = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in parameters])
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate


def selection_options(
    rules: Annotated[Path | None, _option(metavar="DIR", help="A folder that replaces the base game.")] = None,
    variant: Annotated[
        list[str] | None, _option(metavar="NAME|PATH", help="Lay a variant over the rules. Repeatable.")
    ] = None,
    plugin: Annotated[list[str] | None, _option(metavar="NAME|PATH", help="Turn a plugin on. Repeatable.")] = None,
    setting: Annotated[
        list[str] | None,
        _option(
            "--set", metavar="PATH=VALUE", help="Change one value, such as settings.starting_money=20. Repeatable."
        ),
    ] = None,
) -> Selection:
    return Selection(rules).plus(variant or (), plugin or (), setting or ())


# Gives a command --rules, --variant, --plugin and --set, and hands them to it as `selection`.
rule_options = option_groups(selection=selection_options)


def command_line(selection: Selection, *words: object) -> str:
    """The `aoe3` command with these words and this selection's options, quoted for the user's shell."""
    line = ["aoe3", *map(str, words)]
    if selection.folder:
        line += ["--rules", str(selection.folder)]
    layers = {"--variant": selection.variants, "--plugin": selection.plugins, "--set": selection.settings}
    for flag, values in layers.items():
        for value in values:
            line += [flag, value if isinstance(value, str) else value.name]
    return subprocess.list2cmdline(line) if os.name == "nt" else shlex.join(line)
