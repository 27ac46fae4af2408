"""Uploads: opening a binary, its functions, their listings and patches, as pages and as JSON."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, FastAPI, Form, Query, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse, StreamingResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException

from ...inputs.containers import is_container
from ...inputs.text import as_text, looks_like_text
from ...isa.errors import UserError
from ...isa.target import find_target
from ...listing.contents import Contents
from ...listing.lines import place_in
from ...listing.patching import plan_patch
from .. import links
from ..incoming import IncomingFile
from ..middleware import MAX_BODY_BYTES
from ..site import render, site_of
from ..uploads import Upload, Uploads
from ..views.code import read_code
from ..views.files import OpenFunction, Pager, brief_name, patched_copy
from ..views.listing import anchor_of, lines_of, mix_of

PRIVATE = {"Cache-Control": "private, no-store", "X-Robots-Tag": "noindex"}
_FUNCTIONS_A_PAGE = 100
_SWEEP_SECONDS = 30
_LOOK_BACK_LINES = 200
_INLINE_MIX_BYTES = 64 << 10
_BINARY = {"schema": {"type": "string", "format": "binary"}}


@asynccontextmanager
async def _sweeping(app: FastAPI) -> AsyncIterator[None]:
    """Uploads go at the stated time even if nobody comes by."""

    async def sweep() -> None:
        while True:
            with suppress(OSError):
                await run_in_threadpool(Uploads(app.state.site.settings).sweep)
            await asyncio.sleep(_SWEEP_SECONDS)

    task = asyncio.create_task(sweep())
    yield
    task.cancel()


router = APIRouter(lifespan=_sweeping)
pages = APIRouter(prefix="/files", include_in_schema=False)
api = APIRouter(prefix="/api/v1/files", tags=["files"])

Page = Annotated[int, Query(ge=1)]


def _find(request: Request, token: str) -> Upload:
    return Uploads(site_of(request).settings).find(token)


Found = Annotated[Upload, Depends(_find)]


def _address(text: str | int) -> int:
    try:
        return text if isinstance(text, int) else int(text or "0", 0)
    except ValueError:
        raise UserError(f"expected a decimal or 0x address, not {str(text)[:40]!r}") from None


@contextmanager
def _opened(upload: Upload, number: int, arch: str, base: str) -> Iterator[OpenFunction]:
    with upload.path.open("rb") as stream:
        yield OpenFunction(upload, stream, number, arch, _address(base))


def _is_from_script(request: Request) -> bool:
    """The page's script wants to be told where to go, so that the next page is not fetched twice."""
    return request.headers.get("accept") == "application/json"


def _examine(upload: Upload, name: str, takes_text: bool) -> str | None:
    """Finishes the upload, or gives the path that decodes it if it is a listing in text."""
    with upload.path.open("rb") as stream:
        if not upload.size:
            raise UserError("the file is empty")
        if is_container(stream):
            upload.finish(name, Contents.of(stream))
            return None
        stream.seek(0)
        start = stream.read(MAX_BODY_BYTES)
    if not (takes_text and looks_like_text(start)):
        upload.finish(name, None)
        return None
    reading = read_code(as_text(start)).best if upload.size == len(start) else None
    if not reading or not reading.link_text:
        raise UserError("this file is a long listing in text: paste it into the decode box, or open the binary")
    return links.with_query("/decode", arch=reading.arch, hex=reading.link_text, kind=reading.kind)


async def _store(request: Request, incoming: IncomingFile, takes_text: bool) -> tuple[Upload, str | None]:
    uploads = Uploads(site_of(request).settings)
    with uploads.new(incoming.announced_size) as upload:
        await uploads.receive(upload, incoming.chunks())
        return upload, await run_in_threadpool(_examine, upload, incoming.name, takes_text)


@pages.get("")
def upload_page(request: Request) -> Response:
    return render(request, "files/upload.html")


@pages.post("")
async def upload_form(request: Request) -> Response:
    incoming = IncomingFile(request)
    try:
        upload, as_paste = await _store(request, incoming, takes_text=True)
    except (UserError, HTTPException) as error:
        status, reason = (400, error) if isinstance(error, UserError) else (error.status_code, error.detail)
        if _is_from_script(request):
            return JSONResponse({"error": f"{incoming.name}: {reason}"}, status, PRIVATE)
        return render(request, "files/upload.html", status, PRIVATE, upload_error=f"{incoming.name}: {reason}")
    url = site_of(request).url(as_paste or links.with_query(f"/files/{upload.token}", arch=incoming.fields.get("arch")))
    return JSONResponse({"location": url}, headers=PRIVATE) if _is_from_script(request) else RedirectResponse(url, 303)


@pages.get("/{token}")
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


@pages.post("/{token}/delete")
def delete_form(request: Request, upload: Found) -> Response:
    upload.delete()
    return render(request, "files/upload.html", headers=PRIVATE, deleted=True)


@pages.get("/{token}/{number}")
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
    with _opened(upload, number, arch, base) as function:
        address = _address(line or at) if line or at else None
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
            opened=_line_context(function, _address(line), text) if line else None,
            mix=mix_of(code.target, function.lines.mix) if code.window.size <= _INLINE_MIX_BYTES else None,
        )


@pages.get("/{token}/{number}/line")
def line_fragment(
    request: Request, upload: Found, number: int, line: str, arch: str = "", base: str = "", text: str | None = None
) -> Response:
    with _opened(upload, number, arch, base) as function:
        opened = _line_context(function, _address(line), text)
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


@pages.get("/{token}/{number}/mix")
def mix_page(request: Request, upload: Found, number: int, arch: str = "", base: str = "") -> Response:
    with _opened(upload, number, arch, base) as function:
        mix = mix_of(function.code.target, function.lines.mix)
        return render(request, "files/mix.html", headers=PRIVATE, function=function, mix=mix)


@pages.post("/{token}/{number}/patch")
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
        return _patched_copy(upload, number, arch, base, _address(line), text)
    except UserError:
        response = listing_page(request, upload, number, arch, base, line=line, text=text)
        response.status_code = 400
        return response


def _patched_copy(upload: Upload, number: int, arch: str, base: str, address: int, text: str) -> Response:
    with _opened(upload, number, arch, base) as function:
        patch = plan_patch(function.lines, address, text)
    stem, dot, suffix = upload.name.partition(".")
    headers = PRIVATE | {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(f'{stem}.patched{dot}{suffix}', safe='')}",
        "Content-Length": str(upload.size),
        "Content-Encoding": "identity",  # compressing a large library would hold up the worker
    }
    copy = patched_copy(upload.path.open("rb"), patch)
    return StreamingResponse(copy, headers=headers, media_type="application/octet-stream")


class Edit(BaseModel):
    address: int | str
    text: str
    arch: str = ""
    base: int | str = 0


@api.post(
    "",
    status_code=201,
    summary="Upload a binary, as the whole body or as the form field `file`",
    openapi_extra={"requestBody": {"content": {"application/octet-stream": _BINARY}}},
)
async def upload_file(request: Request, name: str = "") -> JSONResponse:
    upload, _ = await _store(request, IncomingFile(request, name), takes_text=False)
    return JSONResponse(await run_in_threadpool(_describe, request, upload, "", ""), 201, PRIVATE)


@api.get("/{token}", summary="An upload's functions, and what was skipped")
def list_functions(request: Request, upload: Found, arch: str = "", function: str = "") -> JSONResponse:
    return JSONResponse(_describe(request, upload, find_target(arch).id if arch else "", function), headers=PRIVATE)


def _describe(request: Request, upload: Upload, arch: str, text: str) -> dict[str, Any]:
    contents = upload.contents or Contents([], [], [], [])
    functions = [
        {"number": number, "arch": entry.arch, "function": entry.symbol, "demangled": entry.name}
        | {"address": entry.address, "size": entry.size, "file_offset": entry.file_offset}
        for number, entry in contents.matching(arch, text)
    ]
    return {
        "token": upload.token,
        "url": site_of(request).url(f"/files/{upload.token}"),
        "name": upload.name,
        "size": upload.size,
        "expires_in": upload.seconds_left,
        "raw": upload.contents is None,
        "functions": functions,
        "skipped": contents.skipped,
        "damage": contents.damage,
    }


@api.delete("/{token}", status_code=204, summary="Delete an upload now")
def delete_file(upload: Found) -> Response:
    upload.delete()
    return Response(status_code=204, headers=PRIVATE)


@api.get("/{token}/{number}", summary="A page of a function's instructions; raw code is function 0")
def list_instructions(
    upload: Found, number: int, arch: str = "", base: str = "", page: Page = 1, at: str = ""
) -> JSONResponse:
    with _opened(upload, number, arch, base) as function:
        pager = function.pager(page, _address(at) if at else None)
        instructions = [found.to_json() | place_in(function.code, found.address) for found in function.page(pager)]
    return JSONResponse({"page": pager.number, "pages": pager.count, "instructions": instructions}, headers=PRIVATE)


@api.get("/{token}/{number}/mix", summary="How often each mnemonic occurs in a function")
def count_instructions(upload: Found, number: int, arch: str = "", base: str = "") -> JSONResponse:
    with _opened(upload, number, arch, base) as function:
        mix = {mnemonic: count for mnemonic, count in function.lines.mix.most_common() if mnemonic}
    return JSONResponse({"mix": mix}, headers=PRIVATE)


@api.post(
    "/{token}/{number}/patch",
    summary="A copy of the upload with one instruction replaced",
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": _BINARY}}},
)
def patch_file(upload: Found, number: int, edit: Edit) -> Response:
    return _patched_copy(upload, number, edit.arch, str(edit.base), _address(edit.address), edit.text)


router.include_router(pages)
router.include_router(api)
