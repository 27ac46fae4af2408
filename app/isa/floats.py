"""IEEE numbers to and from their bits."""

import math
import struct

_LAYOUTS = {16: ">e", 32: ">f", 64: ">d"}


def float_of(bits: int, width: int = 32) -> float:
    number: float = struct.unpack(_LAYOUTS[width], bits.to_bytes(width // 8))[0]
    return number


def bits_of(number: float, width: int = 32) -> int | None:
    """Of the nearest value. None where that is infinite."""
    try:
        return None if math.isinf(number) else int.from_bytes(struct.pack(_LAYOUTS[width], number))
    except OverflowError:
        return None


def shortest_decimal(bits: int) -> str:
    """The shortest that reads back as these 32 bits."""
    number = float_of(bits)
    rounded = (float(f"{number:.{digits}g}") for digits in range(1, 10))
    return repr(next((short for short in rounded if bits_of(short) == bits), number))
