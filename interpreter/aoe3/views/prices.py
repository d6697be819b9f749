"""What a tile costs: its list price, and what the player who is choosing would pay for it."""

from collections.abc import Iterable
from dataclasses import dataclass

from aoe3.common.faults import RulesError
from aoe3.engine.game import GameState, Rules, arrange, before_set_up, position_of, take
from aoe3.engine.history import AmountChanged, Event, TilesMoved, ValueChanged, history_of
from aoe3.engine.inspect import Balance, OpenChoice, Thing, inspect
from aoe3.language.terms import Computed, PluginCall, Select, Stored, TheSeats, ValueCall
from aoe3.language.written_names import names_in_code
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry
from aoe3.views.hints import hints_of
from aoe3.views.sight import Sight

# Two loans, since a price that depends on the buyer's purse cannot be found by filling it.
_LOANS = (1_000, 10_000)


@dataclass(frozen=True)
class ListPrice:
    """`amount` is None if it depends on how the game stands."""

    amount: int | None
    unit: Thing


def list_price(rules: Rules, entry: Entry) -> ListPrice | None:
    """The amount on a tile while it lies in a shared, open pile with a `unit`. None if there is no such offer."""
    inspector, hints = inspect(rules), hints_of(rules)
    tile = inspector.thing(entry.key)
    for pile in inspector.piles:
        formula = pile.thing.entry.node.mapping("display").text("amount")
        is_offer = formula and pile.holds == entry.section and not (pile.holder or pile.face_down)
        if tile and is_offer and (unit := hints.named(pile.thing, "unit")):
            if varies(inspector.source, (name.text for name in names_in_code(formula)), entry):
                return ListPrice(None, unit)
            amount = hints.work_out(pile.thing, "amount", inspector.empty_table(inspector.players), tile)
            return None if amount is None else ListPrice(amount, unit)
    return None


def varies(source: CheckedRules, names: Iterable[str], tile: Entry) -> bool:
    """Whether these names, or the values that they rest on, read the position when asked about this tile."""
    waiting, seen = set(names), set[str]()
    if waiting & {"players", *(each.id for section in ("markers", "piles") for each in source.sections[section])}:
        return True
    while waiting := (waiting - seen) & source.values.keys():
        seen.add(name := waiting.pop())
        value = source.values[name]
        changes = (each.term for each in value.all_listeners if each.applies == "always" or each.entry is tile)
        terms = [term for top in (value.formula and value.formula.term, *changes) if top for term in top.walk()]
        if any(isinstance(term, Stored | Select | Computed | TheSeats | PluginCall) for term in terms):
            return True
        waiting |= {term.name for term in terms if isinstance(term, ValueCall)}
    return False


def price_to_pay(sight: Sight, tile: Thing, resource: Thing) -> int | None:
    """Any rule may change a price, so the purchase is tried out. None if the open choice is no purchase of the tile."""
    choice = sight.position.choice if sight.shows_question else None
    try:
        if choice and tile in choice.options:
            return _try_buying(sight, choice, tile, resource)
        if choice and not choice.point.is_placement and any(answer is tile for answer, _ in choice.refused()):
            prices = {_try_buying(sight, choice, tile, resource, loan) for loan in _LOANS}
            return prices.pop() if len(prices) == 1 else None
    except RulesError:
        pass
    return None


def _try_buying(sight: Sight, choice: OpenChoice, tile: Thing, resource: Thing, loan: int = 0) -> int | None:
    rules, buyer, draft = sight.position.rules, choice.player, sight.guess.draft()
    purse = inspect(rules).holding(resource, buyer)
    assert isinstance(purse, Balance)
    draft[purse] += loan
    trial = before_set_up(GameState, rules, [seat.name() for seat in draft.seats], 0)
    arrange(trial, draft)
    take(trial, tile)
    # The trial's history starts with the purchase. It names a stage only once the next one has begun.
    events = [event for event in history_of(position_of(trial)) if event.when.stage is None]
    arrival = next((n for n, event in enumerate(events) if _hands_over(event, tile, buyer)), None)
    losses = {
        n: event
        for n, event in enumerate(events)
        if isinstance(event, AmountChanged) and (event.player, event.resource) == (buyer, resource) and event.by < 0
    }
    # The price is what is paid `for` the tile, or before it is handed over. Later losses may be the tile's effect.
    paid = sum(-loss.by for n, loss in losses.items() if loss.subject is tile or n < (arrival or 0))
    if paid or arrival is None:
        return paid or None
    # Paying nothing leaves no event, but the change that brought the price down does.
    last, after = events[arrival - 1], position_of(trial)
    is_unfinished = after.choice and after.choice.point is not choice.point and after.stage is sight.position.stage
    may_pay_later = losses or is_unfinished
    return 0 if not may_pay_later or (isinstance(last, ValueChanged) and last.new == 0) else None


def _hands_over(event: Event, tile: Thing, buyer: Thing) -> bool:
    return isinstance(event, TilesMoved) and tile in event.tiles and event.destination.holder is buyer
