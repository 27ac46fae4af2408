"""The edits that an upload has gathered. They are laid over the file as it is read; the file itself never changes."""

import json
import secrets
from collections.abc import Iterable
from typing import BinaryIO, NamedTuple, Self

from ..codec.instruction import Instruction
from ..isa.errors import UserError
from ..listing.patching import Patch
from ..objects.changes import Change, changed_file

MAX_EDITS = 1000


class Edit(NamedTuple):
    id: str
    path: str
    """From the upload's page to the edited line."""
    title: str
    address: int
    file_offset: int
    data: str
    old: str
    new: str
    risks: list[str]

    @classmethod
    def of(cls, patch: Patch, path: str, title: str) -> Self:
        place = path, title, patch.old.address, patch.file_offset
        return cls(secrets.token_hex(6), *place, patch.data.hex(), _line(patch.old), _line(patch.new), [*patch.risks])

    @property
    def offsets(self) -> range:
        return range(self.file_offset, self.file_offset + len(self.data) // 2)


def _line(instruction: Instruction) -> str:
    return f"{instruction.control} {instruction.text}".strip()


def with_edit(edits: list[Edit], edit: Edit) -> list[Edit]:
    if len(edits) >= MAX_EDITS:
        raise UserError(f"an upload holds at most {MAX_EDITS:,} edits: download the copy, and open that")
    return [*edits, edit]


def without_edit(edits: list[Edit], edit_id: str) -> list[Edit]:
    """Later edits of the same bytes go too, because they hold what this one wrote."""
    kept, undone = [], set[int]()
    for edit in edits:
        if edit.id == edit_id or not undone.isdisjoint(edit.offsets):
            undone.update(edit.offsets)
        else:
            kept.append(edit)
    return kept


def edited(original: BinaryIO, edits: Iterable[Edit]) -> BinaryIO:
    changes = [Change(edit.file_offset, len(edit.offsets), bytes.fromhex(edit.data)) for edit in edits]
    return changed_file(original, changes) if changes else original


def edits_from_json(text: str) -> list[Edit]:
    return [Edit(*row) for row in json.loads(text)]
