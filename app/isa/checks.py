"""The rules that a definition must keep: one owner for each bit, one variant for each word."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations_with_replacement

from .bits import Bits
from .fields import Field
from .model import Variant


def check_ownership(fields: Collection[Field], size: int) -> None:
    owned, whole = 0, (1 << 8 * size) - 1
    if sum([field.bits.mask for field in fields]) == whole and sum([field.bits.width for field in fields]) == 8 * size:
        return  # any overlap would carry, and leave fewer ones
    for field in fields:
        if twice := owned & field.bits.mask:
            raise ValueError(f"{field.name} takes {Bits.of_mask(twice).describe()} a second time")
        if field.bits.width != field.bits.mask.bit_count():
            raise ValueError(f"the slices of {field.name} overlap")
        owned |= field.bits.mask
    if beyond := owned & ~whole:
        raise ValueError(f"a field has {Bits.of_mask(beyond).describe()}, beyond the word's {size} bytes")
    if gap := whole & ~owned:
        raise ValueError(f"no field owns {Bits.of_mask(gap).describe()}")


def yields_to(variant: Variant, other: Variant) -> bool:
    return other.key in variant.after or other.format in variant.after


def undeclared_overlaps(variants: Sequence[Variant]) -> Iterator[tuple[Variant, Variant]]:
    """Pairs whose fixed bits can match one word, and of which neither says that it comes after the other."""
    by_mask: dict[int, list[Variant]] = defaultdict(list)
    for variant in variants:
        by_mask[variant.opcode_mask].append(variant)
    for mask, other_mask in combinations_with_replacement(by_mask, 2):
        shared = mask & other_mask
        by_opcode: dict[tuple[str, int], list[Variant]] = defaultdict(list)
        for other in by_mask[other_mask]:
            by_opcode[other.kind, other.match & shared].append(other)
        for variant in by_mask[mask]:
            for other in by_opcode.get((variant.kind, variant.match & shared), ()):
                if other is variant or (variant.match ^ other.match) & variant.mask & other.mask:
                    continue
                if not yields_to(variant, other) and not yields_to(other, variant):
                    yield variant, other
