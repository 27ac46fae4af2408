"""R700 code is written as a Wii U shader file where the file's name asks for one."""

from collections.abc import Callable

from ...asm.assembler import Assembly
from ...codec.instruction import LineError
from ...objects.binary import Code
from ...objects.source_format import SourceFormat
from .gsh.files import header_lines, shader_file


class R700SourceFormat(SourceFormat):
    def header_lines(self, code: Code) -> str:
        return "".join(f"{setting}\n" for setting in header_lines(code))

    def file(self, text: str, suffix: str, assemble: Callable[[str], Assembly]) -> bytes | list[LineError]:
        return shader_file(text, assemble) if suffix == ".gsh" else super().file(text, suffix, assemble)
