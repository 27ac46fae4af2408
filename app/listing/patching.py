"""Replaces instructions of a binary, each with another of the same size."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ..asm.directives import read_directive
from ..asm.statements import Statement, split_statements
from ..codec.decoder import decode_one
from ..codec.diagnosis import EncodeError
from ..codec.encoder import assemble_one
from ..codec.instruction import Instruction, LineError
from ..codec.registry import part_of, programs_of, syntax_of
from ..editing.edit_rules import EditRules
from ..isa.bits import overwrite
from ..isa.errors import UserError
from ..isa.types.base import Context
from ..objects.binary import Code
from ..objects.changes import Change, changed_file
from ..objects.names import demangled
from .amending import amended
from .lines import printable
from .pages import Lines
from .risks import Risks

_MOST_PLACES_NAMED = 8
COMPRESSED = (
    "this code is compressed, so it cannot be patched in place; extract it (cuobjdump -xelf, or "
    "llvm-objdump --offloading) or build it without compression"
)


class RefusedEditError(UserError):
    """The place is right, but the text cannot go there."""


class BadTextError(RefusedEditError):
    """Some lines of a function's text do not assemble."""

    def __init__(self, errors: Sequence[LineError]) -> None:
        super().__init__("\n".join(f"line {own.line}, column {own.column}: {own.error}" for own in errors))
        self.errors = tuple(errors)


class UnsafeEditError(RefusedEditError):
    """The text encodes and fits, but the patched file would not work as it reads. `force` overrides this."""

    def __init__(self, risks: Sequence[str]) -> None:
        super().__init__("; ".join(risks))
        self.risks = tuple(risks)


@dataclass(frozen=True)
class Patch:
    file_offset: int
    data: bytes
    old: Instruction
    new: Instruction
    risks: tuple[str, ...] = ()
    """Why it would have been refused, if it was forced."""

    @property
    def change(self) -> Change:
        return Change(self.file_offset, len(self.data), self.data)


class Editor:
    """One function, and the edits made to it so far. Each edit sees those before it; the file is only read."""

    def __init__(self, code: Code) -> None:
        self._original = code
        self.lines = Lines(code)
        """The function as it now stands."""
        self.patches: list[Patch] = []
        self._risks = Risks(self.lines)

    def plan(self, address: int, text: str, force: bool = False) -> Patch:
        """What the edit would do. Raises `RefusedEditError`, or `UserError` where there is no such instruction."""
        code = self.lines.code
        if code.window.file_offset is None:
            raise UserError(COMPRESSED)
        old = self.lines.at(address)
        start, data, new = _replacement(code, old, text)
        patch = Patch(code.window.file_offset + start - code.address, data, old, new or old)
        if data == code.window.read(start - code.address, len(data)):
            return patch
        after = self._with([*self.patches, patch])
        if new and new.control and not _has_control_code(code, text):
            new = amended(old, new, after.code)
            patch = replace(patch, data=(data := new.data))
            after = self._with([*self.patches, patch])
        # Data directives can make several instructions of one.
        written = (
            [new] if new else after.between(after.index_of(address), after.index_of(address + len(old.data) - 1) + 1)
        )
        risks = self._risks.of(start, data, written, after)
        if risks and not force:
            raise UnsafeEditError(risks)
        return replace(patch, new=written[0], risks=tuple(risks))

    def edit(self, address: int, text: str, force: bool = False) -> Patch:
        """Plans the edit and makes it. A refused one changes nothing."""
        patch = self.plan(address, text, force)
        self.patches.append(patch)
        self.lines = self._with(self.patches)
        return patch

    def _with(self, patches: Iterable[Patch]) -> Lines:
        window = self._original.window
        stream = changed_file(window.stream, [patch.change for patch in patches])
        return Lines(replace(self._original, window=window._replace(stream=stream)))


def only_function(functions: Iterable[Code], address: int | None = None) -> Code:
    """The one that has the address, if that is given."""
    places: list[str] = []
    found = None
    for code in functions:
        if address is None or code.address <= address < code.address + code.window.size:
            found = found or code
            offset = code.file_offset(code.address if address is None else address)
            places.append(
                printable(f"  {code.source}: {demangled(code.function or '')[:200]}")
                + ("" if offset is None else f", at file offset {offset:#x}")
            )
    if found is None:
        raise UserError("there is no such function" if address is None else f"there is no code at address {address:#x}")
    if len(places) > 1:
        what = "match" if address is None else f"have address {address:#x}"
        heading = f"{len(places)} functions {what}; choose with --function, --arch or --file-offset:"
        raise UserError("\n".join([heading, *places[:_MOST_PLACES_NAMED]]))
    return found


def _replacement(code: Code, old: Instruction, text: str) -> tuple[int, bytes, Instruction | None]:
    """The address and bytes to write, and the instruction with its encoder's notes, if it has any."""
    syntax, programs = syntax_of(code.target), programs_of(code.target)
    statements = list(split_statements(text, syntax.comment_marks, syntax.separator))
    if programs:
        # A slot letter looks like a label, and the family reads its own lines.
        statements = [Statement(1, 0, line) for line in text.splitlines() if line.strip()]
    if len(statements) != 1 or statements[0].is_label:
        raise RefusedEditError(f"expected one instruction, not {len(statements)} statements")
    [statement] = statements
    start, replaced, new = old.address, old.data, None
    try:
        if directive := read_directive(statement.text, old.address):
            data = directive[1]
        elif not programs:
            new = _retyped(code, old, statement.text)
            data = new.data
        else:
            # Such an instruction shares its literals with its neighbours, so they are rewritten together.
            (start, replaced), data = old.bundle, programs.retype(old, statement.text)
    except EncodeError as error:
        raise RefusedEditError(f"column {statement.column + error.offset + 1}: {error.message}") from error
    if len(data) != len(replaced):
        raise RefusedEditError(
            f"the new code has {len(data)} bytes and the old {len(replaced)}; an edit must keep the size"
        )
    return start, data, new


def _has_control_code(code: Code, text: str) -> bool:
    syntax = syntax_of(code.target)
    return any(syntax.take_control(statement.text)[1] for statement in split_statements(text, syntax.comment_marks))


def _retyped(code: Code, old: Instruction, text: str) -> Instruction:
    syntax = syntax_of(code.target)
    context = Context(old.address, {name: address for address, name in code.labels.items()})
    rest, mask, bits = syntax.take_control(text)
    if mask and not rest.strip():
        return _rescheduled(old, mask, bits)
    encoded = partial(assemble_one, code.target, context=context, base=syntax.carried_over(old.word))
    try:
        return encoded(text)
    except EncodeError:
        if mask:  # if the control code is what is wrong, this says what would be right
            _rescheduled(encoded(rest), mask, bits)
        raise


def _rescheduled(old: Instruction, mask: int, bits: int) -> Instruction:
    """The same instruction under another control code."""
    new = decode_one(old.target, overwrite(old.word, mask, bits).to_bytes(len(old.data), "little"), old.address)
    if reasons := [problem.message for problem in new.problems if problem.severity == "error"]:
        advice = part_of(EditRules, old.target).legal_schedules(new)
        raise EncodeError(0, f"{new.mnemonic} cannot have this control code: {advice}" if advice else reasons[0])
    return new
