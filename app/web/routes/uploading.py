"""What the pages and the API for uploads share: storing a file, finding it again, and sending a patched copy."""

from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from ...inputs.containers import is_container
from ...inputs.text import as_text, looks_like_text
from ...isa.errors import UserError
from ...listing.contents import Contents
from ...listing.patching import plan_patch
from ..incoming import IncomingFile
from ..load import MAX_BODY_BYTES, Weight, wait_for_slot
from ..site import site_of
from ..uploads import Upload, Uploads
from ..views.code import read_code, reading_link
from ..views.files import open_function, patched_copy

PRIVATE = {"Cache-Control": "private, no-store", "X-Robots-Tag": "noindex"}

Page = Annotated[int, Query(ge=1)]


def _find(request: Request, token: str) -> Upload:
    return Uploads(site_of(request).settings).find(token)


Found = Annotated[Upload, Depends(_find)]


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
    if not reading or not (link := reading_link(reading)):
        raise UserError("this file is a long listing in text: paste it into the decode box, or open the binary")
    return link


async def store(request: Request, incoming: IncomingFile, takes_text: bool) -> tuple[Upload, str | None]:
    uploads = Uploads(site_of(request).settings)
    with uploads.new(incoming.announced_size) as upload:
        await uploads.receive(upload, incoming.chunks())
        await wait_for_slot(Weight.HEAVY)  # however small, it may unpack to much
        return upload, await run_in_threadpool(_examine, upload, incoming.name, takes_text)


def patched_download(upload: Upload, number: int, arch: str, base: str | int, address: int, text: str) -> Response:
    with open_function(upload, number, arch, base) as function:
        patch = plan_patch(function.lines, address, text)
    stem, dot, suffix = upload.name.partition(".")
    headers = PRIVATE | {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(f'{stem}.patched{dot}{suffix}', safe='')}",
        "Content-Length": str(upload.size),
        "Content-Encoding": "identity",  # compressing a large library would hold up the worker
    }
    copy = patched_copy(upload.path.open("rb"), patch)
    return StreamingResponse(copy, headers=headers, media_type="application/octet-stream")
