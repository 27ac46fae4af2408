"""The reference: targets, instructions, variants, formats, value tables and primers."""

from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from ...catalog import queries
from ...editing.edit import example_of
from ...isa.notes import notes_for, notes_of
from ...isa.waves import chosen_mode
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
    reference = lookup.reference_named(site_of(request).catalog, arch)
    if arch != reference.target.id:
        return _moved(request, links.isa(reference.target.id))
    return render_once(request, "target.html", lambda: browse.target_page(reference))


@router.get("/isa/{arch}/{mnemonic}")
def instruction_page(request: Request, arch: str, mnemonic: str) -> Response:
    reference = lookup.reference_named(site_of(request).catalog, arch)
    target = reference.target
    name = lookup.mnemonic_named(reference.catalog, target, mnemonic)
    if (arch, mnemonic) != (target.id, name):
        return _moved(request, links.isa(target.id, name))
    return render_once(request, "instruction.html", lambda: browse.instruction_page(reference, name))


@router.get("/isa/{arch}/{mnemonic}/{key}")
def variant_page(request: Request, arch: str, mnemonic: str, key: str, form: Form) -> Response:
    """Only the live form loads anything: the variants that its word could be."""
    reference = lookup.reference_named(site_of(request).catalog, arch)
    target, variant = reference.target, lookup.variant_named(reference, mnemonic, key)
    path = links.isa(target.id, variant.mnemonic, variant.key)
    if (arch, mnemonic, key) != (target.id, variant.mnemonic, variant.key):
        return _moved(request, path)
    if form.get("hex"):
        draft = draft_named({"kind": variant.kind, **form, "arch": target.id})
    else:
        in_mode = target.in_mode(chosen_mode(form.get("wave")))
        example = example_of(in_mode, in_mode.variant(variant.mnemonic, variant.key))
        draft = replace(example, address=read_address(form.get("address")) or 0)
    bench = open_workbench(draft, form, path)
    return render(
        request,
        "variant.html",
        headers=address_bar(request, bench.link, is_new_step=bench.is_changed),
        target=target,
        note=reference.note(variant.mnemonic),
        view=browse.variant_views(reference, [variant])[0],
        siblings=len(reference.keys(variant.mnemonic)),
        bench=bench,
    )


@router.get("/formats/{arch}/{name}")
def format_page(request: Request, arch: str, name: str) -> Response:
    reference = lookup.reference_named(site_of(request).catalog, arch)
    found = lookup.format_named(reference, name)
    return render_once(request, "format.html", lambda: browse.format_page(reference, found))


@router.get("/tables/{arch}")
def tables_page(request: Request, arch: str) -> Response:
    reference = lookup.reference_named(site_of(request).catalog, arch)
    return render_once(
        request, "tables.html", lambda: {"target": reference.target, "tables": browse.shared_tables(reference)}
    )


@router.get("/tables/{arch}/{slug}")
def table_page(request: Request, arch: str, slug: str) -> Response:
    reference = lookup.reference_named(site_of(request).catalog, arch)
    target, table = reference.target, lookup.table_named(reference, slug)
    users = browse.table_users(reference, table.slug)
    lines = table_lines(table.rows, notes_of(target), *users)
    combinations = queries.table_combinations(reference.catalog, target.id, table.slug)
    return render(
        request, "table.html", target=target, table=table, lines=lines, users=users, combinations=combinations
    )


@router.get("/primer/{family}")
def primer_page(request: Request, family: str) -> Response:
    members = lookup.family_named(family)
    sections = notes_for(members[0].family).primer
    words_of = partial(browse.example_words, site_of(request).catalog)
    context = {"members": members, "sections": sections, "instructions_of": words_of}
    return render_once(request, "primer.html", lambda: context)
