"""What no table says about an AMD word: rules between its operands, and the set bits that its text hides."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial, reduce
from itertools import combinations, compress, count
from operator import and_, or_
from typing import TYPE_CHECKING, NamedTuple

from ...codec.instruction import Problem
from ...codec.memo import Memo, Step
from ...isa.bits import Bits
from ...isa.fields import Condition
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import Choice, Literal, Part, Value, mask_read_by, printed, ungrouped
from ...isa.types.base import Context, Source
from ...isa.types.basic import Table
from .lengths import longest_of
from .types.codes import CODE_COUNT, FIRST_CONSTANT, FIRST_VGPR, OperandCodes, codes_of
from .types.modifiers import BitList, BufferFormat, Keyword, LaneSelects, Setting, TemporalHint, UnifiedFormat
from .types.numbers import INLINE_FLOATS, INLINE_INTEGERS, BranchOffset, Immediate
from .types.operands import Form, Operand

if TYPE_CHECKING:
    from ...codec.word_batch import WordBatch

_SOURCES = {"SRC0", "SRC1", "SRC2", "VSRC1", "SRCX0", "SRCY0"}
_LOSSLESS = {Table, Keyword, *Keyword.__subclasses__(), Setting, BitList, LaneSelects, TemporalHint}
_LOSSLESS |= {BufferFormat, UnifiedFormat, Immediate, BranchOffset}
_NO_CONTEXT = Context()

# The flags of `_Summary.marks`: the lowest is for anything amiss, and each scalar gets one of the others.
_AMISS = 1
_scalar_numbers: dict[tuple[int, int], int] = defaultdict(count(1).__next__)


class _Setting(NamedTuple):
    """What the checks of a template part depend on besides the word. Variants that agree in it share their results."""

    codes: OperandCodes
    even_vgprs: bool
    word_bits: int


class _Summary(NamedTuple):
    """What one part of a template shows, hides and reads in one word."""

    problems: list[Problem]
    shown: int  # the bits that reading its text decides
    lost: int  # of those, the ones that come back different
    scalars: list[tuple[int, int]]  # the code and size of what it takes over the constant bus

    def marks(self, setting: _Setting) -> int:
        """The summary as one number, so that a word's marks are the OR of its parts': the bits shown, then flags."""
        amiss = self.problems or self.lost or len(self.scalars) > 1 or (setting.codes.lds_direct, 1) in self.scalars
        flags = _AMISS if amiss else 0
        for scalar in self.scalars:
            flags |= 1 << _scalar_numbers[scalar]
        return self.shown | flags << setting.word_bits


@cache
def _summary_step(part: Part, setting: _Setting) -> Step[_Summary]:
    return mask_read_by([part]), Memo(partial(_summarise, part, setting))


@cache
def _marks_step(part: Part, setting: _Setting) -> Step[int]:
    if isinstance(part, Value) and isinstance(operand := part.type, Operand):
        even_vgprs = setting.even_vgprs

        def marks_of_operand(word: int) -> int:
            code, form = operand.split(part.bits.extract(word))
            # Most operands are such VGPRs, which hide nothing and break no rule.
            is_plain = code >= FIRST_VGPR and form.dwords > 0 and not (even_vgprs and is_odd_run(code, form))
            return part.bits.mask if is_plain else _summarise(part, setting, word).marks(setting)

        return part.bits.mask, Memo(marks_of_operand)
    return mask_read_by([part]), Memo(lambda word: _summarise(part, setting, word).marks(setting))


class Inspector:
    """Checks the words of one variant. Most have no problem, and a look-up for each operand shows that."""

    def __init__(self, target: Target, variant: Variant) -> None:
        self._target, self._variant, self._codes = target, variant, codes_of(target)
        setting = _Setting(self._codes, "even_vgprs" in variant.checks, 8 * longest_of(variant))
        self._word_bits, self._most_scalars = setting.word_bits, most_scalars(variant)
        parts, always_shown = _parts_to_watch(variant.syntax)
        self._steps = [_marks_step(part, setting) for part in parts]
        self._summaries = [_summary_step(part, setting) for part in parts]
        implied = [self._codes.by_name[name]] if (name := variant.facts.get("also reads")) else []
        self._given = _Summary([], always_shown | variant.mask, 0, implied)
        self._given_marks = self._given.marks(setting)
        self._whole = (1 << 8 * variant.size) - 1
        self._rules = [_RULES[name] for name in variant.checks if name in _RULES]
        self._selector = variant.by_name.get("SRC0") if variant.tail else None

    def __call__(self, word: int) -> list[Problem]:
        marks = self._given_marks
        for mask, remembered in self._steps:
            marks |= remembered[word & mask]
        hidden = (word ^ self._variant.default) & self._whole & ~marks
        flags = marks >> self._word_bits
        if hidden or (flags and (flags & _AMISS or flags.bit_count() > self._most_scalars)) or self._rules:
            return self._problems(word)
        return []

    def missing_extension(self, word: int) -> list[Problem]:
        """An error if SRC0 selects SDWA or DPP. The plain variant matches that only when its opcode lacks the form."""
        if self._selector and (name := self._codes.extensions.get(self._selector.bits.extract(word))):
            return [Problem("error", f"{self._variant.mnemonic} has no {name} form", self._selector.bits.mask)]
        return []

    def words_with_problems(self, words: "WordBatch") -> list[int]:
        return [word for word in (words.words if self._rules else self._suspects(words)) if self(word)]

    def _suspects(self, words: "WordBatch") -> set[int]:
        """The words that may have a problem, found from each operand's distinct values rather than word by word."""

        def having(mask: int, values: set[int]) -> set[int]:
            return set(compress(words.words, map(values.__contains__, words.under(mask)))) if values else set()

        suspects: set[int] = set()
        amiss, first_scalar = _AMISS << self._word_bits, self._word_bits + 1
        shown, on_the_bus = self._given_marks, []
        for mask, remembered in self._steps:
            marks = {bits: remembered[bits] for bits in words.values_under(mask)}
            shown |= reduce(and_, marks.values())
            suspects |= having(mask, {bits for bits, found in marks.items() if found & amiss})
            if scalars := {bits for bits, found in marks.items() if found >> first_scalar}:
                on_the_bus.append((mask, scalars))
        if len(on_the_bus) + bool(self._given.scalars) > 1:
            readers = [having(*operand) for operand in on_the_bus] + [set(words.words)] * bool(self._given.scalars)
            suspects.update(*(one & other for one, other in combinations(readers, 2)))
        default = self._variant.default
        if may_hide := self._whole & ~shown & (words.varying | words.words[0] ^ default):
            suspects |= having(may_hide, words.values_under(may_hide) - {default & may_hide})
        return suspects

    def _problems(self, word: int) -> list[Problem]:
        variant = self._variant
        summaries = [self._given, *(remembered[word & mask] for mask, remembered in self._summaries)]
        problems = [problem for summary in summaries for problem in summary.problems]
        if misplaced := self._misplaced_literals(word) if any(summary.lost for summary in summaries) else []:
            problems += misplaced
        elif "constant_bus" in variant.checks:
            problems += self._check_sources(word, {scalar for summary in summaries for scalar in summary.scalars})
        for rule in self._rules:
            problems += rule(variant, word)
        hidden = (word ^ variant.default) & self._whole & ~reduce(or_, (summary.shown for summary in summaries))
        hidden = reduce(or_, (summary.lost for summary in summaries), hidden) & ~sum(p.mask for p in misplaced)
        return [*problems, *_hidden_bits(variant, word, hidden)]

    def _misplaced_literals(self, word: int) -> list[Problem]:
        variant, literal = self._variant, self._codes.literal
        fields = [value.fields[0] for value, code, _ in _operands(variant, word) if code == literal]
        reason = f"on {self._target.generation.upper()} the {8 * variant.size}-bit {variant.format} format has none"
        complaint = f"asks for a literal, and {'this operand cannot be one' if variant.tail else reason}"
        return [Problem("error", f"{field.name}={literal} {complaint}", field.bits.mask) for field in fields]

    def _check_sources(self, word: int, scalars: set[tuple[int, int]]) -> Iterator[Problem]:
        variant, codes = self._variant, self._codes
        if (codes.lds_direct, 1) in scalars:
            scalars.remove((codes.lds_direct, 1))
            yield from self._check_lds_direct(word)
        if "free_m0" in variant.checks and variant.by_name["SRC1"].bits.extract(word) == codes.m0:
            scalars.discard((codes.m0, 1))
        if len(scalars) > self._most_scalars:
            sources = [
                value
                for value, code, dwords in _operands(variant, word)
                if value.fields[0].name in _SOURCES and (code, dwords) in scalars
            ]
            names = [value.text(word, _NO_CONTEXT) for value in sources]
            names += ["a literal" * ((codes.literal, 1) in scalars), variant.facts.get("also reads")]
            most = self._most_scalars
            limit = "one scalar register or literal" if most == 1 else f"{most} scalar registers or literals"
            message = (
                f"it reads {' and '.join(filter(None, dict.fromkeys(names)))}, but the constant bus gives a vector "
                f"instruction only {limit}: move one to a VGPR"
            )
            yield Problem("error", message, sum(value.fields[0].bits.mask for value in sources))

    def _check_lds_direct(self, word: int) -> Iterator[Problem]:
        variant = self._variant
        for value, code, _ in _operands(variant, word):
            if code != self._codes.lds_direct:
                continue
            name, mask = value.fields[0].name, value.fields[0].bits.mask
            if "no_lds_direct" in variant.checks:
                yield Problem("error", "this target has no src_lds_direct", mask)
            elif name != "SRC0":
                yield Problem("error", "src_lds_direct can only be the first source", mask)
            elif swaps_sources(variant):
                yield Problem("error", "src_lds_direct cannot go with an opcode that swaps its sources", mask)


inspector_of = cache(Inspector)


def most_scalars(variant: Variant) -> int:
    """How many scalar registers and literals the constant bus gives the variant."""
    return int(variant.facts.get("constant bus", 1))


def _parts_to_watch(parts: Sequence[Part]) -> tuple[list[Part], int]:
    """The parts that may hide bits or break a rule, and the bits of all the others."""
    watched: list[Part] = []
    shown = 0
    for part in ungrouped(parts):
        if isinstance(part, Value) and type(part.type) in _LOSSLESS:
            shown |= part.bits.mask
        elif mask_read_by([part]):
            watched.append(part)
    return watched, shown


def _summarise(part: Part, setting: _Setting, word: int) -> _Summary:
    codes = setting.codes
    problems, scalars, lost = [], [], 0
    shown = part.condition_mask if isinstance(part, Choice) else 0
    for value in printed([part], word):
        if isinstance(value, Literal):
            continue
        field, bits, raw = value.fields[0], value.bits, value.bits.extract(word)
        may_lose = type(value.type) not in _LOSSLESS
        if field.name == "LITERAL":
            scalars.append((codes.literal, 1))
        if isinstance(value.type, Operand):
            code, form = value.type.split(raw)
            may_lose = form.dwords == 0 or code in INLINE_FLOATS
            is_free = code >= FIRST_VGPR or code in INLINE_INTEGERS or code == codes.null or may_lose
            if field.name in _SOURCES and not is_free:
                scalars.append((code, _size_of(code, form)))
            reason = value.type.misalignment(raw)
            if setting.even_vgprs and is_odd_run(code, form):
                reason = "on this target a run of vector registers must start at an even number"
            if code == codes.literal:  # where one is allowed, the template prints LITERAL instead
                lost |= field.bits.mask
            if reason:
                message = f"{field.name}={field.bits.extract(word)} is misaligned: {reason}"
                problems.append(Problem("error", message, field.bits.mask))
        if may_lose and (text := value.text(word, _NO_CONTEXT)) is not None:
            care, different = _read_back(value, raw, text)
            shown, lost = shown | bits.deposit(care), lost | bits.deposit(different)
        else:
            shown |= bits.mask
    return _Summary(problems, shown, lost, scalars)


def _size_of(code: int, form: Form) -> int:
    """An operand's registers. A constant or a value that the hardware supplies counts as one, however wide."""
    return 1 if FIRST_CONSTANT <= code < FIRST_VGPR else form.dwords


def is_odd_run(code: int, form: Form) -> bool:
    return code >= FIRST_VGPR and form.dwords > 1 and code % 2 == 1


def _read_back(value: Value, raw: int, text: str) -> tuple[int, int]:
    """The bits of a value that its text decides, and those of them that it gets wrong."""
    source = Source(text, _NO_CONTEXT)
    readings = [found for found in value.type.parse(source, 0) if found.end == len(source.text)]
    outcomes = [(found.care, (found.value ^ raw) & found.care) for found in readings]
    return min(outcomes, key=lambda outcome: outcome[1].bit_count(), default=(-1, -1))


def _hidden_bits(variant: Variant, word: int, hidden: int) -> Iterator[Problem]:
    for field in variant.fields:
        if mask := hidden & field.bits.mask:
            held = f"{field.name} holds {field.bits.extract(word):#x}"
            yield Problem("note", f"{held}, and the text does not give {Bits.of_mask(mask).describe()} back", mask)


def _operands(variant: Variant, word: int) -> Iterator[tuple[Value, int, int]]:
    """Each printed operand with its code and size. Accumulation registers get codes above those of the VGPRs."""
    for value in printed(variant.syntax, word):
        if isinstance(value, Value) and isinstance(value.type, Operand):
            code, form = value.type.split(value.bits.extract(word))
            yield value, code + CODE_COUNT * (form.acc and code >= FIRST_VGPR), _size_of(code, form)


def swaps_sources(variant: Variant) -> bool:
    return "rev_" in variant.mnemonic.replace("bfrev", "")


def _overlapping_sources(variant: Variant, word: int) -> Iterator[tuple[Value, bool]]:
    """The sources that share a register with the destination, and whether they are the very same registers."""
    (_, start, size), *sources = _operands(variant, word)
    for value, code, dwords in sources:
        if code < start + size and start < code + dwords:
            yield value, (code, dwords) == (start, size)


def _separate_destination(variant: Variant, word: int) -> list[Problem]:
    return [
        Problem("error", f"the destination of {variant.mnemonic} must not overlap a source", value.fields[0].bits.mask)
        for value, _ in _overlapping_sources(variant, word)
    ][:1]


def _whole_accumulator(variant: Variant, word: int) -> list[Problem]:
    return [
        Problem("error", "SRC2 must be the destination's registers or none of them", value.fields[0].bits.mask)
        for value, same in _overlapping_sources(variant, word)
        if value.fields[0].name == "SRC2" and not same
    ]


def _even_address(variant: Variant, word: int) -> list[Problem]:
    bits = variant.by_name["ADDR"].bits
    message = f"on this target {variant.mnemonic} needs an even-numbered register"
    return [Problem("error", message, bits.mask)] if bits.extract(word) % 2 else []


def _unconfirmed_when(variant: Variant, word: int) -> list[Problem]:
    condition = Condition.parse(variant.facts["unconfirmed when"], variant.by_name)
    message = "unconfirmed: the format allows these bits together, and LLVM does not"
    return [Problem("note", message, condition.mask)] if condition.holds(word) else []


_RULES = {
    "unconfirmed_when": _unconfirmed_when,
    "separate_destination": _separate_destination,
    "whole_accumulator": _whole_accumulator,
    "even_address": _even_address,
}
