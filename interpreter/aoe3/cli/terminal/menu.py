"""Lists the options of one choice, and takes one by its number."""

import math
import re
from collections.abc import Sequence

from aoe3.cli.terminal.board_tables import BoardTables, player_name
from aoe3.cli.terminal.screen import Screen, joined, styled
from aoe3.engine.inspect import FreeAction, NumberedSpace, Thing, TileCopy
from aoe3.views.question import OptionView, QuestionView
from aoe3.views.sight import Sight

_SHOWN = 40
_AMOUNT = re.compile(r"\W*\d+")


class Menu:
    """Options that are numbers themselves get no second number: typing 3 must not bid $5."""

    def __init__(self, question: QuestionView, sight: Sight) -> None:
        self.question = question
        self._sight = sight
        self._is_numbered = not any(map(_is_number, question.options))

    def print(self, screen: Screen) -> None:
        question, options = self.question, self.question.options
        screen.say()
        screen.say(joined([player_name(question.player) + styled(":"), styled(question.prompt, "bold")], " "))
        amounts = [option.answer for option in options if type(option.answer) is int]
        if len(amounts) > 2 and amounts == list(range(amounts[0], amounts[-1] + 1)):
            span = f"any number from {question.words(amounts[0])} to {question.words(amounts[-1])}"
            others = [option.words for option in options if type(option.answer) is not int]
            screen.say(", or ".join([span, *others]), indent=2)
        elif len(options) > _SHOWN:
            self.print_list(screen, [*options[: _SHOWN - 1], options[-1]])
            screen.say(f"These are {_SHOWN} of {len(options)}. Type a few words to narrow them down, or `options`.")
        else:
            self.print_list(screen, options)
        if question.actions:
            screen.say("Or first, for free:", "dim")
            self.print_list(screen, question.actions)
        for reason in question.obstacles():
            screen.say(reason, "dim")

    def print_list(self, screen: Screen, options: Sequence[OptionView]) -> None:
        """In as many columns as fit, reading downwards."""
        indent = 0 if self._is_numbered else 2
        cells = [styled(option.words) for option in options]
        if self._is_numbered:
            cells = [styled(f"{option.move + 1:3} ", "bold") + styled(option.words) for option in options]
        if any(notes := self._notes(options)):
            screen.table(([cell, note] for cell, note in zip(cells, notes, strict=True)), indent=indent)
            return
        columns = max(1, min(screen.width // (max(map(len, cells)) + 2), len(cells) // 4))
        height = math.ceil(len(cells) / columns)
        screen.table((cells[row::height] for row in range(height)), indent=indent)

    def _notes(self, options: Sequence[OptionView]) -> list[str]:
        """What a name does not tell: the text of a designer's own tile, and the markers of a copy."""
        subjects = [each.answer.subject if isinstance(each.answer, FreeAction) else each.answer for each in options]
        tiles = [each if isinstance(each, Thing) and _needs_note(each) else None for each in subjects]
        if not any(tiles):
            return []
        board = BoardTables(self._sight)
        return [board.about(tile) if tile else "" for tile in tiles]

    def exactly(self, typed: str) -> OptionView | None:
        if self._is_numbered and typed.isdecimal():
            moves = self.question.moves
            return moves[int(typed) - 1] if len(typed) < 9 and 0 < int(typed) <= len(moves) else None
        return self.question.exactly(typed)

    def why_not(self, typed: str) -> str:
        if self._is_numbered and typed.isdecimal():
            return f"Type a number from 1 to {len(self.question.moves)}, or an option's words."
        return "\n".join(
            dict.fromkeys(f"{each.reason} ({each.site.location})" for each in self.question.why_not(typed))
        )


def _needs_note(thing: Thing) -> bool:
    return isinstance(thing, TileCopy) or thing.entry.section == "tiles"


def _is_number(option: OptionView) -> bool:
    return (
        type(option.answer) is int or isinstance(option.answer, NumberedSpace) or bool(_AMOUNT.fullmatch(option.words))
    )
