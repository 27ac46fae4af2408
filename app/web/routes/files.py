"""The pages of an upload: its functions, their listings and patches."""

from collections import Counter
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException

from ...isa.errors import UserError
from ...isa.target import find_target
from ...listing.patching import plan_patch
from .. import links
from ..incoming import IncomingFile
from ..site import render, site_of
from ..views.code import read_address
from ..views.files import OpenFunction, Pager, brief_name, open_function
from ..views.listing import anchor_of, lines_of, mix_of
from .uploading import PRIVATE, Found, Page, patched_download, store

router = APIRouter(prefix="/files", include_in_schema=False)

_FUNCTIONS_A_PAGE = 100
_LOOK_BACK_LINES = 200
_INLINE_MIX_BYTES = 64 << 10


def _is_from_script(request: Request) -> bool:
    """The page's script wants to be told where to go, so that the next page is not fetched twice."""
    return request.headers.get("accept") == "application/json"


@router.get("")
def upload_page(request: Request) -> Response:
    return render(request, "files/upload.html")


@router.post("")
async def upload_form(request: Request) -> Response:
    incoming = IncomingFile(request)
    try:
        upload, as_paste = await store(request, incoming, takes_text=True)
    except (UserError, HTTPException) as error:
        status, reason = (400, error) if isinstance(error, UserError) else (error.status_code, error.detail)
        headers = PRIVATE | dict(getattr(error, "headers", None) or {})
        if _is_from_script(request):
            return JSONResponse({"error": f"{incoming.name}: {reason}"}, status, headers)
        return render(request, "files/upload.html", status, headers, upload_error=f"{incoming.name}: {reason}")
    url = site_of(request).url(as_paste or links.with_query(f"/files/{upload.token}", arch=incoming.fields.get("arch")))
    return JSONResponse({"location": url}, headers=PRIVATE) if _is_from_script(request) else RedirectResponse(url, 303)


@router.get("/{token}")
def functions_page(request: Request, upload: Found, arch: str = "", function: str = "", page: Page = 1) -> Response:
    contents = upload.contents
    if contents is None:
        return listing_page(request, upload, 0, arch)
    if len(contents.functions) == 1 and not function:
        return listing_page(request, upload, 0)
    arch = find_target(arch).id if arch else ""
    found = contents.matching(arch, function)
    pager = Pager(page, _FUNCTIONS_A_PAGE, len(found)).checked()
    return render(
        request,
        "files/functions.html",
        headers=PRIVATE,
        upload=upload,
        functions=found[pager.first : pager.stop],
        counts=Counter(entry.arch for entry in contents.functions),
        pager=pager,
        arch=arch,
        filter=function,
        brief_name=brief_name,
    )


@router.post("/{token}/delete")
def delete_form(request: Request, upload: Found) -> Response:
    upload.delete()
    return render(request, "files/upload.html", headers=PRIVATE, deleted=True)


@router.get("/{token}/{number}")
def listing_page(
    request: Request,
    upload: Found,
    number: int,
    arch: str = "",
    base: str = "",
    page: Page = 1,
    at: str = "",
    line: str = "",
    text: str | None = None,
) -> Response:
    """`at` turns to an address; `line` also opens that line, and `text` tries an edit of it."""
    url = site_of(request).url
    with open_function(upload, number, arch, base) as function:
        address = read_address(line or at)
        pager = function.pager(page, address)
        code = function.code

        def link_to(address: int) -> str | None:
            inside = code.address <= address < function.end
            return f"{url(function.path(at=hex(address)))}#{anchor_of(address)}" if inside else None

        has_barriers = code.target.family == "sass"
        earlier = function.lines.between(max(pager.first - _LOOK_BACK_LINES, 0), pager.first) if has_barriers else []
        return render(
            request,
            "files/listing.html",
            headers=PRIVATE,
            upload=upload,
            function=function,
            pager=pager,
            lines=lines_of(function.page(pager), link_to, earlier=earlier, end=function.end),
            marked=address,
            brief_name=brief_name,
            inline_mix_bytes=_INLINE_MIX_BYTES,
            opened=_line_context(function, read_address(line) or 0, text) if line else None,
            mix=mix_of(code.target, function.lines.mix) if code.window.size <= _INLINE_MIX_BYTES else None,
        )


@router.get("/{token}/{number}/line")
def line_fragment(
    request: Request, upload: Found, number: int, line: str, arch: str = "", base: str = "", text: str | None = None
) -> Response:
    with open_function(upload, number, arch, base) as function:
        opened = _line_context(function, read_address(line) or 0, text)
        template = "files/_line.html" if text is None else "files/_edit.html"
        return render(request, template, headers=PRIVATE, function=function, opened=opened)


def _line_context(function: OpenFunction, address: int, text: str | None) -> dict[str, Any]:
    context: dict[str, Any] = {"instruction": function.lines.at(address), "text": text, "patch": None, "error": None}
    if text is not None:
        try:
            context["patch"] = plan_patch(function.lines, address, text)
        except UserError as error:
            context["error"] = str(error)
    return context


@router.get("/{token}/{number}/mix")
def mix_page(request: Request, upload: Found, number: int, arch: str = "", base: str = "") -> Response:
    with open_function(upload, number, arch, base) as function:
        mix = mix_of(function.code.target, function.lines.mix)
        return render(request, "files/mix.html", headers=PRIVATE, function=function, mix=mix)


@router.post("/{token}/{number}/patch")
def patch_form(
    request: Request,
    upload: Found,
    number: int,
    line: Annotated[str, Form()],
    text: Annotated[str, Form()] = "",
    arch: Annotated[str, Form()] = "",
    base: Annotated[str, Form()] = "",
) -> Response:
    try:
        return patched_download(upload, number, arch, base, read_address(line) or 0, text)
    except UserError:
        response = listing_page(request, upload, number, arch, base, line=line, text=text)
        response.status_code = 400
        return response
