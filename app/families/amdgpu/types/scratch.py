"""The scalar base of a scratch access on RDNA 2, which has two codes for `off`."""

from collections.abc import Iterable, Sequence

from ....isa.types.base import Context, Parsed, Source
from .operands import Operand

_NO_ADDRESS = 127  # the usual code turns the vector address on, and this one leaves both off


class ScratchBase(Operand):
    def format(self, value: int, context: Context) -> str | None:
        return "off" if value == _NO_ADDRESS else super().format(value, context)

    def parse(self, source: Source, start: int) -> Iterable[Parsed]:
        readings = list(super().parse(source, start))
        return readings + [found._replace(value=_NO_ADDRESS) for found in readings if found.value == self._off]

    def registers(self, value: int, context: Context) -> Sequence[tuple[str, int, int | None]]:
        return () if value == _NO_ADDRESS else super().registers(value, context)
