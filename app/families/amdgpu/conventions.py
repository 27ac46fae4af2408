"""How AMD's code branches and calls: LLVM's sequences and its calling convention."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from operator import or_
from typing import TYPE_CHECKING

from ...analysis.conventions import CallingConvention, Conventions, Destination, LaneFlow
from ...analysis.decoding import operands_of
from ...analysis.registers import UNKNOWN, space_of
from ...analysis.step import Step
from ...isa.operands import Flow
from .exec_masks import lane_flow

if TYPE_CHECKING:
    from ...analysis.function import Function

_Writer = Callable[[int, int], int | None]
"""From a line and a register to the one line whose result the register holds there."""

_LITERAL, _VGPRS = 255, 256
_LONGEST_SEQUENCE = 12  # lines from s_getpc_b64 to the jump of a long branch
_FARTHEST_POINTER = 2000  # lines that are searched for each step towards a call's address
_MOST_STEPS = 8
_ARGUMENT_VGPRS, _KEPT_SGPRS_FROM = 32, 30
_STACK_POINTER = 32


class AmdgpuConventions(Conventions):
    counted_files = ("v", "a", "s")
    lane_files = ("v", "a")

    def in_stream(self, steps: list[Step]) -> list[Step]:
        """From `s_set_gpr_idx_on` to `s_set_gpr_idx_off`, M0 picks the vector ALU's registers."""
        found, is_indexed = [], False
        for step in steps:
            name = step.mnemonic or ""
            if (step.reads | step.writes) & UNKNOWN and "rel" in name:
                step = self._with_bases(step)
            if is_indexed and name.startswith("v_"):
                step = replace(step, reads=step.reads | UNKNOWN, writes=step.writes | UNKNOWN, kills=0)
            is_indexed = name == "s_set_gpr_idx_on" or (is_indexed and name != "s_set_gpr_idx_off")
            found.append(step)
        return found

    def _with_bases(self, step: Step) -> Step:
        """A relative move may use the registers that its text names, since M0 may be 0."""
        reads, writes = step.reads, step.writes
        for own in operands_of(self.target, step):
            if own.first is None and own.fields:
                first = own.fields[0].bits.extract(step.word) % _VGPRS
                base = space_of(self.target).run(own.file, range(first, first + (own.count or 1)))
                reads, writes = reads | base * bool(own.read), writes | base * bool(own.written)
        return replace(step, reads=reads, writes=writes)

    def destination(self, function: "Function", line: int) -> Destination | None:
        """A long branch and a tail call are `s_setpc_b64` of an address that the lines before it work out."""
        step = function.steps[line]
        if step.distance is not None:
            return super().destination(function, line)
        if step.mnemonic == "s_trap":
            return Destination(kind=Flow.NEXT)  # a handler that returns leaves the registers as they were
        found = _pointer(function, line, partial(_writer_in_a_row, function))
        return found and found._replace(kind=Flow.CALL if step.transfer is Flow.CALL else Flow.JUMP)

    def callee(self, function: "Function", line: int) -> Destination | None:
        return _pointer(function, line, partial(_only_writer, function))

    def calling_convention(self, function: "Function") -> CallingConvention:
        """The code does not say how many arguments or results there are, so the counts assume none."""
        space = function.registers
        used = reduce(or_, (step.reads | step.writes for step in set(function.steps)), 0)
        # From v40 on, a callee keeps every other run of eight.
        scratch = space.run("v", (number for number in range(256) if number < 40 or not number & 8))
        scratch |= space.run("a", range(32)) | space.run("s", range(_KEPT_SGPRS_FROM))
        stack = space.run("s", [_STACK_POINTER])
        arguments = space.run("v", range(_ARGUMENT_VGPRS)) | space.run("s", range(_KEPT_SGPRS_FROM + 2)) | stack
        return CallingConvention(
            stack, scratch & used, stack, 0, arguments, scratch | space.files["vcc"] | space.files["scc"]
        )

    def unset_at_entry(self, function: "Function") -> int:
        """Of a kernel's vector registers, only those of the work-item's id are loaded."""
        if not (descriptor := function.metadata.descriptor):
            return 0
        ids = (preload.first for preload in descriptor.preloads if preload.file == "v")
        return self.lane_registers & ~function.registers.run("v", ids)

    def lane_flow(self, function: "Function") -> LaneFlow:
        return lane_flow(function)


def _pointer(function: "Function", line: int, writer: _Writer) -> Destination | None:
    """Follows the low half of a line's address back through copies, to an offset that is added to `s_getpc_b64`.

    Where the address is loaded from there, that place is a slot of the global offset table.
    """
    offset, symbol, is_loaded = None, None, False
    for _ in range(_MOST_STEPS):
        step = function.steps[line]
        sources = step.reads & (function.registers.files["s"] | function.registers.files["vcc"])
        if not sources or (found := writer(line, sources & -sources)) is None:
            return None
        line, step = found, function.steps[found]
        if step.mnemonic == "s_getpc_b64" and offset is not None:
            address = function.addresses[line] + step.size + offset
            if symbol is not None or not offset:  # 0 is what a listing of an unlinked object shows
                return Destination(name=symbol or "")
            return (
                Destination(name=function.metadata.pointer_at(address) or "") if is_loaded else Destination((address,))
            )
        if (
            step.mnemonic in ("s_add_u32", "s_add_co_u32", "s_sub_u32")
            and offset is None
            and step.field("SSRC1") == _LITERAL
        ):
            literal = ((step.field("LITERAL") or 0) ^ 1 << 31) - (1 << 31)
            offset, symbol = -literal if step.mnemonic == "s_sub_u32" else literal, function.symbol_in(line)
            for relocation in function.metadata.relocations_in(function.addresses[line], step.size):
                if relocation.target is not None and "@rel32" in relocation.text:  # as the linker will work it out
                    offset, symbol = relocation.target - relocation.address, None
        elif step.mnemonic in ("s_load_dwordx2", "s_load_b64") and offset is None and not is_loaded:
            is_loaded = True
        elif step.mnemonic not in ("s_mov_b32", "s_mov_b64"):
            return None
    return None


def _writer_in_a_row(function: "Function", line: int, register: int) -> int | None:
    for earlier in range(line - 1, max(line - _LONGEST_SEQUENCE, 0) - 1, -1):
        step = function.steps[earlier]
        if step.transfer is not Flow.NEXT or earlier in function.last_lines:
            return None
        if step.writes & register:
            return earlier
    return None


def _only_writer(function: "Function", line: int, register: int) -> int | None:
    trace = function.values(register).writers(line, register, _FARTHEST_POINTER)
    return trace.lines[0] if len(trace.lines) == 1 and trace.is_certain and not trace.is_outside else None
