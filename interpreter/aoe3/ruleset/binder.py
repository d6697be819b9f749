"""Walks the merged rule files, and has every name, type and reference in them checked."""

from aoe3.language import types as t
from aoe3.language.checked import Parameters, Signature
from aoe3.language.faults import Fault, RulesError, fault, suggest
from aoe3.language.functions import BUILT_INS
from aoe3.language.names import Scope, read_parameters
from aoe3.language.source import Location, Snippet
from aoe3.language.types import Type
from aoe3.ruleset.checked_rules import ENTERED, CheckedRules, Formula, Routine
from aoe3.ruleset.entries import THING_TYPES, Entry, collect_entries
from aoe3.ruleset.fields import FieldChecker
from aoe3.ruleset.glossary import build_glossary, own_names
from aoe3.ruleset.hookspecs import Effect, Function
from aoe3.ruleset.layers import Layers
from aoe3.ruleset.listeners import attach_listeners
from aoe3.ruleset.plugins import Plugin
from aoe3.ruleset.recipe import Recipe
from aoe3.ruleset.sequence import arrange

_ROUTINE_KINDS = {"boxes": "box", "phases": "phase", "tables": "table", "procedures": "procedure", "events": "event"}
_PLAYER: Parameters = (("player", t.PLAYER),)
_VALUE_CHAIN = 30


class Binder:
    """Faults go to `layers.faults`. `rules` is fit to play only if there are none."""

    def __init__(self, recipe: Recipe, layers: Layers, plugins: tuple[Plugin, ...]) -> None:
        sections = collect_entries(layers)
        self.rules = CheckedRules(recipe, layers, plugins, sections, build_glossary(layers, sections, self._result_of))
        self._checker = FieldChecker(self.rules)
        self._faults = layers.faults
        self._results: dict[str, Type | None] = {}
        self._working_out: list[str] = []

    def bind(self) -> CheckedRules:
        rules = self.rules
        entries = sorted(rules.entries, key=lambda entry: entry.layer)
        for entry in entries:
            self._declare(entry)
        for plugin in rules.plugins:
            for extension in plugin.language:
                with self._checker.collecting():
                    self._declare_extension(plugin, extension)
        stages = {entry.id: entry for entry in (*rules.sections["phases"], *rules.sections["boxes"])}
        rules.start, rules.round = arrange(rules.layers, stages, rules.glossary.broken)
        for value in rules.values.values():
            with self._checker.collecting():
                self._result_of(value.signature)
        for routine in (*rules.routines.values(), *rules.actions.values()):
            self._check_body(routine)
        for entry in entries:
            attach_listeners(self._checker, entry)
            self._check_formulas(entry)
            self._check_references(entry)
            self._checker.report_unasked(entry)
        self._check_distinct_names()
        rules.read_by_rules = set(rules.glossary.read)
        for entry in entries:
            self._check_prose(entry)
        return rules

    # What can be called

    def _declare(self, entry: Entry) -> None:
        rules, glossary = self.rules, self.rules.glossary
        if entry.section not in (*_ROUTINE_KINDS, "values", "actions"):
            return
        try:
            takes = entry.node.scalar("takes")
            parameters = read_parameters(takes.snippet) if takes else ()
            if entry.section == "values":
                rules.values[entry.id] = Routine(entry, self._name("value", entry.id, parameters, entry.location))
            elif entry.section == "actions":
                if len(parameters) != 1:
                    raise fault(entry.location, "an action takes exactly one thing", "Such as `takes: figure`.")
                rules.actions[entry.id] = Routine(entry, Signature("action", entry.id, _PLAYER + parameters))
            else:
                parameters = (("box", t.BOX),) if entry.section == "boxes" else parameters
                signature = self._name(_ROUTINE_KINDS[entry.section], entry.id, parameters, entry.location)
                rules.routines[entry.id] = Routine(entry, signature)
            if entry.path == ("events", ENTERED) and [type_ for _, type_ in parameters] != [t.PLAYER, t.REGION]:
                raise fault(entry.location, f"the engine announces `{ENTERED}`", "It must take `player, region`.")
        except RulesError as error:
            self._faults += error.faults
            glossary.broken.add(entry.id)
            self._checker.unfinished.add(entry)

    def _name(self, kind: str, name: str, parameters: Parameters, location: Location) -> Signature:
        glossary = self.rules.glossary
        gives_result = kind in ("value", "function")
        known = glossary.values if gives_result else glossary.routines
        if name in known or (gives_result and (name in BUILT_INS or (not parameters and name in glossary.names))):
            raise fault(location, f"the name `{name}` is taken already", "Pick another id.")
        known[name] = Signature(kind, name, parameters)
        return known[name]

    def _declare_extension(self, plugin: Plugin, extension: Function | Effect) -> None:
        location = plugin.location_of(extension.name)
        parameters = read_parameters(Snippet(extension.takes, plugin.location_of(extension.takes)))
        if isinstance(extension, Function):
            if extension.gives not in t.BY_NAME:
                self.rules.glossary.broken.add(extension.name)
                raise fault(
                    location, f"a function cannot give `{extension.gives}`", suggest(extension.gives, t.BY_NAME)
                )
            self._name("function", extension.name, parameters, location)
            self._results[extension.name] = t.BY_NAME[extension.gives]
        else:
            self._name("effect", extension.name, parameters, location)
        self.rules.extensions[extension.name] = plugin, extension

    def _result_of(self, signature: Signature) -> Type:
        """A value's type is that of its formula, which is checked when it is first needed."""
        if signature.id not in self._results:
            value = self.rules.values[signature.id]
            chain = " → ".join([*self._working_out[-5:], signature.id])
            if signature.id in self._working_out:
                message = f"these values call each other for ever: {chain}"
                raise fault(value.entry.location, message, "Work one of them out without the others.")
            if len(self._working_out) > _VALUE_CHAIN:
                message = f"more than {_VALUE_CHAIN} values wait on one another: … {chain}"
                raise fault(value.entry.location, message, "Shorten the chain.")
            self._working_out.append(signature.id)
            with self._checker.collecting():
                for scalar in value.entry.node.scalars("is"):
                    value.formula = self._checker.formula(value.entry, scalar, None, signature.parameters)
                    value.size = max(value.size, value.formula.size, len(signature.parameters) + 2)
            self._working_out.pop()
            self._results[signature.id] = value.formula.term.type if value.formula else None
        if (result := self._results[signature.id]) is None:
            raise RulesError()
        return result

    def _check_body(self, routine: Routine) -> None:
        entry = routine.entry
        scope = Scope(own_names(entry), routine.signature.parameters)
        scope.reserve(2)
        if scalar := entry.node.scalar("resolve") or entry.node.scalar("do"):
            routine.steps = self._checker.effect(entry, scalar, scope)
        routine.size = max(routine.size, scope.size)

    # The other fields of an entry

    def _check_formulas(self, entry: Entry) -> None:
        node = entry.node
        wanted: dict[str, tuple[Type, Parameters]] = {"only_if": (t.TRUTH, ()), "by": (t.NUMBER, _PLAYER)}
        if node.text("spaces") != "unlimited":
            wanted["spaces"] = t.NUMBER, ()
        if entry.section == "metrics":
            wanted["is"] = t.NUMBER, ()
        if entry.section == "actions" and (action := self.rules.actions.get(entry.id)):
            wanted["from"] = t.list_of(action.signature.parameters[1][1]), _PLAYER
        for key, (type_, parameters) in wanted.items():
            if scalar := node.scalar(key):
                with self._checker.collecting():
                    self.rules.formulas[entry, key] = self._checker.formula(entry, scalar, type_, parameters)
        if "conditions" in node:
            scope = Scope(own_names(entry), (*_PLAYER, ("figure", t.FIGURE)))
            self.rules.admissions[entry] = self._checker.conditions(node, scope), scope.size

    def _check_prose(self, entry: Entry) -> None:
        holders = [entry.node.mapping(key) for key in ("details", "when", "changes")]
        for node in (entry.node, *(holder.mapping(key) for holder in holders for key in holder.values)):
            scalars = node.translations("text")
            if any("{" in scalar.text or "}" in scalar.text for scalar in scalars.values()):
                scope = Scope(own_names(entry))
                for language, term in self._checker.prose(node, "text", scope).items():
                    scalar = scalars[language]
                    self.rules.texts[entry, scalar] = Formula(term, scope.size, scalar.location)

    def _check_references(self, entry: Entry) -> None:
        node, rules = entry.node, self.rules
        for key, section in (("good", "goods"), ("borders", "regions")):
            for name in node.scalars(key):
                self._checker.reference(name, section)
        for name in node.scalars("counts"):
            if name.text not in rules.routines:
                self._checker.unknown(name, name.text, f"there is no rule `{name.text}` to count", list(rules.routines))
        if "counts" in node and "is" in node:
            self._faults.append(Fault(node.keys["is"], "this metric has both `counts` and `is`", "Keep one of them."))
        ages = [age.node.number("number") for age in rules.sections["ages"]]
        if entry.section == "ages" and ages.count(node.number("number")) > 1:
            message = f"two ages have the number {node.number('number')}"
            if entry.layer == max(
                age.layer for age in rules.sections["ages"] if age.node.number("number") == node.number("number")
            ):
                self._faults.append(Fault(node.values["number"].location, message, "Give each its own."))
        if "age" in node and node.number("age") not in ages:
            hint = f"The ages are: {', '.join(map(str, ages))}."
            self._faults.append(Fault(node.values["age"].location, f"there is no age {node.number('age')}", hint))
        starts = node.mapping("markers")
        for key, value in node.constants("markers").items():
            stores = {k: f for k, f in rules.glossary.fields_of(entry.type).items() if f.op == "store"}
            markers = {k: f.type for k, f in stores.items() if f.detail.kind == "marker"}
            if key not in markers:
                self._faults.append(
                    Fault(starts.keys[key], f"{entry.type} has no marker `{key}`", suggest(key, markers))
                )
            elif isinstance(value, bool) != (markers[key] == t.TRUTH):
                self._faults.append(Fault(starts.keys[key], f"`{key}` must be {markers[key]}", "Change the value."))

    def _check_distinct_names(self) -> None:
        """Players choose by name, so two things of one kind cannot share one."""
        for section in THING_TYPES:
            seen: dict[tuple[object, str, str], Entry] = {}
            for entry in sorted(self.rules.sections[section], key=lambda entry: entry.layer):
                for language, name in entry.node.translations("name").items():
                    if name.text.strip().casefold() in ("decline", "verzichten"):
                        message = f"`{name.text}` is the option of declining, and cannot be a name"
                        self._faults.append(
                            Fault(name.location, message, "Write `may choose` to let a player decline.")
                        )
                    other = seen.setdefault((entry.parent, language, name.text.casefold()), entry)
                    if other is not entry:
                        message = f"`{entry.id}` and `{other.id}` have the same name, {name.text}"
                        self._faults.append(Fault(name.location, message, "Give each a name of its own."))
                    elif (other := seen.setdefault((entry.parent, "", name.text.casefold()), entry)) is not entry:
                        message = f"`{other.id}` is also called {name.text}, in another language"
                        hint = "Scenarios and typed moves may mistake one for the other."
                        self._faults.append(Fault(name.location, message, hint, "warning"))
