"""Tells when a worker has nothing to answer, so that its own work delays no request."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LULL_SECONDS = 0.1  # a client that asks for one page after another leaves shorter gaps


class Activity:
    def __init__(self) -> None:
        self._under_way, self._last_end = 0, 0.0

    @contextmanager
    def request(self) -> Iterator[None]:
        self._under_way += 1
        try:
            yield
        finally:
            self._under_way -= 1
            self._last_end = time.monotonic()

    @property
    def is_idle(self) -> bool:
        return not self._under_way and time.monotonic() > self._last_end + _LULL_SECONDS

    async def lull(self) -> None:
        await asyncio.sleep(0.001)  # a request that has arrived needs a few turns of the loop to be counted
        while not self.is_idle:
            await asyncio.sleep(_LULL_SECONDS)
