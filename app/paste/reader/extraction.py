"""Extracts the words from a paste. A line of plain hex is read here, which spares compiling the finder's patterns."""

import re

from ...isa.errors import UserError
from ..links import BYTES_PREFIX
from .model import Paste, Stretch, Word

MAX_PASTE_CHARACTERS = 64 << 20
MAX_CODE_BYTES = 8 << 20
_PLAIN = re.compile(rf"({BYTES_PREFIX}|0x|)[0-9a-fA-F]++(?: \1[0-9a-fA-F]++)*+\r?\n?")


def extract(text: str, max_code: int = MAX_CODE_BYTES) -> Paste:
    if len(text) > MAX_PASTE_CHARACTERS:
        raise UserError(f"the text is longer than the limit of {MAX_PASTE_CHARACTERS >> 20} MiB; open the binary")
    if len(text) < max_code // 4 and (paste := _plain_line(text)):
        return paste
    from .finder import find_words

    return find_words(text, max_code)


def _plain_line(text: str) -> Paste | None:
    """What the finder would give for a link, or for numbers of one width that can be nothing but words."""
    line = _PLAIN.fullmatch(text)
    if not line:
        return None
    prefix = line[1]
    numbers = text.replace(prefix, "").split()
    width = len(numbers[0])
    if prefix == BYTES_PREFIX:
        is_plain = len(numbers) == 1 and width % 2 == 0
    else:
        may_hold_an_address = width == 16 and len(numbers) > 1 and len(numbers) % 2
        may_be_binary = not prefix and width > 2 and not all(number.strip("01") for number in numbers)
        is_even = width in (2, 8, 16, 32) and all(len(number) == width for number in numbers)
        is_plain = is_even and not may_hold_an_address and not may_be_binary
    if not is_plain:
        return None
    stretch = Stretch(None, None, None, [Word(bytes.fromhex(number), 1) for number in numbers])
    if prefix == BYTES_PREFIX:
        return Paste([stretch], 1, "hex", "bytes", [], [], is_own=True)
    return Paste([stretch], width // 2, prefix or "hex", None, [], [])
