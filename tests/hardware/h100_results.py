"""NumPy's results for `hardware.operations`. An H100 gave the same on `hardware.state`'s inputs, but for NaNs' bits.

`python -m tests.hardware.h100_results` compares the definitions with them on all those inputs, and records that.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from isaview.derive.checked import record_check
from isaview.isa.target import find_target

from hardware.cubins import ARCH, encode
from hardware.expected import expected_words
from hardware.operations import F16, F32, F64, IMMEDIATES, OPERATIONS, S32, U32, Operation
from hardware.state import FIRST_REGISTER, LAUNCHES, THREADS, Words, inputs

U64, S64 = "u8", "i8"


def mismatches(operation: Operation, form: str, launches: int, threads: int) -> int:
    """The number of values that the definitions get wrong. One NaN is as good as another."""
    (writes, compute), (rows, constants) = RESULTS[operation.text], inputs()
    shared = np.broadcast_to(constants[:launches, None], (launches, threads, constants.shape[1]))
    rows = shared if operation.text.startswith("U") else rows[:launches, :threads]
    a, b, c = (_register(rows, number, operation.reads) for number in (16, 24, 32))
    if form == "immediate":
        b = np.broadcast_to(np.array(IMMEDIATES[operation.reads], operation.reads), a.shape)
    elif form != "register":
        b = _register(shared, FIRST_REGISTER, operation.reads)
    with np.errstate(all="ignore"):
        wanted = np.asarray(compute(a, b, c)).astype(writes)
    words = expected_words(operation.spelled(form), threads, launches)
    got = _register(np.stack([words[0], words.get(1, words[0])], -1), FIRST_REGISTER, writes)
    raw = f"u{wanted.itemsize}"
    return int(((got.view(raw) != wanted.view(raw)) & ~(np.isnan(got) & np.isnan(wanted))).sum())


def _register(rows: Words, number: int, kind: str) -> Any:
    first = number - FIRST_REGISTER
    return np.ascontiguousarray(rows[..., first : first + max(np.dtype(kind).itemsize // 4, 1)]).view(kind)


def _fused(a: Any, b: Any, c: Any) -> Any:
    """a * b + c as a double that rounds to the operands' type as the exact value would."""

    def one(x: float, y: float, z: float) -> float:
        rough = float(np.longdouble(x) * y + z)
        exact = np.isfinite(rough) and Fraction(x) * Fraction(y) + Fraction(z)
        if not exact:
            return rough
        nearest = np.float64(exact)
        if a.dtype != F64 and float(nearest) != exact and nearest.view(U64) % 2 == 0:  # round to odd, which is no tie
            nearest = np.nextafter(nearest, np.inf if exact > float(nearest) else -np.inf)
        return float(nearest)

    return np.vectorize(one)(a.astype(F64), b.astype(F64), c.astype(F64))


def _each(function: Callable[..., int]) -> Callable[..., Any]:
    """For a function of Python's integers."""
    return lambda a, b, c: np.frompyfunc(function, 3, 1)(a, b, c) & 0xFFFFFFFF


def _permute(a: int, selectors: int, c: int) -> int:
    source, picks = (c << 32 | a).to_bytes(8, "little"), [selectors >> shift & 15 for shift in (0, 4, 8, 12)]
    return int.from_bytes([255 * (source[n & 7] >> 7) if n & 8 else source[n] for n in picks], "little")


def _dot(a: int, b: int, c: int) -> int:
    return c + sum(map(operator.mul, a.to_bytes(4, "little"), b.to_bytes(4, "little")))


def _saturated(x: Any) -> Any:
    return np.clip(np.nan_to_num(x.astype(F64)), -(2**31), 2**31 - 1)


def _least(a: Any, b: Any, c: Any) -> Any:
    """Unlike NumPy's, it puts -0 below +0."""
    return np.where(a == b, np.where(np.signbit(a), a, b), np.where(np.isnan(b) | (a < b), a, b))


RESULTS = {
    "MOV R8, {b}": (U32, lambda a, b, c: b),
    "IMAD R8, R16, {b}, R32": (S32, lambda a, b, c: a * b + c),
    "IMAD R8, R16, R32, {b}": (S32, lambda a, b, c: a * c + b),
    "IMAD.WIDE R8, R16, {b}, RZ": (S64, lambda a, b, c: a.astype(S64) * b),
    "IMAD.WIDE.U32 R8, R16, {b}, RZ": (U64, lambda a, b, c: a.astype(U64) * b),
    "IADD3 R8, R16, {b}, -R32": (S32, lambda a, b, c: a + b - c),
    "IADD3 RZ, P0, R16, {b}, RZ; IMAD.X R8, RZ, RZ, R32, P0": (U32, lambda a, b, c: c + (a + b < a)),
    "VIADD R8, R16, {b}": (U32, lambda a, b, c: a + b),
    "IABS R8, {b}": (S32, lambda a, b, c: abs(b)),
    "VIMNMX R8, R16, {b}, PT": (S32, lambda a, b, c: np.minimum(a, b)),
    "IMNMX.U32 R8, R16, {b}, !PT": (U32, lambda a, b, c: np.maximum(a, b)),
    "VIMNMX3 R8, R16, {b}, R32, !PT": (S32, lambda a, b, c: np.max([a, b, c], 0)),
    "VIADDMNMX.U32 R8, R16, {b}, R32, PT": (U32, lambda a, b, c: np.minimum(a + b, c)),
    "VABSDIFF.U32 R8, R16, {b}, R32": (U32, _each(lambda a, b, c: abs(a - b) + c)),
    "LEA R8, R16, {b}, 5": (U32, lambda a, b, c: (a << 5) + b),
    "LEA.HI R8, R16, {b}, R32, 5": (U32, lambda a, b, c: (c << 5 | a >> 27) + b),
    "LOP3.LUT R8, R16, {b}, R32, 0x96, !PT": (U32, lambda a, b, c: a ^ b ^ c),
    "LOP3.LUT R8, R16, {b}, R32, 0xca, !PT": (U32, lambda a, b, c: a & b | ~a & c),
    "SHF.L.W.U32.HI R8, R16, {b}, R32": (U32, _each(lambda a, b, c: (c << 32 | a) << b % 32 >> 32)),
    "SHF.R.U32 R8, R16, {b}, R32": (U32, _each(lambda a, b, c: (c << 32 | a) >> min(b, 32))),
    "SHF.R.S32.HI R8, RZ, {b}, R32": (U32, _each(lambda a, b, c: c >> min(b % 2**32, 32))),
    "PRMT R8, R16, {b}, R32": (U32, _each(_permute)),
    "SGXT.U32 R8, R16, {b}": (U32, _each(lambda a, b, c: a % 2 ** min(b, 32))),
    "POPC R8, {b}": (U32, _each(lambda a, b, c: b.bit_count())),
    "FLO.U32 R8, {b}": (U32, _each(lambda a, b, c: b.bit_length() - 1)),
    "BREV R8, {b}": (U32, _each(lambda a, b, c: int(f"{b:032b}"[::-1], 2))),
    "MOV R8, {b}; IDP.4A.U8.U8 R8, R16, R8, R32": (U32, _each(_dot)),
    "ISETP.LT.AND P0, PT, R16, {b}, PT; SEL R8, R16, R32, P0": (S32, lambda a, b, c: np.where(a < b, a, c)),
    "ISETP.GE.U32.AND P1, PT, R16, {b}, PT; MOV R8, RZ; @P1 MOV R8, 1": (U32, lambda a, b, c: a >= b),
    "FADD R8, -R16, {b}": (F32, lambda a, b, c: b - a),
    "FMUL R8, |R16|, {b}": (F32, lambda a, b, c: abs(a) * b),
    "FFMA R8, R16, {b}, R32": (F32, _fused),
    "FFMA R8, R16, -R32, {b}": (F32, lambda a, b, c: _fused(a, -c, b)),
    "FMNMX R8, R16, {b}, PT": (F32, _least),
    "FSET.BF.GT.AND R8, R16, {b}, PT": (F32, lambda a, b, c: a > b),
    "FSETP.LEU.OR P0, PT, R16, {b}, !PT; FSEL R8, R16, R32, P0": (F32, lambda a, b, c: np.where(a > b, c, a)),
    "HADD2 R8, R16, {b}": (F16, lambda a, b, c: a + b),
    "HMUL2 R8, R16, {b}": (F16, lambda a, b, c: a * b),
    "HFMA2 R8, R16, {b}, R32": (F16, _fused),
    "HFMA2.MMA R8, R16, {b}, R32": (F16, _fused),
    "HMNMX2 R8, R16, {b}, PT": (F16, _least),
    "DADD R8, R16, {b}": (F64, lambda a, b, c: a + b),
    "DMUL R8, -R16, {b}": (F64, lambda a, b, c: -a * b),
    "DFMA R8, R16, {b}, R32": (F64, _fused),
    "DSETP.GT.AND P0, PT, R16, {b}, PT; SEL R8, RZ, 1, !P0": (U32, lambda a, b, c: a > b),
    "I2FP.F32.S32 R8, {b}": (F32, lambda a, b, c: b),
    "I2F.U32 R8, {b}": (F32, lambda a, b, c: b),
    "I2F.F64 R8, {b}": (F64, lambda a, b, c: b),
    "F2I.TRUNC.NTZ R8, {b}": (S32, lambda a, b, c: _saturated(b)),
    "F2I.FLOOR.NTZ R8, {b}": (S32, lambda a, b, c: _saturated(np.floor(b))),
    "FRND R8, {b}": (F32, lambda a, b, c: np.rint(b)),
    "F2F.F64.F32 R8, {b}": (F64, lambda a, b, c: b),
    "F2F.F32.F64 R8, {b}": (F32, lambda a, b, c: b),
    "F2FP.F16.F32.PACK_AB R8, R16, {b}": (F16, lambda a, b, c: np.concatenate([b, a], -1)),
    "UIADD3 UR9, -UR16, {b}, URZ; MOV R8, UR9": (S32, lambda a, b, c: b - a),
    "UIMAD UR9, UR16, {b}, UR16; MOV R8, UR9": (S32, lambda a, b, c: a * b + a),
    "ULEA UR9, UR16, {b}, 3; MOV R8, UR9": (U32, lambda a, b, c: (a << 3) + b),
    "ULOP3.LUT UR9, UR16, {b}, URZ, 0x3c, !UPT; MOV R8, UR9": (U32, lambda a, b, c: a ^ b),
    "USHF.L.U32 UR9, UR16, {b}, URZ; MOV R8, UR9": (U32, _each(lambda a, b, c: a << min(b, 32))),
    "UPRMT UR9, UR16, {b}, URZ; MOV R8, UR9": (U32, _each(lambda a, b, c: _permute(a, b, 0))),
    "UPOPC UR9, {b}; MOV R8, UR9": (U32, _each(lambda a, b, c: b.bit_count())),
    "UISETP.LT.AND UP0, UPT, UR16, {b}, UPT; USEL UR9, UR16, URZ, UP0; MOV R8, UR9": (
        S32,
        lambda a, b, c: np.where(a < b, a, 0),
    ),
}

if __name__ == "__main__":
    cases = [(operation, form) for operation in OPERATIONS for form in operation.forms]
    wrong = [operation.spelled(form) for operation, form in cases if mismatches(operation, form, LAUNCHES, THREADS)]
    print(*wrong, f"{len(cases) - len(wrong)} of {len(cases)} agree", sep="\n")
    if not wrong:
        ran = {line.mnemonic for operation, form in cases for line in encode(operation.spelled(form))}
        record_check(find_target(ARCH), "results that an H100 gave, for some of its modifiers", ran)
