"""Instructions as a user would type them. Their definitions of meaning give the results.

The operands a, b and c are R16, `{b}` and R32, and the result is R8. `{b}` takes each form in turn.
"""

from typing import NamedTuple

from .state import CONSTANTS_PARAMETER

U32, S32, F16, F32, F64 = "u4", "i4", "f2", "f4", "f8"
FORMS = {
    "register": "R24",
    "immediate": "",
    "uniform": "UR8",
    "constant": f"c[0x0][{CONSTANTS_PARAMETER:#x}]",
    "handle": "cx[UR4][0x0]",
}
IMMEDIATES: dict[str, list[float]] = {U32: [13], S32: [-77], F16: [0.1, -3], F32: [0.1], F64: [-2.625]}  # low first


class Operation(NamedTuple):
    text: str
    reads: str

    @property
    def forms(self) -> list[str]:
        return ["immediate", "uniform"] if self.text.startswith("U") else list(FORMS)

    def spelled(self, form: str) -> str:
        return self.text.format(b=FORMS[form] or ", ".join(map(str, IMMEDIATES[self.reads][::-1])))


OPERATIONS = [
    Operation(*row)
    for row in [
        ("MOV R8, {b}", U32),
        ("IMAD R8, R16, {b}, R32", S32),
        ("IMAD R8, R16, R32, {b}", S32),
        ("IMAD.WIDE R8, R16, {b}, RZ", S32),
        ("IMAD.WIDE.U32 R8, R16, {b}, RZ", U32),
        ("IADD3 R8, R16, {b}, -R32", S32),
        ("IADD3 RZ, P0, R16, {b}, RZ; IMAD.X R8, RZ, RZ, R32, P0", U32),
        ("VIADD R8, R16, {b}", U32),
        ("IABS R8, {b}", S32),
        ("VIMNMX R8, R16, {b}, PT", S32),
        ("IMNMX.U32 R8, R16, {b}, !PT", U32),
        ("VIMNMX3 R8, R16, {b}, R32, !PT", S32),
        ("VIADDMNMX.U32 R8, R16, {b}, R32, PT", U32),
        ("VABSDIFF.U32 R8, R16, {b}, R32", U32),
        ("LEA R8, R16, {b}, 5", U32),
        ("LEA.HI R8, R16, {b}, R32, 5", U32),
        ("LOP3.LUT R8, R16, {b}, R32, 0x96, !PT", U32),
        ("LOP3.LUT R8, R16, {b}, R32, 0xca, !PT", U32),
        ("SHF.L.W.U32.HI R8, R16, {b}, R32", U32),
        ("SHF.R.U32 R8, R16, {b}, R32", U32),
        ("SHF.R.S32.HI R8, RZ, {b}, R32", S32),
        ("PRMT R8, R16, {b}, R32", U32),
        ("SGXT.U32 R8, R16, {b}", U32),
        ("POPC R8, {b}", U32),
        ("FLO.U32 R8, {b}", U32),
        ("BREV R8, {b}", U32),
        ("MOV R8, {b}; IDP.4A.U8.U8 R8, R16, R8, R32", U32),
        ("ISETP.LT.AND P0, PT, R16, {b}, PT; SEL R8, R16, R32, P0", S32),
        ("ISETP.GE.U32.AND P1, PT, R16, {b}, PT; MOV R8, RZ; @P1 MOV R8, 1", U32),
        ("FADD R8, -R16, {b}", F32),
        ("FMUL R8, |R16|, {b}", F32),
        ("FFMA R8, R16, {b}, R32", F32),
        ("FFMA R8, R16, -R32, {b}", F32),
        ("FMNMX R8, R16, {b}, PT", F32),
        ("FSET.BF.GT.AND R8, R16, {b}, PT", F32),
        ("FSETP.LEU.OR P0, PT, R16, {b}, !PT; FSEL R8, R16, R32, P0", F32),
        ("HADD2 R8, R16, {b}", F16),
        ("HMUL2 R8, R16, {b}", F16),
        ("HFMA2 R8, R16, {b}, R32", F16),
        ("HFMA2.MMA R8, R16, {b}, R32", F16),
        ("HMNMX2 R8, R16, {b}, PT", F16),
        ("DADD R8, R16, {b}", F64),
        ("DMUL R8, -R16, {b}", F64),
        ("DFMA R8, R16, {b}, R32", F64),
        ("DSETP.GT.AND P0, PT, R16, {b}, PT; SEL R8, RZ, 1, !P0", F64),
        ("I2FP.F32.S32 R8, {b}", S32),
        ("I2F.U32 R8, {b}", U32),
        ("I2F.F64 R8, {b}", S32),
        ("F2I.TRUNC.NTZ R8, {b}", F32),
        ("F2I.FLOOR.NTZ R8, {b}", F32),
        ("FRND R8, {b}", F32),
        ("F2F.F64.F32 R8, {b}", F32),
        ("F2F.F32.F64 R8, {b}", F64),
        ("F2FP.F16.F32.PACK_AB R8, R16, {b}", F32),
        # On the uniform datapath, a is UR16.
        ("UIADD3 UR9, -UR16, {b}, URZ; MOV R8, UR9", S32),
        ("UIMAD UR9, UR16, {b}, UR16; MOV R8, UR9", S32),
        ("ULEA UR9, UR16, {b}, 3; MOV R8, UR9", U32),
        ("ULOP3.LUT UR9, UR16, {b}, URZ, 0x3c, !UPT; MOV R8, UR9", U32),
        ("USHF.L.U32 UR9, UR16, {b}, URZ; MOV R8, UR9", U32),
        ("UPRMT UR9, UR16, {b}, URZ; MOV R8, UR9", U32),
        ("UPOPC UR9, {b}; MOV R8, UR9", U32),
        ("UISETP.LT.AND UP0, UPT, UR16, {b}, UPT; USEL UR9, UR16, URZ, UP0; MOV R8, UR9", S32),
    ]
]
