"""From code to steps. Each distinct word is decoded once, and each of its operands once for many words."""

from collections.abc import Callable
from functools import cache

from ..codec.decoder import decode_one, identify
from ..codec.instruction import Instruction
from ..codec.memo import Bounded, Memo
from ..codec.registry import family_of, part_of
from ..isa.effects import Piece, effects_for
from ..isa.model import Variant
from ..isa.operands import Effects, Flow, Operand
from ..isa.target import Target
from ..isa.types.base import Context
from .activity import Activity
from .conventions import Conventions
from .registers import UNKNOWN, RegisterSpace, space_of
from .step import Role, Step, Sync

_REMEMBERED_WORDS = 1 << 18
_AT_ZERO = Context()
_BETWEEN_CHECKPOINTS = 1 << 16  # bytes


class StepTable(Bounded[bytes, Step]):
    """The steps of a stream's words. The functions of one file share it."""

    def __init__(self, target: Target) -> None:
        super().__init__(_REMEMBERED_WORDS)
        self._target, self._family = target, family_of(target)
        self.variants: dict[bytes, Variant] = {}
        """Of words that are known to be legal, such as those just assembled. These need no identifying."""

    def read(self, data: bytes, checkpoint: Callable[[], None]) -> list[Step]:
        """Every byte is in exactly one step."""
        steps: list[Step] = []
        size_of, unit, longest, offset = self._family.size_of, self._family.unit, self._family.longest, 0
        while offset < len(data):
            checkpoint()
            stop = min(offset + _BETWEEN_CHECKPOINTS, len(data))
            if unit == longest:
                steps += [self[data[start : start + unit]] for start in range(offset, stop, unit)]
                offset = stop
            while offset < stop:
                size = size_of(int.from_bytes(data[offset : offset + longest], "little"), "")
                steps.append(self[data[offset : offset + size]])
                offset += size
        return steps

    def __missing__(self, data: bytes) -> Step:
        word = int.from_bytes(data, "little")
        if not (variant := self.variants.get(data)):
            if not (found := identify(self._target, word, _AT_ZERO)):
                return self.remember(data, _illegal(word, len(data)))
            variant = found[0]
        reader = _reader_of(self._target, variant)
        if (
            reader.needs_instruction
            or len(data) != variant.size_of(word)
            or self._family.check(variant, word, _AT_ZERO)
        ):
            return self.remember(data, step_of(decode_one(self._target, data)))
        return self.remember(data, reader.step(word, len(data), reader.registers_of(word)))


def step_of(instruction: Instruction) -> Step:
    word, size = instruction.word, len(instruction.data)
    if instruction.has_error:
        return _illegal(word, size)
    if not instruction.variant:
        return Step(word, size, None, None, 0, 0, 0, Flow.NEXT, False, Role.DATA)
    reader = _reader_of(instruction.target, instruction.variant)
    step = reader.step(word, size, _packed(space_of(instruction.target), instruction.effects, reader.false_result))
    if (named := instruction.branch_target) is not None:
        step.distance = named - instruction.address
    return step


def _illegal(word: int, size: int) -> Step:
    return Step(word, size, None, None, UNKNOWN, UNKNOWN, 0, None, False, Role.OTHER if word else Role.FILLER)


class _VariantReader:
    """Makes the steps of one variant's words."""

    def __init__(self, target: Target, variant: Variant) -> None:
        self._variant, self._effects, space = variant, effects_for(target)[variant], space_of(target)
        self._conventions, self._activity = part_of(Conventions, target), Activity(target, variant)
        self.false_result = self._conventions.false_results.get(variant.mnemonic)
        self._width, self._all = space.width, (1 << space.width) - 1
        steps = self._effects.steps
        self.needs_instruction = bool(variant.raw_offset or variant.uses_context) or any(
            mask is None for mask, _ in steps
        )
        self._pieces = [(mask or 0, _registers_by_bits(space, piece, self.false_result)) for mask, piece in steps]
        self._outcome_mask, self._outcomes = self._effects.condition_mask, Memo(self._effects.outcome)
        self._timing_mask = self._activity.mask | self._conventions.schedule_mask(variant)
        self._timings = Memo(self._timing)

    def registers_of(self, word: int) -> int:
        registers = 0
        for mask, memo in self._pieces:
            registers |= memo[word & mask]
        return registers

    def step(self, word: int, size: int, registers: int) -> Step:
        outcome, (role, sync, cycles) = (
            self._outcomes[word & self._outcome_mask],
            self._timings[word & self._timing_mask],
        )
        writes, is_guarded, variant = registers >> self._width, outcome.conditional, self._variant
        kills = 0 if is_guarded else writes ^ UNKNOWN if writes & UNKNOWN else writes
        reads = registers & self._all
        return Step(
            word,
            size,
            variant,
            variant.mnemonic,
            reads,
            writes,
            kills,
            outcome.transfer,
            is_guarded,
            role,
            sync,
            cycles,
        )

    def _timing(self, word: int) -> tuple[Role, Sync | None, int | None]:
        role, listed = self._activity.of(word)
        sync, cycles = self._conventions.schedule(self._variant, word, listed)
        return role, sync if any(sync) else None, cycles


_reader_of = cache(_VariantReader)


@cache
def _registers_by_bits(space: RegisterSpace, piece: Callable[[int], Piece], false_result: str | None) -> Memo[int, int]:
    return Memo(lambda bits: _packed(space, piece(bits), false_result))


def _packed(space: RegisterSpace, effects: Piece | Effects, false_result: str | None) -> int:
    """The set that is read, and above it the set that is written."""
    reads, writes = (UNKNOWN * (names is None) for names in (effects.reads, effects.writes))
    for operand in effects.operands:
        registers = space.set_of(operand.names or ())
        reads |= registers if operand.read else 0
        writes |= registers if is_result(operand, false_result) else 0
    return reads | writes << space.width


def is_result(operand: Operand, false_result: str | None) -> bool:
    """`false_result` is the instruction's entry in `Conventions.false_results`."""
    return bool(operand.written) and not (operand.fields and operand.fields[0].name == false_result)


def operands_of(target: Target, step: Step) -> tuple[Operand, ...]:
    """Of a word that means the same anywhere."""
    return effects_for(target)[step.variant].of(step.word, _AT_ZERO).operands if step.variant else ()
