"""Compares what words read and write with LLVM's instruction descriptions, which `llvm_effects.cpp` prints."""

import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ....codec.api import decode
from ....codec.instruction import Instruction
from ....isa.effect_rules import Patterns
from ....isa.effects import effects_for
from ....isa.fields import Condition
from ....isa.target import Target
from .llvm import cpu_of

_CONFIG, _COMPILER = "llvm-config-22", "g++"
_NUMBERED = re.compile(r"(?:([SVA])GPR|(TTMP))(\d+)(?:_gfx9plus)?(?:_(?:LO|HI)16)?")
_SPECIAL = re.compile(r"((?:VCC|EXEC|FLAT_SCR|XNACK_MASK)_(?:LO|HI)|M0|SCC)(?:_vi|_gfxpre11|_gfx11plus)?")
_STANDS_FOR = {"SRC_VCCZ": "VCC_LO VCC_HI", "SRC_EXECZ": "EXEC_LO EXEC_HI", "SRC_SCC": "SCC", "LDS_DIRECT": "M0"}


class Described(NamedTuple):
    """What LLVM says of a word."""

    reads: set[str]
    writes: set[str]
    flow: str


class Settled(NamedTuple):
    """Differences from LLVM that `docs/effects-amd.md` explains, for the variants whose keys match."""

    keys: str
    differences: str  # as `differences` names them
    when: str = ""
    targets: str = "*"  # with their mode, if that is not wave32


SETTLED = (
    # LLVM does not tie a result to the bits or lanes that it keeps.
    Settled("s_cmov* s_bitset*", "reads+SDST"),
    Settled("v_pk_fmac_f16* v_cvt_pkaccum* v_m??3_?16* v_mad_?16* v_fma_f16* v_div_fixup_f16*", "reads+VDST"),
    Settled("v_add_i16* v_sub_i16* v_interp_p2_f16* v_interp_p2_f32_e64", "reads+VDST"),
    Settled("v_bitop3_b16* v_ashr_pk_* v_cvt_scalef32_sr_pk_fp4_* *_load_block", "reads+VDST"),
    Settled("v_*16 v_*16_e?? v_*16_*dpp* v_cvt_f16_f32* v_interp_p2_rtz_*", "reads+VDST", targets="gfx1*"),
    Settled("*_sdwa", "reads+VDST", "DST_U=2"),
    Settled("*_load_*d16*", "reads+VDST reads+VDATA"),
    Settled("image_*", "reads+VDATA", "D16=1"),
    Settled("buffer_load_* image_*", "reads+VDATA", "TFE=1"),
    # It lacks an unnamed register.
    Settled("s_set_gpr_idx_mode v_interp_p2_f16*", "reads+m0"),
    Settled("ds_*", "reads+m0", "GDS=1"),
    Settled("scratch_load_*", "reads+flat_scratch"),
    Settled("s_cbranch_?_fork s_cbranch_join", "reads+exec writes+exec branch/next"),
    Settled("s_subvector_loop_*", "reads+exec writes+exec writes+SDST"),
    Settled("v_movrelsd_2_* v_swaprel_*", "reads+exec"),
    Settled("s_trap", "writes+ttmp call/next"),
    # It has a register that the word does not use.
    Settled("ds_*", "reads-m0", "GDS=0"),
    Settled("ds_*_gs_reg_rtn ds_bpermute_fi_b32 ds_bvh_* ds_nop", "reads-m0"),
    Settled("v_interp_*", "reads-m0", targets="gfx11* gfx12*"),
    Settled("flat_* scratch_* s_scratch_*", "reads-flat_scratch", targets="gfx1*"),
    Settled("*_dpp", "reads-VDST", "BOUND_CTRL=1&ROW_MASK=15&BANK_MASK=15"),
    Settled("*_dpp8", "reads-VDST"),
    Settled("v_permlane*16_*", "reads-VDST", "OPSEL=1..3"),
    Settled("v_permlane64_*", "reads-SRC0 writes-VDST", targets="gfx1???"),  # in wave32
    Settled("*cmpswap*", "writes-SDATA writes-VDATA"),
    Settled("image_atomic_*", "writes-VDATA"),
    Settled("v_cmp*_class_*_sdwa", "writes-vcc", "SD=1"),
    Settled("buffer_wb* buffer_inv* buffer_gl?_inv global_inv global_wb* v_s_*", "reads-exec"),
    Settled("s_setvskip", "writes-scc"),
    Settled("s_barrier_signal_isfirst", "reads-scc"),
    Settled("s_rfe_restore_b64", "reads-SSRC1"),
    Settled("exp", "reads-v"),
    # It names registers where the word holds only a base.
    Settled("s_movrel*", "reads-SSRC0 reads-SDST writes-SDST"),
    Settled("v_movrel* v_swaprel_*", "reads-SRC0 reads-VDST writes-SRC0 writes-VDST"),
    Settled("image_*", "reads-VADDR", targets="vega gfx9*"),
    # It divides flow in another way.
    Settled("s_endpgm* s_code_end", "exit/return"),
    Settled("v_illegal*", "exit/next reads-exec"),
    Settled("s_rfe_*", "return/next"),
    Settled("s_setpc_b64", "return/jump", "SSRC0=30"),
)


def is_available() -> bool:
    """Whether the C++ compiler and the headers of Debian's llvm-22-dev are there."""
    has_programs = shutil.which(_CONFIG) and shutil.which(_COMPILER)
    return bool(has_programs) and Path(_output(_CONFIG, "--includedir").strip(), "llvm", "MC").exists()


def disagreements(target: Target, words: Sequence[bytes]) -> Iterator[str | None]:
    """One outcome for each word, which must be one that LLVM decodes."""
    return map(partial(disagreement, target), words, describe(target, words))


def disagreement(target: Target, data: bytes, described: Described) -> str | None:
    """The differences that are not settled, if there are any."""
    ours = next(decode(target, data))
    unsettled = ["=".join(sorted(names)) for names in differences(ours, described) if not names & _settled(ours)]
    return f"{data.hex()}: {ours.text}: {' '.join(sorted(unsettled))}" if unsettled else None


def describe(target: Target, words: Sequence[bytes]) -> list[Described]:
    """Where LLVM reads register halves only with a feature, that answers for the words that need it."""
    features = f"+wavefrontsize{target.mode.removeprefix('wave') or 64}"
    usual = _described(target, words, features)
    if not (halves := target.facts.get("LLVM's feature for halves")):
        return usual
    with_halves = _described(target, words, f"{features},+{halves}")
    return [other if own.flow == "invalid" else own for own, other in zip(usual, with_halves, strict=True)]


def _described(target: Target, words: Sequence[bytes], features: str) -> list[Described]:
    program = (f"{_built().name}/describe", cpu_of(target), features)
    lines = _output(*program, given="".join(f"{data.hex()}\n" for data in words))
    rows = (line.split("\t") for line in lines.splitlines())
    return [Described(_our_names(reads), _our_names(writes), flow) for reads, writes, flow in rows]


def differences(ours: Instruction, described: Described) -> set[frozenset[str]]:
    """Each difference by its names: `reads+VDST` is ours alone, `writes-scc` is LLVM's, `exit/return` is a flow."""
    if ours.flow is None:
        return {frozenset(["not known"])}
    found = set() if ours.flow == described.flow else {frozenset([f"{ours.flow}/{described.flow}"])}
    reads = {name for operand in ours.operands if operand.read for name in operand.names or ()}
    writes = {name for operand in ours.operands if operand.written for name in operand.names or ()}
    for side, own, its in (("reads", reads, described.reads), ("writes", writes, described.writes)):
        for name in own ^ its:
            found.add(frozenset(f"{side}{'+' if name in own else '-'}{holder}" for holder in _holders(ours, name)))
    return found


def _holders(ours: Instruction, name: str) -> list[str]:
    """A register's file, and the fields that name it."""
    assert ours.variant
    effects = effects_for(ours.target)
    file, number, _ = effects.table.locate(name)
    holders = [
        slot.name
        for slot in effects[ours.variant].slots
        for own, first, count in slot.registers(ours.word, ours.context)
        if own == file and first is not None and first <= number < first + (count or 256)
    ]
    return [file, *holders]


def _settled(ours: Instruction) -> set[str]:
    allowed: set[str] = set()
    for keys, named, when, targets in SETTLED:
        if ours.variant and Patterns(keys).match(ours.variant.key) and Patterns(targets).match(ours.target.full_id):
            fields = ours.variant.by_name
            if not when or (when.partition("=")[0] in fields and Condition.parse(when, fields).holds(ours.word)):
                allowed.update(named.split())
    return allowed


def _our_names(listed: str) -> set[str]:
    """LLVM lists each register with all its parts, of which the 32-bit ones are kept. A half stands for its VGPR."""
    names = set()
    for name in (name for part in listed.split() for name in _STANDS_FOR.get(part, part).split()):
        if found := _NUMBERED.fullmatch(name):
            names.add((found[1] or found[2]).lower() + found[3])
        elif found := _SPECIAL.fullmatch(name):
            names.add(found[1].replace("SCR", "SCRATCH").lower())
    return names


@cache
def _built() -> TemporaryDirectory[str]:
    folder, source = TemporaryDirectory(), Path(__file__).with_name("llvm_effects.cpp")
    flags = _output(_CONFIG, "--cxxflags", "--ldflags", "--libs").split()
    _output(_COMPILER, str(source), *flags, "-o", f"{folder.name}/describe")
    return folder


def _output(*command: str, given: str = "") -> str:
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout
