"""`aoe3 serve`: the browser table, and the workshop for the current folder."""

import secrets
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
import uvicorn
from platformdirs import user_data_path

from aoe3.cli.console import complain
from aoe3.cli.options import rule_options
from aoe3.common.faults import RulesError
from aoe3.ruleset.selection import Selection
from aoe3.web.app import create_app
from aoe3.workbench.designer_folder import DesignerFolder
from aoe3.workbench.game_folder import GameFolder
from aoe3.workbench.live_rules import RuleFiles

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8492


@rule_options
def serve(
    *,
    selection: Selection,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"The port. Without it {_USUAL_PORT}, or any free one if that is taken."),
    ] = None,
    saves: Annotated[
        Path | None,
        typer.Option(metavar="DIR", file_okay=False, help="Where games are saved. Without it, in your data folder."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play on a board in the browser, and edit, test, judge and print this folder's variants there.

    Example: aoe3 serve --variant short-game
    """

    files = RuleFiles(selection, DesignerFolder(Path()))
    _check(files)
    folder = GameFolder(saves or user_data_path("aoe3", appauthor=False) / "games", files)
    with _listen(port) as listener:
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"The table is at {address}", flush=True)
        token = secrets.token_urlsafe(18)
        address += f"?token={token}"
        print(f"The workshop for this folder is at {address}#workshop", flush=True)
        complain(f"Games are saved in {folder.path}. Ctrl-C ends.")
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(create_app(folder, token), log_level="warning", ws="none", proxy_headers=False)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _check(files: RuleFiles) -> None:
    """A fault in a file can be mended while the page is open. One in the options cannot, and ends the command."""
    loaded = files.load(files.default)
    if loaded.rules is None:
        error = RulesError(*loaded.findings)
        if not any(each.location and each.location.file.path for each in error.faults):
            raise error
        complain(error, "The page shows this too, until the file is mended.")


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, _USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return _listen(0)
        message = f"port {port} is taken, or not open to you. Name another, or leave the option out."
        raise typer.BadParameter(message, param_hint="--port") from None
