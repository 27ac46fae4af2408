"""What a worker does besides answering: preparing what first requests would wait for, and deleting old uploads."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from threading import Thread

from fastapi import FastAPI
from fastapi.concurrency import run_in_threadpool

from ..catalog import queries
from ..catalog.reference import reference_of
from ..isa.target import find_target
from . import links
from .site import Site
from .uploads import Uploads
from .views.browse import instruction_page

_SWEEP_SECONDS = 30
_PAGES_AHEAD = 8  # for each family


@asynccontextmanager
async def running(app: FastAPI) -> AsyncIterator[None]:
    site: Site = app.state.site
    sys.setswitchinterval(0.001)  # beside a large request, a small one waits this long at every system call
    Thread(target=_warm_up, args=[site], daemon=True).start()
    sweeper = asyncio.create_task(_sweep(Uploads(site.settings)))
    yield
    sweeper.cancel()


def _warm_up(site: Site) -> None:
    """Loads no target, and takes as long for thirty as for one of each family. Requests are answered meanwhile."""
    for name in site.templates.list_templates(["html"]):
        site.templates.get_template(name)
    # A family's longest pages read its notes, and draw most of the rows and grids that its other pages have.
    for row in queries.longest_instructions(site.catalog, _PAGES_AHEAD):
        context = partial(instruction_page, reference_of(site.catalog, find_target(row["arch"])), row["mnemonic"])
        site.kept_page(links.isa(row["arch"], row["mnemonic"]), "instruction.html", context)
    gc.freeze()  # none of this is ever freed, and walking it would pause a request


async def _sweep(uploads: Uploads) -> None:
    """Uploads go at the stated time even if nobody comes by."""
    while True:
        with suppress(OSError):
            await run_in_threadpool(uploads.sweep)
        await asyncio.sleep(_SWEEP_SECONDS)
