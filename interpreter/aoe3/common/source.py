"""Where a piece of rule text stands in the file that the designer wrote."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path


@dataclass(frozen=True)
class SourceFile:
    """A file's text under the name that messages give it."""

    name: str
    text: str = field(repr=False)
    plugin: str | None = None
    path: Path | None = field(default=None, compare=False)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def whole_line(self, number: int) -> "Location":
        """All that stands on a line, without its indent."""
        text = self.line(number)
        return Location(self, number, len(text) - len(text.lstrip()) + 1, len(text.strip()))

    def at(self, offset: int, width: int = 1) -> "Location":
        """Where the character at this offset into the text stands."""
        return Location(self, self.text.count("\n", 0, offset) + 1, offset - self.text.rfind("\n", 0, offset), width)


@dataclass(frozen=True)
class Location:
    """A stretch of one line. Lines and columns count from 1."""

    file: SourceFile
    line: int = 1
    column: int = 1
    width: int = 1

    def __str__(self) -> str:
        return f"{self.file.name}:{self.line}"


@dataclass(frozen=True)
class Snippet:
    """The text of one YAML value, able to say where each of its characters came from."""

    text: str
    start: Location
    is_block: bool = False
    # For a part of a value: the whole, and how far into it this part starts.
    within: "tuple[Snippet, int] | None" = None
    # Every load asks the same of the base game's snippets.
    _parts: "dict[tuple[int, int], Snippet]" = field(default_factory=dict, init=False, repr=False, compare=False)
    _locations: dict[tuple[int, int | None], Location] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @classmethod
    def standalone(cls, text: str, name: str) -> "Snippet":
        return cls(text, Location(SourceFile(name, text), 0), is_block=True)

    def part(self, start: int, end: int) -> "Snippet":
        if (start, end) not in self._parts:
            self._parts[start, end] = Snippet(self.text[start:end], self.start, self.is_block, (self, start))
        return self._parts[start, end]

    def locate(self, start: int = 0, end: int | None = None) -> Location:
        if (start, end) not in self._locations:
            self._locations[start, end] = self._locate(start, end)
        return self._locations[start, end]

    def _locate(self, start: int, end: int | None) -> Location:
        if self.within:
            whole, offset = self.within
            return whole.locate(offset + start, offset + (len(self.text) if end is None else end))
        file = self.start.file
        start = min(start, len(self.text.rstrip()))
        line_start = self.text.rfind("\n", 0, start) + 1
        own_line = self.text[line_start:].partition("\n")[0]
        offset = start - line_start
        width = max(1, min((len(self.text) if end is None else end) - start, len(own_line) - offset))
        if self.is_block:
            line = self.start.line + 1 + self.text.count("\n", 0, start)
            found = file.line(line).find(own_line)
        else:
            line = self.start.line
            found = file.line(line).find(own_line, self.start.column - 1)
        # Escapes and folding change the text, and then only the value's start is known.
        return Location(file, line, found + offset + 1, width) if found >= 0 else self.start
