"""Addresses in AMD code that are no branch offsets: the literals that are added to `s_getpc_b64`."""

from ...analysis.diff_addresses import CodeAddresses, Reference, field_mask
from ...analysis.function import Function

_LOW_SIGNS = {"s_add_u32": 1, "s_add_co_u32": 1, "s_sub_u32": -1, "s_sub_co_u32": -1}
_HIGH = ("s_addc_u32", "s_add_co_ci_u32", "s_subb_u32", "s_sub_co_ci_u32")
_LONGEST_SEQUENCE = 12


class AmdAddresses(CodeAddresses):
    reach_other_functions = True

    def references(self, function: Function) -> dict[int, Reference]:
        found, steps = super().references(function), function.steps
        for start in (line for line, step in enumerate(steps) if step.mnemonic == "s_getpc_b64"):
            pc, halves = function.addresses[start] + steps[start].size, steps[start].writes
            for line in range(start + 1, min(start + _LONGEST_SEQUENCE, len(steps))):
                step = steps[line]
                if step.reads & halves and step.size == 8 and function.symbol_in(line) is None:
                    mask, offset = field_mask(function, line, "LITERAL"), (step.word >> 32 ^ 1 << 31) - (1 << 31)
                    if step.mnemonic in _LOW_SIGNS:
                        found[line] = Reference(mask, pc + _LOW_SIGNS[step.mnemonic] * offset, is_computed=True)
                    elif step.mnemonic in _HIGH and offset in (0, -1):
                        found[line] = Reference(mask, None)
                if step.mnemonic != "s_sext_i32_i16":  # GFX12 widens the upper half first
                    halves &= ~step.writes
        return found
