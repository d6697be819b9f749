"""Finds the finer points, among the `details` of a claim's deciding rules, on which the claim turns."""

from collections.abc import Collection

from aoe3.engine.game import position_of
from aoe3.engine.history import LineStep, steps_to
from aoe3.scenarios.state.playthrough import Playthrough


def deciding_details(play: Playthrough, rules: Collection[str]) -> list[tuple[str, str]]:
    """Each as its rule's key and its own id. It is tested wherever its rule's effects began, or else now."""
    entries = [each for each in play.inspector.source.entries if each.key in rules and "details" in each.node]
    now, refused = position_of(play.game), play.refusal is not None
    steps = steps_to(now, after=play.first) if entries and play.first else []
    starts = [step for step in steps if isinstance(step, LineStep) and step.line.statement is step.effect[0]]
    found = []
    for entry in entries:
        positions = [step.position for step in starts if step.rule is entry]
        positions += [now] if refused or not positions else []
        for detail in entry.node.mapping("details").values:
            if any(position.turns_on(entry, detail, refused) for position in positions):
                found.append((entry.key, detail))
    return found
