"""Addresses in AMD code that are no branch offsets: the literals that are added to `s_getpc_b64`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...analysis.diff_addresses import Anchor, CodeAddresses, Place, Reference, field_mask
from ...analysis.function import Function
from ...analysis.step import Step
from ...isa.operands import Flow

_GET_PC = "s_getpc_b64"
_LOW_SIGNS = {"s_add_u32": 1, "s_add_co_u32": 1, "s_sub_u32": -1, "s_sub_co_u32": -1}
_HIGH = ("s_addc_u32", "s_add_co_ci_u32", "s_subb_u32", "s_sub_co_ci_u32")
_LONGEST_SEQUENCE = 256
_LITERAL, _MINUS_ONE = 255, 193
_INLINE_INTEGERS = {128: 0, _MINUS_ONE: 0xFFFFFFFF}


class _Sum(NamedTuple):
    """The lines that add an offset to the program counter."""

    reader: int
    low: int | None
    high: int | None
    is_understood: bool
    """Nothing else reads the counter's low half."""


class AmdAddresses(CodeAddresses):
    reach_other_functions = True

    def references(self, function: Function) -> dict[int, Reference]:
        found, steps = super().references(function), function.steps
        for reader, low, high, _ in _sums(function):
            if low is None or function.symbol_in(low) is not None:
                continue
            pc, sign = function.addresses[reader] + steps[reader].size, _LOW_SIGNS[steps[low].mnemonic or ""]
            lower = _constant(steps[low]) or 0
            upper = _constant(steps[high]) if high is not None else -(lower >> 31)
            offset = (((upper or 0) << 32 | lower) + (1 << 63)) % (1 << 64) - (1 << 63)
            places = (Place(Anchor.TARGET, pc + sign * offset), Place(Anchor.PC, pc))
            distance = "({0} - {1})" if sign > 0 else "({1} - ({0}))"
            mask = field_mask(function, low, "LITERAL")
            found[low] = Reference(mask, places[0].address, f"{distance} & 0xffffffff", places, is_computed=True)
            if high is not None and _has_literal(steps[high]):
                found[high] = Reference(field_mask(function, high, "LITERAL"), None, f"{distance} >> 32", places)
        return found

    def anchor_after(self, function: Function, line: int) -> Anchor | None:
        return Anchor.PC if function.steps[line].mnemonic == _GET_PC else None

    def unfollowed(self, function: Function, references: dict[int, Reference]) -> Iterator[tuple[int, str]]:
        for found in _sums(function):
            if not found.is_understood:
                yield found.reader, "it is not known what is worked out from this address"

    def program_counters(self, function: Function) -> dict[int, int]:
        return {
            line: function.addresses[reader] + function.steps[reader].size
            for reader, *lines, _ in _sums(function)
            for line in lines
            if line is not None
        }

    def may_reach_far(self, code: bytes) -> bool:
        example = next(variant.example for variant in self.target.variants_of(_GET_PC)).to_bytes(4, "little")
        return bool(re.search(re.escape(example[1:2]) + rb"[\x80-\xff]" + re.escape(example[3:]), code))


def _sums(function: Function) -> Iterator[_Sum]:
    steps = function.steps
    for reader in (line for line, step in enumerate(steps) if step.mnemonic == _GET_PC):
        low_half = steps[reader].writes & -steps[reader].writes
        high_half = steps[reader].writes ^ low_half
        low = high = None
        is_understood = True
        for line in range(reader + 1, min(reader + _LONGEST_SEQUENCE, len(steps))):
            step = steps[line]
            if step.reads & low_half:
                if low is None and step.mnemonic in _LOW_SIGNS and _has_literal(step):
                    low = line
                else:
                    is_understood = False
            elif step.reads & high_half and low is not None and step.mnemonic in _HIGH and _constant(step) is not None:
                high = line
            low_half &= ~step.writes
            if step.mnemonic != "s_sext_i32_i16":  # GFX12 widens the upper half first
                high_half &= ~step.writes
            if not low_half | high_half or step.transfer is not Flow.NEXT:
                break
        yield _Sum(reader, low, high, is_understood and (low is not None or not low_half))


def _has_literal(step: Step) -> bool:
    return _LITERAL in (step.field("SSRC0"), step.field("SSRC1"))


def _constant(step: Step) -> int | None:
    return step.field("LITERAL") if _has_literal(step) else _INLINE_INTEGERS.get(step.field("SSRC1") or 0)
