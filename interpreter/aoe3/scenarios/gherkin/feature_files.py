"""Reads a feature file into scenarios, and refuses whatever Gherkin would pass over in silence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from gherkin import Parser
from gherkin import parser_types as ast
from gherkin.errors import CompositeParserException, ParserException

from aoe3.common.faults import Fault, RulesError, fault, suggest
from aoe3.common.source import Location, SourceFile
from aoe3.scenarios.gherkin.misread_lines import LANGUAGE_HINT, is_german, misread_descriptions, unexpected_line

LONGEST_STEP = 5_000
MOST_STEPS = 100_000

_Section = ast.Feature | ast.Rule | ast.Background | ast.Scenario | ast.Examples

_KEYWORDS = {"Context": "given", "Action": "when", "Outcome": "then"}
_OUTLINES = ("Scenario Outline", "Scenario Template", "Szenariogrundriss", "Szenarien")
PLACEHOLDER = re.compile(r"<([^\s<>=](?:[^<>\n]*[^\s<>])?)>")
# A soft hyphen before a number stays, as some editors show it like a minus.
_INVISIBLE = re.compile(r"[\u200b-\u200d\u2060\ufeff]|\u00ad(?![\d$])")
_CLOSED_ROW = re.compile(r"\|(?:\\.|[^\\])*\|")
# A column of one of these names is hardly meant as a check.
_REMARK = re.compile(
    r"(?i)(note|comment|remark|description|case)s?|why|(be|an)merkung|beschreibung|kommentar|notiz|fall"
)


@dataclass(frozen=True)
class ScenarioStep:
    """`keyword` is given, when or then, and `written` the word in the file. A doc string keeps its line numbers."""

    keyword: str
    written: str
    text: str
    location: Location
    doc_string: SourceFile | None = None
    in_background: bool = False

    def __str__(self) -> str:
        return f"{self.written} {self.text}"


@dataclass(frozen=True)
class Scenario:
    """A scenario, or one row of an outline, with the steps of its backgrounds first.

    `prose` holds the lines of its descriptions, which only the rules can tell from misspelt steps.
    """

    name: str
    location: Location
    language: str
    tags: frozenset[str]
    steps: tuple[ScenarioStep, ...]
    prose: tuple[Location, ...]
    warnings: tuple[Fault, ...] = ()


def feature_files(folder: Path) -> list[Path]:
    """All under a folder, except hidden ones: those are editors' backups or lie in virtual environments."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() == ".feature" and path.is_file())
    return sorted(path for path in found if not any(part[0] == "." for part in path.relative_to(folder).parts))


def read_scenarios(file: SourceFile, need_then: bool = True) -> list[Scenario]:
    """Raises `RulesError` with all the file's faults."""
    reader = _FeatureParser(file, need_then)
    scenarios = list(reader.scenarios())
    if not scenarios and not reader.faults:
        hint = "Write `Feature:`, then `Scenario:` and its steps. `aoe3 new scenario NAME` writes an example."
        reader.faults.append(Fault(Location(file), "this file holds no scenario", hint))
    if reader.faults:
        raise RulesError(*sorted(dict.fromkeys(reader.faults), key=lambda f: f.location.line if f.location else 0))
    return scenarios


class _FeatureParser:
    def __init__(self, file: SourceFile, need_then: bool) -> None:
        self.file, self.need_then = file, need_then
        self.faults: list[Fault] = []
        self.lines = list(self._tidy_lines())
        self._names: dict[str, Location] = {}
        self._steps_read = 0

    def scenarios(self) -> Iterator[Scenario]:
        if not self.faults and (feature := self._parse()):
            language = "de" if feature["language"] == "de" else "en"
            yield from self._group(feature, Scenario("", self._at(feature), language, frozenset(), (), ()))

    def _tidy_lines(self) -> Iterator[str]:
        """Outside doc strings, drop invisible characters and make each run of blanks one space."""
        fence = ""
        for number, line in enumerate(self.file.lines, 1):
            text = " ".join(_INVISIBLE.sub("", line).split())
            if fence:
                if text.startswith(fence):
                    self._check_fence(number, text.lstrip(fence[0]))
                    fence = ""
                yield line
                continue
            fence = text[:3] if text.startswith(('"""', "```")) else ""
            if text.startswith("|") and not _CLOSED_ROW.fullmatch(text):
                self._fault(number, "this row has no closing `|`, so its last cell would be lost", "End it with `|`.")
            if re.fullmatch(r"(?i)# ?language ?: ?\w+", text):
                text = text.lower()
            yield " " * (len(line) - len(line.lstrip())) + re.sub("^Angenommen,", "Angenommen", text)

    def _check_fence(self, line: int, rest: str) -> None:
        """`rest` is what stands behind the quotes that open or close a doc string."""
        if rest:
            self._fault(line, f"`{rest.strip()}` would be lost here", "Give the quotes a line of their own.")

    def _parse(self) -> ast.Feature | None:
        try:
            return Parser().parse("\n".join(self.lines)).get("feature")
        except CompositeParserException as error:
            first = error.errors[0]
        except ParserException as error:
            first = error
        if is_german(self.lines):
            raise fault(self.file.whole_line(1), "this file is German, but does not say so", LANGUAGE_HINT)
        number = min(first.location["line"], len("\n".join(self.lines).rstrip().split("\n")))
        raise fault(self.file.whole_line(number), *unexpected_line(self.lines[:number], first))

    def _group(self, group: ast.Feature | ast.Rule, shared: Scenario) -> Iterator[Scenario]:
        """A feature or a `Rule:`. `shared` holds what its scenarios inherit."""
        shared = self._within(group, shared)
        for child in group["children"]:
            if "background" in child:
                shared = self._within(cast(ast.BackgroundEnvelope, child)["background"], shared)
                shared = replace(shared, steps=tuple(replace(step, in_background=True) for step in shared.steps))
            elif "rule" in child:
                yield from self._group(cast(ast.RuleEnvelope, child)["rule"], shared)
            else:
                yield from self._scenario(cast(ast.ScenarioEnvelope, child)["scenario"], shared)

    def _within(self, part: _Section, outer: Scenario) -> Scenario:
        """`outer` with this section's own tags, description and steps added."""
        prose = []
        number = part["location"]["line"]
        for text in filter(None, map(str.strip, part["description"].split("\n"))):
            number = next((n for n in range(number + 1, len(self.lines) + 1) if self.lines[n - 1].strip() == text), 1)
            prose.append(self.file.whole_line(number))
        self.faults += misread_descriptions(prose, "children" not in part, outer.language)
        steps = list(outer.steps)
        for step in cast(list[ast.Step], part.get("steps", [])):
            steps.append(self._step(step, steps[-1].keyword if steps else None))
        tags = outer.tags | {tag["name"][1:] for tag in cast(list[ast.Tag], part.get("tags", []))}
        return replace(outer, tags=tags, steps=tuple(steps), prose=(*outer.prose, *prose))

    def _step(self, step: ast.Step, before: str | None) -> ScenarioStep:
        written, line = step["keyword"].strip(), step["location"]["line"]
        keyword = _KEYWORDS.get(step.get("keywordType", ""), before)
        if keyword is None:
            self._fault(line, f"a scenario cannot start with `{written}`", "Start its first step with `Given`.")
        if "dataTable" in step:
            hint = "No step takes a table. For several cases, put `Examples:` above it."
            self._fault(step["dataTable"]["location"]["line"], "this table belongs to nothing", hint)
        doc_string = None
        if block := step.get("docString"):
            # One word there names the doc string's format, as in Markdown.
            if not re.fullmatch(r"[\w/+.-]*", media_type := block.get("mediaType", "")):
                self._check_fence(block["location"]["line"], media_type)
            doc_string = replace(self.file, text="\n" * block["location"]["line"] + block["content"] + "\n")
        return ScenarioStep(keyword or "given", written, step["text"], self.file.whole_line(line), doc_string)

    def _scenario(self, part: ast.Scenario, shared: Scenario) -> Iterator[Scenario]:
        name, at = part["name"], self._at(part)
        faults_before = len(self.faults)
        scenario = replace(self._within(part, shared), name=name, location=at)
        if (first := self._names.setdefault(name, at)) is not at:
            self._fault(at.line, f"the scenario on line {first.line} has this name too", "Give each its own name.")
        own = [step.keyword for step in scenario.steps[len(shared.steps) :]]
        if len(self.faults) > faults_before:
            return
        if not own:
            self._fault(at.line, "this scenario has no steps", "Add Given, When and Then lines, or delete it.")
        elif "then" not in own and self.need_then:
            self._fault(at.line, "this scenario has no `Then`, so it checks nothing", "Say what must be so at its end.")
        elif own[-1] == "given" and self.need_then:
            hint = "If it is meant as a check, start it with `Then`."
            unchecked = Fault(scenario.steps[-1].location, "nothing checks what this step sets", hint, "warning")
            scenario = replace(scenario, warnings=(unchecked,))
        if not part["examples"] and part["keyword"] in _OUTLINES:
            self._fault(at.line, "this outline has no `Examples:`", "Add them, or make it a plain scenario.")
        elif not part["examples"]:
            yield self._filled(scenario, {})
        for examples in part["examples"]:
            yield from self._rows(examples, self._within(examples, scenario))

    def _rows(self, examples: ast.Examples, outline: Scenario) -> Iterator[Scenario]:
        if not examples["tableBody"]:
            hint = "Write a row of column names, and below it a row for each case."
            self._fault(self._at(examples).line, "these examples have no rows, so nothing would run", hint)
            return
        columns = [cell["value"] for cell in examples["tableHeader"]["cells"]]
        if len(set(columns)) < len(columns):
            self._fault(self._at(examples["tableHeader"]).line, "two columns have one name", "Rename one of them.")
        unread = list(_unread_columns(columns, self._at(examples["tableHeader"]), outline))
        # A misspelt placeholder leaves its column unread too, and one fault is enough for that.
        if _placeholders(outline) <= set(columns):
            self.faults += [each for each in unread if each.severity == "fault"]
        outline = replace(outline, warnings=(*outline.warnings, *(each for each in unread if each.severity != "fault")))
        for row in examples["tableBody"]:
            cells = [cell["value"] for cell in row["cells"]]
            filled = self._filled(outline, dict(zip(columns, cells, strict=True)))
            yield replace(filled, name=f"{filled.name} [{' | '.join(cells)}]", location=self._at(row))

    def _filled(self, scenario: Scenario, row: dict[str, str]) -> Scenario:
        """The scenario with a row of examples put into its `<placeholders>`."""

        def fill(text: str, at: Location | None) -> str:
            for name in PLACEHOLDER.findall(text):
                if at and name not in row:
                    hint = suggest(name, row) or "Put `Examples:` and a table with this column below the steps."
                    self.faults.append(Fault(at, f"there is no column for `<{name}>`", hint))
            return PLACEHOLDER.sub(lambda found: row.get(found[1], found[0]), text)

        steps = []
        for step in scenario.steps:
            block = step.doc_string
            block = replace(block, text=fill(block.text, step.location)) if block and row else block
            steps.append(replace(step, text=fill(step.text, step.location), doc_string=block))
            if len(steps[-1].text) > LONGEST_STEP:
                self._fault(step.location.line, f"this step has more than {LONGEST_STEP:,} characters", "Split it.")
        self._steps_read += len(steps)
        if self._steps_read > MOST_STEPS:
            raise fault(scenario.location, f"this file comes to more than {MOST_STEPS:,} steps", "Split it.")
        return replace(scenario, name=fill(scenario.name, None), steps=tuple(steps))

    def _at(self, part: _Section | ast.TableRow) -> Location:
        return self.file.whole_line(part["location"]["line"])

    def _fault(self, line: int, message: str, hint: str) -> None:
        self.faults.append(Fault(self.file.whole_line(line), message, hint))


def _placeholders(outline: Scenario) -> set[str]:
    """Those in the steps and their doc strings."""
    texts = [step.text for step in outline.steps] + [step.doc_string.text for step in outline.steps if step.doc_string]
    return {name for text in texts for name in PLACEHOLDER.findall(text)}


def _unread_columns(columns: list[str], header: Location, outline: Scenario) -> Iterator[Fault]:
    read = _placeholders(outline) | set(PLACEHOLDER.findall(outline.name))
    for name in (name for name in columns if name not in read):
        message = f"no step reads the column `{name}`" if name else "a column has no name, so no step reads it"
        hint = f"Write `<{name or 'its name'}>` in a step. If the column holds remarks, write that in the title."
        yield Fault(header, message, hint, "warning" if _REMARK.fullmatch(name) else "fault")
