"""Lays out one program: the control-flow list, each clause's address and count, and the padding between."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...asm.statements import Statement
from ...codec.diagnosis import EncodeError
from ...codec.encoder import encode_one
from ...codec.instruction import LineError
from ...codec.watch import Watch
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.types.base import Context
from .bodies import Body, size_of_pieces
from .groups import HABITS, Habit, Piece
from .lines import END
from .source import Control, Data, Fetch, Group, Item, Origin
from .words import (
    ALU,
    CF,
    END_OF_PROGRAM,
    FETCH,
    LONGEST_CLAUSE,
    SLOT_SIZE,
    clause_kind,
    count_bits,
    flow_of,
    goes_on,
    size_of,
    value_of,
)

# In slots, as the Wii U's tools lay clauses out: ALU clauses first, then fetch clauses.
_ALIGNMENT = {ALU: 32, FETCH: 16}
_FETCH_SHADER_ALIGNMENT = 2


@dataclass
class _Entry:
    """A control-flow instruction on its way to a word. One with an error has its opcode's defaults."""

    control: Control
    index: int
    variant: Variant
    word: int = 0
    open_bits: int = -1
    body: Body | None = None
    pieces: list[Piece] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return clause_kind(flow_of(self.variant))

    @property
    def written_size(self) -> int | None:
        """The clause's bytes according to CNT."""
        bits = count_bits(self.variant)
        return None if self.open_bits & bits.mask else (bits.extract(self.word) + 1) * size_of(self.kind)

    @property
    def written_address(self) -> int | None:
        is_open = self.open_bits & self.variant.by_name["ADDR"].bits.mask
        return None if is_open else value_of(self.variant, self.word, "ADDR")


def labels_of(controls: Sequence[tuple[int, Control]], errors: list[LineError]) -> dict[str, int]:
    labels: dict[str, int] = {}
    for index, control in controls:
        for label in control.labels:
            if labels.setdefault(label.text, index) != index:
                errors.append(label.error(f"the label {label.text} is defined twice"))
    return labels


class ProgramLayout:
    """`placed` has each piece and its offset; `errors` what could not be."""

    def __init__(self, target: Target, items: Sequence[Item], address: int, watch: Watch) -> None:
        self._target, self._address, self._watch = target, address, watch
        self._nop = next(variant for variant in target.variants_of("NOP") if variant.kind == CF)
        self.placed: list[tuple[int, Piece]] = []
        self.errors: list[LineError] = []
        self._entries: list[_Entry] = []
        self._trailing: list[Piece] = []
        self._number(items)
        labels = labels_of([(entry.index, entry.control) for entry in self._entries], self.errors)
        for entry in self._entries:
            self._encode(entry, labels)
        self._end()
        self._fill_clauses()
        self._place()

    def _fail(self, statement: Statement, message: str, offset: int = 0) -> None:
        self.errors.append(self._watch.count(statement.error(message, offset)))

    def _number(self, items: Sequence[Item]) -> None:
        """Gives each control-flow instruction its index, and data its place."""
        index, origin = 0, None
        for item in items:
            last = self._entries[-1].control if self._entries else None
            if isinstance(item, Origin):
                origin = item.address - self._address
            elif isinstance(item, Data) and origin is not None:
                self.placed.append((origin, Piece(item.statement, item.data, is_data=True)))
                origin += len(item.data)
            elif isinstance(item, Data) and last and _may_stop(last):
                self._trailing.append(Piece(item.statement, item.data, is_data=True))
            elif isinstance(item, Data | Control):
                control = item if isinstance(item, Control) else Control(item.statement, None, data=item.data)
                if control.number is not None and control.number != index:
                    if control.number > index and last and _may_stop(last):
                        index = control.number
                    else:
                        message = f"this is control-flow instruction {index:02}, not {control.number:02}"
                        self._fail(control.statement, f"{message}: renumber it, or leave the numbers out")
                self._entries.append(_Entry(control, index, control.variant or self._nop))
                index, origin = index + 1 + (control.end is not None and flow_of(control.variant) == ALU), None
            else:
                starter = "ALU:" if isinstance(item, Group) else "TEX: or VTX:"
                self._fail(item.statement, f"this instruction is in no clause: start one with {starter} above it")

    def _encode(self, entry: _Entry, labels: dict[str, int]) -> None:
        self._watch.checkpoint()
        control = entry.control
        entry.word = entry.variant.default
        if control.data is not None:
            if len(control.data) != SLOT_SIZE:
                self._fail(control.statement, "data in the control-flow list takes two .long a line")
            entry.word = int.from_bytes(control.data[:SLOT_SIZE], "little")
            return
        try:
            encoding = encode_one(self._target, control.statement.text, Context(labels=labels), CF)
            entry.word, entry.open_bits = encoding.word, encoding.open_bits
        except EncodeError as error:
            self._fail(control.statement, error.message, error.offset)
        stranger = Fetch if entry.kind == ALU else Group
        for item in control.body:
            if isinstance(item, stranger):
                what = "a fetch" if entry.kind == ALU else "an ALU instruction"
                self._fail(item.statement, f"{what} cannot be in the clause of {entry.variant.mnemonic}")
        if control.body:
            fitting = [item for item in control.body if not isinstance(item, stranger)]
            entry.body = Body(self._target, fitting, self._watch)
        elif entry.kind and (entry.written_size is None or entry.written_address is None):
            self._fail(control.statement, "this clause has no instructions")

    def _end(self) -> None:
        last = self._entries[-1]
        is_unfinished = last.control.data is None and not last.control.end and goes_on(last.variant, last.word)
        for entry in self._entries.copy():
            if not entry.control.end and not (entry is last and is_unfinished):
                continue
            ending = entry
            if entry.kind == ALU:
                statement = entry.control.end or entry.control.statement
                ending = _Entry(Control(statement, None), entry.index + 1, self._nop, self._nop.default)
                ending.notes.append(f"an ALU clause cannot carry {END}, so this NOP was added")
                self._entries.append(ending)
            ending.word |= END_OF_PROGRAM
            if not entry.control.end:
                ending.notes.append(f"the text has no {END}, so it was set here")

    def _fill_clauses(self) -> None:
        """Uses the first habit that explains every CNT, and failing that the first that explains each."""
        bodies = [(entry, entry.body) for entry in self._entries if entry.body]
        common = next((habit for habit in HABITS if all(_fits(*pair, habit) for pair in bodies)), None)
        for entry, body in bodies:
            habit = common or next((habit for habit in HABITS if _fits(entry, body, habit)), HABITS[0])
            entry.pieces, errors = body.encode(habit)
            self.errors += errors
            count, rest = divmod(size_of_pieces(entry.pieces), size_of(entry.kind))
            longest = LONGEST_CLAUSE[flow_of(entry.variant)]
            counted = ", literal slots included" if entry.kind == ALU else ""
            statement = entry.control.statement
            if rest:
                self._fail(statement, f"the data in this clause must come to a multiple of {size_of(entry.kind)} bytes")
            elif count > longest:
                self._fail(
                    statement, f"this clause is too long: it comes to {count}{counted}, and at most {longest} fit"
                )
            elif not errors and entry.written_size not in (None, size_of_pieces(entry.pieces)):
                message = f"this clause comes to {count}{counted}: write CNT({count}), or leave CNT out"
                self._fail(statement, message, max(statement.text.upper().find("CNT("), 0))
            entry.word = count_bits(entry.variant).replace(entry.word, min(max(count, 1), longest) - 1)

    def _place(self) -> None:
        clauses = [entry for entry in self._entries if entry.body]
        end = max(entry.index for entry in self._entries) + 1
        for entry in clauses:
            if entry.written_address is not None:
                end = max(end, self._place_clause(entry, entry.written_address))
        is_fetch_shader = flow_of(self._entries[-1].variant) == "return" and all(e.kind == FETCH for e in clauses)
        for kind in (ALU, FETCH):
            unplaced = [entry for entry in clauses if entry.kind == kind and entry.written_address is None]
            if is_fetch_shader:
                end += -end % _FETCH_SHADER_ALIGNMENT if unplaced else 0
            elif unplaced or (kind == ALU and any(entry.written_address is None for entry in clauses)):
                end += -end % _ALIGNMENT[kind]
            for entry in unplaced:
                entry.word = entry.variant.by_name["ADDR"].bits.replace(entry.word, end)
                end = self._place_clause(entry, end)
        for entry in self._entries:
            data = entry.word.to_bytes(SLOT_SIZE, "little")
            piece = Piece(entry.control.statement, data, entry.control.data is not None, entry.notes)
            self.placed.append((SLOT_SIZE * entry.index, piece))
        self._lay(self._trailing, max(offset + len(piece.data) for offset, piece in self.placed))

    def _place_clause(self, entry: _Entry, slot: int) -> int:
        """Gives the slot after it."""
        return -(-self._lay(entry.pieces, SLOT_SIZE * slot) // SLOT_SIZE)

    def _lay(self, pieces: Sequence[Piece], offset: int) -> int:
        for piece in pieces:
            self.placed.append((offset, piece))
            offset += len(piece.data)
        return offset


def _may_stop(control: Control) -> bool:
    """Whether what follows it in the text need not be the next control-flow instruction."""
    if control.data is not None:
        return control.number is not None
    return bool(control.end) or flow_of(control.variant) in ("return", "end") or END in control.statement.text.upper()


def _fits(entry: _Entry, body: Body, habit: Habit) -> bool:
    pieces, errors = body.encode(habit)
    return not errors and entry.written_size in (None, size_of_pieces(pieces))
