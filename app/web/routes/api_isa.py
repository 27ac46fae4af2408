"""The JSON twins of the reference pages."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request
from fastapi.responses import JSONResponse

from ...catalog import queries
from ...catalog.export import Exporter
from ...isa.notes import notes_for
from ..site import site_of
from ..turns import medium_turn
from ..views import browse, lookup
from ..views.changes import Comparison, instruction_json, targets_json
from ..views.suggest import answer
from .api_models import ERRORS

router = APIRouter(prefix="/api/v1", responses=ERRORS)

Arch = Annotated[str, Path(description="A target's id or alias", examples=["sm90"])]
Other = Annotated[str, Path(description="The target to compare with", examples=["sm100"])]
Mnemonic = Annotated[str, Path(examples=["I2I"])]


def _columns(records: queries.Records, *names: str) -> list[dict[str, Any]]:
    return [{name: record[name] for name in names} for record in records]


@router.get("/", summary="The targets")
def targets(request: Request) -> JSONResponse:
    return JSONResponse({"targets": [dict(row) for row in queries.list_targets(site_of(request).catalog)]})


@router.get("/isa/{arch}", summary="A target's instructions, formats and opcodes")
def target(request: Request, arch: Arch) -> JSONResponse:
    reference = lookup.reference_named(site_of(request).catalog, arch)
    catalog, found = reference.catalog, reference.target
    instructions, variants = queries.list_instructions(catalog, found.id), queries.list_variants(catalog, found.id)
    return JSONResponse(
        {
            "arch": found.id,
            "name": found.name,
            "product": found.product,
            "instructions": _columns(instructions, "mnemonic", "title", "category", "variants", "seen"),
            "formats": list(reference.formats),
            "opcodes": _columns(variants, "key", "mnemonic", "format", "opcode_bits", "opcode"),
        }
    )


@router.get("/isa/{arch}/{mnemonic}", summary="An instruction's variants, with masks, matches and fields")
def instruction(request: Request, arch: Arch, mnemonic: Mnemonic) -> JSONResponse:
    reference, exporter = lookup.reference_named(site_of(request).catalog, arch), Exporter()
    name = lookup.mnemonic_named(reference.catalog, reference.target, mnemonic)
    variants, note = reference.variants(name), reference.note(name)
    described = exporter.instruction(variants, note, *reference.meanings([(variants, note)]))
    shared = {"types": exporter.types, "definitions": reference.definitions(variants)}
    return JSONResponse({"arch": reference.target.id, **described, **shared})


@router.get("/isa/{arch}/{mnemonic}/{key}", summary="One variant, and its example decoded")
def variant(
    request: Request, arch: Arch, mnemonic: Mnemonic, key: Annotated[str, Path(examples=["I2I_R_R"])]
) -> JSONResponse:
    reference, exporter = lookup.reference_named(site_of(request).catalog, arch), Exporter()
    named = lookup.variant_named(reference, mnemonic, key)
    described = {**exporter.variant(named), "decoded": reference.decoded_example(named)}
    described["definitions"] = reference.definitions([named])
    return JSONResponse({"arch": reference.target.id, **described, "types": exporter.types})


@router.get(
    "/export/{arch}",
    summary="A target's whole definition, as `isaview export` prints it",
    dependencies=[Depends(medium_turn)],
)
def export(request: Request, arch: Arch) -> JSONResponse:
    return JSONResponse(Exporter().whole(lookup.reference_named(site_of(request).catalog, arch)))


@router.get("/formats/{arch}/{name}", summary="A format's fields, and the variants that use it")
def format_(
    request: Request, arch: Annotated[str, Path(examples=["vega"])], name: Annotated[str, Path(examples=["VOP1"])]
) -> JSONResponse:
    reference, exporter = lookup.reference_named(site_of(request).catalog, arch), Exporter()
    named = lookup.format_named(reference, name)
    variants = _columns(browse.format_variants(reference, named), "key", "mnemonic", "opcode")
    described = {**exporter.format(named), "variants": variants}
    return JSONResponse({"arch": reference.target.id, **described, "types": exporter.types})


@router.get("/tables/{arch}", summary="The value tables that several instructions share")
def tables(request: Request, arch: Arch) -> JSONResponse:
    return JSONResponse({"tables": browse.shared_tables(lookup.reference_named(site_of(request).catalog, arch))})


@router.get("/tables/{arch}/{slug}", summary="One value table")
def table(request: Request, arch: Arch, slug: str) -> JSONResponse:
    reference = lookup.reference_named(site_of(request).catalog, arch)
    found = lookup.table_named(reference, slug)
    about = {"arch": reference.target.id, "slug": found.slug, "name": found.name, "width": found.width}
    values = [row._asdict() for row in found.rows]
    return JSONResponse({**about, "values": values, "used_by": browse.table_users(reference, found.slug)})


@router.get("/primer/{family}", summary="How a family's encoding works")
def primer(
    family: Annotated[str, Path(description="A family or one of its targets", examples=["sm90"])],
) -> JSONResponse:
    name = lookup.family_named(family)[0].family
    return JSONResponse({"family": name, "sections": [asdict(section) for section in notes_for(name).primer]})


@router.get("/search", summary="Instructions by name, words, modifier, format or opcode, best first")
def search(
    request: Request, q: Annotated[str, Query(examples=["population count"])] = "", arch: str = ""
) -> JSONResponse:
    site = site_of(request)
    return JSONResponse(asdict(answer(site.catalog, q, arch, site.settings.root_path)))


@router.get(
    "/compare/{arch}/{other}",
    summary="The instructions that differ between two targets",
    dependencies=[Depends(medium_turn)],
)
def compare_targets(arch: Arch, other: Other) -> JSONResponse:
    return JSONResponse(targets_json(Comparison.named(arch, other)))


@router.get("/compare/{arch}/{other}/{mnemonic}", summary="One instruction on two targets")
def compare_instruction(request: Request, arch: Arch, other: Other, mnemonic: Mnemonic) -> JSONResponse:
    sides = Comparison.named(arch, other)
    name = sides.mnemonic(site_of(request).catalog, mnemonic)
    return JSONResponse(instruction_json(sides, sides.instruction(name)))
