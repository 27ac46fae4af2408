"""PTX's matrix instructions on random inputs, with NumPy's results.

The fragments say what each lane holds, as PTX's manual does; the definitions say where each element is. The figures of
sparse metadata and of scale factors follow CUTLASS's layouts. All values are small, so every sum is exact.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise, product
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ....semantics.formats import FLOATS
from ..storages import LANES

Registers = list[list[int]]  # each has a dword for each lane
_Place = Callable[[int, int], tuple[int, ...]]  # from a lane and its element's number
_BITS = {"f64": 64, "f32": 32, "s32": 32, "tf32": 32, "f16": 16, "bf16": 16, "s4": 4, "u4": 4, "b1": 1}


class Product(NamedTuple):
    arguments: int  # in dwords, as are the results
    results: int
    sample: Callable[[Random], tuple[Registers, Registers]]


class _Mma(NamedTuple):
    m: int
    k: int
    a: str
    b: str
    c: str
    qualifiers: str = ""
    selector: int | None = None  # of a sparse A
    scales: tuple[str, int, int, int, int, int] | None = None  # type, count, then byte-id and thread-id of A and of B

    @property
    def bits(self) -> int:
        return 4 if "mxf4" in self.qualifiers else _BITS.get(self.a, 8)

    @property
    def kept(self) -> int:
        return self.k if self.selector is None else self.k // 2


def _matrix(random: Random, kind: str, *shape: int) -> Any:
    values = (0, 1) if kind == "b1" else range(7) if kind[0] == "u" else (-3, -2, -1, 0, 1, 2, 4)
    return np.reshape(random.choices(values, k=int(np.prod(shape))), shape).astype(float)


def _pattern(value: float, kind: str, bits: int) -> int:
    if kind[0] in "su" or kind == "b1":
        return int(value) % (1 << bits)
    floats = FLOATS[kind]
    return floats.pattern(floats.rounded(FLOATS["f64"].number(np.float64(value + 0).view(np.uint64).item()), "nearest"))


def _fragments(matrix: Any, kind: str, bits: int, place: _Place) -> Registers:
    count, shift = matrix.size // LANES, 2 * (kind == "e2m1" and bits == 8)
    patterns = {value: _pattern(value, kind, bits) << shift for value in np.unique(matrix)}
    lanes = [sum(patterns[matrix[place(lane, i)]] << bits * i for i in range(count)) for lane in range(LANES)]
    return [[whole >> low & 0xFFFFFFFF for whole in lanes] for low in range(0, count * bits, 32)]


def _noise(random: Random, choices: Sequence[int], bits: int) -> list[list[int]]:
    """Pieces for every lane, also those that no selector names."""
    return [random.choices(choices, k=32 // bits) for _ in range(LANES)]


def _packed(lanes: Sequence[Sequence[int]]) -> list[int]:
    return [sum(piece << 32 // len(own) * n for n, piece in enumerate(own)) for own in lanes]


def _expanded(mma: _Mma, kept: Any, nibbles: Sequence[Sequence[int]]) -> Any:
    """A nibble places two elements among four, two pairs of 4-bit ones among eight, or one TF32 among two."""
    width = {32: 2, 4: 8}.get(mma.bits, 4)
    chunks, dense = mma.k // width, np.zeros((16, mma.k))
    for row, chunk in product(range(16), range(chunks)):
        thread, n = (chunk // 4, chunk % 4 + row // 8 * 4) if mma.bits > 8 else (chunk // 8 * 2 + row // 8, chunk % 8)
        high, low = divmod(nibbles[row % 8 * 4 + (mma.selector or 0) * chunks // 4 + thread][n], 4)
        columns = {2: [low // 2], 4: [low, high], 8: [2 * low, 2 * low + 1, 2 * high, 2 * high + 1]}[width]
        dense[row, chunk * width + np.array(columns)] = kept[row, chunk * width // 2 :][: width // 2]
    return dense


def _mma_sample(mma: _Mma, random: Random) -> tuple[Registers, Registers]:
    a, b = _matrix(random, mma.a, mma.m, mma.kept), _matrix(random, mma.b, mma.k, 8)
    c, each = _matrix(random, mma.c, mma.m, 8), max(32 // mma.bits, 1)

    def of_a(lane: int, i: int) -> tuple[int, int]:
        return lane // 4 + i // each % 2 * 8, lane % 4 * each + i % each + i // (2 * each) * 4 * each

    def of_b(lane: int, i: int) -> tuple[int, int]:
        return lane % 4 * each + i % each + i // each * 4 * each, lane // 4

    def accumulators(matrix: Any) -> Registers:
        return _fragments(matrix, mma.c, _BITS[mma.c], lambda lane, i: (lane // 4 + i // 2 * 8, lane % 4 * 2 + i % 2))

    given = _fragments(a, mma.a, mma.bits, of_a) + _fragments(b, mma.b, mma.bits, of_b) + accumulators(c)
    if mma.selector is not None:
        nibbles = _noise(random, (4, 14) if mma.a == "tf32" else (4, 8, 9, 12, 13, 14), 4)
        a = _expanded(mma, a, nibbles)
        given.append(_packed(nibbles))
    if mma.scales:
        kind, count, byte_a, thread_a, byte_b, thread_b = mma.scales
        factors = {126: 0.5, 127: 1, 128: 2, 129: 4} if kind == "ue8m0" else {0x30: 0.5, 0x38: 1, 0x3C: 1.5, 0x44: 3}
        for_a, for_b = (_noise(random, list(factors), 8) for _ in "ab")
        rows = [for_a[i % 8 * 4 + 2 * thread_a + i // 8][byte_a:][:count] for i in range(16)]
        columns = [for_b[j * 4 + thread_b][byte_b:][:count] for j in range(8)]
        by_row, by_column = (
            np.repeat([[factors[x] for x in own] for own in side], mma.k // count, 1) for side in (rows, columns)
        )
        a, b = a * by_row, b * by_column.T
        given += [_packed(for_a), _packed(for_b)]
    return given, accumulators(c + (a @ (1 - b) + (1 - a) @ b if "xor" in mma.qualifiers else a @ b))


def _vectors(results: int, sizes: Sequence[int], names: str = "da") -> str:
    ranges = [(names[0], 0, results), *((names[1], *ends) for ends in pairwise(accumulate(sizes, initial=0)))]
    return ", ".join("{" + ",".join(f"{name}{n}" for n in range(first, end)) + "}" for name, first, end in ranges)


def _mma(mma: _Mma) -> tuple[str, Product]:
    sizes = [bits // 1024 for bits in (mma.m * mma.kept * mma.bits, mma.k * 8 * mma.bits, mma.m * 8 * _BITS[mma.c])]
    operands = _vectors(sizes[2] // 2, [n // 2 for n in sizes], "DA") if mma.a == "f64" else _vectors(sizes[2], sizes)
    name, types, count = "mma", f"{mma.c}.{mma.a}.{mma.b}.{mma.c}", sum(sizes)
    if mma.selector is not None:
        name, operands, count = "mma.sp::ordered_metadata", f"{operands}, a{count}, {mma.selector}", count + 1
    if mma.scales:
        types += f".{mma.scales[0]}.block_scale.scale_vec::{mma.scales[1]}X"
        operands += ", a{}, {{{},{}}}, a{}, {{{},{}}}".format(count, *mma.scales[2:4], count + 1, *mma.scales[4:])
        count += 2
    text = f"{name}.sync.aligned.m{mma.m}n8k{mma.k}.row.col.{types}{mma.qualifiers} {operands}"
    return text, Product(count, sizes[2], partial(_mma_sample, mma))


def _shapes() -> Iterator[_Mma]:
    for a, c, k in (("f16", "f16", 8), ("f16", "f32", 8), ("bf16", "f32", 8), ("tf32", "f32", 4)):
        yield from (_Mma(16, depth, a, a, c) for depth in (k, 2 * k))
        yield from (_Mma(16, n * k, a, a, c, "", selector) for n in (2, 4) for selector in range(8 // n))
    yield from (_Mma(m, k, "f64", "f64", "f64") for m, k in ((8, 4), (16, 4), (16, 8), (16, 16)))
    for bits, a, b in product((8, 4), "su", "su"):
        k, types = 128 // bits, (f"{a}{bits}", f"{b}{bits}", "s32")
        yield from (_Mma(m, depth, *types) for m, depth in ((8, k), (16, k), (16, 2 * k)))
        yield from (_Mma(16, n * k, *types, "", selector) for n in (2, 4) for selector in range(4 // n))
    for (m, k), logic in product(((8, 128), (16, 128), (16, 256)), ("and", "xor")):
        yield _Mma(m, k, "b1", "b1", "s32", f".{logic}.popc")
    for a, b in (("e4m3", "e5m2"), ("e5m2", "e4m3")):
        yield from (_Mma(16, k, a, b, c) for k in (16, 32) for c in ("f16", "f32"))
        yield _Mma(16, 64, a, b, "f32", "", 0)
    for depth, sparse in ((32, None), (64, 0)):
        for n, (a, b) in enumerate(pairwise(("e4m3", "e2m1", "e3m2", "e2m3", "e2m1"))):
            yield _Mma(16, depth, a, b, "f32", ".kind::f8f6f4", sparse)
            yield _Mma(16, depth, a, b, "f32", ".kind::mxf8f6f4", sparse, ("ue8m0", 1, n, n % 2, 3 - n, n ^ 1))
        for n in range(4):
            for scales in (("ue8m0", 2, n & 2, n % 2, n % 2 * 2, n), ("ue4m3", 4, 0, n // 2, 0, n)):
                yield _Mma(16, 2 * depth, "e2m1", "e2m1", "f32", ".kind::mxf4nvf4", sparse, scales)


def _m8n8k4_sample(a_order: str, b_order: str, d: str, c: str, random: Random) -> tuple[Registers, Registers]:
    """Four products, each in lanes 4n to 4n + 3 and those 16 above. B is kept transposed."""

    def across(lane: int, i: int) -> tuple[int, int, int]:
        return lane // 4 % 4, lane % 4 + lane // 16 * 4, i

    def down(lane: int, i: int) -> tuple[int, int, int]:
        return lane // 4 % 4, i + lane // 16 * 4, lane % 4

    def singles(lane: int, i: int) -> tuple[int, int, int]:
        return lane // 4 % 4, (lane & 1) + (i & 2) + lane // 16 * 4, (i & 4) + (lane & 2) + (i & 1)

    def accumulators(matrix: Any, kind: str) -> Registers:
        return _fragments(matrix, kind, _BITS[kind], across if kind == "f16" else singles)

    a, b, addend = (_matrix(random, "f16", 4, 8, columns) for columns in (4, 4, 8))
    given = _fragments(a, "f16", 16, across if a_order == "row" else down)
    given += _fragments(b, "f16", 16, across if b_order == "col" else down)
    return given + accumulators(addend, c), accumulators(a @ b.transpose(0, 2, 1) + addend, d)


def _m8n8k4(a_order: str, b_order: str, types: tuple[str, str]) -> tuple[str, Product]:
    (d, c), (results, addends) = types, (_BITS[kind] // 4 for kind in types)
    text = f"mma.sync.aligned.m8n8k4.{a_order}.{b_order}.{d}.f16.f16.{c} {_vectors(results, (2, 2, addends))}"
    return text, Product(4 + addends, results, partial(_m8n8k4_sample, a_order, b_order, d, c))


def _transposition(random: Random) -> tuple[Registers, Registers]:
    matrix = np.reshape(random.sample(range(1 << 16), 64), (8, 8))
    before, after = (
        _fragments(m, "u16", 16, lambda lane, i: (lane // 4, lane % 4 * 2 + i)) for m in (matrix, matrix.T)
    )
    return before, after


_ORDERS = ("row", "col")
PRODUCTS = {
    **dict(map(_mma, _shapes())),
    **dict(_m8n8k4(*form) for form in product(_ORDERS, _ORDERS, (("f16", "f16"), ("f32", "f16"), ("f32", "f32")))),
    "movmatrix.sync.aligned.m8n8.trans.b16 d0, a0": Product(1, 1, _transposition),
}
