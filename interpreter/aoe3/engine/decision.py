"""The open choice as a player meets it: its options, their words, and why something is not among them."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

from aoe3.engine.cells import FRAME, OPEN, Cells, Trouble
from aoe3.engine.choices import Choice, Refusal
from aoe3.engine.formulas import Template
from aoe3.engine.machine import as_error
from aoe3.engine.options import FreeAction, Wording, is_declining
from aoe3.engine.program import Program
from aoe3.engine.things import Site, Thing
from aoe3.engine.wording import listed, pick
from aoe3.language.faults import nearest

_SHOWN = 8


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

    __slots__ = ("_decision", "_value")

    def __init__(self, decision: "Decision", value: Any) -> None:
        self._decision = decision
        self._value = value

    def words(self, language: str = "en") -> str:
        return self._decision._wording.words(self._value, language)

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

    __slots__ = ("_decision", "_values")

    def __init__(self, decision: "Decision", values: Sequence[Any]) -> None:
        self._decision = decision
        self._values = values

    def __len__(self) -> int:
        return len(self._values)

    @overload
    def __getitem__(self, index: int) -> Option: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Option]: ...
    def __getitem__(self, index: int | slice) -> Option | Sequence[Option]:
        if isinstance(index, slice):
            return _Options(self._decision, self._values[index])
        return Option(self._decision, self._values[index])

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented

    def __repr__(self) -> str:
        return repr(list(map(str, self)))


class Decision:
    """A choice that one player is to make. It stays as it is when the game moves on."""

    __slots__ = ("_cells", "_program", "_words")

    def __init__(self, program: Program, cells: Cells) -> None:
        self._program = program
        self._cells = cells
        self._words: Wording | None = None

    @property
    def player(self) -> str:
        return self._chooser.name()

    @property
    def id(self) -> str:
        """Which choice of the rules this is, such as `discovery.party`."""
        return self._choice.id

    @property
    def prompt(self) -> str:
        return self.prompt_in("en")

    @property
    def options(self) -> Sequence[Option]:
        return _Options(self, self._cells[OPEN][2])

    @property
    def free_actions(self) -> Sequence[Option]:
        """What the player may do first without using the choice up. `Game.choose` takes these too."""
        return _Options(self, free_actions(self))

    def prompt_in(self, language: str) -> str:
        if self._choice.prompt is None:
            return pick(language, f"Choose: {self.id.rpartition('.')[2].replace('_', ' ')}", "Bitte wählen")
        return self._render(self._choice.prompt, language)

    def why_not(self, words: str, language: str = "en") -> str | None:
        """The reason why these words are no option here, or None if they are one."""
        found = interpret(self, words, language)
        return found.reason if isinstance(found, Refusal) else None

    def __repr__(self) -> str:
        return f"<Decision: {self.player}, {self.prompt}>"

    def _render(self, prose: Template, language: str) -> str:
        try:
            return prose(self._cells[:], self._cells[FRAME][:], language)
        except Trouble as trouble:
            raise as_error(trouble, self._choice.site) from None

    @property
    def _choice(self) -> Choice:
        return self._cells[OPEN][0]  # type: ignore[no-any-return]

    @property
    def _chooser(self) -> Thing:
        return self._cells[OPEN][1]  # type: ignore[no-any-return]

    @property
    def _wording(self) -> Wording:
        self._words = self._words or Wording(self._choice, self._cells[OPEN][2])
        return self._words


def value_of(option: Option) -> Any:
    """The plain value behind an option, as `choices.py` describes it."""
    return option._value


def words_for(decision: Decision, value: Any, language: str = "en") -> str:
    return decision._wording.words(value, language)


def free_actions(decision: Decision) -> list[FreeAction]:
    program, found = decision._program, []
    for name in decision._choice.allows:
        action = program.components.by_key[f"actions.{name}"]
        if subjects := program.field(action.entry, "from"):
            found += [
                FreeAction(action, each, decision._chooser)
                for each in dict.fromkeys(subjects(decision._cells[:], decision._chooser))
            ]
    return found


def refused(decision: Decision, language: str = "en") -> Iterator[tuple[Any, Refusal]]:
    """Each candidate that is no option, with the condition that it fails."""
    choice, player, options = decision._cells[OPEN]
    c, v, offered = decision._cells[:], decision._cells[FRAME][:], set(options)
    try:
        for candidate in choice.candidates(c, v, player):
            if candidate not in offered and (refusal := choice.refusal(c, v, player, candidate, language)):
                yield candidate, refusal
    except Trouble as trouble:
        raise as_error(trouble, choice.site) from None


def interpret(decision: Decision, words: str, language: str = "en") -> Option | Refusal:
    """The option or free action that the words mean, or else why there is none."""
    vocabulary, wording = decision._program.vocabulary, decision._wording
    options = decision._cells[OPEN][2]
    if (index := wording.find(vocabulary, words, options)) is not None:
        return Option(decision, options[index])
    actions = free_actions(decision)
    if (index := wording.find(vocabulary, words, actions)) is not None:
        return Option(decision, actions[index])
    refusals = list(refused(decision, language))
    if (index := wording.find(vocabulary, words, [candidate for candidate, _ in refusals])) is not None:
        return refusals[index][1]
    return _not_a_candidate(decision, words, language)


def _not_a_candidate(decision: Decision, words: str, language: str) -> Refusal:
    program, choice, meaning = decision._program, decision._choice, decision._program.vocabulary.meaning
    if is_declining(words):
        return Refusal(
            pick(language, "This choice cannot be declined.", "Hier ist kein Verzicht möglich."), choice.site
        )
    for action in program.components.sections["actions"]:
        verb = action.entry.wording("verb", language) or action.name(language)
        if meaning(words)[:1] == meaning(verb)[:1]:
            reason = program.text(action.entry, language)
            if action.id not in choice.allows:
                name = action.name(language)
                reason = pick(language, f"{name} is not offered at this choice.", f"{name} geht bei dieser Wahl nicht.")
            return Refusal(reason, Site(action.entry, action.entry.location))
    offered = [option.words(language) for option in decision.options]
    shown = offered if len(offered) <= _SHOWN else [*offered[:_SHOWN], pick(language, "others", "weitere")]
    reason = pick(language, "The options are ", "Zur Wahl stehen ") + listed(shown, language) + "."
    if any(name.startswith("?") for _, name in meaning(words)):
        if match := nearest(words, offered) or nearest(words, program.vocabulary.names):
            reason = pick(language, f"Did you mean `{match}`? ", f"Ist `{match}` gemeint? ") + reason
    elif choice.missing:
        reason = f"{decision._render(choice.missing, language)} {reason}"
    return Refusal(reason, choice.site)
