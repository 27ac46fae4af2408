"""The workbench: one word, the edit that a form asks for, and the nearest legal words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from markupsafe import Markup

from ...codec.diagnosis import EncodeError
from ...codec.edit import Draft
from ...codec.instruction import Instruction
from ...codec.repair import Repair, repairs
from ...inputs.paste import spell_bytes
from ...isa.errors import UserError
from ...isa.lazy import cached_property
from ...isa.model import Variant
from ...listing.blocks import Block
from .. import links
from .functions import remembered
from .word import FieldRow, field_rows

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
    changed: int = 0
    refused: Refused | None = None
    is_edited: bool = False

    @property
    def is_changed(self) -> bool:
        return bool(self.changed)

    @property
    def instruction(self) -> Instruction:
        return self.draft.instruction

    @cached_property
    def own_code(self) -> bytes:
        """The instruction's bytes, with the data after them where it has that to itself."""
        return self.draft.data if self.draft.is_alone and not self.draft.offset else self.instruction.data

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

    def link_to(self, path: str) -> str:
        return links.with_query(path, **links.draft_query(self.draft))

    @property
    def comparison_link(self) -> str:
        draft, address = self.draft, links.spell_address(self.instruction.address)
        word = spell_bytes(self.own_code)
        return links.with_query("/compare", arch=draft.target.id, a=word, address=address, kind=draft.kind)

    @property
    def repairs(self) -> list[Repair]:
        return repairs(self.draft)

    def drawn_rows(self, macro: Callable[..., Markup], rows: Iterable[FieldRow]) -> Markup:
        """The field table's body. A row that holds what someone typed is not remembered."""
        arch, refused, drawn = self.draft.target.id, self.refused, []
        for row in rows:
            if refused and refused.control == FIELD_PREFIX + row.info.name:
                drawn.append(macro(row, arch, False, refused))
            else:
                drawn.append(remembered(macro, row, arch, bool(self.changed & row.info.field.bits.mask)))
        return Markup("".join(drawn))

    def fits(self, variant: Variant) -> bool:
        return self.instruction.word & variant.mask == variant.match

    def typed(self, control: str, otherwise: str) -> str:
        return self.refused.typed if self.refused and self.refused.control == control else otherwise


def open_workbench(draft: Draft, form: Mapping[str, str], path: str = "/decode") -> Workbench:
    """Without JavaScript a form sends every control, so an edit is whatever differs from the word it came with."""
    if spare := form.get("spare"):
        draft = replace(draft, spare=_hex_bytes(spare))
    edited, refused = draft, None
    edits = _edits(draft, form)
    for control, typed in edits.items():
        try:
            edited = _apply(edited, control, typed)
        except EncodeError as error:
            refused = refused or Refused(control, typed, error.offset, error.message)
    changed = edited.instruction.word ^ draft.instruction.word
    is_edited = any(name in ("text", "flip") or name.startswith(FIELD_PREFIX) for name in form)
    return Workbench(edited, path, changed, refused, is_edited)


def _edits(draft: Draft, form: Mapping[str, str]) -> dict[str, str]:
    shown = {"text": draft.instruction.text}
    if any(name.startswith(FIELD_PREFIX) for name in form):
        shown |= {FIELD_PREFIX + row.info.name: row.form_value for row in field_rows(draft.instruction, editable=True)}
    shown["flip"] = ""
    return {name: form[name] for name, value in shown.items() if form.get(name, value).strip() != value.strip()}


def _apply(draft: Draft, control: str, typed: str) -> Draft:
    if control == "flip":
        return draft.flip(_number(bit) for bit in typed.split(","))
    if control == "text":
        return draft.retype(typed)
    name = control.removeprefix(FIELD_PREFIX)
    row = next((row for row in field_rows(draft.instruction) if row.info.name == name), None)
    if row is None:
        raise EncodeError(0, f"another edit made this a variant that has no field {name}")
    return (
        draft.set_raw(row.info.field, _number(typed)) if row.info.is_listed else draft.set_text(row.info.field, typed)
    )


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise EncodeError(0, f"expected a number, not {text[:40]!r}")
    return int(text)


def _hex_bytes(text: str) -> bytes:
    try:
        return bytes.fromhex(text[:128])
    except ValueError:
        raise UserError("the parameter spare is not hex") from None
