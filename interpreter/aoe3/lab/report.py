"""A report, apart from how it is shown: in the terminal, as JSON, as CSV or as a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from aoe3.engine.rules import Rules, program_of
from aoe3.engine.wording import listed
from aoe3.lab.running import Run
from aoe3.lab.statistics import Estimate

Json = dict[str, Any]


@dataclass(frozen=True)
class Point:
    label: str
    value: Estimate
    marked: bool = False


@dataclass(frozen=True)
class Intervals:
    """A dot and its interval for each label, or a bar. `line` is the value to hold them against."""

    title: str
    points: Sequence[Point]
    share: bool = False
    line: float | None = None
    bars: bool = False


@dataclass(frozen=True)
class Curve:
    """Points from left to right, with their intervals."""

    title: str
    points: Sequence[Point]
    share: bool = False
    line: float | None = None


@dataclass(frozen=True)
class Grid:
    """Numbers as shades of one colour."""

    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float]]


Chart = Intervals | Curve | Grid


@dataclass(frozen=True)
class Table:
    """The first cell of a row names it. `marked` holds the numbers of the rows that stand out."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    charts: Sequence[Chart] = ()
    marked: frozenset[int] = frozenset()
    only_in: Literal["page", "terminal", None] = None


@dataclass(frozen=True)
class Report:
    """`records` are the rows of the CSV file, and `data` is the JSON object."""

    title: str
    setting: str
    verdict: Sequence[str]
    tables: Sequence[Table]
    data: Json
    records: Sequence[Json]
    warnings: Sequence[str]


def rules_name(rules: Rules) -> str:
    settings = program_of(rules).checked.recipe.settings
    return " + ".join(["base game", *rules.plugins, *rules.variants, *settings])


def several(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def bots_name(run: Run) -> str:
    if len(set(run.bots)) == 1:
        return f"the {run.bots[0]} bot"
    return f"the bots {listed(run.bots)}"


def setting(run: Run, games: str) -> str:
    return f"{games} for {several(run.players, 'player')}, played by {bots_name(run)}, from seed {run.seed}."


def run_warnings(run: Run, games: int) -> list[str]:
    """What a reader must know before trusting any figure."""
    warnings = []
    if run.cut_short:
        warnings.append(f"Stopped early: this covers {games:,} of the {several(run.games, 'game')} asked for.")
    if run.failed:
        first = run.failures[0]
        where = f"{first.fault.location}: " if first.fault.location else ""
        warnings.append(
            f"Left out of these figures: {several(run.failed, 'failed game')}. "
            f"The first has seed {first.seed} ({where}{first.fault.message})."
        )
    if set(run.bots) == {"random"}:
        warnings.append("Random play shows that the rules run, but says little about their balance.")
    return warnings


def run_json(run: Run, games: int) -> Json:
    failures = [failure.as_json() for failure in run.failures]
    asked = {"games": games, "seed": run.seed, "bots": list(run.bots)}
    return asked | {"interrupted": run.interrupted, "failed": run.failed, "failures": failures}


def rounded(value: float | None) -> float | None:
    """Six places are more than any run can tell, and are the same on every machine."""
    return None if value is None else round(value, 6) + 0.0


def bounds(estimate: Estimate, name: str = "mean", prefix: str = "") -> Json:
    parts = {name: estimate.mean, f"{prefix}low": estimate.low, f"{prefix}high": estimate.high}
    return {key: rounded(value) for key, value in parts.items()}


def number(value: float, share: bool = False, signed: bool = False, like: float | None = None) -> str:
    """As many places as suit the size of `like`, or else of the value itself."""
    places = 1 if share or abs(value if like is None else like) >= 10 else 2
    shown = round(value * 100 if share else value, places) + 0.0
    return f"{shown:{'+' if signed and shown else ''},.{places}f}{'%' * share}"


def span(estimate: Estimate, share: bool = False, signed: bool = False, like: float | None = None) -> str:
    if estimate.low is None or estimate.high is None:
        return "too few games"
    like = estimate.mean if like is None else like
    return " to ".join(number(end, share, signed, like) for end in (estimate.low, estimate.high))


def with_span(estimate: Estimate, share: bool = False, signed: bool = False, like: float | None = None) -> list[str]:
    """Two cells: the mean and its interval."""
    return [number(estimate.mean, share, signed, like), span(estimate, share, signed, like)]
