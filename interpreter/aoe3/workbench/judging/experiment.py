"""A question made ready for the lab, and the work of answering it in a job's own process."""

import os
import traceback
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Event
from typing import Any

from aoe3.api import Game
from aoe3.bots.styles import STANDARD
from aoe3.common.faults import RulesError, fault
from aoe3.common.files import write_atomically
from aoe3.engine.game import Rules, compile_rules
from aoe3.lab import api, search_api
from aoe3.lab.experiments.setting_sweep import spelled
from aoe3.lab.experiments.tile_worth import find_tiles, sides_a_seed
from aoe3.lab.options import LabOptions, OptionError
from aoe3.lab.result import LabResult, TooFewGames, run_of
from aoe3.lab.runs import Run
from aoe3.ruleset.recipe import Recipe
from aoe3.workbench.judging.jobs import Tell
from aoe3.workbench.judging.question import Kind, Question
from aoe3.workbench.judging.report_folder import EXPLOIT, FIGURES, PAGE, POSITION, Failure, Outcome
from aoe3.workbench.workshop.page_wording import for_the_page

# A quick look plays about so many games on all sides together, besides those in which the bots practise.
_QUICK_GAMES = 800
# How many games the searches play for each that they are asked for.
_SEARCHES = {Kind.FIT: 8, Kind.STRATEGIES: 20}
# The contest of styles needs the slow expert.
_QUICK_STRATEGIES = ("exploit", "without", "winners")
# `build_rules` would mix these up with rules of the same text that still know their files.
_built = lru_cache(maxsize=8)(compile_rules)


@dataclass(frozen=True)
class Experiment:
    """`recipes` are the rules to judge, and any to compare with. All that it finds goes into `folder`."""

    question: Question
    recipes: tuple[Recipe, ...]
    folder: Path

    def check(self, start: Game | None) -> None:
        """Raises `RulesError` for whatever the lab would refuse. It looks at its arguments before it heeds `stop`."""
        stop = Event()
        stop.set()
        try:
            with suppress(TooFewGames):
                self._ask({"start": start, "stop": stop, "adapt": False, "jobs": 1}, writes=False)
        except OptionError as error:
            raise fault(None, str(error)) from None

    def answer(self, tell: Tell, stop: Event) -> None:
        # The lab saves failed games in the current folder, which must not be the designer's.
        os.chdir(self.folder)
        start = POSITION if self.question.kind is Kind.POSITION else None
        spare_cores = max(1, (os.cpu_count() or 1) - 1)
        try:
            outcome = self._kept(self._ask({"start": start, "stop": stop, "progress": tell, "jobs": spare_cores}))
        except TooFewGames as error:
            outcome = Outcome(is_stopped=error.interrupted, failures=list(_failures(run_of(error))))
        except RulesError as error:
            outcome = Outcome(failures=[Failure(str(each)) for each in error.faults])
        except Exception:
            outcome = Outcome(failures=[Failure(traceback.format_exc())])
        outcome.write(self.folder)

    def _kept(self, result: LabResult[Any]) -> Outcome:
        write_atomically(self.folder / PAGE, for_the_page(result.html()))
        # Excel reads a file as UTF-8 only if it starts with a byte order mark.
        write_atomically(self.folder / FIGURES, f"\ufeff{result.csv()}")
        return Outcome(result.title, list(result.verdict), result.interrupted, list(_failures(run_of(result))))

    def _ask(self, given: LabOptions, writes: bool = True) -> LabResult[Any]:
        asked, (rules, *others) = self.question, map(_built, self.recipes)
        options = self._options(rules) | given
        match asked.kind:
            case Kind.COMPARE:
                return api.compare(rules, others[0], **options)
            case Kind.WORTH:
                return api.worth(asked.tile, rules, **options)
            case Kind.SWEEP:
                return api.sweep(asked.number, asked.values, rules, **options)
            case Kind.FIT:
                answer = Path(asked.answer_file).name if writes else None
                return search_api.fit({asked.number: asked.values}, asked.target, rules, write=answer, **options)
            case Kind.STRATEGIES:
                parts = () if asked.is_thorough else _QUICK_STRATEGIES
                return search_api.strategies(rules, only=parts, save=EXPLOIT if writes else None, **options)
            case Kind.SIMULATE | Kind.POSITION:
                return api.simulate(rules, **options)

    def _options(self, rules: Rules) -> LabOptions:
        """A thorough answer is the command's. A quick look takes the quick bot, and fewer games."""
        asked = self.question
        options: LabOptions = {"players": asked.players, "bot": asked.bot or None, "warn": lambda _: None}
        if not asked.is_thorough:
            games = max(1, _QUICK_GAMES // self._sides(rules))
            options |= {"bot": asked.bot or STANDARD, "games": games, "second_opinion": False}
        if asked.games is not None:
            options["games"] = asked.games
        if asked.seed is not None:
            options["seed"] = asked.seed
        return options

    def _sides(self, rules: Rules) -> int:
        """How many games are played with each seed."""
        asked = self.question
        if asked.kind is Kind.WORTH:
            return sides_a_seed(rules, find_tiles(rules, [asked.tile]))
        if asked.kind is Kind.SWEEP:
            with suppress(ValueError):  # the lab says what is wrong with them
                return 1 + len(spelled(asked.values))
        return _SEARCHES.get(asked.kind, len(self.recipes))


def _failures(run: Run) -> Iterator[Failure]:
    """The first at each line."""
    for each in {str(each.fault.location): each for each in reversed(run.failures)}.values():
        yield Failure(str(each.fault), each.saved_as)
    yield from (Failure(str(each)) for each in run.stopped_by)
