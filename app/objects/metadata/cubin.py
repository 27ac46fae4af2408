"""What a cubin records about a function. Names and numbers are as `cuobjdump -elf` and nvdisasm show them."""

import re
import struct
from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import prod

from ...isa.lazy import cached_property
from .. import nv_info
from ..elf import Section
from ..nv_info import Attribute
from ..window import DamagedError
from .elf_function import ElfFunction
from .image import Fixup, Image, once
from .model import Constant, Parameter, Relocation, Resources, tolerant

_WORD_BYTES = 16
SYMBOL_BITS = 24  # of a code section's sh_info. Up to SM89 the register count is above them
BARRIERS_SHIFT, BARRIERS_MASK = 20, 0x7F  # of sh_flags, in cubins that have no attribute for them
_UNKNOWN_STACK = 0xFFFFFFFF
_NO_REGISTER_LIMIT = 0xFF
_OF_SYMBOLS = (Attribute.REGCOUNT, Attribute.FRAME_SIZE, Attribute.MIN_STACK_SIZE)
_BOUNDS = {
    "max_threads": Attribute.MAX_THREADS,
    "required_threads": Attribute.REQNTID,
    "cluster": Attribute.CTA_PER_CLUSTER,
}
_OWNED_SECTION = re.compile(r"\.nv\.(info|shared|local|constant\d\d?)\.")
_SHARED_BANK = re.compile(r"\.nv\.constant(\d\d?)")
# The lists of `.nv.callgraph`, by the number that starts each.
_CALLS, _INDIRECT_CALLS = -1, -3


def _bits(low: int, width: int) -> int:
    return (1 << width) - 1 << low


_IMMEDIATE = _bits(32, 32)
# Each kind's name, the bits that it writes, and how nvdisasm spells it.
_RELOCATIONS = {
    0x37: ("ABS32_32", _IMMEDIATE, "`({})"),
    0x38: ("ABS32_LO_32", _IMMEDIATE, "32@lo({})"),
    0x39: ("ABS32_HI_32", _IMMEDIATE, "32@hi({})"),
    0x3A: ("ABS47_34", _bits(34, 47), "`({})"),
    0x3B: ("ABS16_32", _bits(32, 16), "`({})"),
    0x3E: ("FUNC_DESC32_LO_32", _IMMEDIATE, "32@lo(fun@fdesc({}))"),
    0x3F: ("FUNC_DESC32_HI_32", _IMMEDIATE, "32@hi(fun@fdesc({}))"),
    0x40: ("CONST_FIELD19_40", _bits(40, 19), "`({})"),
    0x42: ("CONST_FIELD21_38", _bits(38, 21), "`({})"),
    0x44: ("YIELD_OPCODE9_0", _bits(0, 9), ""),
    0x45: ("YIELD_CLEAR_PRED4_87", _bits(87, 4), ""),
    0x4A: ("ABS24_40", _bits(40, 24), "`({})"),
    0x4B: ("ABS55_16_34", _bits(16, 8) | _bits(34, 47), "`({})"),
    0x70: ("UNIFIED32_LO_32", _IMMEDIATE, "32@lo(fun@unified({}))"),
    0x71: ("UNIFIED32_HI_32", _IMMEDIATE, "32@hi(fun@unified({}))"),
    0x72: ("ABS56_16_34", _bits(16, 8) | _bits(34, 48), "`({})"),
    0x73: ("CONST_FIELD22_37", _bits(37, 22), "`({})"),
}


class Cubin(Image):
    @once
    def symbol_attributes(self) -> dict[tuple[int, int], int]:
        """The values in `.nv.info`, by attribute and symbol number."""
        section = self.named_sections().get(".nv.info")
        found = nv_info.attributes(self.elf, section) if section else ()
        return {(kind, values[0]): values[1] for kind, values in found if kind in _OF_SYMBOLS and len(values) == 2}

    @once
    def owned_sections(self) -> dict[int, dict[str, Section]]:
        """By the number of a code section: its `info`, `shared`, `local`, `constant0` and so on."""
        owned: dict[int, dict[str, Section]] = defaultdict(dict)
        for section in self.sections():
            if match := _OWNED_SECTION.match(section.name):
                owned[section.header.sh_info][match[1]] = section
        return owned

    @once
    def call_graph(self) -> dict[int, dict[int, list[int]]] | None:
        """Each list's pairs, by their first number: a symbol's callees, or its prototypes."""
        if not (data := self.read(".nv.callgraph")):
            return None
        if len(data) % 8:
            raise DamagedError("section '.nv.callgraph' ends inside an entry")
        lists: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        current = _CALLS
        for first, second in struct.iter_unpack("<ii", data):
            if first:
                lists[current][first].append(second)
            else:
                current = second
        return lists

    def callees(self, symbol: int) -> set[int] | None:
        """The numbers of the symbols that a function calls. None if it may call any."""
        graph = self.call_graph()
        return None if graph is None or symbol in graph[_INDIRECT_CALLS] else set(graph[_CALLS].get(symbol, ()))

    @once
    def shared_constants(self) -> dict[int, list[Constant]]:
        """The banks that all functions see. The linker is yet to place those of a relocatable cubin."""
        banks = {int(m[1]): s for s in self.sections() if (m := _SHARED_BANK.fullmatch(s.name))}
        return {} if self.elf.header.e_type == "ET_REL" else {n: self._constants(s) for n, s in banks.items()}

    def _constants(self, bank: Section) -> list[Constant]:
        variables = self.definitions(self.position(bank.number, 0), bank.header.sh_size)
        found = {symbol.value: Constant(symbol.value, symbol.size, symbol.name) for symbol in variables if symbol.size}
        for fixup in self.fixups(bank):
            if fixup.offset not in found and not fixup.addend:
                found[fixup.offset] = Constant(fixup.offset, 8, fixup.symbol.name, is_address=True)
        return sorted(found.values())


class CubinFunction(ElfFunction[Cubin]):
    @property
    def symbol(self) -> int:
        return int(self.section.header.sh_info & _bits(0, SYMBOL_BITS))

    @property
    def owned(self) -> dict[str, Section]:
        return self.image.owned_sections().get(self.section.number, {})

    @cached_property
    def attributes(self) -> dict[int, list[Sequence[int]]]:
        """The values of each attribute in the function's own `.nv.info` section, as far as that is whole."""
        found: dict[int, list[Sequence[int]]] = defaultdict(list)
        try:
            for kind, values in nv_info.attributes(self.image.elf, self.owned["info"]) if "info" in self.owned else ():
                found[kind].append(values)
        except DamagedError as error:
            self.report(error)
            self._is_cut_short = True
        return found

    _is_cut_short = False

    def _values(self, attribute: Attribute, count: int) -> Sequence[int] | None:
        values = next(iter(self.attributes.get(attribute, ())), None)
        if values is not None and len(values) < count:
            raise DamagedError(f"section {self.owned['info'].name!r}: EIATTR_{attribute.name} is too short")
        return values

    def _of_symbol(self, attribute: Attribute) -> int | None:
        return self.image.symbol_attributes().get((attribute, self.symbol))

    def _size(self, kind: str) -> int:
        return self.owned[kind].header.sh_size if kind in self.owned else 0

    @cached_property
    @tolerant
    def summary(self) -> Resources:
        registers = self._of_symbol(Attribute.REGCOUNT)
        if registers is None:
            registers = self.section.header.sh_info >> SYMBOL_BITS or None
        return {"registers": registers, "stack": self._stack(), "shared": self._size("shared")}

    def _stack(self) -> int | None:
        """With its callees'. Only the linker records that, but a function that calls nothing needs just its frame."""
        if (stack := self._of_symbol(Attribute.MIN_STACK_SIZE)) is not None:
            return None if stack == _UNKNOWN_STACK else stack
        return self._of_symbol(Attribute.FRAME_SIZE) if self.image.callees(self.symbol) == set() else None

    @cached_property
    @tolerant
    def resources(self) -> Resources:
        barriers, limit = self._values(Attribute.NUM_BARRIERS, 1), self._values(Attribute.MAXREG_COUNT, 1)
        flagged = None if self._is_cut_short else self.section.header.sh_flags >> BARRIERS_SHIFT & BARRIERS_MASK
        threads = self.launch_bounds.get("required_threads") or self.launch_bounds.get("max_threads")
        return {
            **self.summary,
            "frame": self._of_symbol(Attribute.FRAME_SIZE) if self.summary else None,
            "local": self._size("local"),
            "constant": self._size("constant0"),
            **{kind: self._size(kind) for kind in self.owned if kind.startswith("constant") and kind != "constant0"},
            "barriers": barriers[0] if barriers else flagged,
            "max_threads": prod(threads) if threads else None,
            "max_registers": limit[0] if limit and limit[0] != _NO_REGISTER_LIMIT else None,
        }

    @cached_property
    @tolerant
    def launch_bounds(self) -> Mapping[str, tuple[int, ...]]:
        return {name: tuple(values[:3]) for name, kind in _BOUNDS.items() if (values := self._values(kind, 3))}

    @cached_property
    @tolerant
    def is_kernel(self) -> bool | None:
        return "constant0" in self.owned

    @cached_property
    @tolerant
    def parameter_base(self) -> int | None:
        values = self._values(Attribute.PARAM_CBANK, 2)
        return values[1] & 0xFFFF if values else None

    @cached_property
    @tolerant
    def parameters(self) -> Sequence[Parameter] | None:
        found = []
        for kind, shift, mask in ((Attribute.KPARAM_INFO, 18, 0x3FFF), (Attribute.KPARAM_INFO_V2, 0, 0xFFFF)):
            for values in self.attributes.get(kind, ()):
                if len(values) < 3:
                    raise DamagedError(f"section {self.owned['info'].name!r}: EIATTR_{kind.name} is too short")
                found.append(Parameter(values[1] & 0xFFFF, values[1] >> 16, values[2] >> shift & mask))
        return sorted(found) if self.is_kernel and not self._is_cut_short else None

    @cached_property
    @tolerant
    def constants(self) -> Mapping[int, Sequence[Constant]]:
        return self.image.shared_constants()

    @cached_property
    @tolerant
    def jump_tables(self) -> Mapping[int, tuple[int, ...]]:
        tables = {}
        for values in self.attributes.get(Attribute.INDIRECT_BRANCH_TARGETS, ()):
            for branch, cases in nv_info.indirect_branches(values):
                if not cases or any(offset % _WORD_BYTES or offset >= self.code.size for offset in (branch, *cases)):
                    name = self.owned["info"].name
                    self.report(f"section {name!r}: the jump table for {branch:#x} is cut short or points astray")
                else:
                    tables[self.address + branch] = tuple(self.address + case for case in cases)
        return tables

    @cached_property
    def listed(self) -> Mapping[str, set[int]]:
        lists = nv_info.listed_offsets(self.attributes)
        return {name: {self.address + offset for offset in offsets} for name, offsets in lists.items()}

    def _relocation(self, fixup: Fixup) -> Relocation:
        name, mask, spelling = _RELOCATIONS.get(fixup.kind, (f"{fixup.kind:#x}", 0, "`({})"))
        symbol, addend = fixup.symbol.name, fixup.addend or 0
        text = spelling.format(f"({symbol} + {addend:#x})" if addend else symbol)
        address = self.address + fixup.offset - fixup.offset % _WORD_BYTES
        return Relocation(address, _WORD_BYTES, mask, f"R_CUDA_{name}", symbol, addend, text)
