"""Bounds-checked views of a file, so that nothing is read before it is needed or past its end."""

import io
import struct
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

from ..isa.errors import UserError


class DamagedError(UserError):
    """A container is cut off, contradicts itself, or is past a limit."""


class Window(NamedTuple):
    """A range of bytes in the opened file, or in something decompressed from it."""

    stream: BinaryIO
    start: int
    size: int
    in_file: bool = True
    expansion: float = 1
    """How many of its bytes each byte of the file stands for."""

    @classmethod
    def of_file(cls, stream: BinaryIO) -> "Window":
        return cls(stream, 0, stream.seek(0, io.SEEK_END))

    @classmethod
    def of_unpacked(cls, data: bytes, expansion: float = 1) -> "Window":
        return cls(io.BytesIO(data), 0, len(data), in_file=False, expansion=expansion)

    @property
    def file_offset(self) -> int | None:
        """Where the range starts in the file; None for decompressed bytes."""
        return self.start if self.in_file else None

    def part(self, offset: int, size: int, what: str) -> "Window":
        """The `size` bytes at `offset`. `what` names them if they are not all there."""
        if size < 0 or offset + size > self.size:
            raise DamagedError(self.shortfall(offset, size, what))
        return Window(self.stream, self.start + offset, size, self.in_file, self.expansion)

    def shortfall(self, offset: int, size: int, what: str) -> str:
        return (
            f"cut off or damaged: {what} needs {size:,} bytes at offset {self.start + offset:#x}, "
            f"but there are {max(self.size - offset, 0):,}"
        )

    def piece(self, offset: int, size: int, what: str) -> Iterator["Window"]:
        """Like `part`, but it first gives what is there of a range that is cut off."""
        if (there := self.clipped(offset, size)).size:
            yield there
        self.part(offset, size, what)

    def clipped(self, offset: int, size: int) -> "Window":
        """What is there of the `size` bytes at `offset`."""
        offset = min(offset, self.size)
        return self.part(offset, min(max(size, 0), self.size - offset), "")

    def after(self, offset: int) -> "Window":
        return self.clipped(offset, self.size - offset)

    def read(self, offset: int = 0, size: int | None = None) -> bytes:
        """Up to `size` bytes at `offset`, or all from there on."""
        left = max(self.size - offset, 0)
        if not left:
            return b""
        self.stream.seek(self.start + offset)
        return self.stream.read(left if size is None else min(size, left))

    def unpack(self, layout: str, offset: int, what: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.part(offset, struct.calcsize(layout), what).read())
