"""The edits that `isaview patch` refuses without `--force`, in files that ptxas, nvlink and llvm-mc make."""

import re
import shutil
import subprocess
from functools import cache
from importlib.metadata import PackageNotFoundError
from pathlib import Path

import pytest
from isaview.families.sass.derive.ptx import disassemble, nvidia_tool
from isaview.listing.patching import Editor
from isaview.objects.binary import Binary

SOURCES, BINARIES = Path(__file__).parent / "patching", Path(__file__).parents[1] / "inputs" / "binaries"
DESCRIPTOR = ".amdhsa_kernel kernel\n.amdhsa_next_free_sgpr 18\n{}\n.end_amdhsa_kernel\n"
V2_KERNEL = """
.amdgpu_hsa_kernel kernel
kernel:
.amd_kernel_code_t
granulated_workitem_vgpr_count = 2
granulated_wavefront_sgpr_count = 1
.end_amd_kernel_code_t
v_mov_b32 v1, 0
s_add_u32 s4, s4, table@rel32@lo+4
s_endpgm
"""


def nvidia(name, *arguments):
    try:
        subprocess.run([nvidia_tool("nvidia-cuda-nvcc", name), *arguments], check=True, capture_output=True)
    except PackageNotFoundError:
        pytest.skip("nvcc is not installed: run `make tools`")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")

    @cache
    def build(name):
        """`sm_90a`, `sm_90a -c` (with ptxas's options), `gfx900`, or `gfx900 v2`."""
        gpu, *options = name.split()
        path = folder / name
        if gpu.startswith("sm_"):
            (source := folder / "k.ptx").write_text((SOURCES / "kernels.ptx").read_text().replace("sm_90a", gpu))
            nvidia("ptxas", f"-arch={gpu}", *options, source, "-o", path)
            return path
        if not shutil.which("llvm-mc-22"):
            pytest.skip("needs Debian's llvm-22")
        vgprs = ".amdhsa_next_free_vgpr " + ("8" if gpu == "gfx900" else "24\n.amdhsa_accum_offset 8")
        text = V2_KERNEL if options else (SOURCES / "kernels.s").read_text() + DESCRIPTOR.format(vgprs)
        triple = "amdgcn-mesa-mesa3d" if options else "amdgcn-amd-amdhsa"
        command = ["llvm-mc-22", f"-triple={triple}", f"-mcpu={gpu}", "-filetype=obj", "-o", path]
        subprocess.run(command, input=text, text=True, check=True)
        return path

    return build


@pytest.fixture
def patch(isaview, tmp_path):
    """Edits the first instruction of a function whose text matches `old`. `{here}` is its address."""

    def run(path, function, old, new, *options):
        listed = isaview("disasm", "--json", "--function", function, path).objects
        address = next(line["address"] for line in listed if re.search(old, line["text"]))
        arguments = ["--function", function, "--address", address, "--output", tmp_path / "copy", *options]
        return isaview("patch", *arguments, path, new.format(here=address))

    return run


@pytest.mark.parametrize(
    ("file", "function", "old", "new", "reason"),
    [
        ("sm_90a -c", "rich", "CALL.ABS", "NOP", "a relocation applies"),
        ("gfx900", "kernel", "s_add_u32", "s_add_u32 s4, s4, 0x1234", "a relocation applies at 0xc"),
        ("gfx900 v2", "kernel", "s_add_u32", ".long 0xbf800000, 0xbf800000", "a relocation applies at 0x108"),
        # fill has 8 registers.
        ("sm_90a", "fill", "S2R", "MOV R6, RZ", "R6 is past the register count: this function has R0 to R5"),
        ("sm_90a", "fill", "S2R", "MOV R0, R40", "R40 is past"),
        ("sm_90a", "fill", "S2R", "LDG.E.128 R4, desc[UR4][R2.64]", "R4 to R7 reach past"),
        ("sm_90a", "fill", "S2R", "LDL.LU.128 R4, [R1]", "R4 to R7 reach past"),
        ("sm_90a", "fill", "S2R", ".long 0x00287919, 0, 0x2100, 0x000e2e00", "R40 is past"),
        ("sm_90a", "grows", "S2R", "MOV R94, RZ", "R0 to R93"),
        ("sm_90a", "grows", "S2R", "HGMMA.64x176x16.F32 R24, gdesc[UR4], RZ, !UPT", "R24 to R111 reach past"),
        ("sm_90a", "rich", "IMAD R", "MOV R40, RZ", "R40 is past"),
        ("sm_90a -c", "square", "IMAD", "MOV R40, RZ", "R40 is past"),
        ("gfx900", "kernel", "v_mov", "v_mov_b32 v8, 0", "v8 is past the register count: this function has v0 to v7"),
        ("gfx900", "kernel", "global", "global_load_dwordx4 v[5:8], v[2:3], off", "v5 to v8 reach past"),
        ("gfx900", "kernel", "v_mov", "s_mov_b32 s20, 0", "s20 is past"),
        ("gfx900", "helper", "v_mov", "v_mov_b32 v8, 0", "could call this function have v0 to v7"),
        ("gfx900 v2", "kernel", "v_mov", "v_mov_b32 v12, 0", "v0 to v11"),
        ("gfx90a", "kernel", "v_mov", "v_mov_b32 v8, 0", "v0 to v7"),
        ("gfx90a", "kernel", "global", "v_accvgpr_write_b32 a16, v0", "a0 to a15"),
        ("gfx942", "kernel", "v_mov", "s_mov_b32 s18, 0", "s0 to s17 (of its 24, the hardware reserves 6)"),
        ("sm_90a", "fill", "S2R", "BRA 0x24", "misaligned: it is inside the instruction at 0x20"),
        ("sm_90a", "fill", "S2R", "BRA 0x100", "outside the function"),
        ("sm_90a", "fill", "S2R", "BSSY B0, -0x10", "outside the function"),
        ("sm_90a", "fill", "S2R", "JMP 0x20", "absolute address"),
        ("sm_90a", "rich", "IMAD R", "BRA 0x10", "outside the function"),
        ("gfx900", "kernel", "s_cbranch", "s_branch 3", "misaligned: it is inside the instruction at 0x10"),
        ("gfx900", "kernel", "s_cbranch", "s_branch 5", "0x1c is outside the function"),
        ("gfx900", "kernel", "v_mov", ".long 0x7e0202ff", "the next instruction's"),
        ("sm_90a", "fill", "EXIT", "NOP", "EIATTR_EXIT_INSTR_OFFSETS records EXIT"),
        ("sm_100a", "fill", "S2R", "@P0 EXIT", "EIATTR_EXIT_INSTR_OFFSETS records each EXIT"),
        ("sm_90a", "rich", "SHFL", "NOP", "EIATTR_COOP_GROUP_INSTR_OFFSETS records SHFL"),
        ("sm_90a", "rich", "S2R", "SHFL.UP PT, R7, R9, R0, 0x1f", "records each SHFL"),
        ("sm_90a", "rich", "SYNCS", "SYNCS.EXCH.64 URZ, [UR20], UR4", "EIATTR_MBARRIER_INSTR_OFFSETS describes"),
        ("sm_90a", "rich", "BRX", "NOP", "EIATTR_INDIRECT_BRANCH_TARGETS records BRX"),
        ("sm_90a", "rich", "BRX", "BRX R4 -0x10", "EIATTR_INDIRECT_BRANCH_TARGETS describes"),
        ("sm_90a", "fill", "S2R", "BRX R4 -0x20", "records each BRX"),
        ("sm_90a", "rich", r"^MOV R\d+, 0x", "MOV R2, 0x10", "the return address of the call"),
        ("sm_90a", "rich", "RET", "RET.REL.NODEC R2 {here}", "return addresses count from 0x0"),
    ],
)
def test_an_unsafe_edit_is_written_only_when_forced(built, patch, tmp_path, file, function, old, new, reason):
    refused = patch(built(file), function, old, new)
    assert (refused.status, list(tmp_path.iterdir())) == (1, [])
    assert reason in refused.err
    forced = patch(built(file), function, old, new, "--force")
    assert (forced.status, reason in forced.err) == (0, True)
    assert (tmp_path / "copy").read_bytes() != built(file).read_bytes()


@pytest.mark.parametrize(
    ("file", "function", "old", "new"),
    [
        ("sm_90a", "fill", "STG", "LDG.E.64 R4, desc[UR4][R2.64]"),
        ("sm_90a", "fill", "STG", "LDL.LU R4, [R2]"),
        ("sm_90a", "fill", "S2R", "UMOV UR40, URZ"),
        ("sm_90a", "fill", "S2R", "BRA 0xf0"),
        ("sm_90a", "fill", "EXIT", "@P0 EXIT"),
        ("sm_90a", "grows", "S2R", "MOV R93, RZ"),
        ("sm_90a", "rich", "SHFL", "SHFL.UP PT, R7, R9, R0, 0x1f"),
        ("sm_90a", "rich", "BRX", "?trans7"),
        ("sm_90a -c", "rich", "S2R", "NOP"),
        ("gfx900", "kernel", "global", "global_load_dwordx4 v[4:7], v[2:3], off"),
        ("gfx900", "kernel", "global", "image_sample v[0:3], v[2:3], s[0:7], s[8:11] dmask:0xf a16"),
        ("gfx900", "kernel", "v_mov", "s_mov_b32 s19, 0"),
        ("gfx900", "kernel", "s_cbranch", "s_branch 2"),
        ("gfx900", "kernel", "s_cbranch", "s_call_b64 s[2:3], 5"),
        ("gfx900", "helper", "v_mov", "v_mov_b32 v7, 0"),
        ("gfx900 v2", "kernel", "v_mov", "v_mov_b32 v11, 0"),
        ("gfx90a v2", "kernel", "v_mov", "v_mov_b32 v23, 0"),
        ("gfx90a", "kernel", "global", "v_accvgpr_write_b32 a15, v7"),
    ],
)
def test_the_nearest_safe_edit_is_not_refused(built, patch, file, function, old, new):
    outcome = patch(built(file), function, old, new)
    assert outcome.status == 0, outcome.err


@pytest.mark.parametrize("file", ["sm_90a", "sm_90a -c", "sm_100a -c", "gfx942"])
def test_typing_an_instruction_as_it_is_changes_nothing(built, file):
    with built(file).open("rb") as stream:
        for code in Binary(stream).select():
            editor = Editor(code)
            lines = editor.lines.between(0, len(editor.lines))
            assert [editor.plan(line.address, line.text).data for line in lines] == [line.data for line in lines]


@pytest.mark.parametrize(("name", "gpu"), [("plain.fatbin", "sm100"), ("host.obj", "sm90")])
def test_a_cubin_inside_another_file_is_checked_too(isaview, tmp_path, name, gpu):
    arguments = ["--arch", gpu, "--function", "fill", "--address", "0x10", "--output", tmp_path / "copy"]
    outcome = isaview("patch", *arguments, BINARIES / name, "@P0 EXIT")
    assert (outcome.status, "EIATTR_EXIT_INSTR_OFFSETS" in outcome.err) == (1, True)


@pytest.mark.parametrize(("file", "holds"), [("sm_90a -c", True), ("sm_100a -c", False), ("sm_100a -ewp", False)])
def test_an_edit_is_refused_exactly_where_nvlink_drops_it(built, patch, tmp_path, file, holds):
    edit, linked = ("fill", "S2R", "S2R R5, SR_TID.Z"), tmp_path / "linked"
    assert patch(built(file), *edit).status == (0 if holds else 1)
    assert patch(built(file), *edit, "--force").status == 0
    nvidia("nvlink", f"-arch={file.split()[0]}", (tmp_path / "copy").rename(tmp_path / "k.cubin"), "-o", linked)
    assert ("SR_TID.Z" in disassemble(linked.read_bytes())) == holds
    assert patch(linked, *edit).status == 0
    assert "SR_TID.Z" in disassemble((tmp_path / "copy").read_bytes())
