"""Why an edit that encodes and fits could still break its file."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..analysis.function import MAX_CODE_BYTES, Function
from ..codec.instruction import Instruction
from ..codec.registry import part_of, programs_of
from ..editing.edit_rules import EditRules, RegisterRun, Surroundings
from ..isa.lazy import cached_property
from ..objects.binary import Code
from ..objects.records import Records, read_records
from ..objects.register_counts import RegisterCount
from ..objects.window import DamagedError
from .pages import Lines

_LINES_AT_A_TIME = 64


class Risk(NamedTuple):
    message: str
    row: int | None = None
    """The line of an edited text that it is about."""
    is_hazard: bool = False
    """It is a finding of `check`."""

    def __str__(self) -> str:
        return self.message if self.row is None else f"line {self.row}: {self.message}"


def added_errors(old: Function, new: Function, old_line: Mapping[int, int]) -> Iterator[tuple[int, str]]:
    """The errors of `check` that an edit has brought, with their lines. `old_line` pairs the new lines with the old."""
    errors = [hazard for hazard in new.hazards if hazard.severity == "error"]
    known = {(own.rule, own.line, own.cause) for own in old.hazards if own.severity == "error"} if errors else set()
    for hazard in errors:
        cause = None if hazard.cause is None else old_line.get(hazard.cause, -1)
        if (hazard.rule, old_line.get(hazard.line), cause) not in known:
            yield hazard.line, f"{hazard.message} ({hazard.rule})" + f"; {hazard.fix}" * bool(hazard.fix)


class Risks:
    """Holds edits against a function as its file has it. What the compiler wrote is never questioned."""

    def __init__(self, original: Lines) -> None:
        self._original, self._code = original, original.code
        self._rules = part_of(EditRules, self._code.target)

    def of(self, start: int, data: bytes, written: list[Instruction], after: Lines) -> list[str]:
        """For putting `data` at `start`, which makes the instructions `written` and the function `after`."""
        offset, size = start - self._code.address, len(data)
        if data == self._code.window.read(offset, size):
            return []
        try:
            risks = list(self._to_the_file(range(offset, offset + size)))
        except DamagedError as error:
            return [f"what the file records about this function cannot be read: {error}"]
        for new in written:
            old = _holding(self._original, new.address)
            if (end := new.address + len(new.data)) > start + size:
                risks.append(f"{new.text} would take the bytes up to {end:#x}, which are the next instruction's")
            if programs_of(new.target) and not old.has_error:
                # Such a program is walked whole, which already finds a jump or a clause that points astray.
                risks += [problem.message for problem in new.problems if problem.severity == "error"]
            risks += self.of_registers(new, old)
            risks += self._of_branch(old, new, after)
            risks += self._rules.broken_records(old, new, self._surroundings(after))
        return list(dict.fromkeys([*risks, *self._of_hazards(after.code)]))

    @cached_property
    def _records(self) -> Records:
        return read_records(self._code.image, self._code.window) if self._code.image else Records()

    def _to_the_file(self, edited: range) -> Iterator[str]:
        if self._records.is_rebuilt_when_linked:
            yield (
                "nvlink would drop the edit, since it rebuilds this function from the cubin's second copy "
                "(.nv.capmerc): link first, and patch the linked file, or put the whole function back"
            )
        for span in self._records.relocations:
            if span.start < edited.stop and edited.start < span.stop:
                address = self._code.address + span.start
                yield f"a relocation applies at {address:#x}, so the linker or the loader would write over the edit"

    def _of_hazards(self, after: Code) -> Iterator[str]:
        if after.window.size <= MAX_CODE_BYTES:
            old, new = self._function, Function.of_code(after)
            paired = ((line, old.line_at(address)) for line, address in enumerate(new.addresses))
            for line, message in added_errors(old, new, {line: own for line, own in paired if own is not None}):
                yield f"check finds a new error at {new.addresses[line]:#x}: {message}"

    @cached_property
    def _function(self) -> Function:
        return Function.of_code(self._code)

    def of_registers(self, new: Instruction, old: Instruction | None = None) -> Iterator[str]:
        for run in self._rules.registers(new):
            if not (old and run in self._rules.registers(old)) and (count := self._exceeded_count(run)):
                usable = max(count.usable, self._in_use.get(run.file, 0))
                whose = (
                    "the kernels that could call this function have" if self._records.kernels else "this function has"
                )
                held = f"{run.file}0 to {run.file}{usable - 1}" if usable else f"no {run.file} registers"
                if (reserved := count.allocated - usable) > 0:
                    held += f" (of its {count.allocated}, the hardware reserves {reserved})"
                yield f"{_spell(run)} past the register count: {whose} {held}"

    def _exceeded_count(self, run: RegisterRun) -> RegisterCount | None:
        records = self._records
        counts = [kernel[run.file] for kernel in ([records.registers] if records.registers else records.kernels)]
        if all(run.stop <= count.usable for count in counts):  # spares decoding the whole function
            return None
        # Any kernel that calls a function has all the registers that the function uses.
        in_use = self._in_use.get(run.file, 0)
        callers = [count for count in counts if count.allocated >= in_use] or [max(counts)]
        least = min(callers, key=lambda count: count.usable)
        return least if run.stop > max(least.usable, in_use) else None

    @cached_property
    def _in_use(self) -> dict[str, int]:
        """How many registers of each file the function is seen to have, whatever its count."""
        counts: dict[str, int] = {}
        for instruction in _following(self._original, self._code.address):
            for run in (*self._rules.registers(instruction), *self._rules.registers_acquired(instruction)):
                counts[run.file] = max(counts.get(run.file, 0), run.stop)
        return counts

    def _of_branch(self, old: Instruction, new: Instruction, lines: Lines) -> Iterator[str]:
        target, base = new.branch_target, self._code.address
        may_leave = self._rules.leaves_function(new)
        if target is None or (target, may_leave) == (old.branch_target, self._rules.leaves_function(old)):
            return
        # In a cubin, the device functions that a kernel calls follow it in its section.
        bounds = {base + entry for entry in self._records.entries}
        if target in bounds and may_leave:
            return
        bounds |= {base, base + self._code.window.size}
        first = max(bound for bound in bounds if bound <= new.address)
        stop = min(bound for bound in bounds if bound > new.address)
        if not first <= target < stop:
            what = "function" if self._code.function else "code"
            yield f"the target {target:#x} is outside the {what}, which runs from {first:#x} up to {stop:#x}"
        elif (inside := _holding(lines, target).address) != target:
            yield f"the target {target:#x} is misaligned: it is inside the instruction at {inside:#x}"

    def _surroundings(self, lines: Lines) -> Surroundings:
        base, listed = self._code.address, self._records.listed
        if listed is not None:
            listed = {name: {base + offset for offset in offsets} for name, offsets in listed.items()}
        return Surroundings(base, listed, lambda address: _following(lines, address))


def _holding(lines: Lines, address: int) -> Instruction:
    index = lines.index_of(address)
    return lines.between(index, index + 1)[0]


def _following(lines: Lines, address: int) -> Iterator[Instruction]:
    for index in range(lines.index_of(address), len(lines), _LINES_AT_A_TIME):
        yield from lines.between(index, index + _LINES_AT_A_TIME)


def _spell(run: RegisterRun) -> str:
    first, last = f"{run.file}{run.first}", f"{run.file}{run.stop - 1}"
    return f"{first} is" if run.width == 1 else f"{first} to {last} reach"
