"""The site about itself: the API's page, the sitemap, and rules for crawlers."""

from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import PlainTextResponse

from ...catalog import queries
from ...catalog.reference import reference_of
from ...isa.target import all_targets
from .. import links
from ..site import render_once, site_of
from ..turns import medium_turn
from ..views.availability import family_members, neighbours

router = APIRouter(include_in_schema=False)

# Every edit is a new URL, so a crawler would never finish. Links to single words stay open for their previews.
_NOT_FOR_CRAWLERS = ("/api/", "/files", "/go", "/word", "/grid.svg", "/search?", "/compare?", "/changes?", "/*flip=")


@router.get("/docs")
def api_page(request: Request) -> Response:
    return render_once(
        request, "api.html", lambda: {"schema": request.app.openapi(), "example_request": example_request}
    )


def example_request(path: str, parameters: list[dict[str, Any]]) -> str | None:
    """A GET that works, from the examples in the schema; None where a required parameter has none."""
    examples = {found["name"]: next(iter(found["schema"].get("examples", ())), None) for found in parameters}
    if any(found["required"] and not examples[found["name"]] for found in parameters):
        return None
    query = {found["name"]: examples[found["name"]] for found in parameters if found["in"] == "query"}
    return links.with_query(path.format_map(examples), **query)


@router.get("/sitemap.xml", dependencies=[Depends(medium_turn)])
def sitemap(request: Request) -> Response:
    site = site_of(request)
    paths = ["/", "/decode", "/encode", "/compare", "/search", "/docs"]
    for target in all_targets():
        paths += [links.isa(target.id), links.table(target.id), f"/primer/{target.family}"]
        before, after = neighbours(target, family_members(target))
        paths += [links.changes(before.id, after.id)] * (before is not after)
        paths += [links.format_page(target.id, name) for name in reference_of(site.catalog, target).formats]
        for row in queries.list_variants(site.catalog, target.id):
            paths += [links.isa(target.id, row["mnemonic"]), links.isa(target.id, row["mnemonic"], row["key"])]
    template = site.templates.get_template("sitemap.xml")
    page = template.render(root=site.absolute_url(request, ""), paths=dict.fromkeys(paths))
    return Response(page, media_type="application/xml")


@router.get("/robots.txt")
def robots(request: Request) -> Response:
    site = site_of(request)
    rules = [f"Disallow: {site.url(path)}" for path in _NOT_FOR_CRAWLERS]
    return PlainTextResponse(
        "\n".join(["User-agent: *", *rules, f"Sitemap: {site.absolute_url(request, '/sitemap.xml')}", ""])
    )
