"""What every function of the lab can be told, and the error for an argument that will not do."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import TypedDict

from aoe3.api import Game
from aoe3.common.files import PathLike


class LabOptions(TypedDict, total=False):
    """The keywords that the lab's functions share. docs/python-api.md says what each means."""

    games: int | None
    players: int | None
    seed: int
    bot: str | Sequence[str] | None
    second_opinion: bool
    start: Game | PathLike | None
    scenario: str | None
    at: int | None
    games_csv: PathLike | None
    adapt: bool
    jobs: int | None
    scheduler: str | None
    progress: Callable[[str, int, int], None]
    warn: Callable[[str], None]
    stop: Event
    command: str


class OptionError(ValueError):
    """Raised before any game is played. `option` is the name of the argument."""

    def __init__(self, option: str, message: str) -> None:
        super().__init__(message)
        self.option = option
