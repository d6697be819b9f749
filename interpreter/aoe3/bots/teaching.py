"""Teaches a new bot, which builds on the expert, to play against any rivals."""

from collections.abc import Sequence
from functools import partial

from aoe3.bots.registry import make_bot
from aoe3.bots.skills import Skills
from aoe3.bots.training.leanings import lean
from aoe3.bots.training.trainer import Progress, Run, Trainer
from aoe3.engine.game import Rules


def taught(
    rules: Rules,
    skills: Skills,
    bot: str,
    games: int,
    *,
    table: Sequence[str] = (),
    seed: int = 0,
    run: Run = map,
    progress: Progress | None = None,
) -> Skills:
    """The skills with leanings for `bot`, a name that `make_bot` then takes along with them.

    It starts where it left off, or else as the expert. `table` names a bot for each seat, and `skills` must be
    prepared for those. Without one, it plays every seat.
    """
    if table and bot not in table:
        raise ValueError(f"`{bot}` has no seat at the table")
    seats = tuple(None if name == bot else partial(make_bot, name, skills=skills) for name in table)
    trainer = Trainer(f"teach/{bot}/{seed}", games, run, progress)
    return skills.with_leanings(bot, lean(rules, skills, bot, trainer, table=seats))
