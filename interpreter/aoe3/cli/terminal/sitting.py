"""A game at the terminal: asks the people, lets the bots move, and keeps the game saved throughout."""

import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from aoe3.bots.protocol import Bot
from aoe3.cli.terminal.board import draw_game, player_name, result
from aoe3.cli.terminal.chronicle import tell
from aoe3.cli.terminal.menu import Menu
from aoe3.cli.terminal.save_file import SaveFiles, unused_name
from aoe3.cli.terminal.screen import Screen, joined, styled
from aoe3.engine.decision import Option
from aoe3.engine.rules import program_of
from aoe3.language.faults import RulesError, fault, nearest
from aoe3.records.game import Game
from aoe3.records.saved import SavedGame
from aoe3.rulebook.lookup import UnknownRule, find
from aoe3.rulebook.prose import details_of, full_name, gist

_TALL = 56
_HELP = {
    "NUMBER or WORDS": "take an option; a few of its words will do, in English or German",
    "options": "list all options",
    "why [WORDS]": "say why a move is not offered",
    "rule NAME": "read a building, box or any other rule",
    "board": "draw the whole board",
    "peek": "draw it with the tiles that only you have seen",
    "undo": "take back the last move that a person made",
    "save [FILE]": "keep a copy of this moment; the game itself is saved after each of your moves",
    "quit": "stop for now; so does Ctrl-C",
}


class Sitting:
    """`games` holds the game after each move, for undo. Seats without a bot are people."""

    def __init__(
        self, games: list[Game], bots: Mapping[str, Bot], table: dict[str, Any], files: SaveFiles, path: Path
    ) -> None:
        self.path = path
        self._games, self._bots, self._table, self._files = games, bots, table, files
        self._screen, self._errors = Screen(), Screen(errors=True)
        self._people = [player for player in self.game.players if player not in bots]
        self._saved: Game | None = None
        self._drawn: Game | None = None
        self._told = len(self.game.moves)
        self._commands: dict[str, Callable[[str], None]] = {
            "options": lambda _: Menu(self.game).print_list(self._screen),
            "why": self._why,
            "rule": self._rule,
            "board": lambda _: self._present(),
            "peek": lambda _: draw_game(self._screen, self.game, self._chooser),
            "undo": lambda _: self._undo(),
            "save": self._save_copy,
            "help": lambda _: self._screen.table([words, what] for words, what in _HELP.items()),
            "quit": _quit,
        }

    @property
    def game(self) -> Game:
        return self._games[-1]

    @property
    def is_saved(self) -> bool:
        return self._saved is self.game

    def run(self) -> None:
        """Plays until the game ends or the people stop. However it ends, the game is saved."""
        seats = ", ".join(f"{colour}: {name}" for colour, name in self._table["seats"].items())
        self._screen.say(f"{seats}." + " Type `help` at any choice." * bool(self._people))
        try:
            self.save()
            self._play()
        except (EOFError, KeyboardInterrupt):
            self._screen.say()
        except RulesError:
            self._catch_up()
            raise
        finally:
            self.save()

    def save(self) -> None:
        if self.is_saved:
            return
        saved, path = SavedGame.of(self.game, self._table), self.path
        if not self._files.may_write(path):
            self.path = unused_name(path)
            self._errors.say(f"Something else has written to {path}, so this game goes on in {self.path}.")
        try:
            self._files.write(self.path, saved)
        except RulesError as error:
            self.path = Path(tempfile.mkdtemp(prefix="aoe3-"), "game.json")
            self._errors.say(f"{error.faults[0].message}, so this game goes on in {self.path}.")
            self._files.write(self.path, saved)
        self._saved = self.game

    @property
    def _chooser(self) -> str | None:
        return decision.player if (decision := self.game.decision) else None

    def _play(self) -> None:
        while decision := self.game.decision:
            round_ = self.game.round
            if self._asks_person(self.game):
                self._catch_up()
                self._ask()
                self.save()
            else:
                self._move(self._bots_move(decision.player) if decision.player in self._bots else decision.options[0])
            if self.game.round != round_:
                self._catch_up()
        self._catch_up()
        draw_game(self._screen, self.game)
        self._screen.say(f"\n{result(self.game.scores, self.game.winners)}", "bold")

    def _asks_person(self, game: Game) -> bool:
        """A choice with one option and no free action is made for them."""
        decision = game.decision
        return bool(decision and decision.player in self._people and (decision.options[1:] or decision.free_actions))

    def _bots_move(self, player: str) -> Option | str:
        try:
            return self._bots[player].choose(self.game.view(player))
        except RulesError:
            raise
        except Exception as error:
            message = f"the bot that plays {player} has failed: {type(error).__name__}: {error}"
            raise fault(None, message, "Resume the game, and give that seat to another with --seats.") from error

    def _move(self, option: Option | str) -> None:
        following = self.game.clone()
        following.choose(option)
        self._games.append(following)

    def _catch_up(self) -> None:
        self.save()
        if (moves := len(self.game.moves)) > self._told:
            self._screen.say()
            tell(self._screen, self.game, self._told + 1)
        self._told = moves

    def _present(self, since: Game | None = None) -> None:
        # Several people share the screen, so it shows only what all of them know.
        draw_game(self._screen, self.game, self._people[0] if len(self._people) == 1 else None, since)
        self._drawn = self.game
        decision = self.game.decision
        assert decision is not None
        self._screen.say()
        self._screen.say(joined([player_name(decision.player) + styled(":"), styled(decision.prompt, "bold")], " "))
        Menu(self.game).print(self._screen)

    def _ask(self) -> None:
        """Returns once a move has been made or taken back."""
        before, drawn = self.game, self._drawn
        # On a small screen the whole board would push the other players' moves out of sight.
        is_brief = drawn and (drawn.round, drawn.stage) == (before.round, before.stage) and self._screen.height < _TALL
        self._present(drawn if is_brief else None)
        while self.game is before:
            try:
                self._obey(self._screen.ask(str(self._chooser)))
            except RulesError as error:
                self._errors.verbatim(error)
                self._screen.say("Nothing has changed.")

    def _obey(self, typed: str) -> None:
        """An option wins over a command of the same name, which a leading `/` still reaches."""
        menu = Menu(self.game)
        word, _, rest = typed.removeprefix("/").partition(" ")
        word = {"?": "help", "": "help", "q": "quit", "exit": "quit"}.get(word, word.casefold())
        if typed and not typed.startswith("/") and (option := menu.exactly(typed)):
            self._move(option)
        elif word in self._commands:
            self._commands[word](rest.strip())
        # `3 soldiers` resembles `2 soldiers and 3 colonists`, so words with a count must be exact.
        elif len(matches := menu.resembling(typed)) == 1 and not any(map(str.isdecimal, typed)):
            self._move(matches[0])
        elif matches:
            self._screen.say("Which of these?")
            menu.print_list(self._screen, matches)
        elif command := nearest(word, self._commands):
            self._screen.say(f"Did you mean `{command}`? `help` lists the commands.")
        else:
            self._screen.say("\n".join(menu.why_not(typed)))

    def _why(self, words: str) -> None:
        menu, words = Menu(self.game), words.removeprefix("not ").rstrip("?")
        if words and (option := menu.exactly(words)):
            self._screen.say(f"`{option}` is an option.")
        elif matches := menu.resembling(words):
            self._screen.say("These are options:")
            menu.print_list(self._screen, matches)
        else:
            self._screen.say("\n".join(menu.why_not(words)) or "No condition rules anything out here. Try `why WORDS`.")

    def _rule(self, name: str) -> None:
        program = program_of(self.game.rules)
        try:
            entries = find(program, name or str(self.game.stage)).entries
        except UnknownRule as error:
            self._screen.say(error)
            return
        for entry in (each for found in entries for each in (found, *found.parts)):
            texts = [gist(program, entry), *(detail.text for detail in details_of(program, entry))]
            self._screen.say(
                joined([styled(f"{full_name(entry)}:", "bold"), *texts, styled(entry.location, "dim")], " ")
            )

    def _undo(self) -> None:
        earlier = [number for number, game in enumerate(self._games[:-1]) if self._asks_person(game)]
        if not earlier:
            self._screen.say("There is no move to take back.")
            return
        self._told = len(self._games[earlier[-1]].moves)
        self._screen.say(f"Taken back: {self.game.moves[self._told]}")
        del self._games[earlier[-1] + 1 :]

    def _save_copy(self, name: str) -> None:
        if name := name.strip("\"'"):
            path = Path(name if Path(name).suffix else f"{name}.json")
            self._files.write(path, SavedGame.of(self.game, self._table))
        self._screen.say(f"Saved as {path if name else self.path}.")


def _quit(_: str) -> None:
    raise EOFError
