"""A saved game: readable JSON that carries the source of its own rules. See docs/saved-games.md."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from importlib import metadata
from pathlib import Path
from typing import Self

from aoe3.common import limits
from aoe3.common.faults import RulesError, fault
from aoe3.common.files import PathLike, read_source, write_atomically
from aoe3.common.json_data import Json
from aoe3.common.source import Location, SourceFile
from aoe3.engine.game import GameState, Rules, build_rules, first_seed, position_of
from aoe3.engine.history import Arranged, Event, MoveMade, StageBegan, Started, history_of, history_to_save
from aoe3.engine.inspect import inspect, snapshot
from aoe3.ruleset.plugin_code.discovery import PluginSource, find_named_plugin
from aoe3.ruleset.recipe import Recipe
from aoe3.ruleset.selection import Selection

FORMAT = 1

# What `staging` would hold for a game that was set up in the ordinary way, and so is left out.
ORDINARY_START: Json = {"after_move": 0, "start": None, "stop_after": None}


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
    def of(cls, game: GameState, table: Json | None = None) -> Self:
        recipe = inspect(game.rules).source.recipe
        plugins = [{"name": each.name, "origin": each.origin, "digest": each.digest} for each in recipe.plugins]
        sources = {
            "base": [{"name": file.name, "lines": file.lines} for file in recipe.base],
            "variants": [{"name": file.name, "lines": file.lines} for file in recipe.variants],
            "settings": list(recipe.settings),
        }
        events = history_to_save(position_of(game))
        summary = game.players, first_seed(game), game.round, game.scores, game.winners
        return cls(*summary, _moves(events), game.position, plugins, sources, _staging(events), dict(table or {}))

    def moved_to(self, game: GameState) -> Self:
        """The same game some moves earlier or later. Unlike `of`, this reads only the new moves."""
        position = position_of(game)
        moves = self.moves[: position.moves_made] + _moves(history_of(position, len(self.moves) + 1))
        standing = replace(self, round=game.round, scores=game.scores, winners=game.winners)
        return replace(standing, moves=moves, position=game.position)

    def continues(self, earlier: Self) -> bool:
        """Whether this is the same game, with all moves of the other and perhaps more."""
        same = ("players", "seed", "sources", "plugins", "staging")
        has_its_moves = self.moves[: len(earlier.moves)] == earlier.moves
        return has_its_moves and all(getattr(self, key) == getattr(earlier, key) for key in same)

    @classmethod
    def read(cls, path: PathLike) -> Self:
        return cls.parse(read_source(Path(path), limit=limits.SAVED_GAME_BYTES))

    @classmethod
    def parse(cls, file: SourceFile) -> Self:
        data = _validated(file, _decode(file))
        return cls(
            **{key: data[key] for key in ("players", "seed", "round", "scores", "winners", "moves", "position")},
            plugins=data["plugins"],
            sources=data["rules"],
            staging=data.get("staging"),
            table=data.get("table", {}),
            file=file,
        )

    def text(self) -> str:
        data = {"format": FORMAT, "written_by": f"aoe3 {metadata.version('aoe3')}"}
        data |= {"players": self.players, "seed": self.seed, "round": self.round}
        data |= {"scores": self.scores, "winners": self.winners, "moves": self.moves}
        data |= {} if self.staging is None else {"staging": self.staging}
        data |= {"position": self.position, "plugins": self.plugins, "rules": self.sources, "table": self.table}
        return json.dumps(data, indent=1, ensure_ascii=False) + "\n"

    def write(self, path: PathLike) -> None:
        write_atomically(Path(path), self.text())

    def files(self, part: str) -> tuple[SourceFile, ...]:
        """The rule files of its `base` or of its `variants`."""
        return tuple(SourceFile(file["name"], "\n".join(file["lines"])) for file in self.sources[part])

    def rules(self, plugins: Iterable[str | PluginSource] = ()) -> Rules:
        """The rules that it was played under. A plugin from a file must be given again: a save names no path."""
        base, variants = self.files("base"), self.files("variants")
        return build_rules(Recipe(base, variants, tuple(self.sources["settings"]), self._find_plugins(plugins)))

    def plugin_changes(self, rules: Rules) -> list[str]:
        """A sentence for each of its plugins whose code is no longer what it was played with."""
        digests = {source.name: source.digest for source in inspect(rules).source.recipe.plugins}
        changed = (each["name"] for each in self.plugins if digests.get(each["name"], each["digest"]) != each["digest"])
        return [f"The plugin `{name}` has changed since this game was saved." for name in changed]

    def locate_move(self, number: int) -> Location:
        """Where move `number` stands in the file, as long as it has one move a line."""
        start = _key_line(self.file, "moves")
        is_there = 0 < number <= len(self.moves) and self.file.line(start + number).lstrip().startswith('"')
        line = self.file.whole_line(start + number if is_there else start)
        return replace(line, width=len(self.file.line(line.line).strip(" ,")))

    def locate(self, key: str) -> Location:
        return Location(self.file, _key_line(self.file, key))

    def _find_plugins(self, given: Iterable[str | PluginSource]) -> tuple[PluginSource, ...]:
        unused = {source.name: source for source in Selection(plugins=tuple(given)).plugin_sources()}
        found = []
        at = self.locate("plugins")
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


def _moves(events: list[Event]) -> list[str]:
    return [f"{event.player}: {event.words()}" for event in events if isinstance(event, MoveMade)]


def _staging(events: list[Event]) -> list[Json] | None:
    """None for a game that was set up and played in the ordinary way."""
    steps = [ORDINARY_START] if events and isinstance(events[0], StageBegan) else []
    for event in events:
        if isinstance(event, Arranged):
            steps.append({"after_move": event.when.move, "position": snapshot(event.after)})
        elif isinstance(event, Started):
            first, last = (stage.id if stage else None for stage in (event.stage, event.stop_after))
            steps.append({"after_move": event.when.move, "start": first, "stop_after": last})
    return None if steps == [ORDINARY_START] else steps


def _key_line(file: SourceFile, key: str) -> int:
    """The line of a top-level key: its least indented mention."""
    found = [(len(m[1]), m.start()) for m in re.finditer(rf'^([ \t]*)"{re.escape(key)}"\s*:', file.text, re.MULTILINE)]
    return file.at(min(found)[1]).line if found else 1


def _decode(file: SourceFile) -> object:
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


def _validated(file: SourceFile, data: object) -> Json:
    if not isinstance(data, dict) or type(data.get("format")) is not int:
        raise _not_a_save(file)
    if data["format"] > FORMAT:
        message = f"this saved game has format {data['format']}, newer than the {FORMAT} that this aoe3 reads"
        raise fault(Location(file, _key_line(file, "format")), message, "Update aoe3.")
    # jsonschema is large, and workers need none.
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    from aoe3.ruleset.reading.validation import registry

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
    return data
