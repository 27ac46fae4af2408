"""The C++ names behind symbols.

A symbol may refer back to its own parts, so 400 characters can stand for terabytes, and LLVM's demangler can be neither
limited nor interrupted. Symbols that might grow so are demangled by a helper process.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from .demangling import LONGEST_NAME, demangle_all, is_mangled

_BACK_REFERENCE_END = re.compile(r"[0-9A-Z]_")
_PACK_EXPANSION = re.compile("Dp|s[pZ]|f[lrLR]")
_BATCH = 64
_ALLOWANCE = 64 << 20  # characters, for all the names of one input
_CHARGE_FOR_GIVING_UP = _ALLOWANCE // 8


@lru_cache(maxsize=4)  # a listing asks for each name several times in a row
def demangled(symbol: str) -> str:
    """The symbol itself if it is not mangled, or is past a limit."""
    return Demangler()(symbol)


class Demangler:
    """`demangled` for all the symbols of one input. Once they have cost too much, the rest stay as they are."""

    def __init__(self) -> None:
        self._allowance = _ALLOWANCE

    def __call__(self, symbol: str) -> str:
        [name] = self._batch([symbol])
        return name

    def each(self, symbols: Iterable[str]) -> Iterator[str]:
        """Much quicker than one call for each symbol, since few questions go to the other process."""
        symbols = iter(symbols)
        while batch := list(islice(symbols, _BATCH)):
            yield from self._batch(batch)

    def _batch(self, symbols: list[str]) -> list[str]:
        if self._allowance <= 0:
            return symbols
        if any(map(_may_explode, symbols)):
            from .helper import HELPER

            names = HELPER.ask(symbols)
        else:
            names = demangle_all(symbols)
        if names is None and len(symbols) > 1:
            return [self(symbol) for symbol in symbols]
        names = names or [None]
        self._allowance -= sum(_CHARGE_FOR_GIVING_UP if name is None else len(name) for name in names)
        return [name or symbol for name, symbol in zip(names, symbols, strict=True)]


def _may_explode(symbol: str) -> bool:
    if not is_mangled(symbol):
        return False
    # A back reference at most doubles the name. The expansion of a parameter pack (J) repeats it for each element.
    expansions = len(_PACK_EXPANSION.findall(symbol)) if "J" in symbol else 0
    growth: int = 2 ** min(len(_BACK_REFERENCE_END.findall(symbol)), 32) * len(symbol) ** min(expansions, 32)
    return not symbol.startswith("_Z") or len(symbol) * growth > LONGEST_NAME
