"""Random words to check against LLVM."""

from collections.abc import Iterator, Sequence
from random import Random

from ....codec.registry import family_of
from ....isa.fields import Field, Role
from ....isa.target import Target
from ..lengths import DWORD
from ..types.codes import OperandCodes, codes_of
from ..types.numbers import NUMBER_KINDS
from .layout import Layout
from .llvm import Llvm
from .recipes import recipes_of

_WORDS_OF_AN_UNKNOWN_OPCODE = 2
_UNDEFINED_SELECT = 7
# Literals that equal an inline constant of some type are printed in their own ways.
_SMALL_LITERALS = sorted(
    {bits % (1 << 32) or bits >> 32 for kind in NUMBER_KINDS.values() for bits in kind.inline if bits is not None}
)


def random_words(target: Target, llvm: Llvm, random: Random, per_opcode: int) -> list[bytes]:
    """Half vary each variant's example. The rest come from the formats alone, so they find what a list lacks."""
    words: list[bytes] = []
    for variant in target.variants:
        free = [field for field in variant.fields if not field.is_constant]
        words.append(_bytes_of(target, variant.example))
        words += [_varied(target, free, variant.size, variant.example, random) for _ in range(per_opcode // 2)]
    for recipe in recipes_of(target):
        layout = Layout(target, recipe.format)
        free = [field for field in layout.fields.values() if field.role is not Role.OPCODE]
        starts = [[layout.start(opcode, seed) for seed in recipe.seeds] for opcode in layout.opcodes]
        texts = iter(llvm.disassemble([_bytes_of(target, word) for seeded in starts for word in seeded]))
        for seeded in starts:
            known = [word for word in seeded if next(texts)]
            for _ in range(per_opcode // 2 if known else _WORDS_OF_AN_UNKNOWN_OPCODE):
                words.append(_varied(target, free, layout.size, random.choice(known or seeded), random))
    return words


def _varied(target: Target, fields: Sequence[Field], size: int, word: int, random: Random) -> bytes:
    """Most words change in only some fields, since few wholly random ones are legal."""
    codes, share = codes_of(target), random.choice((0.15, 0.3, 0.6, 1.0))
    has_literal = any(field.name == "LITERAL" for field in fields)
    for field in fields:
        if random.random() < (share**0.5 if field.role is Role.OPERAND else share):
            safe = (
                value for value in _values(codes, field, random) if not _crashes(codes, has_literal, size, field, value)
            )
            word = field.bits.replace(word, next(safe))
    return _bytes_of(target, word)


def _values(codes: OperandCodes, field: Field, random: Random) -> Iterator[int]:
    while True:
        value, style = random.getrandbits(field.bits.width), random.random()
        if field.name == "LITERAL":
            yield random.choice(_SMALL_LITERALS) if style < 0.2 else value >> 16 if style < 0.6 else value
        elif "SRC" in field.name and field.bits.width >= 8 and style < 0.25:
            yield codes.literal if style < 0.1 else random.choice((*range(102, 130), *range(234, 255)))
        elif field.role is Role.OPERAND and style < 0.6 and field.bits.width <= 9:
            yield value & ~3
        else:
            yield value & random.getrandbits(field.bits.width) if style > 0.8 else value


def _crashes(codes: OperandCodes, has_literal: bool, size: int, field: Field, value: int) -> bool:
    """LLVM's disassembler dies on these. They are still among the random bytes, which LLVM never sees."""
    if field.name.endswith("_SEL"):
        return value == _UNDEFINED_SELECT
    if field.name == "SRC0" and size == DWORD:
        return value in codes.extensions  # these are other formats
    takes_code = "SRC" in field.name or field.name in ("SOFFSET", "VDST")
    return value == codes.literal and takes_code and size > DWORD and not has_literal


def _bytes_of(target: Target, word: int) -> bytes:
    family = family_of(target)
    return word.to_bytes(family.longest, "little")[: family.size_of(word, "")]
