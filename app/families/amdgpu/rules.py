"""Rules between the operands of an AMD word. A variant names those that it has in its `checks`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from ...codec.instruction import Problem
from ...isa.fields import Condition, Field
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.template import Value, mask_read_by, printed
from .types.codes import CODE_COUNT, FIRST_CONSTANT, FIRST_VGPR
from .types.operands import Form, Operand

Test: TypeAlias = tuple[int, Callable[[int], list[Problem]]]
"""The bits that a rule looks at, and what it finds in them. Few bits have few values, so it seldom has to run."""

PAIR_MARK = "__"  # between the two mnemonics in the key of a dual-issue pair
_BANKS = 4
_MOVE = "v_dual_mov_b32"


def tests_of(target: Target, variant: Variant) -> list[Test]:
    return [test for name in variant.checks if name in _RULES for test in _RULES[name](target, variant)]


def most_scalars(variant: Variant) -> int:
    """How many scalar registers and literals the constant bus gives the variant."""
    return int(variant.facts.get("constant bus", 1))


def swaps_sources(variant: Variant) -> bool:
    return "rev_" in variant.mnemonic.replace("bfrev", "")


def needs_even_vgprs(variant: Variant) -> bool:
    """A target asks for it of all its variants, and one may opt out."""
    return "even_vgprs" in variant.checks and "odd_vgprs" not in variant.checks


def is_odd_run(code: int, form: Form) -> bool:
    return code >= FIRST_VGPR and form.dwords > 1 and code % 2 == 1


def size_of(code: int, form: Form) -> int:
    """An operand's registers. A constant or a value that the hardware supplies counts as one, however wide."""
    return 1 if FIRST_CONSTANT <= code < FIRST_VGPR else form.dwords


def operands_in(variant: Variant, word: int) -> Iterator[tuple[Value, int, int]]:
    """Each printed operand with its code and size. Accumulation registers get codes above those of the VGPRs."""
    for value in printed(variant.syntax, word):
        if isinstance(value, Value) and isinstance(value.type, Operand):
            code, form = value.type.split(value.bits.extract(word))
            yield value, code + CODE_COUNT * (form.acc and code >= FIRST_VGPR), size_of(code, form)


def second_mnemonic(variant: Variant) -> str:
    """The operation after `::` in a dual-issue pair; empty for any other variant."""
    return variant.key.partition(PAIR_MARK)[2]


def _overlap(message: str, sources: Sequence[str], may_be_same: bool, _: Target, variant: Variant) -> Iterator[Test]:
    def test(word: int) -> list[Problem]:
        (_, start, size), *others = operands_in(variant, word)
        for value, code, dwords in others:
            overlaps = code >= FIRST_VGPR and code < start + size and start < code + dwords
            if overlaps and value.fields[0].name in sources and not (may_be_same and (code, dwords) == (start, size)):
                return [Problem("error", message.format(variant.mnemonic), value.fields[0].bits.mask)]
        return []

    ignored = [value for value in variant.values if value.fields[0].name in {"SRC0", "SRC1", "SRC2"} - {*sources}]
    yield mask_read_by(variant.syntax) & ~sum({value.fields[0].bits.mask for value in ignored}), test


def _even_address(_: Target, variant: Variant) -> Iterator[Test]:
    bits = variant.by_name["ADDR"].bits
    problem = Problem("error", f"on this target {variant.mnemonic} needs an even-numbered register", bits.mask)
    yield bits.deposit(1), lambda odd: [problem] if odd else []


def _unconfirmed_when(_: Target, variant: Variant) -> Iterator[Test]:
    condition = Condition.parse(variant.facts["unconfirmed when"], variant.by_name)
    problem = Problem("note", "unconfirmed: the format allows these bits together, and LLVM does not", condition.mask)
    yield condition.mask, lambda word: [problem] if condition.holds(word) else []


class _Read(NamedTuple):
    """What one operation of a pair reads through a port of the VGPR banks."""

    field: Field
    low_bits: int  # the mask of those that give the bank
    vgpr_bit: int = 0  # for a source that may be a scalar: set if it is not
    inverted: int = 0

    def bank(self, word: int) -> int | None:
        lowest = self.low_bits & -self.low_bits
        return None if self.vgpr_bit & ~word else (word & self.low_bits) // lowest ^ self.inverted


def _reads(variant: Variant, side: str, mnemonic: str) -> dict[int, _Read]:
    """By the port: 0 and 1 tell four banks apart, and 2 only odd registers from even."""
    first, second, destination = (variant.by_name[name] for name in (f"SRC{side}0", f"VSRC{side}1", f"VDST{side}"))
    reads = {0: _Read(first, first.bits.deposit(_BANKS - 1), first.bits.deposit(FIRST_VGPR))}
    if "fmamk" in mnemonic:  # its constant takes the place of the second source
        reads[2] = _Read(second, second.bits.deposit(1))
    elif mnemonic != _MOVE:
        reads[1] = _Read(second, second.bits.deposit(_BANKS - 1))
    if "fmac" in mnemonic or "dot2acc" in mnemonic:  # Y's destination has the parity that X's has not
        reads[2] = _Read(destination, variant.by_name["VDSTX"].bits.deposit(1), inverted=side == "Y")
    return reads


def _dual_issue(target: Target, variant: Variant) -> Iterator[Test]:
    if target.mode == "wave64":
        yield 0, lambda _: [Problem("error", "dual issue (VOPD) runs only in wave32, and this code is read as wave64")]
    shares_reads = "paired_moves" in variant.checks  # since RDNA 4, where both halves may also read one register
    if shares_reads and variant.mnemonic == second_mnemonic(variant) == _MOVE:
        return  # the second move reads through the port that neither would use
    of_x, of_y = _reads(variant, "X", variant.mnemonic), _reads(variant, "Y", second_mnemonic(variant))
    for port in sorted(of_x.keys() & of_y.keys()):
        x, y = of_x[port], of_y[port]
        may_share = shares_reads and port != 2
        mask = x.field.bits.mask | y.field.bits.mask if may_share else x.low_bits | x.vgpr_bit | y.low_bits | y.vgpr_bit
        yield mask, partial(_bank_conflict, port, x, y, may_share)


def _bank_conflict(port: int, x: _Read, y: _Read, may_share: bool, word: int) -> list[Problem]:
    if (bank := x.bank(word)) is None or bank != y.bank(word):
        return []
    if may_share and x.field.bits.extract(word) == y.field.bits.extract(word):
        message = f"{x.field.name} and {y.field.name} are one VGPR, which AMD's manual allows and LLVM 22 refuses"
        return [Problem("note", message, x.field.bits.mask | y.field.bits.mask)]
    if port == 2:
        rule = f"are both {('even', 'odd')[bank]}: of a pair's two addends, one must be odd and the other even"
    else:
        place = ("first", "second")[port]
        rule = f"are both in VGPR bank {bank}: a pair's {place} sources must differ in their number modulo {_BANKS}"
    return [Problem("error", f"{x.field.name} and {y.field.name} {rule}", x.low_bits | y.low_bits)]


_RULES: dict[str, Callable[[Target, Variant], Iterator[Test]]] = {
    "unconfirmed_when": _unconfirmed_when,
    "separate_destination": partial(
        _overlap, "the destination of {} must not overlap a source", ("SRC0", "SRC1", "SRC2"), False
    ),
    "whole_accumulator": partial(_overlap, "SRC2 must be the destination's registers or none of them", ("SRC2",), True),
    "even_address": _even_address,
    "dual_issue": _dual_issue,
}
