"""Opens a saved game as far as it will go, and says what stands in the way of the rest."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from aoe3.api import Game
from aoe3.common.faults import RulesError, fault
from aoe3.engine.game import Rules, build_rules, load_rules
from aoe3.engine.inspect import StoredPosition
from aoe3.records.replay import Divergence, replay
from aoe3.records.saved_game import SavedGame
from aoe3.ruleset.plugin_code.discovery import PluginSource
from aoe3.ruleset.recipe import variant_id
from aoe3.ruleset.selection import Selection


@dataclass
class OpenedGame:
    """`games[n]` is the game after n moves. There are none if its rules or its start cannot be rebuilt.

    `notes` say what is not as it was when saved, and may name hidden tiles. `notes_for_players` never do.
    """

    saved: SavedGame
    has_other_rules: bool
    has_own_base: bool = True
    games: list[Game] = field(default_factory=list)
    obstacle: RulesError | None = None
    divergence: Divergence | None = None
    notes: list[str] = field(default_factory=list)
    notes_for_players: list[str] = field(default_factory=list)

    def game_at(self, move: int) -> Game:
        """Raises the obstacle if the game cannot be replayed so far."""
        if self.obstacle and move >= len(self.games):
            raise self.obstacle
        return self.games[move]

    def stored_position(self) -> StoredPosition:
        """The last position as the file has it, named by the closest rules that still load."""
        saved = self.saved
        without_plugins = replace(saved, plugins=[])
        base_alone = replace(without_plugins, sources=saved.sources | {"variants": [], "settings": []})
        if self.games and not self.has_other_rules:
            return StoredPosition(self.games[0].rules, saved.position)
        for closest in (saved, without_plugins, base_alone):
            with suppress(RulesError):
                return StoredPosition(closest.rules(), saved.position)
        return StoredPosition(load_rules(), saved.position)


def open_game(saved: SavedGame, rules: Rules | None = None, plugins: Iterable[str | PluginSource] = ()) -> OpenedGame:
    """Under `rules`, or else under its own, for which `plugins` supplies those that came from files."""
    opened = OpenedGame(saved, has_other_rules=rules is not None, has_own_base=rules is None)
    try:
        result = replay(Game, saved, rules, plugins)
    except RulesError as error:
        opened.obstacle = error
        return opened
    opened.games = result.games
    opened.notes = result.notes
    opened.notes_for_players = saved.plugin_changes(result.games[0].rules)
    if opened.notes != opened.notes_for_players:
        opened.notes_for_players.append("All moves fit, but they no longer lead to the saved position.")
    if stuck := result.divergence:
        opened.divergence = stuck
        opened.obstacle = fault(
            saved.locate_move(stuck.number) if saved.file.text else None, str(stuck), _hint(opened, stuck)
        )
        del opened.games[stuck.number :]
    return opened


def open_file(path: Path, selection: Selection) -> OpenedGame:
    """Plugins alone supply the game's own. Anything else in the selection replaces its rules altogether."""
    saved = SavedGame.read(path)
    # A fault in what the user has selected is not the saved game's, so it is raised and not kept as an obstacle.
    plugins = selection.plugin_sources()
    replaces_base = bool(selection.folder or selection.variants or selection.settings)
    if replaces_base:
        rules = build_rules(selection.recipe())
    elif {plugin.name for plugin in plugins} <= {plugin["name"] for plugin in saved.plugins}:
        return open_game(saved, plugins=plugins)
    else:
        try:
            rules = saved.rules(plugins)
        except RulesError as error:
            return OpenedGame(saved, has_other_rules=True, obstacle=error)
    opened = open_game(saved, rules)
    opened.has_own_base = not replaces_base
    variants = [variant_id(file["name"]) for file in saved.sources["variants"]]
    old = ["its base game", *(each["name"] for each in saved.plugins), *variants, *saved.sources["settings"]]
    new = [str(selection.folder or "the base game"), *rules.plugins, *rules.variants, *selection.settings]
    for notes in (opened.notes, opened.notes_for_players):
        notes.insert(0, f"Saved under {' + '.join(old)}; replayed under {' + '.join(new)}.")
    return opened


def _hint(opened: OpenedGame, stuck: Divergence) -> str:
    if stuck.number == 0:
        return "Start a new game under these rules." if opened.has_other_rules else "Use an unedited copy."
    return f"The {stuck.number - 1} moves before it fit." if stuck.number > 2 else ""
