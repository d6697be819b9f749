"""The choice that a game waits at: its options, their words, and why something is not among them."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Protocol

from aoe3.common.faults import nearest
from aoe3.common.translation import LANGUAGES, listed, translate
from aoe3.engine.compile.program import Program
from aoe3.engine.runtime.cells import FRAME, OPEN, Cells, Template, Trouble
from aoe3.engine.runtime.choices import Answer, Choice, Feature, FreeAction, Refusal
from aoe3.engine.runtime.option_words import OptionWords, is_declining, verb_of
from aoe3.engine.runtime.things import Site, Thing

_OPTIONS_NAMED = 8


class ChoicePoint(Protocol):
    """A place in the rules where a player is asked."""

    id: str
    site: Site
    features: Sequence[Feature]
    private: bool

    @property
    def is_placement(self) -> bool: ...
    @property
    def key(self) -> Hashable: ...


class OpenChoice:
    """It stays as it is when the game moves on."""

    __slots__ = ("_cells", "_choice", "_program", "_words", "options", "player", "point")

    point: ChoicePoint
    player: Thing
    options: Sequence[Answer]
    _choice: Choice

    def __init__(self, program: Program, cells: Cells) -> None:
        self._program = program
        self._cells = cells
        self._choice, self.player, self.options = cells[OPEN]
        self.point = self._choice
        self._words: OptionWords | None = None

    def free_actions(self) -> list[FreeAction]:
        """What the player may do first without using the choice up."""
        return [action for action, refusal in self._actions("en") if refusal is None]

    def refused_actions(self, language: str = "en") -> list[tuple[Answer, Refusal]]:
        """Each free action that is offered here but fails a condition."""
        return [(action, refusal) for action, refusal in self._actions(language) if refusal]

    def _actions(self, language: str) -> Iterator[tuple[FreeAction, Refusal | None]]:
        for name in self._choice.allows:
            yield from self._program.actions[name].candidates(self._cells[:], self.player, language)

    def prompt(self, language: str = "en") -> str:
        if self._choice.prompt is None:
            return translate(language, "Choose: {option}", option=self._choice.id.rpartition(".")[2].replace("_", " "))
        return self._render(self._choice.prompt, language)

    def words(self, answer: Answer, language: str = "en") -> str:
        return self._option_words().words(answer, language)

    def has_stray_sign(self, text: str, answer: Answer) -> bool:
        """Whether the text has a sign, such as `>`, that the answer is not written with."""
        return self._program.vocabulary.has_stray_sign(text, (self.words(answer, each) for each in LANGUAGES))

    def refused(self, language: str = "en") -> Iterator[tuple[Answer, Refusal]]:
        """Each candidate that is no option, with the condition that it fails."""
        choice, offered = self._choice, set(self.options)
        c, v = self._cells[:], self._cells[FRAME][:]
        caused = self._ruled_out_by_variants(language)
        try:
            for candidate in choice.candidates(c, v, self.player):
                if candidate not in offered and (refusal := choice.refusal(c, v, self.player, candidate, language)):
                    cause = f" {caused[candidate].reason}" if candidate in caused else ""
                    yield candidate, refusal._replace(reason=refusal.reason + cause)
        except Trouble as trouble:
            raise self._program.machine.error(trouble, choice.site, c, v) from None

    def interpret(self, words: str, language: str = "en") -> Answer | Refusal:
        """The option or free action that the words mean, or else why there is none."""
        vocabulary, find = self._program.vocabulary, self._option_words().find
        if (index := find(vocabulary, words, self.options)) is not None:
            return self.options[index]
        actions = self.free_actions()
        if (index := find(vocabulary, words, actions)) is not None:
            return actions[index]
        refusals = [*self.refused(language), *self.refused_actions(language)]
        if (index := find(vocabulary, words, [candidate for candidate, _ in refusals])) is not None:
            return refusals[index][1]
        if is_declining(words):
            return Refusal(translate(language, "This choice cannot be declined."), self._choice.site)
        return self._refused_action(words, language) or self.unlisted(language, words)

    def unlisted(self, language: str = "en", words: str = "") -> Refusal:
        """What the player is told of something that is not even a candidate."""
        vocabulary = self._program.vocabulary
        offered = [self.words(option, language) for option in self.options]
        named = offered[:_OPTIONS_NAMED]
        if len(offered) > _OPTIONS_NAMED:
            named.append(translate(language, "others"))
        reason = translate(language, "The options are {options}.", options=listed(named, language))
        caused = self._ruled_out_by_variants(language)
        if (index := self._option_words().find(vocabulary, words, list(caused))) is not None:
            # The choice's own words for what is missing were written without this variant, and would mislead.
            cause = list(caused.values())[index]
            return cause._replace(reason=f"{cause.reason} {reason}")
        if not words:
            reason = " ".join([*(cause.reason for cause in caused.values()), reason])
        if any(name.startswith("?") for _, name in vocabulary.meaning(words)):
            if match := nearest(words, offered) or nearest(words, vocabulary.names):
                reason = translate(language, "Did you mean `{name}`?", name=match) + f" {reason}"
        elif self._choice.missing:
            reason = f"{self._render(self._choice.missing, language)} {reason}"
        return Refusal(reason, self._choice.site)

    def _ruled_out_by_variants(self, language: str) -> dict[Answer, Refusal]:
        causes, found = self._program.variant_causes, dict[Answer, Refusal]()
        for cause, lost in causes.lost_options(self._choice, self.options, self._cells, self._cells[FRAME]):
            site = Site(cause.rule or self._choice.site.rule, cause.location)
            for option in lost:
                found.setdefault(option, Refusal(causes.say(cause, self.words(option, language), language), site))
        return found

    def _refused_action(self, words: str, language: str) -> Refusal | None:
        """The reason against words that start with a free action's verb."""
        meaning = self._program.vocabulary.meaning
        for action in self._program.components.sections["actions"]:
            if meaning(words)[:1] == meaning(verb_of(action, language))[:1]:
                if action.id in self._choice.allows:
                    reason = self._program.text(action.entry, language)
                else:
                    name = action.name(language)
                    reason = translate(language, "{action} is not offered at this choice.", action=name)
                return Refusal(reason, Site(action.entry, action.entry.location))
        return None

    def _render(self, prose: Template, language: str) -> str:
        try:
            return prose(self._cells[:], self._cells[FRAME][:], language)
        except Trouble as trouble:
            raise self._program.machine.error(trouble, self._choice.site, self._cells, self._cells[FRAME]) from None

    def _option_words(self) -> OptionWords:
        self._words = self._words or OptionWords(self._choice, self.options)
        return self._words
