"""`aoe3 bundle`: pack a variant into one file to hand over, or unpack such a file."""

from pathlib import Path
from typing import Annotated

import typer

from aoe3.cli.console import complain
from aoe3.cli.options import command_line, rule_options
from aoe3.common.outputs import BUNDLE, check_output, is_saved_game, write_output
from aoe3.records.saved_game import SavedGame
from aoe3.ruleset.bundle import ENDING, read_bundle
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.suite import find_files
from aoe3.workbench.bundling.packing import pack_saved_game, pack_variants


@rule_options
def bundle(
    source: Annotated[
        str | None,
        typer.Argument(metavar="[VARIANT]", help="A variant, a saved game, or with --unpack a bundle."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="The bundle to write.", show_default="VARIANT.aoe3"),
    ] = None,
    scenarios: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="A feature file or folder to pack besides those it finds. Repeatable."),
    ] = None,
    unpack: Annotated[Path | None, typer.Option(metavar="DIR", help="Write a bundle's files into this folder.")] = None,
    *,
    selection: Selection,
) -> None:
    """Pack a variant, all that it requires and its scenarios into one file that --variant opens.

    Example: aoe3 bundle my-idea.yaml
    """
    if unpack:
        if not source or output or scenarios or selection != Selection():
            raise typer.BadParameter("it takes one bundle, and no other option", param_hint="--unpack")
        _unpack(Path(source), unpack)
        return
    if output:
        check_output(output, may_replace=BUNDLE)
        if output.suffix.lower() in (".yaml", ".yml", ".feature", ".py", ".json"):
            raise typer.BadParameter(
                f"a bundle is no text file, so let its name end in {ENDING}", param_hint="--output"
            )
    features = find_files(scenarios or ())
    if source and is_saved_game(Path(source)):
        if selection != Selection():
            raise typer.BadParameter("a saved game brings its own rules, so name no others", param_hint="VARIANT")
        packed = pack_saved_game(SavedGame.read(source), features)
    else:
        packed = pack_variants(selection.plus([source] if source else []), features, [Path()])
    written = write_output(output, packed.name, packed.data)
    print(f"Wrote {written}, which holds:", *packed.bundle.files, sep="\n  ")
    if not packed.bundle.scenarios:
        print("It has no scenarios. --scenarios PATH adds some.")
    complain(*packed.notes)


def _unpack(path: Path, folder: Path) -> None:
    opened = read_bundle(path)
    print(f"Unpacked {path}:", *opened.unpack(folder), sep="\n  ")
    print(f"Next: {command_line(Selection(variants=(str(folder / opened.variant),)), 'check')}")
