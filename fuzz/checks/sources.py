"""Checks of the assembler's front end: macros, symbols, expressions and data."""

import re
import shutil
import subprocess
from io import BytesIO

from isaview.asm.image import image
from isaview.codec.watch import Watch
from isaview.isa.errors import UserError
from isaview.isa.target import find_target
from isaview.listing.source.api import assemble
from isaview.objects.elf import Elf
from isaview.objects.text import as_text
from isaview.objects.window import Window

from ..inputs import MOST_GENERATED, choose
from .files import check_shader_source

MACRO_ARCHES = ("gfx942", "sm90", "r700")
_LLVM_MC = shutil.which("llvm-mc-22")
_compared: set[int] = set()


def macros(data: bytes) -> None:
    """A source gives errors with their places, or the code that llvm-mc gives. Other line ends change nothing."""
    arch, rest = choose(MACRO_ARCHES, data)
    text = as_text(rest)
    code = _code(arch, text)
    if arch == "r700":
        check_shader_source(text)
    if code and hash(code) not in _compared:  # most mutations leave the code as it was
        _compared.add(hash(code))
        assert "\r" in text or _code(arch, "\r\n" + text.replace("\n", "\r\n")) == code
        # Outside a section `.org` sets the address, where llvm-mc pads. It also takes NUL for a blank.
        if arch.startswith("gfx") and not re.search(r"(?i)\.org|\0", text) and (expected := _llvms_code(arch, text)):
            assert code == expected, f"{code.hex(' ', -4)}\n{expected.hex(' ', -4)}"


def _code(arch: str, text: str) -> bytes | None:
    try:
        assembly = assemble(find_target(arch), text, watch=Watch(3, most_generated=MOST_GENERATED), for_file=True)
    except UserError:
        return None
    code = assembly.errors or image(assembly, text)
    if isinstance(code, bytes):
        return code
    assert all(1 <= error.line <= len(text) + 1 and error.column >= 1 and error.error for error in code), code
    return None


def _llvms_code(arch: str, text: str) -> bytes | None:
    """None if it refuses the text, warns of it, or is not installed."""
    if not _LLVM_MC:
        return None
    command = [_LLVM_MC, "-triple=amdgcn-amd-amdhsa", f"-mcpu={arch}", "-filetype=obj"]
    try:
        done = subprocess.run(command, input=text.encode(), capture_output=True, check=True, timeout=1)
    except subprocess.SubprocessError:  # unlike isaview, it writes out gigabytes of data that is no code
        return None
    if done.stderr:
        return None
    elf = Elf(Window.of_file(BytesIO(done.stdout)))
    return b"".join(elf.contents(section).read() for section in elf.sections() if section.holds_code)
