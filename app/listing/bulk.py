"""Whole listings at speed: lines are put together in arrays from pieces that were each spelled once."""

import json
from binascii import hexlify
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..codec.families import family_of
from ..isa.target import Target
from ..isa.types.base import Context
from . import lines
from .binary import Code
from .distinct import Pieces, WordTable
from .framing import Chunk, chunks_of
from .lines import Style
from .spellers import SPELLERS, Mnemonics

# New words are learnt a variant at a time, so a large batch does best; its lines must still fit the memory.
BATCH_WORDS = {Style.PLAIN: 1 << 17, Style.EXACT: 1 << 15, Style.JSON: 1 << 13}


class BulkLister:
    """Lists functions of one target in batches, remembering their words from one to the next."""

    def __init__(self, target: Target, style: Style) -> None:
        self.target, self._style = target, style
        self._table = WordTable(target, SPELLERS[style](target))
        self._waiting: list[tuple[str, Chunk]] = []
        self._waiting_words = 0

    def add(self, heading: str, code: Code) -> Iterator[lines.Listed]:
        """Gives what is ready of the listing. The rest comes with later functions, or with `finish`."""
        for chunk in chunks_of(code):
            self._waiting.append((heading, chunk))
            heading = ""
            self._waiting_words += len(chunk.offsets)
            if self._waiting_words >= BATCH_WORDS[self._style]:
                yield from self.finish()

    def finish(self) -> Iterator[lines.Listed]:
        waiting, self._waiting, self._waiting_words = self._waiting, [], 0
        if not waiting:
            return
        chunks = [chunk for _, chunk in waiting]
        pieces = self._table.spell(np.concatenate([chunk.words for chunk in chunks]))
        addresses = np.concatenate([chunk.offsets.astype(np.uint64) + np.uint64(chunk.address) for chunk in chunks])
        _fill_in_addresses(pieces, addresses)
        columns = _alternate(pieces) if self._style is Style.JSON else [*pieces.schedules, *pieces.entries]
        in_full = pieces.in_full[::-1]
        stops = accumulate(len(chunk.offsets) for chunk in chunks)
        for (heading, chunk), stop in zip(waiting, stops, strict=True):
            start = stop - len(chunk.offsets)
            own = [0] if chunk.is_cut_off else []
            while in_full and in_full[-1] < stop:
                own.append(in_full.pop() - start)
            yield self._text(heading, chunk, addresses[start:stop], [c[start:stop] for c in columns], set(own))

    def _text(
        self, heading: str, chunk: Chunk, addresses: NDArray[np.uint64], columns: list[list[bytes]], in_full: set[int]
    ) -> lines.Listed:
        code = chunk.code
        digits = lines.address_digits(code.address + code.window.size)
        if self._style is Style.PLAIN:
            columns = [_addresses_and_words(chunk, addresses, digits), *columns]
        elif self._style is Style.EXACT:
            columns = [[lines.INDENT.encode()] * len(addresses), *columns]
        else:
            columns = [_json_openings(chunk, addresses), *columns, _json_endings(code, addresses)]
        errors = 0
        for index in in_full:
            instruction = chunk.decode(index)
            errors += instruction.has_error
            for column in columns:
                column[index] = b""
            place = lines.place_in(code, instruction.address)
            columns[0][index] = lines.line(instruction, self._style, digits, place).encode()
        for address, name in code.labels.items():
            if chunk.address <= address <= addresses[-1]:
                index = int(addresses.searchsorted(np.uint64(address)))
                if addresses[index] == address:
                    columns[0][index] = lines.label(name, self._style).encode() + columns[0][index]
        columns[0][0] = heading.encode() + columns[0][0]
        pieces: list[bytes] = [b""] * (len(columns) * len(addresses))
        for start, column in enumerate(columns):
            pieces[start :: len(columns)] = column
        return lines.Listed(b"".join(pieces), len(chunk.data), errors)


def _fill_in_addresses(pieces: Pieces, addresses: NDArray[np.uint64]) -> None:
    context = Context()
    own_addresses = addresses[[index for index, _ in pieces.relatives]].tolist()
    for (index, (operand, bits, stand_in)), context.address in zip(pieces.relatives, own_addresses, strict=True):
        text = (operand.type.format(bits, context) or "").encode()
        for column in pieces.entries:
            column[index] = column[index].replace(stand_in, text)


def _alternate(pieces: Pieces) -> list[list[bytes]]:
    columns = pieces.entries[:1]
    for pair in zip(pieces.schedules, pieces.entries[1:], strict=False):
        columns += pair
    return columns


def _addresses_and_words(chunk: Chunk, addresses: NDArray[np.uint64], digits: int) -> list[bytes]:
    target = chunk.code.target
    size = family_of(target).printed_word_size
    start = digits + len(":  ")
    matrix = np.full((len(addresses), start + lines.word_column_width(target) + len("  ")), ord(" "), np.uint8)
    _put(matrix, 0, _hex(addresses.astype(">u4" if digits <= 8 else ">u8"))[:, -digits:])
    matrix[:, digits] = ord(":")
    words = chunk.words.view(f"<u{size}")
    for part in range(words.shape[1]):
        spelled = _hex(words[:, part].astype(f">u{size}"))
        if part * size >= family_of(target).unit:
            spelled = np.where(chunk.sizes > part * size, _rows(spelled), b" " * 2 * size).view(np.uint8)
        _put(matrix, start + part * (2 * size + 1), spelled.reshape(len(addresses), -1))
    rows: list[bytes] = _rows(matrix).tolist()
    return rows


def _hex(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """A row of digits for each row of numbers, in the order of their bytes."""
    return np.frombuffer(hexlify(numbers.data), np.uint8).reshape(len(numbers), -1)


def _rows(matrix: NDArray[np.uint8]) -> NDArray[np.bytes_]:
    return matrix.view(f"S{matrix.shape[1]}")[:, 0]


def _put(matrix: NDArray[np.uint8], column: int, text: NDArray[np.uint8]) -> None:
    """Copying a row's bytes as one item is several times faster than copying them one by one."""
    _rows(matrix[:, column : column + text.shape[1]])[:] = _rows(text)


def _json_openings(chunk: Chunk, addresses: NDArray[np.uint64]) -> list[bytes]:
    digits = _hex(chunk.words)
    digits = digits * (np.arange(digits.shape[1]) < 2 * chunk.sizes[:, None])  # NumPy drops closing NULs
    opening = b'{"arch": "%s", "address": %%d, "bytes": "%%s", ' % chunk.code.target.id.encode()
    return [opening % pair for pair in zip(addresses.tolist(), _rows(digits).tolist(), strict=True)]


def _json_endings(code: Code, addresses: NDArray[np.uint64]) -> list[bytes]:
    place = lines.place_in(code, code.address)
    ending = (", " + json.dumps(place)[1:] if place else "}").encode() + b"\n"
    if place.get("file_offset") is None:
        return [ending] * len(addresses)
    start = ending.rpartition(b" ")[0]
    shift = place["file_offset"] - code.address
    return [b"%s %d}\n" % (start, address + shift) for address in addresses.tolist()]


def count_mnemonics(code: Code) -> Counter[str | None]:
    table = WordTable(code.target, Mnemonics(code.target))
    mix: Counter[str | None] = Counter()
    for chunk in chunks_of(code):
        pieces = table.spell(chunk.words)
        [mnemonics] = pieces.entries
        for index in [0] if chunk.is_cut_off else pieces.in_full:
            mnemonics[index] = chunk.decode(index).mnemonic
        mix.update(mnemonics)
    return mix
