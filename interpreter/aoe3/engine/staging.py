"""Playing a game a piece at a time, as scenarios and replays do."""

import random
from collections.abc import Sequence
from typing import TypeVar

from aoe3.engine import journal
from aoe3.engine.cells import ENDING, FRAME, JOURNAL, KEEP_STAGES, OPEN, OVER, STOP_AFTER, WORK
from aoe3.engine.game import Game, take
from aoe3.engine.machine import outermost_frame
from aoe3.engine.rules import Rules
from aoe3.engine.things import Thing

AnyGame = TypeVar("AnyGame", bound=Game)


def before_set_up(
    kind: type[AnyGame], rules: Rules, players: int | Sequence[str], seed: int, keep_stages: bool = False
) -> AnyGame:
    """A game in which no rule has acted yet. With `keep_stages`, its journal keeps each stage's start."""
    game = object.__new__(kind)
    game._prepare(rules, players, seed)
    game._cells[KEEP_STAGES] = keep_stages
    return game


def start(game: Game, stage: Thing | None = None, stop_after: Thing | None = None) -> None:
    """Play from a box or phase, or from the very beginning, dropping any choice that is open."""
    c, program = game._cells[:], game._program
    c[OPEN], c[FRAME], c[STOP_AFTER], c[ENDING], c[OVER], c[WORK] = None, None, stop_after, False, False, 0
    c[JOURNAL] = (c[JOURNAL], journal.STARTED, stage, stop_after)
    program.machine.run(c, outermost_frame(), program.stages.entries[stage] if stage else program.stages.first)
    game._cells = c


def play_randomly(game: Game, seed: int) -> None:
    """Take options at random until play halts."""
    chance = random.Random(seed).random
    while asked := game._cells[OPEN]:
        take(game, asked[2][int(chance() * len(asked[2]))])
