"""A game at the terminal: prints what happens, and reads the people's moves and commands."""

from collections.abc import Callable
from pathlib import Path

from aoe3.api import Game
from aoe3.cli.console import complain
from aoe3.cli.terminal.board_tables import draw_game
from aoe3.cli.terminal.log_lines import print_log
from aoe3.cli.terminal.menu import Menu
from aoe3.cli.terminal.reasons import answer_question
from aoe3.cli.terminal.score_tables import print_ties, score_line
from aoe3.cli.terminal.screen import Screen, joined, styled
from aoe3.common.faults import RulesError, nearest
from aoe3.engine.game import open_choice, position_of
from aoe3.engine.inspect import Thing, inspect
from aoe3.rulebook.finder import UnknownRule, find
from aoe3.rulebook.prose import full_name, gist, price_fact
from aoe3.views.ledger import moves_of
from aoe3.views.question import OptionView, QuestionView
from aoe3.views.texts import Texts
from aoe3.workbench.session import GameSession

_TALL = 56
_HELP = {
    "NUMBER or WORDS": "take an option; a few of its words will do, in English or German",
    "options": "list all options",
    "why [WORDS]": "say why a move is not offered",
    "explain NAMES": "say why the rules did or did not act, as in `explain Peru` or `explain Red VP in round 3`",
    "rule NAME": "read a building, box or any other rule",
    "board": "draw the whole board",
    "peek": "draw it with what only you have seen",
    "undo": "take back the last move that a person made",
    "redo": "make it again",
    "save [FILE]": "keep a copy of this moment; the game itself is saved after each of your moves",
    "quit": "stop for now; so does Ctrl-C",
}


_SHORT_FORMS = {"?": "help", "": "help", "q": "quit", "exit": "quit"}


class PlayLoop:
    _menu: Menu

    def __init__(self, session: GameSession) -> None:
        self._session = session
        self._screen = Screen()
        self._drawn: Game | None = None
        # The person who has the screen alone, for a secret question.
        self._alone: Thing | None = None
        # Before the first move, the log of set-up is still to be printed.
        self._moves_logged = position_of(session.game).moves_made or -1
        self._warned = {""}
        self._commands: dict[str, Callable[[str], None]] = {
            "options": lambda _: self._menu.print_list(self._screen, self._menu.question.moves),
            "why": self._why,
            "explain": lambda names: answer_question(self._screen, session.sight(session.game, self._alone), names),
            "rule": self._rule,
            "board": lambda _: self._present(),
            "peek": lambda _: self._peek(),
            "undo": lambda _: self._undo(),
            "redo": lambda _: self._redo(),
            "save": self._save_copy,
            "help": lambda _: self._screen.table([words, what] for words, what in _HELP.items()),
            "quit": _quit,
        }

    def run(self) -> None:
        """Plays until the game ends or the people stop. However it ends, the game is saved."""
        session = self._session
        seats = ", ".join(f"{colour}: {name}" for colour, name in session.seats.items())
        self._screen.say(f"{seats}. Type `help` at any choice." if session.people() else f"{seats}.")
        try:
            session.save()
            self._play()
        except (EOFError, KeyboardInterrupt):
            self._screen.say()
        except RulesError:
            self._catch_up()
            raise
        finally:
            # Ctrl-C may have come in the middle of saving.
            if not session.file.written:
                session.save()
            self._warn_once(session.file.warning)

    def _play(self) -> None:
        session = self._session
        while not session.game.over:
            if (choice := open_choice(session.game)) is None:
                session.play_on(session.timeline.revision)
                continue
            round_ = session.game.round
            if session.asks_person(session.game):
                self._catch_up()
                sight = session.sight(session.game, choice.player if choice.point.private else None)
                self._menu = Menu(QuestionView(choice), sight)
                self._ask()
            else:
                session.let_bots_move(session.timeline.revision, rush=True)
            if (adaptation := session.bots.adaptation) and adaptation.has_practised:
                self._warn_once("The bots are practising under these rules. This happens only once.")
            if session.game.round != round_:
                self._catch_up()
        self._catch_up()
        draw_game(self._screen, session.sight(session.game))
        self._screen.say(f"\n{score_line(session.game.scores, session.game.winners)}", "bold")
        print_ties(self._screen, position_of(session.game))

    def _warn_once(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            Screen(errors=True).say(warning)

    def _catch_up(self) -> None:
        """Print the log since it was last printed."""
        self._warn_once(self._session.file.warning)
        position = position_of(self._session.game)
        if position.moves_made > self._moves_logged:
            self._screen.say()
            print_log(self._screen, position, self._moves_logged + 1, self._session.people())
        self._moves_logged = position.moves_made

    def _present(self, since: Game | None = None) -> None:
        session = self._session
        sight = session.sight(session.game, self._alone)
        draw_game(self._screen, sight, session.sight(since) if since else None)
        self._drawn = session.game
        if sight.shows_question:
            self._menu.print(self._screen)

    def _peek(self) -> None:
        session, player = self._session, self._menu.question.player
        sight = session.sight(session.game, player)
        if self._alone or len(session.people()) == 1 or not self._screen.is_terminal:
            draw_game(self._screen, sight)
            return
        with self._screen.private():
            draw_game(self._screen, sight, session.sight(session.game))
            self._screen.ask("Enter hides this")

    def _ask(self) -> None:
        """Returns once a move has been made or taken back."""
        before, drawn = self._session.game, self._drawn
        # On a small screen the whole board would push the other players' moves out of sight.
        is_brief = drawn and (drawn.round, drawn.stage) == (before.round, before.stage) and self._screen.height < _TALL
        self._present(drawn if is_brief else None)
        if self._session.sight(before).shows_question:
            self._read_until_changed(before)
        else:
            self._ask_in_secret(before)
        if (made := position_of(self._session.game).moves_made) < position_of(before).moves_made:
            self._moves_logged = made
            self._screen.say(f"Taken back: {moves_of(position_of(before), self._session.people())[made]}")

    def _ask_in_secret(self, game: Game) -> None:
        player = self._menu.question.player
        self._screen.say(f"\n{player} is to choose in secret. The others look away.", "bold")
        while self._session.game is game and (typed := self._screen.ask("Enter shows the question").casefold()):
            word = _SHORT_FORMS.get(typed, typed)
            if word in ("undo", "redo", "quit"):
                self._commands[word]("")
            else:
                self._screen.say("Press Enter alone, or type `undo`, `redo` or `quit`.")
        if self._session.game is game:
            with self._screen.private():
                self._alone = player
                self._present(game)
                self._read_until_changed(game)
                self._alone = None

    def _read_until_changed(self, before: Game) -> None:
        while self._session.game is before:
            try:
                self._obey(self._screen.ask(self._menu.question.player.name()))
            except RulesError as error:
                complain(error)
                self._screen.say("Nothing has changed.")

    def _obey(self, typed: str) -> None:
        """An option wins over a command of the same name, which a leading `/` still reaches."""
        menu = self._menu
        word, _, rest = typed.removeprefix("/").partition(" ")
        word = _SHORT_FORMS.get(word, word.casefold())
        if typed and not typed.startswith("/") and (option := menu.exactly(typed)):
            self._move(option)
        elif word in self._commands:
            self._commands[word](rest.strip())
        # `3 soldiers` resembles `2 soldiers and 3 colonists`, so words with a count must be exact.
        elif len(matches := menu.question.resembling(typed)) == 1 and not any(map(str.isdecimal, typed)):
            self._move(matches[0])
        elif matches:
            self._screen.say("Which of these?")
            menu.print_list(self._screen, matches)
        elif command := nearest(word, self._commands):
            self._screen.say(f"Did you mean `{command}`? `help` lists the commands.")
        else:
            self._screen.say(menu.why_not(typed))

    def _move(self, option: OptionView) -> None:
        self._session.move(self._session.timeline.revision, option.move)

    def _why(self, words: str) -> None:
        words = words.removeprefix("not ").rstrip("?")
        if words and (option := self._menu.exactly(words)):
            self._screen.say(f"`{option.words}` is an option.")
        elif matches := self._menu.question.resembling(words):
            self._screen.say("These are options:")
            self._menu.print_list(self._screen, matches)
        else:
            self._screen.say(self._menu.why_not(words) or "No condition rules anything out here. Try `why WORDS`.")

    def _rule(self, name: str) -> None:
        inspector = inspect(self._session.game.rules)
        try:
            entries = find(inspector, name or str(self._session.game.stage)).entries
        except UnknownRule as error:
            self._screen.say(error)
            return
        at_this_table = Texts(inspector.rules, len(self._session.game.players))
        for entry in (each for found in entries for each in (found, *found.parts)):
            texts = [text for text, _ in at_this_table.of_parts(entry)] or [gist(inspector, entry)]
            if price := price_fact(inspector, entry):
                texts.append(f"{price}.")
            self._screen.say(
                joined([styled(f"{full_name(entry)}:", "bold"), *texts, styled(entry.location, "dim")], " ")
            )

    def _undo(self) -> None:
        session = self._session
        if session.undo_point(session.timeline.games) is None:
            self._screen.say("There is no move to take back.")
        else:
            session.undo(session.timeline.revision)

    def _redo(self) -> None:
        timeline = self._session.timeline
        if timeline.undone:
            self._session.redo(timeline.revision)
        else:
            self._screen.say("There is no move to make again.")

    def _save_copy(self, name: str) -> None:
        session = self._session
        path = session.file.written
        if name := name.strip("\"'"):
            path = Path(name if Path(name).suffix else f"{name}.json")
            session.file.write(path, session.saved().text())
        self._screen.say(f"Saved as {path}." if path else session.file.warning)


def _quit(_: str) -> None:
    raise EOFError
