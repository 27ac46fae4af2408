"""How each container starts. Apart from `containers`, so that asking costs no imports."""

import struct
from typing import BinaryIO

ELF = b"\x7fELF"
FATBIN = bytes.fromhex("50ed55ba")
BUNDLE = b"__CLANG_OFFLOAD_BUNDLE__"
COMPRESSED_BUNDLE = b"CCOB"
OFFLOAD_BINARY = bytes.fromhex("10ff10ad")
GFD = b"Gfx2"
ARCHIVE = b"!<arch>\n"
THIN_ARCHIVE = b"!<thin>\n"
PACKS = (FATBIN, BUNDLE, COMPRESSED_BUNDLE, OFFLOAD_BINARY)
"""What host files embed."""

ANONYMOUS_COFF = bytes.fromhex("0000ffff")
_BIG_COFF_CLASS = bytes.fromhex("c7a1bad1eebaa94baf20faf66aa4dcb8")
_COFF_MACHINES = (0x14C, 0x8664, 0xA641, 0xAA64)  # x86, x86-64, ARM64EC, ARM64
START_BYTES = 64


def is_container(stream: BinaryIO) -> bool:
    stream.seek(0)
    start = stream.read(START_BYTES)
    if (header := pe_header_offset(start)) is not None:
        stream.seek(header)
        return stream.read(4) == b"PE\0\0"
    return start.startswith((ELF, GFD, ARCHIVE, THIN_ARCHIVE, *PACKS)) or is_coff(start) or is_big_coff(start)


def pe_header_offset(start: bytes) -> int | None:
    return int.from_bytes(start[0x3C:0x40], "little") if start.startswith(b"MZ") else None


def is_coff(start: bytes) -> bool:
    """A COFF object has no signature, so its header and its first section's name must make sense."""
    if len(start) < 28:
        return False
    machine, sections, symbols_offset, optional_size, name = struct.unpack_from("<HH4xI4xH2x8s", start)
    has_name = name[:1] in b"./_" and name.isascii() and name.rstrip(b"\0").decode().isprintable()
    return machine in _COFF_MACHINES and not optional_size and has_name and 0 < 40 * sections < symbols_offset


def is_big_coff(start: bytes) -> bool:
    return start.startswith(ANONYMOUS_COFF) and start[12:28] == _BIG_COFF_CLASS
