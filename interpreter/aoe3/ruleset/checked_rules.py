"""What loading yields: the whole game with every rule checked, ready for the engine."""

from dataclasses import dataclass, field
from typing import Literal

from aoe3.language.checked import Condition, Signature, Step, Term
from aoe3.language.faults import Fault
from aoe3.language.names import Glossary
from aoe3.language.source import Location
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.hookspecs import Effect, Function
from aoe3.ruleset.layers import Layers
from aoe3.ruleset.nodes import Scalar
from aoe3.ruleset.plugins import Plugin
from aoe3.ruleset.recipe import Recipe

# Ids that the engine relies on. schemas/complete.schema.json and the binder make sure of them.
ROUND = "round"
OWNED_BUILDINGS = "buildings"
ENTERED = "entered"


@dataclass(frozen=True)
class Formula:
    """An expression with a frame of its own: its parameters first, and `size` slots in all."""

    term: Term
    size: int
    location: Location


@dataclass(frozen=True)
class Listener:
    """A trigger, or a change to a value. It runs in the frame of the rule that it listens to.

    It applies `always`; when the argument at `parameter` is its own entry (`named`); when the player
    concerned has it as a building (`own`); or once for each player who has it (`anyone`).
    """

    entry: Entry
    id: str
    location: Location
    applies: Literal["always", "named", "own", "anyone"]
    parameter: int = 0
    steps: tuple[Step, ...] = ()
    term: Term | None = None


@dataclass(eq=False)
class Routine:
    """A box, phase, table, procedure, event, action or value, with all that listens to it.

    Its frame holds the arguments, then `owner`, then `value` or the waiting triggers, then variables.
    """

    entry: Entry
    signature: Signature
    steps: tuple[Step, ...] = ()
    formula: Formula | None = None
    listeners: dict[str, list[Listener]] = field(default_factory=dict)
    size: int = 0

    @property
    def concerned(self) -> int | None:
        """The argument that says whose buildings listen: the first player or figure."""
        types = [type_.name for _, type_ in self.signature.parameters]
        return next((index for index, name in enumerate(types) if name in ("player", "figure")), None)


@dataclass(eq=False)
class CheckedRules:
    recipe: Recipe
    layers: Layers
    plugins: tuple[Plugin, ...]
    sections: dict[str, list[Entry]]
    glossary: Glossary
    start: list[Entry] = field(default_factory=list)
    round: list[Entry] = field(default_factory=list)
    routines: dict[str, Routine] = field(default_factory=dict)
    values: dict[str, Routine] = field(default_factory=dict)
    actions: dict[str, Routine] = field(default_factory=dict)
    extensions: dict[str, tuple[Plugin, Function | Effect]] = field(default_factory=dict)
    # A box's `spaces`, a phase's `only_if`, a ranking's `by` and the like, by entry and key.
    formulas: dict[tuple[Entry, str], Formula] = field(default_factory=dict)
    # A box's or space's conditions on placing there. Their frame starts with the player and the figure.
    admissions: dict[Entry, tuple[list[Condition], int]] = field(default_factory=dict)
    texts: dict[tuple[Entry, Scalar], Formula] = field(default_factory=dict)
    # The settings and numbers that something other than a text reads.
    read_by_rules: set[tuple[object, str]] = field(default_factory=set)
    findings: tuple[Fault, ...] = ()

    @property
    def entries(self) -> list[Entry]:
        return [entry for section in self.sections.values() for entry in section]
