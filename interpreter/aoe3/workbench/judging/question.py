"""What a designer asks the lab, in the words of the page's form."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Self

from aoe3.common.faults import fault, suggest
from aoe3.common.translation import translate

# In place of a file to compare with: the rules beneath all of the folder's variants.
BASE_GAME = "base"


class Kind(StrEnum):
    COMPARE = "compare"
    WORTH = "worth"
    FIT = "fit"
    SWEEP = "sweep"
    STRATEGIES = "strategies"
    POSITION = "position"
    SIMULATE = "simulate"


@dataclass(frozen=True)
class Question:
    """`variant`, `against` and `scenarios` name files of the folder. What is empty or None takes its default.

    `number` is a path as for --set. A position is a saved `game` after a `move`, or where a `scenario` ends.
    """

    kind: Kind
    variant: str = ""
    against: str = ""
    tile: str = ""
    number: str = ""
    values: str = ""
    target: str = ""
    game: str = ""
    move: int | None = None
    scenarios: str = ""
    scenario: str = ""
    bot: str = ""
    players: int | None = None
    games: int | None = None
    seed: int | None = None
    is_thorough: bool = False

    @classmethod
    def read(cls, form: Mapping[str, str], language: str = "en") -> Self:
        """Raises `RulesError` for a field that will not do."""
        typed = {name: text.strip() for name, text in form.items()}
        known = [each.name for each in fields(cls)]
        for name in sorted(typed.keys() - known):
            raise fault(None, f"a question has no `{name}`", suggest(name, known))
        if (kind := typed.pop("kind", "")) not in list(Kind):
            raise fault(None, f"there is no question `{kind}`", suggest(kind, list(Kind)))
        move, players, games, seed = (_whole(typed.pop(n, ""), language) for n in ("move", "players", "games", "seed"))
        is_thorough = bool(typed.pop("is_thorough", ""))
        return cls(Kind(kind), move=move, players=players, games=games, seed=seed, is_thorough=is_thorough, **typed)

    @property
    def answer_file(self) -> str:
        """For the variant that holds a fitted number, beside the one that it requires."""
        return f"{self.variant.rpartition('.')[0] or 'base-game'}-fitted.yaml"

    def renamed(self, moves: Mapping[str, str]) -> Self:
        variant, against, scenarios = (moves.get(name, name) for name in (self.variant, self.against, self.scenarios))
        return replace(self, variant=variant, against=against, scenarios=scenarios)

    def form(self) -> dict[str, str]:
        """What `read` takes."""
        return {name: str(value) for name, value in vars(self).items() if value is not None and value is not False}


def _whole(text: str, language: str) -> int | None:
    """Thousands may be set apart in the English or the German way."""
    if text and not re.fullmatch(r"[0-9]{1,15}|[0-9]{1,3}([., ][0-9]{3}){1,4}", text):
        raise fault(None, translate(language, "“{text}” is no whole number, such as 0 or 200.", text=text[:40]))
    return int(re.sub(r"\D", "", text)) if text else None
