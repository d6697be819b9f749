"""Shows on standard error how far a run has come."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich import progress as rich

from aoe3.cli.console import complain, console
from aoe3.lab.runs import RunProgress

_QUIET_SECONDS = 15


@contextmanager
def progress_bar(unit: str = "games") -> Iterator[RunProgress]:
    """A bar with the time left. Where the errors go to a file, a line now and then."""
    if not sys.stderr.isatty():
        yield _ProgressLines(unit)
        return
    columns = [rich.TextColumn("{task.description}", markup=False), rich.BarColumn(), rich.MofNCompleteColumn()]
    columns += [rich.TextColumn(f"{unit},"), rich.TimeRemainingColumn(), rich.TextColumn("left")]
    with rich.Progress(*columns, console=console(errors=True), transient=True, redirect_stdout=False) as bar:
        shown = bar.add_task("", visible=False)

        def show(task: str, done: int, total: int) -> None:
            if bar.tasks[0].description != task or not done:
                bar.reset(shown, description=task, visible=True)
            bar.update(shown, completed=done, total=total)

        yield show


class _ProgressLines:
    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._task = ""
        self._began = self._told = time.monotonic()

    def __call__(self, task: str, done: int, total: int) -> None:
        now = time.monotonic()
        if task != self._task or not done:
            self._task = task
            self._began = now
        elif done and now - self._told > _QUIET_SECONDS:
            self._told = now
            left = timedelta(seconds=round((now - self._began) * (total - done) / done))
            complain(f"{task}: {done:,} of {total:,} {self._unit}, {left} left")
