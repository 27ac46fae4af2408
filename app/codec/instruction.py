"""The one result that feeds pages, JSON and the terminal."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..isa import template
from ..isa.bits import Bits
from ..isa.lazy import cached_property
from ..isa.model import Variant
from ..isa.target import Target
from ..isa.types.base import Context
from ..isa.types.basic import Integer
from ..isa.waves import wave_key
from .printer import print_control
from .registry import syntax_of
from .tokens import FieldValue, Token, field_readers, tokenize

if TYPE_CHECKING:
    from ..isa.fields import Field
    from ..isa.operands import Effects, Flow, Operand


class Problem(NamedTuple):
    severity: Literal["error", "note"]
    message: str
    mask: int = 0  # the bits that it is about

    @property
    def bits(self) -> Bits:
        return Bits.of_mask(self.mask)

    def to_json(self) -> dict[str, Any]:
        return {
            "severity": self.severity,
            "message": self.message,
            "bits": [list(s) for s in self.bits.slices],
        }


class OpenControl(Problem):
    """The note on a line whose text left control bits open. Its mask has those that a scheduler may choose."""

    __slots__ = ()


class LineError(NamedTuple):
    """A statement that could not be encoded. Lines and columns count from 1."""

    line: int
    column: int
    error: str

    def to_json(self) -> dict[str, Any]:
        return self._asdict()


class Place(NamedTuple):
    """How a line stands in a listing that has more structure than a run of words."""

    prefix: str = ""  # the indentation and number before the text
    comment: str = ""  # what the text means here, such as the constant that it reads
    footer: str = ""  # a line with no bytes that follows
    target: int | None = None  # the address that it jumps to
    bundle: tuple[int, bytes] | None = None  # see `Instruction.bundle`
    slot: str = ""  # the unit that runs it


@dataclass
class Instruction:
    """Some bytes and their reading. An illegal word has its nearest variant, if any, and an error."""

    target: Target
    address: int
    data: bytes
    variant: Variant | None
    text: str
    problems: list[Problem] = field(default_factory=list)
    scope: object = None  # see `Context.scope`
    place: Place = Place()  # noqa: RUF009

    def at(self, address: int) -> "Instruction":
        """The same elsewhere, for one that `reads_anywhere`."""
        return Instruction(self.target, address, self.data, self.variant, self.text, self.problems.copy())

    @property
    def reads_anywhere(self) -> bool:
        """Neither its address nor its neighbours bear on its text."""
        return not (self.variant and self.variant.uses_context)

    @property
    def unknown_bits(self) -> int:
        """Those that depend on something outside an assembled text."""
        return 0

    @property
    def bundle(self) -> tuple[int, bytes]:
        """The address and bytes of the least code that reads the same alone: itself, or its whole group."""
        return self.place.bundle or (self.address, self.data)

    @property
    def word(self) -> int:
        return int.from_bytes(self.data, "little")

    @property
    def context(self) -> Context:
        return Context(self.address, scope=self.scope)

    @property
    def mnemonic(self) -> str | None:
        return self.variant.mnemonic if self.variant else None

    @property
    def has_error(self) -> bool:
        return any(problem.severity == "error" for problem in self.problems)

    @property
    def control(self) -> str:
        """The scheduling fields as the family spells them; empty where it has none."""
        return print_control(self.variant, self.word) if self.variant and self.variant.control else ""

    @property
    def branch_target(self) -> int | None:
        """The address that a PC-relative operand names."""
        for part in template.printed(self.variant.syntax if self.variant else (), self.word):
            if isinstance(part, template.Value) and isinstance(part.type, Integer) and part.type.relative:
                return part.type.number(part.bits.extract(self.word), self.context)
        return self.place.target

    @property
    def remark(self) -> str:
        """What a listing says after the text: its place's comment, or the address that a raw branch offset leads to."""
        if self.variant and self.variant.raw_offset and (target := self.branch_target) is not None:
            return branch_remark(target)
        return self.place.comment

    @cached_property
    def effects(self) -> "Effects":
        """Nothing is known of an illegal word."""
        from ..isa import effects  # a plain listing does without the tables

        if not self.variant or self.has_error:
            return effects.UNKNOWN
        return effects.effects_for(self.target)[self.variant].of(self.word, self.context)

    @property
    def operands(self) -> "tuple[Operand, ...]":
        return self.effects.operands

    @property
    def reads(self) -> tuple[str, ...] | None:
        return self.effects.reads

    @property
    def writes(self) -> tuple[str, ...] | None:
        return self.effects.writes

    @property
    def flow(self) -> "Flow | None":
        return self.effects.flow

    @cached_property
    def exact(self) -> str:
        """Text that encodes to these very bytes."""
        return syntax_of(self.target).exact(self)

    @cached_property
    def tokens(self) -> list[Token]:
        return tokenize(self.variant, self.word, self.context) if self.variant else [Token(self.text)]

    @cached_property
    def tokens_by_field(self) -> "dict[Field, list[Token]]":
        """Each token under the first of its fields."""
        found: dict[Field, list[Token]] = {}
        for token in self.tokens:
            if token.fields:
                found.setdefault(token.fields[0], []).append(token)
        return found

    @property
    def fields(self) -> list[FieldValue]:
        """The fields that these bytes have, lowest bit first."""
        if not self.variant:
            return []
        word, context = self.word, self.context
        return [reader.read(word, context) for reader in field_readers(self.variant, len(self.data))]

    @property
    def family_keys(self) -> dict[str, Any]:
        """What only some targets add to the JSON."""
        return wave_key(self.target)

    def to_json(self, with_fields: bool = True) -> dict[str, Any]:
        from .record import InstructionRecord

        return InstructionRecord(self).to_json(with_fields)


def branch_remark(target: int) -> str:
    return f"to {target:#x}"


def data_directive(data: bytes) -> str:
    if len(data) % 4:
        return ".byte " + ", ".join(f"{byte:#04x}" for byte in data)
    return ".long " + ", ".join(f"0x{data[start : start + 4][::-1].hex()}" for start in range(0, len(data), 4))


def raw_data(target: Target, address: int, data: bytes, *problems: Problem) -> Instruction:
    """Bytes that are no instruction."""
    return Instruction(target, address, data, None, data_directive(data), list(problems))
