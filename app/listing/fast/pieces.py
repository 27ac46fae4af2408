"""The styles whose lines are joined from Python's strings, and whose entries are formatted a variant at a time."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np

from ...codec.printer import final_address
from ...codec.word_batch import WordBatch
from ...isa.model import Variant
from ...isa.target import Target
from ...isa.types.base import Context
from .arrays import Growing, runs_of
from .formatters import Formatter, Found, NewWords
from .framing import Batch
from .reader import UNREAD

# Words are formatted at this address, so that a branch's target is text that occurs nowhere else in a line.
STAND_IN = Context(0x5A5A_5A5A_5A5A_0000)


class PieceFormatter(Formatter):
    batch_units, lines_at_once = 1 << 18, 1 << 12
    entry_pieces: ClassVar[int] = 1
    schedule_pieces: ClassVar[int] = 1

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._entries = Growing(object, self.entry_pieces, size=1)
        self._schedules = Growing(object, self.schedule_pieces, size=1)
        self._stand_ins = Growing(object, size=1)  # the address that an entry prints

    @abstractmethod
    def entries(self, variant: Variant, words: WordBatch, texts: list[str]) -> list[list[Any]]:
        """A column for each piece. None in the first means that the word must be decoded in full."""

    @abstractmethod
    def schedule(self, variant: Variant, word: int) -> tuple[bytes, ...]: ...

    @abstractmethod
    def columns(
        self, batch: Batch, rows: slice, entries: list[list[bytes]], schedules: list[list[bytes]]
    ) -> list[list[bytes]]:
        """All the pieces of the rows' lines, in their order. A family with no scheduling bits has no schedules."""

    def learn(self, new: NewWords) -> None:
        order, starts = runs_of(new.variants)
        texts, rows = self.pool.strings(new.texts.take(order, axis=1)), new.words.T.take(order, axis=0)
        pieces, stand_ins = np.empty((self.entry_pieces, len(order)), object), np.empty(len(order), object)
        for start, stop in zip(starts.tolist(), [*starts[1:].tolist(), len(order)], strict=True):
            places, own = order[start:stop], texts[start:stop]
            if not (variant := new.variants_by_number.get(int(new.variants[places[0]]))):
                continue
            if final_address(variant):
                digits = [f"{STAND_IN.address + distance:x}" for distance in new.distances.take(places).tolist()]
                own = list(map(str.__add__, own, digits))
                stand_ins[places] = np.fromiter(map(str.encode, digits), object)
            for row, column in zip(pieces, self.entries(variant, WordBatch(rows[start:stop]), own), strict=True):
                row[places] = np.fromiter(column, object)
        new.variants[~pieces[0].astype(bool)] = UNREAD
        self._entries.extend(pieces)
        self._stand_ins.extend(stand_ins)

    def learn_schedule(self, variant: Variant, word: int) -> None:
        self._schedules.extend(np.array(self.schedule(variant, word), object)[:, None])

    def lines(self, batch: Batch, rows: slice, found: Found, digits: int, inserted: dict[int, bytes]) -> bytes:
        entries: list[list[bytes]] = self._entries.take(found.entries).tolist()
        stand_ins = self._stand_ins.take(found.entries.take(found.branches)).tolist()
        for row, stand_in, target in zip(found.branches.tolist(), stand_ins, found.targets.tolist(), strict=True):
            for column in entries if stand_in and entries[0][row] else ():
                column[row] = column[row].replace(stand_in, b"%x" % target)
        schedules = self._schedules.take(found.schedules).tolist() if len(self._schedules) > 1 else []
        columns = self.columns(batch, rows, entries, schedules)
        for row in found.in_full.nonzero()[0].tolist():
            for column in columns:
                column[row] = b""
        for row, text in inserted.items():
            columns[0][row] = text + columns[0][row]
        pieces: list[bytes] = [b""] * (len(columns) * len(entries[0]))
        for start, column in enumerate(columns):
            pieces[start :: len(columns)] = column
        return b"".join(pieces)
