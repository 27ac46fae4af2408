"""What a worker does besides answering: warming up, collecting garbage and deleting old uploads."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI
from fastapi.concurrency import run_in_threadpool

from . import warm_up
from .idle import Activity
from .uploads import Uploads

_SWEEP_SECONDS = 30
_YOUNG_OBJECTS = 200_000  # a large request keeps nearly all that it builds, so collecting sooner only costs time
_YOUNG_COLLECTIONS, _NEVER = 50, 1 << 30
_GROWTH_WHILE_IDLE, _GROWTH_WHILE_BUSY = 1.3, 2


@asynccontextmanager
async def running(app: FastAPI) -> AsyncIterator[None]:
    sys.setswitchinterval(0.001)  # beside a large request, a small one waits this long at every system call
    thresholds = gc.get_threshold()
    gc.set_threshold(_YOUNG_OBJECTS, _YOUNG_COLLECTIONS, _NEVER)
    await warm_up.before_serving(app, app.state.site)
    gc.freeze()  # none of this is ever freed
    works = (_warm_up(app), _collect_garbage(app.state.activity), _sweep(Uploads(app.state.site.settings)))
    tasks = [asyncio.create_task(work) for work in works]
    yield
    for task in tasks:
        task.cancel()
    gc.set_threshold(*thresholds)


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
