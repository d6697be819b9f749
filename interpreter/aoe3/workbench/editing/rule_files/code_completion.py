"""Completes keywords, names and parts inside an effect, a formula or the braces of a text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from aoe3.common.faults import RulesError
from aoe3.language import types as t
from aoe3.language.parser import Start
from aoe3.language.signatures import BUILT_INS
from aoe3.language.terms import Constant, Signature, Store, Stored, Term, ThisCopy
from aoe3.language.types import Type
from aoe3.workbench.editing.answers import Completion, Kind, Position, Range
from aoe3.workbench.editing.descriptions import Describer, said
from aoe3.workbench.editing.rule_files.fields import Code
from aoe3.workbench.editing.rule_files.language_help import FUNCTIONS, KEYWORDS, NAMES
from aoe3.workbench.editing.rule_files.probe import Gap, probe
from aoe3.workbench.editing.rule_files.rule_file import RuleFile
from aoe3.workbench.editing.rule_files.unfinished_code import expected_after, finished, statement_at_end

_LAST_WORDS = [re.compile(rf"\b(?:\w+ ){{{count}}}$") for count in (1, 2)]
_LINE_STARTS = ("", "COLON")
_SUBJECT = re.compile(r"(?<![\w.)])(\w+(?:\.\w+)*)\.$")


class _Name(NamedTuple):
    """`type` is None where it depends on what is in the brackets, and for what gives no result."""

    label: str
    kind: Kind
    type: Type | None
    detail: str
    explanation: str = ""
    template: str = ""


def complete_code(
    file: RuleFile, path: tuple[str, ...], code: Code, before: str, after: str, cursor: Position
) -> list[Completion]:
    """`before` and `after` are the field's text on either side of the cursor."""
    start: Start = "effect" if code == "effect" else "formula"
    if code == "template":
        opened = before.replace("{{", "").rpartition("}")[2]
        if "{" not in opened:
            return []
        start, before, after = "phrase", opened.rpartition("{")[2], after.partition("}")[0]
    typed, rest = re.split(r"\W", before)[-1], re.split(r"\W", after)[0]
    before, after = before.removesuffix(typed), after.removeprefix(rest)
    if "#" in before.rpartition("\n")[2] or typed[:1].isdigit():
        return []
    word = Range(cursor.shifted(-len(typed)), cursor.shifted(len(rest)))
    line = statement_at_end(before) if start == "effect" else statement_at_end(f"({before}")[1:]
    expected = expected_after(line, start)
    found = [_keyword(each, word) for each in expected.keywords if each.startswith(typed)]
    # `may ch` is the start of one keyword.
    for begun in filter(None, (pattern.search(line) for pattern in _LAST_WORDS)):
        longer = Range(word.start.shifted(-len(begun[0])), word.end)
        keywords = expected_after(line[: begun.start()], start).keywords
        found += [_keyword(each, longer) for each in keywords if each.startswith(begun[0] + typed)]
    if start == "effect" and not line and "\n" in before and "else".startswith(typed):
        found.append(_keyword("else", word))
    for whole in finished(before, after, expected.ending, start) if expected.ending is not None else ():
        if probed := probe(file, path, f"{{{whole}}}" if code == "template" else whole):
            names = _Names(probed.gap, Describer(probed.rules, None, file.language), start, expected.after)
            found = names.completions(typed, word, has_brackets=after.startswith("(")) + found
            return found + list(names.counts(before, typed, word))
    return found


def _keyword(keyword: str, word: Range) -> Completion:
    return Completion(keyword, "keyword", word, keyword, explanation=KEYWORDS.get(keyword, ""))


class _Names:
    """Those that the checker would take at the gap, each with its type."""

    def __init__(self, gap: Gap, describer: Describer, start: Start, after: str) -> None:
        self._gap, self._describer, self._glossary = gap, describer, describer.checked.glossary
        self._after, self._is_effect = after, start == "effect"
        self._starts_line = self._is_effect and after in _LINE_STARTS

    def completions(self, typed: str, word: Range, has_brackets: bool) -> list[Completion]:
        found = []
        for name in self._all():
            if typed.casefold() in name.label.casefold():
                text, template = (
                    (f"{name.label}(", name.template) if name.template and not has_brackets else (name.label, "")
                )
                fits = self._fits(name)
                found.append(
                    Completion(name.label, name.kind, word, text, name.detail, name.explanation, template, fits)
                )
        return found

    def counts(self, before: str, typed: str, word: Range) -> Iterator[Completion]:
        """`owner.soldiers` is what people try first. Figures are no part of a player, so this writes their count."""
        player = _SUBJECT.search(before)
        if not (typed and player and self._gap.subject and self._gap.subject.type is t.PLAYER):
            return
        kinds = (each.code_names()[-1] for each in self._describer.checked.sections["figures"])
        for figures in ("figures", *kinds):
            if figures.startswith(typed):
                count = f"count({figures} of {player[1]} in regions)"
                whole = Range(word.start.shifted(-len(player[0])), word.end)
                yield Completion(player[0] + figures, "function", whole, count, str(t.NUMBER), f"Writes `{count}`.")

    def _all(self) -> Iterator[_Name]:
        gap = self._gap
        if gap.subject:
            yield from self._parts(gap.subject)
        elif gap.node:
            yield from self._in_scope()
        else:
            if self._starts_line:
                yield from (each for each in self._in_scope() if each.type and self._leads_to_player(each.type))
            yield from (self._rule_or_unit(label) for label in dict.fromkeys(gap.known) if label.isidentifier())

    def _fits(self, name: _Name) -> bool:
        gap, type_ = self._gap, name.type
        if type_ is None:
            return gap.node is None or not (gap.wanted or gap.function or self._after in ("IN", "FROM"))
        if gap.wanted:
            return type_.fits(gap.wanted)
        if gap.function in BUILT_INS:
            return BUILT_INS[gap.function].typing([Constant(type_, None)]) is not None
        if self._after in ("IN", "FROM"):
            return type_.item is not None or (self._after == "IN" and type_.fits(t.PLACE))
        return not self._starts_line or type_ is t.PLAYER

    def _leads_to_player(self, type_: Type) -> bool:
        return type_ is t.PLAYER or any(each.type is t.PLAYER for each in self._glossary.fields_of(type_).values())

    def _in_scope(self) -> Iterator[_Name]:
        """In the order in which the checker looks a name up, which puts the rule's own first."""
        gap, glossary = self._gap, self._glossary
        for label in dict.fromkeys(gap.known if gap.node else [*gap.variables, *gap.constants, *glossary.names]):
            value = glossary.values.get(label)
            if variable := gap.variables.get(label):
                yield _Name(label, "name", variable.type, str(variable.type or ""), NAMES.get(label, ""))
            elif value and label not in gap.constants and not (value.parameters and label in glossary.names):
                yield from self._value(value)
            elif term := gap.constants.get(label) or glossary.names.get(label):
                yield self._term(label, "name", term)
            else:
                yield _Name(label, "name", t.FIGURES, str(t.FIGURES), NAMES.get(label, ""))
        for label, built_in in BUILT_INS.items():
            if (self._is_effect or not built_in.uses_chance) and label not in glossary.values:
                samples = (
                    [Constant(each, None)] * count
                    for each in (t.NUMBER, t.list_of(t.NUMBER), t.list_of(t.TRUTH))
                    for count in (1, 2)
                )
                results = {built_in.typing(sample) for sample in samples} - {None}
                result = results.pop() if len(results) == 1 else None
                yield _Name(label, "function", result, built_in.usage, FUNCTIONS.get(label, ""), f"{label}(${{1:}})")

    def _value(self, value: Signature) -> Iterator[_Name]:
        try:
            result = self._glossary.result_of(value)
        except RulesError:
            return
        detail = f"{value}: {result}" if value.parameters else str(result)
        kind: Kind = "function" if value.parameters else "name"
        yield _Name(value.id, kind, result, detail, self._describer.gist(value.symbol), _call(value))

    def _term(self, label: str, kind: Kind, term: Term) -> _Name:
        symbol = term.symbol if isinstance(term, Constant) else term.store.symbol if isinstance(term, Stored) else None
        is_number = isinstance(term, Constant) and isinstance(term.value, int)
        detail = f"{term.type}: {said(term.value)}" if is_number and isinstance(term, Constant) else str(term.type)
        return _Name(label, kind, term.type, detail, self._describer.gist(symbol) or NAMES.get(label, ""))

    def _parts(self, subject: Term) -> Iterator[_Name]:
        named = subject.tile if isinstance(subject, ThisCopy) else subject
        members = self._glossary.members.get(named.value, {}) if isinstance(named, Constant) else {}
        fields = self._glossary.fields_of(subject.type)
        for label in dict.fromkeys(self._gap.known):
            if label in members:
                yield self._term(label, "part", members[label])
            elif field := fields.get(label):
                gist = self._describer.gist(field.symbol) if isinstance(field, Store) else ""
                yield _Name(label, "part", field.type, str(field.type), gist)
            else:
                yield _Name(label, "part", subject.type.ranks, str(subject.type.ranks))

    def _rule_or_unit(self, label: str) -> _Name:
        glossary = self._glossary
        is_unit = self._after not in (*_LINE_STARTS, "ANNOUNCE", "RESOLVE", "COMMA")
        if not is_unit and (routine := glossary.routines.get(label)):
            template = _call(routine) if routine.kind != "box" and self._after != "COMMA" else ""
            return _Name(
                label, "event", None, f"{routine.kind} {routine}", self._describer.gist(routine.symbol), template
            )
        if unit := glossary.units.get(label):
            return _Name(label, "name", None, "a resource", self._describer.gist(unit.symbol))
        return _Name(label, "name", None, "a figure" if label in glossary.names else "")


def _call(signature: Signature) -> str:
    blanks = ", ".join(f"${{{number}:{name}}}" for number, (name, _) in enumerate(signature.parameters, 1))
    return f"{signature.id}({blanks})" if blanks else ""
