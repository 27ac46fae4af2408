"""The JSON twins of the pages of an upload."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from ...isa.target import find_target
from ...listing.contents import Contents
from ...listing.lines import place_in
from ..incoming import IncomingFile
from ..site import site_of
from ..uploads import Upload
from ..views.code import read_address
from ..views.files import open_function
from .uploading import PRIVATE, Found, Page, patched_download, store

router = APIRouter(prefix="/api/v1/files", tags=["files"])

_BINARY = {"schema": {"type": "string", "format": "binary"}}


class Edit(BaseModel):
    address: int | str
    text: str
    arch: str = ""
    base: int | str = 0


@router.post(
    "",
    status_code=201,
    summary="Upload a binary, as the whole body or as the form field `file`",
    openapi_extra={"requestBody": {"content": {"application/octet-stream": _BINARY}}},
)
async def upload_file(request: Request, name: str = "") -> JSONResponse:
    upload, _ = await store(request, IncomingFile(request, name), takes_text=False)
    return await run_in_threadpool(_described, request, upload, 201)


@router.get("/{token}", summary="An upload's functions, and what was skipped")
def list_functions(request: Request, upload: Found, arch: str = "", function: str = "") -> JSONResponse:
    return _described(request, upload, 200, find_target(arch).id if arch else "", function)


def _described(request: Request, upload: Upload, status: int, arch: str = "", text: str = "") -> JSONResponse:
    contents = upload.contents or Contents([], [], [], [])
    functions = [
        {"number": number, "arch": entry.arch, "function": entry.symbol, "demangled": entry.name}
        | {"address": entry.address, "size": entry.size, "file_offset": entry.file_offset}
        for number, entry in contents.matching(arch, text)
    ]
    described = {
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
    return JSONResponse(described, status, PRIVATE)


@router.delete("/{token}", status_code=204, summary="Delete an upload now")
def delete_file(upload: Found) -> Response:
    upload.delete()
    return Response(status_code=204, headers=PRIVATE)


@router.get("/{token}/{number}", summary="A page of a function's instructions; raw code is function 0")
def list_instructions(
    upload: Found, number: int, arch: str = "", base: str = "", page: Page = 1, at: str = ""
) -> JSONResponse:
    with open_function(upload, number, arch, base) as function:
        pager = function.pager(page, read_address(at))
        instructions = [found.to_json() | place_in(function.code, found.address) for found in function.page(pager)]
    return JSONResponse({"page": pager.number, "pages": pager.count, "instructions": instructions}, headers=PRIVATE)


@router.get("/{token}/{number}/mix", summary="How often each mnemonic occurs in a function")
def count_instructions(upload: Found, number: int, arch: str = "", base: str = "") -> JSONResponse:
    with open_function(upload, number, arch, base) as function:
        mix = {mnemonic: count for mnemonic, count in function.lines.mix.most_common() if mnemonic}
    return JSONResponse({"mix": mix}, headers=PRIVATE)


@router.post(
    "/{token}/{number}/patch",
    summary="A copy of the upload with one instruction replaced",
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": _BINARY}}},
)
def patch_file(upload: Found, number: int, edit: Edit) -> Response:
    return patched_download(upload, number, edit.arch, edit.base, read_address(edit.address) or 0, edit.text)
