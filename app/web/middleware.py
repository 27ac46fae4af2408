"""What every response gets: security headers, caching, a line in the log; and a limit on what is posted."""

import logging
from hashlib import blake2b
from urllib.parse import quote

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 8 << 20
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # URLs hold people's code
}
_UPLOAD_PATHS = ("/files", "/api/v1/files")  # they stream to disk under limits of their own

_log = logging.getLogger("isaview.access")


class Policy:
    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self._app, self._prefix = app, prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if not f"{scope['path']}/".startswith(f"{self._prefix}/"):  # a proxy may take the prefix off, or not
            scope["path"] = self._prefix + scope["path"]
        scope["root_path"], method = self._prefix, scope["method"]
        if method == "HEAD":  # link checkers and health checks use it; the server drops the body
            scope = {**scope, "method": "GET"}
        held: list[Message] = []

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                held.append(message)
                return
            if held:
                start = held.pop()
                _add_headers(scope, start, message)
                _log.info("%s %s %d", method, _loggable_path(scope), start["status"])
                await send(start)
            await send(message)

        is_upload = scope["path"].removeprefix(self._prefix).startswith(_UPLOAD_PATHS)
        return await self._app(scope, receive if is_upload else _limited(receive), send_with_headers)


def _add_headers(scope: Scope, start: Message, first_body: Message) -> None:
    """Also turns the response into a 304 where the client has it already."""
    request, headers = Headers(scope=scope), MutableHeaders(scope=start)
    headers.update(SECURITY_HEADERS)
    if headers.get("content-type", "").startswith("text/html"):
        headers.add_vary_header("HX-Request-Type")
    # Fragments are never kept, so a cache that ignores Vary cannot serve one as a page.
    is_shared = scope["method"] == "GET" and start["status"] == 200 and request.get("hx-request-type") != "partial"
    caching = headers.setdefault("Cache-Control", "public, max-age=300" if is_shared else "no-store")
    if is_shared and "no-store" not in caching and not first_body.get("more_body"):
        headers["ETag"] = tag = f'W/"{blake2b(first_body.get("body", b""), digest_size=12).hexdigest()}"'
        if tag.removeprefix("W/") in request.get("if-none-match", ""):
            start["status"], first_body["body"] = 304, b""
            del headers["content-length"]


def _loggable_path(scope: Scope) -> str:
    """Never the query, which holds code, nor what follows an upload's path, which is the key to it."""
    before, upload, after = scope["path"].partition("/files/")
    return quote(before[:200] + upload) + ("..." if after else "")


def _limited(receive: Receive) -> Receive:
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > MAX_BODY_BYTES:
            raise HTTPException(413, f"a request may have at most {MAX_BODY_BYTES >> 20} MiB: upload a file instead")
        return message

    return receive_within_limit
