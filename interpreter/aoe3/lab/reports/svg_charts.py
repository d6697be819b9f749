"""Draws a report's charts as SVG, in which every label stays text."""

import io
import math
import re
import warnings
from collections.abc import Sequence

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, ScalarFormatter

from aoe3.lab.reports.report_parts import Chart, ChartPoint, Curve, HeatMap, Intervals, WideCurve

# The page's own colours.
_INK, _FAINT, _RULE, _SEA, _SHALLOWS, _MARK = "#26211b", "#6f665a", "#e6dfd2", "#1f5f7a", "#a9cbd6", "#b8501e"
_STYLE = {
    "text.parse_math": False,  # or a name with two `$` would be read as a formula
    "svg.fonttype": "none",
    "font.size": 9,
    "text.color": _INK,
    "xtick.color": _FAINT,
    "ytick.color": _INK,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "axes.axisbelow": True,
    "axes.unicode_minus": False,
    "grid.color": _RULE,
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
}
_NO_METADATA = dict.fromkeys(("Date", "Creator", "Format", "Type"))
_ROW = 0.26
_MOST_TICKS = 20


def draw(chart: Chart, salt: str) -> str:
    """`salt` keeps the ids of one page's charts apart, and the same from run to run."""
    with style.context(["default", _STYLE, {"svg.hashsalt": salt}]), warnings.catch_warnings():
        # The browser draws the letters, so it does no harm that matplotlib's font lacks some.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=_size(chart), layout="constrained")
        axes = figure.add_subplot()
        match chart:
            case Curve():
                _curve(axes, chart)
            case Intervals():
                _intervals(axes, chart)
            case HeatMap():
                _heat_map(axes, chart)
        text = io.StringIO()
        figure.savefig(text, format="svg", transparent=True, metadata=_NO_METADATA)
    svg = text.getvalue()
    return re.sub(r'<g id="\w+_[0-9]+"', "<g", svg[svg.index("<svg") :])


def _size(chart: Chart) -> tuple[float, float]:
    if isinstance(chart, Curve):
        return (5.2, 2.6) if isinstance(chart, WideCurve) else (2.6, 1.8)
    return 5.2, 0.45 + _ROW * len(chart.rows if isinstance(chart, HeatMap) else chart.points)


def _short(label: str, width: int = 44) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in label)
    return printable if len(printable) <= width else printable[: width - 1] + "…"


def _ends(point: ChartPoint) -> list[float]:
    return point.value.ends or [point.value.mean, point.value.mean]


def _scale(axis: Axis, share: bool, ticks: int) -> None:
    axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
    axis.grid(True)
    if share:
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{round(value * 100, 6) + 0.0:g}%"))
    else:
        axis.set_major_formatter(ScalarFormatter(useOffset=False))


def _intervals(axes: Axes, chart: Intervals) -> None:
    for row, point in enumerate(chart.points):
        colour = _MARK if point.marked else _SEA
        if chart.bars:
            axes.barh(row, point.value.mean, height=0.66, color=_SHALLOWS)
        else:
            axes.plot(point.value.mean, row, "o", color=colour, markersize=5.5)
        axes.plot(_ends(point), [row, row], color=colour, linewidth=1.6, solid_capstyle="round")
    if chart.line is not None:
        axes.axvline(chart.line, color=_FAINT, linewidth=1, linestyle=(0, (3, 2)), zorder=1)
    if chart.bars and chart.share:
        axes.set_xlim(0, 1.01)
    axes.set_yticks(range(len(chart.points)), [_short(point.label) for point in chart.points])
    axes.set_ylim(len(chart.points) - 0.5, -0.5)
    _scale(axes.xaxis, chart.share, 6)


def _curve(axes: Axes, chart: Curve) -> None:
    labels = [point.label for point in chart.points]
    across = _places(labels)
    points = sorted(zip(across, chart.points, strict=True), key=lambda pair: pair[0])
    axes.plot([x for x, _ in points], [point.value.mean for _, point in points], color=_SHALLOWS, linewidth=1.6)
    for x, point in points:
        colour = _MARK if point.marked else _SEA
        axes.plot([x, x], _ends(point), color=colour, linewidth=1.4)
        axes.plot(x, point.value.mean, "o", color=colour, markersize=4.5)
    if chart.line is not None:
        axes.axhline(chart.line, color=_FAINT, linewidth=1, linestyle=(0, (3, 2)), zorder=1)
    ticks = _spaced(points)
    axes.set_xticks(list(ticks), [_short(label, 8) for label in ticks.values()])
    axes.margins(x=0.1)
    _scale(axes.yaxis, chart.share, 4)


def _spaced(points: Sequence[tuple[int, ChartPoint]]) -> dict[int, str]:
    """The labels that have room, the marked ones first. A search plays values that lie close together."""
    room, ticks = (points[-1][0] - points[0][0]) / _MOST_TICKS, dict[int, str]()
    for x, point in sorted(points, key=lambda pair: not pair[1].marked):
        if all(abs(x - other) >= room for other in ticks):
            ticks[x] = point.label
    return ticks


def _places(labels: Sequence[str]) -> list[int]:
    """Numbers stand at their distances, and anything else side by side."""
    try:
        return [int(label) for label in labels]
    except ValueError:
        return list(range(len(labels)))


def _heat_map(axes: Axes, chart: HeatMap) -> None:
    most = max(value or 0 for row in chart.values for value in row)
    cells = [[math.nan if value is None else value for value in row] for row in chart.values]
    shades = LinearSegmentedColormap.from_list("sea", ["#f6f9f9", _SHALLOWS, _SEA])
    axes.pcolormesh(cells, cmap=shades, vmin=0, vmax=most or 1, edgecolors="white", linewidth=1.5)
    for y, row in enumerate(chart.values):
        for x, value in enumerate(row if len(row) <= 12 else ()):
            if value is not None:
                colour = "white" if value > 0.72 * most else _INK
                axes.text(x + 0.5, y + 0.54, f"{value:.1f}", ha="center", va="center", color=colour, fontsize=8)
    axes.set_xticks([x + 0.5 for x in range(len(chart.columns))], chart.columns)
    axes.set_yticks([y + 0.5 for y in range(len(chart.rows))], [_short(label, 28) for label in chart.rows])
    axes.invert_yaxis()
