"""Loading ahead what first requests would otherwise wait for."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from threading import Thread

from fastapi import FastAPI

from ..isa.notes import notes_for
from ..isa.target import all_targets
from . import links
from .site import Site
from .views.browse import instruction_page

_MANY_VARIANTS = 12  # such a page takes tens of milliseconds to draw


@asynccontextmanager
async def warming_up(app: FastAPI) -> AsyncIterator[None]:
    """In the background: requests are answered meanwhile, and load what they need themselves."""
    Thread(target=warm_up, args=[app.state.site], daemon=True).start()
    yield


def warm_up(site: Site) -> None:
    for name in site.templates.list_templates(["html"]):
        site.templates.get_template(name)
    for target in all_targets():
        notes_for(target.family)
        _ = target.variants, target.formats
        gc.freeze()  # none of this is ever freed, and walking it would pause a request for 0.2 s
    for target in all_targets():
        for mnemonic in target.mnemonics:
            if len(target.variants_of(mnemonic)) >= _MANY_VARIANTS:
                context = partial(instruction_page, target, mnemonic)
                site.kept_page(links.isa(target.id, mnemonic), "instruction.html", context)
    gc.freeze()
