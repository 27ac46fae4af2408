"""Two words, field by field."""

from typing import NamedTuple

from .instruction import FieldValue, Instruction


class FieldPair(NamedTuple):
    """A field of one word, and its namesake in the other if there is one."""

    name: str
    a: FieldValue | None
    b: FieldValue | None
    differs: bool


def compare(a: Instruction, b: Instruction) -> list[FieldPair]:
    """Lowest bit first. A field that has moved or has no namesake differs."""
    sides = [{value.field.name: value for value in instruction.fields} for instruction in (a, b)]
    everything = sorted((*a.fields, *b.fields), key=lambda value: min(low for _, low in value.field.bits.slices))
    pairs = []
    for name in dict.fromkeys(value.field.name for value in everything):
        one, other = sides[0].get(name), sides[1].get(name)
        is_same = one and other and (one.value, one.field.bits) == (other.value, other.field.bits)
        pairs.append(FieldPair(name, one, other, not is_same))
    return pairs


def differing_bits(a: Instruction, b: Instruction) -> int:
    """Bits that only the longer word has differ too."""
    shorter, longer = sorted(8 * len(instruction.data) for instruction in (a, b))
    return a.word ^ b.word | (1 << longer) - (1 << shorter)
