"""`aoe3 strategies`: whether some way of playing is broken."""

import sys
from collections.abc import Set
from contextlib import redirect_stdout
from pathlib import Path

from aoe3.api import Game
from aoe3.bots.playing import play
from aoe3.common.files import cannot_write
from aoe3.common.outputs import write_new
from aoe3.engine.game import Rules
from aoe3.lab import metrics, second_opinion
from aoe3.lab.cost import announce_cost
from aoe3.lab.reports.number_format import number
from aoe3.lab.reports.report_parts import Report
from aoe3.lab.runs import Run, rules_name
from aoe3.lab.second_opinion import Finding, Opinion
from aoe3.lab.strategies.exploit_search import Exploit, exploit_games, find_exploit
from aoe3.lab.strategies.plain_games import PLAIN_GAMES, play_plain_games
from aoe3.lab.strategies.plans import PlanSide
from aoe3.lab.strategies.restricted_play import play_without_each_box
from aoe3.lab.strategies.results import LEAD, compared_habits, habit_names
from aoe3.lab.strategies.stages import Stages
from aoe3.lab.strategies.strategy_report import Review, StrategyRow, strategy_report
from aoe3.lab.strategies.style_contest import CONTEST_GAMES, hold_contest
from aoe3.records.saved_game import SavedGame


def strategies(run: Run, rules: Rules, parts: Set[str], budget: int, save: Path | None) -> Report[StrategyRow] | None:
    """None if no game was finished."""
    announce_cost(run, [rules], _games_a_seed(run, rules, parts, budget))
    side, stages, review = run.adapted(rules_name(rules), rules), Stages(run), Review()
    if "without" in parts:
        review.without = play_without_each_box(stages, side)
    if "styles" in parts:
        review.contest = hold_contest(stages, side)
    if parts & {"winners", "exploit"}:
        plain = play_plain_games(stages, side)
        if "winners" in parts:
            review.winners = compared_habits(plain.winners, habit_names(rules))
            review.winners_games = plain.winners.games
        if "exploit" in parts:
            review.exploit = find_exploit(stages, side, plain.markets, budget)
    if review.exploit and review.exploit.is_found:
        review.opinion = _opinion(run, review.exploit)
    run.finish()
    if save and review.exploit and review.exploit.best_seed is not None:
        review.saved = _save(run, review.exploit.side, review.exploit.best_seed, save)
    return strategy_report(run, rules, review)


def _games_a_seed(run: Run, rules: Rules, parts: Set[str], budget: int) -> float:
    games = {
        "without": len(metrics.open_boxes(rules)),
        "styles": CONTEST_GAMES,
        "exploit": exploit_games(run, budget) / run.games,
    }
    return sum(games.get(part, 0) for part in parts) + PLAIN_GAMES * bool(parts & {"winners", "exploit"})


def _opinion(run: Run, exploit: Exploit) -> Opinion | None:
    """The same aims at a table of another style. What was learnt against one bot says nothing about another."""
    styles, unit = second_opinion.other_styles(run, exploit.side.rules), metrics.score_unit(exploit.side.rules)
    if not styles or exploit.side.plan.bot:
        return None
    finding = Finding(
        "exploit",
        "the plan's lead",
        exploit.record.lead(),
        lambda games: games[0][LEAD],
        lambda lead: f"{number(lead, signed=True, like=10)} {unit}",
    )
    return second_opinion.check(run, styles[0], [exploit.side], finding, most=run.games)


def _save(run: Run, side: PlanSide, seed: int, path: Path) -> str | None:
    """Plays the seed again. It has no seats for bots, as no bot by name would go on with the plan."""
    game = Game(side.rules, run.players, seed)
    with redirect_stdout(sys.stderr):
        play(game, side.seated(game, side.bots_for(seed, run.bots), side.weights[0]))
    try:
        return write_new(path, SavedGame.of(game).text()).as_posix()
    except OSError as error:  # it must not cost the report
        run.unwritten = cannot_write(path, error).faults
        return None
