"""What a family tells the choice among a paste's interpretations. Costs and evidence are in bits, as in `scoring.py`.

Even one pasted word loads these, so a family's file imports little. What concerns text is in `ToolText`.
"""

from collections.abc import Mapping
from math import inf
from typing import TYPE_CHECKING, ClassVar

from ..codec.family import FamilyPart
from ..codec.instruction import Instruction
from ..codec.registry import part_of
from ..isa.target import Target

if TYPE_CHECKING:
    from .reader import Paste, Stretch

UNKNOWN_WORD_COST = 12

AGREEING_LINE_BITS = 32  # of a line whose text is what its hex means


class PasteHints(FamilyPart):
    module = "paste_hints"

    # Word orders.
    orders: ClassVar[tuple[str, ...]] = ("numbers", "bytes", "words32")
    longest_number: ClassVar[int] = 8
    """In bytes. Longer runs of digits are not tried as numbers."""
    reorder_cost: ClassVar[int] = 40
    """Of any other order for numbers that are marked as such, by `0x` or by their base."""
    bare_reorder_costs: ClassVar[Mapping[int, int]] = {4: 6}
    """The same, by size, for groups of bare digits that count as numbers. Groups of other sizes count as bytes."""
    kind_names: ClassVar[Mapping[str, str]] = {}
    """How an interpretation's description names each kind."""

    # The family against the others.
    fewest_bytes: ClassVar[int] = 0
    """A shorter paste is not tried as this family's code."""
    rarity: ClassVar[int] = 0
    """The cost of a family that is seldom pasted."""
    keeps_illegal_words: ClassVar[bool] = False
    """A rare family takes over this one's illegal words only if they look like real code there."""
    convincing_evidence: ClassVar[float] = inf
    """With this much for each instruction, no other interpretation is tried."""
    telling_opcode_bits: ClassVar[int] = 0
    """Noise matches a shorter opcode so often that it cannot overrule the usual order."""
    scored_relatives: ClassVar[int] = 1
    """So many of the family's targets are always scored. The rest are, only for words that are illegal on those."""
    never_compiled: ClassVar[frozenset[str]] = frozenset()
    """Mnemonics that count against a target, because their words are everyday instructions on its relatives."""

    # Words that tools print in two halves, of which a paste may have only the first.
    half_size: ClassVar[int] = 0
    half_word_error: ClassVar[str] = ""

    # Code for a GPU that is no target.
    other_gpus: ClassVar[str] = "another GPU"
    has_foreign_offsets: ClassVar[bool] = False
    """Whether `foreign_offset` can tell anything."""

    def head_start(self, paste: "Paste") -> int:
        """Evidence for the family from the size of the numbers alone."""
        return 0

    def unknown_word_cost(self, instruction: Instruction) -> int:
        """Of a word that is no instruction."""
        return UNKNOWN_WORD_COST

    def is_unlike_compiled(self, word: int) -> bool:
        """Whether the word has bits that are legal, but that no compiler writes."""
        return False

    def split_at_halves(self, stretch: "Stretch", order: str) -> "list[Stretch]":
        """The stretch's words in groups, with a new group after each half whose other half is missing."""
        return [stretch]

    def half_word_evidence(self, paste: "Paste", half: bytes) -> int:
        return 0

    def foreign_opening(self, code: bytes) -> str | None:
        """The GPU, if it is no target, whose compiler alone starts a function in this way."""
        return None

    def foreign_offset(self, instruction: Instruction) -> str | None:
        """What to say of a branch whose offset is as another GPU encodes it.

        It is empty for a branch that is this target's own, and None for an instruction that cannot tell.
        """
        return None


def hints_of(target: Target) -> PasteHints:
    return part_of(PasteHints, target)
