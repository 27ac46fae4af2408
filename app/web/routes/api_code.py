"""The JSON twins of the pages that take code."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from ...editing.compare import compare, differing_bits
from ...editing.edit import Draft
from ...editing.repair import repairs
from ...isa.bits import Bits
from ...isa.errors import UserError
from ...isa.waves import chosen_mode
from ..answers import AsciiJson, instructions_answer, json_objects
from ..site import site_of
from ..views.code import assemble, draft_named, read_code
from ..views.comparison import read_pair
from ..views.suggest import offers
from .api_models import ERRORS, WAVE, Decoded, DecodeRequest, Encoded, EncodeRequest
from .bodies import json_body, json_schema
from .forms import answer, parameters

router = APIRouter(prefix="/api/v1", responses=ERRORS)
_IN_TURN = [Depends(parameters)]
_Wave = Annotated[str, Query(description=WAVE)]


@router.post(
    "/decode",
    summary="Hex or a pasted listing to instructions",
    response_model=Decoded,
    openapi_extra=json_schema(DecodeRequest),
)
async def decode(asked: Annotated[DecodeRequest, json_body(DecodeRequest)]) -> Response:
    return await answer(asked.hex, decoded, asked)


def decoded(asked: DecodeRequest) -> Response:
    result = read_code(asked.hex, asked.arch or "", asked.address, asked.kind or "", asked.order or "", wave=asked.wave)
    interpretation = result.best
    if result.needs_a_choice:
        raise UserError(result.ambiguity())
    _ = interpretation.instructions  # which adds the notes about the paste's own text
    objects = (text for block in interpretation.blocks for text in json_objects(block.instructions, block.function))
    others = [
        {"arch": other.arch, "kind": other.kind, "order": other.order, "as_likely": other in result.tied}
        for other in result.interpretations[1:]
    ]
    about = {"read_as": interpretation.description, "other_readings": others, "notes": result.notes}
    return instructions_answer(objects, about)


@router.get("/decode", summary="The same, from a query", response_model=Decoded, dependencies=_IN_TURN)
async def decode_query(asked: Annotated[DecodeRequest, Query()]) -> Response:
    return await decode(asked)


@router.post(
    "/encode",
    summary="Assembly to instructions; a bad line gives an error in its place",
    response_model=Encoded,
    openapi_extra=json_schema(EncodeRequest),
)
def encode(asked: Annotated[EncodeRequest, json_body(EncodeRequest)]) -> Response:
    results = assemble(asked.arch, asked.text, asked.address, asked.kind or "", asked.wave, asked.fix)
    return instructions_answer(json_objects(results))


@router.get("/encode", summary="The same, from a query", response_model=Encoded, dependencies=_IN_TURN)
def encode_query(asked: Annotated[EncodeRequest, Query()]) -> Response:
    return encode(asked)


@router.get("/compare", summary="Two words, field by field", dependencies=_IN_TURN)
def compare_words(
    a: Annotated[str, Query(description="Hex or assembly", examples=["7e000202"])],
    b: Annotated[str, Query(description="Hex or assembly", examples=["7e020203"])],
    arch: Annotated[str, Query(examples=["vega"])] = "",
    address: str = "",
    kind: str = "",
    wave: _Wave = "",
) -> Response:
    words = []
    sides = read_pair({"a": a, "b": b, "arch": arch, "address": address, "kind": kind, "wave": wave})
    for name, side in zip("ab", sides, strict=True):
        if not isinstance(side, Draft):
            raise UserError(f"{name}: {side or 'expected a word'}")
        words.append(side.instruction)
    return AsciiJson(
        {
            "a": words[0].to_json(),
            "b": words[1].to_json(),
            "differing_bits": Bits.of_mask(differing_bits(*words)).slices,
            "differing_fields": [pair.name for pair in compare(*words) if pair.differs],
        }
    )


@router.get("/repair", summary="The legal words nearest to an illegal one", dependencies=_IN_TURN)
def repair(
    hex: Annotated[str, Query(examples=["7e0002d1"])],
    arch: Annotated[str, Query(examples=["vega"])] = "",
    address: str = "",
    kind: str = "",
    wave: _Wave = "",
) -> Response:
    found = repairs(draft_named({"hex": hex, "arch": arch, "address": address, "kind": kind, "wave": wave}))
    listed = [{"flip": Bits.of_mask(changed).positions, **draft.instruction.to_json()} for draft, changed in found]
    return AsciiJson({"repairs": listed})


@router.get(
    "/complete",
    summary="What may follow in a statement; each offer replaces the text from `start` on",
    dependencies=_IN_TURN,
)
def complete(
    request: Request,
    text: Annotated[str, Query(description="The statement up to the caret", examples=["v_mov"])],
    arch: str = "",
    wave: _Wave = "",
) -> Response:
    found = offers(site_of(request).catalog, arch, text, chosen_mode(wave))
    return AsciiJson({"offers": [offer._asdict() for offer in found]})
