"""JSON answers. They are ASCII, because input may hold half a surrogate pair, which UTF-8 cannot quote."""

import json
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from io import BytesIO
from typing import Any

from fastapi import Response
from fastapi.responses import JSONResponse

from ..codec.families import family_of
from ..codec.instruction import Instruction, LineError

_REMEMBERED_WORDS = 1 << 14
_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class AsciiJson(JSONResponse):
    def render(self, content: Any) -> bytes:
        return _dumps(content).encode()


def instructions_answer(objects: Iterable[str], others: Mapping[str, Any] | None = None) -> Response:
    """`{"instructions": [...], ...}`, written as it comes: as dictionaries, it would take five times the room."""
    body = BytesIO()
    body.write(b'{"instructions":[')
    for index, text in enumerate(objects):
        body.write(f",{text}".encode() if index else text.encode())
    body.write(f"],{_dumps(others)[1:]}".encode() if others else b"]}")
    return Response(body.getvalue(), media_type="application/json")


class InstructionWriter:
    """Writes instructions as JSON. Code repeats its words, and then only the address differs."""

    def __init__(self) -> None:
        self._around_address: dict[object, tuple[str, str]] = {}

    def each(self, results: Iterable[Instruction | LineError], function: str | None = None) -> Iterator[str]:
        end = f',"function":{_dumps(function)}}}' if function else "}"
        for found in results:
            if isinstance(found, LineError):
                yield _dumps(found.to_json())
            else:
                before, after = self._parts(found)
                yield f"{before}{found.address}{after}{end}"

    def _parts(self, found: Instruction) -> tuple[str, str]:
        reads_alone = family_of(found.target).is_sequential and not (found.variant and found.variant.uses_context)
        key = (found.target, found.data, found.variant, found.text, *found.problems)
        if reads_alone and (parts := self._around_address.get(key)):
            return parts
        text = _dumps(copy(found).to_json())  # an instruction keeps its fields once it is asked for them
        before, name, after = text.partition('"address":')
        parts = before + name, after[after.index(",") : -1]
        if reads_alone:
            if len(self._around_address) >= _REMEMBERED_WORDS:
                self._around_address.clear()
            self._around_address[key] = parts
        return parts
