"""Teaches the expert leanings: towards what a variant has changed, or towards what a taste rewards."""

from collections.abc import Callable, Iterable, Set
from dataclasses import replace
from functools import partial
from math import inf

from aoe3.bots.changes import changed_since, digests, figures_of, procedures_of
from aoe3.bots.skills import Skills
from aoe3.bots.styles import EXPERT, lies_in_taste, styles_of, under_taste
from aoe3.bots.training.adapting import REHEARSAL_GAMES, REVIEW_GAMES, altered_among, is_an_option, tiles_among
from aoe3.bots.training.drills import Drill, Seat, run_drill
from aoe3.bots.training.learning import Lesson
from aoe3.bots.training.practice import concerns
from aoe3.bots.training.regrets import Review, corrections, review
from aoe3.bots.training.trainer import Progress, Run, Trainer, lessons
from aoe3.bots.training.tuning import RETUNING_GAMES, adapted_weights
from aoe3.bots.weights import ALWAYS, Weights, WeightTable, folder_of, weights_file, weights_in
from aoe3.engine.game import Rules

STYLE_GAMES = 128
_LESSON_GAMES = 32
# The learning rates of the first lesson and of the last.
_TASTE_RATES = 2.5, 0.7
_RETUNING_RATES = 0.3, 0.06
_FORESIGHT = 0.93
_DARING = 0.45
# The network's scores spread further than those of `standard`, so a weight must move this many times as far.
_SCALE = 2.4
# The network knows when an option is good. Much less evidence for a feature than this could only blur that.
_OPTION_CAUTION, _FEATURE_CAUTION = 5, 800
# Of an altered thing the network knows less. So features count sooner, and choices are judged mostly by the game's end.
_REHEARSAL_CAUTION, _REHEARSAL_FORESIGHT = 30, 0.985
_TOO_FAINT_TO_KEEP = 0.1


def adapted_expert(
    rules: Rules, skills: Skills, *, seed: int = 0, run: Run = map, progress: Progress | None = None
) -> Skills:
    """With the expert's leanings relearnt that concern new and changed things.

    It takes over what `standard` learns of them, whose games cost far less. But the two have other habits. So the
    expert rehearses a box or figure that proved to need relearning, and reviews the changed tiles, in games of its own.
    """
    start = _own_leanings(skills)
    if not (changed := changed_since(start.fitted_to, rules)):
        return skills
    skills = replace(skills, standard=adapted_weights(rules, skills.standard, seed=seed, run=run, progress=progress))
    concerned = set(changed).union(*(procedures_of(rules, key) for key in changed))
    kept = {key: row for key, row in start.options.items() if not concerns(concerned, key)}
    learnt = {key: row for key, row in _learnt_by_standard(skills).items() if concerns(concerned, key)}
    altered = _to_rehearse(rules, altered_among(changed, start.fitted_to), learnt)
    taken_over = {key: _scaled(row, 1 if concerns(altered, key) else _SCALE) for key, row in learnt.items()}
    leanings = Weights(digests(rules), taken_over | kept)
    if altered:
        trainer, tried = Trainer(f"rehearse/{seed}", REHEARSAL_GAMES, run, progress), _with_only(skills, leanings)
        recipe = f"{tried.digest} {sorted(altered)}"
        leanings = trainer.cached(rules, recipe, lambda: _rehearsed(rules, tried, altered, trainer))
    if tiles := _to_review(rules, skills, changed, start.options.keys() - kept.keys()):
        trainer, tried = Trainer(f"review/{seed}", REVIEW_GAMES, run, progress), _with_only(skills, leanings)
        leanings = trainer.cached(rules, f"{tried.digest} {tiles}", lambda: _reviewed(rules, tried, tiles, trainer))
    return skills.with_leanings(EXPERT, leanings)


def _to_rehearse(rules: Rules, altered: list[str], learnt: WeightTable) -> set[str]:
    """Those of the altered things that `standard` has relearnt, with their procedures."""
    relearnt = {word for key in learnt for word in key.split()}.intersection(altered)
    return relearnt.union(*(procedures_of(rules, key) for key in relearnt if not key.startswith("figures.")))


def _rehearsed(rules: Rules, skills: Skills, altered: Set[str], trainer: Trainer) -> Weights:
    """It also relearns where to put the figures that those things name: no attack pays without a soldier overseas."""
    free = set(altered).union(*(figures_of(rules, key) for key in altered))

    def caution(key: str) -> float:
        if not concerns(free, key):
            return inf
        return _OPTION_CAUTION if is_an_option(key) else _REHEARSAL_CAUTION

    return lean(rules, skills, EXPERT, trainer, foresight=_REHEARSAL_FORESIGHT, caution=caution)


def _to_review(rules: Rules, skills: Skills, changed: list[str], dropped: Set[str]) -> list[str]:
    """The changed tiles, and those whose earlier review is among the `dropped` leanings, if anybody can choose them."""
    again = _options_in(dropped).intersection(changed_since(skills.network.fitted_to, rules))
    return tiles_among(sorted(again.union(changed) & _options_in(skills.standard.options)))


def _options_in(keys: Iterable[str]) -> set[str]:
    return {key.split()[-1] for key in keys if is_an_option(key)}


def _learnt_by_standard(skills: Skills) -> WeightTable:
    learnt = {}
    for key, row in skills.standard.options.items():
        if row != (old := skills.footing.options.get(key, {})):
            learnt[key] = {moment: weight - old.get(moment, 0) for moment, weight in row.items()}
    return learnt


def _scaled(row: dict[str, float], scale: float) -> dict[str, float]:
    return {moment: round(scale * weight, 3) for moment, weight in row.items()}


def _reviewed(rules: Rules, skills: Skills, tiles: list[str], trainer: Trainer) -> Weights:
    task = partial(Review, rules, skills, frozenset(tiles), trainer.series)
    pairs = [pair for some in trainer.results(review, task, trainer.budget) for pair in some]
    leanings = skills.leanings[EXPERT]
    options = dict(leanings.options)
    for key, amount in corrections(pairs).items():
        row = options.get(key, {})
        options[key] = row | {ALWAYS: round(row.get(ALWAYS, 0) + amount, 3)}
    return replace(leanings, options=options)


def retuned_expert(
    rules: Rules, skills: Skills, seed: int, *, run: Run = map, progress: Progress | None = None
) -> Skills:
    """After all of an adapted expert's leanings have gone on learning under these rules."""
    trainer, start = Trainer(f"retune expert/{seed}", RETUNING_GAMES, run, progress), _with_only(skills)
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
    start = _with_only(skills)
    leanings = trainer.cached(rules, f"{start.digest} {taste}", lambda: style_leanings(rules, start, style, trainer))
    return skills.with_leanings(style, leanings)


def stored_leanings(rules: Rules, style: str) -> Weights | None:
    """Those of a file, if they were learnt for the style's present taste."""
    stored = (weights_in(folder, style) for folder in (folder_of(rules), None) if weights_file(folder, style).is_file())
    return next((each for each in stored if each.fitted_to == _fitted_to(rules, style)), None)


def style_leanings(rules: Rules, skills: Skills, style: str, trainer: Trainer) -> Weights:
    leanings = lean(under_taste(rules, style), _with_only(skills), style, trainer)
    return replace(leanings, fitted_to=_fitted_to(rules, style))


def _caution(key: str) -> float:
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
    caution: Callable[[str], float] = _caution,
) -> Weights:
    """The bot's leanings after all of the trainer's games."""
    leanings = skills.leanings.get(bot, Weights())
    for size, rate in lessons(trainer.budget, *rates, _LESSON_GAMES):
        tried, daring = skills.with_leanings(bot, leanings), _DARING * rate / _TASTE_RATES[0]
        drill = partial(Drill, rules, tried, bot, trainer.series, foresight=foresight, daring=daring, table=table)
        if experiences := trainer.play(run_drill, drill, size):
            leanings = Lesson(leanings, experiences).step(rate, limit=4, caution=caution)
    rows = {
        key: {moment: weight for moment, weight in row.items() if abs(weight) >= _TOO_FAINT_TO_KEEP}
        for key, row in leanings.options.items()
    }
    return replace(leanings, options={key: row for key, row in rows.items() if row})


def _own_leanings(skills: Skills) -> Weights:
    return skills.leanings.get(EXPERT) or Weights(skills.network.fitted_to)


def _with_only(skills: Skills, leanings: Weights | None = None) -> Skills:
    """The expert alone, so that what it learns does not depend on who else is at the table."""
    return replace(skills, standard=skills.footing, leanings={EXPERT: leanings or _own_leanings(skills)})


def _fitted_to(rules: Rules, style: str) -> dict[str, str]:
    return {f"styles.{style}": styles_of(rules)[style]}
