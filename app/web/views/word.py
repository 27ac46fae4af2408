"""One word for display. Its tokens, hex digits and rows each name their fields, which links them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, starmap
from typing import NamedTuple

from markupsafe import Markup, escape

from ...catalog.records import FieldRecord, FormatRecord, Layout, VariantRecord
from ...catalog.words import ExplainedToken, Word, explained_fields, explained_tokens, layout_of
from ...codec.instruction import Instruction
from ...codec.registry import family_of
from ...codec.tokens import UNDEFINED
from ...editing.choices import Option, options, spelling_of
from ...editing.edit import Draft
from ...isa.bits import Bits
from ...isa.fields import Bitfield, Field, Role
from ...isa.model import Variant
from ...isa.notes import Note, Notes, notes_of
from ...isa.template import Value, printed
from .tables import accepted, arithmetic, slices

_WIDEST_ALWAYS_LISTED = 3
_WIDEST_LISTED = 6
_LISTED_LAST = (Role.FIXED, Role.UNUSED)


class Span(NamedTuple):
    text: str
    names: str = ""  # of the fields that it comes from, parted by blanks
    role: str = ""
    hint: str = ""


@dataclass(frozen=True, eq=False)
class FieldInfo:
    """What a row of the field table says whatever the word."""

    field: FieldRecord
    name: str
    role: str
    slices: Sequence[tuple[str, str]]
    accepted: str
    arithmetic: str
    table: str  # the slug of its value table, if it has one
    meaning: str
    is_listed: bool  # edited by choosing, not by typing


class FieldRow(NamedTuple):
    info: FieldInfo
    value: int
    raw: str
    text: str
    meaning: str  # of this value
    options: tuple[Option, ...]
    form_value: str  # what its control holds until someone edits it


def note_of(word: Word) -> Note | None:
    return notes_of(word.target).instruction(word.mnemonic) if word.mnemonic else None


def span_tags(spans: Iterable[Span]) -> Markup:
    return Markup("".join([_span_tag(span) for span in spans]))


@lru_cache(maxsize=4096)
def _span_tag(span: Span) -> str:
    attributes = {"class": span.role, "data-f": span.names, "title": span.hint.replace("`", "")}
    attributes["tabindex"] = "-1" if span.names else ""
    given = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items() if value)
    return f"<span{given}>{escape(span.text)}</span>" if given else str(escape(span.text))


def text_spans(word: Word) -> list[Span]:
    return [span for token in explained_tokens(word) for span in _token_spans(token)]


@lru_cache(maxsize=4096)
def _token_spans(token: ExplainedToken) -> list[Span]:
    if not (core := token.text.strip(" ,")):
        return [Span(token.text)]
    before, _, after = token.text.partition(core)
    spans = (Span(before), Span(core, token.names, token.role, token.meaning), Span(after))
    return [span for span in spans if span.text]


def control_spans(instruction: Instruction) -> list[Span]:
    word, context = instruction.word, instruction.context
    return [
        Span(part.text(word, context) or UNDEFINED, part.fields[0].name, Role.CONTROL.value, part.fields[0].name)
        if isinstance(part, Value)
        else Span(part.text)
        for part in printed(instruction.variant.control if instruction.variant else (), word)
    ]


def hex_spans(word: Word) -> list[list[Span]]:
    """The vendor's numbers, each cut where its digits start to belong to other fields."""
    family = family_of(word.target)
    cuts = _digit_cuts(layout_of(word), len(word.data), family.printed_word_size)
    numbers = zip(family.printed_words(word.data), cuts, strict=True)
    return [[Span(number[digits], names) for digits, names in own] for number, own in numbers]


@lru_cache(maxsize=512)
def _digit_cuts(fields: Layout, size: int, number_size: int) -> list[list[tuple[slice, str]]]:
    owners: list[list[str]] = [[] for _ in range(2 * size)]
    for field in fields:
        for at in {at for high, low in field.bits.slices for at in range(low // 4, min(high // 4 + 1, 2 * size))}:
            owners[at].append(field.name)
    cuts = []
    for first in range(0, len(owners), 2 * number_size):
        own, stop = [], 0
        for names, run in groupby(reversed(owners[first : first + 2 * number_size])):
            own.append((slice(stop, stop := stop + len(list(run))), " ".join(names)))
        cuts.append(own)
    return cuts


@lru_cache(maxsize=4096)
def field_info(field: FieldRecord, notes: Notes, mnemonic: str = "") -> FieldInfo:
    return _field_info(field, notes.field(field.name, mnemonic, field.role) or "")


@lru_cache(maxsize=4096)
def _field_info(field: FieldRecord, meaning: str) -> FieldInfo:
    """Instructions that say the same of a field share one, and so the row that is drawn from it."""
    printed_as, width = field.printed_as, field.bits.width
    is_free = not field.is_constant and field.role is not Role.UNUSED
    is_table = bool(field.type.rows) or (bool(printed_as.rows) and field.role is not Role.OPERAND)
    return FieldInfo(
        field,
        field.name,
        field.role.value,
        slices(field),
        accepted(printed_as) if is_free else "",
        arithmetic(printed_as) if is_free else "",
        printed_as.slug if is_free and len(printed_as.rows) > 2 else "",
        meaning,
        is_free and width <= (_WIDEST_LISTED if is_table else _WIDEST_ALWAYS_LISTED),
    )


def field_rows(word: Word, explained: bool = False, editable: bool = False) -> list[FieldRow]:
    """An operand's value is always put into words, which say whether it is read or written."""
    notes, mnemonic = notes_of(word.target), word.mnemonic or ""
    fields = sorted(explained_fields(word, explained), key=lambda found: found.field.role in _LISTED_LAST)
    rows = []
    for field, value, text, meaning in fields:
        info = field_info(field, notes, mnemonic)
        choices, form_value = _control(word, info, value) if editable and not field.is_constant else ((), "")
        rows.append(FieldRow(info, value, raw_text(field, value), text, meaning, choices, form_value))
    return rows


def field_named(instruction: Instruction, info: FieldInfo) -> Field:
    """The loaded field that a row of this instruction shows, which editing needs."""
    assert instruction.variant  # a word without one has no rows
    return instruction.variant.by_name[info.name]


def _control(word: Word, info: FieldInfo, value: int) -> tuple[tuple[Option, ...], str]:
    assert isinstance(word, Instruction)  # a stored example is decoded before it is edited
    field = field_named(word, info)
    if info.is_listed:
        return options(word, field), str(value)
    text = spelling_of(word, field).text(word.word, word.context)
    return (), (text or "").strip(" ,")


@lru_cache(maxsize=4096)
def raw_text(field: Bitfield, value: int) -> str:
    return f"{value:0{field.bits.width}b}" if field.bits.width <= 4 else f"{value:#x}"


def printed_values(rows: Sequence[FieldRow]) -> dict[str, str]:
    """What to write in the grid under each field's name."""
    return {row.info.name: row.text for row in rows if row.info.accepted or row.info.role == Role.OPCODE}


def register_runs(instruction: Instruction, is_written: bool) -> Markup:
    """The registers that it writes, or else reads. Each run names its field."""
    runs: dict[tuple[str, ...], str] = {}
    for operand in instruction.operands:
        if operand.names and (operand.written if is_written else operand.read):
            runs.setdefault(operand.names, operand.fields[0].name if operand.fields else "")
    return Markup(", ".join(starmap(_run_tag, runs.items())))


@lru_cache(maxsize=1024)
def _run_tag(names: tuple[str, ...], field: str) -> str:
    last = f"{' to ' if names[2:] else ', '}{names[-1]}" if names[1:] else ""
    return Markup('<code data-f="{1}">{0}</code>' if field else "<code>{0}</code>").format(names[0] + last, field)


def roles_in(layouts: Iterable[Variant | VariantRecord | FormatRecord | None]) -> frozenset[str]:
    return frozenset(field.role.value for layout in layouts if layout for field in layout.fields)


def bit_numbers(mask: int) -> list[int]:
    return Bits.of_mask(mask).positions[::-1]


def fields_changed(before: Instruction, after: Instruction) -> list[str]:
    """In the fields of `after`."""
    changed = before.word ^ after.word
    return [
        f"{field.name} {raw_text(field, field.bits.extract(before.word))} \N{RIGHTWARDS ARROW} {raw_text(field, value)}"
        for field, value, _ in after.fields
        if field.bits.mask & changed
    ]


def marked_literals(draft: Draft, other: Draft) -> list[tuple[str, bool]]:
    """Each printed number after the group, and whether the other group has anything else there."""
    own, others = (family_of(draft.target).printed_words(each.literals) for each in (draft, other))
    return [(number, others[index : index + 1] != [number]) for index, number in enumerate(own)]


def copies(word: Word, data: bytes = b"") -> dict[str, str]:
    """The word, or `data`, in the notations that people paste elsewhere, by the name on the button."""
    family, data = family_of(word.target), data or word.data
    numbers = family.printed_words(data)
    suffix = "ull" if family.printed_word_size > 4 else "u"
    return {
        "Words": " ".join(map(family.spell_word, numbers)),
        "Bytes": data.hex(" "),
        "C": "{" + ", ".join(f"0x{number}{suffix}" for number in numbers) + "}",
        "Python": 'b"' + "".join(f"\\x{byte:02x}" for byte in data) + '"',
    }
