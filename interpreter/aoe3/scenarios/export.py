"""Writes a moment of a game as a scenario that runs.

The Givens are found by playing them: whatever differs from a fresh game is stated and set, until nothing
differs. Chance is stated as the draws and rolls that it gave. The scenario is then run, and only if that
is not enough to repeat the game does it get the seed and the order of every pile.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from aoe3.engine import journal
from aoe3.engine.cells import CHANCE, OPEN, SEATS, SEED, Cells
from aoe3.engine.changes import is_known
from aoe3.engine.choices import Placement
from aoe3.engine.game import Game, cells_of, take
from aoe3.engine.ledger import move_words
from aoe3.engine.options import FreeAction
from aoe3.engine.things import Pile, Thing
from aoe3.engine.wording import listed
from aoe3.language.faults import RulesError, fault
from aoe3.language.source import SourceFile
from aoe3.records.replay import replay
from aoe3.records.saved import SavedGame
from aoe3.scenarios import aspects
from aoe3.scenarios.checks import say_winners
from aoe3.scenarios.features import read_scenarios
from aoe3.scenarios.layout import Script, rules_in_force
from aoe3.scenarios.phrasebook import phrasebook
from aoe3.scenarios.play import Play, is_forced, opening
from aoe3.scenarios.premises import DEFAULT_SEED
from aoe3.scenarios.run import Run, Setting
from aoe3.scenarios.survey import survey
from aoe3.scenarios.tiles import is_stock

_PASSES = 3
_GUESSES = 30


def export_scenario(game: Game, hide: bool = False) -> str:
    """The scenario for the last move: from the start of its box or phase, up to the next real choice.

    With `hide`, it tells neither the seed nor a tile that some player has not seen.
    """
    moment = _Moment(game)
    for exact, guess in [(False, guess) for guess in range(_GUESSES)] if hide else [(False, None), (True, None)]:
        try:
            text = _Writer(moment, exact, guess).text()
            Run(read_scenarios(SourceFile("exported.feature", text))[0], Setting(lambda *_: game.rules)).finish()
        except RulesError as error:
            problem = error.faults[0]
        else:
            return text
    hint = "Without hidden tiles it cannot be repeated." if hide else f"{problem.message}\n{problem.hint}"
    raise fault(None, "this moment cannot be written as a scenario", f"{hint}\nSave the game instead.")


class _Moment:
    """`first` is the position at the start of `stage`, `entries` the journal since, and `game` where it leads."""

    def __init__(self, game: Game) -> None:
        again = replay(SavedGame.of(game), game.rules, keep_stages=True)
        if again.divergence:
            raise fault(None, "this game cannot be written as a scenario", str(again.divergence))
        self.game, self.moves = again.games[-1].clone(), len(again.games) - 1
        entries = journal.entries(cells_of(self.game))
        kinds = [entry[0] for entry in entries]

        def last(kind: str, end: int = len(kinds)) -> int:
            return max((index for index in range(end) if kinds[index] == kind), default=-1)

        moved = last(journal.MOVE)
        index = last(journal.STAGE, moved) if moved > last(journal.STARTED) else last(journal.STAGE)
        if index < 0:
            raise fault(None, "nothing has been played in this game", "Start it first.")
        # A Then takes forced choices, so the scenario must end beyond them.
        while is_forced(self.game):
            take(self.game, cells_of(self.game)[OPEN][2][0])
        _, self.stage, self.round, self.first = entries[index]
        self.entries = journal.entries(cells_of(self.game))[index + 1 :]


class _Writer:
    """With `exact` it states all of chance. With a `guess`, hidden tiles are left out or made up."""

    def __init__(self, moment: _Moment, exact: bool, guess: int | None) -> None:
        self._moment, self._exact = moment, exact
        self._book = phrasebook(moment.game.rules)
        self._program, self._script = self._book.program, Script()
        self._last = cells_of(moment.game)
        piles = self._program.components.piles.values()
        self._hidden = [pile for pile in piles if guess is not None and not is_known(self._last, pile, None)]
        self._guessed = cells_of(moment.game.sample(None, guess or 0))

    def text(self) -> str:
        moment, script = self._moment, self._script
        play = self._set_up()
        self._state(play, self._disguised(moment.first))
        self._fix_chance(play)
        script.add("When", f"play continues from {moment.stage}")
        for entry in moment.entries:
            if entry[0] == journal.MOVE:
                script.add("When", _say_move(entry))
            elif entry[0] == journal.ARRANGED:
                script.extend("Given", self._changes(entry[1], entry[2]))
        script.extend("Then", self._changes(moment.first, self._last))
        if decision := moment.game.decision:
            script.add("Then", f"{decision.player} is to choose")
        else:
            script.extend("Then", ["the game is over", say_winners(moment.game.winners)])
        when = f"after move {moment.moves}" if moment.moves else "before the first move"
        return script.text(
            f"A game of {listed(moment.game.players)}", f"{moment.stage} in round {moment.round}, {when}"
        )

    def _set_up(self) -> Play:
        moment, stages = self._moment, self._program.stages
        seats, seed = moment.first[SEATS], moment.first[SEED] if self._exact else DEFAULT_SEED
        is_usual, set_up = list(seats) == self._program.components.players[: len(seats)], moment.stage in stages.round
        game = f"a {len(seats)}-player game" if is_usual else f"a game with {listed(moment.game.players)}"
        self._script.add("Given", game + " before set-up" * (not set_up))
        rules_in_force(self._program.checked.recipe, self._script)
        if self._exact:
            self._script.add("Given", f"the seed is {seed}")
        return Play(self._book, opening(moment.game.rules, tuple(moment.game.players), seed, set_up))

    def _give(self, play: Play, text: str) -> None:
        match = self._book.find("given", text)
        match.definition.does["given"](play, **match.slots)
        self._script.add("Given", text)

    def _state(self, play: Play, c: Cells) -> None:
        """One step may disturb what an earlier one set, so it can take a second pass."""
        touched = {entry[2] for entry in self._moment.entries if entry[0] == journal.REVEAL}
        left_out = [pile for pile in self._hidden if pile not in touched and c[pile.slot] and self._last[pile.slot]]
        skipped, stated = set(map(aspects.Tiles, left_out)), set()
        for _ in range(_PASSES):
            before = len(self._script)
            for heading, found in survey(self._program, c, with_gaps=True).items():
                self._script.heading(heading)
                for aspect in (aspect for aspect in found if aspect not in skipped):
                    value = aspect.read(c)
                    # What chance dealt is stated even where the fresh game happens to agree.
                    is_dealt = isinstance(aspect, aspects.Tiles) and value and _is_dealt(aspect.pile)
                    if not aspect.same(aspect.read(play.draft()), value) or (is_dealt and aspect not in stated):
                        self._give(play, self._say(aspect, value, c))
                        stated.add(aspect)
            if len(self._script) == before:
                return

    def _fix_chance(self, play: Play) -> None:
        first, piles = self._moment.first, self._program.components.piles.values()
        self._script.heading("Chance")
        for aspect in (aspects.Tiles(pile) for pile in piles if is_stock(pile) and not self._hidden):
            if self._exact or not aspect.same(aspect.read(play.draft()), aspect.read(first)):
                self._give(play, aspect.say(aspect.read(first)))
        for stream in sorted(first[CHANCE].keys() | play.draft()[CHANCE].keys()) if self._exact else ():
            self._give(play, aspects.Chance(stream).say(first[CHANCE].get(stream, 0)))
        for pile, tiles in self._draws().items():
            own_phrase = self._book.say(aspects.Tiles(pile), tuple(tiles), first, "next_from")
            plain = f"the next draws from {aspects.say_pile(pile)} are {aspects.say_tiles(tiles)}"
            self._script.add("Given", own_phrase or plain)
        if rolls := [str(entry[3]) for entry in self._moment.entries if entry[0] == journal.ROLL]:
            self._script.add("Given", f"the next {'rolls are' if rolls[1:] else 'roll is'} {', '.join(rolls)}")

    def _draws(self) -> dict[Pile, list[Thing]]:
        drawn: dict[Pile, list[Thing]] = {}
        for _, site, tiles, source, destination in (e for e in self._moment.entries if e[0] == journal.TILES):
            at = site.location
            if is_stock(source) and not at.file.line(at.line)[at.column - 1 :].startswith("move "):
                shown = self._guessed[destination.slot][: len(tiles)] if destination in self._hidden else tiles
                drawn.setdefault(source, []).extend(shown)
        return drawn

    def _disguised(self, c: Cells) -> Cells:
        c = c[:]
        for pile in self._hidden:
            if c[pile.slot] and self._last[pile.slot]:
                c[pile.slot] = self._guessed[pile.slot]
        return c

    def _changes(self, before: Cells, after: Cells) -> Iterator[str]:
        hidden = {aspects.Tiles(pile) for pile in self._hidden if after[pile.slot]}
        for found in survey(self._program, after, with_gaps=False).values():
            for aspect in (aspect for aspect in found if aspect not in hidden):
                if not aspect.same(aspect.read(before), value := aspect.read(after)):
                    yield self._say(aspect, value, after)

    def _say(self, aspect: aspects.Aspect, value: Any, c: Cells) -> str:
        if isinstance(aspect, aspects.Tiles) and aspect.pile.holds == "goods" and not self._exact:
            value = tuple(sorted(value, key=lambda good: good.index))
        return self._book.say(aspect, value, c)


def _is_dealt(pile: Pile) -> bool:
    return pile.holder is None or pile.face_down


def _say_move(entry: Sequence[Any]) -> str:
    _, (choice, player, _), option = entry
    words = move_words(tuple(entry))
    if option is None:
        return f"{player} declines"
    if isinstance(option, FreeAction):
        verb, _, rest = words.partition(" ")
        return f"{player} {verb}{'es' if verb.endswith(('s', 'x', 'ch', 'sh')) else 's'} {rest}"
    return f"{player} {'places' if isinstance(choice, Placement) else 'chooses'} {words}"
