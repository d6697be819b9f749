"""Choices: listing the options, and saying why something is not among them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from aoe3.common import limits
from aoe3.common.translation import translate
from aoe3.engine.runtime.cells import FRAME, NO_FIGURES, OPEN, SEATS, Cells, Compute, Frame, Template, Trouble
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.machine import HALT
from aoe3.engine.runtime.mutations import require_seated
from aoe3.engine.runtime.places import ChangingQueue, Figure, Figures, Place, Queue
from aoe3.engine.runtime.things import Site, Thing, TileCopy, Value
from aoe3.engine.runtime.wording import say

_LISTS_KEPT = 512  # for each figure


class Placing(NamedTuple):
    """A figure from hand, and the box or named space for it."""

    figure: Figure
    spot: Place


class FreeAction(NamedTuple):
    """A free action, the thing that it is done with, and who does it. The thing is None if it takes none."""

    action: Thing
    subject: Value
    player: Thing
    is_twin: bool = False  # an earlier one is done with another copy of the same tile


# What a player can answer to a choice. None is declining.
Answer = Thing | Figure | Figures | Placing | FreeAction | int | str | None


class Refusal(NamedTuple):
    reason: str
    site: Site
    condition: str = ""


# Given the cells, the choice, the player, an option and a language: a plugin's objection, if it has one.
Veto = Callable[[Cells, "Choice", Thing, Answer, str], Refusal | None]
# What may close spots: the bit of each, and a test that keeps it open.
Guards = Sequence[tuple[int, Compute]]


@dataclass(frozen=True, slots=True)
class Test:
    """A compiled condition. `names_subject` tells of a spot's whether it asks about the figure.

    `is_quota` marks a spot's condition that only compares a fixed number with the player's own figures there.
    """

    holds: Compute
    reason: Template | None
    id: str
    site: Site
    names_subject: bool = True
    is_quota: bool = False

    def refusal(self, c: Cells, v: Frame, language: str) -> Refusal | None:
        if self.holds(c, v):
            return None
        if self.reason:
            return Refusal(self.reason(c, v, language), self.site, self.id)
        return Refusal(translate(language, "It fails the condition `{id}`.", id=self.id), self.site, self.id)


def different_options(c: Cells, options: Sequence[Answer]) -> list[Answer]:
    """Equal options are offered once. Copies of a tile count as different if their markers are."""
    if options and isinstance(options[0], Thing) and TileCopy in map(type, options):
        by_markers: dict[object, Answer] = {}
        for tile in options:
            markers = [c[slot] for slot in tile.own_cells] if isinstance(tile, TileCopy) else []
            by_markers.setdefault((tile, *markers), tile)
        return list(by_markers.values())
    return list(dict.fromkeys(options))


@dataclass(frozen=True)
class Feature:
    """A formula that the rules give bots to look at. `size` is that of its frame, if it has its own."""

    name: str
    compute: Compute
    reads_hidden: bool
    reads_option: bool = False
    size: int = 0


@dataclass(eq=False, slots=True)
class Choice:
    """One choice in the rules. The chooser is in frame slot `slot`, and the option goes in the next.

    `asks`, `chosen`, `body` and `declined` are instructions. `id` is its rule's id and the option's name.
    With `spots`, it is a placement, whose figure and spot take a slot each. Its `chosen` puts the figure down, and goes
    on to `body`.

    Only the chooser learns a `secret` answer. With `face_down`, the options are tiles of face-down piles, and those
    who know the piles learn it too. The question or the options of a `private` choice may tell something hidden.
    """

    id: str
    site: Site
    mode: str
    slot: int
    source: Compute
    asks: int
    chosen: int
    body: int
    declined: int
    tests: list[Test] = field(default_factory=list)
    prompt: Template | None = None
    missing: Template | None = None
    features: Sequence[Feature] = ()
    allows: tuple[str, ...] = ()
    can_take: Sequence[Callable[[Cells, Thing], bool]] = ()  # free actions for which it is asked even with no option
    unit: Thing | None = None
    veto: Veto | None = None
    spots: "Spots | None" = None
    secret: bool = False
    face_down: bool = False
    private: bool = False
    allowed: Compute | None = None  # the source and the tests in one formula, which is quicker
    heard_declining: int = 0  # takes the place of `declined` after a player's answer, if a trigger listens
    has_copies: bool = True  # the options may be copies of a tile that are told apart

    @property
    def is_placement(self) -> bool:
        return self.spots is not None

    @property
    def key(self) -> tuple[str, int]:
        """Tells choices apart. The object cannot, as a plugin's is made anew each time that it is asked."""
        return self.id, self.asks

    def bind(self, v: Frame, option: Value) -> None:
        """Put an option into a frame, for conditions and features to look at."""
        if self.spots:
            v[self.slot + 1], v[self.slot + 2] = option
        else:
            v[self.slot + 1] = option

    def candidates(self, c: Cells, v: Frame, player: Thing) -> list[Answer]:
        """What the choice is from, before any condition."""
        if self.spots:
            return [Placing(*pair) for pair in product(self.spots.hand.possible[player.index], self.spots.all)]
        return different_options(c, self.source(c, v))

    def offer(self, c: Cells, v: Frame, player: Thing) -> int:
        """Open the choice and halt, or go on if there is nothing to take."""
        v[self.slot] = player
        options: Sequence[Answer]
        if self.allowed:
            found = self.allowed(c, v)
            options = different_options(c, found) if self.has_copies else [*dict.fromkeys(found)]
        else:
            options = self.spots.placements(c, player) if self.spots else self.candidates(c, v, player)
            for test in self.tests:
                options = self._passing(c, v, options, test.holds)
        if self.veto:
            options = [option for option in options if not self.veto(c, self, player, option, "en")]
        if not options:
            if self.mode == "must":
                raise self._stuck(c, player)
            if not (self.can_take and self.mode == "may" and any(can(c, player) for can in self.can_take)):
                return self.declined
        if len(options) > limits.OPTIONS or player not in c[SEATS]:
            require_seated(c, player)
            raise Trouble(f"this choice has more than {limits.OPTIONS:,} options", "Split it into two choices.")
        if self.mode == "may":
            options = [*options, None]
        c[FRAME], c[OPEN] = v, (self, player, options)
        return HALT

    def refusal(self, c: Cells, v: Frame, player: Thing, option: Answer, language: str) -> Refusal | None:
        """The first condition that a candidate fails."""
        self.bind(v, option)
        return next(filter(None, self._refusals(c, v, player, option, language)), None)

    def _refusals(self, c: Cells, v: Frame, player: Thing, option: Answer, language: str) -> Iterator[Refusal | None]:
        if self.spots and isinstance(option, Placing):
            yield from self.spots.refusals(c, self.site, option, language)
        yield from (test.refusal(c, v, language) for test in self.tests)
        yield self.veto(c, self, player, option, language) if self.veto else None

    def _passing(self, c: Cells, v: Frame, options: Sequence[Answer], holds: Compute) -> list[Answer]:
        kept = []
        for option in options:
            self.bind(v, option)
            if holds(c, v):
                kept.append(option)
        return kept

    def _stuck(self, c: Cells, player: Thing) -> Trouble:
        if self.spots and not self.spots.hand.figures_of(c, player):
            hint = "A choice is asked again after a free action, so leave a figure in hand, or make it `optional`."
            return Trouble(f"{player} must place a figure, but has none in hand", hint)
        if self.spots:
            hint = "Keep one box open to any number of figures, or give the players fewer."
            return Trouble(f"{player} must place a figure, but it has nowhere to go", hint)
        return Trouble(f"{player} must choose, but there is no option", "Leave one open, or write `chooses`.")


class Spots:
    """The boxes and named spaces where figures are placed, with the conditions that they set.

    The conditions' frames hold the player, the figure, and `size` slots more.
    A set of spots is a number with a bit for each.
    """

    def __init__(self, components: Components, spots: list[Place], tests: dict[Place, list[Test]], size: int) -> None:
        self._components = components
        self.hand, self.all, self._blank = components.hand, spots, [None] * size
        self.open = [spot for spot in spots if is_open(spot)]
        self._tests = tests
        self.bits = bits = {spot: 1 << index for index, spot in enumerate(self.open)}
        self._can_fill = [(*spot.room_cells, bit) for spot, bit in bits.items() if spot.room_cells[0] != NO_FIGURES]
        guards = [(bits[spot], test) for spot in self.open for test in tests.get(spot, ())]
        # If no condition names the figure, one look serves for the whole hand.
        self.by_figure = any(test.names_subject for _, test in guards)
        rooms = [(bit, _room_in(spot)) for spot, bit in bits.items() if isinstance(spot, ChangingQueue)]
        self._guards = rooms + [(bit, test.holds) for bit, test in guards]
        # Quotas are asked first, so beside another guard one could hide that guard's fault.
        guarded = Counter(bit for bit, _ in self._guards)
        self.quotas = [(bit, test.holds) for bit, test in guards if test.is_quota and guarded[bit] == 1]
        self.with_quota = [spot for spot, bit in bits.items() if bit in dict(self.quotas)]
        self.other_guards = [guard for guard in self._guards if guard not in self.quotas]
        figures = [figure for own in self.hand.possible for figure in own]
        self._placings = {figure: [(bit, Placing(figure, spot)) for spot, bit in bits.items()] for figure in figures}
        # Each figure's placings, by the spots that are closed to it.
        self.lists: dict[Figure, dict[int, tuple[Answer, ...]]] = {figure: {} for figure in figures}

    def full(self, c: Cells) -> int:
        full = 0
        for figures, capacity, bit in self._can_fill:
            if len(c[figures]) >= c[capacity]:
                full |= bit
        return full

    @cached_property
    def _barred_when_empty(self) -> list[int]:
        """Not asked before a game needs it, or coverage would count the quotas as run."""
        return [self.closed_by(self._components.blank, self.quotas, own[0], 0) for own in self.hand.possible]

    def barred(self, c: Cells) -> list[int]:
        """By each player's index, the spots whose quota is reached."""
        barred = self._barred_when_empty.copy()
        for spot in self.with_quota:
            for figure in spot.figures(c):
                barred[figure.owner.index] = self.closed_by(c, self.quotas, figure, 0)
        return barred

    def closed_by(self, c: Cells, guards: Guards, figure: Figure, closed: int) -> int:
        """Adds the spots that the guards close to a figure in hand. A quota asks only whose the figure is."""
        for bit, holds in guards:
            if not closed & bit and not holds(c, [figure.owner, figure, *self._blank]):
                closed |= bit
        return closed

    def placings(self, figure: Figure, closed: int) -> tuple[Answer, ...]:
        """Callers in a hurry look into `lists` first."""
        lists = self.lists[figure]
        if (found := lists.get(closed)) is None:
            if len(lists) >= _LISTS_KEPT:
                lists.clear()
            found = lists[closed] = tuple([placing for bit, placing in self._placings[figure] if not closed & bit])
        return found

    def placements(self, c: Cells, player: Thing) -> tuple[Answer, ...]:
        """The short cut in `compile/placements.py` must list the same."""
        options: tuple[Answer, ...] = ()
        full = closed = self.full(c)
        last = None
        # The hand is sorted, so figures that are alike stand together.
        for figure in c[self.hand.slot + player.index]:
            if figure is not last:
                if self.by_figure or last is None:
                    closed = self.closed_by(c, self._guards, figure, full)
                options += self.lists[figure].get(closed) or self.placings(figure, closed)
                last = figure
        return options

    def refusals(self, c: Cells, site: Site, placing: Placing, language: str) -> Iterator[Refusal | None]:
        figure, spot = placing
        name, own = spot.name(language), Site(spot.entry, spot.entry.location)
        if spot is not spot.box:
            name = translate(language, "The {space} space of {box}", space=name, box=spot.box.name(language))
        if figure not in self.hand.figures_of(c, figure.owner):
            player, kind = say(figure.owner, language), say(figure.kind, language)
            yield Refusal(translate(language, "{player} has no {kind} in hand.", player=player, kind=kind), site)
        if spot.entry.node.flag("reserved"):
            yield Refusal(translate(language, "{spot} is not open to placement.", spot=name), own)
        if not is_open(spot):
            yield Refusal(translate(language, "In {spot}, pick a space by its name.", spot=name), own)
        if not spot.has_room(c):
            yield Refusal(translate(language, "{spot} is full.", spot=name), own)
        v = [figure.owner, figure, *self._blank]
        yield from (test.refusal(c, v, language) for test in self._tests.get(spot, ()))


def _room_in(spot: Place) -> Compute:
    return lambda c, v: spot.has_room(c)


def is_open(spot: Place) -> bool:
    """False for a reserved space, and for a box that has only named spaces."""
    return not spot.entry.node.flag("reserved") and not (isinstance(spot, Queue) and "spaces" not in spot.entry.node)
