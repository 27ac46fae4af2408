"""What every route needs: the settings, the catalog, links and rendering."""

import gzip
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup, escape

from ..catalog.meanings import NOTATION
from ..catalog.store import open_catalog
from ..editing.changes.difference import counted
from ..isa.notes import CATEGORIES, CERTAINTIES
from ..isa.target import all_targets, oldest_first
from ..listing.lines import printed_words
from ..objects.short_names import short_name
from . import links
from .assets import Assets
from .settings import Settings
from .templating import Templates
from .views.browse import home_examples
from .views.functions import VIEW_FUNCTIONS
from .views.sections import sections_of

_CODE = re.compile(r"`([^`]+)`")
_KEPT_PAGES = 512
_FRAGMENTS = ("main", "result")  # the parts of `base.html` that htmx may ask for alone


class Site:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.catalog = open_catalog(Path(settings.cache) if settings.cache else None)
        self.assets = Assets()
        self._pages: dict[str, bytes] = {}
        self.templates = Templates()
        self.templates.globals.update(
            url=self.url,
            static_url=lambda name: self.url(self.assets.path(name)),
            links=links,
            home_examples=partial(home_examples, self.catalog),
            targets=oldest_first(all_targets()),
            CATEGORIES=CATEGORIES,
            CERTAINTIES=CERTAINTIES,
            NOTATION=NOTATION,
            settings=settings,
            sections_of=sections_of,
            printed_words=printed_words,
            short_name=short_name,
        )
        self.templates.globals.update(VIEW_FUNCTIONS)
        self.templates.filters.update(prose=prose, plain=plain, sentence=sentence, counted=counted)

    def kept_page(self, path: str, template: str, context: Callable[[], Mapping[str, Any]]) -> bytes:
        """A page that depends only on the catalog, in gzip. The latest are kept."""
        page = self._pages.pop(path, None)
        if page is None:
            html = self.templates.get_template(template).render(context(), fragment="")
            page = gzip.compress(html.encode(), compresslevel=4, mtime=0)
        self._pages[path] = page
        for stale in list(self._pages)[:-_KEPT_PAGES]:
            self._pages.pop(stale, None)
        return page

    def url(self, path: str, **query: object) -> str:
        """A path of ours under the site's prefix. Empty parameters are left out."""
        return self.settings.root_path + links.with_query(path, **query)

    def absolute_url(self, request: Request, path: str) -> str:
        origin = self.settings.origin or f"{request.scope['scheme']}://{request.headers.get('host', '')}"
        return origin + self.url(path)


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def own_path(request: Request) -> str:
    """Without the site's prefix."""
    return str(request.scope["path"]).removeprefix(site_of(request).settings.root_path)


def is_partial(request: Request) -> bool:
    """htmx wants a piece of a page. Going back also comes through htmx, and wants all of it."""
    return request.headers.get("hx-request-type") == "partial"


def render(
    request: Request, template: str, /, status: int = 200, headers: Mapping[str, str] | None = None, **context: Any
) -> HTMLResponse:
    """A template that extends `base.html` gives htmx only its block `main` or `result`, if that is the target."""
    site = site_of(request)
    target = request.headers.get("hx-target", "").rpartition("#")[2]
    fragment = (target if target in _FRAGMENTS else "main") if is_partial(request) else ""
    page = site.templates.get_template(template).render(context, fragment=fragment)
    return HTMLResponse(page, status, headers)


def render_once(request: Request, template: str, context: Callable[[], Mapping[str, Any]]) -> HTMLResponse:
    """For a page that depends only on its path and the catalog."""
    if is_partial(request):
        return render(request, template, **context())
    page = site_of(request).kept_page(own_path(request), template, context)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return HTMLResponse(page, headers={"Content-Encoding": "gzip"})
    return HTMLResponse(gzip.decompress(page))


def prose(text: str) -> Markup:
    """Notes mark code with backticks."""
    return Markup(_CODE.sub(r"<code>\1</code>", str(escape(text))))


def plain(text: str) -> str:
    return " ".join(text.replace("`", "").split())


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
