"""`aoe3 new`: writes a starter that works as it is, and never overwrites anything."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from aoe3.cli.console import complain
from aoe3.cli.options import command_line, rule_options
from aoe3.common.faults import fault
from aoe3.ruleset.selection import Selection
from aoe3.workbench.starters.starter import BadRequest, StarterKind, make_starter

_KIND_HELP = "variant, building, plugin, scenario, rules, kind (a kind of tile), or the name of any kind of tile."


@rule_options
def new(
    what: Annotated[str, typer.Argument(metavar="KIND", help=_KIND_HELP)],
    name: Annotated[str, typer.Argument(metavar="NAME", help="What to call it. A folder in front says where it goes.")],
    *,
    selection: Selection,
) -> None:
    """Write a small starter file that works as it is, or for `rules` an editable copy of the base game.

    A tile or a kind of tile comes with its scenarios, as in: aoe3 new nation Sweden --variant nations

    Example: aoe3 new building "Toll Gate"
    """
    try:
        starter = make_starter(what, name, selection, command=partial(command_line, selection))
    except BadRequest as error:
        raise typer.BadParameter(str(error), param_hint=error.argument) from None
    for target, content in (starter.files | starter.schemas).items():
        _create(target, content)
    if schema := next(iter(starter.schemas), None):
        complain(f"Your editor finds its help in {schema.parent}. aoe3 itself does not need that folder.")
    path, scenarios = starter.path, starter.scenarios
    written = f"{path} and {scenarios}. Edit them" if scenarios else f"{path}. Edit it"
    print(f"Wrote {written}, then run:\n\n  {_next_command(starter.kind, path, selection)}")
    if scenarios:
        print(f"  {_next_command('scenario', scenarios, selection)}")


def _create(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as stream:
            stream.write(content)
    except OSError as error:
        raise fault(None, f"{path} cannot be written: {error.strerror}", "Choose another name or folder.") from None


def _next_command(kind: StarterKind, path: Path, selection: Selection) -> str:
    if kind == "scenario":
        return command_line(selection, "test", f"./{path}" if str(path).startswith("-") else path)
    if kind == "rules":
        return command_line(replace(selection, folder=path), "check")
    if kind == "plugin":
        return command_line(selection.plus(plugins=[str(path)]), "check")
    return command_line(selection.plus(variants=[str(path)]), "check")
