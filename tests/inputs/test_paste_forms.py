"""The same few words in the forms that people paste them in."""
# ruff: noqa: E501 (a form reads best on one line)

import json
import re
import textwrap

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from isaview.isa.errors import UserError
from isaview.paste.reader import extract, pack, spell_bytes
from isaview.paste.reader.finder import find_words

SASS = bytes.fromhex("827b01ff000a00000008000000e20f00197903000000000000210000002e0e00")
VEGA = bytes.fromhex("04130800ff1a1e2aaaaaaaaa000081bf")
LO1, HI1, LO2, HI2 = "00000a00ff017b82", "000fe20000000800", "0000000000037919", "000e2e0000002100"
CUOBJDUMP = f"""\
        /*0090*/    LDC R1, c[0x0][0x28] ;    /* 0x{LO1} */
                                              /* 0x{HI1} */
        /*00a0*/    S2R R3, SR_TID.X ;        /* 0x{LO2} */
                                              /* 0x{HI2} */
"""
OBJDUMP = """\
\tv_cndmask_b32_e32 v4, v4, v9, vcc   // 000000001000: 00081304
\tv_xor_b32_e32 v15, 0xaaaaaaaa, v13  // 000000001004: 2A1E1AFF AAAAAAAA
\ts_endpgm                            // 00000000100C: BF810000 <kernel+0x10>
"""


def prefixed(prefix, text):
    return "".join(prefix.format(n=n) + line for n, line in enumerate(text.splitlines(True), 98))


# name: (text, order, address of the first word)
SASS_FORMS = {
    "cuobjdump": (CUOBJDUMP, "numbers", 0x90),
    "one line": (" ".join(CUOBJDUMP.split()), "numbers", 0x90),
    "json string": (json.dumps({"sass": CUOBJDUMP}), "numbers", 0x90),
    "line numbers": (prefixed("{n}  ", CUOBJDUMP), "numbers", 0x90),
    "grep -n": (prefixed("k.sass:{n}:", CUOBJDUMP), "numbers", 0x90),
    "diff": (prefixed("+", CUOBJDUMP), "numbers", 0x90),
    "commented out": (prefixed("// ", CUOBJDUMP), "numbers", 0x90),
    "hash comments": (prefixed("# ", CUOBJDUMP), "numbers", 0x90),
    "ci log": (prefixed("2025-03-01T10:22:33.1234567Z ", CUOBJDUMP), "numbers", 0x90),
    "html": (prefixed("&gt;&nbsp;", CUOBJDUMP), "numbers", 0x90),
    "colours": (CUOBJDUMP.replace("0x", "\x1b[32m0x").replace(" */", "\x1b[0m */"), "numbers", 0x90),
    "cuasm": (CUOBJDUMP.replace("        /*0", "[B------:R-:W-:-:S02] /*0"), "numbers", 0x90),
    "annotated": (CUOBJDUMP.replace(" ;", " &req={0} &wr=0x1 ?WAIT4_END_GROUP;"), "numbers", 0x90),
    "bug report": (
        f"Since commit 1a2b3c4d5e6f7a8b (build 20240101) it faults with 0x0000000000000715:\n```sass\n"
        f"{CUOBJDUMP}```\nI expected 0x000fe20000000801 there. Dead end, 100% bad.",
        "numbers",
        0x90,
    ),
    "data sections": (
        '.section .debug_frame,"",@progbits\n/*0000*/ .byte 0xff, 0xff, 0xff, 0xff, 0x24, 0x00\n'
        f'.section .text.k,"ax",@progbits\n{CUOBJDUMP}',
        "numbers",
        0x90,
    ),
    "sentence": (f"Is 0x{LO1} with 0x{HI1}, then 0x{LO2} and 0x{HI2}, legal?", "numbers", None),
    "unpadded": ("['0xa00ff017b82', '0xfe20000000800', '0x37919', '0xe2e0000002100']", "numbers", None),
    "unpadded lines": ("0xa00ff017b82\n0xfe20000000800\n0x37919\n0xe2e0000002100", "numbers", None),
    "unpadded 128": ("0xfe2000000080000000a00ff017b82\n0xe2e00000021000000000000037919", "numbers", None),
    "suffixes": (f"{{0x{LO1}ULL, 0x{HI1}ull}}, {{0x{LO2}u64, 0x{HI2}_u64}}", "numbers", None),
    "separators": (f"0x0000_0a00_ff01_7b82 0x000f'e200'0000'0800 00000000`00037919 {HI2}h", "numbers", None),
    "labelled": (f"lo = 0x{LO1}  # LDC R1, c[0x0][0x28]\nhi = 0x{HI1}\nlo = 0x{LO2}\nhi = 0x{HI2}", "numbers", None),
    "high first": (f"hi=0x{HI1} lo=0x{LO1}\nhi=0x{HI2} lo=0x{LO2}", "words128", None),
    "halves joined": (f"{LO1}{HI1}\n{LO2}{HI2}", "words64", None),
    "csv": (f'addr,text,lo,hi\n0x90,"LDC R1, c[0x0][0x28]",0x{LO1},0x{HI1}\n0xa0,"S2R R3, SR_TID.X",0x{LO2},0x{HI2}', "numbers", 0x90),
    "semicolons": (f"0x{LO1};0x{HI1}\n0x{LO2} ; 0x{HI2}", "numbers", None),
    "bare beside text": (f"LDC R1, c[0x0][0x28]  {LO1} {HI1}\nS2R R3, SR_TID.X\t{LO2}\t{HI2}", "numbers", None),
    "table with addresses": (f"| 0x0090 | {LO1} | {HI1} | LDC R1, c[0x0][0x28] |\n| 0x00a0 | {LO2} | {HI2} | S2R R3, SR_TID.X |", "numbers", 0x90),
    "tight table": (f"|LDC R1, c[0x0][0x28]|0x{LO1}|0x{HI1}|\n|S2R R3, SR_TID.X|0x{LO2}|_0x{HI2}_|", "numbers", None),
    "rendered markdown": (CUOBJDUMP.replace("*", ""), "numbers", 0x90),
    "escaped markdown": (CUOBJDUMP.replace("*", "\\*").replace("[", "\\["), "numbers", 0x90),
    "one row with its address": (f"0x00007fffd7258000 0x{LO1} 0x{HI1} 0x{LO2} 0x{HI2}", "numbers", 0x7FFFD7258000),
    "remarks": (CUOBJDUMP.replace(f"{HI2} */", f"{HI2} */  <-- this one is wrong"), "numbers", 0x90),
    "python bytes": (repr(SASS), "bytes", None),
    "c string": ('"' + "".join(f"\\x{b:02x}" for b in SASS) + '"', "bytes", None),
    "bare escapes": ("".join(f"\\x{b:02x}" for b in SASS), "bytes", None),
    "decimal bytes": (str(list(SASS)), "bytes", None),
    "signed bytes": (str([b - 256 * (b > 127) for b in SASS]), "bytes", None),
    "colon bytes": (SASS.hex(":"), "bytes", None),
    "dashed bytes": (SASS.hex("-"), "bytes", None),
    "spaced bytes": (SASS.hex(" "), "bytes", None),
    "fromhex": (f"code = bytes.fromhex('{SASS.hex()}')", "bytes", None),
    "xxd -p": (textwrap.fill(SASS.hex(), 60), "bytes", None),
    "binary": (f"{int(HI1 + LO1, 16):0128b}\n0b{int(HI2 + LO2, 16):0128b}", "numbers", None),
    "hexdump -C": (
        "00000000  82 7b 01 ff 00 0a 00 00  00 08 00 00 00 e2 0f 00  |.{..............|\n"
        "00000010  19 79 03 00 00 00 00 00  00 21 00 00 00 2e 0e 00  |.y.......!......|\n00000020\n",
        "bytes",
        0,
    ),
    "hexdump": (
        "0000000 7b82 ff01 0a00 0000 0800 0000 e200 000f\n0000010 7919 0003 0000 0000 2100 0000 2e00 000e\n0000020",
        "numbers",
        0,
    ),
    "od": ("0000020 ff017b82 00000a00 00000800 000fe200\n0000040 00037919 00000000 00002100 000e2e00\n0000060", "numbers", 16),
    "readelf -x": (
        "Hex dump of section '.text.k':\n  0x00000000 827b01ff 000a0000 00080000 00e20f00 .{..............\n"
        "  0x00000010 19790300 00000000 00210000 002e0e00 .y.......!......\n",
        "bytes",
        0,
    ),
    "objdump -s": (
        "Contents of section .text.k:\n 0900 827b01ff 000a0000 00080000 00e20f00  .{..............\n"
        " 0910 19790300 00000000 00210000 002e0e00  .y.......!......\n",
        "bytes",
        0x900,
    ),
    "xxd -e": (
        "00000000: ff017b82 00000a00 00000800 000fe200  .{..............\n"
        "00000010: 00037919 00000000 00002100 000e2e00  .y.......!......\n",
        "numbers",
        0,
    ),
    "gdb": (
        f"(cuda-gdb) x/4gx 0x00007fffd7258000\n0x7fffd7258000 <k<int>(int*, int)+16>:\t0x{LO1}\t0x{HI1}\n"
        f"=> 0x7fffd7258010 <k<int>(int*, int)+32>:\t0x{LO2}\t0x{HI2}\n(cuda-gdb)",
        "numbers",
        0x7FFFD7258000,
    ),
}  # fmt: skip
VEGA_FORMS = {
    "objdump": (OBJDUMP, "numbers", 0x1000),
    "one line": (" ".join(OBJDUMP.split()), "numbers", 0x1000),
    "line numbers": (prefixed("{n} ", OBJDUMP), "numbers", 0x1000),
    "unknown word": (OBJDUMP.replace("s_endpgm", ".long 0xbf810000"), "numbers", 0x1000),
    "with header": (f"a.o:\tfile format elf64-amdgpu\n\nDisassembly of section .text:\n\n0000000000001000 <k>:\n{OBJDUMP}", "numbers", 0x1000),
    "words first": ("1000: 00081304  v_cndmask_b32 v4, v4, v9, vcc\n1004: 2a1e1aff aaaaaaaa  v_xor_b32 v15, 0xaaaaaaaa, v13\n100c: bf810000 s_endpgm", "numbers", 0x1000),
    "bytes first": ("0x10 <+0>:\t04 13 08 00\tv_cndmask_b32 v4, v4, v9, vcc\n0x14 <+4>:\tff 1a 1e 2a aa aa aa aa\tv_xor_b32 v15, 0xaaaaaaaa, v13\n0x1c <+12>:\t00 00 81 bf\ts_endpgm", "bytes", 0x10),
    "clrx": ("/*00081304         */ v_cndmask_b32 v4, v4, v9, vcc\n/*2a1e1aff aaaaaaaa*/ v_xor_b32 v15, 0xaaaaaaaa, v13\n/*bf810000         */ s_endpgm", "numbers", None),
    "no comment marks": ("v_cndmask_b32 v4, v4, v9, vcc 00081304\nv_xor_b32 v15, 0xaaaaaaaa, v13 0x2a1e1aff 0xaaaaaaaa\ns_endpgm 0xbf810000", "numbers", None),
    "commented array": (
        "/* Copyright 2020,\n * sum 0x12345678 */\n#define SIZE 0x00000010\nuint32_t k[0x04] = {\n  0x00081304, // was 0x00081305\n"
        "  // 0x7e000202,\n  0x2a1e1affu, 0xaaaaaaaaU, /* v_xor_b32 v15, 0xaaaaaaaa, v13 */\n  0xbf810000\n};",
        "numbers",
        0,
    ),
    "array on one line": ("static const unsigned int k[] = { 0x81304, 0x2a1e1aff, 0xaaaaaaaa, 0xbf810000 };", "numbers", 0),
    "offsets in comments": ("/* 0x00000000 */ 0x00081304, 0x2a1e1aff,\n/* 0x00000008 */ 0xaaaaaaaa, 0xbf810000,", "numbers", 0),
    "assignments": ("p[0] = 0x00081304;\np[1] = 0x2a1e1aff; // v_xor_b32 v15, 0xaaaaaaaa, v13\np[2] = 0xaaaaaaaa; p[3] = 0xbf810000;", "numbers", None),
    "directives": (".long 0x00081304 ; was 0x00081305\n.long 0x2a1e1aff, 0xaaaaaaaa\n.long 0xbf810000", "numbers", None),
    "decimal words": (".long 529156\n.long 706616063, 2863311530\n.long 3212902400", "numbers", None),
    "numbered": ("1: 0x00081304\n2: 0x2a1e1aff\n3: 0xaaaaaaaa\n4: 0xbf810000", "numbers", None),
    "list items": ("1. `0x00081304`\n2. `0x2a1e1aff 0xaaaaaaaa`\n3. `0xbf810000`", "numbers", None),
    "kernel log": ("".join(f"[  12.34567{n}] amdgpu 0000:03:00.0: ring gfx word 0x{w}\n" for n, w in enumerate(("00081304", "2a1e1aff", "aaaaaaaa", "bf810000"))), "numbers", None),
    "introduced": ("The code is 00081304 2a1e1aff\naaaaaaaa bf810000", "numbers", None),
    "one number an instruction": ("0x00081304\n0xaaaaaaaa2a1e1aff\n0xbf810000", "numbers", None),
    "words joined": ("00081304\n2A1E1AFFAAAAAAAA\nBF810000", "words32", None),
    "bytes joined": ("04130800 ff1a1e2aaaaaaaaa 000081bf", "bytes", None),
    "unpadded bytes": ("[0x4,0x13,0x8,0x0]\n[0xff,0x1a,0x1e,0x2a,0xaa,0xaa,0xaa,0xaa]\n[0x0,0x0,0x81,0xbf]", "bytes", None),
    "dword index": ("0000 00081304 2A1E1AFF  ALU 3 @8\n0002 AAAAAAAA BF810000  EXPORT_DONE PIXEL 0 R0.xyzw", "numbers", 0),
    "counter after": ("00081304 2a1e1aff     00 CALL_FS NO_BARRIER\naaaaaaaa bf810000   3  x: ADD R0.x, R0.x, (0x40200000, 2.5)", "numbers", None),
    "two listings": (
        "v_cndmask_b32 v4, v4, v9, vcc ; encoding: [0x04,0x13,0x08,0x00]\nv_xor_b32 v15, 0xaaaaaaaa, v13 ; 2a1e1aff aaaaaaaa\ns_endpgm ; bf810000",
        "numbers",
        None,
    ),
    "metadata": (
        'v_cndmask_b32 v4, v4, v9, vcc ; encoding: [0x04,0x13,0x08,0x00]\nv_xor_b32 v15, 0xaaaaaaaa, v13 ; encoding: [0xff,0x1a,0x1e,0x2a,0xaa,0xaa,0xaa,0xaa]\n'
        's_endpgm ; encoding: [0x00,0x00,0x81,0xbf]\n.p2alignl 6, 3212836864\n.fill 256, 4, 3212836864\n; codeLenInByte = 16\n.section .rodata\n.long 0x12345678',
        "numbers",
        None,
    ),
    "csv": ('0x000000, v_cndmask_b32, "v4", 4, 00081304\n0x000004, v_xor_b32, "v15", 4, 2A1E1AFF AAAAAAAA\n0x00000C, s_endpgm, , 1, BF810000', "numbers", 0),
    "wave with registers": (
        "pc_hi: 00000008 | pc_lo: 00012304 | inst_dw0: bf810000\n[ 0.. 3] = { 00000001, 00000002, 00000003, 00000004 }\n"
        "pgm[2@0x100 + 0x0 ] = 0x00081304 v_cndmask_b32 v4, v4, v9, vcc\npgm[2@0x100 + 0x4 ] = 0x2a1e1aff v_xor_b32 v15, 0xaaaaaaaa, v13\n"
        "pgm[2@0x100 + 0x8 ] = 0xaaaaaaaa ;;\n* pgm[2@0x100 + 0xc ] = 0xbf810000 s_endpgm",
        "numbers",
        0x100,
    ),
    "decimal among hex bytes": ("{4, 0x13, 8, 0, 255, 26, 0x1e, 0x2a, 170, -86, 0xaa, 0xaa, 0, 0, 129, 0xbf}", "bytes", None),
    "decimal among hex words": ("u32 k[] = {\n  529156,\n  0x2a1e1aff, 2863311530,\n  0xbf810000,\n};\nint n = 4;\nrun(k, 16, 1);", "numbers", 0),
    "decimal directive": (".long 529156\n.long 0x2a1e1aff, -1431655766\n.long 0xbf810000", "numbers", None),
    "negative hex": ("['0x81304', '0x2a1e1aff', '-0x55555556', '-0x407f0000']", "numbers", None),
    "removed in a diff": ("-0x00081304, 0x2a1e1aff,\n-0xaaaaaaaa, 0xbf810000", "numbers", None),
    "lines that did not decode": (
        "(invalid instruction)   ; 00081304\nv_xor_b32 v15, 0xaaaaaaaa, v13 ; 2a1e1aff aaaaaaaa\nThis is wrong; 7e000203 was expected\ns_endpgm ; bf810000",
        "numbers",
        None,
    ),
    "casts": (", ".join(f"(byte) 0x{byte:02x}" for byte in VEGA), "bytes", None),
    "h suffixes": ("dd 00081304h, 2A1E1AFFh, 0AAAAAAAAh, 0BF810000h", "numbers", None),
    "link": (spell_bytes(VEGA), "bytes", None),
    "packed link": (pack(OBJDUMP), "numbers", 0x1000),
}  # fmt: skip
FORMS = [pytest.param(SASS, *form, id=f"sass {name}") for name, form in SASS_FORMS.items()] + [
    pytest.param(VEGA, *form, id=f"vega {name}") for name, form in VEGA_FORMS.items()
]


def data_of(text, order="numbers"):
    return b"".join(stretch.data(order) for stretch in extract(text).stretches)


def errors_of(text):
    return [str(message) for message in extract(text).messages if message.is_error]


@pytest.mark.parametrize(("data", "text", "order", "address"), FORMS)
def test_finds_the_words_and_their_address(data, text, order, address):
    [stretch] = extract(text).stretches
    assert (stretch.data(order).hex(), stretch.address) == (data.hex(), address)
    assert errors_of(text) == []


@pytest.mark.parametrize(("data", "text", "order", "address"), FORMS)
def test_editors_change_nothing(data, text, order, address):
    if "\\x" not in text:
        text = text.replace(" ", "\u00a0")
    assert data_of("\ufeff" + text.replace("\n", " \r\n"), order) == data


def test_a_dump_repeats_the_row_before_a_star():
    dump = "00000000  01 00 80 bf 01 00 80 bf  |........|\n*\n00000018  00 00 81 bf  |....|\n0000001c"
    assert data_of(dump, "bytes").hex() == "010080bf" * 6 + "000081bf"


def test_any_kind_of_space_may_part_the_bytes_of_a_dump():
    assert data_of("00000010: 0202\x1f007e 0000\u168081bf  ...~....", "bytes").hex() == "0202007e000081bf"


def test_a_link_keeps_apart_the_blocks_that_it_was_made_from():
    stretches = extract("address=0x10 bytes:00400000\naddress=0x14 bytes:ff1a1e2a").stretches
    assert [(stretch.address, stretch.size) for stretch in stretches] == [(0x10, 4), (0x14, 4)]


def test_mesa_counts_its_repeats():
    listing = "s_nop 0 ; bf800000\n\t(then repeated 2 times)\ns_endpgm ; bf810000"
    assert data_of(listing).hex() == "000080bf" * 3 + "000081bf"


def test_a_word_that_starts_like_a_gpu_is_no_mention():
    assert extract("words: b2000000, b200f000").mentions == []
    assert extract("on a B200: b2000000").mentions == ["sm_100"]


def test_a_word_that_a_spreadsheet_turned_into_a_float_is_an_error():
    assert "line 2, column 1: cannot read '7.00E+202'" in errors_of("bf800000\n7.00E+202\nbf810000")[0]


def test_a_gutter_is_never_taken_for_a_comment_or_for_words():
    dump = "00000000: 2f2a 2061 6220 3132  /* ab 12\n00000008: 0202 007e 0000 81bf  ...~...."
    assert data_of(dump, "bytes").hex() == "2f2a2061622031320202007e000081bf"


@pytest.mark.parametrize(
    "characters", [b"32 .%f12, %f1;\0b", b" %fd1;\0bra.uni \t", b"0123456789abcdef", b"ab \0\0" + bytes(11)]
)
@pytest.mark.parametrize("form", ["{:08x}: {}  {}", "{:08x}  {}  |{}|", "{:06x} {}  >{}<", "  0x{:08x} {} {}"])
@pytest.mark.parametrize("group", [1, 2, 4])
def test_a_gutter_may_start_like_hex_or_with_a_space(characters, form, group):
    shown = re.sub(rb"[^ -~]", b".", characters).decode()
    dump = "\n".join(form.format(at, characters.hex(" ", group), shown) for at in (0, 16))
    assert data_of(dump, "bytes") == characters * 2


def test_a_dump_in_capitals_holds_no_assembly():
    assert data_of("00000000: A80B 0541 D69E B7B1 FADD B018  ...A........", "bytes").hex() == "a80b0541d69eb7b1faddb018"


def test_a_jump_in_the_addresses_starts_a_new_stretch():
    stretches = extract(CUOBJDUMP.replace("00a0", "0200")).stretches
    assert [(stretch.address, stretch.size) for stretch in stretches] == [(0x90, 16), (0x200, 16)]


def test_headings_give_the_gpu_and_the_function():
    text = "".join(
        f'code for sm_{sm}\nFunction : {name}\n.headerflags @"EF_CUDA_SM{sm} EF_CUDA_VIRTUAL_SM(EF_CUDA_SM52)"\n'
        + CUOBJDUMP
        for sm, name in ((86, "a"), (90, "a"), (90, "b"))
    )
    found = [(stretch.machine, stretch.function) for stretch in extract(text).stretches]
    assert found == [("sm_86", "a"), ("sm_90", "a"), ("sm_90", "b")]


def test_a_command_line_names_the_gpu_but_prose_only_mentions_it():
    assert extract(f"$ llvm-objdump -d --mcpu=gfx1030 a.o\n{OBJDUMP}").stretches[0].machine == "gfx1030"
    paste = extract(f"This worked on gfx1030:\n{OBJDUMP}")
    assert (paste.stretches[0].machine, paste.mentions) == (None, ["gfx1030"])


def test_assembly_on_its_own_line_belongs_to_the_words_next_to_it():
    [stretch] = extract("// v_mov_b32 v0, s2\n0x7e000202,\n// s_endpgm\n0xbf810000,").stretches
    assert [word.assembly for word in stretch.words] == ["v_mov_b32 v0, s2", "s_endpgm"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("0x7e000202 0x7e00020g 0xbf810000", "line 1, column 12: cannot read '0x7e00020g': 'g' is not"),
        ("7e000202\n7e00020\nbf810000", "line 2, column 1: '7e00020' has 7 hex digits; expected 8"),
        ("0x7e000202, 0x7e0002021, 0xbf810000", "column 13: '0x7e0002021' has 9 hex digits; expected 8"),
        ("02 02 0g 7e", "column 7: cannot read '0g'"),
        ("02 02 zz 7e", "column 7: cannot read 'zz'"),
        (SASS.hex()[:31], "odd number of hex digits (31)"),
        (CUOBJDUMP.replace(HI1, HI1[:-1] + "O"), "line 2, column 50: cannot read"),
        ("v_mov_b32 v0, sym ; encoding: [0xff,0x02,0x00,0x7e,A,A,A,A]", "linker"),
    ],
)
def test_a_mistyped_word_is_reported_with_its_place(text, complaint):
    assert complaint in errors_of(text)[0]


def test_numbers_that_were_left_out_are_named():
    [message] = extract(f"I expected 7E000202 in the first line.\n{OBJDUMP}").messages
    assert str(message) == "numbers on line 1 were not taken as code"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "nothing to decode"),
        ("hello there", "line 1, column 1: found no machine words"),
        ("/*0000*/ LDC R1, c[0x0][0x28] ;\n/*0010*/ MOV R2, 0x3f800000 ;", "line 1 is assembly"),
        ("v_mov_b32 v0, 0x3f800000", "line 1 is assembly"),
        (pack(OBJDUMP)[:-12], "the link is"),
        ("s_nop 0 ; bf800000\n(then repeated 999999999 times)", "limit"),
        (pack(" " * (13 << 20)), "limit"),
        ("00000000: 0000 81bf\n*\nfffffff0: 0000 81bf", "limit"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(UserError, match=message):
        extract(text)


@given(st.binary(min_size=16, max_size=200).map(lambda data: data[: len(data) // 4 * 4]), st.integers(1, 8))
@example(b"\0\0\\x41\0\0" * 2, 1)
@example(b"\0\\n12345678\0\0\0\0\0" * 2, 1)
def test_any_array_and_any_dump_gives_its_bytes(data, per_line):
    words = [f"0x{int.from_bytes(data[at : at + 4], 'little'):08x}" for at in range(0, len(data), 4)]
    array = ",\n".join(", ".join(words[at : at + per_line]) for at in range(0, len(words), per_line))
    assert data_of(f"u32 code[] = {{\n{array}\n}};") == data
    rows = [(at, data[at : at + 16]) for at in range(0, len(data), 16)]
    shown = bytes(byte if 32 <= byte < 127 else 46 for byte in range(256))
    xxd = "".join(f"{at:08x}: {row.hex(' ', -2):40} {row.translate(shown).decode()}\n" for at, row in rows)
    assert data_of(xxd, "bytes") == data


@st.composite
def plain_lines(draw):
    width = draw(st.sampled_from([2, 4, 8, 16, 32, 40]))
    digits = draw(st.sampled_from(["01", "01b", "0123456789", "0000000001", "0123456789abcdef", "0189ABCDEF", "b20"]))
    numbers = draw(st.lists(st.text(digits, min_size=width, max_size=width), min_size=1, max_size=6))
    prefix = draw(st.sampled_from(["", "0x", "bytes:"]))
    return " ".join(prefix + number for number in numbers) + draw(st.sampled_from(["", "\n", "\r\n"]))


@settings(max_examples=600)
@given(plain_lines())
def test_the_shortcut_for_a_plain_line_agrees_with_the_finder(text):
    assert extract(text) == find_words([text], 1 << 20)


PIECES = [
    *" \n,:;*@+-<>[]{}\"'`|\\",
    "0x",
    "/*",
    "*/",
    "//",
    "00",
    "7e000202",
    LO1,
    "s_nop",
    "MOV R1",
    "9",
    "z",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        paste = extract(text)
    except UserError:
        return
    assert all(stretch.words for stretch in paste.stretches)


@pytest.mark.parametrize(
    ("text", "message"),
    [("0\n" * 300, "more than 256 lines"), ("00 " * 1300, "1,280 numbers"), ("00" * 1028, "1 KiB of code")],
    ids=["lines", "tokens", "code"],
)
def test_too_much_is_refused(text, message):
    with pytest.raises(UserError, match=message):
        extract(text, max_code=1024)
