"""Walks the files that hold others: archives, host binaries, fat binaries, bundles and shader files."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from . import archive, bundle, device, fatbin, gsh, host, magic, offload
from .compression import MAX_PART_BYTES, Unpacker
from .elf import Elf
from .parts import Found, Part, Skipped, guarded
from .relocatable import LinkedCode
from .window import DamagedError, Window

_Reader = Callable[[Window, Unpacker], tuple[int, Iterator[Part]]]
_PACKS: dict[bytes, _Reader] = {
    magic.FATBIN: fatbin.read,
    magic.BUNDLE: bundle.read,
    magic.COMPRESSED_BUNDLE: bundle.read_compressed,
    magic.OFFLOAD_BINARY: offload.read,
}
# Each signature with the version or count that follows it, which other data does not have by chance.
_PACK_START = rb"(?s)%b\x01\0\x10\0|%b[^\0].\0{6}|%b[\x01-\x03]\0[\0\x01]\0|%b[\x01\x02]\0\0\0" % tuple(_PACKS)
_GAP_STEP = 4096
_SEARCH_STEP = 1 << 20
_MOST_FALSE_STARTS = 64
_DEEPEST_ARCHIVE = 8


def parts_of(window: Window, start: int, folder: Path | None, most_unpacked: int | None) -> Found:
    """`walk.scan`, but that damage to the container itself is an error."""
    return _container(window.after(start), Unpacker(window.size, most_unpacked), folder)


def _container(window: Window, unpacker: Unpacker, folder: Path | None = None, name: str = "", depth: int = 0) -> Found:
    """`name` is that of an archive's member."""
    start = window.read(0, magic.START_BYTES)
    if start.startswith(magic.ELF):
        yield from _elf(Elf(window), unpacker)
    elif start.startswith(magic.GFD):
        yield from ((window.start, part) for part in gsh.parts(window))
    elif start.startswith((magic.ARCHIVE, magic.THIN_ARCHIVE)):
        yield from _archive(window, unpacker, folder, depth)
    elif host.is_coff(window):
        is_image = magic.pe_header_offset(start) is not None
        yield from _host(window, host.coff_sections(window), lambda: is_image, unpacker)
    elif not name or start.startswith(magic.PACKS):
        yield from _packs(window, unpacker)
    elif start.startswith(magic.ANONYMOUS_COFF + bytes(2)):
        yield window.start, host.IMPORTS
    else:
        yield window.start, Skipped(f"member {name}", device.other_code(window, "no ELF or COFF object or GPU binary"))


def _archive(window: Window, unpacker: Unpacker, folder: Path | None, depth: int) -> Found:
    if depth == _DEEPEST_ARCHIVE:
        raise DamagedError(f"archives are nested deeper than the limit of {_DEEPEST_ARCHIVE}")
    opened = set()
    for name, member in archive.members(window):
        if member is not None:
            yield from guarded(member.start, _container(member, unpacker, None, name or "with no name", depth + 1))
        elif folder is None:
            yield window.start, Skipped(f"member {name}", "a thin archive holds only its path; open that file itself")
        elif name not in opened:  # an archive within is named once for each of its members
            opened.add(name)
            yield from ((window.start, part) for _, part in guarded(0, _thin_member(folder, name, depth)))


def _thin_member(folder: Path, name: str, depth: int) -> Found:
    """It is read whole, since its functions are listed after this walk has moved on."""
    path = folder / name
    try:
        if not path.is_file() or path.stat().st_size > MAX_PART_BYTES:
            raise DamagedError(f"the thin archive's member {path} is missing, or is no file of up to 1 GiB")
        window = Window.of_unpacked(path.read_bytes())
    except OSError as error:
        raise DamagedError(f"cannot read the thin archive's member {path}: {error.strerror}") from error
    yield from _container(window, Unpacker(window.size), None, name, depth + 1)


def _elf(elf: Elf, unpacker: Unpacker) -> Found:
    if device.is_device_file(elf):
        yield elf.window.start, device.module(elf)
    elif elf.has_sections:
        yield from _host(elf.window, host.elf_sections(elf), lambda: host.is_device_linked(elf), unpacker)
    else:
        if elf.header.e_shoff:
            yield elf.window.start, Skipped.damage(elf.missing)
        parts = [part for _, part in _search(elf.window, unpacker)]
        twins = LinkedCode(parts, is_complete=False)
        yield from ((elf.window.start, twins.rest_of(part)) for part in parts)


def _host(
    window: Window, found: Iterator[host.HostSection | Skipped], is_linked: Callable[[], bool], unpacker: Unpacker
) -> Found:
    listed = list(found)
    sections = host.without_overlap([item for item in listed if isinstance(item, host.HostSection)])
    linked = [contents for name, contents in sections if name == host.LINKED]
    twins = None
    for name, contents in sections:
        if name.startswith(host.ONE_IMAGE):
            yield contents.start, device.part(contents, f"section {name}")
        elif name == host.RELOCATABLE and linked:
            parts = (part for _, part in chain.from_iterable(_section(section, unpacker) for section in linked))
            twins = twins or LinkedCode(parts, is_linked())
            yield from ((window.start, twins.rest_of(part, "relocatable ")) for _, part in _section(contents, unpacker))
        else:
            yield from _section(contents, unpacker)
    yield from ((window.start, item) for item in listed if isinstance(item, Skipped))


def _section(window: Window, unpacker: Unpacker) -> Found:
    return guarded(window.start, _packs(window, unpacker))


def _packs(window: Window, unpacker: Unpacker) -> Found:
    """Fat binaries, bundles and offload binaries back to back, with zeros between."""
    while window.size:
        gap = window.read(0, _GAP_STEP)
        if zeros := len(gap) - len(gap.lstrip(b"\0")):
            window = window.after(zeros)
            continue
        size, parts = _pack(window, unpacker)
        yield from parts
        window = window.after(size)


def _pack(window: Window, unpacker: Unpacker) -> tuple[int, Found]:
    start = window.read(0, magic.START_BYTES)
    read = next((read for signature, read in _PACKS.items() if start.startswith(signature)), None)
    if read is None:
        raise DamagedError(f"no fatbin or bundle starts at offset {window.start:#x}")
    size, parts = read(window, unpacker)
    return size, guarded(window.start, ((window.start, part) for part in parts))


def _search(window: Window, unpacker: Unpacker) -> Found:
    """The packs of a host file that has no section table, found by their signatures."""
    false_starts = 0
    while window.size and false_starts < _MOST_FALSE_STARTS:
        # A short look first, since one pack most often follows another.
        looks = (re.search(_PACK_START, window.read(0, step + magic.START_BYTES)) for step in (_GAP_STEP, _SEARCH_STEP))
        if not (match := next(filter(None, looks), None)):
            window = window.after(_SEARCH_STEP)
            continue
        window = window.after(match.start())
        try:
            size, parts = _pack(window, unpacker)
        except DamagedError as error:
            size, parts = 1, iter([(window.start, Skipped.damage(str(error)))])
            false_starts += 1
        yield from parts
        window = window.after(size)
