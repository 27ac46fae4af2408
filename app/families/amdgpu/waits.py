"""What a wait instruction waits for."""

from typing import NamedTuple

from ...codec.instruction import Instruction
from ...isa.bits import Bits
from .types.macros import WaitCounts

# The instructions that wait for one counter or two, with no macro: each counter, and its bits in SIMM16.
_OWN_COUNTERS = {
    "s_waitcnt_vscnt": {"vscnt": "5:0"},
    "s_waitcnt_vmcnt": {"vmcnt": "5:0"},
    "s_waitcnt_expcnt": {"expcnt": "2:0"},
    "s_waitcnt_lgkmcnt": {"lgkmcnt": "5:0"},
    "s_wait_loadcnt": {"loadcnt": "5:0"},
    "s_wait_storecnt": {"storecnt": "5:0"},
    "s_wait_samplecnt": {"samplecnt": "5:0"},
    "s_wait_bvhcnt": {"bvhcnt": "2:0"},
    "s_wait_expcnt": {"expcnt": "2:0"},
    "s_wait_dscnt": {"dscnt": "5:0"},
    "s_wait_kmcnt": {"kmcnt": "4:0"},
    "s_wait_loadcnt_dscnt": {"loadcnt": "13:8", "dscnt": "5:0"},
    "s_wait_storecnt_dscnt": {"storecnt": "13:8", "dscnt": "5:0"},
}
# What the counters count that `s_waitcnt` does not have. `{s}` is where a plural ends.
_COUNTED = {
    "vscnt": "vector memory store{s}",
    "loadcnt": "vector memory load{s}",
    "storecnt": "vector memory store{s}",
    "samplecnt": "image sample{s} or gather{s}",
    "bvhcnt": "ray intersection{s}",
    "dscnt": "LDS operation{s}",
    "kmcnt": "scalar memory or message operation{s}",
}


class Limit(NamedTuple):
    """A counter must fall to `most`."""

    counter: str
    most: int
    counted: str  # with `{s}` where a plural ends


def limits_of(instruction: Instruction) -> list[Limit] | None:
    """None if it is no wait. A counter at its highest value is not waited for."""
    field = instruction.variant.by_name.get("SIMM16") if instruction.variant else None
    if not field:
        return None
    value = field.bits.extract(instruction.word)
    if instruction.mnemonic == "s_waitcnt" and instruction.target.mnemonic_named("s_wait_loadcnt"):
        value = 0  # with the split counters, it ignores its operand and waits for everything
    if isinstance(counts := field.type, WaitCounts):
        return [Limit(name, most, counts.counted[name]) for name, most in counts.limits(value).items()]
    if not (own := _OWN_COUNTERS.get(instruction.mnemonic or "")):
        return None
    combined = instruction.target.shared_scope.find_type("wait_counts", field.bits.width)
    assert isinstance(combined, WaitCounts)
    counted, counters = _COUNTED | combined.counted, {name: Bits.parse(bits) for name, bits in own.items()}
    return [Limit(name, bits.extract(value), counted[name]) for name, bits in counters.items() if ~value & bits.mask]
