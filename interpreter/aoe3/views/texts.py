"""The texts of the rules, as they read at a table of a certain size."""

from aoe3.common.faults import RulesError
from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import Mapping


class Texts:
    """Their numbers are filled in at an empty table for as many players, so no text can give a tile away."""

    def __init__(self, rules: Rules, players: int) -> None:
        self._inspector = inspector = inspect(rules)
        self._table = inspector.empty_table(inspector.players[:players])

    def of(self, entry: Entry, language: str = "en", part: Mapping | None = None) -> str:
        """A text whose formula fails is shown as it was written. `aoe3 check` names the fault."""
        try:
            return self._inspector.text(entry, language, part, self._table)
        except RulesError:
            return next(iter((part or entry.node).translations("text").values())).text

    def of_parts(self, entry: Entry, language: str = "en") -> list[tuple[str, str]]:
        """The text and the source of an entry, and of each of its details, triggers and changes that has a text."""
        parts = [entry.node, *(node for _, _, node in entry.explained_parts())]
        return [(text, part.text("source")) for part in parts if (text := self.of(entry, language, part))]
