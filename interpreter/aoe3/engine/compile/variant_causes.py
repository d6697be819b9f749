"""Finds the variant that has caused a refusal, by asking whether the option would be open without its change.

The named values are lowered once more with one change left out, or one number or formula as the base game has it.
That happens only when somebody is given a reason, and only under a variant.
"""

from collections.abc import Callable, Container, Iterator
from copy import copy
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from aoe3.common.faults import RulesError
from aoe3.common.source import Location, SourceFile
from aoe3.common.translation import translate
from aoe3.engine.compile.context import CompileContext
from aoe3.engine.compile.formulas import Formulas
from aoe3.engine.compile.values import Values
from aoe3.engine.runtime.cells import Cells, Frame, Trouble
from aoe3.engine.runtime.choices import Answer, Choice, different_options
from aoe3.language import types as t
from aoe3.language.statements import Choose
from aoe3.language.terms import Compare, Constant, Either, NumberOf, Term, TermNode, ValueCall
from aoe3.ruleset.checked_rules import Listener, Routine
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.loader import check_rules
from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.reading.nodes import Scalar
from aoe3.ruleset.recipe import Recipe, variant_id


class Cause(NamedTuple):
    """A line of a variant: a `change` to a `value`, a new formula for a `value`, or else a number."""

    location: Location
    change: Listener | None = None
    value: Routine | None = None

    @property
    def rule(self) -> Entry | None:
        author = self.change or self.value
        return author.entry if author else None


def variant_at(layers: Layers, location: Location, language: str = "en") -> str | None:
    """The name of the variant, plugin or setting that wrote a line. None for the base game."""
    if location.file.plugin or not (layer := layers.layer_of(location)):
        return location.file.plugin
    if location.file.name == "--set":
        return f"--set {location.file.text}"
    return Entry(("", ""), layers.later[layer - 1].root, location).wording("name", language) or variant_id(
        location.file.name
    )


def rewritten_number(layers: Layers, term: Term, holder: Entry | None = None) -> Location | None:
    """The later line that gives a number of the base game another value. A `NumberOf` needs its `holder`."""
    found = _both_numbers(layers, term, holder)
    return found[1].location if found else None


def _both_numbers(layers: Layers, term: Term, holder: Entry | None) -> tuple[Scalar, Scalar] | None:
    symbol = holder.number_symbol(term.name) if holder and isinstance(term, NumberOf) else None
    if isinstance(term, Constant) and term.type in (t.NUMBER, t.TRUTH):
        symbol = term.symbol
    if symbol is None or not isinstance(symbol.holder, tuple):
        return None
    old, new = (root.find((*symbol.holder, symbol.name)) for root in (layers.base, layers.root))
    return (old, new) if isinstance(old, Scalar) and isinstance(new, Scalar) and old.value != new.value else None


@lru_cache(maxsize=2)
def _base_values(base: tuple[SourceFile, ...]) -> dict[str, Routine]:
    try:
        return check_rules(Recipe(base)).values
    except RulesError:
        return {}  # this base game needs its variants


class VariantCauses:
    def __init__(self, context: CompileContext) -> None:
        self._checked, self._components, self._machine = context.checked, context.components, context.machine
        self._hooks, self._secrecy = context.hooks, context.secrecy
        self._causes = cache(self._find_causes)
        self._without = cache(self._lower_without)

    def lost_options(
        self, choice: Choice, offered: Container[Answer], c: Cells, v: Frame
    ) -> Iterator[tuple[Cause, list[Answer]]]:
        """Each line of a variant without which the choice would offer more, with what it has taken away."""
        choose = self._machine.origins.get(self._machine.code[choice.asks])
        if not isinstance(choose, Choose):
            return
        for cause in self._causes(choose):
            cells, frame, options = c[:], v[:], []
            try:
                source, tests = self._without(choose, cause)
                for option in different_options(cells, source(cells, frame)):
                    choice.bind(frame, option)
                    if option not in offered and all(test(cells, frame) for test in tests):
                        options.append(option)
            except (Trouble, KeyError):
                continue  # without that line the rules fail, or name something that the variant has removed
            if options:
                yield cause, options

    def say(self, cause: Cause, options: str, language: str) -> str:
        variant = variant_at(self._checked.layers, cause.location, language)
        words = translate(language, "The variant {variant} rules out {options}", variant=variant, options=options)
        if cause.value is None:
            return f"{words} ({cause.location})."
        value = cause.value.entry.name(language)
        change = translate(language, "it has its own formula for “{value}”", value=value)
        if cause.change:
            change = translate(
                language, "{rule} changes “{value}”", rule=cause.change.entry.name(language), value=value
            )
        return f"{words}: {change} ({cause.location})."

    def _find_causes(self, choose: Choose) -> list[Cause]:
        """The lines of variants that the options rest on. None if naming one could give a secret away."""
        layers = self._checked.layers
        if not layers.later or choose.options is None:
            return []
        waiting = [choose.options, *(condition.test for condition in choose.question.conditions)]
        if any(map(self._secrecy.sources, waiting)):
            return []
        causes, seen = [], set()
        while waiting:
            for term in waiting.pop().walk():
                causes += [Cause(new.location) for _, _, new in self._rewritten(term)]
                if isinstance(term, ValueCall) and term.name not in seen:
                    seen.add(term.name)
                    value = self._checked.values[term.name]
                    changes = value.all_listeners
                    waiting += [each.term for each in (value.formula, *changes) if each and each.term]
                    causes += [Cause(each.location, each, value) for each in changes if layers.layer_of(each.location)]
                    if value.formula and layers.layer_of(value.formula.location) and self._base_value(value):
                        causes.append(Cause(value.formula.location, None, value))
        return list(dict.fromkeys(causes))

    def _base_value(self, value: Routine) -> Routine | None:
        if value.is_implied or not self._checked.layers.base.find(value.entry.path):
            return None
        base = _base_values(self._checked.recipe.base).get(value.entry.id)
        return base if base and base.signature == value.signature else None

    @cached_property
    def _holders(self) -> list[Entry]:
        return [entry for entry in self._checked.entries if entry.numbers]

    def _rewritten(self, term: Term) -> Iterator[tuple[Entry | None, Scalar, Scalar]]:
        holders: list[Entry | None] = [None]
        if isinstance(term, NumberOf):
            holders = [entry for entry in self._holders if entry.type.fits(term.subject.type)]
        for holder in holders:
            if numbers := _both_numbers(self._checked.layers, term, holder):
                yield holder, *numbers

    def _lower_without(self, choose: Choose, cause: Cause) -> tuple[Callable[..., Any], list[Callable[..., Any]]]:
        assert choose.options
        formulas = self._formulas_without(cause)
        tests = [formulas.test(self._restored(each.test, cause)) for each in choose.question.conditions]
        return formulas.lower(self._restored(choose.options, cause)), tests

    def _formulas_without(self, cause: Cause) -> Formulas:
        values = {}
        for name, value in self._checked.values.items():
            kept = [each for each in value.all_listeners if each is not cause.change]
            changes = [replace(each, term=self._restored(each.term, cause)) for each in kept if each.term]
            own = (value is cause.value and not cause.change and self._base_value(value)) or value
            formula = own.formula and replace(own.formula, term=self._restored(own.formula.term, cause))
            listeners = {"change": changes} if changes else {}
            values[name] = replace(value, formula=formula, listeners=listeners, size=max(value.size, own.size))
        return Values(replace(self._checked, values=values), self._components, self._hooks, None).formulas

    def _restored(self, term: Term, cause: Cause) -> Term:
        """The formula with the base game's number in the place of the cause's, and with these rules' own entries."""
        if cause.change:
            return term

        def restored(field: object) -> object:
            if isinstance(field, Entry):
                return self._components.by_key[field.key].entry
            if type(field) is tuple:
                return tuple(map(restored, field))
            return self._restored(field, cause) if isinstance(field, TermNode) else field  # type: ignore[arg-type]

        result = copy(term)
        vars(result).update({name: restored(field) for name, field in vars(term).items()})
        for holder, old, new in self._rewritten(term):
            if new.location == cause.location:
                number = Constant(term.type, old.value)
                if holder and isinstance(term, NumberOf):
                    is_holder = Compare(t.TRUTH, term.subject, "==", Constant(holder.type, holder))
                    result = Either(term.type, is_holder, number, result)
                else:
                    result = number
        return result
