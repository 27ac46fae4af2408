"""The addresses of image instructions since GFX10: one run of VGPRs, or a list with a field for each."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, TypeAlias

from ....isa.types.base import Context, OperandType, Parsed, Source
from .codes import FIRST_VGPR, codes_in
from .modifiers import Keyword
from .operands import read_range, run_text

DIMENSIONS = ("1D", "2D", "3D", "CUBE", "1D_ARRAY", "2D_ARRAY", "2D_MSAA", "2D_MSAA_ARRAY")
_DIMENSION = re.compile(r"\bdim:(?:sq_rsrc_img_)?(\w+)")
_A16 = re.compile(r"\ba16\b")
_FIELD_BITS, _VGPRS = 8, 256

Shape: TypeAlias = tuple[int, ...]  # the registers in each entry of a list; empty where there can be no such list


class Dimension(Keyword):
    """`dim:SQ_RSRC_IMG_2D`, or `dim:2D`. It cannot be left out."""

    def __init__(self, width: int) -> None:
        short = {f"dim:{name}": value for value, name in enumerate(DIMENSIONS)}
        super().__init__(width, [f"dim:SQ_RSRC_IMG_{name}" for name in DIMENSIONS], also=short)

    def expected(self) -> str:
        return f"dim:{', '.join(DIMENSIONS)}"


class _Addresses(OperandType):
    """Address fields of 8 bits, the first first, and then the bits that pick one of `shapes`. A16 is the lowest."""

    tables = ("operand_codes",)

    def __init__(self, width: int, operand_codes: Mapping[str, Any], shapes: Sequence[Shape], least: int = 1) -> None:
        super().__init__(width)
        self._codes, self._shapes, self._least = codes_in(operand_codes), shapes, least
        self._selector_mask = (1 << width % _FIELD_BITS) - 1
        self._shifts = range(width - _FIELD_BITS, -1, -_FIELD_BITS)

    def format(self, value: int, context: Context) -> str | None:
        runs = self._runs(value)
        if not runs or any(first + count > _VGPRS for first, count in runs):
            return None
        text = ", ".join(run_text("v", first, count) for first, count in runs)
        return f"[{text}]" if len(runs) > 1 else text

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        end, runs = self._read(source, start)
        written = tuple(count for _, count in runs)
        if len(runs) < self._least or (len(runs) > 1 and len(self._shifts) == 1):
            return ()
        selectors = [selector for selector, shape in enumerate(self._shapes) if shape == written]
        if (named := self._selector_in(source.text)) is not None and named not in selectors:
            if not _is_padded(written, self._shapes[named]):
                return source.refuse(start, end, self._mismatch(named))
            selectors = [named]
        value = sum(first << shift for (first, _), shift in zip(runs, self._shifts, strict=False))
        care = sum(0xFF << shift for shift in self._shifts[: len(runs)]) | self._selector_mask
        return [Parsed(end, value | selector, care) for selector in selectors]

    def expected(self) -> str:
        return "a list of VGPRs such as [v4, v9]" if len(self._shifts) > 1 else "a VGPR or a run of them"

    def objection(self, value: int) -> str:
        if self._runs(value):
            return "its registers would run past v255"
        return "the word's length does not go with the number of addresses that dim and a16 ask for"

    def suggestions(self) -> Sequence[str]:
        usable = (selector for selector, shape in enumerate(self._shapes) if len(shape) >= self._least)
        return list(dict.fromkeys(map(self._example, usable)))

    def registers(self, value: int, context: Context) -> Sequence[tuple[str, int, int]]:
        return [("v", first, count) for first, count in self._runs(value)]

    def _example(self, selector: int) -> str:
        firsts = accumulate(self._shapes[selector], initial=0)
        value = sum(first << shift for first, shift in zip(firsts, self._shifts, strict=False))
        return self.format(value | selector, Context()) or ""

    def _runs(self, value: int) -> list[tuple[int, int]]:
        shape = self._shapes[value & self._selector_mask]
        return [(value >> shift & 0xFF, count) for count, shift in zip(shape, self._shifts, strict=False)]

    def _read(self, source: Source, start: int) -> tuple[int, list[tuple[int, int]]]:
        """The end, and each entry's first register and count. There are none where this is no address."""
        text, end, runs = source.text, start, list[tuple[int, int]]()
        is_list = text.startswith("[", start)
        while not runs or (is_list and text.startswith(",", end)):
            named = read_range(self._codes, source, end + is_list)
            if not named or named.code < FIRST_VGPR or named.acc:
                return start, []
            end = named.end
            runs.append((named.code - FIRST_VGPR, named.dwords))
        return (end + is_list, runs) if not is_list or text.startswith("]", end) else (start, [])

    def _selector_in(self, text: str) -> int | None:
        """The one that the statement's modifiers give, if it is whole enough to tell. It only words a refusal."""
        return None

    def _mismatch(self, selector: int) -> str:
        raise NotImplementedError


def _is_padded(written: Shape, shape: Shape) -> bool:
    """Older assemblers had no runs of 5 to 7 registers, and wrote 8."""
    return written == (8,) and shape in ((5,), (6,), (7,))


class ImageAddress(_Addresses):
    """Followed by DIM and A16. `counts` and `counts_a16` give the address dwords for each dimension.

    One field holds them all as a run. Of several each holds one, and if `partial` the last holds all that remain.
    A list with fewer than `least` entries belongs in a shorter word.
    """

    def __init__(
        self,
        width: int,
        operand_codes: Mapping[str, Any],
        counts: str,
        counts_a16: str,
        partial: bool = False,
        least: int = 1,
    ) -> None:
        fields = width // _FIELD_BITS
        self._counts = [int(count) for pair in zip(counts.split(), counts_a16.split(), strict=True) for count in pair]

        def shape_of(count: int) -> Shape:
            if count > fields:
                return (*[1] * (fields - 1), count - fields + 1) if partial or fields == 1 else ()
            return (1,) * count if count >= min(least, 2) else ()

        super().__init__(width, operand_codes, [shape_of(count) for count in self._counts], least)

    def _selector_in(self, text: str) -> int | None:
        name = found[1].upper() if (found := _DIMENSION.search(text)) else ""
        return 2 * DIMENSIONS.index(name) + bool(_A16.search(text)) if name in DIMENSIONS else None

    def _mismatch(self, selector: int) -> str:
        count, shape = self._counts[selector], self._shapes[selector]
        modifiers = f"dim:{DIMENSIONS[selector >> 1]}{' and a16' * (selector & 1)}"
        example = f", as in {self._example(selector)}" if len(shape) > 1 else ""
        return f"does not fit: with {modifiers} the address is {count} register{'s' * (count > 1)}{example}"


class AddressList(_Addresses):
    """A ray's addresses, whose entries have `sizes` registers. With `sizes_a16` it is followed by A16."""

    def __init__(self, width: int, operand_codes: Mapping[str, Any], sizes: str, sizes_a16: str = "") -> None:
        shapes = [tuple(map(int, listed.split())) for listed in (sizes, sizes_a16)]
        super().__init__(width, operand_codes, shapes[: 1 + width % _FIELD_BITS])

    def expected(self) -> str:
        return " or ".join(self.suggestions()) + " or the like"
