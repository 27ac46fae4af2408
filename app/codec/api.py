"""Decoding a whole input: what every other layer calls."""

from collections.abc import Iterator

from ..isa.errors import UserError
from ..isa.target import Target
from .addresses import check_address
from .decoder import StreamDecoder
from .instruction import Instruction
from .registry import family_of, programs_of


def decode(
    target: Target, data: bytes, address: int = 0, kind: str = "", is_trial: bool = False
) -> Iterator[Instruction]:
    """Never raises on a bad word: every byte is in exactly one result. `is_trial` is as for `decode_one`."""
    check_request(target, address, kind)
    programs = programs_of(target)
    return programs.decode(data, address, kind) if programs else _decode_stream(target, data, address, is_trial)


def _decode_stream(target: Target, data: bytes, address: int, is_trial: bool) -> Iterator[Instruction]:
    family, decoder, offset = family_of(target), StreamDecoder(target, is_trial), 0
    while offset < len(data):
        size = family.size_of(int.from_bytes(data[offset : offset + family.longest], "little"), "")
        yield decoder.decode(data[offset : offset + size], address + offset)
        offset += size


def check_request(target: Target, address: int, kind: str) -> None:
    check_address(address)
    kinds = family_of(target).kinds
    if kind and kind not in kinds:
        wanted = f"expected {', '.join(kinds)}" if kinds else "its words identify themselves"
        raise UserError(f"{target.name} has no kind {kind[:40]!r}: {wanted}")
