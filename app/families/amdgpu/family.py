"""AMD's GCN and its successors: how long a word is, and what is wrong with it."""

from functools import cache
from typing import TYPE_CHECKING, Any

from ...codec.decoder import identify
from ...codec.family import Family
from ...codec.instruction import Instruction, Problem
from ...codec.memo import Step, constant_step
from ...codec.registry import family_of
from ...isa.fields import Role
from ...isa.model import Format, Variant
from ...isa.target import Target
from ...isa.types.base import Context
from .checks import inspector_of
from .lengths import DWORD, Lengths
from .relatives import listed, relatives_of
from .restrictions import restrictions_broken

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_OPCODE_NUMBERS = ("OP", "OPX", "OPY")  # any other opcode field tells the format
_SLOTS = {"VDST", "SRC0", "SRC1", "SRC2"}


class Amdgpu(Family):
    unit = printed_word_size = DWORD

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._lengths = Lengths(target.shared_scope.tables.get("lengths", {}))
        self.longest = self._lengths.longest

    def size_of(self, word: int, kind: str) -> int:
        return self._lengths.size_of(word)

    def sizes_at(self, units: "NDArray[Any]", count: int) -> "NDArray[np.uint8]":
        return self._lengths.sizes_at(units, count)

    def unknown_opcode(self, data: bytes, kind: str) -> Problem:
        word = int.from_bytes(data, "little")
        layout = next((found for mask, match, found in _tagged_formats(self.target) if word & mask == match), None)
        if not layout:
            return Problem(
                "error", f"no {self.target.name} format starts with the bits {word >> 26 & 63:06b}", 63 << 26
            )
        if not (numbering := [field for field in layout.fields if field.name in _OPCODE_NUMBERS]):
            return Problem("error", f"{self.target.name} has no {layout.name} instruction", 63 << 26)
        numbers = " :: ".join(str(field.bits.extract(word)) for field in reversed(numbering))
        mask = sum(field.bits.mask for field in numbering)
        return Problem("error", f"{self.target.name} has no {layout.name} opcode {numbers}", mask)

    def check(self, variant: Variant, word: int, context: Context) -> list[Problem]:
        inspector = inspector_of(self.target, variant)
        return inspector.missing_extension(word) or inspector(word)

    def suspicion_steps(self, variant: Variant) -> list[Step[int]]:
        return inspector_of(self.target, variant).suspicion_steps if variant.confirmed else [constant_step(1)]

    def register_marks(self, variant: Variant) -> int:
        return inspector_of(self.target, variant).register_marks

    def idle_mask(self, variant: Variant) -> int:
        return _spare_slots(variant)

    def decode_notes(self, instruction: Instruction) -> list[Problem]:
        notes = []
        if instruction.variant and not instruction.variant.confirmed:
            notes.append(Problem("note", "unconfirmed: AMD's manual has this encoding, and LLVM does not"))
        if instruction.variant and instruction.has_error:
            notes += restrictions_broken(instruction.variant, instruction.word)
        if instruction.problems:
            notes += self._on_relatives(instruction)
        return notes

    def _on_relatives(self, instruction: Instruction) -> list[Problem]:
        """What the word is where it is sound: on targets of this generation, or else on other generations."""
        if (variant := instruction.variant) and (instruction.word ^ variant.default) & _spare_slots(variant):
            return []
        relatives, generation = relatives_of(self.target), self.target.generation
        notes = _readings(instruction, [relative for relative in relatives if relative.generation == generation])
        if notes or instruction.variant:  # of a known opcode, another generation's reading is only chance
            return notes
        likeliest = {relative.generation: relative for relative in reversed(relatives)}
        return _readings(instruction, [relative for name, relative in sorted(likeliest.items()) if name != generation])


@cache
def _spare_slots(variant: Variant) -> int:
    """The bits of the operands that VOP3 has room for and this opcode lacks. It lacks them in its whole generation.

    Some compilers fill them in every instruction, and asking the relatives about those would load them all.
    """
    if not variant.format.startswith("VOP3"):
        return 0
    return sum(field.bits.mask for field in variant.fields if field.role is Role.UNUSED and field.name in _SLOTS)


def _readings(instruction: Instruction, targets: list[Target]) -> list[Problem]:
    targets_by_text: dict[str, list[Target]] = {}
    word, context = instruction.word, instruction.context
    for target in targets:
        family = family_of(target)
        found = family.size_of(word, "") == len(instruction.data) and identify(target, word, context)
        if found and not family.check(found[0], word, context):
            targets_by_text.setdefault(found[1], []).append(target)
    return [Problem("note", f"on {listed(named)} it is {text}") for text, named in targets_by_text.items()]


@cache
def _tagged_formats(target: Target) -> list[tuple[int, int, Format]]:
    """The mask and the value of the bits that identify each format, the longest first."""
    found = []
    for layout in target.formats.values():
        if tags := [
            field for field in layout.fields if field.role is Role.OPCODE and field.name not in _OPCODE_NUMBERS
        ]:
            found.append(
                (sum(tag.bits.mask for tag in tags), sum(tag.bits.deposit(tag.default) for tag in tags), layout)
            )
    return sorted(found, key=lambda entry: (-(entry[0] >> 23).bit_count(), entry[0]))
