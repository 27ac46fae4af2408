"""What every response gets: security headers, caching, compression and a line in the log."""

import logging
import re
from hashlib import sha256
from urllib.parse import quote

from isal import isal_zlib
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.gzip import IdentityResponder
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..isa.lazy import cached_property
from .idle import Activity

REHEARSAL = "isaview.rehearsal"  # in the scope of a request that the worker makes to itself
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # URLs hold people's code
}
_RAW_SECURITY_HEADERS = Headers(SECURITY_HEADERS).raw
_CODING = re.compile(r"([\w*-]++)(\s*+;\s*+q\s*+=\s*+0\.?+0*+(?!\d))?[^,]*+")
_SHORTEST_COMPRESSED = 500
_LONGEST_WITHOUT_A_THREAD = 1 << 20

_log = logging.getLogger("isaview.access")


class Policy:
    """The outermost layer: the path prefix, the choice of encoding, security headers and the log."""

    def __init__(self, app: ASGIApp, prefix: str, activity: Activity) -> None:
        self._app, self._prefix, self._activity = app, prefix, activity

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if not f"{scope['path']}/".startswith(f"{self._prefix}/"):  # a proxy may take the prefix off, or not
            scope["path"] = self._prefix + scope["path"]
        scope["root_path"], method = self._prefix, scope["method"]
        if method == "HEAD":  # link checkers and health checks use it; the server drops the body
            scope = {**scope, "method": "GET"}
        request = MutableHeaders(scope=scope)  # the layers within only look for the word gzip
        request["accept-encoding"] = "gzip" if _accepts_gzip(request.getlist("accept-encoding")) else "identity"

        if REHEARSAL in scope:
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_page = headers.get("content-type", "").startswith("text/html")
                headers["Vary"] = "Accept-Encoding, HX-Request-Type" if is_page else "Accept-Encoding"
                headers.raw.extend(_RAW_SECURITY_HEADERS)
                _log.info("%s %s %d", method, _loggable_path(scope), message["status"])
            await send(message)

        with self._activity.request():
            return await self._app(scope, receive, send_with_headers)


class Caching:
    """The innermost layer, which sees each answer whole and uncompressed."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start: list[Message] = []

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                return start.append(message)
            if start:
                _add_caching(scope, start[0], message)
                await send(start.pop())
            return await send(message)

        return await self._app(scope, receive, send_with_headers)


class Compression:
    """gzip by ISA-L, which takes a fifth of zlib's time for the same size."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_accepted = (b"accept-encoding", b"gzip") in scope.get("headers", ())
        await (_Gzip(self._app, _SHORTEST_COMPRESSED) if is_accepted else self._app)(scope, receive, send)


class _Gzip(IdentityResponder):
    content_encoding = "gzip"

    @cached_property
    def _compressor(self) -> "isal_zlib.Compress":
        return isal_zlib.compressobj(wbits=16 + isal_zlib.MAX_WBITS)

    async def apply_compression(self, body: bytes, *, more_body: bool) -> bytes:
        def compress() -> bytes:
            start = self._compressor.compress(body)
            return start + self._compressor.flush(isal_zlib.Z_SYNC_FLUSH if more_body else isal_zlib.Z_FINISH)

        return compress() if len(body) <= _LONGEST_WITHOUT_A_THREAD else await run_in_threadpool(compress)


def _accepts_gzip(accept_encodings: list[str]) -> bool:
    is_accepted = {name: not refusal for name, refusal in _CODING.findall(",".join(accept_encodings).lower())}
    return is_accepted.get("gzip", is_accepted.get("*", False))


def _add_caching(scope: Scope, start: Message, first_body: Message) -> None:
    """Also turns the response into a 304 where the client has it already."""
    request, headers = Headers(scope=scope), MutableHeaders(scope=start)
    # Fragments are never kept, so a cache that ignores Vary cannot serve one as a page.
    is_shared = scope["method"] == "GET" and start["status"] == 200 and request.get("hx-request-type") != "partial"
    caching = headers.setdefault("Cache-Control", "public, max-age=300" if is_shared else "no-store")
    if is_shared and "no-store" not in caching and not first_body.get("more_body"):
        headers["ETag"] = tag = f'W/"{sha256(first_body.get("body", b"")).hexdigest()[:24]}"'
        if tag.removeprefix("W/") in request.get("if-none-match", ""):
            start["status"], first_body["body"] = 304, b""
            del headers["content-length"]


def _loggable_path(scope: Scope) -> str:
    """Never the query, which holds code, nor what follows an upload's path, which is the key to it."""
    before, upload, after = scope["path"].partition("/files/")
    return quote(before[:200] + upload) + ("..." if after else "")
