"""The values that a run starts with, as a program passes them or as a person types them."""

import operator
import re
from collections.abc import Iterable, Mapping, Sequence

import gmpy2

from ..isa.errors import UserError
from ..isa.expressions import Expression, evaluate, evaluate_real, parse_expression
from .formats import FLOATS, FloatFormat, Real, exact_arithmetic
from .machine import Machine
from .registers import Value

_LONGEST_VALUE = 200
_FLOAT = re.compile(r"([-+]?(?:(?:\d++\.\d*+|\.\d++|\d++(?=e))(?:e[-+]?\d{1,4})?|inf|nan))(f(?![\d]))?", re.IGNORECASE)
_DECIMAL = re.compile(r"(?<![\w.])((?:\d++\.\d*+|\.\d++|\d++(?=e))(?:e[-+]?\d{1,4})?)f?(?![\w.])", re.IGNORECASE)
_TYPED = re.compile(rf"({'|'.join(FLOATS)})\s*+\((.*)\)", re.IGNORECASE)
_SEPARATOR = re.compile(r"\s*+[,;\n]\s*+(?![^()]*+\))")
_LEADING_ZEROS = re.compile(r"\b0+(?=\d)")
_BITS = re.compile(r"0[xb]", re.IGNORECASE)
_BOOLEANS = {"true": 1, "false": 0}


def starting_values(machine: Machine, given: Mapping[str, object]) -> dict[str, Value]:
    """Each is a number, text, or a sequence of those with one for each lane. A shorter one is repeated to fill them."""
    values = dict(machine.initial_values())
    for name, value in given.items():
        if not (names := _registers_named(machine, str(name).strip())):
            raise UserError(f"{str(name)[:40]} is not a register or a constant of {machine.target.name}")
        try:
            values |= values_of(machine, names, value)
        except UserError as error:
            raise UserError(f"{name}: {error}") from None
    return values


def values_of(
    machine: Machine, names: Sequence[str], value: object, floats: FloatFormat | None = None
) -> dict[str, Value]:
    """One value in a run of registers. With `floats`, text that is not written as bits is a float of that format."""
    width, is_uniform = sum(map(machine.width_of, names)), machine.is_uniform(names[0])
    try:
        patterns = _for_each_lane(value, 1 if is_uniform else machine.lanes, width, floats)
    except (ValueError, TypeError, ArithmeticError) as error:
        raise UserError(str(error)) from None
    dwords = {name: [pattern >> 32 * place & 0xFFFFFFFF for pattern in patterns] for place, name in enumerate(names)}
    return {name: own[0] if is_uniform else own for name, own in dwords.items()}


def _registers_named(machine: Machine, name: str) -> Sequence[str]:
    """Also any two dwords of a kind, the low one first: `R4:R5`."""
    if names := machine.registers_named(name):
        return names
    low, _, high = (machine.registers_named(part.strip()) for part in name.partition(":"))
    if len(low) != 1 or len(high) != 1 or low == high or machine.is_uniform(low[0]) != machine.is_uniform(high[0]):
        return ()
    return [*low, *high] if machine.width_of(low[0]) == machine.width_of(high[0]) == 32 else ()


def _for_each_lane(value: object, lanes: int, width: int, floats: FloatFormat | None) -> list[int]:
    if isinstance(value, str):
        items: list[object] = [item for item in _SEPARATOR.split(value.strip().strip("[]"), maxsplit=lanes + 1) if item]
    else:
        items = list(value) if isinstance(value, Iterable) else [value]
    if lanes == 1 and len(set(map(str, items))) == 1:
        items = items[:1]
    if not items or lanes % len(items):
        expected = f"{lanes}, or a number of them that divides {lanes}" if lanes > 1 else "1, since the lanes share it"
        raise ValueError(f"it has {len(items)} values: expected {expected}")
    if not any(isinstance(item, str) and "lane" in item.lower() for item in items):
        return [_pattern(item, 0, width, floats) for item in items] * (lanes // len(items))
    return [_pattern(items[lane % len(items)], lane, width, floats) for lane in range(lanes)]


def _pattern(item: object, lane: int, width: int, floats: FloatFormat | None) -> int:
    if isinstance(item, str):
        number = _typed(item.strip(), lane, width, floats)
    elif hasattr(item, "__index__"):
        number = operator.index(item)
    else:
        number = _float_bits(_natural_format(width), repr(float(item)))  # type: ignore[arg-type]
    if not -(1 << width - 1) * (width > 1) <= number < 1 << width:
        raise ValueError(f"{str(item)[:40]} does not fit in {width} bit{'s' * (width > 1)}")
    return number % (1 << width)


def _typed(text: str, lane: int, width: int, floats: FloatFormat | None) -> int:
    """`7`, `0x3f800000`, `lane * 4`, `1.5`, `f32(lane)`, or several floats, the lowest first: `f16(1, 2)`."""
    if len(text) > _LONGEST_VALUE:
        raise ValueError(f"a value has at most {_LONGEST_VALUE} characters")
    if typed := _TYPED.fullmatch(text):
        kind, pieces = FLOATS[typed[1].lower()], [piece.strip() for piece in typed[2].split(",")]
        return sum(_float_bits(kind, piece, lane) << kind.bits * place for place, piece in enumerate(pieces))
    if floats and not _BITS.match(text):  # each piece of the register gets it
        bits = _float_bits(floats, text, lane)
        return sum(bits << low for low in range(0, width, floats.bits))
    if (found := _FLOAT.fullmatch(text)) or _DECIMAL.search(text):
        return _float_bits(_natural_format(32 if found and found[2] else width), text, lane)
    return _BOOLEANS[text.lower()] if text.lower() in _BOOLEANS else evaluate(_expression(text), lambda name: lane)


def _expression(text: str) -> Expression:
    """Its symbols are `lane`, and `$0`, `$1` and so on for the decimal fractions in it."""
    names = {"lane"}

    def named(_: re.Match[str]) -> str:
        names.add(name := f"${len(names) - 1}")
        return name

    plain = _LEADING_ZEROS.sub("", _DECIMAL.sub(named, text).lower().replace("_", ""))
    found = "$" not in text and parse_expression(plain, 0, names.__contains__)
    if not found or found[0] < len(plain):
        raise ValueError(f"expected a number such as 7, 0x1f, 1.5, f16(0.5, 2) or lane*4, not {text[:40]!r}")
    return found[1]


def _real(text: str, lane: int) -> Real:
    if found := _FLOAT.fullmatch(text):
        return gmpy2.mpfr(found[1].lower())
    symbols = {"lane": str(lane)} | {f"${place}": digits for place, digits in enumerate(_DECIMAL.findall(text))}
    value = evaluate_real(_expression(text), lambda name: gmpy2.mpfr(symbols[name].lower()), gmpy2.mpfr)
    return value if value or "lane" not in text.lower() else abs(value)  # -lane starts at 0, not at -0


def _natural_format(width: int) -> FloatFormat:
    if width not in (32, 64):
        raise ValueError("expected an integer, or floats in a format such as f32(1, 2)")
    return FLOATS[f"f{width}"]


def _float_bits(kind: FloatFormat, text: str, lane: int = 0) -> int:
    with exact_arithmetic("nearest").copy():
        return kind.pattern(kind.rounded(_real(text, lane), "nearest"))
