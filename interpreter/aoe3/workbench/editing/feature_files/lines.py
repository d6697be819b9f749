"""Says what each line of a feature file is, by Gherkin's own line matcher, whether or not the file parses."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from gherkin.dialect import Dialect
from gherkin.errors import ParserException
from gherkin.gherkin_line import GherkinLine
from gherkin.token import Token
from gherkin.token_matcher import TokenMatcher

Role = Literal[
    "feature", "rule", "background", "scenario", "examples", "step", "fence", "doc", "row", "tag", "comment", "other"
]

_KEYWORDS = {"Context": "given", "Action": "when", "Outcome": "then"}


@dataclass(frozen=True)
class Line:
    """`written` is its keyword as it stands there, and `text` begins at `column`. `keyword` is given, when or then."""

    number: int
    role: Role
    indent: int
    written: str = ""
    column: int = 0
    text: str = ""
    keyword: str = ""


@dataclass(frozen=True)
class Lines:
    all: tuple[Line, ...]
    dialect_name: str

    @property
    def language(self) -> str:
        return "de" if self.dialect_name == "de" else "en"

    @property
    def dialect(self) -> Dialect:
        dialect = Dialect.for_name(self.dialect_name)
        assert dialect
        return dialect

    def steps_around(self, number: int) -> list[Line]:
        """Those of the scenario in which a line stands, after those of its backgrounds."""
        of_feature: list[Line] = []
        shared = steps = of_feature
        for line in self.all:
            if line.role in ("rule", "scenario", "background") and line.number > number:
                break
            if line.role == "rule":
                shared = steps = list(of_feature)
            elif line.role == "scenario":
                steps = list(shared)
            elif line.role == "step":
                steps.append(line)
        return steps

    def doc_string_under(self, step: Line) -> list[Line]:
        following = (
            line
            for line in self.all[step.number + 1 :]
            if line.role != "comment" and (line.text or line.role != "other")
        )
        inside = []
        for index, line in enumerate(following):
            if line.role != ("doc" if index else "fence"):
                break
            inside.append(line)
        return inside[1:]


@lru_cache(maxsize=16)
def lines_of(text: str) -> Lines:
    matcher = TokenMatcher()
    lines = tuple(_classified(text.split("\n"), matcher))
    return Lines(lines, matcher.dialect_name)


def _classified(lines: list[str], matcher: TokenMatcher) -> Iterator[Line]:
    tests: dict[Role, Callable[[Token], bool]] = {
        "comment": matcher.match_Comment,
        "step": matcher.match_StepLine,
        "feature": matcher.match_FeatureLine,
        "rule": matcher.match_RuleLine,
        "background": matcher.match_BackgroundLine,
        "scenario": matcher.match_ScenarioLine,
        "examples": matcher.match_ExamplesLine,
        "row": matcher.match_TableRow,
    }
    keyword, in_doc_string, has_begun = "given", False, False
    for number, text in enumerate(lines):
        indent = len(text) - len(text.lstrip())
        # The scenarios' reader forgives these too.
        token = _token(text.replace("Angenommen,", "Angenommen ").replace("\xa0", " "), number)
        if matcher.match_DocStringSeparator(token):
            in_doc_string = not in_doc_string
            yield Line(number, "fence", indent, column=indent, text=text.strip())
            continue
        role: Role = "doc" if in_doc_string else "tag" if text.lstrip().startswith("@") else "other"
        role = next((each for each, test in tests.items() if test(token)), role) if role == "other" else role
        if role == "comment" and not has_begun:
            with suppress(ParserException):
                matcher.match_Language(_token(text.lower(), number))
        if role in ("comment", "row", "doc", "tag", "other"):
            yield Line(number, role, indent, column=indent, text=text.strip())
            continue
        has_begun = True
        written = vars(token)["matched_keyword"].strip() + ("" if role == "step" else ":")
        rest = text[indent + len(written) :].removeprefix(",").lstrip()
        keyword = _KEYWORDS.get(vars(token)["matched_keyword_type"], keyword) if role == "step" else "given"
        yield Line(number, role, indent, written, len(text) - len(rest), rest.rstrip(), keyword)


def _token(text: str, number: int) -> Token:
    return Token(GherkinLine(text, number + 1), {"line": number + 1})
