"""A saved game: readable JSON that carries the source of its own rules. See docs/saved-games.md."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any, Self

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from aoe3.engine import journal
from aoe3.engine.game import Game, cells_of, first_seed
from aoe3.engine.position import whole_position
from aoe3.engine.rules import Rules, build_rules, program_of
from aoe3.language import limits
from aoe3.language.faults import RulesError, fault
from aoe3.language.source import Location, SourceFile
from aoe3.ruleset.files import read_source, write_atomically
from aoe3.ruleset.plugin_sources import PluginSource, find_named_plugin, find_plugin
from aoe3.ruleset.recipe import PathLike, Recipe
from aoe3.ruleset.validation import registry

FORMAT = 1

Json = dict[str, Any]


@dataclass(frozen=True)
class SavedGame:
    """`moves` read `Red: Peru`. `staging` is what a scenario or a sample did to the game between moves."""

    players: list[str]
    seed: int
    round: int
    scores: dict[str, int]
    winners: list[str]
    moves: list[str]
    position: Json
    plugins: list[dict[str, str]]
    sources: Json
    staging: list[Json] | None = None
    table: Json = field(default_factory=dict)
    file: SourceFile = field(default=SourceFile("saved game", ""), compare=False, repr=False)

    @classmethod
    def of(cls, game: Game, table: Mapping[str, Any] | None = None) -> Self:
        recipe = program_of(game.rules).checked.recipe
        plugins = [{"name": each.name, "origin": each.origin, "digest": each.digest} for each in recipe.plugins]
        sources = {
            "base": [{"name": file.name, "lines": file.lines} for file in recipe.base],
            "variants": [{"name": file.name, "lines": file.lines} for file in recipe.variants],
            "settings": list(recipe.settings),
        }
        moves = [str(move) for move in game.moves]
        summary = game.players, first_seed(game), game.round, game.scores, game.winners
        return cls(*summary, moves, game.position, plugins, sources, _staging(game), dict(table or {}))

    @classmethod
    def read(cls, path: PathLike) -> Self:
        return cls._from(read_source(Path(path), limit=limits.SAVED_GAME_BYTES))

    @classmethod
    def parse(cls, text: str, name: str = "saved game") -> Self:
        return cls._from(SourceFile(name, text))

    @classmethod
    def _from(cls, file: SourceFile) -> Self:
        data = _decode(file)
        _validate(file, data)
        summary = (data[key] for key in ("players", "seed", "round", "scores", "winners", "moves", "position"))
        return cls(*summary, data["plugins"], data["rules"], data.get("staging"), data.get("table", {}), file)  # type: ignore[call-arg]

    def text(self) -> str:
        data = {"format": FORMAT, "written_by": f"aoe3 {metadata.version('aoe3')}"}
        data |= {"players": self.players, "seed": self.seed, "round": self.round}
        data |= {"scores": self.scores, "winners": self.winners, "table": self.table, "moves": self.moves}
        data |= {} if self.staging is None else {"staging": self.staging}
        data |= {"position": self.position, "plugins": self.plugins, "rules": self.sources}
        return json.dumps(data, indent=1, ensure_ascii=False) + "\n"

    def write(self, path: PathLike) -> None:
        write_atomically(Path(path), self.text())

    def rules(self, plugins: Iterable[PathLike | PluginSource] = ()) -> Rules:
        """The rules that it was played under. A plugin from a file must be given again: a save names no path."""
        base, variants = (
            tuple(SourceFile(file["name"], "\n".join(file["lines"])) for file in self.sources[part])
            for part in ("base", "variants")
        )
        return build_rules(Recipe(base, variants, tuple(self.sources["settings"]), self._find_plugins(plugins)))

    def plugin_changes(self, rules: Rules) -> list[str]:
        """A sentence for each of its plugins whose code is no longer what it was played with."""
        digests = {source.name: source.digest for source in program_of(rules).checked.recipe.plugins}
        changed = (each["name"] for each in self.plugins if digests.get(each["name"], each["digest"]) != each["digest"])
        return [f"The plugin `{name}` has changed since this game was saved." for name in changed]

    def locate_move(self, number: int) -> Location:
        """Where move `number` stands in the file, as long as it has one move a line."""
        start = _key_line(self.file, "moves")
        is_there = 0 < number <= len(self.moves) and self.file.line(start + number).lstrip().startswith('"')
        line = start + number if is_there else start
        text = self.file.line(line)
        return Location(self.file, line, len(text) - len(text.lstrip()) + 1, len(text.strip(" ,")))

    def _find_plugins(self, given: Iterable[PathLike | PluginSource]) -> tuple[PluginSource, ...]:
        given = [given] if isinstance(given, str | os.PathLike) else given
        sources = (each if isinstance(each, PluginSource) else find_plugin(os.fspath(each)) for each in given)
        unused, found = {source.name: source for source in sources}, []
        at = Location(self.file, _key_line(self.file, "plugins"))
        for plugin in self.plugins:
            name = plugin["name"]
            if name in unused:
                found.append(unused.pop(name))
            elif plugin["origin"] == "path":
                hint = "It came from a file, and a saved game never loads one. Give its path with --plugin."
                raise fault(at, f"this game was played with the plugin `{name}`, which is missing", hint)
            else:
                found.append(find_named_plugin(name, at))
        return (*found, *unused.values())


def _staging(game: Game) -> list[Json] | None:
    """None for a game that was set up and played in the ordinary way."""
    components, entries = program_of(game.rules).components, journal.entries(cells_of(game))
    steps: list[Json] = []
    if entries and entries[0][0] == journal.STAGE:
        steps.append({"after_move": 0, "start": None, "stop_after": None})
    ordinary, moves = list(steps), 0
    for kind, *details in entries:
        moves += kind == journal.MOVE
        if kind == journal.ARRANGED:
            steps.append({"after_move": moves, "position": whole_position(components, details[1])})
        elif kind == journal.STARTED:
            first, last = (stage.id if stage else None for stage in details)
            steps.append({"after_move": moves, "start": first, "stop_after": last})
    return None if ordinary and steps == ordinary else steps


def _key_line(file: SourceFile, key: str) -> int:
    """The line of a top-level key: its least indented mention."""
    found = [(len(m[1]), m.start()) for m in re.finditer(rf'^([ \t]*)"{re.escape(key)}"\s*:', file.text, re.MULTILINE)]
    return file.at(min(found)[1]).line if found else 1


def _decode(file: SourceFile) -> Any:
    def fraction(text: str) -> None:
        raise ValueError(f"{text} is not a whole number")

    try:
        return json.loads(file.text, parse_float=_whole_if_possible, parse_constant=fraction)
    except json.JSONDecodeError as error:
        location, text = Location(file, error.lineno, error.colno), file.text.strip()
        if not text.startswith("{"):
            raise _not_a_save(file) from None
        if not file.text[error.pos :].strip() or "Unterminated" in error.msg or not text.endswith("}"):
            raise fault(location, "this saved game is cut short", "Copy or download the whole file again.") from None
        raise fault(location, "this saved game is not valid JSON", "Look for a missing comma or quote here.") from None
    except (ValueError, RecursionError):
        raise fault(Location(file), "this saved game is damaged", "Use an unedited copy.") from None


def _whole_if_possible(text: str) -> int | float:
    """JSON Schema counts 1.0 as an integer, so it must arrive as one."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _not_a_save(file: SourceFile) -> RulesError:
    return fault(Location(file), "this is not a saved game", "A saved game is the JSON file that `aoe3 play` writes.")


def _validate(file: SourceFile, data: Any) -> None:
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise _not_a_save(file)
    if data["format"] > FORMAT:
        message = f"this saved game has format {data['format']}, newer than the {FORMAT} that this aoe3 reads"
        raise fault(Location(file, _key_line(file, "format")), message, "Update aoe3.")
    validator = Draft202012Validator({"$ref": "saved-game.schema.json"}, registry=registry())
    if error := best_match(validator.iter_errors(data)):
        path = [str(key) for key in error.absolute_path]
        problems = {"required": "lacks a part", "additionalProperties": "has a part that does not belong there"}
        problem = problems.get(str(error.validator), "holds a wrong value")
        if names := re.findall(r"'(\w+)'", error.message) if error.validator in problems else None:
            problem += f": `{names[0]}`"
        subject = f"`{'.'.join(path)}`" if path else "it"
        location = Location(file, _key_line(file, path[0]) if path else 1)
        raise fault(location, f"this saved game is damaged: {subject} {problem}", "Use an unedited copy.")
