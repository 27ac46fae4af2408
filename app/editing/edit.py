"""Changing one word by a bit, a field or its text, while every other bit stays."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from ..asm.statements import uncommented_lines
from ..codec.api import decode
from ..codec.diagnosis import EncodeError
from ..codec.encoder import assemble_one
from ..codec.instruction import Instruction
from ..codec.printer import printer_of
from ..codec.registry import family_of, programs_of, syntax_of
from ..isa.fields import Field
from ..isa.lazy import cached_property
from ..isa.model import Variant
from ..isa.target import Target
from .choices import spelling_of
from .field_text import field_holding, read_field, read_list_entry, spell_number, statements_with


@dataclass(frozen=True)
class Draft:
    """An instruction being edited, within the least code that it needs (see `Instruction.bundle`)."""

    target: Target
    data: bytes
    address: int = 0
    kind: str = ""
    offset: int = 0  # of the instruction in `data`
    spare: bytes = b""  # what an edit cut off the end, so that growing again brings it back

    @staticmethod
    def of(instruction: Instruction, kind: str = "") -> "Draft":
        address, data = instruction.bundle
        kind = instruction.variant.kind if instruction.variant else kind
        return Draft(instruction.target, data, address, kind, instruction.address - address)

    @cached_property
    def instructions(self) -> list[Instruction]:
        return list(decode(self.target, self.data, self.address, self.kind))

    @cached_property
    def instruction(self) -> Instruction:
        return self._find(self.instructions)

    def _find(self, instructions: Iterable[Instruction]) -> Instruction:
        return next(
            found for found in instructions if 0 <= self.address + self.offset - found.address < len(found.data)
        )

    def with_word(self, word: int) -> "Draft":
        """The code grows or shrinks to what the new word needs, but never takes in another instruction."""
        start, size = self.instruction.address - self.address, len(self.instruction.data)
        data = self.data[:start] + word.to_bytes(size, "little") + self.data[start + size :]
        padded = data + self.spare + bytes(family_of(self.target).longest)
        address, needed = self._find(decode(self.target, padded, self.address, self.kind)).bundle
        fitted = replace(self, data=needed, spare=padded[len(needed) :].rstrip(b"\0"))
        if address == self.address and fitted._count == self._count:
            return fitted
        return replace(self, data=data)

    @property
    def is_alone(self) -> bool:
        return self._count == 1

    @property
    def _count(self) -> int:
        return max(1, sum(found.variant is not None for found in self.instructions))

    @property
    def members(self) -> list[Instruction]:
        """The instructions of its group, illegal ones too."""
        return [found for found in self.instructions if found.variant or found.has_error or found is self.instruction]

    def turned_to(self, member: Instruction) -> "Draft":
        """The same group, with another of its instructions being edited."""
        offset = member.address - self.address
        return self if offset == self.offset else replace(self, offset=offset)

    @property
    def literals(self) -> bytes:
        """The data that follows the group."""
        last = max(self.members, key=lambda found: found.address)
        return self.data[last.address + len(last.data) - self.address :]

    @cached_property
    def own_code(self) -> bytes:
        """The least code that reads as this instruction: its word, or its whole group with the literals."""
        own = self.instruction
        if self.is_alone:
            return own.data if self.offset else self.data
        alone = Draft(self.target, own.data, own.address, self.kind).instruction
        return own.data if alone.text == own.text else self.data

    def flip(self, bits: Iterable[int]) -> "Draft":
        word, size = self.instruction.word, 8 * len(self.instruction.data)
        for bit in bits:
            if not 0 <= bit < size:
                raise EncodeError(0, f"there is no bit {bit}: expected 0 to {size - 1}")
            word ^= 1 << bit
        return self.with_word(word)

    def retype(self, text: str) -> "Draft":
        """Raises `EncodeError`, whose offset counts in `text`."""
        syntax, instruction = syntax_of(self.target), self.instruction
        statement = " ".join(uncommented_lines(text, syntax.comment_marks)).rstrip().removesuffix(syntax.separator)
        try:
            bundle = _retyped(instruction, statement)
        except EncodeError:
            from ..asm.api import encode  # `show` draws drafts, and needs no assembler

            # Where words do not identify themselves, the new text may be of another kind.
            results = encode(self.target, text, self.address) if self.kind and self.is_alone else []
            if results and isinstance(first := results[0], Instruction) and Draft.of(first).kind != self.kind:
                return Draft.of(first)
            raise
        start = instruction.bundle[0] - self.address
        data = self.data[:start] + bundle + self.data[start + len(instruction.bundle[1]) :]
        return replace(self, data=data, offset=min(self.offset, len(data) - 1), spare=b"")

    def set_raw(self, field: Field, value: int) -> "Draft":
        if not 0 <= value < 1 << field.bits.width:
            raise EncodeError(0, f"{value} does not fit the {field.bits.width} bits of {field.name}")
        return self.with_word(field.bits.replace(self.instruction.word, value))

    def set_text(self, field: Field, text: str) -> "Draft":
        """The field comes to hold exactly this, in another variant if need be. Raises `EncodeError` with the cause."""
        text = text.strip()
        try:
            return self._set_value(field, text)
        except EncodeError:
            # A bare number stands for `R5` or `offset:5` only where it cannot be meant as a number.
            spelled = spell_number(self.instruction, field, text)
            if not spelled and (word := read_list_entry(self.instruction, field, text)) is not None:
                return self.with_word(word)
            if not spelled or self._takes_numbers(field):
                raise
        return self._set_value(field, spelled)

    def _takes_numbers(self, field: Field) -> bool:
        for number in ("0", "4"):  # an offset of 0 is not printed
            with suppress(EncodeError):
                return bool(self._set_value(field, number))
        return False

    def _set_value(self, field: Field, text: str) -> "Draft":
        word, refusal = read_field(self.instruction, field, text)
        if word is not None:
            return self.with_word(word)
        # What the field cannot hold may still fit another variant, such as a literal in place of a register.
        for statement in statements_with(self.instruction, field, text):
            try:
                edited = self.retype(statement)
            except EncodeError as error:
                if error.message.startswith(f"{text} "):  # it is about this text, not about another operand
                    refusal = refusal or error.message
                continue
            if field_holding(edited.instruction, text, self.instruction, field):
                return edited
        raise EncodeError(0, refusal or f"expected {spelling_of(self.instruction, field).type.expected()}")


def example_of(target: Target, variant: Variant) -> Draft:
    size = variant.size_of(variant.example)
    word = variant.example & (1 << 8 * size) - 1
    return Draft(target, word.to_bytes(size, "little"), kind=variant.kind)


def own_example(target: Target, variant: Variant) -> Instruction:
    """The example as this variant reads it, even where it is only another name for one that wins."""
    found = example_of(target, variant).instruction
    if found.variant is variant:
        return found
    return Instruction(target, 0, found.data, variant, printer_of(variant)(found.word, found.context) or found.text)


def _retyped(instruction: Instruction, text: str) -> bytes:
    """The bytes of `instruction.bundle` once the instruction is this text."""
    if programs := programs_of(instruction.target):
        return programs.retype(instruction, text)
    return assemble_one(instruction.target, text, instruction.context, base=instruction.word).data
