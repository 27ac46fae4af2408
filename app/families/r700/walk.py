"""Walks a program: from the control-flow list into its clauses, along jumps and calls."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ...codec.instruction import Place
from ...isa.model import Variant
from ...isa.target import Target
from .clauses import ClauseReader
from .lines import END, Line, data_lines, read_line
from .words import (
    CF,
    FETCH,
    SLOT_SIZE,
    clause_kind,
    count_bits,
    flow_of,
    goes_on,
    has_end_bit,
    size_of,
    value_of,
    variant_of,
)


class _Clause(NamedTuple):
    kind: str
    slots: range  # those that the code has


def read_control(target: Target, data: bytes, address: int, index: int) -> Line:
    piece = data[SLOT_SIZE * index : SLOT_SIZE * (index + 1)]
    variant = variant_of(target, int.from_bytes(piece, "little"), CF)
    return read_line(target, piece, address + SLOT_SIZE * index, CF, variant)


def control_prefix(index: int) -> str:
    return f"{index:02} "


class Program:
    """Each slot is claimed once, so a walk ends whatever the code holds."""

    def __init__(self, target: Target, data: bytes, address: int) -> None:
        self._target, self._data, self._address = target, data, address
        self._slot_count = len(data) // SLOT_SIZE
        self.controls: dict[int, Line] = {}
        self._clauses: dict[int, _Clause] = {}  # by the index of the instruction that starts each
        self._owners: dict[int, int] = {}  # of each slot of a clause
        self._edges: dict[int, list[int]] = defaultdict(list)
        self._jumps: list[tuple[int, int]] = []
        self.is_complete = bool(self._slot_count)  # every path reaches an end
        if self._slot_count:
            self._follow(0)
        while self._jumps:
            self._jump(*self._jumps.pop())
        self._report_call_loops()

    def lines(self) -> Iterator[Line]:
        """Control flow in order, each clause under its instruction, and then what nothing reaches."""
        if not self._slot_count:
            yield from [read_control(self._target, self._data, self._address, 0)] if self._data else ()
            return
        reader = ClauseReader(self._target)
        for index, control in sorted(self.controls.items()):
            lines = [control]
            if clause := self._clauses.get(index):
                start, end = SLOT_SIZE * clause.slots.start, SLOT_SIZE * clause.slots.stop
                lines += reader.read(clause.kind, self._data[start:end], self._address + start, control)
            if control.variant and has_end_bit(control.word):
                control.hide_end()
                lines[-1].place = lines[-1].place._replace(footer=END)
            yield from lines
        start = 0
        for slot in sorted([*self.controls, *self._owners]):
            if start < SLOT_SIZE * slot:
                yield from data_lines(self._target, self._data[start : SLOT_SIZE * slot], self._address + start)
            start = SLOT_SIZE * (slot + 1)
        yield from data_lines(self._target, self._data[start:], self._address + start)

    def _follow(self, index: int) -> None:
        while index not in self.controls:
            line = self.controls[index] = read_control(self._target, self._data, self._address, index)
            line.place, line.is_numbered = Place(control_prefix(index)), True
            variant, word = line.variant, line.word
            flow = flow_of(variant)
            if variant and clause_kind(flow):
                self._claim_clause(index, line, variant)
            elif variant and flow in ("jump", "call") and "ADDR(" in line.text:  # PUSH may have none
                self._jumps.append((index, value_of(variant, word, "ADDR")))
            if not goes_on(variant, word):
                return
            if index + 1 == self._slot_count or index + 1 in self._owners:
                where = "runs into a clause" if index + 1 in self._owners else "is cut off"
                line.report(f"the program {where} after this instruction, with no {END} or RETURN")
                self.is_complete = False
                return
            self._edges[index].append(index + 1)
            index += 1

    def _jump(self, index: int, destination: int) -> None:
        line = self.controls[index]
        if destination >= self._slot_count:
            line.report(f"ADDR({destination}) is past the end: {self._extent()}", _address_mask(line))
        elif destination in self._owners:
            message = f"ADDR({destination}) is inside the clause of instruction {self._owners[destination]:02}"
            line.report(message, _address_mask(line))
        else:
            line.place = line.place._replace(target=self._address + SLOT_SIZE * destination)
            self._edges[index].append(destination)
            self._follow(destination)

    def _claim_clause(self, index: int, line: Line, variant: Variant) -> None:
        kind, mask = clause_kind(flow_of(variant)), _address_mask(line)
        first, count = value_of(variant, line.word, "ADDR"), count_bits(variant).extract(line.word) + 1
        end = first + count * size_of(kind) // SLOT_SIZE
        slots = range(first, min(end, self._slot_count))
        if kind == FETCH and first % 2:
            line.report(f"a fetch clause must start at an even ADDR, not at {first}", mask)
        if not slots:
            line.report(f"the clause at ADDR({first}) is past the end: {self._extent()}", mask)
            return
        if slots.stop < end:
            line.report(f"the clause is cut off: it runs to slot {end - 1}, and {self._extent()}", mask)
        taken = next((slot for slot in slots if slot in self.controls or slot in self._owners), None)
        if taken is None:
            self._clauses[index] = _Clause(kind, slots)
            self._owners.update(dict.fromkeys(slots, index))
        elif taken in self.controls:
            line.report(f"the clause at ADDR({first}) overlaps the control-flow instruction {taken:02}", mask)
        else:
            owner = self._owners[taken]
            other = self._clauses[owner]
            if other.kind == kind and first in other.slots and slots[-1] in other.slots:
                line.add_note(f"this clause is listed under instruction {owner:02}", mask)
            else:
                line.report(f"the clause at ADDR({first}) overlaps that of instruction {owner:02}", mask)

    def _extent(self) -> str:
        return f"the last slot of the code is {self._slot_count - 1}"

    def _report_call_loops(self) -> None:
        """RETURN leads nowhere here, so a call is in a loop of calls just if its subroutine leads back to it."""
        calls = {index: line for index, line in self.controls.items() if flow_of(line.variant) == "call"}
        components = _strong_components(self.controls, self._edges) if calls else {}
        for index, line in calls.items():
            if line.branch_target is not None:
                destination = (line.branch_target - self._address) // SLOT_SIZE
                if components[destination] == components[index]:
                    message = f"a loop of calls: the subroutine at {destination:02} leads back to this CALL"
                    line.report(message, _address_mask(line))


def _address_mask(line: Line) -> int:
    return line.variant.by_name["ADDR"].bits.mask if line.variant else 0


def _strong_components(nodes: Iterable[int], edges: Mapping[int, list[int]]) -> dict[int, int]:
    """Kosaraju's algorithm, without recursion. Nodes that reach each other get the same number."""
    finished: list[int] = []
    reverse: dict[int, list[int]] = defaultdict(list)
    seen: set[int] = set()
    pending = [(node, False) for node in nodes]
    while pending:
        node, is_done = pending.pop()
        if is_done:
            finished.append(node)
        elif node not in seen:
            seen.add(node)
            pending.append((node, True))
            for successor in edges.get(node, ()):
                reverse[successor].append(node)
                pending.append((successor, False))
    components: dict[int, int] = {}
    reached = [(root, root) for root in finished]
    while reached:
        node, root = reached.pop()
        if node not in components:
            components[node] = root
            reached += [(predecessor, root) for predecessor in reverse[node]]
    return components
