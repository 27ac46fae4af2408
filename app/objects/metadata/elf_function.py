"""What cubins and AMD code objects record in the same way: symbols, relocations and DWARF."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from ...isa.lazy import cached_property
from ..elf import Section
from ..window import DamagedError, Window
from .image import Fixup, Image, once
from .model import Metadata, Relocation, SourceLine, Subroutine, tolerant, with_offset

if TYPE_CHECKING:
    from .debug_info import DebugInfo

_Image = TypeVar("_Image", bound=Image)


@once
def _debug_info(image: Image) -> "DebugInfo | None":
    if ".debug_line" not in image.named_sections():
        return None
    from .debug_info import DebugInfo

    return DebugInfo(image)


class ElfFunction(Metadata, Generic[_Image]):
    def __init__(self, image: _Image, code: Window, address: int) -> None:
        super().__init__()
        self.image, self.code, self.address = image, code, address

    @cached_property
    def _place(self) -> tuple[Section, int]:
        return self.image.locate(self.code)

    @property
    def section(self) -> Section:
        return self._place[0]

    @property
    def offset(self) -> int:
        """Of its code, in its section."""
        return self._place[1]

    @property
    def position(self) -> int:
        """Of its code: see `Image.position`."""
        return self.image.position(
            self.section.number, self.section.header.sh_addr * self.image.is_placed + self.offset
        )

    def symbol_at(self, address: int) -> str | None:
        if not self._has_symbols:
            return None
        found = self.image.definition_at(self.position + address - self.address)
        return found and with_offset(found[0].name, found[1])

    @cached_property
    @tolerant
    def _has_symbols(self) -> bool:
        return self.position >= 0 and bool(self.image.symbols())

    @cached_property
    @tolerant
    def subroutines(self) -> Sequence[Subroutine]:
        inside = self.image.definitions(self.position + 1, self.code.size - 1)
        return [
            Subroutine(s.name, self._address_of(s.section, s.value), s.size) for s in inside if s.kind == "STT_FUNC"
        ]

    def _address_of(self, section: int, value: int) -> int:
        return self.address + self.image.position(section, value) - self.position

    @cached_property
    @tolerant
    def relocations(self) -> Sequence[Relocation]:
        found = []
        for fixup in self.image.fixups(self.section, self.offset, self.code.size):
            if relocation := self._relocation(fixup._replace(offset=fixup.offset - self.offset)):
                if fixup.symbol.section == self.section.number:
                    target = self._address_of(fixup.symbol.section, fixup.symbol.value) + relocation.addend
                    relocation = relocation._replace(target=target)
                found.append(relocation)
        return found

    def _relocation(self, fixup: Fixup) -> Relocation | None:
        """For one whose offset counts from the function's start. None if it writes nothing."""
        raise NotImplementedError

    @cached_property
    @tolerant
    def lines(self) -> Sequence[tuple[int, SourceLine | None]]:
        if not (debug_info := _debug_info(self.image)):
            return ()
        rows = debug_info.lines(self.position - self.offset, self.position, self.code.size, self.report)
        if not self.image.is_cubin:  # a cubin's line table has its inlining
            from .inlining import with_inlining

            try:
                rows = with_inlining(debug_info, rows, self.position, self.code.size)
            except DamagedError as error:
                self.report(error)
        return [(self.address + position - self.position, line) for position, line in rows]
