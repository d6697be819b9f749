"""The moves of a game and all that followed from each, as the lines of the page's log."""

from itertools import groupby

from aoe3.engine import journal
from aoe3.engine.cells import SEATS
from aoe3.engine.choices import Placement
from aoe3.engine.game import Game, cells_of
from aoe3.engine.ledger import LedgerLine, move_words, read_ledger, site_of
from aoe3.engine.position import Json
from aoe3.engine.rules import program_of
from aoe3.web.excerpts import reference
from aoe3.web.hints import hints_of

_STEP = 20


def log_of(game: Game, language: str, moves: int) -> list[Json]:
    """At least the latest `moves` moves. `move` counts the moves made up to a line, its own included."""
    program, c = program_of(game.rules), cells_of(game)
    made, round_, stage = [], game.round, None
    for entry in journal.entries(c):
        if entry[0] == journal.STAGE:
            stage, round_ = entry[1].key, entry[2]
        elif entry[0] == journal.MOVE:
            made.append((entry, round_, stage))
    # The log is cut in steps, so that its lines do not shift under a reader at every move.
    first = max(0, len(made) - moves) // _STEP * _STEP
    ledger = (line for line in read_ledger(program, c, language) if line.move >= first and _is_news(game, line))
    changes = {number: list(lines) for number, lines in groupby(ledger, lambda line: line.move)}
    players = {player.name(): player.key for player in c[SEATS]}
    stages = {stage.id: stage.key for stage in program.stages.entries}
    log: list[Json] = []
    for number in range(first, len(made) + 1):
        lines = changes.get(number, [])
        if number:
            entry, round_, stage = made[number - 1]
            choice, player, _ = entry[1]
            said = {"player": player.key, "words": move_words(entry, language), "rule": reference(choice.site)}
            log.append({"move": number, "round": round_, "stage": stage, "kind": "move", **said})
            # A placement's first change only repeats the move.
            if isinstance(choice, Placement) and lines and site_of(lines[0]) == choice.site:
                lines = lines[1:]
        for line in lines:
            when = {"move": number, "round": line.round, "stage": stages.get(line.stage or "")}
            what = {"kind": line.kind, "amount": line.amount, "words": line.words, "rule": reference(site_of(line))}
            log.append({**when, "player": players.get(line.player or ""), "chore": _is_chore(line), **what})
    return log


def _is_chore(line: LedgerLine) -> bool:
    """Dealing tiles around the table, and emptying a box once it has resolved."""
    site = site_of(line)
    is_emptying = line.kind == "figures" and site and site.rule and site.location == site.rule.location
    return bool(is_emptying) or (line.kind == "tiles" and line.player is None)


def _is_news(game: Game, line: LedgerLine) -> bool:
    """A marker that the board hides is the rules' own bookkeeping."""
    marker = program_of(game.rules).components.by_key.get(f"markers.{line.what}") if line.kind == "marker" else None
    return marker is None or not hints_of(game.rules).flag(marker, "hidden")
