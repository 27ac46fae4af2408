"""Disassemblers' listings, as `encode` reads them: whole, in excerpts and edited."""

import re
from pathlib import Path

import isaview
import pytest
from isaview import LineError
from isaview.asm.image import image
from isaview.isa.target import find_target
from isaview.listing.source.api import assemble

SOURCES = Path(__file__).parent / "sources"
WHOLE = (SOURCES / "sm90-listing.txt").read_text()
CUOBJDUMP = WHOLE[: WHOLE.index("/*0160*/")].rstrip(" ")  # up to the end of its loop
NVDISASM = """\t.target\tsm_90
\t.section\t.nv.info,"",@"SHT_CUDA_INFO"
        /*0000*/ \t.byte\t0x04, 0x2f
        /*0004*/ \t.word\tindex@(tally)
\t.section\t.text.tally,"ax",@progbits
\t.align\t128
        .size           tally,(.L_x_8 - tally)
tally:
.text.tally:
        /*0000*/      MOV R20, 32@lo((tally + .L_x_0@srel)) ;  /* 0x0000000000147802 */
                                                               /* 0x000fe40000000f00 */
        /*0010*/      CALL.ABS.NOINC `(shape) ;                /* 0x0000000000007943 */
                                                               /* 0x000fea0003c00000 */
.L_x_0:
        /*0020*/      BRA `(.L_x_0);                           /* 0xfffffffc00fc7947 */
                                                               /* 0x000fc0000383ffff */
"""
OBJDUMP = """
k.o:\tfile format elf64-amdgpu

Disassembly of section .text:

0000000000000100 <k>:
\ts_cbranch_scc0 3                   // 000000000100: BF840003 <k+0x10>
\tv_add_f32_e32 v0, 0x3fc00000, v1   // 000000000104: 020002FF 3FC00000
\ts_cbranch_vccnz 65533              // 00000000010C: BF87FFFD <k+0x4>
\ts_add_u32 s4, s4, 0                // 000000000110: 8004FF04 00000000
\t\t0000000000000114:  R_AMDGPU_REL32_LO\ttable+0x4
\ts_endpgm                           // 000000000118: BF810000
"""
NAN = "/*0000*/ FSEL R23, R15, -QNAN , P3 ; /* 0xfff000000f177808 */\n/* 0x000fe20001800000 */\n"


def shown(listing):
    words = re.findall(r"/\* 0x(\w{16}) \*/", listing)
    words += " ".join(re.findall(r"// \w{12}:((?: \w{8})+)", listing)).split()
    return b"".join(bytes.fromhex(word)[::-1] for word in words)


def code(arch, text, address=0):
    return b"".join(found.bytes for found in isaview.encode(arch, text, address))


def texts(arch, text):
    return {found.address: found.text for found in isaview.encode(arch, text)}


def errors(arch, text):
    return [found.error for found in isaview.encode(arch, text) if isinstance(found, LineError)]


def written(arch, text):
    """What `--output` writes, or its errors."""
    assembly = assemble(find_target(arch), text, for_file=True)
    return [found for found in assembly.results if isinstance(found, LineError)] or image(assembly, text)


def before(listing, address, line):
    return re.sub(rf"(?m)^(?=.*(?:/\*{address:04x}\*/|// {address:012X}:))", line + "\n", listing)


def lines_at(listing, address):
    return re.search(rf"(?m)^.*(?:/\*{address:04x}\*/.*\n.*|// {address:012X}:.*)\n", listing)[0]


def without(listing, address):
    return listing.replace(lines_at(listing, address), "")


@pytest.mark.parametrize(("arch", "listing"), [("sm90", WHOLE), ("sm90", NVDISASM), ("sm90", NAN), ("vega", OBJDUMP)])
@pytest.mark.parametrize(
    "pasted", [str, lambda text: text.replace("\n", "\r\n"), lambda text: re.sub("(?m)^", "> ", text), lambda t: t * 2]
)
def test_a_listing_gives_the_words_that_it_shows(arch, listing, pasted):
    assert code(arch, pasted(listing)) == written(arch, pasted(listing)) == shown(pasted(listing))


@pytest.mark.parametrize(("arch", "listing"), [("sm90", CUOBJDUMP), ("sm90", NVDISASM), ("vega", OBJDUMP)])
def test_every_excerpt_gives_its_words_at_its_addresses(arch, listing):
    rows = re.findall(r"(?m)^.*(?:; +/\*.*\n.*|// \w{12}:.*)\n", listing)
    excerpts = [rows[start:] for start in range(len(rows))] + [rows[::2], rows[::3] + rows[1::3][:-2]]
    for excerpt in map("".join, excerpts):
        addresses = [int(digits, 16) for digits in re.findall(r"(?:/\*|// )([0-9a-fA-F]{4,12})[*:]", excerpt)]
        assert (code(arch, excerpt), [found.address for found in isaview.encode(arch, excerpt)]) == (
            shown(excerpt),
            addresses,
        )


def test_our_own_listing_gives_its_words_even_the_illegal_ones(isaview_listing):
    for arch, data in [("sm90", shown(NAN + CUOBJDUMP) + bytes(16)), ("vega", shown(OBJDUMP) + bytes(4) + b"\xff" * 6)]:
        assert code(arch, isaview_listing(arch, data)) == data


@pytest.fixture
def isaview_listing():
    from isaview.codec.api import decode
    from isaview.listing.lines import plain_line

    return lambda arch, data: "".join(plain_line(found, 4) for found in decode(find_target(arch), data, 0x40))


def test_llvm_mc_output_takes_its_branches_from_its_labels():
    listing = """\t.amdgcn_target "amdgcn-amd-amdhsa--gfx900"
k:\ts_cbranch_scc0 .LBB0_2   ; encoding: [A,A,0x84,0xbf]
                             ;   fixup A - offset: 0, value: .LBB0_2, kind: fixup_si_sopp_br
\ts_add_u32 s4, s4, 0        ; encoding: [0x04,0xff,0x04,0x80,0x00,0x00,0x00,0x00]
.LBB0_2:
.Lk.num_vgpr = 3
\t.no_dead_strip\tk.num_vgpr
\t.section\t.rodata,"a",@progbits
\t.amdhsa_kernel k
\t.end_amdhsa_kernel
\t.text
\ts_endpgm                   ; encoding: [0x00,0x00,0x81,0xbf]
\t.amdgpu_metadata
---
amdhsa.version:
  - 1
...
\t.end_amdgpu_metadata
"""
    assert written("vega", listing).hex(" ", 4) == "020084bf 04ff0480 00000000 000081bf"


def test_objdump_leaves_out_zeros_and_numbers_each_functions_labels_anew():
    function = "{0:016x} <f{0}>:\n{0:016x} <L0>:\n\ts_branch L0  // {0:012X}: BF82FFFF\n"
    listing = function.format(0) + "\t\t...\n" + function.format(12)
    assert written("vega", listing).hex(" ", 4) == "ffff82bf 00000000 00000000 ffff82bf"
    assert texts("vega", listing) == {0: "s_branch 65535", 12: "s_branch 65535"}


def test_a_low_half_alone_still_gives_a_nans_payload():
    [found] = isaview.encode("sm90", NAN.split("\n")[0])
    assert found.bytes[:8] == shown(NAN)[:8]
    assert [problem.message[:15] for problem in found.problems] == ["no control code"]


def test_an_address_moves_a_listing_and_keeps_its_words():
    moved = isaview.encode("sm90", CUOBJDUMP, 0x1000)
    assert (moved[8].address, moved[8].text) == (0x1080, "@P0 BRA 0x1160")
    assert b"".join(found.bytes for found in moved) == shown(CUOBJDUMP)


def test_on_an_edited_line_the_text_wins_and_the_hex_gives_the_rest():
    [found] = isaview.encode("sm90", NAN.replace("R23", "R24"))
    assert found.exact == "[B------:R-:W-:-:S01] FSEL R24, R15, -QNAN, P3 {bits 63:32=0xfff00000}"
    edited = isaview.encode("sm90", CUOBJDUMP.replace("FADD R0, R3, R0", "FMUL R0, R3, R1"))
    assert edited[0x14].exact == "[B--2---:R-:W-:Y:S06] FMUL R0, R3, R1"


def test_an_edit_can_drop_reuse():
    line = "/*00d0*/ LEA.HI R3, R2.reuse, 0x1, RZ, 0x14 ; /* 0x0000000102037811 */\n/* 0x040fe400078fa0ff */"
    assert code("sm90", line.replace(".reuse", "")) == shown(line.replace("0x040f", "0x000f"))


def test_branches_follow_their_lines_past_an_inserted_one():
    edited = texts("sm90", before(CUOBJDUMP, 0xC0, "NOP ;") + "/*0160*/ BSYNC B0 ;\n/*0170*/ EXIT ;")
    assert [edited[at] for at in (0x50, 0x80, 0x160)] == ["BSSY B0, 0x180", "@P0 BRA 0x170", "@!P0 BRA 0xf0"]
    for grown in (before(OBJDUMP, 0x10C, "s_nop 0"), OBJDUMP.replace("v_add", "s_nop 0\nv_add")):
        assert texts("vega", grown)[0x100] == "s_cbranch_scc0 4"


def test_branches_follow_a_line_that_changes_its_size():
    shrunk = written("vega", OBJDUMP.replace("0x3fc00000", "v2"))
    assert shrunk.hex(" ", 4) == "020084bf 02030002 feff87bf 04ff0480 00000000 000081bf"


def test_a_deleted_line_leaves_a_gap_which_a_file_closes():
    loop = "".join(lines_at(CUOBJDUMP, address) for address in range(0xE0, 0x160, 16))
    edited = without(loop, 0x100)
    assert code("sm90", edited) == shown(edited)
    assert isaview.encode("sm90", edited)[2].problems[0].message == "the listing leaves out 16 bytes before this"
    last = isaview.decode("sm90", written("sm90", edited), 0xE0)[-1]
    assert (last.address, last.text) == (0x140, "@!P0 BRA 0xe0")
    assert "leaves lines out" in written("sm90", before(edited, 0x110, "..."))[0].error


def test_lines_may_change_places_or_be_replaced():
    one, other = lines_at(CUOBJDUMP, 0xA0), lines_at(CUOBJDUMP, 0xB0)
    swapped = CUOBJDUMP.replace(one + other, other + one)
    assert (code("sm90", swapped), list(texts("sm90", swapped))) == (shown(swapped), list(range(0, 0x160, 16)))
    replaced = texts("sm90", CUOBJDUMP.replace(lines_at(CUOBJDUMP, 0xE0), "NOP;\n"))
    assert (replaced[0xE0], replaced[0x150]) == ("NOP", "@!P0 BRA 0xe0")


HEAD = lines_at(CUOBJDUMP, 0xD0), lines_at(CUOBJDUMP, 0xE0)


@pytest.mark.parametrize(
    ("arch", "edited", "reason"),
    [
        ("sm90", before(WHOLE, 0x10, "NOP"), "return address of a call that has moved: write 0x1c0"),
        ("sm90", without(CUOBJDUMP, 0xE0), "none is listed at 0xe0"),
        ("sm90", before(CUOBJDUMP, 0x10, "NOP"), "none is listed at 0x160"),
        ("sm90", CUOBJDUMP.replace("".join(HEAD), "".join(HEAD[::-1])), "changed places"),
        ("sm90", before(CUOBJDUMP, 0x10, "NOP").replace("BRA 0xe0", "BRA 0xf0"), "before or after"),
        ("sm90", before((SOURCES / "annotated.s").read_text(), 0x20, "NOP"), "recorded outside the code"),
        ("sm90", NVDISASM.replace("BRA `(.L_x_0)", "BRA `(.L_x_9)"), ".L_x_9 is not a label"),
        ("vega", before(OBJDUMP, 0x104, "s_nop 0") + "s_getpc_b64 s[4:5] // 00000000011C: BE841C00", "the offset"),
        ("vega", OBJDUMP.replace("scc0 3", "scc0 nowhere"), "nowhere is not a label"),
    ],
    ids=lambda value: value[-24:] if "\n" not in value else "",
)
def test_an_edit_that_would_leave_a_wrong_branch_is_refused(arch, edited, reason):
    assert any(reason in error.error for error in written(arch, edited))


def test_a_mended_return_address_is_taken():
    edited = texts("sm90", before(WHOLE, 0x10, "NOP").replace("R4, 0x1b0", "R4, 0x1c0"))
    assert (edited[0x1B0], edited[0x230]) == ("CALL.REL.NOINC 0x210", "RET.REL.NODEC R4 0x0")


def test_a_bad_line_has_its_column_and_moves_nothing():
    results = isaview.encode("sm90", "Here is the code\n" + CUOBJDUMP.replace("S2R R7", "S2R Q7"))
    assert [(found.line, found.column) for found in results if isinstance(found, LineError)] == [(1, 1), (10, 40)]
    assert (results[3].address, results[-1].text) == (0x20, "@!P0 BRA 0xe0")


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("annotated.s", ["STL [R1+0x34], R11", "BRX R10 -0x20", "EXIT"]),
        ("gdb-style.s", ["FADD R7, R9, R7"]),
        ("maxas-style.s", ["LDG.E R9, desc[UR6][R10.64]"]),
    ],
)
def test_other_tools_dialects(name, expected):
    assert list(texts("sm90", (SOURCES / name).read_text()).values()) == expected


def test_maxas_counts_barriers_from_one():
    for prefix, control in [("11:-:2:Y:4", "[B0---4-:R-:W1:Y:S04]"), ("--:6:-:-:b", "[B------:R5:W-:-:S11]")]:
        assert code("sm90", f"{prefix} LDS R1, [R2];") == code("sm90", f"{control} LDS R1, [R2]")
    assert "barriers from 1 to 6" in errors("sm90", "--:0:-:-:1 NOP")[0]


@pytest.mark.parametrize("destination", ["0x160", "0x7f10c0de0160"])
def test_gdb_may_count_a_branch_from_its_function(destination):
    dump = f"Dump of assembler code for function k:\n=> 0x00007f10c0de0080 <+128>:\t@P0 BRA {destination}\n"
    assert code("sm90", dump + "End of assembler dump.")[:8] == shown(lines_at(CUOBJDUMP, 0x80))[:8]


@pytest.mark.parametrize(
    ("arch", "text", "statement"),
    [
        ("sm90", (SOURCES / "excerpt-labels.s").read_text(), "@P2 BRA `(.L_x_41)"),
        ("sm90", "NOP\nBSSY B0, `(.L_x_2)", "BSSY B0, `(.L_x_2)"),
        ("sm90", "NOP\nLDC R1, c[R2+`((table + 0x8))]", "LDC R1, c[R2+`((table + 0x8))]"),
        ("vega", "s_nop 0\ns_cbranch_scc0 .LBB0_2", "s_cbranch_scc0 .LBB0_2"),
        ("vega", "s_nop 0\ns_add_u32 s4, s4, table@rel32@lo+4", "s_add_u32 s4, s4, table@rel32@lo+4"),
    ],
)
def test_what_lies_outside_a_text_is_explained_and_gives_no_bytes(arch, text, statement):
    known, found = isaview.encode(arch, text)
    assert (found.text, found.bytes, found.to_json()["bytes"], bool(known.bytes)) == (statement, None, None, True)
    assert "is outside this text" in found.problems[0].message
    assert [error.line for error in written(arch, text)] == [2]


@pytest.mark.parametrize(
    ("arch", "text"),
    [
        ("sm100", CUOBJDUMP),
        ("sm100", NVDISASM),
        ("sm90", "\tcode for sm_80\nNOP"),
        ("gfx942", '.amdgcn_target "amdgcn-amd-amdhsa--gfx900:xnack-"\ns_endpgm'),
        ("r700", "// code for gfx900 (code object)\nNOP"),
    ],
)
def test_a_header_for_another_gpu_is_an_error(arch, text):
    [error] = isaview.encode(arch, text)
    assert "this header says that the code is for" in error.error


def test_only_the_code_under_another_gpus_header_is_left_out():
    error, *good = isaview.encode("sm90", CUOBJDUMP.replace("90", "80") + "// not the code for sm_80\n" + CUOBJDUMP)
    assert (error.line, b"".join(found.bytes for found in good)) == (2, shown(CUOBJDUMP))


@pytest.mark.parametrize(
    ("arch", "text"),
    [
        ("vega", "s_branch far\n.org 0x20\nfar: s_endpgm"),
        ("vega", "s_branch 7\n.org 0x20\ns_endpgm"),
        ("sm90", "BRA 0x20\n.org 0x20\nEXIT"),
        ("sm90", "back: NOP\n.org 0x10\n.org 0x20\nBRA back"),
    ],
)
def test_a_gap_that_a_branch_spans_is_filled(arch, text):
    first, last = isaview.encode(arch, text)
    assert written(arch, text) == first.bytes.ljust(0x20, b"\0") + last.bytes


@pytest.mark.parametrize(
    "text",
    [
        "s_branch 0\ns_nop 0\n.org 0x100\ns_endpgm",
        "// Function: f\ns_branch 63\n\n// Function: g\n.org 0x100\ns_endpgm",
    ],
)
def test_other_gaps_take_no_room(text):
    assert written("vega", text) == code("vega", text)


@pytest.mark.parametrize("origin", ["0", "0x100000000"])
def test_a_branch_across_a_gap_that_cannot_be_filled_is_refused(origin):
    [error] = written("sm90", f".org 0x40\nBRA far\n.org {origin}\nfar: EXIT")
    assert (error.line, "would be wrong in a file" in error.error) == (3, True)


def test_an_r700_listing_gives_the_bits_that_its_text_loses(isaview_listing):
    program = code("r700", "ALU:\n x: MOV R0.x, 0.0f {bits 11:10=0x2}\n 1 x: MOV R1.x, R2.x\nEXP_DONE: PIX0, R0")
    listing = isaview_listing("r700", program)
    assert code("r700", listing) == program
    assert code("r700", listing.replace("R2.x", "R3.x"))[256:264] == program[256:264]


def test_a_branch_between_a_listings_functions_must_not_span_a_gap():
    branch = "s_branch 63 ; encoding: [0x3f,0x00,0x82,0xbf]\n.p2align 8\ns_endpgm"
    assert texts("vega", branch) == {0: "s_branch 63", 0x100: "s_endpgm"}
    assert "would be wrong in a file" in written("vega", branch)[0].error


@pytest.mark.parametrize(
    ("arch", "listing", "report"),
    [
        ("sm90", WHOLE, "Resource usage:\n Common:\n  GLOBAL:4\n Function tally:\n  REG:12 STACK:0 SHARED:0\n"),
        ("sm90", WHOLE, "64-bit ELF: type=ET_EXEC, ABI=8, sm=90\n.text.tally\n0xff017b82\t0x00000a00\n"),
        ("sm90", WHOLE, "Fatbin ptx code:\n.version 9.0\n.target sm_90\n.entry tally()\n{\nbar.sync 0;\n}\n"),
        ("sm90", WHOLE, "symbols:\nFUNC          GLOBAL  DEFAULT    ENTRY    tally\n"),
        ("vega", OBJDUMP, "Sections:\nIdx Name  Size     VMA              Type\n  2 .text 0000001c 00000100 TEXT\n"),
        ("vega", OBJDUMP, "SYMBOL TABLE:\n0000000000000100 g     F .text\t000000000000001c k\n"),
    ],
    ids=["resources", "elf", "ptx", "symbols", "sections", "symbol table"],
)
def test_a_disassemblers_other_output_takes_no_space(arch, listing, report):
    assert code(arch, report + listing) == code(arch, f"{listing}\n{report}") == shown(listing)
