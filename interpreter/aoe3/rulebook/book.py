"""The contents of a rulebook, whatever its format. Every string in it is plain text."""

from dataclasses import dataclass, field
from typing import Literal

# `steps` are numbered, `rows` share one table, and `terms` are small print.
Layout = Literal["steps", "panels", "cards", "rows", "terms"]


@dataclass
class Rule:
    """`mark` is the letter of its source. `code` stands in for a missing text. `novelty` is "new" or "changed"."""

    name: str
    text: str
    mark: str = ""
    facts: list[str] = field(default_factory=list)
    details: list[tuple[str, str]] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    parts: list["Rule"] = field(default_factory=list)
    novelty: str = ""


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class TextTable:
    """A cell may hold several lines. Without headers, each row is a name and its description."""

    headers: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class RuleList:
    layout: Layout
    rules: list[Rule]


Block = Paragraph | Heading | TextTable | RuleList


@dataclass(frozen=True)
class Chapter:
    id: str
    title: str
    blocks: list[Block]


@dataclass(frozen=True)
class Book:
    language: str
    title: str
    subtitle: str
    preface: list[str]
    chapters: list[Chapter]
