"""Two words, field by field."""

from typing import NamedTuple

from .instruction import Instruction
from .tokens import FieldValue


class FieldPair(NamedTuple):
    """A field of one word, and its namesake in the other if there is one."""

    name: str
    a: FieldValue | None
    b: FieldValue | None
    differs: bool


def compare(a: Instruction, b: Instruction) -> list[FieldPair]:
    """Lowest bit first. A field differs if any of its bits do, or if it has moved and holds another value."""
    sides = [{value.field.name: value for value in instruction.fields} for instruction in (a, b)]
    everything = sorted((*a.fields, *b.fields), key=lambda value: min(low for _, low in value.field.bits.slices))
    differing, pairs = differing_bits(a, b), []
    for name in dict.fromkeys(value.field.name for value in everything):
        one, other = sides[0].get(name), sides[1].get(name)
        is_touched = any(value and value.field.bits.mask & differing for value in (one, other))
        pairs.append(FieldPair(name, one, other, is_touched or bool(one and other and one.value != other.value)))
    return pairs


def differing_bits(a: Instruction, b: Instruction) -> int:
    """Bits that only the longer word has differ too."""
    shorter, longer = sorted(8 * len(instruction.data) for instruction in (a, b))
    return a.word ^ b.word | (1 << longer) - (1 << shorter)
