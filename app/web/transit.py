"""Bounds the bytes on their way in or out, and the time that a slow client may take over them."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .turns import Busy

MAX_BODY_BYTES = 8 << 20
PIECE_BYTES = 128 << 10  # a connection may hold this much uncounted
_UPLOAD_PATHS = ("/files", "/api/v1/files", "/diff")  # posted to, they stream to disk under limits of their own
_TRANSIT_BYTES = 128 << 20
_PIECE_SECONDS = 30


class _Full(Exception):
    """`Busy`, but past the handlers of the app, for which the answer has already begun."""


class _Abandoned(Exception):
    """The client is too slow to be sent the rest of its answer."""


class _Room:
    """Bytes held for clients, who may be slow. The last to be let in may pass the limit, so that any answer fits."""

    def __init__(self, refusal: type[Exception]) -> None:
        self._held, self._refusal = 0, refusal

    @contextmanager
    def holding(self, size: int) -> Iterator[None]:
        if self._held >= _TRANSIT_BYTES:
            raise self._refusal
        self._held += size
        try:
            yield
        finally:
            self._held -= size


class Transit:
    """The middleware. `respond` turns a refusal into an answer."""

    def __init__(self, app: ASGIApp, respond: Callable[[Request, Exception], Response]) -> None:
        self._app, self._respond = app, respond
        self._incoming, self._outgoing = _Room(Busy), _Room(_Full)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        is_upload = scope["method"] == "POST" and scope["path"].removeprefix(scope["root_path"]) in _UPLOAD_PATHS
        try:
            with ExitStack() as held:
                receive = _timed(receive) if is_upload else self._counted(_timed(receive), held)
                await self._app(scope, receive, self._paced(send))
        except _Full:
            await self._respond(Request(scope), Busy())(scope, receive, send)
        except _Abandoned:
            pass

    def _counted(self, receive: Receive, held: ExitStack) -> Receive:
        size = 0

        async def receive_counted() -> Message:
            nonlocal size
            message = await receive()
            size += (more := len(message.get("body", b"")))
            if size > MAX_BODY_BYTES:
                raise HTTPException(
                    413, f"a request may have at most {MAX_BODY_BYTES >> 20} MiB: upload a file instead"
                )
            if size > PIECE_BYTES and more:
                held.enter_context(self._incoming.holding(more))
            return message

        return receive_counted

    def _paced(self, send: Send) -> Send:
        """A long answer goes out in pieces, or the server would buffer it uncounted."""
        start: list[Message] = []

        async def send_in_time(message: Message) -> None:
            try:
                async with asyncio.timeout(_PIECE_SECONDS):
                    if start:
                        await send(start.pop())
                    await send(message)
            except TimeoutError:
                raise _Abandoned from None

        async def send_paced(message: Message) -> None:
            if message["type"] == "http.response.start":
                return start.append(message)
            body = message.get("body", b"")
            if len(body) <= PIECE_BYTES:
                return await send_in_time(message)
            with self._outgoing.holding(len(body)):
                for at in range(0, len(body), PIECE_BYTES):
                    await send_in_time({**message, "body": body[at : at + PIECE_BYTES], "more_body": True})
                return await send_in_time({**message, "body": b""})

        return send_paced


def _timed(receive: Receive) -> Receive:
    """Each piece of a body has a deadline of its own, so a large one may take long but can neither stall nor drip."""
    deadline: float | None = None
    size, has_ended = 0, False

    async def receive_in_time() -> Message:
        nonlocal deadline, size, has_ended
        if has_ended:  # all that can follow is the client's leaving
            return await receive()
        if deadline is None or size >= PIECE_BYTES:
            deadline, size = asyncio.get_running_loop().time() + _PIECE_SECONDS, 0
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            slow = f"the request stalled: {PIECE_BYTES >> 10} KiB of it must arrive every {_PIECE_SECONDS} seconds"
            raise HTTPException(408, slow, {"Connection": "close"}) from None
        size += len(message.get("body", b""))
        has_ended = not message.get("more_body")
        return message

    return receive_in_time
