"""How long an instruction is, legal or not. A target gives the rules as its table `lengths`."""

from collections.abc import Mapping
from functools import cache, reduce
from operator import and_, or_
from typing import TYPE_CHECKING, Any

from ...codec.memo import Memo
from ...isa.bits import Bits
from ...isa.fields import Condition, Field, Role, Term
from ...isa.model import Variant
from ...isa.types.basic import Integer

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

DWORD = 4


class Lengths:
    """An instruction has the greatest length for which a condition holds, or else one dword."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        fields = {name: _field(name, Bits.parse(bits)) for name, bits in table.get("fields", {}).items()}
        rules = {int(size): Condition.parse("|".join(texts), fields) for size, texts in table.get("bytes", {}).items()}
        self._longest_first = sorted(rules.items(), reverse=True)
        self.longest = max(rules, default=DWORD)
        first_terms = [terms[0] for condition in rules.values() for terms in condition.alternatives]
        self._format_mask = reduce(or_, (term.field.bits.mask for term in first_terms), 0)
        self._rules_by_format = Memo(self._rules_left)

    def size_of(self, word: int) -> int:
        for size, condition in self._rules_by_format[word & self._format_mask]:
            if condition.holds(word):
                return size
        return DWORD

    def _rules_left(self, word: int) -> list[tuple[int, Condition]]:
        """What is still to be tested after the first term of each alternative, which tells the format."""
        left = (
            (size, tuple(terms[1:] for terms in condition.alternatives if terms[0].holds(word)))
            for size, condition in self._longest_first
        )
        return [(size, Condition(alternatives)) for size, alternatives in left if alternatives]

    def sizes_at(self, dwords: "NDArray[Any]", count: int) -> "NDArray[np.uint8]":
        """`Family.sizes_at`: the same rules, tested on whole arrays."""
        import numpy as np

        @cache
        def column(width: int, place: int) -> "NDArray[Any]":
            """Each word's part number `place`, where a part has `width` bits."""
            return np.ascontiguousarray(dwords.view(f"<u{width // 8}")[place :: 32 // width][:count])

        @cache
        def values_of(bits: Bits) -> tuple["NDArray[Any]", int]:
            """Each word's field, and how far up it is shifted. Narrow parts compare several times faster."""
            [(high, low)] = bits.slices
            width = 16 if high // 16 == low // 16 else 32
            place, shift = divmod(low, width)
            return column(width, place) & bits.mask >> place * width, shift

        @cache
        def holds(term: Term) -> "NDArray[np.bool_]":
            values, shift = values_of(term.field.bits)
            found: NDArray[np.bool_] = reduce(
                or_, (_within(values, low << shift, high << shift) for low, high in _runs(term))
            )
            return ~found if term.negated else found

        sizes = np.full(count, DWORD, np.uint8)
        for size, condition in self._longest_first:
            found = reduce(or_, (reduce(and_, map(holds, terms)) for terms in condition.alternatives))
            np.maximum(sizes, found.view(np.uint8) * np.uint8(size), out=sizes)
        return sizes


@cache
def _runs(term: Term) -> list[tuple[int, int]]:
    """The first and last of each run of its values."""
    firsts, lasts = (sorted(value for value in term.values if value + step not in term.values) for step in (-1, 1))
    return list(zip(firsts, lasts, strict=True))


def _within(values: "NDArray[Any]", low: int, high: int) -> "NDArray[np.bool_]":
    """`values` are unsigned, so those below `low` wrap round."""
    found: NDArray[np.bool_] = values == low if low == high else values - low <= high - low
    return found


def longest_of(variant: Variant) -> int:
    """The variant's bytes with its tail."""
    return variant.size + (variant.tail.size if variant.tail else 0)


def _field(name: str, bits: Bits) -> Field:
    (high, low), *others = bits.slices
    if others or high // 32 != low // 32:
        raise ValueError(f"{name} decides lengths, so it must be one run of bits within a dword")
    return Field(name, Role.OPCODE, bits, Integer(bits.width))
