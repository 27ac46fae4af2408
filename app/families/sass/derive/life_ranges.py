"""Learn which operands are read and written, and how wide they are, from nvdisasm's register life ranges."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from ....isa.notes import notes_for
from ....isa.register_use import Mention, mentions
from .ptx import disassemble

_FILES = {"GPR": "R", "PRED": "P", "UGPR": "UR", "UPRED": "UP"}
_WRITTEN, _READ = "^x", "vx"
_INSTRUCTION = re.compile(r"\s*/\*\w+\*/\s+(.*?)\s*(?:\(\*.*)?;")
# Overlapping operands blur a few lines. Below this agreement the width depends on something else, such as a mask.
_AGREEMENT = 0.9
_Answer = TypeVar("_Answer")


def _marked_lines(listing: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each instruction, and for each register file a mark per register."""
    names: list[str] = []
    for line in listing.splitlines():
        code, _, chart = line.partition("// |")
        cells = chart.split("|")[:-1]
        if cells and cells[0].strip() in _FILES:
            names = [_FILES[cell.strip()] for cell in cells]
        elif cells and "#" in cells[0]:
            starts = [cell.index("#") + 2 for cell in cells]
        elif cells and (instruction := _INSTRUCTION.match(code)):
            yield instruction[1], {name: cell[at:] for name, cell, at in zip(names, cells, starts, strict=True)}


def _observe(text: str, marks: Mapping[str, str]) -> Iterator[tuple[Mention, bool, int, int]]:
    """Each operand's direction and width, and the weight that this line carries as evidence of the width."""
    operands = []
    for mention in mentions(text):
        if mention.number is not None:
            mark = marks.get(mention.file, "")[mention.number : mention.number + 1]
            # A register that is both read and written is the result where it comes first.
            if mark in ("^", "v") or (mark == "x" and "P" not in mention.file):
                written = mark == "^" or (mark == "x" and bool(re.fullmatch(r"0/\d+", mention.slot)))
                operands.append((mention, mention.number, written))
    starts = Counter((mention.file, number, written) for mention, number, written in operands)
    for mention, number, written in operands:
        row, end = marks[mention.file], number + 1
        while row[end] in (_WRITTEN if written else _READ) and (mention.file, end, written) not in starts:
            end += 1
        hidden = starts[mention.file, number, written] > 1 or "P" in mention.file
        # A run that ends at another operand may really go on underneath it.
        weight = 0 if hidden else 1 if (mention.file, end, written) in starts else 100
        yield mention, written, end - number, weight


def _consensus(votes: Counter[_Answer]) -> _Answer | None:
    answer, count = votes.most_common(1)[0]
    return answer if count >= _AGREEMENT * votes.total() else None


def _merge(widths: Mapping[Mention, int | None], ignored: set[str]) -> dict[tuple[str, str], int | None] | None:
    """The widths by slot and spelling without the ignored modifiers, or None if those tell some apart."""
    merged: dict[tuple[str, str], int | None] = {}
    for mention, width in widths.items():
        if merged.setdefault((mention.slot, mention.spelling(ignored)), width) != width:
            return None
    return merged


def _entry(directions: Mapping[str, Counter[bool]], votes: Mapping[Mention, Counter[int]]) -> dict[str, Any]:
    widths = {mention: _consensus(counts) for mention, counts in votes.items()}
    ignored: set[str] = set()
    # Only a modifier that was seen both present and absent is shown not to matter. One with digits names a size.
    for modifier in sorted({modifier for mention in widths for modifier in mention.modifiers}):
        varies = any(modifier not in mention.modifiers for mention in widths)
        if varies and not re.search(r"\d", modifier) and _merge(widths, ignored | {modifier}):
            ignored.add(modifier)
    merged = sorted((_merge(widths, ignored) or {}).items())
    slots = {
        slot: [written, {spelling: width for (at, spelling), width in merged if at == slot and width}]
        for slot, counts in sorted(directions.items())
        if (written := _consensus(counts)) is not None
    }
    return {"ignored": sorted(ignored), "slots": slots}


def _category(mnemonic: str) -> str:
    note = notes_for("sass").instruction(mnemonic)
    return note.category if note else ""


def learn_register_use(cubins: Iterable[bytes]) -> dict[str, dict[str, Any]]:
    """The record that `isa.register_use` reads, by mnemonic."""
    directions: dict[str, dict[str, Counter[bool]]] = defaultdict(lambda: defaultdict(Counter))
    widths: dict[str, dict[Mention, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
    for cubin in cubins:
        lines = _marked_lines(disassemble(cubin, "-plr", "-lrm", "narrow"))
        for text, marks in dict(lines).items():
            for mention, written, width, weight in _observe(text, marks):
                directions[mention.mnemonic][mention.slot][written] += 1
                # A texture instruction's widths follow from its operands' values, which the record does not hold.
                if weight and _category(mention.mnemonic) != "texture":
                    widths[mention.mnemonic][mention._replace(file="", number=0, offset=0)][width] += weight
    # A call is charted with all the registers that its callee uses.
    return {name: _entry(directions[name], widths[name]) for name in sorted(directions.keys() - {"CALL", "RET"})}
