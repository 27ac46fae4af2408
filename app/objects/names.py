"""The C++ names behind symbols.

A symbol may refer back to its own parts, so 400 characters can stand for terabytes, and LLVM's demangler can be neither
limited nor interrupted. Symbols that might grow so are demangled by a helper process.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from math import prod

from .demangling import demangle_all, is_mangled

_BACK_REFERENCE = re.compile(r"[TS][0-9A-Z]*_?")
_SUBSTITUTION = re.compile(r"S[^TS]*")  # it has one meaning; a template parameter (T) has one in each scope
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
        if not any(map(_may_explode, symbols)):
            return [self._charged(own, demangle_all([own])[0]) if self._allowance > 0 else own for own in symbols]
        from .helper import HELPER

        names = HELPER.ask(symbols)
        if names is None and len(symbols) > 1:
            return [self(symbol) for symbol in symbols]
        return list(map(self._charged, symbols, names or [None]))

    def _charged(self, symbol: str, name: str | None) -> str:
        self._allowance -= _CHARGE_FOR_GIVING_UP if name is None else len(name)
        return name or symbol


def _may_explode(symbol: str) -> bool:
    """Whether its name may cost more than giving up on it is charged."""
    if not is_mangled(symbol):
        return False
    growth = _growth(*_BACK_REFERENCE.findall(symbol))
    # The expansion of a parameter pack (J) repeats it for each element.
    expansions = len(_PACK_EXPANSION.findall(symbol)) if "J" in symbol else 0
    return not symbol.startswith("_Z") or growth * len(symbol) ** min(1 + expansions, 32) > _CHARGE_FOR_GIVING_UP


@lru_cache(maxsize=256)  # the instances of a template have the same references
def _growth(*references: str) -> int:
    """A back reference at most doubles the name. Those to one substitution cannot hold each other, so they add up."""
    counts = Counter(reference for reference in references if reference.endswith("_"))
    return prod(1 + count if _SUBSTITUTION.fullmatch(reference) else 2**count for reference, count in counts.items())
