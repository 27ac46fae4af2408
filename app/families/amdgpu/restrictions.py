"""Says what an opcode does not take, where its definition only says which bits are wrong."""

from collections.abc import Iterator

from ...codec.instruction import Problem
from ...isa.bits import Bits
from ...isa.fields import Field, Role
from ...isa.model import Variant
from ...isa.types.base import Context

# The fields that have a bit for each operand, the destination's last.
_PER_OPERAND = {"ABS": "abs", "NEG": "neg", "NEG_HI": "neg_hi", "OPSEL": "op_sel", "OPSEL_HI": "op_sel_hi"}
_OPERANDS = ("SRC0", "SRC1", "SRC2", "the destination")


def restrictions_broken(variant: Variant, word: int) -> list[Problem]:
    """A note for each fixed field and each constraint that the word does not keep to."""
    found: list[tuple[str, int]] = []
    for field in variant.fields:
        if field.role is Role.FIXED and (wrong := (word ^ variant.default) & field.bits.mask):
            needed = _spelling(field, variant.default)
            rule = f"needs {needed}" if needed and field.default else f"takes no {_listed(field, word, wrong)}"
            found.append((rule, wrong))
    for constraint in variant.legal:
        if constraint.text(word, Context()) is None:
            fields, mask = constraint.fields, constraint.bits.mask
            if all(field.name in _PER_OPERAND for field in fields):
                names = [_listed(field, word, wrong) for field in fields if (wrong := word & mask & field.bits.mask)]
                found.append((f"takes no {' or '.join(names)}", mask))
            elif spelled := " with ".join(filter(None, (_spelling(field, word) for field in fields))):
                found.append((f"does not take {spelled}", mask))
    return [Problem("note", f"{variant.key} {rule}", mask) for rule, mask in found]


def _spelling(field: Field, word: int) -> str:
    """A modifier's text; empty for any other field."""
    text = field.type.format(field.bits.extract(word), Context()) or ""
    return text.strip() if text.startswith(" ") else ""


def _listed(field: Field, word: int, wrong: int) -> str:
    if field.name in _PER_OPERAND:
        return f"{_PER_OPERAND[field.name]} on {' or '.join(_operands(field, wrong))}"
    return _spelling(field, word) or field.name


def _operands(field: Field, wrong: int) -> Iterator[str]:
    return (_OPERANDS[bit] for bit in reversed(Bits.of_mask(field.bits.extract(wrong)).positions))
