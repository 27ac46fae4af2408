"""The edits that an upload has gathered. They are laid over the file as it is read; the file itself never changes."""

import json
import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from ..isa.errors import UserError
from ..objects.changes import Change

MAX_EDITS = 1000
MAX_EDITED_BYTES = 8 << 20


class Edit(NamedTuple):
    """Of one instruction, or of a whole function."""

    id: str
    function: int
    path: str
    """From the upload's page to the edited code."""
    title: str
    span: Sequence[int]
    """Where the changed bytes start and stop in the function. Empty if all of it was put back."""
    place: str
    old: str
    new: str
    risks: list[str]
    stored: list[tuple[int, int, str]]
    """`changes`, with their data in hex."""

    @classmethod
    def of(cls, changes: Iterable[Change], **described: object) -> Self:
        stored = [(offset, size, data.hex()) for offset, size, data in changes]
        return cls(secrets.token_hex(6), stored=stored, **described)  # type: ignore[arg-type]

    @property
    def changes(self) -> list[Change]:
        return [Change(offset, size, bytes.fromhex(data)) for offset, size, data in self.stored]

    def rests_on(self, earlier: "Edit") -> bool:
        """Whether it holds what an earlier edit wrote, or counts on where that left things."""
        if not earlier.span:  # it may have changed any table, and moved any function
            return not self.span or self.function == earlier.function or any(own.growth for own in earlier.changes)
        overlaps = not self.span or (self.span[0] < earlier.span[1] and earlier.span[0] < self.span[1])
        return self.function == earlier.function and overlaps


def with_edit(edits: list[Edit], edit: Edit) -> list[Edit]:
    size = sum(len(data) // 2 for own in (*edits, edit) for *_, data in own.stored)
    if len(edits) >= MAX_EDITS or size > MAX_EDITED_BYTES:
        limit = f"{MAX_EDITS:,} edits, of {MAX_EDITED_BYTES >> 20} MiB in all"
        raise UserError(f"an upload holds at most {limit}: download the copy and open that, or use `isaview patch`")
    return [*edits, edit]


def without_edit(edits: list[Edit], edit_id: str) -> list[Edit]:
    """Later edits that rest on it go too."""
    kept: list[Edit] = []
    undone: list[Edit] = []
    for edit in edits:
        (undone if edit.id == edit_id or any(map(edit.rests_on, undone)) else kept).append(edit)
    return kept


def changes_of(edits: Iterable[Edit]) -> list[Change]:
    return [change for edit in edits for change in edit.changes]


def edited_offsets(edits: Iterable[Edit], function: int) -> set[int]:
    """The bytes of a function that have been edited one instruction at a time, since it was last put back whole."""
    offsets: set[int] = set()
    for edit in edits:
        if edit.function == function:
            offsets = offsets.union(range(*edit.span)) if edit.span else set()
    return offsets


def edits_from_json(text: str) -> list[Edit]:
    return [Edit(*row) for row in json.loads(text)]
