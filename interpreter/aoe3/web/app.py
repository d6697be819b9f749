"""The routes of the table, and the application that serves them beside the workshop's."""

import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from aoe3.api import Game
from aoe3.common import limits
from aoe3.common.files import decode_source
from aoe3.common.json_data import Json
from aoe3.common.translation import LANGUAGES, catalogue, translate
from aoe3.engine.inspect import Thing
from aoe3.records.saved_game import SavedGame
from aoe3.scenarios.to_game import scenario_names
from aoe3.web import screens
from aoe3.web.api_request import REQUEST_BYTES, ApiRequest, api_route, no_such_game, session_called
from aoe3.web.guard import Guard
from aoe3.web.rule_sheet import rule_sheet
from aoe3.web.saved_games import saved_games
from aoe3.web.why_sheet import why_sheet
from aoe3.web.workshop.routes import workshop_routes
from aoe3.workbench.game_folder import GameFolder
from aoe3.workbench.judging.jobs import Jobs
from aoe3.workbench.session import GameSession, Stale
from aoe3.workbench.workshop.workshop import Workshop

_LOGGED_MOVES = 60
_LISTED_GAMES = 30


@dataclass(frozen=True)
class _TableRequest(ApiRequest):
    folder: GameFolder

    @cached_property
    def session(self) -> GameSession:
        return session_called(self.request.path_params["game"], self.folder, self.language)

    @property
    def game(self) -> Game:
        """The game at the move that the page is looking at."""
        games, move = self.session.timeline.games, self.number("move")
        return games[-1 if move is None else min(move, len(games) - 1)]

    @property
    def peeking(self) -> Thing | None:
        """The person who has the screen alone for a moment."""
        return next((person for person in self.session.people() if person.key == self.word("peek")), None)

    @property
    def revision(self) -> str:
        return self.field("revision", str)

    def screen(self, session: GameSession, move: int | None = None) -> Json:
        logged = self.number("log") or _LOGGED_MOVES
        return screens.game_screen(self.folder.rule_files, session, self.language, move, self.peeking, logged)


_Handler = Callable[[_TableRequest], Json | Response]


def _start_screen(call: _TableRequest) -> Json:
    variants = call.request.query_params.getlist("variant") if call.word("ticked") else None
    return screens.start_screen(call.folder.rule_files, variants, call.language)


def _start(call: _TableRequest) -> Json:
    colours, seats = call.field("colours", list), call.field("seats", list)
    seed = call.field("seed", str).strip()
    if len(colours) != len(seats):
        raise HTTPException(400, "Each colour needs a person or a bot.")
    if seed and not (seed.isascii() and seed.isdigit() and len(seed) <= 15):
        raise HTTPException(400, translate(call.language, "A seed is a whole number of up to 15 digits."))
    session = call.folder.start(call.field("variants", list), colours, seats, int(seed) if seed else None)
    return {"id": session.id}


def _upload(call: _TableRequest) -> Json:
    """The id of the opened game, or the names to choose from if the file has several scenarios."""
    file, scenario = decode_source(call.body, call.word("name") or "upload"), call.word("scenario")
    if not file.name.lower().endswith(".feature"):
        return {"id": call.folder.open(SavedGame.parse(file)).id}
    names = [scenario] if scenario else scenario_names(file)
    if len(names) > 1:
        return {"scenarios": names}
    return {"id": call.folder.open_scenario(file, names[0], call.request.query_params.getlist("variant")).id}


def _games(call: _TableRequest) -> Json:
    return saved_games(call.folder, call.number("count") or _LISTED_GAMES, call.language)


def _name(call: _TableRequest) -> Json:
    if not call.folder.rename(call.request.path_params["game"], " ".join(call.field("name", str).split())):
        raise no_such_game(call.language)
    return _games(call)


def _delete(call: _TableRequest) -> Json:
    if not call.folder.delete(call.request.path_params["game"]):
        raise no_such_game(call.language)
    return _games(call)


def _look(call: _TableRequest) -> Json:
    latest = call.folder.find_latest(call.request.path_params["game"])
    return call.screen(latest or call.session, call.number("move"))


def _rule(call: _TableRequest) -> Json:
    sight = call.session.sight(call.game, call.peeking)
    if sheet := rule_sheet(sight, call.word("key"), call.word("file"), call.number("line") or 0, call.language):
        return sheet
    raise HTTPException(404, translate(call.language, "The rules of this game have no such entry."))


def _why(call: _TableRequest) -> Json:
    sight = call.session.sight(call.game, call.peeking)
    try:
        return why_sheet(sight, call.word("key"), call.number("round"), call.language)
    except ValueError as error:
        raise HTTPException(404, str(error)) from None


def _move(call: _TableRequest) -> Json:
    call.session.move(call.revision, call.field("move", int))
    return call.screen(call.session)


def _bots(call: _TableRequest) -> Json:
    # An undo or a second window may have changed the game meanwhile, which is no error.
    with suppress(Stale):
        call.session.let_bots_move(call.revision, call.field("rush", bool))
    return call.screen(call.session)


def _undo(call: _TableRequest) -> Json:
    call.session.undo(call.revision)
    return call.screen(call.session)


def _redo(call: _TableRequest) -> Json:
    call.session.redo(call.revision)
    return call.screen(call.session)


def _play_on(call: _TableRequest) -> Json:
    call.session.play_on(call.revision)
    return call.screen(call.session)


def _branch(call: _TableRequest) -> Json:
    return call.screen(call.folder.branch(call.session, call.revision, call.field("move", int)))


def _replay(call: _TableRequest) -> Json:
    return call.screen(call.folder.replay_under_new_rules(call.session, call.revision))


def _save(call: _TableRequest) -> Response:
    return Response(call.session.saved().text(), media_type="application/json")


def _scenario(call: _TableRequest) -> Response:
    return Response(call.session.scenario(call.game), media_type="text/plain")


@asynccontextmanager
async def _ending(jobs: Jobs, _: Starlette) -> AsyncIterator[None]:
    """When the server ends, a run of the lab still writes its report so far."""
    yield
    jobs.close()


def create_app(folder: GameFolder, token: str = "") -> Starlette:
    """With a `token`, the designer's folder is open as a workshop to whoever has that."""

    def route(method: str, path: str, handler: _Handler, size: int = REQUEST_BYTES) -> Route:
        return api_route(method, path, partial(_TableRequest, folder=folder), handler, size)

    # Windows takes these from its registry, where they can be wrong, and then browsers refuse the files.
    for ending, media_type in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(media_type, ending)
    jobs = Jobs()
    routes = [
        route("GET", "catalogues", lambda _: {language: catalogue(language) for language in LANGUAGES}),
        route("GET", "start", _start_screen),
        route("GET", "games", _games),
        route("POST", "games", _start),
        route("POST", "uploads", _upload, limits.SAVED_GAME_BYTES),
        route("GET", "games/{game}", _look),
        route("GET", "games/{game}/pulse", lambda call: screens.pulse(folder.rule_files, call.session)),
        route("GET", "games/{game}/rule", _rule),
        route("GET", "games/{game}/why", _why),
        route("GET", "games/{game}/save", _save),
        route("GET", "games/{game}/scenario", _scenario),
        route("POST", "games/{game}/move", _move),
        route("POST", "games/{game}/bots", _bots),
        route("POST", "games/{game}/undo", _undo),
        route("POST", "games/{game}/redo", _redo),
        route("POST", "games/{game}/play-on", _play_on),
        route("POST", "games/{game}/name", _name),
        route("POST", "games/{game}/delete", _delete),
        route("POST", "games/{game}/branch", _branch),
        route("POST", "games/{game}/replay", _replay),
        *(workshop_routes(Workshop(own, folder), jobs, token) if token and (own := folder.rule_files.own) else ()),
        Mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard)], lifespan=partial(_ending, jobs))
