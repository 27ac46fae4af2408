"""Kernels whose listings were edited and put back by `isaview patch`, in ways that must not change their results."""

import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import isaview

from . import harness
from .cubins import Cubin
from .plan import DIFFERS, Case

_NOP = "    [B------:R-:W-:-:S01] NOP"
_INSTRUCTION = re.compile(r"^ +\[.*", re.MULTILINE)
_FIRST_STORE = re.compile(r"^ +\[.*\] STG.*", re.MULTILINE)


def spread(listing: str) -> str:
    """A NOP after every line that keeps no operand for the next, so that each branch, call and table must follow."""
    return _INSTRUCTION.sub(lambda line: line[0] if ".reuse" in line[0] else f"{line[0]}\n{_NOP}", listing)


def with_more_registers(listing: str) -> str:
    """It faults unless the register count has followed."""
    return _INSTRUCTION.sub(r"    [B------:R-:W-:Y:S06] MOV R200, RZ\n\g<0>", listing, count=1)


def without_a_store(listing: str) -> str:
    return _FIRST_STORE.sub(lambda line: line[0].replace("] STG", "] @!PT STG"), listing, count=1)


def edited_kernels(cubin: Cubin, kernels: list[str] | None = None) -> Iterator[Case]:
    program = Path(sys.executable).with_name("isaview")
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, "kernels.cubin")).write_bytes(cubin.image)

        def case(group: str, kernel: str, edit: Callable[[str], str]) -> Case:
            command = [program, "disasm", "--exact", "--function", kernel, path]
            listing = subprocess.run(command, stdout=subprocess.PIPE, check=True, text=True).stdout
            image, code = isaview.patch(path, edit(listing), function=kernel), cubin.code(kernel).hex()
            return Case(group, f"{kernel}: {edit.__name__}", kernel, cubin.offset(kernel), "", code, image=image.hex())

        for kernel in kernels or sorted(cubin.listings.keys() - {harness.KERNEL}):
            yield from (case("edited", kernel, edit) for edit in (spread, with_more_registers))
        yield replace(case("controls", "integers", without_a_store), must=DIFFERS)
