"""Plays the end of a game again with its secrets made up, in such a way that some viewers would see the same.

That is the only way to get running rules that hold no true secret, as a variable may have been worked out from
one in any way. All that is tried follows from what the viewers saw and from a seed, and so does the result.
"""

import random
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import count, islice
from typing import NamedTuple

from aoe3.common.faults import RulesError
from aoe3.engine.compile.program import Program
from aoe3.engine.runtime import cells as cell
from aoe3.engine.runtime import chance, journal
from aoe3.engine.runtime.cells import JOURNAL, OPEN, Cells
from aoe3.engine.runtime.choices import Answer, Choice, FreeAction
from aoe3.engine.runtime.journal import Entry
from aoe3.engine.runtime.things import Pile, Thing
from aoe3.engine.state.beliefs import Slot, candidates
from aoe3.engine.state.knowledge import Knowledge
from aoe3.engine.state.open_choice import OpenChoice
from aoe3.engine.state.play import Playing, put_in_play, start, take

# The search gives up after so many moves. A limit in seconds would not end it alike on every machine.
_BUDGET = 20_000
_COST_OF_A_DEAL = 8
_SHARE_OF_NEW_DEALS = 0.2
# So many tries for each answer of a stage, before the stages before it and the deal are put in doubt too.
_PATIENCE = 6
_SEEDS_FOR_A_TURN_ORDER = 50_000

Piles = dict[Pile, list[Thing]]


class _Halt(NamedTuple):
    """A position of an attempt, up to which `agreed` entries are as the viewers saw them."""

    cells: Cells
    knowledge: Knowledge
    agreed: int


class _Attempt(NamedTuple):
    """`answers` and `arranged` go by the index of the entry. `agreed` is where the first difference lies."""

    halts: list[_Halt]
    answers: dict[int, Answer]
    arranged: dict[int, Piles]
    agreed: int = 0


class Retelling:
    """From the stage with the index `first`, whose first position was `opening`, up to the position `now`."""

    def __init__(self, program: Program, knowledge: Knowledge, first: int, opening: Cells, now: Cells) -> None:
        self._program = program
        self._knowledge = knowledge
        self._at_first = knowledge.at_stage(first)
        self._seen = _without_words(knowledge.journal, knowledge.stages[first].entry[0])
        self._opening = opening
        self._now = now
        self._spent = 0

    def search(self, seed: int) -> Cells | None:
        """The position at the end. Its journal starts with the made-up opening, and can be played again.

        It changes one guess at a time, and keeps the change unless the attempt then differs earlier.
        """
        luck = random.Random(seed)
        best, in_vain = self._deal({}, luck), 0
        confirmed: set[int] = set()
        while best.agreed <= len(self._seen) and self._spent < _BUDGET:
            fork = self._doubt(best, confirmed, in_vain, luck)
            if fork is None:
                attempt = self._deal(best.answers, luck)
            else:
                halts = best.halts[: fork + 1]
                answers = best.answers | {halts[-1].agreed: self._other_answer(halts[-1], best.agreed, luck)}
                attempt = self._play_on(_Attempt(halts, answers, best.arranged), luck)
                if attempt.agreed < best.agreed:
                    confirmed.add(fork)
            in_vain = 0 if attempt.agreed > best.agreed else in_vain + 1
            if attempt.agreed >= best.agreed:
                best = attempt
        return best.halts[-1].cells if best.agreed > len(self._seen) else None

    def _doubt(self, attempt: _Attempt, confirmed: set[int], in_vain: int, luck: random.Random) -> int | None:
        """The halt whose answer to change next, or None for a new deal.

        The latest stage's answers come first, but for those that are `confirmed`, as changing them has done harm.
        """
        halts = attempt.halts
        forks = [index for index, halt in enumerate(halts) if self._kind_at(halt.agreed) == journal.UNSEEN_MOVE]
        stage = halts[forks[-1]].knowledge.stages[-1] if forks else None
        latest = [fork for fork in forks if halts[fork].knowledge.stages[-1] is stage and fork not in confirmed]
        if latest and (in_vain < _PATIENCE * len(latest) or luck.random() < 0.5):
            return luck.choice(latest)
        return luck.choice(forks) if forks and luck.random() > _SHARE_OF_NEW_DEALS else None

    def _kind_at(self, index: int) -> str | None:
        return self._seen[index][1] if index < len(self._seen) else None

    # Making up the opening

    def _deal(self, answers: dict[int, Answer], luck: random.Random) -> _Attempt:
        self._spent += _COST_OF_A_DEAL
        c = self._at_first.guess(self._opening, 0)
        piles, draws, arranged = self._deal_backwards(luck)
        for pile, tiles in piles.items():
            if not self._at_first.beliefs[pile].is_seen:
                c[pile.slot] = tuple(tiles)
        rolls = [(None, _result(entry, luck)) for entry in self._seen if entry[1] in _ROLLS]
        c[cell.FIXED], c[cell.SEED] = (*draws, *rolls), self._seed(c, luck)
        c[cell.FRAME] = c[OPEN] = c[JOURNAL] = None
        c[cell.KEEP_STAGES] = self._now[cell.KEEP_STAGES]
        game = Playing(self._program, self._program.new_position(c[cell.SEATS], 0))
        attempt = _Attempt([], dict(answers), arranged)
        try:
            put_in_play(game, c)
            arrangement = game._cells[JOURNAL]
            start(game, self._seen[0][2], c[cell.STOP_AFTER])
        except RulesError:
            return attempt
        entries = journal.entries(game._cells[JOURNAL], arrangement)[1:]
        agreed, halt = self._compare(_Halt(c, self._at_first, 0), game._cells, entries)
        return self._play_on(attempt._replace(halts=[halt]), luck) if halt else attempt._replace(agreed=agreed)

    def _deal_backwards(self, luck: random.Random) -> tuple[Piles, list[tuple[int, Thing]], dict[int, Piles]]:
        """Deal the last position, and take back each move of a tile. Gives the first piles, and all draws."""
        guess = self._knowledge.guess(self._now, luck.getrandbits(32))
        piles = {pile: list(guess[pile.slot]) for pile in self._knowledge.beliefs}
        seen_coming = Counter((entry[5], tile) for entry in self._seen if entry[1] in _TILES for tile in entry[3])
        draws: list[tuple[int, Thing]] = []
        arranged: dict[int, Piles] = {}
        for index, entry in reversed(list(enumerate(self._seen))):
            if entry[1] == journal.ARRANGED:
                before, after = entry[2:]
                arranged[index] = {pile: tiles[:] for pile, tiles in piles.items()}
                if any(before[pile.slot] != after[pile.slot] for pile in piles):
                    piles = {pile: list(before[pile.slot]) for pile in piles}
            elif entry[1] in _TILES or entry[1] == journal.UNSEEN_TILES:
                slots, source, destination = entry[3:6]
                is_draw = entry[6] if entry[1] == journal.UNSEEN_TILES else entry[1] == journal.DRAWN
                for slot in reversed(slots):
                    tile = _take_back(piles, destination, slot, seen_coming) if destination in piles else slot
                    seen_coming[destination, tile] -= entry[1] in _TILES
                    if source in piles:
                        # A rule that moves a tile without drawing it has mostly read it from the top.
                        depth = 0 if is_draw or luck.random() < 0.5 else luck.choice([len(piles[source]), 0, 1])
                        piles[source].insert(depth, tile)
                    if is_draw:
                        draws.append((source.slot, tile))
        return piles, draws[::-1], arranged

    def _seed(self, c: Cells, luck: random.Random) -> int:
        """One that also shuffles the turn order as it came out, which no scenario can fix."""
        seeds = count(luck.getrandbits(60))
        mixed = next((entry for entry in self._seen if entry[1] == journal.MIXED), None)
        if mixed is None or c[cell.UNSHUFFLED]:
            return next(seeds)
        used, players, order = mixed[2:]
        trial = c[:]
        for seed in islice(seeds, _SEEDS_FOR_A_TURN_ORDER):
            trial[cell.SEED], trial[cell.CHANCE] = seed, {"shuffled": used}
            self._spent += seed % 5 == 0
            if chance.shuffled(trial, players) == order:
                break
        return seed

    # Playing

    def _play_on(self, attempt: _Attempt, luck: random.Random) -> _Attempt:
        """From its last halt, until something differs. At the end, the open choice counts as one entry more."""
        halt: _Halt | None = attempt.halts[-1]
        agreed = 0
        while halt:
            self._spent += 1
            game, agreed = Playing(self._program, halt.cells), halt.agreed
            try:
                if agreed == len(self._seen):
                    return attempt._replace(agreed=agreed + (self._asked(halt.cells) == self._asked(self._now)))
                if not self._step(game, attempt, agreed, luck):
                    break
            except RulesError:
                break
            agreed, halt = self._compare(halt, game._cells, journal.entries(game._cells[JOURNAL], halt.cells[JOURNAL]))
            if halt:
                attempt.halts.append(halt)
        return attempt._replace(agreed=agreed)

    def _step(self, game: Playing, attempt: _Attempt, index: int, luck: random.Random) -> bool:
        """Do what the entry at this index tells of. False if that is not possible here."""
        entry = self._seen[index]
        if entry[1] == journal.ARRANGED:
            put_in_play(game, _arranged(game._cells, entry[3], attempt.arranged[index]))
            return True
        if entry[1] not in (journal.MOVE, journal.UNSEEN_MOVE):
            return False
        answers = self._answers(game._cells, entry)
        if entry[1] == journal.MOVE:
            answers = [answer for answer in answers if answer == entry[3]]
        if answers:
            if index not in attempt.answers or attempt.answers[index] not in answers:
                attempt.answers[index] = luck.choice(answers)
            take(game, attempt.answers[index])
        return bool(answers)

    def _answers(self, c: Cells, move: Entry) -> list[Answer]:
        if not c[OPEN]:
            return []
        choice = OpenChoice(self._program, c)
        action = move[4] if move[1] == journal.UNSEEN_MOVE else type(move[3]) is FreeAction and move[3].action
        return [each for each in choice.free_actions() if each.action is action] if action else list(choice.options)

    def _other_answer(self, halt: _Halt, difference: int, luck: random.Random) -> Answer:
        """An answer often comes to light just as it was given, so one that the difference names is preferred.

        Only a line about the chooser counts, as a sum would else be put down to one answer alone.
        """
        answers = self._answers(halt.cells, self._seen[halt.agreed]) or [None]
        shown = [part for entry in self._seen[difference : difference + 1] for part in entry[2:]]
        if halt.cells[OPEN] and halt.cells[OPEN][1] not in [getattr(part, "holder", part) for part in shown]:
            return luck.choice(answers)
        shown += [item for part in shown if type(part) is tuple for item in part]
        shown += [-part for part in shown if type(part) is int]
        named = [answer for answer in answers if answer in shown]
        return luck.choice(named if named and luck.random() < 0.8 else answers)

    def _compare(self, halt: _Halt, c: Cells, entries: list[Entry]) -> tuple[int, _Halt | None]:
        """How many entries agree by now, and the next halt if all of the new ones do."""
        knowledge, agreed = halt.knowledge.after(entries), halt.agreed
        for entry in _without_words(knowledge.journal, halt.knowledge.journal):
            if agreed == len(self._seen) or self._gist(entry) != self._gist(self._seen[agreed]):
                return agreed, None
            agreed += 1
        return agreed, _Halt(c, knowledge, agreed)

    def _gist(self, entry: Entry) -> object:
        match entry[1]:
            case journal.MOVE:
                return entry[1], self._question(*entry[2]), entry[3]
            case journal.UNSEEN_MOVE:
                return entry[1], entry[2].key, *entry[3:]
            case journal.TILES | journal.DRAWN:
                return entry[1:], [tile.own_key for tile in entry[3]]
            case journal.ARRANGED:
                return entry[1]
        return entry[1:]

    def _question(self, choice: Choice, player: Thing, options: Sequence[Answer]) -> Hashable:
        return choice.key, player, frozenset(options) if self._knowledge.is_only(player) else None

    def _asked(self, c: Cells) -> object:
        if not c[OPEN]:
            return c[cell.OVER]
        is_own = self._knowledge.is_only(c[OPEN][1])
        return self._question(*c[OPEN]), OpenChoice(self._program, c).prompt() if is_own else None


_TILES = (journal.TILES, journal.DRAWN)
_ROLLS = (journal.ROLL, journal.SECRET_ROLL, journal.UNSEEN_ROLL)


def _without_words(last: Entry, after: Entry) -> list[Entry]:
    """A sample is the same whatever the rules have the log say."""
    return [entry for entry in journal.entries(last, after) if entry[1] != journal.TOLD]


def _result(roll: Entry, luck: random.Random) -> int:
    return luck.randint(1, roll[3]) if roll[1] == journal.UNSEEN_ROLL else int(roll[4])


def _take_back(piles: Piles, pile: Pile, slot: Slot, seen_coming: Counter[tuple[Pile, Thing]]) -> Thing:
    """The lowest tile that fits, if possible not one that was seen to come into the pile earlier."""
    tiles = piles[pile]
    fitting = [index for index, tile in enumerate(tiles) if tile in candidates(slot)] or [len(tiles) - 1]
    spare = [index for index in fitting if tiles.count(tiles[index]) > seen_coming[pile, tiles[index]]]
    tile = tiles.pop((spare or fitting)[-1])
    if not isinstance(slot, Thing) or slot is tile:
        return tile
    # The very copy that was seen here has been dealt elsewhere, so the two change places.
    for others in piles.values():
        others[:] = [tile if each is slot and tile == slot else each for each in others]
    return slot


def _arranged(c: Cells, table: Cells, piles: Piles) -> Cells:
    """A position with another's table, and these face-down piles."""
    arranged = [*c[: cell.FIRST_FREE], *table[cell.FIRST_FREE :]]
    for slot in (cell.TURN_ORDER, cell.SEEN, cell.PLUGIN_STATE):
        arranged[slot] = table[slot]
    for pile, tiles in piles.items():
        arranged[pile.slot] = tuple(tiles)
    return arranged
