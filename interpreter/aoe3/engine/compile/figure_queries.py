"""Lowers `soldiers of player in region` and its shorter forms, which rules ask more than anything else."""

from collections.abc import Callable
from operator import ge
from typing import Any, TypeGuard

from aoe3.engine.runtime.cells import Cells, Compute, Frame
from aoe3.engine.runtime.places import Pool, Queue
from aoe3.language import types as t
from aoe3.language.terms import Computed, Constant, Local, Select, Term, TheHand

Lower = Callable[[Term], Compute]


def select(lower: Lower, term: Select) -> Compute:
    figures = _owned_in(lower, term.owner, term.pool) if term.owner else _all_in(lower, term.pool)
    if term.kind is None:
        return figures
    kind = lower(term.kind)
    if isinstance(term.kind, Constant) and isinstance(term.owner, Local) and _is_region_variable(term.pool):
        return _alike_in_region(kind([], []).index, term.owner.slot, term.pool.slot)

    def of_kind(c: Cells, v: Frame) -> Any:
        found: tuple[Any, ...] = ()
        if among := figures(c, v):
            wanted = kind(c, v)
            for figure in among:
                if figure.kind is wanted:
                    found += (figure,)
        return found

    return of_kind


def count_of(lower: Lower, counted: Term) -> Compute:
    match counted:
        case Select(kind=None, owner=Local(slot=player), pool=Local(slot=region, type=t.REGION)):
            return lambda c, v: len(c[v[region].slot + v[player].index])
        case Select(kind=None, owner=Local(slot=player), pool=Local(slot=place, type=t.SPOT)):
            return lambda c, v: len(v[place].figures_of(c, v[player]))
        case Computed(name="figures", subject=Local(slot=place)):
            return lambda c, v: len(v[place].figures(c))
    items = lower(counted)
    return lambda c, v: len(items(c, v))


def compare_count(lower: Lower, counted: Term, compare: Callable[[int, int], bool], number: int) -> Compute:
    """`count(…) < 3` and the like. This is the usual condition of a box."""
    match counted:
        case Select(kind=None, owner=Local(slot=player), pool=Constant() as pool):
            place = lower(pool)([], [])
            if isinstance(place, Queue) and not place.named:
                slot = place.slot

                def in_queue(c: Cells, v: Frame) -> bool:
                    count, owner = 0, v[player]
                    for figure in c[slot]:
                        if figure.owner is owner:
                            count += 1
                    return compare(count, number)

                return in_queue
        case Select(kind=None, owner=Local(slot=player), pool=Local(slot=region, type=t.REGION)):
            if compare is ge:
                return lambda c, v: len(c[v[region].slot + v[player].index]) >= number
            return lambda c, v: compare(len(c[v[region].slot + v[player].index]), number)
    items = lower(counted)
    return lambda c, v: compare(len(items(c, v)), number)


def any_of_kind(lower: Lower, term: Term) -> Compute | None:
    """`any(soldiers of player in region)`, if that is its shape."""
    match term:
        case Select(kind=Constant() as kind, owner=Local(slot=player), pool=Local(slot=region, type=t.REGION)):
            rank = lower(kind)([], []).index

            def has_one(c: Cells, v: Frame) -> bool:
                for figure in c[v[region].slot + v[player].index]:  # noqa: SIM110 - faster than any()
                    if figure.rank == rank:
                        return True
                return False

            return has_one
    return None


def _is_region_variable(term: Term) -> TypeGuard[Local]:
    return isinstance(term, Local) and term.type == t.REGION


def _alike_in_region(kind: int, player: int, region: int) -> Compute:
    def alike(c: Cells, v: Frame) -> Any:
        place, owner = v[region], v[player].index
        figure = place.possible[owner][kind]
        return figure.alone * c[place.slot + owner].count(figure)

    return alike


def _all_in(lower: Lower, pool: Term) -> Compute:
    where = lower(pool)
    if isinstance(pool, TheHand):
        hand = where([], [])
        cells = slice(hand.slot, hand.slot + len(hand.possible))
        return lambda c, v: sum(c[cells], ())
    if pool.type.item is None:
        return lambda c, v: where(c, v).figures(c)
    if pool.type.item == t.FIGURE:
        return where
    return lambda c, v: sum([place.figures(c) for place in where(c, v)], ())


def _owned_in(lower: Lower, owner_term: Term, pool: Term) -> Compute:
    owner, where = lower(owner_term), lower(pool)
    if isinstance(owner_term, Local):
        player = owner_term.slot
        if _is_region_variable(pool):
            region = pool.slot
            return lambda c, v: c[v[region].slot + v[player].index]
        place = where([], []) if isinstance(pool, Constant | TheHand) else None
        if isinstance(place, Pool) and not place.named:
            slot = place.slot
            return lambda c, v: c[slot + v[player].index]
        if isinstance(place, Queue) and not place.named:
            return _owned_in_queue(place.slot, player)
    if pool.type.item is None:
        return lambda c, v: where(c, v).figures_of(c, owner(c, v))

    def owned(c: Cells, v: Frame) -> Any:
        player = owner(c, v)
        if pool.type.item == t.FIGURE:
            return tuple([figure for figure in where(c, v) if figure.owner is player])
        return sum([place.figures_of(c, player) for place in where(c, v)], ())

    return owned


def _owned_in_queue(slot: int, player: int) -> Compute:
    def owned(c: Cells, v: Frame) -> Any:
        found: tuple[Any, ...] = ()
        for figure in c[slot]:
            if figure.owner is v[player]:
                found += (figure,)
        return found

    return owned
