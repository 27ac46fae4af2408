"""One way to read a paste: a target, a word order and, where words do not identify themselves, a kind."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import TYPE_CHECKING

from ..codec.addresses import ADDRESS_SPACE
from ..codec.instruction import Instruction, Problem
from ..codec.registry import family_of
from ..isa.lazy import cached_property
from ..isa.target import Target
from .hints import hints_of
from .machines import targets_for
from .pieces import PastedBlock, cut
from .reader import Paste

if TYPE_CHECKING:
    from .pasted_assembly import Conflict

_COMPARED_BYTES = (64, 256, 1024, 4096)


@dataclass(eq=False)
class Interpretation:
    paste: Paste
    target: Target
    """The target of the words that stand under no header, or under one for its whole generation. In its usual mode."""
    order: str
    kind: str = ""
    start: int | None = None
    """The address that the user gave to the first word."""
    score: float = 0
    same: list[Target] = field(default_factory=list, init=False)
    """Other targets on which the paste has the same text."""

    @property
    def arch(self) -> str:
        return self.target.id

    @property
    def mode(self) -> str:
        """The mode of all its code. Empty if there is no choice, or if its functions differ."""
        modes = {block.target.mode for block in self.blocks} - {""}
        return modes.pop() if len(modes) == 1 else ""

    @cached_property
    def blocks(self) -> list[PastedBlock]:
        blocks: list[PastedBlock] = []
        first = self.paste.stretches[0].address or 0
        shift = 0 if self.start is None else self.start - first
        end = 0
        for stretch in self.paste.stretches:
            named = targets_for(stretch.machine) if stretch.machine else ()
            target = named[0] if named and self.target not in named else self.target
            address = end if stretch.address is None else stretch.address
            end = address + stretch.size
            blocks += cut(stretch, target, (address + shift) % ADDRESS_SPACE, self.order, self.kind)
        if self.paste.stretches[0].side:
            # A hunk's context may begin or end with half of a word, which both sides then have.
            halves = Counter(block.data for block in blocks if block.is_half)
            return [block for block in blocks if not block.is_half or halves[block.data] % 2] or blocks
        return blocks

    @cached_property
    def conflicts(self) -> "list[Conflict]":
        found = (conflict for block in self.blocks for conflict in block.conflicts(block.instructions))
        return [conflict for conflict in found if self.start is None or not conflict.is_in_branch_target]

    @cached_property
    def instructions(self) -> list[Instruction]:
        """All instructions, each with a note where the paste's own text says something else."""
        for conflict in self.conflicts:
            instruction = conflict.instruction
            cause = "the code is for another GPU"
            if conflict.is_in_branch_target:
                cause = "the code stood at another address"
            message = f"line {conflict.word.line} of the paste says `{conflict.text}`: {cause}, or the line was edited"
            instruction.problems = [*instruction.problems, Problem("note", message)]
        return [instruction for block in self.blocks for instruction in block.instructions]

    def sample(self, size: int) -> list[tuple[PastedBlock, list[Instruction]]]:
        """A trial of about the first `size` bytes, by block."""
        decoded = []
        for block in self.blocks:
            if size <= 0:
                break
            decoded.append((block, block.trial(size)))
            size -= len(block.data)
        return decoded

    def texts(self, size: int = _COMPARED_BYTES[-1]) -> list[str]:
        """Of the instructions in about the first `size` bytes."""
        return [found.text for _, decoded in self.sample(size) for found in decoded]

    def differing_texts(self, others: "list[Interpretation]") -> list[str]:
        """A few texts, from the first instruction that one of the others reads otherwise, or else from the start."""
        for size in _COMPARED_BYTES if others else ():
            rows = list(zip(self.texts(size), *(other.texts(size) for other in others), strict=False))
            if differing := list(dropwhile(lambda row: len(set(row)) == 1, rows)):
                return [row[0] for row in differing]
        return self.texts(_COMPARED_BYTES[0])

    @property
    def description(self) -> str:
        names = " and ".join(dict.fromkeys(map(_target_in_words, self.blocks))) or self.target.name
        kind = f" {hints_of(self.target).kind_names.get(self.kind, self.kind)}" if self.kind else ""
        return f"{names}{kind}, {self._order_in_words()}"

    def _order_in_words(self) -> str:
        if self.paste.notation == "file":
            return "from the binary file that the numbers spell"
        size = self.paste.word_bytes
        base = f" {self.paste.notation}" if self.paste.notation in ("decimal", "binary") else ""
        if self.order == "bytes" or (self.order == "numbers" and size == 1):
            if self.paste.notation != "hex" and size > 1:
                return f"{8 * size}-bit{base} numbers, each byte-swapped"
            return f"{base} bytes in memory order".lstrip()
        bits = 8 * size if self.order == "numbers" else int(self.order.removeprefix("words"))
        if bits > 8 * size:
            return f"{bits}-bit words, high part first"
        is_part_of_a_word = hints_of(self.target).half_size and bits < 8 * family_of(self.target).unit
        return f"{bits}-bit{base} numbers" + (", low part first" if is_part_of_a_word else "")

    @property
    def is_mixed(self) -> bool:
        return len({block.target.usual for block in self.blocks}) > 1


def _target_in_words(block: PastedBlock) -> str:
    target = block.target
    return f"{target.name} (assuming {target.mode})" if block.is_mode_assumed else target.full_name
