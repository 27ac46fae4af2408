"""First inputs for each check, made from the definitions' examples and the tests' samples."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from runpy import run_path

from isaview.asm.api import encode
from isaview.codec.api import decode
from isaview.codec.instruction import Instruction
from isaview.isa.target import find_target
from isaview.listing.lines import plain_line

from .checks import ARCHES, R700_KINDS

_TESTS = Path(__file__).parent.parent / "tests"
_MNEMONICS_OF_EACH_TARGET = 40
_DIRECTIVES = "top: .org 0x10\n.long 0x1, -2 /* two */\n.byte 1 // one\n.p2align 0\n"
_BRANCHES = {
    "sass": "top: [B0-----:R-:W1:Y:S04] @!P0 BRA top;\nBRA 0x40\nBRA 0x40",
    "amdgpu": "top: s_cbranch_scc0 top",
    "r700": "JUMP",
}


def assembly() -> Iterator[bytes]:
    for number, arch in enumerate(ARCHES):
        texts = [_DIRECTIVES, _BRANCHES[find_target(arch).family], *(found.exact for found in examples(arch))]
        yield from (bytes([number]) + text.encode() for text in texts + (_r700_sources() if arch == "r700" else []))


def pastes() -> Iterator[bytes]:
    for path in sorted((_TESTS / "inputs/pastes").glob("*.txt")):
        lines = path.read_bytes().splitlines(keepends=True)
        yield from (b"\0" + b"".join(lines[start : start + 4]) for start in range(0, min(len(lines), 24), 4))
    yield from (b"\0" + text for text in (b"7e000202", b"bytes:0202007e", b'b"\\x02\\x02\\x00~"', b"[2, 2, 0, 126]"))
    for arch in ("sm90", "vega", "r700"):
        listed = "".join(plain_line(found, 4) for found in islice(examples(arch), 2))
        yield b"\0// Function: _Z1fv\n// f()\n" + listed.encode()
    yield b"\0{2, 0x02, 0, 126, -0x1}\n.long 5\n(invalid instruction) ; ffff0202\n(then repeated 2 times)"


def containers() -> Iterator[bytes]:
    made = run_path(str(_TESTS / "inputs/test_containers.py"))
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
    for line in (_TESTS / "meaning/queries.tsv").read_text().splitlines()[1:]:
        yield b"\0" + line.split("\t")[0].encode()


SEEDS: dict[str, Callable[[], Iterator[bytes]]] = {
    seeds.__name__: seeds for seeds in (assembly, pastes, containers, r700, search)
}


def examples(arch: str) -> Iterator[Instruction]:
    target, random = find_target(arch), Random(arch)
    for mnemonic in random.sample(sorted(target.mnemonics), _MNEMONICS_OF_EACH_TARGET):
        variant = random.choice(target.variants_of(mnemonic))
        word = variant.example.to_bytes(variant.size_of(variant.example), "little")
        yield next(decode(target, word, 0, variant.kind))


def _r700_sources() -> list[str]:
    return [run_path(str(_TESTS / "r700" / name))["SOURCE"] for name in ("test_programs.py", "test_properties.py")]
