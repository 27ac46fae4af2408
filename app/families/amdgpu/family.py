"""AMD GFX9: words of one or two dwords, on targets that are close relatives of each other."""

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from ...codec.decoder import identify
from ...codec.diagnosis import unknown_mnemonic
from ...codec.encoder import Encoding
from ...codec.family import Family
from ...codec.instruction import Instruction, Problem
from ...codec.memo import Memo
from ...isa.fields import Role
from ...isa.model import Format, Variant
from ...isa.target import Target
from ...isa.types.base import Context, Source
from . import changes
from .checks import inspector_of, missing_extension
from .framing import size_of
from .shortcut import shortcut_of
from .spellings import in_todays_syntax, plainer_reason, relatives_of

if TYPE_CHECKING:
    from ...codec.word_batch import Columns
    from ...editing.edit_rules import EditRules

_NAME = re.compile(r"(\w+?)(?:_e32|_e64|_sdwa|_dpp)?\b")
_SYMBOL = re.compile(r"(?<![\w.$])([\w.$]++(?:@\w++){1,2}(?:[-+]\d++)?)")  # table@rel32@lo+4
_SIZES = Memo(size_of)


class Gfx9(Family):
    unit = printed_word_size = size_of_bad_line = 4
    longest = 8

    def check(self, variant: Variant, word: int, context: Context) -> list[Problem]:
        return missing_extension(variant, word) or inspector_of(variant)(word)

    def rules(self, variant: Variant) -> Iterable[tuple[str, int, int]]:
        return changes.rules(variant)

    def edit_rules(self) -> "EditRules":
        from .edit_rules import Gfx9Rules

        return Gfx9Rules()

    def doubtful(self, variant: Variant, words: "Columns") -> list[int]:
        return inspector_of(variant).doubtful(words)

    def shortcut(self, target: Target, text: str, address: int) -> Instruction | None:
        return shortcut_of(target)(text, address)

    def exact(self, instruction: Instruction) -> str:
        # It prints as its text, so where it has no problem, a guess that gives its word needs no check.
        reader, word = shortcut_of(instruction.target).guess(instruction.text)
        is_plain = reader and reader.variant is instruction.variant and word == instruction.word
        return instruction.text if is_plain and not instruction.problems else super().exact(instruction)

    def size_of(self, word: int, kind: str) -> int:
        return _SIZES[word & 0xFFFFFFFF]

    def unknown_opcode(self, target: Target, data: bytes, kind: str) -> Problem:
        word = int.from_bytes(data, "little")
        layout = next((found for mask, match, found in _tagged_formats(target) if word & mask == match), None)
        if not layout:
            return Problem("error", f"no {target.name} format starts with the bits {word >> 26 & 63:06b}", 63 << 26)
        bits = next((field.bits for field in layout.fields if field.name == "OP"), None)
        if bits is None:
            return Problem("error", f"{target.name} has no {layout.name} instruction", 63 << 26)
        return Problem("error", f"{target.name} has no {layout.name} opcode {bits.extract(word)}", bits.mask)

    def remarks(self, instruction: Instruction) -> list[Problem]:
        notes = []
        if instruction.variant and not instruction.variant.confirmed:
            notes.append(Problem("note", "unconfirmed: AMD's manual has this encoding, and LLVM does not"))
        if instruction.problems:
            notes += self._on_relatives(instruction)
        return notes

    def mnemonics_for(self, target: Target, source: Source) -> list[str]:
        found = _NAME.match(source.text)
        if found and (mnemonic := target.mnemonic_named(found[1])):
            source.name = found.span(1)
            return [mnemonic]
        if found:
            raise unknown_mnemonic(target, source, 0, source.cased[: found.end(1)])
        return super().mnemonics_for(target, source)

    def take_control(self, text: str) -> tuple[str, int, int]:
        return in_todays_syntax(text), 0, 0

    def split_at_symbols(self, text: str) -> list[str]:
        return _SYMBOL.split(text)

    def reword(self, target: Target, source: Source, mnemonics: list[str], message: str) -> str:
        return plainer_reason(target, source, mnemonics[0], message)

    def encoding_notes(self, encoding: Encoding, instruction: Instruction) -> list[Problem]:
        others = [f"{other.variant.key} ({other.variant.size_of(other.word)} bytes)" for other in encoding.others]
        notes = [f"the text also fits {', '.join(others)}"] if others else []
        return [Problem("note", message) for message in notes]

    def _on_relatives(self, instruction: Instruction) -> list[Problem]:
        """Where a word that has a problem here has none."""
        names_by_text: dict[str, list[str]] = {}
        word, context = instruction.word, instruction.context
        for relative in relatives_of(instruction.target):
            found = identify(relative, word, context)
            if found and found[0].size_of(word) == len(instruction.data) and not self.check(found[0], word, context):
                names_by_text.setdefault(found[1], []).append(relative.name)
        return [Problem("note", f"on {' and '.join(names)} it is {text}") for text, names in names_by_text.items()]


@cache
def _tagged_formats(target: Target) -> list[tuple[int, int, Format]]:
    """The mask and the value of the bits that identify each format, the longest first."""
    found = []
    for layout in target.formats.values():
        if tags := [field for field in layout.fields if field.role is Role.OPCODE and field.name != "OP"]:
            found.append(
                (sum(tag.bits.mask for tag in tags), sum(tag.bits.deposit(tag.default) for tag in tags), layout)
            )
    return sorted(found, key=lambda entry: (-(entry[0] >> 23).bit_count(), entry[0]))


FAMILY = Gfx9()
