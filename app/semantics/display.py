"""A register's value as people read it."""

from itertools import groupby

from ..isa.expressions import signed
from ..isa.floats import shortest_decimal
from .registers import Value


def readings(bits: int, width: int = 32) -> list[str]:
    """Its bits, and the integer and the float that they are."""
    if width == 1:
        return [str(bits)]
    return [f"{bits:#010x}", str(signed(bits, 32)), shortest_decimal(bits)]


def lane_runs(value: Value) -> list[tuple[str, int]]:
    """Neighbouring lanes that hold the same bits, as `0-31`. A register of the whole wave has no lanes to name."""
    if isinstance(value, int):
        return [("", value)]
    runs = [([lane for lane, _ in run], bits) for bits, run in groupby(enumerate(value), lambda pair: pair[1])]
    return [(f"{lanes[0]}-{lanes[-1]}" if len(lanes) > 1 else str(lanes[0]), bits) for lanes, bits in runs]
