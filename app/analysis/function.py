"""The one model of a function, whatever it was read from. Every analysis runs when it is first asked for.

A *line* is a place in the listing, counted from 0. Columns such as `steps` and `addresses` have an item for each.
"""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from ..codec.api import decode
from ..codec.decoder import decode_one
from ..codec.instruction import Instruction
from ..codec.registry import part_of, programs_of
from ..isa.errors import UserError
from ..isa.lazy import cached_property
from ..isa.operands import Flow
from ..isa.target import Target
from ..objects.metadata.model import Metadata
from .conventions import CallingConvention, Conventions
from .decoding import StepTable, step_of
from .flow import ControlFlow
from .graph import Block, Graph
from .hazards import Hazard, find_hazards
from .liveness import Liveness
from .loops import Counts, Loop, find_loops
from .registers import RegisterSpace, space_of
from .step import Step
from .values import Trace, Values
from .waits import Waits

if TYPE_CHECKING:
    from ..objects.binary import Code

MAX_CODE_BYTES = 16 << 20


class Piece(NamedTuple):
    """Code without a gap."""

    address: int
    data: bytes


class Call(NamedTuple):
    """A call, or a jump to another function. Of one through a pointer, neither the address nor the name is known."""

    line: int
    address: int | None
    name: str | None


@dataclass(eq=False, repr=False)
class Function:
    target: Target
    name: str | None
    pieces: list[Piece]
    """At rising addresses. A paste may have several."""
    kind: str = ""
    metadata: Metadata = field(default_factory=Metadata)
    """What its file records. That is read when it is needed, so the file must stay open."""
    symbols: Mapping[int, str] = field(default_factory=dict)
    """The file's names for places in it, by address."""
    unplaced: Collection[int] = ()
    """The addresses of assembled lines that name something outside their text."""
    machine: str | None = None
    """The vendor's name for the GPU, where a container gives it."""
    checkpoint: Callable[[], None] = lambda: None
    """Called now and then during long work. It may raise."""
    table: StepTable | None = None
    """Shared by the functions of a file, so that each word is decoded once for all."""

    @classmethod
    def of_code(cls, code: "Code") -> "Function":
        _check_size(code.function, code.window.size)
        pieces, machine = [Piece(code.address, code.window.read())], code.source.machine if code.source else None
        return cls(code.target, code.function, pieces, code.kind, code.metadata, code.labels, machine=machine)

    @classmethod
    def of_instructions(
        cls, instructions: Iterable[Instruction], name: str | None = None, kind: str = ""
    ) -> "Function":
        """Of at least one instruction, all for one target. The word of a branch to a symbol means nothing."""
        ordered = sorted(instructions, key=lambda instruction: instruction.address)
        pieces = joined(Piece(instruction.address, _as_unlinked(instruction)) for instruction in ordered)
        unplaced = {instruction.address for instruction in ordered if instruction.unknown_bits}
        return cls(ordered[0].target, name, pieces, kind or _lone_kind(ordered), unplaced=unplaced)

    def __len__(self) -> int:
        return len(self.steps)

    @property
    def address(self) -> int:
        return self.pieces[0].address

    @property
    def end(self) -> int:
        return self.pieces[-1].address + len(self.pieces[-1].data)

    @property
    def size(self) -> int:
        return sum(len(piece.data) for piece in self.pieces)

    @property
    def conventions(self) -> Conventions:
        return part_of(Conventions, self.target)

    @property
    def registers(self) -> RegisterSpace:
        return space_of(self.target)

    # Lines

    @cached_property
    def steps(self) -> list[Step]:
        return self._columns[0]

    @cached_property
    def addresses(self) -> list[int]:
        return self._columns[1]

    @cached_property
    def last_lines(self) -> set[int]:
        """The last line of each piece."""
        return self._columns[2]

    def line_at(self, address: int) -> int | None:
        """The line that starts at an address."""
        return self._lines.get(address)

    def line_holding(self, address: int) -> int:
        """The last that starts at or before an address."""
        return max(bisect_right(self.addresses, address) - 1, 0)

    def holds(self, address: int) -> bool:
        place = bisect_right(self.pieces, address, key=lambda piece: piece.address) - 1
        return place >= 0 and address - self.pieces[place].address < len(self.pieces[place].data)

    def instruction(self, line: int) -> Instruction:
        """A line decoded in full, with its text."""
        if programs_of(self.target):
            return self._program[line]
        step = self.steps[line]
        return decode_one(self.target, step.word.to_bytes(step.size, "little"), self.addresses[line])

    def symbol_in(self, line: int) -> str | None:
        """The symbol that a linker or a loader is yet to write into a line. It is empty if its name is not known."""
        address = self.addresses[line]
        relocations = self.metadata.relocations_in(address, self.steps[line].size)
        return next((found.symbol for found in relocations if found.text), "" if address in self.unplaced else None)

    # Flow

    @cached_property
    def flow(self) -> ControlFlow:
        return ControlFlow(self)

    @property
    def graph(self) -> Graph:
        return self.flow.graph

    @property
    def blocks(self) -> list[Block]:
        return self.graph.blocks

    def edges_from(self, number: int) -> tuple[int, ...]:
        """A block's successors as graphs draw them: with a recursive call's edge to its entry, which makes no loop."""
        graph = self.graph
        block = graph.blocks[number]
        transfer = self.flow.transfers.get(block.last)
        entry = (
            graph.block_at(transfer.targets[0])
            if transfer and transfer.kind is Flow.CALL and transfer.targets
            else None
        )
        is_recursive = entry is not None and graph.routines[entry] == graph.routines[number]
        return (entry, *block.successors) if entry is not None and is_recursive else block.successors

    @cached_property
    def labels(self) -> Mapping[int, str]:
        """By line, in order: the file's own names, and one for each other line that is named."""
        made = {line: f".L_{self.addresses[line]:x}" for line in self.flow.targets}
        named = {**self.symbols, **({self.address: self.name} if self.name and 0 in made else {})}
        own = {line: name for address, name in named.items() if (line := self.line_at(address)) is not None}
        return dict(sorted((made | own).items()))

    @cached_property
    def calls(self) -> Mapping[int, Call]:
        """By line, in order."""
        calls = {}
        for line, transfer in self.flow.transfers.items():
            destination = transfer.destination
            if transfer.kind is Flow.CALL or (transfer.kind is Flow.JUMP and transfer.leaves and destination):
                destination = destination or self.conventions.callee(self, line)
                address = destination.addresses[0] if destination and destination.addresses else None
                name = (destination and destination.name) or (None if address is None else self._name_at(address))
                if transfer.kind is Flow.CALL or (name and not transfer.targets):
                    calls[line] = Call(line, address, name)
        return calls

    @cached_property
    def loops(self) -> list[Loop]:
        return find_loops(self)

    @cached_property
    def counts(self) -> Counts:
        steps = [step for block in self.blocks for step in self.steps[block.first : block.stop]]
        return Counts.of(steps, self.conventions.has_stalls)

    # Registers and waits

    @cached_property
    def calling_convention(self) -> CallingConvention:
        return self.conventions.calling_convention(self)

    @cached_property
    def liveness(self) -> Liveness:
        return Liveness(self, as_charted=self.conventions.has_chart)

    def values(self, register: int) -> Values:
        return self._lane_values if register & self.conventions.lane_registers else self._values

    def writers(self, line: int, register: str) -> Trace:
        """The lines whose result a register may hold just before this one."""
        return self.values(bit := self.registers.named(register)).writers(line, bit)

    def readers(self, line: int, register: str) -> Trace:
        """The lines that may read what a register holds just after this one."""
        return self.values(bit := self.registers.named(register)).readers(line, bit)

    @cached_property
    def waits(self) -> Waits:
        return Waits(self)

    @cached_property
    def hazards(self) -> list[Hazard]:
        return find_hazards(self)

    @cached_property
    def _values(self) -> Values:
        return Values(self, self.graph, frozenset())

    @cached_property
    def _lane_values(self) -> Values:
        return Values(self, self.flow.lane_graph, self.flow.lanes.unmatched)

    @cached_property
    def _columns(self) -> tuple[list[Step], list[int], set[int]]:
        _check_size(self.name, self.size)
        if programs_of(self.target):
            program = self._program
            steps = self.conventions.in_program(program, list(map(step_of, program)))
            ends = accumulate(map(len, self._programs))
            return steps, [instruction.address for instruction in program], {end - 1 for end in ends if end}
        table = StepTable(self.target) if self.table is None else self.table
        steps, addresses, last_lines = [], list[int](), set()
        for address, data in self.pieces:
            if own := table.read(data, self.checkpoint):
                steps += self.conventions.in_stream(own)
                addresses += accumulate([step.size for step in own[:-1]], initial=address)
                last_lines.add(len(steps) - 1)
        self.table = None  # it has the other functions' words too
        return steps, addresses, last_lines

    @cached_property
    def _programs(self) -> list[list[Instruction]]:
        return [list(decode(self.target, data, address, self.kind)) for address, data in self.pieces]

    @cached_property
    def _program(self) -> list[Instruction]:
        return [instruction for program in self._programs for instruction in program]

    @cached_property
    def _lines(self) -> dict[int, int]:
        return dict(zip(self.addresses, range(len(self)), strict=True))

    def _name_at(self, address: int) -> str | None:
        line = self.line_at(address)
        return self.metadata.symbol_at(address) if line is None else self.labels.get(line)


def joined(pieces: Iterable[Piece]) -> list[Piece]:
    """With each run of pieces that follow each other made into one."""
    runs: list[tuple[int, bytearray]] = []
    for address, data in pieces:
        if runs and runs[-1][0] + len(runs[-1][1]) == address:
            runs[-1][1].extend(data)
        else:
            runs.append((address, bytearray(data)))
    return [Piece(address, bytes(data)) for address, data in runs]


def _as_unlinked(instruction: Instruction) -> bytes:
    """With zeros for the bits that a linker writes, as an object file has them."""
    if not instruction.unknown_bits:
        return instruction.data
    return (instruction.word & ~instruction.unknown_bits).to_bytes(len(instruction.data), "little")


def _lone_kind(instructions: list[Instruction]) -> str:
    """Of words that are all of one kind and lead nowhere. Their bytes alone might be read as a program."""
    kinds = {own.variant.kind for own in instructions if own.variant} if programs_of(instructions[0].target) else ()
    return min(kinds) if len(kinds) == 1 and all(own.flow in (Flow.NEXT, None) for own in instructions) else ""


def _check_size(name: str | None, size: int) -> None:
    if size > MAX_CODE_BYTES:
        raise UserError(f"{(name or 'the code')[:80]} is past the limit of {MAX_CODE_BYTES >> 20} MiB for one function")
