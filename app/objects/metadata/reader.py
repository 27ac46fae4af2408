"""The way from a function to its metadata. Until that is asked for, it reads and imports nothing."""

from typing import TYPE_CHECKING

from ...isa.lazy import cached_property
from ..elf import Elf
from ..window import Window

if TYPE_CHECKING:
    from collections.abc import Callable

    from .cubin import Cubin
    from .gx2 import FileLayout
    from .hsa import CodeObject
    from .model import Metadata


class ElfReader:
    """One for each GPU ELF file, so that its functions share its tables."""

    def __init__(self, elf: Elf) -> None:
        self._elf = elf

    def __call__(self, code: Window, address: int) -> "Metadata":
        if self._elf.header.e_machine == "EM_CUDA":
            from .cubin import CubinFunction

            return CubinFunction(self._cubin, code, address)
        from .hsa import CodeObjectFunction

        return CodeObjectFunction(self._code_object, code, address)

    @cached_property
    def _cubin(self) -> "Cubin":
        from .cubin import Cubin

        return Cubin(self._elf)

    @cached_property
    def _code_object(self) -> "CodeObject":
        from .hsa import CodeObject

        return CodeObject(self._elf)


def read_shader(
    stage: str, headers: list[Window], number: int, layout: "Callable[[], FileLayout]", code: Window, address: int
) -> "Metadata":
    """A stage's programs and headers pair up in their order."""
    from .gx2 import ShaderFunction
    from .model import Metadata

    return ShaderFunction(stage, headers[number], layout) if number < len(headers) else Metadata()
