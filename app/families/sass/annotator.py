"""Names for what SASS reads from constant banks, and relocated operands as nvdisasm writes them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...codec.instruction import Instruction
from ...objects.metadata.annotations import Annotator, parameters_in, part_of_value
from ...objects.metadata.model import Constant, Metadata, Relocation

_CONSTANT = re.compile(r"\bc\[(0x\w+)\]\[(?:U?RZ\+?)?(0x\w+)?\]")  # with no register added, so its place is sure
_ANY_CONSTANT = re.compile(r"\bc\[\w+\]\[(U?R\d+)?[^]]*\]")
_LAST_ADDRESS = re.compile(r"\[([^][]*?)(?:\+?-?0x\w+)?\](?!.*\[)")
_LOADS = ("LDC", "ULDC", "LDCU")
_LOAD_BYTES = {"U8": 1, "S8": 1, "U16": 2, "S16": 2, "64": 8, "128": 16}
_DOUBLES = ("DADD", "DMUL", "DFMA", "DSETP", "DMNMX")


class _Bank0(NamedTuple):
    """Where the driver puts things. ptxas's code for `tests/inputs/metadata/launch.ptx` shows each."""

    block: int
    grid: int
    stack: int
    descriptor: int | None
    parameters: int

    def constants(self) -> list[Constant]:
        sizes = (("blockDim", self.block), ("gridDim", self.grid))
        found = [Constant(at + 4 * n, 4, f"{name}.{axis}") for name, at in sizes for n, axis in enumerate("xyz")]
        found.append(Constant(self.stack, 4, "stack pointer"))
        if self.descriptor is not None:
            found.append(Constant(self.descriptor, 8, "global memory descriptor"))
        return sorted(found)


_BANK_0 = {
    ("sm75",): _Bank0(0, 0xC, 0x28, None, 0x160),
    ("sm80", "sm86", "sm89"): _Bank0(0, 0xC, 0x28, 0x118, 0x160),
    ("sm90",): _Bank0(0, 0xC, 0x28, 0x208, 0x210),
    ("sm100", "sm103", "sm107", "sm110", "sm120"): _Bank0(0x360, 0x370, 0x37C, 0x358, 0x380),
}


class SassAnnotator(Annotator):
    def names(self, metadata: Metadata, instructions: Sequence[Instruction]) -> Iterator[tuple[int, str]]:
        layout = next((layout for targets, layout in _BANK_0.items() if self.target.id in targets), None)
        base = metadata.parameter_base
        # Code whose parameters are elsewhere was compiled for another layout.
        is_usual = layout and base in (None, layout.parameters)
        banks = {**metadata.constants, 0: layout.constants() if layout and is_usual else []}
        for instruction in instructions:
            match = _CONSTANT.search(instruction.text)
            if not match or instruction.has_error or metadata.relocations_in(instruction.address, 1):
                continue
            bank, offset, width = int(match[1], 16), int(match[2] or "0", 16), _width(instruction, match.start())
            names = list(_constants_in(banks.get(bank, ()), offset, width))
            if not bank and base is not None and metadata.parameters:
                names += parameters_in(metadata.parameters, offset - base, width)
            elif not bank and layout and is_usual and offset >= layout.parameters:
                names.append(f"parameters + {offset - layout.parameters:#x}")
            yield from ((instruction.address, name) for name in names)

    def relocated(self, instruction: Instruction, relocation: Relocation) -> str | None:
        text, symbol = instruction.text, relocation.text
        if "CONST_FIELD" in relocation.kind:
            text, count = _ANY_CONSTANT.subn(lambda match: f"c[{_added(match[1], symbol)}]", text, 1)
            return text if count else None
        if relocation.kind == "R_CUDA_ABS24_40":
            text, count = _LAST_ADDRESS.subn(lambda match: f"[{_added(match[1], symbol)}]", text, 1)
            return text if count else None
        pieces = [token.text for token in instruction.tokens]
        for index, token in reversed(list(enumerate(instruction.tokens))):
            if "0x" in token.text and any(field.bits.mask & relocation.mask for field in token.fields):
                pieces[index] = re.sub(r"-?0x\w+", lambda _: symbol, token.text, count=1)
                return "".join(pieces)
        return f"{text} {symbol}" if instruction.mnemonic == "CALL" else None  # an offset of 0 is not printed


def _added(registers: str | None, symbol: str) -> str:
    return f"{registers}+{symbol}" if registers and registers != "RZ" else symbol


def _width(instruction: Instruction, place: int) -> int:
    """The bytes of the constant operand that starts at a place in the text."""
    name = re.sub(r"^@\S+ ", "", instruction.text).split()[0]
    mnemonic, *modifiers = name.split(".")
    if mnemonic in _LOADS:
        return next((_LOAD_BYTES[modifier] for modifier in modifiers if modifier in _LOAD_BYTES), 4)
    if "WIDE" in modifiers:  # only the addend is wide
        return 4 if re.search(r", -?~?U?R", instruction.text[place:]) else 8
    # The type of a conversion's source is an integer's in I2F, and otherwise the last float's.
    is_wide_integer = mnemonic == "I2F" and bool({"S64", "U64"} & set(modifiers))
    is_double = mnemonic in ("F2F", "F2I", "FRND") and [m for m in modifiers if re.fullmatch(r"B?F\d\d", m)][-1:] == [
        "F64"
    ]
    return 8 if mnemonic in _DOUBLES or is_wide_integer or is_double else 4


def _constants_in(constants: Sequence[Constant], offset: int, width: int) -> Iterator[str]:
    stop = bisect_left(constants, offset + width, key=lambda constant: constant.offset)
    for constant in constants[max(stop - width, 0) : stop]:
        if offset < constant.offset + constant.size:
            name = f"address of {constant.name}" if constant.is_address else constant.name
            yield part_of_value(name, constant.size, offset - constant.offset, width)
