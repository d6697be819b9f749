"""A report's figures as CSV."""

import csv
import io
import re

from aoe3.lab.report import Report

_NUMBER = re.compile(r"[-+]?[0-9]+")


def sheet(report: Report) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(report.records[0])
    writer.writerows([_cell(value) for value in record.values()] for record in report.records)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".")
    if not isinstance(value, str) or _NUMBER.fullmatch(value):
        return value
    # An apostrophe keeps a spreadsheet from running text as a formula. A German one also starts a cell at `;`.
    return re.sub(r'(^|;)(?=[\s"]*[-+=@])', r"\1'", " ".join(value.split()))
