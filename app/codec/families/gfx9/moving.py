"""What GFX9 code knows of its own addresses, beyond its branches' offsets."""

from collections.abc import Iterator, Sequence

from ..base import Move

_LONG_JUMP = 4  # instructions: s_getpc_b64, s_add_u32, s_addc_u32, s_setpc_b64


def broken_by(moves: Sequence[Move], is_resized: bool) -> Iterator[tuple[int, str]]:
    for index, (instruction, old, new) in enumerate(moves):
        if instruction.mnemonic == "s_getpc_b64":
            jumps = any(move.instruction.mnemonic == "s_setpc_b64" for move in moves[index : index + _LONG_JUMP])
            if old != new or (jumps and is_resized):
                yield index, "the offset that is added to this address would not follow the lines"
