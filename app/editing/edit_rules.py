"""What a family knows about editing a compiled function. The defaults know nothing."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

from ..codec.family import FamilyPart
from ..codec.instruction import Instruction


class RegisterRun(NamedTuple):
    """Registers that one operand takes, in a file that kernels have a count of."""

    file: str  # as their names start: R, v, a or s
    first: int
    width: int

    @property
    def stop(self) -> int:
        return self.first + self.width


class Surroundings(NamedTuple):
    """The function in which an instruction is replaced."""

    address: int
    listed: Mapping[str, Collection[int]] | None
    """Addresses that its file records, by the name of their list. None where the format has no such lists."""
    following: Callable[[int], Iterator[Instruction]]
    """Its instructions, from an address on."""


class Move(NamedTuple):
    """An instruction of an edited listing, with its address there and its address now."""

    instruction: Instruction
    old: int
    new: int


class EditRules(FamilyPart):
    module = "edit_rules"
    lists: ClassVar[Mapping[str, str]] = {}
    """By mnemonic: the list of a file's in which the compiler records each such instruction."""

    def registers(self, instruction: Instruction) -> Iterable[RegisterRun]:
        return ()

    def registers_acquired(self, instruction: Instruction) -> Iterable[RegisterRun]:
        """What a thread may name once this has run, if it asks for more registers than its kernel's count."""
        return ()

    def barriers(self, instruction: Instruction) -> int:
        """How many barriers a block must have for it, where a file counts those."""
        return 0

    def reads_grid_depth(self, instruction: Instruction) -> bool:
        """It reads its block's index along z, where a file says whether a function does."""
        return False

    def recorded(self, name: str, instruction: Instruction) -> object:
        """The part of an instruction that this list also describes, if any."""
        return None

    def absolute_addresses(self, instruction: Instruction) -> Iterable[str]:
        """Why it cannot reach its target without a relocation."""
        return ()

    def leaves_function(self, instruction: Instruction) -> bool:
        """Its target may be the start of another function, as a call's is."""
        return False

    def broken_records(self, old: Instruction, new: Instruction, around: Surroundings) -> Iterable[str]:
        """Why offsets that the file or the code records would no longer be true."""
        return ()

    def broken_by(self, moves: Sequence[Move], is_resized: bool) -> Iterable[tuple[int, str]]:
        """Which of a function's instructions go wrong when these move, though branches are aimed anew, and why."""
        return ()

    def legal_schedules(self, instruction: Instruction) -> str:
        """For a word whose scheduling is illegal, the nearest that is not."""
        return ""
