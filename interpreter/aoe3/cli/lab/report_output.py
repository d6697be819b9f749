"""Shows a report in the forms asked for, and the failed games on standard error."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from aoe3.cli.console import complain, console, print_json
from aoe3.cli.options import JsonOption
from aoe3.common.faults import Fault, RulesError
from aoe3.common.outputs import check_output, write_result
from aoe3.common.translation import quantity
from aoe3.lab.reports.report_parts import Row
from aoe3.lab.reports.text_report import print_report
from aoe3.lab.result import LabResult, TooFewGames, report_of, run_of
from aoe3.lab.runs import Run

_STANDARD_OUTPUT = Path("-")
_file = partial(typer.Option, metavar="FILE", dir_okay=False, rich_help_panel="Output")


@dataclass(frozen=True)
class ReportOutput:
    as_json: JsonOption = False
    csv: Annotated[Path | None, _file(help="Write the figures for a spreadsheet; - prints them.")] = None
    html: Annotated[Path | None, _file(help="Write one page with charts.")] = None
    games_csv: Annotated[Path | None, _file(help="Write a row for each game and player.")] = None

    def __post_init__(self) -> None:
        """A wrong path should show now, and not after minutes of play."""
        if self.csv != _STANDARD_OUTPUT:
            _check_path(self.csv, "--csv", ".csv")
        elif self.as_json:
            raise typer.BadParameter("--json takes the standard output, so name a file", param_hint="--csv")
        if self.games_csv and self.csv and self.games_csv.resolve() == self.csv.resolve():
            raise typer.BadParameter("--csv writes that file, so name another", param_hint="--games-csv")
        _check_path(self.games_csv, "--games-csv", ".csv")
        _check_path(self.html, "--html", ".html", ".htm")

    def show(self, result: LabResult[Row] | TooFewGames) -> list[Fault]:
        """Gives a fault for each file that could not be written. That costs no other form of the report."""
        unwritten: list[Fault] = []
        if isinstance(result, LabResult):
            unwritten = self._show_result(result)
        else:
            complain("Too few games were finished for a report.")
            if self.as_json:
                print_json(result.data)
        if run_of(result).has_listed_games:
            complain(f"Wrote {self.games_csv}")
        if result.failed:
            _print_failures(run_of(result))
        return unwritten

    def _show_result(self, result: LabResult[Row]) -> list[Fault]:
        """Files are written first, in case the pipe is closed."""
        written: list[Path] = []
        unwritten: list[Fault] = []
        try:
            for path, text in self._files(result):
                try:
                    write_result(path, text)
                    written.append(path)
                except RulesError as error:
                    unwritten += error.faults
        finally:
            self._print(result)
        complain(*(f"Wrote {path}" for path in written))
        return unwritten

    def _files(self, result: LabResult[Row]) -> Iterator[tuple[Path, str]]:
        if self.csv and self.csv != _STANDARD_OUTPUT:
            # Excel reads a file as UTF-8 only if it starts with a byte order mark.
            yield self.csv, f"\ufeff{result.csv()}"
        if self.html:
            yield self.html, result.html()

    def _print(self, result: LabResult[Row]) -> None:
        if self.as_json:
            print_json(result.data)
        elif self.csv == _STANDARD_OUTPUT:
            # As bytes, since the console's own encoding may lack a letter.
            typer.echo(result.csv().encode("utf-8", "replace"), nl=False)
        else:
            print_report(report_of(result), console())
        sys.stdout.flush()


def _check_path(path: Path | None, option: str, *endings: str) -> None:
    if path is None:
        return
    # This also catches `--html --json`, and `--csv mine.yaml`, which would overwrite a variant.
    if path.suffix.lower() not in endings:
        raise typer.BadParameter(f"name a file that ends in {endings[0]}, not `{path}`", param_hint=option)
    folder = next(filter(os.path.exists, path.absolute().parents), None)
    if not (folder and folder.is_dir() and os.access(folder, os.W_OK)):
        raise typer.BadParameter(f"nothing can be written in `{path.parent}`", param_hint=option)
    check_output(path)


def _print_failures(run: Run) -> None:
    """Each fault once, with the games that met it."""
    complain(f"\n{quantity(run.failed, 'game')} failed.")
    for place in dict.fromkeys(str(failure.fault.location) for failure in run.failures):
        failures = [failure for failure in run.failures if str(failure.fault.location) == place]
        complain(f"\n{failures[0].fault}\n  To see it again: {run.command_for(failures[0])}")
        for each in failures:
            saved = f"saved as {each.saved_as}" if each.saved_as else "not saved"
            complain(f"  seed {each.seed}, {each.side}: {saved}")
    if unlisted := run.failed - len(run.failures):
        complain(f"\n{unlisted:,} more failed at these same lines.")
