"""How each family's tools write: their names for GPUs, their headers, and the look of their assembly.

Text is searched before its target is known, so the readers join the patterns of all families. Patterns are kept as
text, to be compiled only by the commands that need them, and have no capturing groups unless they say so.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, ClassVar

from ..codec.family import FamilyPart
from ..codec.registry import each_family
from ..isa.lazy import cached_property
from ..isa.target import Target

if TYPE_CHECKING:
    from ..codec.instruction import Instruction

HEX = "[0-9a-fA-F]"
NOTHING = "(?!)"
Patterns = tuple[str, ...]


class ToolText(FamilyPart):
    module = "tool_text"

    # GPUs, including those that are no target. These patterns ignore letter case.
    numbered_gpus: ClassVar[Patterns] = ()
    gpu_names: ClassVar[Mapping[str, str]] = {}
    """Each GPU as messages spell it, and its other names."""
    hex_like_gpus: ClassVar[Patterns] = ()
    """Names that could be numbers, and still count in prose."""
    target_like_words: ClassVar[Patterns] = ()
    """Words that a search takes for a target, known or not."""
    before_gpu_in_header: ClassVar[Patterns] = ()
    gpu_keys: ClassVar[Patterns] = ()
    """The keys of lines such as `chip: NAME`."""
    before_gpu_in_command: ClassVar[Patterns] = ()

    # What stands around the code.
    header_directives: ClassVar[Patterns] = ()
    """Directives that name the GPU. All directives are given without their dot."""
    function_directives: ClassVar[Patterns] = ()
    """Directives that name the GPU again after a function's name, and so do not end the function."""
    descriptive_directives: ClassVar[Patterns] = ()
    """Other directives that change no byte."""
    metadata_directives: ClassVar[Patterns] = ()
    """Directives that open a block which is no assembly."""
    banners: ClassVar[Patterns] = ()
    """The starts of lines that a disassembler prints around its listing."""
    reports: ClassVar[Patterns] = ()
    """The starts of lines that open a disassembler's other output, which lasts until its listing resumes."""
    function_openings: ClassVar[Patterns] = ()
    """In lower case: lines that start a function, besides the symbols and headings that all families have."""
    margin_notes: ClassVar[Patterns] = ()
    """After `//`, the starts of a disassembler's comments that are to be passed over, whatever numbers they hold."""
    annotations: ClassVar[Mapping[str, str]] = {}
    """Notes within a statement, which count as comments: how each opens, and its pattern."""

    # What a text says in place of a file's records.
    has_subroutines: ClassVar[bool] = False
    """A section is one function, so its further function symbols are that one's subroutines."""
    jump_table: ClassVar[str] = NOTHING
    """Its group has the labels of an indirect branch's cases."""
    relocated_symbol: ClassVar[str] = NOTHING
    """An operand that a linker fills in. Its last group that matches is the symbol."""

    # Finding assembly in a line. The first two patterns are verbose.
    instruction_starts: ClassVar[Patterns] = ()
    operand_starts: ClassVar[Patterns] = ()
    """What shows that the word in capitals before it is a mnemonic."""
    word_after_operands: ClassVar[str] = rf"0[xX]{HEX}{{8}}[ ,]++0[xX]"
    """A dword that is machine code. By default it takes a second one, since a lone one can be an operand."""

    # Telling whose assembly it is.
    assembly_sign: ClassVar[str] = NOTHING
    """Found only in this family's statements."""
    has_unsigned_lines: ClassVar[bool] = False
    """Some statements lack the sign, so such lines count for no other family once this one's sign is seen."""
    is_default_assembly: ClassVar[bool] = False
    """Statements without any family's sign count as this one's."""

    # Comparing pasted assembly with decoded text.
    mnemonic: ClassVar[str] = r"(\w+)"
    """In lower-case text. Its group leaves out guards and suffixes."""
    label_reference: ClassVar[str] = NOTHING
    """Where a label stands in place of the address that decoding gives."""
    register: ClassVar[str] = NOTHING
    """In lower-case text. Of a tuple, only the first register, since dialects differ in how much they name."""
    symbolic_register: ClassVar[str] = NOTHING
    """A register that is named by a symbol."""
    compares_operands: ClassVar[bool] = True
    """False where dialects differ too much. Then `names_another` alone finds conflicts."""

    def gpu_named(self, name: str) -> str | None:
        """The one spelling of the GPU with this lower-case name."""
        return name if self._numbered_gpu.fullmatch(name) else self._gpus_by_name.get(name)

    def is_of_generation(self, target: Target, generation: str) -> bool:
        """Whether a name that `gpu_named` gave stands for a whole generation, with this target among it."""
        return False

    def gpu_in_header(self, line: str) -> str | None:
        """For headers that do not spell the GPU as one word."""
        return None

    def gpu_in_identifier(self, identifier: str) -> str | None:
        """The GPU that the name of an array of code says it is for."""
        return None

    def modes_declared(self, text: str) -> Iterable[str]:
        """The modes that a lower-case text's headers, directives and command lines name."""
        return ()

    def modes_shown(self, text: str) -> Iterable[str]:
        """The mode of each statement of a lower-case text that reads in only one."""
        return ()

    def is_own_line(self, words: list[str], padding: int, text: str) -> bool:
        """Whether only isaview's listing has such a line: these words, so many spaces after their column, this text."""
        return False

    def without_extras(self, assembly: str) -> str:
        """The statement without what only some versions of the tools print."""
        return assembly

    def without_forced_literals(self, assembly: str) -> str:
        """The statement as it is printed by tools that do not show which constants have a longer encoding."""
        return assembly

    def names_another(self, instruction: "Instruction", assembly: str) -> bool:
        """Whether the statement has the mnemonic of another instruction."""
        return False

    @cached_property
    def _numbered_gpu(self) -> re.Pattern[str]:
        return re.compile(_either(self.numbered_gpus))

    @cached_property
    def _gpus_by_name(self) -> dict[str, str]:
        return {name: gpu for gpu, names in self.gpu_names.items() for name in names.split()}


@cache
def tool_texts() -> list[ToolText]:
    return each_family(ToolText)


def in_any_family(patterns: Callable[[ToolText], Iterable[str]]) -> str:
    """One group that matches the chosen patterns of every family."""
    return _either(pattern for text in tool_texts() for pattern in patterns(text))


def _either(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(patterns) or NOTHING})"
