"""Runs feature files in a pytest of their own, which nothing in the user's folder or environment can configure."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from aoe3.language.faults import fault, suggest
from aoe3.language.source import Location, SourceFile
from aoe3.ruleset.files import write_atomically
from aoe3.scenarios import collector
from aoe3.scenarios.features import Scenario, feature_files
from aoe3.scenarios.run import Setting

_LEFT_OUT = ("cacheprovider", "terminal", "faulthandler", "logging", "unraisableexception", "threadexception")


@dataclass(frozen=True)
class Outcome:
    """`status` is passed, failed or skipped. `report` says why not, and `explanation` why it passed."""

    title: str
    status: str
    report: str = ""
    explanation: Sequence[str] = ()


@dataclass(eq=False)
class _Session:
    files: Sequence[Path]
    setting: Setting
    is_wanted: Callable[[Scenario], bool]
    outcomes: list[Outcome] = field(default_factory=list)

    def pytest_collection(self, session: pytest.Session) -> bool:
        """The files are not passed as arguments, where `[` and `::` in their names would mean something."""
        session.config.stash[collector.SETTING] = self.setting
        for path in self.files:
            file = collector.FeatureFile.from_parent(session, path=path, nodeid=collector.shown_name(path))
            for item in file.collect():
                if not isinstance(item, collector.ScenarioItem) or self.is_wanted(item.scenario):
                    session.items.append(item)
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> Iterator[None]:
        report: pytest.TestReport = yield  # type: ignore[assignment]
        if report.failed and call.excinfo:
            report.longrepr = item.repr_failure(call.excinfo)
        if report.when == "call" or report.failed:
            title = collector.shown_name(item.path)
            if isinstance(item, collector.ScenarioItem):
                title = f"{item.scenario.location}: {item.scenario.name}"
            why = (
                report.longrepr[2].removeprefix("Skipped: ") if isinstance(report.longrepr, tuple) else report.longrepr
            )
            self.outcomes.append(Outcome(title, report.outcome, str(why or ""), getattr(item, "explanation", ())))
        return report  # type: ignore[return-value]


def find_files(paths: Iterable[Path]) -> list[Path]:
    """Each feature file once. A path that leads to none is a fault."""
    found: dict[Path, None] = {}
    for path in paths:
        at = Location(SourceFile(str(path), ""))
        if not path.exists():
            hint = suggest(path.name, (other.name for other in path.parent.glob("*.feature"))) or "Check the path."
            raise fault(at, "there is no such file or folder", hint)
        files = feature_files(path) if path.is_dir() else [path]
        if not files:
            hint = "Scenarios are in files that end in .feature. `aoe3 new scenario NAME` writes one."
            raise fault(at, "this folder holds no scenario", hint)
        found |= dict.fromkeys(Path(os.path.normpath(file.absolute())) for file in files)
    return list(found)


def run_suite(
    files: Sequence[Path],
    setting: Setting,
    is_wanted: Callable[[Scenario], bool] = lambda scenario: True,
    junit: Path | None = None,
) -> list[Outcome]:
    session = _Session(files, setting, is_wanted)
    with tempfile.TemporaryDirectory() as folder, _without_variables("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        ini, xml = Path(folder, "pytest.ini"), Path(folder, "junit.xml")
        ini.write_text("[pytest]\njunit_suite_name = aoe3\n", encoding="utf-8")
        arguments = [folder, "-c", str(ini), "--noconftest", "--disable-plugin-autoload", "--assert=plain", "-s"]
        arguments += ["-p", "pytest_bdd.plugin", *(f"-pno:{name}" for name in _LEFT_OUT)]
        status = pytest.main([*arguments, *([f"--junitxml={xml}"] if junit else [])], plugins=[collector, session])
        if status == pytest.ExitCode.INTERRUPTED:
            raise KeyboardInterrupt
        if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED):
            raise fault(None, "pytest could not run the scenarios", "Install aoe3 again, in an environment of its own.")
        if junit:
            write_atomically(junit, xml.read_text(encoding="utf-8"))
    return session.outcomes


@contextmanager
def _without_variables(*names: str) -> Iterator[None]:
    hidden = {name: os.environ.pop(name) for name in names if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(hidden)
