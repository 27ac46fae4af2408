"""What no table says about an AMD word: the rules that it breaks, and the set bits that its text hides."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial, reduce
from operator import or_
from typing import NamedTuple

from ...codec.instruction import Problem
from ...codec.memo import Memo, Step, constant_step
from ...codec.printer import by_branch
from ...isa.bits import Bits
from ...isa.fields import Condition, Term
from ...isa.lazy import cached_property
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import Choice, Literal, Part, Value, mask_read_by, printed, ungrouped
from ...isa.types.base import Context, OperandType, Source
from ...isa.types.basic import Table
from .rules import is_odd_run, most_scalars, needs_even_vgprs, operands_in, size_of, swaps_sources, tests_of
from .types.codes import FIRST_VGPR, OperandCodes, codes_of
from .types.macros import AluDelay, WaitCounts
from .types.modifiers import BitList, BufferFormat, Keyword, LaneSelects, Setting, TemporalHint, UnifiedFormat
from .types.numbers import INLINE_FLOATS, INLINE_INTEGERS, BranchOffset, Immediate
from .types.numbers import Literal as LiteralType
from .types.operands import Form, Operand

_SOURCES = {"SRC0", "SRC1", "SRC2", "VSRC1", "SRCX0", "SRCY0"}
_LOSSLESS = {Table, Keyword, *Keyword.__subclasses__(), Setting, BitList, LaneSelects, TemporalHint}
_LOSSLESS |= {BufferFormat, UnifiedFormat, Immediate, BranchOffset}
_NO_CONTEXT = Context()

_AMISS = 100  # a suspicion that no allowance for scalars makes up for


class _Setting(NamedTuple):
    """What the checks of a template part depend on besides the word. Variants that agree in it share their results."""

    codes: OperandCodes
    even_vgprs: bool


class _Summary(NamedTuple):
    """What one part of a template shows, hides and reads in one word."""

    problems: list[Problem]
    shown: int  # the bits that reading its text decides
    lost: int  # of those, the ones that come back different
    scalars: list[tuple[int, int]]  # the code and size of what it takes over the constant bus


@cache
def _summary_step(part: Part, setting: _Setting) -> Step[_Summary]:
    return mask_read_by([part]), Memo(partial(_summarise, part, setting))


@cache
def _suspicion_step(part: Part, setting: _Setting, unshown: int, default: int) -> Step[int]:
    """1 for each scalar that the part reads, and `_AMISS` if it may break a rule or hide a bit.

    `unshown` are its bits that no sound part shows, and `default` is their default.
    """
    condition, branches = 0, list[Sequence[Part]]([[part]])
    if isinstance(part, Choice):
        condition, branches = part.condition_mask, [branch.parts for branch in part.branches]

    def in_full(word: int) -> int:
        problems, shown, lost, scalars = _summarise(part, setting, word)
        is_amiss = problems or lost or (word ^ default) & unshown & ~shown or (setting.codes.lds_direct, 1) in scalars
        return _AMISS if is_amiss else len(scalars)

    mask = condition
    weighers: list[Callable[[int], int]] = []
    for branch in branches:
        value = branch[0] if len(branch) == 1 and isinstance(branch[0], Value) else None
        if value and unshown & ~condition & ~value.bits.mask:
            value = None
        if value and _is_whole_literal(value):
            weighers.append(lambda word: 1)  # whatever its bits, which would make nearly every word a new one
            continue
        mask |= mask_read_by(branch)
        if value and isinstance(value.type, Operand):
            weighers.append(_weigher_of_operand(value, value.type, setting, in_full))
        elif value and isinstance(value.type, WaitCounts | AluDelay):  # they lose only the bits that they do not use
            weighers.append(partial(_weigh_if_set, value.bits.deposit(~value.type.used_mask), in_full))
        else:
            weighers.append(in_full)
    if in_full in weighers:
        mask |= unshown
    return mask, Memo(by_branch(part, weighers) if isinstance(part, Choice) else weighers[0])


@cache
def _sound_source(part: Part, setting: _Setting, unshown: int) -> int:
    """The bits of the part's source field, if its `_suspicion_step` is the same for every VGPR there. Otherwise 0."""
    literal = {setting.codes.literal}
    match part:
        case Choice(branches=[(Condition(terms=[Term(_, codes, False)]), _), (_, [usual])]) if codes == literal:
            return _sound_source(usual, setting, unshown) & part.condition_mask
        case Value(type=Operand(is_source_field=True, forms=forms)) if not unshown & ~part.bits.mask:
            return part.fields[0].bits.mask * all(_is_plain_vgpr(FIRST_VGPR + 1, form, setting) for form in forms)
    return 0


def _weigher_of_operand(
    value: Value, operand: Operand, setting: _Setting, in_full: Callable[[int], int]
) -> Callable[[int], int]:
    """The usual operands need no summary: VGPRs, inline integers, SGPRs and their aligned pairs hide nothing."""
    extract, sgprs, on_bus = value.bits.extract, setting.codes.file_of, int(value.fields[0].name in _SOURCES)

    def weigh(word: int) -> int:
        code, form = operand.split(extract(word))
        if code >= FIRST_VGPR:
            if _is_plain_vgpr(code, form, setting):
                return 0
        elif form.dwords > 0 and not form.high:
            if code in INLINE_INTEGERS:
                return 0
            if code in sgprs and form.dwords <= 2 and code % form.dwords == 0:
                return on_bus
        return in_full(word)

    return weigh


def _weigh_if_set(mask: int, in_full: Callable[[int], int], word: int) -> int:
    return in_full(word) if word & mask else 0


def _is_whole_literal(value: Value) -> bool:
    """Its text gives all of the dword back."""
    return isinstance(value.type, LiteralType) and value.type.kind.bits == 32


def _is_plain_vgpr(code: int, form: Form, setting: _Setting) -> bool:
    return form.dwords > 0 and not (setting.even_vgprs and is_odd_run(code, form))


@cache
def _is_always_sound(operand: OperandType, setting: _Setting) -> bool:
    """Whether it shows all its bits and breaks no rule in any word that prints."""
    if not isinstance(operand, Operand):
        return type(operand) in _LOSSLESS
    return operand.is_vgpr_field and all(_is_plain_vgpr(FIRST_VGPR + 1, form, setting) for form in operand.forms)


class Inspector:
    """Checks the words of one variant. Most have no problem, and a look-up for each operand shows that."""

    def __init__(self, target: Target, variant: Variant) -> None:
        self._target, self._variant, self._codes = target, variant, codes_of(target)
        self._setting = setting = _Setting(self._codes, needs_even_vgprs(variant))
        self._most_scalars, self._whole = most_scalars(variant), (1 << 8 * variant.size) - 1
        # The opcodes of a group differ only in their first part, the mnemonic.
        self._parts, always_shown = _parts_to_watch(variant.syntax[isinstance(variant.syntax[0], Literal) :], setting)
        implied = [self._codes.by_name[name]] if (name := variant.facts.get("also reads")) else []
        self._given = _Summary([], always_shown | variant.mask, 0, implied)
        self._rules = [(mask, Memo(test)) for mask, test in tests_of(target, variant)]
        self._selector = variant.by_name.get("SRC0") if variant.tail else None

        self.suspicion_steps = [constant_step(len(implied) - self._most_scalars)]
        """Their sum is above 0 if the word may have a problem."""
        self._unshown = unshown = unread = self._whole & ~self._given.shown
        for part, mask in self._parts:
            self.suspicion_steps.append(
                _suspicion_step(part, setting, mask & unshown, variant.default & mask & unshown)
            )
            unread &= ~mask
        if unread:
            self.suspicion_steps.append(_unread_step(unread, variant.default & unread))
        self.suspicion_steps += [(mask, Memo(partial(_weigh_rule, found))) for mask, found in self._rules]

    def __call__(self, word: int) -> list[Problem]:
        suspicion = 0
        for mask, remembered in self.suspicion_steps:
            suspicion += remembered[word & mask]
        return self.problems(word) if suspicion > 0 else []

    @property
    def register_marks(self) -> int:
        """`Family.register_marks`: the top bit of each source field that a single step reads."""
        sources = [_sound_source(part, self._setting, mask & self._unshown) for part, mask in self._parts]
        masks = [mask for mask, _ in self.suspicion_steps]
        return sum(own & ~own >> 1 for own in sources if own and sum(bool(own & mask) for mask in masks) == 1)

    def missing_extension(self, word: int) -> list[Problem]:
        """An error if SRC0 selects SDWA or DPP. The plain variant matches that only when its opcode lacks the form."""
        if self._selector and (name := self._codes.extensions.get(self._selector.bits.extract(word))):
            return [Problem("error", f"{self._variant.mnemonic} has no {name} form", self._selector.bits.mask)]
        return []

    @cached_property
    def _summaries(self) -> list[Step[_Summary]]:
        return [_summary_step(part, self._setting) for part, _ in self._parts]

    def problems(self, word: int) -> list[Problem]:
        """The whole inspection, which only a suspect word needs."""
        variant = self._variant
        summaries = [self._given, *(remembered[word & mask] for mask, remembered in self._summaries)]
        problems = _said_once([problem for summary in summaries for problem in summary.problems])
        if misplaced := self._misplaced_literals(word) if any(summary.lost for summary in summaries) else []:
            problems += misplaced
        elif "constant_bus" in variant.checks:
            problems += self._check_sources(word, {scalar for summary in summaries for scalar in summary.scalars})
        problems += [problem for mask, found in self._rules for problem in found[word & mask]]
        hidden = (word ^ variant.default) & self._whole & ~reduce(or_, (summary.shown for summary in summaries))
        hidden = reduce(or_, (summary.lost for summary in summaries), hidden) & ~sum(p.mask for p in misplaced)
        return [*problems, *_hidden_bits(variant, word, hidden)]

    def _misplaced_literals(self, word: int) -> list[Problem]:
        variant, literal = self._variant, self._codes.literal
        fields = [value.fields[0] for value, code, _ in operands_in(variant, word) if code == literal]
        reason = f"on {self._target.generation.upper()} the {8 * variant.size}-bit {variant.format} format has none"
        is_of_format = not variant.tail and "DPP" not in variant.format
        complaint = f"asks for a literal, and {reason if is_of_format else 'this operand cannot be one'}"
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
                for value, code, dwords in operands_in(variant, word)
                if value.fields[0].name in _SOURCES and (code, dwords) in scalars
            ]
            names = [value.text(word, _NO_CONTEXT) for value in sources]
            literals = sum(code == codes.literal for code, _ in scalars)
            names += [("", "a literal", "a literal at two widths")[literals], variant.facts.get("also reads")]
            read = " and ".join(", ".join(filter(None, dict.fromkeys(names))).rsplit(", ", 1))
            most = self._most_scalars
            limit = "one scalar register or literal" if most == 1 else f"{most} scalar registers or literals"
            message = (
                f"it reads {read}, but the constant bus gives a vector instruction only {limit}: move one to a VGPR"
            )
            yield Problem("error", message, sum(value.fields[0].bits.mask for value in sources))

    def _check_lds_direct(self, word: int) -> Iterator[Problem]:
        variant = self._variant
        for value, code, _ in operands_in(variant, word):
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


@cache
def _unread_step(mask: int, default: int) -> Step[int]:
    """For the bits that no part reads."""
    return mask, Memo(lambda bits: _AMISS * (bits != default))


def _weigh_rule(found: Memo[int, list[Problem]], bits: int) -> int:
    return _AMISS if found[bits] else 0


def _said_once(problems: list[Problem]) -> list[Problem]:
    """Those with the same message become one, about the bits of them all."""
    masks: dict[Problem, int] = defaultdict(int)
    for problem in problems:
        masks[problem._replace(mask=0)] |= problem.mask
    return [problem._replace(mask=mask) for problem, mask in masks.items()]


@cache
def _parts_to_watch(parts: tuple[Part, ...], setting: _Setting) -> tuple[list[tuple[Part, int]], int]:
    """The parts that may hide bits or break a rule, each with its bits, and the bits that are always shown."""
    watched, shown = list[tuple[Part, int]](), 0
    for part in ungrouped(parts):
        if isinstance(part, Value) and _is_always_sound(part.type, setting):
            shown |= part.bits.mask
        elif not isinstance(part, Literal) and (mask := mask_read_by([part])):
            watched.append((part, mask))
            shown |= mask * (isinstance(part, Value) and _is_whole_literal(part))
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
        if isinstance(value.type, LiteralType):
            scalars.append((codes.literal, 2 if value.type.kind.bits == 64 else 1))
            may_lose = not _is_whole_literal(value)
        if isinstance(value.type, Operand):
            code, form = value.type.split(raw)
            may_lose = form.dwords == 0 or code in INLINE_FLOATS
            is_free = code >= FIRST_VGPR or code in INLINE_INTEGERS or code == codes.null or may_lose
            may_lose |= form.high and code < FIRST_VGPR  # only op_sel can show that bit
            if field.name in _SOURCES and not is_free:
                scalars.append((code, size_of(code, form)))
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
            shown, lost = shown | care, lost | different
        else:
            shown |= bits.mask
    return _Summary(problems, shown, lost, scalars)


def _read_back(value: Value, raw: int, text: str) -> tuple[int, int]:
    """The bits of the word that a value's text decides, and those of them that it gets wrong."""
    source, bits = Source(text, _NO_CONTEXT), value.bits
    readings = [found for found in value.type.parse(source, 0) if found.end == len(source.text)]
    outcomes = [(bits.deposit(found.care), bits.deposit((found.value ^ raw) & found.care)) for found in readings]
    unread = bits.mask, value.fields[0].bits.mask & bits.mask
    return min(outcomes, key=lambda outcome: outcome[1].bit_count(), default=unread)


def _hidden_bits(variant: Variant, word: int, hidden: int) -> Iterator[Problem]:
    for field in variant.fields:
        if mask := hidden & field.bits.mask:
            held = f"{field.name} holds {field.bits.extract(word):#x}"
            yield Problem("note", f"{held}, and the text does not give {Bits.of_mask(mask).describe()} back", mask)
