"""Operands that are several registers wide, and must start at a multiple of their width."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ...codec.decoder import identify
from ...codec.memo import Memo
from ...isa.bits import Bits, overwrite
from ...isa.effects import effects_for
from ...isa.fields import Role
from ...isa.model import Variant
from ...isa.operands import Operand
from ...isa.target import Target
from ...isa.types.base import Context

_WIDEST = 4  # registers
_REGISTER_BYTES = 4
_OPERAND_FORM = Bits.parse("91,11:9")
_ALL_REGISTERS, _CONSTANT_THIRD = 1, 3  # values of that
_SECOND_SOURCE = Bits.parse("61:32")
_SUBWORD_BYTES = {".U8": 1, ".S8": 1, ".U16": 2, ".S16": 2}


class Misalignment(NamedTuple):
    message: str
    fix: str
    mask: int  # the operand's bits


def alignment_of(operand: Operand) -> int:
    """In registers."""
    if operand.file not in ("R", "UR") or not operand.fields or (operand.count or 1) == 1:
        return 1
    return 2 if operand.count == 2 or operand.file == "UR" else _WIDEST


class VariantAlignment:
    def __init__(self, target: Target, variant: Variant) -> None:
        self._target, self._variant, self._effects = target, variant, effects_for(target)[variant]
        self._slots = [
            (mask, Memo(lambda bits, piece=piece: tuple(_misaligned_registers(piece(bits).operands))))  # type: ignore[misc]
            for slot, (mask, piece) in zip(self._effects.slots, self._effects.steps, strict=False)
            if mask is not None and any(use.counts for rule in self._effects.rules for use in rule.usages_of(slot.name))
        ]
        self._offset = (
            variant.by_name.get("offset")
            if "c[" in variant.signature.replace("cx[", "c[").replace("desc[", "")
            else None
        )
        indexes = ("Rc", "URc") if "cx[" in variant.signature else ("Ra", "URa")
        self._indexes = [*filter(None, map(variant.by_name.get, indexes))] if "size" in variant.by_name else []
        self._modifiers, self._widths = variant.mask_of(Role.MODIFIER), Memo(self._constant_bytes)

    def misalignments(self, word: int) -> list[Misalignment]:
        found = [own for mask, memo in self._slots for own in memo[word & mask]]
        is_indexed = any(index.bits.mask & ~word for index in self._indexes)  # by any but RZ and URZ
        if (field := self._offset) and not is_indexed and (width := self._widths[word & self._modifiers]) > 1:
            text = field.type.format(field.bits.extract(word), Context()) or "0"
            if int(text, 0) % width:
                message = f"the constant at {text} is misaligned: {width} bytes must start at a multiple of {width}"
                found.append(Misalignment(message, f"put the constant at a multiple of {width}", field.bits.mask))
        return found

    def _constant_bytes(self, modifiers: int) -> int:
        """A load's constant is as wide as its result, and any other as the register that may stand in its place."""
        word = overwrite(self._variant.example, self._modifiers, modifiers)
        if size := self._variant.by_name.get("size"):
            word = overwrite(word, Bits.parse("23:16").mask, 0)
            name, widths = size.type.format(size.bits.extract(word), Context()), self._effects.of(word, Context())
            count = sum(own.count or 1 for own in widths.operands if own.written and own.file in ("R", "UR"))
            return _SUBWORD_BYTES.get(name or "", _REGISTER_BYTES * min(count, _WIDEST))
        field = "Rc" if _OPERAND_FORM.extract(word) & 7 == _CONSTANT_THIRD else "Rb"
        twin = overwrite(word, _OPERAND_FORM.mask | _SECOND_SOURCE.mask, _OPERAND_FORM.deposit(_ALL_REGISTERS))
        if not (found := identify(self._target, twin, Context())):
            return 1
        twin = overwrite(twin, found[0].by_name[field].bits.mask, 0) if field in found[0].by_name else twin
        operands = effects_for(self._target)[found[0]].of(twin, Context()).operands
        return _REGISTER_BYTES * next(
            (own.count or 1 for own in operands if own.fields and own.fields[0].name == field), 1
        )


alignment_for = cache(VariantAlignment)


def misalignments(target: Target, variant: Variant, word: int) -> list[Misalignment]:
    return alignment_for(target, variant).misalignments(word)


def _misaligned_registers(operands: tuple[Operand, ...]) -> Iterator[Misalignment]:
    for operand in operands:
        if (first := operand.first or 0) % (alignment := alignment_of(operand)):
            file, below = operand.file, first - first % alignment
            yield Misalignment(
                f"{file}{first} is misaligned: {operand.count} registers must start at a multiple of {alignment}",
                f"use {file}{below} or {file}{below + alignment}",
                operand.fields[0].bits.mask,
            )
