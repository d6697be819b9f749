"""Lets bots play a game."""

from collections.abc import Mapping

from aoe3.bots.protocol import Bot
from aoe3.engine.cells import OPEN, SEATS
from aoe3.engine.game import Game, View, cells_of


def play(game: Game, bots: Mapping[str, Bot]) -> None:
    """Play until the game is over, or until it is the turn of a player who has no bot."""
    seated = {seat: bots.get(seat.name()) for seat in cells_of(game)[SEATS]}
    while (asked := cells_of(game)[OPEN]) and (bot := seated[asked[1]]) is not None:
        game.choose(bot.choose(View(game.clone(), asked[1])))
