"""Prints and asks. Everything passes through here, so that text from a user's file cannot steer the terminal."""

import io
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from aoe3.cli.console import console, printable

_WIDEST = 160

Cell = str | Text


def styled(text: object, style: str = "") -> Text:
    return text if isinstance(text, Text) else Text(printable(text), style)


def joined(parts: Iterable[Cell], separator: str = ", ") -> Text:
    return Text(separator).join(styled(part) for part in parts if part)


class Screen:
    def __init__(self, errors: bool = False) -> None:
        self._console = console(errors)

    @property
    def width(self) -> int:
        return min(self._console.width, _WIDEST)

    @property
    def height(self) -> int:
        return self._console.height

    @property
    def is_terminal(self) -> bool:
        return self._console.is_terminal

    @contextmanager
    def private(self) -> Iterator[None]:
        """What is printed and typed in here is wiped afterwards, and cannot be scrolled back to."""
        is_second_screen = self._console.set_alt_screen(True)
        try:
            yield
        finally:
            self._console.clear()
            if is_second_screen:
                self._console.set_alt_screen(False)

    def say(self, text: object = "", style: str = "", indent: int = 0) -> None:
        self._print(styled(text or " ", style), indent)

    def verbatim(self, text: object, style: str = "") -> None:
        """Lines that may be copied, and so are never wrapped."""
        self._console.print(styled(text, style), soft_wrap=True)

    def heading(self, text: str, note: str = "") -> None:
        self.say()
        self.say(joined([styled(text, "bold"), styled(note, "dim")], "  "))

    def table(
        self, rows: Iterable[Sequence[Cell]], headers: Sequence[str] = (), right: Sequence[int] = (), indent: int = 2
    ) -> None:
        """Columns without borders. `right` numbers those that hold figures."""
        table = Table(box=None, show_header=bool(headers), header_style="dim", pad_edge=False)
        rows = list(rows)
        for index in range(max(map(len, [headers, *rows]))):
            header = styled(headers[index] if headers else "")
            table.add_column(header, overflow="fold", justify="right" if index in right else "left")
        for row in rows:
            table.add_row(*map(styled, row))
        if rows:
            self._print(table, indent)

    def ask(self, prompt: str) -> str:
        """Raises `EOFError` once the input is closed."""
        if sys.stdin is None or sys.stdin.closed:
            raise EOFError
        if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
            sys.stdin.reconfigure(errors="replace")
        typed = input(printable(f"{prompt}> ")).strip().lstrip("\ufeff")
        if not sys.stdin.isatty():
            self.verbatim(typed)
        return typed

    def _print(self, content: Text | Table, indent: int) -> None:
        options = self._console.options.update_width(self.width)
        for segments in self._console.render_lines(Padding.indent(content, indent), options, pad=False):
            line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            line.rstrip()
            self.verbatim(line)


def print_document(text: str) -> None:
    """A whole file on standard output: always UTF-8, as it will be redirected into one."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
