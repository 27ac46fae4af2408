"""How SASS is pasted: as 64-bit halves of its words, sometimes without the high one, and with no word of their SM."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate, pairwise
from struct import iter_unpack
from typing import ClassVar

from ...codec.instruction import Instruction
from ...isa.fields import Role
from ...isa.target import all_targets
from ...paste.hints import UNKNOWN_WORD_COST, PasteHints
from ...paste.reader import Paste, Stretch, Word

_WORD_SIZE = 16
_LOW_HALF_OPCODE = 0xFFF
_HIGH_OPCODE_BIT = 1 << 91
# SM70 to SM89 keep a whole offset where SM90 keeps all but the low 8 bits of one, so a step of 16 bytes reads as 4096.
_MISREAD_STEP = 4096
_LOW_OFFSET_BITS = 0xFF << 16  # where SM90 keeps those 8 bits
# `@!PT SHFL.IDX PT, RZ, RZ, RZ, RZ` without its control code: only SM70 functions have it, near their start.
_SM70_OPENING = bytes.fromhex("89f3ffffff000000ff000e0000")
_OPENING_WORDS = 4
_SAMPLE_BYTES = 512


class SassPasteHints(PasteHints):
    orders = ("numbers", "bytes", "words64", "words128", "words32")
    longest_number = _WORD_SIZE
    reorder_cost = 32
    bare_reorder_costs: ClassVar[Mapping[int, int]] = {4: 24, 8: 24}

    fewest_bytes = half_size = 8
    convincing_evidence = 40
    scored_relatives = 2
    half_word_error = (
        "this is half of a SASS word, 64 of its 128 bits, so it cannot be decoded. Compiler Explorer shows only "
        "the low half; cuobjdump -sass and nvdisasm -hex print the high half on the next line"
    )

    other_gpus = "another SM, such as SM70"
    has_foreign_offsets = True

    def head_start(self, paste: Paste) -> int:
        """SASS has no rival as 64-bit and 128-bit numbers, and is likelier for any whole number of its words."""
        is_whole = all(stretch.size % _WORD_SIZE == 0 for stretch in paste.stretches)
        if_wide = 32 if paste.notation != "hex" else 10 * is_whole
        return if_wide * (paste.word_bytes in (self.half_size, _WORD_SIZE)) + 4 * is_whole

    def is_unlike_compiled(self, word: int) -> bool:
        return _is_unlikely_high_half(word >> 64)

    def split_at_halves(self, stretch: Stretch, order: str) -> list[Stretch]:
        """A line with assembly starts an instruction, whether or not the one before it was whole."""
        if len(stretch.words) == 1 and stretch.size == _WORD_SIZE:  # one word is cut anew for each target
            return [stretch]
        grains = {word.grain for word in stretch.words if word.assembly and not isinstance(word, Word)}
        if order == "numbers" and _WORD_SIZE not in grains and self._are_low_halves(stretch):
            return [replace(stretch, words=[word]) for word in stretch.spelled_out().words]
        if any(grain % _WORD_SIZE for grain in grains):
            stretch = stretch.spelled_out()
        words = stretch.words
        offsets = list(accumulate((word.size for word in words), initial=0))
        starts = [index for index, word in enumerate(words) if word.assembly]
        text_trails = stretch.address is None or len(starts) > 1
        if text_trails and offsets[-1] % _WORD_SIZE == 0 and len({offsets[i] % _WORD_SIZE for i in starts}) == 1:
            return [stretch]
        cuts = [0]
        for index in starts:
            cuts += [index] if (offsets[index] - offsets[cuts[-1]]) % _WORD_SIZE else []
        return [replace(stretch, words=words[start:stop]) for start, stop in pairwise([*cuts, len(words)])]

    def half_word_evidence(self, paste: Paste, half: bytes) -> int:
        low = int.from_bytes(half, "little")
        if paste.word_bytes != len(half) or not self._starts_an_instruction(low):
            return -2 * UNKNOWN_WORD_COST
        if not _is_unguarded(low):
            return -4
        return 12 if paste.notation == "hex" else 48  # eight bare bytes may be anything

    def foreign_opening(self, code: bytes) -> str | None:
        starts = range(0, _OPENING_WORDS * _WORD_SIZE, _WORD_SIZE)
        return "SM70" if any(code.startswith(_SM70_OPENING, start) for start in starts) else None

    def foreign_offset(self, instruction: Instruction) -> str | None:
        """Most code from before SM90 is legal from SM90 on, and the reverse, but its branches go elsewhere."""
        if instruction.mnemonic not in ("BRA", "CALL", "RET") or (target := instruction.branch_target) is None:
            return None
        unused = instruction.variant.mask_of(Role.UNUSED) if instruction.variant else 0
        if unused & _LOW_OFFSET_BITS == _LOW_OFFSET_BITS:
            stray = instruction.word & unused
            return "its branches are encoded as from SM90 on" if stray and not stray & ~_LOW_OFFSET_BITS else ""
        if not (offset := target - instruction.address - len(instruction.data)):
            return None
        return "" if offset % _MISREAD_STEP else "its branches are encoded as before SM90"

    def _are_low_halves(self, stretch: Stretch) -> bool:
        """Whether each number starts an instruction, and those that should be high halves cannot be."""
        if len(stretch.words) < 2 or any(word.width != self.half_size for word in stretch.words):
            return False
        numbers = [
            number for (number,) in iter_unpack("<Q", stretch.head(_SAMPLE_BYTES).data("numbers")[:_SAMPLE_BYTES])
        ]
        highs = numbers[1::2]
        return (
            sum(map(_is_unguarded, numbers)) > 0.6 * len(numbers)
            and 2 * sum(map(_is_unlikely_high_half, highs)) > len(highs)
            and all(map(self._starts_an_instruction, numbers))
        )

    def _starts_an_instruction(self, low: int) -> bool:
        opcodes = (low & _LOW_HALF_OPCODE, low & _LOW_HALF_OPCODE | _HIGH_OPCODE_BIT)
        relatives = (target for target in all_targets() if target.family == self.target.family)
        return any(target.mnemonics_at(opcode) for target in relatives for opcode in opcodes)


def _is_unguarded(low: int) -> bool:
    return low >> 12 & 0xF == 7


def _is_unlikely_high_half(high: int) -> bool:
    """No compiler sets the top two bits, or makes barrier 0 both the read and the write barrier."""
    return bool(high >> 62) or not high >> 46 & 0x3F
