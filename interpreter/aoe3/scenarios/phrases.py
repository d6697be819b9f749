"""The steps that rule files define under `steps`, in terms of their piles, markers and effects."""

from collections.abc import Callable, Iterator
from typing import Any

from aoe3.engine.cells import Cells
from aoe3.engine.program import Program
from aoe3.engine.rules import Rules
from aoe3.engine.things import Thing
from aoe3.engine.wording import say
from aoe3.language import types as t
from aoe3.language.faults import Fault, RulesError, fault, suggest
from aoe3.language.source import Location
from aoe3.ruleset.glossary import store_of
from aoe3.ruleset.nodes import Mapping
from aoe3.scenarios import tiles
from aoe3.scenarios.aspects import Aspect, Marker, Tiles, say_tiles
from aoe3.scenarios.patterns import Definition, check_patterns, fill
from aoe3.scenarios.play import Mismatch, Play
from aoe3.scenarios.slots import SLOT_TYPES, Held

_SUBJECTS = {"pile": "piles", "marker": "markers", "next_from": "piles"}


class Phrase:
    """One entry of `steps`. If it does not fit the rules, `faults` say why, and using it raises them."""

    def __init__(self, program: Program, node: Mapping, location: Location) -> None:
        self._program, self.node, self._location = program, node, location
        self.with_figures = node.flag("with_figures")
        self.faults: tuple[Fault, ...] = ()
        self.subject: Thing | None = None
        self._kind = next((key for key in _SUBJECTS if key in node), "")
        self.slots: dict[str, str] = {}
        self._code: dict[str, Callable[..., Any]] = {}
        says = node.mapping("says")
        patterns = {key: says.scalars(key) for key in sorted(says.values, reverse=True)} or {"en": node.scalars("says")}
        patterns = {language: scalars for language, scalars in patterns.items() if scalars}
        try:
            self.slots = check_patterns((each.text, each.location) for found in patterns.values() for each in found)
        except RulesError as error:
            self.faults, patterns = error.faults, {}
        does: dict[str, Callable[..., None]] = {}
        if self._kind or "given" in node:
            does["given"] = self.set
        if self._kind in ("pile", "marker") or "then" in node:
            does["then"] = self._check
        self.definition = Definition(
            {language: tuple(" ".join(each.text.split()) for each in found) for language, found in patterns.items()},
            does,
            " ".join(node.text("text").split()),
            {language: scalar.text.strip() for language, scalar in node.translations("example").items()},
            location,
        )
        try:
            self._compile()
        except RulesError as error:
            self.faults, self.subject = self.faults or error.faults, None

    def _compile(self) -> None:
        node, snippets = self.node, self._program.snippets
        if not self.definition.says or not self.definition.does or sum(key in node for key in _SUBJECTS) > 1:
            hint = "Give it `says`, and one of `pile`, `marker` and `next_from`, or else `given` or `then`."
            raise fault(self._location, "this step does not say what it reads like and what it does", hint)
        wanted = self._find_subject() if self._kind else None
        parameters = tuple((name, SLOT_TYPES[slot]) for name, slot in self.slots.items())
        for key, type_ in (("is", wanted), ("then", t.TRUTH), ("shows", None)):
            if scalar := node.scalar(key):
                self._code[key] = snippets.formula(scalar.snippet, parameters, type_)
        if scalar := node.scalar("given"):
            self._code["given"] = snippets.effect(scalar.snippet, parameters, quiet=True)
        if "is" in node and not self._kind:
            raise fault(node.keys["is"], "`is` gives the value of a `pile` or `marker`", "Name one, or use `then`.")
        if self.with_figures and list(self.slots.values()) != ["region"]:
            raise fault(node.keys["with_figures"], "this step needs {region} as its only slot", "Change `says`.")

    def _find_subject(self) -> t.Type:
        """Finds the pile or marker, and sorts the slots into its holder and its value."""
        components, section, at = self._program.components, _SUBJECTS[self._kind], self.node.keys[self._kind]
        name = self.node.text(self._kind)
        self.subject = components.by_key.get(f"{section}.{name}")
        if self.subject is None:
            known = [thing.id for thing in components.sections[section]]
            raise fault(at, f"there is no {section[:-1]} `{name}`", suggest(name, known))
        store, holds = store_of(self.subject.entry), self.subject.entry.node.text("holds")
        self._holder = next((name for name, slot in self.slots.items() if SLOT_TYPES[slot] == store.of), None)
        if store.of and self._holder is None:
            raise fault(at, f"each {store.of.name} has its own `{name}`", f"Put {{{store.of.name}}} into `says`.")
        self._values = {name: slot for name, slot in self.slots.items() if name != self._holder}
        types = list(self._values.values())
        numbers = {key for tile in components.sections.get(holds, [])[:1] for key in tile.numbers}
        self._by_numbers = set(types) == {"number"} and self._values.keys() <= numbers
        fitting = [[holds], []] if holds else [[store.type.name]]
        if "is" not in self.node and not self._by_numbers and types not in fitting:
            hint = f"Give `says` one slot {{{fitting[0][0]}}}, or the step a formula under `is`."
            raise fault(at, f"this step does not say what `{name}` is", hint)
        return SLOT_TYPES[holds] if holds else store.type

    def set(self, play: Play, /, **slots: Any) -> None:
        self._require_sound()
        if self.subject:
            aspect, value = self._fact(play.draft(), slots)
            if isinstance(aspect, Tiles) and self._kind == "next_from":
                tiles.fix_draws(play, aspect.pile, value)
            elif isinstance(aspect, Tiles):
                tiles.lay(play, aspect.pile, value, may_copy=self._by_numbers)
            else:
                aspect.write(play, value)
        if "given" in self._code:
            self._run("given", play.draft(), slots)

    def _check(self, play: Play, /, **slots: Any) -> None:
        self._require_sound()
        c = play.now()[:]
        if self.subject:
            aspect, value = self._fact(c, slots)
            aspect.check(play, value)
        if "then" in self._code and not self._run("then", c, slots):
            shown = say(self._run("shows", c, slots)) if "shows" in self._code else "it is not so"
            raise Mismatch(shown)

    def say(self, aspect: Aspect, value: Any, c: Cells, kind: str) -> str | None:
        """This phrase stating the value, if it can. `kind` is pile, marker or next_from."""
        about = aspect.pile if isinstance(aspect, Tiles) else aspect.held if isinstance(aspect, Marker) else None
        if about is None or about.thing is not self.subject or kind != self._kind or "then" in self._code:
            return None
        slots: dict[str, Any] = {self._holder: about.holder} if self._holder else {}
        if self._by_numbers and len(value) == 1:
            slots |= {name: value[0].numbers[name] for name in self._values}
        elif not self._by_numbers and "is" not in self._code and value != ():
            slots |= dict.fromkeys(self._values, value)
        if slots.keys() != self.slots.keys() or not aspect.same(self._fact(c, slots)[1], value):
            return None
        words = {name: say_tiles(each) if isinstance(each, tuple) else say(each) for name, each in slots.items()}
        return fill(self.definition.patterns[0], words, singular=isinstance(value, tuple) and len(value) == 1)

    def _fact(self, c: Cells, slots: dict[str, Any]) -> tuple[Aspect, Any]:
        assert self.subject
        components, holder = self._program.components, slots.get(self._holder or "")
        slot = components.slot(store_of(self.subject.entry), holder)
        if "is" in self._code:
            value = self._run("is", c[:], slots)
        elif self._by_numbers:
            value = (self._tile(components.piles[slot].holds, {name: slots[name] for name in self._values}),)
        else:
            value = next((slots[name] for name in self._values), ())
        if self._kind == "marker":
            return Marker(Held(self.subject, holder, slot)), value
        return Tiles(components.piles[slot]), value

    def _tile(self, section: str, numbers: dict[str, int]) -> Thing:
        known = self._program.components.sections[section]
        fitting = next((tile for tile in known if numbers.items() <= tile.numbers.items()), None)
        return fitting or self._program.components.tile(section, known[0].numbers | numbers)

    def _run(self, key: str, c: Cells, slots: dict[str, Any]) -> Any:
        return self._code[key](c, *(slots[name] for name in self.slots))

    def _require_sound(self) -> None:
        if self.faults:
            raise RulesError(*self.faults)


def read_phrases(program: Program) -> Iterator[Phrase]:
    section = program.checked.layers.root.mapping("steps")
    for key in sorted(section.values):
        yield Phrase(program, section.mapping(key), section.keys[key])


def check_steps(rules: Rules) -> list[Fault]:
    """The faults in the steps that rule files and plugins define."""
    from aoe3.scenarios.phrasebook import phrasebook  # which is built from the phrases above

    try:
        return phrasebook(rules).faults()
    except RulesError as error:
        return list(error.faults)
