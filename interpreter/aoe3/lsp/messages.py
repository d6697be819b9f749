"""The assistant's answers in the protocol's types, and positions in the units that the editor counts in."""

from bisect import bisect_left
from collections.abc import Iterable

from lsprotocol import types
from pygls.workspace import PositionCodec

from aoe3.workbench.editing.answers import Completion, Finding, Hover, Kind, Position, Range, Token
from aoe3.workbench.editing.typed_text import TypedText

_T, _C, _S = types.SemanticTokenTypes, types.CompletionItemKind, types.DiagnosticSeverity
# Only the protocol's own types are used, as every colour theme knows those.
_KINDS: dict[Kind, tuple[types.SemanticTokenTypes, types.CompletionItemKind]] = {
    "key": (_T.Property, _C.Property),
    "id": (_T.Class, _C.Class),
    "event": (_T.Event, _C.Event),
    "keyword": (_T.Keyword, _C.Keyword),
    "name": (_T.Variable, _C.Variable),
    "part": (_T.Property, _C.Field),
    "function": (_T.Function, _C.Function),
    "number": (_T.Number, _C.Value),
    "operator": (_T.Operator, _C.Operator),
    "text": (_T.String, _C.Text),
    "comment": (_T.Comment, _C.Text),
    "slot": (_T.EnumMember, _C.EnumMember),
    "tag": (_T.Decorator, _C.Text),
    "step": (_T.String, _C.Snippet),
}
_SEVERITIES = {"fault": _S.Error, "warning": _S.Warning, "note": _S.Information}

TOKEN_TYPES = list(dict.fromkeys(token_type.value for token_type, _ in _KINDS.values()))


class Units:
    """For one text. pygls would also end a line at a form feed and the like, which no editor does."""

    def __init__(self, text: str, codec: PositionCodec) -> None:
        self._lines, self._codec = TypedText(text).lines, codec

    def position(self, at: types.Position) -> Position:
        line = self._line(at.line)
        columns = range(len(line) + 1)
        return Position(at.line, bisect_left(columns, at.character, key=lambda each: self._width(line[:each])))

    def range(self, stretch: Range) -> types.Range:
        return types.Range(*(types.Position(line, self._width(self._line(line)[:column])) for line, column in stretch))

    def _line(self, number: int) -> str:
        return self._lines[number] if number < len(self._lines) else ""

    def _width(self, text: str) -> int:
        return int(self._codec.client_num_units(text))


def diagnostic(finding: Finding, units: Units, cause: types.Location | None) -> types.Diagnostic:
    return types.Diagnostic(
        units.range(finding.range),
        f"{finding.message}\n{finding.hint}".rstrip(),
        _SEVERITIES[finding.severity],
        source="aoe3",
        related_information=[types.DiagnosticRelatedInformation(cause, "The fault is here.")] if cause else None,
    )


def completion_item(completion: Completion, rank: int, units: Units, with_blanks: bool) -> types.CompletionItem:
    template = completion.template if with_blanks else ""
    return types.CompletionItem(
        completion.label,
        kind=_KINDS[completion.kind][1],
        detail=completion.detail or None,
        documentation=completion.explanation or None,
        sort_text=f"{rank:05}",
        insert_text_format=types.InsertTextFormat.Snippet if template else None,
        text_edit=types.TextEdit(units.range(completion.range), template or completion.text),
    )


def hover(found: Hover, units: Units) -> types.Hover:
    """As plain text, so that a rule's `*` or link stays what it is."""
    text = "\n\n".join([found.title, *found.paragraphs])
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), units.range(found.range))


def semantic_tokens(tokens: Iterable[Token], units: Units) -> types.SemanticTokens:
    """Five numbers for each token, which count from the token before it."""
    data, last = [], types.Position(0, 0)
    for token in tokens:
        stretch = units.range(token.range)
        start, lines = stretch.start, stretch.start.line - last.line
        width, kind = stretch.end.character - start.character, TOKEN_TYPES.index(_KINDS[token.kind][0].value)
        data += [lines, start.character - (0 if lines else last.character), width, kind, 0]
        last = start
    return types.SemanticTokens(data)
