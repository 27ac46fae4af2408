"""Assembles a text of many lines: addresses, labels and data."""

import re

from ..isa.target import Target
from ..isa.types.base import Context
from .decoder import decode_one
from .diagnosis import EncodeError
from .encoder import encode_one
from .families import family_of
from .instruction import Instruction, LineError, raw_data
from .statements import Statement, label_names, read_directive, statements_in, uncommented_lines

_NAME = re.compile(r"[A-Za-z_.$][\w.$]*")


class Assembler:
    """One text, in two passes: lines that name a label are sized in the first, and encoded again in the second."""

    def __init__(self, target: Target, kind: str = "") -> None:
        self._target, self._kind = target, kind
        self._family = family_of(target)
        self._names: set[str] = set()
        self._labels: dict[str, int] = {}
        self._results: list[Instruction | LineError] = []
        self._second_pass: list[tuple[int, Statement, int]] = []

    def assemble(self, text: str, address: int) -> list[Instruction | LineError]:
        target, separator, add = self._target, self._family.separator, self._results.append
        lines = uncommented_lines(text, self._family.comment_marks)
        self._names = label_names(lines, separator)
        by_line: dict[str, Instruction] = {}  # compiled code repeats most of its lines
        for number, line in enumerate(lines, 1):
            if earlier := by_line.get(line):
                add(Instruction(target, address, earlier.data, earlier.variant, earlier.text, earlier.problems))
                address += len(earlier.data)
                continue
            statements = statements_in(number, line, separator)
            for statement in statements:
                address, same_anywhere = self._first_pass(statement, address)
                if same_anywhere and len(statements) == 1:
                    by_line[line] = same_anywhere
        self._resolve_labels()
        return self._results

    def _first_pass(self, statement: Statement, address: int) -> tuple[int, Instruction | None]:
        """The next address, and the instruction if it depends on neither its address nor a label."""
        results = self._results
        if statement.is_label:
            if statement.text in self._labels:
                results.append(_error(statement, EncodeError(0, f"the label {statement.text} is defined twice")))
            self._labels.setdefault(statement.text, address)
            return address, None
        if quick := self._family.shortcut(self._target, statement.text.strip(), address):
            results.append(quick)
            return address + len(quick.data), None if quick.variant and quick.variant.uses_context else quick
        try:
            directive = read_directive(statement.text, address)
        except EncodeError as error:
            results.append(_error(statement, error))
            return address, None
        if directive:
            address, data = directive
            results += [raw_data(self._target, address, data)] if data else []
            return address + len(data), None
        used = self._names.intersection(_NAME.findall(statement.text)) if self._names else self._names
        result = self._encode(statement, Context(address, dict.fromkeys(used, address)))
        if used:
            self._second_pass.append((len(results), statement, address))
        results.append(result)
        if isinstance(result, LineError):
            return address + self._family.size_of_bad_line, None
        is_same_anywhere = result.variant and not result.variant.uses_context and not used
        return address + len(result.data), result if is_same_anywhere else None

    def _resolve_labels(self) -> None:
        for index, statement, address in self._second_pass:
            first, second = self._results[index], self._encode(statement, Context(address, self._labels))
            if (
                isinstance(first, Instruction)
                and isinstance(second, Instruction)
                and len(first.data) != len(second.data)
            ):
                second = _error(statement, EncodeError(0, "this instruction's size depends on a label's address"))
            self._results[index] = second

    def _encode(self, statement: Statement, context: Context) -> Instruction | LineError:
        try:
            return assemble_one(self._target, statement.text, context, self._kind)
        except EncodeError as error:
            return _error(statement, error)


def assemble_one(target: Target, text: str, context: Context, kind: str = "", base: int | None = None) -> Instruction:
    """One statement, with notes on all that the encoder chose for it. See `encode_one`."""
    encoding = encode_one(target, text, context, kind, base)
    instruction = decode_one(target, encoding.data, context.address, encoding.variant.kind, context.scope)
    instruction.problems += family_of(target).encoding_notes(encoding)
    return instruction


def _error(statement: Statement, error: EncodeError) -> LineError:
    return LineError(statement.line, statement.column + error.offset + 1, error.message)
