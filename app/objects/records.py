"""What a GPU ELF file records that an edit of a function could make untrue. Offsets count from the function's start."""

from typing import NamedTuple

from . import nv_info
from .elf import Elf
from .metadata.cubin import Cubin, CubinFunction
from .metadata.hsa import CodeObject, CodeObjectFunction
from .register_counts import RegisterCount, RegisterCounts
from .window import DamagedError, Window


class Records(NamedTuple):
    relocations: tuple[range, ...] = ()
    entries: frozenset[int] = frozenset()
    """Where the functions of its section start, some of them outside it."""
    registers: RegisterCounts | None = None
    """Its own, which an AMD device function lacks."""
    kernels: tuple[RegisterCounts, ...] = ()
    """Those of the kernels that could call it, where it has none of its own."""
    listed: dict[str, set[int]] | None = None
    """A cubin's lists of instruction offsets, by name."""
    is_rebuilt_when_linked: bool = False


def read_records(image: Window, code: Window) -> Records:
    """For the function whose bytes are `code`, in the ELF file `image`. Raises `DamagedError`."""
    elf = Elf(image)
    function: CubinFunction | CodeObjectFunction
    if elf.header.e_machine == "EM_CUDA":
        records = _of_cubin(function := CubinFunction(Cubin(elf), code, 0))
    else:
        records = _of_code_object(function := CodeObjectFunction(CodeObject(elf), code, 0))
    tables, start = function.image, function.position
    symbols = tables.definitions(start - function.offset, function.section.header.sh_size)
    records = records._replace(
        relocations=tuple(range(r.address, r.address + r.size) for r in function.relocations),
        entries=frozenset(tables.position(s.section, s.value) - start for s in symbols if s.kind == "STT_FUNC"),
    )
    if function.problems:
        raise DamagedError(function.problems[0])
    return records


def _of_cubin(function: CubinFunction) -> Records:
    count, cubin = function.summary.get("registers"), function.image
    # From SM100 on, nvlink makes a function anew from this second copy. It passes over linked cubins.
    has_second_copy = f".nv.capmerc{function.section.name}" in cubin.named_sections()
    return Records(
        registers=None if count is None else {"R": RegisterCount(count, nv_info.RESERVED_REGISTERS)},
        listed=dict(function.listed),
        is_rebuilt_when_linked=has_second_copy and cubin.elf.header.e_type != "ET_EXEC",
    )


def _of_code_object(function: CodeObjectFunction) -> Records:
    image = function.image
    if function.descriptor:
        return Records(registers=function.register_counts)
    descriptors = map(image.descriptor, image.descriptor_symbols().values())
    return Records(kernels=tuple(descriptor.register_counts(function.has_xnack) for descriptor in descriptors))
