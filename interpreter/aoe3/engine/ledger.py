"""The ledger and the list of moves, read off the journal. Neither ever names a face-down tile."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from aoe3.engine import journal
from aoe3.engine.cells import SEATS, Cells
from aoe3.engine.options import Wording
from aoe3.engine.places import Figures
from aoe3.engine.program import Program
from aoe3.engine.things import Pile, Site, Thing
from aoe3.engine.wording import counted, listed, say, say_group, whereabouts
from aoe3.language import types as t


@dataclass(frozen=True)
class LedgerLine:
    """One change and its cause. `str(line)` says it in words.

    `kind` is `resource`, `figures`, `tiles`, `marker` or `reveal`. For a resource, `what` is its id and
    `amount` the gain or loss. For figures and tiles, `what` is the id of the kind or tile (None if it
    stayed face down) and `amount` what `player` gained or lost by it. `rule` is the entry that holds the
    line at `source`, or `plugins.NAME`. `subject` is the entry named after `for`. `move` counts the moves
    made before.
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


# kind, player, what, amount, words, subject
_Change = tuple[str, Thing | None, str | None, int, str, str | None]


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


def read_ledger(program: Program, c: Cells) -> list[LedgerLine]:
    lines, moves = [], 0
    round_, stage = program.components.blank[program.components.round], None
    for kind, *details in journal.entries(c):
        site: Site | None = None
        if kind == journal.STAGE:
            stage, round_ = details[0].id, details[1]
        moves += kind == journal.MOVE
        if kind == journal.ARRANGED:
            found = _arranged(program, *details)
        elif kind in _READERS:
            site, found = details[0], _READERS[kind](*details[1:])
        else:
            continue
        plugin = site.location.file.plugin if site else None
        rule = site.rule.key if site and site.rule else f"plugins.{plugin}" if plugin else "position"
        source = str(site.location) if site else ""
        for what_kind, player, what, amount, words, subject in found:
            name = player.name() if player else None
            lines.append(
                LedgerLine(
                    round_, stage, moves, what_kind, name, what, amount, words, rule, source, subject, plugin, site
                )
            )
    return lines


def _amount(player: Thing, resource: Thing, change: int, subject: Any) -> Iterator[_Change]:
    words = f"{player} {'gains' if change > 0 else 'loses'} {counted(abs(change), resource)}"
    words += "" if subject is None else f" for {say(subject)}"
    thing = getattr(subject, "kind", subject)
    yield "resource", player, resource.id, change, words, thing.key if thing else None


def _arranged(program: Program, before: Cells, after: Cells) -> Iterator[_Change]:
    """Amounts that a scenario has set, so that totals still equal their lines."""
    components = program.components
    for store, resource in components.stores.items():
        for player in after[SEATS] if store.kind == "resource" else ():
            slot = components.slot(store, player)
            if after[slot] != before[slot]:
                yield from _amount(player, resource, after[slot] - before[slot], None)


def _figures(taken: Figures, put: Figures) -> Iterator[_Change]:
    if taken and put:
        for old, new in zip(taken, put, strict=True):
            words = f"{old.owner} moves {say(old)} from {old.place.box} to {whereabouts(new.place).partition(' ')[2]}"
            yield "figures", old.owner, old.kind.id, 0, words, None
        return
    for figure, count in Counter(taken + put).items():
        words = (
            f"{figure.owner} {'gains' if put else 'loses'} {say_group([figure] * count)} {whereabouts(figure.place)}"
        )
        yield "figures", figure.owner, figure.kind.id, count if put else -count, words, None


def _tiles(tiles: tuple[Thing, ...], source: Pile, destination: Pile) -> Iterator[_Change]:
    hidden = source.face_down and destination.face_down
    route = f"from {_pile_name(source)} to {_pile_name(destination)}"
    sides: list[tuple[Thing | None, int]] = [
        (pile.holder, sign)
        for pile, sign in ((source, -1), (destination, 1))
        if pile.holder and pile.holder.type == t.PLAYER
    ]
    for tile in tiles:
        words = f"{'A face-down tile' if hidden else tile} goes {route}"
        for player, amount in sides or [(None, 0)]:
            yield "tiles", player, None if hidden else tile.id, amount, words, None if hidden else tile.key


def _marker(marker: Thing | None, holder: Thing | None, old: Any, new: Any) -> Iterator[_Change]:
    name = "The turn order" if marker is None else f"{holder}: {marker}" if holder else str(marker)
    player = holder if holder and holder.type == t.PLAYER else None
    change = new - old if type(new) is int else 0
    yield "marker", player, marker.id if marker else "turn_order", change, f"{name} is now {say(new)}", None


def _reveal(pile: Pile, players: tuple[Thing, ...]) -> Iterator[_Change]:
    words = f"{_pile_name(pile)} is shown to {listed([player.name() for player in players])}"
    yield "reveal", None, pile.thing.id, 0, words, None


def _pile_name(pile: Pile) -> str:
    return f"{pile.holder}'s {pile.thing}" if pile.holder else f"the {pile.thing}"


_READERS: dict[str, Any] = {
    journal.AMOUNT: _amount,
    journal.FIGURES: _figures,
    journal.TILES: _tiles,
    journal.MARKER: _marker,
    journal.REVEAL: _reveal,
}
