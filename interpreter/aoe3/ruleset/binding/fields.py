"""Checks the fields of an entry that hold the effect language: formulas, prose, conditions and effects."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from aoe3.common.faults import Fault, RulesError, fault, suggest
from aoe3.language import types as t
from aoe3.language.expression_checker import ExpressionChecker
from aoe3.language.scope import Scope, Variable
from aoe3.language.statement_checker import StatementChecker
from aoe3.language.statements import Condition, Question, Statements
from aoe3.language.terms import Constant, Local, Parameters, Span, Term, ThisCopy, WhileActing
from aoe3.language.types import Type
from aoe3.ruleset.binding.changed_numbers import numbers_of
from aoe3.ruleset.binding.glossary import own_names
from aoe3.ruleset.binding.guests import Guest, Guests
from aoe3.ruleset.binding.line_changes import LineChanges
from aoe3.ruleset.binding.narration import NarrationChecker
from aoe3.ruleset.checked_rules import DECLINED, CheckedRules, Formula
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.index import Role
from aoe3.ruleset.reading.nodes import Mapping, Scalar, leaves
from aoe3.ruleset.ties import all_choices


class FieldChecker:
    def __init__(self, rules: CheckedRules) -> None:
        self.rules = rules
        self.faults = rules.layers.faults
        self.asked: dict[Entry, set[str]] = {}
        self.unfinished: set[Entry] = set()
        self.guests = Guests(rules.entries)
        self._line_changes = LineChanges(rules)
        self._narration = NarrationChecker(rules)

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Note the faults of one field, and go on with the next."""
        try:
            yield
        except RulesError as error:
            self.faults += error.faults

    def _expression_checker(self, entry: Entry, scalar: Scalar, scope: Scope, role: Role) -> ExpressionChecker:
        return ExpressionChecker(self.rules.glossary, scope, scalar.snippet, partial(self.rules.index.add, entry, role))

    def term(self, entry: Entry, scalar: Scalar, scope: Scope, wanted: Type | None, role: Role = "code") -> Term:
        term = self._expression_checker(entry, scalar, scope, role).formula(wanted)
        self.rules.index.checked.add(scalar)
        return term

    def formula(self, entry: Entry, scalar: Scalar, wanted: Type | None, parameters: Parameters = ()) -> Formula:
        scope = Scope(own_names(entry), parameters)
        return Formula(self.term(entry, scalar, scope, wanted), scope.size, scalar.snippet.locate())

    def prose(self, entry: Entry, node: Mapping, key: str, scope: Scope) -> dict[str, Term]:
        role: Role = "text" if key == "text" else "prompt"
        templates = {}
        for language, scalar in node.translations(key).items():
            with self.collecting():
                checker = self._expression_checker(entry, scalar, scope, role)
                checker.is_printed = role == "text"
                templates[language] = checker.template()
        return templates

    def conditions(self, entry: Entry, node: Mapping, scope: Scope, player: int, *names: str) -> list[Condition]:
        """A node's own conditions, and those that other entries set `at` these names. `player` is a slot."""
        conditions = node.mapping("conditions")
        keys = sorted(conditions.values, key=lambda key: (self.rules.layers.layer_of(conditions.keys[key]), key))
        found = [self._condition(entry, conditions, key, scope) for key in keys if "at" not in conditions.mapping(key)]
        found += [self._guest_condition(guest, scope, player) for guest in self.guests.conditions_at(*names)]
        return [condition for condition in found if condition]

    def _condition(self, entry: Entry, conditions: Mapping, key: str, scope: Scope) -> Condition | None:
        long_form = conditions.mapping(key)
        if test := conditions.scalar(key) or long_form.scalar("require"):
            reason = self.prose(entry, long_form, "reason", scope)
            with self.collecting():
                term = self.term(entry, test, scope, t.TRUTH)
                return Condition(key if reason else " ".join(test.text.split()), term, reason, test.snippet.locate())
        return None

    def _guest_condition(self, guest: Guest, scope: Scope, player: int) -> Condition | None:
        """It sees its host's variables, but its own numbers. A tile's holds only while the tile acts."""
        entry, conditions = guest.entry, guest.entry.node.mapping("conditions")
        tile, is_tile = Constant(entry.type, entry), self.rules.acts_from_piles(entry)
        with scope.nested():
            hosts_names, scope.constants = scope.constants, own_names(entry)
            for name in ("player", "chooser"):
                scope.variables.setdefault(name, Variable(player, t.PLAYER))
            slot = scope.bind("owner", t.PLAYER) if is_tile else scope.reserve()
            this = scope.reserve()
            if is_tile and entry.type in self.rules.glossary.told_apart:
                scope.constants["this"] = ThisCopy(entry.type, this, tile)
            condition = self._condition(entry, conditions, guest.condition, scope)
            scope.constants = hosts_names
        if condition and is_tile:
            for_anyone = conditions.mapping(guest.condition).text("whose") == "anyone"
            test = WhileActing(t.TRUTH, tile, Local(t.PLAYER, player), condition.test, slot, for_anyone)
            condition = replace(condition, test=test)
        return condition and replace(condition, rule=entry.key)

    def effect(self, entry: Entry, scalar: Scalar, scope: Scope) -> Statements:
        on_name = partial(self.rules.index.add, entry, "code")
        checker = StatementChecker(
            self.rules.glossary, scope, scalar.snippet, on_name, complete=partial(self._complete, entry)
        )
        checker.change = partial(self._changed, entry)
        if "log" in entry.node:
            checker.on_line = partial(self._narration.line, entry)
        self.rules.index.checked.add(scalar)
        try:
            if scalar.is_folded:
                hint = "Write `|` after the key, and not `>` or nothing, so that each line stays a line."
                raise fault(scalar.location, "YAML has folded the lines of this effect into one", hint)
            return checker.effect()
        except RulesError as error:
            self.faults += error.faults
            self.unfinished.add(entry)
            return ()

    def _changed(self, host: Entry, name: str, term: Term, scope: Scope, chooser: Term | None) -> Term:
        for change in self._line_changes.to(host, name, term):
            with self.collecting():
                term = self._line_changes.work_in(change, host, term, scope, chooser)
        return term

    def _complete(self, entry: Entry, question: Question, scope: Scope) -> None:
        """Adds to a question what the entry's `choices` say of it."""
        self.asked.setdefault(entry, set()).add(question.name)
        node = entry.node.mapping("choices").mapping(question.name)
        with scope.nested():
            # These two texts are shown before an option is picked, so they cannot name it.
            options = (question.slot + 1, question.slot + 2)
            scope.variables = {name: each for name, each in scope.variables.items() if each.slot not in options}
            question.prompt = self.prose(entry, node, "prompt", scope)
            question.missing = self.prose(entry, node, "missing", scope)
        if "secret" in node:
            question.secret = node.flag("secret")
            if question.secret and any(each.slot == question.slot + 2 for each in scope.variables.values()):
                hint = "The figure stands on the board for all to see. Let the player secretly choose a box first."
                self.faults.append(Fault(node.keys["secret"], "a figure cannot be placed in secret", hint))
        choice = f"{entry.id}.{question.name}"
        question.conditions += self.conditions(entry, node, scope, question.slot, choice)
        allowed = [name.text for name in node.scalars("allows") if self.reference(entry, name, "actions")]
        allowed += [guest.entry.id for guest in self.guests.actions_at(choice, entry.id)]
        question.allows = tuple(dict.fromkeys(allowed))
        if "optional" in node and node.flag("optional") != (question.mode == "may"):
            question.mode = "may" if node.flag("optional") else "chooses"
        if (unit := node.scalar("unit")) and self.reference(entry, unit, "resources"):
            question.unit = unit.text
        features = node.mapping("features")
        for name in sorted(features.values):
            for scalar in features.scalars(name):
                try:
                    question.features[name] = self.term(entry, scalar, scope, None, "feature")
                except RulesError as error:
                    # Advice for bots must never stand in a variant's way: what no longer fits is dropped.
                    if self.rules.layers.must_fit(scalar.location):
                        self.faults += error.faults

    def reference(self, user: Entry, name: Scalar, section: str) -> bool:
        """Whether a field that should hold the id of an entry of this section does."""
        entries = {entry.id: entry for entry in self.rules.sections[section]}
        if name.text in entries:
            self.note(user, "code", entries[name.text], name)
        else:
            self.unknown(name, name.text, f"`{name.text}` is not among the {section}", list(entries))
        return name.text in entries

    def note(self, user: Entry, role: Role, named: Entry, scalar: Scalar) -> None:
        """Indexes a field or key that ends with an entry's id."""
        end = len(scalar.text.rstrip())
        self.rules.index.add(user, role, named.symbol, Span(scalar.snippet, end - len(named.id), end))

    def unknown(self, scalar: Scalar, word: str, message: str, known: list[str], hint: str = "") -> None:
        glossary = self.rules.glossary
        if removed := glossary.still_named(word, scalar.location):
            self.faults.append(removed)
        elif word not in glossary.broken:
            self.faults.append(Fault(scalar.location, message, hint or suggest(word, known) or "Define it first."))

    def report_homeless(self) -> None:
        """An `at`, `offered_at` or change must name a place. One inside a faulty effect may not have been seen."""
        unfinished = {entry.id for entry in self.unfinished}
        for change in self._line_changes.homeless():
            target = change.target.text
            host, _, name = target.partition(".")
            if host not in unfinished:
                names = [*self._line_changes.targets, *numbers_of(self.rules)]
                own = ", ".join(sorted(each for each in names if each.startswith(f"{host}.")))
                hint = f"It has: {own}." if own else suggest(target, names)
                hint = f"Write just `{name}`." if name in names else hint
                self.unknown(change.target, host, f"`{host}` has no number or line `{name}` to change", [], hint)
        self._report_undeclined(unfinished)
        for guest in self.guests.homeless():
            name = guest.target.text
            if name.partition(".")[0] in unfinished:
                continue
            what = "box, space, action or choice" if guest.condition else "choice"
            known = self.guests.hosts_of_conditions if guest.condition else self.guests.hosts_of_actions
            hint = suggest(name, known, "A choice goes by its entry and what is chosen. `aoe3 show NAME` lists them.")
            self.unknown(guest.target, name.partition(".")[0], f"there is no {what} `{name}`", [], hint)

    def _report_undeclined(self, unfinished: set[str]) -> None:
        heard = [each for name, each in self.rules.routines.items() if name.endswith(DECLINED)]
        choices = [(f"{entry.id}.{each.name}", each.mode) for entry, each in all_choices(self.rules)] if heard else []
        for event in heard:
            name, at = event.entry.id.removesuffix(DECLINED), event.entry.location
            if (name, "may") in choices or name.partition(".")[0] in unfinished:
                continue
            if name in dict(choices):
                hint = "Give it `optional: yes` under the `choices` of its entry."
                self.faults.append(Fault(at, f"`{name}` cannot be declined, so this can never act", hint, "warning"))
            else:
                self.faults.append(Fault(at, f"there is no choice `{name}`", suggest(name, dict(choices))))

    def report_unasked(self, entry: Entry) -> None:
        """A `choices` key must name a choice and a `log` key a line, unless a later layer has rewritten the effect."""
        choices, asked = entry.node.mapping("choices"), self.asked.get(entry, set())
        if entry in self.unfinished:
            return
        self.faults += self._narration.unplaced(entry)
        must_fit = self.rules.layers.must_fit
        for name in choices.values.keys() - asked:
            if must_fit(choices.keys[name]):
                hint = suggest(name, asked) or "The key is the word after `chooses` in this entry's effect."
                self.faults.append(Fault(choices.keys[name], f"`{entry.id}` has no choice `{name}`", hint))
            elif added := [at for _, scalar in leaves(choices.values[name]) if must_fit(at := scalar.location)]:
                message = f"this does nothing, as the effect of `{entry.id}` no longer has the choice `{name}`"
                hint = "Another file has rewritten that effect. Write this for one of its choices, or leave it out."
                self.faults.append(Fault(added[0], message, hint, "warning"))
