"""What is odd about one word, though its tables allow it."""

from ...codec.instruction import Problem
from ...isa.fields import Role
from ...isa.model import Variant
from ...isa.types.base import Context
from .types.alu import INTEGER_ONE, MINUS_ONE, AluSource, is_kcache
from .words import sources_of, value_of

_LOOP_INDEX = 4
_PRESCRIBED = ("RESERVED", "MEM_REQ_SIZE", "MEGA_FETCH")


def reserved(variant: Variant, word: int, context: Context) -> list[Problem]:
    changed = word ^ variant.default
    return [
        Problem("note", f"{field.name} ({field.bits.describe()}) should be {field.default}", field.bits.mask)
        for field in variant.fields
        if field.role is Role.UNUSED and changed & field.bits.mask and field.name.startswith(_PRESCRIBED)
    ]


def sources(variant: Variant, word: int, context: Context) -> list[Problem]:
    problems = []
    for source in sources_of(variant):
        select = source.select.extract(word)
        if is_kcache(select) and source.relative.extract(word) and value_of(variant, word, "INDEX_MODE") != _LOOP_INDEX:
            problems.append(Problem("error", "only [AL] can index the constant cache", source.relative.mask))
        elif select in (INTEGER_ONE, MINUS_ONE) and _reads_floats(variant):
            message = f"1 and -1 are integers, but {variant.mnemonic} reads floats: 1.0f is the float"
            problems.append(Problem("note", message, source.select.mask))
    return problems


def _reads_floats(variant: Variant) -> bool:
    return any(isinstance(value.type, AluSource) and value.type.reads == "float" for value in variant.values)
