"""What a run will cost: how many games it plays unless it is told, and how long they take."""

from collections.abc import Sequence

from aoe3.bots.changes import changed_since, digests
from aoe3.bots.registry import learning_bots
from aoe3.bots.styles import BUILT_IN, RANDOM, SEARCH, STANDARD
from aoe3.bots.training.adapting import ADAPTING_GAMES, REHEARSAL_GAMES, REVIEW_GAMES, altered_among, tiles_among
from aoe3.bots.training.tuning import RETUNING_GAMES
from aoe3.bots.weights import weights_beside
from aoe3.common.translation import quantity
from aoe3.engine.game import Rules
from aoe3.lab.runs import Run

# The seconds of CPU that one seat takes in a whole game, roughly. A plugin's bot counts as `standard`.
_SECONDS = {RANDOM: 0.004, STANDARD: 0.012, SEARCH: 4.0}
_NETWORK_SECONDS = 0.036
# Unless it is told, a run of bots with a network plays no more games than this on all sides together.
_MOST_BY_DEFAULT = 3000
_LEAST_BY_DEFAULT = 20
_TOO_FEW_TO_MENTION = 500


def uses_network(run: Run, rules: Rules) -> bool:
    return bool(set(learning_bots(rules, run.bots)) - {STANDARD})


def in_style_games(run: Run, rules: Rules, games: int) -> float:
    """How many games of a style take as long as so many of the run's own."""
    return games * min(1, _seconds(run, rules) / (run.players * _NETWORK_SECONDS))


def affordable_seeds(run: Run, rules: Rules, games_a_seed: float) -> int:
    """The run's seeds, or fewer where slow bots would play them on many sides."""
    if not uses_network(run, rules):
        return run.games
    return min(run.games, max(1, int(_MOST_BY_DEFAULT / games_a_seed / _LEAST_BY_DEFAULT)) * _LEAST_BY_DEFAULT)


def practice_as_games(run: Run, all_rules: Sequence[Rules]) -> float:
    """How many of the run's own games take as long as the bots' practice. The first of the rules are the base.

    Most changes need no rehearsal, so none is counted.
    """
    games = _practice_games(run, all_rules, 0, rehearsal=0)
    return _practice_seconds(run, all_rules[0], *games) / _seconds(run, all_rules[0])


def announce_cost(
    run: Run, all_rules: Sequence[Rules], games_a_seed: float, tunings: int = 0, *, at_most: bool = False
) -> None:
    """The first of the rules are the base."""
    games, (adapting, own) = round(run.games * games_a_seed), _practice_games(run, all_rules, tunings)
    practice, seconds = adapting + own, _seconds(run, all_rules[0])
    if games + practice < _TOO_FEW_TO_MENTION:
        return
    sentence = f"This plays {'up to' if at_most else 'about'} {quantity(games, 'game')}{_time(run, games * seconds)}."
    if practice:
        time = _time(run, _practice_seconds(run, all_rules[0], adapting, own))
        sentence += f" Bots that are new to these rules first practise in up to {practice:,} more{time}."
    run.announce(sentence)


def _practice_games(
    run: Run, all_rules: Sequence[Rules], tunings: int, rehearsal: int = REHEARSAL_GAMES
) -> tuple[int, int]:
    """Those that `standard` plays for all bots, and those of the run's own."""
    base, *variants = all_rules
    bots = learning_bots(base, run.bots)
    tastes = _style_games(base, bots)
    if not (run.adapts and bots):
        return 0, tastes
    known = [weights_beside(base).fitted_to, *(digests(base) for _ in variants)]
    changes = list(map(changed_since, known, all_rules))
    adapting, retuning = ADAPTING_GAMES * sum(map(bool, changes)), RETUNING_GAMES * tunings * len(all_rules)
    # Each tuning of `standard` adapts anew before it relearns.
    of_standard = tunings * adapting + retuning if STANDARD in bots else 0
    if not uses_network(run, base):
        return of_standard or adapting, 0
    # A tile that the base has changed is reviewed again if a variant changes the box that offers it.
    reviews = REVIEW_GAMES * sum(bool(tiles_among(each + changes[0])) for each in changes if each)
    rehearsals = rehearsal * sum(map(bool, map(altered_among, changes, known)))
    return adapting + of_standard, reviews + rehearsals + retuning + tastes


def _style_games(rules: Rules, bots: Sequence[str]) -> int:
    """Those in which the styles among these bots learn a taste for which no file has weights."""
    if not (styles := [bot for bot in bots if bot not in BUILT_IN]):
        return 0
    from aoe3.bots.training.leanings import STYLE_GAMES, stored_leanings  # NumPy is slow to import

    return STYLE_GAMES * sum(stored_leanings(rules, style) is None for style in styles)


def _practice_seconds(run: Run, rules: Rules, adapting: int, own: int) -> float:
    return adapting * run.players * _SECONDS[STANDARD] + own * _seconds(run, rules)


def _time(run: Run, seconds: float) -> str:
    """Nothing is known of a cluster's machines."""
    if not (cores := run.workers.cores):
        return ""
    minutes = round(seconds / cores / 60)
    time = f"roughly {quantity(minutes, 'minute')}" if minutes else "under a minute"
    return f" ({time} on {quantity(cores, 'core')})"


def _seconds(run: Run, rules: Rules) -> float:
    learning = learning_bots(rules, run.bots)
    return sum(_SECONDS.get(bot, _NETWORK_SECONDS if bot in learning else _SECONDS[STANDARD]) for bot in run.bots)
