"""The expert relearns altered things in games of its own.

What pays is often a plan: no attack does without a soldier overseas. So the figures that an altered thing names
are relearnt with it, and so are the spots that deal only in those figures.
"""

from collections.abc import Set

from aoe3.bots.changes import figures_of
from aoe3.bots.skills import Skills
from aoe3.bots.styles import EXPERT
from aoe3.bots.training.adapting import is_an_option
from aoe3.bots.training.leanings import FEATURE_CAUTION, OPTION_CAUTION, lean
from aoe3.bots.training.trainer import Trainer
from aoe3.bots.weights import Weights
from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect

# Each step of a plan is found only once the next one is known, so the lessons are bold and look far ahead.
_RATES, _FORESIGHT = (4, 1.2), 0.96
# The network knows little of an altered thing, so its usual features count soon. It does know the game's moments.
_USUAL_CAUTION, _MOMENT_CAUTION = 25, 20


def rehearsed(rules: Rules, skills: Skills, altered: Set[str], trainer: Trainer) -> Weights:
    """The expert's leanings after the trainer's games."""
    free = relearnt_in_rehearsal(rules, altered)
    # If every placement is in doubt, the noise in so many features would outweigh what they find.
    usual = _USUAL_CAUTION if free.isdisjoint(_placing_rules(rules)) else FEATURE_CAUTION

    def caution(key: str) -> float:
        if is_an_option(key):
            return OPTION_CAUTION
        return FEATURE_CAUTION if _is_rare(key) else usual

    return lean(
        rules, skills, EXPERT, trainer, _RATES, foresight=_FORESIGHT, caution=caution, moment_caution=_MOMENT_CAUTION,
        free=free,
    )  # fmt: skip


def relearnt_in_rehearsal(rules: Rules, altered: Set[str]) -> set[str]:
    """A trigger on placing alters the placement as a whole. If a spot or figure is altered too, that is the cause."""
    inspector, free = inspect(rules), set(altered)
    spots = [spot.key for spot in inspector.open_spots]
    if not free.isdisjoint([*spots, *(kind.key for kind in inspector.things("figures"))]):
        free -= _placing_rules(rules)
    figures = set().union(*(figures_of(rules, key) for key in free))
    sources = [spot for spot in spots if (named := figures_of(rules, spot)) and named <= figures]
    return free.union(figures, sources)


def _placing_rules(rules: Rules) -> set[str]:
    return {point.site.rule.key for point in inspect(rules).choice_points if point.is_placement and point.site.rule}


def _is_rare(key: str) -> bool:
    """Whether it weighs an option by one of the many things that a feature can give, such as a building owned."""
    words = key.split()
    return len(words) > 4 and "." in words[-1]
