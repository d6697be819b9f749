"""Reads a feature file into scenarios, and refuses whatever Gherkin would pass over in silence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gherkin.errors import CompositeParserException, ParserException
from gherkin.parser import Parser

from aoe3.language.faults import Fault, RulesError, fault, suggest
from aoe3.language.source import Location, SourceFile
from aoe3.scenarios.misreadings import LANGUAGE_HINT, is_german, misread_descriptions, unexpected_line

LONGEST_STEP = 5_000
MOST_STEPS = 100_000

Json = Any

_KEYWORDS = {"Context": "given", "Action": "when", "Outcome": "then"}
_OUTLINES = ("Scenario Outline", "Scenario Template", "Szenariogrundriss", "Szenarien")
_PLACEHOLDER = re.compile(r"<([^\s<>=](?:[^<>\n]*[^\s<>])?)>")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d\u2060\ufeff]")


@dataclass(frozen=True)
class Step:
    """`keyword` is given, when or then, and `written` the word in the file. A doc string keeps its line numbers."""

    keyword: str
    written: str
    text: str
    location: Location
    doc_string: SourceFile | None = None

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
    steps: tuple[Step, ...]
    prose: tuple[Location, ...]


def feature_files(folder: Path) -> list[Path]:
    """All under a folder. Hidden files and folders are editors' backups and virtual environments."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() == ".feature" and path.is_file())
    return sorted(path for path in found if not any(part[0] == "." for part in path.relative_to(folder).parts))


def read_scenarios(file: SourceFile, need_then: bool = True) -> list[Scenario]:
    """Raises `RulesError` with all the file's faults."""
    reader = _Reader(file, need_then)
    scenarios = list(reader.scenarios())
    if not scenarios and not reader.faults:
        hint = "Write `Feature:`, then `Scenario:` and its steps. `aoe3 new scenario NAME` writes an example."
        reader.faults.append(Fault(Location(file), "this file holds no scenario", hint))
    if reader.faults:
        raise RulesError(*sorted(dict.fromkeys(reader.faults), key=lambda f: f.location.line if f.location else 0))
    return scenarios


class _Reader:
    def __init__(self, file: SourceFile, need_then: bool) -> None:
        self.file, self.need_then = file, need_then
        self.faults: list[Fault] = []
        self.lines = list(self._tidy_lines())
        self.language = "en"
        self._names: dict[str, Location] = {}
        self._steps_read = 0

    def scenarios(self) -> Iterator[Scenario]:
        feature = None if self.faults else self._parse()
        if feature:
            self.language = "de" if feature["language"] == "de" else "en"
            yield from self._group(feature, Scenario("", self._at(feature), self.language, frozenset(), (), ()))

    def _tidy_lines(self) -> Iterator[str]:
        """Outside doc strings, any run of blanks is one space."""
        fence = ""
        for number, line in enumerate(self.file.lines, 1):
            text = " ".join(_INVISIBLE.sub("", line).split())
            if fence:
                fence = "" if text.startswith(fence) else fence
                yield line
                continue
            fence = text[:3] if text.startswith(('"""', "```")) else ""
            if text.startswith("|") and not re.search(r"(?<!\\)\|$", text[1:]):
                self._fault(number, "this row has no closing `|`, so its last cell would be lost", "End it with `|`.")
            if re.fullmatch(r"(?i)# ?language ?: ?\w+", text):
                text = text.lower()
            yield " " * (len(line) - len(line.lstrip())) + re.sub("^Angenommen,", "Angenommen", text)

    def _parse(self) -> Json:
        try:
            return Parser().parse("\n".join(self.lines)).get("feature")
        except CompositeParserException as error:
            first = error.errors[0]
        except ParserException as error:
            first = error
        if is_german(self.lines):
            raise fault(self._line(1), "this file is German, but does not say so", LANGUAGE_HINT)
        number = min(first.location["line"], len(self.lines))
        raise fault(self._line(number), *unexpected_line(self.lines[number - 1].strip(), str(first)))

    def _group(self, group: Json, shared: Scenario) -> Iterator[Scenario]:
        """A feature or a `Rule:`. `shared` holds what its scenarios inherit."""
        shared = self._within(group, shared)
        for child in group["children"]:
            if "background" in child:
                shared = self._within(child["background"], shared)
            elif "rule" in child:
                yield from self._group(child["rule"], shared)
            else:
                yield from self._scenario(child["scenario"], shared)

    def _within(self, part: Json, outer: Scenario) -> Scenario:
        """What holds outside a part, with the part's own tags, description and steps added."""
        prose, number = [], part["location"]["line"]
        for text in filter(None, map(str.strip, part["description"].split("\n"))):
            number = next((n for n in range(number + 1, len(self.lines) + 1) if self.lines[n - 1].strip() == text), 1)
            prose.append(self._line(number))
        self.faults += misread_descriptions(prose, "children" not in part, self.language)
        steps = list(outer.steps)
        for step in part.get("steps", ()):
            steps.append(self._step(step, steps[-1].keyword if steps else None))
        tags = outer.tags | {tag["name"][1:] for tag in part.get("tags", ())}
        return replace(outer, tags=tags, steps=tuple(steps), prose=(*outer.prose, *prose))

    def _step(self, step: Json, before: str | None) -> Step:
        written, line = step["keyword"].strip(), step["location"]["line"]
        keyword = _KEYWORDS.get(step.get("keywordType", ""), before)
        if keyword is None:
            self._fault(line, f"a scenario cannot start with `{written}`", "Start its first step with `Given`.")
        if "dataTable" in step:
            hint = "No step takes a table. For several cases, put `Examples:` above it."
            self._fault(step["dataTable"]["location"]["line"], "this table belongs to nothing", hint)
        doc_string = None
        if block := step.get("docString"):
            doc_string = replace(self.file, text="\n" * block["location"]["line"] + block["content"] + "\n")
        return Step(keyword or "given", written, step["text"], self._line(line), doc_string)

    def _scenario(self, part: Json, shared: Scenario) -> Iterator[Scenario]:
        name, at, faults_before = part["name"], self._at(part), len(self.faults)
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
        if not part["examples"] and part["keyword"] in _OUTLINES:
            self._fault(at.line, "this outline has no `Examples:`", "Add them, or make it a plain scenario.")
        elif not part["examples"]:
            yield self._filled(scenario, {})
        for examples in part["examples"]:
            yield from self._rows(examples, self._within(examples, scenario))

    def _rows(self, examples: Json, outline: Scenario) -> Iterator[Scenario]:
        if not examples["tableBody"]:
            hint = "Write a row of column names, and below it a row for each case."
            self._fault(self._at(examples).line, "these examples have no rows, so nothing would run", hint)
            return
        columns = [cell["value"] for cell in examples["tableHeader"]["cells"]]
        if len(set(columns)) < len(columns):
            self._fault(self._at(examples["tableHeader"]).line, "two columns have one name", "Rename one of them.")
        for row in examples["tableBody"]:
            cells = [cell["value"] for cell in row["cells"]]
            filled = self._filled(outline, dict(zip(columns, cells, strict=True)))
            yield replace(filled, name=f"{filled.name} [{' | '.join(cells)}]", location=self._at(row))

    def _filled(self, scenario: Scenario, row: dict[str, str]) -> Scenario:
        def fill(text: str, at: Location | None) -> str:
            for name in (name for name in _PLACEHOLDER.findall(text) if name not in row):
                hint = suggest(name, row) or "Put `Examples:` and a table with this column below the steps."
                self.faults += [Fault(at, f"there is no column for `<{name}>`", hint)] if at else []
            return _PLACEHOLDER.sub(lambda found: row.get(found[1], found[0]), text)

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

    def _at(self, part: Json) -> Location:
        return self._line(part["location"]["line"])

    def _line(self, number: int) -> Location:
        text = self.file.line(number)
        return Location(self.file, number, len(text) - len(text.lstrip()) + 1, len(text.strip()))

    def _fault(self, line: int, message: str, hint: str) -> None:
        self.faults.append(Fault(self._line(line), message, hint))
