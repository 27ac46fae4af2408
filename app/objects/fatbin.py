"""NVIDIA fat binaries: cubins and PTX for several GPUs, each plain or compressed."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from . import device
from .compression import Method, Unpacker
from .elf import Elf
from .parts import Module, Part, Skipped
from .window import DamagedError, Window

_HEADER = "<4xHHQ"  # version, header size, size of the entries
_ENTRY_BYTES = 64
_CUBIN, _CONCATENATED = 2, 0x100
_OTHER_KINDS = {1: "PTX", 8: "LTO IR"}
_METHODS: dict[int, Method] = {0x2000: "LZ4", 0x8000: "zstd"}
_SUFFIXES = {0x100000: "a", 0x200000: "f"}


class _Entry(NamedTuple):
    kind: int
    offset: int
    """Of the payload: from the entry, or within a concatenated payload."""
    size: int
    packed_size: int
    sm: int
    flags: int
    plain_size: int

    @classmethod
    def at(cls, window: Window, offset: int) -> "_Entry":
        return cls(*window.unpack("<H2xIQI8xI8xQ8xQ", offset, "a fatbin entry"))

    @property
    def machine(self) -> str:
        return f"sm_{self.sm}" + next((suffix for flag, suffix in _SUFFIXES.items() if self.flags & flag), "")

    @property
    def method(self) -> Method | None:
        return next((method for flag, method in _METHODS.items() if self.flags & flag), None)


def read(window: Window, unpacker: Unpacker) -> tuple[int, Iterator[Part]]:
    """The size of the fat binary that starts the window, and its parts."""
    _, header_size, size = window.unpack(_HEADER, 0, "a fatbin header")
    if header_size < 16:
        raise DamagedError(f"damaged fatbin header at offset {window.start:#x}")
    return header_size + size, _entries(window.after(header_size), size, unpacker)


def _entries(window: Window, size: int, unpacker: Unpacker) -> Iterator[Part]:
    offset = 0
    while offset < size:
        entry = _Entry.at(window, offset)
        if entry.offset < _ENTRY_BYTES:
            raise DamagedError(f"damaged fatbin entry at offset {window.start + offset:#x}")
        what = "the fatbin entry" + (f" for {entry.machine}" if entry.sm else " of several GPUs")
        for payload in window.piece(offset + entry.offset, entry.size, what):
            load = partial(_unpacked, entry, payload, unpacker)
            if entry.kind == _CONCATENATED:
                yield from _concatenated(window.part(offset, entry.offset, what), entry, cache(load))
            else:
                yield _part(entry, entry.method, load)
        offset += entry.offset + entry.size


def _concatenated(header: Window, outer: _Entry, load: Callable[[], Window]) -> Iterator[Part]:
    """`nvcc --concat` packs several payloads as one. Their entries follow the outer entry and a count."""
    [count] = header.unpack("<I", _ENTRY_BYTES, "a fatbin entry")
    end = 0
    for number in range(count):
        entry = _Entry.at(header, _ENTRY_BYTES * (number + 1) + 8)
        if entry.offset < end:
            raise DamagedError(f"damaged fatbin entry at offset {header.start:#x}: its parts overlap")
        end = entry.offset + entry.size
        yield _part(entry, outer.method, partial(lambda e: load().clipped(e.offset, e.size), entry))


def _part(entry: _Entry, method: Method | None, load: Callable[[], Window]) -> Part:
    if entry.kind == _CUBIN:
        return Module(entry.machine, f"cubin, {method}" if method else "cubin", lambda: device.functions(Elf(load())))
    if entry.kind in _OTHER_KINDS:
        return Skipped(_OTHER_KINDS[entry.kind], "not machine code")
    return Skipped(f"fatbin entry of kind {entry.kind:#x}", "of a kind that isaview does not know")


def _unpacked(entry: _Entry, payload: Window, unpacker: Unpacker) -> Window:
    if not entry.method:
        return payload
    packed = payload.clipped(0, entry.packed_size)
    return unpacker.unpack(entry.method, packed, entry.plain_size, is_cut_off=packed.size < entry.packed_size)
