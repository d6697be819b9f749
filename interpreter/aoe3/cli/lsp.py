"""`aoe3 lsp`: the language server, on standard input and output."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Literal

import typer

from aoe3.cli.options import rule_options
from aoe3.lsp.server import build_server
from aoe3.ruleset.selection import Selection
from aoe3.workbench.editing.assistant import Assistant


@rule_options
def lsp(
    *,
    selection: Selection,
    language: Annotated[Literal["en", "de"], typer.Option(help="The language of the rules' texts.")] = "en",
    # Many editors add this flag on their own.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,
) -> None:
    """Give your editor faults, completion and explanations as you type.

    The editor starts this command. Every file is checked on top of the rule options, and only a plugin that they name
    is run.

    Example: aoe3 lsp --plugin dice-battles
    """
    selection.plugin_sources()  # a misspelt plugin stops the start
    server, answers = build_server(Assistant(Path(), selection, language)), sys.stdout.buffer
    # What a plugin prints must not get between the answers.
    with redirect_stdout(sys.stderr):
        server.start_io(sys.stdin.buffer, answers)
