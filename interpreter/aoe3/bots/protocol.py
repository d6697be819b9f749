"""What every bot offers."""

from typing import Protocol

from aoe3.api import View
from aoe3.engine.game import Option


class Bot(Protocol):
    """Plays one seat of one game."""

    def choose(self, view: View) -> Option | str:
        """One of `view.decision.options` or of its free actions, or the words for one."""
