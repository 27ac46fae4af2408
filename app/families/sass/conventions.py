"""How SASS branches, calls and schedules."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING

from ...analysis.conventions import CallingConvention, Conventions, Destination
from ...analysis.step import Sync
from ...isa.model import Variant
from ...isa.operands import Flow
from .control import BARRIERS, READ_BARRIER, STALL, WAIT, WRITE_BARRIER

if TYPE_CHECKING:
    from ...analysis.function import Function

_COUNTERS = [f"SB{barrier}" for barrier in range(WAIT.width)]
_STACK_POINTER = 1
# What a callee must keep, as nvdisasm charts it: from R32 on, the upper four of every eight.
_KEPT = [_STACK_POINTER, 2, *range(16, 32), *(number for number in range(32, 255) if number & 4)]
_SCRATCH_UNIFORMS = range(4, 36)
_RETURN_ADDRESS = (20, 21)


class SassConventions(Conventions):
    counted_files = ("R", "P", "UR", "UP")
    has_stalls = has_chart = True
    uncharted = frozenset(("P2R", "R2P", "UP2UR", "UR2UP"))
    uncharted_guards = ("UP",)
    false_results = dict.fromkeys(("LD", "LDG", "LDGSTS"), "Pp")  # compiled code goes on using it with no wait

    def schedule_mask(self, variant: Variant) -> int:
        return -1 if variant.mnemonic in ("DEPBAR", "WARPGROUP") else STALL.mask | BARRIERS

    def schedule(self, variant: Variant, word: int, listed: Sync) -> tuple[Sync, int]:
        """A barrier is a counter. `DEPBAR.LE` is for work that ends in order, so each is taken as one such queue."""
        mask = WAIT.extract(word)
        counted: list[tuple[str, int | None]] = []
        if variant.mnemonic == "DEPBAR":
            values = {field.name: field.bits.extract(word) for field in variant.fields}
            mask |= values["barriers"]
            if (barrier := values.get("barrier", len(_COUNTERS))) < len(_COUNTERS) and not mask >> barrier & 1:
                counted.append((_COUNTERS[barrier], values.get("count")))
        elif variant.key == "WARPGROUP_GSB_I":
            counted.append(("gsb0", variant.by_name["imm"].bits.extract(word)))
        waits = [(counter, 0) for barrier, counter in enumerate(_COUNTERS) if mask >> barrier & 1]
        barriers = {WRITE_BARRIER.extract(word), READ_BARRIER.extract(word)}
        raises = [f"{counter}:any" for barrier, counter in enumerate(_COUNTERS) if barrier in barriers]
        sync = Sync((*waits, *counted), listed.absorbs, (*raises, *listed.raises))
        return sync, max(STALL.extract(word), 1)

    def describe_wait(self, counter: str, allowed: int | None) -> str:
        name = counter.replace("SB", "barrier ")
        return name if allowed == 0 else f"{name}, but for the last {'few' if allowed is None else allowed}"

    def destination(self, function: "Function", line: int) -> Destination | None:
        step, address = function.steps[line], function.addresses[line]
        if address in function.metadata.jump_tables:
            return Destination(function.metadata.jump_tables[address])
        is_indirect = step.field("Ra") is not None or (step.field("URa") is not None and step.mnemonic != "BRA")
        found = None if is_indirect else super().destination(function, line)
        for relocation in function.metadata.relocations_in(address, step.size) if found else ():
            if relocation.target is not None:
                return Destination((relocation.target,))
        if found and found.addresses and step.transfer is Flow.CALL and _is_jump(function, line, found.addresses[0]):
            return found._replace(kind=Flow.JUMP)
        return found

    def calling_convention(self, function: "Function") -> CallingConvention:
        space = function.registers
        used = space.up_to_highest(reduce(or_, (step.reads | step.writes for step in set(function.steps)), 0))
        if count := function.metadata.summary.get("registers"):
            used = used & ~space.files["R"] | space.run("R", range(count))
        kept, stack = space.run("R", _KEPT), space.run("R", [_STACK_POINTER])
        scratch = space.files["R"] & ~kept | space.files["P"] | space.files["UP"] | space.run("UR", _SCRATCH_UNIFORMS)
        arguments = space.files["R"] & ~kept | stack | space.run("R", _RETURN_ADDRESS)
        return CallingConvention(stack | space.run("R", [0]), scratch & used, kept & used, stack, arguments, scratch)


def _is_jump(function: "Function", line: int, address: int) -> bool:
    """ptxas leaves some loops by a guarded `CALL.REL.NOINC` over the jump back, and sets no return address."""
    step, after = function.steps[line], function.steps[line + 1 : line + 2]
    if not step.conditional:
        return False
    if function.metadata.is_kernel is not None:  # the file names its subroutines, but for some copies of them
        return function.holds(address) and address != function.address and address not in function.symbols
    return step.distance == 2 * step.size and [own.transfer for own in after] == [Flow.JUMP]
