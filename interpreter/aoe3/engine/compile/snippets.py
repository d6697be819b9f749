"""Formulas and effects that come from outside the rule files: from plugins, scenarios, bots and pages."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from aoe3.common.faults import fault
from aoe3.common.source import Location, Snippet
from aoe3.engine.compile.context import CompileContext
from aoe3.engine.compile.effects import Effects
from aoe3.engine.compile.questions import lower_feature
from aoe3.engine.compile.secrecy import PLUGIN
from aoe3.engine.plugins.python_values import typed
from aoe3.engine.runtime.cells import FRAME, OPEN, Cells
from aoe3.engine.runtime.choices import Feature
from aoe3.engine.runtime.machine import new_frame, outermost_frame
from aoe3.language.expression_checker import ExpressionChecker
from aoe3.language.scope import Scope
from aoe3.language.statement_checker import StatementChecker
from aoe3.language.terms import Parameters
from aoe3.language.types import Type
from aoe3.ruleset.checked_rules import Formula

_CACHE_SIZE = 2_000


class Snippets:
    """Checks and lowers each text once. Faults raise `RulesError` at the snippet's own position."""

    def __init__(self, context: CompileContext) -> None:
        # These lines are no part of the rule files, so coverage must not count them.
        self._context = replace(context, probes=None)
        self._glossary = context.checked.glossary
        self.formula = lru_cache(_CACHE_SIZE)(self._formula)
        self._reads_hidden = lru_cache(_CACHE_SIZE)(self._check_for_hidden)
        self.effect = lru_cache(_CACHE_SIZE)(self._effect)

    def _formula(self, snippet: Snippet, parameters: Parameters, wanted: Type | None = None) -> Callable[..., Any]:
        """A function of the cells and the arguments. It leaves the position as it is."""
        scope = Scope({}, parameters)
        term = ExpressionChecker(self._glossary, scope, snippet).formula(wanted)
        return self._context.standalone(Formula(term, scope.size, snippet.locate()))

    def feature(self, name: str, snippet: Snippet, parameters: Parameters) -> Feature:
        scope = Scope({}, parameters)
        term = ExpressionChecker(self._glossary, scope, snippet).formula()
        return lower_feature(self._context, name, term, size=scope.size)

    def get(self, c: Cells, formula: str, names: Mapping[str, Any]) -> Any:
        parameters, args = typed(names)
        return self.formula(Snippet.standalone(formula, "formula"), parameters)(c[:], *args)

    def reads_hidden(self, formula: str, names: Mapping[str, Any]) -> bool:
        return self._reads_hidden(formula, typed(names)[0])

    def _check_for_hidden(self, formula: str, parameters: Parameters) -> bool:
        checker = ExpressionChecker(self._glossary, Scope({}, parameters), Snippet.standalone(formula, "formula"))
        return bool(self._context.secrecy.sources(checker.formula()) - {PLUGIN})

    def _effect(
        self, snippet: Snippet, parameters: Parameters = (), quiet: bool = False, caller: Location | None = None
    ) -> Callable[..., None]:
        """A function that changes the cells it is given. The effect must not lead to a choice."""
        scope = Scope({}, parameters)
        statements = StatementChecker(self._glossary, scope, snippet).effect()
        # Many games share the rules, so the effect gets a machine of its own.
        machine = self._context.machine.copy()
        context = replace(self._context, machine=machine, choices=[])
        first = Effects(context, None, machine.halt, quiet, caller).block(statements, machine.halt)

        def run(c: Cells, *args: Any) -> None:
            frame, asked = c[FRAME], c[OPEN]
            c[OPEN] = None
            machine.run(c, new_frame(list(args), scope.size, outermost_frame(), machine.halt), first)
            if c[OPEN] is not None:
                message = f"this effect leads to a choice (at {c[OPEN][0].site.location}), and it cannot wait for one"
                raise fault(caller or snippet.locate(), message, "In a plugin, return an `aoe3.Ask` instead.")
            c[FRAME], c[OPEN] = frame, asked

        return run
