"""The fields of AMD's kernel descriptor. Names and places are LLVM's; the meanings are model-written."""

from enum import Flag, auto
from typing import NamedTuple


class Generation(Flag):
    """GPUs whose descriptors are alike."""

    GFX9 = auto()
    GFX90A = auto()
    GFX942 = auto()
    GFX10 = auto()
    GFX11 = auto()
    GFX12 = auto()


_ALL = ~Generation(0)
_UNIFIED = Generation.GFX90A | Generation.GFX942
RDNA = Generation.GFX10 | Generation.GFX11 | Generation.GFX12
_GFX11, _GFX12 = Generation.GFX11, Generation.GFX12


class FieldLayout(NamedTuple):
    name: str
    low: int
    width: int
    meaning: str
    generations: Generation = _ALL
    values: tuple[str, ...] = ()
    unit: str = ""
    scale: int = 1


class WordLayout(NamedTuple):
    name: str
    offset: int
    size: int
    fields: tuple[FieldLayout, ...] = ()


def _flag(name: str, bit: int, meaning: str, generations: Generation = _ALL) -> FieldLayout:
    return FieldLayout(name, bit, 1, meaning, generations, ("no", "yes"))


def _number(name: str, offset: int, size: int, meaning: str, unit: str = "bytes") -> WordLayout:
    return WordLayout(name, offset, size, (FieldLayout(name, 0, 8 * size, meaning, unit=unit),))


# In the order in which they fill the registers: the field that asks for each, its SGPRs, and what they hold.
USER_SGPRS = (
    ("ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER", 4, "scratch buffer descriptor"),
    ("ENABLE_SGPR_DISPATCH_PTR", 2, "dispatch packet pointer"),
    ("ENABLE_SGPR_QUEUE_PTR", 2, "queue pointer"),
    ("ENABLE_SGPR_KERNARG_SEGMENT_PTR", 2, "kernarg pointer"),
    ("ENABLE_SGPR_DISPATCH_ID", 2, "dispatch id"),
    ("ENABLE_SGPR_FLAT_SCRATCH_INIT", 2, "flat scratch base"),
    ("ENABLE_SGPR_PRIVATE_SEGMENT_SIZE", 1, "scratch size"),
)
GRID_SGPRS = tuple((f"ENABLE_SGPR_GRID_WORKGROUP_COUNT_{a.upper()}", 1, f"workgroup count {a}") for a in "xyz")
SYSTEM_SGPRS = (
    *((f"ENABLE_SGPR_WORKGROUP_ID_{axis.upper()}", f"workgroup id {axis}") for axis in "xyz"),
    ("ENABLE_SGPR_WORKGROUP_INFO", "workgroup info"),
)
_EXCEPTIONS = {
    "IEEE_754_FP_INVALID_OPERATION": "an invalid operation",
    "FP_DENORMAL_SOURCE": "a denormal input",
    "IEEE_754_FP_DIVISION_BY_ZERO": "a float division by zero",
    "IEEE_754_FP_OVERFLOW": "overflow",
    "IEEE_754_FP_UNDERFLOW": "underflow",
    "IEEE_754_FP_INEXACT": "an inexact result",
    "INT_DIVIDE_BY_ZERO": "an integer division by zero",
}
_ROUNDING = ("to nearest even", "toward +infinity", "toward -infinity", "toward zero")
_DENORMALS = ("flush inputs and results", "flush results", "flush inputs", "keep")
_BY_HARDWARE = "; the command processor sets it"

_RSRC1 = (
    FieldLayout("GRANULATED_WORKITEM_VGPR_COUNT", 0, 6, "Blocks of vector registers for each work-item, less one"),
    FieldLayout("GRANULATED_WAVEFRONT_SGPR_COUNT", 6, 4, "Blocks of scalar registers for each wave, less one", ~RDNA),
    FieldLayout("PRIORITY", 10, 2, "The wave's first priority" + _BY_HARDWARE),
    FieldLayout("FLOAT_ROUND_MODE_32", 12, 2, "Rounding of 32-bit floats", values=_ROUNDING),
    FieldLayout("FLOAT_ROUND_MODE_16_64", 14, 2, "Rounding of 16-bit and 64-bit floats", values=_ROUNDING),
    FieldLayout("FLOAT_DENORM_MODE_32", 16, 2, "Denormal 32-bit floats", values=_DENORMALS),
    FieldLayout("FLOAT_DENORM_MODE_16_64", 18, 2, "Denormal 16-bit and 64-bit floats", values=_DENORMALS),
    _flag("PRIV", 20, "Start with the trap handler's privileges" + _BY_HARDWARE),
    _flag("ENABLE_DX10_CLAMP", 21, "Clamping turns NaN into 0", ~_GFX12),
    _flag("ENABLE_WG_RR_EN", 21, "Workgroups take turns, instead of the oldest going first", _GFX12),
    _flag("DEBUG_MODE", 22, "Start in single-step mode" + _BY_HARDWARE),
    _flag("ENABLE_IEEE_MODE", 23, "Quiet and propagate signalling NaNs as IEEE 754 says", ~_GFX12),
    _flag("DISABLE_PERF", 23, "Leave the waves out of performance counters", _GFX12),
    _flag("BULKY", 24, "One workgroup to a compute unit" + _BY_HARDWARE),
    _flag("CDBG_USER", 25, "A flag for debuggers" + _BY_HARDWARE),
    _flag("FP16_OVFL", 26, "A 16-bit float overflows to the largest finite value, not to infinity"),
    _flag("WGP_MODE", 29, "A workgroup may use both compute units of a workgroup processor", RDNA),
    _flag("MEM_ORDERED", 30, "Loads, returning atomics and samples complete in order with each other", RDNA),
    _flag("FWD_PROGRESS", 31, "Schedule so that every wave makes progress, instead of the oldest first", RDNA),
)
_RSRC2 = (
    _flag("ENABLE_PRIVATE_SEGMENT", 0, "Set up scratch memory"),
    FieldLayout("USER_SGPR_COUNT", 1, 5, "SGPRs filled from the dispatch. System SGPRs follow them", unit="SGPRs"),
    _flag("ENABLE_TRAP_HANDLER", 6, "There is a trap handler" + _BY_HARDWARE, ~_GFX12),
    _flag("ENABLE_DYNAMIC_VGPR", 6, "A wave allocates its VGPRs as it runs", _GFX12),
    *(_flag(field, bit, f"Preload the {name}") for bit, (field, name) in enumerate(SYSTEM_SGPRS, 7)),
    FieldLayout(
        "ENABLE_VGPR_WORKITEM_ID", 11, 2, "Work-item ids to preload", values=("x", "x, y", "x, y, z", "undefined")
    ),
    _flag("ENABLE_EXCEPTION_ADDRESS_WATCH", 13, "Trap on a watched address" + _BY_HARDWARE),
    _flag("ENABLE_EXCEPTION_MEMORY", 14, "Trap on a memory violation" + _BY_HARDWARE),
    FieldLayout("GRANULATED_LDS_SIZE", 15, 9, "Blocks of local data share for each workgroup" + _BY_HARDWARE),
    *(
        _flag(f"ENABLE_EXCEPTION_{name}", bit, f"Trap on {what}")
        for bit, (name, what) in enumerate(_EXCEPTIONS.items(), 24)
    ),
)
_PREFETCH = "Code to prefetch before the wave starts"
_RSRC3 = (
    FieldLayout("ACCUM_OFFSET", 0, 6, "Where AGPRs start in the vector file, in fours, less one", _UNIFIED),
    FieldLayout("SHARED_VGPR_COUNT", 0, 4, "VGPRs that a wave64's halves share", RDNA & ~_GFX12, unit="VGPRs", scale=8),
    FieldLayout("INST_PREF_SIZE", 4, 6, _PREFETCH, _GFX11, unit="bytes", scale=128),
    FieldLayout("INST_PREF_SIZE", 4, 8, _PREFETCH, _GFX12, unit="bytes", scale=128),
    _flag("TRAP_ON_START", 10, "Trap when a wave starts" + _BY_HARDWARE, _GFX11),
    _flag("TRAP_ON_END", 11, "Trap when a wave ends" + _BY_HARDWARE, _GFX11),
    _flag("GLG_EN", 13, "Ask for the group launch guarantee", _GFX12),
    _flag("TG_SPLIT", 16, "A workgroup's waves may run on different compute units", _UNIFIED),
    _flag("IMAGE_OP", 31, "The kernel has image instructions", _GFX11 | _GFX12),
)
_USER_FLAGS = tuple(_flag(field, bit, f"Preload the {name}") for bit, (field, _, name) in enumerate(USER_SGPRS))
_WAVE32 = _flag("ENABLE_WAVEFRONT_SIZE32", 10, "A wave has 32 lanes, not 64", RDNA)
_DYNAMIC_STACK = "The stack may outgrow the fixed scratch size"
_PRELOAD = (
    FieldLayout("KERNARG_PRELOAD_SPEC_LENGTH", 0, 7, "Arguments to preload into SGPRs", _UNIFIED, unit="dwords"),
    FieldLayout("KERNARG_PRELOAD_SPEC_OFFSET", 7, 9, "Where the preloaded ones start", _UNIFIED, unit="bytes", scale=4),
)

_ENTRY = _number("KERNEL_CODE_ENTRY_BYTE_OFFSET", 16, 8, "From here to the code. It is 0 until the object is linked")
_RSRC_WORDS = (WordLayout("COMPUTE_PGM_RSRC1", 48, 4, _RSRC1), WordLayout("COMPUTE_PGM_RSRC2", 52, 4, _RSRC2))
_LDS = "Local data share for each workgroup, without what the dispatch adds"
_SCRATCH, _KERNARG = "Scratch memory for each work-item", "The size of the arguments"

WORDS = (
    _number("GROUP_SEGMENT_FIXED_SIZE", 0, 4, _LDS),
    _number("PRIVATE_SEGMENT_FIXED_SIZE", 4, 4, _SCRATCH),
    _number("KERNARG_SIZE", 8, 4, _KERNARG),
    WordLayout("RESERVED", 12, 4),
    _ENTRY,
    WordLayout("RESERVED", 24, 20),
    WordLayout("COMPUTE_PGM_RSRC3", 44, 4, _RSRC3),
    *_RSRC_WORDS,
    WordLayout(
        "KERNEL_CODE_PROPERTIES", 56, 2, (*_USER_FLAGS, _WAVE32, _flag("USES_DYNAMIC_STACK", 11, _DYNAMIC_STACK))
    ),
    WordLayout("KERNARG_PRELOAD", 58, 2, _PRELOAD),
    WordLayout("RESERVED", 60, 4),
)

# The words of a version 2 header that bear on the code, under the descriptor's names where it has the same.
_HEADER_PROPERTIES = (
    *_USER_FLAGS,
    *(_flag(field, bit, f"Preload the {name}") for bit, (field, _, name) in enumerate(GRID_SGPRS, 7)),
    _WAVE32,
    _flag("ENABLE_ORDERED_APPEND_GDS", 16, "Use the GDS's ordered append"),
    FieldLayout(
        "PRIVATE_ELEMENT_SIZE", 17, 2, "Bytes by which lanes' scratch interleaves", values=("2", "4", "8", "16")
    ),
    _flag("IS_PTR64", 19, "Global addresses have 64 bits"),
    _flag("USES_DYNAMIC_STACK", 20, _DYNAMIC_STACK),
    _flag("IS_DEBUG_ENABLED", 21, "Compiled for debugging"),
    _flag("IS_XNACK_ENABLED", 22, "Compiled so that memory accesses can be replayed"),
)
HEADER_WORDS = (
    _ENTRY,
    *_RSRC_WORDS,
    WordLayout("KERNEL_CODE_PROPERTIES", 56, 4, _HEADER_PROPERTIES),
    _number("PRIVATE_SEGMENT_FIXED_SIZE", 60, 4, _SCRATCH),
    _number("GROUP_SEGMENT_FIXED_SIZE", 64, 4, _LDS),
    _number("KERNARG_SIZE", 72, 8, _KERNARG),
    _number("WAVEFRONT_SGPR_COUNT", 84, 2, "Scalar registers that a wave uses", "SGPRs"),
    _number("WORKITEM_VGPR_COUNT", 86, 2, "Vector registers that a work-item uses", "VGPRs"),
)
