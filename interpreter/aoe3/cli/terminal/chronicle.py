"""Tells what has happened in a game: the moves, and what came of each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from aoe3.cli.terminal.board import is_undrawn, player_name, stage_name
from aoe3.cli.terminal.screen import Screen, joined, styled
from aoe3.engine import journal
from aoe3.engine.game import Game, cells_of
from aoe3.engine.ledger import LedgerLine, site_of
from aoe3.engine.program import Program
from aoe3.engine.rules import program_of
from aoe3.language import types as t
from aoe3.ruleset.entries import THING_TYPES
from aoe3.ruleset.glossary import HAND


def tell(screen: Screen, game: Game, first: int = 0, last: int | None = None) -> None:
    """Moves `first` to `last`, of which 0 is what happens before any move."""
    program, moves = program_of(game.rules), game.moves
    lines: dict[int, list[LedgerLine]] = defaultdict(list)
    for line, changes in with_changes(game.ledger):
        lines[line.move] += [*changes, line] if line.player else [line]
    # The heading under which the moves before ended still holds.
    moment = next(((each[-1].round, each[-1].stage) for n in range(first - 1, -1, -1) if (each := lines[n])), None)
    stages = _stages_of_moves(game)

    def enter(round_: int, stage: str | None) -> None:
        nonlocal moment
        if moment != (round_, stage):
            moment = round_, stage
            screen.verbatim(f"Round {round_}, {stage_name(program, stage)}", "bold")

    for number in range(first, (len(moves) if last is None else last) + 1):
        if number:
            move = moves[number - 1]
            enter(move.round, stages[number - 1])
            screen.verbatim(
                joined([styled(f"{number:4} ", "dim"), player_name(move.player) + styled(":"), move.words], " ")
            )
        for line in (each for each in lines[number] if _is_news(program, each)):
            enter(line.round, line.stage)
            screen.verbatim(f"        {line}", "dim")


def with_changes(ledger: Iterable[LedgerLine]) -> Iterator[tuple[LedgerLine, list[LedgerLine]]]:
    """Each line with the values that other rules changed just before it. A building's own VP are no news."""
    waiting: list[LedgerLine] = []
    for line in ledger:
        if line.kind == "change":
            waiting.append(line)
            continue
        moment = line.move, line.stage
        yield line, [each for each in waiting if (each.move, each.stage) == moment and each.rule != line.subject]
        waiting = []


def _stages_of_moves(game: Game) -> list[str | None]:
    stage, stages = None, []
    for kind, *details in journal.entries(cells_of(game)):
        if kind == journal.STAGE:
            stage = details[0].id
        elif kind == journal.MOVE:
            stages.append(stage)
    return stages


def _is_news(program: Program, line: LedgerLine) -> bool:
    """Not what only repeats a placement, clears a box, or fills the offers that the board shows anyway."""
    site = site_of(line)
    if line.kind == "figures":
        is_clearing = site and site.rule and site.location == site.rule.location
        return not is_clearing and not (line.amount == 0 and f" from {HAND} to " in line.words)
    if line.kind == "tiles":
        return bool(line.player) or THING_TYPES.get((line.subject or "").partition(".")[0]) == t.DISCOVERY
    return line.kind != "marker" or not is_undrawn(program, f"markers.{line.what}")
