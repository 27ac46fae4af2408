"""Decoding and encoding whole inputs: what every other layer calls."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..asm.statements import check_address
from ..asm.watch import Watch
from ..isa.errors import UserError
from ..isa.target import Target
from .instruction import Instruction, LineError
from .registry import family_of

if TYPE_CHECKING:
    from ..asm.assembler import Assembly


def decode(target: Target, data: bytes, address: int = 0, kind: str = "") -> Iterator[Instruction]:
    """Never raises on a bad word: every byte is in exactly one result."""
    check_request(target, address, kind)
    return family_of(target).walk(target, data, address, kind)


def encode(
    target: Target, text: str, address: int = 0, kind: str = "", watch: Watch | None = None
) -> list[Instruction | LineError]:
    return list(assemble(target, text, address, kind, watch).placed())


def assemble(target: Target, text: str, address: int = 0, kind: str = "", watch: Watch | None = None) -> "Assembly":
    """`encode` for long texts."""
    check_request(target, address, kind)
    return family_of(target).assemble(target, text, address, kind, watch or Watch())


def check_request(target: Target, address: int, kind: str) -> None:
    check_address(address)
    kinds = family_of(target).kinds
    if kind and kind not in kinds:
        wanted = f"expected {', '.join(kinds)}" if kinds else "its words identify themselves"
        raise UserError(f"{target.name} has no kind {kind[:40]!r}: {wanted}")
