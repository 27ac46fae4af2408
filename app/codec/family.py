"""What the codec asks of a family, beyond its encoding data. This imports no engine code, so all of that may use it.

Other layers have parts of their own, such as `EditRules`. `registry.py` finds a family's version of each.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from ..isa.model import Variant
from ..isa.target import Target
from ..isa.types.base import Context, Source
from .memo import Step, constant_step

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ..asm.assembler import Assembly
    from .encoder import Encoding
    from .instruction import Instruction, Problem
    from .watch import Watch


class FamilyPart:
    """One job that each family does in its own way. There is an object for each target."""

    module: ClassVar[str]
    """The file of a family's folder that has its subclass. Without that file, the defaults serve."""

    def __init__(self, target: Target) -> None:
        self.target = target


class Family(FamilyPart, ABC):
    """How bytes divide into words, and what is wrong with a word. All that decoding needs."""

    module = "family"
    unit: int  # instruction sizes are multiples of this many bytes
    longest: int  # the most bytes that an instruction of this target has
    printed_word_size: ClassVar[int]  # the vendor's tools print code as numbers of this many bytes
    scheduling_mask: ClassVar[int] = 0  # bits that only a control code of fixed width shows
    kinds: ClassVar[tuple[str, ...]] = ()  # the ways to read a lone word, where there are several
    program_kind: ClassVar[str] = ""  # the kind that is a whole function, in a family that has `Programs`

    def size_of(self, word: int, kind: str) -> int:
        """The bytes of the instruction that starts the word, legal or not. Bits past its end make no difference."""
        return self.unit

    def sizes_at(self, units: "NDArray[Any]", count: int) -> "NDArray[np.uint8]":
        """`size_of` at each of the first `count` units of some code, which goes on for `longest` bytes after them.

        Long listings ask this of a stream whose instructions differ in size.
        """
        raise NotImplementedError

    @abstractmethod
    def unknown_opcode(self, data: bytes, kind: str) -> "Problem": ...

    def check(self, variant: Variant, word: int, context: Context) -> "list[Problem]":
        """What the variant's `checks` find: the rules that no table can hold."""
        return []

    def suspicion_steps(self, variant: Variant) -> Sequence[Step[int]]:
        """Their sum is above 0 for at least each legible word in which `check` or `decode_notes` finds something."""
        return [constant_step(1)] if variant.checks else []

    def register_marks(self, variant: Variant) -> int:
        """Where one of these bits is set, the 8 below it number a register, and do not change `suspicion_steps`."""
        return 0

    def idle_mask(self, variant: Variant) -> int:
        """Bits that only add notes. Where a word is not suspect with their default, its notes depend on them alone."""
        return 0

    def decode_notes(self, instruction: "Instruction") -> "list[Problem]":
        """Notes to add once a word has been read, such as what it is on a related target."""
        return []

    def printed_words(self, data: bytes) -> list[str]:
        """The bytes as the vendor's tools print them, without `0x`."""
        return data[::-1].hex(" ", self.printed_word_size).split()[::-1]

    def spell_word(self, digits: str) -> str:
        """One of `printed_words`, exactly as the vendor's tools write it."""
        return digits.upper()


class Syntax(FamilyPart, ABC):
    """How assembly is written, where the templates do not say. All that encoding needs besides `Family`."""

    module = "syntax"
    comment_marks: ClassVar[tuple[str, ...]] = ("//", ";", "#")
    separator: ClassVar[str] = ""  # between statements on one line
    mnemonic_pattern: ClassVar[re.Pattern[str]] = re.compile(r"(\w+)")

    @abstractmethod
    def mnemonic_of(self, source: Source) -> str:
        """The mnemonic whose templates may match. Raises `EncodeError`."""

    @abstractmethod
    def exact(self, instruction: "Instruction") -> str:
        """`exact_text`, by a quicker way where the family has one."""

    def doubt_steps(self, variant: Variant) -> list[Step[str]]:
        """For a word with no problem, all give nothing only if its exact text is just its `written_text`.

        The others give `DOUBTED`. Long listings ask this of a stream of words.
        """
        raise NotImplementedError

    def rivals(self, variant: Variant) -> Sequence[Variant]:
        """At least the other variants that the encoder may take this one's text for."""
        return self.target.variants_of(variant.mnemonic)

    @abstractmethod
    def encoding_notes(self, encoding: "Encoding", instruction: "Instruction") -> "list[Problem]":
        """What to tell someone who encoded this."""

    def shortcut(self, text: str, address: int) -> "Instruction | None":
        """What `assemble_one` would give for a stripped statement, where the family has a quicker way to it."""
        return None

    def take_control(self, text: str) -> tuple[str, int, int]:
        """The statement with its scheduling notation blanked out, and the mask and bits that this gives."""
        return text, 0, 0

    def split_at_symbols(self, text: str) -> list[str]:
        """The statement in pieces, of which every second is a symbol that a linker replaces with a number."""
        return [text]

    def carried_over(self, word: int) -> int:
        """A replaced word, less the bits that new text does not inherit from it."""
        return word

    def unprinted_values(
        self, code: "Sequence[Instruction | None]", addresses: Sequence[int]
    ) -> Iterator[tuple[int, int | str]]:
        """The index of each `Incomplete` line of a function, and its operand's value or why the code does not tell."""
        raise NotImplementedError

    def improve_error(self, source: Source, mnemonic: str, message: str) -> str:
        """Why a statement fits no variant, where the family can say it better than the templates."""
        return message


class Programs(FamilyPart, ABC):
    """Code that is no stream of words: a list of clauses, say, in which a word does not tell what kind it is.

    Such code is read and assembled whole, its lines come in listing order, and its exact text places itself.
    """

    module = "programs"

    @abstractmethod
    def decode(self, data: bytes, address: int, kind: str) -> "Iterator[Instruction]":
        """Every byte is in exactly one of the instructions."""

    @abstractmethod
    def legal_kinds(self, data: bytes) -> list[str]:
        """The kinds under which these bytes make sense, best first. With no kind, `decode` takes the first."""

    @abstractmethod
    def assemble(self, text: str, address: int, kind: str, watch: "Watch") -> "Assembly":
        """Each program after the first starts at one of the assembly's origins."""

    @abstractmethod
    def retype(self, instruction: "Instruction", text: str) -> bytes:
        """The bytes of `instruction.bundle` once the instruction is this text. Raises `EncodeError`."""
