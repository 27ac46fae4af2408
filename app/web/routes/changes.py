"""Comparing two targets, or one instruction on two targets."""

from fastapi import APIRouter, Request, Response

from ...catalog.changes import changes
from ..site import render_once, site_of
from ..views import lookup
from ..views.changes import instruction_comparison

router = APIRouter(include_in_schema=False)


@router.get("/compare/{arch}/{other}")
def targets_page(request: Request, arch: str, other: str) -> Response:
    catalog, before, after = site_of(request).catalog, lookup.target_named(arch), lookup.target_named(other)
    sides = {"before": before, "after": after}
    return render_once(request, "changes.html", lambda: {**sides, "changes": changes(catalog, before.id, after.id)})


@router.get("/compare/{arch}/{other}/{mnemonic}")
def instruction_page(request: Request, arch: str, other: str, mnemonic: str) -> Response:
    catalog, before, after = site_of(request).catalog, lookup.target_named(arch), lookup.target_named(other)
    return render_once(request, "change.html", lambda: instruction_comparison(catalog, before, after, mnemonic))
