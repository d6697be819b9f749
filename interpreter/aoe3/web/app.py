"""The routes. Each reads its request, and does the work in a thread so that no other request waits."""

import mimetypes
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from aoe3.engine.position import Json
from aoe3.engine.wording import LANGUAGES
from aoe3.language import limits
from aoe3.language.faults import RulesError
from aoe3.records.game import Game
from aoe3.web import screens, transfers
from aoe3.web.excerpts import rule_behind
from aoe3.web.guard import Guard
from aoe3.web.room import Room
from aoe3.web.table import Stale, Table

REQUEST_BYTES = 64_000
_LOGGED_MOVES = 60


@dataclass(frozen=True)
class _Call:
    room: Room
    request: Request
    body: Any

    @property
    def table(self) -> Table:
        if table := self.room.find(self.request.path_params["game"]):
            return table
        raise HTTPException(404, "There is no such game in the folder of saved games.")

    @property
    def game(self) -> Game:
        """The game at the move that the page is looking at."""
        games, move = self.table.history.games, self.number("move")
        return games[-1 if move is None else min(move, len(games) - 1)]

    @property
    def language(self) -> str:
        return self.word("language") if self.word("language") in LANGUAGES else LANGUAGES[0]

    def word(self, name: str) -> str:
        return self.request.query_params.get(name, "")

    def number(self, name: str) -> int | None:
        text = self.word(name)
        if text and not (text.isascii() and text.isdigit() and len(text) < 10):
            raise HTTPException(400, f"`{name}` must be a whole number.")
        return int(text) if text else None

    def field(self, name: str, kind: type) -> Any:
        value = self.body.get(name) if isinstance(self.body, dict) else None
        if type(value) is not kind or (isinstance(value, list) and not all(type(item) is str for item in value)):
            raise HTTPException(400, f"The request lacks a proper `{name}`.")
        return value

    def screen(self, table: Table, move: int | None = None) -> Json:
        logged = self.number("log") or _LOGGED_MOVES
        return screens.game_screen(self.room.workshop, table, self.language, move, self.word("peek"), logged)


def _start_screen(call: _Call) -> Json:
    variants = call.request.query_params.getlist("variant") if call.word("ticked") else None
    return screens.start_screen(call.room, variants, call.language)


def _recent(call: _Call) -> Json:
    return {"games": list(call.room.recent())}


def _start(call: _Call) -> Json:
    colours, seats, seed = call.field("colours", list), call.field("seats", list), call.field("seed", str).strip()
    if len(colours) != len(seats):
        raise HTTPException(400, "Each colour needs a person or a bot.")
    if seed and not (seed.isascii() and seed.isdigit() and len(seed) <= 15):
        raise HTTPException(400, "A seed is a whole number of up to 15 digits.")
    seated = list(zip(colours, seats, strict=True))
    return {"id": call.room.start(call.field("variants", list), seated, int(seed) if seed else None).id}


def _upload(call: _Call) -> Json:
    variants = call.request.query_params.getlist("variant")
    return transfers.open_upload(call.room, call.body, call.word("name"), call.word("scenario"), variants)


def _show(call: _Call) -> Json:
    return call.screen(call.table, call.number("move"))


def _pulse(call: _Call) -> Json:
    return screens.pulse(call.room.workshop, call.table)


def _rule(call: _Call) -> Json:
    if rule := rule_behind(call.game, call.word("key"), call.word("file"), call.number("line") or 0, call.language):
        return rule
    raise HTTPException(404, "The rules of this game have no such entry.")


def _move(call: _Call) -> Json:
    call.table.move(call.field("revision", str), call.field("move", int))
    return call.screen(call.table)


def _bots(call: _Call) -> Json:
    # Being overtaken by an undo, or by a second window, is no mistake of anybody's.
    with suppress(Stale):
        call.table.let_bots_move(call.field("revision", str), call.field("rush", bool))
    return call.screen(call.table)


def _undo(call: _Call) -> Json:
    call.table.undo(call.field("revision", str))
    return call.screen(call.table)


def _branch(call: _Call) -> Json:
    return call.screen(call.room.branch(call.table, call.field("revision", str), call.field("move", int)))


def _replay(call: _Call) -> Json:
    return call.screen(call.room.replay_under_new_rules(call.table, call.field("revision", str)))


def _save(call: _Call) -> Response:
    return Response(call.table.saved(call.table.history.games[-1]).text(), media_type="application/json")


def _scenario(call: _Call) -> Response:
    return Response(transfers.scenario_of(call.table, call.game), media_type="text/plain")


def _refusal(status: int, *texts: str) -> Response:
    return JSONResponse({"findings": [{"severity": "fault", "text": text} for text in texts]}, status)


def _endpoint(room: Room, work: Callable[[_Call], Json | Response]) -> Callable[[Request], Awaitable[Response]]:
    async def read(request: Request) -> Any:
        if request.method != "POST" or work is _upload:
            return await request.body()
        try:
            return await request.json()
        except (ValueError, RecursionError):
            raise HTTPException(400, "The request is not JSON.") from None

    async def answer(request: Request) -> Response:
        try:
            result = await run_in_threadpool(work, _Call(room, request, await read(request)))
        except HTTPException as refusal:
            return _refusal(refusal.status_code, refusal.detail)
        except Stale:
            return _refusal(409, "The game has moved on since this was clicked. Nothing was changed.")
        except RulesError as error:
            return _refusal(422, *map(str, error.faults))
        return result if isinstance(result, Response) else JSONResponse(result)

    return answer


def create_app(room: Room) -> Starlette:
    def route(method: str, path: str, work: Callable[[_Call], Json | Response], size: int = REQUEST_BYTES) -> Route:
        return Route(f"/api/{path}", _endpoint(room, work), methods=[method], max_body_size=size)

    # Windows takes these from its registry, where they can be wrong, and then browsers refuse the files.
    for ending, media_type in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(media_type, ending)
    routes = [
        route("GET", "start", _start_screen),
        route("GET", "games", _recent),
        route("POST", "games", _start),
        route("POST", "uploads", _upload, limits.SAVED_GAME_BYTES),
        route("GET", "games/{game}", _show),
        route("GET", "games/{game}/pulse", _pulse),
        route("GET", "games/{game}/rule", _rule),
        route("GET", "games/{game}/save", _save),
        route("GET", "games/{game}/scenario", _scenario),
        route("POST", "games/{game}/move", _move),
        route("POST", "games/{game}/bots", _bots),
        route("POST", "games/{game}/undo", _undo),
        route("POST", "games/{game}/branch", _branch),
        route("POST", "games/{game}/replay", _replay),
        Mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Guard)])
