"""The door for looking: at the components of a set of rules, at a position, and at the words for both."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Concatenate, TypeVar

from aoe3.common.source import Snippet
from aoe3.engine.compile.probes import Point, Probes
from aoe3.engine.compile.variant_causes import variant_at
from aoe3.engine.runtime.chance import digest
from aoe3.engine.runtime.choices import Answer, Feature, FreeAction, Placing, Refusal
from aoe3.engine.runtime.option_words import is_declining, say_subject, verb_of
from aoe3.engine.runtime.places import Figure, NumberedSpace, Place, Queue
from aoe3.engine.runtime.sentences import Owned, compose, sentence
from aoe3.engine.runtime.things import (
    Balance,
    Holding,
    MadeUpTile,
    Marker,
    Pile,
    Site,
    Standing,
    Thing,
    TileCopy,
    Value,
    names_of,
)
from aoe3.engine.runtime.vocabulary import Vocabulary
from aoe3.engine.runtime.wording import Counted, counted, figure_name, say, say_group, say_place, whereabouts
from aoe3.engine.state.feature_reader import FeatureReader, Features
from aoe3.engine.state.glance import Glance, glance, index_in_glance, is_by_owner, position_at
from aoe3.engine.state.open_choice import ChoicePoint, OpenChoice
from aoe3.engine.state.position import Draft, Position
from aoe3.engine.state.rehearsal import rehearse_feature, rehearse_words
from aoe3.engine.state.rules import Rules
from aoe3.engine.state.snapshots import StoredPosition, restore, snapshot, table_snapshot
from aoe3.language.terms import Constant, Parameters, Stored
from aoe3.language.types import Type
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.plugin_code.hookspecs import Table
from aoe3.ruleset.plugin_code.plugin import Plugin
from aoe3.ruleset.reading.nodes import Mapping

__all__ = [  # noqa: RUF022 - grouped by topic
    "Balance", "Figure", "Holding", "MadeUpTile", "Marker", "NumberedSpace", "Pile", "Place", "Queue", "Thing",
    "TileCopy", "Answer", "ChoicePoint", "FreeAction", "OpenChoice", "Placing", "Refusal", "Site", "Value",
    "Draft", "Inspector", "Position", "StoredPosition", "digest", "inspect", "restore", "snapshot", "table_snapshot",
    "Feature", "FeatureReader", "Features", "Point", "Probes", "rehearse_feature", "rehearse_words",
    "counted", "figure_name", "say", "say_group", "say_place", "say_subject", "verb_of", "whereabouts",
    "Standing", "is_declining", "names_of", "variant_at", "compose",
    "Counted", "Owned", "sentence",
    "Glance", "glance", "index_in_glance", "is_by_owner", "position_at",
]  # fmt: skip

T = TypeVar("T")


class Inspector:
    """What one set of rules holds. `source` is the rules as they were read and checked."""

    def __init__(self, rules: Rules) -> None:
        self._program = program = rules._program
        self._components = components = program.components
        self.rules = rules
        self.source = program.checked
        self.players = tuple(components.players)
        self.hand = components.hand
        self.places = tuple(components.places)
        self.piles = tuple(components.piles.values())
        self.opening_stages = tuple(program.stages.start)
        self.round_stages = tuple(program.stages.round)
        # The boxes and named spaces in the order of play, and those of them that a placement can take.
        self.spots = tuple(program.spots.all)
        self.open_spots = tuple(program.spots.open)
        self.choice_points: tuple[ChoicePoint, ...] = tuple(program.choices)

    def things(self, *sections: str) -> list[Thing]:
        """Those of some sections, such as `buildings`, or else of all."""
        by_section = self._components.sections
        return [thing for section in sections or by_section for thing in by_section[section]]

    def thing(self, key: str) -> Thing | None:
        """By its path, such as `buildings.navy`."""
        return self._components.by_key.get(key)

    def holding(self, thing: Thing, holder: Thing | None = None) -> Holding:
        """The actual resource, marker or pile that an entry describes."""
        return self._components.holding(thing, holder)

    def tiles(self, kind: str) -> list[Thing]:
        """Those of one kind, by the id that a pile `holds`."""
        return self._components.tiles[kind]

    def tile(self, section: str, numbers: dict[str, int | bool]) -> Thing:
        """The tile with these numbers. If the game has none, one is made up."""
        return self._components.tile(section, numbers)

    @cached_property
    def score_resource(self) -> Thing | None:
        """The resource that the first entry of the ranking reads."""
        terms = self.source.formulas[self.source.sections["ranking"][0], "by"].term.walk()
        stores = (term.store for term in terms if isinstance(term, Stored) and term.store.kind == "resource")
        return next((self._components.stores[store] for store in stores), None)

    @property
    def vocabulary(self) -> Vocabulary:
        return self._program.vocabulary

    def empty_table(self, seats: Iterable[Thing]) -> Position:
        """The position before set-up, for what depends on the number of players alone."""
        return Position(self.rules, self._program.new_position(tuple(seats), 0))

    def text(self, entry: Entry, language: str = "en", part: Mapping | None = None, at: Position | None = None) -> str:
        """The `text` of an entry, or of a part such as a detail, with the numbers filled in."""
        return self._program.text(entry, language, part, at._cells if at else None)

    def check_texts(self) -> None:
        """Raises `RulesError` for a text whose formula fails, before a rulebook or a board meets it."""
        for (entry, scalar), formula in self.source.texts.items():
            if not all(isinstance(part, Constant) for part in formula.term.terms()):
                self.text(entry, part=Mapping(scalar.location, {"text": scalar}))

    # Code from outside the rules proper: steps, hints and advice. Each raises `RulesError` for a fault in it.

    def formula(
        self, snippet: Snippet, parameters: Parameters = (), wanted: Type | None = None
    ) -> Callable[Concatenate[Position, ...], Value]:
        work_out = self._program.snippets.formula(snippet, parameters, wanted)
        return lambda position, *arguments: work_out(position._cells[:], *arguments)

    def effect(self, snippet: Snippet, parameters: Parameters = ()) -> Callable[Concatenate[Draft, ...], None]:
        """It must not lead to a choice, and a figure that it brings into a region announces nothing."""
        run = self._program.snippets.effect(snippet, parameters, quiet=True)
        return lambda draft, *arguments: run(draft._cells, *arguments)

    def feature(self, name: str, snippet: Snippet, parameters: Parameters = ()) -> Feature:
        return self._program.snippets.feature(name, snippet, parameters)

    def call_plugin(self, plugin: Plugin, hook: str, position: Position, run: Callable[[Table], T]) -> T:
        """Run a plugin's code at a table. It can change the game only if the position is a draft."""
        can_act = isinstance(position, Draft)
        cells = position._cells if can_act else position._cells[:]
        return self._program.hooks.at_table(plugin, hook, cells, can_act, run)


def inspect(rules: Rules) -> Inspector:
    if not isinstance(rules._inspector, Inspector):
        rules._inspector = Inspector(rules)
    return rules._inspector
