"""The pages of an upload: its functions and their listings."""

from collections import Counter
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException

from ...isa.errors import UserError
from ...isa.target import find_target
from ...objects.file_type import identify
from ...objects.short_names import distinct_short_names
from .. import links
from ..edits import edited_offsets
from ..incoming import IncomingFile
from ..site import render, site_of
from ..turns import RequestTurn, checkpoint
from ..uploads import Upload
from ..views.addresses import read_listed_address
from ..views.code import target_of_assembly
from ..views.editor import why_not_editable
from ..views.files import (
    MAX_ANALYSED_LINES,
    OpenFunction,
    Pager,
    likeliest_target,
    open_function,
    sorted_functions,
    with_wave,
)
from ..views.listing import listing_of, origin_of
from ..views.mix import mix_of
from ..views.overview import Overview
from ..views.source_file import has_source
from ..views.subject import Subject
from .code import decode_page, encode_page
from .forms import fitting
from .uploading import PRIVATE, Found, Opened, Page, store

router = APIRouter(prefix="/files", include_in_schema=False)

_FUNCTIONS_A_PAGE = 100


def _is_from_script(request: Request) -> bool:
    """The page's script wants to be told where to go, so that the next page is not fetched twice."""
    return request.headers.get("accept") == "application/json"


@router.get("")
def upload_page(request: Request) -> Response:
    return render(request, "files/upload.html")


@router.post("")
async def upload_form(request: Request, turn: RequestTurn) -> Response:
    incoming = IncomingFile(request)
    try:
        stored = await store(request, turn, incoming)
    except (UserError, HTTPException) as error:
        status, reason = (400, error) if isinstance(error, UserError) else (error.status_code, error.detail)
        headers = PRIVATE | dict(getattr(error, "headers", None) or {})
        if _is_from_script(request):
            return JSONResponse({"error": f"{incoming.name}: {reason}"}, status, headers)
        return render(request, "files/upload.html", status, headers, upload_error=f"{incoming.name}: {reason}")
    arch = incoming.fields.get("arch", "")
    if isinstance(stored, Upload):
        return _go_to(request, links.with_query(f"/files/{stored.token}", arch=arch))
    return await run_in_threadpool(_as_paste, request, stored, arch)


def _as_paste(request: Request, text: str, arch: str) -> Response:
    """A text file opens as it would in the box of the page that suits it."""
    path, name, page = ("/encode", "text", encode_page) if target_of_assembly(text) else ("/decode", "hex", decode_page)
    if link := fitting(path, arch=arch, **{name: text}):
        return _go_to(request, link)
    if _is_from_script(request):
        return JSONResponse({"post": {"url": site_of(request).url(path), "name": name, "text": text}}, headers=PRIVATE)
    return page(request, {"arch": arch, name: text})


def _go_to(request: Request, path: str) -> Response:
    url = site_of(request).url(path)
    return JSONResponse({"location": url}, headers=PRIVATE) if _is_from_script(request) else RedirectResponse(url, 303)


@router.get("/{token}")
def functions_page(
    request: Request, upload: Opened, arch: str = "", function: str = "", page: Page = 1, sort: str = ""
) -> Response:
    contents = upload.contents
    if contents is None or (len(contents.functions) == 1 and not function):
        return listing_page(request, upload, 0, arch)
    arch = find_target(arch).id if arch else ""
    found = sorted_functions(contents.matching(arch, function, checkpoint), sort)
    pager = Pager(page, _FUNCTIONS_A_PAGE, len(found)).checked()
    shown = found[pager.first : pager.stop]
    return render(
        request,
        "files/functions.html",
        headers=PRIVATE,
        upload=upload,
        has_source=has_source(upload),
        functions=shown,
        names=distinct_short_names((entry.symbol, entry.name) for _, entry in shown),
        counts=Counter(entry.arch.partition(":")[0] for entry in contents.functions),
        pager=pager,
        arch=arch,
        filter=function,
        sort=sort,
        columns=list(
            dict.fromkeys(name for _, entry in shown for name, value in entry.resources.items() if value is not None)
        ),
    )


@router.post("/{token}/delete")
def delete_form(request: Request, upload: Found) -> Response:
    upload.delete()
    return render(request, "files/upload.html", headers=PRIVATE, deleted=True)


@router.get("/{token}/{number}")
def listing_page(
    request: Request,
    upload: Opened,
    number: int,
    arch: str = "",
    base: str = "",
    page: Page = 1,
    at: str = "",
    line: str = "",
    text: str | None = None,
    radix: int = 10,
    wave: str = "",
) -> Response:
    """`at` turns to an address; `line` also opens that line, and `text` tries an edit of it."""
    if upload.contents is None and not arch:
        return _offer_page(request, upload)
    with open_function(upload, number, with_wave(arch, wave), base, upload.edits) as function:
        try:
            address = read_listed_address(line or at, is_hex=radix == 16)
            pager, problem = function.pager(page, address), ""
        except UserError as error:
            address, pager, problem = None, function.pager(page, None), str(error)
        frame, analysed = function.frame(site_of(request).url, range(pager.first, pager.stop)), function.analysed
        return render(
            request,
            "files/listing.html",
            400 if problem else 200,
            headers=PRIVATE,
            upload=upload,
            function=function,
            pager=pager,
            listing=listing_of(function.page(pager), frame, analysed),
            overview=None if analysed is None else Overview(Subject(analysed, frame)),
            most_analysed=MAX_ANALYSED_LINES,
            marked=address,
            edited=edited_offsets(upload.edits, number),
            is_editable=not why_not_editable(function),
            has_source=has_source(upload),
            at=at,
            problem=problem,
            opened=_line_context(function, address, text) if line and address is not None else None,
        )


def _offer_page(request: Request, upload: Upload) -> Response:
    """Any bytes decode as something, so only the visitor can say that a file is raw code."""
    with upload.path.open("rb") as stream:
        file_type = identify(stream)
        likeliest = None if file_type.name else likeliest_target(stream)
    return render(request, "files/raw.html", headers=PRIVATE, upload=upload, file_type=file_type, likeliest=likeliest)


@router.get("/{token}/{number}/line")
def line_fragment(
    request: Request, upload: Opened, number: int, line: str, arch: str = "", base: str = "", text: str | None = None
) -> Response:
    with open_function(upload, number, arch, base, upload.edits) as function:
        opened = _line_context(function, read_listed_address(line) or 0, text)
        template = "files/_line.html" if text is None else "files/_edit.html"
        return render(request, template, headers=PRIVATE, function=function, opened=opened)


def _line_context(function: OpenFunction, address: int, text: str | None) -> dict[str, Any]:
    context: dict[str, Any] = {"instruction": function.lines.at(address), "text": text, "patch": None, "error": None}
    source = function.code.metadata.line_at(address)
    context["origin"] = source and origin_of(source, function.frame(str))
    if text is not None:
        try:
            context["patch"] = function.plan(address, text, force=True)
        except UserError as error:
            context["error"] = str(error)
    return context


@router.get("/{token}/{number}/mix")
def mix_page(request: Request, upload: Opened, number: int, arch: str = "", base: str = "") -> Response:
    with open_function(upload, number, arch, base, upload.edits) as function:
        mix = mix_of(function.code.target, function.mix)
        return render(request, "files/mix.html", headers=PRIVATE, function=function, mix=mix)
