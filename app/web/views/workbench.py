"""The workbench: one word, the edit that a form asks for, and the nearest legal words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from markupsafe import Markup

from ...catalog.records import VariantRecord
from ...codec.diagnosis import EncodeError
from ...codec.instruction import Instruction
from ...editing.compare import differing_in_context
from ...editing.edit import Draft
from ...editing.field_text import field_holding
from ...editing.repair import Repair, repairs
from ...isa.errors import UserError
from ...isa.lazy import cached_property
from ...isa.target import Target
from ...isa.waves import wave_of
from ...paste.blocks import Block
from .. import links
from .functions import remembered
from .word import FieldRow, field_named, field_rows, marked_literals

FIELD_PREFIX = "f."


@dataclass(frozen=True)
class Refused:
    """An edit that could not be made. Its control keeps what was typed."""

    control: str
    typed: str
    offset: int
    message: str


@dataclass(frozen=True)
class Workbench:
    draft: Draft
    path: str = "/decode"  # the page that its form asks
    before: Draft | None = None  # the word that a form's edit was made to
    refused: Refused | None = None
    followed: str = ""  # the control that now stands for the one typed in, which another variant may name otherwise

    @property
    def instruction(self) -> Instruction:
        return self.draft.instruction

    @property
    def is_edited(self) -> bool:
        return self.before is not None

    @property
    def is_changed(self) -> bool:
        return self.before is not None and self.before.data != self.draft.data

    @cached_property
    def changed(self) -> int:
        """The mask of the word's bits that the edit changed."""
        return self.before.instruction.word ^ self.instruction.word if self.before else 0

    @property
    def literals(self) -> list[tuple[str, bool]]:
        return marked_literals(self.draft, self.before or self.draft)

    @property
    def broken_peers(self) -> list[Instruction]:
        """An edit that is legal in itself can make another instruction of its group illegal."""
        return [found for found in self.draft.instructions if found.has_error and found is not self.instruction]

    @property
    def group(self) -> Block:
        draft = self.draft
        return Block(draft.target, draft.address, draft.data, kind=draft.kind)

    @cached_property
    def query(self) -> dict[str, str]:
        query = links.draft_query(self.draft)
        return query if self.path == "/decode" else {**query, "arch": ""}

    @cached_property
    def link(self) -> str:
        return links.with_query(self.path, **self.query)

    @property
    def in_each_mode(self) -> list[tuple[Target, str]]:
        """The word's target in each of its modes, with the link to this page there."""
        targets = map(self.draft.target.in_mode, self.draft.target.modes)
        return [(target, links.with_query(self.path, **self.query | {"wave": wave_of(target)})) for target in targets]

    def link_to(self, path: str) -> str:
        return links.with_query(path, **links.draft_query(self.draft))

    @property
    def comparison_link(self) -> str:
        draft, own = self.draft, self.instruction
        if draft.own_code == own.data != draft.data:
            draft = Draft(draft.target, own.data, own.address, draft.kind)
        return links.comparison(draft)

    @property
    def repairs(self) -> list[Repair]:
        return repairs(self.draft)

    def drawn_rows(self, macro: Callable[..., Markup], rows: Iterable[FieldRow]) -> Markup:
        """The field table's body. A row that holds what someone typed is not remembered."""
        arch, refused, drawn = self.draft.target.id, self.refused, []
        reread = differing_in_context(self.before.instruction, self.instruction) if self.before else []
        for row in rows:
            if refused and refused.control == FIELD_PREFIX + row.info.name:
                drawn.append(macro(row, arch, False, refused))
            else:
                is_changed = bool(self.changed & row.info.field.bits.mask) or row.info.name in reread
                drawn.append(remembered(macro, row, arch, is_changed))
        return Markup("".join(drawn))

    @property
    def is_refused_in_a_row(self) -> bool:
        return bool(self.refused and _field_row(self.instruction, self.refused.control))

    def fits(self, variant: VariantRecord) -> bool:
        return self.instruction.word & variant.mask == variant.match

    def typed(self, control: str, otherwise: str) -> str:
        return self.refused.typed if self.refused and self.refused.control == control else otherwise


def open_workbench(draft: Draft, form: Mapping[str, str], path: str = "/decode") -> Workbench:
    """Without JavaScript a form sends every control, so an edit is whatever differs from the word it came with."""
    if spare := form.get("spare"):
        draft = replace(draft, spare=_hex_bytes(spare))
    if not any(map(_is_control, form)):
        return Workbench(draft, path)
    edited, refused, followed = draft, None, ""
    for control, typed in _edits(draft, form).items():
        try:
            before, edited = edited, _apply(edited, control, typed)
            followed = _followed(before.instruction, edited.instruction, control, typed)
        except EncodeError as error:
            refused = refused or Refused(control, typed, error.offset, error.message)
    return Workbench(edited, path, draft, refused, followed)


def _is_control(name: str) -> bool:
    return name in ("text", "flip") or name.startswith(FIELD_PREFIX)


def _edits(draft: Draft, form: Mapping[str, str]) -> dict[str, str]:
    """The text first and flips last. Of fields that the word lacks, one is enough for a refusal."""
    shown = {"text": draft.instruction.text}
    if fields := [name for name in form if name.startswith(FIELD_PREFIX)]:
        shown |= {FIELD_PREFIX + row.info.name: row.form_value for row in field_rows(draft.instruction, editable=True)}
        shown |= dict.fromkeys([name for name in fields if name not in shown][:1], "")
    shown["flip"] = ""
    return {name: form[name] for name, value in shown.items() if form.get(name, value).strip() != value.strip()}


def _field_row(instruction: Instruction, control: str) -> FieldRow | None:
    return next((row for row in field_rows(instruction) if FIELD_PREFIX + row.info.name == control), None)


def _followed(before: Instruction, after: Instruction, control: str, typed: str) -> str:
    if not control.startswith(FIELD_PREFIX) or (
        after.variant is before.variant and len(after.data) >= len(before.data)
    ):
        return ""
    row = _field_row(before, control)
    heir = row and field_holding(after, typed.strip(), before, field_named(before, row.info))
    return FIELD_PREFIX + heir.name if heir else ""


def _apply(draft: Draft, control: str, typed: str) -> Draft:
    if control == "flip":
        return draft.flip(_number(bit) for bit in typed.split(","))
    if control == "text":
        return draft.retype(typed)
    if not (row := _field_row(draft.instruction, control)):
        raise EncodeError(0, f"another edit made this a variant that has no field {control[len(FIELD_PREFIX) : 40]}")
    field = field_named(draft.instruction, row.info)
    return draft.set_raw(field, _number(typed)) if row.info.is_listed else draft.set_text(field, typed)


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise EncodeError(0, f"expected a number, not {text[:40]!r}")
    return int(text)


def _hex_bytes(text: str) -> bytes:
    try:
        return bytes.fromhex(text[:128])
    except ValueError:
        raise UserError("the parameter spare is not hex") from None
