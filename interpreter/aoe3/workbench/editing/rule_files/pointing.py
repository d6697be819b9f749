"""What is pointed at in a rule file: what it means, and where it is defined."""

from collections.abc import Iterator
from contextlib import suppress

from aoe3.common.faults import RulesError
from aoe3.common.source import Location, Snippet, SourceFile
from aoe3.language import syntax as s
from aoe3.language import terms
from aoe3.language.parser import parse
from aoe3.language.signatures import BUILT_INS
from aoe3.language.terms import Span, Symbol, Term
from aoe3.language.tree import TreeNode
from aoe3.ruleset.checked_rules import Routine
from aoe3.ruleset.reading.documents import read_document
from aoe3.workbench.editing.answers import Hover, Pointed, Position, Range, Target, target_of
from aoe3.workbench.editing.descriptions import Describer, Keys, takes
from aoe3.workbench.editing.rule_files.colours import pieces
from aoe3.workbench.editing.rule_files.fields import code_in, names_as_key, names_in
from aoe3.workbench.editing.rule_files.language_help import FUNCTIONS, KEYWORDS, NAMES
from aoe3.workbench.editing.rule_files.names import names_of_sort
from aoe3.workbench.editing.rule_files.outline import Item
from aoe3.workbench.editing.rule_files.rule_file import RuleFile

_MOST_NUMBERS = 6


def pointed_at(file: RuleFile, position: Position) -> Pointed | None:
    item = file.outline.scalar_at(position)
    if item is None:
        return None
    # The rest of a file can be explained while one of its lines is half typed.
    readable = file if read_document(file.source, file.schema).is_readable else file.with_text(file.outline.text)
    pointer = _Pointer(readable, item, position)
    if item.is_key:
        return pointer.key()
    return pointer.code() if code_in(file.place(item.path)) else pointer.value()


def variant_pointed(variant: SourceFile, stretch: Range, language: str) -> Pointed:
    root = read_document(variant, "variant").root
    texts = [root.translations(key) for key in ("name", "description")]
    said = [(each.get(language) or next(iter(each.values()))).text.strip() for each in texts if each]
    return Pointed(Hover(stretch, variant.name, tuple(said)), target_of(Location(variant, width=0)))


class _Pointer:
    def __init__(self, file: RuleFile, item: Item, position: Position) -> None:
        self._file, self._position, self._place = file, position, file.place(item.path)
        self._outline = file.outline
        self._item = self._outline.scalar_at(position) or item

    def key(self) -> Pointed | None:
        item, describer = self._item, self._file.describer
        paragraphs, targets = [self._place.description], []
        if describer and (sorts := names_as_key(self._place)):
            heard = [each for each in describer.checked.all_routines if each.happening and self._listens_to(each)]
            paths = self._named(describer, sorts) or self._referenced(describer)
            paragraphs = [*(takes(each.signature) for each in heard), *self._explained(describer, paths)] or paragraphs
            targets = self._targets(describer, paths)
        elif describer:
            paragraphs = [*describer.paragraphs(item.path), *paragraphs] if self._place.shape[-1] == "*" else paragraphs
        if describer and not targets:
            targets = describer.targets(item.path)
            targets = [each for each in targets if each.path != self._file.source.path] or targets
        hover = Hover(item.range, ".".join(item.path), tuple(filter(None, paragraphs)))
        return Pointed(hover, targets) if hover.paragraphs else None

    def value(self) -> Pointed | None:
        item, sorts = self._item, names_in(self._place)
        if sorts == ("variants",):
            with suppress(RulesError):
                variant = self._file.under.find_variant(item.text, Location(self._file.source))
                return variant_pointed(variant, item.range, self._file.language)
        if sorts and (describer := self._file.describer) and (paths := self._named(describer, sorts)):
            hover = Hover(item.range, item.text, self._explained(describer, paths))
            return Pointed(hover, self._targets(describer, paths))
        description = self._place.description
        return Pointed(Hover(item.range, ".".join(item.path), (description,))) if description else None

    def code(self) -> Pointed | None:
        item = self._item
        found = [
            (self._outline.stretch(item, start, end), start, end, kind)
            for start, end, kind in pieces(item, self._place)
        ]
        touched = [each for each in found if each[0].touches(self._position) and each[3] != "operator"]
        if not touched:
            return None
        stretch, start, end, kind = max(touched, key=lambda each: each[0].start)
        word = " ".join(item.text[start:end].split())
        if kind == "keyword":
            return Pointed(Hover(stretch, word, (KEYWORDS[word],))) if word in KEYWORDS else None
        if kind in ("text", "comment", "slot") or word.isdigit():
            return self.value() if kind == "text" else None
        return self._name(word, stretch, start) if self._file.describer else None

    def _name(self, word: str, stretch: Range, start: int) -> Pointed | None:
        describer = self._file.describer
        assert describer
        meanings = [
            (offsets[0], term) for span, _, term in self._file.analysis[1].found if (offsets := self._offsets(span))
        ]
        term = next((term for at, term in meanings if at == start), None)
        if term is None:  # where a variable is made, it has the type of its next use
            later = (each for at, each in meanings if at > start and self._item.text.startswith(word, at))
            term = next((each for each in later if isinstance(each, terms.Local)), None)
        symbols = [] if isinstance(term, terms.Local) else self._symbols(describer, word, start)
        if not symbols and isinstance(term, terms.Stored):
            symbols = [term.store.symbol]
        paths = [path for symbol in symbols[:1] for path in describer.paths_of(symbol)]
        paragraphs = self._explained(describer, paths)
        if not paths and word in BUILT_INS and self._item.text.startswith("(", start + len(word)):
            paragraphs = FUNCTIONS.get(word, ""), f"Write it as {BUILT_INS[word].usage}."
        elif not paths and word in NAMES and not isinstance(term, terms.FieldOf):
            paragraphs = (NAMES[word],)
        if term is None and not paragraphs:
            return None
        targets = self._targets(describer, paths) or self._made_at(describer, word, start, term)
        return Pointed(Hover(stretch, f"{word}: {term.type}" if term else word, paragraphs), targets)

    def _symbols(self, describer: Describer, word: str, start: int) -> list[Symbol]:
        """The `$` of an amount is indexed with all of the amount."""
        found = []
        for reference in describer.checked.index.references():
            offsets = self._offsets(reference.span)
            if offsets and offsets[0] == start and (word == "$" or offsets[1] == start + len(word)):
                found.append(reference.symbol)
        return sorted(found, key=lambda symbol: symbol.name != word)

    def _made_at(self, describer: Describer, word: str, start: int, term: Term | None) -> list[Target]:
        """A variable is made in this field, or is taken by the rule that the field belongs or listens to."""
        path, code = self._file.source.path, code_in(self._place)
        if not isinstance(term, terms.Local) or path is None:
            return []
        if code == "effect" or code == "formula":
            with suppress(RulesError):
                nodes = parse(Snippet(self._item.text, Location(self._file.source)), code)
                made = [
                    name for node in nodes for name, reach in _bindings(node) if name.text == word and reach <= start
                ]
                if made:
                    name = max(made, key=lambda each: each.start)
                    return [Target(path, self._outline.stretch(self._item, name.start, name.end))]
        for routine in describer.checked.all_routines:
            is_own = routine.entry.path == self._item.path[: len(routine.entry.path)]
            if word in dict(routine.signature.parameters) and (is_own or self._listens_to(routine)):
                return describer.targets((*routine.entry.path, "takes"))[-1:]
        return []

    def _listens_to(self, routine: Routine) -> bool:
        path = self._item.path
        return any(
            path[: len(each.entry.path)] == each.entry.path and each.id in path[len(each.entry.path) :][:2]
            for each in routine.all_listeners
        )

    def _offsets(self, span: Span) -> tuple[int, int] | None:
        """Where a span lies in the text of the scalar that is pointed at, if it does."""
        snippet, shift = span.snippet.within or (span.snippet, 0)
        is_here = self._outline.starting_at(Range.of(snippet.start).start) is self._item
        return (span.start + shift, span.end + shift) if is_here and self._file.is_itself(snippet.start.file) else None

    def _named(self, describer: Describer, sorts: tuple[str, ...]) -> list[Keys]:
        text = " ".join(self._item.text.split())
        named = (each for sort in sorts for each in names_of_sort(sort, describer.checked, text))
        return [each.path for each in named if each.name == text and each.path][:1]

    def _referenced(self, describer: Describer) -> list[Keys]:
        references = (each for each in describer.checked.index.references() if self._offsets(each.span))
        return [path for each in references for path in describer.paths_of(each.symbol)]

    def _explained(self, describer: Describer, paths: list[Keys]) -> tuple[str, ...]:
        paragraphs = [paragraph for path in paths[:_MOST_NUMBERS] for paragraph in describer.paragraphs(path)]
        return (*paragraphs, f"And {len(paths) - _MOST_NUMBERS} more.") if paths[_MOST_NUMBERS:] else tuple(paragraphs)

    def _targets(self, describer: Describer, paths: list[Keys]) -> list[Target]:
        return [target for path in dict.fromkeys(paths) for target in describer.targets(path)]


def _bindings(node: object) -> Iterator[tuple[s.Ident, int]]:
    """Each variable that is made under a node, with the offset from which it can be named."""
    if isinstance(node, s.LetStmt | s.ForStmt | s.ChooseStmt | s.EachExpr):
        yield node.name, node.start
    elif isinstance(node, s.PlaceStmt):
        yield from ((node.figure, node.start), (node.spot, node.start))
    for child in node.children() if isinstance(node, TreeNode) else ():
        yield from _bindings(child)
