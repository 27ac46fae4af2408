"""Text that arrives as bytes."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

# Control characters that neither an editor nor a terminal's log leaves in text. GPU code is full of them.
_CONTROL = r"[\x00-\x06\x0e-\x19\x1c-\x1f]"
_CHARACTERS_PER_STRAY_CONTROL = 200
_WORD_BYTES = 4
_PIECE_BYTES = 1 << 20


def as_text(data: bytes) -> str:
    """UTF-8, or the UTF-16 that Windows shells write. Only comments can hold what does not decode."""
    return data.decode(_encoding_of(data), errors="replace")


def text_pieces(stream: BinaryIO) -> Iterator[str]:
    """`as_text` of all that is left in the stream, a megabyte at a time."""
    first = stream.read(_PIECE_BYTES)
    rest = iter(partial(stream.read, _PIECE_BYTES), b"") if len(first) == _PIECE_BYTES else ()
    return codecs.iterdecode(chain([first], rest), _encoding_of(first), errors="replace")


def _encoding_of(start: bytes) -> str:
    import json

    return json.detect_encoding(start)


def looks_like_text(start: bytes) -> bool:
    """Whether a file that starts like this is a listing or a dump, not code. Comments may be in any encoding."""
    text = as_text(start)
    if len(re.findall(_CONTROL, text)) > len(text) // _CHARACTERS_PER_STRAY_CONTROL:
        return False
    if text.isascii() and len(start) % _WORD_BYTES:
        return True
    # A few words of code can lack control characters by chance, but they hardly spell anything.
    spelled = sum(map(len, re.findall(r"[ -~\t\r\n\x1b]{8,}", text)))
    return spelled * 8 >= len(text) > 0 or bool(re.fullmatch(r"\s*[\w.]{3}[ -~\s]*", text, re.ASCII))
