"""The MODE register, and how floats are read and stored under it."""

from collections.abc import Mapping
from typing import Any

import gmpy2

from ...isa.target import Target
from ...semantics.formats import FloatFormat, Real, Rounding
from ...semantics.operands import Scope
from ...semantics.registers import Registers

MODE = "mode"
INDEXES_VGPRS, SKIPS_VECTORS = 1 << 27, 1 << 28  # only GFX9 has these two
_ALL_DENORMALS, _DX10_CLAMP, _IEEE, _FP16_OVERFLOW = 0xF0, 1 << 8, 1 << 9, 1 << 23
_ROUNDINGS: tuple[Rounding, ...] = ("nearest", "up", "down", "zero")


def compute_mode(target: Target) -> int:
    """What compiled compute kernels start with. GFX12 has no IEEE or DX10_CLAMP bit."""
    return _ALL_DENORMALS | (0 if target.generation == "gfx12" else _DX10_CLAMP | _IEEE)


class ModeScope(Scope):
    """A definition's options override MODE: `rounding` names one, and `keeps_denormals` has "in", "out" or both."""

    def __init__(self, target: Target, registers: Registers, options: Mapping[str, Any], is_single: bool) -> None:
        super().__init__(registers)
        self.mode = registers.read(MODE)
        always = target.generation == "gfx12"
        self.is_ieee, self.clamps_nan = always or bool(self.mode & _IEEE), always or bool(self.mode & _DX10_CLAMP)
        self._kept: str = options.get("keeps_denormals", "")
        self._single: Rounding = options.get("rounding", _ROUNDINGS[self.mode & 3])
        self._double: Rounding = options.get("rounding", _ROUNDINGS[self.mode >> 2 & 3])
        self.rounding = self._single if is_single else self._double

    def flushes_input(self, kind: FloatFormat) -> bool:
        return not self._denormal_mode(kind) & 1 and "in" not in self._kept

    def flushes_output(self, kind: FloatFormat) -> bool:
        return not self._denormal_mode(kind) & 2 and "out" not in self._kept

    def _denormal_mode(self, kind: FloatFormat) -> int:
        """Halves share the bits of doubles. The shortest formats always have denormals."""
        return 3 if kind.bits <= 8 else self.mode >> (6 if kind.name in ("f16", "f64") else 4) & 3

    def pattern_of(self, kind: FloatFormat, value: Real) -> int:
        self.rounding = self._double if kind.name in ("f16", "f64") else self._single
        if self.mode & _FP16_OVERFLOW and kind.bits == 16 and gmpy2.is_finite(value) and abs(value) > kind.largest:
            value = gmpy2.copy_sign(kind.largest, gmpy2.mpfr(value))
        return super().pattern_of(kind, value)

    def nan_for(self, kind: FloatFormat) -> int:
        """An input's, a signalling one before others, with as much of its payload as fits. A new one is negative."""
        if kind.bits <= 8 or any(source.bits <= 8 for source, _ in self.nans):
            self.caveats["The manuals do not say which bits a NaN becomes here."] = None
        if len(set(self.nans)) > 1:
            self.caveats["Of several NaN inputs, the hardware may pass on another."] = None
        inputs = [(source, pattern) for source, pattern in self.nans if source.bits > 8]
        if not inputs:
            return kind.pattern(gmpy2.nan()) | kind.sign_bit
        source, pattern = min(inputs, key=lambda found: bool(found[1] & found[0].quiet_bit))
        if source is kind and not self.is_ieee:
            return pattern
        payload = pattern % source.quiet_bit * kind.quiet_bit // source.quiet_bit * (kind.bits > 8)
        return kind.pattern(gmpy2.nan()) | payload | kind.sign_bit * bool(pattern & source.sign_bit)
