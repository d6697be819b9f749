"""Checks the finding that leads a report with a bot of another style, on fresh seeds."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from aoe3.bots.registry import style_names
from aoe3.bots.styles import RANDOM
from aoe3.common.json_data import Json
from aoe3.engine.game import Rules
from aoe3.lab.cost import in_style_games, uses_network
from aoe3.lab.metrics import Measurements
from aoe3.lab.reports.number_format import bounds
from aoe3.lab.runs import Part, Run
from aoe3.lab.sides import Side
from aoe3.lab.statistics import RISK, Estimate, Pairs

# The part of a run's time that a check may add, and the smallest run for which that is enough to tell anything.
SHARE = 1 / 5
LEAST_GAMES = 50
_USUAL_LEAST = 40
# No check has fewer seeds than this, nor the trial of a style than that.
_LEAST_CHECK, _LEAST_TRIAL = 10, 2
# The part of a check's games that may go into picking its style.
_TRIAL = 1 / 4
_KEY = "finding"
OUTCOMES = {True: "held", False: "did not hold", None: "could be neither confirmed nor ruled out"}

# From one seed's games on the sides, a number that is 0 on average if the finding is luck.
Effect = Callable[[Sequence[Measurements]], float]


@dataclass(frozen=True)
class Opinion:
    """`effect` is what the style found for the metric or tile `about`. `held` is None if that does not tell."""

    sentence: str
    bot: str | None = None
    games: int = 0
    about: str | None = None
    effect: Estimate | None = None
    held: bool | None = None


def said(opinion: Opinion | None) -> list[str]:
    return [opinion.sentence] if opinion else []


def opinion_json(opinion: Opinion | None) -> Json:
    if opinion is None:
        return {"second_opinion": None}
    effect = bounds(opinion.effect, "difference") if opinion.effect else dict.fromkeys(("difference", "low", "high"))
    asked = {"bot": opinion.bot, "games": opinion.games, "about": opinion.about}
    return {"second_opinion": asked | effect | {"held": opinion.held}}


@dataclass(frozen=True)
class Finding:
    """`first` is the effect that the run found, `words` name it, and `shown` writes a size of it."""

    key: str
    words: str
    first: Estimate
    effect: Effect
    shown: Callable[[float], str]


def other_styles(run: Run, rules: Rules) -> list[str]:
    """Those that can be asked. None are after random play, or at a table of several bots, which is about the bots."""
    if not run.seeks_opinion or run.games < LEAST_GAMES or len(set(run.bots)) > 1 or RANDOM in run.bots:
        return []
    return [style for style in style_names(rules) if style not in run.bots]


def main_part(run: Run, rules: Rules) -> Part:
    """The run's own games, which a second opinion may follow."""
    return Part(run.games, is_last=not other_styles(run, rules), ends_workers=True)


def style_part(run: Run, style: str, games: int, skip: int) -> Part:
    return Part(games, f"Asking the {style} style", skip, (style,) * run.players, is_listed=False)


def seeds_allowed(run: Run, sides: Sequence[Side]) -> int:
    """For a check on these sides, after the games that the run has played so far."""
    return max(_LEAST_CHECK, int(SHARE * in_style_games(run, sides[0].rules, run.played) / len(sides)))


def styled_sides(run: Run, sides: Sequence[Side], style: str) -> list[Side]:
    """As the style can play them. Its network takes memory in each worker, so half end and the others start anew."""
    run.workers.halve()
    return [run.styled(side, style) for side in sides]


def keenest(run: Run, styles: Sequence[str], sides: Sequence[Side], effect: Effect) -> tuple[str, float]:
    """The style with the highest mean effect in a short trial, and that mean. Its seeds are not those of the check."""
    means, games = {}, int(_TRIAL * min(seeds_allowed(run, sides), run.games) / len(styles))
    for style in styles:
        sums = _play(run, style, sides, effect, max(games, _LEAST_TRIAL), skip=2 * run.games).variant
        means[style] = sums.mean(_KEY) if sums.games else -math.inf
    best = max(means, key=means.__getitem__)
    return best, means[best]


def check(run: Run, style: str, sides: Sequence[Side], finding: Finding, most: int | None = None) -> Opinion | None:
    """Plays no more games than the finding's clarity calls for. None if the run was stopped first."""
    first, most = finding.first, most or min(seeds_allowed(run, sides), run.games)
    reach = max(abs(end - first.mean) for end in first.ends)
    games = min(most, max(_USUAL_LEAST, math.ceil(2 * run.games * (reach / first.mean) ** 2)))
    pairs = _play(run, style, sides, finding.effect, games, skip=run.games)
    if pairs.games < 2 or run.cut_short:
        return None
    # The direction is known beforehand, so each end of the interval may take all the risk.
    found = pairs.difference(_KEY, 2 * RISK)
    sizes = [end / first.mean for end in found.ends]
    held = True if min(sizes) > 0 else False if max(sizes) < 1 / 2 else None
    outcome = OUTCOMES[held]
    sentence = (
        f"Second opinion: with the {style} style, the finding on {finding.words} {outcome}. In {pairs.games:,} fresh "
        f"games it came to {finding.shown(found.mean)} ({' to '.join(map(finding.shown, found.ends))}), "
        f"against {finding.shown(first.mean)}."
    )
    if not held and run.adapts and not uses_network(run, sides[0].rules):
        sentence += f" Unlike {run.bots_name}, the style has not practised these rules."
    return Opinion(sentence, style, pairs.games, finding.key, found, held)


def _play(run: Run, style: str, sides: Sequence[Side], effect: Effect, games: int, skip: int) -> Pairs:
    pairs = Pairs()

    def take(seed: int, outcomes: list[Measurements | None]) -> None:
        if len(ended := [game for game in outcomes if game is not None]) == len(sides):
            pairs.add({}, {_KEY: effect(ended)})

    run.play(styled_sides(run, sides, style), take, style_part(run, style, games, skip))
    return pairs
