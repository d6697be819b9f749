"""Checked rules, lowered once and shared by every game that is played under them."""

import hashlib
import json
from collections.abc import Callable
from functools import cached_property
from typing import Any

from aoe3.common import limits
from aoe3.engine.compile.actions import Action
from aoe3.engine.compile.blame import Blame
from aoe3.engine.compile.context import CompileContext
from aoe3.engine.compile.losses import Losses
from aoe3.engine.compile.narration import Narrator
from aoe3.engine.compile.probes import Probes
from aoe3.engine.compile.questions import lower_spots
from aoe3.engine.compile.routines import Routines
from aoe3.engine.compile.secrecy import Secrecy
from aoe3.engine.compile.snippets import Snippets
from aoe3.engine.compile.stages import Stages
from aoe3.engine.compile.values import Values
from aoe3.engine.compile.variant_causes import VariantCauses
from aoe3.engine.compile.watchers import Watchers
from aoe3.engine.plugins.hooks import Hooks
from aoe3.engine.runtime import cells as cell
from aoe3.engine.runtime import journal, mutations
from aoe3.engine.runtime.cells import Cells, Trouble
from aoe3.engine.runtime.choices import Choice
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.machine import Machine
from aoe3.engine.runtime.places import ChangingQueue, Queue
from aoe3.engine.runtime.things import Site, Thing
from aoe3.engine.runtime.vocabulary import Vocabulary
from aoe3.ruleset.checked_rules import CheckedRules, Routine
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import Mapping, plain


class Program:
    def __init__(self, checked: CheckedRules, probes: Probes | None = None) -> None:
        self.checked = checked
        self.components = components = Components(checked)
        self.machine = machine = Machine(Blame(checked).error)
        self.choices: list[Choice] = []
        self.hooks = Hooks(checked, machine, self.choices, lambda: self.snippets)
        self.values = values = Values(checked, components, self.hooks, probes)
        self.formulas = values.formulas
        self.order = values.order
        self.spots = lower_spots(checked, components, self.formulas, probes)
        entries = {routine: machine.reserve() for routine in (*checked.routines.values(), *checked.actions.values())}
        self.secrecy = Secrecy(checked, components)
        self.watchers = Watchers(checked, machine, entries, values.work_out)
        self.losses = Losses(checked, machine, values.order)
        context = CompileContext(
            checked=checked,
            components=components,
            formulas=self.formulas,
            values=values,
            hooks=self.hooks,
            spots=self.spots,
            entries=entries,
            tile_entries={routine: machine.reserve() for routine in checked.routines.values() if routine.listeners},
            openers={routine: [] for routine in checked.routines.values() if self.only_triggers_hear(routine)},
            can_take={},
            watchers=self.watchers,
            losses=self.losses,
            machine=machine,
            choices=self.choices,
            probes=probes,
            secrecy=self.secrecy,
            narrator=Narrator(checked, components, self.formulas, self.choices),
        )
        self.actions = {name: Action(context, action.entry) for name, action in checked.actions.items()}
        self._fields = {key: context.standalone(formula) for key, formula in checked.formulas.items()}
        for box in components.boxes:
            if isinstance(box, ChangingQueue):
                box.spaces = self._fields[box.entry, "spaces"]
        self.routines = Routines(context)
        self.stages = Stages(context)
        self.variant_causes = VariantCauses(context)
        self.snippets: Snippets = Snippets(context)
        machine.finish()

    def only_triggers_hear(self, routine: Routine) -> bool:
        is_counted = routine.entry.id in self.components.tallies or routine.entry in self.watchers.asked_about
        return "on" in routine.listeners and not is_counted and not self.hooks.have("event")

    def field(self, entry: Entry, key: str) -> Callable[..., Any] | None:
        """An entry's `spaces`, `only_if`, `by`, `from` or (for a metric) `is`."""
        return self._fields.get((entry, key))

    def text(self, entry: Entry, language: str = "en", node: Mapping | None = None, c: Cells | None = None) -> str:
        """The `text` of an entry, or of one of its details, with the numbers filled in."""
        texts = (node or entry.node).translations("text")
        language = language if language in texts else next(iter(texts), "")
        if not language:
            return ""
        formula = self.checked.texts.get((entry, texts[language]))
        render = self.formulas.template({language: formula.term}) if formula else None
        if formula is None or render is None:
            return " ".join(texts[language].text.split())
        try:
            return render((c or self._example)[:], [None] * formula.size, language)
        except Trouble as trouble:
            raise self.machine.error(trouble, Site(entry, formula.location), c or self._example, None) from None

    def new_position(self, seats: tuple[Thing, ...], seed: int) -> Cells:
        """The table before set-up: piles shuffled and boxes sized, but no rule has acted."""
        components = self.components
        c = components.blank[:]
        c[cell.SEATS] = c[cell.TURN_ORDER] = seats
        c[cell.SEED] = seed
        c[cell.CHOICES] = c[cell.WORK] = 0
        c[cell.FIXED] = c[cell.NO_FIGURES] = c[cell.WEIGHING] = c[cell.RUNNING] = c[cell.REPLACING] = ()
        c[cell.ONE] = 1
        c[cell.CHANCE] = c[cell.SEEN] = c[cell.PLUGIN_STATE] = {}
        c[cell.ENDING] = c[cell.OVER] = c[cell.UNSHUFFLED] = c[cell.KEEP_STAGES] = False
        for slot, tiles in self._full_piles.items():
            c[slot] = tiles
        c[cell.JOURNAL] = (None, journal.BEGAN, c[:])
        for slot in self._full_piles:
            mutations.shuffle(c, components.piles[slot])
        for box in components.boxes:
            if isinstance(box, ChangingQueue):
                c[box.slot + 1] = limits.SPACES
            elif isinstance(box, Queue) and (spaces := self.field(box.entry, "spaces")):
                c[box.slot + 1] = count = spaces(c)
                if not 0 <= count <= limits.SPACES:
                    message = f"{box} would have {count} spaces with {len(seats)} players"
                    hint = f"A box has 0 to {limits.SPACES} spaces, or is `unlimited`."
                    site = Site(box.entry, self.checked.formulas[box.entry, "spaces"].location)
                    raise self.machine.error(Trouble(message, hint), site, c, None)
        return c

    @cached_property
    def _full_piles(self) -> dict[int, tuple[Thing, ...]]:
        def all_tiles(kind: str) -> tuple[Thing, ...]:
            tiles = self.components.tiles[kind]
            return tuple(copy for tile in tiles for copy in tile.copies or [tile] * tile.entry.node.number("copies", 1))

        piles = self.components.piles.values()
        return {pile.slot: all_tiles(pile.holds) for pile in piles if pile.thing.entry.node.flag("starts_full")}

    @cached_property
    def _example(self) -> Cells:
        return self.new_position(tuple(self.components.players), 0)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary([*self.components.things.values(), self.components.hand])

    @cached_property
    def fingerprint(self) -> str:
        content = [plain(self.checked.layers.root), [source.digest for source in self.checked.recipe.plugins]]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]
