"""A rulebook before it has a format. Every string in it is plain text."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass
class Rule:
    """`mark` is the letter of its source, and `code` its effects if it has no text to say them."""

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
class Table:
    """A cell may hold several lines. Without headers, a row is a name and what is said of it."""

    headers: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class RuleList:
    """`steps` are numbered, `rows` share one table, and `terms` are small print."""

    layout: Literal["steps", "panels", "cards", "rows", "terms"]
    rules: list[Rule]


Block = Paragraph | Heading | Table | RuleList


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
