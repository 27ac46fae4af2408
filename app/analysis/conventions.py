"""What the analyses ask of a family, beyond its effects."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from ..codec.family import FamilyPart
from ..codec.instruction import Instruction
from ..isa.model import Variant
from ..isa.operands import Flow
from .registers import UNKNOWN, space_of
from .step import Step, Sync

if TYPE_CHECKING:
    from .function import Function


class Destination(NamedTuple):
    """Where a jump or a call leads: to addresses, or to a symbol that only a linker can place."""

    addresses: tuple[int, ...] = ()
    name: str | None = None
    kind: Flow | None = None  # what the instruction really does there, if that is not its usual flow


class CallingConvention(NamedTuple):
    """Sets of registers. The first four are what live counts assume; the last two are all that is possible."""

    call_reads: int = UNKNOWN
    call_writes: int = 0
    return_reads: int = UNKNOWN
    always_live: int = 0
    arguments: int = -1
    results: int = -1


class LaneFlow(NamedTuple):
    """How single lanes go where a mask turns them off and on again."""

    skips: Mapping[int, Sequence[int]] = {}  # from a line that turns lanes off, to those at which they go on
    idle: frozenset[int] = frozenset()  # branches that no lane takes
    unmatched: frozenset[int] = frozenset()  # lines that turn on lanes which came from no known place


class Conventions(FamilyPart):
    """How a family's code branches, calls, masks lanes and schedules."""

    module = "conventions"
    counted_files: ClassVar[tuple[str, ...]] = ()  # the register files whose pressure matters, the main one first
    lane_files: ClassVar[tuple[str, ...]] = ()  # those whose writes pass over lanes that a mask turns off
    has_stalls: ClassVar[bool] = False
    has_chart: ClassVar[bool] = False  # the vendor's tool charts live registers, and the counts are to agree with it
    uncharted: ClassVar[frozenset[str]] = frozenset()  # the mnemonics whose unnamed registers that chart passes over
    uncharted_guards: ClassVar[tuple[str, ...]] = ()  # the register files whose guards it takes to be true
    false_results: ClassVar[Mapping[str, str]] = {}  # by mnemonic, a field that the chart marks, but that is only read

    @property
    def lane_registers(self) -> int:
        return sum(space_of(self.target).files[file] for file in self.lane_files)

    def schedule_mask(self, variant: Variant) -> int:
        """The bits that `schedule` reads."""
        return 0

    def schedule(self, variant: Variant, word: int, listed: Sync) -> tuple[Sync, int | None]:
        """The table's `Sync` with what the word's own scheduling adds, and its issue cycles."""
        return listed, None

    def describe_wait(self, counter: str, allowed: int | None) -> str:
        return f"{counter}({allowed})"

    def in_stream(self, steps: list[Step]) -> list[Step]:
        """The steps of a run of words, with copies in place of those whose meaning an earlier word changes."""
        return steps

    def in_program(self, instructions: Sequence[Instruction], steps: list[Step]) -> list[Step]:
        """For a family that has `Programs`: the steps, with what the program's structure adds."""
        return steps

    def destination(self, function: "Function", line: int) -> Destination | None:
        """Of a jump, a call or a return. None if it is not known. The function has no blocks yet."""
        if (symbol := function.symbol_in(line)) is not None:
            return Destination(name=symbol)
        distance = function.steps[line].distance
        return None if distance is None else Destination((function.addresses[line] + distance,))

    def callee(self, function: "Function", line: int) -> Destination | None:
        """Of a call or a jump that has no `destination`, found along the flow."""
        return None

    def calling_convention(self, function: "Function") -> CallingConvention:
        return CallingConvention()

    def unset_at_entry(self, function: "Function") -> int:
        """The registers that are known to hold nothing when the function starts."""
        return 0

    def lane_flow(self, function: "Function") -> LaneFlow:
        return LaneFlow()
