"""Samples: games that look the same to some viewers, and depend on nothing that those have not learnt.

Mostly it is enough to deal the unseen tiles afresh. Where a running rule, a marker or a plugin may hold a secret,
the game is retold from the stage in which that arose.
"""

import json
import warnings
from collections.abc import Iterable
from functools import cached_property, lru_cache

from aoe3.common.faults import fault
from aoe3.engine.compile.program import Program
from aoe3.engine.runtime import cells as cell
from aoe3.engine.runtime import journal
from aoe3.engine.runtime.cells import JOURNAL, Cells
from aoe3.engine.runtime.journal import Entry
from aoe3.engine.runtime.secrets import rules_hold_secret
from aoe3.engine.runtime.things import Thing
from aoe3.engine.state.knowledge import Knowledge, knowledge_of
from aoe3.engine.state.play import Playing, ask_again, start, take
from aoe3.engine.state.retelling import Retelling


def sample_of(program: Program, c: Cells, viewers: Iterable[Thing], seed: int) -> Cells:
    """Its journal holds what the viewers have seen. With no viewers, that is what every player has."""
    origin = Origin(program, c, knowledge_of(program, c, viewers), seed)
    sample = origin.table[:]
    sample[JOURNAL] = (origin.knowledge.journal, journal.SAMPLED, origin.table, origin)
    ask_again(program, sample)
    return sample


def replayable(entry: Entry) -> Entry:
    """A journal that can be played again. For a sample it begins anew, a stage or more before the sample was drawn."""
    entries = journal.entries(entry)
    drawn = max((index for index, each in enumerate(entries) if each[1] == journal.SAMPLED), default=None)
    if drawn is None:
        return entry
    retold = entries[drawn][3].retold
    for each in entries[drawn + 1 :]:
        retold = (retold, *each[1:])
    return retold


class Origin:
    """How a sample came about. `table` is its position, without a journal."""

    def __init__(self, program: Program, c: Cells, knowledge: Knowledge, seed: int) -> None:
        self.knowledge = knowledge
        self._program = program
        self._true = c
        self._seed = seed
        self.table = guess = knowledge.guess(c, seed)
        self._told = self._retell_secrets()
        if self._told:
            self.table = self._told[:]
            for slot in (cell.SEED, cell.FIXED, cell.CHOICES):
                self.table[slot] = guess[slot]
            # A shuffle in the retelling has come out differently.
            for pile in program.components.piles.values():
                if knowledge.knows(c, pile):
                    self.table[pile.slot] = c[pile.slot]
        self.table[JOURNAL] = None

    @cached_property
    def retold(self) -> Entry:
        """A journal that leads to the sample. It includes the last move, so that this can become a scenario."""
        _, knowledge = self._story
        if not knowledge.stages:
            blank = self._program.new_position(self.table[cell.SEATS], 0)
            return blank[JOURNAL], journal.ARRANGED, blank, self.table
        latest = len(knowledge.stages) - 1
        moved = latest if knowledge.stage_of_last_move is None else knowledge.stage_of_last_move
        told = self._told or self._retell(moved) or self._retell(latest)
        if told is None:
            hint = "No other secrets were found that lead to what the player has seen. Save the game itself."
            raise fault(None, "this sample cannot be saved without giving a secret away", hint)
        return told[JOURNAL], journal.ARRANGED, told, self.table

    def opening(self, stage: int) -> Cells:
        """The true position at the start of a stage, by its index."""
        return _opening(self._program, self._story[1], stage)

    @cached_property
    def _story(self) -> tuple[Cells, Knowledge]:
        """Another's sample lacks what only these viewers saw, so its replayable journal stands in."""
        if not self.knowledge.is_second_hand:
            return self._true, self.knowledge
        c = self._true[:]
        c[JOURNAL] = replayable(c[JOURNAL])
        return c, knowledge_of(self._program, c, self.knowledge.viewers)

    def _retell_secrets(self) -> Cells | None:
        """None if there is no need."""
        in_rules = rules_hold_secret(self._true) or bool(self._true[cell.OPEN] and self._program.secrecy.acting_piles)
        if not (in_rules or self._program.components.has_secret_markers or self._program.checked.plugins):
            return None
        _, knowledge = self._story
        latest = len(knowledge.stages) - 1
        arisen = [*knowledge.unsettled.values(), *self._kept_by_plugins(), *[latest] * in_rules]
        if not arisen:
            return None
        moved = latest if knowledge.stage_of_last_move is None else knowledge.stage_of_last_move
        # Failing the whole story, older secrets are left out, and their markers get no secret value.
        firsts = sorted({min(*arisen, moved), min(max(arisen), moved), latest})
        told = next(filter(None, map(self._retell, firsts)), None)
        if told is None and (in_rules or knowledge.plugin_secrets):
            message = "No other secrets were found that lead to what the player has seen. The sample's running rules"
            warnings.warn(f"{message} and plugins keep the true ones.", stacklevel=6)
        return told

    def _kept_by_plugins(self) -> list[int]:
        """The stages in which a plugin got a secret, after the last stage that began with its state empty."""
        _, knowledge = self._story
        arisen = []
        for plugin in dict.fromkeys(plugin for _, plugin in knowledge.plugin_secrets):
            asked = sorted({stage for stage, name in knowledge.plugin_secrets if name == plugin})
            later = len(knowledge.stages) - 1
            for stage in reversed(asked):
                if later > stage and _is_empty(json.loads(self.opening(later)[cell.PLUGIN_STATE].get(plugin, "{}"))):
                    break
                arisen.append(later := stage)
        return arisen

    def _retell(self, first: int) -> Cells | None:
        c, knowledge = self._story
        # A marker that is revealed on the way must also be set on the way.
        for was_set, was_revealed in reversed(knowledge.settled):
            first = min(first, was_set) if was_revealed >= first else first
        first = max(first, *(index for index, stage in enumerate(knowledge.stages) if stage.is_fresh))
        return Retelling(self._program, knowledge, first, self.opening(first), c).search(self._seed)


@lru_cache(maxsize=8)
def _opening(program: Program, knowledge: Knowledge, stage: int) -> Cells:
    """Games do not keep these, as that would slow them down, so the moves are made again."""
    entries = journal.entries(knowledge.source)
    end = [index for index, entry in enumerate(entries) if entry[1] == journal.STAGE][stage]
    if sampled := next((entry for entry in entries[end:] if entry[1] == journal.SAMPLED), None):
        origin: Origin = sampled[3]
        return origin.opening(stage)
    base = max(index for index in range(end) if entries[index][1] in (journal.BEGAN, journal.ARRANGED, journal.SAMPLED))
    began, *later = entries[base:end]
    c = began[3 if began[1] == journal.ARRANGED else 2][:]
    if began[1] == journal.BEGAN:
        c = program.new_position(c[cell.SEATS], c[cell.SEED])
    c[cell.KEEP_STAGES], c[JOURNAL] = True, None
    ask_again(program, c)
    game = Playing(program, c)
    if began[1] == journal.BEGAN and not any(entry[1] == journal.STARTED for entry in later):
        start(game)
    for entry in later:
        if entry[1] == journal.MOVE:
            take(game, entry[3])
        elif entry[1] == journal.STARTED:
            start(game, *entry[2:])
    openings: list[Cells] = [entry[4] for entry in journal.entries(game._cells[JOURNAL]) if entry[1] == journal.STAGE]
    return openings[sum(entry[1] == journal.STAGE for entry in later)]


def _is_empty(data: object) -> bool:
    if isinstance(data, dict):
        return all(map(_is_empty, data.values()))
    return data is None or data == []
