"""Encodes an ALU group: its slots, their order, LAST, its literals and its bank swizzles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...asm.statements import Statement
from ...codec.diagnosis import EncodeError
from ...codec.encoder import encode_one
from ...codec.instruction import LineError
from ...codec.watch import Watch
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.types.base import Context
from .ports import BANK_SWIZZLE, Reads
from .source import Group, Member
from .types.alu import CHANNELS, INLINE_FLOATS, LITERAL, TRANS, ZERO, Constant, GroupScope
from .words import (
    ALU,
    DST_ELEM,
    LAST,
    MOST_LITERALS,
    SLOT_SIZE,
    SLOTS,
    SourceFields,
    assign_slots,
    dwords,
    literal_size,
    literal_sources,
    sources_of,
    units_of,
)

_SWIZZLE = re.compile(r"\b(?:VEC|SCL)_\d", re.IGNORECASE)
_NUMBER_SELECTS = {LITERAL, *INLINE_FLOATS.values()}


class Habit(NamedTuple):
    """How an assembler turns numbers into operands. Sources written for another one have its counts in CNT."""

    inlines_decimals: bool  # 1.0f and 0.5f; every assembler inlines 0.0f
    inlines_patterns: bool  # (0x3F800000, 1.0f)
    shares_literals: bool

    def inline(self, constant: Constant) -> int | None:
        select = INLINE_FLOATS.get(constant.value)
        if constant.is_decimal:
            return select if self.inlines_decimals or select == ZERO else None
        return select if self.inlines_patterns else None


# Ours first; then decaf's present and former ways, and the mixtures that compiled code shows.
HABITS = (
    Habit(True, False, True),
    Habit(False, False, False),
    Habit(True, True, False),
    Habit(True, False, False),
    Habit(False, False, True),
)


@dataclass
class Operation:
    """An ALU instruction whose numbers have no place yet."""

    statement: Statement
    variant: Variant
    word: int
    open_bits: int
    numbers: list[tuple[SourceFields, Constant]]
    names_literals: bool  # its literals have their channels already
    written_slot: str
    notes: list[str] = field(default_factory=list)

    @property
    def names_swizzle(self) -> bool:
        return bool(_SWIZZLE.search(self.statement.text) or BANK_SWIZZLE.extract(self.word))


class Unreadable(LineError):
    """A group cannot read its operands. Each of its words is legal, so they stay in the results, for `check`."""


class Piece(NamedTuple):
    """Encoded bytes and the line that they come from."""

    statement: Statement
    data: bytes
    is_data: bool = False
    notes: Sequence[str] = ()


def read_operation(target: Target, member: Member, given: bytes = b"", base: int | None = None) -> Operation:
    """`given` is the data written after the group, which is where its literals are if there is any."""
    constants: dict[int, Constant] = {}
    statement, slot = member
    scope = GroupScope(slot if slot == TRANS else "", None, dwords(given)[:MOST_LITERALS], None if given else constants)
    encoding = encode_one(target, statement.text, Context(scope=scope), ALU, base)
    variant, word = encoding.variant, encoding.word
    listed = [constant for _, constant in sorted(constants.items())]
    names_literals = len(literal_sources(variant, word)) > sum(HABITS[0].inline(number) is None for number in listed)
    if names_literals and any(HABITS[0].inline(number) is None for number in listed):
        raise EncodeError(0, "write every literal as a number, or every one by name with a .long line after the group")
    sources = [source for source in sources_of(variant) if source.select.extract(word) in _NUMBER_SELECTS]
    numbers = [] if names_literals else list(zip(sources, listed, strict=False))
    return Operation(statement, variant, word, encoding.open_bits, numbers, names_literals, slot)


def place_literals(operation: Operation, pool: list[int | None], habit: Habit) -> int:
    """The operation's word, once its numbers are inline or in `pool`. A failure leaves `pool` as it was."""
    word, trial = operation.word, pool.copy()
    for source, constant in operation.numbers:
        if (select := habit.inline(constant)) is not None:
            word = source.select.replace(word, select)
            continue
        usable = [None, constant.value] if habit.shares_literals else [None]
        if habit.shares_literals and constant.channel is not None and trial[constant.channel] in usable:
            channel = constant.channel
        elif (wanted := next((value for value in usable[::-1] if value in trial), -1)) != -1:
            channel = trial.index(wanted)
        else:
            raise EncodeError(0, f"a group has room for four literals, and 0x{constant.value:08X} would be the fifth")
        trial[channel] = constant.value
        word = source.channel.replace(source.select.replace(word, LITERAL), channel)
    pool[:] = trial
    return word


def pool_bytes(pool: Sequence[int | None], size: int) -> bytes:
    return b"".join((value or 0).to_bytes(4, "little") for value in pool)[:size]


class GroupEncoder:
    """An instruction that cannot be in the group is reported and left out."""

    def __init__(self, target: Target, group: Group, given: bytes, may_stay_open: bool, watch: Watch) -> None:
        """A group that `may_stay_open` is the last thing in the text, so it need not say what its literals are."""
        self._given, self._may_stay_open = given, may_stay_open
        self.errors: list[LineError] = []
        operations = []
        for member in group.members:
            watch.checkpoint()
            try:
                operations.append(read_operation(target, member, given))
            except EncodeError as error:
                self.errors.append(watch.count(member.statement.error(error.message, error.offset)))
        self._operations = self._in_slot_order(operations)
        if not self.errors and not group.keeps_swizzles:
            self._choose_swizzles()

    def _choose_swizzles(self) -> None:
        """A group that names all its swizzles is encoded as it stands, even if it cannot work."""
        operations = self._operations
        is_free = [not operation.names_swizzle for operation in operations]
        reads = Reads([(operation.variant, operation.word) for operation in operations])
        if not any(is_free) or not (conflict := reads.conflict()):
            return
        if not (chosen := reads.choose(is_free)):
            advice = ", and no choice for the bank swizzles that are left out mends that" * (
                conflict.rule == "bank-swizzle"
            )
            self.errors.append(Unreadable(*operations[conflict.member].statement.error(conflict.message + advice)))
        for operation, swizzle in zip(operations, chosen or (), strict=False):
            operation.word = BANK_SWIZZLE.replace(operation.word, swizzle)

    def pieces(self, habit: Habit, errors: list[LineError]) -> list[Piece]:
        pool: list[int | None] = [None] * MOST_LITERALS
        placed: list[tuple[Operation, int]] = []
        has_numbers = any(habit.inline(number) is None for each in self._operations for _, number in each.numbers)
        for operation in self._operations:
            try:
                self._check_named_literals(operation, has_numbers)
                placed.append((operation, place_literals(operation, pool, habit)))
            except EncodeError as error:
                errors.append(operation.statement.error(error.message))
        pieces = []
        for operation, word in placed:
            if operation.open_bits & LAST:
                word = word | LAST if operation is placed[-1][0] else word & ~LAST
            pieces.append(Piece(operation.statement, word.to_bytes(SLOT_SIZE, "little"), notes=operation.notes))
        size = literal_size([(operation.variant, word) for operation, word in placed]) if has_numbers else 0
        return [*pieces, Piece(pieces[-1].statement, pool_bytes(pool, size))] if size else pieces

    def _check_named_literals(self, operation: Operation, has_numbers: bool) -> None:
        needed = literal_size([(operation.variant, operation.word)]) if operation.names_literals else 0
        if needed > len(self._given) and (has_numbers or self._given or not self._may_stay_open):
            raise EncodeError(0, f"this literal has no value: write the number, or {needed // 4} .long after the group")

    def _in_slot_order(self, operations: list[Operation]) -> list[Operation]:
        """The letters only say who gets a slot first: the opcode and the destination decide."""
        slots: dict[str, Operation] = {}
        letters: dict[str, Operation] = {}
        for operation in sorted(operations, key=lambda operation: operation.written_slot == TRANS):
            written, units = operation.written_slot, units_of(operation.variant)
            if written == TRANS and units == "any" and operation.open_bits & DST_ELEM.mask and "x" not in slots:
                # With no destination, it reaches t by naming a vector slot that is taken.
                taken = next((CHANNELS.index(slot) for slot in slots if slot != TRANS), 0)
                operation.word = DST_ELEM.replace(operation.word, taken)
            *_, slot = assign_slots([(other.variant, other.word) for other in (*slots.values(), operation)])
            if written == TRANS and units not in ("any", "trans"):
                message = (
                    f"{operation.variant.mnemonic} cannot run in slot t, only in {operation.variant.facts['slots']}"
                )
            elif rival := letters.get(written):
                message = f"two instructions for slot {written}: line {rival.statement.line} has it"
                message += ". A number before the letter starts a new group"
            elif rival := slots.get(slot):
                message = (
                    f"two instructions for slot {slot}: line {rival.statement.line} has it, and {_why(operation, slot)}"
                )
            else:
                slots[slot] = letters[written] = operation
                if written and written != slot:
                    operation.notes.append(f"this runs in slot {slot}, not {written}: {_why(operation, slot)}")
                continue
            self.errors.append(operation.statement.error(message))
        return [slots[slot] for slot in SLOTS if slot in slots]


def _why(operation: Operation, slot: str) -> str:
    if units_of(operation.variant) == "trans":
        return f"{operation.variant.mnemonic} runs only in t"
    if slot == TRANS:
        return f"slot {CHANNELS[DST_ELEM.extract(operation.word)]}, which its destination names, is taken"
    return f"its destination's channel picks {slot}"
