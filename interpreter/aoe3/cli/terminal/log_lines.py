"""Prints the log: the moves, and what came of each. Chores are left out."""

from aoe3.cli.terminal.board_tables import player_name
from aoe3.cli.terminal.screen import Screen, joined, styled
from aoe3.engine.inspect import Position
from aoe3.views.ledger import Viewers
from aoe3.views.log import LogLine, log_of


def print_log(screen: Screen, position: Position, first: int = 0, viewers: Viewers = ()) -> None:
    """From move `first` on. Move 0 is what happens before any move."""
    heading = None
    # The move before is read too, as the heading under which it ended still holds.
    for line in log_of(position, first_move=first - 1, viewers=viewers):
        if line.move < first:
            heading = line.round, line.stage
        elif not line.chore:
            if heading != (line.round, line.stage):
                heading = line.round, line.stage
                screen.verbatim(f"Round {line.round}, {stage_name(line)}", "bold")
            if line.kind == "move" and line.player:
                number = styled(f"{line.move:4} ", "dim")
                before, name, after = line.words.partition(line.player.name())
                words = styled(before) + player_name(line.player) + styled(after) if name else styled(before)
                screen.verbatim(joined([number, words], " "))
            else:
                screen.verbatim(f"        {line.words}", "dim")


def stage_name(line: LogLine) -> str:
    return line.stage.name() if line.stage else "Position"
