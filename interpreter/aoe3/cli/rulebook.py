"""`aoe3 rulebook`: the loaded rules as Markdown or as a page to print."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from aoe3.cli.console import complain
from aoe3.cli.options import PluginOption, RuleFlags, RulesOption, SetOption, VariantOption

_ENDINGS = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html"}


def rulebook(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a .md or .html file.")
    ] = None,
    form: Annotated[
        Literal["markdown", "html"] | None,
        typer.Option("--format", help="For standard output, where Markdown is the default."),
    ] = None,
    language: Annotated[Literal["en", "de"], typer.Option(help="English or German.")] = "en",
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
) -> None:
    """Write the rules in force as a rulebook: Markdown, or one printable HTML page.

    Example: aoe3 rulebook --variant builder --language de --output regeln.html
    """
    from aoe3.cli.terminal.screen import print_document
    from aoe3.rulebook.chapters import compose
    from aoe3.rulebook.markdown import as_markdown
    from aoe3.rulebook.page import as_html
    from aoe3.ruleset.files import write_atomically

    # Insisting on the ending also keeps a slip from replacing a rule file.
    by_ending = _ENDINGS.get(output.suffix.lower()) if output else None
    if output and (by_ending is None or form not in (None, by_ending)):
        wanted = {"markdown": ".md", "html": ".html", None: ".md or .html"}[form]
        raise typer.BadParameter(f"the file's name must end in {wanted}", param_hint="--output")
    book = compose(RuleFlags.of(rules, variant, plugin, setting).load(), language)
    text = as_html(book) if "html" in (form, by_ending) else as_markdown(book)
    if output:
        write_atomically(output, text)
        complain(f"Wrote {output}")
    else:
        print_document(text)
