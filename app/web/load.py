"""Bounds a worker's memory: costly requests take turns, and bytes on their way in or out are counted.

A request starts as light and runs at once. Code that finds it to be costly calls `weigh` before it spends or changes
anything. The request is then dropped, waits for a slot with no thread and no partial results, and starts again.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from enum import IntEnum

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 8 << 20
_UPLOAD_PATHS = ("/files", "/api/v1/files")  # posted to, they stream to disk under limits of their own
PIECE_BYTES = 128 << 10  # a connection may hold this much uncounted
_TRANSIT_BYTES = 128 << 20
_TRANSIT_SECONDS = 300
_RETRY_SECONDS = 10


class Weight(IntEnum):
    LIGHT = 0
    MEDIUM = 1
    HEAVY = 2

    @classmethod
    def of(cls, size: int, most_light: int, most_medium: int) -> "Weight":
        return cls((size > most_light) + (size > most_medium))


# Threads share one core, so more slots would add memory and no speed. Lanes keep a kernel ahead of a library.
_SLOTS = {Weight.MEDIUM: 2, Weight.HEAVY: 1}


class Busy(HTTPException):
    def __init__(self) -> None:
        message = "the server is busy with other large requests: try again in a few seconds"
        super().__init__(503, message, {"Retry-After": str(_RETRY_SECONDS)})


class _Heavier(Exception):
    def __init__(self, weight: Weight) -> None:
        self.weight = weight


class _Full(Exception):
    """`Busy`, but past the handlers of the app, for which the answer has already begun."""


class _Abandoned(Exception):
    """The client is too slow to be sent the rest of its answer."""


class _Ticket:
    """The slot that one request holds, if any."""

    def __init__(self, lanes: dict[Weight, asyncio.Semaphore], patience: float) -> None:
        self._lanes, self._patience = lanes, patience
        self.weight = Weight.LIGHT

    async def take(self, weight: Weight) -> None:
        if weight <= self.weight:
            return
        self.give_back()
        try:
            async with asyncio.timeout(self._patience):
                await self._lanes[weight].acquire()
        except TimeoutError:
            raise Busy from None
        self.weight = weight

    def give_back(self) -> None:
        if self.weight:
            self._lanes[self.weight].release()
        self.weight = Weight.LIGHT


_ticket: ContextVar[_Ticket] = ContextVar("ticket")


def weigh(weight: Weight) -> None:
    """Returns only if this request holds a slot for such work. Otherwise it starts again once it does."""
    if (ticket := _ticket.get(None)) and ticket.weight < weight:
        raise _Heavier(weight)


def is_light() -> bool:
    return not _ticket.get().weight


async def wait_for_slot(weight: Weight) -> None:
    """For a request that cannot start again, because its body has gone to disk."""
    await _ticket.get().take(weight)


class _Transit:
    """Bytes held for clients, who may be slow. The last to be let in may pass the limit, so that any answer fits."""

    def __init__(self) -> None:
        self._held = 0

    @contextmanager
    def holding(self, size: int) -> Iterator[None]:
        if self._held >= _TRANSIT_BYTES:
            raise _Full
        self._held += size
        try:
            yield
        finally:
            self._held -= size


class Load:
    """The middleware. `respond` turns a refusal into an answer."""

    def __init__(self, app: ASGIApp, patience: float, respond: Callable[[Request, Exception], Response]) -> None:
        self._app, self._patience, self._respond = app, patience, respond
        self._lanes = {weight: asyncio.Semaphore(slots) for weight, slots in _SLOTS.items()}
        self._incoming, self._outgoing = _Transit(), _Transit()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        ticket = _Ticket(self._lanes, self._patience)
        token = _ticket.set(ticket)
        try:
            if scope["method"] == "POST" and scope["path"].removeprefix(scope["root_path"]) in _UPLOAD_PATHS:
                await self._app(scope, receive, self._paced(send, ticket))
            else:
                await self._run_in_turn(Request(scope, receive), self._paced(send, ticket), ticket)
        except (HTTPException, ClientDisconnect, _Full) as refusal:
            await self._respond(Request(scope), Busy() if isinstance(refusal, _Full) else refusal)(scope, receive, send)
        except _Abandoned:
            pass
        finally:
            ticket.give_back()
            _ticket.reset(token)

    async def _run_in_turn(self, request: Request, send: Send, ticket: _Ticket) -> None:
        with ExitStack() as held:
            body = await self._body(request, held)
            weight = Weight.of(len(body), 16 << 10, 512 << 10)  # even parsing it can take thirty times its size
            while True:
                await ticket.take(weight)
                if weight and await request.is_disconnected():  # a live form drops a request at the next keystroke
                    raise ClientDisconnect
                try:
                    return await self._app(dict(request.scope), _replaying(body, request.receive), send)
                except _Heavier as heavier:
                    weight = heavier.weight

    async def _body(self, request: Request, held: ExitStack) -> bytes:
        body = bytearray()
        try:
            async with asyncio.timeout(_TRANSIT_SECONDS):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > MAX_BODY_BYTES:
                        limit = f"a request may have at most {MAX_BODY_BYTES >> 20} MiB: upload a file instead"
                        raise HTTPException(413, limit)
                    if len(body) > PIECE_BYTES and chunk:
                        held.enter_context(self._incoming.holding(len(chunk)))
        except TimeoutError:
            raise HTTPException(408, f"a request must arrive within {_TRANSIT_SECONDS} seconds") from None
        return bytes(body)

    def _paced(self, send: Send, ticket: _Ticket) -> Send:
        """A finished answer needs no slot. A long one goes out in pieces, or the server would buffer it uncounted."""
        start: list[Message] = []

        async def send_paced(message: Message) -> None:
            if message["type"] == "http.response.start":
                return start.append(message)
            ticket.give_back()
            body = message.get("body", b"")
            if len(body) <= PIECE_BYTES:
                if start:
                    await send(start.pop())
                return await send(message)
            with self._outgoing.holding(len(body)):
                try:
                    async with asyncio.timeout(_TRANSIT_SECONDS):
                        if start:
                            await send(start.pop())
                        for at in range(0, len(body), PIECE_BYTES):
                            await send({**message, "body": body[at : at + PIECE_BYTES], "more_body": True})
                        return await send({**message, "body": b""})
                except TimeoutError:
                    raise _Abandoned from None

        return send_paced


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
