"""Extracts the words from a paste. A line of plain hex is read here, which spares compiling the finder's patterns."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ...isa.errors import UserError
from ..links import BYTES_PREFIX, is_packed, unpack
from .model import MAX_CODE_BYTES, MAX_HELD_CHARACTERS, Paste, Stretch, Word

CHUNK_CHARACTERS = 1 << 20
_PLAIN = re.compile(rf"({BYTES_PREFIX}|0x|)[0-9a-fA-F]++(?: \1[0-9a-fA-F]++)*+\r?\n?")


def extract(text: str | Iterable[str], max_code: int = MAX_CODE_BYTES) -> Paste:
    """The text may come in pieces, cut anywhere. It is read once, and only a few megabytes of it are held."""
    chunks = in_chunks([text] if isinstance(text, str) else text)
    opening = list(islice(chunks, 2))
    if len(opening) == 1 and len(opening[0]) < max_code // 4 and (paste := _plain_line(opening[0])):
        return paste
    from .finder import find_words

    if is_link := is_packed(start := "".join(opening)):
        opening = list(in_chunks([unpack(start)]))
    return find_words(chain(opening, chunks), max_code, is_link)


def in_chunks(pieces: Iterable[str]) -> Iterator[str]:
    """The same text in chunks of whole lines. Where they end does not depend on where the pieces do."""
    held: list[str] = []
    size = 0
    for piece in pieces:
        start = 0
        while start < len(piece):
            end = piece.find("\n", start + max(CHUNK_CHARACTERS - size, 0)) + 1
            held.append(piece[start : end or None])
            start, size = start + len(held[-1]), size + len(held[-1])
            if size > MAX_HELD_CHARACTERS:
                raise UserError(f"a line is longer than the limit of {MAX_HELD_CHARACTERS >> 20} MiB; open the binary")
            if end:
                yield "".join(held)
                held, size = [], 0
    if held:
        yield "".join(held)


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
