"""Numbers written in binary or decimal, or with a sign."""

import re
from collections import Counter

from .rows import Number, Row
from .runs import WIDTHS

_DIRECTIVE = re.compile(r"\.(?:byte|short|word|long|int|quad)\s++-?$")
_CLOSES = re.compile(r"\w++\s*+[}\]]")
_BEFORE_ITEM = re.compile(r"(?:^|[{\[,]|\.[a-z]++\s)\s*+(-?)$")
_AFTER_ITEM = re.compile(r"\w++\s*+(?:[,}\];#/]|$)")
_NEGATIVE_ITEM = re.compile(r"""[{\[(,]\s*+["']?-$""")
_LOOK_BACK = 24


def respell_other_bases(rows: list[Row]) -> str | None:
    """Rewrite binary numbers, or a list that can only be decimal, in hex. Gives the notation that was found."""
    if _respell_binary(rows):
        return "binary"
    if _respell_decimal(rows):
        return "decimal"
    _respell_source_items([row for row in rows if row.numbers and not row.assembly and not row.numbers[0].in_comment])
    return None


def _respell_binary(rows: list[Row]) -> bool:
    found = False
    octets = [number.digits for row in rows for number in row.numbers if len(number.digits) >= 8]
    in_octets = len(octets) >= 4 and all(len(digits) == 8 and not digits.strip("01") for digits in octets)
    in_octets = in_octets and any("1" in digits[1:4] for digits in octets)
    for row in rows:
        for index, number in enumerate(row.numbers):
            digits = "0b" * in_octets + number.digits
            if len(digits) >= 10 and not number.prefixed and (bits := _bits(digits)):
                row.numbers[index] = _in_hex(number, int(bits, 2), len(bits) // 4)
                found = True
    return found


def _respell_decimal(rows: list[Row]) -> bool:
    listed = [row for row in rows if row.numbers and ("," in row.text or not row.prose) and not row.assembly]
    numbers = [(row, number) for row in listed for number in row.numbers if not number.in_comment]
    if not numbers or not all(_is_decimal(number) for _, number in numbers):
        return False
    if any(n.prefixed or len(n.digits) in (8, 16) for row in rows for n in row.numbers if row.assembly):
        return False
    lengths = {len(number.digits) for _, number in numbers}
    values = [int(n.digits) * (-1 if row.text.endswith("-", 0, n.column - 1) else 1) for row, n in numbers]
    size = next(
        (size for size in (1, 4, 8, 16) if -(1 << 8 * size - 1) <= min(values) <= max(values) < 1 << 8 * size), 0
    )
    is_list = any("," in row.text for row in listed) or (size == 1 and 3 in lengths) or min(lengths) in (10, 33, 35, 37)
    if not size or not is_list or size * len(values) < 4 or any(lengths == {width} for width in WIDTHS):
        return False
    respelled = iter(values)
    for row in listed:
        row.numbers = [
            _in_hex(number, next(respelled) % (1 << 8 * size), 2 * size)
            for number in row.numbers
            if not number.in_comment
        ]
    return True


def _respell_source_items(rows: list[Row]) -> None:
    """In source code, `10` among `0x` numbers is ten, and `-0x1` is all ones."""
    lengths = Counter(len(n.digits) for row in rows for n in row.numbers if n.prefixed and not n.in_comment)
    longest = max(lengths, key=lambda length: length * lengths[length], default=0)
    width = next((width for width in WIDTHS if width >= longest), 0)
    for row in rows if lengths and width else ():
        in_source = _is_source_list(row)
        for index, number in enumerate(row.numbers if in_source or "-" in row.text else ()):
            if number.in_comment or number.mistyped:
                continue
            if number.prefixed and _NEGATIVE_ITEM.search(_before(row, number)):
                value = -int(number.digits, 16)
            elif in_source and _is_decimal(number) and (item := _BEFORE_ITEM.search(_before(row, number))):
                if not _AFTER_ITEM.match(row.text, number.column - 1):
                    continue
                value = int(item[1] + number.digits)
            else:
                continue
            if -(1 << 4 * width - 1) <= value < 1 << 4 * width:
                row.numbers[index] = _in_hex(number, value % (1 << 4 * width), width)


def _is_source_list(row: Row) -> bool:
    if row.prose and not any(number.prefixed for number in row.numbers):
        return False
    first = row.numbers[0]
    if _DIRECTIVE.search(_before(row, first)):
        return True
    if not _AFTER_ITEM.match(row.text, first.column - 1) or "," not in row.text:
        return False
    # A lone `[3]` is a log's counter.
    in_brackets = _before(row, first).rstrip(" -").endswith(("{", "[")) and not _CLOSES.match(
        row.text, first.column - 1
    )
    return in_brackets or row.scope.starts_at_zero


def _before(row: Row, number: Number) -> str:
    return row.text[max(number.column - 1 - _LOOK_BACK, 0) : number.column - 1]


def _bits(digits: str) -> str | None:
    bits = digits.lower().removeprefix("0b")
    lengths = (32, 64, 128) if len(bits) == len(digits) else (8, 32, 64, 128)
    return bits if len(bits) in lengths and not bits.strip("01") and digits.strip("0") else None


def _is_decimal(number: Number) -> bool:
    digits = number.digits
    return not number.prefixed and digits.isdecimal() and len(digits) <= 39 and (digits[0] != "0" or digits == "0")


def _in_hex(number: Number, value: int, digits: int) -> Number:
    return number._replace(digits=f"{value:0{digits}x}", prefixed=True)
