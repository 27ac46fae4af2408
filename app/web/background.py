"""What a worker does besides answering: loading ahead what requests would wait for, and deleting old uploads."""

import asyncio
import gc
import sys
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from threading import Thread

from fastapi import FastAPI
from fastapi.concurrency import run_in_threadpool

from ..isa.notes import notes_for
from ..isa.target import all_targets
from . import links
from .site import Site
from .uploads import Uploads
from .views.browse import instruction_page

_SWEEP_SECONDS = 30
_MANY_VARIANTS = 14  # such a page takes twice as long to draw the first time, and then nears 50 ms


@asynccontextmanager
async def running(app: FastAPI) -> AsyncIterator[None]:
    site: Site = app.state.site
    sys.setswitchinterval(0.001)  # beside a large request, a small one waits this long at every system call
    Thread(target=_warm_up, args=[site], daemon=True).start()
    sweeper = asyncio.create_task(_sweep(Uploads(site.settings)))
    yield
    sweeper.cancel()


def _warm_up(site: Site) -> None:
    """Requests are answered meanwhile, and load what they need themselves."""
    for name in site.templates.list_templates(["html"]):
        site.templates.get_template(name)
    for target in all_targets():
        notes_for(target.family)
        _ = target.variants, target.formats
        gc.freeze()  # none of this is ever freed, and walking it would pause a request for 0.2 s
    for target in all_targets():
        counts = Counter(variant.mnemonic for variant in target.variants)
        for rank, (mnemonic, count) in enumerate(counts.most_common()):
            if rank and count < _MANY_VARIANTS:  # a target's first page loads what the others share
                break
            context = partial(instruction_page, target, mnemonic)
            site.kept_page(links.isa(target.id, mnemonic), "instruction.html", context)
    gc.freeze()


async def _sweep(uploads: Uploads) -> None:
    """Uploads go at the stated time even if nobody comes by."""
    while True:
        with suppress(OSError):
            await run_in_threadpool(uploads.sweep)
        await asyncio.sleep(_SWEEP_SECONDS)
