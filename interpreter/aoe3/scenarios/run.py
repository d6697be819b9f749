"""Plays one scenario, a step at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from aoe3.engine.cells import UNSHUFFLED, Trouble
from aoe3.engine.rules import Rules
from aoe3.engine.things import Pile, Thing
from aoe3.language.faults import RulesError, fault
from aoe3.scenarios.explain import evidence
from aoe3.scenarios.features import Scenario, Step
from aoe3.scenarios.misreadings import hidden_steps
from aoe3.scenarios.patterns import Match
from aoe3.scenarios.phrasebook import Phrasebook, phrasebook
from aoe3.scenarios.play import Mismatch, Play, opening
from aoe3.scenarios.premises import DEFAULT_SEED, GAME_STEPS, RULE_STEPS, Premises, house_rules, rule_steps
from aoe3.scenarios.slots import Held


@dataclass(frozen=True)
class Setting:
    """What the scenarios of one file share. `on_request` are the plugins that some of them name."""

    load: Callable[[Premises, frozenset[str]], Rules]
    on_request: frozenset[str] = frozenset()
    seed: int = DEFAULT_SEED
    explain: bool = False


class Run:
    """All steps are matched before any is played. Whatever goes wrong raises `RulesError` at a line."""

    def __init__(self, scenario: Scenario, setting: Setting) -> None:
        self.scenario, self._explain = scenario, setting.explain
        self.explanation: list[str] = []
        self.premises = Premises(scenario.steps[0])
        for step, match in rule_steps(scenario):
            self._premise(step, match)
        book = self._load(setting)
        self.steps = list(self._match(book))
        self.play = self._set_up(book, setting.seed)
        self._waiting = iter(self.steps)

    def advance(self) -> None:
        """Play the next step."""
        self.perform(*next(self._waiting))

    def finish(self) -> None:
        for step, match in self._waiting:
            self.perform(step, match)

    def perform(self, step: Step, match: Match) -> None:
        play = self.play
        if _is_premise(step, match):
            return
        play.concerns = play.refusal = None
        if step.keyword != "then":
            play.refused_in = []
        try:
            with _blamed_on(step):
                play.require_present(_things_in(match.slots.values()))
                match.definition.does[step.keyword](play, **match.slots)
        except Mismatch as mismatch:
            lines = [f"expected: {step.text}", f"actual:   {mismatch.actual}", *evidence(play, step.keyword == "then")]
            message = "this is not so" if step.keyword == "then" else "this move cannot be made"
            raise fault(step.location, message, "\n".join(lines)) from None
        if self._explain:
            only_words = bool(play.refused_in) and play.concerns is None
            found = evidence(play, not only_words) if step.keyword == "then" else []
            self.explanation += [str(step), *(f"  {line}" for line in found)]

    def _premise(self, step: Step, match: Match) -> None:
        earlier = self.scenario.steps[: self.scenario.steps.index(step)]
        if any(each.keyword != "given" for each in earlier):
            raise fault(step.location, "the rules and players cannot change during play", "Move this step up.")
        self.premises.step = step
        with _blamed_on(step):
            match.definition.does["given"](self.premises, **match.slots)

    def _load(self, setting: Setting) -> Phrasebook:
        try:
            return phrasebook(setting.load(self.premises, setting.on_request))
        except RulesError as error:
            # A fault in a setting points into its PATH=VALUE, which the scenario's author never wrote.
            steps = {text: step.location for step, text in self.premises.settings}
            located = (
                replace(f, location=steps.get(f.location.file.text, f.location)) if f.location else f
                for f in error.faults
            )
            raise RulesError(*located) from None

    def _match(self, book: Phrasebook) -> Iterator[tuple[Step, Match]]:
        scenario = self.scenario
        faults = list(hidden_steps(scenario.prose, lambda text: bool(book.matches(text)), scenario.language))
        for step in scenario.steps:
            try:
                with _blamed_on(step):
                    match = book.find(step.keyword, step.text, scenario.language)
                    if step.doc_string and match.definition.does[step.keyword] is not house_rules:
                        raise fault(None, "this step takes no doc string", "Only `these house rules:` does.")
                if step.keyword == "given" and match.definition in GAME_STEPS:
                    self._premise(step, match)
                yield step, match
            except RulesError as error:
                faults += error.faults
        if faults:
            raise RulesError(*faults)

    def _set_up(self, book: Phrasebook, seed: int) -> Play:
        premises = self.premises
        if premises.players is None:
            hint = "Start it with a step such as `Given a 3-player game`."
            raise fault(self.scenario.location, "this scenario has no game", hint)
        steps = [step for step, match in self.steps if match.definition in GAME_STEPS and "text" not in match.slots]
        with _blamed_on(steps[-1]):
            try:
                seed = seed if premises.seed is None else premises.seed
                game = opening(book.rules, premises.players, seed, premises.set_up)
            except ValueError as error:
                raise fault(None, str(error), "Change the players, or the rules with a variant.") from None
        play = Play(book, game, self.scenario.language)
        if premises.seed is not None:
            play.draft()[UNSHUFFLED] = False
        return play


def _is_premise(step: Step, match: Match) -> bool:
    return step.keyword == "given" and (match.definition in GAME_STEPS or match.definition in RULE_STEPS)


def _things_in(values: Any) -> Iterator[Thing | None]:
    for value in values:
        if isinstance(value, Pile | Held):
            yield value.holder
        elif isinstance(value, Thing):
            yield value
        elif isinstance(value, tuple):
            yield from _things_in(value)


@contextmanager
def _blamed_on(step: Step) -> Iterator[None]:
    """A fault with no line of its own gets the step's. One in a rule says which step ran into it."""
    try:
        yield
    except Trouble as trouble:
        raise fault(step.location, trouble.message, trouble.hint) from None
    except RulesError as error:
        context = f"\nThis happened at {step.location}: {step}"
        faults = (
            replace(each, hint=each.hint + context) if each.location else replace(each, location=step.location)
            for each in error.faults
        )
        raise RulesError(*faults) from None
