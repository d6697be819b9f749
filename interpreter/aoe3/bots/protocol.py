"""What every bot offers."""

from typing import Protocol

from aoe3.engine.decision import Option
from aoe3.engine.game import View


class Bot(Protocol):
    """Plays one seat of one game."""

    def choose(self, view: View) -> Option | str:
        """One of `view.decision.options` or of its free actions, or the words for one."""
