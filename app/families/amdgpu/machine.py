"""Runs AMD's scalar and vector ALU instructions on one wave."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ...codec.instruction import Instruction
from ...isa.model import Variant
from ...isa.renames import other_names
from ...isa.template import Value as PrintedValue
from ...isa.template import printed
from ...isa.waves import wave_of
from ...semantics.definitions import Definition
from ...semantics.machine import Call, Machine
from ...semantics.operands import CannotRunError
from ...semantics.registers import Registers, Value
from .binding import Binding, modifiers_of
from .mode_register import MODE, compute_mode

_RANGE = re.compile(r"(v|s|a|ttmp)\[\s*(\d{1,3})\s*(?::\s*(\d{1,3})\s*)?]", re.IGNORECASE)
_ALU_FORMATS = ("SOP", "VOP")


class AmdgpuMachine(Machine):
    uniform_files = ("s", "ttmp", "vcc", "exec", "flat_scratch", "xnack_mask", "m0", "scc")
    bit_files = ("scc",)

    @property
    def lanes(self) -> int:
        return wave_of(self.target) or 64

    def initial_values(self) -> Mapping[str, Value]:
        return {"exec_lo": 0xFFFFFFFF, "exec_hi": 0xFFFFFFFF * (self.lanes == 64), MODE: compute_mode(self.target)}

    def registers_named(self, name: str) -> Sequence[str]:
        if not (found := _RANGE.fullmatch(name)):
            return [MODE] if name.lower() == MODE else super().registers_named(name)
        file, first, last = self.files[found[1].lower()], int(found[2]), int(found[3] or found[2])
        return file[first : last + 1] if last < len(file) else ()

    def has_ended(self, instruction: Instruction, registers: Registers) -> bool:
        return (instruction.mnemonic or "").startswith(("s_endpgm", "s_setpc_b64"))

    def definitions_of(self, variant: Variant) -> Sequence[Definition]:
        """Sources' modifiers, the operation or the two of a dual pair, and then the result's modifiers."""
        if not (own := self._operations_of(variant)):
            return []
        names = modifiers_of(variant, own[0])
        shared = {name: found for name in names if (found := self.definitions.find(self.target, name))}
        last = [shared.pop("result")] if "result" in shared else []
        return [*shared.values(), *dict.fromkeys(own), *last]

    def bind(self, instruction: Instruction, registers: Registers) -> Iterable[Call]:
        variant = instruction.variant
        assert variant
        if not (definitions := self._operations_of(variant)):
            is_alu = variant.format.startswith(_ALU_FORMATS) and not variant.mnemonic.startswith("v_interp")
            raise CannotRunError(
                "it has no definition" if is_alu else "it uses memory or exports, and a run has neither"
            )
        values = [part for part in printed(variant.syntax, instruction.word) if isinstance(part, PrintedValue)]
        second = next((n for n, value in enumerate(values) if value.fields[0].name == "VDSTY"), len(values))
        return [
            Binding(self, instruction, definition, operands, registers).call()
            for definition, operands in zip(definitions, (values[:second], values[second:]), strict=False)
        ]

    def _operations_of(self, variant: Variant) -> list[Definition]:
        """An instruction that was renamed shares its definition. A dual pair's key names both of its operations."""
        names = variant.key.replace("v_dual_", "v_").split("__") if variant.format == "VOPD" else [variant.mnemonic]
        found = [self.definitions.find(self.target, name, *other_names(self.target.family, name)) for name in names]
        return [definition for definition in found if definition] if all(found) else []
