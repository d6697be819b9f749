"""Text as an editor holds it, beside the tidy form that the readers take, and the way from one to the other."""

import re
from bisect import bisect_right

from aoe3.common.files import tidy
from aoe3.workbench.editing.answers import Position, Range

_LINE_END = re.compile(r"(\r\n|\r|\n)")


class TypedText:
    """Both forms have the same lines. Columns differ after a byte-order mark or a decomposed umlaut."""

    def __init__(self, text: str) -> None:
        self.text = text
        pieces = _LINE_END.split(text)
        self.lines, self._ends = pieces[::2], [*pieces[1::2], ""]
        self.tidy = tidy(text)
        self._tidy_lines = self.tidy.split("\n")

    def to_tidy(self, position: Position) -> Position:
        line, column = _within(self.lines, position)
        return Position(line, self._tidy_length(line, column))

    def to_typed(self, stretch: Range) -> Range:
        return Range(self._typed(stretch.start), self._typed(stretch.end))

    def replaced(self, stretch: Range, new: str) -> str:
        """The typed text with a stretch of the tidy one replaced. New lines end as the first line does."""
        start, end = self.to_typed(stretch)
        whole = [line + ending for line, ending in zip(self.lines, self._ends, strict=True)]
        before = "".join(whole[: start.line]) + whole[start.line][: start.column]
        after = whole[end.line][end.column :] + "".join(whole[end.line + 1 :])
        return before + new.replace("\n", self._ends[0] or "\n") + after

    def _typed(self, position: Position) -> Position:
        line, column = _within(self._tidy_lines, position)
        if self.lines[line] != self._tidy_lines[line]:
            columns = range(len(self.lines[line]) + 1)
            column = bisect_right(columns, column, key=lambda each: self._tidy_length(line, each)) - 1
        return Position(line, column)

    def _tidy_length(self, line: int, column: int) -> int:
        # Only the mark at the very start of a text falls away.
        guard = "\n" if line else ""
        return len(tidy(guard + self.lines[line][:column])) - len(guard)


def _within(lines: list[str], position: Position) -> Position:
    if position.line >= len(lines):
        return Position(len(lines) - 1, len(lines[-1]))
    line = max(position.line, 0)
    return Position(line, max(0, min(position.column, len(lines[line]))))


def spliced(text: str, at: Position, new: str) -> str:
    lines = text.split("\n")
    lines[at.line] = lines[at.line][: at.column] + new + lines[at.line][at.column :]
    return "\n".join(lines)


# Put where the cursor is, this word shows the readers and the checker the place. It is a valid id and name.
CURSOR = "xqcursorqx"
