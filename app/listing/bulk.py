"""Whole listings at speed: lines are put together in arrays from pieces that were each spelled once."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..codec.families import family_of
from ..codec.instruction import Instruction
from ..isa.model import Variant
from ..isa.target import Target
from ..isa.template import mask_read_by, render
from ..isa.types.base import Context
from . import lines
from .binary import Code
from .distinct import STAND_IN_ADDRESS, Chunk, WordTable
from .lines import Style

_NO_CONTEXT = Context()
_HOLE = "\0"
_JSON_HOLE = json.dumps(_HOLE)


class _Plain:
    capacity = 1 << 18
    pieces = 1

    def __init__(self, target: Target) -> None:
        self._target = target

    def entry(self, variant: Variant, word: int, text: str) -> tuple[bytes, ...] | None:
        return (f"{text}\n".encode(),)

    def schedule(self, variant: Variant, word: int) -> tuple[bytes, ...]:
        return (f"{render(variant.control, word, _NO_CONTEXT)}  ".encode(),)

    def _instruction(self, variant: Variant, word: int, text: str) -> Instruction:
        data = word.to_bytes(variant.size_of(word), "little")
        return Instruction(self._target, STAND_IN_ADDRESS, data, variant, text)


class _Exact(_Plain):
    def entry(self, variant: Variant, word: int, text: str) -> tuple[bytes, ...] | None:
        instruction = self._instruction(variant, word, text)
        if not instruction.exact.startswith(control := instruction.control):
            return None
        return (f"{instruction.exact.removeprefix(control)}\n".encode(),)

    def schedule(self, variant: Variant, word: int) -> tuple[bytes, ...]:
        return (f"{render(variant.control, word, _NO_CONTEXT)}".encode(),)


class _Json(_Plain):
    """The object from `mnemonic` on, with holes for the control code in `exact` and for its fields."""

    capacity = 1 << 16
    pieces = 3

    def entry(self, variant: Variant, word: int, text: str) -> tuple[bytes, ...] | None:
        instruction = self._instruction(variant, word, text)
        found = {key: value for key, value in instruction.to_json().items() if key not in ("arch", "address", "bytes")}
        if not variant.control:
            return json.dumps(found)[1:-1].encode(), b"", b""
        places = self._scheduling_places(instruction)
        if not found["exact"].startswith(instruction.control) or places[-1] - places[0] != len(places) - 1:
            return None
        found["exact"] = _HOLE + found["exact"].removeprefix(instruction.control)
        found["fields"][places[0] : places[-1] + 1] = [_HOLE]
        before_fields, after_fields = json.dumps(found)[1:-1].split(_JSON_HOLE)
        return *(piece.encode() for piece in before_fields.split(_JSON_HOLE[1:-1])), after_fields.encode()

    def schedule(self, variant: Variant, word: int) -> tuple[bytes, ...]:
        instruction = self._instruction(variant, word, "")
        fields = [instruction.fields[place].to_json() for place in self._scheduling_places(instruction)]
        return instruction.control.encode(), json.dumps(fields)[1:-1].encode()

    @staticmethod
    def _scheduling_places(instruction: Instruction) -> list[int]:
        mask = mask_read_by(instruction.variant.control if instruction.variant else ())
        return [place for place, value in enumerate(instruction.fields) if value.field.bits.mask & mask]


class _Mnemonics(_Plain):
    def entry(self, variant: Variant, word: int, text: str) -> tuple[Any, ...] | None:
        return (variant.mnemonic,)


_SPELLERS = {Style.PLAIN: _Plain, Style.EXACT: _Exact, Style.JSON: _Json}


class BulkLister:
    """Lists any number of functions of one target, remembering their words from one to the next."""

    def __init__(self, target: Target, style: Style) -> None:
        self._target, self._style = target, style
        speller = _SPELLERS[style](target)
        self._table = WordTable(target, speller, speller.pieces)

    def text(self, code: Code, headings: lines.Headings) -> Iterator[tuple[bytes, int, int]]:
        """Pieces of the listing, each with the number of code bytes and of errors in it."""
        digits = lines.address_digits(code.address + code.window.size)
        labels = sorted(code.labels, reverse=True)
        for chunk in self._table.chunks(code):
            addresses = chunk.frames.offsets.astype(np.uint64) + np.uint64(chunk.address)
            columns = self._columns(code, chunk, addresses, digits)
            for index, instruction in chunk.in_full.items():
                for column in columns:
                    column[index] = b""
                place = lines.place_in(code, instruction.address)
                columns[0][index] = lines.line(instruction, self._style, digits, place).encode()
            while labels and labels[-1] < chunk.address + chunk.size:
                index = int(addresses.searchsorted(np.uint64(address := labels.pop())))
                if index < len(addresses) and addresses[index] == address:
                    columns[0][index] = headings.label(code.labels[address]).encode() + columns[0][index]
            pieces: list[bytes] = [b""] * (len(columns) * len(addresses))
            for start, column in enumerate(columns):
                pieces[start :: len(columns)] = column
            yield b"".join(pieces), chunk.size, sum(found.has_error for found in chunk.in_full.values())

    def _columns(self, code: Code, chunk: Chunk, addresses: NDArray[np.uint64], digits: int) -> list[list[bytes]]:
        count = len(addresses)
        spelled = [column[chunk.entries].tolist() for column in self._table.entry_pieces]
        self._fill_in_addresses(spelled, chunk, addresses)
        schedules = self._schedule_columns(chunk)
        if self._style is Style.PLAIN:
            return [self._addresses_and_words(chunk, addresses, digits), *schedules, *spelled]
        if self._style is Style.EXACT:
            return [[lines.INDENT.encode()] * count, *schedules, *spelled]
        if schedules:
            spelled = [spelled[0], schedules[0], spelled[1], schedules[1], spelled[2]]
        opening = b'{"arch": "%s", "address": %%d, "bytes": "%%s", ' % self._target.id.encode()
        starts = [opening % pair for pair in zip(addresses.tolist(), _memory_order_hex(chunk), strict=True)]
        return [starts, *spelled, _json_endings(code, addresses)]

    def _schedule_columns(self, chunk: Chunk) -> list[list[bytes]]:
        if chunk.schedules is None:
            return []
        pieces = self._table.schedule_pieces
        used, places = np.unique(chunk.schedules, return_inverse=True)
        width = 2 if self._style is Style.JSON else 1
        table = np.array([pieces[schedule] or (b"",) * width for schedule in used.tolist()], object)
        return [table[places, column].tolist() for column in range(width)]

    def _fill_in_addresses(self, columns: list[list[bytes]], chunk: Chunk, addresses: NDArray[np.uint64]) -> None:
        places = np.flatnonzero(self._table.is_relative[chunk.entries])
        context, relatives = Context(), self._table.relatives
        rows = zip(places.tolist(), chunk.entries[places].tolist(), addresses[places].tolist(), strict=True)
        for index, entry, context.address in rows:
            operand, bits, stand_in = relatives[entry]
            text = (operand.type.format(bits, context) or "").encode()
            for column in columns:
                column[index] = column[index].replace(stand_in, text)

    def _addresses_and_words(self, chunk: Chunk, addresses: NDArray[np.uint64], digits: int) -> list[bytes]:
        count, size = len(addresses), family_of(self._target).printed_word_size
        start = digits + len(":  ")
        width = start + lines.word_column_width(self._target) + len("  ")
        matrix = np.full((count, width), ord(" "), np.uint8)
        matrix[:, :digits] = _hex(addresses.astype(">u8"))[:, -digits:]
        matrix[:, digits] = ord(":")
        words = chunk.frames.words.view(f"<u{size}")
        for part in range(words.shape[1]):
            place = matrix[:, start + part * (2 * size + 1) :][:, : 2 * size]
            place[:] = _hex(words[:, part].astype(f">u{size}"))
            place[chunk.frames.sizes <= part * size] = ord(" ")
        rows: list[bytes] = matrix.view(f"S{width}").ravel().tolist()
        return rows


def _hex(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """A row of digits for each row of numbers, in the order of their bytes."""
    return np.frombuffer(numbers.tobytes().hex().encode(), np.uint8).reshape(len(numbers), -1)


def _memory_order_hex(chunk: Chunk) -> list[bytes]:
    digits = _hex(chunk.frames.words)
    digits = digits * (np.arange(digits.shape[1]) < 2 * chunk.frames.sizes[:, None])  # NumPy drops closing NULs
    rows: list[bytes] = digits.view(f"S{digits.shape[1]}").ravel().tolist()
    return rows


def _json_endings(code: Code, addresses: NDArray[np.uint64]) -> list[bytes]:
    place = lines.place_in(code, code.address)
    ending = (", " + json.dumps(place)[1:] if place else "}").encode() + b"\n"
    if place.get("file_offset") is None:
        return [ending] * len(addresses)
    start = ending.rpartition(b" ")[0]
    shift = place["file_offset"] - code.address
    return [b"%s %d}\n" % (start, address + shift) for address in addresses.tolist()]


def count_mnemonics(code: Code) -> Counter[str | None]:
    table = WordTable(code.target, _Mnemonics(code.target), 1)
    mix: Counter[str | None] = Counter()
    for chunk in table.chunks(code):
        mnemonics = table.entry_pieces[0][chunk.entries]
        for index, instruction in chunk.in_full.items():
            mnemonics[index] = instruction.mnemonic
        mix.update(mnemonics.tolist())
    return mix
