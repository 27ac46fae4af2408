"""Turns the digits of the chosen numbers into words, and says what is wrong with those that do not fit."""

from collections import Counter

from .model import Message, Word
from .rows import Number, Row
from .runs import STREAM, WIDTHS, Run


class WordReader:
    def __init__(self, numbers: list[Number]) -> None:
        self.messages: list[Message] = []
        self._last = numbers[-1] if numbers else None
        lengths = Counter(len(n.digits) for n in numbers if n.prefixed and not n.mistyped)
        self._padded = any(n.prefixed and n.digits[:1] == "0" and len(n.digits) in WIDTHS for n in numbers)
        self._whole_dwords = all(length % 8 == 0 for length in lengths)
        widest = max(lengths, default=0)
        self._unpadded_width = next((width for width in WIDTHS if width >= widest), STREAM)
        self._mostly = lengths.most_common(1)[0][0] if lengths else 0

    def read(self, run: Run, width: int) -> list[Word]:
        row, numbers = run.row, run.numbers
        if not self._padded and not row.assembly and numbers[0].prefixed and self._mostly not in WIDTHS[2:]:
            width = self._unpadded_width
        words = []
        for index, number in enumerate(numbers):
            length = len(number.digits)
            at_edge = index in (0, len(numbers) - 1) or bool(row.prose or row.assembly)
            is_stray = not number.prefixed and 2 * length <= width and width >= 8 and at_edge
            if is_stray and self._is_stray(row, number, index):
                continue
            size = self._digits_of(number, width)
            if size is None:
                self.messages.append(Message(_complaint(number, width), row.line, number.column, is_error=True))
                words.append(Word(bytes((width or length + 1) // 2), row.line, readable=False))
            else:
                words.append(Word(bytes.fromhex(number.digits.zfill(size)), row.line))
        return words

    @staticmethod
    def _is_stray(row: Row, number: Number, index: int) -> bool:
        """A short bare number beside words is a counter or a word of prose, unless it is a list's `0`."""
        if (
            number.digits == "0"
            and "," in row.text[max(number.column - 40, 0) : number.column + 40]
            and not row.assembly
        ):
            return False
        is_counter = index == 0 and number.digits.isdecimal() and len(number.digits) < 8
        return is_counter or bool(row.prose or row.assembly)

    def _digits_of(self, number: Number, width: int) -> int | None:
        """How many digits the number stands for; None if it cannot be a word among words of this width."""
        length = len(number.digits)
        if number.mistyped or _is_fixup(number, width):
            return None
        if length == width or (length % 8 == 0 and (self._whole_dwords or not number.prefixed)):
            return length
        if length < width and (number.prefixed or number.digits == "0" or width == 2):
            return width
        ends_early = number is self._last and length < width
        return length if length % 2 == 0 and (width == STREAM or ends_early) else None


def _is_fixup(number: Number, width: int) -> bool:
    """LLVM shows a byte that it does not know yet as a letter: `[0xff,0x02,0x00,0x7e,A,A,A,A]`."""
    return width == 2 and number.in_comment and not number.prefixed and number.digits in ("A", "B")


def _complaint(number: Number, width: int) -> str:
    if _is_fixup(number, width):
        return f"'{number.digits}' stands for a byte that the assembler or linker fills in later"
    spelled = "0x" * number.prefixed + (number.digits if len(number.digits) <= 40 else number.digits[:36] + "...")
    if number.mistyped:
        wrong = number.digits.strip("0123456789abcdefABCDEF")[:1]
        reason = f"'{wrong}' is not a hex digit" if wrong else "it has no digits"
        return f"cannot read '{spelled}': {reason}; expected 0-9 and a-f"
    if width == STREAM:
        return f"'{spelled}' has an odd number of hex digits ({len(number.digits)}); expected two for each byte"
    return f"'{spelled}' has {len(number.digits)} hex digits; expected {width}, like the words around it"
