"""Seats bots at a game, and lets them play it."""

from collections.abc import Mapping

from aoe3.api import Game, View
from aoe3.bots.protocol import Bot
from aoe3.bots.registry import make_bot
from aoe3.bots.skills import Skills
from aoe3.engine.game import first_seed, open_choice, position_of
from aoe3.engine.inspect import digest


def seat_bot(game: Game, player: str, name: str, skills: Skills | None = None) -> Bot:
    """The bot for one seat. Its seed follows from the game's, so the lab, the terminal and the page play alike."""
    return make_bot(name, game.rules, digest(f"{first_seed(game)}/{game.players.index(player)}"), skills)


def play(game: Game, bots: Mapping[str, Bot]) -> None:
    """Play until the game is over, or until it is the turn of a player who has no bot."""
    seated = {seat: bots.get(seat.name()) for seat in position_of(game).seats}
    while (choice := open_choice(game)) and (bot := seated[choice.player]) is not None:
        game.choose(bot.choose(View(game.clone(), choice.player)))
