"""Lists the mutants of rule files, and builds the rules that have one of them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from aoe3.common.source import Location, SourceFile
from aoe3.engine.game import Rules, compile_altered
from aoe3.language import syntax as s
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import in_order
from aoe3.ruleset.reading.documents import Document, read_document
from aoe3.ruleset.reading.nodes import TRUTHS, WHOLE_NUMBER, Mapping, Node, Path, Scalar, Sequence, leaves
from aoe3.ruleset.reading.validation import validate
from aoe3.ruleset.recipe import Recipe
from aoe3.workbench.mutation.code_edits import CodeEdit, effect_edits, formula_edits, neighbours

# Keys under which nothing is played: wording, looks, advice for bots, and what reports and scenarios say.
_NOT_PLAY = {
    *("name", "plural", "also_called", "text", "details", "source", "symbol", "verb", "prompt", "reason", "missing"),
    *("display", "features", "advice", "styles", "metrics", "steps", "log", "article"),
}
# In these sections, `order` says how things are listed for people.
_LISTED_ONLY = {"resources", "figures", "goods"}


@dataclass(frozen=True)
class Mutant:
    """One small change: the field at `path`, which stands at `field`, reads `text`.

    `runs_at` is the line of the statement or formula that must run for it to act. A number outside code has none.
    `harmless` says why it cannot change play, where the rules alone show that.
    """

    path: Path
    field: Location
    text: str
    location: Location
    change: str
    runs_at: int | None = None
    harmless: str = ""

    @property
    def rule(self) -> str:
        return ".".join(self.path)

    def compile(self, recipe: Recipe) -> Rules:
        """The field is changed after its file is read, as reading and validating it anew would take far longer."""

        def read(file: SourceFile, schema: str) -> Document:
            document = read_document(file, schema)
            return replace(document, root=self._in_mapping(document.root)) if file == self.field.file else document

        return compile_altered(recipe, read)

    def _in_mapping(self, node: Mapping) -> Mapping:
        return Mapping(node.location, {key: self._in(value) for key, value in node.values.items()}, node.keys)

    def _in(self, node: Node) -> Node:
        if isinstance(node, Scalar):
            return replace(node, text=self.text) if node.location == self.field else node
        if isinstance(node, Sequence):
            return Sequence(tuple(map(self._in, node.items)), node.location)
        return self._in_mapping(node)


def mutants_of(rules: CheckedRules, files: Collection[SourceFile]) -> list[Mutant]:
    """Those of all that these files say and no later layer replaces, by file and line."""
    found: dict[tuple[Location, str], Mutant] = {}  # a field that aliases repeat is changed once
    for path, field in leaves(rules.layers.root):
        # Keys of the format and ids take turns in a path.
        if field.location.file in files and not _NOT_PLAY.intersection(path[::2]):
            of_field = _of_code if field in rules.index.checked else _of_constant
            for mutant in of_field(rules, path, field):
                found.setdefault((mutant.field, mutant.text), mutant)
    return sorted(found.values(), key=lambda each: (each.location.file.name, each.location.line, each.location.column))


def _of_code(rules: CheckedRules, path: Path, field: Scalar) -> Iterator[Mutant]:
    snippet, key = field.snippet, path[::2][-1]
    is_effect = key in ("resolve", "do", "when")
    edits = effect_edits(snippet) if is_effect else formula_edits(snippet, key in ("require", "conditions", "only_if"))
    for edit in edits:
        line = snippet.locate(edit.statement.start if edit.statement else 0).line
        text = field.text[: edit.start] + edit.new + field.text[edit.end :]
        location = snippet.locate(edit.start, edit.end)
        yield Mutant(path, field.location, text, location, edit.change, line, _unheard(rules, edit))


def _unheard(rules: CheckedRules, edit: CodeEdit) -> str:
    statement = edit.statement
    if not (edit.removes and isinstance(statement, s.CallStmt)) or rules.plugins:
        return ""
    name = statement.call.name if isinstance(statement.call, s.CallExpr) else statement.call
    event = rules.routines.get(name.text) if isinstance(name, s.Ident) else None
    if event and event.signature.kind == "event" and not event.listeners:
        return "no rule listens to this event"
    return ""


def _of_constant(rules: CheckedRules, path: Path, field: Scalar) -> Iterator[Mutant]:
    old, is_order = field.text.strip(), path[::2][-1] == "order"
    if WHOLE_NUMBER.fullmatch(old) and not (is_order and path[0] in _LISTED_ONLY):
        others = list(map(str, neighbours(int(old))))
    elif old.lower() in TRUTHS:
        others = ["no" if field.value else "yes"]
    else:
        return
    for new in others:
        if _is_allowed(path, replace(field, text=new)):
            harmless = "the order stays the same" if is_order and _keeps_order(rules, path, int(new)) else ""
            change = f"`{path[-1]}: {old}` becomes `{path[-1]}: {new}`"
            yield Mutant(path, field.location, new, field.location, change, harmless=harmless)


def _is_allowed(path: Path, field: Scalar) -> bool:
    """Whether the schema lets the field have this value."""
    node: Node = field
    for key in reversed(path):
        node = Mapping(field.location, {key: node}, {key: field.location})
    assert isinstance(node, Mapping)
    return all(at != path for at, _ in validate(node, "rules"))


def _keeps_order(rules: CheckedRules, path: Path, order: int) -> bool:
    section = rules.layers.root.find(path[:-2])
    assert isinstance(section, Mapping)
    entry = section.mapping(path[-2])
    changed = replace(entry, values=entry.values | {"order": Scalar(str(order), entry.location)})
    return in_order(section) == in_order(replace(section, values=section.values | {path[-2]: changed}))
