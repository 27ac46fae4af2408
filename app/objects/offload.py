"""LLVM's offload binaries, as OpenMP and clang's new driver use them: device images with a table of strings."""

from collections.abc import Iterator

from . import device, fatbin, magic
from .compression import Unpacker
from .parts import Part, Skipped
from .window import DamagedError, Window

_HEADER_BYTES = 32
_ENTRY = "<H22xQQ"  # the image's kind, offset and size
_ENTRY_BYTES = 40
_PTX = 5


def read(window: Window, unpacker: Unpacker) -> tuple[int, Iterator[Part]]:
    """The size of the offload binary that starts the window, and its parts."""
    version, size, offset, count = window.unpack("<4xIQQQ", 0, "an offload binary's header")
    if version not in (1, 2) or not _HEADER_BYTES <= offset <= size:
        raise DamagedError(f"damaged offload binary, or one of unknown version, at offset {window.start:#x}")
    # Version 1 has one entry, and gives its size in place of the count.
    return size, _images(window.clipped(0, size), offset, count if version > 1 else 1, unpacker)


def _images(window: Window, table: int, count: int, unpacker: Unpacker) -> Iterator[Part]:
    end = 0
    for number in range(count):
        kind, offset, size = window.unpack(_ENTRY, table + _ENTRY_BYTES * number, "an offload binary's entry")
        if size and offset < end:
            raise DamagedError(f"damaged offload binary at offset {window.start:#x}: its images overlap")
        end = max(end, offset + size)
        for image in window.piece(offset, size, "an offload image"):
            if image.read(0, 4) == magic.FATBIN:
                yield from fatbin.read(image, unpacker)[1]
            else:
                yield Skipped("PTX", "not machine code") if kind == _PTX else device.part(image, "offload image")
