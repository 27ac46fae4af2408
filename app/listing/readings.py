"""One way to read a paste: a target, a word order and, for lone R700 words, a kind."""

from dataclasses import dataclass

from ..codec.instruction import Instruction, Problem
from ..codec.statements import ADDRESS_SPACE
from ..inputs.paste import Paste, pack, spell_bytes
from ..isa.lazy import cached_property
from ..isa.target import Target
from .blocks import target_for
from .claims import claimed, contradicts
from .pieces import PastedBlock, cut

# A request line must stay under the 8 KB that proxies allow, with room for the path and other parameters.
MAX_LINK_CHARACTERS = 7600
_SHORT_LINK_BYTES = 64
_COMPARED_BYTES = 4096
_KINDS = {"cf": "control-flow words", "alu": "ALU words", "fetch": "fetch words"}


@dataclass(eq=False)
class Reading:
    paste: Paste
    target: Target
    """Of the words that stand under no header."""
    order: str
    kind: str = ""
    start: int | None = None
    """The address that the user gave to the first word."""
    score: float = 0

    @property
    def arch(self) -> str:
        return self.target.id

    @cached_property
    def blocks(self) -> list[PastedBlock]:
        blocks: list[PastedBlock] = []
        first = self.paste.stretches[0].address or 0
        shift = 0 if self.start is None else self.start - first
        end = 0
        for stretch in self.paste.stretches:
            target = target_for(stretch.machine) if stretch.machine else None
            address = end if stretch.address is None else stretch.address
            end = address + stretch.size
            blocks += cut(stretch, target or self.target, (address + shift) % ADDRESS_SPACE, self.order, self.kind)
        return blocks

    @cached_property
    def instructions(self) -> list[Instruction]:
        """All of them, each with a note where the paste's own text says something else."""
        for block in self.blocks:
            for instruction, word in claimed(block, block.instructions):
                if word.assembly and contradicts(instruction, word.assembly):
                    message = f"line {word.line} of the paste says `{word.assembly[:200]}`, but its hex does not"
                    instruction.problems = [*instruction.problems, Problem("note", message)]
        return [instruction for block in self.blocks for instruction in block.instructions]

    def sample(self, size: int) -> list[tuple[PastedBlock, list[Instruction]]]:
        """The instructions in about the first `size` bytes, by block."""
        decoded = []
        for block in self.blocks:
            if size <= 0:
                break
            decoded.append((block, block.instructions if len(block.data) <= size else block.decode(size)))
            size -= len(block.data)
        return decoded

    def first_difference(self, other: "Reading") -> str:
        """The text of the first instruction that the other reading does not have."""
        own, others = ([found.text for _, block in r.sample(_COMPARED_BYTES) for found in block] for r in (self, other))
        return next((text for text, theirs in zip(own, others, strict=False) if text != theirs), own[0])

    @property
    def description(self) -> str:
        names = " and ".join(dict.fromkeys(block.target.name for block in self.blocks)) or self.target.name
        kind = f" {_KINDS.get(self.kind, self.kind)}" if self.kind else ""
        return f"{names}{kind}, {self._order_in_words()}"

    def _order_in_words(self) -> str:
        size = self.paste.word_bytes
        base = f" {self.paste.notation}" if self.paste.notation in ("decimal", "binary") else ""
        if self.order == "bytes" or (self.order == "numbers" and size == 1):
            if self.paste.notation != "hex" and size > 1:
                return f"{8 * size}-bit{base} numbers, each byte-swapped"
            return f"{base} bytes in memory order".lstrip()
        bits = 8 * size if self.order == "numbers" else int(self.order.removeprefix("words"))
        if bits > 8 * size:
            return f"{bits}-bit words, high part first"
        return f"{bits}-bit{base} numbers" + (", low part first" if bits < 128 and self.target.family == "sass" else "")

    @cached_property
    def link_text(self) -> str | None:
        """What a link holds in place of the paste. None where that would be too long for a URL."""
        blocks = self.blocks
        if len(blocks) == 1 and not blocks[0].address and len(blocks[0].data) <= _SHORT_LINK_BYTES:
            return spell_bytes(blocks[0].data)
        if sum(len(block.data) for block in blocks) > 32 * MAX_LINK_CHARACTERS:
            return None
        links = (pack(self._canonical_text(with_names)) for with_names in (True, False))
        return next((link for link in links if len(link) <= MAX_LINK_CHARACTERS), None)

    def _canonical_text(self, with_names: bool) -> str:
        several = len({block.arch for block in self.blocks}) > 1
        lines = []
        for block in self.blocks:
            if several:
                lines.append(f".target {block.arch}")
            if with_names and block.function:
                lines.append(f"Function : {block.function}")
            lines.append(f"address={block.address:#x} {spell_bytes(block.data)}")
        return "\n".join(lines)
