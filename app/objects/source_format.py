"""Files that a source describes whole, with their headers, so that `encode` can write them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..codec.family import FamilyPart
from ..codec.instruction import LineError
from ..isa.errors import UserError

if TYPE_CHECKING:
    from ..asm.assembler import Assembly
    from .binary import Code, Source


class SourceFormat(FamilyPart):
    """By default a file is the bare code."""

    module = "source_format"

    def header_lines(self, code: "Code") -> str:
        """What an exact listing needs before a function, for `file` to give its container back."""
        return ""

    def can_write(self, source: "Source") -> bool:
        """Whether `file` writes containers such as this module's."""
        return False

    def suffix_for(self, text: str) -> str:
        """That of the file which a source describes, if it holds more than bare code."""
        return ""

    def without_layout(self, listing: str) -> str:
        """An exact listing without what the assembler works out, so that lines can be added. Its bytes may differ."""
        return listing

    def file(self, text: str, suffix: str, assemble: "Callable[[str], Assembly]") -> bytes | list[LineError]:
        """The bytes of a file whose name ends in `suffix`, or why there are none."""
        from ..asm.image import image

        if suffix == ".gsh":
            raise UserError(f"a .gsh holds Wii U shaders, not code for {self.target.name}: choose another name")
        assembly = assemble(text)
        return assembly.errors or image(assembly, text)
