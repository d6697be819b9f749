"""The expert relearns altered things in games of its own."""

from collections.abc import Callable, Set

from aoe3.bots.changes import figures_of
from aoe3.bots.skills import Skills
from aoe3.bots.styles import EXPERT
from aoe3.bots.training.adapting import is_an_option
from aoe3.bots.training.leanings import lean, usual_caution
from aoe3.bots.training.practice import concerns
from aoe3.bots.training.trainer import Trainer
from aoe3.bots.weights import Weights
from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect

# A step of a plan pays only once the next is learnt, so six lessons must go far. Higher rates also dare more choices.
_RATES, _FORESIGHT = (4, 1.2), 0.96
# The network knows little of an altered thing, so its features need little evidence.
_ALTERED_CAUTION = 25
# The games are too few to tell one age or round from another.
_MOMENT_CAUTION = 20


def rehearsed(rules: Rules, skills: Skills, altered: Set[str], trainer: Trainer) -> Weights:
    """The expert's leanings after the trainer's games."""
    free = _with_their_figures(rules, altered)
    # Any rule but a box that asks for placements concerns every spot. So many features would mostly add noise.
    placing = (point.site.rule for point in inspect(rules).choice_points if point.is_placement)
    caution = _caution(free.difference(rule.key for rule in placing if rule and rule.section != "boxes"))
    return lean(
        rules, skills, EXPERT, trainer, _RATES, foresight=_FORESIGHT, caution=caution, moment_caution=_MOMENT_CAUTION,
        free=free,
    )  # fmt: skip


def _with_their_figures(rules: Rules, altered: Set[str]) -> set[str]:
    """Adds the figures that they name, and the spots that name only those: no attack pays without a soldier."""
    figures = set().union(*(figures_of(rules, key) for key in altered))
    spots = (spot.key for spot in inspect(rules).open_spots)
    return {*altered, *figures, *(spot for spot in spots if (named := figures_of(rules, spot)) and named <= figures)}


def _caution(altered: Set[str]) -> Callable[[str], float]:
    def caution(key: str) -> float:
        is_common_feature = not (is_an_option(key) or _is_rare(key))
        return _ALTERED_CAUTION if is_common_feature and concerns(altered, key) else usual_caution(key)

    return caution


def _is_rare(key: str) -> bool:
    """Whether it weighs an option by one of the many things that a feature can give, such as a building owned."""
    words = key.split()
    return len(words) > 4 and "." in words[-1]
