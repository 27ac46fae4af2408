"""What the analyses know of one word, wherever it stands."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ..isa.model import Variant
from ..isa.operands import Flow


class Role(StrEnum):
    """What a word counts as in a summary."""

    OTHER = "other"
    LOAD = "load"
    STORE = "store"
    UPDATE = "update"  # a load and a store, as an atomic or a copy is
    SPILL_LOAD = "spill_load"
    SPILL_STORE = "spill_store"
    FILLER = "filler"  # padding, where nothing leads to it
    DATA = "data"  # no instruction, though it stands among them


class Sync(NamedTuple):
    """What a word does to the counters of unfinished work, in the order of these fields.

    Work enters a queue. `counter:kind` is a queue whose work ends in order, and a bare `counter` one whose work
    ends in any order.
    """

    waits: tuple[tuple[str, int | None], ...] = ()  # each counter, and how much may stay; None if a register says
    absorbs: tuple[str, ...] = ()  # counters whose work it takes over, as the end of a group of copies does
    raises: tuple[str, ...] = ()  # queues


@dataclass(slots=True, eq=False)
class Step:
    """Equal words share one. Register sets have the bit `UNKNOWN` where more may be in them."""

    word: int
    size: int
    variant: Variant | None
    mnemonic: str | None
    reads: int
    writes: int
    kills: int  # the writes that leave nothing of the old value: none under a guard
    transfer: Flow | None  # as in `Effects`
    conditional: bool
    role: Role = Role.OTHER
    sync: Sync | None = None
    cycles: int | None = None  # until the next instruction may issue, where the word says
    distance: int | None = None  # from its own address to the one that it names
    joins: bool = False  # it runs at once with the line before, so it does not see that line's results

    def field(self, name: str) -> int | None:
        found = self.variant.by_name.get(name) if self.variant else None
        return found.bits.extract(self.word) if found else None
