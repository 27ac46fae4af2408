"""Comparing two targets, or one instruction on two targets."""

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse

from .. import links
from ..site import render_once, site_of
from ..turns import medium_turn
from ..views import changes

router = APIRouter(include_in_schema=False)


@router.get("/changes")
def picked(request: Request, before: str = "", after: str = "", mnemonic: str = "") -> Response:
    """Sends a picker's choice on to its page."""
    sides = changes.Comparison.named(before, after)
    return RedirectResponse(site_of(request).url(links.changes(sides.before.id, sides.after.id, mnemonic[:100])), 303)


@router.get("/compare/{arch}/{other}", dependencies=[Depends(medium_turn)])
def targets_page(request: Request, arch: str, other: str) -> Response:
    sides = changes.Comparison.named(arch, other)
    return render_once(request, "changes.html", lambda: changes.targets_page(sides))


@router.get("/compare/{arch}/{other}/{mnemonic}")
def instruction_page(request: Request, arch: str, other: str, mnemonic: str) -> Response:
    sides = changes.Comparison.named(arch, other)
    name = sides.mnemonic(site_of(request).catalog, mnemonic)
    return render_once(request, "change.html", lambda: changes.instruction_page(sides, name))
