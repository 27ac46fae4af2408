"""One way to read a paste: a target, a word order and, for lone R700 words, a kind."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ..codec.addresses import ADDRESS_SPACE
from ..codec.instruction import Instruction, Problem
from ..isa.lazy import cached_property
from ..isa.target import Target
from ..listing import lines
from ..listing.lines import Style
from ..objects.machines import target_for
from .pasted_assembly import Conflict, conflicts
from .pieces import PastedBlock, cut
from .reader import Paste, pack, spell_bytes

# A request line must stay under the 8 KB that proxies allow, with room for the path and other parameters.
MAX_LINK_CHARACTERS = 7600
_SHORT_LINK_BYTES = 64
_COMPARED_BYTES = 4096
_MOST_EDITABLE_INSTRUCTIONS = 20_000  # a longer listing could pass the site's limits on a paste
_EDITABLE_ROW_BYTES = 16
_UNSAFE_IN_HEADING = re.compile(r"\\|&(?=#)|(?<=[0-9a-f]{4}):(?=\s)")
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
        if self.paste.stretches[0].side:
            # A hunk's context may begin or end with half of a word, which both sides then have.
            halves = Counter(block.data for block in blocks if block.is_half)
            return [block for block in blocks if not block.is_half or halves[block.data] % 2] or blocks
        return blocks

    @cached_property
    def conflicts(self) -> list[Conflict]:
        found = (conflict for block in self.blocks for conflict in conflicts(block, block.instructions))
        return [conflict for conflict in found if self.start is None or not conflict.is_in_branch_target]

    @cached_property
    def instructions(self) -> list[Instruction]:
        """All of them, each with a note where the paste's own text says something else."""
        for conflict in self.conflicts:
            instruction = conflict.instruction
            cause = "the code is for another GPU"
            if conflict.is_in_branch_target:
                cause = "the code stood at another address"
            message = f"line {conflict.word.line} of the paste says `{conflict.text}`: {cause}, or the line was edited"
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
        return f"{bits}-bit{base} numbers" + (", low part first" if bits < 128 and self.target.family == "sass" else "")

    def listing(self, style: Style, names_target: bool = False) -> Iterator[str]:
        """The lines that the command prints. Where the blocks have several targets, those are always named."""
        headings = lines.Headings(style)
        digits = lines.address_digits(max(block.address + len(block.data) for block in self.blocks))
        names_target = names_target or self.is_mixed
        for block in self.blocks:
            title = block.arch if names_target else None
            yield headings.before(title, _heading_name(block), None, block.address, len(block.data))
            writer = lines.LineWriter(style, digits, {"function": block.function} if block.function else {})
            for instruction, repeats in lines.rows(block.instructions, block.target, style):
                yield writer.line(instruction, instruction.address) + lines.REPEAT * bool(repeats)

    @property
    def is_mixed(self) -> bool:
        return len({block.target for block in self.blocks}) > 1

    @cached_property
    def link_text(self) -> str | None:
        """What a link's query holds in place of the paste, beside `arch` and `kind`. None if that is too long."""
        blocks = self.blocks
        if len(blocks) == 1 and not blocks[0].address and len(blocks[0].data) <= _SHORT_LINK_BYTES:
            return spell_bytes(blocks[0].data)
        if sum(len(block.data) for block in blocks) > 32 * MAX_LINK_CHARACTERS:
            return None
        link = pack(self._as_bytes(self.is_mixed))
        return link if len(link) <= MAX_LINK_CHARACTERS else None

    @cached_property
    def packed(self) -> str:
        """The `z:` spelling at any length, with targets, addresses and function names. Only `kind` travels apart."""
        return pack(self._as_bytes(names_target=True))

    @property
    def editable_text(self) -> str:
        """A paste that gives these blocks again: their listing, or rows of bytes where that would be too long."""
        if sum(len(block.instructions) for block in self.blocks) > _MOST_EDITABLE_INSTRUCTIONS:
            return self._as_bytes(names_target=True, row_bytes=_EDITABLE_ROW_BYTES)
        return "".join(self.listing(Style.PLAIN, names_target=True))

    def _as_bytes(self, names_target: bool, row_bytes: int | None = None) -> str:
        text = []
        target = function = None
        for block in self.blocks:
            if names_target and block.target is not target:
                target, function = block.target, None
                text.append(f".target {block.arch}")
            if block.function != function:
                function = block.function
                text.append(f"// Function: {_heading_name(block) or ''}")
            step = row_bytes or len(block.data)
            rows = (spell_bytes(block.data[start : start + step]) for start in range(0, len(block.data), step))
            text.append(f"address={block.address:#x} " + "\n".join(rows))
        return "\n".join(text)


def _heading_name(block: PastedBlock) -> str | None:
    """A function's name, without what would read as an escape, a line break or an address when it is pasted."""
    return block.function and _UNSAFE_IN_HEADING.sub("_", lines.printable(block.function))
