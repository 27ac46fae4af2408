"""What a worker does besides answering: warming up, bounding its memory and deleting old uploads."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI
from fastapi.concurrency import run_in_threadpool

from ..codec.forgetting import forget_definitions
from . import warm_up
from .idle import Activity
from .uploads import Uploads
from .work import Work

_SWEEP_SECONDS = 30
_YOUNG_OBJECTS = 200_000  # a large request keeps nearly all that it builds, so collecting sooner only costs time
_YOUNG_COLLECTIONS, _NEVER = 50, 1 << 30
_GROWTH_WHILE_IDLE, _GROWTH_WHILE_BUSY = 1.3, 2
_MOST_NEW_BLOCKS = 3_000_000  # about 300 MB; all that can be worked out for all targets would take over a gigabyte
_FIRST_PATIENCE, _RETRY_SECONDS = 0.25, 10


@asynccontextmanager
async def running(app: FastAPI) -> AsyncIterator[None]:
    sys.setswitchinterval(0.001)  # beside a large request, a small one waits this long at every system call
    thresholds = gc.get_threshold()
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_COLLECTIONS, _NEVER)
    await warm_up.before_serving(app, app.state.site)
    gc.freeze()  # none of this is ever freed
    works = (_keep_warm(app), _collect_garbage(app.state.activity), _sweep(Uploads(app.state.site.settings)))
    tasks = [asyncio.create_task(work) for work in works]
    yield
    for task in tasks:
        task.cancel()
    gc.set_threshold(*thresholds)


async def _keep_warm(app: FastAPI) -> None:
    """Whenever the worker has gathered too much, it forgets the definitions and warms up anew."""
    while True:
        warming = asyncio.create_task(_warm_up(app))
        try:
            await _forget_past(sys.getallocatedblocks() + _MOST_NEW_BLOCKS, app.state.work)
        finally:
            warming.cancel()


async def _forget_past(most_blocks: int, work: Work) -> None:
    """Beside a long request it soon lets the others in again, and tries later with more patience."""
    patience = _FIRST_PATIENCE
    while True:
        await asyncio.sleep(1)
        if sys.getallocatedblocks() <= most_blocks:
            patience = _FIRST_PATIENCE
            continue
        try:
            async with work.standstill(patience):
                if sys.getallocatedblocks() > most_blocks:  # it was not just what those requests held
                    forget_definitions()
                    gc.collect()
                    return
        except TimeoutError:
            patience *= 2
            await asyncio.sleep(_RETRY_SECONDS)


async def _warm_up(app: FastAPI) -> None:
    activity: Activity = app.state.activity
    async for _ in warm_up.steps(app, app.state.site):
        gc.collect(0)
        await activity.lull()


async def _collect_garbage(activity: Activity) -> None:
    """Python would walk the whole heap within some request. Here that waits for a lull, unless it grows too much."""
    kept = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(1)
        is_idle = activity.is_idle
        if sys.getallocatedblocks() > kept * (_GROWTH_WHILE_IDLE if is_idle else _GROWTH_WHILE_BUSY):
            gc.collect()
            kept = sys.getallocatedblocks()
        else:
            gc.collect(1 if is_idle else 0)


async def _sweep(uploads: Uploads) -> None:
    """Uploads go at the stated time even if nobody comes by."""
    while True:
        with suppress(OSError):
            await run_in_threadpool(uploads.sweep)
        await asyncio.sleep(_SWEEP_SECONDS)
