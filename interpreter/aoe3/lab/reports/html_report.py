"""A report as one HTML page that needs no other file and no script."""

from importlib import resources

from jinja2 import Environment, StrictUndefined

from aoe3.lab.reports.report_parts import Curve, Report, Row
from aoe3.lab.reports.svg_charts import draw


def as_html(report: Report[Row], command: str) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.tests["curve"] = lambda chart: type(chart) is Curve
    template = resources.files(__package__).joinpath("report.html").read_text(encoding="utf-8")
    tables = [table for table in report.tables if table.only_in != "terminal"]
    return environment.from_string(template).render(report=report, tables=tables, command=command, draw=draw)
