"""Encodes each row of a listing by itself. Its text wins, and the hex beside it gives all that the text does not."""

from contextlib import suppress
from dataclasses import dataclass

from ...asm.assembler import assemble_statement, by_shortcut
from ...asm.directives import read_directive
from ...asm.symbols import label_in, may_branch
from ...asm.tool_text import ToolText
from ...codec.decoder import decode_one
from ...codec.diagnosis import EncodeError
from ...codec.instruction import Instruction, LineError, raw_data
from ...codec.registry import family_of, part_of
from ...isa.target import Target
from ...isa.types.base import Context, squeeze
from .rows import ELISION, Row


@dataclass(slots=True)
class Encoded:
    """A row on its way to its place. A label or an elision has no result."""

    row: Row
    result: Instruction | LineError | None = None
    size: int = 0
    address: int = 0
    label: str | None = None  # that it branches to
    destination: int | None = None  # of a branch, among the listing's addresses
    shown_destination: int | None = None  # that of the hex
    gap_after: int = 0  # of a label: the bytes that the listing leaves out before the next line

    @property
    def listed(self) -> int | None:
        """The address that the listing gives it."""
        return self.row.address

    @property
    def listed_size(self) -> int:
        words = len(self.row.words)
        return self.size if not words or self.row.is_half else words

    @property
    def is_elision(self) -> bool:
        return self.result is None and self.row.statement.text.strip() == ELISION


class RowEncoder:
    def __init__(self, target: Target, kind: str, labels: set[str]) -> None:
        self._target, self._kind, self._labels = target, kind, labels
        self._unit = family_of(target).unit
        self._earlier: dict[tuple[str, bytes], Instruction] = {}  # compiled code repeats most of its lines

    def encode(self, row: Row) -> Encoded:
        """A branch to a label is aimed later. Raises `EncodeError`."""
        key = (row.statement.text, row.words)
        if found := self._earlier.get(key):
            return Encoded(row, found, len(found.data))
        try:
            encoded = self._encode(row, row.base)
            if row.base and (encoded.destination or 0) >= 2 * row.base:
                encoded = self._encode(row, 0)  # this debugger prints whole addresses
        except EncodeError:
            if not row.base:
                raise
            encoded = self._encode(row, 0)
        result = encoded.result
        if isinstance(result, Instruction) and result.reads_anywhere and not may_branch(result.variant):
            self._earlier[key] = result
        return encoded

    def _encode(self, row: Row, base: int) -> Encoded:
        target, text, address = self._target, row.statement.text, (row.address or 0) - base
        if text.lstrip().startswith(".") and (directive := read_directive(text, 0)):
            data = directive[1]
            return Encoded(row, raw_data(target, address, data) if data else None, len(data))
        shown = self._shown(row.words, address)
        shown_destination = shown.branch_target if shown and may_branch(shown.variant) else None
        name = None if shown and text.strip() == shown.text else label_in(text)
        labels = {}
        if name and (shown_destination is not None or name in self._labels):
            labels[name] = address if shown_destination is None else shown_destination
        found = self._instruction(text, Context(address, labels), shown)
        if row.is_half:
            found = _with_low_half(found, row.words)
        encoded = Encoded(row, found, len(found.data))
        if may_branch(found.variant) and (destination := found.branch_target) is not None:
            encoded.label = name if labels.get(name or "") == destination else None
            encoded.destination = destination + base
            encoded.shown_destination = None if shown_destination is None else shown_destination + base
        return encoded

    def _instruction(self, text: str, context: Context, shown: Instruction | None) -> Instruction:
        plain = text
        for name, address in context.labels.items():
            plain = text.replace(f"`({name})", f"{address:#x}")
        if shown and _says_the_same(plain, shown):
            found: Instruction | None = shown
        else:
            found = None if shown else by_shortcut(self._target, plain, context.address)
        if found and (plain == text or found.branch_target is not None):
            return found
        found = self._assembled(text, context, shown)
        if shown and len(found.data) < len(shown.data):
            unforced = part_of(ToolText, self._target).without_forced_literals(shown.text)
            with suppress(EncodeError):
                if unforced != shown.text and found.data == self._assembled(unforced, context, shown).data:
                    return shown
        return found

    def _assembled(self, text: str, context: Context, shown: Instruction | None) -> Instruction:
        return assemble_statement(self._target, text, context, self._kind, shown)

    def _shown(self, words: bytes, address: int) -> Instruction | None:
        """A listing may show an illegal word. That is no fault of its text, so its errors become notes."""
        if len(words) < self._unit:
            return None
        shown = decode_one(self._target, words, address, self._kind)
        if shown.problems:
            shown.problems = [problem._replace(severity="note") for problem in shown.problems]
        return shown if shown.data == words and shown.variant else None


def _says_the_same(text: str, shown: Instruction) -> bool:
    if text.strip() == shown.text:
        return True
    plain = " ".join(text.split())
    return plain == f"{shown.control} {shown.text}" or squeeze(plain) == squeeze(shown.text)


def _with_low_half(found: Instruction, low: bytes) -> Instruction:
    """Half a word still holds a NaN's payload. It counts unless the text was edited."""
    merged = decode_one(found.target, low + found.data[len(low) :], found.address)
    if (
        found.unknown_bits >> 8 * len(low)
        or (merged.variant, merged.text) != (found.variant, found.text)
        or merged.has_error
    ):
        return found
    merged.problems = [problem for problem in found.problems if not 0 < problem.mask < 1 << 8 * len(low)]
    return merged
