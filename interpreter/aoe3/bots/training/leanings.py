"""Teaches the expert leanings: towards what pays under some rules, or towards what a taste rewards."""

from collections.abc import Callable, Set
from dataclasses import replace
from functools import partial

from aoe3.bots.skills import Skills
from aoe3.bots.styles import EXPERT, lies_in_taste, styles_of, under_taste
from aoe3.bots.training.adapting import is_an_option
from aoe3.bots.training.drills import Drill, Seat, run_drill
from aoe3.bots.training.learning import MOMENT_CAUTION, Lesson
from aoe3.bots.training.practice import concerns
from aoe3.bots.training.trainer import Progress, Run, Trainer, lessons
from aoe3.bots.training.tuning import RETUNING_GAMES
from aoe3.bots.weights import Weights, folder_of, weights_file, weights_in
from aoe3.engine.game import Rules

STYLE_GAMES = 128
_LESSON_GAMES = 32
# The learning rates of the first lesson and of the last.
_TASTE_RATES = 2.5, 0.7
_RETUNING_RATES = 0.3, 0.06
# The most that one lesson can move a leaning.
_STRIDE = 4
_FORESIGHT = 0.93
_DARING = 0.45
# The network knows when an option is good. Much less evidence for a feature than this could only blur that.
_OPTION_CAUTION, _FEATURE_CAUTION = 5, 800
_TOO_FAINT_TO_KEEP = 0.1


def retuned_expert(
    rules: Rules, skills: Skills, seed: int, *, run: Run = map, progress: Progress | None = None
) -> Skills:
    """After all of an adapted expert's leanings have gone on learning under these rules."""
    trainer, start = Trainer(f"retune expert/{seed}", RETUNING_GAMES, run, progress), expert_alone(skills)
    leanings = trainer.cached(rules, start.digest, lambda: lean(rules, start, EXPERT, trainer, _RETUNING_RATES))
    return skills.with_leanings(EXPERT, leanings)


def with_style(rules: Rules, skills: Skills, style: str, *, run: Run = map, progress: Progress | None = None) -> Skills:
    """With the leanings for the style's present taste: those that it has, those of a file, or else new ones."""
    taste = _fitted_to(rules, style)
    if style in skills.leanings and skills.leanings[style].fitted_to == taste:
        return skills
    if stored := stored_leanings(rules, style):
        return skills.with_leanings(style, stored)
    # No true game would ever show a fault of the taste.
    trainer = Trainer(f"style/{style}/0", STYLE_GAMES, run, progress, is_fatal=partial(lies_in_taste, rules, style))
    start = expert_alone(skills)
    leanings = trainer.cached(rules, f"{start.digest} {taste}", lambda: style_leanings(rules, start, style, trainer))
    return skills.with_leanings(style, leanings)


def stored_leanings(rules: Rules, style: str) -> Weights | None:
    """Those of a file, if they were learnt for the style's present taste."""
    stored = (weights_in(folder, style) for folder in (folder_of(rules), None) if weights_file(folder, style).is_file())
    return next((each for each in stored if each.fitted_to == _fitted_to(rules, style)), None)


def style_leanings(rules: Rules, skills: Skills, style: str, trainer: Trainer) -> Weights:
    leanings = lean(under_taste(rules, style), expert_alone(skills), style, trainer)
    return replace(leanings, fitted_to=_fitted_to(rules, style))


def usual_caution(key: str) -> float:
    return _OPTION_CAUTION if is_an_option(key) else _FEATURE_CAUTION


def lean(
    rules: Rules,
    skills: Skills,
    bot: str,
    trainer: Trainer,
    rates: tuple[float, float] = _TASTE_RATES,
    table: tuple[Seat, ...] = (),
    *,
    foresight: float = _FORESIGHT,
    caution: Callable[[str], float] = usual_caution,
    moment_caution: float = MOMENT_CAUTION,
    free: Set[str] = frozenset(),
) -> Weights:
    """The bot's leanings after all of the trainer's games. If some things are `free`, all others stay as they are."""
    leanings = skills.leanings.get(bot, Weights())
    for size, rate in lessons(trainer.budget, *rates, _LESSON_GAMES):
        tried, daring = skills.with_leanings(bot, leanings), _DARING * rate / _TASTE_RATES[0]
        drill = partial(
            Drill, rules, tried, bot, trainer.series, foresight=foresight, daring=daring, table=table, free=free
        )
        if experiences := trainer.play(run_drill, drill, size):
            leanings = Lesson(leanings, experiences).step(rate, _STRIDE, caution, moment_caution)
    rows = {
        key: row if free and not concerns(free, key) else _without_faint(row) for key, row in leanings.options.items()
    }
    return replace(leanings, options={key: row for key, row in rows.items() if row})


def _without_faint(row: dict[str, float]) -> dict[str, float]:
    return {moment: weight for moment, weight in row.items() if abs(weight) >= _TOO_FAINT_TO_KEEP}


def own_leanings(skills: Skills) -> Weights:
    return skills.leanings.get(EXPERT) or Weights(skills.network.fitted_to)


def expert_alone(skills: Skills, leanings: Weights | None = None) -> Skills:
    """Without the other bots' skills, so that what it learns does not depend on who else is at the table."""
    return replace(skills, standard=skills.footing, leanings={EXPERT: leanings or own_leanings(skills)})


def _fitted_to(rules: Rules, style: str) -> dict[str, str]:
    return {f"styles.{style}": styles_of(rules)[style]}
