"""One word as pages show it. It is either decoded now or read from the catalog, and views cannot tell which."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple, TypeAlias

from ..codec.instruction import Instruction
from ..editing.explain import explain_token, explain_value
from ..isa.fields import Field, Role
from ..isa.target import Target
from .describe import field_records
from .records import FieldRecord, Layout


class ExplainedToken(NamedTuple):
    text: str
    names: str  # of the fields that it comes from, parted by blanks
    role: str  # of the first of them
    meaning: str


class ExplainedField(NamedTuple):
    field: FieldRecord
    value: int
    text: str
    meaning: str  # of this value


@dataclass(frozen=True)
class StoredWord:
    """An example that was decoded when the catalog was built. The first attributes are as in `Instruction`."""

    target: Target
    address: int
    data: bytes
    bundle: tuple[int, bytes]
    mnemonic: str | None
    text: str
    kind: str
    error_mask: int
    layout: Layout
    tokens: Sequence[ExplainedToken]
    fields: Sequence[ExplainedField]


Word: TypeAlias = Instruction | StoredWord


def kind_of(word: Word) -> str:
    """Which stream it belongs to; empty if it has no variant."""
    if isinstance(word, StoredWord):
        return word.kind
    return word.variant.kind if word.variant else ""


def layout_of(word: Word) -> Layout:
    if isinstance(word, StoredWord):
        return word.layout
    return tuple(field_records(word.variant).values()) if word.variant else ()


def error_mask(word: Word) -> int:
    """The bits that make it illegal."""
    if isinstance(word, StoredWord):
        return word.error_mask
    return reduce(or_, (problem.mask for problem in word.problems if problem.severity == "error"), 0)


def explained_tokens(word: Word) -> Sequence[ExplainedToken]:
    if isinstance(word, StoredWord):
        return word.tokens
    return [
        ExplainedToken(token.text, *_origin(token.fields), explain_token(word, token) if token.text.strip(" ,") else "")
        for token in word.tokens
        if token.text
    ]


@lru_cache(maxsize=4096)
def _origin(fields: tuple[Field, ...]) -> tuple[str, str]:
    return " ".join(field.name for field in fields), fields[0].role.value if fields else ""


def explained_fields(word: Word, every: bool = False) -> Sequence[ExplainedField]:
    """Only operands are put into words, unless `every` field of a decoded word is asked for."""
    if isinstance(word, StoredWord):
        return word.fields
    records = field_records(word.variant) if word.variant else {}
    return [
        ExplainedField(
            records[found.field],
            found.value,
            found.text,
            explain_value(word, found) if every or found.field.role is Role.OPERAND else "",
        )
        for found in word.fields
    ]
