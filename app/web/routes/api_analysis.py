"""The JSON twins of `isaview analyze` and `check`, for posted text and for an upload's functions."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal, get_type_hints

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field, create_model

from ...analysis.function import Function
from ...analysis.record import KEYS, Finding, FunctionRecord, Functions, Trace
from ...isa.errors import UserError
from ...isa.waves import chosen_mode
from ...listing.functions import Opener
from ..answers import AsciiJson
from ..turns import RequestTurn, Weight, checkpoint
from ..uploads import Upload
from ..views.addresses import read_address
from ..views.code import MAX_CODE_BYTES, MAX_STATEMENTS
from ..views.files import open_function
from .api_models import ERRORS, WAVE
from .bodies import json_body, json_schema
from .uploading import PRIVATE, Opened

router = APIRouter(prefix="/api/v1", responses=ERRORS, tags=["analysis"])

_MOST_UPLOADED_CODE = 4 << 20  # of one function, for the sake of a worker's memory
_MOST_MEDIUM_FILE = 256 << 10

FunctionSchema = create_model(  # type: ignore[call-overload]
    "Function", **{name: (get_type_hints(key)["return"], Field(description=key.__doc__)) for name, key in KEYS.items()}
)


class AnalyzeRequest(BaseModel):
    text: str = Field(description="A listing, hex or assembly", examples=["top: s_cbranch_scc1 top\ns_endpgm"])
    arch: str | None = Field(None, description="Assembly needs it, unless a header names the GPU", examples=["vega"])
    function: str | None = Field(None, description="Only functions of this name, or else whose name contains it")
    address: int | str | None = Field(None, description="Of the first instruction")
    kind: str | None = Field(None, description="How to read words that do not identify themselves")
    wave: int | None = Field(None, description=WAVE)


class TextRead(BaseModel):
    notes: list[str] = Field(description="How the text was read")
    errors: list[str] = Field(description="Lines that could not be read. The rest is still analysed")


class Analyzed(TextRead):
    functions: list[FunctionSchema]  # type: ignore[valid-type]


class Findings(BaseModel):
    findings: list[Finding]


class Checked(TextRead, Findings):
    pass


def _read(asked: AnalyzeRequest) -> Functions:
    address, mode = read_address(asked.address), chosen_mode(asked.wave, asked.arch)
    opener = Opener(
        asked.arch, asked.function, address, asked.kind or "", mode, checkpoint, MAX_CODE_BYTES, MAX_STATEMENTS
    )
    return Functions(tuple(map(FunctionRecord, opener.of_text(asked.text))), opener.notes, opener.errors)


@router.post(
    "/analyze",
    summary="The blocks, loops, live registers and waits of each function in a text",
    response_model=Analyzed,
    openapi_extra=json_schema(AnalyzeRequest),
)
def analyze_text(asked: Annotated[AnalyzeRequest, json_body(AnalyzeRequest)]) -> Response:
    read = _read(asked)
    return AsciiJson({"functions": [own.to_json() for own in read], "notes": read.notes, "errors": read.errors})


@router.post(
    "/check",
    summary="The hazards in a text, and the instructions that could not be judged",
    response_model=Checked,
    openapi_extra=json_schema(AnalyzeRequest),
)
def check_text(asked: Annotated[AnalyzeRequest, json_body(AnalyzeRequest)]) -> Response:
    read = _read(asked)
    return AsciiJson({"findings": [own.to_json() for own in read.check()], "notes": read.notes, "errors": read.errors})


async def _in_turn(upload: Opened, turn: RequestTurn) -> None:
    await turn.take(Weight.of(upload.size, 0, _MOST_MEDIUM_FILE))


@contextmanager
def _uploaded(upload: Upload, number: int, arch: str, base: str) -> Iterator[FunctionRecord]:
    with open_function(upload, number, arch, base, upload.edits) as opened:
        if opened.code.window.size > _MOST_UPLOADED_CODE:
            raise UserError(
                f"this function is past the limit of {_MOST_UPLOADED_CODE >> 20} MiB: use the `isaview` command"
            )
        function = Function.of_code(opened.code)
        function.checkpoint = checkpoint
        yield FunctionRecord(function)


@router.get(
    "/files/{token}/{number}/analysis",
    summary="The same for a function of an upload, with its resources; or its graph for Graphviz",
    response_model=FunctionSchema,
    dependencies=[Depends(_in_turn)],
)
def analyze_upload(
    upload: Opened, number: int, arch: str = "", base: str = "", format: Literal["json", "dot"] = "json"
) -> Response:
    with _uploaded(upload, number, arch, base) as function:
        if format == "dot":
            return Response(function.dot(), headers=PRIVATE, media_type="text/vnd.graphviz")
        return AsciiJson(function.to_json(), headers=PRIVATE)


@router.get(
    "/files/{token}/{number}/value",
    summary="What wrote the value that a register has before an instruction, and what reads the one after it",
    response_model=dict[Literal["writers", "readers"], Trace],
    dependencies=[Depends(_in_turn)],
)
def trace_value(upload: Opened, number: int, address: str, register: str, arch: str = "", base: str = "") -> Response:
    at = read_address(address) or 0
    with _uploaded(upload, number, arch, base) as function:
        traces = {"writers": vars(function.writers(at, register)), "readers": vars(function.readers(at, register))}
    return AsciiJson(traces, headers=PRIVATE)


@router.get(
    "/files/{token}/{number}/check",
    summary="The hazards in a function of an upload",
    response_model=Findings,
    dependencies=[Depends(_in_turn)],
)
def check_upload(upload: Opened, number: int, arch: str = "", base: str = "") -> Response:
    with _uploaded(upload, number, arch, base) as function:
        return AsciiJson({"findings": [finding.to_json() for finding in function.check()]}, headers=PRIVATE)
