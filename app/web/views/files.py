"""An uploaded file's function, a page of lines at a time."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice, takewhile
from typing import BinaryIO

from ...analysis.function import Function
from ...codec.instruction import Instruction
from ...codec.registry import programs_of
from ...isa.errors import UserError
from ...isa.lazy import cached_property
from ...isa.target import Target, find_target
from ...isa.waves import chosen_mode
from ...listing.pages import Lines
from ...listing.patching import Editor, Patch
from ...objects.binary import Binary, Code
from ...objects.changes import changed_file
from ...objects.contents import ListedFunction
from ...objects.machines import known_targets
from ...objects.short_names import short_name, without_namespaces
from ...paste.choose import read_paste
from ...paste.reader import spell_bytes
from .. import links
from ..edits import Edit, changes_of
from ..not_found import NotFound
from ..turns import checkpoint
from ..uploads import Upload
from .addresses import read_address
from .code import MAX_CODE_BYTES
from .subject import Frame, Questions

PAGE_LINES = 500
MAX_ANALYSED_LINES = 50_000  # each page analyses its whole function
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
    def short_title(self) -> str:
        return f"{short_name(self.title).own} · {self.machine}"

    @property
    def machine(self) -> str:
        code = self.code
        name = f"{code.source.machine} {code.target.mode}".strip() if code.source else code.target.full_name
        return name + " (assumed)" * code.is_mode_assumed

    @property
    def end(self) -> int:
        return self.code.address + self.code.window.size

    def path(self, part: str = "", **query: object) -> str:
        return links.with_query(f"/files/{self.upload.token}/{self.number}{part}", **self._reading, **query)

    @cached_property
    def analysed(self) -> Function | None:
        """None if it is too long."""
        if len(self.lines) > MAX_ANALYSED_LINES:
            return None
        function = Function.of_code(self.code)
        function.checkpoint = checkpoint
        return function

    @property
    def mix(self) -> Counter[str | None]:
        """Only analysis can tell padding, and leave it out."""
        return self.lines.mix if self.analysed is None else self.analysed.counts.mix

    @property
    def questions(self) -> Questions:
        return Questions("get", f"/files/{self.upload.token}/{self.number}", self.hidden_fields)

    def frame(self, url: Callable[[str], str], shown: range = range(0), follow: str = "") -> Frame:
        """`shown` has the lines of the page, which need no other. `follow` stays in the links to other pages."""
        code = self.code

        def page_with(address: int) -> str | None:
            if not code.address <= address < self.end:
                return None
            return "" if self.lines.index_of(address) in shown else url(self.path(at=hex(address), follow=follow))

        def page_of_callee(symbol: str) -> str | None:
            number = self._neighbours.get(symbol)
            return None if number is None else url(f"/files/{self.upload.token}/{number}")

        return Frame(range(code.address, self.end), "", code.metadata, code.labels, page_with, page_of_callee)

    @cached_property
    def _neighbours(self) -> dict[str, int]:
        """The numbers of its module's functions, by symbol."""
        if not (self.entry and self.upload.contents):
            return {}
        first, source = self.number - self.entry.place, self.entry.source
        numbered = enumerate(islice(self.upload.contents.functions, first, None), first)
        return {entry.symbol: number for number, entry in takewhile(lambda own: own[1].source == source, numbered)}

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
        start = patch.file_offset - self.code.window.start
        old, new = (f"{own.control} {own.text}".strip() for own in (patch.old, patch.new))
        return Edit.of(
            [patch.change],
            function=self.number,
            path=links.with_query(str(self.number), **self._reading, line=hex(patch.old.address)),
            title=self.short_title,
            span=(start, start + len(patch.data)),
            place=hex(patch.old.address),
            old=old,
            new=new,
            risks=[*patch.risks],
        )


@contextmanager
def open_function(
    upload: Upload, number: int, arch: str, base: str | int, edits: Sequence[Edit]
) -> Iterator[OpenFunction]:
    with upload.path.open("rb") as stream:
        yield OpenFunction(upload, changed_file(stream, changes_of(edits)), number, arch, read_address(base) or 0)


def with_wave(arch: str, wave: str) -> str:
    """Raw code's target and wave size as one name, which links carry. The form sends a size for any target."""
    return find_target(arch).in_mode(chosen_mode(wave)).full_id if arch and wave else arch


def sorted_functions(found: list[tuple[int, ListedFunction]], column: str) -> list[tuple[int, ListedFunction]]:
    """By `name`, or the greatest `size` or resource first; `-` before it turns that round. The unknown come last."""
    name, is_turned = column.removeprefix("-"), column.startswith("-")
    if name == "name":
        return sorted(found, key=lambda own: without_namespaces(own[1].name).lower(), reverse=is_turned)

    def place(own: tuple[int, ListedFunction]) -> tuple[bool, int]:
        value = own[1].size if name == "size" else own[1].resources.get(name)
        return value is None, (value or 0) * (1 if is_turned else -1)

    return sorted(found, key=place) if name else found


def likeliest_target(stream: BinaryIO) -> Target | None:
    """The target on which the start of raw code decodes best, to be offered."""
    stream.seek(0)
    try:
        return read_paste(spell_bytes(stream.read(_GUESSED_FROM_BYTES))).best.target
    except UserError:
        return None
