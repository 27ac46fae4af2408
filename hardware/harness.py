"""A kernel that fills registers and predicates from the inputs, runs the text under test, and stores them all."""

from functools import cache

from .cubins import assemble, encode
from .state import (
    CONSTANTS_PARAMETER,
    FIRST_REGISTER,
    HANDLE_PARAMETER,
    REGISTERS,
    ROW,
    ROWS_PARAMETER,
    UNIFORM_REGISTERS,
)

KERNEL = "harness"
SPARE = 56  # from here on, registers of both kinds are neither filled nor stored

_SIGNAL, _WAIT = "[B------:R-:W0:-:S02]", "[B0-----:R-:W-:-:S02]"
SLOW = "[B------:R-:W-:Y:S15]"
_MEMORY_DESCRIPTOR = 0x208


def _row(word: int) -> str:
    return f"desc[UR6][R2.64+{4 * word:#x}]"


def _unscheduled(lines: list[str]) -> bytes:
    """With the longest stall where a line has no control code, so that the harness does not rely on the scheduler."""
    return assemble("\n".join(line if line.startswith("[") else f"{SLOW} {line}" for line in lines))


@cache
def _prologue() -> bytes:
    lines = [
        f"{_SIGNAL} S2R R0, SR_TID.X",
        f"{_SIGNAL} LDC.64 R2, c[0x0][{ROWS_PARAMETER:#x}]",
        f"ULDC.64 UR4, c[0x0][{HANDLE_PARAMETER:#x}]",
        f"ULDC.64 UR6, c[0x0][{_MEMORY_DESCRIPTOR:#x}]",
        f"[B0-----:R-:W-:Y:S15] IMAD.WIDE R2, R0, {4 * ROW:#x}, R2",
        *(f"{_SIGNAL} LDG.E.128 R{FIRST_REGISTER + n}, {_row(n)}" for n in range(0, REGISTERS, 4)),
        f"{_SIGNAL} LDG.E R0, {_row(REGISTERS)}",
        *(
            f"ULDC.64 UR{FIRST_REGISTER + n}, c[0x0][{CONSTANTS_PARAMETER + 4 * n:#x}]"
            for n in range(0, UNIFORM_REGISTERS, 2)
        ),
        f"{_WAIT} NOP",
        "R2P PR, R0, 0x7f",
        f"UR2UP UPR, UR{FIRST_REGISTER + UNIFORM_REGISTERS - 1}, 0x7f",
    ]
    return _unscheduled(lines)


@cache
def _epilogue() -> bytes:
    """Its first instruction reads R8 to R11, so that too short a stall before it shows."""
    lines = [f"{_WAIT} STG.E.128 {_row(n)}, R{FIRST_REGISTER + n}" for n in range(0, REGISTERS, 4)]
    lines += ["P2R R0, PR, RZ, 0x7f", "UP2UR UR4, UPR, URZ, 0x7f"]
    sources = ["R0", "UR4", *(f"UR{FIRST_REGISTER + n}" for n in range(UNIFORM_REGISTERS))]
    for word, source in enumerate(sources, REGISTERS):
        lines += [f"[B0-----:R-:W-:Y:S15] MOV R4, {source}", f"[B------:R0:W-:-:S02] STG.E {_row(word)}, R4"]
    return _unscheduled([*lines, "EXIT"])


def around(text: str) -> bytes:
    """The kernel for instructions with `;` between them. They get a barrier only where the encoder asks for one."""
    body = b""
    for statement in text.split(";"):
        [instruction] = encode(statement)
        asks = any("barrier" in problem.message for problem in instruction.problems)
        body += assemble(f"{_SIGNAL} {statement}; {_WAIT} NOP") if asks else instruction.bytes
    return around_code(body)


def around_code(body: bytes) -> bytes:
    return _prologue() + body + _epilogue()
