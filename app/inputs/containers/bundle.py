"""Clang offload bundles, as HIP uses them: code objects for several GPUs, plain or compressed as a whole."""

from collections.abc import Iterator
from functools import partial

from . import device, elf
from .compression import Method, Unpacker
from .parts import Module, Part, Skipped
from .window import DamagedError, Window

MAGIC = b"__CLANG_OFFLOAD_BUNDLE__"
COMPRESSED_MAGIC = b"CCOB"
_METHODS: dict[int, Method] = {0: "zlib", 1: "zstd"}
# After the magic, the version and the method: total size (not in version 1), plain size, hash.
_COMPRESSED_HEADERS = {1: ("<I8x", 20), 2: ("<II8x", 24), 3: ("<QQ8x", 32)}
_MAX_ENTRIES = 4096
_MAX_ID_BYTES = 1024


def read(window: Window, _: Unpacker) -> tuple[int, Iterator[Part]]:
    """The size of the bundle that starts the window, and its parts."""
    size, entries = _table(window)
    return size, _parts(window, entries, "")


def read_compressed(window: Window, unpacker: Unpacker) -> tuple[int, Iterator[Part]]:
    what = "a compressed bundle's header"
    version, method_number = window.unpack("<4xHH", 0, what)
    if version not in _COMPRESSED_HEADERS or method_number not in _METHODS:
        raise DamagedError(f"compressed bundle of unknown version {version} or method {method_number}")
    layout, header_size = _COMPRESSED_HEADERS[version]
    *total, plain = window.unpack(layout, 8, what)
    size = total[0] if total else window.size
    packed = window.part(header_size, size - header_size, "a compressed bundle")
    return size, _unpacked_parts(packed, _METHODS[method_number], plain, unpacker)


def _unpacked_parts(packed: Window, method: Method, plain: int, unpacker: Unpacker) -> Iterator[Part]:
    window = unpacker.unpack(method, packed, plain)
    yield from _parts(window, _table(window)[1], f", {method}")


def _table(window: Window) -> tuple[int, list[tuple[str, int, int]]]:
    """Where the bundle ends, and the id, offset and size of each entry."""
    magic, count = window.unpack("<24sQ", 0, "a bundle's header")
    if magic != MAGIC or count > _MAX_ENTRIES:
        raise DamagedError(f"damaged bundle header at offset {window.start:#x}")
    entries = []
    position = len(MAGIC) + 8
    for _ in range(count):
        offset, size, id_size = window.unpack("<QQQ", position, "a bundle entry")
        name = window.part(position + 24, id_size, "a bundle entry's id").read(0, _MAX_ID_BYTES)
        position += 24 + id_size
        if size:
            entries.append((name.decode(errors="replace"), offset, size))
    end = max([position, *(offset + size for _, offset, size in entries)])
    if sum(size for _, _, size in entries) > end:
        raise DamagedError(f"damaged bundle at offset {window.start:#x}: its entries overlap")
    return end, entries


def _parts(window: Window, entries: list[tuple[str, int, int]], packing: str) -> Iterator[Part]:
    for name, offset, size in entries:
        payload = window.part(offset, size, f"bundle entry {name!r}")
        code = elf.Elf(payload) if payload.read(0, 4) == elf.MAGIC else None
        if code and (machine := device.machine(code)):
            features = "".join(f", {feature}" for feature in name.split(":")[1:])
            yield Module(machine, f"code object{features}{packing}", partial(device.functions, code))
        else:
            yield Skipped(f"bundle entry {name}", "not GPU machine code")
