"""Asks why of all that a step names, for the time since the scenario's first When."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from aoe3.engine.game import position_of
from aoe3.engine.inspect import Holding, Probes, Value
from aoe3.language import types as t
from aoe3.ruleset.entries import Entry
from aoe3.scenarios.gherkin.feature_files import ScenarioStep
from aoe3.scenarios.state.playthrough import Playthrough
from aoe3.views.why.findings import Reason
from aoe3.views.why.inquiry import why_since
from aoe3.views.why.topic import Topic, entries_in


class Claim(NamedTuple):
    """A Then, or a move that cannot be made. `actual` is empty if it is so.

    `rests_on` has the deciding rules' keys, and `turns_on` those of their finer points that decide, by key and id.
    """

    step: ScenarioStep
    actual: str
    refusal: str = ""
    reasons: Sequence[Reason] = ()
    rests_on: Sequence[str] = ()
    turns_on: Sequence[tuple[str, str]] = ()


def with_reasons(claim: Claim, play: Playthrough, slots: Mapping[str, Value]) -> Claim:
    """Each reason is about one of the step's players, one of its places, and one of the other things in it."""
    named = {entry for value in (*slots.values(), *play.looked_at) for entry in _entries(play, value)}
    tie_breaks = [entry for entry in play.inspector.source.sections["ranking"] if entry in named]
    players = {entry for entry in named if entry.type == t.PLAYER}
    places = {entry for entry in named if entry.type in (t.REGION, t.BOX, t.SPACE)}
    # In `4 VP from Navy`, the source narrows the question down as a place does.
    places |= set(_entries(play, slots.get("source")))
    groups = (players, places, named.difference(players, places, tie_breaks))
    topic = Topic(tuple(frozenset(group) for group in groups if group))
    reasons = why_since(position_of(play.game), play.first, topic, play.language)
    if refusal := play.refusal:
        # Of all the reasons, only the one about the open choice bears on it.
        rules = (key for reason in reasons[-1:] if reason.rule == refusal.site.key for key in reason.rests_on)
        return claim._replace(refusal=refusal.reason, rests_on=[refusal.site.key, *rules])
    stages = {each.id: each.key for each in (*play.inspector.opening_stages, *play.inspector.round_stages)}
    keys = [each.key for each in tie_breaks] + [key for reason in reasons for key in reason.rests_on]
    keys += [stages[reason.stage] for reason in reasons if reason.stage]
    keys += sorted(entry.key for entry in named if entry.section in ("figures", "buildings"))
    return claim._replace(reasons=reasons, rests_on=keys)


def _entries(play: Playthrough, value: Value) -> Iterator[Entry]:
    if isinstance(value, Holding):
        yield from entries_in((value.thing, value.holder))
    elif isinstance(value, set):  # the keys that a name can stand for
        yield from entries_in([play.inspector.thing(key) for key in value])
    elif isinstance(value, tuple | list):
        yield from (entry for item in value for entry in _entries(play, item))
    elif value is not play.inspector.hand:
        yield from entries_in(value)


@contextmanager
def unrecorded(probes: Probes | None) -> Iterator[None]:
    """An explanation works out formulas that play has skipped, and those must not count as covered."""
    reached = set(probes.reached) if probes else set()
    yield
    if probes:
        probes.reached &= reached
