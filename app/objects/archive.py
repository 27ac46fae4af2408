"""Static libraries: GNU, BSD and COFF archives, and thin ones, which hold only their members' paths."""

from collections.abc import Iterator

from . import magic
from .window import DamagedError, Window

_HEADER_BYTES = 60
_LONG_NAMES = b"//"
_BSD_NAME = b"#1/"
_BSD_SYMBOLS = "__.SYMDEF"
_MAX_NAME_BYTES = 4096


def members(window: Window) -> Iterator[tuple[str, Window | None]]:
    """Each member's name and bytes, without the archive's own tables. A thin archive has no bytes."""
    is_thin = window.read(0, len(magic.THIN_ARCHIVE)) == magic.THIN_ARCHIVE
    long_names = window.clipped(0, 0)
    offset = len(magic.ARCHIVE)
    while offset < window.size:
        name, size_text, end_mark = window.unpack("16s32x10s2s", offset, "an archive member's header")
        if end_mark != b"`\n" or not size_text.strip().isdigit():
            raise DamagedError(f"damaged archive: no member header at offset {window.start + offset:#x}")
        name, size = name.rstrip(), int(size_text)
        offset += _HEADER_BYTES
        # `/12` is a place in the table of long names; `/12:8`, in a thin archive, adds one in an archive so named.
        place = name[1:].partition(b":")[0].split(b" ")[0]
        if name.startswith(b"/") and not place.isdigit():
            table = window.part(offset, size, "an archive's table")
            long_names = table if name == _LONG_NAMES else long_names
        else:
            name_size = int(name[3:]) if name.startswith(_BSD_NAME) and name[3:].isdigit() else 0
            if name_size:
                name = window.read(offset, min(name_size, _MAX_NAME_BYTES))
            elif name.startswith(b"/"):
                name = long_names.read(int(place), _MAX_NAME_BYTES).partition(b"\n")[0]
            text = (
                name.partition(b"\0")[0].removesuffix(b"/").decode(errors="surrogateescape" if is_thin else "replace")
            )
            if is_thin:
                yield text, None
                continue
            pieces = window.piece(offset + name_size, size - name_size, f"archive member {text!r}")
            yield from ((text, piece) for piece in pieces if not text.startswith(_BSD_SYMBOLS))
        offset += size + size % 2
