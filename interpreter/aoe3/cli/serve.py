"""`aoe3 serve`: the browser table."""

import socket
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from aoe3.cli.console import complain
from aoe3.cli.options import PluginOption, RuleFlags, RulesOption, SetOption, VariantOption

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8492


def serve(
    rules: RulesOption = None,
    variant: VariantOption = None,
    plugin: PluginOption = None,
    setting: SetOption = None,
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
    """Play on a board in the browser. Saving a rule file reloads it there.

    Example: aoe3 serve --variant short-game
    """
    import threading
    import webbrowser

    import uvicorn
    from platformdirs import user_data_path

    from aoe3.web.app import create_app
    from aoe3.web.room import Room
    from aoe3.web.workshop import Workshop

    flags = RuleFlags.of(rules, variant, plugin, setting)
    workshop = Workshop(flags.rules, flags.variants, flags.plugins, flags.settings)
    room = Room(workshop, saves or user_data_path("aoe3", appauthor=False) / "games")
    room.good_rules(workshop.default)
    with _listen(port) as listener:
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"The table is at {address}", flush=True)
        complain(f"Games are saved in {room.folder}. Ctrl-C ends.")
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(create_app(room), log_level="warning", ws="none", proxy_headers=False)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, _USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return _listen(0)
        message = f"port {port} is taken, or not open to you. Name another, or leave the option out."
        raise typer.BadParameter(message, param_hint="--port") from None
