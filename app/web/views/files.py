"""An uploaded file's function, a page of lines at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import BinaryIO

from ...codec.instruction import Instruction
from ...codec.registry import programs_of
from ...isa.errors import UserError
from ...isa.target import Target, find_target
from ...listing.pages import Lines
from ...listing.patching import Editor, Patch
from ...objects.binary import Binary, Code
from ...objects.contents import ListedFunction
from ...objects.machines import known_targets
from ...objects.short_names import short_name
from ...paste.choose import read_paste
from ...paste.reader import spell_bytes
from .. import links
from ..edits import Edit, edited
from ..not_found import NotFound
from ..uploads import Upload
from .addresses import read_address
from .code import MAX_CODE_BYTES

PAGE_LINES = 500
_GUESSED_FROM_BYTES = 4096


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
        self.entry: ListedFunction | None = contents.functions[number] if contents else None
        if contents:
            self.code: Code = contents.open(stream, number)
            self._reading: dict[str, str] = {}
        elif arch:
            [self.code] = Binary(stream, find_target(arch), base, raw=True).select()
            self._reading = {"arch": arch, "base": links.spell_address(base)}
        else:
            raise UserError(f"raw code does not name its target, so give arch: one of {known_targets()}")
        # Such a program can only be read whole, on every request.
        if programs_of(self.code.target) and self.code.window.size > MAX_CODE_BYTES:
            raise UserError(
                f"as {self.code.target.name} code, this is past the limit of {MAX_CODE_BYTES >> 10} KiB a program; "
                "`isaview disasm` has no such limit"
            )
        self.lines = Lines(self.code)

    @property
    def title(self) -> str:
        return self.entry.name if self.entry else self.upload.name

    @property
    def machine(self) -> str:
        return self.code.source.machine if self.code.source else self.code.target.name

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

    def plan(self, address: int, text: str, force: bool = False) -> Patch:
        return Editor(self.code).plan(address, text, force)

    def is_changed_by(self, patch: Patch) -> bool:
        window = self.code.window
        return window.read(patch.file_offset - window.start, len(patch.data)) != patch.data

    def edit_of(self, patch: Patch) -> Edit:
        path = links.with_query(str(self.number), **self._reading, line=hex(patch.old.address))
        return Edit.of(patch, path, f"{short_name(self.title).own} · {self.machine}")


@contextmanager
def open_function(
    upload: Upload, number: int, arch: str, base: str | int, edits: Sequence[Edit]
) -> Iterator[OpenFunction]:
    with upload.path.open("rb") as stream:
        yield OpenFunction(upload, edited(stream, edits), number, arch, read_address(base) or 0)


def likeliest_target(stream: BinaryIO) -> Target | None:
    """The target on which the start of raw code decodes best, to be offered."""
    stream.seek(0)
    try:
        return read_paste(spell_bytes(stream.read(_GUESSED_FROM_BYTES))).best.target
    except UserError:
        return None
