"""Lowers `soldiers of player in region` and its shorter forms, which rules ask more than anything else."""

from collections.abc import Callable
from typing import Any

from aoe3.engine.cells import Cells, Compute, Frame
from aoe3.engine.places import Pool
from aoe3.language import types as t
from aoe3.language.checked import Term

Lower = Callable[[Term], Compute]


def select(lower: Lower, term: Term) -> Compute:
    kind_term, owner_term, pool = term.args
    figures = _all_in(lower, pool) if _is_any(owner_term) else _owned_in(lower, owner_term, pool)
    if _is_any(kind_term):
        return figures
    kind = lower(kind_term)

    def of_kind(c: Cells, v: Frame) -> Any:
        found: tuple[Any, ...] = ()
        if among := figures(c, v):
            wanted = kind(c, v)
            for figure in among:
                if figure.kind is wanted:
                    found += (figure,)
        return found

    return of_kind


def _all_in(lower: Lower, pool: Term) -> Compute:
    where = lower(pool)
    if pool.type.item is None:
        return lambda c, v: where(c, v).figures(c)
    if pool.type.item == t.FIGURE:
        return where
    return lambda c, v: sum([place.figures(c) for place in where(c, v)], ())


def _owned_in(lower: Lower, owner_term: Term, pool: Term) -> Compute:
    owner, where = lower(owner_term), lower(pool)
    if owner_term.op == "local":
        player = owner_term.detail
        if pool.op == "local" and pool.type == t.REGION:
            region = pool.detail
            return lambda c, v: c[v[region].slot + v[player].index]
        place = where([], []) if pool.op in ("constant", "hand") else None
        if isinstance(place, Pool) and not place.named:
            slot = place.slot
            return lambda c, v: c[slot + v[player].index]
        if place is not None and pool.type.item is None:
            figures_of = place.figures_of
            return lambda c, v: figures_of(c, v[player])
    if pool.type.item is None:
        return lambda c, v: where(c, v).figures_of(c, owner(c, v))

    def owned(c: Cells, v: Frame) -> Any:
        player = owner(c, v)
        if pool.type.item == t.FIGURE:
            return tuple([figure for figure in where(c, v) if figure.owner is player])
        return sum([place.figures_of(c, player) for place in where(c, v)], ())

    return owned


def _is_any(term: Term) -> bool:
    return term.op == "constant" and term.detail is None
