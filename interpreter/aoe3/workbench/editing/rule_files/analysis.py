"""Loads the rules that a file belongs to, and keeps what the checker made of that file, faulty or not."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from aoe3.common.faults import Fault, RulesError
from aoe3.engine.game import Rules, compile_checked
from aoe3.language import syntax as s
from aoe3.language.scope import Observer, Scope
from aoe3.language.terms import Span, Term
from aoe3.language.types import Type
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.loader import check_rules
from aoe3.ruleset.reading.documents import Reader, read_document
from aoe3.ruleset.recipe import Recipe
from aoe3.workbench.checking import findings_in


class Meanings:
    """Notes the meaning of each name, part and call in one file."""

    def __init__(self, file_name: str) -> None:
        self._file_name = file_name
        self.found: list[tuple[Span, s.Expr, Term]] = []

    def meets(self, node: s.Expr, wanted: Type | None) -> None:
        pass

    def finds(self, node: s.Expr, term: Term, span: Span) -> None:
        if span.snippet.start.file.name == self._file_name and isinstance(node, s.Ident | s.FieldExpr | s.CallExpr):
            word = node if isinstance(node, s.Ident) else node.name
            self.found.append((Span(span.snippet, word.start, word.end), node, term))

    def misses(self, word: s.Ident, known: Sequence[str], scope: Scope) -> None:
        pass


@dataclass
class Analysis:
    """`checked` is there as soon as the files can be read and merged, and `rules` only if they have no fault."""

    faults: list[Fault] = field(default_factory=list)
    checked: CheckedRules | None = None
    rules: Rules | None = None


def analyse(recipe: Recipe, observer: Observer, read: Reader = read_document, with_audit: bool = True) -> Analysis:
    """All that `aoe3 check` finds without playing."""
    analysis = Analysis()

    def follow(rules: CheckedRules) -> None:
        analysis.checked, rules.glossary.observer = rules, observer

    try:
        analysis.rules = compile_checked(check_rules(recipe, read, with_audit, follow))
        analysis.faults += findings_in(analysis.rules)
    except RulesError as error:
        analysis.faults += error.faults
    return analysis


@lru_cache(maxsize=8)
def analysis_of(recipe: Recipe, file_name: str) -> tuple[Analysis, Meanings]:
    meanings = Meanings(file_name)
    return analyse(recipe, meanings), meanings
