"""What an AMD code object records about a function: its metadata note and its kernel descriptor."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...isa.lazy import cached_property
from ..code_object import (
    DESCRIPTOR_SUFFIX,
    HSA_KERNEL,
    HSA_KERNEL_HEADER_BYTES,
    common_wave_size,
    descriptor_bytes,
    machine,
)
from ..elf import Symbol
from ..register_counts import RegisterCounts
from ..window import DamagedError
from .descriptor import Descriptor, generation_of
from .descriptor_layout import Generation
from .elf_function import ElfFunction
from .image import Fixup, Image, once
from .model import Parameter, Relocation, Resources, tolerant

_METADATA_NOTE = 32
_XNACK_BIT = 0x100  # of e_flags: "on" up to version 3, and later "on" or "any"
_ONLY_WAVE64 = Generation.GFX9 | Generation.GFX90A | Generation.GFX942
_SUMMARY = ("vgprs", "agprs", "sgprs", "lds", "scratch")
# Each resource's keys in the note: HSA's, then PAL's where that differs.
_NOTED = {
    "vgprs": (".vgpr_count",),
    "agprs": (".agpr_count",),
    "sgprs": (".sgpr_count",),
    "lds": (".group_segment_fixed_size", ".lds_size"),
    "scratch": (".private_segment_fixed_size", ".scratch_memory_size"),
    "vgpr_spills": (".vgpr_spill_count",),
    "sgpr_spills": (".sgpr_spill_count",),
    "kernarg": (".kernarg_segment_size",),
    "max_threads": (".max_flat_workgroup_size",),
}
# Each kind's name, the bytes that it writes, and what follows the symbol in assembly.
_RELOCATIONS = {
    0: ("NONE", 0, ""),
    1: ("ABS32_LO", 4, "@abs32@lo"),
    2: ("ABS32_HI", 4, "@abs32@hi"),
    3: ("ABS64", 8, ""),
    4: ("REL32", 4, "@rel32"),
    5: ("REL64", 8, "@rel64"),
    6: ("ABS32", 4, ""),
    7: ("GOTPCREL", 4, "@gotpcrel"),
    8: ("GOTPCREL32_LO", 4, "@gotpcrel32@lo"),
    9: ("GOTPCREL32_HI", 4, "@gotpcrel32@hi"),
    10: ("REL32_LO", 4, "@rel32@lo"),
    11: ("REL32_HI", 4, "@rel32@hi"),
    13: ("RELATIVE64", 8, ""),
    14: ("REL16", 2, ""),
}


class CodeObject(Image):
    @cached_property
    def gpu(self) -> str:
        return machine(self.elf)

    @once
    def noted_kernels(self) -> dict[str, dict[str, Any]]:
        """By the symbol of their code."""
        import msgpack  # type: ignore[import-untyped]

        kernels: dict[str, dict[str, Any]] = {}
        for kind, note in self.elf.notes(b"AMDGPU"):
            if kind == _METADATA_NOTE:
                try:
                    kernels.update(
                        _kernels(msgpack.unpackb(note.read(), strict_map_key=False, unicode_errors="replace"))
                    )
                except (ValueError, TypeError, AttributeError, msgpack.UnpackException) as error:
                    raise DamagedError(f"damaged AMDGPU metadata note at offset {note.start:#x}") from error
        return kernels

    @once
    def descriptor_symbols(self) -> dict[int, Symbol]:
        """By the position of their kernel's code."""
        defined = [symbol for symbol in self.symbols() if 0 < symbol.section < len(self.sections())]
        descriptors = {symbol.name: symbol for symbol in defined if symbol.kind == "STT_OBJECT"}
        found = {}
        for symbol in defined:
            if symbol.kind == HSA_KERNEL:
                found[self.position(symbol.section, symbol.value + HSA_KERNEL_HEADER_BYTES)] = symbol
            elif symbol.kind == "STT_FUNC" and (descriptor := descriptors.get(symbol.name + DESCRIPTOR_SUFFIX)):
                found[self.position(symbol.section, symbol.value)] = descriptor
        return found

    def descriptor(self, symbol: Symbol) -> Descriptor:
        return Descriptor(descriptor_bytes(self.elf, symbol), self.gpu)

    @once
    def offset_table(self) -> dict[int, str]:
        """The symbol in each slot of a linked object's `.got`, by the slot's address."""
        table, slots = self.named_sections().get(".got"), {}
        for offset, _, symbol, addend in self.fixups(table) if table else ():
            local = None if symbol.name else self.definition_at(addend or 0)
            if table and (name := local[0].name if local else symbol.name):
                slots[table.header.sh_addr + offset] = name
        return slots

    @cached_property
    def described_wave_size(self) -> int | None:
        return common_wave_size(self.elf)

    @once
    def noted_wave_size(self) -> int | None:
        """That of all the kernels, and so of the functions that they call."""
        sizes = {_count(kernel, ".wavefront_size") or 0 for kernel in self.noted_kernels().values()}
        return sizes.pop() or None if len(sizes) == 1 else None


def _kernels(note: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    for kernel in note.get("amdhsa.kernels", ()):
        yield kernel.get(".symbol", "").removesuffix(DESCRIPTOR_SUFFIX), kernel
    for pipeline in note.get("amdpal.pipelines", ()):
        for stage in pipeline.get(".hardware_stages", {}).values():
            yield stage.get(".entry_point_symbol") or stage.get(".entry_point", ""), stage


def _count(entry: Mapping[str, Any], *keys: str) -> int | None:
    return next((value for key in keys if type(value := entry.get(key)) is int and value >= 0), None)


def _text(entry: Mapping[str, Any], key: str) -> str | None:
    return value if isinstance(value := entry.get(key), str) else None


class CodeObjectFunction(ElfFunction[CodeObject]):
    @cached_property
    @tolerant
    def _noted(self) -> dict[str, Any] | None:
        kernels = self.image.noted_kernels()
        return next((kernels[s.name] for s in self.image.definitions(self.position, 1) if s.name in kernels), None)

    @cached_property
    @tolerant
    def descriptor(self) -> Descriptor | None:
        symbol = self.image.descriptor_symbols().get(self.position)
        return symbol and self.image.descriptor(symbol)

    @cached_property
    @tolerant
    def is_kernel(self) -> bool | None:
        return self.position in self.image.descriptor_symbols() or bool(self._noted)

    @cached_property
    def has_xnack(self) -> bool:
        return bool(self.image.elf.header.e_flags & _XNACK_BIT)

    @cached_property
    def register_counts(self) -> RegisterCounts | None:
        return self.descriptor.register_counts(self.has_xnack) if self.descriptor else None

    @cached_property
    @tolerant
    def wave_size(self) -> int | None:
        if generation_of(self.image.gpu) in _ONLY_WAVE64:
            return 64
        if self.descriptor:
            return self.descriptor.wave_size
        image = self.image
        size = image.described_wave_size or _count(self._noted or {}, ".wavefront_size") or image.noted_wave_size()
        return size if size in (32, 64) else None

    @cached_property
    def summary(self) -> Resources:
        return {name: self.resources[name] for name in _SUMMARY}

    @cached_property
    def resources(self) -> Resources:
        """The note's counts are exact. Without one, the descriptor's are rounded up to whole blocks."""
        found = {name: _count(self._noted or {}, *keys) for name, keys in _NOTED.items()}
        if not self._noted and (descriptor := self.descriptor):
            values = descriptor.values
            found |= {
                "vgprs": values.get("WORKITEM_VGPR_COUNT") or descriptor.vgprs,
                "agprs": descriptor.agprs,
                "sgprs": values.get("WAVEFRONT_SGPR_COUNT") or descriptor.sgprs,
                "lds": values["GROUP_SEGMENT_FIXED_SIZE"],
                "scratch": values["PRIVATE_SEGMENT_FIXED_SIZE"],
                "kernarg": values["KERNARG_SIZE"] or None,  # 0 also means "not stated"
            }
        return found

    @cached_property
    def launch_bounds(self) -> Mapping[str, tuple[int, ...]]:
        sizes = (self._noted or {}).get(".reqd_workgroup_size")
        is_sound = isinstance(sizes, list) and len(sizes) == 3 and all(type(size) is int for size in sizes)
        return {"required_threads": tuple(sizes or ())} if is_sound else {}

    @cached_property
    @tolerant
    def parameters(self) -> Sequence[Parameter] | None:
        if not self._noted or ".symbol" not in self._noted:
            return None
        arguments, found = self._noted.get(".args", []), []
        for ordinal, entry in enumerate(arguments if isinstance(arguments, list) else [{}]):
            offset, size = (_count(entry, key) if isinstance(entry, dict) else None for key in (".offset", ".size"))
            if offset is None or size is None:
                raise DamagedError(f"damaged AMDGPU metadata note: argument {ordinal} has no offset and size")
            found.append(
                Parameter(ordinal, offset, size, *(_text(entry, k) for k in (".name", ".type_name", ".value_kind")))
            )
        return found

    def pointer_at(self, address: int) -> str | None:
        return self._slots.get(self.position + address - self.address) if self._slots else None

    @cached_property
    @tolerant
    def _slots(self) -> dict[int, str] | None:
        return self.image.offset_table() if self.position >= 0 else None

    def _relocation(self, fixup: Fixup) -> Relocation | None:
        name, size, suffix = _RELOCATIONS.get(fixup.kind, (f"{fixup.kind:#x}", 4, ""))
        if not size:
            return None
        symbol, addend = fixup.symbol.name, fixup.addend
        if addend is None:
            addend = int.from_bytes(self.code.read(fixup.offset, size), "little", signed=True)
        text = f"{symbol}{suffix}{addend:+}" if addend else symbol + suffix
        return Relocation(
            self.address + fixup.offset, size, (1 << 8 * size) - 1, f"R_AMDGPU_{name}", symbol, addend, text
        )
