"""Addresses as people type them."""

import re

from ...codec.addresses import check_address
from ...isa.errors import UserError

_AS_LISTED = re.compile(r"(?:/\*)?\s*+(?:0x)?([0-9a-f]++)h?\s*+(?:\*/|:)?", re.IGNORECASE)
_DECIMAL = re.compile(r"[1-9][0-9]*")


def read_address(text: str | int | None) -> int | None:
    """Decimal, or hex with `0x`."""
    if text is None or isinstance(text, int):
        return text
    if not (text := text.strip()):
        return None
    try:
        address = int(text, 10 if text.isdigit() else 0)
    except ValueError:
        raise UserError(f"the address {text[:40]!r} is no number: expected one such as 0x1f0 or 496") from None
    check_address(address)
    return address


def read_listed_address(text: str, is_hex: bool = False) -> int | None:
    """Also takes hex as listings print it (`01f0:`, `/*01f0*/`). `2000` is decimal unless `is_hex`."""
    listed = _AS_LISTED.fullmatch(text := text.strip())
    is_decimal = not is_hex and _DECIMAL.fullmatch(text)
    return read_address(f"0x{listed[1]}" if listed and not is_decimal else text)
