"""Sentences about a decoded instruction, for tables of fields and for hover text. `backticks` mark code."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

from ..codec.family import FamilyPart
from ..codec.instruction import Instruction
from ..codec.registry import part_of
from ..codec.tokens import FieldValue, Token
from ..isa.fields import Field, Role
from ..isa.floats import float_of, shortest_decimal
from ..isa.notes import Notes, notes_of

_HEX = re.compile(r"[\s,+]*(-?0x[0-9a-f]+)\s*")
_NAME = re.compile(r"[\w.]+")
# Bits that read as a float far outside this range were most likely meant as an integer or a mask.
_PLAUSIBLE_FLOATS = 1e-12, 1e12
_REMEMBERED_LINES = 1 << 14  # enough for every example of a family


class Meanings(FamilyPart):
    """What a family's values mean, where their types cannot say."""

    module = "explain"

    def scheduling(self, instruction: Instruction, brief: bool = False) -> dict[str, str]:
        """A sentence for each control field, by its name."""
        return {}

    def operand(self, instruction: Instruction, token: Token) -> str | None:
        return None


def explain_token(instruction: Instruction, token: Token) -> str:
    """What a piece of the instruction's text means; empty if nothing is known."""
    if token.fields and token.fields[0].role is Role.OPCODE:
        note = notes_of(instruction.target).instruction(instruction.mnemonic or "")
        return f"{note.title}." if note else ""
    about_field = _field_line(instruction, token.fields[0]) if token.fields else ""
    return _join([about_field, *_meanings(instruction, token)])


def explain_value(instruction: Instruction, field: FieldValue) -> str:
    """What the field's value means here."""
    own = field.field
    if own.role is Role.CONTROL and (
        said := part_of(Meanings, instruction.target).scheduling(instruction).get(own.name)
    ):
        return said
    if not (tokens := instruction.tokens_by_field.get(own)):
        return ""
    if own.role is Role.OPCODE:
        return _join([explain_token(instruction, token) for token in tokens])
    return _join([sentence for token in tokens for sentence in _meanings(instruction, token)])


def explain_control(instruction: Instruction) -> str:
    """The control code in words; empty for a family that has none."""
    return _join(part_of(Meanings, instruction.target).scheduling(instruction, brief=True).values())


def _join(sentences: Iterable[str | None]) -> str:
    return " ".join(dict.fromkeys(filter(None, sentences)))


def _field_line(instruction: Instruction, field: Field) -> str | None:
    return _about_field(notes_of(instruction.target), instruction.mnemonic or "", field.name, field.role)


@lru_cache(maxsize=_REMEMBERED_LINES)
def _about_field(notes: Notes, mnemonic: str, name: str, role: Role) -> str | None:
    return notes.field(name, mnemonic, role)


@lru_cache(maxsize=_REMEMBERED_LINES)
def _about_names(notes: Notes, mnemonic: str, text: str) -> list[str | None]:
    return [notes.term(name, mnemonic) for name in _NAME.findall(text) if not name.isdigit()]


def _meanings(instruction: Instruction, token: Token) -> list[str | None]:
    if sentence := part_of(Meanings, instruction.target).operand(instruction, token):
        return [sentence]
    if number := _HEX.fullmatch(token.text):
        if not token.fields or instruction.branch_target == int(number[1], 16):
            return []
        return [_number(int(number[1], 16), widest=max(field.bits.mask.bit_count() for field in token.fields))]
    return _about_names(notes_of(instruction.target), instruction.mnemonic or "", token.text)


def _number(number: int, widest: int) -> str:
    readings = [f"Decimal {number}"] if abs(number) > 9 else []
    if widest == 32 and (as_float := float32_text(number & 0xFFFFFFFF)):
        readings.append(f"as a 32-bit float, {as_float}")
    return "; ".join(readings) + "." if readings else ""


def float32_text(bits: int) -> str | None:
    """The shortest decimal that reads back as these bits, or None if they are unlikely to be a float."""
    number = float_of(bits)
    if math.isinf(number):
        return "-infinity" if number < 0 else "infinity"
    return shortest_decimal(bits) if _PLAUSIBLE_FLOATS[0] < abs(number) < _PLAUSIBLE_FLOATS[1] else None
