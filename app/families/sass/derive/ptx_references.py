"""Forms of PTX that LLVM IR cannot say, each with its documented result. Nothing here uses the definitions' arithmetic.

A form reads the dwords a, b, c and d, and leaves r. A is b:a, B is d:c, and h and i are a's low and high halves.
"""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import product
from typing import Any, TypeAlias

import ml_dtypes
import numpy as np

Rows: TypeAlias = Sequence[Sequence[int]]
Result: TypeAlias = int | None  # None where PTX does not say
FORMS: dict[str, Callable[[Rows], list[Result]]] = {}

_FLOATS: dict[str, Any] = {
    "f64": np.float64, "f32": np.float32, "f16": np.float16, "bf16": ml_dtypes.bfloat16,
    "e4m3": ml_dtypes.float8_e4m3fn, "e5m2": ml_dtypes.float8_e5m2, "e2m3": ml_dtypes.float6_e2m3fn,
    "e3m2": ml_dtypes.float6_e3m2fn, "e2m1": ml_dtypes.float4_e2m1fn, "ue8m0": ml_dtypes.float8_e8m0fnu,
}  # fmt: skip
_TO_INTEGER: dict[str, Callable[[Any], int]] = {"rn": round, "rz": math.trunc, "rm": math.floor, "rp": math.ceil}
_UE5M3 = [n * 2.0**-17 if n < 8 else (8 + n % 8) * 2.0 ** (n // 8 - 18) for n in range(255)] + [math.nan]
_FOLD_R = "mov.b64 {t, u}, R; xor.b32 r, t, u"
_ORDERS = {name: getattr(operator, name) for name in ("lt", "le", "eq", "ne", "ge", "gt")}


def _form(text: str, compute: Callable[..., Result], *settings: object) -> None:
    """`compute` takes the settings, and then one lane's a, b, c and d."""
    FORMS[text] = lambda rows: [compute(*settings, *row) for row in rows]


@cache
def _limits(kind: str) -> Any:
    return ml_dtypes.finfo(_FLOATS[kind])  # type: ignore[no-untyped-call]


def _size(kind: str) -> int:
    return int(_limits(kind).bits) if kind in _FLOATS else int(kind[1:])


def _value(bits: int, kind: str, options: str = "") -> Any:
    bits %= 1 << _size(kind)
    if kind not in _FLOATS:
        return bits - (bits >> _size(kind) - 1 << _size(kind)) * (kind[0] == "s")
    with np.errstate(invalid="ignore"):
        return _flushed(
            float(np.array(bits, f"u{np.dtype(_FLOATS[kind]).itemsize}").view(_FLOATS[kind])), kind, options
        )


def _values(bits: int, kind: str, options: str = "", stride: int = 0) -> list[Any]:
    return [_value(bits >> low, kind, options) for low in range(0, 32, stride or _size(kind))]


def _flushed(x: float, kind: str, options: str) -> float:
    return math.copysign(0, x) if ".ftz" in options and abs(x) < float(_limits(kind).tiny) else x


def _rounded(x: Any, kind: str, options: str) -> float:
    """`options` are the instruction's modifiers. `x` is a float or a fraction."""
    mode, limits = next((name for name in _TO_INTEGER if f".{name}" in options), "rn"), _limits(kind)
    largest, sign = float(limits.max), math.copysign(1, x) if isinstance(x, float) else 1 - 2 * (x < 0)
    if x == x and abs(x) not in (0, math.inf):
        exact = Fraction(x)
        scale = exact.numerator.bit_length() - exact.denominator.bit_length()  # denominators are powers of two
        step = Fraction(2) ** (max(scale, int(limits.minexp)) - int(limits.nmant))
        near = abs(_TO_INTEGER[mode](exact / step) * step)
        beyond = math.inf if mode in ("rn", "rp" if sign > 0 else "rm") else largest
        x = math.copysign(near if near <= largest else beyond, sign)
    if ".satfinite" in options:
        x = math.copysign(largest, x) if abs(x) > largest else x
    elif ".sat" in options:
        x = min(x, 1.0) if x > 0 else 0.0
    return 0.0 if ".relu" in options and x <= 0 else _flushed(float(x), kind, options)


def _bits(x: Any, kind: str, options: str = "") -> int:
    if math.isnan(x := _rounded(x, kind, options)):
        return (1 << _size(kind) - 1) - 1
    return int(np.array(x).astype(_FLOATS[kind]).view(f"u{np.dtype(_FLOATS[kind]).itemsize}"))


def _joined(pieces: Iterable[int], size: int) -> int:
    return sum(piece % (1 << size) << size * place for place, piece in enumerate(pieces))


def _folded(bits: int) -> int:
    return bits >> 32 ^ bits


def _limited(x: Any, kind: str) -> int:
    lowest = -(1 << _size(kind) - 1) * (kind[0] == "s")
    return int(min(max(x, lowest), lowest + (1 << _size(kind)) - 1))


def _arithmetic(name: str, options: str, x: float, y: float, z: float) -> Any:
    if name == "mul":
        return Fraction(x) * Fraction(y) if x and y and math.isfinite(x) and math.isfinite(y) else x * y
    x, y, z = (x, y, z) if name == "fma" else (x, 1.0, y if name == "add" else -y)
    if not (math.isfinite(x) and math.isfinite(y)):
        return x * y + z
    if not math.isfinite(z):
        return z
    return Fraction(x) * Fraction(y) + Fraction(z) or (-(-x * y - z) if ".rm" in options else x * y + z)


def _floats() -> None:
    def packed(name: str, options: str, kind: str, *dwords: int) -> int:
        columns = zip(*(_values(dword, kind, options) for dword in dwords[:3]), strict=True)
        return _joined((_bits(_arithmetic(name, options, *xs), kind, options) for xs in columns), _size(kind))

    def double(name: str, options: str, a: int, b: int, c: int, d: int) -> Result:
        x, y = _value(b << 32 | a, "f64"), _value(d << 32 | c, "f64")
        exact = _arithmetic(name, options, x, y, x)
        return _folded(_bits(exact, "f64", options)) if exact == exact else None

    def pair(name: str, options: str, a: int, b: int, c: int, d: int) -> int:
        return packed(name, options, "f32", a, c, a) ^ packed(name, options, "f32", b, d, b)

    def rearranged_pair(name: str, order: str, a: int, b: int, c: int, d: int) -> int:
        low, high = map({"a": a, "b": b, "t": a ^ 1 << 31, "u": b ^ 1 << 31, "k": 0x40400000}.__getitem__, order)
        return pair(name, "", low, high, c, d)

    def half_negated(a: int, b: int, c: int, d: int) -> int:
        return packed("fma", "", "f16", b, a ^ 1 << 31, c)

    def mixed_pair(name: str, options: str, kind: str, first: str, second: str, a: int, b: int, c: int, d: int) -> int:
        xs, ys = _values(a, first) + _values(b, first), _values(c, second) + _values(d, second)
        results = (_bits(_arithmetic(name, options, xs[i], ys[i], ys[i]), kind, options) for i in range(2))
        return _folded(_joined(results, _size(kind)))

    def mixed(name: str, options: str, kind: str, a: int, b: int, c: int, d: int) -> int:
        low, high = _values(a, kind)
        second = low if name == "fma" else _value(b, "f32")
        return _bits(_arithmetic(name, options, high, second, _value(b, "f32")), "f32", options)

    def small(name: str, kind: str, other: str, a: int, b: int, c: int, d: int) -> int:
        kinds = other, kind if name == "add" else other, kind
        columns = zip(
            *(_values(dword, own, stride=8) for dword, own in zip((a, b, c), kinds, strict=True)), strict=True
        )
        return _joined((_bits(_arithmetic(name, "", *xs), kind, ".satfinite") for xs in columns), 8)

    for name in ("add", "sub", "mul", "fma"):
        singles, pairs = ("r, a, b, c", "R, A, B, A") if name == "fma" else ("r, a, b", "R, A, B")
        for mode in map(".{}".format, _TO_INTEGER):
            for more in ("", ".ftz", ".sat"):
                _form(f"{name}{mode}{more}.f32 {singles}", packed, name, mode + more, "f32")
            _form(f"{name}{mode}.f64 {pairs}; {_FOLD_R}", double, name, mode)
            _form(f"{name}{mode}.ftz.f32x2 {pairs}; {_FOLD_R}", pair, name, f"{mode}.ftz")
        for options in ("", ".ftz", ".sat", *[".relu"] * (name == "fma")):
            _form(f"{name}.rn{options}.f16x2 {singles}", packed, name, options, "f16")
        for options in ("", *[".relu"] * (name == "fma")):
            _form(f"{name}.rn{options}.bf16x2 {singles}", packed, name, options, "bf16")
    for low, high in ("au", "tb", "ua", "bt", "tu", "aa", "at", "ka", "kk"):
        negated = f"neg.f32 t, a; neg.f32 u, b; mov.b64 R, {{{low}, {high}}}".replace("k", "0f40400000")
        for name in ("add", "mul"):
            _form(f"{negated}; {name}.rn.f32x2 R, R, B; {_FOLD_R}", rearranged_pair, name, low + high)
    _form("neg.f16 i, i; mov.b32 t, {h, i}; fma.rn.f16x2 r, b, t, c", half_negated)
    for kind in ("f16", "bf16"):
        _form(f"add.rp.f32x2.{kind}x2.f32x2 R, a, B; {_FOLD_R}", mixed_pair, "add", ".rp", "f32", kind, "f32")
        _form(f"fma.rn.f32x2.{kind}x2.f32x2.f32x2 R, a, B, B; {_FOLD_R}", mixed_pair, "fma", "", "f32", kind, "f32")
    for name in ("add", "mul"):
        _form(f"{name}.rz.bf16x2.f32x2.f32x2 r, A, B", mixed_pair, name, ".rz", "bf16", "f32", "f32")
    _form("mul.bf16x2.bf16x2.f16x2 r, a, c", mixed_pair, "mul", "", "bf16", "bf16", "f16")
    for options, kind in product((".rn", ".rm.sat"), ("f16", "bf16")):
        _form(f"add{options}.f32.{kind} r, i, b", mixed, "add", options, kind)
        _form(f"fma{options}.f32.{kind} r, i, h, b", mixed, "fma", options, kind)
    for kind, other in product(("e4m3", "e5m2"), ("e4m3", "e5m2", "e2m3")):
        _form(f"add.rn.satfinite.{kind}x4.{other}x4 r, a, b", small, "add", kind, other)
        _form(f"mul.rn.satfinite.{kind}x4.{other}x4.{other}x4 r, a, b", small, "mul", kind, other)
        _form(f"fma.rn.satfinite.{kind}x4.{other}x4.{other}x4 r, a, b, c", small, "fma", kind, other)


def _comparisons() -> None:
    def extreme(name: str, options: str, kind: str, count: int, *dwords: int) -> int:
        results, size = list[int](), _size(kind)
        for xs in zip(*(_values(dword, kind, options) for dword in dwords[:count]), strict=True):
            numbers = [abs(x) if ".abs" in options else x for x in xs if x == x]
            x = (min if name == "min" else max)(numbers, key=lambda x: (x, math.copysign(1, x)), default=math.nan)
            if ".xorsign" in options and (dwords[0] ^ dwords[1]) >> size * (len(results) + 1) - 1 & 1:
                x = -x
            results.append(_bits(math.nan if ".NaN" in options and len(numbers) < count else x, kind))
        return _joined(results, size)

    def compared(test: str, kind: str, true: int, options: str, a: int, b: int, c: int, d: int) -> int:
        pairs = zip(_values(a, kind, options), _values(b, kind, options), strict=True)
        outcomes = (_ORDERS[test[:2]](x, y) if x == x and y == y else test.endswith("u") for x, y in pairs)
        return _joined((true * outcome for outcome in outcomes), _size(kind))

    for name, kind in product(("min", "max"), ("f32", "f16", "bf16")):
        full = kind if kind == "f32" else f"{kind}x2"
        for options in ("", ".NaN", ".xorsign.abs", *[".ftz"] * (kind != "bf16")):
            _form(f"{name}{options}.{full} r, a, b", extreme, name, options, kind, 2)
        for options in ("", ".NaN"):
            _form(f"{name}{options}.{full} t, a, b; {name}{options}.{full} r, t, c", extreme, name, options, kind, 3)
    for test in ("lt", "ge", "ne", "leu", "gtu", "equ"):
        _form(f"set.{test}.ftz.f32.f32 r, a, b", compared, test, "f32", 0x3F800000, ".ftz")
        for kind in ("f16", "bf16"):
            _form(f"set.{test}.{kind}x2.{kind}x2 r, a, b", compared, test, kind, _bits(1.0, kind), "")
            _form(f"set.{test}.u32.{kind}x2 r, a, b", compared, test, kind, 0xFFFF, "")
            both = "selp.b32 t, 1, 0, p; selp.b32 u, 0x10000, 0, q; or.b32 r, t, u"
            _form(f"setp.{test}.{kind}x2 p|q, a, b; {both}", compared, test, kind, 1, "")


def _conversions() -> None:
    sources = {8: "a", 16: "i", 32: "a", 64: "A"}
    results = {16: ("j", "cvt.u32.u16 r, j"), 32: ("r", "mov.b32 t, r"), 64: ("R", _FOLD_R)}

    def convert(options: str, kind: str, source: str, a: int, b: int, c: int, d: int) -> Result:
        x = _value(a >> 16 if _size(source) == 16 else b << 32 | a, source, options * (source == "f32"))
        mode = options[1:3] if options[3:4] == "i" else ""
        whole = math.copysign(_TO_INTEGER[mode](x), x) if mode and math.isfinite(x) else x
        if kind in _FLOATS:
            bits = None if x != x and "f64" in (kind, source) else _bits(whole, kind, options)
        elif x != x:
            bits = _value(1 << _size(kind) - 1, kind) if 64 in (_size(kind), _size(source)) else 0
        else:
            bits = _limited(whole, kind)
        return bits and _folded(bits % (1 << (32 if _size(kind) == 8 else _size(kind))))

    def cvt(options: str, kind: str, source: str) -> None:
        result, ending = results.get(_size(kind), results[32])
        _form(
            f"cvt{options}.{kind}.{source} {result}, {sources[_size(source)]}; {ending}", convert, options, kind, source
        )

    for mode in _TO_INTEGER:
        for kind, source in product(("u8", "s8", "u16", "s16", "u32", "s32", "u64", "s64"), ("f16", "f32", "f64")):
            if mode == "rn" or source == "f32":
                cvt(f".{mode}i", kind, source)
                cvt(f".{mode}", source, kind)
        for kind in ("f16", "bf16", "f32", "f64"):
            cvt(f".{mode}i", kind, kind)
        for kind, source in (("f16", "f32"), ("bf16", "f32"), ("f32", "f64"), ("f16", "f64"), ("bf16", "s32")):
            cvt(f".{mode}", kind, source)
    for kind in ("u8", "s8", "u16", "s16"):
        cvt(".sat", kind, "s32")
    for settings in (
        ".rpi.ftz s32 f32",
        ".rni s32 bf16",
        ".ftz f64 f32",
        ".sat f32 f32",
        ".rn bf16 f16",
        ".rn f16 bf16",
    ):
        cvt(*settings.split())
    for options, kind in product((".rn.relu", ".rz.satfinite"), ("f16", "bf16")):
        cvt(options, kind, "f32")


def _packing() -> None:
    def narrow(options: str, kind: str, order: str, *dwords: int) -> int:
        numbers = (_value(dwords["abcd".index(name)], "f32") for name in order)
        return _joined((_bits(x, kind, options) for x in numbers), 8 if _size(kind) == 6 else _size(kind))

    def recode(options: str, kind: str, source: str, a: int, b: int, c: int, d: int) -> int:
        """From a's high half, where that holds both."""
        stride = 8 if _size(source) == 6 else _size(source)
        numbers = _values(a if stride == 16 else a >> 16, source, stride=stride)[:2]
        return _joined((_bits(x, kind, options) for x in numbers), 8 if _size(kind) == 6 else _size(kind))

    def scaled(kind: str, a: int, b: int, c: int, d: int) -> int:
        pairs = zip(_values(a >> 16, kind)[:2], _values(a, "ue8m0"), strict=False)
        return _joined((_bits(x * scale, "bf16") for x, scale in pairs), 16)

    def integers(kind: str, source: str, a: int, b: int, c: int, d: int) -> int:
        numbers = (_value(dword, source) for dword in (b, a))
        return _joined((_limited(x if x == x else 0, kind) for x in numbers), _size(kind)) | c << 2 * _size(kind)

    def tf32(a: int, b: int, c: int, d: int) -> Result:
        return a + 0xFFF + (a >> 13 & 1) >> 13 << 13 if math.isfinite(_value(a, "f32")) else None

    def positive_zeros(a: int, b: int, c: int, d: int) -> int:
        return _joined((bits * (bits != 0x8000) for bits in _values(narrow("", "f16", "ba", a, b), "u16")), 16)

    def descaled(a: int, b: int, c: int, d: int) -> int:
        numbers = (0.0 if 0 < dword % (1 << 31) < 1 << 23 else _value(dword, "f32") for dword in (b, a))
        return _joined((_bits(x / _value(c >> 24, "ue8m0"), "e4m3", ".satfinite") for x in numbers), 8)

    def to_ue5m3(a: int, b: int, c: int, d: int) -> Result:
        numbers = [min(_value(dword, "f32"), 2.0**20) for dword in (b, a)]
        nearest = (min(range(255), key=lambda n: (abs(_UE5M3[n] - x), n % 2)) for x in numbers)
        return _joined(nearest, 8) if all(x >= 0 for x in numbers) else None

    def to_fixed(a: int, b: int, c: int, d: int) -> Result:
        numbers = [_value(dword, "f32") for dword in (b, a)]
        return _joined((_limited(round(64 * x), "s8") for x in numbers), 8) if math.isfinite(sum(numbers)) else None

    def stochastic(a: int, b: int, c: int, d: int) -> Result:
        halves = (dword + noise >> 16 for dword, noise in zip((b, a), _values(c, "u16"), strict=True))
        return _joined(halves, 16) if math.isfinite(_value(a, "f32") + _value(b, "f32")) else None

    def scale_factor(mode: str, a: int, b: int, c: int, d: int) -> Result:
        exponents = [(dword % (1 << 31) + 0x7FFFFF * (mode == "rp")) >> 23 for dword in (b, a)]
        return _joined(exponents, 8) if all(1 < n < 255 for n in exponents) else None

    for options, kind in product((".rn", ".rz", ".rn.relu", ".rn.satfinite"), ("f16", "bf16")):
        _form(f"cvt{options}.{kind}x2.f32 r, a, b", narrow, options, kind, "ba")
    for relu, kind in product(("", ".relu"), ("e4m3", "e5m2", "e2m3", "e3m2")):
        options = f".rn.satfinite{relu}"
        name = f"cvt{options}.{kind}x2"
        _form(f"{name}.f32 j, a, b; {name}.f32 k, c, d; mov.b32 r, {{j, k}}", narrow, options, kind, "badc")
        for half in ("f16", "bf16"):
            _form(f"{name}.{half}x2 j, a; cvt.u32.u16 r, j", recode, options, kind, half)
            _form(f"cvt.rn{relu}.{half}x2.{kind}x2 r, i", recode, relu, half, kind)
    nibbles = "".join(f"cvt.rn.satfinite.e2m1x2.f32 {operands}; " for operands in ("w,a,b", "x,c,d", "y,a,d", "z,c,b"))
    _form(f"{nibbles}mov.b32 r, {{w, x, y, z}}", narrow, ".satfinite", "e2m1", "badcdabc")
    _form("mov.b32 {w, x, y, z}, a; cvt.rn.f16x2.e2m1x2 r, y", recode, "", "f16", "e2m1")
    _form("cvt.rn.bf16x2.ue8m0x2 r, i", recode, "", "bf16", "ue8m0")
    _form("cvt.rn.scaled::n2::ue8m0.bf16x2.e4m3x2 r, i, h", scaled, "e4m3")
    _form("cvt.rn.tf32.f32 r, a", tf32)
    _form("cvt.rn.pzo.f16x2.f32 r, a, b", positive_zeros)
    byte = "mov.b32 {w, x, y, z}, c; cvt.rn.satfinite.scaled::n1::ue8m0.e4m3x2.f32 j, a, b, z"
    _form(f"{byte}; cvt.u32.u16 r, j", descaled)
    _form("cvt.rn.satfinite.ue5m3x2.f32 j, a, b; cvt.u32.u16 r, j", to_ue5m3)
    _form(
        "cvt.rn.f16x2.ue5m3x2 r, h", lambda a, b, c, d: _joined((_bits(_UE5M3[n], "f16") for n in _values(a, "u8")), 16)
    )
    _form(
        "cvt.rn.bf16x2.s2f6x2 r, h", lambda a, b, c, d: _joined((_bits(n / 64, "bf16") for n in _values(a, "s8")), 16)
    )
    _form("cvt.rn.satfinite.s2f6x2.f32 j, a, b; cvt.u32.u16 r, j", to_fixed)
    _form("cvt.rs.bf16x2.f32 r, a, b, c", stochastic)
    for mode in ("rz", "rp"):
        _form(f"cvt.{mode}.ue8m0x2.f32 j, a, b; cvt.u32.u16 r, j", scale_factor, mode)
    for kind in ("u8", "s8", "u4", "s4", "u2", "s2"):
        _form(f"cvt.pack.sat.{kind}.s32.b32 r, a, b, c", integers, kind, "s32")
        whole = "cvt.rzi.s32.f32 t, a; cvt.rzi.s32.f32 u, b"
        _form(f"{whole}; cvt.pack.sat.{kind}.s32.b32 r, t, u, c", integers, kind, "f32")
    for kind in ("u16", "s16"):
        _form(f"cvt.pack.sat.{kind}.s32 r, a, b", integers, kind, "s32")


def _integers() -> None:
    def dot(first: str, second: str, skip: int, a: int, b: int, c: int, d: int) -> int:
        return c + sum(map(operator.mul, _values(a, first), _values(b, second)[skip:]))

    def piecewise(kind: str, compute: Callable[..., int], *dwords: int) -> int:
        return _joined(map(compute, *(_values(dword, kind) for dword in dwords[:3])), _size(kind))

    def long_product(kind: str, a: int, b: int, c: int, d: int) -> int:
        return _folded((_value(b << 32 | a, kind) * _value(d << 32 | c, kind) >> 64) % (1 << 64))

    def carryless(shift: int, a: int, b: int, c: int, d: int) -> int:
        x, y = b << 32 | a, d << 32 | c
        return _folded((reduce(operator.xor, (x << n for n in range(64) if y >> n & 1), 0) >> shift ^ x) % (1 << 64))

    def winners(name: str, a: int, b: int, c: int, d: int) -> int:
        pairs = list(zip(_values(a, "s16"), _values(b, "s16"), strict=True))
        best = [min(pair) if name == "min" else max(pair) for pair in pairs]
        return d if best[1] != pairs[1][0] else c if best[0] != pairs[0][0] else _joined(best, 16)

    for one, other in product("us", repeat=2):
        _form(f"dp4a.{one}32.{other}32 r, a, b, c", dot, f"{one}8", f"{other}8", 0)
        for half, skip in (("lo", 0), ("hi", 2)):
            _form(f"dp2a.{half}.{one}32.{other}32 r, a, b, c", dot, f"{one}16", f"{other}8", skip)
    for sign in "us":
        _form(f"sad.{sign}32 r, a, b, c", piecewise, f"{sign}32", lambda x, y, z: abs(x - y) + z)
        _form(f"mad.hi.{sign}32 r, a, b, c", piecewise, f"{sign}32", lambda x, y, z: (x * y >> 32) + z)
        _form(f"mul.hi.{sign}64 R, A, B; {_FOLD_R}", long_product, f"{sign}64")
        for full in (f"{sign}32", f"{sign}16x2", f"{sign}8x4"):
            kind = full.partition("x")[0]
            _form(f"add.sat.{full} r, a, b", piecewise, kind, lambda x, y, z, kind=kind: _limited(x + y, kind))
            for name, pick in (("min", min), ("max", max)):
                _form(f"{name}.{full} t, a, b; {name}.{full} r, t, c", piecewise, kind, pick)
                summed = lambda x, y, z, pick=pick, kind=kind: pick(_value(x + y, kind), z)  # noqa: E731
                _form(f"add.{full} t, a, b; {name}.{full} r, t, c", piecewise, kind, summed)
    for full in ("u8x4", "s16x2"):
        _form(f"set.lt.{full} r, a, b", piecewise, full.partition("x")[0], lambda x, y, z: -(x < y))
    for full in ("s32", "s16x2"):
        _form(f"min.relu.{full} r, a, b", piecewise, full[:3], lambda x, y, z: max(min(x, y), 0))
    for full in ("s32", "s8x4", "u8x4"):
        kind = full.partition("x")[0]
        _form(f"sub.sat.{full} r, a, b", piecewise, kind, lambda x, y, z, kind=kind: _limited(x - y, kind))
    for name in ("min", "max"):
        tests = "mov.b32 {j, k}, t; setp.eq.s16 p, j, h; setp.eq.s16 q, k, i"
        _form(f"{name}.s16x2 t, a, b; {tests}; selp.b32 u, t, c, p; selp.b32 r, u, d, q", winners, name)
    _form(
        "max.s16 j, h, 255; setp.eq.s16 p, j, h; selp.b32 r, c, d, p", lambda a, b, c, d: (c, d)[_value(a, "s16") < 255]
    )
    _form("vabsdiff4.u32.u32.u32 r, a, b, c", piecewise, "u8", lambda x, y, z: abs(x - y))
    differences = lambda a, b, c, d: c + sum(map(abs, map(operator.sub, _values(a, "u8"), _values(b, "u8"))))  # noqa: E731
    _form("vabsdiff4.u32.u32.u32.add r, a, b, c", differences)
    _form("mad.lo.cc.u32 t, a, b, c; madc.hi.u32 r, a, b, d", lambda a, b, c, d: (a * b + c >> 32) + d)
    _form("mad.hi.cc.u32 t, a, b, c; addc.u32 r, d, 0", lambda a, b, c, d: ((a * b >> 32) + c >> 32) + d)
    _form("sub.cc.u32 t, a, b; subc.u32 r, c, d", lambda a, b, c, d: c - d - (a < b))
    for half, shift in (("lo", 0), ("hi", 64)):
        _form(f"clmad.{half}.u64 R, A, B, A; {_FOLD_R}", carryless, shift)


def _bit_fields() -> None:
    def permute(table: str, a: int, b: int, c: int, d: int) -> int:
        """`table` has the selectors for each value of c's two low bits."""
        source, selectors = _values(a, "s8") + _values(b, "s8"), int(table.split()[c % 4], 16) if table else c
        return _joined((source[n % 8] >> 7 * (n >> 3) for n in _values(selectors, "u4")[:4]), 8)

    def logic(table: int, a: int, b: int, c: int, d: int) -> int:
        return _joined((table >> 4 * (a >> n & 1) + 2 * (b >> n & 1) + (c >> n & 1) for n in range(32)), 1)

    def count(mode: str, n: int) -> int:
        return n % 32 if mode == "wrap" else min(n, 32)

    def extend(mode: str, sign: str, a: int, b: int, c: int, d: int) -> int:
        return count(mode, b) and _value(a, f"{sign}{count(mode, b)}")

    def find(kind: str, is_shift: bool, a: int, b: int, c: int, d: int) -> int:
        x = _value(a, kind)
        length: int = max(x, ~x).bit_length()
        return 32 - length if is_shift and length else length - 1

    tables = {"": "", ".f4e": "3210 4321 5432 6543", ".b4e": "5670 6701 7012 0123", ".rc8": "0000 1111 2222 3333"}
    tables |= {".ecl": "3210 3211 3222 3333", ".ecr": "0000 1110 2210 3210", ".rc16": "1010 3232 1010 3232"}
    for mode, table in tables.items():
        _form(f"prmt.b32{mode} r, a, b, c", permute, table)
    for lut in (0x1B, 0x6A, 0xCA, 0xE8, 0x97):
        _form(f"lop3.b32 r, a, b, c, {lut}", logic, lut)
    for name in ("and", "or"):
        flag = lambda name, a, b, c, d: getattr(operator, f"{name}_")(a & b & c & 0x55 != 0, d >> 31)  # noqa: E731
        text = f"and.b32 u, c, 0x55; setp.lt.s32 q, d, 0; lop3.{name}.b32 t|p, a, b, u, 0x80, q; selp.b32 r, 1, 0, p"
        _form(text, flag, name)
    for mode in ("wrap", "clamp"):
        _form(f"shf.l.{mode}.b32 r, a, b, c", lambda m, a, b, c, d: (b << 32 | a) << count(m, c) >> 32, mode)
        _form(f"shf.r.{mode}.b32 r, a, b, c", lambda m, a, b, c, d: (b << 32 | a) >> count(m, c), mode)
        _form(f"bmsk.{mode}.b32 r, a, b", lambda m, a, b, c, d: (1 << count(m, b)) - 1 << count(m, a), mode)
        for sign in "us":
            _form(f"szext.{mode}.{sign}32 r, a, b", extend, mode, sign)
    for kind, option in product(("u32", "s32"), ("", ".shiftamt")):
        _form(f"bfind{option}.{kind} r, a", find, kind, bool(option))
    _form(f"shr.s64 R, A, c; {_FOLD_R}", lambda a, b, c, d: _folded(_value(b << 32 | a, "s64") >> min(c, 64)))
    _form("bfe.u32 r, a, b, c", lambda a, b, c, d: a >> b % 256 & (1 << c % 256) - 1)
    _form("bfi.b32 r, a, b, c, d", lambda a, b, c, d: b ^ (b ^ a << c % 256) & (1 << d % 256) - 1 << c % 256)


def _warps() -> None:
    def form(text: str, compute: Callable[..., int], *settings: object) -> None:
        """`compute` takes the settings, the lane, and all lanes' a."""
        FORMS[text] = lambda rows: [compute(*settings, lane, [row[0] for row in rows]) for lane in range(len(rows))]

    def shuffle(mode: str, n: int, width: int, lane: int, values: list[int]) -> int:
        """As CUDA describes it, by groups of lanes. A lane with no source gets the complement of its own value."""
        first = lane // width * width
        source = {"idx": first + n % width, "up": lane - n, "down": lane + n, "bfly": lane ^ n}[mode]
        return values[source] if first * (mode != "bfly") <= source < first + width else ~values[lane]

    def alike(mask: int, lane: int, values: list[int]) -> int:
        return _joined((value & mask == values[lane] & mask for value in values), 1)

    for mode, (n, width) in product(("idx", "up", "down", "bfly"), ((1, 32), (13, 32), (3, 8), (9, 8))):
        limits = (32 - width) << 8 | 31 * (mode != "up")
        form(
            f"shfl.sync.{mode}.b32 t|p, a, {n}, {limits}, -1; not.b32 u, t; selp.b32 r, t, u, p",
            shuffle,
            mode,
            n,
            width,
        )
    votes = {"all": all, "any": any, "uni": lambda ayes: len(set(ayes)) == 1}
    for (mode, vote), limit in product(votes.items(), (-0x7FFFFFFF, 0, 0x7FFFFFFF)):
        text = f"setp.lt.s32 p, a, {limit}; vote.sync.{mode}.pred q, p, -1; selp.b32 r, 1, 0, q"
        form(text, lambda vote, limit, lane, values: vote([_value(x, "s32") < limit for x in values]), vote, limit)
    form(
        "setp.lt.s32 p, a, 0; vote.sync.ballot.b32 r, !p, -1", lambda _, values: _joined((~x >> 31 for x in values), 1)
    )
    form("and.b32 t, a, 7; match.any.sync.b32 r, t, -1", alike, 7)
    form("and.b32 t, a, 7; match.all.sync.b32 r, t, -1", lambda lane, values: -(alike(7, lane, values) == 0xFFFFFFFF))
    reductions = {"add.s32": operator.add, "and.b32": operator.and_, "or.b32": operator.or_, "xor.b32": operator.xor}
    for name, step in (reductions | {"min.s32": min, "max.s32": max, "min.u32": min, "max.u32": max}).items():
        total = lambda step, kind, _, values: reduce(step, (_value(x, kind) for x in values))  # noqa: E731
        form(f"redux.sync.{name} r, a, -1", total, step, name[-3:])
    magnitudes = lambda _, values: max(x for value in values if (x := value % (1 << 31)) <= 0x7F800000)  # noqa: E731
    form("redux.sync.max.abs.f32 r, a, -1", magnitudes)
    for name, order in _ORDERS.items():
        if name != "ne":
            form(f"mov.u32 r, %lanemask_{name}", lambda o, lane, _: _joined((o(n, lane) for n in range(32)), 1), order)
    form("mov.u32 r, %laneid", lambda lane, _: lane)


for _add_forms in (_floats, _comparisons, _conversions, _packing, _integers, _bit_fields, _warps):
    _add_forms()
