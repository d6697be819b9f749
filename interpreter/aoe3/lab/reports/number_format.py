"""How a report writes its numbers, for readers and for JSON."""

from aoe3.common.json_data import Json
from aoe3.lab.statistics import Estimate

INTERVAL = "95% interval"


def rounded(value: float | None) -> float | None:
    """Six places are more than any run can tell, and are the same on every machine. Adding 0.0 turns -0.0 into 0.0."""
    return None if value is None else round(value, 6) + 0.0


def bounds(estimate: Estimate, name: str = "mean", prefix: str = "") -> Json:
    parts = {name: estimate.mean, f"{prefix}low": estimate.low, f"{prefix}high": estimate.high}
    return {key: rounded(value) for key, value in parts.items()}


def number(value: float, share: bool = False, signed: bool = False, like: float | None = None) -> str:
    """With as many places as suit the size of `like`, or else of the value itself."""
    size = abs(value if like is None else like)
    places = 1 if share or size >= 10 else 2
    shown = round(value * 100 if share else value, places) + 0.0
    sign = "+" if signed and shown else ""
    return f"{shown:{sign},.{places}f}{'%' if share else ''}"


def with_interval(
    estimate: Estimate, share: bool = False, signed: bool = False, like: float | None = None
) -> list[str]:
    """Two cells of a table: the mean and its interval."""
    like = estimate.mean if like is None else like
    interval = " to ".join(number(end, share, signed, like) for end in estimate.ends)
    return [number(estimate.mean, share, signed, like), interval or "too few games"]
