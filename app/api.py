"""What `import isaview` offers."""

from collections.abc import Mapping
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from .codec import api as codec
from .codec.instruction import LineError
from .codec.record import InstructionRecord as Instruction
from .isa.errors import UserError
from .isa.target import find_target
from .isa.waves import chosen_mode

if TYPE_CHECKING:
    from .analysis.diff_record import DiffRecord
    from .analysis.record import Functions
    from .semantics.run import Written

__all__ = ["Instruction", "LineError", "UserError", "decode", "diff", "encode", "open", "patch", "run"]


def decode(arch: str, data: bytes, address: int = 0, *, kind: str = "", wave: int | None = None) -> list[Instruction]:
    """Decode machine code. An illegal word gives an instruction with an error among its `problems`."""
    target, code = find_target(arch, chosen_mode(wave)), memoryview(data).tobytes()
    return [Instruction(decoded) for decoded in codec.decode(target, code, address, kind)]


def encode(
    arch: str, text: str, address: int = 0, *, kind: str = "", wave: int | None = None, fix: bool = False
) -> list[Instruction | LineError]:
    """Assemble text or a listing. A bad line gives a `LineError`, and the other lines are still encoded.

    Hazards are notes among the `problems`, and `fix` adds the waits that the text lacks.
    """
    from .listing.source import api as source

    mode, care = chosen_mode(wave, arch), source.Care.FIX if fix else source.Care.CHECK
    results = source.encode(find_target(arch, mode), text, address or None, kind, mode=mode, care=care)
    return [result if isinstance(result, LineError) else Instruction(result) for result in results]


def open(
    path: str | PathLike[str],
    arch: str | None = None,
    *,
    function: str | None = None,
    address: int | None = None,
    kind: str = "",
    wave: int | None = None,
    raw: bool = False,
) -> "Functions":
    """The functions of a binary, a listing or assembly. Each is analysed as far as its attributes are read."""
    from .analysis.record import FunctionRecord, Functions
    from .listing.functions import Opener

    opener = Opener(arch, function, address, kind, chosen_mode(wave, arch))
    stream = BytesIO(Path(path).read_bytes())  # the functions read it later, and nobody has to close it
    functions = tuple(map(FunctionRecord, opener.of_file(stream, Path(path).resolve().parent, raw)))
    return Functions(functions, opener.notes, opener.errors)


def diff(
    old: str | PathLike[str],
    new: str | PathLike[str],
    arch: str | None = None,
    *,
    function: str | None = None,
    ignore_registers: bool = False,
    ignore_control: bool = False,
    kind: str = "",
    wave: int | None = None,
) -> "DiffRecord":
    """What changed between two files, each of any kind that `open` takes."""
    from functools import partial

    from .analysis.diff_lines import Ignored
    from .listing.diffing import Input, diff_inputs
    from .listing.functions import Opener

    opener = partial(Opener, arch, kind=kind, mode=chosen_mode(wave, arch))
    with Path(old).open("rb") as before, Path(new).open("rb") as after:
        sides = Input.of_path(old, before), Input.of_path(new, after)
        return diff_inputs(*sides, function, Ignored(ignore_registers, ignore_control), opener).record()


def patch(
    path: str | PathLike[str],
    text: str,
    arch: str | None = None,
    *,
    function: str | None = None,
    address: int | None = None,
    force: bool = False,
    wave: int | None = None,
) -> bytes:
    """A copy of a binary in which `text` is a function's whole listing, or the one instruction at `address`.

    An unsafe edit raises a `UserError` whose `risks` say why, unless it is forced.
    """
    from .listing.patching import Editor, only_function
    from .listing.rewrite.api import function_for, rewrite_function
    from .objects.binary import Binary
    from .objects.changes import changed_file

    mode = chosen_mode(wave, arch)
    with Path(path).open("rb") as stream:
        functions = Binary(stream, find_target(arch, mode) if arch else None, machine=arch, mode=mode).select(function)
        if address is None:
            changes = rewrite_function(function_for(text, functions), text).accepted(force)
        else:
            changes = [Editor(only_function(functions, address)).plan(address, text, force).change]
        return changed_file(stream, changes).read()


def run(
    arch: str, code: bytes | str, registers: Mapping[str, object] | None = None, *, wave: int | None = None
) -> "Written":
    """Run straight-line code to its end or first return, and give the registers that it wrote.

    A register has a value for each lane, or one for all. Memory, textures and branches raise a `UserError`.
    """
    from .listing.running import run_code
    from .semantics.run import RunStoppedError, Written

    mode = chosen_mode(wave, arch)
    if (result := run_code(find_target(arch, mode), code, registers or {}, mode)).stop:
        raise RunStoppedError(result)
    return Written(result)
