"""Warns of a key that is valid where it stands, but does not decide what it seems to."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from aoe3.common.faults import Fault
from aoe3.language import types as t
from aoe3.language.statements import Choose, walk
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry


def ignored_keys(rules: CheckedRules) -> Iterator[Fault]:
    for part, stages in (("start", rules.start), ("round", rules.round)):
        yield from _order_of_stages(stages)
        yield from _place_in_sequence(rules, part, stages)
    yield from _boxes_left_out(rules)
    yield from _order_of_rules(rules)
    yield from _order_of_ages(rules)
    yield from _whose(rules)
    yield from _units(rules)
    for space in rules.sections["named_spaces"]:
        at = space.node.keys.get("conditions")
        if at and space.node.flag("reserved") and rules.layers.must_fit(at):
            message = f"`{space.id}` is reserved, so nobody places there and its conditions are never tested"
            yield Fault(at, message, "Test them in the effect that fills it, or take `reserved` out.", "warning")


def _order(entry: Entry) -> float:
    return entry.node.number("order") if "order" in entry.node else inf


def _at_order(entry: Entry, message: str, hint: str) -> Fault:
    return Fault(entry.node.keys["order"], message, hint, "warning")


def _anchor(stage: Entry) -> tuple[str, str]:
    return stage.node.text("before"), stage.node.text("after")


def _order_of_stages(stages: list[Entry]) -> Iterator[Fault]:
    def competes(stage: Entry, other: Entry) -> bool:
        if any(_anchor(stage)):
            return _anchor(other) == _anchor(stage) or (other.section == stage.section and "order" in other.node)
        return other.section == stage.section

    for index, stage in enumerate(stages):
        if "order" in stage.node:
            ahead = (other for other in stages[:index] if _order(other) > _order(stage) and competes(stage, other))
            if other := next(ahead, None):
                message = f"`order` does not decide when `{stage.id}` is played: it comes after `{other.id}`"
                hint = f"Place it with `before` or `after` alone, such as `before: {other.id}`, and delete `order`."
                yield _at_order(stage, message, hint)


def _place_in_sequence(rules: CheckedRules, part: str, stages: list[Entry]) -> Iterator[Fault]:
    """A stage's own `before` or `after` beats the list. That is meant only if it comes from a later layer."""
    layer_of = rules.layers.layer_of
    names = rules.layers.root.mapping("sequence").scalars(part)
    played = {stage.id: index for index, stage in enumerate(stages)}
    by_id = {stage.id: stage for stage in (*rules.start, *rules.round)}
    for index, name in enumerate(names):
        stage = by_id.get(name.text)
        key = next((key for key in ("before", "after") if stage and key in stage.node), None)
        if stage is None or key is None or layer_of(stage.node.keys[key]) > layer_of(name.location):
            continue
        listed_ahead = {other.text for other in names[:index] if other.text in played}
        played_ahead = {other.text for other in names if played.get(other.text, inf) < played.get(stage.id, inf)}
        if stage.id not in played or listed_ahead != played_ahead:
            message = f"`{stage.id}` is not played here, as its own `{key}: {stage.node.text(key)}` decides"
            hint = f"Take out its `{key}`, at {stage.node.keys[key]}, or leave it out of this list."
            yield Fault(name.location, message, hint, "warning")


def _boxes_left_out(rules: CheckedRules) -> Iterator[Fault]:
    """A box with no place is played after the others. That is not what a variant means by dropping it from the list."""
    sequence = rules.layers.root.mapping("sequence")
    listed = {name.text for part in sequence.values for name in sequence.scalars(part)}
    for document in rules.layers.later:
        if at := document.root.mapping("sequence").keys.get("round"):
            for box in rules.sections["boxes"]:
                if box.layer == 0 and box.id not in listed and not any(_anchor(box)):
                    message = f"`{box.id}` is left out of this list, but is still played, after the other boxes"
                    hint = f"To play without it, write `remove: [boxes.{box.id}]`, or close it with a condition."
                    yield Fault(at, message, hint, "warning")


def _order_of_rules(rules: CheckedRules) -> Iterator[Fault]:
    """Under `rules`, `order` is there to say who acts first. But the order of the layers comes before it."""
    for routine in rules.all_routines:
        for listeners in routine.listeners.values():
            ordered = [each.entry for each in listeners if each.entry.section == "rules" and "order" in each.entry.node]
            for first, second in pairwise(ordered):
                if _order(first) > _order(second):
                    message = f"`order` does not put `{second.id}` ahead of `{first.id}`, which an earlier file brings"
                    yield _at_order(second, message, "Name the variants in the other order, or put both in one file.")


def _order_of_ages(rules: CheckedRules) -> Iterator[Fault]:
    for first, second in pairwise(rules.sections["ages"]):
        if "order" in first.node and first.node.number("number") > second.node.number("number"):
            message = f"`order` puts `{first.id}` ahead of `{second.id}`, though its number is higher"
            yield _at_order(first, message, "Delete `order`: ages follow their `number`.")


def _whose(rules: CheckedRules) -> Iterator[Fault]:
    for routine in rules.all_routines:
        for listener in (each for each in routine.all_listeners if each.applies == "always"):
            entry = listener.entry
            node = entry.node.mapping("changes" if listener.term else "when").mapping(listener.id)
            # A box's trigger on a box is about that box alone, whatever `whose` says.
            if node.text("whose") == "own" and routine.signature.kind != "box":
                message = f"`whose: own` does nothing here: `{listener.id}` of `{entry.id}` applies in every case"
                yield Fault(node.keys["whose"], message, "Test for the case with `if`, and delete `whose`.", "warning")


def _units(rules: CheckedRules) -> Iterator[Fault]:
    for routine in rules.all_routines:
        for entry, body in ((routine.entry, routine.body), *((e.entry, e.body) for e in routine.all_listeners)):
            for line in walk(body) if "choices" in entry.node else ():
                if isinstance(line, Choose) and line.question.unit:
                    at = entry.node.mapping("choices").mapping(line.question.name).keys.get("unit")
                    if at and not (line.options and line.options.type.item == t.NUMBER):
                        message = f"`unit` does nothing here, as the options of `{line.question.name}` are no numbers"
                        yield Fault(at, message, "Delete it. To charge for the choice, write `pays`.", "warning")
