"""An uploaded file's function, a page of lines at a time."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import BinaryIO

from ...codec.families import family_of
from ...codec.instruction import Instruction
from ...inputs.paste import spell_bytes
from ...isa.errors import UserError
from ...isa.target import Target, find_target
from ...listing.binary import Binary, Code
from ...listing.contents import Entry
from ...listing.pages import Lines
from ...listing.paste import read_paste
from ...listing.patching import Patch
from .. import links
from ..errors import NotFound
from ..load import PIECE_BYTES, Weight, weigh
from ..uploads import Upload
from ..weights import weigh_code
from .code import MAX_CODE_BYTES, read_address

PAGE_LINES = 500
_GUESSED_FROM_BYTES = 4096
_MEDIUM_FILE_BYTES = 16 << 20
_LONGEST_SHOWN_NAME = 8192
_NAMESPACE = re.compile(r"(?:\b\w++|\(anonymous namespace\))::")


@dataclass(frozen=True)
class Pager:
    number: int
    size: int
    total: int

    @property
    def count(self) -> int:
        return max(-(-self.total // self.size), 1)

    @property
    def first(self) -> int:
        return (self.number - 1) * self.size

    @property
    def stop(self) -> int:
        return min(self.first + self.size, self.total)

    def checked(self) -> "Pager":
        if self.number > self.count:
            raise NotFound(f"there is no page {self.number}: the last is {self.count}")
        return self


class OpenFunction:
    """Valid while its stream is open. `arch` and `base` say how to read raw code."""

    def __init__(self, upload: Upload, stream: BinaryIO, number: int, arch: str = "", base: int = 0) -> None:
        self.upload, self.number = upload, number
        contents = upload.contents
        if not 0 <= number < (len(contents.functions) if contents else 1):
            raise NotFound(f"the file has no function number {number}")
        self.entry: Entry | None = contents.functions[number] if contents else None
        self.is_guessed = not (contents or arch)
        is_packed = self.entry is not None and self.entry.file_offset is None
        weigh(Weight.HEAVY if is_packed or upload.size > _MEDIUM_FILE_BYTES else Weight.MEDIUM)
        if contents:
            self.code: Code = contents.open(stream, number)
            self._reading: dict[str, str] = {}
        else:
            target = find_target(arch) if arch else guess_target(stream)
            [self.code] = Binary(stream, target, base).select()
            self._reading = {"arch": arch, "base": links.spell_address(base)}
        if not family_of(self.code.target).is_sequential:  # such a program can only be read whole, on every request
            if self.code.window.size > MAX_CODE_BYTES:
                raise UserError(
                    f"as {self.code.target.name} code, this is past the limit of {MAX_CODE_BYTES >> 10} KiB a program; "
                    "`isaview disasm` has no such limit"
                )
            weigh_code(self.code.window.size)
        self.lines = Lines(self.code)

    @property
    def title(self) -> str:
        return self.entry.name if self.entry else self.upload.name

    @property
    def end(self) -> int:
        return self.code.address + self.code.window.size

    def path(self, part: str = "", **query: object) -> str:
        return links.with_query(f"/files/{self.upload.token}/{self.number}{part}", **self._reading, **query)

    @property
    def hidden_fields(self) -> dict[str, str]:
        return {name: value for name, value in self._reading.items() if value}

    def pager(self, page: int, address: int | None) -> Pager:
        """The page that has the address, if one is given."""
        pager = Pager(page, PAGE_LINES, len(self.lines))
        if address is not None:
            pager = replace(pager, number=self.lines.index_of(address) // PAGE_LINES + 1)
        return pager.checked()

    def page(self, pager: Pager) -> list[Instruction]:
        return self.lines.between(pager.first, pager.stop)


@contextmanager
def open_function(upload: Upload, number: int, arch: str, base: str | int) -> Iterator[OpenFunction]:
    with upload.path.open("rb") as stream:
        yield OpenFunction(upload, stream, number, arch, read_address(base) or 0)


def brief_name(name: str) -> tuple[str, str]:
    """A C++ function's own name, and its arguments, without the namespaces that hide what tells functions apart."""
    brief = _NAMESPACE.sub("", name[:_LONGEST_SHOWN_NAME]).removeprefix("void ")
    own = brief.partition("<")[0].partition("(")[0]
    return own, brief[len(own) :]


def guess_target(stream: BinaryIO) -> Target:
    stream.seek(0)
    return read_paste(spell_bytes(stream.read(_GUESSED_FROM_BYTES))).best.target


def patched_copy(stream: BinaryIO, patch: Patch) -> Iterator[bytes]:
    """Closes the stream when it is done."""
    with stream:
        stream.seek(0)
        while stream.tell() < patch.file_offset:
            yield stream.read(min(PIECE_BYTES, patch.file_offset - stream.tell()))
        yield patch.data
        stream.seek(patch.file_offset + len(patch.data))
        while chunk := stream.read(PIECE_BYTES):
            yield chunk
