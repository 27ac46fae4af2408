"""What the assembler's front end must know of a family's source text."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from ..codec.family import FamilyPart
from .tool_text import NOTHING


class Dialect(FamilyPart):
    module = "dialect"

    fixed_text: ClassVar[str] = NOTHING
    """Parts of a statement that are never a symbol or arithmetic, even where a symbol has the same name."""
    indexed_files: ClassVar[str] = NOTHING
    """Register files whose number may be an expression in brackets: `v[base + 1]`."""
    filler: ClassVar[str] = ""
    """The instruction that pads code up to an alignment."""
    blocks: ClassVar[Mapping[str, str]] = {}
    """Directives that open metadata, which is no assembly, and those that close it."""
    blocks_with_data: ClassVar[tuple[str, ...]] = ()
    """Those of `blocks` that put bytes in the current section."""
    undeclared_symbols: ClassVar[tuple[str, ...]] = ()
    """Predefined symbols that have their value, and yet are not there for `.ifdef`."""
    late_spellings: ClassVar[Sequence[str]] = ("{}",)
    """Ways to write a number that is known only once the labels are, so that the size does not depend on it."""

    def predefined_symbols(self, gpu: str) -> dict[str, int]:
        """`gpu` is the target as the user named it, if that is known."""
        return {}
