"""Two words, field by field."""

from typing import NamedTuple

from ..codec.instruction import Instruction
from ..codec.tokens import FieldValue
from .choices import spelling_of


class FieldPair(NamedTuple):
    """A field of one word, and its namesake in the other if there is one."""

    name: str
    a: FieldValue | None
    b: FieldValue | None
    differs: bool


def compare(a: Instruction, b: Instruction) -> list[FieldPair]:
    """Lowest bit first. A field differs in its bits, in its value if it has moved, or by its context."""
    sides = [{value.field.name: value for value in instruction.fields} for instruction in (a, b)]
    everything = sorted((*a.fields, *b.fields), key=lambda value: min(low for _, low in value.field.bits.slices))
    differing, in_context, pairs = differing_bits(a, b), differing_in_context(a, b), []
    for name in dict.fromkeys(value.field.name for value in everything):
        one, other = sides[0].get(name), sides[1].get(name)
        is_touched = name in in_context or any(value and value.field.bits.mask & differing for value in (one, other))
        pairs.append(FieldPair(name, one, other, is_touched or bool(one and other and one.value != other.value)))
    return pairs


def differing_in_context(a: Instruction, b: Instruction) -> list[str]:
    """The fields whose equal bits read differently: a branch's at another address, a source's by another literal."""
    if a.context == b.context:
        return []
    others = {value.field.name: value for value in b.fields}
    return [
        field.name
        for field, _, text in a.fields
        if (other := others.get(field.name))
        and other.text != text
        and not spelling_of(a, field).bits.mask & (a.word ^ b.word)
        and spelling_of(a, field).type.uses_context
    ]


def differing_bits(a: Instruction, b: Instruction) -> int:
    """Bits that only the longer word has differ too."""
    shorter, longer = sorted(8 * len(instruction.data) for instruction in (a, b))
    return a.word ^ b.word | (1 << longer) - (1 << shorter)
