"""All that the page is told for each of its two screens: the start, and a game."""

from collections.abc import Iterable, Sequence

from aoe3.bots.registry import bot_names
from aoe3.engine.cells import OPEN, SEATS
from aoe3.engine.game import cells_of, first_seed
from aoe3.engine.position import Json
from aoe3.engine.rules import program_of
from aoe3.engine.staging import before_set_up
from aoe3.language.faults import Fault, RulesError
from aoe3.language.source import SourceFile
from aoe3.records.game import Game
from aoe3.ruleset.documents import read_document
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.files import read_source
from aoe3.ruleset.recipe import variant_id
from aoe3.web.catalogue import catalogue
from aoe3.web.log import log_of
from aoe3.web.question import question
from aoe3.web.room import Room
from aoe3.web.scene import Scene, result_of
from aoe3.web.table import PERSON, Table
from aoe3.web.workshop import Workshop


def start_screen(room: Room, variants: Sequence[str] | None, language: str) -> Json:
    """What can be chosen under the ticked variants, or with None under those of the command line."""
    workshop = room.workshop
    selection = workshop.default if variants is None else workshop.select(variants)
    reading, offer = workshop.read(selection), []
    for name, path in workshop.on_offer().items():
        try:
            offer.append(_variant(read_source(path), language))
        except RulesError:
            offer.append({"id": name, "name": name, "description": ""})
    screen: Json = {
        "offer": offer,
        "variants": selection.variants,
        "given": [*selection.plugins, *selection.settings],
        "findings": findings(reading.findings),
        "rules": None,
    }
    if rules := reading.rules:
        colours = program_of(rules).components.players
        screen["rules"] = {
            "things": catalogue(rules, tuple(colours), language),
            "colours": [colour.key for colour in colours],
            "fewest": rules.player_counts.start,
            "bots": list(bot_names(rules)),
            "regions": Scene(before_set_up(Game, rules, len(colours), 0), ()).as_json()["regions"],
        }
    return screen


def game_screen(
    workshop: Workshop, table: Table, language: str, move: int | None, peek: str | None, logged: int
) -> Json:
    """The game after `move` moves, or as it stands. `peek` is a person who has the screen alone for a moment."""
    history = table.history
    last = len(history.games) - 1
    move = last if move is None else max(0, min(move, last))
    game, c = history.games[move], cells_of(history.games[move])
    people = [seat for seat in c[SEATS] if table.seats[seat.name()] == PERSON]
    peeking = [seat for seat in people if seat.key == peek]
    scene, decision = Scene(game, peeking or people), game.decision
    is_asked = move == last and table.is_persons_turn(game)
    return {
        "id": table.id,
        "revision": history.revision,
        "move": move,
        "moves": last,
        "things": catalogue(game.rules, c[SEATS], language),
        "colours": [colour.key for colour in program_of(game.rules).components.players],
        "seats": {seat.key: table.seats[seat.name()] for seat in c[SEATS]},
        "layers": _layers(game, language),
        "scene": scene.as_json(),
        "peek": peek if peeking else None,
        "may_peek": [seat.key for seat in people if scene.knows_more(seat)],
        "to_move": c[OPEN][1].key if decision else None,
        "question": question(decision, c, language) if decision and is_asked else None,
        "result": result_of(game, language) | {"seed": str(first_seed(game))} if game.over else None,
        "adapted": table.adapted,
        "can_undo": table.undo_point(history.games) is not None,
        "log": log_of(game, language, logged),
        "notes": table.notes,
        "pulse": pulse(workshop, table),
    }


def pulse(workshop: Workshop, table: Table) -> Json:
    """What the page asks for again and again: whether the game has moved, and whether a rule file was saved."""
    history, reading = table.history, workshop.read(table.selection)
    is_good = not any(each.severity == "fault" for each in reading.findings)
    is_new = is_good and reading.rules and reading.rules.fingerprint != history.games[0].rules.fingerprint
    return {
        "revision": history.revision,
        "findings": findings((*table.unsaved, *reading.findings)),
        "new_rules": reading.rules.fingerprint if reading.rules and is_new else None,
    }


def findings(faults: Iterable[Fault]) -> list[Json]:
    return [{"severity": each.severity, "text": str(each)} for each in faults]


def _layers(game: Game, language: str) -> list[str]:
    recipe = program_of(game.rules).checked.recipe
    return [*game.rules.plugins, *(_variant(file, language)["name"] for file in recipe.variants), *recipe.settings]


def _variant(file: SourceFile, language: str) -> Json:
    root, name = read_document(file, "variant").root, variant_id(file.name)
    header = Entry(("variants", name), root, root.location)
    return {"id": name, "name": header.name(language), "description": header.wording("description", language)}
