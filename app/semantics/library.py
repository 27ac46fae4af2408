"""The functions that definitions may call. A page explains those that its definition uses, from their docstrings."""

import builtins
import math
import operator
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, TypeVar

import gmpy2

from ..isa.expressions import signed
from .formats import FLOATS, IntegerFormat, Real, Rounding, format_named
from .operands import CannotRunError, Operand, Scope

_Function = TypeVar("_Function", bound=Callable[..., Any])
_PYTHONS = "abs all any bool divmod enumerate int len max min next range reversed sorted sum zip".split()  # noqa: SIM905
_TRANSCENDENTAL = gmpy2.context(precision=200)
_PI_BITS = 1400  # reducing the largest double to one turn takes 1,200
_TO_INTEGRAL = {
    "nearest": gmpy2.context(precision=1100).rint,
    "zero": gmpy2.rint_trunc,
    "up": gmpy2.rint_ceil,
    "down": gmpy2.rint_floor,
    "away": gmpy2.rint_round,
}

LIBRARY: dict[str, Any] = {name: getattr(builtins, name) for name in _PYTHONS}
LIBRARY |= {"inf": gmpy2.inf(), "nan": gmpy2.nan(), "pi": gmpy2.const_pi(_PI_BITS), "copysign": gmpy2.copy_sign}
LIBRARY |= {"sqrt": gmpy2.sqrt, "isnan": gmpy2.is_nan, "isinf": gmpy2.is_infinite, "isfinite": gmpy2.is_finite}
LIBRARY |= {name: getattr(_TRANSCENDENTAL, name) for name in ("exp2", "log2", "sin", "cos", "tanh")}
EXPLAINED: dict[str, Callable[..., Any]] = {}


def _offered(function: _Function) -> _Function:
    LIBRARY[function.__name__] = EXPLAINED[function.__name__] = function
    return function


@_offered
def real(x: float) -> Real:
    """An integer as a real number, so that dividing it is exact."""
    return gmpy2.mpfr(x)


@_offered
def rounded(x: Real, format: str, rounding: Rounding = "nearest") -> Real:
    """x rounded to a format: to the nearest with ties to even, or else toward "zero", "up", "down" or "away"."""
    return FLOATS[format].rounded(gmpy2.mpfr(x), rounding)


@_offered
def integral(x: Real, rounding: Rounding) -> Real:
    """x rounded to a whole number, as a float. Zeros, infinities and NaN stay."""
    return _TO_INTEGRAL[rounding](gmpy2.mpfr(x))


@_offered
def saturate(x: Real, format: str) -> Any:
    """x, held within what the format has. For an integer format, x is cut toward zero and NaN gives 0."""
    kind = format_named(format)
    if isinstance(kind, IntegerFormat):
        return 0 if gmpy2.is_nan(x) else int(gmpy2.trunc(clamp(x, kind.lowest, kind.highest)))
    return clamp(x, -FLOATS[format].largest, FLOATS[format].largest)


@_offered
def wrap(x: int, format: str) -> int:
    """x as an integer format holds it: only its low bits count."""
    return sign_extend(x, size_of(format)) if format.startswith("i") else field(x, 0, size_of(format))


@_offered
def size_of(format: str) -> int:
    """The number of bits in a format."""
    kind = format_named(format)
    assert kind, format
    return kind.bits


@_offered
def clamp(x: Any, low: Any, high: Any) -> Any:
    """x, held between the two. NaN stays."""
    return low if x < low else high if x > high else x


@_offered
def minimum(a: Real, b: Real) -> Real:
    """The lesser, where -0 is less than +0. If one is NaN, the other."""
    return gmpy2.minnum(a, b)


@_offered
def maximum(a: Real, b: Real) -> Real:
    """The greater, where +0 is greater than -0. If one is NaN, the other."""
    return gmpy2.maxnum(a, b)


@_offered
def is_negative(x: Real) -> bool:
    """Whether the sign bit is set, also of a zero."""
    return bool(gmpy2.is_signed(x))


@_offered
def is_denormal(x: Real, format: str) -> bool:
    """Whether x is not zero, and smaller than the format's normal numbers."""
    return bool(0 < abs(x) < FLOATS[format].smallest_normal)


@_offered
def exponent(x: Real) -> int:
    """The n for which x / 2**n lies in [0.5, 1). It is 0 for zeros, infinities and NaN."""
    return math.frexp(x)[1] if not gmpy2.is_regular(x) else int(gmpy2.get_exp(x))


@_offered
def ldexp(x: Real, n: int) -> Real:
    """x * 2**n."""
    return x * gmpy2.mpfr(2) ** clamp(n, -4400, 4400)


@_offered
def as_float(pattern: int, format: str) -> Real:
    """The float that these bits are."""
    return FLOATS[format].number(pattern % (1 << FLOATS[format].bits))


@_offered
def as_bits(x: Real, format: str) -> int:
    """The bits of x, rounded to the nearest."""
    return FLOATS[format].pattern(rounded(x, format))


@_offered
def field(x: int, low: int, width: int) -> int:
    """So many bits of x, from bit `low` up."""
    return x >> low & (1 << width) - 1


@_offered
def sign_extend(x: int, width: int) -> int:
    """The low bits of x, as a signed number. It is 0 for a width of 0."""
    return signed(x, width) if width else 0


@_offered
def popcount(x: int) -> int:
    """The number of ones."""
    return int(x).bit_count()


@_offered
def highest_bit(x: int) -> int:
    """The place of the highest one, or -1 for 0."""
    return int(x).bit_length() - 1


@_offered
def lowest_bit(x: int) -> int:
    """The place of the lowest one, or -1 for 0."""
    return highest_bit(x & -x)


@_offered
def reverse_bits(x: int, width: int) -> int:
    """The low bits of x in the opposite order."""
    return int(f"{field(x, 0, width):0{width}b}"[::-1], 2)


@_offered
def pack(pieces: Iterable[int], width: int = 1) -> int:
    """The pieces side by side, each of so many bits, with the first one lowest."""
    return sum(field(int(piece), 0, width) << width * place for place, piece in enumerate(pieces))


Matrix = list[list[Any]]
Layout = Callable[[int, int], tuple[int, int]]


@_offered
def load_matrix(name: str, operand: Operand, format: str, rows: int, columns: int, place: Layout) -> Matrix:
    """A matrix that is spread over the lanes. `place(row, column)` is an element's lane and piece of the operand."""
    return [operand.gather(format, [place(row, column) for column in range(columns)]) for row in range(rows)]


@_offered
def store_matrix(name: str, operand: Operand, format: str, matrix: Matrix, place: Layout) -> None:
    """Spreads a matrix over the lanes, each element to the lane and piece that `place(row, column)` gives."""
    for row, values in enumerate(matrix):
        operand.scatter(format, [place(row, column) for column in range(len(values))], values)


@_offered
def holds_matrix(name: str, operand: Operand, format: str, rows: int, columns: int, place: Layout) -> None:
    """Says how a matrix is spread over the lanes, for an instruction that cannot run here."""


@_offered
def each_element(function: Callable[[Any, int, int], Any], matrix: Matrix) -> Matrix:
    """The matrix of `function(element, row, column)`."""
    return [[function(value, row, column) for column, value in enumerate(values)] for row, values in enumerate(matrix)]


@_offered
def matrix_product(a: Matrix, b: Matrix, c: Matrix, positions: Matrix | None = None) -> Matrix:
    """a * b + c. A sparse a keeps two of every four columns, and `positions` tells which of the four each is."""
    columns = list(zip(*b, strict=True))
    results = []
    for row, (values, addends) in enumerate(zip(a, c, strict=True)):
        kept = positions and operator.itemgetter(*(k // 2 * 4 + place for k, place in enumerate(positions[row])))
        factors = map(kept, columns) if kept else columns
        results.append(
            [sum(map(operator.mul, values, own), addend) for own, addend in zip(factors, addends, strict=True)]
        )
    return results


@_offered
def unknown(reason: str) -> NoReturn:
    """What the hardware does here is not known, and a run stops."""
    raise CannotRunError(reason)


def scope_functions(scope: Scope) -> dict[str, Any]:
    """`caveat(text)` marks this result as approximate or inferred."""
    return {"caveat": scope.caveats.setdefault, "lanes": scope.registers.lanes}
