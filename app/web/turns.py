"""Requests that bring code take turns, which bounds a worker's memory and leaves time for reference pages and search.

A route's dependencies weigh its input and wait for a turn before the work begins. Long work calls `checkpoint`.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextvars import ContextVar
from enum import IntEnum
from typing import Annotated
from weakref import WeakValueDictionary

import anyio
from fastapi import Depends, HTTPException, Request
from starlette.requests import ClientDisconnect

from ..isa.errors import UserError

MOST_CPU_SECONDS = 20
_RETRY_SECONDS = 10


class Weight(IntEnum):
    LIGHT = 1
    MEDIUM = 2
    HEAVY = 3

    @classmethod
    def of(cls, size: int, most_light: int, most_medium: int) -> "Weight":
        return cls(1 + (size > most_light) + (size > most_medium))


# Threads share one core, so more slots would add memory and no speed. Lanes keep a keystroke ahead of a library.
_SLOTS = {Weight.LIGHT: 4, Weight.MEDIUM: 2, Weight.HEAVY: 1}
_MOST_SLOTS_A_CLIENT = 2


class Busy(HTTPException):
    def __init__(self) -> None:
        message = "the server is busy with other large requests: try again in a few seconds"
        super().__init__(503, message, {"Retry-After": str(_RETRY_SECONDS)})


class Lanes:
    """A worker's limiters. A client queues at a gate of its own first, so its backlog delays only itself."""

    def __init__(self, wait_seconds: float) -> None:
        self.wait_seconds = wait_seconds
        self._lanes = {weight: anyio.CapacityLimiter(slots) for weight, slots in _SLOTS.items()}
        self._gates: WeakValueDictionary[tuple[str, Weight], anyio.CapacityLimiter] = WeakValueDictionary()

    def limiters(self, client: str, weight: Weight) -> tuple[anyio.CapacityLimiter, anyio.CapacityLimiter]:
        gate = anyio.CapacityLimiter(min(_SLOTS[weight], _MOST_SLOTS_A_CLIENT))
        return self._gates.setdefault((client, weight), gate), self._lanes[weight]


class Turn:
    """One request's place in a lane."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._held: list[anyio.CapacityLimiter] = []
        self._departure: asyncio.Future[object] | None = None
        self._cpu_deadline: float | None = None
        self.weight: Weight | None = None

    async def take(self, weight: Weight) -> None:
        """Moves up to this weight's lane, unless it is there or higher. The request's body must have been read."""
        self._cpu_deadline = None  # what follows may be another thread's work
        if self.weight and weight <= self.weight:
            return
        self._give_back()
        lanes: Lanes = self._request.app.state.lanes
        if weight > Weight.LIGHT:
            self._watch_client()
        for limiter in lanes.limiters(self._request.client.host if self._request.client else "", weight):
            try:
                limiter.acquire_on_behalf_of_nowait(self)
            except anyio.WouldBlock:
                await self._wait_for(limiter, lanes.wait_seconds)
            self._held.append(limiter)
        self.weight = weight
        self.check_client()  # a live form drops a request at the next keystroke

    def check_client(self) -> None:
        if self._departure and self._departure.done():
            raise ClientDisconnect

    def checkpoint(self) -> None:
        """For the one thread that does the request's work."""
        self.check_client()
        now = time.thread_time()
        self._cpu_deadline = self._cpu_deadline or now + MOST_CPU_SECONDS
        if now > self._cpu_deadline:
            raise UserError(f"this takes more than a request's {MOST_CPU_SECONDS} seconds: use the isaview command")

    def end(self) -> None:
        self._give_back()
        if self._departure:
            self._departure.cancel()  # which also stops work that a shutdown has left behind

    async def _wait_for(self, limiter: anyio.CapacityLimiter, seconds: float) -> None:
        self._watch_client()
        try:
            with anyio.fail_after(seconds):
                await limiter.acquire_on_behalf_of(self)
        except TimeoutError:
            raise Busy from None

    def _watch_client(self) -> None:
        async def departure() -> None:
            while (await self._request.receive())["type"] != "http.disconnect":
                pass

        self._departure = self._departure or asyncio.ensure_future(departure())

    def _give_back(self) -> None:
        while self._held:
            self._held.pop().release_on_behalf_of(self)


_current: ContextVar[Turn | None] = ContextVar("turn", default=None)


async def _turn(request: Request) -> AsyncIterator[Turn]:
    token = _current.set(turn := Turn(request))
    try:
        yield turn
    finally:
        turn.end()
        _current.reset(token)


# It ends with the route's function, so an answer that is slow to travel holds no slot.
RequestTurn = Annotated[Turn, Depends(_turn, scope="function")]


async def medium_turn(turn: RequestTurn) -> None:
    await turn.take(Weight.MEDIUM)


def checkpoint() -> None:
    """Raises if the client of the request at hand has left, or the request has had its time."""
    if turn := _current.get():
        turn.checkpoint()


def is_light() -> bool:
    turn = _current.get()
    return turn is None or turn.weight in (None, Weight.LIGHT)
