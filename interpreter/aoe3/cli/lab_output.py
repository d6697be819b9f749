"""Shows a lab report in the forms asked for, and progress and failed games on standard error."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from aoe3.cli.console import complain, console, print_json

if TYPE_CHECKING:
    from aoe3.lab.report import Report
    from aoe3.lab.running import Progress, Run

_QUIET_SECONDS = 15
_PROSE_WIDTH = 110


@dataclass(frozen=True)
class Output:
    as_json: bool
    csv: Path | None
    html: Path | None

    def __post_init__(self) -> None:
        """A wrong path should show now, and not after minutes of play."""
        if self.as_json and self._prints_csv:
            raise typer.BadParameter("--json takes the standard output, so name a file", param_hint="--csv")
        for option, path, endings in (("--csv", self.csv, (".csv",)), ("--html", self.html, (".html", ".htm"))):
            if path is None or (path is self.csv and self._prints_csv):
                continue
            # This also catches `--html --json`, and `--csv mine.yaml`, which would overwrite a variant.
            if path.suffix.lower() not in endings:
                raise typer.BadParameter(f"name a file that ends in {endings[0]}, not `{path}`", param_hint=option)
            folder = next(filter(os.path.exists, path.absolute().parents), None)
            if not (folder and folder.is_dir() and os.access(folder, os.W_OK)):
                raise typer.BadParameter(f"nothing can be written in `{path.parent}`", param_hint=option)

    @property
    def _prints_csv(self) -> bool:
        return str(self.csv) == "-"

    def show(self, report: "Report", command: str) -> None:
        """Files come first, so that a closed pipe loses none; one that cannot be written loses no results."""
        from aoe3.lab.sheet import sheet
        from aoe3.ruleset.files import write_atomically

        written = []
        try:
            if self.csv and not self._prints_csv:
                # Excel reads UTF-8 only behind this mark.
                write_atomically(self.csv, f"\ufeff{sheet(report)}")
                written.append(self.csv)
            if self.html:
                from aoe3.lab.page import page

                write_atomically(self.html, page(report, command))
                written.append(self.html)
        finally:
            if self.as_json:
                print_json(report.data)
            elif self._prints_csv:
                print(sheet(report), end="")
            else:
                _print(report)
        for path in written:
            complain(f"Wrote {path}")

    def show_nothing(self, run: "Run") -> None:
        from aoe3.lab.report import run_json

        if self.as_json:
            print_json(run_json(run, 0))


def _print(report: "Report") -> None:
    from rich import box
    from rich.table import Table

    out = console()

    def say(text: str, style: str = "") -> None:
        out.print(text, style=style, width=min(out.width, _PROSE_WIDTH), soft_wrap=not out.is_terminal)

    say(report.title, "bold")
    say(f"{report.setting}\n")
    for sentence in report.verdict:
        say(sentence, "bold")
    for warning in report.warnings:
        say(f"Warning: {warning}", "yellow")
    for table in report.tables:
        if table.only_in == "page":
            continue
        say(f"\n{table.title}", "bold")
        if table.note:
            say(table.note, "dim")
        gap = min(2, max(0, out.width // len(table.columns) - 11))
        shown = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, gap))
        for number, column in enumerate(table.columns):
            shown.add_column(column, justify="right" if number else "left", overflow="fold")
        for number, row in enumerate(table.rows):
            shown.add_row(*row, style="bold" if number in table.marked else None)
        out.print(shown)


def tell_failures(run: "Run") -> None:
    """Each fault once, with the games that met it."""
    from aoe3.lab.report import several

    if not run.failed:
        return
    complain(f"\n{several(run.failed, 'game')} failed.")
    for place in dict.fromkeys(str(failure.fault.location) for failure in run.failures):
        failures = [failure for failure in run.failures if str(failure.fault.location) == place]
        complain(f"\n{failures[0].fault}\n  To see it again: {failures[0].command}")
        for each in failures:
            complain(f"  seed {each.seed}, {each.side}: {f'saved as {each.saved}' if each.saved else 'not saved'}")
    if unlisted := run.failed - len(run.failures):
        complain(f"\n{unlisted:,} more failed at these same lines.")


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    """A bar with the time left. Where the errors go to a file, a line now and then."""
    if not sys.stderr.isatty():
        yield _ProgressLines()
        return
    from rich import progress as rich

    columns = [rich.TextColumn("{task.description}", markup=False), rich.BarColumn(), rich.MofNCompleteColumn()]
    columns += [rich.TextColumn("games,"), rich.TimeRemainingColumn(), rich.TextColumn("left")]
    with rich.Progress(*columns, console=console(errors=True), transient=True, redirect_stdout=False) as bar:
        shown = bar.add_task("", visible=False)

        def show(task: str, done: int, total: int) -> None:
            if bar.tasks[0].description != task:
                bar.reset(shown, description=task, visible=True)
            bar.update(shown, completed=done, total=total)

        yield show


class _ProgressLines:
    def __init__(self) -> None:
        self._task = ""
        self._began = self._told = time.monotonic()

    def __call__(self, task: str, done: int, total: int) -> None:
        now = time.monotonic()
        if task != self._task:
            self._task, self._began = task, now
        elif done and now - self._told > _QUIET_SECONDS:
            self._told, left = now, timedelta(seconds=round((now - self._began) * (total - done) / done))
            complain(f"{task}: {done:,} of {total:,} games, {left} left")
