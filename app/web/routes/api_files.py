"""The JSON twins of the pages of an upload."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from starlette.concurrency import run_in_threadpool

from ...isa.errors import UserError
from ...isa.target import find_target
from ...isa.waves import wave_key
from ...listing.lines import place_in
from ...objects.contents import Contents
from ...objects.file_type import identify
from ..edits import Edit, with_edit
from ..incoming import IncomingFile
from ..site import site_of
from ..turns import RequestTurn, checkpoint
from ..uploads import Upload
from ..views.addresses import read_address, read_listed_address
from ..views.files import open_function, with_wave
from .api_code import decoded
from .api_models import DecodeRequest, PatchRequest
from .bodies import json_body, json_schema
from .uploading import BINARY, PRIVATE, Found, Opened, Page, patched_download, store

router = APIRouter(prefix="/api/v1/files", tags=["files"])


@router.post(
    "",
    status_code=201,
    summary="Upload a binary, as the whole body or as the form field `file`. Text is decoded as a paste",
    openapi_extra={"requestBody": {"content": {"application/octet-stream": BINARY}}},
)
async def upload_file(
    request: Request, turn: RequestTurn, name: str = "", arch: str = "", raw: bool = False
) -> Response:
    incoming = IncomingFile(request, name)
    stored = await store(request, turn, incoming, examine=not raw)
    if isinstance(stored, str):
        asked = DecodeRequest.model_validate({"hex": stored, "arch": arch or incoming.fields.get("arch")})
        return await run_in_threadpool(decoded, asked)
    if not raw:
        await run_in_threadpool(_refuse_foreign, stored)
    return await run_in_threadpool(_described, request, stored, 201)


def _refuse_foreign(upload: Upload) -> None:
    with upload.path.open("rb") as stream:
        file_type = identify(stream)
    if file_type.name:
        upload.delete()
        raise UserError(f"{file_type.refusal}. If it is raw code after all, upload it with raw=true")


@router.get("/{token}", summary="An upload's functions, and what was skipped")
def list_functions(request: Request, upload: Opened, arch: str = "", function: str = "") -> JSONResponse:
    return _described(request, upload, 200, find_target(arch).id if arch else "", function)


def _described(request: Request, upload: Upload, status: int, arch: str = "", text: str = "") -> JSONResponse:
    contents = upload.contents or Contents([], [], [], [])
    functions = [
        {"number": number, "arch": (target := find_target(entry.arch)).id, **wave_key(target)}
        | {"function": entry.symbol, "demangled": entry.name}
        | {"machine": contents.sources[entry.source].machine}
        | {"address": entry.address, "size": entry.size, "file_offset": entry.file_offset, "resources": entry.resources}
        for number, entry in contents.matching(arch, text, checkpoint)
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
    upload: Opened, number: int, arch: str = "", base: str = "", page: Page = 1, at: str = "", wave: str = ""
) -> JSONResponse:
    with open_function(upload, number, with_wave(arch, wave), base, upload.edits) as function:
        pager = function.pager(page, read_listed_address(at))
        instructions = [found.to_json() | place_in(function.code, found.address) for found in function.page(pager)]
    return JSONResponse({"page": pager.number, "pages": pager.count, "instructions": instructions}, headers=PRIVATE)


@router.get("/{token}/{number}/mix", summary="How often each mnemonic occurs in a function")
def count_instructions(upload: Opened, number: int, arch: str = "", base: str = "", wave: str = "") -> JSONResponse:
    with open_function(upload, number, with_wave(arch, wave), base, upload.edits) as function:
        mix = {mnemonic: count for mnemonic, count in function.mix.most_common() if mnemonic}
    return JSONResponse({"mix": mix}, headers=PRIVATE)


@router.post(
    "/{token}/{number}/patch",
    summary="A copy of the upload with instructions replaced",
    openapi_extra=json_schema(PatchRequest),
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": BINARY}}},
)
def patch_file(asked: Annotated[PatchRequest, json_body(PatchRequest)], upload: Opened, number: int) -> Response:
    edits: list[Edit] = upload.edits
    for change in [asked, *asked.more]:
        checkpoint()
        function_number = number if change.function is None else change.function
        with open_function(upload, function_number, asked.arch, asked.base, edits) as function:
            patch = function.plan(read_address(change.address) or 0, change.text, asked.force)
            edits = with_edit(edits, function.edit_of(patch))
    return patched_download(upload, edits)
