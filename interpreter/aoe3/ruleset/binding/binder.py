"""Walks the merged rule files, and has every name, type and reference in them checked."""

from dataclasses import replace

from aoe3.common.faults import Fault, RulesError, fault, suggest
from aoe3.common.source import Location, Snippet
from aoe3.language import types as t
from aoe3.language.scope import Scope, read_parameters
from aoe3.language.signatures import BUILT_INS
from aoe3.language.terms import Parameters, Signature, Store, Symbol, ValueCall
from aoe3.language.types import Type
from aoe3.ruleset.binding.changed_numbers import declare_changed_number, numbers_of
from aoe3.ruleset.binding.fields import FieldChecker
from aoe3.ruleset.binding.glossary import build_glossary, own_names
from aoe3.ruleset.binding.implied import declare_shorthands
from aoe3.ruleset.binding.line_changes import changes_of
from aoe3.ruleset.binding.listeners import attach_listeners
from aoe3.ruleset.binding.player_counts import player_counts
from aoe3.ruleset.binding.sequence import order_stages
from aoe3.ruleset.binding.stores import first_value, read_stores
from aoe3.ruleset.binding.tile_kinds import link_tile_kinds
from aoe3.ruleset.checked_rules import ENTERED, LISTENER_SLOTS, CheckedRules, Formula, Routine
from aoe3.ruleset.entries import THING_SECTIONS, Entry, collect_entries
from aoe3.ruleset.index import Index
from aoe3.ruleset.plugin_code.hookspecs import Effect, Function
from aoe3.ruleset.plugin_code.plugin import Plugin
from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.recipe import Recipe

_ROUTINE_KINDS = {"boxes": "box", "phases": "phase", "tables": "table", "procedures": "procedure", "events": "event"}
_PLAYER: Parameters = (("player", t.PLAYER),)
_VALUE_CHAIN = 30


class Binder:
    """Faults go to `layers.faults`. `rules` is fit to play only if there are none."""

    def __init__(self, recipe: Recipe, layers: Layers, plugins: tuple[Plugin, ...]) -> None:
        sections = collect_entries(layers)
        link_tile_kinds(layers, sections)
        stores = read_stores(layers, sections)
        glossary = build_glossary(layers, sections, stores, self._result_of)
        self.rules = CheckedRules(recipe, layers, plugins, sections, glossary, Index(layers), stores=stores)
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
        declare_shorthands(rules)
        self._declare_changed_numbers(entries)
        rules.player_counts = player_counts(rules.layers, len(rules.sections["players"]))
        stages = {entry.id: entry for entry in (*rules.sections["phases"], *rules.sections["boxes"])}
        rules.start, rules.round = order_stages(rules.layers, stages, rules.glossary.broken)
        for value in rules.values.values():
            with self._checker.collecting():
                self._result_of(value.signature)
        for routine in (*rules.routines.values(), *rules.actions.values()):
            self._check_body(routine)
        for entry in entries:
            attach_listeners(self._checker, entry)
            self._check_formulas(entry)
            self._check_conditions(entry)
            self._check_references(entry)
            self._checker.report_unasked(entry)
            self._check_prose(entry)
            self._check_details(entry)
        self._checker.report_homeless()
        self._check_distinct_names()
        return rules

    # What can be called

    def _declare(self, entry: Entry) -> None:
        rules, glossary = self.rules, self.rules.glossary
        if entry.section not in (*_ROUTINE_KINDS, "values", "actions"):
            return
        try:
            takes = entry.node.scalar("takes")
            parameters = read_parameters(takes.snippet, glossary.types) if takes else ()
            if entry.section == "values":
                rules.values[entry.id] = Routine(entry, self._name("value", entry.symbol, parameters, entry.location))
            elif entry.section == "actions":
                if len(parameters) != ("from" in entry.node):
                    hint = "Give it both, such as `takes: good` and `from: player.goods`, or neither."
                    raise fault(entry.location, "an action takes exactly one thing, `from` a list", hint)
                rules.actions[entry.id] = Routine(entry, Signature("action", entry.symbol, _PLAYER + parameters))
            else:
                parameters = (("box", t.BOX),) if entry.section == "boxes" else parameters
                signature = self._name(_ROUTINE_KINDS[entry.section], entry.symbol, parameters, entry.location)
                rules.routines[entry.id] = Routine(entry, signature)
            if entry.path == ("events", ENTERED) and [type_ for _, type_ in parameters] != [t.PLAYER, t.REGION]:
                raise fault(entry.location, f"the engine announces `{ENTERED}`", "It must take `player, region`.")
        except RulesError as error:
            self._faults += error.faults
            glossary.broken.add(entry.id)
            self._checker.unfinished.add(entry)

    def _name(self, kind: str, symbol: Symbol, parameters: Parameters, location: Location) -> Signature:
        glossary, name = self.rules.glossary, symbol.name
        gives_result = kind in ("value", "function")
        known = glossary.values if gives_result else glossary.routines
        is_built_in = name in BUILT_INS and not BUILT_INS[name].yields
        is_thing = not parameters and name in glossary.names and name not in glossary.yielding
        if name in known or (gives_result and (is_built_in or is_thing)):
            raise fault(location, f"the name `{name}` is taken already", "Pick another id.")
        known[name] = Signature(kind, symbol, parameters)
        return known[name]

    def _declare_extension(self, plugin: Plugin, extension: Function | Effect) -> None:
        symbol = Symbol(("plugins", plugin.name), extension.name)
        location = plugin.location_of(extension.name)
        types = self.rules.glossary.types
        parameters = read_parameters(Snippet(extension.takes, plugin.location_of(extension.takes)), types)
        if isinstance(extension, Function):
            if extension.gives not in types:
                self.rules.glossary.broken.add(extension.name)
                hint = suggest(extension.gives, types)
                raise fault(location, f"a function cannot give `{extension.gives}`", hint)
            self._name("function", symbol, parameters, location)
            self._results[extension.name] = types[extension.gives]
        else:
            self._name("effect", symbol, parameters, location)
        self.rules.extensions[extension.name] = plugin, extension

    def _declare_changed_numbers(self, entries: list[Entry]) -> None:
        rules = self.rules
        targets = {each.target.text: each.target for entry in reversed(entries) for each in changes_of(entry)}
        unknown = [target for name, target in targets.items() if name not in rules.values and " " not in name]
        numbers = numbers_of(rules) if unknown else {}
        for target in (each for each in unknown if each.text in numbers):
            try:
                declare_changed_number(rules, target, numbers[target.text])
            except RulesError as error:
                self._faults += error.faults
                rules.glossary.broken.add(target.text.partition(".")[0])

    def _result_of(self, signature: Signature) -> Type:
        """A value's type is that of its formula, which is checked when it is first needed."""
        if signature.id not in self._results:
            value = self.rules.values[signature.id]
            if value.is_implied and value.formula:
                return value.formula.term.type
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
                    value.size = max(value.size, value.formula.size, len(signature.parameters) + LISTENER_SLOTS)
            self._working_out.pop()
            self._results[signature.id] = value.formula.term.type if value.formula else None
        if (result := self._results[signature.id]) is None:
            raise RulesError()
        return result

    def _check_body(self, routine: Routine) -> None:
        entry = routine.entry
        scope = Scope(own_names(entry), routine.signature.parameters)
        scope.reserve(LISTENER_SLOTS)
        if scalar := entry.node.scalar("resolve") or entry.node.scalar("do"):
            routine.body = self._checker.effect(entry, scalar, scope)
        routine.size = max(routine.size, scope.size)

    # The other fields of an entry

    def _check_formulas(self, entry: Entry) -> None:
        node = entry.node
        wanted: dict[str, tuple[Type, Parameters]] = {"only_if": (t.TRUTH, ()), "by": (t.NUMBER, _PLAYER)}
        if node.text("spaces") != "unlimited":
            wanted["spaces"] = t.NUMBER, ()
        if entry.section == "metrics":
            wanted["is"] = t.NUMBER, ()
        if entry.section == "actions" and "from" in node and (action := self.rules.actions.get(entry.id)):
            wanted["from"] = t.list_of(action.signature.parameters[1][1]), _PLAYER
        for key, (type_, parameters) in wanted.items():
            if scalar := node.scalar(key):
                with self._checker.collecting():
                    formula = self._checker.formula(entry, scalar, type_, parameters)
                    if value := self.rules.glossary.changed_numbers.get(Symbol(entry.path, key)):
                        formula = replace(formula, term=ValueCall(type_, value, (formula.term,)))
                    self.rules.formulas[entry, key] = formula

    def _check_conditions(self, entry: Entry) -> None:
        if entry.type.fits(t.SPOT):
            parameters: Parameters = (*_PLAYER, ("figure", t.FIGURE))
        elif entry.section == "actions" and entry.id in self.rules.actions:
            parameters = self.rules.actions[entry.id].signature.parameters
        else:
            self._require_targets(entry)
            return
        scope = Scope(own_names(entry), parameters)
        name = f"{entry.parent.id}.{entry.id}" if entry.parent else entry.id
        if conditions := self._checker.conditions(entry, entry.node, scope, 0, name):
            self.rules.conditions[entry] = conditions, scope.size

    def _require_targets(self, entry: Entry) -> None:
        conditions = entry.node.mapping("conditions")
        for key, location in conditions.keys.items():
            if "at" not in conditions.mapping(key) and entry not in self._checker.unfinished:
                hint = "Add `at:` with a box, an action or a choice. `aoe3 show NAME` lists a rule's choices."
                self._faults.append(Fault(location, f"the condition `{key}` does not say where it holds", hint))

    def _check_prose(self, entry: Entry) -> None:
        holders = [entry.node.mapping(key) for key in ("details", "when", "changes")]
        for node in (entry.node, *(holder.mapping(key) for holder in holders for key in holder.values)):
            scalars = node.translations("text")
            if any("{" in scalar.text or "}" in scalar.text for scalar in scalars.values()):
                scope = Scope(own_names(entry))
                for language, term in self._checker.prose(entry, node, "text", scope).items():
                    scalar = scalars[language]
                    self.rules.texts[entry, scalar] = Formula(term, scope.size, scalar.location)

    def _check_details(self, entry: Entry) -> None:
        details = entry.node.mapping("details")
        for key in details.values:
            if scalar := details.mapping(key).scalar("decides_if"):
                scope = Scope(own_names(entry), (*_PLAYER, ("refused", t.TRUTH)))
                try:
                    term = self._checker.term(entry, scalar, scope, t.TRUTH, "text")
                    self.rules.decides_if[entry, key] = Formula(term, scope.size, scalar.location)
                except RulesError as error:
                    # It has no part in play, so it must not stand in a variant's way.
                    self._faults += error.faults if self.rules.layers.must_fit(scalar.location) else ()

    def _check_references(self, entry: Entry) -> None:
        node, rules = entry.node, self.rules
        for key, section in (("good", "goods"), ("borders", "regions")):
            for name in node.scalars(key):
                self._checker.reference(entry, name, section)
        for name in node.scalars("counts"):
            if name.text in rules.routines:
                self._checker.note(entry, "listener", rules.routines[name.text].entry, name)
            else:
                self._checker.unknown(name, name.text, f"there is no rule `{name.text}` to count", list(rules.routines))
        if "counts" in node and "is" in node:
            self._faults.append(Fault(node.keys["is"], "this metric has both `counts` and `is`", "Keep one of them."))
        if entry.section == "ages":
            twins = [age for age in rules.sections["ages"] if age.node.number("number") == node.number("number")]
            if len(twins) > 1 and entry.layer == max(age.layer for age in twins):
                message = f"two ages have the number {node.number('number')}"
                self._faults.append(Fault(node.values["number"].location, message, "Give each its own."))
        if "age" in node:
            ages = [age.node.number("number") for age in rules.sections["ages"]]
            if node.number("age") not in ages:
                hint = f"The ages are: {', '.join(map(str, ages))}."
                self._faults.append(Fault(node.values["age"].location, f"there is no age {node.number('age')}", hint))
        starts = node.mapping("markers")
        for key, location in starts.keys.items():
            fields = rules.glossary.fields_of(entry.type).values()
            markers = {each.id: each for each in fields if isinstance(each, Store) and each.kind == "marker"}
            if key not in markers:
                self._faults.append(Fault(location, f"{entry.type} has no marker `{key}`", suggest(key, markers)))
            elif start := starts.scalar(key):
                with self._checker.collecting():
                    if isinstance(thing := first_value(start, markers[key], rules.sections), Entry):
                        self._checker.note(entry, "code", thing, start)

    def _check_distinct_names(self) -> None:
        """Players choose by name, so two things of one kind cannot share one."""
        for section in THING_SECTIONS:
            seen: dict[tuple[object, str, str], Entry] = {}
            for entry in sorted(self.rules.sections[section], key=lambda entry: entry.layer):
                group = entry.parent or entry.tile_kind
                for language, name in entry.node.translations("name").items():
                    if name.text.strip().casefold() in ("decline", "verzichten"):
                        message = f"`{name.text}` is the option of declining, and cannot be a name"
                        hint = "Write `may choose` to let a player decline."
                        self._faults.append(Fault(name.location, message, hint))
                    other = seen.setdefault((group, language, name.text.casefold()), entry)
                    if other is not entry:
                        message = f"`{entry.id}` and `{other.id}` have the same name, {name.text}"
                        self._faults.append(Fault(name.location, message, "Give each a name of its own."))
                    elif (other := seen.setdefault((group, "", name.text.casefold()), entry)) is not entry:
                        message = f"`{other.id}` is also called {name.text}, in another language"
                        hint = "Scenarios and typed moves may mistake one for the other."
                        self._faults.append(Fault(name.location, message, hint, "warning"))
