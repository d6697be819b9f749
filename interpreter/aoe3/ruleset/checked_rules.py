"""What loading yields: the whole game with every rule checked, ready for the engine."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from aoe3.common.faults import Fault
from aoe3.common.source import Location
from aoe3.language.scope import Glossary
from aoe3.language.statements import AnnounceTo, Condition, Statement, Statements, walk
from aoe3.language.terms import Computed, Signature, Store, Term, ValueCall
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.happenings import Happening
from aoe3.ruleset.index import Index
from aoe3.ruleset.plugin_code.hookspecs import Effect, Function
from aoe3.ruleset.plugin_code.plugin import Plugin
from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.reading.nodes import Scalar
from aoe3.ruleset.recipe import Recipe

# Ids that the engine relies on. schemas/complete.schema.json and the binder make sure of them.
ROUND = "round"
OWNED_BUILDINGS = "buildings"
ENTERED = "entered"
# After the id of a choice, it names the event of declining that choice.
DECLINED = " declined"
# Fields of a tile that are short for a change to a value.
SHORTHANDS = {"points": "points", "price": "list_price"}

LISTENER_SLOTS = 3  # in a routine's frame, between its arguments and its variables

Applies = Literal["always", "named", "own", "anyone"]
# How a line turned out. Only a choice has the last two.
Outcome = Literal["done", "declined", "no option"]


@dataclass(frozen=True)
class Formula:
    """An expression with a frame of its own: its parameters first, and `size` slots in all."""

    term: Term
    size: int
    location: Location


@dataclass(frozen=True)
class Sentence:
    """What the log says of a line if `test` holds, as a template per language."""

    test: Term | None
    texts: dict[str, Term]
    location: Location

    @property
    def terms(self) -> list[Term]:
        return [*([self.test] if self.test else []), *self.texts.values()]


@dataclass(frozen=True)
class Narration:
    """The sentences for one outcome of a line. They need `size` slots, of which `amount` takes what changed hands."""

    sentences: list[Sentence]
    size: int
    amount: int | None


@dataclass(frozen=True)
class Listener:
    """A trigger, or a change to a value. It runs in the frame of the rule that it listens to.

    It applies `always`; when the argument at `parameter` is its own entry (`named`); when the player
    concerned has it as a tile that acts (`own`); or once for each player who has it (`anyone`). In a pile that
    is nobody's, a tile acts as if every player had it if it `names_owner`, and otherwise once.
    """

    entry: Entry
    id: str
    location: Location
    applies: Applies
    parameter: int = 0
    body: Statements = ()
    term: Term | None = None
    names_owner: bool = False
    is_last: bool = False


@dataclass(frozen=True)
class ChangedLine:
    """`entry` has changed the formula behind a `name` in an effect of `host`, and is now part of that line."""

    entry: Entry
    host: Entry
    name: str
    location: Location


@dataclass(eq=False)
class Routine:
    """A box, phase, table, procedure, event, action or value, with all that listens to it.

    Its frame holds the arguments, then `owner`, then `value` or the waiting triggers, then `this`, then variables.
    One that `is_implied` has no entry in any file: it is the event or value of a `happening`, or a kind's `points`.
    """

    entry: Entry
    signature: Signature
    body: Statements = ()
    formula: Formula | None = None
    listeners: dict[str, list[Listener]] = field(default_factory=dict)
    size: int = 0
    is_implied: bool = False
    happening: Happening | None = None

    @property
    def all_listeners(self) -> list[Listener]:
        return [listener for listeners in self.listeners.values() for listener in listeners]

    @property
    def concerned(self) -> int | None:
        """The argument that says whose tiles listen: the first player or figure."""
        types = [type_.name for _, type_ in self.signature.parameters]
        return next((index for index, name in enumerate(types) if name in ("player", "figure")), None)


@dataclass(eq=False)
class CheckedRules:
    recipe: Recipe
    layers: Layers
    plugins: tuple[Plugin, ...]
    sections: dict[str, list[Entry]]
    glossary: Glossary
    index: Index
    start: list[Entry] = field(default_factory=list)
    round: list[Entry] = field(default_factory=list)
    routines: dict[str, Routine] = field(default_factory=dict)
    values: dict[str, Routine] = field(default_factory=dict)
    actions: dict[str, Routine] = field(default_factory=dict)
    extensions: dict[str, tuple[Plugin, Function | Effect]] = field(default_factory=dict)
    # A box's `spaces`, a phase's `only_if`, a ranking's `by` and the like, by entry and key.
    formulas: dict[tuple[Entry, str], Formula] = field(default_factory=dict)
    # The conditions on placing in a box or on a space, and on taking an action, with the size of their frame.
    # It starts with the player, and the figure or what the action takes.
    conditions: dict[Entry, tuple[list[Condition], int]] = field(default_factory=dict)
    texts: dict[tuple[Entry, Scalar], Formula] = field(default_factory=dict)
    # When a ruling turns on a finer point, by entry and detail. It takes `player` and `refused`.
    decides_if: dict[tuple[Entry, str], Formula] = field(default_factory=dict)
    narration: dict[tuple[Statement, Outcome], Narration] = field(default_factory=dict)
    # What a variant can change in an effect: by entry and name, the formula as it is written there.
    names_made: dict[tuple[Entry, str], Term] = field(default_factory=dict)
    changed_lines: list[ChangedLine] = field(default_factory=list)
    stores: dict[Entry, Store] = field(default_factory=dict)
    player_counts: range = range(0)
    findings: Callable[[], tuple[Fault, ...]] = tuple  # worked out when first asked for, as play needs none

    @property
    def entries(self) -> list[Entry]:
        return [entry for section in self.sections.values() for entry in section]

    @property
    def all_routines(self) -> list[Routine]:
        return [*self.routines.values(), *self.values.values(), *self.actions.values()]

    @cached_property
    def announced_to_tiles(self) -> set[str]:
        """The rules that some effect announces `to` a single tile."""
        bodies = [routine.body for routine in self.all_routines]
        bodies += [trigger.body for routine in self.all_routines for trigger in routine.all_listeners]
        return {line.name for body in bodies for line in walk(body) if isinstance(line, AnnounceTo)}

    def has_changing_spaces(self, box: Entry) -> bool:
        """Whether its `spaces` rest on another box's, or on a number that rules change in play."""
        waiting, called = [each.term for each in [self.formulas.get((box, "spaces"))] if each], set()
        for part in (part for term in waiting for part in term.walk()):
            if isinstance(part, Computed) and part.name == "spaces":
                return True
            if isinstance(part, ValueCall) and part.name not in called:
                called.add(part.name)
                value = self.values[part.name]
                waiting += [each.term for each in (value.formula, *value.all_listeners) if each and each.term]
        return not called.isdisjoint(self.glossary.changed_numbers.values())

    def changes_in(self, line: Statement) -> list[ChangedLine]:
        """The changes that are part of a line's formulas."""
        spans = (part.span for term in line.terms() for part in term.walk()) if self.changed_lines else ()
        written = {span.snippet.locate() for span in spans if span}
        return [each for each in self.changed_lines if each.location in written]

    def acting_piles(self, tile: Entry) -> list[Entry]:
        """The piles in which a tile, or the tiles of a kind, would act. The older ones come first."""
        kind = tile.tile_kind or tile
        piles = (pile for pile in self.sections["piles"] if pile.tile_kind is kind and pile.acts)
        return sorted(piles, key=lambda pile: pile.layer)

    def acts_from_piles(self, entry: Entry) -> bool:
        """False for all but tiles, and for goods, counters and cards unless a pile makes them act."""
        return entry.section in ("buildings", "tiles") or (entry.is_tile and bool(self.acting_piles(entry)))
