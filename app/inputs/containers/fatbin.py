"""NVIDIA fat binaries: cubins and PTX for several GPUs, each plain or compressed."""

from collections.abc import Iterator
from functools import partial

from . import device
from .compression import Method, Unpacker
from .elf import Elf
from .parts import Function, Module, Part, Skipped
from .window import DamagedError, Window

MAGIC = bytes.fromhex("50ed55ba")
_HEADER = "<4xHHQ"  # version, header size, size of the entries
_ENTRY = "<H2xIQI8xI8xQ8xQ"  # kind, header size, payload size, packed size, SM, flags, plain size
_ENTRY_BYTES = 64
_CUBIN = 2
_OTHER_KINDS = {1: "PTX", 8: "LTO IR"}
_METHODS: dict[int, Method] = {0x2000: "LZ4", 0x8000: "zstd"}


def read(window: Window, unpacker: Unpacker) -> tuple[int, Iterator[Part]]:
    """The size of the fat binary that starts the window, and its parts."""
    _, header_size, size = window.unpack(_HEADER, 0, "a fatbin header")
    if header_size < 16:
        raise DamagedError(f"damaged fatbin header at offset {window.start:#x}")
    return header_size + size, _entries(window.after(header_size), size, unpacker)


def _entries(window: Window, size: int, unpacker: Unpacker) -> Iterator[Part]:
    offset = 0
    while offset < size:
        kind, header_size, padded, packed, sm, flags, plain = window.unpack(_ENTRY, offset, "a fatbin entry")
        if header_size < _ENTRY_BYTES:
            raise DamagedError(f"damaged fatbin entry at offset {window.start + offset:#x}")
        payload = window.part(offset + header_size, padded, f"the fatbin entry for sm_{sm}")
        offset += header_size + padded
        if kind != _CUBIN:
            yield Skipped(_OTHER_KINDS.get(kind, f"fatbin entry of kind {kind}"), "not machine code")
            continue
        method = next((method for flag, method in _METHODS.items() if flags & flag), None)
        load = partial(_functions, payload, method, packed, plain, unpacker)
        yield Module(f"sm_{sm}", f"cubin, {method}" if method else "cubin", load)


def _functions(payload: Window, method: Method | None, packed: int, plain: int, unpacker: Unpacker) -> list[Function]:
    if method:
        payload = unpacker.unpack(method, payload.part(0, packed, "compressed data"), plain)
    return device.functions(Elf(payload))
