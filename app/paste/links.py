"""The two spellings that links use, which can be read in only one way.

`bytes:0202007e` is bytes in memory order. `z:` and URL-safe Base64 is any paste, deflated.
"""

import re

from ..isa.errors import UserError

BYTES_PREFIX = "bytes:"
_PACKED = re.compile(r"[\s\ufeff]*+z:([\w-]{4,}+)\s*", re.ASCII)
_MAX_UNPACKED_BYTES = 12 << 20  # the site's longest paste, if it were all names, and its most code in hex


def spell_bytes(data: bytes) -> str:
    return BYTES_PREFIX + data.hex()


def pack(text: str) -> str:
    import base64
    import zlib

    return "z:" + base64.urlsafe_b64encode(zlib.compress(text.encode(errors="replace"))).decode().rstrip("=")


def is_packed(text: str) -> bool:
    return bool(_PACKED.fullmatch(text))


def unpack(text: str) -> str:
    """The paste inside a packed link; any other text as it is."""
    packed = _PACKED.fullmatch(text)
    if not packed:
        return text
    import base64
    import zlib

    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(packed[1] + "=="), _MAX_UNPACKED_BYTES)
    except (ValueError, zlib.error) as error:
        raise UserError("the link is damaged: its packed code cannot be read") from error
    if inflater.unconsumed_tail:
        raise UserError(f"the link unpacks to more than the limit of {_MAX_UNPACKED_BYTES >> 20} MiB")
    if not inflater.eof:
        raise UserError("the link is cut short: the end of its packed code is missing")
    return data.decode(errors="replace")
