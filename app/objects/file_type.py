"""What a file is, told from its bytes."""

import re
from enum import Enum
from functools import cache
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from .magic import is_container
from .text import as_text, looks_like_text

if TYPE_CHECKING:
    from pure_magic_rs import MagicDb

_SNIFFED_BYTES = 64 << 10
_UNPACK = "unpack it first"
_COMPILE = "compile it for a GPU first"
# libmagic's rules name some stretches of real GPU code too (an Atari bitmap, a TeX font), so only formats with a long
# signature count. Each is known by the start of libmagic's description.
_FORMATS = (
    ("PNG image", "a PNG image", ""),
    ("JPEG image data, (JFIF|Exif)", "a JPEG image", ""),
    ("GIF image", "a GIF image", ""),
    ("TIFF image", "a TIFF image", ""),
    ("PC bitmap, Windows", "a BMP image", ""),
    ("RIFF .*Web/P", "a WebP image", ""),
    ("RIFF |ISO Media|Ogg data|Matroska|WebM|FLAC audio|Audio file with ID3 version 2", "a sound or video file", ""),
    ("PDF document", "a PDF document", ""),
    ("Microsoft (Word|Excel|PowerPoint|OOXML)|OpenDocument|Composite Document|OLE 2", "an office document", ""),
    ("SQLite 3", "an SQLite database", ""),
    ("NumPy (array|data)", "a NumPy array", ""),
    ("Hierarchical Data Format", "an HDF file", ""),
    ("Zip archive|Java archive|Android package", "a zip archive", _UNPACK),
    ("(POSIX )?tar archive", "a tar archive", _UNPACK),
    ("7-zip archive", "a 7-Zip archive", _UNPACK),
    ("RAR archive", "a RAR archive", _UNPACK),
    ("RPM v", "an RPM package", _UNPACK),
    ("Debian binary package", "a Debian package", _UNPACK),
    ("gzip compressed data(?!.*(reserved method|encrypted))", "a gzip file", _UNPACK),
    ("bzip2 compressed", "a bzip2 file", _UNPACK),
    ("XZ compressed", "an xz file", _UNPACK),
    ("Zstandard compressed", "a zstd file", _UNPACK),
    ("LZ4 compressed", "an LZ4 file", _UNPACK),
    ("Khronos SPIR-V", "a SPIR-V module", _COMPILE),
    ("LLVM (IR )?bitcode", "LLVM bitcode", _COMPILE),
    ("WebAssembly", "a WebAssembly module", ""),
    ("Mach-O", "a Mach-O file", ""),
    ("compiled Java class", "a Java class", ""),
)
# Compilers' intermediate text, known by its first statement. libmagic has no rule for either.
_SOURCES = (
    (r"(?:\s|//.*|/\*(?s:.*?)\*/)*+\.version\s+\d+\.\d", "PTX source", "compile it with ptxas first"),
    (r"(?:\s|;.*)*+(?:source_filename|target datalayout|target triple) = ", "LLVM IR", _COMPILE),
)


class Content(Enum):
    CONTAINER = "container"
    TEXT = "text"
    FOREIGN = "foreign"
    UNKNOWN = "unknown"
    """Perhaps raw code. An empty file is this too."""


class FileType(NamedTuple):
    content: Content
    name: str = ""
    """Of a foreign file, to follow "this is": `a PNG image`."""
    advice: str = ""

    @property
    def refusal(self) -> str:
        """Why a foreign file is not listed."""
        return f"this is {self.name}, not GPU machine code" + (f"; {self.advice}" if self.advice else "")


def identify(stream: BinaryIO) -> FileType:
    """Reads only the file's start, and leaves the stream's position anywhere."""
    if is_container(stream):
        return FileType(Content.CONTAINER)
    stream.seek(0)
    start = stream.read(_SNIFFED_BYTES)
    if not start:
        return FileType(Content.UNKNOWN)
    if foreign := _foreign(_libmagic().first_magic_buffer(start, None).message, _FORMATS):
        return foreign
    if looks_like_text(start):
        return _foreign(as_text(start), _SOURCES) or FileType(Content.TEXT)
    return FileType(Content.UNKNOWN)


def _foreign(text: str, formats: tuple[tuple[str, str, str], ...]) -> FileType | None:
    found = (FileType(Content.FOREIGN, name, advice) for pattern, name, advice in formats if re.match(pattern, text))
    return next(found, None)


@cache
def _libmagic() -> "MagicDb":
    from pure_magic_rs import MagicDb

    return MagicDb()
