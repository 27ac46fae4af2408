"""What no table says about a GFX9 word: rules between its operands, and the set bits that its text hides."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from ...isa.bits import Bits
from ...isa.fields import Condition
from ...isa.model import Variant
from ...isa.template import AnyOrder, Choice, Literal, Part, Value, every_part, mask_read_by, printed
from ...isa.types.base import Context, Source
from ...isa.types.gfx9 import FIRST_VGPR, LDS_DIRECT, LITERAL, M0, VCC, Operand
from ...isa.types.gfx9_numbers import INLINE_FLOATS, INLINE_INTEGERS
from ..instruction import Problem
from .gfx9_framing import EXTENSIONS

_SOURCES = {"SRC0", "SRC1", "SRC2", "VSRC1"}
_IMPLIED = {"vcc": (VCC, 2), "m0": (M0, 1)}
_REMEMBERED = 4096
_NO_CONTEXT = Context()


class _Summary(NamedTuple):
    """Of one part of a template, for one word."""

    problems: tuple[Problem, ...]
    shown: int  # the bits that reading its text decides
    lost: int  # of those, the ones that come back different
    scalars: tuple[tuple[int, int], ...]  # the code and size of what it takes over the constant bus


class Inspector:
    """Checks the words of one variant. What each operand contributes is remembered, so a word costs a few look-ups."""

    def __init__(self, variant: Variant) -> None:
        self._variant, self._checks = variant, frozenset(variant.checks)
        self._steps = [
            (mask_read_by([part]), _summariser(part, "even_vgprs" in self._checks)) for part in _leaves(variant.syntax)
        ]
        self._implied = tuple(code for name, code in _IMPLIED.items() if variant.facts.get("also reads") == name)
        self._free = ~variant.mask & (1 << 8 * variant.size) - 1
        self._rules = [_RULES[name] for name in variant.checks if name in _RULES]

    def __call__(self, word: int) -> list[Problem]:
        problems: list[Problem] = []
        shown = lost = 0
        scalars = self._implied
        for mask, summarise in self._steps:
            found, part_shown, part_lost, part_scalars = summarise(word & mask)
            shown |= part_shown
            if found or part_lost or part_scalars:
                problems += found
                lost |= part_lost
                scalars += part_scalars
        if scalars and "constant_bus" in self._checks and (len(scalars) > 1 or scalars[0][0] == LDS_DIRECT):
            problems += self._check_sources(word, set(scalars))
        for rule in self._rules:
            problems += rule(self._variant, word)
        if hidden := (word ^ self._variant.default) & self._free & ~shown | lost:
            problems += _hidden_bits(self._variant, word, hidden)
        return problems

    def _check_sources(self, word: int, scalars: set[tuple[int, int]]) -> Iterator[Problem]:
        variant = self._variant
        sources = [value for value, _, _ in _operands(variant, word) if value.fields[0].name in _SOURCES]
        if (LDS_DIRECT, 1) in scalars:
            scalars.remove((LDS_DIRECT, 1))
            yield from _check_lds_direct(variant, word)
        if "free_m0" in self._checks and variant.by_name["SRC1"].bits.extract(word) == M0:
            scalars.discard((M0, 1))
        if len(scalars) > 1:
            names = [
                value.text(word, _NO_CONTEXT) or "?"
                for value, code, dwords in _operands(variant, word)
                if value in sources and (code, dwords) in scalars
            ]
            names += ["a literal"] * ((LITERAL, 1) in scalars) + [
                variant.facts[f] for f in ["also reads"] if self._implied
            ]
            message = (
                f"it reads {' and '.join(dict.fromkeys(names))}, but the constant bus gives a vector instruction "
                "only one scalar register or literal: move one to a VGPR"
            )
            yield Problem("error", message, sum(value.fields[0].bits.mask for value in sources))


@cache
def inspector_of(variant: Variant) -> Inspector:
    return Inspector(variant)


def missing_extension(variant: Variant, word: int) -> list[Problem]:
    """A 32-bit variant only matches an SDWA or DPP word when its opcode has no such form."""
    if variant.tail and "SRC0" in variant.by_name and (name := EXTENSIONS.get(word & 0x1FF)):
        return [Problem("error", f"{variant.mnemonic} has no {name} form", 0x1FF)]
    return []


def _leaves(parts: Sequence[Part]) -> Iterator[Part]:
    for part in parts:
        if isinstance(part, AnyOrder):
            yield from _leaves(part.parts)
        elif not isinstance(part, Literal) and mask_read_by([part]):
            yield part


@cache
def _summariser(part: Part, even_vgprs: bool) -> Callable[[int], _Summary]:
    return lru_cache(_REMEMBERED)(partial(_summarise, part, even_vgprs))


def _summarise(part: Part, even_vgprs: bool, word: int) -> _Summary:
    problems, scalars, shown, lost = [], [], 0, 0
    for choice in every_part([part]):
        shown |= choice.condition_mask if isinstance(choice, Choice) else 0
    for value in printed([part], word):
        if isinstance(value, Literal):
            continue
        name, bits, text = value.fields[0].name, value.bits, value.text(word, _NO_CONTEXT)
        raw, reason = bits.extract(word), None
        if name == "LITERAL":
            scalars.append((LITERAL, 1))
        if text is not None and isinstance(value.type, Operand):
            code, form = value.type.split(raw)
            reason = value.type.misalignment(raw)
            if even_vgprs and code >= FIRST_VGPR and form.dwords > 1 and code % 2:
                reason = "on this target a run of vector registers must start at an even number"
            if name in _SOURCES and code < FIRST_VGPR and code not in INLINE_INTEGERS and code not in INLINE_FLOATS:
                scalars.append((code, form.dwords if code < 128 else 1))
        if reason:
            own = value.fields[0].bits
            problems.append(Problem("error", f"{name}={own.extract(word)} ({text}) is misaligned: {reason}", own.mask))
        if text is None or reason:
            shown |= bits.mask
        else:
            care, different = _read_back(value, raw, text)
            shown, lost = shown | bits.deposit(care), lost | bits.deposit(different)
    return _Summary(tuple(problems), shown, lost, tuple(scalars))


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
    """Each with its code and size. Accumulation registers get codes above those of the VGPRs."""
    for value in printed(variant.syntax, word):
        if isinstance(value, Value) and isinstance(value.type, Operand):
            code, form = value.type.split(value.bits.extract(word))
            yield value, code + 512 * (form.acc and code >= FIRST_VGPR), form.dwords if not 128 <= code < 256 else 1


def _check_lds_direct(variant: Variant, word: int) -> Iterator[Problem]:
    for value, code, _ in _operands(variant, word):
        if code != LDS_DIRECT:
            continue
        field = value.fields[0]
        if "no_lds_direct" in variant.checks:
            yield Problem("error", "this target has no src_lds_direct", field.bits.mask)
        elif field.name != "SRC0":
            yield Problem("error", "src_lds_direct can only be the first source", field.bits.mask)
        elif "rev_" in variant.mnemonic.replace("bfrev", ""):
            yield Problem("error", "src_lds_direct cannot go with an opcode that swaps its sources", field.bits.mask)


def _overlapping_sources(variant: Variant, word: int) -> Iterator[tuple[Value, bool]]:
    """Those that share a register with the destination, and whether they are the very same registers."""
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
