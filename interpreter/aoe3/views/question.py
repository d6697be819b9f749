"""The open choice as a person meets it: its options, finding them by a few words, and why others are missing."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from aoe3.common.translation import LANGUAGES, translate
from aoe3.engine.inspect import Answer, Balance, FreeAction, OpenChoice, Placing, Refusal, Site, Thing, counted, inspect
from aoe3.ruleset.lookup import Words, tokens
from aoe3.views.hints import hints_of
from aoe3.views.sight import Sight

_SHORTEST_ABBREVIATION = 3


@dataclass
class OptionView:
    """An option or a free action. `move` is its index in `answers_to` the choice."""

    move: int
    answer: Answer
    words: str


def answers_to(choice: OpenChoice) -> list[Answer]:
    return [*choice.options, *choice.free_actions()]


class QuestionView:
    def __init__(self, choice: OpenChoice, language: str = "en") -> None:
        self._choice = choice
        self._language = language
        self.player = choice.player
        self.prompt = choice.prompt(language)
        self.rule = choice.point.site
        self.is_placement = choice.point.is_placement
        self.moves = [OptionView(n, answer, self.words(answer)) for n, answer in enumerate(answers_to(choice))]
        self.options = self.moves[: len(choice.options)]
        self.actions = self.moves[len(choice.options) :]

    def words(self, answer: Answer) -> str:
        return self._choice.words(answer, self._language)

    @cached_property
    def refused(self) -> list[tuple[Answer, Refusal]]:
        """Each candidate that a condition rules out."""
        return [*self._choice.refused(self._language), *self._choice.refused_actions(self._language)]

    def is_closure(self, answer: Answer, refusal: Refusal) -> bool:
        """Whether a tile or a variant bars a placement. Nothing in the box shows that, so it is told unasked."""
        if not isinstance(answer, Placing) or not refusal.condition:
            return False
        box = answer.spot.box.entry
        return refusal.site.rule not in (box, *box.parts) or refusal.site.location.file != box.location.file

    def obstacles(self) -> list[str]:
        """The reasons to tell unasked: against closed boxes, and against free actions that cannot be taken at all."""
        possible = {each.answer.action for each in self.actions if isinstance(each.answer, FreeAction)}
        reasons = []
        for answer, refusal in self.refused:
            if isinstance(answer, FreeAction) and answer.action not in possible:
                reasons.append(f"{answer.action.name(self._language)}: {refusal.reason}")
            elif isinstance(answer, Placing) and self.is_closure(answer, refusal):
                reasons.append(f"{answer.spot.box.name(self._language)}: {refusal.reason}")
        return list(dict.fromkeys(reasons))

    @property
    def unlisted(self) -> Refusal:
        """The reason against anything that is not even a candidate."""
        return self._choice.unlisted(self._language)

    def exactly(self, typed: str) -> OptionView | None:
        found = self._choice.interpret(typed)
        words = None if isinstance(found, Refusal) else self.words(found)
        return next((move for move in self.moves if move.words == words), None)

    def resembling(self, typed: str) -> list[OptionView]:
        """The options that have all these words, or words that start so. A refused move resembles none."""
        wanted = tokens(typed)
        if typed.isdecimal() or any(wanted == tokens(self.words(answer)) for answer, _ in self.refused):
            return []
        if options := [option for option in self.options if self._mentions(option.answer, typed)]:
            return options
        # A free action needs its verb, or else a region's name alone would swap a figure there.
        actions = (action for action in self.actions if self._mentions(action.answer, typed))
        return [
            action for action in actions if any(words[:1] == wanted[:1] for words in self._spellings(action.answer))
        ]

    def why_not(self, typed: str) -> list[Refusal]:
        """The reasons against the moves that have these words, or with no words against all that are refused."""
        if not typed:
            return [refusal for _, refusal in self.refused]
        meant = [refusal for answer, refusal in self.refused if self._mentions(answer, typed)]
        if meant:
            # The choice's own reasons, such as having no such figure in hand, say less than a condition does.
            return [refusal for refusal in meant if refusal.site != self.rule] or meant
        found = self._choice.interpret(typed, self._language)
        return [found] if isinstance(found, Refusal) else []

    def _mentions(self, answer: Answer, typed: str) -> bool:
        wanted = tokens(typed)
        if not wanted or self._choice.has_stray_sign(typed, answer):
            return False
        return any(all(_has(words, word) for word in wanted) for words in self._spellings(answer))

    def _spellings(self, answer: Answer) -> Iterator[Words]:
        return (tokens(self._choice.words(answer, language)) for language in LANGUAGES)


def price_tags(sight: Sight, player: Thing, language: str = "en") -> dict[Thing, Refusal]:
    """What to tell a player who reaches for a tile on sale while being asked something else: its price."""
    position, tags = sight.position, {}
    inspector, hints = inspect(position.rules), hints_of(position.rules)
    for pile in inspector.piles:
        unit = hints.named(pile.thing, "unit")
        if pile.holder or pile.face_down or unit is None or unit is inspector.score_resource:
            continue
        purse = inspector.holding(unit, player)
        assert isinstance(purse, Balance)
        funds = position[purse]
        for tile in position[pile]:
            if (amount := hints.work_out(pile.thing, "amount", sight.guess, tile)) is not None:
                name, price = tile.name(language), counted(amount, unit, language)
                reason = translate(language, "{tile} costs {price}.", tile=name, price=price)
                if funds < amount:
                    reason = translate(
                        language,
                        "{tile} costs {price}, and {player} has only {funds}.",
                        tile=name,
                        price=price,
                        player=player.name(language),
                        funds=counted(funds, unit, language),
                    )
                tags[tile] = Refusal(reason, Site(tile.entry, tile.entry.location))
    return tags


def _has(words: Words, word: str) -> bool:
    return word in words or (len(word) >= _SHORTEST_ABBREVIATION and any(each.startswith(word) for each in words))
