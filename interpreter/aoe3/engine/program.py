"""Checked rules, lowered once and shared by every game that is played under them."""

import hashlib
import json
from collections.abc import Callable
from functools import cached_property
from typing import Any

from aoe3.engine import cells as cell
from aoe3.engine import changes
from aoe3.engine.cells import Cells, Compute, Trouble
from aoe3.engine.choices import Choice, Spots
from aoe3.engine.components import Components
from aoe3.engine.formulas import Formulas
from aoe3.engine.hooks import Hooks
from aoe3.engine.machine import Machine, as_error
from aoe3.engine.places import Queue
from aoe3.engine.probes import Probes
from aoe3.engine.routines import Routines
from aoe3.engine.snippets import Snippets
from aoe3.engine.stages import Stages
from aoe3.engine.things import Site, Thing
from aoe3.engine.values import Values
from aoe3.engine.wording import Vocabulary
from aoe3.language import limits
from aoe3.language.faults import fault
from aoe3.language.source import Location
from aoe3.ruleset.checked_rules import CheckedRules, Formula
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.nodes import Mapping, plain


class Program:
    def __init__(self, checked: CheckedRules, probes: Probes | None = None) -> None:
        self.checked = checked
        self.probes = probes
        self.components = Components(checked)
        self.machine = Machine()
        self.choices: list[Choice] = []
        self.hooks = Hooks(self)
        self.values = Values(self)
        self.formulas = Formulas(self.components, self.values.call)
        self.values.lower_all()
        self._fields = {key: self.standalone(formula) for key, formula in checked.formulas.items()}
        self.spots = Spots(self)
        self.routines = Routines(self)
        self.routines.lower_all()
        self.stages = Stages(self)
        self.snippets = Snippets(self)
        settings = checked.layers.root.mapping("settings")
        self.fewest_players = max(1, settings.number("fewest_players", 1))
        if self.fewest_players > len(self.components.players):
            message = f"`fewest_players` is more than the {len(self.components.players)} colours that there are"
            raise fault(settings.keys["fewest_players"], message, "Lower it, or add colours under `players`.")

    def probed(self, run: Compute, location: Location) -> Compute:
        return self.probes.around(run, location) if self.probes else run

    def standalone(self, formula: Formula, probe: bool = True) -> Callable[..., Any]:
        """A formula as a function of the cells and its arguments."""
        compute, site = self.formulas.lower(formula.term), Site(None, formula.location)
        compute = self.probed(compute, formula.location) if probe else compute
        padding = [None] * formula.size

        def work_out(c: Cells, *args: Any) -> Any:
            try:
                return compute(c, [*args, *padding])
            except Trouble as trouble:
                raise as_error(trouble, site) from None

        return work_out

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
            raise as_error(trouble, Site(entry, formula.location)) from None

    def render_all_texts(self) -> None:
        """Raises `RulesError` for a text whose formula fails, before a rulebook or a board meets it."""
        for (entry, scalar), formula in self.checked.texts.items():
            if any(part.op != "constant" for part in formula.term.args):
                self.text(entry, node=Mapping(scalar.location, {"text": scalar}))

    def new_position(self, seats: tuple[Thing, ...], seed: int) -> Cells:
        """The table before set-up: piles shuffled and boxes sized, but no rule has acted."""
        components = self.components
        c = components.blank[:]
        c[cell.SEATS] = c[cell.TURN_ORDER] = seats
        c[cell.SEED], c[cell.CHOICES], c[cell.WORK], c[cell.FIXED] = seed, 0, 0, ()
        c[cell.NO_FIGURES], c[cell.ONE] = (), 1
        c[cell.CHANCE] = c[cell.SEEN] = c[cell.PLUGIN_STATE] = {}
        c[cell.ENDING] = c[cell.OVER] = c[cell.UNSHUFFLED] = c[cell.KEEP_STAGES] = False
        for slot, tiles in self._full_piles.items():
            c[slot] = tiles
            changes.shuffle(c, components.piles[slot])
        for box in components.boxes:
            if isinstance(box, Queue) and (spaces := self.field(box.entry, "spaces")):
                c[box.slot + 1] = count = spaces(c)
                if not 0 <= count <= limits.SPACES:
                    message = f"{box} would have {count} spaces with {len(seats)} players"
                    hint = f"A box has 0 to {limits.SPACES} spaces, or is `unlimited`."
                    raise fault(self.checked.formulas[box.entry, "spaces"].location, message, hint)
        return c

    @cached_property
    def _full_piles(self) -> dict[int, tuple[Thing, ...]]:
        def all_tiles(section: str) -> tuple[Thing, ...]:
            tiles = self.components.sections[section]
            return tuple(tile for tile in tiles for _ in range(tile.entry.node.number("copies", 1)))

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
