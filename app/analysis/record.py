"""The public record of a function. The Python object, the JSON and the API's schema all come from it.

The engine counts in lines. Here every place is an address.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..codec.record import InstructionRecord
from ..isa.errors import UserError
from ..isa.lazy import cached_property
from ..objects.metadata.model import SourceLine
from .dot import dot_lines
from .function import Function
from .hazards import Severity
from .loops import Counts as Totals
from .values import Trace as LineTrace


def _about(description: str) -> dict[str, str]:
    return {"description": description}


@dataclass
class Parameter:
    ordinal: int
    offset: int = field(metadata=_about("From the first parameter, in bytes"))
    size: int
    name: str | None
    type: str | None
    kind: str | None


@dataclass
class Block:
    address: int
    size: int = field(metadata=_about("In bytes"))
    successors: list[int] = field(
        metadata=_about("The addresses of the blocks that can run next. A call goes on after itself")
    )
    label: str | None
    unresolved: bool = field(
        metadata=_about("It ends in a jump or a word that may lead anywhere, so `successors` is incomplete")
    )
    leaves: bool = field(metadata=_about("It can jump or run on to code that is not in the function"))


@dataclass
class Counts:
    instructions: int = field(metadata=_about("Without padding"))
    mix: dict[str, int] = field(metadata=_about("By mnemonic, the commonest first"))
    unknown: int = field(metadata=_about("The words that are no legal instruction"))
    loads: int
    stores: int
    spill_loads: int = field(
        metadata=_about("Those of the loads that are from the thread's own stack or scratch memory")
    )
    spill_stores: int
    issue_cycles: int | None = field(metadata=_about("The sum of the stalls; null if a word does not give its own"))


@dataclass
class Loop(Counts):
    header: int = field(metadata=_about("The address of its first block along the flow"))
    parent: int | None = field(metadata=_about("The header of the loop around it"))
    depth: int
    blocks: list[int] = field(
        metadata=_about("Without those of the loops inside it, although its counts include those")
    )
    irreducible: bool = field(metadata=_about("It can also be entered elsewhere than at its header"))


@dataclass
class Call:
    address: int
    callee: str | None = field(metadata=_about("Its symbol; null if it is not known"))
    target: int | None


@dataclass
class Peak:
    live: int
    address: int
    certain: bool = field(metadata=_about("No line's count is in doubt"))


@dataclass
class Live:
    addresses: list[int] = field(metadata=_about("Of each line"))
    counts: dict[str, list[int]] = field(
        metadata=_about("By register file, how many registers each line reads, writes or keeps")
    )
    uncertain: list[int] = field(
        metadata=_about("The lines that lead to unknown effects, an unresolved jump or missing code")
    )


@dataclass
class Wait:
    address: int
    counter: str = field(metadata=_about("Such as `SB2` or `vmcnt`"))
    allowed: int | None = field(
        metadata=_about("How much of the counter's work may stay unfinished; null if a register says")
    )
    waits_for: list[int]
    outside: bool = field(metadata=_about("It may also wait for work from before this code"))
    certain: bool = field(metadata=_about("It waits for nothing else in this code"))


@dataclass
class Trace:
    addresses: list[int]
    outside: bool = field(metadata=_about("The value may come from before this code, or be read after it"))
    certain: bool = field(
        metadata=_about("No path has unknown effects, an unresolved jump or a call of code that is not here")
    )


@dataclass
class Finding:
    arch: str
    function: str | None
    address: int = field(metadata=_about("Of the instruction that comes too early, or is wrong in itself"))
    cause: int | None = field(metadata=_about("The address of the other instruction"))
    severity: Severity
    rule: str = field(metadata=_about("`not-judged` for an instruction that the rules do not cover"))
    message: str
    fix: str = field(metadata=_about("What to change, in words; empty if there is no advice"))

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


class FunctionRecord:
    """Each attribute in `KEYS` is a key of the JSON, and is worked out when it is first read."""

    def __init__(self, function: Function) -> None:
        self._function = function

    @cached_property
    def arch(self) -> str:
        return self._function.target.id

    @cached_property
    def function(self) -> str | None:
        """Its symbol; null for raw code"""
        return self._function.name

    @cached_property
    def address(self) -> int:
        return self._function.address

    @cached_property
    def size(self) -> int:
        """In bytes, with padding"""
        return self._function.size

    @cached_property
    def resources(self) -> dict[str, int | None]:
        """As the file records them; empty for raw code and text"""
        return dict(self._function.metadata.resources)

    @cached_property
    def parameters(self) -> list[Parameter]:
        """A kernel's, as the file records them"""
        return [Parameter(*parameter) for parameter in self._function.metadata.parameters or ()]

    @cached_property
    def counts(self) -> Counts:
        return Counts(*_counts(self._function.counts))

    @cached_property
    def loops(self) -> list[Loop]:
        """Each before the loops inside it"""
        starts = self._block_addresses
        return [
            Loop(
                *_counts(loop.counts),
                starts[loop.header],
                starts[loop.parent.header] if loop.parent else None,
                loop.depth,
                [starts[number] for number in loop.blocks],
                loop.is_irreducible,
            )
            for loop in self._function.loops
        ]

    @cached_property
    def blocks(self) -> list[Block]:
        """Padding is in none. An R700 block's size includes its clauses, which lie elsewhere"""
        function, starts, blocks = self._function, self._block_addresses, []
        for number, (first, stop, _) in enumerate(function.blocks):
            size, end = sum([step.size for step in function.steps[first:stop]]), function.flow.transfers.get(stop - 1)
            successors = [starts[successor] for successor in function.edges_from(number)]
            doubts = (end.is_unresolved, end.leaves) if end else (False, False)
            blocks.append(Block(starts[number], size, successors, function.labels.get(first), *doubts))
        return blocks

    @cached_property
    def calls(self) -> list[Call]:
        addresses = self._function.addresses
        return [Call(addresses[line], call.name or None, call.address) for line, call in self._function.calls.items()]

    @cached_property
    def peaks(self) -> dict[str, Peak]:
        """By register file, the most that are live at once"""
        liveness, addresses = self._function.liveness, self._function.addresses
        is_certain = not liveness.uncertain_lines
        return {file: Peak(peak.live, addresses[peak.line], is_certain) for file, peak in liveness.peaks.items()}

    @cached_property
    def live(self) -> Live:
        liveness = self._function.liveness
        return Live(self._function.addresses, liveness.counts, self._addresses_of(liveness.uncertain_lines))

    @cached_property
    def waits(self) -> list[Wait]:
        addresses = self._function.addresses
        return [
            Wait(addresses[line], counter, allowed, [addresses[other] for other in lines], is_outside, is_certain)
            for line, waits in self._function.waits
            for counter, allowed, lines, is_outside, is_certain in waits
        ]

    @property
    def name(self) -> str | None:
        return self.function

    @property
    def instructions(self) -> list[InstructionRecord]:
        """In the order of the listing."""
        return [InstructionRecord(self._function.instruction(line)) for line in range(len(self._function))]

    def check(self) -> list[Finding]:
        """Its hazards, and the instructions that could not be judged, in the order of the listing."""
        addresses, place = self._function.addresses, (self.arch, self.function)
        return [
            Finding(*place, addresses[line], None if cause is None else addresses[cause], severity, rule, message, fix)
            for line, cause, rule, message, fix, severity in self._function.hazards
        ]

    def writers(self, address: int, register: str) -> Trace:
        """The instructions whose result a register may hold just before the one at an address."""
        return self._traced(self._function.writers(self._line_at(address), register))

    def readers(self, address: int, register: str) -> Trace:
        """The instructions that may read what a register holds just after the one at an address."""
        return self._traced(self._function.readers(self._line_at(address), register))

    def live_at(self, address: int) -> list[str]:
        """The registers that an instruction reads, writes or keeps for later."""
        return self._function.registers.names_in(self._function.liveness.occupied[self._line_at(address)])

    def source_line(self, address: int) -> SourceLine | None:
        """An instruction's `file` and `line`, and where it was `inlined_at`, if the file has line tables."""
        return self._function.metadata.line_at(address)

    def dot(self) -> str:
        return "".join(dot_lines(self._function))

    def to_json(self) -> dict[str, Any]:
        return {name: _plain(getattr(self, name)) for name in KEYS}

    def __repr__(self) -> str:
        return f"<Function {self.arch} {self.name or hex(self.address)}>"

    @cached_property
    def _block_addresses(self) -> list[int]:
        return self._addresses_of(block.first for block in self._function.blocks)

    def _addresses_of(self, lines: Iterable[int]) -> list[int]:
        return list(map(self._function.addresses.__getitem__, lines))

    def _line_at(self, address: int) -> int:
        if (line := self._function.line_at(address)) is None:
            raise UserError(f"no instruction starts at address {address:#x}")
        return line

    def _traced(self, trace: LineTrace) -> Trace:
        return Trace(self._addresses_of(trace.lines), trace.is_outside, trace.is_certain)


@dataclass
class Functions:
    """A file's functions, by number or by symbol."""

    functions: tuple[FunctionRecord, ...]
    notes: list[str]
    """What was skipped, and how text was read."""
    errors: list[str]
    """Damaged parts and bad lines. The rest is still there."""

    def __len__(self) -> int:
        return len(self.functions)

    def __iter__(self) -> Iterator[FunctionRecord]:
        return iter(self.functions)

    def check(self) -> list[Finding]:
        return [finding for function in self.functions for finding in function.check()]

    def __getitem__(self, key: int | str) -> FunctionRecord:
        if isinstance(key, int):
            return self.functions[key]
        named = [function for function in self.functions if function.name == key]
        if len(named) > 1:
            raise KeyError(f"{len(named)} functions are called {key}: choose an arch, or take one by its number")
        if not named:
            raise KeyError(key)
        return named[0]


KEYS = {
    name: member.func
    for name, member in vars(FunctionRecord).items()
    if isinstance(member, cached_property) and not name.startswith("_")
}
"""In the order of the JSON."""


def _counts(totals: Totals) -> tuple[int, dict[str, int], int, int, int, int, int, int | None]:
    mix = {mnemonic: count for mnemonic, count in totals.mix.most_common() if mnemonic}
    memory = totals.loads, totals.stores, totals.spill_loads, totals.spill_stores
    return totals.instructions, mix, totals.mix[None], *memory, totals.issue_cycles


def _plain(value: Any) -> Any:
    """No record above holds another."""
    if isinstance(value, list):
        return list(map(vars, value))
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return getattr(value, "__dict__", value)
