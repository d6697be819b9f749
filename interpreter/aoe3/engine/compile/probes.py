"""Records which lines and branches of the rule files have run. Without probes, nothing is paid for them."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from aoe3.common.source import Location
from aoe3.engine.runtime.cells import Cells, Compute, Frame
from aoe3.engine.runtime.things import Pile


class Point(NamedTuple):
    """`branch` is empty for the line itself, and otherwise names one way on from it."""

    location: Location
    branch: str = ""


@dataclass(eq=False)
class Probes:
    """One `Probes` may serve many sets of rules. With `only`, it watches no other lines."""

    known: set[Point] = field(default_factory=set)
    reached: set[Point] = field(default_factory=set)
    only: Container[Location] | None = None
    # The lines that dealt a player or region fewer tiles at set-up than they asked for, with their two piles.
    short_deals: dict[Location, tuple[Pile, Pile]] = field(default_factory=dict)

    def watches(self, location: Location) -> bool:
        return self.only is None or location in self.only

    def around(self, run: Compute, location: Location, branch: str = "") -> Compute:
        if not self.watches(location):
            return run
        point = Point(location, branch)
        self.known.add(point)

        def recorded(c: Cells, v: Frame) -> Any:
            self.reached.add(point)
            return run(c, v)

        return recorded

    def around_test(self, test: Compute, location: Location) -> Compute:
        if not self.watches(location):
            return test
        holds = self.around(lambda c, v: True, location, "holds")
        fails = self.around(lambda c, v: False, location, "fails")
        return self.around(lambda c, v: holds(c, v) if test(c, v) else fails(c, v), location)


def probed(probes: Probes | None, run: Compute, location: Location) -> Compute:
    return probes.around(run, location) if probes else run
