"""The one door to help while typing. It knows neither HTTP nor the language server protocol, and writes no file."""

from dataclasses import fields, replace
from pathlib import Path

from aoe3.common import limits
from aoe3.common.faults import RulesError, fault
from aoe3.common.files import PathLike, read_source
from aoe3.common.source import Location, SourceFile
from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.reading.nodes import Mapping
from aoe3.ruleset.selection import Selection
from aoe3.workbench.editing import overrides
from aoe3.workbench.editing.answers import Completion, Finding, Hover, Pointed, Position, Rewritten, Target, Token
from aoe3.workbench.editing.feature_files import colours as feature_colours
from aoe3.workbench.editing.feature_files import completion as feature_completion
from aoe3.workbench.editing.feature_files import pointing as feature_pointing
from aoe3.workbench.editing.feature_files.feature_file import FeatureFile
from aoe3.workbench.editing.findings import placed
from aoe3.workbench.editing.overlay import Overlay, is_feature
from aoe3.workbench.editing.rule_files import colours, completion, pointing
from aoe3.workbench.editing.rule_files.rule_file import RuleFile
from aoe3.workbench.editing.typed_text import TypedText


class Assistant:
    """Answers for the rule files and scenarios of a designer's folder, as they are typed. Use it from one thread.

    Every file is checked on top of `selection`, whose plugins are the only ones that run. A path counts from `folder`,
    and is not confined to it. Positions are those of the text as it was given, whatever its line ends. `language` is
    that of the rules' names and texts in a rule file's help. A scenario's help follows the scenario's own.
    """

    def __init__(self, folder: PathLike, selection: Selection | None = None, language: str = "en") -> None:
        self.folder = Path(folder).resolve()
        self.selection = selection or Selection()
        self.language = language
        self._unsaved: dict[Path, TypedText] = {}

    def put(self, path: PathLike, text: str) -> None:
        """Lay a text over a file, which need not exist. All other files see it too."""
        self._unsaved[self._resolved(path)] = TypedText(text)

    def drop(self, path: PathLike) -> None:
        """Go back to what is on the disk."""
        self._unsaved.pop(self._resolved(path), None)

    def faults(self, path: PathLike) -> list[Finding]:
        """All that `aoe3 check` or `aoe3 test` can find without playing."""
        try:
            typed, file = self._open(path)
        except RulesError as error:
            return placed(list(error.faults), _source(self._resolved(path), ""))
        findings = placed(file.faults(), file.source)
        return [replace(each, range=typed.to_typed(each.range)) for each in findings]

    # For a file that cannot be read, each of the following raises `RulesError`.

    def tokens(self, path: PathLike) -> list[Token]:
        """In the order of the text. None overlaps another."""
        typed, file = self._open(path)
        found = (
            feature_colours.colours(file)
            if isinstance(file, FeatureFile)
            else colours.colours(file.outline, file.schema)
        )
        tokens: list[Token] = []
        for token in found:
            stretch = typed.to_typed(token.range)
            if stretch.start < stretch.end and (not tokens or tokens[-1].range.end <= stretch.start):
                tokens.append(Token(stretch, token.kind))
        return tokens

    def complete(self, path: PathLike, position: Position) -> list[Completion]:
        """What matches the word at the cursor, the likeliest first."""
        typed, file, cursor = self._open_at(path, position)
        found = (
            feature_completion.complete(file, cursor)
            if isinstance(file, FeatureFile)
            else completion.complete(file, cursor)
        )
        line = file.source.line(cursor.line + 1).casefold()

        def rank(each: Completion) -> tuple[bool, bool]:
            is_begun = each.label.casefold().startswith(line[each.range.start.column : cursor.column])
            return not is_begun, not each.fits

        return [replace(each, range=typed.to_typed(each.range)) for each in sorted(dict.fromkeys(found), key=rank)]

    def hover(self, path: PathLike, position: Position) -> Hover | None:
        typed, pointed = self._pointed(path, position)
        return replace(pointed.hover, range=typed.to_typed(pointed.hover.range)) if pointed else None

    def definitions(self, path: PathLike, position: Position) -> list[Target]:
        """Where a thing is first written, then where it is changed. That may be in the shipped rules."""
        pointed = self._pointed(path, position)[1]
        targets = pointed.targets if pointed else []
        return [
            replace(each, range=self._unsaved[each.path].to_typed(each.range)) if each.path in self._unsaved else each
            for each in targets
        ]

    def change_this(self, path: PathLike, rule: str) -> Rewritten:
        """A variant's text with the smallest override of `rule`, such as `buildings.navy` or `buildings.navy.age`.

        If there is no such file, the text starts one. Nothing is kept: `put` the text to go on with it.
        """
        typed, file = self._variant(path)
        return overrides.change_this(file, typed.text, tuple(rule.split(".")))

    def set_number(self, path: PathLike, rule: str, number: int | bool) -> Rewritten:
        """As `change_this`, with a new value for one number, such as `buildings.navy.numbers.per_ship`."""
        typed, file = self._variant(path)
        return overrides.set_number(file, typed.text, tuple(rule.split(".")), number)

    def rules(self, path: PathLike) -> Rules | None:
        """Those that a rule file gives. None while they have a fault."""
        return self._variant(path)[1].analysis[0].rules

    def tiles(self, path: PathLike) -> list[tuple[Entry, int]]:
        """Those that a rule file adds or changes, each with its line there. None are known while it has a fault."""
        file = self._variant(path)[1]
        rules, root = file.analysis[0].rules, read_document(file.source, file.schema).root
        holders = ((each, root.find(each.path[:-1])) for each in (inspect(rules).source.entries if rules else ()))
        found = [
            (entry, holder.keys[entry.id].line - 1)
            for entry, holder in holders
            if entry.is_tile and isinstance(holder, Mapping) and entry.id in holder
        ]
        return sorted(found, key=lambda each: each[1])

    def base_game_of(self, path: PathLike) -> tuple[Path | None, bool]:
        """The folder of a rule file's base game, unless that is shipped, and whether the file is part of that game."""
        file = self._variant(path)[1]
        return file.under.folder and file.under.folder.resolve(), file.is_base

    def _resolved(self, path: PathLike) -> Path:
        return (self.folder / path).resolve()

    def _overlay(self) -> Overlay:
        unsaved = tuple(_source(path, typed.tidy) for path, typed in self._unsaved.items())
        return Overlay(
            **{field.name: getattr(self.selection, field.name) for field in fields(Selection)}, unsaved=unsaved
        )

    def _open(self, path: PathLike, may_be_new: bool = False) -> tuple[TypedText, RuleFile | FeatureFile]:
        path = self._resolved(path)
        typed = self._unsaved.get(path) or TypedText("" if may_be_new and not path.exists() else read_source(path).text)
        source = _source(path, typed.tidy)
        if len(source.text) > limits.FILE_BYTES:
            raise fault(Location(source), f"this text is larger than {limits.FILE_BYTES // 1_000_000} MB", "Split it.")
        under = self._overlay()
        return typed, FeatureFile(source, under) if is_feature(source) else RuleFile.open(source, under, self.language)

    def _open_at(self, path: PathLike, position: Position) -> tuple[TypedText, RuleFile | FeatureFile, Position]:
        typed, file = self._open(path)
        cursor = typed.to_tidy(position)
        house_rules = file.house_rules_at(cursor.line) if isinstance(file, FeatureFile) else None
        return typed, house_rules or file, cursor

    def _pointed(self, path: PathLike, position: Position) -> tuple[TypedText, Pointed | None]:
        typed, file, cursor = self._open_at(path, position)
        if isinstance(file, FeatureFile):
            return typed, feature_pointing.pointed_at(file, cursor)
        return typed, pointing.pointed_at(file, cursor)

    def _variant(self, path: PathLike) -> tuple[TypedText, RuleFile]:
        typed, file = self._open(path, may_be_new=True)
        if isinstance(file, FeatureFile):
            raise fault(None, f"{file.source.name} is a scenario, and no variant", "Name a .yaml file.")
        return typed, file


def _source(path: Path, text: str) -> SourceFile:
    return SourceFile(str(path), text, path=path)
