"""Assembles a text of many lines: addresses, labels and data."""

import re
from dataclasses import replace

from ..isa.target import Target
from ..isa.types.base import Context
from .decoder import decode_one
from .diagnosis import EncodeError
from .encoder import encode_one
from .families import family_of
from .instruction import Instruction, LineError, Problem, raw_data
from .statements import MAX_STATEMENT_LENGTH, Statement, read_directive, split_statements

_NAME = re.compile(r"[A-Za-z_.$][\w.$]*")


class Assembler:
    """Two passes: lines that name a label are sized in the first, and encoded again in the second."""

    def __init__(self, target: Target, kind: str = "") -> None:
        self._target, self._kind = target, kind
        self._family = family_of(target)
        self._by_text: dict[str, Instruction] = {}

    def assemble(self, text: str, address: int) -> list[Instruction | LineError]:
        statements = list(split_statements(text, self._family.comment_marks, self._family.separator))
        names = {statement.text for statement in statements if statement.is_label}
        labels: dict[str, int] = {}
        results: list[Instruction | LineError] = []
        second_pass = []
        for statement in statements:
            if statement.is_label:
                if statement.text in labels:
                    results.append(_error(statement, EncodeError(0, f"the label {statement.text} is defined twice")))
                labels.setdefault(statement.text, address)
                continue
            try:
                directive = read_directive(statement.text, address)
            except EncodeError as error:
                results.append(_error(statement, error))
                continue
            if directive:
                address, data = directive
                results += [raw_data(self._target, address, data)] if data else []
                address += len(data)
                continue
            used = names.intersection(_NAME.findall(statement.text)) if names else names
            result = self._encode(statement, Context(address, dict.fromkeys(used, address)))
            if used:
                second_pass.append((len(results), statement, address))
            results.append(result)
            address += len(result.data) if isinstance(result, Instruction) else self._family.size_of_bad_line
        for index, statement, own_address in second_pass:
            first, second = results[index], self._encode(statement, Context(own_address, labels))
            if (
                isinstance(first, Instruction)
                and isinstance(second, Instruction)
                and len(first.data) != len(second.data)
            ):
                second = _error(statement, EncodeError(0, "this instruction's size depends on a label's address"))
            results[index] = second
        return results

    def _encode(self, statement: Statement, context: Context) -> Instruction | LineError:
        if earlier := self._by_text.get(statement.text):
            return replace(earlier, address=context.address)
        try:
            instruction = assemble_one(self._target, statement.text, context, self._kind)
        except EncodeError as error:
            return _error(statement, error)
        if instruction.variant and not instruction.variant.uses_context and not context.labels:
            self._by_text[statement.text] = instruction
        return instruction


def assemble_one(target: Target, text: str, context: Context, kind: str = "", base: int | None = None) -> Instruction:
    """One statement, with notes on all that the encoder chose for it. See `encode_one`."""
    if len(text) > MAX_STATEMENT_LENGTH:
        raise EncodeError(0, f"an instruction may have at most {MAX_STATEMENT_LENGTH} characters")
    encoding = encode_one(target, text, context, kind, base)
    instruction = decode_one(target, encoding.data, context.address, encoding.variant.kind, context.scope)
    instruction.problems += family_of(target).encoding_notes(encoding)
    if not encoding.variant.confirmed:
        message = (
            f"no compiled code confirms {encoding.variant.key}: it may not run, and its unprinted bits are a guess"
        )
        instruction.problems.append(Problem("note", message, encoding.open_bits & ~encoding.variant.control_mask))
    return instruction


def _error(statement: Statement, error: EncodeError) -> LineError:
    return LineError(statement.line, statement.column + error.offset + 1, error.message)
