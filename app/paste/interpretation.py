"""One way to read a paste: a target, a word order and, where words do not identify themselves, a kind."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import TYPE_CHECKING

from ..codec.addresses import ADDRESS_SPACE
from ..codec.instruction import Instruction
from ..codec.registry import family_of, programs_of
from ..isa.errors import UserError
from ..isa.lazy import cached_property
from ..isa.target import Target
from .hints import hints_of
from .machines import targets_for
from .pieces import BulkTexts, PastedBlock, cut
from .reader import MAX_CODE_BYTES, Paste

if TYPE_CHECKING:
    from .pasted_assembly import Conflict

_COMPARED_BYTES = (64, 256, 1024, 4096)
BULK_FROM_BYTES = 32 << 10  # for less code, importing NumPy takes longer than it saves
_MOST_CONFLICTS = 500_000
_MOST_BLOCKS = 1 << 20


@dataclass
class Survey:
    """What is wrong in all of a paste's code."""

    instruction_count: int = 0
    conflicts: "list[Conflict]" = field(default_factory=list)
    illegal: set[bytes] = field(default_factory=set)
    """The words that have an error."""
    unknown: set[bytes] = field(default_factory=set)
    """Those of them that are no instruction at all."""
    errors: int = 0
    """By `count_errors`."""


def count_errors(instructions: Iterable[Instruction]) -> int:
    return sum(found.has_error and not _is_cut_off(found) for found in instructions)


def _is_cut_off(found: Instruction) -> bool:
    """A dump may end within an instruction. That is no sign of a generation on which it would end after one."""
    is_short = not found.variant and len(found.data) < family_of(found.target).size_of(found.word, "")
    return is_short and bool(found.target.mnemonics_at(found.word))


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
    bulk_texts: BulkTexts | None = None
    """With this, a long paste is surveyed in bulk, and its blocks are not decoded word by word."""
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
            if len(blocks) > _MOST_BLOCKS:
                raise UserError(f"the code falls into more than {_MOST_BLOCKS:,} parts; open the binary")
        if self.paste.stretches[0].side:
            # A hunk's context may begin or end with half of a word, which both sides then have.
            halves = Counter(block.data for block in blocks if block.is_half)
            return [block for block in blocks if not block.is_half or halves[block.data] % 2] or blocks
        return blocks

    @cached_property
    def is_in_bulk(self) -> bool:
        return bool(self.bulk_texts) and sum(block.size for block in self.blocks if block.suits_bulk) > BULK_FROM_BYTES

    @cached_property
    def survey(self) -> Survey:
        """Making it also gives a note to each instruction beside which the paste says something else."""
        if sum(block.size for block in self.blocks if programs_of(block.target)) > MAX_CODE_BYTES:
            raise UserError(f"the paste holds more than {MAX_CODE_BYTES >> 20} MiB of {self.target.name} code")
        if self.bulk_texts and self.is_in_bulk:
            from .survey import findings_in_bulk

            findings = findings_in_bulk(self.blocks, self.bulk_texts)
        else:
            findings = (block.finding() for block in self.blocks)
        survey = Survey()
        for block, count, doubtful, conflicts in findings:
            survey.instruction_count += count
            illegal = [found for found in doubtful if found.has_error]
            survey.illegal |= {found.data for found in illegal}
            survey.errors += count_errors(illegal)
            survey.unknown |= {found.data for found in illegal if not found.variant}
            for conflict in conflicts:
                if self.start is None or not conflict.is_in_branch_target:
                    survey.conflicts.append(conflict)
                    found = block.noted[conflict.instruction.address] = conflict.instruction
                    found.problems = [*found.problems, conflict.note]
            if len(survey.conflicts) > _MOST_CONFLICTS:
                lines = f"more than {_MOST_CONFLICTS:,} lines the text is not what the hex means"
                raise UserError(f"on {lines} on {self.target.name}. {survey.conflicts[0].example}")
        return survey

    @property
    def conflicts(self) -> "list[Conflict]":
        return self.survey.conflicts

    @cached_property
    def instructions(self) -> list[Instruction]:
        """All instructions, each with a note where the paste's own text says something else."""
        if not self.conflicts:
            return [found for block in self.blocks for found in block.instructions]
        return [block.noted.get(found.address, found) for block in self.blocks for found in block.instructions]

    def decoded(self, block: PastedBlock) -> Iterable[Instruction]:
        """A block's instructions, which a long paste does not keep."""
        return block.decode() if self.is_in_bulk else block.instructions

    @property
    def statement_count(self) -> int:
        return sum(block.statement_count for block in self.blocks)

    def sample(self, size: int) -> list[tuple[PastedBlock, list[Instruction]]]:
        """A trial of about the first `size` bytes, by block."""
        decoded = []
        for block in self.blocks:
            if size <= 0:
                break
            decoded.append((block, block.trial(size)))
            size -= block.size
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
