"""Assembles a text of many lines: addresses, labels and data."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..codec.addresses import ADDRESS_SPACE
from ..codec.diagnosis import EncodeError
from ..codec.encoder import MAX_STATEMENT_LENGTH, encode_one, read_back
from ..codec.instruction import Instruction, LineError, raw_data
from ..codec.registry import family_of, syntax_of
from ..codec.unprinted import Incomplete
from ..codec.watch import TooManyErrors, Watch
from ..isa.lazy import cached_property
from ..isa.target import Target
from ..isa.types.base import Context
from .modes import Modes
from .statements import PAST_THE_END, Statement, label_names, read_directive, statements_in, uncommented_lines

_NAME = re.compile(r"[A-Za-z_.$][\w.$]*")
_COMMA_BETWEEN_OPERANDS = re.compile(r" ?, ?(?![^\[\](){}]{0,40}[\])}])")
_LONGEST_TIDIED = 300


class Origin(NamedTuple):
    """A place in the text from which addresses need not follow on."""

    results_before: int
    line: int
    is_directive: bool = False


@dataclass
class Assembly:
    """Lines that repeat share one result, whose own address is that of the first."""

    results: list[Instruction | LineError]
    addresses: list[int]
    origins: list[Origin] = field(default_factory=list)
    references: list[tuple[int, int]] = field(default_factory=list)  # how many origins precede a branch, and its label
    obstacles: list[LineError] = field(default_factory=list)  # why good lines still cannot be written to a file
    incomplete: dict[int, Statement] = field(default_factory=dict)  # by index: lines that lack an unprinted operand

    def add(self, result: Instruction | LineError, address: int, statement: Statement) -> None:
        self.results.append(result)
        self.addresses.append(address)
        if isinstance(result, Incomplete):
            self.incomplete[len(self.results) - 1] = statement
        elif isinstance(result, Instruction) and result.problems:
            self.check_known(result, statement)

    def check_known(self, result: Instruction | LineError, statement: Statement) -> None:
        if isinstance(result, Instruction) and result.unknown_bits:
            self.obstacles.append(statement.error(result.problems[0].message, statement.indent))

    def complete(self, target: Target, watch: Watch) -> None:
        """Gives each incomplete line the operand that the code around it sets up, or makes it an error."""
        starts = [0, *(origin.results_before for origin in self.origins), len(self.results)]
        for start, end in pairwise(starts if self.incomplete else ()):
            watch.checkpoint()
            code = [result if isinstance(result, Instruction) else None for result in self.results[start:end]]
            for offset, value in syntax_of(target).unprinted_values(code, self.addresses[start:end]):
                line, statement = code[offset], self.incomplete[start + offset]
                assert isinstance(line, Incomplete)
                self.results[start + offset] = (
                    line.completed(value)
                    if isinstance(value, int)
                    else watch.count(statement.error(line.refusal(value), statement.indent))
                )

    def placed(self) -> Iterator[Instruction | LineError]:
        """Each result at its own address."""
        for result, address in zip(self.results, self.addresses, strict=True):
            yield result if isinstance(result, LineError) or result.address == address else result.at(address)


class Assembler:
    """One text, in two passes: lines that name a label are sized in the first, and encoded again in the second."""

    def __init__(self, target: Target, text: str, kind: str, watch: Watch, modes: Modes) -> None:
        self._target, self._kind, self._watch, self._modes = target, kind, watch, modes
        self._family, self._syntax = family_of(target), syntax_of(target)
        self._lines = uncommented_lines(text, self._syntax.comment_marks)
        self._labels: dict[str, int] = {}
        self._origins_before: dict[str, int] = {}  # of each label
        self._assembly = Assembly([], [])
        self._second_pass: list[tuple[int, Statement, set[str], int]] = []

    def assemble(self, address: int) -> Assembly:
        try:
            self._place_lines(address)
            self._resolve_labels()
            self._assembly.complete(self._target, self._watch)
        except TooManyErrors as stop:
            unresolved = {index for index, *_ in self._second_pass}
            pairs = zip(self._assembly.results, self._assembly.addresses, strict=True)
            kept = [p for index, p in enumerate(pairs) if index not in unresolved and not isinstance(p[0], Incomplete)]
            return Assembly([*(result for result, _ in kept), stop.last], [*(start for _, start in kept), address])
        return self._assembly

    def _place_lines(self, address: int) -> None:
        separator, near_the_end = self._syntax.separator, ADDRESS_SPACE - self._family.longest
        add_result, add_address = self._assembly.results.append, self._assembly.addresses.append
        by_line: dict[str, Instruction] = {}  # compiled code repeats most of its lines
        switches = self._modes.switches
        for number, line in enumerate(self._lines, 1):
            if number in switches:
                by_line.clear()
            if (earlier := by_line.get(line)) and address < near_the_end:
                add_result(earlier)
                add_address(address)
                address += len(earlier.data)
                continue
            statements = statements_in(number, line, separator)
            for statement in statements:
                self._watch.checkpoint()
                try:
                    address, same_anywhere = self._first_pass(statement, address)
                except EncodeError as error:
                    self._assembly.add(self._error(statement, error), address, statement)
                    continue
                if same_anywhere and len(statements) == 1:
                    by_line[line] = same_anywhere

    @cached_property
    def _names(self) -> set[str]:
        return label_names(self._lines, self._syntax.separator)

    def _target_of(self, statement: Statement) -> Target:
        return self._target.in_mode(self._modes.at(statement.line)) if self._target.modes else self._target

    def _first_pass(self, statement: Statement, address: int) -> tuple[int, Instruction | None]:
        """The next address, and the instruction if it depends on neither its address nor a label.

        Raises `EncodeError` for a statement that takes no room.
        """
        target, text, assembly = self._target_of(statement), statement.text, self._assembly
        if statement.is_label:
            if text in self._labels:
                raise EncodeError(0, f"the label {text} is defined twice")
            self._labels[text], self._origins_before[text] = address, len(assembly.origins)
            return address, None
        used: set[str] = set()
        result: Instruction | LineError | None = by_shortcut(target, text, address)
        if not result and (directive := read_directive(text, address)):
            if directive[0] != address:
                assembly.origins.append(Origin(len(assembly.results), statement.line, is_directive=True))
            if not directive[1]:
                return directive[0], None
            result = raw_data(target, *directive)
        elif not result:
            used = self._names.intersection(_NAME.findall(text))
            if used and self._family.unit == self._family.longest:
                result = raw_data(target, address, bytes(self._family.unit))  # only its size counts for now
            else:
                result = self._encode(statement, Context(address, dict.fromkeys(used, address)))
        size = self._family.unit if isinstance(result, LineError) else len(result.data)
        if address + size > ADDRESS_SPACE:
            raise EncodeError(statement.indent, PAST_THE_END)
        if used:
            self._second_pass.append((len(assembly.results), statement, used, len(assembly.origins)))
        assembly.add(result, address, statement)
        if isinstance(result, LineError) or used or not result.reads_anywhere:
            return address + size, None
        return address + size, result

    def _resolve_labels(self) -> None:
        results, addresses = self._assembly.results, self._assembly.addresses
        self._second_pass.reverse()
        while self._second_pass:
            self._watch.checkpoint()
            index, statement, used, origins_before = self._second_pass[-1]
            first, context = results[index], Context(addresses[index], self._labels)
            second = self._branch_shortcut(statement.text, used, context.address) or self._encode(statement, context)
            if (
                isinstance(first, Instruction)
                and isinstance(second, Instruction)
                and len(first.data) != len(second.data)
            ):
                second = self._error(statement, EncodeError(0, "this instruction's size depends on a label's address"))
            results[index] = second
            if isinstance(second, Incomplete):
                self._assembly.incomplete[index] = statement
            else:
                self._assembly.check_known(second, statement)
            self._assembly.references += [(origins_before, self._origins_before[name]) for name in used]
            self._second_pass.pop()

    def _branch_shortcut(self, text: str, used: set[str], address: int) -> Instruction | None:
        """Where a branch prints an address, nvdisasm's reference to a label is as good as that address."""
        name = next(iter(used))
        if len(used) > 1 or f"`({name})" not in text:
            return None
        found = by_shortcut(self._target, text.replace(f"`({name})", f"{self._labels[name]:#x}"), address)
        return found if found and found.branch_target == self._labels[name] else None

    def _encode(self, statement: Statement, context: Context) -> Instruction | LineError:
        try:
            return assemble_statement(self._target_of(statement), statement.text, context, self._kind)
        except EncodeError as error:
            return self._error(statement, error)

    def _error(self, statement: Statement, error: EncodeError) -> LineError:
        return self._watch.count(statement.error(error.message, error.offset))


def by_shortcut(target: Target, text: str, address: int) -> Instruction | None:
    """Spacing changes no meaning, so a line may be tidied into its printed form."""
    shortcut, text = syntax_of(target).shortcut, text.strip()
    if (found := shortcut(text, address)) or len(text) > _LONGEST_TIDIED:
        return found
    tidy = _COMMA_BETWEEN_OPERANDS.sub(", ", " ".join(text.split()))
    return shortcut(tidy, address) if tidy != text else None


def assemble_statement(
    target: Target, text: str, context: Context, kind: str, shown: Instruction | None = None
) -> Instruction:
    """`assemble_one` for a line of a text, which may name what is outside it, or stand beside the word `shown`.

    An `Incomplete` result is left for `Assembly.complete`.
    """

    def assemble(text: str, context: Context) -> Instruction:
        base = syntax_of(target).carried_over(shown.word) if shown else None
        found = read_back(target, encode_one(target, text, context, kind, base), context)
        return shown if shown and (found.word, found.text) == (base, shown.text) else found

    try:
        return assemble(text, context)
    except EncodeError:
        from .symbols import assemble_with_symbols  # only a failure pays for this import

        if len(text) <= MAX_STATEMENT_LENGTH and (
            found := assemble_with_symbols(target, text, context, assemble, shown)
        ):
            return found
        raise
