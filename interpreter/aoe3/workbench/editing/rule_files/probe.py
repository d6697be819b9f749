"""Has the checker read finished code with `CURSOR` in it, and learns from it what could stand there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from aoe3.common.faults import RulesError
from aoe3.common.source import Location, SourceFile
from aoe3.language import syntax as s
from aoe3.language.scope import Scope, Variable
from aoe3.language.terms import Span, Term
from aoe3.language.types import Type
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.reading.documents import Document, read_document
from aoe3.ruleset.reading.nodes import Mapping, Node, Scalar
from aoe3.workbench.editing.rule_files.analysis import analyse
from aoe3.workbench.editing.rule_files.rule_file import RuleFile
from aoe3.workbench.editing.rule_files.schema_paths import place_of
from aoe3.workbench.editing.typed_text import CURSOR


@dataclass
class Gap:
    """What the checker knew at the cursor. `node` is None where no expression is due, but a unit or a rule's name."""

    known: list[str]
    variables: dict[str, Variable]
    constants: dict[str, Term]
    node: s.Expr | None
    wanted: Type | None
    subject: Term | None  # what stands before the dot
    function: str  # the one whose only argument this is


class Probed(NamedTuple):
    gap: Gap
    rules: CheckedRules


class _Probe:
    def __init__(self) -> None:
        self.gap: Gap | None = None
        self._node: s.Expr | None = None
        self._wanted: Type | None = None
        self._around: s.Expr | None = None
        self._last: Term | None = None

    def meets(self, node: s.Expr, wanted: Type | None) -> None:
        if _is_cursor(node):
            self._node, self._wanted = node, wanted
            if isinstance(self._around, s.CompareExpr) and self._around.right is node and self._last:
                self._wanted = wanted or self._last.type
        match node:
            case s.CompareExpr(right=inner) | s.CallExpr(args=(inner,)) if _is_cursor(inner):
                self._around = node

    def finds(self, node: s.Expr, term: Term, span: Span) -> None:
        self._last = term

    def misses(self, word: s.Ident, known: Sequence[str], scope: Scope) -> None:
        if word.text == CURSOR and self.gap is None:
            subject = self._last if isinstance(self._node, s.FieldExpr) else None
            function = self._around.name.text if isinstance(self._around, s.CallExpr) else ""
            names = dict(scope.variables), dict(scope.constants)
            self.gap = Gap(list(known), *names, self._node, self._wanted, subject, function)


def _is_cursor(node: s.Expr) -> bool:
    word = node.name if isinstance(node, s.FieldExpr) else node
    return isinstance(word, s.Ident) and word.text == CURSOR


def probe(file: RuleFile, path: tuple[str, ...], code: str) -> Probed | None:
    """`code` stands in for the field at `path`. None if the checker does not get as far as the cursor."""
    try:
        recipe = file.recipe
    except RulesError:
        return None
    at = Location(file.source)
    fields = {path: code}

    def read(source: SourceFile, schema: str) -> Document:
        document = read_document(source, schema)
        if not file.is_itself(source):
            return document
        root = document.root
        for keys, text in fields.items():
            root = _with(root, keys, Scalar(text, replace(at, file=source)))
        return replace(document, root=root)

    for _ in range(2):
        observer = _Probe()
        rules = analyse(recipe, observer, read, with_audit=False).checked
        if rules is None:
            break
        if observer.gap:
            return Probed(observer.gap, rules)
        # A new entry that still lacks its name or age is left out. Lend it what it lacks, and try once more.
        unfinished = [each for each in rules.layers.left_out if each == path[: len(each)]]
        written = read_document(file.source, file.schema).root
        lacking = [(*each, key) for each in unfinished for key in place_of("complete", each).required]
        if not (lent := {each: "1" for each in lacking if not written.find(each)}):
            break
        fields = lent | fields
    return None


def _with(holder: Mapping, path: tuple[str, ...], leaf: Scalar) -> Mapping:
    key = path[0]
    value: Node = _with(holder.mapping(key), path[1:], leaf) if path[1:] else leaf
    return Mapping(holder.location, holder.values | {key: value}, {key: leaf.location} | holder.keys)
