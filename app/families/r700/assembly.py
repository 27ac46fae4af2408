"""Assembles text: whole programs, or lone instructions one after another.

The results are what decoding the bytes gives, so they have the same text and the same checks.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby

from ...asm import assembler
from ...asm.assembler import Assembly
from ...asm.statements import PAST_THE_END, Statement
from ...codec.addresses import ADDRESS_SPACE
from ...codec.diagnosis import EncodeError
from ...codec.encoder import encode_one
from ...codec.instruction import LineError
from ...codec.watch import TooManyErrors, Watch
from ...isa.target import Target
from ...isa.types.base import Context
from .bodies import Body, size_of_pieces
from .groups import HABITS, Piece, Unreadable
from .kinds import read_as
from .lines import Line, data_line
from .program import ProgramLayout, labels_of
from .source import Control, Data, Fetch, Group, Item, Origin, SourceReader
from .words import ALU, CF, FETCH, PROGRAM, SLOT_SIZE, flow_of, literal_size, variant_of

# An ADDR can ask for gigabytes of padding. This much is allowed, and some more for each character of text.
_FREE_PADDING, _PADDING_PER_CHARACTER = 1 << 20, 1


class ProgramAssembler:
    def __init__(self, target: Target, kind: str, watch: Watch) -> None:
        self._target, self._kind, self._watch = target, kind, watch
        self._lines: list[Line] = []
        self._errors: list[LineError] = []
        self._origins: list[assembler.Origin] = []
        self._padding_left = _FREE_PADDING

    def assemble(self, text: str, address: int) -> Assembly:
        """Each program's bytes in the order of their addresses, and then the errors in the order of their lines."""
        try:
            self._sections(text, address)
            errors = list(map(self._watch.count, sorted(set(self._errors))))
        except TooManyErrors as stop:
            errors = [*sorted(self._watch.errors), stop.last]
        addresses = [line.address for line in self._lines] + [0] * len(errors)
        return Assembly([*self._lines, *errors], addresses, self._origins)

    def _sections(self, text: str, address: int) -> None:
        self._padding_left += _PADDING_PER_CHARACTER * len(text)
        reader = SourceReader(self._target, address, self._kind)
        reader.read(text, self._watch)
        self._errors = reader.errors
        for section in reader.sections:
            if self._lines and section.items:
                self._origins.append(assembler.Origin(len(self._lines), section.items[0].statement.line))
            start = address if section.address is None else section.address
            is_program = _is_program(section.items, self._kind)
            address = self._program(section.items, start) if is_program else self._run(section.items, start)

    def _program(self, items: Sequence[Item], address: int) -> int:
        layout = ProgramLayout(self._target, items, address, self._watch)
        image = bytearray()
        placed: list[tuple[int, Piece]] = []
        for offset, piece in sorted(layout.placed, key=lambda entry: (entry[0], entry[1].statement.line)):
            gap = offset - len(image)
            if gap < 0:
                other = (
                    f"line {placed[-1][1].statement.line}" if offset >= 0 and placed else "what precedes the program"
                )
                layout.errors.append(piece.statement.error(f"this overlaps {other}, at ADDR {offset // SLOT_SIZE}"))
            elif gap > self._padding_left:
                message = f"this would need {gap} bytes of padding before it, and the limit is {_FREE_PADDING}"
                layout.errors.append(piece.statement.error(message))
            else:
                self._padding_left -= gap
                image += bytes(gap) + piece.data
                placed.append((offset, piece))
        lines = sorted(read_as(self._target, bytes(image), address, PROGRAM), key=lambda line: line.address)
        self._keep(lines, [(address + offset, piece) for offset, piece in placed], layout.errors)
        return address + len(image)

    def _run(self, items: Sequence[Item], address: int) -> int:
        controls = [item for item in items if isinstance(item, Control)]
        labels = labels_of(list(enumerate(controls)), self._errors)
        for is_word, run in groupby(items, key=lambda item: isinstance(item, Group | Fetch | Data)):
            if is_word:
                words = [item for item in run if isinstance(item, Group | Fetch | Data)]
                pieces, errors = Body(self._target, words, self._watch, may_stay_open=True).encode(HABITS[0])
                self._errors += errors
                fetches = {item.statement for item in words if isinstance(item, Fetch)}
                address = self._words(pieces, fetches, address)
                continue
            for item in run:
                if isinstance(item, Origin):
                    address = item.address
                elif isinstance(item, Control):
                    address = self._lone_control(item, labels, address)
        return address

    def _lone_control(self, control: Control, labels: dict[str, int], address: int) -> int:
        self._watch.checkpoint()
        try:
            data = control.data or encode_one(self._target, control.statement.text, Context(labels=labels), CF).data
            self._read_back([Piece(control.statement, data, bool(control.data))], CF, address)
        except EncodeError as error:
            self._errors.append(self._watch.count(control.statement.error(error.message, error.offset)))
            data = bytes(SLOT_SIZE)
        for item in control.body:  # only data, or this would be a program
            if isinstance(item, Data):
                self._lines.append(data_line(self._target, item.data, address + len(data)))
                data += item.data
        return address + len(data)

    def _words(self, pieces: Sequence[Piece], fetches: set[Statement], address: int) -> int:
        """Data counts as ALU code as long as the group before it still needs literals."""
        kinds: list[str] = []
        owed = 0
        for piece in pieces:
            if piece.is_data:
                kinds.append(ALU if owed >= len(piece.data) else "")
                owed -= len(piece.data)
            elif piece.statement in fetches:
                kinds.append(FETCH)
                owed = 0
            else:
                word = int.from_bytes(piece.data[:SLOT_SIZE], "little")
                kinds.append(ALU)
                owed = max(owed, literal_size([(variant_of(self._target, word, ALU), word)]))
        for kind, run in groupby(zip(kinds, pieces, strict=True), key=lambda entry: entry[0]):
            listed = [piece for _, piece in run]
            self._read_back(listed, kind, address)
            address += size_of_pieces(listed)
        return address

    def _read_back(self, pieces: Sequence[Piece], kind: str, address: int) -> None:
        placed, end = [], address
        for piece in pieces:
            placed.append((end, piece))
            end += len(piece.data)
        if kind:
            lines = read_as(self._target, b"".join(piece.data for piece in pieces), address, kind)
            self._keep(lines, placed, [])
        else:
            self._keep([data_line(self._target, piece.data, start) for start, piece in placed], placed, [])

    def _keep(self, lines: Iterable[Line], placed: Sequence[tuple[int, Piece]], errors: list[LineError]) -> None:
        """Turns what decoding objects to into errors of the text. Data may hold anything."""
        failed = {error.line for error in errors if not isinstance(error, Unreadable)}
        self._errors += errors
        starts = [start for start, _ in placed]
        for line in lines:
            self._watch.checkpoint()
            start, piece = placed[max(bisect_right(starts, line.address) - 1, 0)]
            is_written = start <= line.address < start + len(piece.data) and not piece.is_data
            if line.address + len(line.data) > ADDRESS_SPACE:
                self._errors.append(piece.statement.error(PAST_THE_END))
                continue
            if is_written and piece.statement.line in failed:
                continue
            if is_written and line.has_error and not errors:
                reasons = [problem.message for problem in line.problems if problem.severity == "error"]
                self._errors.append(piece.statement.error("; ".join(reasons)))
                continue
            line.problems = [problem._replace(severity="note") for problem in line.problems]
            for note in piece.notes if is_written and line.address == start else ():
                line.add_note(note)
            if is_written and not line.kind and not line.group:
                line.add_note(f"nothing in the program reaches line {piece.statement.line}, so it is listed as data")
            self._lines.append(line)


def _is_program(items: Sequence[Item], kind: str) -> bool:
    """Lone control-flow instructions are encoded as they stand, with no clauses and no end."""
    controls = [item for item in items if isinstance(item, Control)]
    if not controls or kind == PROGRAM:
        return bool(controls)
    if any(c.end or c.data or any(not isinstance(item, Data) for item in c.body) for c in controls):
        return True
    last = controls[-1].variant
    is_closed = flow_of(last) in ("return", "end") or (last is not None and last.mnemonic == "EXPORT_DONE")
    return controls[0].number == 0 and (any(c.body for c in controls) or (len(controls) > 1 and is_closed))
