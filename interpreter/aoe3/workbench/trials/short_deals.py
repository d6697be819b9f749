"""Warns where set-up has too few tiles to deal, since `draw` gives what there is without a word."""

from collections.abc import Iterator

from aoe3.common.faults import Fault
from aoe3.engine.inspect import Probes
from aoe3.ruleset.checked_rules import CheckedRules


def short_deals(checked: CheckedRules, probes: Probes) -> Iterator[Fault]:
    for line, (source, destination) in probes.short_deals.items():
        assert destination.holder is not None
        holder = destination.holder.entry
        newest = max(holder, *checked.sections[holder.section], key=lambda entry: entry.layer)
        at = newest.location if newest.layer and not checked.layers.layer_of(line) else line
        message = f"`{source.thing.id}` runs out at set-up, so {destination.holder} gets too few tiles"
        dealt = "" if at is line else f" They are dealt at {line}."
        yield Fault(at, message, f"Add more of them, or more `copies`.{dealt}", "warning")
