"""Draws a position. It works from the position's JSON, so a saved one can be drawn without being replayed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from rich.text import Text

from aoe3.cli.terminal.screen import Cell, Screen, joined, styled
from aoe3.engine.game import Game
from aoe3.engine.program import Program
from aoe3.engine.rules import program_of
from aoe3.engine.things import Thing
from aoe3.engine.wording import counted, listed, say
from aoe3.language import types as t
from aoe3.rulebook.prose import capitalised
from aoe3.rulebook.spaces import numbered_spaces
from aoe3.ruleset.checked_rules import ROUND
from aoe3.ruleset.glossary import HAND

Json = dict[str, Any]

# The name is always there too: colour is only a help.
_COLOURS = {name: name for name in ("red", "yellow", "green")} | {"blue": "dodger_blue1", "orange": "dark_orange"}


def player_name(name: str) -> Text:
    return styled(name, f"bold {_COLOURS.get(name.casefold(), '')}".strip())


def draw_game(screen: Screen, game: Game, viewer: str | None = None, since: Game | None = None) -> None:
    """What the viewer sees, or with None what everybody sees. `since` is a game that is still on the screen."""
    program = program_of(game.rules)
    title, notes = [f"Round {game.round}"], []
    for name, value in program.checked.values.items():
        if not value.signature.parameters and value.formula and value.formula.term.type == t.AGE:
            age = game.get(name)
            title.append(age.name())
            notes.append(program.text(age.entry))
    if game.stage:
        title.append("game over" if game.over else stage_name(program, game.stage))
    screen.heading(f"=== {', '.join(title)} ===")
    if notes and not since:
        screen.say(" ".join(notes), "dim")
    earlier = Board(program, since.view(viewer).position) if since else None
    Board(program, game.view(viewer).position).draw(screen, earlier)


def draw_stored(screen: Screen, program: Program, position: Json) -> None:
    """A saved position holds the hidden tiles too. Only piles that these rules know to lie open are shown."""
    piles, seen = {pile.key: pile for pile in program.components.piles.values()}, position["seen"]

    def is_open(key: str) -> bool:
        return key in piles and (not piles[key].face_down or set(seen.get(key, ())) >= set(position["turn_order"]))

    shown = {key: tiles if is_open(key) else [None] * len(tiles) for key, tiles in position["piles"].items()}
    Board(program, position | {"piles": shown}).draw(screen)


def stage_name(program: Program, stage: str | None) -> str:
    routine = program.checked.routines.get(stage or "")
    return routine.entry.name() if routine else "Position"


def is_undrawn(program: Program, key: str) -> bool:
    """Whether the rules call a pile or marker mere book-keeping."""
    thing = program.components.by_key.get(key)
    return thing is not None and thing.entry.node.mapping("display").flag("hidden")


def result(scores: dict[str, int], winners: list[str]) -> str:
    ranked = ", ".join(f"{name} {score}" for name, score in sorted(scores.items(), key=lambda each: -each[1]))
    return (
        f"{ranked}. {listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}." if winners else f"{ranked}."
    )


class Board:
    """Whatever the position has and the rules lack goes by its id."""

    def __init__(self, program: Program, position: Json) -> None:
        self._program, self._position, self._things = program, position, program.components.by_key
        self._players: list[str] = position["turn_order"]

    def draw(self, screen: Screen, since: "Board | None" = None) -> None:
        """With an earlier board, the parts that are as they were are left out."""
        resources = list(dict.fromkeys(key.rpartition(".")[2] for key in self._position["resources"]))
        headers = ["Turn order", *(self._plural(f"resources.{name}") for name in resources), "in hand"]
        screen.table(self._player_rows(resources), headers, right=range(1, len(resources) + 1), indent=0)
        for part in (Board._holding_rows, Board._region_rows, Board._shared_rows, Board._box_rows):
            if (rows := list(part(self))) and (since is None or rows != list(part(since))):
                screen.say()
                screen.table(rows, indent=0)

    def _holding_rows(self) -> Iterator[list[Cell]]:
        for player in self._players:
            if held := "\n".join(self._belongings(f"players.{player}")):
                yield [self._player(player), held]

    def _player_rows(self, resources: list[str]) -> Iterator[list[Cell]]:
        for player in self._players:
            amounts = [
                self._amount(name, self._position["resources"].get(f"players.{player}.{name}", 0)) for name in resources
            ]
            hand = self._counted(self._position["figures"].get(HAND, {}).get(player, {}))
            yield [self._player(player), *amounts, hand or "-"]

    def _box_rows(self) -> Iterator[list[Cell]]:
        checked, spaces = self._program.checked, numbered_spaces(self._program, len(self._players))
        known = [stage.key for stage in (*checked.start, *checked.round) if stage.section == "boxes"]
        occupied = [".".join(key.split(".")[:2]) for key in self._position["figures"] if key.startswith("boxes.")]
        for box in dict.fromkeys([*known, *occupied]):
            numbered = sorted(
                (len(number), number)
                for key in self._position["figures"]
                if (number := key.removeprefix(f"{box}.")).isdecimal()
            )
            parts = [joined([f"[{number}]", self._figures(f"{box}.{number}")], " ") for _, number in numbered]
            parts.append(self._figures(box))
            for space in self._things[box].entry.parts if box in self._things else ():
                if (there := self._figures(space.key)) or not space.node.flag("reserved"):
                    parts.append(joined([f"[{space.name()}]", there], " "))
            filled = f"{len(numbered)}/{spaces[box]}" if spaces.get(box) else ""
            yield [self._name(box), styled(filled, "dim"), joined([*parts, *self._belongings(box)], "  ")]

    def _region_rows(self) -> Iterator[list[Cell]]:
        for region in self._program.components.sections["regions"]:
            yield [region.name(), styled("; ".join(self._belongings(region.key)), "dim"), self._figures(region.key)]

    def _shared_rows(self) -> Iterator[list[Cell]]:
        face_down = []
        for key, tiles in self._position["piles"].items():
            name = capitalised(self._name(f"piles.{key}"))
            if "." in key or not tiles or is_undrawn(self._program, f"piles.{key}"):
                continue
            if None in tiles:
                face_down.append(f"{self._name(f'piles.{key}')} {len(tiles)}")
            else:
                yield [name, self._tiles(key, tiles, explained=True)]
        for key, value in self._position["markers"].items():
            if "." not in key and key != ROUND and not is_undrawn(self._program, f"markers.{key}"):
                yield [capitalised(self._name(f"markers.{key}")), say(value)]
        players = {f"players.{player}" for player in self._players}
        holders = (key.rpartition(".")[0] for part in ("piles", "markers") for key in self._position[part])
        for holder in dict.fromkeys(holders):
            is_drawn = holder in players or holder.startswith(("boxes.", "regions."))
            if holder and not is_drawn and (belongings := "; ".join(self._belongings(holder))):
                yield [capitalised(self._name(holder)), belongings]
        if face_down:
            yield ["Face down", styled(", ".join(face_down), "dim")]

    def _belongings(self, holder: str) -> Iterator[str]:
        for key, tiles in self._position["piles"].items():
            owner, _, pile = key.rpartition(".")
            if owner == holder and tiles and not is_undrawn(self._program, f"piles.{pile}"):
                yield self._held(pile, tiles, is_players=holder.startswith("players."))
        for key, value in self._position["markers"].items():
            owner, _, marker = key.rpartition(".")
            if owner == holder and value and not is_undrawn(self._program, f"markers.{marker}"):
                name = self._name(f"markers.{marker}")
                yield name if value is True else f"{name}: {value}"

    def _held(self, pile: str, tiles: list[str | None], is_players: bool) -> str:
        if None in tiles:
            return f"{self._name(f'piles.{pile}')} face down" + f" ({len(tiles)})" * (len(tiles) > 1)
        if is_players:
            return f"{self._name(f'piles.{pile}')}: {self._tiles(pile, tiles)}"
        things = [self._tile(pile, tile) for tile in tiles]
        if all(thing and thing.type == t.DISCOVERY for thing in things):
            return ", ".join(f"{self._name(f'piles.{pile}')} with {_numbers(thing)}" for thing in things if thing)
        return self._tiles(pile, tiles)

    def _tiles(self, pile: str, tiles: Iterable[str | None], explained: bool = False) -> str:
        """Explained tiles get a line each, with their text. Goods have nothing to explain."""
        words, has_texts = [], False
        for tile, count in Counter(tiles).items():
            thing = self._tile(pile, tile)
            name = thing.name() if thing else _words(str(tile))
            name = name if count == 1 else f"{name} x{count}"
            text = self._program.text(thing.entry) if explained and thing and thing.type != t.GOOD else ""
            has_texts |= bool(text)
            words.append(f"{name}: {text}" if text else name)
        return ("\n" if has_texts else ", ").join(words)

    def _tile(self, pile: str, tile: str | None) -> Thing | None:
        holder = self._things.get(f"piles.{pile}")
        return self._things.get(f"{holder.entry.node.text('holds')}.{tile}" if holder else "") or self._things.get(
            tile or ""
        )

    def _figures(self, place: str) -> Text:
        owners = self._position["figures"].get(place, {})
        is_space = place.count(".") > 1
        groups = (
            joined([self._player(owner), self._counted(owners[owner], bare=is_space)], " ")
            for owner in self._players
            if owner in owners
        )
        return joined(groups, "; ")

    def _counted(self, counts: dict[str, int], bare: bool = False) -> str:
        keys = {f"figures.{name}": count for name, count in counts.items()}
        return ", ".join(
            f"{count} " * (not bare) + (self._name(key) if count == 1 else self._plural(key))
            for key, count in keys.items()
        )

    def _amount(self, resource: str, amount: int) -> str:
        thing = self._things.get(f"resources.{resource}")
        return counted(amount, thing) if thing and "symbol" in thing.entry.node else str(amount)

    def _player(self, player: str) -> Text:
        return player_name(self._name(f"players.{player}"))

    def _name(self, key: str) -> str:
        return self._things[key].name() if key in self._things else _words(key)

    def _plural(self, key: str) -> str:
        return self._things[key].entry.plural() if key in self._things else _words(key)


def _words(key: str) -> str:
    return key.rpartition(".")[2].replace("_", " ")


def _numbers(tile: Thing) -> str:
    return ", ".join(f"{_words(name)} {say(value)}" for name, value in sorted(tile.numbers.items()))
