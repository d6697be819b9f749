"""Secret markers, and the sign that a running rule may hold something hidden in its variables."""

from collections.abc import Sequence

from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import CALLER, DEPTH, FRAME, JOURNAL, OPEN, SEEN, Cells, Frame
from aoe3.engine.runtime.mutations import bounded, forget
from aoe3.engine.runtime.things import Holding, Site, Thing, Value

# It stands between a frame's variables and its last three items, so that no other frame needs room for it.
_HOLDS_SECRET = object()


def set_secret_marker(c: Cells, site: Site, marker: Holding, value: Value) -> None:
    """Unlike any other marker, it counts as set even if it keeps its value."""
    c[JOURNAL] = (c[JOURNAL], journal.SECRET_MARKER, site, marker.thing, marker.holder, c[marker.slot], value)
    c[marker.slot] = bounded(value) if type(value) is int else value
    forget(c, marker)


def roll_in_secret(c: Cells, since: journal.Entry, holder: Thing | None) -> None:
    """Make the rolls after a journal entry the holder's secret, and drop the changed values noted beside them."""
    entries, c[JOURNAL] = journal.entries(c[JOURNAL], since), since
    for entry in entries:
        if entry[1] == journal.ROLL:
            c[JOURNAL] = (c[JOURNAL], journal.SECRET_ROLL, *entry[2:], holder)


def reveal_marker(c: Cells, site: Site, marker: Holding, players: Sequence[Thing]) -> None:
    if marker.secret and players:
        c[SEEN] = {**c[SEEN], marker.slot: c[SEEN].get(marker.slot, frozenset()).union(players)}
        c[JOURNAL] = (c[JOURNAL], journal.MARKER_SHOWN, site, marker, tuple(players), c[marker.slot], c[SEEN])


def mark_frame(v: Frame) -> None:
    if not _is_marked(v):
        v.insert(DEPTH, _HOLDS_SECRET)


def rules_hold_secret(c: Cells) -> bool:
    """Whether one of the rules that wait for the open choice has read something hidden, or asked in secret."""
    return bool(c[OPEN]) and holds_secret(c[FRAME])


def holds_secret(frame: Frame) -> bool:
    """This rule, or one that has called it."""
    while frame and not _is_marked(frame):
        frame = frame[CALLER]
    return bool(frame)


def _is_marked(v: Frame) -> bool:
    return len(v) > -DEPTH and v[DEPTH - 1] is _HOLDS_SECRET
