"""All the rulings of a run as one HTML page that needs no other file."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from aoe3.common.translation import listed, translate
from aoe3.scenarios.suite import ScenarioResult


def rulings_page(results: Sequence[ScenarioResult]) -> str:
    """Each ruling is in its scenario's language, and the rest of the page in that of the first."""
    environment = Environment(
        loader=PackageLoader("aoe3.scenarios.rulings"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(translate=translate, listed=listed)
    language = next((each.ruling.scenario.language for each in results if each.ruling), "en")
    return environment.get_template("rulings.html").render(results=results, page_language=language)
