"""Decoding and encoding, and one word as a fragment or a drawing."""

from typing import Any

from fastapi import APIRouter, Request, Response

from ...isa.errors import UserError
from ...isa.target import find_target
from ...listing.pasted import editable_text
from ...paste.choose import PasteResult
from ...paste.links import unpack
from ...paste.reader import is_packed
from ..site import is_partial, render, site_of
from ..views.code import (
    Choice,
    assembled,
    draft_named,
    guess_target,
    lone_draft,
    nearest_target,
    read_code,
    shared_link,
    target_of_assembly,
)
from ..views.drawing import drawing
from ..views.inherited import inherited_settings, without_inherited
from ..views.source_file import file_of, suffix_of
from ..views.workbench import Workbench, open_workbench
from .forms import Form, address_bar, answer, as_link, link_to_text, settings_in, status_of

router = APIRouter(include_in_schema=False)


def _shown(form: dict[str, str], name: str) -> dict[str, str]:
    """The values of a page's own form, in the order that its links have."""
    text = unpack(packed) if (packed := form.get("packed")) else form.get(name, "")
    return {"arch": "", "wave": "", name: text} | settings_in(form)


@router.api_route("/decode", methods=["GET", "POST"])
async def decode(request: Request, form: Form) -> Response:
    if not is_partial(request):  # with JavaScript, `source.js` has done this
        form = without_inherited(form) | dict(request.query_params)
    if moved := as_link(request, "/decode", form):
        return moved
    return await answer(form.get("hex", ""), decode_page, request, form)


def decode_page(request: Request, form: dict[str, str]) -> Response:
    values = _shown(form, "hex")
    page: dict[str, Any] = {"result": None, "bench": None, "problem": "", "link": None}
    bench = None
    try:
        if values["hex"].strip():
            settings = (values["arch"], values["address"], values["kind"], form.get("order", ""))
            result = read_code(values["hex"], *settings, form.get("prefer", ""), values["wave"])
            interpretation = result.best
            draft = lone_draft(interpretation.instructions, interpretation.kind, form.get("at", ""))
            bench = draft and open_workbench(draft, form)
            page |= {"result": result, "bench": bench, "link": bench.link if bench else shared_link(interpretation)}
            if is_packed(values["hex"]):  # the text names its own targets and addresses
                values |= {"hex": editable_text(interpretation), "arch": "", "wave": "", "address": ""}
            page["choices"] = [
                Choice(other, result.tied if other is interpretation else [interpretation])
                for other in result.interpretations
            ]
    except UserError as error:
        page["problem"] = str(error)
    is_edited = bool(bench and bench.is_edited)
    if bench and is_edited:
        values |= bench.query
    # An ambiguous paste must stay so until someone chooses, and a faulty one must keep its errors.
    found: PasteResult | None = page["result"]
    keeps_text = not found or (not is_edited and (found.tied or any(message.is_error for message in found.messages)))
    is_amiss = page["problem"] or (found and not bench and any(own.has_error for own in found.best.instructions))
    if is_amiss and (target := target_of_assembly(values["hex"])):
        page["assembly_link"] = link_to_text("/encode", "text", {"arch": target.id, "text": values["hex"]})
        keeps_text = True
    link = (link_to_text("/decode", "hex", values) if keeps_text else None) or page["link"] or "/decode"
    page["long_link"] = link if "#" in link else None
    headers = address_bar(request, link, is_new_step=bool(bench and bench.is_changed))
    page["inherited"] = inherited_settings(values, page["link"] or "", is_packed(form.get("hex", "")))
    return render(request, "decode.html", status_of(request, bool(page["problem"])), headers, form=values, **page)


@router.api_route("/encode", methods=["GET", "POST"])
def encode(request: Request, form: Form) -> Response:
    return as_link(request, "/encode", form) or encode_page(request, form)


@router.post("/encode/file")
def download(request: Request, form: Form) -> Response:
    """The file that the text describes, or else the page, which says why there is none."""
    return encode_page(request, form, downloads=True)


def encode_page(request: Request, form: dict[str, str], downloads: bool = False) -> Response:
    values = _shown(form, "text") | {"fix": "" if form.get("fix", "") in ("", "0", "false") else "1"}
    page: dict[str, Any] = {"result": None, "bench": None, "problem": ""}
    linked = values
    try:
        if values["text"].strip():
            text = values["text"]
            arch, wave = values["arch"], values["wave"]
            target = find_target(arch) if arch else guess_target(text, form.get("prefer", ""), wave)
            target = target or nearest_target(text)
            result = assembled(target, text, values["address"], values["kind"], wave, bool(values["fix"]))
            page["suffix"] = suffix = suffix_of(result)
            file = file_of(result) if suffix else None
            if isinstance(file, list):
                result.errors = file
            elif file and downloads:
                disposition = {"Content-Disposition": f'attachment; filename="shader{suffix}"'}
                return Response(file, headers=disposition, media_type="application/octet-stream")
            draft = None if result.errors else lone_draft(result.instructions)
            linked = values | {"arch": target.id}
            page |= {"result": result, "bench": draft and Workbench(draft)}
    except UserError as error:
        page["problem"] = str(error)
    page["link"] = link = link_to_text("/encode", "text", linked)
    page["long_link"] = link if link and "#" in link else None
    status = status_of(request, bool(page["problem"] or (page["result"] and page["result"].errors)))
    return render(request, "encode.html", status, address_bar(request, link or "/encode"), form=values, **page)


@router.get("/word")
def word_fragment(request: Request, form: Form) -> Response:
    return render(request, "word.html", bench=Workbench(draft_named(form)))


@router.get("/grid.svg")
def grid_drawing(request: Request, form: Form) -> Response:
    instruction = draft_named(form).instruction
    template = site_of(request).templates.get_template("grid.svg")
    svg = template.render(drawing(instruction, form.get("msb") == "left"), instruction=instruction)
    key = instruction.variant.key if instruction.variant else "word"
    disposition = f'inline; filename="{instruction.target.id}-{key}.svg"'
    return Response(svg, headers={"Content-Disposition": disposition}, media_type="image/svg+xml")
