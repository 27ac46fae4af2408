"""Rounding agrees with NumPy's and ml_dtypes' casts, and the directed modes bracket the exact value."""

import math
import random

import gmpy2
import ml_dtypes
import numpy as np
import pytest
from isaview.semantics.formats import FLOATS, exact_arithmetic

CAST = [name for name in FLOATS if name not in ("f64", "tf32", "e8m0")]


def samples(kind):
    """Singles, so that a cast rounds once: at, between and just beside the format's values."""
    chance = random.Random(kind.name)
    for _ in range(400):
        low, high = (
            float(kind.number((start + step) % (1 << kind.bits)))
            for start in [chance.getrandbits(kind.bits)]
            for step in (0, 1)
        )
        for value in (low, (low + high) / 2, low + (high - low) * chance.random(), 1.3 * low):
            if abs(value) < 3e38:
                yield float(np.float32(value))


@pytest.mark.parametrize("name", CAST)
@np.errstate(over="ignore")
def test_the_nearest_value_is_the_librarys(name):
    kind = FLOATS[name]
    dtype = getattr(ml_dtypes, kind.dtype, None) or getattr(np, kind.dtype)
    for value in samples(kind):
        expected = np.array(value, np.float32).astype(dtype)
        pattern = kind.pattern(kind.rounded(gmpy2.mpfr(value), "nearest"))
        assert pattern == expected.view(f"u{expected.itemsize}"), value


@pytest.mark.parametrize("kind", [kind for kind in FLOATS.values() if kind.bits <= 8], ids=lambda kind: kind.name)
def test_every_pattern_of_a_short_format_is_the_librarys_number(kind):
    expected = np.arange(1 << kind.bits, dtype=np.uint8).view(getattr(ml_dtypes, kind.dtype))
    assert [repr(float(kind.number(pattern))) for pattern in range(1 << kind.bits)] == [
        repr(float(x)) for x in expected
    ]


@pytest.mark.parametrize("name", [*CAST, "tf32"])
def test_directed_rounding_gives_the_neighbours(name):
    kind = FLOATS[name]
    for value in (gmpy2.mpfr(value) for value in samples(kind) if 0 < value <= kind.largest):
        down, up, zero, away = (kind.rounded(value, mode) for mode in ("down", "up", "zero", "away"))
        assert zero == down <= value <= up == -kind.rounded(-value, "down")
        assert kind.pattern(up) - kind.pattern(down) == (down != value) << kind.padding
        assert away == (up if up - value <= value - down else down)


@pytest.mark.parametrize(
    ("mode", "result"), [("nearest", math.inf), ("up", math.inf), ("zero", 65504), ("down", 65504)]
)
def test_overflow(mode, result):
    assert FLOATS["f16"].rounded(gmpy2.mpfr(1e6), mode) == result


def test_a_fused_sum_of_doubles_is_rounded_once():
    with exact_arithmetic("up").copy():
        tiny = gmpy2.mpfr(5e-324)
        assert FLOATS["f64"].rounded(tiny * tiny + 1e308, "up") == math.nextafter(1e308, math.inf)
