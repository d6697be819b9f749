"""Finds where rules touch what is hidden, and makes those lines note what the players could tell from them."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from aoe3.engine.compile.formulas import Formulas
from aoe3.engine.runtime import journal, secrets
from aoe3.engine.runtime.cells import CALLER, CHANCE, JOURNAL, OPEN, TURN_ORDER, Cells, Frame, Instruction, Trouble
from aoe3.engine.runtime.components import Components
from aoe3.engine.runtime.things import Site, Thing
from aoe3.language import statements as s
from aoe3.language.signatures import TELL_NO_SECRET
from aoe3.language.terms import (
    ActsFor,
    BuiltInCall,
    Computed,
    Constant,
    Join,
    Local,
    PluginCall,
    Store,
    Stored,
    Term,
    ValueCall,
    Where,
    WhileActing,
    is_pile,
)
from aoe3.language.types import Type
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry

# What a formula's result may depend on: a face-down pile, a secret marker, a secret answer, the order that
# `shuffled` gave, or a plugin's code.
Source = Store | str
Sources = frozenset[Source]
_ANSWER, _ORDER, PLUGIN = "answer", "order", "plugin"
_SPACES = ".spaces"  # stands among the values for the spaces of all boxes


class Audience(NamedTuple):
    """As the fields of a `Choice`."""

    secret: bool
    face_down: bool
    private: bool


class Secrecy:
    """What the formulas of one set of rules depend on."""

    def __init__(self, checked: CheckedRules, components: Components, seen_is_secret: bool = False) -> None:
        self._checked = checked
        self._harmless = set(TELL_NO_SECRET) - ({"seen"} if seen_is_secret else set())
        hidden = {holding.thing for holding in components.hidden}
        self.stores = {store for store, thing in components.stores.items() if thing in hidden}
        self._of_values: dict[str, Sources] = {}
        # A tile may act from these, so what the rules do and allow can depend on them anywhere.
        self.acting_piles = frozenset(store for entry, store in checked.stores.items() if entry.acts) & self.stores
        # The free actions that are done with a face-down tile.
        lists = {name: checked.formulas.get((action.entry, "from")) for name, action in checked.actions.items()}
        offers = {name: formula.term for name, formula in lists.items() if formula}
        self.hidden_actions = {name for name, term in offers.items() if _has_pile(self.sources(term), term.type)}
        self.private_actions = {name for name, term in offers.items() if self.sources(term) - {PLUGIN}} | {
            name
            for name, action in checked.actions.items()
            for condition in checked.conditions.get(action.entry, ([], 0))[0]
            if self.sources(condition.test) - {PLUGIN}
        }

    def sources(self, term: Term, variables: dict[int, Sources] | None = None) -> Sources:
        """`variables` has those of the rule's own variables, by slot."""
        if isinstance(term, Constant):
            return frozenset()
        found: set[Source] = set()
        parts = term.terms()
        if isinstance(term, Stored) and term.store in self.stores:
            found.add(term.store)
        elif isinstance(term, Local) and variables:
            found |= variables.get(term.slot, set())
        elif isinstance(term, PluginCall):
            found.add(PLUGIN)
        elif isinstance(term, ValueCall):
            found |= self._of_value(term.name)
        elif isinstance(term, Computed) and term.name in ("spaces", "has_room"):
            found |= self._of_spaces()
        elif isinstance(term, BuiltInCall) and term.name == "shuffled":
            found.add(_ORDER)
        elif isinstance(term, ActsFor | WhileActing):
            found |= self._acting_from(term.tile.type)
        elif isinstance(term, BuiltInCall) and term.name in self._harmless and is_pile(parts[0]):
            parts[:1] = parts[0].terms()
        for part in parts:
            found |= self.sources(part, variables)
        return frozenset(found)

    def _of_value(self, name: str) -> Sources:
        if name not in self._of_values:
            self._of_values[name] = frozenset()  # a change to a value may use that value
            value = self._checked.values[name]
            terms = (each.term for each in (value.formula, *value.all_listeners) if each and each.term)
            tiles = (each.entry.type for each in value.all_listeners if each.applies not in ("always", "named"))
            self._of_values[name] = frozenset().union(*map(self.sources, terms), *map(self._acting_from, tiles))
        return self._of_values[name]

    def _of_spaces(self) -> Sources:
        if _SPACES not in self._of_values:
            self._of_values[_SPACES] = frozenset()  # one box's may rest on another's
            boxes = filter(self._checked.has_changing_spaces, self._checked.sections["boxes"])
            formulas = (self._checked.formulas[box, "spaces"].term for box in boxes)
            self._of_values[_SPACES] = frozenset().union(*map(self.sources, formulas))
        return self._of_values[_SPACES]

    def _acting_from(self, tile: Type) -> Sources:
        return frozenset(pile for pile in self.acting_piles if pile.type.item == tile)


class RuleSecrets:
    """Follows what is hidden through the variables of one rule."""

    def __init__(self, secrecy: Secrecy, components: Components, formulas: Formulas, rule: Entry | None) -> None:
        self._rule = rule
        self._body: s.Statements = ()
        self._secrecy = secrecy
        self._components = components
        self._formulas = formulas
        self._variables_at: dict[int, dict[int, Sources]] = {}

    def read(self, block: s.Statements) -> None:
        """Call this before asking about a block's lines. The rule's outermost block covers those inside it."""
        if block and id(block[0]) not in self._variables_at:
            self._follow(block, {})
            self._body = block

    def audience(self, choose: s.Choose) -> Audience:
        question, pool = choose.question, choose.options
        tests = [condition.test for condition in question.conditions]
        reasons = [text for condition in question.conditions for text in condition.reason.values()]
        texts = [*question.prompt.values(), *question.missing.values(), *reasons]
        is_direct = bool(self._piles_offered(choose))
        pools = [pool, *(term for test in tests for term in test.walk() if is_pile(term))] if pool else []
        # Where the tiles come by way of a variable or a condition, there is no telling who knows their pile.
        is_indirect = bool(pool and not is_direct and _has_pile(self._sources(choose, pools), pool.type))
        is_secret = question.secret or is_indirect
        is_private = is_secret or bool(self._sources(choose, [*choose.terms(), *tests, *texts]) - {_ORDER})
        has_private_action = not self._secrecy.private_actions.isdisjoint(question.allows)
        return Audience(is_secret, is_direct, is_private or has_private_action)

    def around(self, statement: s.Statement, instruction: Instruction) -> Instruction:
        """The instruction, with whatever it must note besides. Most need nothing, and stay as they are."""
        match statement:
            case s.Choose():
                if self._piles_offered(statement):
                    instruction = self._offering(statement, instruction)
                if self.audience(statement).private:
                    return _marking(self._branching(statement, instruction))
            case s.MoveTiles() | s.DrawTiles():
                if {statement.source.store, statement.destination.store} <= self._secrecy.stores:
                    # A trigger that hears this is handed the tile.
                    return _marking(self._sorting(statement, instruction))
            case s.Assign(target=Stored() as target, value=value):
                is_mixing = isinstance(value, BuiltInCall) and value.name == "shuffled"
                if is_mixing and self._components.offsets[target.store] == TURN_ORDER and not target.holder:
                    return self._mixing(value.terms()[0], instruction)
                if target.store in self._secrecy.stores and self._is_in_the_open(statement):
                    return self._deducing(target, instruction)
            case s.Assign() | s.If() | s.While() | s.For() | s.RunRoutine() | s.AnnounceTo() | s.RunPluginEffect():
                if self._sources(statement, statement.terms()):
                    return _marking(self._branching(statement, instruction))
        return instruction

    def _branching(self, statement: s.Statement, instruction: Instruction) -> Instruction:
        """Whether the lines under this one run is hidden, so a sample must not go by whether they did."""
        targets = (each.target for each in s.walk([statement]) if isinstance(each, s.Assign))
        stores = {target.store for target in targets if isinstance(target, Stored)} & self._secrecy.stores
        markers = [self._components.stores[store] for store in stores]

        def branch(c: Cells, v: Frame) -> int:
            c[JOURNAL] = (c[JOURNAL], journal.BRANCHED, markers)
            return instruction(c, v)

        return branch if markers else instruction

    def _sources(self, statement: s.Statement, terms: Iterable[Term]) -> Sources:
        variables = self._variables_at[id(statement)]
        return frozenset().union(*(self._secrecy.sources(term, variables) for term in terms)) - {PLUGIN}

    def _follow(self, statements: s.Statements, variables: dict[int, Sources]) -> None:
        for statement in statements:
            self._variables_at[id(statement)] = dict(variables)
            inner = variables
            match statement:
                case s.Assign(target=Local(slot=slot)):
                    variables[slot] = variables.get(slot, frozenset()) | self._sources(statement, [statement.value])
                case s.For():
                    inner = variables | {statement.slot: self._sources(statement, [statement.source])}
                case s.Choose(question=question):
                    answer = self._sources(statement, statement.terms()) | ({_ANSWER} if question.secret else set())
                    inner = variables | {question.slot + 1: answer}
            if isinstance(statement, s.If | s.While | s.For | s.Choose):
                self._follow_block(statement.body, dict(inner), variables)
            if isinstance(statement, s.If | s.Choose):
                self._follow_block(statement.otherwise, dict(variables), variables)

    def _follow_block(self, block: s.Statements, inner: dict[int, Sources], outer: dict[int, Sources]) -> None:
        """The block's own variables end with it, and later ones take their slots."""
        self._follow(block, inner)
        for slot in outer:
            outer[slot] |= inner[slot]

    # Secret markers

    def _is_in_the_open(self, assign: s.Assign) -> bool:
        """A plugin's effect, or that of a tile in a hidden pile, may run for a reason that nobody sees."""
        parts = [part for term in assign.terms() for part in term.walk() if part is not assign.target]
        is_by_chance = any(isinstance(part, BuiltInCall) and part.name in ("roll", "seen") for part in parts)
        is_plain = not (is_by_chance or any(map(self._secrecy.sources, parts)))
        return is_plain and self._rule is not None and not self._secrecy.acting_piles

    def _touches_secret(self, line: s.Statement) -> bool:
        if isinstance(line, s.Choose):
            return self.audience(line).private
        return bool(self._sources(line, [line.value] if isinstance(line, s.Assign) else line.terms()))

    def _deducing(self, target: Stored, assign: Instruction) -> Instruction:
        """After `set player.bid to 0`, a sample need not look for the bid's value."""
        thing = self._components.stores[target.store]
        # A trigger runs in the frame of its box, whose secrets are not the trigger's.
        has_own_secret = any(self._touches_secret(line) for line in s.walk(self._body))

        def deduce(c: Cells, v: Frame) -> int:
            following = assign(c, v)
            if not secrets.holds_secret(v if has_own_secret else v[CALLER]):
                marker = self._components.holding(thing, c[JOURNAL][4])
                c[JOURNAL] = (c[JOURNAL], journal.DEDUCED, marker, c[marker.slot])
            return following

        return deduce

    # Choices

    def _piles_offered(self, choose: s.Choose) -> list[Stored]:
        """The face-down piles that the options are named to come from."""
        if choose.options is None:
            return []
        return [pile for pile in _piles_listed(choose.options) if pile.store in self._secrecy.stores]

    def _offering(self, choose: s.Choose, ask: Instruction) -> Instruction:
        piles = [self._formulas.pile(pile) for pile in self._piles_offered(choose)]

        def offer(c: Cells, v: Frame) -> int:
            following = ask(c, v)
            if c[OPEN]:
                _, player, options = c[OPEN]
                found = [pile(c, v) for pile in piles]
                shown = {pile: tuple(tile for tile in c[pile.slot] if tile in options) for pile in found}
                c[JOURNAL] = (c[JOURNAL], journal.OFFERED, player, shown)
            return following

        return offer

    # Tiles that stay face down

    def _sorting(self, statement: s.MoveTiles | s.DrawTiles, move: Instruction) -> Instruction:
        wanted = statement.wanted if isinstance(statement, s.DrawTiles) else statement.tiles
        if is_pile(wanted):
            return move
        allowed = self._allowed(statement, wanted)

        def sort_out(c: Cells, v: Frame) -> int:
            c[JOURNAL] = (c[JOURNAL], journal.SORTED, allowed(c[:], v[:]))
            return move(c, v)

        return sort_out

    def _allowed(
        self, statement: s.MoveTiles | s.DrawTiles, wanted: Term
    ) -> Callable[[Cells, Frame], frozenset[Thing] | None]:
        """The tiles that the line could move, as far as anybody can work that out. None for any."""
        if isinstance(wanted, Where) and is_pile(wanted.source) and self._is_public(statement, wanted.body):
            test, slot = self._formulas.test(wanted.body), wanted.slot
            tiles = self._components.tiles_for(wanted.source.store)

            def passes(c: Cells, v: Frame, tile: Thing) -> bool:
                v[slot] = tile
                try:
                    return bool(test(c, v))
                except Trouble:
                    return True

            return lambda c, v: frozenset(tile for tile in tiles if passes(c, v, tile))
        if self._is_public(statement, wanted):
            named = self._formulas.lower(wanted)
            return lambda c, v: frozenset(named(c, v) if wanted.type.item else [named(c, v)])
        return lambda c, v: None

    def _is_public(self, statement: s.Statement, term: Term) -> bool:
        """A variable that this rule has not filled itself, such as a parameter, could hold anything."""
        variables, parts = self._variables_at[id(statement)], list(term.walk())
        bound = {getattr(part, "slot", None) for each in statement.terms() for part in each.walk() if part.terms()}
        return (
            not self._secrecy.sources(term, variables)
            and all(part.slot in variables or part.slot in bound for part in parts if isinstance(part, Local))
            and not any(isinstance(part, BuiltInCall) and part.name in ("roll", "seen") for part in parts)
        )

    def _mixing(self, players: Term, assign: Instruction) -> Instruction:
        before = self._formulas.lower(players)

        def mix(c: Cells, v: Frame) -> int:
            used, given = c[CHANCE].get("shuffled", 0), before(c[:], v[:])
            following = assign(c, v)
            c[JOURNAL] = (c[JOURNAL], journal.MIXED, used, given, c[TURN_ORDER])
            return following

        return mix


def lower_secret_marker(
    components: Components, formulas: Formulas, statement: s.Assign | s.RevealMarker, site: Site, then: int
) -> Instruction:
    """Setting a secret marker, or revealing any marker."""
    target = statement.target
    assert isinstance(target, Stored)
    thing, holding = components.stores[target.store], components.holding
    holder_of = formulas.lower(target.holder) if target.holder else lambda c, v: None
    if isinstance(statement, s.RevealMarker):
        players = formulas.lower(statement.audience)

        def reveal(c: Cells, v: Frame) -> int:
            secrets.reveal_marker(c, site, holding(thing, holder_of(c, v)), players(c, v))
            return then

        return reveal
    value_of = formulas.or_blank(statement.value)

    def set_in_secret(c: Cells, v: Frame) -> int:
        marker, before = holding(thing, holder_of(c, v)), c[JOURNAL]
        value = value_of(c, v)
        secrets.roll_in_secret(c, before, marker.holder)
        secrets.set_secret_marker(c, site, marker, value)
        return then

    return set_in_secret


def _marking(instruction: Instruction) -> Instruction:
    def marking(c: Cells, v: Frame) -> int:
        secrets.mark_frame(v)
        return instruction(c, v)

    return marking


def _has_pile(sources: Sources, tiles: Type) -> bool:
    return any(isinstance(each, Store) and each.kind == "pile" and each.type == tiles for each in sources)


def _piles_listed(term: Term) -> Iterator[Stored]:
    """The piles whose tiles a list is made of, where it says so plainly."""
    if is_pile(term):
        yield term
    elif isinstance(term, Where):
        yield from _piles_listed(term.source)
    elif isinstance(term, Join) or (isinstance(term, BuiltInCall) and term.name == "distinct"):
        for part in term.terms():
            yield from _piles_listed(part)
