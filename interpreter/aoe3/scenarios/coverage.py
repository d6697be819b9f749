"""Which lines and branches of the rule files a run of scenarios has reached."""

from collections.abc import Iterator

from aoe3.engine.inspect import Point, Probes

_NEVER = {"holds": "never true", "fails": "never false"}


class Coverage:
    """A line counts as run only if everything on it has. House rules in scenarios and --set values are left out."""

    def __init__(self, probes: Probes) -> None:
        names = {point.location.file.name for point in probes.known}
        self._files = sorted(name for name in names if name != "--set" and not name.lower().endswith(".feature"))
        self._points = {point for point in probes.known if point.location.file.name in self._files}
        self._missed = self._points - probes.reached
        self.lines = {_line_of(point) for point in self._points if not point.branch}
        self.lines_not_run = {_line_of(point) for point in self._missed if not point.branch}

    def branches_not_taken(self) -> list[Point]:
        """On lines that ran."""
        untaken = (point for point in self._missed if _line_of(point) not in self.lines_not_run)
        return sorted(untaken, key=lambda point: (_line_of(point), point.branch))

    def report(self) -> Iterator[str]:
        width = max(map(len, self._files), default=0) + 2
        yield f"{'Rule file':<{width}}{'Lines':>14}{'Branches':>15}  Lines not run"
        for name in self._files:
            own = {point for point in self._points if point.location.file.name == name}
            numbers = ", ".join(str(number) for file, number in sorted(self.lines_not_run) if file == name)
            yield f"{name:<{width}}{self._shares(own)}  {numbers}".rstrip()
        yield f"{'All':<{width}}{self._shares(self._points)}"
        if untaken := self.branches_not_taken():
            yield "\nBranches not taken, on lines that ran:"
        for point in untaken:
            never = _NEVER.get(point.branch, f"never `{point.branch}`")
            yield f"  {point.location}: {never}: {point.location.file.line(point.location.line).strip()}"

    def _shares(self, points: set[Point]) -> str:
        lines = {_line_of(point) for point in points if not point.branch}
        branches = {point for point in points if point.branch}
        run = _share(len(lines), len(lines & self.lines_not_run))
        return f"{run:>14}{_share(len(branches), len(branches & self._missed)):>15}"


def _line_of(point: Point) -> tuple[str, int]:
    return point.location.file.name, point.location.line


def _share(total: int, missed: int) -> str:
    """Rounded down, so that 100% means all."""
    return f"{total - missed}/{total} {100 * (total - missed) // total:>3}%" if total else "-"
