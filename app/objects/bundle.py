"""Clang offload bundles, as HIP uses them: code objects for several GPUs, plain or compressed as a whole."""

from collections.abc import Iterator

from . import device, magic
from .compression import Method, Unpacker
from .parts import Part, Skipped
from .window import DamagedError, Window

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
    method, rest = _METHODS[method_number], window.after(header_size)
    packed_size = total[0] - header_size if total else unpacker.packed_size(method, rest, plain)
    if packed_size is None:
        packed_size = rest.size + 1
    elif packed_size < 0:
        raise DamagedError(f"damaged bundle header at offset {window.start:#x}")
    return header_size + packed_size, _unpacked_parts(rest, packed_size, method, plain, unpacker)


def _unpacked_parts(rest: Window, size: int, method: Method, plain: int, unpacker: Unpacker) -> Iterator[Part]:
    is_cut_off = size > rest.size
    if is_cut_off:
        yield Skipped.damage(f"cut off: the compressed bundle's data at offset {rest.start:#x} has no end")
    window = unpacker.unpack(method, rest.clipped(0, size), plain, is_cut_off)
    if window.size or not is_cut_off:
        yield from _parts(window, _table(window)[1], f", {method}")


def _table(window: Window) -> tuple[int, list[tuple[str, int, int]]]:
    """Where the bundle ends, and the id, offset and size of each entry."""
    start, count = window.unpack("<24sQ", 0, "a bundle's header")
    if start != magic.BUNDLE or count > _MAX_ENTRIES:
        raise DamagedError(f"damaged bundle header at offset {window.start:#x}")
    entries = []
    position = len(magic.BUNDLE) + 8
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
    for name, offset, size in sorted(entries, key=lambda entry: entry[1] + entry[2] > window.size):
        features = "".join(f", {feature}" for feature in name.split(":")[1:])
        for payload in window.piece(offset, size, f"bundle entry {name!r}"):
            yield device.part(payload, f"bundle entry {name}", features + packing)
