"""Keeps other web pages away from the table. It has no log-in, so the browser's own headers must tell."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any other name may be a stranger's that was pointed at this machine.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
# A form on another page can send neither type, and a script would have to ask first.
_POSTED_TYPES = ("application/json", "application/octet-stream")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        objection = _objection(scope) if scope["type"] == "http" else None
        app = PlainTextResponse(objection, 403) if objection else self._app
        await app(scope, receive, send_guarded)


def _objection(scope: Scope) -> str | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not _OWN_HOST.fullmatch(host):
        return "The table answers only at 127.0.0.1 and localhost."
    is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and scope["path"] != "/"
    if is_foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
        return "The table answers only its own page."
    if scope["method"] == "POST" and headers.get("content-type", "").partition(";")[0] not in _POSTED_TYPES:
        return "The table takes no forms."
    return None
