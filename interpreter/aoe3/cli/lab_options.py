"""The options that the commands of the balance lab share."""

from pathlib import Path
from typing import Annotated

import typer

_RUNNING, _OUTPUT = "Running", "Output"

GamesOption = Annotated[int, typer.Option(min=1, metavar="N", help="How many seeds to play.")]
PlayersOption = Annotated[int, typer.Option(metavar="N", help="The number of players.")]
SeedOption = Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same games.")]
BotOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME[,NAME…]",
        help="standard, search, random or a plugin's: one for all, or one per colour.",
        show_default="standard",
    ),
]
RetuneOption = Annotated[
    bool, typer.Option("--retune", help="Let the bots relearn everything on each side, several times. Slow.")
]
TuningsOption = Annotated[
    int | None,
    typer.Option(min=3, max=100, metavar="N", help="How often they relearn with --retune.", show_default="8"),
]
JobsOption = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Processes to play in.", show_default="all cores", rich_help_panel=_RUNNING),
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.", rich_help_panel=_RUNNING)
]
CsvOption = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        dir_okay=False,
        help="Write the figures for a spreadsheet; - prints them.",
        rich_help_panel=_OUTPUT,
    ),
]
HtmlOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", dir_okay=False, help="Write one page with charts.", rich_help_panel=_OUTPUT),
]
