"""Loads what first requests would wait for, by rehearsing such requests."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator

from starlette.types import ASGIApp, Message

from ..catalog import queries
from ..codec.decoder import decode_one
from ..isa.model import Variant
from ..isa.renames import renamed_on
from ..isa.target import Target, all_targets
from . import links
from .middleware import REHEARSAL
from .site import Site
from .views.browse import home_examples
from .views.word import field_rows

_log = logging.getLogger(__name__)
_PAGES_AHEAD = 8  # for each family
_COMMON_VARIANTS = 30  # for each target


async def before_serving(app: ASGIApp, site: Site) -> None:
    """The decode page of a word of each family."""
    for word in home_examples(site.catalog):
        await _rehearse(app, links.word(word))


async def steps(app: ASGIApp, site: Site) -> AsyncIterator[None]:
    """Pauses after each short step. What most visitors need comes first."""
    for link in _first_links(site):
        await _rehearse(app, link)
        yield
    for name in site.templates.list_templates(["html"]):
        site.templates.get_template(name)
        yield
    for target, variant in _common_variants(site):
        _load(target, variant)
        yield
    # A family's longest pages read its notes, and draw most of the rows and grids that its other pages have.
    for row in queries.longest_instructions(site.catalog, _PAGES_AHEAD):
        await _rehearse(app, links.isa(row["arch"], row["mnemonic"]))
        yield


def _first_links(site: Site) -> Iterator[str]:
    yield "/"
    for word in home_examples(site.catalog):
        yield links.with_query("/decode", hex=word.data.hex())
        yield links.with_query("/search", q=word.mnemonic)
        yield links.with_query("/encode", arch=word.target.id, text=word.text)
        yield links.with_query("/run", arch=word.target.id, mnemonic=word.mnemonic)


def _common_variants(site: Site) -> Iterator[tuple[Target, Variant]]:
    """Not every target has counts from compiled code, so those of its family stand for them."""
    families = {target.family for target in all_targets()}
    common = {family: queries.common_variants(site.catalog, family, _COMMON_VARIANTS) for family in families}
    for target in all_targets():
        for row in common[target.family]:
            mnemonic = target.mnemonic_named(row["mnemonic"]) or renamed_on(target, row["mnemonic"]) or ""
            if (key := row["key"].replace(row["mnemonic"], mnemonic)) in target.keys_of(mnemonic):
                yield target, target.variant(mnemonic, key)


def _load(target: Target, variant: Variant) -> None:
    """What the decode page works out once for a variant."""
    data = variant.example.to_bytes(variant.size_of(variant.example), "little")
    found = decode_one(target, data, kind=variant.kind, is_trial=True)
    field_rows(found, explained=True, editable=True)
    _ = found.effects, found.exact


async def _rehearse(app: ASGIApp, link: str) -> None:
    path, _, query = link.partition("?")
    scope = {"type": "http", "method": "GET", "path": path, "query_string": query.encode(), REHEARSAL: True}

    async def receive() -> Message:
        return await asyncio.Future[Message]()  # there is no body, and no client to leave

    async def send(message: Message) -> None:
        if message.get("status", 200) != 200:
            _log.warning("warming up, %s gave status %d", link, message["status"])

    await app(scope | {"headers": [(b"accept-encoding", b"gzip")]}, receive, send)
