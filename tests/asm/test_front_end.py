"""The front end on each family, its errors and its limits."""

import isaview
import pytest
from isaview.asm.expander import Environment
from isaview.asm.image import image
from isaview.codec.watch import Watch
from isaview.isa.target import find_target
from isaview.listing.source.api import assemble


def code(arch, text):
    results = isaview.encode(arch, text)
    assert not [result for result in results if isinstance(result, isaview.LineError)]
    return b"".join(result.bytes for result in results)


def errors(arch, text, **options):
    results = assemble(find_target(arch), text, **options).results
    return [result for result in results if isinstance(result, isaview.LineError)]


def test_sass_has_macros_symbols_and_numeric_labels():
    source = r"""
        B = 4; Y = 8
        .macro load n
          [B------:R-:W0:Y:S02] LDS R[B+\n], [R2 - Y + 16*\n] ;
        .endm
        1: .irp n, 0, 1; load \n; .endr
        [B0-----:R-:W-:-:S04] FADD R0, |R[B]|, -Y
        [B------:R-:W-:-:S04] MOV R1, end - 1b
        [B------:R-:W-:-:S05] @P0 BRA 1b
        .p2align 5
        end:
    """
    plain = """
        [B------:R-:W0:Y:S02] LDS R4, [R2+-0x8]
        [B------:R-:W0:Y:S02] LDS R5, [R2+0x8]
        [B0-----:R-:W-:-:S04] FADD R0, |R4|, -8
        [B------:R-:W-:-:S04] MOV R1, 0x60
        [B------:R-:W-:-:S05] @P0 BRA 0x0
        [B------:R-:W-:Y:S00] NOP
    """
    assert code("sm90", source) == code("sm90", plain)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("s_nop 255!3", "s_nop 0xffff"),
        ("v_mov_b32 v1-1+2", "v_mov_b32 v1, 1"),
        ("s_cmp_eq_u32 1 ~3", "s_cmp_eq_u32 1, -4"),
        *((text, None) for text in ("s_nop 25 ~3", "s_nop (1+1)5", "s_nop 1(1+1)", "v_mov_b32 v0, (1+1).5")),
        ("v_mov_b32 v1!0, v2", None),
    ],
)
def test_a_value_never_joins_its_neighbour(text, plain):
    """The answers are llvm-mc's."""
    assert code("gfx942", text) == code("gfx942", plain) if plain else errors("gfx942", text)


def test_r700_has_macros_and_symbols():
    source = r"""
        .set x, 1
        .macro scale slot
          \slot: MUL*2 R[x+1].\slot, R[x].\slot, KC0[x].\slot
        .endm
        00 ALU: KCACHE0(CB0:0-15)
        .irp slot, x, y
          scale \slot
        .endr
        01 EXP_DONE: PIX0, R[x+1]
        END_OF_PROGRAM
    """
    plain = """
        00 ALU: KCACHE0(CB0:0-15)
          x: MUL*2 R2.x, R1.x, KC0[1].x
          y: MUL*2 R2.y, R1.y, KC0[1].y
        01 EXP_DONE: PIX0, R2
        END_OF_PROGRAM
    """
    assert code("r700", source) == code("r700", plain)
    [error] = errors("r700", source.replace("PIX0, R[x+1]", "PIX0, R[x+999]"))
    assert error.line == 10 and "R1000" in error.error


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        (".macro m n\nv_mov_b32 v[\\n], 0\n.endm\nm 300", 4, "line 2 of the macro m reads: v_mov_b32 v300, 0"),
        (".macro m n\n.endm\nm 1, 2", 3, "takes 1 arguments"),
        (".macro m n:req\n.endm\nm", 3, "needs a value for n"),
        (".macro m\ns_nop 0", 1, "no .endm"),
        (".if 1\ns_nop 0", 1, "no .endif"),
        (".if nothing\nbad\n.else\nbad\n.endif", 1, "nothing has no value"),
        (".endr", 1, "no .rept"),
        (".rept -1\n.endr", 1, "count is -1"),
        (".set x, 1 +", 1, "expected an integer expression"),
        ("a = b\nb = a\ns_mov_b32 s0, a", 3, "depends on itself"),
        ("1: s_nop 0\ns_branch 1f", 2, "no label 1: in that direction"),
        ("x = 1\nx: s_nop 0", 2, "defined twice"),
        ('.error "too; big"', 1, "too; big"),
        ('.incbin "code.bin"', 1, ".incbin is not supported"),
        (".text 1", 1, "subsections are not supported"),
        (".amd_kernel_code_t\nwavefront_size = 6\n.end_amd_kernel_code_t", 1, "not supported"),
        (".rodata\n.long 1\ns_endpgm", 3, "write .text"),
        (".text\n.long 1, 2\n.org 4", 3, "cannot go back"),
        ('.include "/etc/hostname"', 1, "--include"),
        ("here: s_mov_b32 s0, here", 1, "needs a relocation"),
        ("here: .long here + 4", 1, "needs a relocation"),
        (".long table@abs32@lo", 1, "needs a relocation"),
        (".text\ns_mov_b32 s0, external", 2, "needs a relocation"),
        (".globl f\ns_branch f", 2, "needs a relocation"),
        ("s_branch f\n.section .text.f\nf: s_endpgm", 1, "needs a relocation"),
        ("a: s_mov_b32 s0, t - a\n.rodata\nt: .long 1", 1, "needs a relocation"),
        ("s_mov_b32 s0, b - a\n.rodata\na: .uleb128 300\nb:", 1, "needs a relocation"),
    ],
)
def test_an_error_has_its_line_and_cause(text, line, reason):
    [error] = errors("vega", text)
    assert (error.line, reason in error.error) == (line, True), error


def test_a_relocation_is_explained_but_not_written():
    text = "f: s_add_u32 s0, s0, f@rel32@lo+4"
    [error] = image(assemble(find_target("vega"), text), text)
    assert "relocation" in error.error


@pytest.mark.parametrize(
    "text",
    [
        ".rept 99999999999999999999999\ns_nop 0\n.endr",
        ".rept 999\n.rept 999\n.rept 999\n.endr\n.endr\n.endr",
        ".macro m\nm\nm\n.endm\nm",
        ".macro m a\nm \\a\\a\\a\\a\n.endm\nm x",
        ".macro m n\n.if \\n\nm (\\n-1)\nm (\\n-1)\n.endif\n.endm\nm 30",
        ".fill 1 << 40, 8, 0",
        ".rept 200\n.quad " + "1," * 80 + "1\n.endr",
        "s_nop 0\n.p2align 31",
        ".text\n.org 1 << 50",
    ],
)
def test_a_text_that_grows_without_end_is_stopped(text):
    [error] = errors("vega", text, watch=Watch(most_generated=5000))
    assert "5,000 lines" in error.error or "64 deep" in error.error


@pytest.mark.parametrize(("arch", "line"), [("vega", "s_nop 0"), ("sm90", "NOP"), ("r700", "NOP")])
@pytest.mark.parametrize(
    "text",
    [
        ".rept 999\n" * 3 + "{}" + "\n.endr" * 3,
        ".irp a, 1, 2, 3\n" * 20 + "{}" + "\n.endr" * 20,
        ".macro m n\n.if \\n\nm (\\n-1)\nm (\\n-1)\n.endif\n{}\n.endm\nm 40",
        ".macro m0\n{}\n.endm\n" + "".join(f".macro m{n + 1}\nm{n}\nm{n}\n.endm\n" for n in range(40)) + "m40",
    ],
    ids=["rept", "irp", "recursion", "doubling"],
)
def test_a_text_that_multiplies_itself_is_measured_and_not_expanded(arch, line, text):
    watch = Watch()
    [error] = errors(arch, text.format(line), watch=watch)
    assert "2,000,000 lines" in error.error
    assert watch.generated < 25_000


@pytest.mark.parametrize(
    "body",
    [
        ".rept 9\ns_nop 0\n.endr",
        "n = n + 1\n.if n < 9\n.rept 999\ns_nop 0\n.endr\n.endif",
        ".if \\@ < 9\n.rept 999\ns_nop 0\n.endr\n.endif",
        ".ifdef done\n.exitm\n.endif\ndone:\n.rept 999\ns_nop 0\n.endr",
    ],
    ids=["alike", "symbol", "call number", "label"],
)
def test_measuring_refuses_only_what_expanding_would(body):
    text = f"n = 0\n.macro m\n{body}\n.endm\n.macro outer\nm\n.endm\n.rept 4000\nouter\n.endr"
    assert not errors("vega", text, watch=(watch := Watch()))
    assert not errors("vega", text, watch=Watch(most_generated=watch.generated))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (".rept 99999\nbad\n.endr", "over 1,000 bad lines"),
        (".macro m a\nm \\a\\a\n.endm\nm x", "an argument has over"),
    ],
    ids=["errors", "argument"],
)
def test_what_a_short_text_makes_is_limited(text, reason):
    assert reason in errors("vega", text)[-1].error


@pytest.mark.parametrize(
    ("arch", "text", "room"),
    [
        ("sm90", "NOP\nNOP", 16),
        ("sm90", "/*0000*/ NOP;\n/*0010*/ NOP;", 16),
        ("sm90", ".rept 3\nNOP\n.endr", 32),
        ("vega", "s_nop 0\n.fill 9, 4, 0", 32),
        ("gfx942", "v_cmpx_eq_u32 vcc, v0, v1\nv_readlane_b32 s0, v1, 0", 12),
    ],
)
def test_no_line_is_placed_past_the_highest_address(arch, text, room):
    results = isaview.encode(arch, text, (1 << 64) - room, fix=True)
    ends = [own.address + len(own.bytes) for own in results if not isinstance(own, isaview.LineError)]
    assert 0 < max(ends) <= 1 << 64


def test_includes_and_definitions_come_from_the_command_line(tmp_path):
    (tmp_path / "util.inc").write_text(".macro wait\ns_nop N\n.endm\nbad line\n")
    environment = Environment([tmp_path], {"N": 3}, "gfx90c")
    text = '.include "util.inc"\nwait\ns_nop .amdgcn.gfx_generation_stepping'
    error, *results = assemble(find_target("vega"), text, environment=environment).results
    assert error.line == 1 and "line 4 of util.inc" in error.error
    assert [result.text for result in results] == ["s_nop 3", "s_nop 12"]
