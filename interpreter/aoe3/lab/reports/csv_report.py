"""A report's figures as CSV."""

import csv
import io
import re
from collections.abc import Sequence

_NUMBER = re.compile(r"[-+]?[0-9]+")


def as_csv(rows: Sequence[object]) -> str:
    """The rows are dataclasses of one kind."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows(vars(row) for row in rows[:1])
    writer.writerows([as_cell(value) for value in vars(row).values()] for row in rows)
    return text.getvalue()


def as_cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.6f}".rstrip("0").rstrip(".")
    if not isinstance(value, str) or _NUMBER.fullmatch(value):
        return value
    # An apostrophe keeps a spreadsheet from running text as a formula. A German one also starts a cell at `;`.
    return re.sub(r'(^|;)(?=[\s"]*[-+=@])', r"\1'", " ".join(value.split()))
