"""An operand as it is being worked out, and the type that it ends up with."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from ....isa.fields import Field
from ..types.codes import CLASSES, FIRST_VGPR

REGISTER = re.compile(r"([vsa])(?:(\d+)|\[(\d+):(\d+)\])")
_FLAG_ORDER = ("scalar", "acc", "neg", "abs", "sext", "high")
_SCALAR = {"sgpr", "m0", "null", "exec"}
_SCALAR_SOURCE = _SCALAR | {"constant", "aperture", "state"}
_STEMS = {
    "vgpr": {"vgpr"},
    "agpr": {"agpr"},
    "sreg": _SCALAR,
    "ssrc": _SCALAR_SOURCE,
    "src": _SCALAR_SOURCE | {"vgpr", "lds_direct"},
}

TypeSpec = Mapping[str, Any]


@dataclass
class Slot:
    """The operand that one field spells."""

    source: Field
    place: int
    file: str = ""  # of the registers that the example has in it; empty for an immediate
    dwords: int = 1
    first: int = 0
    step: int = 1
    accepts: set[str] = field(default_factory=set)
    number: str = "b32"
    flags: dict[str, str] = field(default_factory=dict)
    is_half: bool = False  # of a VGPR
    condition: str = ""  # under which it is printed, if not always

    @property
    def name(self) -> str:
        return self.source.name

    def measure(self, text: str, value: int) -> None:
        """From how it prints when the field holds `value`."""
        if found := REGISTER.match(text):
            low = int(found[2] or found[3])
            self.file, self.dwords = found[1], int(found[4] or low) - low + 1
            self.is_half = text.endswith(".l")
            self.step = low // (value % FIRST_VGPR)
            self.first = FIRST_VGPR if self.file != "s" and value < FIRST_VGPR else 0

    def value_for(self, code: int) -> int | None:
        """What the field must hold for this operand code, if it can."""
        value, rest = divmod(code - self.first, self.step)
        return value if not rest and 0 <= value < 1 << self.source.bits.width else None

    def joined(self) -> str:
        return ",".join([self.name, *(self.flags[flag] for flag in _FLAG_ORDER if flag in self.flags)])

    @property
    def wrappers(self) -> list[str]:
        """The flags that also go around a literal."""
        return [flag for flag in ("neg", "abs", "sext") if flag in self.flags]

    def type(self, classes: Collection[str], with_flags: bool) -> tuple[str, TypeSpec]:
        """Its type's name, which is made from what the type is, and its definition. `classes` are the target's."""
        flags = [flag for flag in _FLAG_ORDER if flag in self.flags] if with_flags else []
        accepts = {"vgpr"} if "scalar" in self.flags and not with_flags else self.accepts
        spec: dict[str, Any] = {
            "kind": "amdgpu.operands.Operand",
            "accepts": " ".join(c for c in CLASSES if c in accepts),
        }
        stem = min(
            _STEMS, key=lambda stem: (len(accepts - _STEMS[stem] - {"literal", "lds_direct"}), len(_STEMS[stem]))
        )
        too_narrow = {"m0", "lds_direct"} if self.dwords > 1 else set()
        if self.dwords > 2:
            too_narrow |= {"exec"}
        if self.first:
            too_narrow |= {"lds_direct"}
        usual = _STEMS[stem].intersection(classes) - too_narrow
        words = ["vsrc" if stem == "vgpr" and not self.first else "asrc" if stem == "agpr" and not self.first else stem]
        number = self.number if "constant" in accepts else "b32"
        words += [number] * ("constant" in accepts)
        if self.dwords != (2 if number.endswith("64") else 1):
            words.append(f"x{self.dwords}")
        words += [f"by{self.step}"] * (self.step > 1)
        words += [f"no_{name}" for name in CLASSES if name in usual - accepts]
        words += [f"or_{name}" for name in CLASSES if name in accepts - usual]
        given = {
            "dwords": (self.dwords, 1),
            "number": (number, "b32"),
            "first": (self.first, 0),
            "step": (self.step, 1),
        }
        spec |= {name: value for name, (value, default) in given.items() if value != default}
        if self.is_half and "high" not in self.flags:
            words.append("halves")
            spec["halves"] = True
        if flags:
            spec["flags"] = " ".join(flags)
        return "_".join([*words, *flags]), spec
