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
    decoder = StreamDecoder(target, is_trial)
    for word in words_of(target, data):
        yield decoder.decode(word, address)
        address += len(word)


def words_of(target: Target, data: bytes) -> Iterator[bytes]:
    """The bytes of each instruction in a stream of words. The last may be cut off."""
    family, offset = family_of(target), 0
    size_of, longest = family.size_of, family.longest
    while offset < len(data):
        yield data[offset : (offset := offset + size_of(int.from_bytes(data[offset : offset + longest], "little"), ""))]


def check_request(target: Target, address: int, kind: str) -> None:
    check_address(address)
    kinds = family_of(target).kinds
    if kind and kind not in kinds:
        wanted = f"expected {', '.join(kinds)}" if kinds else "its words identify themselves"
        raise UserError(f"{target.name} has no kind {kind[:40]!r}: {wanted}")
