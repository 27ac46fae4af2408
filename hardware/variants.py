"""Each harmless variant's example, moved onto the harness's registers, and its twin that reads only registers."""

import re
import struct
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import isaview

from .cubins import ARCH, command, encode
from .harness import SLOW, SPARE
from .state import CONSTANTS_PARAMETER, FIRST_REGISTER

# These touch only registers, predicates and constants, and wait for nothing, so no word of theirs can hang a GPU.
_HARMLESS = """
    BMMA BMSK BREV CLMAD CS2R DADD DFMA DMMA DMUL DSETP F2F F2FP F2I F2IP FADD FCHK FFMA FLO FMNMX FMUL FRND FSEL FSET
    FSETP FSWZADD HADD2 HFMA2 HMMA HMNMX2 HMUL2 HSET2 HSETP2 I2F I2FP I2I I2IP IABS IADD3 IDP IMAD IMMA IMNMX ISETP LDC
    LEA LOP3 MATCH MOV MOVM MUFU NOP P2R PLOP3 POPC PRMT R2P R2UR REDUX S2R S2UR SEL SGXT SHF SHFL UBMSK UBREV UCLEA
    UF2FP UFLO UIADD3 UIMAD UISETP ULDC ULEA ULOP3 UMOV UP2UR UPLOP3 UPOPC UPRMT UR2UP USEL USGXT USHF VABSDIFF
    VABSDIFF4 VHMNMX VIADD VIADDMNMX VIMNMX VIMNMX3 VOTE VOTEU
"""
_SHARED_OPERAND = re.compile(r"\bcx?\[\w+\]\[\w+\]|\bUR\d+")
# nvdisasm prints these, and an H100 refuses them: one for each of the faults in data/sass/errata.toml.
_FAULTING = (
    "F2FP.F16.F32.PACK_AB_MERGE_C R8, R16, R24, R32",
    "F2IP.U8.F32.RELU R8, R16, R24, R32",
    "HADD2.F32 R8, R16, R24",
    "HFMA2.F32 R8, R16, R24, R32",
    "HMMA.16816.F32.TF32 R8, R16, R24, R32",
    "HMUL2.BF16_V2.SAT R8, R16, R24",
    "MOVM.16.M832 R8, R16",
    "VIADDMNMX.U16x2.RELU R8, R16, R24, R32, PT",
)
REFUSED = "refused spellings"


class Example(NamedTuple):
    group: str
    key: str
    text: str
    twin: str  # empty if it has none


def examples() -> Iterator[Example]:
    yield from (Example(REFUSED, text.split()[0], f"{SLOW} {text}", "") for text in _FAULTING)
    [target] = command("export", ARCH)
    harmless = _HARMLESS.split()
    for instruction in target["instructions"]:
        for variant in instruction["variants"] if instruction["mnemonic"] in harmless else ():
            [example] = isaview.decode(ARCH, int(variant["example"], 16).to_bytes(16, "little"))
            if " [" not in example.text:  # one ULDC takes an address
                yield from _spellings(variant["key"], variant["confirmed"], _moved(example.text))


def _spellings(key: str, confirmed: bool, text: str) -> Iterator[Example]:
    [full] = encode(text)
    if full.variant != key:
        raise ValueError(f"{text} is no longer {key}")
    yield Example("confirmed variants" if confirmed else "unconfirmed variants", key, full.text, _twin(full))
    # PT drops out of the text, which leaves more bits to the encoder.
    [short] = encode(re.sub(r"\b(U?P)\d\b", r"\1T", text))
    if short.text.count(",") < full.text.count(","):
        yield Example("predicates left out", key, short.text, _twin(short))


def _moved(text: str) -> str:
    """Gives each operand registers of its own, enough for a matrix, and points constants at the first input."""
    numbers = {"R": count(FIRST_REGISTER, 8), "UR": count(FIRST_REGISTER + 4, 4)}
    text = re.sub(r"^@\S+ |\.reuse", "", text)
    text = re.sub(r"\b(U?R)\d+\b", lambda register: f"{register[1]}{next(numbers[register[1]])}", text)
    index = "URZ+" if re.search(r"\]\[UR", text) else ""
    text = re.sub(r"\bc\[\w+\]\[.*?\]", f"c[0x0][{index}{CONSTANTS_PARAMETER:#x}]", text)
    return re.sub(r"\bcx\[\w+\]\[.*?\]", "cx[UR4][0x0]", text)


def _twin(instruction: isaview.Instruction) -> str:
    """The same work, with the constant, uniform or immediate operand first copied to a pair of registers."""
    text = instruction.text
    file, move = ("UR", "UMOV") if text.startswith("U") else ("R", "MOV")
    in_upper_half = [field for field in instruction.fields if field.role == "operand" and field.bits[0][0] < 64]
    wide = [field for field in in_upper_half if field.bits[0] in ([63, 32], [63, 48], [47, 32])]
    if wide:
        wide.sort(key=lambda field: field.bits, reverse=True)
        operand, value = ", ".join(field.text for field in wide), int.from_bytes(instruction.bytes[4:8], "little")
        as_double = struct.unpack("<d", struct.pack("<II", 0, value))[0]
        is_double = "64H" not in text and operand in (f"{as_double:.20g}", f"{as_double:.20e}")
        halves = ["0x0", hex(value)] if is_double else [hex(value), "-0x1" if operand[0] == "-" else "0x0"]
    elif file == "R" and (found := _SHARED_OPERAND.search(text.partition(",")[2])):
        operand = found[0]
        number = int(operand[2:]) if operand.startswith("UR") else FIRST_REGISTER
        halves = [f"UR{number}", f"UR{number + 1}"]
    else:
        return ""
    twin = re.sub(rf"(?<![\w.]){re.escape(operand)}(?!\w)", f"{file}{SPARE}", text, count=1)
    if twin == text or isinstance(isaview.encode(ARCH, twin)[0], isaview.LineError):
        return ""
    return f"{move} {file}{SPARE}, {halves[0]}; {move} {file}{SPARE + 1}, {halves[1]}; {twin}"
