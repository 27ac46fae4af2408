"""A viewer and encoding explorer for GPU machine code."""

from .codec import api as _codec
from .codec.instruction import Instruction, LineError
from .isa.errors import UserError
from .isa.target import find_target as _find_target

__all__ = ["Instruction", "LineError", "UserError", "decode", "encode"]


def decode(arch: str, data: bytes, address: int = 0, *, kind: str = "") -> list[Instruction]:
    """Decode machine code. An illegal word gives an instruction with an error among its `problems`."""
    return list(_codec.decode(_find_target(arch), bytes(data), address, kind))


def encode(arch: str, text: str, address: int = 0, *, kind: str = "") -> list[Instruction | LineError]:
    """Assemble text. A bad line gives a `LineError`, and the other lines are still encoded."""
    return _codec.encode(_find_target(arch), text, address, kind)
