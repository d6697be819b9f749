"""The default bot. A network scores its options, and what the network has never seen is tried on a sample."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from aoe3.api import Game, View
from aoe3.bots.changes import digests
from aoe3.bots.forecast import scores_in
from aoe3.bots.network.playing import NetworkInPlay
from aoe3.bots.skills import Skills
from aoe3.bots.standard import draw, odds
from aoe3.bots.styles import EXPERT
from aoe3.common.faults import RulesError
from aoe3.engine.game import Option, Rules, choice_behind, open_choice, position_of, take
from aoe3.engine.inspect import Answer, OpenChoice, Position, Thing, digest, inspect, position_at

TEMPERATURE = 0.25
# The values are rough, so a free action must gain this many points.
_WORTH_ACTING = 0.6
# Free actions are on offer turn after turn, and trying them costs as much as several choices. So they are tried at
# this share of the offers: those that a designer has added or changed, and the others.
_TRIES_OWN_ACTIONS, _TRIES_ANY_ACTION = 1 / 2, 1 / 512
_MOST_TRIED = 12
_LOTS = 2**20


class Judge:
    """Rates options and positions from what one player sees, with the leanings of the expert and of `bot`."""

    def __init__(self, rules: Rules, skills: Skills, bot: str = EXPERT) -> None:
        network = skills.network
        leanings = [skills.leanings[name] for name in dict.fromkeys([EXPERT, bot]) if name in skills.leanings]

        def leaning(keys: Sequence[str], moments: tuple[str, ...]) -> float:
            return sum(each.total(keys, moments) for each in leanings)

        self._rules, self._network = rules, NetworkInPlay(rules, network, skills.footing.total, leaning)
        inspector, known = inspect(rules), digests(rules)
        self._new_things = {inspector.thing(key) for key in known.keys() - network.fitted_to.keys()} - {None}
        signs = set(network.table_signs)
        self._new_choices = {point.id for point in inspector.choice_points if f"asked {point.id}" not in signs}
        self._own_actions = {action for action in inspector.things("actions") if action.key in known}

    def scores(self, choice: OpenChoice) -> list[float]:
        """By the network alone."""
        return self._network.scores(position_at(self._rules, choice), choice)

    def values(self, position: Position, viewer: Thing) -> list[float]:
        """By how many points each seat will beat the table's mean from here on."""
        choice = position.choice
        return self._network.values(position, viewer, choice) if choice else [0] * len(position.seats)

    def considered(self, view: View, choice: OpenChoice, seed: int) -> list[float]:
        """An option that is new to the network gains the points by which the position after it beats the others."""
        scores, options = self.scores(choice), choice.options
        is_new = choice.point.id in self._new_choices
        # What a placement is worth shows only once its box is resolved.
        if choice.point.is_placement or not (is_new or (self._new_things and self._new_things.intersection(options))):
            return scores
        prospects = self._after(view.sample(seed), choice.player, options)
        for index, option in enumerate(options if prospects else ()):
            if is_new or option in self._new_things:
                own = prospects.get(index, min(prospects.values()))
                scores[index] += own - sum(prospects.values()) / len(prospects)
        return scores

    def free_action(self, view: View, choice: OpenChoice, seed: int) -> int | None:
        """The index of one that pays, if any is found."""
        lot = seed % _LOTS / _LOTS
        if lot >= (_TRIES_OWN_ACTIONS if self._own_actions else _TRIES_ANY_ACTION):
            return None
        actions = choice.free_actions()
        tried = [each for each in actions if lot < _TRIES_ANY_ACTION or each.action in self._own_actions]
        if not tried:
            return None
        sample = view.sample(seed)
        prospects = self._after(sample, choice.player, tried)
        best = max(prospects, key=prospects.__getitem__, default=None)
        if best is None or prospects[best] < self.prospect(sample, choice.player) + _WORTH_ACTING:
            return None
        return actions.index(tried[best])

    def margins(self, sample: Game, viewer: Thing) -> list[float]:
        """By how many points each seat is expected to end above the table's mean. Scores may be secret."""
        position = position_of(sample)
        scores, values = scores_in(position), self.values(position, viewer)
        mean = sum(scores) / len(scores)
        return [score - mean + value for score, value in zip(scores, values, strict=True)]

    def prospect(self, sample: Game, player: Thing) -> float:
        return self.margins(sample, player)[position_of(sample).seats.index(player)]

    def _after(self, sample: Game, player: Thing, answers: Sequence[Answer]) -> dict[int, float]:
        """The prospect after each answer, by its index. Of many, only some are tried."""
        choice, prospects = open_choice(sample), {}
        offered = [*choice.options, *choice.free_actions()] if choice else []
        for index in range(0, len(answers), -(-len(answers) // _MOST_TRIED)):
            if answers[index] in offered:
                # A rule that fails is for the true game to report, as only that can be saved.
                with suppress(RulesError):
                    take(game := sample.clone(), answers[index])
                    prospects[index] = self.prospect(game, player)
        return prospects


@lru_cache(maxsize=12)
def judge_for(rules: Rules, skills: Skills, bot: str = EXPERT) -> Judge:
    return Judge(rules, skills, bot)


class ExpertBot:
    """It keeps nothing from one choice to the next, so a resumed game goes on as it would have."""

    def __init__(self, rules: Rules, seed: int, skills: Skills, bot: str = EXPERT) -> None:
        self._rules, self._seed, self._judge = rules, seed, judge_for(rules, skills, bot)

    def choose(self, view: View) -> Option:
        decision = view.decision
        assert decision is not None
        choice = choice_behind(decision)
        seed = digest(f"{self._seed}/{position_at(self._rules, choice).moves_made}")
        if (action := self._judge.free_action(view, choice, seed)) is not None:
            return decision.free_actions[action]
        return decision.options[self._pick(view, choice, seed // _LOTS) if len(choice.options) > 1 else 0]

    def _pick(self, view: View, choice: OpenChoice, seed: int) -> int:
        return draw(odds(self._judge.considered(view, choice, seed), TEMPERATURE), seed % _LOTS / _LOTS)
