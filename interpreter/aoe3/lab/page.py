"""A report as one HTML page that needs no other file and no script."""

from importlib import resources

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from aoe3.lab.charts import draw
from aoe3.lab.report import Chart, Curve, Report


def page(report: Report, command: str) -> str:
    def drawn(chart: Chart, table: int, number: int) -> Markup:
        return Markup(draw(chart, f"{table}.{number}"))

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.tests["curve"] = lambda chart: isinstance(chart, Curve)
    template = resources.files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    tables = [table for table in report.tables if table.only_in != "terminal"]
    return environment.from_string(template).render(report=report, tables=tables, command=command, drawn=drawn)
