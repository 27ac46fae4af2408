"""Tells without encoding it that a word's text loses nothing, which holds for nearly every compiled word.

Of the words that fit a text, the encoder takes the nearest to the defaults. So it gives a word back if the text
forces every bit that is off its default, and can be read in no other way. `derive/lookalikes.py` lists the variants
that may be read in another way. Of those, the encoder tries one word of each shape.
"""

from collections.abc import Sequence
from functools import cache, partial, reduce
from operator import and_, or_

from ...codec.diagnosis import EncodeError
from ...codec.encoder import encode_one
from ...codec.exact import DOUBTED, written_text
from ...codec.memo import Bounded, Memo, Step
from ...codec.printer import printer_of
from ...isa.bits import overwrite
from ...isa.lazy import cached_property
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import Choice, Literal, Part, Value, every_part, mask_read_by, render, values_in
from ...isa.types.base import Context, OperandType, Source
from ...isa.types.basic import Integer, Register
from .control import BARRIERS, REUSE, STALL, YIELD

LOOKALIKES_FILE = "lookalikes.txt"
_NO_CONTEXT = Context()
_NUMBERS = (Register, Integer)  # each of their values has a text of its own
_SCHEDULING = STALL.mask | BARRIERS
_CONTROL_CODE = _SCHEDULING | YIELD.mask
_WHOLE = (1 << 128) - 1
_REMEMBERED_SHAPES = 1 << 10


class Lossless:
    """Judges the legal words of one variant. It may doubt a word that loses nothing."""

    def __init__(self, target: Target, variant: Variant) -> None:
        self._target, self._variant = target, variant
        self._unsettled = _unsettled_bits(target, variant)
        self.has_rivals = self._unsettled == _WHOLE
        noted = [variant.unprinted_operand] if variant.unprinted_operand else []
        self._always = variant.mask | _CONTROL_CODE | _always_forced([*variant.syntax, *noted])
        steps = (_forcing_step(part) for part in variant.syntax if not isinstance(part, Literal))
        self._steps = [step for shown, step in steps if shown & ~self._always]
        self._shapes: Bounded[tuple[int, int], bool] = Bounded(_REMEMBERED_SHAPES)

    def __call__(self, word: int) -> bool:
        return (not self.has_rivals and self._is_forced(word)) or (self._variant.confirmed and self._comes_back(word))

    def doubt_step(self) -> Step[str]:
        if self.has_rivals:
            return _WHOLE, Memo(lambda word: "" if self(word) else DOUBTED)
        mask = reduce(or_, (mask for mask, _ in self._steps), _WHOLE & ~self._always | self._unsettled)
        return mask, Memo(lambda bits: "" if self._is_forced(bits) else DOUBTED)

    def _is_forced(self, word: int) -> bool:
        variant = self._variant
        if (word ^ variant.default) & ~self._forced(word):
            return False
        return not self._unsettled or self._comes_back(overwrite(variant.example, self._unsettled, word))

    def _forced(self, word: int) -> int:
        forced = self._always
        for mask, memo in self._steps:
            forced |= memo[word & mask]
        return forced

    def _comes_back(self, word: int) -> bool:
        """Words have one shape if they differ only in their scheduling, and in printed numbers that decide nothing."""
        free, forced = _SCHEDULING, self._forced(word)
        for mask, deciding in self._numbers:
            if word & mask not in deciding and not mask & ~forced:
                free |= mask
        if (known := self._shapes.get(shape := (word & ~free, free))) is None:
            known = self._shapes.remember(shape, self._encodes_alone(word))
        return known

    def _encodes_alone(self, word: int) -> bool:
        variant = self._variant
        text = written_text(variant, word, printer_of(variant)(word, _NO_CONTEXT) or "")
        try:
            encoding = encode_one(self._target, text, _NO_CONTEXT)
        except EncodeError:
            return False
        is_alone = encoding.is_only_reading or not self.has_rivals  # other numbers could let a rival win
        return is_alone and encoding.variant is variant and encoding.word == word

    @cached_property
    def _numbers(self) -> list[tuple[int, set[int]]]:
        """The mask of each field that is a number, and its values that have a name or that a condition tests for."""
        choices = (part for part in every_part(self._variant.syntax) if isinstance(part, Choice))
        terms = [term for choice in choices for branch in choice.branches for term in branch.condition.terms]
        numbers = []
        for value in self._variant.values:
            if isinstance(value.type, _NUMBERS) and value.bits == value.fields[0].bits:
                deciding = _named_values(value.type).union(*(t.values for t in terms if t.field is value.fields[0]))
                numbers.append((value.bits.mask, set(map(value.bits.deposit, deciding))))
        return numbers


lossless_for = cache(Lossless)


def _unsettled_bits(target: Target, variant: Variant) -> int:
    """Those that decide among the readings of the variant's text."""
    lookalikes = _lookalikes(target)
    return lookalikes.get(variant.key, 0) if variant.confirmed and lookalikes is not None else _WHOLE


@cache
def _lookalikes(target: Target) -> dict[str, int] | None:
    if not (path := target.folder / LOOKALIKES_FILE).exists():
        return None
    rows = (line.partition(" ") for line in path.read_text(encoding="utf-8").splitlines() if line[0] != "#")
    return {key: int(mask, 16) if mask else _WHOLE for key, _, mask in rows}


@cache
def _named_values(kind: OperandType) -> frozenset[int]:
    if not isinstance(kind, Register):
        return frozenset()
    return frozenset(value for value in range(1 << kind.width) if not kind.registers(value, _NO_CONTEXT))


@cache
def _forcing_step(part: Part) -> tuple[int, Step[int]]:
    """The bits that the part may force, and from a word to those that it does."""
    shown = mask_read_by([*values_in([part])]) | (_forced_by_absence(part) if isinstance(part, Choice) else 0)
    return shown, (mask_read_by([part]), Memo(partial(_forced_by, part)))


def _always_forced(parts: Sequence[Part]) -> int:
    """The bits that `_forced_by` gives for every word, as far as the numbers among the parts tell."""
    forced = 0
    for part in parts:
        if isinstance(part, Value) and isinstance(part.type, _NUMBERS):
            forced |= part.bits.mask
        elif isinstance(part, Choice) and not _hides_branch(part):
            first, *others = (_always_forced(branch.parts) for branch in part.branches)
            forced |= reduce(and_, (own | _forced_by_absence(part) for own in others), first)
    return forced


def _forced_by(part: Part, word: int) -> int:
    """The bits that are as in this word in every word for which the part prints the same."""
    if isinstance(part, Value):
        is_number = isinstance(part.type, _NUMBERS)
        return part.bits.mask if is_number else part.bits.deposit(_agreed_bits(part.type, part.bits.extract(word)))
    if not isinstance(part, Choice):
        return 0
    inner = part.branches[taken := part.taken(word)].parts
    if _may_be_empty(inner) and _hides_branch(part) and not render(inner, word, _NO_CONTEXT):
        return 0
    return reduce(or_, (_forced_by(own, word) for own in inner), _forced_by_absence(part) if taken else 0)


def _agreed_bits(kind: OperandType, value: int) -> int:
    """The bits of a value that every reading of its text gives back."""
    source = Source(kind.format(value, _NO_CONTEXT) or "", _NO_CONTEXT)
    agreed = [own.care & ~(own.value ^ value) for own in kind.parse(source, 0) if own.end == len(source.text)]
    return reduce(and_, agreed or [0])


def _forced_by_absence(choice: Choice) -> int:
    """The encoder changes no control bit to make a part vanish."""
    return choice.vanishing_mask & ~REUSE


def _hides_branch(choice: Choice) -> bool:
    """Whether printing nothing may leave open which branch was taken."""
    return sum(_may_be_empty(branch.parts) for branch in choice.branches) > 1


def _may_be_empty(parts: Sequence[Part]) -> bool:
    return not any(
        part.text.strip() if isinstance(part, Literal) else isinstance(part, Value) and isinstance(part.type, _NUMBERS)
        for part in parts
    )
