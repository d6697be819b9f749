"""A designer's folder together with the rules beneath it and the games that are played under it."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from aoe3.bots.registry import default_bot
from aoe3.common.faults import fault
from aoe3.engine.game import Rules, build_rules
from aoe3.engine.inspect import inspect
from aoe3.ruleset.selection import Selection
from aoe3.ruleset.table_size import nearest_count
from aoe3.workbench.designer_folder import DesignerFolder, is_scenarios
from aoe3.workbench.editing.assistant import Assistant
from aoe3.workbench.game_folder import GameFolder
from aoe3.workbench.session import PERSON, GameSession

_USUAL_PLAYERS = 4


class Workshop:
    def __init__(self, folder: DesignerFolder, games: GameFolder) -> None:
        self.folder = folder
        self.games = games
        self._typing = threading.Lock()

    @property
    def beneath(self) -> Selection:
        """What the command line lays under every file."""
        return self.games.rule_files.default

    @contextmanager
    def assistant(
        self, unsaved: Mapping[str, str], language: str = "en", beneath: Selection | None = None
    ) -> Iterator[Assistant]:
        """One that sees these texts in place of their files. Nothing is kept, so two pages cannot mix theirs up."""
        assistant = Assistant(self.folder.root, beneath or self.beneath, language)
        for name, text in unsaved.items():
            self.folder.path_of(name)
            assistant.put(name, text)
        with self._typing:
            yield assistant

    def variants_for(self, name: str) -> list[str]:
        """The names on offer of the variants that put a rule file in force. No name gives those beneath alone."""
        given = [each for each in self.beneath.variants if isinstance(each, str)]
        if not name:
            return given
        path = self.folder.path_of(name)
        if is_scenarios(name):
            raise fault(None, f"{name} holds scenarios, and no rules", "Choose a .yaml file.")
        with self.assistant({}) as assistant:
            base, is_part_of_it = assistant.base_game_of(name)
        if base and base != (self.beneath.folder and self.beneath.folder.resolve()):
            hint = f"Start again with: aoe3 serve --rules {base}"
            raise fault(None, f"{name} belongs to another base game than this table's", hint)
        return given if is_part_of_it else list(dict.fromkeys([*given, self.games.rule_files.put_on_offer(path)]))

    def selection_for(self, name: str) -> Selection:
        return self.games.rule_files.select(self.variants_for(name))

    def rules_for(self, name: str) -> Rules:
        """As the files are saved. Raises `RulesError` for their faults."""
        return build_rules(self.selection_for(name).recipe())

    def start_game(self, name: str) -> GameSession:
        """One person against the usual bots. Faults are raised, where the table would take the last good rules."""
        rules = self.rules_for(name)
        colours = [each.id for each in inspect(rules).players][: nearest_count(rules.player_counts, _USUAL_PLAYERS)]
        seats = [PERSON, *(default_bot(rules) for _ in colours[1:])]
        return self.games.start(self.variants_for(name), colours, seats, None)
