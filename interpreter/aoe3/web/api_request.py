"""What every route does alike: it reads its request, and works in a thread so that no other request waits."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from aoe3.common.faults import RulesError
from aoe3.common.json_data import Json
from aoe3.common.translation import LANGUAGES, translate
from aoe3.web.encoding import encoded
from aoe3.workbench.designer_folder import ChangedOutside
from aoe3.workbench.game_folder import GameFolder
from aoe3.workbench.session import GameSession, Stale

REQUEST_BYTES = 64_000

T = TypeVar("T")


@dataclass(frozen=True)
class ApiRequest:
    request: Request
    body: bytes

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

    def field(self, name: str, kind: type[T]) -> T:
        """A field of the JSON body. A list or an object must be one of texts."""
        value = self._fields.get(name)
        items = value if isinstance(value, list) else value.values() if isinstance(value, dict) else ()
        if type(value) is not kind or not all(type(item) is str for item in items):
            raise HTTPException(400, f"The request lacks a proper `{name}`.")
        return value

    @cached_property
    def _fields(self) -> Json:
        try:
            fields = json.loads(self.body)
        except (ValueError, RecursionError):
            raise HTTPException(400, "The request is not JSON.") from None
        return fields if isinstance(fields, dict) else {}


def session_called(name: str, games: GameFolder, language: str) -> GameSession:
    if session := games.find(name):
        return session
    raise no_such_game(language)


def no_such_game(language: str) -> HTTPException:
    return HTTPException(404, translate(language, "There is no such game in the folder of saved games."))


Call = TypeVar("Call", bound=ApiRequest)


def api_route(
    method: str,
    path: str,
    read: Callable[[Request, bytes], Call],
    handler: Callable[[Call], Json | Response],
    size: int = REQUEST_BYTES,
) -> Route:
    async def answer(request: Request) -> Response:
        try:
            call = read(request, await request.body())
            result = await run_in_threadpool(handler, call)
        except HTTPException as refusal:
            return _refusal(refusal.status_code, refusal.detail)
        except Stale:
            told = translate(call.language, "The game has moved on since this was clicked. Nothing was changed.")
            return _refusal(409, told)
        except ChangedOutside as error:
            told = translate(call.language, "{file} was changed elsewhere, and is left as it is.", file=error)
            return _refusal(409, told)
        except RulesError as error:
            return _refusal(422, *map(str, error.faults))
        return result if isinstance(result, Response) else JSONResponse(encoded(result))

    return Route(f"/api/{path}", answer, methods=[method], max_body_size=size)


def _refusal(status: int, *texts: str) -> Response:
    return JSONResponse({"findings": [{"severity": "fault", "text": text} for text in texts]}, status)
