"""Gives a worker a moment in which no request is being worked on."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLL_SECONDS = 0.002


class Work:
    def __init__(self) -> None:
        self.tasks: set[object] = set()
        """Those of the requests that are being worked on."""
        self.is_admitting = asyncio.Event()
        self.is_admitting.set()

    @asynccontextmanager
    async def standstill(self, patience: float) -> AsyncIterator[None]:
        """Holds new requests back until the others are done, and for the block, which must not await.

        Raises TimeoutError if they take more than `patience` seconds.
        """
        self.is_admitting.clear()
        try:
            async with asyncio.timeout(patience):
                while self.tasks:
                    await asyncio.sleep(_POLL_SECONDS)
            yield
        finally:
            self.is_admitting.set()


class Tracking:
    """The middleware. A slow client is no work: neither while its body arrives, nor once its answer has begun."""

    def __init__(self, app: ASGIApp, work: Work) -> None:
        self._app, self._work = app, work

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        task, tasks = asyncio.current_task(), self._work.tasks

        async def receive_at_rest() -> Message:
            if asyncio.current_task() not in tasks:  # another task watches for the client's leaving
                return await receive()
            tasks.remove(task)
            try:
                return await receive()
            finally:
                tasks.add(task)

        async def send_at_rest(message: Message) -> None:
            tasks.discard(task)
            await send(message)

        await self._work.is_admitting.wait()
        tasks.add(task)
        try:
            return await self._app(scope, receive_at_rest, send_at_rest)
        finally:
            tasks.discard(task)
