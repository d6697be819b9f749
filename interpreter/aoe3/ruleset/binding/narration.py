"""Ties the sentences under an entry's `log` to the lines of its effects, and checks them among those lines' names."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial

from aoe3.common.faults import Fault, RulesError, nearest
from aoe3.common.source import Location
from aoe3.language import statements as s
from aoe3.language import types as t
from aoe3.language.expression_checker import ExpressionChecker
from aoe3.language.scope import Scope
from aoe3.ruleset.checked_rules import CheckedRules, Narration, Outcome, Sentence
from aoe3.ruleset.edits import bears_on_play
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import Mapping, Node, Scalar, Sequence, leaves


class NarrationChecker:
    """Words must never stand in a variant's way, so those of an earlier file are dropped where they no longer fit."""

    def __init__(self, rules: CheckedRules) -> None:
        self._rules = rules
        self._layers = rules.layers
        # For each entry, all that a key of its `log` could begin with.
        self._lines: dict[Entry, list[str]] = {}

    def line(self, entry: Entry, statement: s.Statement, scope: Scope, with_option: Scope | None) -> None:
        """`scope` has the names before the line, and `with_option` those under a choice."""
        span, log = statement.span, entry.node.mapping("log")
        written = _spaced(span.snippet.text[span.start : span.end].partition("\n")[0].partition("#")[0])
        outcomes: list[tuple[Outcome, str, Scope]] = [("done", written, with_option or scope)]
        if isinstance(statement, s.Choose) and with_option:
            question, without = statement.question, with_option.copy()
            options = (question.slot + 1, question.slot + 2)
            without.variables = {name: each for name, each in without.variables.items() if each.slot not in options}
            outcomes.append(("declined", f"no {question.name}", without))
            outcomes.append(("no option", f"no option for {question.name}", without))
        layer = self._layers.layer_of(statement.location)
        for outcome, words, names in outcomes:
            self._lines.setdefault(entry, []).append(words)
            fits = partial(_begins, words) if outcome == "done" else words.__eq__
            # What was said of a line need not be true of an effect that a variant has written anew.
            keys = [key for key, at in log.keys.items() if fits(_spaced(key)) and self._layers.layer_of(at) >= layer]
            if keys:
                key = max(keys, key=lambda key: (self._layers.layer_of(log.keys[key]), len(key)))
                self._rules.narration[statement, outcome] = self._narration(entry, log.values[key], statement, names)

    def _narration(self, entry: Entry, node: Node, statement: s.Statement, names: Scope) -> Narration:
        scope = names.copy()
        is_taken = "amount" in scope.variables or "amount" in scope.constants
        amount = scope.bind("amount", t.NUMBER) if isinstance(statement, s.Transfer) and not is_taken else None
        sentences = []
        for each in node.items if isinstance(node, Sequence) else [node]:
            try:
                sentences.append(self._sentence(entry, each, scope))
            except RulesError as error:
                if self._layers.must_fit(each.location):
                    self._layers.faults += error.faults
        return Narration(sentences, scope.size, amount)

    def _sentence(self, entry: Entry, node: Node, scope: Scope) -> Sentence:
        fields = dict(node.values) if isinstance(node, Mapping) else {"en": node}
        checkers = {key: self._checker(entry, each, scope) for key, each in fields.items() if isinstance(each, Scalar)}
        test = checkers.pop("if").formula(t.TRUTH) if "if" in checkers else None
        if not checkers:
            hint = 'Give it `en:` and `de:`. To have nothing said, write `en: ""`.'
            raise RulesError(Fault(node.location, "this sentence has no words", hint))
        return Sentence(test, {language: each.template() for language, each in checkers.items()}, node.location)

    def _checker(self, entry: Entry, scalar: Scalar, scope: Scope) -> ExpressionChecker:
        checker = partial(ExpressionChecker, self._rules.glossary, scope, scalar.snippet)
        # That the base game's words name something is no reason for a variant to keep it as it is.
        is_base = not self._layers.layer_of(scalar.location)
        return checker() if is_base else checker(partial(self._rules.index.add, entry, "prompt"))

    def unplaced(self, entry: Entry) -> Iterator[Fault]:
        """A fault for each key that fits no line. Ask once all the entry's effects have been checked."""
        lines = self._lines.get(entry, [])
        for key, at in entry.node.mapping("log").keys.items():
            words = _spaced(key)
            is_placed = words in lines or any(_begins(line, words) for line in lines if not line.startswith("no "))
            if not is_placed and self._layers.must_fit(at) and not self._is_changed_since(entry, at):
                match = nearest(words, [" ".join(line.split()[: len(words.split())]) for line in lines] + lines)
                hint = (
                    f"Did you mean `{match}`?"
                    if match
                    else "Give the first words of a line of its effect, or delete this."
                )
                yield Fault(at, f"no line of `{entry.id}` begins with `{words}`", hint)

    def _is_changed_since(self, entry: Entry, at: Location) -> bool:
        changes = [scalar.location for path, scalar in leaves(entry.node) if bears_on_play(path)]
        changes += [removal for path, removal in self._layers.removed.items() if path.startswith(f"{entry.key}.")]
        return any(self._layers.layer_of(change) > self._layers.layer_of(at) for change in changes)


@lru_cache(maxsize=4096)
def _spaced(text: str) -> str:
    return " ".join(text.split())


def _begins(line: str, words: str) -> bool:
    """True unless the words differ, or stop in the middle of a name."""
    return bool(words) and line.startswith(words) and not re.fullmatch(r"\w\w", line[len(words) - 1 : len(words) + 1])
