"""The options of one choice as a person meets them: listed, picked by number or by words, and explained."""

import re
from collections.abc import Sequence

from aoe3.cli.terminal.screen import Screen, styled
from aoe3.engine.cells import OPEN
from aoe3.engine.choices import Refusal
from aoe3.engine.decision import Option, interpret, refused, value_of, words_for
from aoe3.engine.game import Game, cells_of
from aoe3.engine.places import NumberedSpace
from aoe3.engine.wording import LANGUAGES, tokens

_SHOWN = 40
_SHORTEST_ABBREVIATION = 3
_AMOUNT = re.compile(r"\W*\d+")


class Menu:
    """Options that are numbers themselves get no second number: typing 3 must not bid $5."""

    def __init__(self, game: Game) -> None:
        decision = game.decision
        assert decision is not None
        self._decision, self._choice = decision, cells_of(game)[OPEN][0]
        self._options, self._free = list(decision.options), list(decision.free_actions)
        self._all = [*self._options, *self._free]
        self._is_numbered = not any(map(_is_number, self._options))

    def print(self, screen: Screen) -> None:
        amounts = [value for option in self._options if type(value := value_of(option)) is int]
        if len(amounts) > 2 and amounts == list(range(amounts[0], amounts[-1] + 1)):
            lowest, highest = (words_for(self._decision, amounts[end]) for end in (0, -1))
            others = [str(option) for option in self._options if type(value_of(option)) is not int]
            screen.say(", or ".join([f"any number from {lowest} to {highest}", *others]), indent=2)
        elif len(self._options) > _SHOWN:
            self.print_list(screen, [*self._options[: _SHOWN - 1], self._options[-1]])
            screen.say(
                f"These are {_SHOWN} of {len(self._options)}. Type a few words to narrow them down, or `options`."
            )
        else:
            self.print_list(screen, self._options)
        if self._free:
            screen.say("Or first, for free:", "dim")
            self.print_list(screen, self._free)

    def print_list(self, screen: Screen, options: Sequence[Option] | None = None) -> None:
        """In as many columns as fit, reading downwards."""
        numbers = {id(option): number for number, option in enumerate(self._all, 1)}
        cells = [
            styled(f"{numbers[id(option)]:3} " * self._is_numbered, "bold") + styled(option)
            for option in (self._all if options is None else options)
        ]
        columns = max(1, min(screen.width // (max(map(len, cells)) + 2), len(cells) // 4))
        height = -(-len(cells) // columns)
        screen.table((cells[row::height] for row in range(height)), indent=0 if self._is_numbered else 2)

    def exactly(self, typed: str) -> Option | None:
        if self._is_numbered and typed.isdecimal():
            return self._all[int(typed) - 1] if len(typed) < 9 and 0 < int(typed) <= len(self._all) else None
        found = interpret(self._decision, typed)
        return None if isinstance(found, Refusal) else found

    def resembling(self, typed: str) -> Sequence[Option]:
        """The options that have all these words, or words that start so. A refused move resembles none."""
        refusals = {tokens(words_for(self._decision, value)) for value, _ in refused(self._decision)}
        if typed.isdecimal() or tokens(typed) in refusals:
            return []
        matches = [option for option in self._options if _mentions(typed, [option.words(each) for each in LANGUAGES])]
        # A region's name alone must not swap a figure there, so a free action wants its verb.
        verb = tokens(typed)[:1]
        return matches or [
            action
            for action in self._free
            if verb in [tokens(action.words(each))[:1] for each in LANGUAGES]
            and _mentions(typed, [action.words(each) for each in LANGUAGES])
        ]

    def why_not(self, typed: str) -> Sequence[str]:
        """The reasons against the moves that have these words, or with no words against all that are missing."""
        if self._is_numbered and typed.isdecimal():
            return [f"Type a number from 1 to {len(self._all)}, or an option's words."]
        meant = [
            refusal
            for value, refusal in refused(self._decision)
            if not typed or _mentions(typed, [words_for(self._decision, value, each) for each in LANGUAGES])
        ]
        # That other kinds of figure are not in hand says nothing about the box that was asked for.
        specific = [refusal for refusal in meant if typed and refusal.site != self._choice.site]
        reasons = specific or meant
        if typed and not reasons and isinstance(found := interpret(self._decision, typed), Refusal):
            reasons = [found]
        return list(dict.fromkeys(f"{refusal.reason} ({refusal.site.location})" for refusal in reasons))


def _is_number(option: Option) -> bool:
    value = value_of(option)
    return type(value) is int or isinstance(value, NumberedSpace) or bool(_AMOUNT.fullmatch(str(option)))


def _mentions(typed: str, spellings: Sequence[str]) -> bool:
    def has(words: Sequence[str], word: str) -> bool:
        return word in words or (len(word) >= _SHORTEST_ABBREVIATION and any(each.startswith(word) for each in words))

    wanted = tokens(typed)
    return bool(wanted) and any(all(has(tokens(spelling), word) for word in wanted) for spelling in spellings)
