"""All that the page is told for each of its two screens: the start, and a game."""

from collections.abc import Sequence

from aoe3.bots.registry import bot_names, default_bot
from aoe3.common.faults import Fault
from aoe3.common.json_data import Json
from aoe3.engine.game import first_seed, position_of
from aoe3.engine.inspect import Thing, inspect
from aoe3.views.board import BoardView, StoreView, board_of
from aoe3.views.log import log_of
from aoe3.views.question import QuestionView
from aoe3.views.scores import scoreboard_of
from aoe3.views.sight import Sight
from aoe3.web.descriptions import descriptions
from aoe3.web.pickers import pickers
from aoe3.web.variant_headers import variant_header, variants_on_offer
from aoe3.workbench.live_rules import RuleFiles
from aoe3.workbench.session import GameSession

_LOG_STEP = 20
_LOG_FIELDS = ("move", "round", "stage", "kind", "player", "words", "rule", "amount", "chore")


def start_screen(files: RuleFiles, variants: Sequence[str] | None, language: str) -> Json:
    """What can be chosen under the ticked variants, or with None under those of the command line."""
    selection = files.default if variants is None else files.select(variants)
    loaded = files.load(selection)
    screen: Json = {
        "offer": variants_on_offer(files, language),
        "variants": selection.variants,
        "given": [*files.plugins, *selection.settings],
        "findings": loaded.findings,
        "rules": None,
    }
    if rules := loaded.rules:
        colours = inspect(rules).players
        screen["rules"] = {
            "things": descriptions(rules, len(colours), language),
            "colours": colours,
            "counts": list(rules.player_counts),
            "bots": bot_names(rules),
            "usual_bot": default_bot(rules),
            "regions": board_of(Sight(inspect(rules).empty_table(colours))).regions,
        }
    return screen


def game_screen(
    files: RuleFiles, session: GameSession, language: str, move: int | None, peeking: Thing | None, logged: int
) -> Json:
    """The game after `move` moves, or as it stands. `logged` is how many moves the log must have at least."""
    timeline = session.timeline
    last = len(timeline.games) - 1
    move = last if move is None else min(move, last)
    game = timeline.games[move]
    position, sight = position_of(game), session.sight(game, peeking)
    board, choice = board_of(sight), position.choice
    is_asked = move == last and session.asks_person(game)
    is_shown = is_asked and sight.shows_question
    recipe = inspect(game.rules).source.recipe
    variants = [variant_header(file, language)["name"] for file in recipe.variants]
    return {
        "id": session.id,
        "name": str(session.table.get("name", "")),
        "revision": timeline.revision,
        "move": move,
        "moves": last,
        "things": descriptions(game.rules, len(position.seats), language, board.tiles_in_sight()),
        "colours": inspect(game.rules).players,
        "seats": {seat: session.seats[seat.name()] for seat in position.seats},
        "layers": [*game.rules.plugins, *variants, *recipe.settings],
        "scene": vars(board) | {"stores": _stores_by_place(board), "strays": board.stray_stores()},
        "peek": peeking,
        "may_peek": [person for person in session.people() if sight.knows_more(person)],
        "to_move": choice.player if choice else None,
        "question": pickers(QuestionView(choice, language), sight, language) if choice and is_shown else None,
        # The people share the screen, so the chooser has to peek.
        "asks_in_secret": is_asked and not is_shown,
        "result": vars(scoreboard_of(position, language)) | {"seed": str(first_seed(game))} if game.over else None,
        "adapted": adaptation.percent if (adaptation := session.bots.adaptation) else None,
        # Both change the end of the game, which is out of sight at an earlier move.
        "can_undo": move == last and session.undo_point(timeline.games) is not None,
        "can_redo": move == last and bool(timeline.undone),
        "log": _log(sight, language, logged),
        "notes": [note(language) for note in session.notes],
        "pulse": pulse(files, session),
    }


def pulse(files: RuleFiles, session: GameSession) -> Json:
    """What the page asks for again and again: whether the game has moved, and whether a rule file was saved."""
    rules = session.game.rules
    loaded = files.load(session.selection)
    on_disk = loaded.rules if loaded.rules and loaded.is_current else rules
    warnings = [Fault(None, session.file.warning, severity="warning")] if session.file.warning else []
    return {
        "revision": session.timeline.revision,
        "findings": [*warnings, *loaded.findings],
        "new_rules": on_disk.fingerprint if on_disk.fingerprint != rules.fingerprint else None,
    }


def _stores_by_place(board: BoardView) -> dict[Thing | str, list[StoreView]]:
    stores: dict[Thing | str, list[StoreView]] = {}
    for store in board.stores:
        if not (store.holder and store.holder.entry.is_tile):
            stores.setdefault(store.holder or store.beside or "table", []).append(store)
    return stores


def _log(sight: Sight, language: str, moves: int) -> list[Json]:
    # The log is cut in steps, so that its lines do not shift under a reader at every move.
    first = max(0, sight.position.moves_made - moves) // _LOG_STEP * _LOG_STEP
    lines = log_of(sight.position, language, first, sight.viewers)
    return [{name: getattr(line, name) for name in _LOG_FIELDS} for line in lines]
