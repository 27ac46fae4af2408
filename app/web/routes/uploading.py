"""What the pages and the API for uploads share: storing a file, finding it again, and sending a patched copy."""

import re
from collections.abc import AsyncIterator, Iterator, Sequence
from functools import partial
from typing import Annotated, BinaryIO
from urllib.parse import quote

from fastapi import Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from ...isa.errors import UserError
from ...objects.changes import Change, changed_file
from ...objects.contents import Contents
from ...objects.file_type import Content, identify
from ...objects.text import as_text
from ..edits import Edit, changes_of
from ..incoming import IncomingFile
from ..site import site_of
from ..transit import MAX_BODY_BYTES, PIECE_BYTES
from ..turns import RequestTurn, Turn, Weight
from ..uploads import Upload, Uploads

PRIVATE = {"Cache-Control": "private, no-store", "X-Robots-Tag": "noindex"}
BINARY = {"schema": {"type": "string", "format": "binary"}}
_MEDIUM_FILE_BYTES = 16 << 20
_SUFFIX = re.compile(r"(?<=.)\.[A-Za-z]\w*(?:\.\d+)*$|$")  # `.cubin`, `.so.1.2`

Page = Annotated[int, Query(ge=1)]


async def _find(request: Request, token: str) -> AsyncIterator[Upload]:
    uploads = Uploads(site_of(request).settings)
    try:
        yield uploads.find(token)
    except FileNotFoundError:  # it was deleted or expired while it was being read
        raise uploads.missing() from None


Found = Annotated[Upload, Depends(_find, scope="function")]


async def _with_contents(request: Request, upload: Found, turn: RequestTurn) -> Upload:
    """Waits for a turn to read the table of contents, and the function that the page may show."""
    await turn.take(Weight.HEAVY if upload.has_large_contents else Weight.MEDIUM)
    contents = await run_in_threadpool(lambda: upload.contents)
    functions = contents.functions if contents else []
    if "number" in request.path_params or len(functions) <= 1:
        is_packed = any(entry.file_offset is None for entry in functions)
        await turn.take(Weight.HEAVY if is_packed or upload.size > _MEDIUM_FILE_BYTES else Weight.MEDIUM)
    return upload


Opened = Annotated[Upload, Depends(_with_contents)]


async def store(request: Request, turn: Turn, incoming: IncomingFile, examine: bool = True) -> Upload | str:
    """The upload, or the text of a text file, which is not kept. Without `examine`, any file is kept as raw code."""
    uploads = Uploads(site_of(request).settings)
    with uploads.new(incoming.announced_size) as upload:
        await uploads.receive(upload, incoming.chunks())
        if not upload.size:
            raise UserError("the file is empty")
        await turn.take(Weight.HEAVY)  # however small, it may unpack to much
        return await run_in_threadpool(examined, upload, incoming.name, turn, examine)


def examined(upload: Upload, name: str, turn: Turn, examine: bool = True) -> Upload | str:
    """Finishes a received upload, or gives its text."""
    with upload.path.open("rb") as stream:
        content = identify(stream).content if examine else Content.UNKNOWN
        if content is not Content.TEXT:
            upload.finish(name, Contents.of(stream, turn.check_client) if content is Content.CONTAINER else None)
            return upload
    if upload.size > MAX_BODY_BYTES:
        raise UserError(f"a listing in text may have at most {MAX_BODY_BYTES >> 20} MiB: open the binary instead")
    return as_text(upload.path.read_bytes())


def patched_download(upload: Upload, edits: Sequence[Edit]) -> Response:
    name = _SUFFIX.sub(lambda suffix: f".patched{suffix[0]}", upload.name, count=1)
    changes = changes_of(edits)
    headers = PRIVATE | {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
        "Content-Length": str(upload.size + sum(change.growth for change in changes)),
        "Content-Encoding": "identity",  # compressing a large library would hold up the worker
    }
    pieces = _pieces(upload.path.open("rb"), changes)
    return StreamingResponse(pieces, headers=headers, media_type="application/octet-stream")


def _pieces(original: BinaryIO, changes: list[Change]) -> Iterator[bytes]:
    with original:
        yield from iter(partial(changed_file(original, changes).read, PIECE_BYTES), b"")
