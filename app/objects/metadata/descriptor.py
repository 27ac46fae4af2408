"""An AMD kernel's descriptor: 64 bytes, or the 256-byte header of a version 2 kernel."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ...isa.bits import Bits
from ...isa.fields import Bitfield, Role
from ...isa.lazy import cached_property
from ..code_object import DESCRIPTOR_BYTES, wave_size_in
from ..register_counts import RegisterCount, RegisterCounts
from .descriptor_layout import GRID_SGPRS, HEADER_WORDS, RDNA, SYSTEM_SGPRS, USER_SGPRS, WORDS, FieldLayout, Generation

_RDNA_SGPRS = 106
_GENERATIONS = (
    ("gfx90a", Generation.GFX90A),
    ("gfx9(4|5|-4)", Generation.GFX942),
    ("gfx10", Generation.GFX10),
    ("gfx11", Generation.GFX11),
    ("gfx12", Generation.GFX12),
)


class DescriptorField(Bitfield):
    """Its bits count within its word. Reserved bits have the role UNUSED."""

    def __init__(self, name: str, role: Role, bits: Bits, value: int, meaning: str, text: str) -> None:
        super().__init__(name, role, bits)
        self.value = value
        self.meaning = meaning  # what the field is for
        self.text = text  # what this value stands for, such as `24 VGPRs`


class DescriptorWord(NamedTuple):
    name: str
    offset: int
    size: int
    """In bytes."""
    value: int
    fields: tuple[DescriptorField, ...]
    """Lowest first. They hold each bit once."""


class Preload(NamedTuple):
    """Registers that hold something when a wave starts."""

    file: str
    first: int
    width: int
    name: str
    kernarg_offset: int | None = None
    """For one that holds a dword of the kernel's arguments."""


@cache
def _places(is_header: bool, generation: Generation) -> dict[str, tuple[int, int, FieldLayout]]:
    """The offset and size of each field's word."""
    return {
        field.name: (offset, size, field)
        for _, offset, size, fields in (HEADER_WORDS if is_header else WORDS)
        for field in fields
        if generation in field.generations
    }


@lru_cache(maxsize=64)
def generation_of(gpu: str) -> Generation:
    return next((generation for pattern, generation in _GENERATIONS if re.match(pattern, gpu)), Generation.GFX9)


class Descriptor:
    def __init__(self, data: bytes, gpu: str) -> None:
        self.data, self.gpu, self.generation = data, gpu, generation_of(gpu)
        self.is_header = len(data) > DESCRIPTOR_BYTES
        self._layout = HEADER_WORDS if self.is_header else WORDS

    def _word(self, offset: int, size: int) -> int:
        return int.from_bytes(self.data[offset : offset + size], "little")

    @cached_property
    def values(self) -> dict[str, int]:
        """Of the fields that this generation has, by name."""
        return {name: self._value(*place) for name, place in _places(self.is_header, self.generation).items()}

    def _value(self, offset: int, size: int, field: FieldLayout) -> int:
        return self._word(offset, size) >> field.low & (1 << field.width) - 1

    @cached_property
    def words(self) -> list[DescriptorWord]:
        return [
            DescriptorWord(name, offset, size, self._word(offset, size), tuple(self._fields(offset, size, fields)))
            for name, offset, size, fields in self._layout
        ]

    def _fields(self, offset: int, size: int, layouts: tuple[FieldLayout, ...]) -> Iterator[DescriptorField]:
        def reserved(low: int, stop: int) -> Iterator[DescriptorField]:
            if low < stop:
                bits = Bits.of_mask((1 << stop) - (1 << low))
                value = bits.extract(self._word(offset, size))
                yield DescriptorField("RESERVED", Role.UNUSED, bits, value, "Must be 0", f"{value:#x}")

        end = 0
        for field in layouts:
            if self.generation in field.generations:
                yield from reserved(end, field.low)
                end, value = field.low + field.width, self.values[field.name]
                bits = Bits.of_mask((1 << end) - (1 << field.low))
                role = Role.MODIFIER if field.values else Role.OPERAND
                yield DescriptorField(field.name, role, bits, value, field.meaning, self._text(field, value))
        yield from reserved(end, 8 * size)

    def _text(self, field: FieldLayout, value: int) -> str:
        match field.name:
            case "GRANULATED_WORKITEM_VGPR_COUNT":
                return f"{self.vgprs} VGPRs"
            case "GRANULATED_WAVEFRONT_SGPR_COUNT":
                return f"{self.sgprs} SGPRs"
            case "ACCUM_OFFSET":
                return f"a0 is v{4 * (value + 1)}"
            case "KERNEL_CODE_ENTRY_BYTE_OFFSET":
                return f"{value - (value >> 63 << 64):#x}"
        return field.values[value] if value < len(field.values) else f"{value * field.scale} {field.unit}".rstrip()

    @property
    def wave_size(self) -> int:
        return wave_size_in(self.data) if self.generation in RDNA else 64

    @property
    def vgprs(self) -> int:
        """Those that are allocated: the count is in blocks. Where AGPRs share their file, it includes those."""
        is_large = self.wave_size == 32 or self.generation in Generation.GFX90A | Generation.GFX942
        return (self.values["GRANULATED_WORKITEM_VGPR_COUNT"] + 1) * (8 if is_large else 4)

    @property
    def sgprs(self) -> int | None:
        """From GFX10 on, every wave has them all."""
        blocks = self.values.get("GRANULATED_WAVEFRONT_SGPR_COUNT")
        return None if blocks is None else 8 * (blocks + 1)

    @property
    def agprs(self) -> int | None:
        offset = self.values.get("ACCUM_OFFSET")
        return None if offset is None else max(self.vgprs - 4 * (offset + 1), 0)

    def register_counts(self, has_xnack: bool) -> RegisterCounts:
        # VCC, XNACK_MASK and FLAT_SCRATCH are the top three pairs of SGPRs.
        # A kernel pays down to the last that it needs.
        has_flat_scratch = self.values["ENABLE_SGPR_FLAT_SCRATCH_INIT"] or self.generation is Generation.GFX942
        reserved = 6 if has_flat_scratch else 4 if has_xnack or self.values.get("IS_XNACK_ENABLED") else 2
        scalar = RegisterCount(self.sgprs, reserved) if self.sgprs else RegisterCount(_RDNA_SGPRS)
        agprs = self.vgprs if self.agprs is None else self.agprs
        return {"s": scalar, "v": RegisterCount(self.vgprs - (self.agprs or 0)), "a": RegisterCount(agprs)}

    @cached_property
    def preloads(self) -> list[Preload]:
        values, generation, found, first = self.values, self.generation, [], 0
        for field, width, name in (*USER_SGPRS, *GRID_SGPRS):
            if values.get(field):
                found.append(Preload("s", first, width, name))
                first += width
        for dword in range(values.get("KERNARG_PRELOAD_SPEC_LENGTH", 0)):
            offset = 4 * (values["KERNARG_PRELOAD_SPEC_OFFSET"] + dword)
            found.append(Preload("s", first + dword, 1, f"kernarg+{offset:#x}", offset))

        system = [name for field, name in SYSTEM_SGPRS if values[field]]
        if generation is Generation.GFX12:
            found += [Preload("ttmp", 9, 1, "workgroup id x"), Preload("ttmp", 7, 1, "workgroup id y and z")]
        else:
            if values["ENABLE_PRIVATE_SEGMENT"] and generation not in Generation.GFX942 | Generation.GFX11:
                system.append("scratch wave offset")
            found += [Preload("s", values["USER_SGPR_COUNT"] + n, 1, name) for n, name in enumerate(system)]

        axes = "xyz"[: values["ENABLE_VGPR_WORKITEM_ID"] + 1]
        if generation in Generation.GFX9 | Generation.GFX10:
            return found + [Preload("v", n, 1, f"work-item id {axis}") for n, axis in enumerate(axes)]
        return [*found, Preload("v", 0, 1, f"work-item id {', '.join(axes)}")]  # 10 bits each
