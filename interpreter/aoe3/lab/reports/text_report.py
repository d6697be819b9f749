"""A report as text with tables."""

import io
from functools import partial

from rich import box
from rich.console import Console
from rich.table import Table

from aoe3.lab.reports.report_parts import Report, Row

_PROSE_WIDTH = 110
_PLAIN_WIDTH = 160


def as_text(report: Report[Row]) -> str:
    text = io.StringIO()

    plain = partial(Console, markup=False, emoji=False, highlight=False, force_jupyter=False, force_terminal=False)
    print_report(report, plain(file=text, width=_PLAIN_WIDTH))
    return text.getvalue().rstrip("\n")


def print_report(report: Report[Row], out: Console) -> None:
    say = partial(out.print, width=min(out.width, _PROSE_WIDTH), soft_wrap=not out.is_terminal)
    say(report.title, style="bold")
    say(f"{report.setting}\n")
    for sentence in report.verdict:
        say(sentence, style="bold")
    for warning in report.warnings:
        say(f"Warning: {warning}", style="yellow")
    for table in report.tables:
        if table.only_in == "page":
            continue
        say(f"\n{table.title}", style="bold")
        if table.note:
            say(table.note, style="dim")
        gap = min(2, max(0, out.width // len(table.columns) - 11))
        shown = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, gap))
        for number, column in enumerate(table.columns):
            shown.add_column(column, justify="right" if number else "left", overflow="fold")
        for number, row in enumerate(table.rows):
            shown.add_row(*row, style="bold" if number in table.marked else None)
        out.print(shown)
