"""The steps that rule files define under `steps`, in terms of their piles, markers and effects."""

from collections.abc import Callable, Iterator

from aoe3.common.faults import Fault, RulesError, fault, suggest
from aoe3.common.source import Location
from aoe3.common.translation import translate
from aoe3.engine.inspect import Pile, Position, Thing, TileCopy, Value, say
from aoe3.language import types as t
from aoe3.language.written_names import names_in_code
from aoe3.ruleset.entries import BUILT_IN_KINDS
from aoe3.ruleset.reading.nodes import Mapping
from aoe3.scenarios.matching.holders import Holder, NamedMarker
from aoe3.scenarios.matching.lexicon import Lexicon
from aoe3.scenarios.matching.matcher import Handler, Slots, StepDefinition
from aoe3.scenarios.matching.patterns import check_patterns, fill
from aoe3.scenarios.matching.slots import slot_types
from aoe3.scenarios.state.playthrough import Mismatch, Playthrough
from aoe3.scenarios.state.position_parts import AnyPart, HeldPart, MarkerValue
from aoe3.scenarios.state.tile_parts import NextDraws, PileTiles, say_tiles

# The keys by which a step names its subject, each with the section that the subject is in.
_SUBJECTS = {"pile": "piles", "marker": "markers", "next_from": "piles"}


class RuleFileStep:
    """One entry of `steps`. If it does not fit the rules, `faults` say why, and using it raises them."""

    def __init__(self, lexicon: Lexicon, node: Mapping, location: Location) -> None:
        self._inspector = lexicon.inspector
        self._types = slot_types(lexicon)
        self._location = location
        self.node = node
        self.with_figures = node.flag("with_figures")
        self.faults: tuple[Fault, ...] = ()
        self.slots: dict[str, str] = {}
        self._kind = next((key for key in _SUBJECTS if key in node), "")
        self._subject: Thing | None = None
        self._code: dict[str, Callable[..., Value]] = {}
        self.definition = self._define()
        try:
            self._compile()
        except RulesError as error:
            self.faults = self.faults or error.faults
            self._subject = None

    def _define(self) -> StepDefinition:
        node, says = self.node, self.node.mapping("says")
        # In reverse, English comes before German. An export uses the first pattern.
        patterns = {key: says.scalars(key) for key in sorted(says.values, reverse=True)} or {"en": node.scalars("says")}
        written = [(each.text, each.location) for found in patterns.values() for each in found]
        try:
            self.slots = check_patterns(written, self._types)
        except RulesError as error:
            self.faults, patterns = error.faults, {}
        does: dict[str, Handler] = {}
        if self._kind or "given" in node:
            does["given"] = self.set
        if self._kind in ("pile", "marker") or "then" in node:
            does["then"] = self._check
        return StepDefinition(
            {key: tuple(" ".join(each.text.split()) for each in found) for key, found in patterns.items() if found},
            does,
            " ".join(node.text("text").split()),
            {language: scalar.text.strip() for language, scalar in node.translations("example").items()},
            self._location,
        )

    def _compile(self) -> None:
        node = self.node
        if not self.definition.says or not self.definition.does or sum(key in node for key in _SUBJECTS) > 1:
            hint = "Give it `says`, and one of `pile`, `marker` and `next_from`, or else `given` or `then`."
            raise fault(self._location, "this step does not say what it reads like and what it does", hint)
        wanted = self._find_subject() if self._kind else None
        parameters = tuple((name, self._types[slot]) for name, slot in self.slots.items())
        for key, type_ in (("is", wanted), ("then", t.TRUTH), ("shows", None)):
            if scalar := node.scalar(key):
                self._code[key] = self._inspector.formula(scalar.snippet, parameters, type_)
        if scalar := node.scalar("given"):
            self._code["given"] = self._inspector.effect(scalar.snippet, parameters)
        if "is" in node and not self._kind:
            raise fault(node.keys["is"], "`is` gives the value of a `pile` or `marker`", "Name one, or use `then`.")
        if self.with_figures and list(self.slots.values()) != ["region"]:
            raise fault(node.keys["with_figures"], "this step needs {region} as its only slot", "Change `says`.")

    def unread_slots(self) -> Iterator[Fault]:
        """A warning for each slot that a scenario could fill with anything, to the same result."""
        if self.faults:
            return
        # A pile or marker reads its holder, and its value unless `is` gives that.
        read = set() if not self._subject else {self._holder, *(() if "is" in self._code else self._values)}
        for keyword in self.definition.does:
            named = {name.text for key in ("is", keyword) for name in names_in_code(self.node.text(key))}
            for slot in (slot for slot in self.slots if slot not in read | named):
                hint = f"Use `{slot}` there, or take it out of `says`."
                yield Fault(self._location, f"`{keyword}` does not read the slot `{slot}`", hint, "warning")

    def _find_subject(self) -> t.Type:
        """Find the pile or marker and return its type. Sort the slots into its holder and its value."""
        section = _SUBJECTS[self._kind]
        name, at = self.node.text(self._kind), self.node.keys[self._kind]
        self._subject = self._inspector.thing(f"{section}.{name}")
        if self._subject is None:
            known = [thing.id for thing in self._inspector.things(section)]
            raise fault(at, f"there is no {section[:-1]} `{name}`", suggest(name, known))
        store, kind = self._inspector.source.stores[self._subject.entry], self._subject.entry.tile_kind
        self._holds = holds = kind.id if kind else ""
        self._holder = next((name for name, slot in self.slots.items() if self._types[slot] == store.of), None)
        if store.of and self._holder is None:
            raise fault(at, f"each {store.of.name} has its own `{name}`", f"Put {{{store.of.name}}} into `says`.")
        self._values = {name: slot for name, slot in self.slots.items() if name != self._holder}
        types = list(self._values.values())
        self._tiles = self._inspector.tiles(holds) if holds else []
        numbers = self._tiles[0].numbers if self._tiles else {}
        # A step can describe its one tile by numbers, as in `a counter with {natives as number} natives`.
        self._by_numbers = set(types) == {"number"} and self._values.keys() <= numbers.keys()
        # With no slot for it, a pile is empty, and a marker holds nobody or nothing.
        self._unsaid: Value = () if holds else None
        fitting = [slot for slot, type_ in self._types.items() if type_ in (store.type, store.type.item)]
        if holds in BUILT_IN_KINDS:
            fitting = [holds[:-1], holds]
        is_said = types[0] in fitting and len(types) == 1 if types else bool(holds or store.can_be_blank)
        if "is" not in self.node and not self._by_numbers and not is_said:
            slot = next((slot for slot in fitting if self._types[slot] is store.type), "")
            hint = f"Give `says` one slot {{{slot}}}, or the step" if slot else "Give the step"
            raise fault(at, f"this step does not say what `{name}` is", f"{hint} a formula under `is`.")
        return store.type

    def set(self, play: Playthrough, /, **slots: Value) -> None:
        if self.faults:
            raise RulesError(*self.faults)
        for part in self._parts(play.draft(), slots):
            part.write(play, self._value(play.draft(), slots))
        if "given" in self._code:
            self._run("given", play.draft(), slots)

    def _check(self, play: Playthrough, /, **slots: Value) -> None:
        if self.faults:
            raise RulesError(*self.faults)
        position = play.now()
        for part in self._parts(position, slots):
            part.check(play, self._value(position, slots))
        if "then" in self._code and not self._run("then", position, slots):
            if "shows" in self._code:
                raise Mismatch(say(self._run("shows", position, slots), play.language))
            raise Mismatch(translate(play.language, "it is not so"))

    def say(self, part: AnyPart, value: Value, position: Position) -> str | None:
        """This step stating the part's value, if it can."""
        if not isinstance(part, HeldPart) or part.holding.thing is not self._subject or "then" in self._code:
            return None
        slots: Slots = {self._holder: part.holding.holder} if self._holder else {}
        if isinstance(part.holding.holder, TileCopy) or self._parts(position, slots) != [part]:
            return None
        if self._by_numbers and len(value) == 1:
            slots |= {name: value[0].numbers[name] for name in self._values}
        elif not self._by_numbers and "is" not in self._code and value != self._unsaid:
            takes_one_tile = isinstance(value, tuple) and not any(self._types[x].item for x in self._values.values())
            slots |= dict.fromkeys(self._values, value[0].original if takes_one_tile else value)
        if slots.keys() != self.slots.keys() or not part.same(self._value(position, slots), value):
            return None
        words = {name: say_tiles(each) if isinstance(each, tuple) else say(each) for name, each in slots.items()}
        return fill(self.definition.patterns[0], words, singular=isinstance(value, tuple) and len(value) == 1)

    def _parts(self, position: Position, slots: Slots) -> list[AnyPart]:
        """Its pile or marker. A tile's name stands for all its copies, each of which may have its own."""
        if self._subject is None:
            return []
        holder = slots[self._holder] if self._holder else None
        if self._kind == "marker":
            return [MarkerValue(each) for each in NamedMarker(self._subject, holder and Holder(holder)).find(position)]
        pile = self._inspector.holding(self._subject, holder)
        assert isinstance(pile, Pile)
        return [NextDraws(pile) if self._kind == "next_from" else PileTiles(pile, may_copy=self._by_numbers)]

    def _value(self, position: Position, slots: Slots) -> Value:
        """What the step says that its pile or marker holds."""
        if "is" in self._code:
            return self._run("is", position, slots)
        if not self._by_numbers:
            value = next((slots[name] for name in self._values), self._unsaid)
            return (value,) if self._kind != "marker" and isinstance(value, Thing) else value
        numbers = {name: slots[name] for name in self._values}
        fitting = next((tile for tile in self._tiles if numbers.items() <= tile.numbers.items()), None)
        first = self._tiles[0]
        return (fitting or self._inspector.tile(self._holds, first.numbers | numbers),)

    def _run(self, key: str, position: Position, slots: Slots) -> Value:
        return self._code[key](position, *(slots[name] for name in self.slots))
