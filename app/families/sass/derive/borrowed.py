"""Words made from what is known of any target, to try on another.

A form that needs a dozen bits just so may escape the prober on one opcode. It is seldom missed everywhere: another
target has it, or another form of the operation does, with a register where this one has a uniform register.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random

from ....codec.decoder import identify
from ....isa.bits import Bits, overwrite
from ....isa.fields import Role
from ....isa.model import Variant
from ....isa.target import Target
from ....isa.types.base import Context
from ....isa.types.basic import Integer, Register, Table
from .word import CONTROL, OPCODE, OPERATION

_MOST_COMBINATIONS = 1 << 14
_SECOND_SOURCE = Bits.parse("63:32")  # a register, an immediate or a constant, as the opcode says
_ANY_SOURCE = 4
_MODIFIERS = Bits.parse("104:92,90:72").mask


def borrowed_words(targets: Iterable[Target]) -> list[int]:
    """Each row of each table, the extremes of each variant's operands, and each row in its operation's other forms."""
    words: set[int] = set()
    forms: dict[int, set[int]] = defaultdict(set)
    spellings: dict[tuple[int, int], int] = {}
    distinct = {_likeness(variant): (target, variant) for target in targets for variant in target.variants}
    for target, variant in distinct.values():
        opcode = OPCODE.extract(variant.default)
        forms[opcode & OPERATION].add(opcode)
        words.update(_extremes(variant))
        for word in _rows(target, variant):
            words.add(word)
            spellings[opcode & OPERATION, word & _MODIFIERS] = _SECOND_SOURCE.replace(word, _ANY_SOURCE)
    for (operation, _), word in spellings.items():
        words.update(OPCODE.replace(word, opcode) for opcode in forms[operation])
    return sorted(words)


def _likeness(variant: Variant) -> object:
    """Equal for variants that give the same words, but for their examples."""
    tables = [(v.bits.mask, *v.type.rows()) for v in (*variant.values, *variant.legal) if isinstance(v.type, Table)]
    return variant.match, variant.mask, *tables


def _rows(target: Target, variant: Variant) -> Iterable[int]:
    """A legal word for each text that its tables can print."""
    by_text = {}
    for bits in map(Bits.of_mask, _tied_bits(variant)):
        values = Random(variant.key).sample(range(1 << bits.width), min(1 << bits.width, _MOST_COMBINATIONS))
        for word in (bits.replace(variant.example, value) for value in values):
            if found := identify(target, word, Context()):
                by_text[found[1]] = word
    return [variant.example, *by_text.values()]


def _tied_bits(variant: Variant) -> list[int]:
    """Tables that share a bit vary together."""
    groups: list[int] = []
    for value in (*variant.values, *variant.legal):
        if isinstance(value.type, Table):
            mask = sum(field.bits.mask for field in value.fields if not isinstance(field.type, Register)) & ~CONTROL
            groups = [*(g for g in groups if not g & mask), mask | sum(g for g in groups if g & mask)]
    return list(filter(None, groups))


def _extremes(variant: Variant) -> Iterator[int]:
    """Each register as RZ, with the numbers as they are, zero and all ones: texts change at these values."""
    operands = [field for field in variant.fields if field.role is Role.OPERAND]
    numbers = sum(field.bits.mask for field in operands if isinstance(field.type, Integer))
    for register in (0, *(field.bits.mask for field in operands if isinstance(field.type, Register))):
        yield from (overwrite(variant.example | register, numbers, fill) for fill in (variant.example, 0, -1))
