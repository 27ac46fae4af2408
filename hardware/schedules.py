"""Cases for the scheduler and for `check`: kernels under control codes of isaview's own, and planted hazards."""

from collections.abc import Iterator

import isaview

from . import harness
from .cubins import ARCH, Cubin, assemble
from .plan import DIFFERS, Case

_HASTY = "[B------:R-:W-:-:S01]"
# The last line of each depends on the one before. They touch no memory, so a wrong value does no harm.
_DEPENDENT = (
    "IMAD R8, R16, R24, R32; IADD3 R9, R8, R17, RZ",
    "LOP3.LUT R8, R16, R24, R32, 0x96, !PT; IMAD R9, R8, R17, RZ",
    "IMAD.WIDE R8, R16, R24, R32; MOV R10, R9",
    "ISETP.LT.AND P0, PT, R16, R24, PT; @P0 MOV R8, R17",
    "ISETP.LT.AND P0, PT, R16, R24, PT; SEL R8, R17, R25, P0",
    "HFMA2 R8, R16, R24, R32; MOV R9, R8",
    "DFMA R8, R16, R24, R32; MOV R10, R9",
    "UIADD3 UR9, UR16, UR17, URZ; MOV R8, UR9",
    "HMMA.16816.F32 R8, R16, R24, R32; MOV R12, R11",
    "POPC R8, R16; MOV R9, R8",
    "MUFU.RCP R8, R16; MOV R9, R8",
    "SHFL.BFLY PT, R8, R16, 0x1, 0x1f; MOV R9, R8",
    "POPC R8, R16; MOV R8, R17",
)


def rescheduled_kernels(cubin: Cubin) -> Iterator[Case]:
    for kernel in sorted(cubin.listings.keys() - {harness.KERNEL}):
        ours = assemble("\n".join(line["exact"].partition("] ")[2] for line in cubin.listings[kernel]))
        yield Case("rescheduled kernels", kernel, kernel, cubin.offset(kernel), ours.hex(), cubin.code(kernel).hex())


def dependent_pairs(cubin: Cubin) -> Iterator[Case]:
    """Each pair with no waits, mended, and scheduled. Its reference lets each line finish first."""
    for text in _DEPENDENT:
        hasty = "\n".join(f"{_HASTY} {line}" for line in text.split(";")) + f"\n{harness.SLOW} NOP"
        fixed = isaview.encode(ARCH, hasty, fix=True)
        for group, body, must in (
            ("planted hazards", assemble(hasty), DIFFERS),
            ("fixed hazards", b"".join(line.bytes for line in fixed if isinstance(line, isaview.Instruction)), ""),
            ("scheduled pairs", assemble(text), ""),
        ):
            code, reference = harness.around_code(body).hex(), harness.around(text).hex()
            yield Case(group, text, harness.KERNEL, cubin.offset(harness.KERNEL), code, reference, must=must)
