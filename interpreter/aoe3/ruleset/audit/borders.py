"""Warns where a variant takes a border from one region's list, while the neighbour's list keeps it."""

from collections.abc import Iterator

from aoe3.common.faults import Fault
from aoe3.ruleset.audit.earlier import removals, said_before
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.reading.nodes import leaves


def kept_borders(rules: CheckedRules) -> Iterator[Fault]:
    layers, regions = rules.layers, rules.sections["regions"]
    listed = {region.id: {name.text for name in region.node.scalars("borders")} for region in regions}
    removed = removals(layers)
    for region in regions:
        path = (*region.path, "borders")
        at = removed[path].location if path in removed else region.node.keys.get("borders")
        if at is None:
            continue
        lists = (said_before(layers, path, layer + 1) for layer in range(layers.layer_of(at)))
        dropped = {name.text for old in lists if old for _, name in leaves(old)} - listed[region.id]
        for other in regions:
            if other.id in dropped and region.id in listed[other.id]:
                message = f"{region.name()} still borders on {other.name()}, as `{other.id}` still lists it"
                rest = ", ".join(name.text for name in other.node.scalars("borders") if name.text != region.id)
                hint = f"A border counts both ways. To take it out, also write `{other.id}: {{borders: [{rest}]}}`."
                yield Fault(at, message, hint, "warning")
