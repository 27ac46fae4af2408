"""Asks LLVM 22's own passes which waits and no-ops machine code lacks. Needs clang-22, lld-22 and llvm-22-dev."""

import hashlib
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

from isaview.families.amdgpu.derive.llvm import cpu_of
from isaview.isa.target import Target
from platformdirs import user_cache_path

_SOURCE = Path(__file__).with_suffix(".cpp")


class Added(NamedTuple):
    offset: int  # of the instruction that it protects
    opcode: str
    immediate: int


class Passes:
    def __init__(self, target: Target, has_xnack: bool) -> None:
        features = f"+wavefrontsize{target.mode.removeprefix('wave') or 64}"
        if target.id.startswith(("vega", "gfx9", "gfx101")):
            features += ",+xnack" if has_xnack else ",-xnack"
        self._command = [_program(), cpu_of(target), features]

    def added_to(self, kernels: list[bytes]) -> list[set[Added] | None]:
        """None for code that cannot be lifted to LLVM's instructions."""
        given = "".join(f"{code.hex()}\n" for code in kernels)
        answers = subprocess.run(self._command, input=given, capture_output=True, text=True, check=True).stdout
        return [None if line == "invalid" else set(map(_added, line.split())) for line in answers.splitlines()]


def _added(text: str) -> Added:
    offset, opcode, immediate = text.split(":")
    return Added(int(offset), opcode, int(immediate))


@cache
def _program() -> str:
    program = (
        user_cache_path("isaview", ensure_exists=True)
        / f"hazards-{hashlib.sha256(_SOURCE.read_bytes()).hexdigest()[:12]}"
    )
    if not program.exists():
        asked = ["llvm-config-22", "--link-static", "--cxxflags", "--ldflags", "--libs", "amdgpu"]
        flags = subprocess.run(asked, capture_output=True, text=True, check=True).stdout.split()
        libraries = ["-lz", "-l:libzstd.so.1"]
        subprocess.run(
            ["clang++-22", _SOURCE, *flags, "-std=c++20", "-fuse-ld=lld-22", *libraries, "-o", program], check=True
        )
    return str(program)
