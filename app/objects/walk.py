"""Walks what a file holds."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from . import device
from .parts import Found, Function, Module, Skipped, base_machine, guarded
from .window import DamagedError, Window


def scan(stream: BinaryIO, start: int = 0, folder: Path | None = None, most_unpacked: int | None = None) -> Found:
    """Every part of the container at `start`, in order, with damage reported as a skipped part.

    With each comes its origin: a `start` from which a later scan reaches it without unpacking the rest.
    No other file is read, unless `folder` says where a thin archive's paths start.
    `most_unpacked` lowers the limit on the bytes that all compressed parts unpack to.
    """
    return guarded(start, _parts(Window.of_file(stream), start, folder, most_unpacked))


def _parts(window: Window, start: int, folder: Path | None, most_unpacked: int | None) -> Found:
    if isinstance(part := device.part(window.after(start), ""), Module):
        yield start, part
    else:
        from .containers import parts_of  # a lone cubin or code object does without their readers

        yield from parts_of(window, start, folder, most_unpacked)


def functions(path: str | Path, machines: Iterable[str] | None = None) -> Iterator[tuple[str, Function]]:
    """The machine name (`sm_90a`, `gfx900`) and function of everything in a file. Damage is an error.

    In `machines`, `sm_90` stands for `sm_90a` too.
    """
    wanted = None if machines is None else set(machines)
    with Path(path).open("rb") as stream:
        for _, part in scan(stream):
            if isinstance(part, Skipped):
                if part.damaged:
                    raise DamagedError(part.why)
            elif wanted is None or wanted & {part.machine, base_machine(part.machine)}:
                yield from ((part.machine, function) for function in part.functions() if not function.left_out)
