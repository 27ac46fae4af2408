"""Posted files as streams of bytes, from a form or as the whole body.

The framework's form parser would first copy the file to a temporary folder, outside any quota.
"""

from collections.abc import AsyncIterator, Collection
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from fastapi import Request
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header

from ..isa.errors import UserError

_MOST_OTHER_BYTES = 64 << 10
_LONGEST_NAME = 200


class FilePart(NamedTuple):
    field: str
    path: str

    @property
    def name(self) -> str:
        last = self.path.replace("\\", "/").rpartition("/")[2]
        return "".join(filter(str.isprintable, last))[-_LONGEST_NAME:]


class IncomingFile:
    """`file_fields` are streamed as files are, even if they are text. A form may have one file for each."""

    def __init__(self, request: Request, name: str = "", file_fields: Collection[str] = ("file",)) -> None:
        self._request, self._file_fields = request, file_fields
        self._part = FilePart("", name)
        self.fields: dict[str, str] = {}
        """The form's other fields, once it has all arrived."""
        self._headers = [b""]
        self._field: str | None = None
        self._ended = False
        self._files = self._other_bytes = 0
        self._pending: list[tuple[FilePart, bytes]] = []

    @property
    def name(self) -> str:
        return self._part.name or "upload"

    @property
    def announced_size(self) -> int:
        length = self._request.headers.get("content-length", "")
        return int(length) if length.isdecimal() and len(length) < 30 else 0

    async def chunks(self) -> AsyncIterator[bytes]:
        """Those of the only file."""
        async for _, chunk in self._pieces():
            yield chunk

    async def files(self) -> AsyncIterator[tuple[FilePart, AsyncIterator[bytes]]]:
        """Each file that is not empty, with its chunks, which must be read before the next file is asked for."""
        pieces = self._pieces()
        ahead = await anext(pieces, None)

        async def chunks_of(part: FilePart) -> AsyncIterator[bytes]:
            nonlocal ahead
            while ahead and ahead[0] == part:
                yield ahead[1]
                ahead = await anext(pieces, None)

        while ahead:
            yield ahead[0], chunks_of(ahead[0])

    async def _pieces(self) -> AsyncIterator[tuple[FilePart, bytes]]:
        kind, options = parse_options_header(self._request.headers.get("content-type"))
        if kind != b"multipart/form-data":
            async for chunk in self._request.stream():
                yield self._part, chunk
            return
        try:
            parser = MultipartParser(
                options.get(b"boundary", b""),
                {
                    "on_header_value": self._on_header_value,
                    "on_header_end": self._on_header_end,
                    "on_headers_finished": self._on_headers_finished,
                    "on_part_data": self._on_part_data,
                    "on_end": self._on_end,
                },
            )
            async for chunk in self._request.stream():
                parser.write(chunk)
                for part, pieces in groupby(self._pending, itemgetter(0)):
                    yield part, b"".join(data for _, data in pieces)
                self._pending.clear()
        except FormParserError as error:
            raise UserError(f"the form is malformed ({error})") from error
        if not (self._files and self._ended):
            raise UserError("the form is cut short" if self._files else "no file was sent: choose one")

    def _on_header_value(self, data: bytes, start: int, end: int) -> None:
        self._count(end - start)
        self._headers[-1] += data[start:end]

    def _on_header_end(self) -> None:
        self._count(1)
        self._headers.append(b"")

    def _on_headers_finished(self) -> None:
        self._count(1)
        disposition = next((value for value in self._headers if value.lower().startswith(b"form-data")), b"")
        _, options = parse_options_header(disposition)
        self._headers = [b""]
        self._field = options.get(b"name", b"").decode(errors="replace")
        if b"filename" in options or self._field in self._file_fields:
            if self._files == len(self._file_fields):
                raise UserError("send one file at a time")
            self._part = FilePart(self._field, options.get(b"filename", b"").decode(errors="replace"))
            self._files, self._field = self._files + 1, None

    def _on_part_data(self, data: bytes, start: int, end: int) -> None:
        if self._field is None:
            self._pending.append((self._part, data[start:end]))
        else:
            self._count(end - start)
            self.fields[self._field] = self.fields.get(self._field, "") + data[start:end].decode(errors="replace")

    def _on_end(self) -> None:
        self._ended = True

    def _count(self, size: int) -> None:
        self._other_bytes += size
        if self._other_bytes > _MOST_OTHER_BYTES:
            raise UserError(f"the form's other fields may have at most {_MOST_OTHER_BYTES >> 10} KiB")
