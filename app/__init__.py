"""A viewer and encoding explorer for GPU machine code."""

from .codec import api as _codec
from .codec.instruction import LineError
from .codec.record import InstructionRecord as Instruction
from .isa.errors import UserError
from .isa.target import find_target as _find_target

__all__ = ["Instruction", "LineError", "UserError", "decode", "encode"]


def decode(arch: str, data: bytes, address: int = 0, *, kind: str = "") -> list[Instruction]:
    """Decode machine code. An illegal word gives an instruction with an error among its `problems`."""
    code = memoryview(data).tobytes()
    return [Instruction(decoded) for decoded in _codec.decode(_find_target(arch), code, address, kind)]


def encode(arch: str, text: str, address: int = 0, *, kind: str = "") -> list[Instruction | LineError]:
    """Assemble text or a listing. A bad line gives a `LineError`, and the other lines are still encoded."""
    from .listing.source import api as source

    results = source.encode(_find_target(arch), text, address or None, kind)
    return [result if isinstance(result, LineError) else Instruction(result) for result in results]
