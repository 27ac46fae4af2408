"""Plain lines, written straight into an array of bytes."""

import numpy as np

from ...codec.instruction import branch_remark
from ...codec.printer import print_control
from ...codec.registry import family_of
from ...isa.model import Variant
from ...isa.target import Target
from ..lines import Output, remark_text, word_column_width
from .arrays import Growing, Indices, NDArray
from .digits import as_items, hex_digits
from .formatters import Formatter, Found, NewWords
from .framing import Batch
from .texts import SPARE, Bytes, blocks_of

_POWERS_OF_16 = np.uint64(1) << np.arange(4, 64, 4, dtype=np.uint64)
_BLANK = ord(" ")


class Plain(Formatter):
    """A line is a head of fixed width (address, words and control code), its entry, and a branch's target."""

    takes_any_note = True

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._family = family_of(target)
        self._entries = Growing(np.intp, 2, size=1)
        self._remark = self.pool.add([remark_text(branch_remark(0)).removesuffix("0")])
        self._is_remarked = [False]  # by the variant
        self._controls: list[bytes] = []
        self._control_items = np.empty(0, "V0")  # by the schedule

    def learn(self, new: NewWords) -> None:
        texts, variants = new.texts, new.variants_by_number
        self._is_remarked += [
            bool(variants[number].raw_offset) for number in range(len(self._is_remarked), len(variants) + 1)
        ]
        self.pool.append(texts, np.take(self._is_remarked, new.variants).nonzero()[0], self._remark)
        self.pool.append(texts, new.noted, new.comments)
        self._entries.extend(texts)

    def learn_schedule(self, variant: Variant, word: int) -> None:
        self._controls.append(f"{print_control(variant, word)}  ".encode())

    def texts(self, found: Found) -> list[str]:
        """What each line has behind its head. It is empty for a row that is decoded in full."""
        texts = self.pool.strings(self._entries.take(found.entries * ~found.in_full))
        for row, target in zip(found.branches.tolist(), found.targets.tolist(), strict=True):
            texts[row] = texts[row] and f"{texts[row]}{target:x}"
        return texts

    def lines(self, batch: Batch, rows: slice, found: Found, digits: int, inserted: dict[int, bytes]) -> Output:
        heads, texts = self._heads(batch, rows, found, digits), self._entries.take(found.entries)
        width, widths = heads.shape[1], _POWERS_OF_16.searchsorted(found.targets, "right") + 1
        lengths, in_full = texts[1] + (width + len("\n")), found.in_full.nonzero()[0]
        lengths[found.branches] += widths
        lengths[in_full] = 0
        spans = lengths.copy()
        spans[list(inserted)] += np.fromiter(map(len, inserted.values()), np.intp)
        ends = spans.cumsum()
        starts, size = ends - lengths, int(ends[-1])
        insertions = (ends - spans).take(list(inserted)).tolist()

        # The rows that are decoded in full are written behind the end, where nothing is kept.
        buffer = np.empty(size + width + SPARE + 32, np.uint8)
        starts[in_full], ends[in_full], texts[1, in_full] = size, size + 32, 0
        self.pool.copy(texts, buffer, starts + width)
        blocks_of(buffer, width)[starts] = as_items(heads)
        buffer[ends - 1] = ord("\n")
        _write_numbers(buffer, ends.take(found.branches) - 1, found.targets, widths)
        view = buffer.data
        for place, text in zip(insertions, inserted.values(), strict=True):
            view[place : place + len(text)] = text
        return view[:size]

    def _heads(self, batch: Batch, rows: slice, found: Found, digits: int) -> Bytes:
        if self._controls and len(self._control_items) <= len(self._controls):
            self._control_items = np.array([self._controls[0], *self._controls]).view(f"V{len(self._controls[0])}")
        addresses, sizes = hex_digits(batch.addresses[rows].astype(">u4" if digits <= 8 else ">u8")), batch.sizes[rows]
        size, room = self._family.printed_word_size, addresses.shape[1]
        start = room + len(":  ")
        end = start + word_column_width(self._target) + len("  ")
        heads = np.full((len(sizes), end + self._control_items.itemsize), _BLANK, np.uint8)
        _put(heads, 0, addresses)  # with its leading zeros, since a power of two of bytes is the quickest to copy
        heads[:, room] = ord(":")
        parts = batch.words[rows].view(f"<u{size}").T
        for place, part in enumerate(parts[: -(-int(sizes.max()) // size)]):
            column = start + place * (2 * size + 1)
            if place * size < self._family.unit:
                _put(heads, column, hex_digits(part.astype(f">u{size}")))
            else:
                longer = (sizes > place * size).nonzero()[0]
                _put(heads, column, hex_digits(part[longer].astype(f">u{size}")), longer)
        if self._controls:
            as_items(heads[:, end:])[:] = self._control_items.take(found.schedules)
        return heads[:, room - digits :]


def _put(matrix: Bytes, column: int, texts: Bytes, rows: Indices | slice = slice(None)) -> None:
    """Writes a text into each row at `column`. Copying it as one item is several times faster than byte by byte."""
    as_items(matrix[:, column : column + texts.shape[1]])[rows] = as_items(texts)


def _write_numbers(buffer: Bytes, ends: Indices, numbers: NDArray[np.uint64], widths: Indices) -> None:
    """Writes the last `widths` hexadecimal digits of the numbers, each up to its end."""
    if len(numbers):
        digits = hex_digits(numbers.astype(">u8"))
        for width in range(int(widths.min()), int(widths.max()) + 1):
            own = (widths == width).nonzero()[0]
            blocks_of(buffer, width)[ends.take(own) - width] = as_items(digits[:, -width:])[own]
