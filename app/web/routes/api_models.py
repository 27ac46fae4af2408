"""The API's requests, and the answers that scripts rely on, as `/openapi.json` describes them."""

from typing import Any, get_type_hints

from pydantic import BaseModel, Field, create_model

from ...codec.record import KEYS
from ..edits import MAX_EDITS

_ADDRESS = "Of the first instruction: a number, or text such as `0x1f0`"
_KIND = "How to read words that do not identify themselves: `cf`, `alu` or `fetch`"
WAVE = "32 or 64, for targets that have both. Without it, what the input tells, or else 32"


class DecodeRequest(BaseModel):
    arch: str | None = Field(None, description="Without it, the paste's header or the best reading", examples=["vega"])
    hex: str = Field(description="Anything that `isaview decode` takes", examples=["7e000202"])
    address: int | str | None = Field(None, description=_ADDRESS)
    kind: str | None = Field(None, description=_KIND)
    wave: int | None = Field(None, description=WAVE)
    order: str | None = Field(None, description="How the digits map to memory, as `--order` takes it")


class EncodeRequest(BaseModel):
    arch: str = Field(examples=["vega"])
    text: str = Field(description="Assembly, an instruction a line", examples=["v_mov_b32 v0, s2"])
    address: int | str | None = Field(None, description=_ADDRESS)
    kind: str | None = Field(None, description=_KIND)
    wave: int | None = Field(None, description=WAVE)
    fix: bool = Field(False, description="Add the waits and stalls that the text lacks")


class RunRequest(BaseModel):
    arch: str = Field(examples=["vega"])
    text: str | None = Field(None, description="Assembly or a listing", examples=["v_add_f32 v0, v1, v2"])
    hex: str | None = Field(None, description="In place of `text`: anything that `isaview decode` takes")
    registers: dict[str, Any] = Field(
        {},
        description="By name: 32 bits, a float, text as `isaview run --set` takes it, or a list with one for each lane",
        examples=[{"v1": 1.5, "v2": "f32(lane)"}],
        max_length=2048,
    )
    steps: bool = Field(False, description="Also give what each instruction wrote")
    kind: str | None = Field(None, description=_KIND)
    wave: int | None = Field(None, description=WAVE)


class Change(BaseModel):
    address: int | str = Field(description="Of the instruction, as its listing has it")
    text: str = Field(description="The new instruction, or a control code alone", max_length=10_000)
    function: int | None = Field(None, description="The function's number, if it is not the one in the path")


class PatchRequest(Change):
    more: list[Change] = Field([], description="Further changes, made in order", max_length=MAX_EDITS)
    force: bool = Field(False, description="Also make changes that the patched file would not survive")
    arch: str = Field("", description="Of raw code")
    base: int | str = Field(0, description="Where raw code starts")


def _schema_of(key: property) -> Any:
    kind = get_type_hints(key.fget)["return"]
    return str | None if kind == bytes | None else kind, Field(description=key.__doc__)


InstructionSchema = create_model("Instruction", **{name: _schema_of(key) for name, key in KEYS.items()})


class LineError(BaseModel):
    line: int
    column: int
    error: str


class OtherReading(BaseModel):
    arch: str
    kind: str
    order: str
    as_likely: bool


class Decoded(BaseModel):
    instructions: list[InstructionSchema]  # type: ignore[valid-type]
    read_as: str = Field(description="The target and the word order that were used")
    other_readings: list[OtherReading] = Field(description="Ask again with one's parameters to get it")
    notes: list[str] = Field(description="About the paste, such as lines that could not be read")


class Encoded(BaseModel):
    instructions: list[InstructionSchema | LineError]  # type: ignore[valid-type]


class Remark(BaseModel):
    address: int
    text: str = Field(description="The instruction")
    kind: str = Field(description="`approximate`, `inferred`, `caveat` or `stopped`")
    message: str


class Step(BaseModel):
    address: int
    text: list[str] = Field(description="The instructions that ran together")
    registers: dict[str, int | list[int]]


class Ran(BaseModel):
    arch: str
    lanes: int
    registers: dict[str, int | list[int]] = Field(description="Those written: 32 bits for each lane, or for all")
    assumed: list[str] = Field(description="Those that were read without being set, and so were 0")
    notes: list[Remark]
    stopped: Remark | None = Field(description="The instruction that could not run, if any")
    steps: list[Step] | None


class Error(BaseModel):
    error: str


ERRORS: dict[int | str, dict[str, Any]] = {
    status: {"model": Error, "description": meaning}
    for status, meaning in {
        400: "The input cannot be used",
        404: "There is no such thing",
        413: "The request is too large",
        422: "A parameter is missing or has the wrong type",
        503: "The server is busy with other large requests: try again after `Retry-After` seconds",
    }.items()
}
