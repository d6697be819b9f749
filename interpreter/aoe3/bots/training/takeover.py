"""Adapts the expert to a variant.

It takes over what `standard` learns of new things and changed tiles, since that bot's games cost far less. But the two
have other habits. So in games of its own the expert reviews those tiles, and rehearses whatever else was misjudged.
"""

from collections.abc import Iterable, Set
from dataclasses import replace
from functools import partial

from aoe3.bots.changes import changed_since, digests, procedures_of
from aoe3.bots.skills import Skills
from aoe3.bots.styles import EXPERT
from aoe3.bots.training.adapting import (
    REHEARSAL_GAMES,
    REVIEW_GAMES,
    altered_among,
    is_an_option,
    option_of,
    relearnt_with,
    tiles_among,
)
from aoe3.bots.training.drills import SPREAD
from aoe3.bots.training.leanings import expert_alone, own_leanings
from aoe3.bots.training.practice import concerns
from aoe3.bots.training.regrets import Review, corrections, review
from aoe3.bots.training.rehearsing import rehearsed
from aoe3.bots.training.trainer import Progress, Run, Trainer
from aoe3.bots.training.tuning import adapted_weights
from aoe3.bots.weights import ALWAYS, Weights, WeightTable
from aoe3.engine.game import Rules


def adapted_expert(
    rules: Rules, skills: Skills, *, seed: int = 0, run: Run = map, progress: Progress | None = None
) -> Skills:
    """With the expert's leanings relearnt that concern new and changed things."""
    start = own_leanings(skills)
    if not (changed := changed_since(start.fitted_to, rules)):
        return skills
    concerned = set(changed).union(*(procedures_of(rules, key) for key in changed))
    # The leanings hold what `standard` knew when they were made. If it has adapted since, that cannot be built on.
    is_in_step = skills.standard.fitted_to == start.fitted_to
    before = (skills.standard if is_in_step else skills.footing).options
    skills = replace(skills, standard=adapted_weights(rules, skills.standard, seed=seed, run=run, progress=progress))
    learnt = _differences(skills.standard.options, before, concerned)
    altered = _to_rehearse(rules, changed, start, learnt)
    tiles = set(tiles_among([*changed, *changed_since(skills.network.fitted_to, rules)]))
    new_or_tiles = tiles | (digests(rules).keys() - skills.network.fitted_to.keys())

    def starts_over(key: str) -> bool:
        """What a rehearsal or a review has found holds only until the thing needs another."""
        return concerns(concerned, key) and (not is_in_step or concerns(altered, key) or option_of(key) in tiles)

    in_all = _differences(skills.standard.options, skills.footing.options, concerned)
    options = {key: row for key, row in start.options.items() if not starts_over(key)}
    dropped = start.options.keys() - options.keys()
    for key in learnt | in_all:
        is_taken_over = concerns(new_or_tiles, key) or not concerns(altered, key)
        if is_taken_over and (steps := (in_all if starts_over(key) else learnt).get(key)):
            old = options.get(key, {})
            options[key] = old | {when: round(old.get(when, 0) + SPREAD * step, 3) for when, step in steps.items()}
    leanings = Weights(digests(rules), options)

    if altered:
        trainer, tried = Trainer(f"rehearse/{seed}", REHEARSAL_GAMES, run, progress), expert_alone(skills, leanings)
        recipe = f"{tried.digest} {sorted(altered)}"
        leanings = trainer.cached(rules, recipe, lambda: rehearsed(rules, tried, altered, trainer))
    if doubted := sorted(tiles & {*changed, *_options_in(dropped)} & _options_in(skills.standard.options)):
        trainer, tried = Trainer(f"review/{seed}", REVIEW_GAMES, run, progress), expert_alone(skills, leanings)
        leanings = trainer.cached(rules, f"{tried.digest} {doubted}", lambda: _reviewed(rules, tried, doubted, trainer))
    return skills.with_leanings(EXPERT, leanings)


def _differences(new: WeightTable, old: WeightTable, things: Set[str]) -> WeightTable:
    return {
        key: {moment: weight - old.get(key, {}).get(moment, 0) for moment, weight in row.items()}
        for key, row in new.items()
        if row != old.get(key, {}) and concerns(things, key)
    }


def _options_in(keys: Iterable[str]) -> set[str]:
    return set(filter(None, map(option_of, keys)))


def _to_rehearse(rules: Rules, changed: list[str], start: Weights, learnt: WeightTable) -> set[str]:
    """The altered things that `standard` has relearnt, with their procedures.

    A key names the rule that asks, and then the option. If both have changed, the option is taken for the cause.
    """
    causes = {option_of(key) if option_of(key) in changed else key.split()[0] for key in filter(is_an_option, learnt)}
    misjudged = (key for key in altered_among(changed, start.fitted_to) if key in causes)
    return {part for key in misjudged for part in relearnt_with(rules, key)}


def _reviewed(rules: Rules, skills: Skills, tiles: list[str], trainer: Trainer) -> Weights:
    task = partial(Review, rules, skills, frozenset(tiles), trainer.series)
    pairs = [pair for some in trainer.results(review, task, trainer.budget) for pair in some]
    leanings = skills.leanings[EXPERT]
    options = dict(leanings.options)
    for key, amount in corrections(pairs).items():
        row = options.get(key, {})
        options[key] = row | {ALWAYS: round(row.get(ALWAYS, 0) + amount, 3)}
    return replace(leanings, options=options)
