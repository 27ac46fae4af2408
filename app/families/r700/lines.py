"""A result that knows where it stands in a program, and its exact text."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ...codec.decoder import decode_one, violations
from ...codec.exact import exact_text
from ...codec.instruction import Instruction, Problem, data_directive
from ...codec.printer import printer_of
from ...codec.registry import family_of
from ...codec.tokens import Token, tokenize
from ...isa.lazy import cached_property
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.types.base import Context
from .ports import BANK_SWIZZLE, Reads
from .types.alu import SCALAR_SWIZZLES, TRANS, VECTOR_SWIZZLES
from .words import CF, END_OF_PROGRAM, LAST, size_of

END = "END_OF_PROGRAM"
_DATA_ROW = 16


class Fault(NamedTuple):
    """What `check` says of a legal word that its clause makes wrong."""

    rule: str
    message: str
    fix: str
    severity: Literal["error", "note"] = "error"


@dataclass
class Line(Instruction):
    """Exact text leaves to the assembler what it works out: LAST, and where a clause's lines go."""

    kind: str = ""  # empty for data
    is_numbered: bool = False  # its exact text has its prefix
    is_broken: bool = False  # the walk found an error in it
    needs_origin: bool = False  # as data it follows nothing, so it says where it is
    hides_end: bool = False  # its END_OF_PROGRAM is a footer
    group: "list[Line]" = field(default_factory=list, repr=False, compare=False)  # an ALU group's instructions
    parent: "Line | None" = field(default=None, repr=False, compare=False)  # the instruction that starts its clause
    faults: tuple[Fault, ...] = ()

    @property
    def reads_anywhere(self) -> bool:
        return False

    def report(self, message: str, mask: int = 0) -> None:
        self.problems.append(Problem("error", message, mask))
        self.is_broken = True

    def add_note(self, message: str, mask: int = 0) -> None:
        self.problems.append(Problem("note", message, mask))

    def add_fault(self, fault: Fault, mask: int) -> None:
        self.faults += (fault,)
        self.add_note(fault.message, mask)

    def hide_end(self) -> None:
        self.hides_end = True
        self.text = self.text.removesuffix(f" {END}")

    @cached_property
    def tokens(self) -> list[Token]:
        if not self.variant:
            return [Token(self.text)]
        return tokenize(self.variant, self.word & ~END_OF_PROGRAM if self.hides_end else self.word, self.context)

    @cached_property
    def exact(self) -> str:
        is_orphan = self.parent is not None and self.parent.statement is None
        prefix = self.place.prefix if self.is_numbered else ""
        if self.statement and not is_orphan and all(peer.statement for peer in self.group):
            text = prefix + self.statement
            return f"{text}\n{END}" if self.place.footer else text
        text = (prefix if self.kind == CF else " " * len(prefix)) + data_directive(self.data)
        if self.variant:
            text += f"  ; {self.text}"
        if self.needs_origin and (is_orphan or not self.parent):
            text = f".org {self.address:#x}\n{text}"
        return f"{text}\n{END}" if self.place.footer and self.parent and not is_orphan else text

    @cached_property
    def statement(self) -> str | None:
        """Its text with the bits that this loses, or None where only data gives its bytes back."""
        if self.is_broken or not self.variant:
            return None
        word = self.word & ~END_OF_PROGRAM if self.hides_end else self.word
        if self.group and self is not self.group[-1]:
            word |= LAST
        data = word.to_bytes(len(self.data), "little")
        text = self.text
        if self.group and self.group[0].has_port_conflict and not BANK_SWIZZLE.extract(word):
            # The assembler would choose another, or refuse the group.
            text += f" {(SCALAR_SWIZZLES if self.place.slot == TRANS else VECTOR_SWIZZLES)[0]}"
        text = exact_text(Instruction(self.target, self.address, data, self.variant, text, [], self.scope))
        return None if text.startswith(".") else text

    @cached_property
    def has_port_conflict(self) -> bool:
        return Reads([(peer.variant, peer.word) for peer in self.group if peer.variant]).conflict() is not None

    @property
    def family_keys(self) -> dict[str, Any]:
        place = {"kind": self.kind, "slot": self.place.slot, "prefix": self.place.prefix, "footer": self.place.footer}
        return {name: value for name, value in place.items() if value}


def read_line(
    target: Target, data: bytes, address: int, kind: str, variant: Variant | None, scope: object = None
) -> Line:
    """One word whose variant has been looked up. `data` is short where the code is cut off."""
    word, context = int.from_bytes(data, "little"), Context(address, scope=scope)
    if variant and len(data) == size_of(kind):
        problems = family_of(target).check(variant, word, context)
        if (text := printer_of(variant)(word, context)) is None:
            text = "".join(token.text for token in tokenize(variant, word, context))
            problems = violations(variant, word, context) + problems
    else:
        found = decode_one(target, data, address, kind, scope)
        variant, text, problems = found.variant, found.text, found.problems
    is_broken = any(problem.severity == "error" for problem in problems)
    return Line(target, address, data, variant, text, problems, scope, kind=kind, is_broken=is_broken)


def data_line(target: Target, data: bytes, address: int) -> Line:
    return Line(target, address, data, None, data_directive(data))


def data_lines(target: Target, data: bytes, address: int) -> list[Line]:
    """Bytes that nothing reaches, in rows."""
    starts = range(0, len(data), _DATA_ROW)
    lines = [data_line(target, data[start : start + _DATA_ROW], address + start) for start in starts]
    if lines:
        lines[0].needs_origin = True
    return lines
