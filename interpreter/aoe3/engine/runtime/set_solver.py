"""Groups tiles and jokers into the sets of a table so that they pay most. The result is exact.

Sets of one kind are settled kind by kind, since kinds compete only for jokers. What they leave over feeds
the mixed sets. There only the total matters, unless a row wants different kinds; and such a set does best
to take from the most plentiful kinds, which keeps the most later sets possible.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from aoe3.common import limits
from aoe3.engine.runtime.cells import Trouble
from aoe3.engine.runtime.picking import Pick, picking
from aoe3.engine.runtime.things import Thing, TileSet

_INDEX = attrgetter("index")


class _Take(NamedTuple):
    """One set to form. `kind` indexes the counts, and is None for a mixed set."""

    row: Thing
    jokers: int
    kind: int | None


State = tuple[tuple[int, ...], int]  # tiles left of each kind, most first; jokers left
Plans = dict[State, tuple[int, tuple[_Take, ...]]]  # the best pay on reaching each state, and how
Tiles = tuple[Thing, ...]
_Set = tuple[Thing, int, Pick, int]


def best_sets(tiles: Sequence[Thing], jokers: int, rows: tuple[Thing, ...]) -> tuple[TileSet, ...]:
    if jokers < 0:
        jokers = 0
    if len(tiles) + jokers < _smallest(rows):
        return ()
    by_kind: dict[Thing, Tiles] = {}
    for tile in sorted(tiles, key=_INDEX):
        by_kind[tile] = by_kind[tile] + (tile,) if tile in by_kind else (tile,)
    in_line: Tiles = ()
    counts: tuple[int, ...] = ()
    for heap in sorted(by_kind.values(), key=len, reverse=True):
        in_line += heap
        counts += (len(heap),)
    sets: tuple[TileSet, ...] = ()
    for row, payment, pick, used in _layout(counts, jokers, rows):
        # Twice as fast as calling the class.
        sets += (tuple.__new__(TileSet, (row, payment, pick(in_line), used)),)
    return sets


@lru_cache(maxsize=64)
def _smallest(rows: tuple[Thing, ...]) -> int:
    return min((row.numbers["size"] for row in rows), default=0)


@lru_cache(maxsize=1_000)
def _layout(counts: tuple[int, ...], jokers: int, rows: tuple[Thing, ...]) -> list[_Set]:
    """The fields of each set. In place of its tiles, it has what picks them from the heaps laid end to end."""
    heaps = [list(range(end - count, end)) for count, end in zip(counts, accumulate(counts), strict=True)]
    plan = _plan(counts, jokers, rows)
    return [(take.row, take.row.numbers["payment"], picking(_form(take, heaps)), take.jokers) for take in plan]


def _form(take: _Take, heaps: list[list[int]]) -> list[int]:
    need = take.row.numbers["size"] - take.jokers
    if take.kind is not None:
        return [heaps[take.kind].pop() for _ in range(need)]
    if take.row.numbers.get("different"):
        return [heap.pop() for heap in sorted(heaps, key=len, reverse=True)[:need]]
    return [min(filter(None, heaps), key=len).pop() for _ in range(need)]


def _plan(counts: tuple[int, ...], jokers: int, rows: tuple[Thing, ...]) -> tuple[_Take, ...]:
    for row in rows:
        if row.numbers["size"] < 1 or (row.numbers.get("alike") and row.numbers.get("different")):
            hint = "Its `size` must be at least 1, and it cannot be both `alike` and `different`."
            raise Trouble(f"`{row.id}` describes no possible set", hint, row.entry.location)
    if jokers > limits.JOKERS:
        raise Trouble(f"sets cannot be formed with more than {limits.JOKERS} jokers", "Pass fewer, with min(…).")
    paying = tuple(row for row in rows if row.numbers["payment"] > 0)
    plans = dict(_plans_by_kind(counts, jokers, paying))
    _extend(plans, lambda state: _mixed_sets(state, paying))
    return max(plans.values(), key=lambda plan: plan[0])[1]


def _plans_by_kind(counts: tuple[int, ...], jokers: int, rows: tuple[Thing, ...]) -> Plans:
    """With the sets of one kind settled. Many holdings begin with the same counts, and so share the first steps."""
    plans: Plans = {((), jokers): (0, ())}
    # Going up step by step keeps the recursion one level deep.
    for kinds, count in enumerate(counts):
        if len(_alike_plans(kinds, count, jokers, rows)) == 1:
            # No such set can be made of this kind, nor of the rarer ones that follow.
            by_kind = any(row.numbers.get("different") for row in rows)
            return {(_pooled(left, counts[kinds:], by_kind), spare): plan for (left, spare), plan in plans.items()}
        plans = _with_last_kind(counts[: kinds + 1], jokers, rows)
    return plans


@lru_cache(maxsize=48)
def _with_last_kind(counts: tuple[int, ...], jokers: int, rows: tuple[Thing, ...]) -> Plans:
    before = _with_last_kind(counts[:-1], jokers, rows) if len(counts) > 1 else {((), jokers): (0, ())}
    by_kind = any(row.numbers.get("different") for row in rows)
    plans: Plans = {}
    for (left, spare), (pay, takes) in before.items():
        for (rest, unused), (gain, more) in _alike_plans(len(counts) - 1, counts[-1], spare, rows).items():
            state = _pooled(left, rest, by_kind), unused
            if state not in plans or pay + gain > plans[state][0]:
                plans[state] = pay + gain, takes + more
    return plans


@lru_cache(maxsize=2_000)
def _pooled(left: tuple[int, ...], rest: tuple[int, ...], by_kind: bool) -> tuple[int, ...]:
    return _sorted([*left, *rest] if by_kind else [sum(left) + sum(rest)])


@lru_cache(maxsize=2_000)
def _alike_plans(kind: int, count: int, jokers: int, rows: tuple[Thing, ...]) -> Plans:
    def sets(state: State) -> Iterator[tuple[State, _Take]]:
        (left,), spare = state
        for row, used, need in _shapes(rows, spare):
            if row.numbers.get("alike") and 0 < need <= left:
                yield ((left - need,), spare - used), _Take(row, used, kind)

    plans: Plans = {((count,), jokers): (0, ())}
    _extend(plans, sets)
    return plans


@lru_cache(maxsize=2_000)
def _mixed_sets(state: State, rows: tuple[Thing, ...]) -> list[tuple[State, _Take]]:
    (counts, spare), found = state, []
    for row, used, need in _shapes(rows, spare):
        left = list(counts)
        if row.numbers.get("different") and need <= len(left):
            left[:need] = [count - 1 for count in left[:need]]
        elif need == 0 or not (row.numbers.get("alike") or row.numbers.get("different") or need > sum(left)):
            for _ in range(need):
                left = list(_sorted([*left[:-1], left[-1] - 1]))
        else:
            continue
        found.append(((_sorted(left), spare - used), _Take(row, used, None)))
    return found


def _shapes(rows: Sequence[Thing], spare: int) -> Iterator[tuple[Thing, int, int]]:
    """Each row with each number of jokers that it may use, and the tiles that it then needs."""
    for row in rows:
        size = row.numbers["size"]
        for used in range(min(row.numbers.get("jokers", 0), spare, size) + 1):
            yield row, used, size - used


def _extend(plans: Plans, sets: Callable[[State], Iterable[tuple[State, _Take]]]) -> None:
    """Add every state that forming sets can reach. Each set uses something up, so larger states go first."""
    by_size = defaultdict(list)
    for state in plans:
        by_size[sum(state[0]) + state[1]].append(state)
    for size in range(max(by_size), 0, -1):
        for state in by_size[size]:
            pay, takes = plans[state]
            for after, take in sets(state):
                total = pay + take.row.numbers["payment"]
                if after not in plans:
                    by_size[size - take.row.numbers["size"]].append(after)
                elif total <= plans[after][0]:
                    continue
                plans[after] = total, (*takes, take)


def _sorted(counts: list[int]) -> tuple[int, ...]:
    return tuple(sorted(filter(None, counts), reverse=True))
