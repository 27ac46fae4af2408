"""The names by which search finds an instruction, as far as its encodings give them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from ..isa.fields import Role
from ..isa.model import Variant
from ..isa.renames import other_names
from ..isa.target import Target
from ..isa.template import Choice, Literal, Part, Value, every_part
from ..isa.types.base import OperandType
from .describe import table_rows


class SearchTerms(NamedTuple):
    """Those of one instruction on one target. The prose comes from the notes."""

    arch: str
    family: str
    mnemonic: str
    spellings: tuple[str, ...]  # other printed names
    terms: tuple[str, ...]  # modifiers and named values
    fields: tuple[str, ...]
    opcodes: tuple[int, ...]
    encodings: Sequence[tuple[str, int]]  # each format, with the opcode in it
    uses: int  # in open code


def search_terms(target: Target, variants: Sequence[Variant]) -> SearchTerms:
    mnemonic, opcodes, encodings = variants[0].mnemonic, set(), []
    for variant in variants:
        opcode = variant.opcode_field
        # People also quote a split opcode by its low slice alone: 0x981 for 0x1981.
        high, low = opcode.bits.slices[-1]
        opcodes |= {opcode.default, opcode.default & (2 << high - low) - 1}
        if variant.format:
            encodings += [(name, opcode.default) for name in (variant.format, *target.formats[variant.format].words)]
    parts = [part for variant in variants for part in every_part(variant.syntax)]
    fields = dict.fromkeys(field for variant in variants for field in variant.fields)
    suffixed = [name for variant in variants for name in _spellings(variant)]
    respelled = [name for name, own in target.spellings.items() if own == mnemonic]
    return SearchTerms(
        target.id,
        target.family,
        mnemonic,
        spellings=_distinct([*suffixed, *respelled, *other_names(target.family, mnemonic)]),
        terms=_distinct(term for source in dict.fromkeys(_term_sources(parts)) for term in _terms(source)),
        fields=_distinct(field.name for field in fields if field.role in (Role.OPERAND, Role.MODIFIER)),
        opcodes=tuple(sorted(opcodes)),
        encodings=encodings,
        uses=sum(variant.seen for variant in variants),
    )


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


def _spellings(variant: Variant) -> Iterable[str]:
    """The mnemonic with each suffix that its template joins to it, such as `_e64`."""
    for part, following in zip(variant.syntax, variant.syntax[1:], strict=False):
        if isinstance(part, Literal) and part.is_mnemonic:
            options = [b.parts[0] for b in following.branches if b.parts] if isinstance(following, Choice) else []
            for suffix in (following, *options):
                if isinstance(suffix, Literal) and suffix.text.startswith("_"):
                    yield part.text + suffix.text.split()[0]


def _term_sources(parts: Iterable[Part]) -> Iterable[OperandType | str]:
    for part in parts:
        if isinstance(part, Value):
            yield part.type
        elif isinstance(part, Literal) and not part.is_mnemonic:
            yield part.text


@cache
def _terms(source: OperandType | str) -> Sequence[str]:
    """The names in a template's fixed text, or among a type's values."""
    if isinstance(source, str):
        return list(filter(_is_name, source.replace(",", " ").split()))
    spellings = (*(row.text for row in table_rows(source)), *source.suggestions())
    # `row_shr:1` and `vmcnt(0)` are known by the part before the value.
    texts = (re.split(r"[:(]", text)[0].strip(" ,") for text in spellings)
    return _distinct(text for text in texts if _is_name(text))


def _is_name(text: str) -> bool:
    """A modifier or a named value, and no number, punctuation or numbered register."""
    name = text.rstrip(":").replace(".", "").replace("_", "")
    numbered = name[-1:].isdigit() and not text.startswith(".") and "_" not in text
    return name.isalnum() and len(name) > 1 and not numbered and not text.startswith("_")
