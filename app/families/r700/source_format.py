"""R700 code is written as a Wii U shader file where the file's name asks for one."""

import re
from collections.abc import Callable

from ...asm.assembler import Assembly
from ...asm.statements import with_plain_line_ends
from ...codec.instruction import LineError
from ...objects.binary import Code, Source
from ...objects.gsh import TITLE
from ...objects.source_format import SourceFormat
from .gsh.files import header_lines, shader_file
from .gsh.shaders import split_shaders

_SUFFIX = ".gsh"
# A clause's place and length, and the padding between clauses.
_LAYOUT = re.compile(r"(?<=:) ADDR\(\d+\) CNT\(\d+\)|^ *\.org \w+\n(?: *\.long 0x0+(?:, 0x0+)*\n)+", re.MULTILINE)


class R700SourceFormat(SourceFormat):
    def header_lines(self, code: Code) -> str:
        return "".join(f"{setting}\n" for setting in header_lines(code))

    def can_write(self, source: Source) -> bool:
        return source.title == TITLE

    def suffix_for(self, text: str) -> str:
        shaders = split_shaders(with_plain_line_ends(text), [])
        return _SUFFIX if any(shader.stage or shader.settings for shader in shaders) else ""

    def without_layout(self, listing: str) -> str:
        return _LAYOUT.sub("", listing)

    def file(self, text: str, suffix: str, assemble: Callable[[str], Assembly]) -> bytes | list[LineError]:
        return shader_file(self.target, text, assemble) if suffix == _SUFFIX else super().file(text, suffix, assemble)
