"""Finds the variants that read a descriptor without printing it, as on SM80 to SM89."""

from collections.abc import Iterator, Sequence

from ....isa.bits import overwrite
from .draft import Draft, DraftField, by_mnemonic
from .life_ranges import LifeRanges
from .naming import unique
from .oracle import Nvdisasm
from .word import BODY, single_bits

_REGISTER = 40  # no example has it in another operand


def add_hidden_descriptors(drafts: Sequence[Draft], sm: int) -> None:
    """Gives each of them the field of its twin that prints one. The life ranges tell whether the register is read."""
    twins = list(_twins(drafts))
    answers = Nvdisasm(sm).ask([word for *_, word in twins])
    twins = [twin for twin, answer in zip(twins, answers, strict=True) if answer.is_legal]
    for (draft, twin, field, _), marks in zip(twins, LifeRanges(sm).ask([word for *_, word in twins]), strict=True):
        if f"UR{_REGISTER}" in marks.reads and not draft.unprinted_operand:
            type_name = unique(field.type, draft.types)
            draft.types[type_name] = twin.types[field.type]
            draft.fields.append(DraftField(field.name, field.role, field.bits, type_name))
            draft.unprinted &= ~field.bits.mask
            draft.unprinted_operand = field.name
            draft.example = overwrite(draft.example, field.bits.mask, twin.example)


def _twins(drafts: Sequence[Draft]) -> Iterator[tuple[Draft, Draft, DraftField, int]]:
    """A variant, one that prints a descriptor in its unprinted bits, that field, and a word one bit from the latter."""
    for siblings in by_mnemonic(drafts).values():
        for twin in siblings:
            for field in (own for own in twin.fields if own.name == "desc" and not twin.unprinted_operand):
                for bit in single_bits(twin.mask & BODY):
                    word = field.bits.replace(twin.example ^ bit, _REGISTER)
                    draft = next((other for other in siblings if not (word ^ other.default) & other.mask), None)
                    if draft and not field.bits.mask & ~draft.unprinted:
                        yield draft, twin, field, word
