"""The reference: targets, instructions, variants, formats, value tables and primers."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from ...catalog import queries
from ...editing.edit import example_of
from ...isa.notes import notes_for
from .. import links
from ..site import render, render_once, site_of
from ..views import browse, lookup
from ..views.addresses import read_address
from ..views.code import draft_named
from ..views.tables import table_lines
from ..views.workbench import open_workbench
from .forms import Form, address_bar

router = APIRouter(include_in_schema=False)


def _moved(request: Request, path: str) -> Response:
    query = request.url.query
    return RedirectResponse(site_of(request).url(path) + (f"?{query}" if query else ""), 301)


@router.get("/isa")
def targets(request: Request) -> Response:
    return _moved(request, "/")


@router.get("/isa/{arch}")
def target_page(request: Request, arch: str) -> Response:
    target = lookup.target_named(arch)
    if arch != target.id:
        return _moved(request, links.isa(target.id))
    return render_once(request, "target.html", lambda: browse.target_page(site_of(request).catalog, target))


@router.get("/isa/{arch}/{mnemonic}")
def instruction_page(request: Request, arch: str, mnemonic: str) -> Response:
    target = lookup.target_named(arch)
    name = lookup.mnemonic_named(target, mnemonic)
    if (arch, mnemonic) != (target.id, name):
        return _moved(request, links.isa(target.id, name))
    return render_once(request, "instruction.html", lambda: browse.instruction_page(target, name))


@router.get("/isa/{arch}/{mnemonic}/{key}")
def variant_page(request: Request, arch: str, mnemonic: str, key: str, form: Form) -> Response:
    target = lookup.target_named(arch)
    variant = lookup.variant_named(target, mnemonic, key)
    path = links.isa(target.id, variant.mnemonic, variant.key)
    if (arch, mnemonic, key) != (target.id, variant.mnemonic, variant.key):
        return _moved(request, path)
    if form.get("hex"):
        draft = draft_named({"kind": variant.kind, **form, "arch": target.id})
    else:
        draft = replace(example_of(target, variant), address=read_address(form.get("address")) or 0)
    bench = open_workbench(draft, form, path)
    return render(
        request,
        "variant.html",
        headers=address_bar(request, bench.link, is_new_step=bench.is_changed),
        target=target,
        note=notes_for(target.family).instruction(variant.mnemonic),
        view=browse.variant_views(target, [variant])[0],
        siblings=len(target.variants_of(variant.mnemonic)),
        bench=bench,
    )


@router.get("/formats/{arch}/{name}")
def format_page(request: Request, arch: str, name: str) -> Response:
    target = lookup.target_named(arch)
    found = lookup.format_named(target, name)
    return render_once(request, "format.html", lambda: browse.format_page(site_of(request).catalog, target, found))


@router.get("/tables/{arch}")
def tables_page(request: Request, arch: str) -> Response:
    catalog, target = site_of(request).catalog, lookup.target_named(arch)
    return render_once(
        request, "tables.html", lambda: {"target": target, "tables": browse.shared_tables(catalog, target)}
    )


@router.get("/tables/{arch}/{slug}")
def table_page(request: Request, arch: str, slug: str) -> Response:
    catalog, target = site_of(request).catalog, lookup.target_named(arch)
    table = lookup.table_named(catalog, target, slug)
    users = [row["mnemonic"] for row in queries.table_users(catalog, table["id"])]
    lines = table_lines(queries.table_values(catalog, table["id"]), target.family, *users)
    combinations = queries.table_combinations(catalog, table["id"])
    return render(
        request, "table.html", target=target, table=table, lines=lines, users=users, combinations=combinations
    )


@router.get("/primer/{family}")
def primer_page(request: Request, family: str) -> Response:
    members = lookup.family_named(family)
    sections = notes_for(members[0].family).primer
    context = {"members": members, "sections": sections, "instructions_of": browse.example_instructions}
    return render_once(request, "primer.html", lambda: context)
