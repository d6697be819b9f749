"""Which lines and branches of the rule files a run of scenarios has reached."""

from collections.abc import Iterator
from dataclasses import dataclass

from aoe3.engine.probes import Point, Probes

_NEVER = {"holds": "never true", "fails": "never false"}


@dataclass(frozen=True)
class FileCoverage:
    """A line counts as run once all that stands on it has."""

    name: str
    lines: int
    missed_lines: list[int]
    branches: int
    missed_branches: list[Point]


def measure(probes: Probes) -> list[FileCoverage]:
    """One entry for each rule file. House rules inside scenarios and --set values are none."""
    files: dict[str, list[Point]] = {}
    for point in probes.known:
        name = point.location.file.name
        if name != "--set" and not name.lower().endswith(".feature"):
            files.setdefault(name, []).append(point)
    found = []
    for name, points in sorted(files.items()):
        missed = sorted(set(points) - probes.reached, key=lambda point: (point.location.line, point.branch))
        lines = {point.location.line for point in points if not point.branch}
        missed_lines = sorted({point.location.line for point in missed if not point.branch})
        branches = sum(bool(point.branch) for point in points)
        found.append(FileCoverage(name, len(lines), missed_lines, branches, [each for each in missed if each.branch]))
    return found


def report(files: list[FileCoverage]) -> Iterator[str]:
    width = max((len(file.name) for file in files), default=0) + 2

    def row(name: str, some: list[FileCoverage]) -> str:
        lines = _share(sum(file.lines for file in some), sum(len(file.missed_lines) for file in some))
        branches = _share(sum(file.branches for file in some), sum(len(file.missed_branches) for file in some))
        return f"{name:<{width}}{lines:>14}{branches:>15}"

    yield f"{'Rule file':<{width}}{'Lines':>14}{'Branches':>15}  Lines not run"
    for file in files:
        yield f"{row(file.name, [file])}  {', '.join(map(str, file.missed_lines))}".rstrip()
    yield row("All", files)
    untaken = [p for file in files for p in file.missed_branches if p.location.line not in file.missed_lines]
    yield from ["", "Branches not taken, on lines that ran:"] if untaken else []
    for point in untaken:
        never = _NEVER.get(point.branch, f"never `{point.branch}`")
        yield f"  {point.location}: {never}: {point.location.file.line(point.location.line).strip()}"


def _share(total: int, missed: int) -> str:
    """Rounded down, so that 100% means all."""
    return f"{total - missed}/{total} {100 * (total - missed) // total:>3}%" if total else "-"
