"""`aoe3 tune`: the bots' weights, learnt from nothing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from aoe3.bots.changes import digests
from aoe3.bots.skills import skills_beside
from aoe3.bots.styles import EXPERT, STANDARD, require_sound, styles_of
from aoe3.bots.training.leanings import STYLE_GAMES, style_leanings
from aoe3.bots.training.takeover import adapted_expert
from aoe3.bots.training.trainer import Progress, Run, Trainer
from aoe3.bots.training.tuning import trained_weights
from aoe3.bots.weights import HEADING, weights_beside
from aoe3.cli.lab.progress_bar import progress_bar
from aoe3.cli.options import rule_options
from aoe3.common import limits
from aoe3.common.faults import suggest
from aoe3.common.files import read_source
from aoe3.common.outputs import WEIGHTS, check_output, write_result
from aoe3.engine.game import Rules, build_rules
from aoe3.lab.workers import local_workers
from aoe3.ruleset.selection import Selection

# How many games the shipped weights were learnt from.
_GAMES = {STANDARD: 19_200, EXPERT: 24_000}
_GAMES_TO_A_CHECKPOINT = 960


@rule_options
def tune(
    file: Annotated[Path, typer.Argument(help="Where to write the weights.", dir_okay=False, show_default=False)],
    bot: Annotated[str, typer.Option(metavar="NAME", help="standard, expert or a style.")] = STANDARD,
    games: Annotated[
        int | None, typer.Option(min=1, help="How many games to learn from.", show_default="as for the shipped weights")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same weights.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, help="Worker processes.", show_default="all cores")] = None,
    keep: Annotated[
        bool,
        typer.Option("--keep", help="Learn nothing: keep the weights in use, and mark them as fit for these rules."),
    ] = False,
    *,
    selection: Selection,
) -> None:
    """Teach a bot the whole game from nothing, as the shipped weights were made.

    A variant does not need this: the bots adapt to it by themselves.

    Each bot starts from its file in weights/, in the folder of the rules.

    Example: aoe3 tune my-rules/weights/standard.json --rules my-rules
    """
    rules = build_rules(selection.recipe())
    _check_bot(rules, bot, keep, file)
    _check_target(file)
    if keep:
        kept = weights_beside(rules) if bot == STANDARD else skills_beside(rules).network
        write_result(file, replace(kept, fitted_to=digests(rules)).text())
        print(f"{file}: weights kept as they were")
        return
    games = games or _GAMES.get(bot, STYLE_GAMES)
    with progress_bar() as show, local_workers(jobs) as workers:
        for text in _learn(rules, bot, games, seed, workers.map, partial(show, "Learning")):
            write_result(file, text)
    print(f"{file}: weights learnt from {games:,} games")


def _check_bot(rules: Rules, bot: str, keep: bool, file: Path) -> None:
    known = [STANDARD, EXPERT, *styles_of(rules)]
    if bot not in known:
        raise typer.BadParameter(f"no bot `{bot}` has weights of its own. {suggest(bot, known)}", param_hint="--bot")
    if keep and bot not in _GAMES:
        raise typer.BadParameter("a style's weights hold until its taste is changed", param_hint="--keep")
    if file.absolute().parent.name == "weights" and file.suffix == ".json" and file.stem in set(known) - {bot}:
        problem = f"{file} is for `{file.stem}`, but these weights would be those of `{bot}`"
        raise typer.BadParameter(f"{problem}. Say --bot {file.stem}, or name another file.", param_hint="FILE")
    require_sound(rules, [bot])


def _learn(rules: Rules, bot: str, games: int, seed: int, run: Run, progress: Progress) -> Iterator[str]:
    """The file's text. The expert learns for long, so it gives one now and then on the way."""
    if bot == STANDARD:
        yield trained_weights(rules, games, seed, run, progress).text()
    elif bot == EXPERT:
        from aoe3.bots.training.schooling import schooling  # SciPy is slow to import

        for done, network in schooling(rules, weights_beside(rules), games, seed, run):
            progress(done, games)
            if done % _GAMES_TO_A_CHECKPOINT == 0 or done == games:
                yield network.text()
    else:
        skills = adapted_expert(rules, skills_beside(rules), run=run, progress=progress)
        trainer = Trainer(f"style/{bot}/{seed}", games, run, progress, is_fatal=lambda fault: True)
        yield style_leanings(rules, skills, bot, trainer).text()


def _check_target(file: Path) -> None:
    """Finds out before the work, and not after it, that the file is something else or cannot be written."""
    text = read_source(file, limit=limits.SAVED_GAME_BYTES).text if file.exists() else ""
    if text.strip() and HEADING not in text:
        raise typer.BadParameter(f"{file} exists and holds no weights. Name another file.", param_hint="FILE")
    check_output(file, may_replace=WEIGHTS)
