"""`aoe3 rulebook`: the loaded rules as Markdown or as a page to print."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from aoe3.cli.console import complain
from aoe3.cli.options import rule_options
from aoe3.cli.terminal.screen import print_document
from aoe3.common.files import write_atomically
from aoe3.common.outputs import check_output
from aoe3.engine.game import build_rules
from aoe3.rulebook.chapters import compose
from aoe3.rulebook.markdown import as_markdown
from aoe3.rulebook.printable import as_html
from aoe3.ruleset.selection import Selection

_ENDINGS = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html"}


@rule_options
def rulebook(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a .md or .html file.")
    ] = None,
    form: Annotated[
        Literal["markdown", "html"] | None,
        typer.Option("--format", help="For standard output, where Markdown is the default."),
    ] = None,
    language: Annotated[Literal["en", "de"], typer.Option(help="English or German.")] = "en",
    *,
    selection: Selection,
) -> None:
    """Write the rules in force as a rulebook: Markdown, or one printable HTML page.

    Example: aoe3 rulebook --variant builder --language de --output regeln.html
    """
    by_ending = _ENDINGS.get(output.suffix.lower()) if output else None
    if output and (by_ending is None or form not in (None, by_ending)):
        wanted = {"markdown": ".md", "html": ".html", None: ".md or .html"}[form]
        raise typer.BadParameter(f"the file's name must end in {wanted}", param_hint="--output")
    if output:
        check_output(output)
    book = compose(build_rules(selection.recipe()), language)
    text = as_html(book) if "html" in (form, by_ending) else as_markdown(book)
    if output:
        write_atomically(output, text)
        complain(f"Wrote {output}")
    else:
        print_document(text)
