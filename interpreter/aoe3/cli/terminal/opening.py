"""Opens a saved game as far as it will go, and says what stands in the way of the rest."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import typer

from aoe3.cli.options import RuleFlags
from aoe3.cli.terminal.screen import Screen
from aoe3.engine.program import Program
from aoe3.engine.rules import Rules, load_rules, program_of
from aoe3.language.faults import RulesError, fault
from aoe3.records.game import Game
from aoe3.records.replay import replay
from aoe3.records.saved import SavedGame
from aoe3.ruleset.recipe import variant_id


@dataclass
class Opened:
    """`games[n]` is the game after n moves. There are none if its rules cannot be built."""

    saved: SavedGame
    games: list[Game] = field(default_factory=list)
    obstacle: RulesError | None = None
    notes: list[str] = field(default_factory=list)
    has_other_rules: bool = False

    def require(self, move: int) -> None:
        """Ends the command, with the reason, if the game cannot be replayed so far."""
        if move >= len(self.games):
            Screen(errors=True).verbatim(self.obstacle)
            raise typer.Exit(1)

    def print_notes(self, with_obstacle: bool = False) -> None:
        errors = Screen(errors=True)
        for note in (*self.notes, *([self.obstacle] if with_obstacle and self.obstacle else [])):
            errors.verbatim(note)

    def naming_rules(self) -> Program:
        """The closest rules that still load, to put names to the stored position."""
        if self.games and not self.has_other_rules:
            return program_of(self.games[0].rules)
        bare = replace(self.saved, plugins=[])
        for saved in (self.saved, bare, replace(bare, sources=bare.sources | {"variants": [], "settings": []})):
            try:
                return program_of(saved.rules())
            except RulesError:
                continue
        return program_of(load_rules())


def open_saved(path: Path, flags: RuleFlags) -> Opened:
    """--plugin alone supplies the game's own plugins. Any other rule option replaces its rules altogether."""
    saved = SavedGame.read(path)
    opened = Opened(saved)
    other = flags.load() if flags.rules or flags.variants or flags.settings else None
    # A fault in a plugin that the user names is not the saved game's.
    named = [source.name for source in replace(flags, rules=None, variants=(), settings=()).recipe().plugins]
    opened.has_other_rules = bool(other or set(named) - {plugin["name"] for plugin in saved.plugins})
    try:
        result = replay(saved, other or (saved.rules(flags.plugins) if opened.has_other_rules else None), flags.plugins)
    except RulesError as error:
        opened.obstacle = error
        return opened
    opened.games, opened.notes = result.games, result.notes
    if opened.has_other_rules:
        opened.notes.insert(
            0, f"Saved under {_saved_layers(saved)}; replayed under {_layers(result.games[0].rules, flags)}."
        )
    if stuck := result.divergence:
        hint = f"The {stuck.number - 1} moves before it fit." if stuck.number > 2 else ""
        opened.obstacle = fault(saved.locate_move(stuck.number), str(stuck), hint)
        del opened.games[stuck.number :]
    return opened


def _saved_layers(saved: SavedGame) -> str:
    variants = [variant_id(file["name"]) for file in saved.sources["variants"]]
    return " + ".join(
        ["its base game", *(each["name"] for each in saved.plugins), *variants, *saved.sources["settings"]]
    )


def _layers(rules: Rules, flags: RuleFlags) -> str:
    return " + ".join([str(flags.rules or "the base game"), *rules.plugins, *rules.variants, *flags.settings])
