"""What the assistant answers with. All text in it is plain, never HTML or Markdown."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from aoe3.common.source import Location

# `key` is one of the schemas' keys and `id` one that a designer made up. `part` stands after a dot, and `slot` is what
# varies in a step.
Kind = Literal[
    "key", "id", "event", "keyword", "name", "part", "function", "number", "operator", "text", "comment", "slot", "tag",
    "step",
]  # fmt: skip


class Position(NamedTuple):
    """Both count from 0. A column counts code points, as Python does, and not UTF-16 units."""

    line: int
    column: int

    def shifted(self, columns: int) -> "Position":
        return Position(self.line, self.column + columns)


class Range(NamedTuple):
    """`end` is just past the last character."""

    start: Position
    end: Position

    @classmethod
    def on_line(cls, line: int, start: int, end: int) -> "Range":
        return cls(Position(line, start), Position(line, end))

    @classmethod
    def of(cls, at: Location) -> "Range":
        return cls.on_line(max(at.line - 1, 0), at.column - 1, at.column - 1 + at.width)

    def touches(self, position: Position) -> bool:
        return self.start <= position <= self.end


@dataclass(frozen=True)
class Target:
    path: Path
    range: Range


@dataclass(frozen=True)
class Finding:
    """A fault that lies in another file is marked on the first line, and `elsewhere` leads to it."""

    range: Range
    severity: Literal["fault", "warning", "note"]
    message: str
    hint: str = ""
    elsewhere: Target | None = None


@dataclass(frozen=True)
class Token:
    """It lies within one line."""

    range: Range
    kind: Kind


@dataclass(frozen=True)
class Completion:
    """`text` replaces `range`. `template`, if there is one, says more and has blanks such as `${1:player}`.

    `fits` is false for a name whose type is not the one that is due, though one of its parts may have it.
    """

    label: str
    kind: Kind
    range: Range
    text: str
    detail: str = ""
    explanation: str = ""
    template: str = ""
    fits: bool = True


@dataclass(frozen=True)
class Hover:
    range: Range
    title: str
    paragraphs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pointed:
    hover: Hover
    targets: list[Target] = field(default_factory=list)


@dataclass(frozen=True)
class Rewritten:
    """A file's whole new text, and where in it the value stands that was asked for."""

    text: str
    range: Range


def target_of(at: Location) -> list[Target]:
    """Empty for text that lies in no file, such as a setting or a plugin's rules."""
    return [Target(at.file.path.resolve(), Range.of(at))] if at.file.path and not at.file.plugin else []
