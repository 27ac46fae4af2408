"""Holds `check` against LLVM's passes on random short sequences.

    python -m benchmarks.amd_hazard_pairs [COUNT [TARGET...]]

Libraries use few of the matrix instructions and none of the graphics ones, so these sequences try the rest.
"""

import random
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from isaview.analysis.function import Function, Piece
from isaview.analysis.hazards import NOT_JUDGED
from isaview.codec.api import decode
from isaview.codec.instruction import Instruction
from isaview.isa.target import Target, all_targets, find_target
from isaview.listing.source.api import encode

from .llvm_hazards import Added, Passes

# V, A and S are registers, with their count after them. M is a lane mask and C is VCC. A target takes the lines it has.
_LINES = """
v_mov_b32 V, V | v_mov_b32 V, S | v_add_f32 V, V, V | v_fma_f32 V, V, V, V | v_fma_f64 V2, V2, V2, V2 | v_nop
v_rcp_f32 V, V | v_sqrt_f16 V, V | v_exp_f32 V, V | v_div_fmas_f32 V, V, V, V | v_div_scale_f32 V, C, V, V, V
v_cmp_eq_u32 C, V, V | v_cmp_lt_f32_e64 M, V, V | v_cmpx_eq_u32 C, V, V | v_cmpx_eq_u32 V, V | v_cndmask_b32 V, V, V, C
v_cndmask_b32_e64 V, V, V, M | v_add_co_u32 V, C, V, V | v_addc_co_u32 V, C, V, V, C | v_add_co_ci_u32 V, C, V, V, C
v_readlane_b32 S, V, S | v_readfirstlane_b32 S, V | v_writelane_b32 V, 1, S | v_mov_b32_dpp V, V row_shl:1
v_add_f32_dpp V, V, V row_shr:1 | v_mov_b32_sdwa V, V dst_sel:WORD_1 | v_fma_mixhi_f16 V, V, V, V
v_fma_mixlo_f16 V, V, V, V | v_mad_u16 V, V, V, V op_sel:[0,0,0,1] | v_cvt_pk_fp8_f32 V, V, V op_sel:[0,0,1]
v_cvt_sr_fp8_f32 V, V, V op_sel:[0,0,1,0] | v_cvt_scalef32_pk_fp4_f32 V, V, V, V
v_cvt_scalef32_sr_fp8_f32 V, V, V, V op_sel:[0,0,1,0] | v_pk_add_f16 V, V, V | v_dot2_f32_f16 V, V, V, V
v_dot4_i32_i8 V, V, V, V | v_dot2c_f32_f16 V, V, V | v_permlane16_b32 V, V, S, S | v_permlane32_swap_b32 V, V
v_accvgpr_read_b32 V, A | v_accvgpr_write_b32 A, V | v_interp_p1_f32 V, V, attr0.x | s_mov_b32 S, S | s_mov_b32 m0, S
s_mov_b32 exec_lo, S | s_mov_b32 S, exec_lo | s_mov_b32 vcc_lo, S | s_mov_b32 S, vcc_lo | s_setreg_b32 hwreg(1, 0, 4), S
s_getreg_b32 S, hwreg(1) | s_getreg_b32 S, hwreg(2) | s_ttracedata | s_denorm_mode 3 | global_store_dwordx4 V2, V4, off
global_store_dword V, V, S2 | buffer_store_dwordx4 V4, off, S4, 0 | ds_write_b32 V, V | global_load_dword V, V2, off
global_load_short_d16 V, V2, off | flat_load_dword V, V2 | ds_read_b32 V, V | s_load_dword S, S2, 0
global_atomic_fmax V2, V, off | lds_param_load V, attr0.x wait_vdst:2
ds_param_load V, attr0.x wait_va_vdst:2 wait_vm_vsrc:1 | v_interp_p10_f32 V, V, V, V wait_exp:1 | exp mrt0 V, V, V, V
image_sample V, V2, s[8:15], S4 dmask:0x1 dim:SQ_RSRC_IMG_2D | s_nop 0 | s_nop 2 | s_waitcnt vmcnt(1)
s_waitcnt lgkmcnt(1) | s_wait_loadcnt 0x1 | s_cbranch_scc0 0
"""
_PLACEHOLDER = re.compile(r"\b([VASMC])(\d?)\b(?!_)")
_MATRIX = re.compile(r"v_(s?mfma|s?wmma)c?_\w*\dx\d")
_RUN = re.compile(r"\b([va])(?:\[(\d+):(\d+)\]|\d+)")
_SHOWN = 4


def sequences(target: Target, count: int) -> Iterator[list[Instruction]]:
    chance = random.Random(target.full_id)
    plain = [line.strip() for line in re.split("[|\n]", _LINES) if line.strip()]
    matrices = [variant for name in target.mnemonics if _MATRIX.match(name) for variant in target.variants_of(name)]
    examples = [next(decode(target, own.example.to_bytes(own.size_of(own.example), "little"))).text for own in matrices]

    def register(found: re.Match[str]) -> str:
        is_narrow = target.mode == "wave32"
        if found[1] == "C":
            return "vcc_lo" if is_narrow else "vcc"
        width = 2 - is_narrow if found[1] == "M" else int(found[2] or 1)
        file, first = found[1].lower().replace("m", "s"), chance.randrange(2) * width
        return f"{file}{first}" if width == 1 else f"{file}[{first}:{first + width - 1}]"

    def moved(found: re.Match[str]) -> str:
        first = chance.choice((0, 0, 2, 64))
        return f"{found[1]}[{first}:{first + int(found[3]) - int(found[2])}]" if found[2] else f"{found[1]}{first}"

    def line() -> Instruction:
        while True:
            if examples and chance.random() < 0.3:
                name, operands = chance.choice(examples).split(" ", 1)
                result, *factors, _ = operands.split(", ")
                is_dense = name.startswith(("v_mfma", "v_wmma")) and len(factors) == 2
                text = _RUN.sub(moved, f"{name} " + (", ".join([result, *factors, result]) if is_dense else operands))
            else:
                text = _PLACEHOLDER.sub(register, chance.choice(plain))
            if isinstance(found := encode(target, text)[0], Instruction) and not found.has_error:
                return found

    pool = [line() for _ in range(600)]
    return (chance.choices(pool, k=chance.choice((2, 2, 3, 4))) for _ in range(count))


class Lack(NamedTuple):
    """The first place in some code that lacks something."""

    offset: int
    states: int  # 0 where it lacks something other than wait states


def our_lack(target: Target, code: bytes) -> Lack | None:
    function = Function(target, None, [Piece(0, code)])
    found = [own for own in function.hazards if own.rule != NOT_JUDGED]
    fixes = [own.fix for own in found if own.line == found[0].line]
    states = [int(count) + 1 for fix in fixes for count in re.findall(r"s_nop (\d+)", fix)]
    are_all_nops = all("s_nop" in fix for fix in fixes)
    return Lack(function.addresses[found[0].line], sum(states) * are_all_nops) if found else None


def their_lack(added: set[Added], stop: int) -> Lack | None:
    if not (first := [own for own in added if own.offset == min(added).offset < stop]):
        return None
    are_all_nops = all(own.opcode == "S_NOP" for own in first)
    return Lack(first[0].offset, sum(own.immediate + 1 for own in first) * are_all_nops)


def compare(target: Target, count: int) -> Iterator[tuple[list[Instruction], Lack | None, Lack | None]]:
    """Each sequence, with what LLVM finds and what isaview finds."""
    cases, end = list(sequences(target, count)), b"".join(own.data for own in encode(target, "s_endpgm"))
    codes = [b"".join(line.data for line in case) for case in cases]
    answers = Passes(target, False).added_to([code + end for code in codes])
    for case, code, added in zip(cases, codes, answers, strict=True):
        yield case, their_lack(added or set(), len(code)), our_lack(target, code + end)


def amd_targets() -> list[Target]:
    return [own.in_mode(mode) for own in all_targets() if own.family == "amdgpu" for mode in own.modes or [""]]


def main(count: int = 2000, *names: str) -> None:
    for target in map(find_target, names) if names else amd_targets():
        outcomes = list(compare(target, count))
        differing = sorted((own for own in outcomes if own[1] != own[2]), key=lambda own: len(own[0]))
        lacking = sum(theirs is not None for _, theirs, _ in outcomes)
        print(f"{target.full_id}: {count - len(differing):,} of {count:,} agree; LLVM adds to {lacking:,}")
        for case, theirs, ours in differing[:_SHOWN]:
            print(f"    {' ; '.join(line.text for line in case)}: LLVM {theirs}, isaview {ours}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]), *sys.argv[2:])
