"""Lowers what goes through a list: joining, filtering, mapping and adding up."""

from collections.abc import Callable
from typing import Any

from aoe3.engine.compile.figure_queries import any_of_kind
from aoe3.engine.compile.filters import SHORT_LIST, Filters, loop_depth
from aoe3.engine.runtime.cells import Cells, Compute, Frame
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.functions import charge, ranked
from aoe3.engine.runtime.places import Figure
from aoe3.language import types as t
from aoe3.language.terms import Constant, Each, Join, Loop, Ranked, Select, Stored, Term, TheHand, Where

Lower = Callable[[Term], Compute]


class Lists:
    def __init__(
        self, components: Components, lower: Lower, test: Lower, parts_of: Callable[[Term], list[Term]]
    ) -> None:
        self._components, self._lower = components, lower
        self.filters = Filters(components, lower, test, parts_of)

    def join(self, term: Join) -> Compute:
        head, *rest = map(self._lower, term.operands)
        steps = [(sign == "+", part) for sign, part in zip(term.signs, rest, strict=True)]
        of_players = term.type == t.PLAYERS

        def join(c: Cells, v: Frame) -> Any:
            items = list(head(c, v))
            for adds, part in steps:
                others = part(c, v)
                charge(c, len(items) + len(others))
                if adds:
                    items += others
                    continue
                for item in others:
                    if not of_players:
                        _take_out(items, item)
                    elif item in items:
                        items.remove(item)
            return tuple(items)

        return join

    def where(self, term: Where) -> Compute:
        return self.filters.all_that_pass(term, self._items(term))

    def each(self, term: Each) -> Compute:
        source, result, slot = self._items(term), self._lower(term.body), term.slot

        def each(c: Cells, v: Frame) -> Any:
            found = []
            for item in source(c, v):
                v[slot] = item
                found.append(result(c, v))
            return tuple(found)

        return each

    def total(self, term: Each) -> Compute:
        source, result, slot = self._items(term), self._lower(term.body), term.slot

        def total(c: Cells, v: Frame) -> Any:
            found = 0
            for item in source(c, v):
                v[slot] = item
                found += result(c, v)
            return found

        return total

    def ranked(self, term: Ranked) -> Compute:
        source, score, slot = self._items(term), self._lower(term.body), term.slot

        def standings(c: Cells, v: Frame) -> Any:
            items, scores = source(c, v), []
            for item in items:
                v[slot] = item
                scores.append(score(c, v))
            return ranked(items, scores)

        return standings

    def any_of(self, term: Term) -> Compute:
        """A value that is true if the list has an item, or a list of truths a true one. It stops at the first."""
        of_truths = term.type.item == t.TRUTH
        if isinstance(term, Each if of_truths else Where):
            return self.filters.any_passes(term, self._items(term))
        if of_truths:
            truths = self._lower(term)
            return lambda c, v: any(truths(c, v))
        match term:
            case Select(kind=None, owner=None, pool=TheHand()):
                hand = self._components.hand
                cells = slice(hand.slot, hand.slot + len(hand.possible))
                return lambda c, v: any(c[cells])
        return any_of_kind(self._lower, term) or self._lower(term)

    def charged(self, source: Term, weight: int = 1) -> Compute:
        """A list whose length counts against the work budget, unless it is sure to be short."""
        items = self._lower(source)
        if weight == 1 and is_short(source):
            return items

        def charged(c: Cells, v: Frame) -> Any:
            found = items(c, v)
            if len(found) * weight > SHORT_LIST:
                charge(c, len(found), weight)
            return found

        return charged

    def _items(self, loop: Loop) -> Compute:
        """What a loop runs over. With two more loops inside it, each item is charged as many."""
        return self.charged(loop.source, SHORT_LIST**2 if loop_depth(loop.body) > 1 else 1)


def is_short(items: Term) -> bool:
    if isinstance(items, Loop):
        return is_short(items.source)
    if isinstance(items, Constant):
        return len(items.value) <= SHORT_LIST
    return isinstance(items, Stored) and items.type == t.PLAYERS


def _take_out(items: list[Any], item: Any) -> None:
    """This very copy of a tile if it is there. A figure also counts as the one that it was before it was removed."""
    for index, each in enumerate(items):
        if each is item:
            del items[index]
            return
    if isinstance(item, Figure):
        item = next((each for each in items if each.gone is item.gone), item)
    if item in items:
        items.remove(item)
