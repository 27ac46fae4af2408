"""The tables of a GPU ELF file that its functions share. Each is read once, when it is first needed."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import wraps
from typing import NamedTuple, TypeVar

from ..elf import Elf, Section, Symbol
from ..elf_layouts import SHF_ALLOC
from ..window import DamagedError, Window

_Owner = TypeVar("_Owner")
_Value = TypeVar("_Value")
_SECTION_SHIFT = 40


def once(read: Callable[[_Owner], _Value]) -> Callable[[_Owner], _Value]:
    """Remembers a method's result, or its damage, which each of thousands of functions would otherwise find anew."""

    @wraps(read)
    def remembered(owner: _Owner) -> _Value:
        results, key = vars(owner), f"_{read.__name__}_result"
        if key not in results:
            try:
                results[key] = read(owner)
            except DamagedError as error:
                results[key] = error
        if isinstance(results[key], DamagedError):
            raise DamagedError(str(results[key]))
        result: _Value = results[key]
        return result

    return remembered


class Fixup(NamedTuple):
    """A relocation as its table has it."""

    offset: int
    """In the section that it writes to."""
    kind: int
    symbol: Symbol
    addend: int | None
    """None if the bytes that it writes hold it."""


class Image:
    def __init__(self, elf: Elf) -> None:
        self.elf = elf
        self.is_cubin = elf.header.e_machine == "EM_CUDA"
        self._fixups: dict[int, list[Fixup]] = {}

    @once
    def sections(self) -> list[Section]:
        return self.elf.sections()

    @once
    def named_sections(self) -> dict[str, Section]:
        return {section.name: section for section in reversed(self.sections())}

    def read(self, name: str) -> bytes:
        """A section's contents, or nothing if there is no such section."""
        section = self.named_sections().get(name)
        return self.elf.contents(section).read() if section else b""

    @once
    def symbols(self) -> list[Symbol]:
        """By number. A section's symbol has the section's name."""
        sections = self.sections()
        return [
            symbol._replace(name=sections[symbol.section].name)
            if not symbol.name and 0 < symbol.section < len(sections)
            else symbol
            for symbol in self.elf.symbols(sections, None)
        ]

    def symbol(self, number: int, where: str) -> Symbol:
        if number >= len(symbols := self.symbols()):
            raise DamagedError(f"{where} names symbol {number}, of {len(symbols)} symbols")
        return symbols[number]

    @once
    def _code_sections(self) -> list[Section]:
        return sorted((s for s in self.sections() if s.holds_code), key=lambda section: section.header.sh_offset)

    def locate(self, code: Window) -> tuple[Section, int]:
        """The section that holds some code, and the code's offset there."""
        place, sections = code.start - self.elf.window.start, self._code_sections()
        index = bisect_right(sections, place, key=lambda section: section.header.sh_offset) - 1
        if index < 0 or (offset := place - sections[index].header.sh_offset) >= sections[index].header.sh_size:
            raise DamagedError("no section of the ELF file holds this code")
        return sections[index], offset

    @property
    def is_placed(self) -> bool:
        """Whether sections have addresses. Those of a cubin or an unlinked object all start at 0."""
        return not self.is_cubin and self.elf.header.e_type != "ET_REL"

    def position(self, section: int, value: int) -> int:
        """An address that no other section has, for a symbol's section and value."""
        return value if self.is_placed else (max(section, 0) << _SECTION_SHIFT) + value

    @once
    def _definitions(self) -> list[tuple[int, Symbol]]:
        defined = (s for s in self.symbols() if s.section > 0 and s.kind not in ("STT_SECTION", "STT_NOTYPE"))
        return sorted(((self.position(s.section, s.value), s) for s in defined), key=lambda d: (d[0], d[1].size))

    def definitions(self, start: int, size: int) -> list[Symbol]:
        """The functions and variables that start within `size` bytes of a position."""
        found = self._definitions()
        first, stop = (bisect_left(found, end, key=lambda d: d[0]) for end in (start, start + size))
        return [symbol for _, symbol in found[first:stop]]

    def definition_at(self, position: int) -> tuple[Symbol, int] | None:
        """The function or variable that holds a position, and the offset into it."""
        found = self._definitions()
        if index := bisect_right(found, position, key=lambda d: d[0]):
            start, symbol = found[index - 1]
            if position - start < max(symbol.size, 1):
                return symbol, position - start
        return None

    @once
    def _relocation_tables(self) -> dict[int | None, list[Section]]:
        """By the section that they write to. A shared object's loaded tables give addresses, and are under None."""
        tables = [section for section in self.sections() if section.kind in ("SHT_REL", "SHT_RELA")]
        if (
            sum(self.elf.window.clipped(t.header.sh_offset, t.header.sh_size).size for t in tables)
            > self.elf.window.size
        ):
            raise DamagedError("damaged ELF file: its relocation tables overlap")
        found: dict[int | None, list[Section]] = defaultdict(list)
        for table in tables:
            if self.elf.header.e_type != "ET_DYN":
                found[table.header.sh_info].append(table)
            elif table.header.sh_flags & SHF_ALLOC:  # any others that it keeps have been applied
                found[None].append(table)
        return found

    @once
    def _dynamic_fixups(self) -> list[Fixup]:
        tables = self._relocation_tables().get(None, [])
        symbols = list(self.elf.symbols(self.sections(), None, dynamic=True)) if tables else []
        return sorted(self._read_fixups(tables, symbols), key=lambda fixup: fixup.offset)

    def fixups(self, section: Section, start: int = 0, size: int | None = None) -> list[Fixup]:
        """Those that start in a range of a section, or anywhere in it, in order."""
        size, base = section.header.sh_size if size is None else size, 0
        if self.elf.header.e_type == "ET_DYN":
            is_loaded = section.header.sh_flags & SHF_ALLOC
            fixups, base = self._dynamic_fixups() if is_loaded else [], section.header.sh_addr
        else:
            if section.number not in self._fixups:
                tables = self._relocation_tables().get(section.number, [])
                found = self._read_fixups(tables, self.symbols()) if tables else ()
                self._fixups[section.number] = sorted(found, key=lambda fixup: fixup.offset)
            fixups = self._fixups[section.number]
        first, stop = (bisect_left(fixups, base + end, key=lambda f: f.offset) for end in (start, start + size))
        return (
            [fixup._replace(offset=fixup.offset - base) for fixup in fixups[first:stop]] if base else fixups[first:stop]
        )

    def _read_fixups(self, tables: list[Section], symbols: list[Symbol]) -> Iterator[Fixup]:
        for table in tables:
            for offset, number, kind, addend in self.elf.relocations(table):
                if number >= len(symbols):
                    raise DamagedError(
                        f"section {table.name!r}: the relocation at {offset:#x} names the missing symbol {number}"
                    )
                yield Fixup(offset, kind, symbols[number], addend)
