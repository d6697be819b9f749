"""A report, apart from how it is shown: in the terminal, as JSON, as CSV or as a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from aoe3.common.json_data import Json
from aoe3.lab.statistics import Estimate

# A dataclass, such as those of `rows.py`.
Row = TypeVar("Row", covariant=True)


@dataclass(frozen=True)
class ChartPoint:
    label: str
    value: Estimate
    marked: bool = False


@dataclass(frozen=True)
class Intervals:
    """A dot and its interval for each label, or a bar. `line` marks the value to compare them with."""

    title: str
    points: Sequence[ChartPoint]
    share: bool = False
    line: float | None = None
    bars: bool = False


class Curve(Intervals):
    """The same, with the points from left to right and joined by a line."""


class WideCurve(Curve):
    """One that stands alone beside its table."""


@dataclass(frozen=True)
class HeatMap:
    """Numbers as shades of one colour. None leaves a cell empty."""

    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float | None]]


Chart = Intervals | HeatMap


@dataclass(frozen=True)
class ReportTable:
    """The first cell of a row names it. `marked` holds the numbers of the rows that stand out."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    charts: Sequence[Chart] = ()
    marked: frozenset[int] = frozenset()
    only_in: Literal["page", "terminal", None] = None


@dataclass(frozen=True)
class Report(Generic[Row]):
    """`setting` says what was played. `figures` go into the JSON object, and `rows` into the CSV file."""

    title: str
    setting: str
    verdict: list[str]
    warnings: list[str]
    tables: Sequence[ReportTable]
    figures: Json
    rows: Sequence[Row]

    @property
    def data(self) -> Json:
        return self.figures | {"verdict": self.verdict, "warnings": self.warnings}
