"""The bots of one game. Resumed, branched or undone, they play as they would have without the break."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from aoe3.api import Game
from aoe3.bots.playing import seat_bot
from aoe3.bots.protocol import Bot
from aoe3.bots.registry import learning_bots
from aoe3.bots.skills import Skills, skills_beside
from aoe3.common.faults import RulesError, fault
from aoe3.engine.game import Option, Rules
from aoe3.workbench.adaptation import Adaptation, adaptation_to

# To bring their chance to where it stood, these are asked all their earlier choices again. The expert and
# the bots that build on it need no such help.
_QUICK_BOTS = ("random", "standard")


@dataclass
class _Seat:
    """`asked` is the latest game that the bot was asked about, and `index` its place among the games."""

    bot: Bot
    asked: Game | None = None
    index: int = -1

    def can_go_on(self, games: Sequence[Game]) -> bool:
        return self.index < len(games) - 1 and games[self.index] is self.asked


class SeatedBots:
    """`weights` are those that the bots have had so far. Without any, they take those beside the rules."""

    def __init__(self, rules: Rules, weights: Skills | None = None) -> None:
        self._rules, self.weights = rules, weights
        # What the bot that is to move is waiting for.
        self.adaptation: Adaptation | None = None
        self._seats: dict[str, _Seat] = {}

    def weights_to_save(self, names: Sequence[str]) -> Skills | None:
        if self.weights is None and learning_bots(self._rules, names):
            with suppress(RulesError):  # damaged weights are reported once a bot is to move
                self.weights = skills_beside(self._rules)
        return self.weights

    def choose(self, name: str, player: str, games: Sequence[Game]) -> Option | str | None:
        """The bot's choice in the last game, or None while it is still adapting to the rules."""
        seat = self._seats.get(player)
        if seat is None or (name in _QUICK_BOTS and not seat.can_go_on(games)):
            if learning_bots(self._rules, [name]) and not self._adapt(name):
                return None
            seat = self._seats[player] = _Seat(seat_bot(games[-1], player, name, self.weights))
        missed = games[seat.index + 1 : -1] if name in _QUICK_BOTS else ()
        seat.asked, seat.index = games[-1], len(games) - 1
        for game in missed:
            if game.decision and game.decision.player == player:
                _ask(seat.bot, game, player)
        return _ask(seat.bot, games[-1], player)

    def _adapt(self, name: str) -> bool:
        """Whether the weights fit the rules by now."""
        self.adaptation = None
        adaptation = adaptation_to(self._rules, name, self.weights or skills_beside(self._rules))
        if adapted := adaptation.weights():
            self.weights = adapted
        else:
            self.adaptation = adaptation
        return adapted is not None


def _ask(bot: Bot, game: Game, player: str) -> Option | str:
    try:
        return bot.choose(game.view(player))
    except RulesError:
        raise
    except Exception as error:
        message = f"the bot that plays {player} has failed: {type(error).__name__}: {error}"
        hint = "Resume the game with `aoe3 play`, and give that seat to another with --seats."
        raise fault(None, message, hint) from error
