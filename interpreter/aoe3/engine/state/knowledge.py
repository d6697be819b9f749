"""What some players have all learnt in a game. It is worked out from the journal, so play pays nothing for it."""

import copy
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from aoe3.engine.compile.program import Program
from aoe3.engine.runtime import cells as cell
from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import JOURNAL, Cells
from aoe3.engine.runtime.chance import digest
from aoe3.engine.runtime.choices import FreeAction
from aoe3.engine.runtime.journal import Entry
from aoe3.engine.runtime.things import Holding, Pile, Thing, Value
from aoe3.engine.state.beliefs import Belief, Slot, candidates, deal

Viewers = frozenset[Thing]
Beliefs = dict[Pile, Belief]


class StageStart(NamedTuple):
    """`entry` is the stage's own in the journal as it was seen. `is_fresh` if no earlier stage led to it."""

    entry: Entry
    beliefs: Beliefs
    deduced: dict[Holding, Value]
    is_fresh: bool


class Knowledge:
    """`journal` is the game's journal as the viewers saw it, and `source` the one that was read.

    It `is_second_hand` if that was the journal of a sample for other viewers.
    `unsettled` has, the stage from which a secret marker may have another value than the viewers think: by that
    marker, by its entry, or by the player who chose in secret. `settled` has (stage set, stage revealed) for markers
    that they have been shown since. `plugin_secrets` has (stage, plugin) for each time that a plugin got a secret.
    """

    def __init__(self, program: Program, viewers: Viewers) -> None:
        self.viewers = viewers
        self.journal: Entry = None
        self.source: Entry = None
        self.is_second_hand = False
        self.beliefs: Beliefs = {}
        # The last value that anybody could work out, by secret marker.
        self.deduced: dict[Holding, Value] = {}
        self.stages: tuple[StageStart, ...] = ()
        self.stage_of_last_move: int | None = None
        self.unsettled: dict[Holding | Thing, int] = {}
        self.settled: tuple[tuple[int, int], ...] = ()
        self.plugin_secrets: tuple[tuple[int, str], ...] = ()
        self._program = program
        self._offer_is_seen = False
        self._is_fresh = True

    def tiles(self, c: Cells, pile: Pile) -> tuple[Thing | None, ...]:
        """From the top, with None for each tile that has not been seen there."""
        tiles: tuple[Thing, ...] = c[pile.slot]
        if self.knows(c, pile):
            return tiles
        slots = self._belief(c, pile).slots
        return tuple(tile if isinstance(slot, Thing) else None for tile, slot in zip(tiles, slots, strict=True))

    def knows(self, c: Cells, holding: Holding) -> bool:
        """Whether it lies open to the viewers. Of a pile that does not, they may still have seen tiles."""
        return not holding.hidden or self._have_seen(holding, c[cell.SEEN])

    def guess(self, c: Cells, seed: int) -> Cells:
        """A copy in which unseen tiles and future chance are dealt afresh, and unknown markers have no secret value.

        The running rules and the journal stay as they are.
        """
        components, guess = self._program.components, c[:]
        guess[cell.SEED], guess[cell.FIXED] = digest(f"sample/{seed}"), ()
        pools: dict[object, list[tuple[Pile, Belief]]] = {}
        for holding in components.hidden:
            if not isinstance(holding, Pile):
                if not self.knows(c, holding):
                    guess[holding.slot] = self.deduced.get(holding, components.blank[holding.slot])
            elif c[holding.slot] and not self.knows(c, holding):
                belief = self._belief(c, holding)
                pools.setdefault(belief.pool, []).append((holding, belief))
        streams: set[str] = set()
        for piles in pools.values():
            first = piles[0][0]
            stream = f"{first.holds}/{first.key}" if first.holds in streams else first.holds
            streams.add(stream)
            deal(guess, piles, digest(f"{seed}/{stream}"))
        return guess

    def _belief(self, c: Cells, pile: Pile) -> Belief:
        """A position that no journal has led to, such as a stored one, is known only as far as it says itself."""
        belief = self.beliefs.get(pile)
        return belief if belief and len(belief.slots) == len(c[pile.slot]) else self._unknown(c, pile, pile.holds)

    def _unknown(self, c: Cells, pile: Pile, pool: object) -> Belief:
        tiles = c[pile.slot]
        if self.knows(c, pile) or not tiles:
            return Belief.seen(tiles)
        others = (each for each in self._program.components.hidden if isinstance(each, Pile))
        hidden = (each for each in others if each.holds == pile.holds and not self.knows(c, each))
        return Belief((frozenset(tile for each in hidden for tile in c[each.slot]),) * len(tiles), len(tiles), pool)

    # Reading the journal

    def at_stage(self, index: int) -> "Knowledge":
        """What the viewers knew as a stage began, with an empty journal."""
        earlier = Knowledge(self._program, self.viewers)
        earlier.beliefs, earlier.deduced = self.stages[index].beliefs, self.stages[index].deduced
        return earlier

    def after(self, entries: Iterable[Entry]) -> "Knowledge":
        later = copy.copy(self)
        for entry in entries:
            if reader := _READERS.get(entry[1]):
                reader(later, entry)
            else:
                later.journal = (later.journal, *entry[1:])
            later.source = entry
        return later

    def _note(self, *entry: object) -> None:
        self.journal = (self.journal, *entry)

    def _believe(self, pile: Pile, belief: Belief) -> None:
        self.beliefs = {**self.beliefs, pile: belief}

    def is_only(self, player: Thing | None) -> bool:
        return len(self.viewers) == 1 and player in self.viewers

    def _have_seen(self, holding: Holding, seen: dict[int, Viewers]) -> bool:
        others = self.viewers - {holding.holder} if holding.secret else self.viewers
        return others.issubset(seen.get(holding.slot, ()))

    def _began(self, entry: Entry) -> None:
        """The piles are still in the order of the rules, which is no secret."""
        piles = (each for each in self._program.components.hidden if isinstance(each, Pile))
        self.beliefs = {pile: Belief.seen(entry[2][pile.slot]) for pile in piles}
        self._note(journal.BEGAN, self.guess(entry[2], 0))

    def _stage(self, entry: Entry) -> None:
        self._note(*entry[1:4], None)
        self.stages += (StageStart(self.journal, self.beliefs, self.deduced, self._is_fresh),)
        self._is_fresh = False

    def _started(self, entry: Entry) -> None:
        self._note(*entry[1:])
        self._is_fresh, self.stage_of_last_move = True, None

    def _arranged(self, entry: Entry) -> None:
        """Where face-down tiles were touched, only this is left: tiles that are elsewhere come from the first stock."""
        before, after = entry[2:]
        seen_before = self.guess(before, 0)
        piles = list(self.beliefs)
        for kind in {
            pile.holds
            for pile in piles
            if before[pile.slot] != after[pile.slot] or self.knows(before, pile) != self.knows(after, pile)
        }:
            alike = [pile for pile in piles if pile.holds == kind]
            stocks = [pile for pile in alike if pile.thing.entry.node.flag("starts_full")]
            for pile in alike:
                self._believe(pile, self._unknown(after, pile, pile if pile in stocks[1:] else kind))
        self._note(journal.ARRANGED, _table_only(seen_before), _table_only(self.guess(after, 0)))

    def _sampled(self, entry: Entry) -> None:
        c, origin = entry[2], entry[3].knowledge
        if origin.viewers == self.viewers:
            vars(self).update(vars(origin))
            return
        self.is_second_hand = True
        for pile in self.beliefs:
            if self.knows(c, pile):
                self._believe(pile, Belief.seen(c[pile.slot]))

    # Tiles

    def _shuffled(self, entry: Entry) -> None:
        pile, tiles = entry[2:]
        is_own = bool(tiles) and pile.secret and self.is_only(pile.holder)
        self._believe(pile, Belief.seen(tiles) if is_own else self.beliefs[pile].shuffled())
        self._note(journal.SHUFFLED, pile, tiles if is_own else ())

    def _revealed(self, entry: Entry) -> None:
        site, pile, players, tiles, seen = entry[2:]
        is_seen = bool(tiles) and self._have_seen(pile, seen)
        if is_seen:
            self._believe(pile, Belief.seen(tiles))
        self._note(journal.REVEAL, site, pile, players, tiles if is_seen else (), seen)

    def _offered(self, entry: Entry) -> None:
        player, shown = entry[2:]
        if self.is_only(player):
            for pile, tiles in shown.items():
                belief = self.beliefs[pile]
                if tiles and not belief.is_seen:
                    self._believe(
                        pile, Belief.seen(tiles) if len(tiles) == len(belief.slots) else belief.holding(tiles)
                    )
        self._note(journal.OFFERED, player, shown if self.is_only(player) else dict.fromkeys(shown, ()))
        self._offer_is_seen = all(self.beliefs[pile].is_seen for pile in shown)

    def _moved(self, entry: Entry) -> None:
        kind, site, tiles, source, destination = entry[1:6]
        is_own = destination.secret and self.is_only(destination.holder)
        if not (source.face_down and destination.face_down) or is_own or self.beliefs[source].is_seen:
            if source.face_down:
                self._take(source, [frozenset([tile]) for tile in tiles], False)
            slots = tiles
        else:
            is_sorted = entry[0][1] == journal.SORTED
            allowed = entry[0][2] if is_sorted else None
            slots = self._take(source, [allowed] * len(tiles), kind == journal.DRAWN and not is_sorted, destination)
        if destination.face_down:
            self._believe(destination, self.beliefs[destination].plus(slots))
        if all(isinstance(slot, Thing) for slot in slots):
            self._note(kind, site, tiles, source, destination, True)
        else:
            self._note(journal.UNSEEN_TILES, site, slots, source, destination, kind == journal.DRAWN)

    def _moved_unseen(self, entry: Entry) -> None:
        """Only a sample's journal holds these."""
        _, slots, source, destination, _ = entry[2:]
        taken = self._take(source, [candidates(slot) for slot in slots], False, destination)
        self._believe(destination, self.beliefs[destination].plus(taken))
        self._note(*entry[1:])

    def _take(
        self, source: Pile, tiles: Iterable[frozenset[Thing] | None], from_top: bool, unseen_to: Pile | None = None
    ) -> tuple[Slot, ...]:
        belief, slots = self.beliefs[source], []
        pool = belief.pool
        for allowed in tiles:
            belief, slot = belief.minus(allowed, from_top)
            slots.append(slot)
        self._believe(source, belief)
        if unseen_to and any(len(candidates(slot)) > 1 for slot in slots):
            joined = self.beliefs[unseen_to].pool
            self.beliefs = {
                pile: each._replace(pool=pool) if each.pool == joined else each for pile, each in self.beliefs.items()
            }
        return tuple(slots)

    # Choices and markers

    def _move(self, entry: Entry) -> None:
        (choice, player, _), answer = entry[2:]
        self.stage_of_last_move = stage = len(self.stages) - 1
        action = answer.action if type(answer) is FreeAction else None
        if action:
            is_hidden = action.id in self._program.secrecy.hidden_actions
        else:
            is_hidden = choice.secret or (choice.face_down and not self._offer_is_seen)
        if self.is_only(player) or not is_hidden:
            self._note(*entry[1:])
            return
        self._note(journal.UNSEEN_MOVE, choice, player, action)
        if choice.secret and not action:
            if self._program.components.has_secret_markers:
                self.unsettled = {player: stage} | self.unsettled
            if choice.site.rule is None:
                self.plugin_secrets += ((stage, choice.site.location.file.plugin),)

    def _marker_set(self, entry: Entry) -> None:
        thing, holder = entry[3:5]
        if self.is_only(holder):
            self._note(*entry[1:])
        else:
            self.unsettled = {self._program.components.holding(thing, holder): len(self.stages) - 1} | self.unsettled

    def _branched(self, entry: Entry) -> None:
        self.unsettled = dict.fromkeys(entry[2], len(self.stages) - 1) | self.unsettled

    def _plugin_peeked(self, entry: Entry) -> None:
        self.plugin_secrets += ((len(self.stages) - 1, entry[2]),)

    def _marker_shown(self, entry: Entry) -> None:
        site, marker, players, _, seen = entry[2:]
        if not self._have_seen(marker, seen):
            self._note(journal.UNSEEN_MARKER, site, marker, players, None)
            return
        self._note(*entry[1:])
        self._settle(marker)

    def _deduced(self, entry: Entry) -> None:
        marker, value = entry[2:]
        self._note(*entry[1:])
        self.deduced = self.deduced | {marker: value}
        self._settle(marker)

    def _settle(self, marker: Holding) -> None:
        if marker in self.unsettled:
            self.settled += ((self.unsettled[marker], len(self.stages) - 1),)
        keys = (marker, marker.thing, marker.holder)
        self.unsettled = {key: stage for key, stage in self.unsettled.items() if key not in keys}

    def _rolled(self, entry: Entry) -> None:
        site, sides, _, holder = entry[2:]
        self._note(*(entry[1:] if self.is_only(holder) else (journal.UNSEEN_ROLL, site, sides)))

    def _told(self, entry: Entry) -> None:
        """Which of its sentences they may hear is settled when one is asked for."""
        telling, variables, c, earlier = entry[2:]
        if not (telling.sets_a_secret or (telling.is_of_a_move and self.journal[1] == journal.UNSEEN_MOVE)):
            self._note(journal.TOLD, telling, variables, c, self.viewers.union(earlier or ()))


_READERS: dict[str, Callable[[Knowledge, Entry], None]] = {
    journal.BEGAN: Knowledge._began,
    journal.STAGE: Knowledge._stage,
    journal.STARTED: Knowledge._started,
    journal.ARRANGED: Knowledge._arranged,
    journal.SAMPLED: Knowledge._sampled,
    journal.SHUFFLED: Knowledge._shuffled,
    journal.REVEAL: Knowledge._revealed,
    journal.OFFERED: Knowledge._offered,
    journal.TILES: Knowledge._moved,
    journal.DRAWN: Knowledge._moved,
    journal.UNSEEN_TILES: Knowledge._moved_unseen,
    journal.MOVE: Knowledge._move,
    journal.SECRET_MARKER: Knowledge._marker_set,
    journal.MARKER_SHOWN: Knowledge._marker_shown,
    journal.BRANCHED: Knowledge._branched,
    journal.DEDUCED: Knowledge._deduced,
    journal.PEEKED: Knowledge._plugin_peeked,
    journal.SECRET_ROLL: Knowledge._rolled,
    journal.TOLD: Knowledge._told,
}

# A game is mostly looked at again a few moves later, and then only those moves need reading.
_recent: deque[Knowledge] = deque(maxlen=8)


def knowledge_of(program: Program, c: Cells, viewers: Iterable[Thing]) -> Knowledge:
    """With no viewers, what every player knows."""
    audience = frozenset(viewers) or frozenset(c[cell.SEATS])
    earlier = {id(each.source): each for each in list(_recent) if each.viewers == audience}
    entry, unread = c[JOURNAL], []
    while entry is not None and id(entry) not in earlier:
        unread.append(entry)
        is_own_sample = entry[1] == journal.SAMPLED and entry[3].knowledge.viewers == audience
        entry = None if is_own_sample else entry[0]
    knowledge = earlier.get(id(entry)) or Knowledge(program, audience)
    if unread:
        knowledge = knowledge.after(reversed(unread))
        _recent.append(knowledge)
    return knowledge


def _table_only(c: Cells) -> Cells:
    c[cell.FRAME] = c[cell.OPEN] = c[JOURNAL] = None
    return c
