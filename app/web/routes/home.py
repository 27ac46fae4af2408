"""The one box, and search."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from ...catalog import queries
from ...isa.errors import UserError
from ...isa.notes import notes_for
from ..site import render, site_of
from ..views.intent import intent_of
from ..views.suggest import answer
from .code import decode_page, encode_page
from .forms import Form, address_bar, fitting

router = APIRouter(include_in_schema=False)


@router.api_route("/", methods=["GET", "POST"])
def home(request: Request, form: Form) -> Response:
    catalog, query = site_of(request).catalog, form.get("q", "")
    found: dict[str, Any] = {"intent": None, "answer": None, "problem": ""}
    try:
        found["intent"] = intent = intent_of(query, form.get("prefer", "")) if query.strip() else None
        found["answer"] = answer(catalog, query, limit=8) if intent and intent.page == "search" else None
    except UserError as error:
        found["problem"] = str(error)
    summaries = queries.list_targets(catalog)
    return render(
        request,
        "home.html",
        headers=address_bar(request, fitting("/", q=query) or "/"),
        q=query,
        counts={row["id"]: row["instructions"] for row in summaries},
        primers={row["family"] for row in summaries if notes_for(row["family"]).primer},
        **found,
    )


@router.api_route("/go", methods=["GET", "POST"])
def go(request: Request, form: Form) -> Response:
    """Sends the text on to the page that suits it."""
    query = form.get("q", "")
    intent = intent_of(query, form.get("prefer", ""))
    name = {"search": "q", "decode": "hex", "encode": "text"}[intent.page]
    parameters = {"arch": intent.arch, name: query[:300].strip() if intent.page == "search" else query}
    if link := fitting(f"/{intent.page}", **parameters):
        return RedirectResponse(site_of(request).url(link), 303)
    return (decode_page if intent.page == "decode" else encode_page)(request, parameters)


@router.get("/search")
def search(request: Request, q: str = "", arch: str = "") -> Response:
    headers = address_bar(request, fitting("/search", q=q, arch=arch) or "/search")
    return render(
        request, "search.html", headers=headers, q=q, arch=arch, answer=answer(site_of(request).catalog, q, arch)
    )
