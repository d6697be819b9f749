"""Reads a step's words as an answer to a choice, and tells whether they could be one at all.

The engine is lenient with what a player types, and refuses whatever it does not find. Taken as it is, that
would let a "can" pass with a sign unread, and a "cannot" pass for any slip.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from aoe3.common.faults import fault, suggest
from aoe3.common.translation import LANGUAGES, translate
from aoe3.engine.inspect import (
    Answer,
    Figure,
    FreeAction,
    OpenChoice,
    Place,
    Placing,
    Position,
    Refusal,
    Thing,
    Value,
    counted,
    is_declining,
    say_group,
    say_place,
    verb_of,
)
from aoe3.language import types as t
from aoe3.language.terms import Symbol
from aoe3.ruleset.lookup import tokens
from aoe3.scenarios.matching.lexicon import Lexicon
from aoe3.scenarios.matching.slots import SPACE_WORDS
from aoe3.scenarios.matching.step_words import signs_in

Meaning = tuple[tuple[int, str], ...]

_OPTIONS_SHOWN = 6


def say_choice(choice: OpenChoice, language: str = "en") -> str:
    options = [choice.words(option, language) for option in choice.options[:_OPTIONS_SHOWN]]
    if len(choice.options) > _OPTIONS_SHOWN:
        options.append("…")
    words = {"player": choice.player.name(language), "prompt": choice.prompt(language), "options": "; ".join(options)}
    return translate(language, "{player} is to choose: {prompt} ({options})", **words)


def interpret(choice: OpenChoice, words: str, language: str) -> Answer | Refusal:
    """As the engine does, except that every sign must be one of the answer's own."""
    found = choice.interpret(words, language)
    return found if isinstance(found, Refusal) or _has_signs(choice, found, words) else choice.unlisted(language)


def _has_signs(choice: OpenChoice, answer: Answer, words: str) -> bool:
    """Whether the answer is written with all the signs in the words. `$3` and `space 3` are not the same."""
    own = set().union(*(signs_in(choice.words(answer, language)) for language in LANGUAGES))
    if isinstance(answer, Thing):
        own = own.union(*(signs_in(name.text) for name in answer.entry.node.scalars("also_called")))
    if type(answer) is int:
        if not set(tokens(words)).isdisjoint(SPACE_WORDS):
            return False
        own |= {"$"} if choice.words(answer) == str(answer) else set()
    return signs_in(words) <= own


class RefusedWords:
    """Words that a choice does not take."""

    def __init__(self, lexicon: Lexicon, position: Position, choice: OpenChoice, words: str) -> None:
        self._lexicon, self._position, self._choice, self._words = lexicon, position, choice, words
        self._question = say_choice(choice)
        self._inspector = lexicon.inspector
        self._meaning_of = self._inspector.vocabulary.meaning
        self._offered = [*choice.options, *choice.free_actions()]
        self._candidates = [
            *choice.options,
            *(candidate for candidate, _ in (*choice.refused(), *choice.refused_actions())),
        ]
        self._action, self._meaning = self._split_off_verb(self._meaning_of(words))
        self._meaning = self._as_amount(self._meaning) or self._meaning

    @property
    def things(self) -> list[Thing]:
        """All that the words may name."""
        return [thing for _, name in self._meaning for thing in self._lexicon.meant(name)]

    def check(self) -> None:
        """Raises `RulesError` unless the refusal is a ruling: the words name such a thing as the choice is about."""
        if is_declining(self._words):
            return
        candidate = next(filter(self._is_meant, self._candidates), None)
        if candidate is not None:
            self._check_space_is_named(candidate)
            return
        self._check_signs()
        self._check_names()
        self._check_wording()
        if not any(map(self._fits, self._wanted_types())) and not self._is_a_targets_tile():
            what = f"a thing to {verb_of(self._action)}" if self._action else "an answer"
            message = f"`{self._words}` could never be {what} at the open choice"
            raise fault(None, message, f"{self._question}\nIf a later choice is meant, answer this one first.")

    def _split_off_verb(self, meaning: Meaning) -> tuple[Thing | None, Meaning]:
        for action, language in product(self._inspector.things("actions"), LANGUAGES):
            verb = self._meaning_of(verb_of(action, language))
            if verb and meaning[: len(verb)] == verb:
                return action, meaning[len(verb) :]
        return None, meaning

    def _as_amount(self, meaning: Meaning) -> Meaning:
        """`3 victory points` with the id of its resource, as the engine's vocabulary has no names for those."""
        name = " ".join(name.removeprefix("?") for _, name in meaning)
        resource = self._lexicon.section("resource", "resources").get(name)
        is_unknown = all(name.startswith("?") for _, name in meaning)
        return ((meaning[0][0], resource.id),) if resource and is_unknown else ()

    def _is_meant(self, candidate: Answer) -> bool:
        forms = (self._meaning_of(self._choice.words(candidate, language)) for language in LANGUAGES)
        return self._meaning_of(self._words) in forms and _has_signs(self._choice, candidate, self._words)

    def _check_space_is_named(self, candidate: Answer) -> None:
        """A box with only named spaces refuses every figure, even one that a space of it would take."""
        if isinstance(candidate, Placing) and candidate.spot not in self._inspector.open_spots:
            for option in (each for each in self._choice.options if isinstance(each, Placing)):
                if option.figure == candidate.figure and option.spot.box is candidate.spot:
                    hint = f"Name one, as in `{self._choice.words(option)}`."
                    raise fault(None, f"in {candidate.spot}, a figure is placed on a named space", hint)

    def _check_signs(self) -> None:
        known = [*map(self._choice.words, self._candidates), *map(str, self.things)]
        known += [thing.entry.node.text("symbol") for thing in self._inspector.things("resources")]
        if stray := sorted(signs_in(self._words).difference(*map(signs_in, known))):
            raise fault(None, f"`{stray[0]}` has no meaning in an option", f"Name one option. {self._question}")

    def _check_names(self) -> None:
        names = [name for _, name in self._meaning]
        unknown = [name[1:] for name in names if name.startswith("?")]
        if unknown or not names:
            known = [*map(self._choice.words, self._choice.options), *self._inspector.vocabulary.names]
            shown = " ".join(unknown) if self._action and unknown else self._words
            raise fault(None, f"nothing in these rules is called `{shown}`", suggest(shown, known, self._question))
        if len(names) > 1 and not any(self._names_a(t.KIND, name) for name in names):
            raise fault(None, f"`{self._words}` is more than one option", "Write a step for each.")

    def _check_wording(self) -> None:
        """What is on offer must not count as refused because it is said otherwise, as with its owner or place."""
        for answer in self._offered:
            action, subject = (answer.action, answer.subject) if isinstance(answer, FreeAction) else (None, answer)
            if action is self._action and _totals(self._meaning) in self._ways_to_say(subject):
                hint = f"The rules allow it. Write it as `{self._choice.words(answer)}`."
                raise fault(None, f"`{self._words}` is on offer, in other words", hint)

    def _ways_to_say(self, subject: Value) -> Iterator[Counter[str]]:
        if figures := _figures_in(subject):
            for owner, place in product((False, True), repeat=2):
                yield _totals(self._meaning_of(say_group(figures, "en", owner, place)))
        elif isinstance(subject, Place):
            yield _totals(self._meaning_of(say_place(subject)))
        elif type(subject) is int and self._fits(t.NUMBER):
            yield _totals(((subject, self._meaning[0][1]),))

    def _wanted_types(self) -> set[t.Type]:
        """The types of what the choice is from. A placement has none, as all of its kind are candidates."""
        if self._action:
            source = self._inspector.source.formulas.get((self._action.entry, "from"))
            return {source.term.type.item} if source and source.term.type.item else set()
        return {type_ for candidate in self._candidates for type_ in self._types_of(candidate)}

    def _types_of(self, answer: Answer) -> Iterator[t.Type]:
        if isinstance(answer, Thing):
            yield answer.type
        elif type(answer) is int:
            yield t.NUMBER
        elif _figures_in(answer):
            yield t.FIGURE
        elif isinstance(answer, str):  # a plugin's option
            for _, name in self._meaning_of(answer):
                yield from (thing.type for thing in self._lexicon.meant(name)) if name else [t.NUMBER]

    def _fits(self, wanted: t.Type) -> bool:
        (count, name), *others = self._meaning
        names_a_space = not set(tokens(self._words)).isdisjoint(SPACE_WORDS)
        has_currency = "$" in signs_in(self._words)
        if wanted is t.NUMBER:
            return not others and not names_a_space and self._is_in_the_unit(name)
        if has_currency:
            return False
        if wanted in (t.FIGURE, t.FIGURES):
            return self._names_figures()
        if t.SPACE.fits(wanted) and (not name or (names_a_space and self._names_a(t.BOX, name))):
            return count > 0 and not others
        if wanted is t.WORD and not self._may_offer_word(name):
            return False
        return count == 1 and not others and self._names_a(wanted, name)

    def _is_in_the_unit(self, name: str) -> bool:
        """`name` is the id of the resource that the words count, if they name one."""
        example = "2" if self._action else self._choice.words(2)
        if example == "2":
            return not name
        if name:
            return any(counted(2, each) == example for each in self._inspector.things("resources") if each.id == name)
        return signs_in(self._words) <= signs_in(example)

    def _names_figures(self) -> bool:
        """Kinds, each perhaps with its owner, and its place or the number of its space."""
        names = [name for _, name in self._meaning if name]
        parts = (t.KIND, t.PLAYER, t.PLACE)
        return (
            all(count >= 0 for count, _ in self._meaning)
            and any(self._names_a(t.KIND, name) for name in names)
            and all(any(self._names_a(part, name) for part in parts) for name in names)
        )

    def _may_offer_word(self, name: str) -> bool:
        """False for a word that belongs to another rule's choice, as `war` does."""
        words = {Symbol(("words",), thing.id) for thing in self._lexicon.meant(name)}
        asking = {point.site.rule for point in self._inspector.choice_points if point.site.rule}
        owners = {rule for rule in asking if words & self._inspector.source.index.named_by(rule)}
        return not owners or self._action is not None or self._choice.point.site.rule in owners

    def _is_a_targets_tile(self) -> bool:
        """Whoever picks among another player's figures may well ask for that player's tiles, such as a Militia."""
        targets = {figure.owner for option in self._choice.options for figure in _figures_in(option)}
        piles = [pile for pile in self._inspector.piles if pile.holder in targets - {self._choice.player}]
        return not self._action and any(thing in self._position[pile] for thing in self.things for pile in piles)

    def _names_a(self, type_: t.Type, name: str) -> bool:
        return any(thing.type.fits(type_) for thing in self._lexicon.meant(name))


def _figures_in(answer: Value) -> tuple[Figure, ...]:
    figures = answer if type(answer) is tuple else (answer,)
    return figures if all(isinstance(each, Figure) for each in figures) else ()


def _totals(meaning: Meaning) -> Counter[str]:
    """The same for `2 colonists` and `a colonist and a colonist`."""
    totals: Counter[str] = Counter()
    for count, name in meaning:
        totals[name] += count
    return totals
