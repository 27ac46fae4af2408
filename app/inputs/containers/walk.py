"""Recognises a container and walks what it holds."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from . import bundle, device, elf, fatbin, gsh, host
from .compression import Unpacker
from .parts import Function, Module, Part, Skipped
from .window import DamagedError, Window

_Reader = Callable[[Window, Unpacker], tuple[int, Iterator[Part]]]
_PACKS: dict[bytes, _Reader] = {
    fatbin.MAGIC: fatbin.read,
    bundle.MAGIC: bundle.read,
    bundle.COMPRESSED_MAGIC: bundle.read_compressed,
}
_MAGIC_BYTES = len(bundle.MAGIC)
_GAP_STEP = 4096


def is_container(stream: BinaryIO) -> bool:
    window = Window.of_file(stream)
    magics = (elf.MAGIC, gsh.MAGIC, host.ARCHIVE_MAGIC, *_PACKS)
    return window.read(0, _MAGIC_BYTES).startswith(magics) or host.is_pe(window)


def scan(stream: BinaryIO, start: int = 0) -> Iterator[tuple[int, Part]]:
    """Every part of the container at `start`, in order, with damage reported as a skipped part.

    With each comes its origin: a `start` from which a later scan reaches it without unpacking the rest.
    """
    window = Window.of_file(stream)
    return _guarded(start, _container(window.after(start), Unpacker(window.size)))


def functions(path: str | Path, machines: Iterable[str] | None = None) -> Iterator[tuple[str, Function]]:
    """The machine name (`sm_90`, `gfx900`) and function of everything in a file. Damage is an error."""
    wanted = None if machines is None else set(machines)
    with Path(path).open("rb") as stream:
        for _, part in scan(stream):
            if isinstance(part, Skipped):
                if part.damaged:
                    raise DamagedError(part.why)
            elif wanted is None or part.machine in wanted:
                yield from ((part.machine, function) for function in part.functions())


def _guarded(origin: int, parts: Iterator[tuple[int, Part]]) -> Iterator[tuple[int, Part]]:
    try:
        yield from parts
    except DamagedError as error:
        yield origin, Skipped("damaged part", str(error), damaged=True)


def _container(window: Window, unpacker: Unpacker) -> Iterator[tuple[int, Part]]:
    start = window.read(0, _MAGIC_BYTES)
    if start.startswith(elf.MAGIC):
        yield from _elf(window, unpacker)
    elif start.startswith(gsh.MAGIC):
        yield from ((window.start, part) for part in gsh.parts(window))
    elif start.startswith(host.ARCHIVE_MAGIC):
        for member in host.archive_members(window):
            if member.read(0, 4) == elf.MAGIC:
                yield from _guarded(member.start, _elf(member, unpacker))
    elif host.is_pe(window):
        yield from _sections(window, host.pe_sections(window), unpacker)
    else:
        yield from _packs(window, unpacker)


def _elf(window: Window, unpacker: Unpacker) -> Iterator[tuple[int, Part]]:
    file = elf.Elf(window)
    if machine := device.machine(file):
        title = "cubin" if machine.startswith("sm_") else "code object"
        yield window.start, Module(machine, title, partial(device.functions, file))
    else:
        yield from _sections(window, host.elf_sections(file), unpacker)


def _sections(window: Window, sections: Iterator[Window | Skipped], unpacker: Unpacker) -> Iterator[tuple[int, Part]]:
    for section in sections:
        if isinstance(section, Skipped):
            yield window.start, section
        else:
            yield from _guarded(section.start, _packs(section, unpacker))


def _packs(window: Window, unpacker: Unpacker) -> Iterator[tuple[int, Part]]:
    """Fat binaries and bundles back to back, with zeros between."""
    while window.size:
        gap = window.read(0, _GAP_STEP)
        if zeros := len(gap) - len(gap.lstrip(b"\0")):
            window = window.after(zeros)
            continue
        read = next((read for magic, read in _PACKS.items() if gap.startswith(magic)), None)
        if read is None:
            raise DamagedError(f"no fatbin or bundle starts at offset {window.start:#x}")
        size, parts = read(window, unpacker)
        origin = window.start
        yield from _guarded(origin, ((origin, part) for part in parts))
        window = window.after(size)
