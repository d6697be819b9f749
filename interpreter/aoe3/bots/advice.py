"""Reads the section `advice`, in which the rules tell bots what to look at."""

from functools import lru_cache

from aoe3.common.faults import Fault, RulesError, suggest
from aoe3.common.source import Location
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Features, Place, inspect
from aoe3.language import types as t
from aoe3.language.terms import Parameters
from aoe3.ruleset.reading.nodes import Mapping, Scalar

_AT_A_SPOT: Parameters = (("chooser", t.PLAYER), ("spot", t.SPOT))


class Advice:
    """`moments` take nothing, `outlook` takes a player, and a spot's features take the chooser and the spot."""

    def __init__(self, rules: Rules) -> None:
        self._inspector = inspect(rules)
        self.faults: list[Fault] = []
        # Each formula that fits the rules, with what it takes and its heading under `spots`, if it has one.
        self.written: list[tuple[Scalar, Parameters, str | None]] = []
        section = self._inspector.source.layers.root.mapping("advice")
        sizes = [int(size.value) for size in section.scalars("table_sizes")]
        self.table_sizes = [size for size in sizes if size in rules.player_counts] or list(rules.player_counts)
        self.moments: Features = self._features(section.mapping("moments"), ())
        self.outlook = self._features(section.mapping("outlook"), (("player", t.PLAYER),))
        self._other_spots = self._features(section.mapping("other_spots"), _AT_A_SPOT)
        spots, known = section.mapping("spots"), [spot.id for spot in self._inspector.spots]
        self._spots = {
            name: self._features(spots.mapping(name), _AT_A_SPOT, name) for name in spots.values if name in known
        }
        for name in sorted(spots.values.keys() - known):
            message = f"there is no box or named space `{name}`"
            self._report(spots.keys[name], Fault(spots.keys[name], message, suggest(name, known)))

    def for_spot(self, spot: Place) -> Features:
        return self._spots.get(spot.id, self._spots.get(spot.box.id, self._other_spots))

    def heading_of(self, spot: Place) -> str | None:
        """The key under `spots` that holds the spot's features. None stands for `other_spots`."""
        return next((name for name in (spot.id, spot.box.id) if name in self._spots), None)

    def _features(self, formulas: Mapping, parameters: Parameters, heading: str | None = None) -> Features:
        features = []
        for name in sorted(formulas.values):
            for scalar in formulas.scalars(name):
                try:
                    features.append(self._inspector.feature(name, scalar.snippet, parameters))
                    self.written.append((scalar, parameters, heading))
                except RulesError as error:
                    self._report(scalar.location, *error.faults)
        return Features(features)

    def _report(self, written_at: Location, *faults: Fault) -> None:
        """The base game's advice may name what a variant has removed. That is no fault of the variant."""
        layers = self._inspector.source.layers
        if layers.layer_of(written_at) or not layers.later:
            self.faults += faults


def check_advice(rules: Rules) -> list[Fault]:
    later = inspect(rules).source.layers.later
    has_own_advice = not later or any("advice" in document.root for document in later)
    return Advice(rules).faults if has_own_advice else []


@lru_cache(maxsize=32)
def advice_for(rules: Rules) -> Advice:
    advice = Advice(rules)
    if advice.faults:
        raise RulesError(*advice.faults)
    return advice
