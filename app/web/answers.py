"""JSON answers. They are ASCII, because input may hold half a surrogate pair, which UTF-8 cannot quote."""

import json
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from typing import Any

from fastapi import Response
from fastapi.responses import JSONResponse

from ..codec.instruction import Instruction, LineError
from ..listing.lines import LineWriter, Style
from .turns import checkpoint

_CHECKPOINT_LINES = 256
_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class AsciiJson(JSONResponse):
    def render(self, content: Any) -> bytes:
        return _dumps(content).encode()


def instructions_answer(objects: Iterable[str], others: Mapping[str, Any] | None = None) -> Response:
    """`{"instructions": [...], ...}`, written as it comes: as dictionaries, it would take five times the room."""
    body = BytesIO()
    body.write(b'{"instructions":[')
    for index, text in enumerate(objects):
        if not (index + 1) % _CHECKPOINT_LINES:
            checkpoint()
        body.write(f",{text}".encode() if index else text.encode())
    body.write(f"],{_dumps(others)[1:]}".encode() if others else b"]}")
    return Response(body.getvalue(), media_type="application/json")


def json_objects(results: Iterable[Instruction | LineError], function: str | None = None) -> Iterator[str]:
    """Of one target."""
    writer = LineWriter(Style.JSON, 0, {"function": function} if function else {})
    for found in results:
        yield _dumps(found.to_json()) if isinstance(found, LineError) else writer.line(found, found.address)
