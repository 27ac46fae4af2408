"""Measures R700 against LLVM's output, against other people's shaders, and on random bytes.

A path may be a container, a `.vsh` or `.psh` source, or a `.hex` file of dwords with an `.expected.tsv` beside it.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from ....codec.api import decode
from ....codec.instruction import Instruction
from ....derive.figures import Figure, tally
from ....derive.round_trip import assembled, exact_changes
from ....isa.target import Target
from ....objects.walk import functions
from .llvm import compile_shader, disagreements, register_disagreements
from .shaders import random_shader

SHADERS = 200
_DAMAGED_COPIES = 3
RANDOM_RUNS = 1000
_SOURCE_SUFFIXES = (".vsh", ".psh")


def measure(target: Target, seed: int, binaries: Sequence[Path]) -> list[Figure]:
    random = Random(seed)
    compiled = [rows for _ in range(SHADERS) if (rows := compile_shader(random_shader(random)))]
    programs = [b"".join(row.data for row in rows) for rows in compiled]
    damaged = [damage(program, random) for program in programs for _ in range(_DAMAGED_COPIES)]
    runs = [
        (random.randbytes(random.randrange(1, 100)), random.choice(["", "cf", "alu", "fetch"]))
        for _ in range(RANDOM_RUNS)
    ]
    listed = [(rows, listing(target, program)) for rows, program in zip(compiled, programs, strict=True)]
    outcomes = (outcome for rows, lines in listed for outcome in disagreements(target, rows, lines))
    registers = (outcome for rows, lines in listed for outcome in register_disagreements(rows, lines))
    figures = [
        tally("instructions and literal slots read as LLVM prints them", outcomes),
        tally("instructions read and write the channels that LLVM prints", registers),
        tally("LLVM's programs assemble from their plain text", (plain_changes(target, data) for data in programs)),
        tally("LLVM's programs survive exact text", (exact_changes(target, data) for data in programs)),
        tally("damaged programs survive exact text", (exact_changes(target, data) for data in damaged)),
        tally("random bytes survive exact text", (exact_changes(target, data, kind) for data, kind in runs)),
    ]
    return figures + [figure for figure in _given_files(target, binaries) if figure.total]


def listing(target: Target, program: bytes) -> list[Instruction]:
    return list(decode(target, program, kind="program"))


def damage(program: bytes, random: Random) -> bytes:
    """Flips bits, most of them in the control-flow list, and may cut the end off."""
    data = bytearray(program)
    for _ in range(random.randint(1, 6)):
        data[random.randrange(min(random.choice([64, len(data)]), len(data)))] ^= 1 << random.randrange(8)
    return bytes(data[: random.randrange(len(data))] if random.random() < 0.3 else data)


def plain_changes(target: Target, program: bytes) -> str | None:
    """With no literal slots, padding or bits written out, the text must still give the same instructions."""
    lines = [line for line in listing(target, program) if line.variant or line.place.footer]
    text = "\n".join(f"{line.place.prefix}{line.text if line.variant else ''}\n{line.place.footer}" for line in lines)
    result = assembled(target, text)
    if isinstance(result, bytes) and _instructions(target, result) == _instructions(target, program):
        return None
    return f"{program.hex()}: {result if isinstance(result, str) else 'other instructions'}"


def _instructions(target: Target, program: bytes) -> list[tuple[int, str]]:
    return [(line.address, line.text) for line in listing(target, program) if line.variant]


def _given_files(target: Target, paths: Sequence[Path]) -> list[Figure]:
    sources = [path for path in paths if path.suffix in _SOURCE_SUFFIXES]
    dumps = {path: _dwords_in(path) for path in paths if path.suffix == ".hex"}
    containers = [path for path in paths if path not in sources and path not in dumps]
    programs = dict.fromkeys([*dumps.values(), *(found.code for path in containers for _, found in functions(path))])
    known = [_instructions(target, program) for program in programs]
    rows = (outcome for path, program in dumps.items() for outcome in _unexpected_rows(target, path, program))
    return [
        tally("rows of the given programs' expected listings", rows),
        tally("given programs survive exact text", (exact_changes(target, program) for program in programs)),
        tally("given sources assemble to a given program", (_matches_none(target, path, known) for path in sources)),
    ]


def _dwords_in(path: Path) -> bytes:
    return b"".join(int(token, 16).to_bytes(4, "little") for token in path.read_text().split())


def _unexpected_rows(target: Target, path: Path, program: bytes) -> Iterator[str | None]:
    """The columns are an instruction's byte address, mnemonic, slot and ALU sources, in listing order."""
    with path.with_suffix(".expected.tsv").open() as table:
        expected = list(csv.reader(table, delimiter="\t"))[1:]
    ours = [_row(line) for line in listing(target, program) if line.variant]
    for index in range(max(len(expected), len(ours))):
        wanted, found = expected[index : index + 1], ours[index : index + 1]
        yield None if wanted == found else f"{path.name}: {wanted} <> {found}"


def _row(line: Instruction) -> list[str]:
    sources = ", ".join(token.text for token in line.tokens if token.fields and token.fields[0].name.endswith("_SEL"))
    sources = re.sub(r"\(0x(\w+), .*?\)", r"L\1", re.sub(r"(?<=P[VS])\d+", "", sources)).rstrip(", ")
    return [str(line.address), line.mnemonic or "", line.place.slot, sources]


def _matches_none(target: Target, path: Path, known: Sequence[list[tuple[int, str]]]) -> str | None:
    result = assembled(target, path.read_text())
    if isinstance(result, bytes) and _instructions(target, result) in known:
        return None
    return f"{path}: {result if isinstance(result, str) else 'no given program has these instructions'}"
