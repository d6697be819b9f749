"""The kept reports. Each is a folder beside the saved games, with its question and the rules that it judged."""

import hashlib
import json
import re
import secrets
import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from aoe3.common.faults import RulesError, fault
from aoe3.common.files import write_atomically
from aoe3.workbench.judging.question import Question
from aoe3.workbench.save_file import unused_name

PAGE = "report.html"
FIGURES = "figures.csv"
POSITION = "position.json"
EXPLOIT = "exploit.json"

_QUESTION = "question.json"
_RULES = "rules.json"
_OUTCOME = "outcome.json"
_ID = re.compile(r"[0-9]{8}-[0-9]{6}-[0-9a-f]{6}")
_BIN = "deleted"
# What reading a file raises that somebody has damaged or removed.
_DAMAGE = (OSError, ValueError, LookupError, TypeError, AttributeError, RulesError)


@dataclass(frozen=True)
class Failure:
    """A fault that games met. `game` is the path of one of them in the report's folder."""

    text: str
    game: str | None = None


@dataclass(frozen=True)
class Outcome:
    """Without a `title` there is no report, as the games failed or were stopped too soon."""

    title: str = ""
    verdict: list[str] = field(default_factory=list)
    is_stopped: bool = False
    failures: list[Failure] = field(default_factory=list)

    def write(self, folder: Path) -> None:
        write_atomically(folder / _OUTCOME, json.dumps(asdict(self)))


@dataclass(frozen=True)
class RuleTexts:
    """By their files' names. `own` are the designer's among the `given`. A position has `brought` any others."""

    given: dict[str, str]
    own: list[str]
    brought: dict[str, str]


@dataclass(frozen=True)
class KeptReport:
    """`subject` names what was asked about."""

    path: Path
    question: Question
    subject: str
    asked: float
    rules: RuleTexts = field(repr=False)

    @property
    def id(self) -> str:
        return self.path.name

    def outcome(self) -> Outcome | None:
        """None while it is being worked on, and for good if that was broken off."""
        try:
            data = json.loads((self.path / _OUTCOME).read_bytes())
            return Outcome(**data | {"failures": [Failure(**each) for each in data["failures"]]})
        except _DAMAGE:
            return None

    def text_of(self, name: str) -> str | None:
        path = self.path / name
        return path.read_bytes().decode(errors="replace") if path.is_file() else None

    def games(self) -> dict[str, Path]:
        """The saved games that belong to it, by their paths in its folder."""
        paths = (self.path / POSITION, self.path / EXPLOIT, *self.path.glob("*/*.json"))
        return {path.relative_to(self.path).as_posix(): path for path in paths if path.is_file()}


class ReportFolder:
    """The reports on one designer's folder. Those on others lie beside it, and are out of its reach."""

    def __init__(self, games: Path, about: Path) -> None:
        self._games, self._about = games.absolute(), about
        # The page asks again and again, and mostly only a report's outcome has changed.
        self._read: dict[str, KeptReport] = {}

    @cached_property
    def path(self) -> Path:
        mark = hashlib.sha256(bytes(self._about)).hexdigest()[:8]
        return self._games / "reports" / f"{self._about.name[:40]}-{mark}"

    def new_path(self) -> Path:
        return self.path / f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"

    def add(self, path: Path, question: Question, subject: str, rules: RuleTexts) -> None:
        write_atomically(path / _RULES, json.dumps(asdict(rules)))
        _write_question(path, question, subject, time.time())

    def follow(self, moves: Mapping[str, str]) -> None:
        """Gives the questions the new names of renamed files, so that they can be asked again."""
        for report in self.all():
            if (question := report.question.renamed(moves)) != report.question:
                _write_question(report.path, question, report.subject, report.asked)
                self._read[report.id] = replace(report, question=question)

    def find(self, name: str) -> KeptReport | None:
        """None also for one whose files are damaged."""
        path = self.path / name
        if not (_ID.fullmatch(name) and path.is_dir()):
            return None
        if name not in self._read:
            try:
                asked, rules = (json.loads((path / each).read_bytes()) for each in (_QUESTION, _RULES))
                question, texts = Question.read(asked["question"]), RuleTexts(**rules)
                self._read[name] = KeptReport(path, question, asked["subject"], float(asked["asked"]), texts)
            except _DAMAGE:
                return None
        return self._read[name]

    def all(self) -> list[KeptReport]:
        """The latest first."""
        found = filter(None, (self.find(path.name) for path in self.path.glob("*")))
        return sorted(found, key=lambda report: -report.asked)

    def delete(self, report: KeptReport) -> None:
        """It only moves to a folder below, so that a slip loses nothing."""
        try:
            (self.path / _BIN).mkdir(exist_ok=True)
            report.path.rename(unused_name(self.path / _BIN / report.id))
        except OSError as error:
            raise fault(None, f"{report.path} cannot be moved to {self.path / _BIN}: {error.strerror}") from None


def _write_question(path: Path, question: Question, subject: str, asked: float) -> None:
    write_atomically(path / _QUESTION, json.dumps({"question": question.form(), "subject": subject, "asked": asked}))
