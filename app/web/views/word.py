"""One decoded word for display. Its tokens, hex digits and rows each name their fields, which links them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape

from ...catalog.describe import printed_types, table_rows, table_slug
from ...codec.instruction import Instruction
from ...codec.registry import family_of
from ...codec.tokens import UNDEFINED, Token
from ...editing.choices import Option, options, spelling_of
from ...editing.edit import Draft
from ...editing.explain import explain_token, explain_value
from ...isa.bits import Bits
from ...isa.fields import Field, Role
from ...isa.model import Format, Variant
from ...isa.notes import Note, notes_for
from ...isa.template import Value, printed
from ...isa.types.base import OperandType
from .tables import accepted, arithmetic, slices

_WIDEST_ALWAYS_LISTED = 3
_WIDEST_LISTED = 6


class Span(NamedTuple):
    text: str
    names: str = ""  # of the fields that it comes from, parted by blanks
    role: str = ""
    hint: str = ""


@dataclass(frozen=True, eq=False)
class FieldInfo:
    """What a row of the field table says whatever the word."""

    field: Field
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


def note_of(instruction: Instruction) -> Note | None:
    return notes_for(instruction.target.family).instruction(instruction.mnemonic) if instruction.mnemonic else None


def span_tags(spans: Iterable[Span]) -> Markup:
    return Markup("".join([_span_tag(span) for span in spans]))


@lru_cache(maxsize=4096)
def _span_tag(span: Span) -> str:
    attributes = {"class": span.role, "data-f": span.names, "title": span.hint.replace("`", "")}
    attributes["tabindex"] = "-1" if span.names else ""
    given = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items() if value)
    return f"<span{given}>{escape(span.text)}</span>" if given else str(escape(span.text))


def text_spans(instruction: Instruction) -> list[Span]:
    spans: list[Span] = []
    for token in instruction.tokens:
        spans += _token_spans(token, explain_token(instruction, token) if token.text.strip(" ,") else "")
    return spans


@lru_cache(maxsize=4096)
def _token_spans(token: Token, hint: str) -> list[Span]:
    if not (core := token.text.strip(" ,")):
        return [Span(token.text)]
    before, _, after = token.text.partition(core)
    names, role = " ".join(field.name for field in token.fields), token.fields[0].role.value if token.fields else ""
    return [span for span in (Span(before), Span(core, names, role, hint), Span(after)) if span.text]


def control_spans(instruction: Instruction) -> list[Span]:
    word, context = instruction.word, instruction.context
    return [
        Span(part.text(word, context) or UNDEFINED, part.fields[0].name, Role.CONTROL.value, part.fields[0].name)
        if isinstance(part, Value)
        else Span(part.text)
        for part in printed(instruction.variant.control if instruction.variant else (), word)
    ]


def hex_spans(instruction: Instruction) -> list[list[Span]]:
    """The vendor's numbers, each cut where its digits start to belong to other fields."""
    family = family_of(instruction.target)
    cuts = _digit_cuts(instruction.variant, len(instruction.data), family.printed_word_size)
    numbers = zip(family.printed_words(instruction.data), cuts, strict=True)
    return [[Span(number[digits], names) for digits, names in own] for number, own in numbers]


@lru_cache(maxsize=512)
def _digit_cuts(variant: Variant | None, size: int, number_size: int) -> list[list[tuple[slice, str]]]:
    owners: list[list[str]] = [[] for _ in range(2 * size)]
    for field in variant.fields if variant else ():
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
def field_info(field: Field, spelled_by: OperandType, family: str, mnemonic: str = "") -> FieldInfo:
    rows, width = table_rows(spelled_by), field.bits.width
    is_free = not field.is_constant and field.role is not Role.UNUSED
    is_table = bool(table_rows(field.type)) or (bool(rows) and field.role is not Role.OPERAND)
    return FieldInfo(
        field,
        field.name,
        field.role.value,
        slices(field),
        accepted(spelled_by) if is_free else "",
        arithmetic(spelled_by) if is_free else "",
        table_slug(spelled_by) if is_free and len(rows) > 2 else "",
        notes_for(family).field(field.name, mnemonic, field.role) or "",
        is_free and width <= (_WIDEST_LISTED if is_table else _WIDEST_ALWAYS_LISTED),
    )


@lru_cache(maxsize=512)
def _infos(variant: Variant, family: str) -> dict[Field, FieldInfo]:
    return {
        field: field_info(field, found, family, variant.mnemonic) for field, found in printed_types(variant).items()
    }


def field_rows(instruction: Instruction, explained: bool = False, editable: bool = False) -> list[FieldRow]:
    """An operand's value is always put into words, which say whether it is read or written."""
    if not (variant := instruction.variant):
        return []
    infos = _infos(variant, instruction.target.family)
    rows = []
    for found in sorted(instruction.fields, key=lambda found: found.field.role in (Role.FIXED, Role.UNUSED)):
        field, value, text = found
        info = infos[field]
        choices, form_value = _control(instruction, info, value) if editable and not field.is_constant else ((), "")
        meaning = explain_value(instruction, found) if explained or field.role is Role.OPERAND else ""
        rows.append(FieldRow(info, value, raw_text(field, value), text, meaning, choices, form_value))
    return rows


def _control(instruction: Instruction, info: FieldInfo, value: int) -> tuple[tuple[Option, ...], str]:
    if info.is_listed:
        return options(instruction, info.field), str(value)
    text = spelling_of(instruction, info.field).text(instruction.word, instruction.context)
    return (), (text or "").strip(" ,")


@lru_cache(maxsize=4096)
def raw_text(field: Field, value: int) -> str:
    return f"{value:0{field.bits.width}b}" if field.bits.width <= 4 else f"{value:#x}"


def printed_values(rows: Sequence[FieldRow]) -> dict[str, str]:
    """What to write in the grid under each field's name."""
    return {row.info.name: row.text for row in rows if row.info.accepted or row.info.role == Role.OPCODE}


def roles_in(layouts: Iterable[Variant | Format | None]) -> frozenset[str]:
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


def error_mask(instruction: Instruction) -> int:
    mask = 0
    for problem in instruction.problems:
        mask |= problem.mask if problem.severity == "error" else 0
    return mask


def copies(instruction: Instruction, data: bytes = b"") -> dict[str, str]:
    """The word, or `data`, in the notations that people paste elsewhere, by the name on the button."""
    family, data = family_of(instruction.target), data or instruction.data
    numbers = family.printed_words(data)
    suffix = "ull" if family.printed_word_size > 4 else "u"
    return {
        "Words": " ".join(map(family.spell_word, numbers)),
        "Bytes": data.hex(" "),
        "C": "{" + ", ".join(f"0x{number}{suffix}" for number in numbers) + "}",
        "Python": 'b"' + "".join(f"\\x{byte:02x}" for byte in data) + '"',
    }
