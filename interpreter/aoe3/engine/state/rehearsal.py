"""Works out the parts of an open choice that only people and bots ask for, so that a fault in them shows."""

from collections.abc import Sequence

from aoe3.common.translation import LANGUAGES
from aoe3.engine.runtime.cells import FRAME, Trouble
from aoe3.engine.runtime.choices import Answer, Placing
from aoe3.engine.runtime.places import Place
from aoe3.engine.state.open_choice import OpenChoice

_OPTIONS_TRIED = 20


def rehearse_words(open_choice: OpenChoice, spots: Sequence[Place]) -> None:
    """The prompt and the reasons, in every language. Of a placement's many refusals, only those at `spots`."""
    choice, player = open_choice._choice, open_choice.player
    c, v = open_choice._cells[:], open_choice._cells[FRAME][:]
    try:
        candidates: Sequence[Answer]
        if choice.spots:
            hand = dict.fromkeys(choice.spots.hand.figures_of(c, player))
            candidates = [
                Placing(each, spot) for each in hand for spot in (choice.spots.open if choice.tests else spots)
            ]
        else:
            candidates = choice.candidates(c, v, player)
        offered = set(open_choice.options)
        refused = [candidate for candidate in candidates if candidate not in offered]
        for language in LANGUAGES:
            for prose in filter(None, (choice.prompt, choice.missing)):
                prose(c, v, language)
            open_choice.refused_actions(language)
            for candidate in refused[:_OPTIONS_TRIED]:
                choice.refusal(c, v, player, candidate, language)
    except Trouble as trouble:
        raise open_choice._program.machine.error(trouble, choice.site, c, v) from None


def rehearse_feature(open_choice: OpenChoice, name: str) -> None:
    """Raises `RulesError` where a bot would count the feature for nothing. It has no location of its own."""
    choice = open_choice._choice
    c, v = open_choice._cells[:], open_choice._cells[FRAME][:]
    try:
        for option in open_choice.options[:_OPTIONS_TRIED]:
            if option is not None:
                choice.bind(v, option)
                for feature in choice.features:
                    if feature.name == name:
                        feature.compute(c, v)
    except Trouble as trouble:
        raise open_choice._program.machine.error(trouble, None, c, v) from None
