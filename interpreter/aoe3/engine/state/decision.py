"""The open choice as the public API offers it: in names and words, with none of the engine's own values.

One of each class here is made for every move. They have no `__init__`, as calling it would triple that cost.
"""

from collections.abc import Sequence
from typing import overload

from aoe3.engine.compile.program import Program
from aoe3.engine.runtime.cells import OPEN, Cells
from aoe3.engine.runtime.choices import Answer, Refusal
from aoe3.engine.state.open_choice import OpenChoice


class IllegalChoice(Exception):
    """A move that the rules do not allow. The game is as it was.

    `reason` is what the player is told, and `source` the `file:line` of the condition, if one failed.
    """

    def __init__(self, words: str, reason: str, source: str | None = None) -> None:
        super().__init__(words, reason, source)
        self.words, self.reason, self.source = words, reason, source

    def __str__(self) -> str:
        return f"`{self.words}` is not possible: {self.reason}" + (f" ({self.source})" if self.source else "")


class Option:
    """One thing that a player can do. `str(option)` is its English words, which `Game.choose` also takes."""

    __slots__ = ("_answer", "_decision")

    _answer: Answer
    _decision: "Decision"

    def words(self, language: str = "en") -> str:
        return self._decision._choice.words(self._answer, language)

    def __str__(self) -> str:
        return self.words()

    def __repr__(self) -> str:
        return f"<Option: {self}>"

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Option | str) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))


class _Options(Sequence[Option]):
    """Makes an `Option` only for the one that is looked at."""

    __slots__ = ("_answers", "_decision")

    _answers: Sequence[Answer]
    _decision: "Decision"

    def __len__(self) -> int:
        return len(self._answers)

    @overload
    def __getitem__(self, index: int) -> Option: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Option]: ...
    def __getitem__(self, index: int | slice) -> Option | Sequence[Option]:
        if type(index) is slice:
            return self._decision._as_options(self._answers[index])
        option = Option()
        option._decision, option._answer = self._decision, self._answers[index]
        return option

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return repr(list(map(str, self)))


class Decision:
    """A choice that one player is to make. It stays as it is when the game moves on."""

    __slots__ = ("_cells", "_opened", "_program")

    _cells: Cells
    _program: Program
    _opened: OpenChoice | None

    @property
    def _choice(self) -> OpenChoice:
        self._opened = self._opened or OpenChoice(self._program, self._cells)
        return self._opened

    @property
    def player(self) -> str:
        return self._choice.player.name()

    @property
    def id(self) -> str:
        """Which choice of the rules this is, such as `discovery.party`."""
        return self._choice.point.id

    @property
    def prompt(self) -> str:
        return self._choice.prompt()

    @property
    def options(self) -> Sequence[Option]:
        options = _Options()
        options._decision, options._answers = self, self._cells[OPEN][2]
        return options

    @property
    def free_actions(self) -> Sequence[Option]:
        """What the player may do first without using the choice up. `Game.choose` takes these too."""
        return self._as_options(self._choice.free_actions())

    def _as_options(self, answers: Sequence[Answer]) -> _Options:
        options = _Options()
        options._decision, options._answers = self, answers
        return options

    def prompt_in(self, language: str) -> str:
        return self._choice.prompt(language)

    def why_not(self, words: str, language: str = "en") -> str | None:
        """The reason why these words are no option here, or None if they are one."""
        found = self._choice.interpret(words, language)
        return found.reason if isinstance(found, Refusal) else None

    def __repr__(self) -> str:
        return f"<Decision: {self.player}, {self.prompt}>"


def choice_behind(decision: Decision) -> OpenChoice:
    return decision._choice
