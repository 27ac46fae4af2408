"""The hooks that a family may override. The defaults suit a stream of words that identify themselves."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from ..asm.assembler import Assembler, Assembly, assemble_one
from ..asm.watch import Watch
from ..isa.model import Variant
from ..isa.target import Target
from ..isa.types.base import Context, Source
from .decoder import StreamDecoder
from .diagnosis import EncodeError, unknown_mnemonic
from .encoder import Encoding
from .exact import exact_text
from .instruction import Instruction, Problem

if TYPE_CHECKING:
    from ..editing.edit_rules import EditRules
    from .word_batch import Columns

Check: TypeAlias = Callable[[Variant, int, Context], list[Problem]]


class Family:
    unit: ClassVar[int]  # instruction sizes are multiples of this many bytes
    longest: ClassVar[int]
    printed_word_size: ClassVar[int]  # the vendor's tools print code as numbers of this many bytes
    size_of_bad_line: ClassVar[int]
    scheduling_mask: ClassVar[int] = 0  # bits that change no text, so a long listing can set them aside
    kinds: ClassVar[tuple[str, ...]] = ()  # the ways to read a lone word, where there are several
    program_kind: ClassVar[str] = ""  # the kind of code that is known to be a whole function
    is_sequential: ClassVar[bool] = True  # if not, results come in listing order and exact text places itself
    comment_marks: ClassVar[tuple[str, ...]] = ("//", ";", "#")
    separator: ClassVar[str] = ""  # between statements on one line
    checks: ClassVar[Mapping[str, Check]] = {}  # by the names that descriptions list
    mnemonic_pattern: ClassVar[re.Pattern[str]] = re.compile(r"(\w+)")

    def walk(self, target: Target, data: bytes, address: int, kind: str = "") -> Iterator[Instruction]:
        """Every byte is in exactly one of the instructions."""
        decoder, offset = StreamDecoder(target), 0
        while offset < len(data):
            size = self.size_of(int.from_bytes(data[offset : offset + self.unit], "little"), kind)
            yield decoder.decode(data[offset : offset + size], address + offset)
            offset += size

    def assemble(self, target: Target, text: str, address: int, kind: str, watch: Watch) -> Assembly:
        return Assembler(target, text, kind, watch).assemble(address)

    def readings(self, target: Target, data: bytes) -> list[str]:
        """The kinds under which these bytes make sense, best first. With no kind, `walk` takes the first."""
        return [""]

    def shortcut(self, target: Target, text: str, address: int) -> Instruction | None:
        """What `assemble_one` would give for a stripped statement, where the family has a quicker way to it."""
        return None

    def retype(self, instruction: Instruction, text: str) -> bytes:
        """The bytes of `instruction.bundle` once the instruction is this text. Raises `EncodeError`."""
        kind = instruction.variant.kind if instruction.variant else ""
        return assemble_one(instruction.target, text, instruction.context, kind, instruction.word).data

    def exact(self, instruction: Instruction) -> str:
        return exact_text(instruction)

    def check(self, variant: Variant, word: int, context: Context) -> list[Problem]:
        return [problem for name in variant.checks for problem in self.checks[name](variant, word, context)]

    def rules(self, variant: Variant) -> Iterable[tuple[str, int, int]]:
        """What the variant's `checks` forbid, in words, each with a mask and bits that are a case of it."""
        return ()

    def traits(self, variant: Variant) -> list[str]:
        """What sets a variant apart from its siblings, as plural nouns: "constant operands"."""
        return [f"{variant.format} encodings"]

    def edit_rules(self) -> "EditRules":
        from ..editing.edit_rules import EditRules

        return EditRules()

    def remarks(self, instruction: Instruction) -> list[Problem]:
        """Notes to add once a word has been read, such as what it is on a related target."""
        return []

    def doubtful(self, variant: Variant, words: "Columns") -> list[int]:
        """Those of a variant's words of which `check` has something to say."""
        context = Context()
        return [word for word in words.words if self.check(variant, word, context)]

    def size_of(self, word: int, kind: str) -> int:
        """From its first unit alone, so it holds for illegal words too."""
        return self.unit

    def unknown_opcode(self, target: Target, data: bytes, kind: str) -> Problem:
        return Problem("error", f"no {target.name} instruction has this opcode", (1 << 8 * len(data)) - 1)

    def mnemonics_for(self, target: Target, source: Source) -> list[str]:
        """The mnemonics whose templates may match: the statement's first word, less any `_suffix`."""
        found = self.mnemonic_pattern.match(source.text)
        if not found:
            raise EncodeError(source.offset_in_original(0), "expected an instruction's name")
        name = found[1]
        mnemonic = target.mnemonic_named(name) or target.mnemonic_named(name.rpartition("_")[0])
        if not mnemonic:
            raise unknown_mnemonic(target, source, found.start(1), source.cased[found.start(1) : found.end(1)])
        return [mnemonic]

    def take_control(self, text: str) -> tuple[str, int, int]:
        """The statement with its scheduling notation blanked out, and the mask and bits that this gives."""
        return text, 0, 0

    def split_at_symbols(self, text: str) -> list[str]:
        """The statement in pieces, of which every second is a symbol that a linker replaces with a number."""
        return [text]

    def reword(self, target: Target, source: Source, mnemonics: list[str], message: str) -> str:
        """Why a statement fits no variant, where the family can say it better than the templates."""
        return message

    def encoding_notes(self, encoding: Encoding, instruction: Instruction) -> list[Problem]:
        """What to tell someone who encoded this."""
        variant = encoding.variant
        message = f"no compiled code confirms {variant.key}: it may not run, and its unprinted bits are a guess"
        return [] if variant.confirmed else [Problem("note", message, encoding.open_bits & ~variant.control_mask)]

    def spell_word(self, digits: str) -> str:
        """One of `printed_words`, exactly as the vendor's tools write it."""
        return digits.upper()

    def printed_words(self, data: bytes) -> list[str]:
        """The bytes as the vendor's tools print them, without `0x`."""
        return data[::-1].hex(" ", self.printed_word_size).split()[::-1]
