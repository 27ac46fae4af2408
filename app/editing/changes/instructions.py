"""Pairing two targets' instructions, and their variants by the bits that identify them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

from ...codec.registry import part_of
from ...isa.model import Variant
from ...isa.renames import renamed_on
from ...isa.target import Target
from .difference import Difference
from .traits import Traits
from .variants import differences, takeovers
from .witnesses import Side


class VariantChange(NamedTuple):
    before: Variant
    after: Variant
    differences: list[Difference]


@dataclass
class InstructionChange:
    """An instruction that has been renamed goes by its second name. `mnemonic_before` is the first."""

    mnemonic: str
    mnemonic_before: str
    added: list[Variant] = field(default_factory=list)
    removed: list[Variant] = field(default_factory=list)
    changed: list[VariantChange] = field(default_factory=list)
    same: list[VariantChange] = field(default_factory=list)

    @property
    def status(self) -> str:
        if self.same or self.changed or (self.added and self.removed):
            return "changed" if self.added or self.removed or self.changed else "same"
        return "added" if self.added else "removed"


@lru_cache(maxsize=32)
def target_changes(before: Target, after: Target) -> list[InstructionChange]:
    """Every instruction of either target. Targets of two families have none in common, whatever their names."""
    names = _counterparts(before, after)
    found = [_change(before, after, name, names.get(name, "")) for name in before.mnemonics]
    kept = set(names.values())
    found += [_change(before, after, "", name) for name in after.mnemonics if name not in kept]
    return sorted(found, key=lambda change: change.mnemonic)


def instruction_change(before: Target, after: Target, mnemonic: str) -> InstructionChange:
    """By its name on either target."""
    names = _counterparts(before, after)
    old = next((old for old, new in names.items() if new == mnemonic), mnemonic)
    return _change(before, after, old, names.get(old, mnemonic))


@lru_cache(maxsize=64)
def _counterparts(before: Target, after: Target) -> dict[str, str]:
    """Each mnemonic's name on the second target: its own, or the one that it was renamed to."""
    if before.family != after.family:
        return {}
    return {old: new for old in before.mnemonics if (new := old if after.keys_of(old) else renamed_on(after, old))}


def _operands(variant: Variant) -> str:
    """Whether or not they may be left out."""
    return variant.signature.replace("?", "")


def _overlap(old: Variant, new: Variant) -> bool:
    return old.kind == new.kind and not (old.match ^ new.match) & old.mask & new.mask


def _change(before: Target, after: Target, old_name: str, new_name: str) -> InstructionChange:
    olds = [Side(before, variant) for variant in before.variants_of(old_name)]
    news = [Side(after, variant) for variant in after.variants_of(new_name)]
    change = InstructionChange(new_name or old_name, old_name or new_name)
    pairs = list(_pairs(olds, news)) if before.family == after.family else []
    for old, new in pairs:
        found = differences(old, new) or list(takeovers(old, new, (*olds, *news)))
        (change.changed if found else change.same).append(VariantChange(old.variant, new.variant, found))
    change.removed = [side.variant for side in olds if all(side is not old for old, _ in pairs)]
    change.added = [side.variant for side in news if all(side is not new for _, new in pairs)]
    return change


def _pairs(olds: Sequence[Side], news: Sequence[Side]) -> Iterator[tuple[Side, Side]]:
    """A variant that was split in two, or merged with another, is in several."""
    namesakes = [(old, new) for old, new in product(olds, news) if _is_namesake(old.variant, new.variant)]
    twins = [(a, b) for a, b in namesakes if (a.variant.mask, a.variant.match) == (b.variant.mask, b.variant.match)]
    yield from twins
    paired = set(chain.from_iterable(twins))
    overlapping = [
        (old, new)
        for old, new in product(olds, news)
        if _overlap(old.variant, new.variant) and not paired.issuperset((old, new))
    ]
    overlapping.sort(key=lambda pair: _likeness(*pair), reverse=True)

    def unpaired(candidates: Iterable[tuple[Side, Side]]) -> Iterator[tuple[Side, Side]]:
        return (pair for pair in candidates if paired.isdisjoint(pair))

    # Each step looks only at what the steps before it have left.
    for pair in chain(
        (pair for pair in unpaired(overlapping) if _has_same_operands(*pair)),
        (pair for pair in unpaired(namesakes) if _has_same_operands(*pair)),  # its opcode or a fixed bit has changed
        (pair for pair in unpaired(overlapping) if not _is_another_form(*pair)),
        (pair for pair in overlapping if any(a not in paired and _is_part_of(a, b) for a, b in (pair, pair[::-1]))),
        (pair for pair in unpaired(namesakes) if not _is_another_form(*pair) or _has_new_format(*pair)),
    ):
        paired.update(pair)
        yield pair


def _has_same_operands(old: Side, new: Side) -> bool:
    return _operands(old.variant) == _operands(new.variant)


def _is_another_form(old: Side, new: Side) -> bool:
    """The opcode has a new use, such as for an immediate where it was for a constant."""
    before, after = (set(part_of(Traits, side.target).traits(side.variant)) for side in (old, new))
    return bool(before - after and after - before)


def _has_new_format(old: Side, new: Side) -> bool:
    """A generation has replaced the whole format."""
    formats = (old.variant.format, new.variant.format)
    return all(formats) and (formats[0] not in new.target.formats or formats[1] not in old.target.formats)


def _is_part_of(side: Side, other: Side) -> bool:
    return _reads(other, side) and not _is_another_form(side, other)


def _reads(side: Side, other: Side) -> bool:
    """The other's example is a word of this side's variant."""
    found = side.read(other.variant.example)
    return found is not None and found[0] is side.variant


def _likeness(old: Side, new: Side) -> tuple[int, ...]:
    a, b = old.variant, new.variant
    return _reads(old, new) + _reads(new, old), _is_namesake(a, b), -(a.mask ^ b.mask).bit_count()


def _is_namesake(old: Variant, new: Variant) -> bool:
    return old.key.removeprefix(old.mnemonic) == new.key.removeprefix(new.mnemonic)
