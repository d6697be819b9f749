"""Runs feature files in a pytest of their own, which nothing in the user's folder or environment can configure."""

import os
import tempfile
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from aoe3.common.faults import Fault, RulesError, fault, suggest
from aoe3.common.files import write_atomically
from aoe3.common.source import Location, SourceFile
from aoe3.ruleset.bundle import is_bundle, is_bundled, scenarios_in
from aoe3.scenarios import collector
from aoe3.scenarios.gherkin.feature_files import Scenario, feature_files
from aoe3.scenarios.rulings.ruling import Ruling
from aoe3.scenarios.run_options import RunOptions

_ReportWrapper = Generator[None, pytest.TestReport, pytest.TestReport]
_LEFT_OUT = ("cacheprovider", "terminal", "faulthandler", "logging", "unraisableexception", "threadexception")


@dataclass(frozen=True)
class ScenarioResult:
    """`status` is passed, failed or skipped. `report` says why not, and `explanation` why it passed."""

    title: str
    status: str
    report: str = ""
    explanation: Sequence[str] = ()
    faults: Sequence[Fault] = ()
    warnings: Sequence[Fault] = ()
    ruling: Ruling | None = None


@dataclass(eq=False)
class _SuitePlugin:
    files: Sequence[Path]
    options: RunOptions
    is_wanted: Callable[[Scenario], bool]
    results: list[ScenarioResult] = field(default_factory=list)

    def pytest_collection(self, session: pytest.Session) -> bool:
        """The files are not passed as arguments, where `[` and `::` in their names would mean something."""
        session.config.stash[collector.OPTIONS] = self.options
        for path in self.files:
            file = collector.FeatureFile.from_parent(session, path=path, nodeid=collector.shown_name(path))
            for item in file.collect():
                if not isinstance(item, collector.ScenarioItem) or self.is_wanted(item.scenario):
                    session.items.append(item)
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> _ReportWrapper:
        report = yield
        if report.failed and call.excinfo:
            report.longrepr = item.repr_failure(call.excinfo)
        if report.when == "call" or report.failed:
            title = collector.shown_name(item.path)
            if isinstance(item, collector.ScenarioItem):
                title = f"{item.scenario.location}: {item.scenario.name}"
            # For a skip, pytest gives the file, the line and the reason.
            told = report.longrepr
            why = told[2].removeprefix("Skipped: ") if isinstance(told, tuple) else told
            error = call.excinfo.value if call.excinfo else None
            faults = error.faults if isinstance(error, RulesError) else ()
            explanation, warnings = getattr(item, "explanation", ()), getattr(item, "warnings", ())
            ruling = getattr(item, "ruling", None)
            self.results.append(
                ScenarioResult(title, report.outcome, str(why or ""), explanation, faults, warnings, ruling)
            )
        return report


def find_files(paths: Iterable[Path]) -> list[Path]:
    """Each feature file once. A path that leads to none is a fault."""
    found: dict[Path, None] = {}
    for path in paths:
        at = Location(SourceFile(str(path), ""))
        if not (path.exists() or is_bundled(path)):
            hint = suggest(path.name, (other.name for other in path.parent.glob("*.feature"))) or "Check the path."
            raise fault(at, "there is no such file or folder", hint)
        files = feature_files(path) if path.is_dir() else scenarios_in(path) if is_bundle(path) else [path]
        if not files:
            hint = "Scenarios are in files that end in .feature. `aoe3 new scenario NAME` writes one."
            raise fault(at, f"this {'folder' if path.is_dir() else 'bundle'} holds no scenario", hint)
        found |= dict.fromkeys(Path(os.path.normpath(file.absolute())) for file in files)
    return list(found)


def run_suite(
    files: Sequence[Path], options: RunOptions, is_wanted: Callable[[Scenario], bool], junit: Path | None
) -> list[ScenarioResult]:
    plugin = _SuitePlugin(files, options, is_wanted)
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as environment:
        environment.delenv("PYTEST_ADDOPTS", raising=False)
        environment.delenv("PYTEST_PLUGINS", raising=False)
        ini, xml = Path(folder, "pytest.ini"), Path(folder, "junit.xml")
        ini.write_text("[pytest]\njunit_suite_name = aoe3\n", encoding="utf-8")
        arguments = [folder, "-c", str(ini), "--noconftest", "--disable-plugin-autoload", "--assert=plain", "-s"]
        arguments += ["-W", "ignore::UserWarning"]  # a scenario's warnings go into its result
        arguments += ["-p", "pytest_bdd.plugin", *(f"-pno:{name}" for name in _LEFT_OUT)]
        status = pytest.main([*arguments, *([f"--junitxml={xml}"] if junit else [])], plugins=[collector, plugin])
        if status == pytest.ExitCode.INTERRUPTED:
            raise KeyboardInterrupt
        if status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED):
            raise fault(None, "pytest could not run the scenarios", "Install aoe3 again, in an environment of its own.")
        if junit:
            write_atomically(junit, xml.read_text(encoding="utf-8"))
    return plugin.results
