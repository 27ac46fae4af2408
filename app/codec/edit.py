"""Changing one word by a bit, a field or its text, while every other bit stays."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from ..isa.bits import overwrite
from ..isa.fields import Field
from ..isa.lazy import cached_property
from ..isa.model import Variant
from ..isa.target import Target
from ..isa.template import Value
from ..isa.types.base import Source
from .api import decode, encode
from .choices import spelling_of
from .diagnosis import EncodeError
from .families import family_of
from .instruction import Instruction
from .printer import printer_of
from .statements import uncommented_lines

_NUMBER = re.compile(r"0x[0-9a-f]+|\d+")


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

    def flip(self, bits: Iterable[int]) -> "Draft":
        word, size = self.instruction.word, 8 * len(self.instruction.data)
        for bit in bits:
            if not 0 <= bit < size:
                raise EncodeError(0, f"there is no bit {bit}: expected 0 to {size - 1}")
            word ^= 1 << bit
        return self.with_word(word)

    def retype(self, text: str) -> "Draft":
        """Raises `EncodeError`, whose offset counts in `text`."""
        family, instruction = family_of(self.target), self.instruction
        statement = " ".join(uncommented_lines(text, family.comment_marks)).rstrip().removesuffix(family.separator)
        try:
            bundle = family.retype(instruction, statement)
        except EncodeError:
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
        """Raises `EncodeError`, which says what the field takes."""
        part, context = spelling_of(self.instruction, field), self.instruction.context
        # A field's text is shown without the punctuation before it.
        sources = [Source(lead + text, context) for lead in ("", ".", ",")]
        edited = self._read_into(field, part, sources) or self._replace_token(field, text)
        if not edited and text.strip().isalnum():  # a bare number, for `R5` or `offset:5`
            sample = part.text(field.bits.replace(self.instruction.word, 1), context) or ""
            spelled, count = _NUMBER.subn(text.strip(), sample)
            edited = self._read_into(field, part, [Source(spelled, context)]) if count == 1 else None
        if edited:
            return edited
        reasons = [refusal.reason for source in sources for refusal in source.refusals]
        raise EncodeError(0, reasons[0] if reasons else f"expected {part.type.expected()}")

    def _read_into(self, field: Field, part: Value, sources: Iterable[Source]) -> "Draft | None":
        word, context = self.instruction.word, self.instruction.context
        for source in sources:
            for end, value, care in part.type.parse(source, 0):
                if end == len(source.text):
                    whole = overwrite(word, part.bits.deposit(care), part.bits.deposit(value))
                    # The text may also decide joined fields. They stay as they are if they already agree with it.
                    own = overwrite(word, field.bits.mask, whole)
                    return self.with_word(own if part.text(own, context) == part.text(whole, context) else whole)
        return None

    def _replace_token(self, field: Field, text: str) -> "Draft | None":
        """What the field cannot hold may still fit another variant, such as a literal in place of a register."""
        texts = [token.text for token in self.instruction.tokens]
        for index, token in enumerate(self.instruction.tokens):
            if token.fields[:1] == (field,) and text.strip():
                texts[index] = token.text.replace(token.text.strip(" ,"), text.strip(), 1)
                with suppress(EncodeError):
                    return self.retype("".join(texts))
                break
        return None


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
