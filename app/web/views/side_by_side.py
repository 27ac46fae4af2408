"""Two builds of a function, line beside line."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup, escape
from rapidfuzz.distance import Indel

from ...analysis.diff import FunctionDiff
from ...analysis.diff_lines import Change, Row
from ...analysis.diff_rows import note_of
from ...analysis.function import Function
from ...codec.instruction import Instruction
from ...isa.fields import Role
from ...isa.types.basic import Integer
from .. import links


class Half(NamedTuple):
    address: str
    label: str
    control: Markup
    text: Markup


class ShownRow(NamedTuple):
    old: Half | None
    new: Half | None
    change: str
    comparison: str | None
    """The path of its two words' fields."""


def shown_rows(diff: FunctionDiff, rows: list[Row | int]) -> Iterator[ShownRow | int]:
    assert diff.old is not None and diff.new is not None, "only a function of both builds has rows"
    for row in rows:
        if isinstance(row, int):
            yield row
            continue
        old = None if row.old is None else diff.old.instruction(row.old)
        new = None if row.new is None else diff.new.instruction(row.new)
        halves = (
            _half(diff, diff.old, row.old, old, new, row.change),
            _half(diff, diff.new, row.new, new, old, row.change),
        )
        is_comparable = (
            row.change and old and new and old.target.family == new.target.family and old.variant and new.variant
        )
        yield ShownRow(*halves, row.change or "", _comparison(old, new) if is_comparable and old and new else None)


def _half(
    diff: FunctionDiff,
    function: Function,
    line: int | None,
    own: Instruction | None,
    other: Instruction | None,
    change: Change | None,
) -> Half | None:
    """What differs from `other` is marked, unless it is ignored."""
    if line is None or own is None:
        return None
    other = other if change else None
    is_marked = other and other.control != own.control and not diff.ignored.control
    control = Markup("<mark>{}</mark>").format(own.control) if is_marked else escape(own.control)
    differing: set[int] = set()
    if other:
        edits = Indel.editops([token.text for token in own.tokens], [token.text for token in other.tokens])
        differing = {edit.src_pos for edit in edits if edit.tag == "delete"}
    registers = {operand.fields for operand in own.operands if operand.fields} if diff.ignored.registers else set()
    pieces = [escape(own.place.prefix.lstrip())]
    for at, (text, fields, value) in enumerate(own.tokens):
        has_moved = (
            change is not Change.DESTINATION and value and isinstance(value.type, Integer) and value.type.relative
        )
        is_ignored = fields in registers or (diff.ignored.control and fields and fields[0].role is Role.CONTROL)
        before, word, after = text.partition(text.strip(" ,") or text) if text else ("", "", "")
        is_changed = at in differing and fields and word.strip(" ,") and not (is_ignored or has_moved)
        pieces.append(Markup("{}<mark>{}</mark>{}").format(before, word, after) if is_changed else escape(text))
    if note := note_of(function, line, own):
        pieces.append(Markup('  <span class="muted">{}</span>').format(note))
    return Half(f"{own.address:04x}", function.labels.get(line, "")[:200], control, Markup("").join(pieces).strip())


def _comparison(old: Instruction, new: Instruction) -> str:
    return links.with_query("/diff/words", old=links.word(old, "").lstrip("?"), new=links.word(new, "").lstrip("?"))
