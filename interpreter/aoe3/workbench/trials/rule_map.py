"""Reads from the rules what there is to try, and where on the board each thing is to be had or comes into play."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property

from aoe3.bots.changes import changed_since
from aoe3.bots.weights import weights_beside
from aoe3.common.faults import RulesError
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Pile, Place, Thing, inspect
from aoe3.language import statements as s
from aoe3.language.terms import is_pile
from aoe3.ruleset.edits import bears_on_play
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import leaves
from aoe3.ruleset.ties import causes_of, guest_rules, offered_actions
from aoe3.workbench.trials.own_lines import OwnLines

# Beside tiles, what a player can set out to get or use. Other rules act whatever the players aim for.
_AIMS = ("boxes", "named_spaces", "figures", "regions", "words")
_MEETING_PLACES = ("named_spaces", "markers", "values", "boxes")
_MOST_NEIGHBOURS = 3


class RuleMap:
    """`touched` are the entries with any own line, and `changed` those where it bears on play.

    `hosts` are the boxes, actions and askers at which a touched entry sets a condition or is offered.
    """

    def __init__(self, rules: Rules, own: OwnLines) -> None:
        self.rules, self.own = rules, own
        self.inspector = inspector = inspect(rules)
        checked = inspector.source
        own_paths = {entry: self._own_paths(entry) for entry in checked.entries}
        self.touched = {entry for entry, paths in own_paths.items() if paths}
        self.changed = {entry for entry, paths in own_paths.items() if any(map(bears_on_play, paths))}
        self._by_symbol = {entry.symbol: entry for entry in checked.entries}
        self._statements: dict[Entry, list[s.Statement]] = defaultdict(list)
        self._listens_to: dict[Entry, set[Entry]] = defaultdict(set)
        for routine in checked.all_routines:
            self._statements[routine.entry] += s.walk(routine.body)
            for listener in routine.all_listeners:
                self._statements[listener.entry] += s.walk(listener.body)
                self._listens_to[listener.entry].add(routine.entry)
            if routine.happening:
                causes = causes_of(checked, routine.happening)
                for listener in routine.all_listeners:
                    self._listens_to[listener.entry] |= causes
        visits = [*guest_rules(checked), *offered_actions(checked)]
        for guest, host in visits:
            self._listens_to[guest].add(host)
        self.hosts = {host for guest, host in visits if guest in self.touched}
        self._runs = {spot: self._run_from(spot.entry) for spot in inspector.open_spots}
        table = inspector.empty_table(inspector.players)
        self._supplies = {tile: pile for pile in inspector.piles for tile in table[pile]}
        self.copies = {tile: table[pile].count(tile) for tile, pile in self._supplies.items()}
        self.piles_on: dict[Thing | None, list[Pile]] = {}
        for pile in inspector.piles:
            self.piles_on.setdefault(pile.holder, []).append(pile)
        self.has_own_actions = any(entry.section == "actions" for entry in self.changed | self.hosts)
        self.sources = cache(self._sources)
        self.offers = cache(self._offers)

    @cached_property
    def aims(self) -> list[Thing]:
        """The new and changed things that a player can get or use."""
        things = dict.fromkeys([*self.copies, *self.inspector.things(*_AIMS)])
        return [thing for thing in things if thing.entry in self.changed]

    def named_aims(self, entries: Iterable[Entry]) -> list[Thing]:
        """The tiles and figures that these rules single out."""
        named = {each for entry in entries for each in self._named_by(entry)}
        return [thing for thing in (*self.copies, *self.inspector.things("figures")) if thing.entry in named]

    def neighbours(self, tile: Thing) -> list[Thing]:
        """The unchanged tiles that use the same space, marker, value or box. The narrowest meeting comes first."""
        named = self._named_by(tile.entry)
        found = (
            other
            for section in _MEETING_PLACES
            for other in self.copies
            if other.entry not in self.changed
            and any(each.section == section for each in named & self._named_by(other.entry))
        )
        return list(dict.fromkeys(found))[:_MOST_NEIGHBOURS]

    def affected_tiles(self) -> list[Thing]:
        """Tiles that rest on a changed rule or a plugin. The bots' weights tell, as they record the rules they know."""
        with suppress(RulesError):
            keys = set(changed_since(weights_beside(self.rules).fitted_to, self.rules))
            return [tile for tile in self.copies if tile.key in keys and tile.entry not in self.changed]
        return []

    def comes_by_itself(self, thing: Thing) -> bool:
        """Whether it is a tile that the rules deal or draw, whatever the players do."""
        return thing in self.copies and not (self.sources(thing) or self.offers(thing))

    def spots_that_run(self, entries: Iterable[Entry]) -> set[Place]:
        """Where a figure can lead to one of these rules, or to something that they listen to."""
        wanted = {each for entry in entries for each in (entry, *self._listens_to[entry])}
        return {spot for spot, run in self._runs.items() if wanted & (run | {spot.box.entry})}

    def spots_that_supply(self, entries: Iterable[Entry]) -> list[set[Place]]:
        """For each resource and each pile of a player that these rules look at, the spots that add to it."""
        read = {each for entry in entries for each in self._run_from(entry)}
        piles = {pile.thing.entry for pile in self.piles_on.get(self.inspector.players[0], ())}
        stores = [
            each
            for each in self.inspector.source.entries
            if each in read and (each in piles or each.section == "resources")
        ]
        found = [{spot for spot, run in self._runs.items() if self._adds_to(run, store)} for store in stores]
        return [spots for spots in found if spots]

    @cached_property
    def quiet_spots(self) -> set[Place]:
        """Spots of the base game whose offer can be declined, so that a figure there gains nothing."""
        return {
            spot
            for spot in self._runs
            if spot.entry not in self.changed and any(each.question.mode == "may" for each in self._choices(spot.entry))
        }

    @cached_property
    def money_sinks(self) -> list[Thing]:
        """The tiles that are paid for and bring nothing in."""
        paid = {spot for spot, run in self._runs.items() if any(self._transfers(entry, "pays") for entry in run)}
        on_sale = (tile for tile in self.copies if self.offers(tile) and self.sources(tile) & paid)
        return [tile for tile in on_sale if tile.entry not in self.changed and not self._transfers(tile.entry, "gains")]

    @cached_property
    def currencies(self) -> list[Thing]:
        """The resources that are paid where those tiles are to be had."""
        run = {entry for tile in self.money_sinks for spot in self.sources(tile) for entry in self._runs[spot]}
        paid = {each.resource.id for entry in run for each in self._transfers(entry, "pays")}
        return [resource for resource in self.inspector.things("resources") if resource.id in paid]

    @cached_property
    def boundless_currencies(self) -> list[Thing]:
        """Those of which a player can have any amount, for all that is known: the designer adds no rule to cap them."""
        lost = {each.resource.id for entry in self.changed for each in self._transfers(entry, "loses")}
        return [each for each in self.currencies if each.entry not in self.changed and each.id not in lost]

    def _sources(self, thing: Thing) -> set[Place]:
        """The spots at which it is to be had."""
        if isinstance(thing, Place) and thing in self.inspector.spots:
            return {spot for spot in self._runs if thing in (spot, spot.box)}
        if thing in self._supplies:
            shared = {pile.thing.entry for pile in self._piles_for(thing) if pile.holder not in self.inspector.players}
            return {spot for spot, run in self._runs.items() if run & shared}
        return {
            spot
            for spot, run in self._runs.items()
            if any(thing.entry in self._named_by(spot.entry) or self._asks_for(entry, thing) for entry in run)
        }

    def _offers(self, tile: Thing) -> list[Pile]:
        """The shared piles from which a player can choose such a tile."""
        return [pile for pile in self._piles_for(tile) if pile.thing.id in self._chosen_from and pile.holder is None]

    @cached_property
    def _chosen_from(self) -> set[str]:
        options = (each.options for entry in list(self._statements) for each in self._choices(entry) if each.options)
        return {term.store.id for each in options for term in each.walk() if is_pile(term)}

    def _piles_for(self, tile: Thing) -> list[Pile]:
        supply = self._supplies.get(tile)
        return [pile for pile in self.inspector.piles if supply and pile.holds == supply.holds]

    def _own_paths(self, entry: Entry) -> list[tuple[str, ...]]:
        found = []
        for path, scalar in leaves(entry.node):
            at = scalar.location
            last = at.line + (scalar.text.count("\n") if scalar.is_block else 0)
            is_own = at in self.own or any(at.file.whole_line(n + 1) in self.own for n in range(at.line, last))
            if is_own and path[0] != "named_spaces":
                found.append(path)
        return found

    def _named_by(self, entry: Entry) -> set[Entry]:
        symbols = self.inspector.source.index.named_by(entry)
        return {self._by_symbol[symbol] for symbol in symbols if symbol in self._by_symbol}

    def _run_from(self, start: Entry) -> set[Entry]:
        """All that an entry names, and what the procedures, tables and values among that name in turn."""
        reached, waiting = {start}, [start]
        while waiting:
            new = self._named_by(waiting.pop()) - reached
            reached |= {entry for entry in new if entry.section not in ("boxes", "named_spaces")}
            waiting += [entry for entry in new if entry.section in ("procedures", "tables", "values")]
        return reached

    def _adds_to(self, run: set[Entry], store: Entry) -> bool:
        if store.section == "resources":
            return any(each.resource.id == store.id for entry in run for each in self._transfers(entry, "gains"))
        return store in run

    def _choices(self, entry: Entry) -> Iterator[s.Choose]:
        return (each for each in self._statements[entry] if isinstance(each, s.Choose))

    def _asks_for(self, entry: Entry, thing: Thing) -> bool:
        return any(each.options and each.options.type.item == thing.type for each in self._choices(entry))

    def _transfers(self, entry: Entry, verb: str) -> list[s.Transfer]:
        return [each for each in self._statements[entry] if isinstance(each, s.Transfer) and each.verb == verb]
