"""Probes a pair of operations that issue together (VOPD)."""

from typing import Any

from ..lengths import DWORD
from ..types.codes import FIRST_VGPR
from .describe import Types
from .files import DerivedVariant
from .layout import Layout, Text
from .llvm import Asking

_CONSTANT = 0x40490FDB
# The registers of the two halves are in different banks. A move decodes only with no second source.
_SEEDS = [{"SRCX0": FIRST_VGPR + 4, "VSRCX1": x, "SRCY0": FIRST_VGPR + 5, "VSRCY1": y} for x in (6, 0) for y in (7, 0)]
# How an operation reads a number in its first source, by the end of its name.
_NUMBERS = {"f32_f16": "pk_f16", "f32_bf16": "pk_bf16", "_f32": "f32", "": "b32"}


def probe_pair(layout: Layout, opcode: int, file: str, types: Types) -> Asking[DerivedVariant | None]:
    """None if LLVM has no such pair. Adds to `types` the one that spells the name of Y."""
    words = [layout.start(opcode, seed) for seed in _SEEDS]
    cases = [word.to_bytes(layout.size, "little") for word in words]
    cases += [layout.put(word, {"LITERAL": _CONSTANT}).to_bytes(layout.size + DWORD, "little") for word in words]
    line = str(next(filter(None, (yield cases)), "undecoded"))
    (example,) = yield [line]
    if isinstance(example, str):
        return None
    x, y = map(Text.of, line.split(" :: "))
    x_rest, y_rest = _further_fields("X", x), _further_fields("Y", y)
    word = int.from_bytes(example, "little")
    y_number = layout.get(word, "OPY")
    types[y.name] = {"values": {str(y_number): y.name}}
    spec: dict[str, Any] = {
        "format": "VOPD_constant" if len(example) > layout.size else layout.name,
        "key": f"{{mnemonic}}__{y.name}",
        "signature": f"{_signature('X', x_rest)} :: {y.name} {_signature('Y', y_rest)}",
        "syntax": f"{{mnemonic}} $X{_spelled(x_rest)} :: {{OPY}} $Y{_spelled(y_rest)}",
        "fields": [f"OPY {y.name} = {y_number}"],
        "types": _number_types("x", x.name) | _number_types("y", y.name),
        "fixed": [name for name in ("VSRCX1", "VSRCY1") if name not in x_rest + y_rest],
        "facts": {"also reads": "vcc"} if "cndmask" in line else {},
        "example": f"{layout.fields['OPX'].bits.replace(word, 0):0{2 * len(example)}x}",
    }
    return DerivedVariant(file, x.name, layout.get(word, "OPX"), {key: value for key, value in spec.items() if value})


def _further_fields(half: str, text: Text) -> list[str]:
    """Those of the operands after the first source."""
    return [f"VSRC{half}1" if operand.startswith("v") else "LITERAL" for operand in text.operands[2:]]


def _signature(half: str, further: list[str]) -> str:
    return ", ".join([f"VDST{half}", f"SRC{half}0", *further]).lower()


def _spelled(fields: list[str]) -> str:
    return "".join(f", {{{name}}}" for name in fields)


def _number_types(half: str, mnemonic: str) -> dict[str, str]:
    """None for a float, which the format has."""
    number = next(number for ending, number in _NUMBERS.items() if mnemonic.endswith(ending))
    return {} if number == "f32" else {f"src{half}0": f"src_{number}_or_literal", f"literal{half}": f"literal_{number}"}
