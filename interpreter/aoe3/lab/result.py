"""What the lab's functions give back: one report in all its forms."""

import json
from typing import Generic

from aoe3.common.json_data import Json
from aoe3.lab.reports.csv_report import as_csv
from aoe3.lab.reports.report_parts import Report, Row
from aoe3.lab.reports.text_report import as_text
from aoe3.lab.runs import Run


class LabResult(Generic[Row]):
    """`str()` gives what the command prints. `rows` are dataclasses, so `pandas.DataFrame(result.rows)` works."""

    def __init__(self, report: Report[Row], run: Run) -> None:
        self._report, self._run = report, run
        self.title = report.title
        self.verdict = report.verdict
        self.warnings = [*report.warnings, *map(str, run.unwritten)]
        self.rows: list[Row] = list(report.rows)
        self.data: Json = report.data
        self.interrupted = run.interrupted
        self.failed = run.failed

    def json(self) -> str:
        return json.dumps(self.data, indent=2, allow_nan=False)

    def csv(self) -> str:
        return as_csv(self.rows)

    def html(self) -> str:
        from aoe3.lab.reports.html_report import as_html  # matplotlib is slow to import

        return as_html(self._report, self._run.command(self._run.games, self._run.seed))

    def __str__(self) -> str:
        return as_text(self._report)

    def __repr__(self) -> str:
        return f"<LabResult: {self.title}>"


class TooFewGames(Exception):
    """The games failed or were stopped before there was anything to report. `data` is the command's JSON."""

    def __init__(self, run: Run) -> None:
        faults = (failure.fault for failure in run.failures[:1])
        super().__init__("\n".join(["Too few games were finished for a report.", *map(str, faults)]))
        self._run = run
        self.data: Json = run.as_json(0)
        self.interrupted = run.interrupted
        self.failed = run.failed


def run_of(outcome: LabResult[Row] | TooFewGames) -> Run:
    """For front ends, which show the failed games."""
    return outcome._run  # noqa: SLF001


def report_of(result: LabResult[Row]) -> Report[Row]:
    """For front ends, which draw the tables themselves."""
    return result._report  # noqa: SLF001
