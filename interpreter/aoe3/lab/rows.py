"""The rows of each result, which are also those of its CSV file. A missing figure or interval is None."""

from dataclasses import dataclass
from typing import Literal

Fairness = Literal["too strong", "in line", "too weak", "undecided"]


@dataclass(frozen=True)
class SimulationRow:
    metric: str
    name: str
    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class ComparisonRow:
    """`low` and `high` bound the difference. A figure that is not tested has none."""

    metric: str
    name: str
    base: float | None = None
    variant: float | None = None
    difference: float | None = None
    low: float | None = None
    high: float | None = None
    significant: bool | None = None
    variant_low: float | None = None
    variant_high: float | None = None


@dataclass(frozen=True)
class SweepRow:
    """`variant` is the metric at this value. `low` and `high` bound its difference from the base."""

    value: str
    metric: str
    name: str
    base: float
    variant: float
    difference: float
    low: float | None
    high: float | None
    significant: bool
    variant_low: float | None
    variant_high: float | None


@dataclass(frozen=True)
class WorthRow:
    """`building` is the id of a tile of any `kind`. `vp` and `win_rate` are what it brings as a gift, `net` what it
    gains a buyer on the rivals, and `gap` how far that lies above its peers, in the hands of `owner_style` if any.
    """

    building: str
    name: str
    age: int | None = None
    games: int = 0
    vp: float = 0
    vp_low: float | None = None
    vp_high: float | None = None
    win_rate: float | None = None
    win_rate_low: float | None = None
    win_rate_high: float | None = None
    kind: str = "buildings"
    net: float = 0
    net_low: float | None = None
    net_high: float | None = None
    gap: float | None = None
    gap_low: float | None = None
    gap_high: float | None = None
    leeway: float | None = None
    fairness: Fairness | None = None
    games_needed: int | None = None
    price_mends: bool | None = None
    affordable: float | None = None
    owner_style: str | None = None
