"""Instructions as a user would type them, each with its result as NumPy computes it.

The operands a, b and c are R16, `{b}` and R32, and the result is R8. `{b}` takes each form in turn.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from .state import CONSTANTS_PARAMETER, FIRST_REGISTER, Words, inputs

U32, S32, U64, S64, F16, F32, F64 = "u4", "i4", "u8", "i8", "f2", "f4", "f8"
FORMS = {
    "register": "R24",
    "immediate": "",
    "uniform": "UR8",
    "constant": f"c[0x0][{CONSTANTS_PARAMETER:#x}]",
    "handle": "cx[UR4][0x0]",
}
_IMMEDIATES: dict[str, list[float]] = {U32: [13], S32: [-77], F16: [0.1, -3], F32: [0.1], F64: [-2.625]}  # low first


class Operation(NamedTuple):
    text: str
    reads: str
    writes: str
    compute: Callable[..., Any]

    @property
    def forms(self) -> list[str]:
        return ["immediate", "uniform"] if self.text.startswith("U") else list(FORMS)

    def spelled(self, form: str) -> str:
        return self.text.format(b=FORMS[form] or ", ".join(map(str, _IMMEDIATES[self.reads][::-1])))

    def mismatches(self, form: str, results: Words) -> int:
        """The number of wrong values. One NaN is as good as another."""
        rows, constants = inputs()
        shared = np.broadcast_to(constants[:, None], (*rows.shape[:2], constants.shape[1]))
        if self.text.startswith("U"):
            rows = shared
        a, b, c = (_register(rows, number, self.reads) for number in (16, 24, 32))
        if form == "immediate":
            b = np.broadcast_to(np.array(_IMMEDIATES[self.reads], self.reads), a.shape)
        elif form != "register":
            b = _register(shared, FIRST_REGISTER, self.reads)
        with np.errstate(all="ignore"):
            wanted = np.asarray(self.compute(a, b, c)).astype(self.writes)
        got, raw = _register(results, FIRST_REGISTER, self.writes), f"u{wanted.itemsize}"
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


OPERATIONS = [
    Operation(*row)
    for row in [
        ("MOV R8, {b}", U32, U32, lambda a, b, c: b),
        ("IMAD R8, R16, {b}, R32", S32, S32, lambda a, b, c: a * b + c),
        ("IMAD R8, R16, R32, {b}", S32, S32, lambda a, b, c: a * c + b),
        ("IMAD.WIDE R8, R16, {b}, RZ", S32, S64, lambda a, b, c: a.astype(S64) * b),
        ("IMAD.WIDE.U32 R8, R16, {b}, RZ", U32, U64, lambda a, b, c: a.astype(U64) * b),
        ("IADD3 R8, R16, {b}, -R32", S32, S32, lambda a, b, c: a + b - c),
        ("IADD3 RZ, P0, R16, {b}, RZ; IMAD.X R8, RZ, RZ, R32, P0", U32, U32, lambda a, b, c: c + (a + b < a)),
        ("VIADD R8, R16, {b}", U32, U32, lambda a, b, c: a + b),
        ("IABS R8, {b}", S32, S32, lambda a, b, c: abs(b)),
        ("VIMNMX R8, R16, {b}, PT", S32, S32, lambda a, b, c: np.minimum(a, b)),
        ("IMNMX.U32 R8, R16, {b}, !PT", U32, U32, lambda a, b, c: np.maximum(a, b)),
        ("VIMNMX3 R8, R16, {b}, R32, !PT", S32, S32, lambda a, b, c: np.max([a, b, c], 0)),
        ("VIADDMNMX.U32 R8, R16, {b}, R32, PT", U32, U32, lambda a, b, c: np.minimum(a + b, c)),
        ("VABSDIFF.U32 R8, R16, {b}, R32", U32, U32, _each(lambda a, b, c: abs(a - b) + c)),
        ("LEA R8, R16, {b}, 5", U32, U32, lambda a, b, c: (a << 5) + b),
        ("LEA.HI R8, R16, {b}, R32, 5", U32, U32, lambda a, b, c: (c << 5 | a >> 27) + b),
        ("LOP3.LUT R8, R16, {b}, R32, 0x96, !PT", U32, U32, lambda a, b, c: a ^ b ^ c),
        ("LOP3.LUT R8, R16, {b}, R32, 0xca, !PT", U32, U32, lambda a, b, c: a & b | ~a & c),
        ("SHF.L.W.U32.HI R8, R16, {b}, R32", U32, U32, _each(lambda a, b, c: (c << 32 | a) << b % 32 >> 32)),
        ("SHF.R.U32 R8, R16, {b}, R32", U32, U32, _each(lambda a, b, c: (c << 32 | a) >> min(b, 32))),
        ("SHF.R.S32.HI R8, RZ, {b}, R32", S32, U32, _each(lambda a, b, c: c >> min(b % 2**32, 32))),
        ("PRMT R8, R16, {b}, R32", U32, U32, _each(_permute)),
        ("SGXT.U32 R8, R16, {b}", U32, U32, _each(lambda a, b, c: a % 2 ** min(b, 32))),
        ("POPC R8, {b}", U32, U32, _each(lambda a, b, c: b.bit_count())),
        ("FLO.U32 R8, {b}", U32, U32, _each(lambda a, b, c: b.bit_length() - 1)),
        ("BREV R8, {b}", U32, U32, _each(lambda a, b, c: int(f"{b:032b}"[::-1], 2))),
        ("MOV R8, {b}; IDP.4A.U8.U8 R8, R16, R8, R32", U32, U32, _each(_dot)),
        ("ISETP.LT.AND P0, PT, R16, {b}, PT; SEL R8, R16, R32, P0", S32, S32, lambda a, b, c: np.where(a < b, a, c)),
        ("ISETP.GE.U32.AND P1, PT, R16, {b}, PT; MOV R8, RZ; @P1 MOV R8, 1", U32, U32, lambda a, b, c: a >= b),
        ("FADD R8, -R16, {b}", F32, F32, lambda a, b, c: b - a),
        ("FMUL R8, |R16|, {b}", F32, F32, lambda a, b, c: abs(a) * b),
        ("FFMA R8, R16, {b}, R32", F32, F32, _fused),
        ("FFMA R8, R16, -R32, {b}", F32, F32, lambda a, b, c: _fused(a, -c, b)),
        ("FMNMX R8, R16, {b}, PT", F32, F32, _least),
        ("FSET.BF.GT.AND R8, R16, {b}, PT", F32, F32, lambda a, b, c: a > b),
        ("FSETP.LEU.OR P0, PT, R16, {b}, !PT; FSEL R8, R16, R32, P0", F32, F32, lambda a, b, c: np.where(a > b, c, a)),
        ("HADD2 R8, R16, {b}", F16, F16, lambda a, b, c: a + b),
        ("HMUL2 R8, R16, {b}", F16, F16, lambda a, b, c: a * b),
        ("HFMA2 R8, R16, {b}, R32", F16, F16, _fused),
        ("HFMA2.MMA R8, R16, {b}, R32", F16, F16, _fused),
        ("HMNMX2 R8, R16, {b}, PT", F16, F16, _least),
        ("DADD R8, R16, {b}", F64, F64, lambda a, b, c: a + b),
        ("DMUL R8, -R16, {b}", F64, F64, lambda a, b, c: -a * b),
        ("DFMA R8, R16, {b}, R32", F64, F64, _fused),
        ("DSETP.GT.AND P0, PT, R16, {b}, PT; SEL R8, RZ, 1, !P0", F64, U32, lambda a, b, c: a > b),
        ("I2FP.F32.S32 R8, {b}", S32, F32, lambda a, b, c: b),
        ("I2F.U32 R8, {b}", U32, F32, lambda a, b, c: b),
        ("I2F.F64 R8, {b}", S32, F64, lambda a, b, c: b),
        ("F2I.TRUNC.NTZ R8, {b}", F32, S32, lambda a, b, c: _saturated(b)),
        ("F2I.FLOOR.NTZ R8, {b}", F32, S32, lambda a, b, c: _saturated(np.floor(b))),
        ("FRND R8, {b}", F32, F32, lambda a, b, c: np.rint(b)),
        ("F2F.F64.F32 R8, {b}", F32, F64, lambda a, b, c: b),
        ("F2F.F32.F64 R8, {b}", F64, F32, lambda a, b, c: b),
        ("F2FP.F16.F32.PACK_AB R8, R16, {b}", F32, F16, lambda a, b, c: np.concatenate([b, a], -1)),
        # On the uniform datapath, a is UR16.
        ("UIADD3 UR9, -UR16, {b}, URZ; MOV R8, UR9", S32, S32, lambda a, b, c: b - a),
        ("UIMAD UR9, UR16, {b}, UR16; MOV R8, UR9", S32, S32, lambda a, b, c: a * b + a),
        ("ULEA UR9, UR16, {b}, 3; MOV R8, UR9", U32, U32, lambda a, b, c: (a << 3) + b),
        ("ULOP3.LUT UR9, UR16, {b}, URZ, 0x3c, !UPT; MOV R8, UR9", U32, U32, lambda a, b, c: a ^ b),
        ("USHF.L.U32 UR9, UR16, {b}, URZ; MOV R8, UR9", U32, U32, _each(lambda a, b, c: a << min(b, 32))),
        ("UPRMT UR9, UR16, {b}, URZ; MOV R8, UR9", U32, U32, _each(lambda a, b, c: _permute(a, b, 0))),
        ("UPOPC UR9, {b}; MOV R8, UR9", U32, U32, _each(lambda a, b, c: b.bit_count())),
        (
            "UISETP.LT.AND UP0, UPT, UR16, {b}, UPT; USEL UR9, UR16, URZ, UP0; MOV R8, UR9",
            S32,
            S32,
            lambda a, b, c: np.where(a < b, a, 0),
        ),
    ]
]
