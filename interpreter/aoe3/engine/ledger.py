"""The ledger and the list of moves, read off the journal. Neither ever names a face-down tile."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from aoe3.engine import journal
from aoe3.engine.cells import SEATS, Cells
from aoe3.engine.options import Wording
from aoe3.engine.places import Figures
from aoe3.engine.program import Program
from aoe3.engine.things import Pile, Site, Thing
from aoe3.engine.wording import counted, pick, say, say_group, whereabouts
from aoe3.language import types as t
from aoe3.ruleset.entries import Entry


@dataclass(frozen=True)
class LedgerLine:
    """One change and its cause. `str(line)` says it in words.

    `kind` is `resource`, `figures`, `tiles`, `marker`, `reveal`, `roll`, or `change` for a named value that a
    rule changed just before the following lines used it. `what` is an id, or None for a tile that stayed
    face down, and `amount` is what `player` gained or lost. `rule` is the entry that holds the line at
    `source`, or `plugins.NAME`. `subject` is the entry named after `for`. `move` counts the moves made before.
    """

    round: int
    stage: str | None
    move: int
    kind: str
    player: str | None
    what: str | None
    amount: int
    words: str
    rule: str
    source: str
    subject: str | None = None
    plugin: str | None = None
    _site: Site | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True)
class Move:
    """A choice that was made, in words that `Game.choose` takes."""

    round: int
    player: str
    words: str

    def __str__(self) -> str:
        return f"{self.player}: {self.words}"


class _Change(NamedTuple):
    kind: str
    player: Thing | None
    what: str | None
    amount: int
    words: str
    subject: str | None = None


def site_of(line: LedgerLine) -> Site | None:
    return line._site


def move_words(entry: tuple[Any, ...], language: str = "en") -> str:
    """The words of a journal entry of kind MOVE."""
    _, (choice, _, options), option = entry
    return Wording(choice, options).words(option, language)


def read_moves(program: Program, c: Cells) -> list[Move]:
    moves, round_ = [], program.components.blank[program.components.round]
    for entry in journal.entries(c):
        if entry[0] == journal.STAGE:
            round_ = entry[2]
        elif entry[0] == journal.MOVE:
            moves.append(Move(round_, entry[1][1].name(), move_words(entry)))
    return moves


def read_ledger(program: Program, c: Cells, language: str = "en") -> list[LedgerLine]:
    reader, lines, moves = _Reader(program, language), [], 0
    round_, stage = program.components.blank[program.components.round], None
    for kind, *details in journal.entries(c):
        if kind == journal.STAGE:
            stage, round_ = details[0].id, details[1]
        elif kind == journal.MOVE:
            moves += 1
        elif kind != journal.STARTED:
            site = None if kind == journal.ARRANGED else details.pop(0)
            plugin = site.location.file.plugin if site else None
            rule = site.rule.key if site and site.rule else f"plugins.{plugin}" if plugin else "position"
            for change in getattr(reader, kind)(*details):
                player = change.player.name() if change.player else None
                what = change.kind, player, change.what, change.amount, change.words
                cause = rule, str(site.location) if site else "", change.subject, plugin, site
                lines.append(LedgerLine(round_, stage, moves, *what, *cause))
    return lines


class _Reader:
    """A method for each kind of journal entry that changes the position."""

    def __init__(self, program: Program, language: str) -> None:
        self._components, self._language = program.components, language
        self._say, self._pick = partial(say, language=language), partial(pick, language)

    def amount(self, player: Thing, resource: Thing, change: int, subject: Any) -> Iterator[_Change]:
        words = f"{self._gains_or_loses(player, change)} {counted(abs(change), resource, self._language)}"
        words += "" if subject is None else f" {self._pick('for', 'für')} {self._say(subject)}"
        thing = getattr(subject, "kind", subject)
        yield _Change("resource", player, resource.id, change, words, thing.key if thing else None)

    def arranged(self, before: Cells, after: Cells) -> Iterator[_Change]:
        """Amounts that a scenario has set, so that totals still equal their lines."""
        for store, resource in self._components.stores.items():
            for player in after[SEATS] if store.kind == "resource" else ():
                slot = self._components.slot(store, player)
                if after[slot] != before[slot]:
                    yield from self.amount(player, resource, after[slot] - before[slot], None)

    def figures(self, taken: Figures, put: Figures) -> Iterator[_Change]:
        if taken and put:
            for old, new in zip(taken, put, strict=True):
                who, what, origin = map(self._say, (old.owner, old, old.place.box))
                to = whereabouts(new.place, self._language).partition(" ")[2]
                words = self._pick(f"{who} moves {what} from {origin} to {to}", f"{who}: {what} von {origin} nach {to}")
                yield _Change("figures", old.owner, old.kind.id, 0, words)
            return
        for figure, count in Counter(taken + put).items():
            change, group = count if put else -count, say_group([figure] * count, self._language, place=True)
            yield _Change(
                "figures", figure.owner, figure.kind.id, change, f"{self._gains_or_loses(figure.owner, change)} {group}"
            )

    def tiles(self, tiles: tuple[Thing, ...], source: Pile, destination: Pile) -> Iterator[_Change]:
        hidden, origin, to = source.face_down and destination.face_down, self._pile(source), self._pile(destination)
        ends = ((source.holder, -1), (destination.holder, 1))
        sides = [(holder, sign) for holder, sign in ends if holder and holder.type == t.PLAYER]
        for tile in tiles:
            name = self._pick("A face-down tile", "Ein verdecktes Plättchen") if hidden else self._say(tile)
            words = self._pick(f"{name} goes from {origin} to {to}", f"{name}: von {origin} nach {to}")
            what, subject = (None, None) if hidden else (tile.id, tile.key)
            for player, amount in sides:
                yield _Change("tiles", player, what, amount, words, subject)
            if not sides:
                yield _Change("tiles", None, what, 0, words, subject)

    def marker(self, marker: Thing | None, holder: Thing | None, old: Any, new: Any) -> Iterator[_Change]:
        name = self._say(marker) if marker else self._pick("The turn order", "Die Reihenfolge")
        words = f"{self._say(holder)}: " * bool(holder) + f"{name} {self._pick('is now', 'ist jetzt')} {self._say(new)}"
        player = holder if holder and holder.type == t.PLAYER else None
        change = new - old if type(new) is int else 0
        yield _Change("marker", player, marker.id if marker else "turn_order", change, words)

    def reveal(self, pile: Pile, players: tuple[Thing, ...]) -> Iterator[_Change]:
        shown, audience = self._pile(pile), self._say(players)
        words = self._pick(f"{shown} is shown to {audience}", f"{shown} wird {audience} gezeigt")
        yield _Change("reveal", None, pile.thing.id, 0, words)

    def roll(self, sides: int, result: int) -> Iterator[_Change]:
        words = self._pick(f"A die of {sides} sides shows {result}", f"Ein Würfel mit {sides} Seiten zeigt {result}")
        yield _Change("roll", None, None, result, words)

    def change(self, value: Entry, old: Any, new: Any) -> Iterator[_Change]:
        name, old, new = value.name(self._language), self._say(old), self._say(new)
        words = self._pick(f"{name}: {new} in place of {old}", f"{name}: {new} statt {old}")
        yield _Change("change", None, value.id, 0, words)

    def _gains_or_loses(self, player: Thing, change: int) -> str:
        verb = self._pick("gains", "erhält") if change > 0 else self._pick("loses", "verliert")
        return f"{self._say(player)} {verb}"

    def _pile(self, pile: Pile) -> str:
        name = self._say(pile.thing)
        if pile.holder is None:
            return self._pick(f"the {name}", name)
        return self._pick(f"{pile.holder}'s {name}", f"{name} ({self._say(pile.holder)})")
