"""The edited text of a function, assembled."""

import re
from collections.abc import Callable, Iterator
from typing import cast

from ...analysis.diff_addresses import Anchor, CodeAddresses
from ...analysis.function import Function, Piece
from ...asm.assembler import Assembly
from ...asm.statements import with_plain_line_ends
from ...codec.instruction import Instruction, LineError
from ...codec.registry import part_of
from ...isa.expressions import NAME
from ...objects.binary import Code
from ..labelled import ANCHORED_LABEL
from ..marks import WrittenMark, written_marks
from ..patching import BadTextError, RefusedEditError

_HEADING = re.compile(r"\s*// Function: (.*\S)")
_SYMBOL_COMMENT = re.compile(r"\s*// (.*):\s*")
_NAME = re.compile(NAME)


class EditedSource:
    """A *line* is an instruction's place in the function, as in `Function`. A *row* is one of the text, from 1."""

    def __init__(self, code: Code, text: str, assemble: Callable[[str], Assembly]) -> None:
        self._code, self._assemble = code, assemble
        self._rows = with_plain_line_ends(text).split("\n")
        headings = [(row, found[1]) for row, own in enumerate(self._rows, 1) if (found := _HEADING.match(own))]
        if headings[1:]:
            raise BadTextError([LineError(headings[1][0], 1, "a second function starts here: expected only one")])
        self.heading = headings[0] if headings else None
        self._read()
        if moves := list(self._loose_labels()):
            for name, row in moves:
                defined = re.compile(rf"^\s*{re.escape(name)}\s*:").sub
                self._rows = [defined("", own) if name in own else own for own in [*self._rows, ""]]
                self._rows[row - 1] = f"{name}: {self._rows[row - 1]}"
            self._read()

    def _read(self) -> None:
        code, assembly = self._code, self._assemble("\n".join(self._rows))
        if errors := assembly.errors or assembly.obstacles:
            raise BadTextError(sorted(errors))
        if not assembly.results:
            raise RefusedEditError("there is no code: expected the function's whole listing")
        instructions, shift = cast(list[Instruction], assembly.results), code.address - assembly.addresses[0]
        self.data = b"".join([instruction.data for instruction in instructions])
        self.function = Function(code.target, code.function, [Piece(code.address, self.data)], code.kind)
        """Without its file's records."""
        self.labels = {name: address + shift for name, address in assembly.labels.items()}
        rows, end = {}, assembly.addresses[0]
        for instruction, address, row in zip(instructions, assembly.addresses, assembly.lines, strict=True):
            if address != end:
                raise BadTextError([LineError(row, 1, f"the code jumps from {end:#x} to {address:#x} before this")])
            rows[address + shift], end = row, end + len(instruction.data)
        row = assembly.lines[0]
        self.row_of = [row := rows.get(address, row) for address in self.function.addresses]
        """By line. Data can make several lines of one row."""

    def _loose_labels(self) -> Iterator[tuple[str, int]]:
        """Each label that an edit has parted from what it belongs to, and the row that it should start."""
        function, addresses = self.function, part_of(CodeAddresses, self._code.target)
        named = {name: Anchor(found[1]) for name in self.labels if (found := ANCHORED_LABEL.fullmatch(name))}
        taken = {(anchor, self.labels[name]) for name, anchor in named.items()}
        ends = {
            (anchor, address + function.steps[line].size): self.row_of[line] + 1
            for line, address in enumerate(function.addresses)
            if (anchor := addresses.anchor_after(function, line))
        } | {(Anchor.START, function.address): self.row_of[0]}
        for name, anchor in named.items():
            if (anchor, address := self.labels[name]) not in ends:
                free = [end for end in ends if end[0] is anchor and end not in taken]
                if nearest := min(free, key=lambda end: abs(end[1] - address), default=None):
                    taken.add(nearest)
                    yield name, ends[nearest]

    def marks(self, line: int) -> list[WrittenMark]:
        row = self._rows[self.row_of[line] - 1]
        return written_marks(row) if "//" in row else []

    def labels_of(self, line: int) -> list[str]:
        """Those that a line's operands name."""
        statement = self._rows[self.row_of[line] - 1].partition("//")[0]
        names = (found for found in _NAME.finditer(statement) if not statement.startswith(":", found.end()))
        return [name[0] for name in names if name[0] in self.labels]

    def symbols(self) -> dict[str, int]:
        """The addresses of labels, and of the comments that stand for symbols whose names can be no label."""
        found, line = {}, 0
        for row, text in enumerate(self._rows, 1):
            while line < len(self.row_of) and self.row_of[line] < row:
                line += 1
            if line < len(self.row_of) and (comment := _SYMBOL_COMMENT.fullmatch(text)):
                found[comment[1]] = self.function.addresses[line]
        return found | self.labels
