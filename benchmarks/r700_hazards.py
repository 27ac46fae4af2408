"""Measures `check` and the choice of bank swizzles on shaders that llc compiles.

    python -m benchmarks.r700_hazards [COUNT]

llc tries the swizzles of a group in order and keeps the first that work. So where it has left the default, the group
cannot work with defaults alone: that is the planted hazard.
"""

import re
import sys
from collections import Counter
from random import Random

from isaview.analysis.function import Function, Piece
from isaview.codec.api import decode
from isaview.codec.instruction import Instruction
from isaview.families.r700.derive.llvm import compile_shader
from isaview.families.r700.derive.shaders import random_shader
from isaview.families.r700.ports import BANK_SWIZZLE
from isaview.isa.target import find_target
from isaview.listing.source.api import encode

_TARGET = find_target("r700")
_SWIZZLE = re.compile(r" (?:VEC|SCL)_\d+")


def errors_in(program: bytes) -> list[str]:
    function = Function(_TARGET, None, [Piece(0, program)], "program")
    found = (own for own in function.hazards if own.severity == "error")
    return [f"{function.instruction(own.line).text}: {own.message}" for own in found]


def measure(program: bytes, chance: Random, counts: Counter[str]) -> None:
    lines = list(decode(_TARGET, program, kind="program"))
    counts.update(
        shaders=1, instructions=sum(bool(line.variant) for line in lines), errors=len(found := errors_in(program))
    )
    for error in found:
        print(error)
    groups = sorted({line.bundle for line in lines if line.place.slot and BANK_SWIZZLE.extract(line.word)})
    for start, data in chance.sample(groups, min(len(groups), 3)):
        planted = bytearray(program)
        for line in (line for line in lines if line.place.slot and start <= line.address < start + len(data)):
            planted[line.address : line.address + 8] = BANK_SWIZZLE.replace(line.word, 0).to_bytes(8, "little")
        counts.update(planted=1, found=bool(errors_in(bytes(planted))))
    if groups:
        results = encode(_TARGET, _SWIZZLE.sub("", "\n".join(line.exact for line in lines)))
        again = b"".join(result.data for result in results if isinstance(result, Instruction))
        is_good = len(again) == len(program) and all(isinstance(own, Instruction) for own in results)
        counts.update({"assembled without swizzles": 1, "of those, clean": is_good and not errors_in(again)})


def main(count: int = 200) -> None:
    chance, counts = Random(0), Counter[str]()
    for _ in range(count):
        if rows := compile_shader(random_shader(chance)):
            measure(b"".join(row.data for row in rows), chance, counts)
    print(", ".join(f"{name} {number:,}" for name, number in counts.items()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
