"""Guesses the unprinted bits of variants that no compiled code shows, from the confirmed variants most like them.

Most unprinted bits that matter are a hidden operand: one that a sibling prints, as `IADD3.X` prints the carries of
`IADD3`. The compiler fills some with RZ or PT and leaves others zero, so there is no rule to follow, only precedent.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ....isa.bits import Bits
from .draft import Draft, DraftField, by_mnemonic
from .layout import TypeSpec
from .naming import unique
from .word import CONTROL, OPERATION

_SECOND_SOURCE = Bits.parse("63:32").mask  # a register, an immediate or a constant: what one form leaves over is zero
_WIDEST_OPERAND = 8


class _HiddenOperand(NamedTuple):
    bits: Bits
    place: tuple[str, int]
    switch: frozenset[str]  # the modifiers with which the sibling prints it, such as X
    table: TypeSpec | None  # of an operand's type suffix, which an immediate in the operand's place hides


class _Profile:
    """What variants are compared by."""

    def __init__(self, draft: Draft, siblings: Sequence[Draft]) -> None:
        self.draft = draft
        self.stem = draft.mnemonic.removeprefix("U")  # shared with its twin on the uniform datapath
        self._places = set(map(_place, draft.fields))
        self.hidden: list[_HiddenOperand] = []
        self.rest = draft.unprinted
        found = _printed_elsewhere(draft, siblings)
        for field, other in sorted(found, key=lambda pair: (-pair[0].bits.width, len(pair[1].modifiers))):
            if not field.bits.mask & (_SECOND_SOURCE | ~self.rest):
                table = other.types[field.type] if field.name.endswith("_type") else None
                switch = frozenset(other.modifiers) - set(draft.modifiers)
                self.hidden.append(_HiddenOperand(field.bits, _place(field), switch, table))
                self.rest &= ~field.bits.mask

    def distance(self, other: "_Profile") -> tuple[int, ...]:
        return (
            self.draft.mnemonic != other.draft.mnemonic,
            self.stem != other.stem,
            not same_operation(self.draft, other.draft),
            len(self._places ^ other._places),
        )

    def guess(self, confirmed: Sequence["_Profile"]) -> int:
        nearest_first = sorted(confirmed, key=self.distance)
        word = sum(other.draft.default & other.rest & self.rest for other in nearest_first[:1])
        for operand in self.hidden:
            word |= operand.bits.deposit(next(self._precedents(operand, nearest_first), 0))
        return word

    def _precedents(self, operand: _HiddenOperand, others: Sequence["_Profile"]) -> Iterator[int]:
        """What the compiler gives this operand, or one that is hidden for the same reason, in each variant."""
        for other in others:
            for theirs in other.hidden:
                is_related = other.stem == self.stem or (operand.switch and operand.switch == theirs.switch)
                if (is_related and theirs.place == operand.place) or (operand.table and operand.table == theirs.table):
                    value = theirs.bits.extract(other.draft.default)
                    # RZ and URZ are all ones, at different widths.
                    yield (1 << operand.bits.width) - 1 if value.bit_count() == theirs.bits.width else value


def same_operation(one: Draft, other: Draft) -> bool:
    return not (one.opcode ^ other.opcode) & OPERATION


def guess_unprinted(drafts: Sequence[Draft]) -> None:
    """An inherited variant keeps its parent's bits, unless this target's code departs from those in its mnemonic."""
    departed = {draft.mnemonic for draft in drafts if draft.confirmed and not draft.has_precedent}
    profiles = _profiles(drafts)
    confirmed = [profile for profile in profiles if profile.draft.confirmed]
    for profile in profiles:
        if not profile.draft.confirmed and (not profile.draft.has_precedent or profile.draft.mnemonic in departed):
            profile.draft.set_default(profile.draft.unprinted, profile.guess(confirmed))


def wrongly_guessed(drafts: Sequence[Draft], hidden_together: Callable[[Draft, Draft], bool]) -> list[str]:
    """The keys of confirmed variants that would be guessed wrong with no compiled code for them and their like."""
    confirmed = [profile for profile in _profiles(drafts) if profile.draft.confirmed]
    return [
        own.draft.key
        for own in confirmed
        if own.guess([other for other in confirmed if not hidden_together(own.draft, other.draft)])
        != own.draft.default & own.draft.unprinted
    ]


def name_unprinted(drafts: Sequence[Draft]) -> None:
    """Gives a field to each run of unprinted bits that is not zero, named after the hidden operand if it is one."""
    for siblings in by_mnemonic(drafts).values():
        for draft in siblings:
            taken = {own.name for own in draft.fields}
            left = draft.unprinted & ~CONTROL
            for field, _ in _printed_elsewhere(draft, siblings):
                if (mask := field.bits.mask) & left == mask and draft.default & mask:
                    draft.unprinted_names[mask] = unique(field.name, taken)
                    taken.add(draft.unprinted_names[mask])
                    left &= ~mask
            for piece in Bits.of_mask(draft.default & left).slices:
                draft.unprinted_names[Bits((piece,)).mask] = f"preset_{piece[1]}"


def _profiles(drafts: Sequence[Draft]) -> list[_Profile]:
    return [_Profile(draft, siblings) for siblings in by_mnemonic(drafts).values() for draft in siblings]


def _printed_elsewhere(draft: Draft, siblings: Sequence[Draft]) -> Iterator[tuple[DraftField, Draft]]:
    """Each operand field of a sibling that lies in this variant's unprinted bits, with that sibling."""
    for other in siblings:
        for field in other.fields:
            if (
                field.role == "operand"
                and field.bits.width <= _WIDEST_OPERAND
                and not field.bits.mask & ~draft.unprinted
            ):
                yield field, other


def _place(field: DraftField) -> tuple[str, int]:
    """A field's name and lowest bit, alike on both datapaths."""
    return field.name.removeprefix("U"), min(field.bits.positions)
