"""First inputs for each check, made from the definitions' examples and the tests' samples."""

import re
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import islice
from random import Random
from runpy import run_path
from textwrap import dedent

from isaview.asm.api import encode
from isaview.codec.api import decode
from isaview.codec.instruction import Instruction
from isaview.isa.target import find_target
from isaview.listing.lines import plain_line
from isaview.objects import gsh
from isaview.objects.binary import Binary
from isaview.objects.metadata.gx2 import LAYOUTS, FileLayout

from .checks.files import ATTRIBUTE_SECTIONS, LINE_SECTIONS, Written
from .checks.sources import MACRO_ARCHES
from .inputs import ARCHES, R700_KINDS, SAMPLES, TESTS, exact_listing, sample_functions, section_spans, shader_file
from .mutations import random_code, runnable_code

_MNEMONICS_OF_EACH_TARGET = 40
_DIRECTIVES = "top: .org 0x10\n.long 0x1, -2 /* two */\n.byte 1 // one\n.p2align 0\n"
_BRANCHES = {
    "sass": "top: [B0-----:R-:W1:Y:S04] @!P0 BRA top;\nBRA 0x40\nBRA 0x40",
    "amdgpu": "top: s_cbranch_scc0 top",
    "r700": "JUMP",
}
_EXPRESSIONS = """x = -7
.quad (x << 3) | 017 ^ ~0b11, 'a' * !x, 4000000000 / x % 5, x >> 60, x <= 1 && x != 2 || 0
.fill 2, 2, x
.space 4, 1
.balign 16, 0
.ascii "a\\x41\\0\\n"
.float 1.5e3
"""
_SOURCES = {
    "sm90": r"""
        B = 4; Y = 8
        .macro load n
          [B------:R-:W0:Y:S02] LDS R[B+\n], [R2 - Y + 16*\n] ;
        .endm
        1: .irp n, 0, 1; load \n; .endr
        FADD R0, |R[B]|, -Y
        MOV R1, end - 1b
        @P0 BRA 1b
        .p2align 5
        end:
    """,
    "r700": r"""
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
    """,
}


def assembly() -> Iterator[bytes]:
    for number, arch in enumerate(ARCHES):
        texts = [_DIRECTIVES, _BRANCHES[find_target(arch).family], *(found.exact for found in examples(arch))]
        yield from (bytes([number]) + text.encode() for text in texts + (_r700_sources() if arch == "r700" else []))


def macros() -> Iterator[bytes]:
    written = run_path(str(TESTS / "asm/test_sources.py"))["SOURCES"].values()
    sources = [("gfx942", text) for text in (*written, _EXPRESSIONS)] + [*_SOURCES.items()]
    sources += [("r700", text) for text in _shader_sources()]
    yield from (bytes([MACRO_ARCHES.index(arch)]) + dedent(text).encode() for arch, text in sources)


def line_tables() -> Iterator[bytes]:
    return _sections(LINE_SECTIONS)


def attributes() -> Iterator[bytes]:
    yield from _sections(ATTRIBUTE_SECTIONS)
    yield from _shader_files()


def writers() -> Iterator[bytes]:
    for number, code in enumerate(sample_functions()):
        yield bytes([Written.LISTING, number]) + exact_listing([code]).encode()
    yield from (bytes([Written.FILE]) + seed for seed in _sections(re.compile(r"(?!\.text|\.nv_debug_ptx)")))
    sources = [*_shader_sources(), *(exact_listing(Binary(BytesIO(file)).select()) for file in _shader_files())]
    yield from (bytes([Written.SHADERS]) + source.encode() for source in sources)


def flow() -> Iterator[bytes]:
    for number, arch in enumerate(ARCHES):
        yield from (bytes([number]) + random_code(Random(f"{arch}{words}"), arch, words) for words in (4, 12, 24))
    for code in sample_functions():
        yield bytes([ARCHES.index(code.target.id)]) + code.window.read()[:640]
    yield from (bytes([ARCHES.index("r700")]) + program[1:] for program in islice(r700(), 2))


def run() -> Iterator[bytes]:
    for number, arch in enumerate(ARCHES):
        for values in (b"", b"lane*4 - 1", b"f16(1.5, 2)", b"-1e38, nan"):
            yield bytes([number]) + values.ljust(16) + runnable_code(Random(values + arch.encode()), arch)


def pastes() -> Iterator[bytes]:
    for path in sorted((TESTS / "inputs/pastes").glob("*.txt")):
        lines = path.read_bytes().splitlines(keepends=True)
        yield from (b"\0" + b"".join(lines[start : start + 4]) for start in range(0, min(len(lines), 24), 4))
    yield from (b"\0" + text for text in (b"7e000202", b"bytes:0202007e", b'b"\\x02\\x02\\x00~"', b"[2, 2, 0, 126]"))
    for arch in ("sm90", "vega", "r700"):
        listed = "".join(plain_line(found, 4) for found in islice(examples(arch), 2))
        yield b"\0// Function: _Z1fv\n// f()\n" + listed.encode()
    yield b"\0{2, 0x02, 0, 126, -0x1}\n.long 5\n(invalid instruction) ; ffff0202\n(then repeated 2 times)"


def containers() -> Iterator[bytes]:
    made = run_path(str(TESTS / "inputs/test_containers.py"))
    for name in ("kernels.cubin", "kernels.hsaco", "lz4.fatbin", "zstd.fatbin", "host.obj"):
        yield (made["BINARIES"] / name).read_bytes()
    yield made["BUNDLE"]
    yield from (made["compressed_bundle"](version, method) for version in (1, 2, 3) for method in (0, 1))
    yield made["gsh"]((5, bytes(16)), (12, bytes(4)), (7, bytes(8)), (1, b""))
    yield made["archive"](made["CODE_OBJECT"], b"odd")
    yield made["dll"](made["ZSTD_FATBIN"])


def r700() -> Iterator[bytes]:
    for source in _r700_sources():
        results = encode(find_target("r700"), source)
        yield b"\0" + b"".join(result.data for result in results if isinstance(result, Instruction))
    for found in examples("r700"):
        yield bytes([R700_KINDS.index(found.variant.kind if found.variant else "")]) + found.data
        yield b"\0" + found.data


def search() -> Iterator[bytes]:
    for line in (TESTS / "meaning/queries.tsv").read_text().splitlines()[1:]:
        yield b"\0" + line.split("\t")[0].encode()


SEEDS: dict[str, Callable[[], Iterator[bytes]]] = {
    seeds.__name__: seeds
    for seeds in (assembly, macros, pastes, containers, line_tables, attributes, writers, r700, flow, run, search)
}


def examples(arch: str) -> Iterator[Instruction]:
    target, random = find_target(arch), Random(arch)
    for mnemonic in random.sample(sorted(target.mnemonics), _MNEMONICS_OF_EACH_TARGET):
        variant = random.choice(target.variants_of(mnemonic))
        word = variant.example.to_bytes(variant.size_of(variant.example), "little")
        yield next(decode(target, word, 0, variant.kind))


def _r700_sources() -> list[str]:
    return [run_path(str(TESTS / "r700" / name))["SOURCE"] for name in ("test_programs.py", "test_properties.py")]


def _shader_sources() -> list[str]:
    made = run_path(str(TESTS / "r700/test_shader_files.py"))
    return [made["VERTEX"], made["PIXEL"], f"{made['VERTEX']}\n{made['PIXEL']}"]


def _shader_files() -> Iterator[bytes]:
    made = run_path(str(TESTS / "r700/test_shader_files.py"))
    yield from (shader_file(source) or b"" for source in _shader_sources())
    code = next(Binary(BytesIO(shader_file(made["PIXEL"]) or b"")).select()).window.read()
    for stage in LAYOUTS:
        sizes = {"size": len(code)} | ({"copy_size": len(code)} if stage == "geometry" else {})
        copies = [("geometry_copy", None, code)] * (stage == "geometry")
        yield gsh.packed([(stage, made["random_header"](Random(stage), stage, sizes), code), *copies], FileLayout())


def _sections(names: re.Pattern[str]) -> Iterator[bytes]:
    for number, sample in enumerate(SAMPLES):
        for index, (name, start, size) in enumerate(section_spans(sample)):
            if size and names.match(name):
                yield bytes([number, index]) + sample[start : start + size]
