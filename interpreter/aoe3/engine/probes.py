"""Records which lines and branches of the rule files have run. Without probes, nothing is paid for them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from aoe3.engine.cells import Cells, Compute, Frame
from aoe3.language.source import Location


class Point(NamedTuple):
    """`branch` is empty for the line itself, and otherwise names one way on from it."""

    location: Location
    branch: str = ""


@dataclass(eq=False)
class Probes:
    """One `Probes` may serve many sets of rules."""

    known: set[Point] = field(default_factory=set)
    reached: set[Point] = field(default_factory=set)

    def around(self, run: Compute, location: Location, branch: str = "") -> Compute:
        point = Point(location, branch)
        self.known.add(point)

        def probed(c: Cells, v: Frame) -> Any:
            self.reached.add(point)
            return run(c, v)

        return probed

    def around_test(self, test: Compute, location: Location) -> Compute:
        holds = self.around(lambda c, v: True, location, "holds")
        fails = self.around(lambda c, v: False, location, "fails")
        return self.around(lambda c, v: holds(c, v) if test(c, v) else fails(c, v), location)
