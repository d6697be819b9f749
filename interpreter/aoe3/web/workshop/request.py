"""A request to the workshop, and the way in which each tab lists its routes."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from aoe3.common import limits
from aoe3.common.json_data import Json
from aoe3.common.translation import translate
from aoe3.web.api_request import ApiRequest, session_called
from aoe3.workbench.session import GameSession
from aoe3.workbench.workshop.workshop import Workshop

T = TypeVar("T")

# Its own styles and pictures, but no script, and nothing from elsewhere.
_FRAMED_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'self'"
)


@dataclass(frozen=True)
class WorkshopRequest(ApiRequest):
    workshop: Workshop

    @property
    def file(self) -> str:
        """The name of one of the folder's files, which need not exist yet."""
        name = self.word("file")
        self.workshop.folder.path_of(name)
        return name

    @property
    def unsaved(self) -> dict[str, str]:
        return self.field("unsaved", dict)

    @property
    def session(self) -> GameSession:
        return session_called(self.word("game"), self.workshop.games, self.language)

    def still_kept(self, found: T | None) -> T:
        if found is None:
            raise HTTPException(404, translate(self.language, "This is no longer kept. Ask for it again."))
        return found


class Endpoint(NamedTuple):
    """`path` counts from /api/workshop/."""

    method: str
    path: str
    handler: Callable[[WorkshopRequest], Json | Response]
    size: int = 4 * limits.FILE_BYTES


def to_download(name: str, data: bytes) -> Json:
    """A file as part of an answer, so that what is said about it comes along."""
    return {"name": name, "base64": b64encode(data).decode()}


def framed_page(html: str) -> Response:
    """A page of its own, such as a report, for the workshop to show in a frame."""
    return HTMLResponse(html, headers={"Content-Security-Policy": _FRAMED_POLICY})
