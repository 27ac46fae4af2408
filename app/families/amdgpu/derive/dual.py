"""Probes a pair of operations that issue together (VOPD)."""

from typing import Any

from ..lengths import DWORD
from .layout import Layout, Text
from .llvm import Asking

_CONSTANT = 0x40490FDB
# The registers of the two halves are in different banks. A move decodes only with no second source.
_EXAMPLE = {"SRCX0": 256 + 4, "SRCY0": 256 + 5}
# How an operation reads a number in its first source, by the end of its name.
_NUMBERS = {"f32_f16": "pk_f16", "f32_bf16": "pk_bf16", "_f32": "f32", "": "b32"}


def probe_pair(layout: Layout, opcode: int) -> Asking[tuple[str, dict[str, Any]] | None]:
    """The mnemonic of X, and the definition of its group. None if LLVM has no such pair."""
    words = [layout.start(opcode, _EXAMPLE | {"VSRCX1": x, "VSRCY1": y}) for x in (6, 0) for y in (7, 0)]
    cases = [word.to_bytes(layout.size, "little") for word in words]
    cases += [layout.put(word, {"LITERAL": _CONSTANT}).to_bytes(layout.size + DWORD, "little") for word in words]
    line = next(filter(None, (yield cases)), "")
    (example,) = yield [str(line) or "undecoded"]
    if isinstance(example, str):
        return None
    halves = dict(zip("XY", map(Text.of, str(line).split(" :: ")), strict=True))
    x, y = halves.values()
    further = {half: [_field(half, text) for text in halves[half].operands[2:]] for half in halves}
    spelled = {half: f"${half}" + "".join(f", {{{name}}}" for name in further[half]) for half in halves}
    types: dict[str, str] = {}
    for half, text in halves.items():
        number = next(number for ending, number in _NUMBERS.items() if text.name.endswith(ending))
        if number != "f32":
            types |= {f"src{half.lower()}0": f"src_{number}_or_literal", f"literal{half.lower()}": f"literal_{number}"}
    names = {half: ", ".join([f"VDST{half}", f"SRC{half}0", *further[half]]).lower() for half in halves}
    word = layout.fields["OPX"].bits.replace(int.from_bytes(example, "little"), 0)
    spec = {
        "format": "VOPD_constant" if len(example) > layout.size else layout.name,
        "key": f"{{mnemonic}}__{y.name}",
        "signature": f"{names['X']} :: {y.name} {names['Y']}",
        "syntax": f"{{mnemonic}} {spelled['X']} :: {y.name} {spelled['Y']}",
        "fields": [f"OPY = {layout.get(word, 'OPY')}"],
        "types": types,
        "fixed": [name for half in halves if (name := f"VSRC{half}1") not in further[half]],
        "facts": {"also reads": "vcc"} if "cndmask" in line else {},
        "example": f"{word:0{2 * len(example)}x}",
    }
    return x.name, {key: value for key, value in spec.items() if value}


def _field(half: str, operand: str) -> str:
    return f"VSRC{half}1" if operand.startswith("v") else "LITERAL"
