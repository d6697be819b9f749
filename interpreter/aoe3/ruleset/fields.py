"""Checks the fields of an entry that hold the effect language: formulas, prose, conditions and effects."""

from collections.abc import Iterator
from contextlib import contextmanager

from aoe3.language import types as t
from aoe3.language.checked import Condition, Parameters, Question, Step, Term
from aoe3.language.expressions import ExpressionChecker
from aoe3.language.faults import Fault, RulesError, fault, suggest
from aoe3.language.names import Scope
from aoe3.language.statements import StatementChecker
from aoe3.language.types import Type
from aoe3.ruleset.checked_rules import CheckedRules, Formula
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.glossary import own_names
from aoe3.ruleset.nodes import Mapping, Scalar


class FieldChecker:
    def __init__(self, rules: CheckedRules) -> None:
        self.rules = rules
        self.faults = rules.layers.faults
        self.asked: dict[Entry, set[str]] = {}
        self.unfinished: set[Entry] = set()

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """Note the faults of one field, and go on with the next."""
        try:
            yield
        except RulesError as error:
            self.faults += error.faults

    def term(self, scalar: Scalar, scope: Scope, wanted: Type | None = None) -> Term:
        return ExpressionChecker(self.rules.glossary, scope, scalar.snippet).formula(wanted)

    def formula(self, entry: Entry, scalar: Scalar, wanted: Type | None, parameters: Parameters = ()) -> Formula:
        scope = Scope(own_names(entry), parameters)
        return Formula(self.term(scalar, scope, wanted), scope.size, scalar.snippet.locate())

    def prose(self, node: Mapping, key: str, scope: Scope) -> dict[str, Term]:
        templates = {}
        for language, scalar in node.translations(key).items():
            with self.collecting():
                templates[language] = ExpressionChecker(self.rules.glossary, scope, scalar.snippet).template()
        return templates

    def conditions(self, node: Mapping, scope: Scope) -> list[Condition]:
        found, conditions = [], node.mapping("conditions")
        for key in sorted(conditions.values, key=lambda key: (self.rules.layers.layer_of(conditions.keys[key]), key)):
            long_form = conditions.mapping(key)
            if test := conditions.scalar(key) or long_form.scalar("require"):
                reason = self.prose(long_form, "reason", scope)
                with self.collecting():
                    term = self.term(test, scope, t.TRUTH)
                    name = key if reason else " ".join(test.text.split())
                    found.append(Condition(name, term, reason, test.snippet.locate()))
        return found

    def effect(self, entry: Entry, scalar: Scalar, scope: Scope) -> tuple[Step, ...]:
        def complete(question: Question, scope: Scope) -> None:
            self.asked.setdefault(entry, set()).add(question.name)
            self._complete(question, entry.node.mapping("choices").mapping(question.name), scope)

        try:
            if scalar.is_folded:
                hint = "Write `|` after the key, and not `>` or nothing, so that each line stays a line."
                raise fault(scalar.location, "YAML has folded the lines of this effect into one", hint)
            return StatementChecker(self.rules.glossary, scope, scalar.snippet, complete).effect()
        except RulesError as error:
            self.faults += error.faults
            self.unfinished.add(entry)
            return ()

    def _complete(self, question: Question, node: Mapping, scope: Scope) -> None:
        with scope.nested():
            # These two are said while no option is in hand.
            options = (question.slot + 1, question.slot + 2)
            scope.variables = {name: each for name, each in scope.variables.items() if each.slot not in options}
            question.prompt = self.prose(node, "prompt", scope)
            question.missing = self.prose(node, "missing", scope)
        question.conditions += self.conditions(node, scope)
        question.allows = tuple(name.text for name in node.scalars("allows") if self._exists(name, "actions"))
        if (unit := node.scalar("unit")) and self._exists(unit, "resources"):
            question.unit = unit.text
        features = node.mapping("features")
        for name in sorted(features.values):
            for scalar in features.scalars(name):
                try:
                    question.features[name] = self.term(scalar, scope)
                except RulesError as error:
                    # Advice for bots must never stand in a variant's way: what no longer fits is dropped.
                    if self.rules.layers.layer_of(scalar.location) or not self.rules.layers.later:
                        self.faults += error.faults

    def _exists(self, name: Scalar, section: str) -> bool:
        return self.reference(name, section) is not None

    def reference(self, name: Scalar, section: str) -> Entry | None:
        """The entry that a field names by its id."""
        entries = {entry.id: entry for entry in self.rules.sections[section]}
        if name.text not in entries:
            self.unknown(name, name.text, f"`{name.text}` is not among the {section}", list(entries))
        return entries.get(name.text)

    def unknown(self, scalar: Scalar, word: str, message: str, known: list[str]) -> None:
        glossary = self.rules.glossary
        if word in glossary.removed:
            message = f"`{word}` is still named here, but {glossary.removed[word]} removes it"
            self.faults.append(Fault(scalar.location, message, "Change or remove this rule as well."))
        elif word not in glossary.broken:
            self.faults.append(Fault(scalar.location, message, suggest(word, known) or "Define it first."))

    def report_unasked(self, entry: Entry) -> None:
        """A `choices` key must name a choice, unless a later layer has rewritten or removed the effect."""
        choices, asked = entry.node.mapping("choices"), self.asked.get(entry, set())
        if entry in self.unfinished:
            return
        for name in choices.values.keys() - asked:
            if self.rules.layers.layer_of(choices.keys[name]) or not self.rules.layers.later:
                hint = suggest(name, asked) or "The key is the word after `chooses` in this entry's effect."
                self.faults.append(Fault(choices.keys[name], f"`{entry.id}` has no choice `{name}`", hint))
