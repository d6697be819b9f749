"""The small changes that one formula or effect allows: to its numbers, comparisons and statements."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from aoe3.common.source import Snippet
from aoe3.language import syntax as s
from aoe3.language.parser import parse_effect, parse_formula
from aoe3.language.tree import TreeNode
from aoe3.language.written_names import names_in_code

# Each comparison moves its boundary, if it has one, and turns into its opposite.
_OTHER_SIGNS = {"<": ("<=", ">="), "<=": ("<", ">"), ">": (">=", "<="), ">=": (">", "<"), "==": ("!=",), "!=": ("==",)}
_COMMENT = re.compile(r"#.*")


class CodeEdit(NamedTuple):
    """Puts `new` in place of the text from `start` to `end`. `statement` is the innermost one that it touches."""

    start: int
    end: int
    new: str
    change: str
    statement: s.Syntax | None = None
    removes: bool = False


def neighbours(number: int) -> list[int]:
    """One more and one less, as a limit can be wrong either way. Nothing is made negative."""
    return [number + 1, number - 1] if number else [1]


def formula_edits(snippet: Snippet, is_test: bool) -> Iterator[CodeEdit]:
    editor, tree = _Editor(snippet.text), parse_formula(snippet)
    if is_test:
        yield from editor.decided(tree, None, "yes")
    yield from editor.within(tree, None)


def effect_edits(snippet: Snippet) -> Iterator[CodeEdit]:
    editor = _Editor(snippet.text)
    for statement in parse_effect(snippet):
        yield from editor.within(statement, None)


class _Editor:
    def __init__(self, text: str) -> None:
        self._text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)

    def within(self, node: TreeNode, statement: s.Syntax | None, around: s.Syntax | None = None) -> Iterator[CodeEdit]:
        """The edits to a node and all under it. `around` is the part that is quoted to show where a number stands."""
        assert isinstance(node, s.Syntax)
        if isinstance(node, s.PlainStmt | s.ChooseStmt | s.PlaceStmt):
            outer, statement, around = statement, node, node
            if not isinstance(outer, s.ChoiceBlockStmt) or node is not outer.choice:
                yield from self._of_statement(node)
        elif around is None or isinstance(node, s.CompareExpr):
            around = node
        for start, end, new in self._replacements(node):
            before, after = self._text[around.start : start], self._text[end : self._end_of_head(around)]
            change = f"{_quoted(before + self._text[start:end] + after)} becomes {_quoted(before + new + after)}"
            yield CodeEdit(start, end, new, change, statement)
        for child in node.children():
            yield from self.within(child, statement, around)

    def decided(self, test: s.Expr, statement: s.Syntax | None, *truths: str) -> Iterator[CodeEdit]:
        if not isinstance(test, s.TruthExpr):
            for truth in truths:
                change = f"{self._quote(test)} {'always' if truth == 'yes' else 'never'} holds"
                yield CodeEdit(test.start, test.end, truth, change, statement)

    def _replacements(self, node: s.Syntax) -> list[tuple[int, int, str]]:
        match node:
            case s.NumberExpr():
                number = int(node.text) if node.text.isdigit() else 1
                return [(node.start, node.end, str(other)) for other in neighbours(number)]
            case s.TruthExpr():
                return [(node.start, node.end, "no" if node.text.lower() in ("yes", "true") else "yes")]
            case s.CompareExpr():
                at = self._text.index(node.sign, node.left.end)
                return [(at, at + len(node.sign), sign) for sign in _OTHER_SIGNS[node.sign]]
            case s.ChooseStmt() | s.PlaceStmt():
                at = self._text.index(node.verb, node.player.end)
                return [(at, at + len(node.verb), _other_verb(node.verb))]
        return []

    def _of_statement(self, node: s.Syntax) -> Iterator[CodeEdit]:
        if isinstance(node, s.IfStmt):
            yield from self.decided(node.test, node, "yes", "no")
        elif self._can_go(node):
            change = f"{self._quote(node)} is left out"
            yield CodeEdit(node.start, _end_of(node), "do nothing", change, node, removes=True)

    def _can_go(self, node: s.Syntax) -> bool:
        match node:
            case s.KeywordStmt():
                return node.word != "nothing"
            case s.ForStmt() | s.WhileStmt():
                return len(node.body) > 1  # or else it is the same as leaving out its one statement
            case s.LetStmt() | s.ChooseStmt():
                return not self._is_used_after(node, node.name)
            case s.PlaceStmt():
                return not self._is_used_after(node, node.figure, node.spot)
        return not isinstance(node, s.ChoiceBlockStmt)

    def _is_used_after(self, node: s.Syntax, *names: s.Ident) -> bool:
        later = {name.text for name in names_in_code(self._text[node.end :])}
        return any(name.text in later for name in names)

    def _end_of_head(self, node: s.Syntax) -> int:
        """A statement with a block is quoted without it."""
        if isinstance(node, s.IfStmt | s.WhileStmt):
            return node.test.end
        return node.source.end if isinstance(node, s.ForStmt) else node.end

    def _quote(self, node: s.Syntax) -> str:
        return _quoted(self._text[node.start : self._end_of_head(node)])


def _other_verb(verb: str) -> str:
    """A choice that can be declined becomes one that cannot, and the other way round."""
    if verb.startswith("may"):
        return verb.replace("may", "must")
    if "place" in verb:
        return "may place"
    return " " * verb.startswith(" ") + ("may secretly choose" if "secretly" in verb else "may choose")


def _end_of(node: TreeNode) -> int:
    """A block's own `end` takes in the indent of the next line."""
    if isinstance(node, s.IfStmt | s.WhileStmt | s.ForStmt | s.ChoiceBlockStmt):
        return _end_of(node.children()[-1])
    assert isinstance(node, s.Syntax)
    return node.end


def _quoted(code: str) -> str:
    return f"`{' '.join(code.split())}`"
